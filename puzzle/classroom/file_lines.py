"""One line of a board file: what kind of line it is, and which boards it may hold.

A line may have other columns too: a name, an index, a length. A board's *columns* are the counts of
words before and after it in its line, and the way that the line was split into words. In
"7,Ann,1,2,3,4,5,6,0,7,8,22" they are (2, 1, 0). A row that has lost tile 2 and borrows the 2 of
"Team 2" is split in another way than its neighbours, and so is caught.
"""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise, product

from puzzle.board import Board, Size
from puzzle.text import notation
from puzzle.text.notation import LONGEST_TEXT, WORD, parse_board, read_tile, split_row

COMMENT = r"""(?x)
    (?: ^\s*(?:\#(?!N/A|[A-Z/0]+[!?])|"\#\s|```)  # first in its line, but not Excel's #REF!
      | (?<=\s)\#(?!\S)                           # between spaces
      | (?<=[\d\])])\s*\#(?!\d)                   # after a number, but not "Team 1 #2"
      | ^[|:\s]*(?:---|===)(?=[-=|:\s]*$)         # a rule
    ).*
    | ("[^"]*")                                   # Quoted text stays.
"""
DATE = r"(?<![\d/])\d\d?/\d\d?/(\d\d|\d{4})(?![\d/])"
ROW_END = r"[\])}] ?(,? ?[\[({]|,$)|\n"  # as in [1, 2], [3, 0], or at a rule of our own grid
GAME_ID = r'\d\d?[xX]\d\d?[:#] ?\d[^\t";]*'
LABEL = r"(?i)([^\W\d]{3,}[ _]){1,3}#?\d{1,6}[:.]?|\D{3,}:|\d{1,6}[.):]|(start|goal|target)( \w+)?"
SIZE = r"([2-9]|10)(?:[ xX,\t]+([2-9]|10))?"
EMPTY = r'[\s\ufeff,;"]*'  # A spreadsheet's empty row keeps its delimiters.
FIELD = r'"[^"]*"|[^",;\t]+'
DELIMITERS = "\t|[]:=;, "  # in the order in which they are tried
MOST_MARKS = 2000  # delimiters in a line
MOST_EXTRAS = 3  # With more numbers beside it, a mistyped board could pass for a smaller one.
FEWEST_CELLS = 9  # A smaller board would turn up among other numbers by chance.

Columns = tuple[int, int, int]


class LineKind(Enum):
    BOARD = auto()  # 1 2 3/4 5 6/7 0 8, or 123456708, even if it is mistyped
    LABEL = auto()  # Board 2
    ROW = auto()  # 4 5 6, a flat list, or a lone number
    WORDS = auto()  # Boards for week 3


class FileLine:
    def __init__(self, number: int, text: str, size: Size | None, is_column: bool = False) -> None:
        self.number = number
        self._given_size = size  # of every board, if the user named it
        self.is_column = is_column  # joined from lines of one tile each
        code = re.sub(COMMENT, r"\1", text.replace("\ufeff", "").replace("\0", "\ufffd"))
        self.text = _clean(code)
        marks = sum(map(self.text.count, DELIMITERS + "/"))
        self.is_too_long = len(text) > LONGEST_TEXT or marks > MOST_MARKS
        if self.is_too_long:
            self.text = "..."
        self.bare = self.text.strip(' ,;"[\t')
        self.words = split_words(self.text)
        self.tiles = tiles_in(self.words)
        self.names = list(filter(is_name, self.words))
        self.width = len(self.tiles) + len(self.names)
        self.kind = LineKind.BOARD if self.is_too_long else kind_of(self.bare, self.words)
        sides = re.fullmatch(SIZE, self.bare)
        self.size = Size(int(sides[1]), int(sides[2] or sides[1])) if sides else None  # 4, or 5x3
        self.has_row_end = bool(re.search(r"(?<![a-zA-Z])[\])}/][\s,]*$", code))  # ] or /
        self.is_empty = bool(re.fullmatch(EMPTY, text))
        # LineReader sets this too, on meeting an empty line below.
        self.ends_board = bool(re.search(r"\] *\]", code))

    def gives_size_of(self, board: Board | None) -> bool:
        """Whether this is a size line that fits the board. The height may come first."""
        return board is not None and self.size in (board.size, board.size[::-1])

    @cached_property
    def readings(self) -> dict[Columns, Board]:
        """Every board that the line may hold. There are two in "8 1 2 3 4 5 6 0 7 8"."""
        for way, (field, words) in enumerate(_splittings(self.text)):
            found = {(*at, way): board for at, board in _boards_among(words, self._given_size)}
            if whole := board_or_none(field, self._given_size):
                return {at: whole for at in found if found[at] == whole} or {(0, 0, way): whole}
            if found:
                return found
        return {}

    def lead(self) -> str:
        """Return the cell in front of the line's board, such as "Team 2", or "" if there is none."""
        first, *rest = re.split("[,;:\t]", self.text, maxsplit=1)
        is_board_behind = rest and self.readings and FileLine(0, rest[0], self._given_size).readings
        return first if is_board_behind else ""

    def has_extras(self) -> bool:
        """Whether other numbers stand beside the line's board, with no delimiter in between."""
        found = self.readings
        if self.is_column and self.number == 1 and list(found) == [(1, 0, 0)]:
            return False  # The number in front is the file's count of boards.
        is_apart = any(before == after == 0 for before, after, _ in found)
        return not is_apart and any(len(self.tiles) > b.size.cells for b in found.values())


def kind_of(text: str, words: list[str]) -> LineKind:
    tiles = len(set(tiles_in(words)))
    places = places_of_tiles(words)
    has_rows = tiles > 2 and "/" in words[places[0] : places[-1]]
    # No date has seven different digits, but a 3x3 board does, even with one typo.
    runs = re.findall(r"\d[\d /-]*\D?[\d /]*", text) if tiles < 4 else []
    has_digits = any(len(set(filter(str.isdecimal, run))) >= 7 for run in runs)
    if has_rows or has_digits or re.search(GAME_ID, text):
        return LineKind.BOARD
    if re.fullmatch(LABEL, text):
        return LineKind.LABEL
    names = sum(is_name(word) and len(word) > 1 for word in words)  # One letter may be a typo.
    if names < 2:
        return LineKind.ROW if tiles > names else LineKind.WORDS
    return LineKind.ROW if tiles >= 7 or tiles >= max(4, names) else LineKind.WORDS


def split_words(text: str) -> list[str]:
    """Split a line, keeping an empty cell as "" and the end of a row as "/"."""
    return [word for row in text.split("/") for word in ["/", *split_row(row)]][1:]


def tiles_in(words: list[str]) -> list[int]:
    return [tile for tile in map(read_tile, words) if tile is not None]


def places_of_tiles(words: list[str]) -> list[int]:
    return [place for place, word in enumerate(words) if read_tile(word) is not None]


def is_name(word: str) -> bool:
    return word not in ("", "/") and read_tile(word) is None


def counts_up(numbers: Sequence[int | None]) -> bool:
    """Whether the numbers go up in ones from 0 or 1, as a table's row or column numbers do."""
    return len(numbers) > 1 and numbers in ([*range(len(numbers))], [*range(1, len(numbers) + 1)])


def _clean(text: str) -> str:
    """Take off decoration, and leave a slash only between rows."""
    text = re.sub(r"^( *\d+)(\)|\.(?= +\d+[ ,]))", r"\1:", text)  # A list's number is no tile.
    text = re.sub(DATE, lambda date: date[0].replace("/", "."), text)
    text = re.sub(" +", " ", notation.undecorate(text.strip(" ")))
    return re.sub(ROW_END, "/", text).strip("/ ")


def board_or_none(text: str, size: Size | None) -> Board | None:
    """Parse a board whose rows must be equal, since a truncated 4x4 can have nine tiles."""
    rows = [row for part in text.split("/") if any(row := split_row(part))]
    with suppress(ValueError):
        if len(rows) < 2:
            return parse_board(text, size)
        if notation.is_grid(rows):
            return notation.build_board(rows, size)
    return None


def board_part(line: FileLine, columns: Columns | None) -> str:
    """Return the text in a bad line that seems to be the board, for the error to be about."""
    for delimiter in DELIMITERS:
        boards = [board_or_none(cell, None) for cell in _cells(line.text, delimiter)]
        if len(whole := list(filter(None, boards))) > 1:
            raise ValueError(f"the board may be {whole[0]} or {whole[1]}; keep one to a line")
    *_, (field, words) = _splittings(line.text)
    places = places_of_tiles(words)
    before, after, _ = columns or (0, 0, 0)
    if 0 < before + after < len(words) - 3:
        return " ".join(words[before : len(words) - after])
    if len(places) > 3 and not notation.is_square(len(words)):
        return " ".join(words[places[0] : places[-1] + 1])
    return next((word for word in line.words if re.fullmatch(r"\d{7,10}", word)), field)


def _splittings(text: str) -> Iterator[tuple[str, list[str]]]:
    """Yield (text, words) for each way to split a line: by cells, and then by any delimiter."""
    if game_id := re.search(GAME_ID, text):
        yield game_id[0], []
        return
    text = _keep_quoted_whole(re.sub(r" ?([,;]) ?", r"\1", text))
    for delimiter in filter(text.__contains__, DELIMITERS):
        cells = _cells(text, delimiter)
        lists = list(filter(_is_list, cells))
        if len(lists) == 1:  # That cell is the board, and no number outside it may fill a gap.
            text = lists[0]
        elif not lists and delimiter in "\t;," and "/" not in text:
            yield text, cells  # Here "Team 2" is a name, and its 2 is no tile.
    # A name is one column, however many words it has.
    pairs = pairwise(["", *split_words(text)])
    yield text, [word for before, word in pairs if not (is_name(before) and is_name(word))]


def _keep_quoted_whole(text: str) -> str:
    """Return the line's quoted board ("" for two), or the line with quoted names as one word."""

    def is_board(field: str) -> bool:
        board = board_or_none(field, None)
        return bool(board and (board.width > 2 or "/" in field))  # "1 2 3 4" may be a row.

    lists: list[str] = list(filter(_is_list, re.findall(FIELD, text)))
    if not any(field.startswith('"') for field in lists):
        return re.sub(r'"[^"]*"', lambda field: "_".join(re.findall(WORD, field[0])), text)
    boards = list(filter(is_board, lists))  # With no board, the lists may be a board's rows.
    return "/".join(boards or lists).replace('"', "") if len(boards) < 2 else ""


def _cells(text: str, delimiter: str) -> list[str]:
    return next(csv.reader([text], delimiter=delimiter))


def _is_list(cell: str) -> bool:
    words = split_words(cell)
    is_nine_digits = len(cell.strip(' "')) == 9 and board_or_none(cell, None)
    tiles = sum(tile < 100 for tile in tiles_in(words))  # "1,234,567" is a number.
    return bool(is_nine_digits) or tiles > max(2, sum(map(is_name, words)))


def _boards_among(words: list[str], size: Size | None) -> Iterator[tuple[tuple[int, int], Board]]:
    places = places_of_tiles(words)
    for before, after in product(range(MOST_EXTRAS + 1), repeat=2):
        if before + after > min(MOST_EXTRAS, len(places) - 3):
            continue
        first, end = places[before], places[-1 - after] + 1
        tiles = tiles_in(words[first:end])
        if len(set(tiles)) < max(len(tiles), max(tiles) - 1):
            continue  # A tile is doubled or missing. This test is faster than parsing.
        if "/" in words[places[0] : first] + words[end : places[-1]]:
            continue  # A row end outside the slice means that the slice is only part of a board.
        # An empty cell at either end may be the blank.
        firsts = [first, first - 1] if words[first - 1 : first] == [""] else [first]
        ends = [end, end + 1] if words[end : end + 1] == [""] else [end]
        for start, stop in product(firsts, ends):
            board = board_or_none(",".join(words[start:stop]).replace(",/,", "/"), size)
            if board and (size or before == after == 0 or board.size.cells >= FEWEST_CELLS):
                yield (start, len(words) - stop), board
