"""One line of a board file: what kind of line it is, and which boards it may hold.

A line may have other columns too: a name, an index, a length. A board's *columns* are three
numbers: the words before the board, the words after the board, and which of `_splittings` gave
the words. In "7,Ann,1,2,3,4,5,6,0,7,8,22", the columns are (2, 1, 0).

"Team 2,1,3,4,5,6,0,7,8" has lost tile 2, and holds a board only if it is split at the space too.
Its columns then differ from its neighbours', and so the mistake is caught.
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
      | (?<=\s)\#(?!\S)                           # between spaces, as in "Hard: # two moves"
      | (?<=[\d\])])\s*\#(?!\d)                   # after a number, but not "Team 1 #2"
      | ^[|:\s]*(?:---|===)(?=[-=|:\s]*$)         # a rule, as in |---|---|
    ).*
    | ("[^"]*")                                   # Quoted text, such as "Team # 2", stays.
"""
DATE = r"(?<![\d/])\d\d?/\d\d?/(\d\d|\d{4})(?![\d/])"
ROW_END = r"[\])}] ?(,? ?[\[({]|,$)|\n"  # "], [", or the +---+ that undecorate removed
GAME_ID = r'\d\d?[xX]\d\d?[:#] ?\d[^\t";]*'  # 3x3:1,2,3,4,5,6,7,0,8
# "Board 2", "Hard:", "2)" or "goal state"
LABEL = r"(?i)([^\W\d]{3,}[ _]){1,3}#?\d{1,6}[:.]?|\D{3,}:|\d{1,6}[.):]|(start|goal|target)( \w+)?"
SIZE = r"([2-9]|10)(?:[ xX,\t]+([2-9]|10))?"  # 4, 5x3 or 5 3
EMPTY = r'[\s\ufeff,;"]*'  # A spreadsheet's empty row keeps its delimiters.
FIELD = r'"[^"]*"|[^",;\t]+'  # one cell of a CSV row
DELIMITERS = "\t|[]:=;, "  # in the order in which they are tried
MOST_MARKS = 2000  # delimiters in a line
MOST_EXTRAS = 3  # numbers beside a board. With more, part of a mistyped 4x4 could pass for a 3x3.
FEWEST_CELLS = 9  # among other numbers, where a 2x2 such as "1 2 3 4" would turn up by chance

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
        self.size = Size(int(sides[1]), int(sides[2] or sides[1])) if sides else None
        self.has_row_end = bool(re.search(r"(?<![a-zA-Z])[\])}/][\s,]*$", code))  # ] or /
        self.is_empty = bool(re.fullmatch(EMPTY, text))
        # "]]" ends a board. So does an empty line below, which LineReader notes here.
        self.ends_board = bool(re.search(r"\] *\]", code))

    def gives_size_of(self, board: Board | None) -> bool:
        """Whether this is a size line that fits the board. A 3x2 may be written "2 3" too."""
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

    def has_extras(self) -> bool:
        """Whether other numbers run on into the line's board.

        The 7 of "7 1 2 3 4 5 6 0 7 8" does, and that of "7,1 2 3 4 5 6 0 7 8" does not.
        """
        found = self.readings
        if self.is_column and self.number == 1 and list(found) == [(1, 0, 0)]:
            return False  # The number in front is the file's count of boards.
        is_apart = any(before == after == 0 for before, after, _ in found)
        return not is_apart and any(len(self.tiles) > b.size.cells for b in found.values())


def kind_of(text: str, words: list[str]) -> LineKind:
    tiles = len(set(tiles_in(words)))
    places = places_of_tiles(words)
    has_rows = tiles > 2 and "/" in words[places[0] : places[-1]]
    # Even the mistyped "1234O5786" has seven different digits, which a date such as 20261231 lacks.
    runs = re.findall(r"\d[\d /-]*\D?[\d /]*", text) if tiles < 4 else []
    has_digits = any(len(set(filter(str.isdecimal, run))) >= 7 for run in runs)
    if has_rows or has_digits or re.search(GAME_ID, text):
        return LineKind.BOARD
    if re.fullmatch(LABEL, text):
        return LineKind.LABEL
    names = sum(is_name(word) and len(word) > 1 for word in words)  # The o of "1 o 3" is a typo.
    if names < 2:
        return LineKind.ROW if tiles > names else LineKind.WORDS
    return LineKind.ROW if tiles >= 7 or tiles >= max(4, names) else LineKind.WORDS


def split_words(text: str) -> list[str]:
    """Split "1,,2/3" into ["1", "", "2", "/", "3"]."""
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
    """Turn "1) [1, 2], [3, 0] 12/25/26" into "1: [1, 2/3, 0] 12.25.26": a slash ends a row."""
    text = re.sub(r"^( *\d+)(\)|\.(?= +\d+[ ,]))", r"\1:", text)  # A list's number is no tile.
    text = re.sub(DATE, lambda date: date[0].replace("/", "."), text)
    text = re.sub(" +", " ", notation.undecorate(text.strip(" ")))
    return re.sub(ROW_END, "/", text).strip("/ ")


def board_or_none(text: str, size: Size | None) -> Board | None:
    """Parse a board whose rows must be equal: "1 2 3 4/5 6 7 8/0" is a cut 4x4, and no 3x3."""
    rows = [row for part in text.split("/") if any(row := split_row(part))]
    with suppress(ValueError):
        if len(rows) < 2:
            return parse_board(text, size)
        if notation.is_grid(rows):
            return notation.build_board(rows, size)
    return None


def board_part(line: FileLine, columns: Columns | None) -> str:
    """Return the part of a bad line for the error to be about: "Ann,1,2,2,0" gives "1 2 2 0"."""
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
    """Yield (text, words) for each way to split a line: by cells, and then by any delimiter.

    "Team 2,1,0" gives the words ["Team 2", "1", "0"], and then ["2", "1", "0"].
    """
    if game_id := re.search(GAME_ID, text):
        yield game_id[0], []
        return
    text = _keep_quoted_whole(re.sub(r" ?([,;]) ?", r"\1", text))
    for delimiter in filter(text.__contains__, DELIMITERS):
        cells = _cells(text, delimiter)
        lists = list(filter(_is_list, cells))
        if len(lists) == 1:  # In "2,1 3 4 5 6 0 7 8", the outer 2 must not fill the gap.
            text = lists[0]
        elif not lists and delimiter in "\t;," and "/" not in text:
            yield text, cells  # Here "Team 2" is a name, and its 2 is no tile.
    # "Ann Lee" is one column, like "Bob".
    pairs = pairwise(["", *split_words(text)])
    yield text, [word for before, word in pairs if not (is_name(before) and is_name(word))]


def _keep_quoted_whole(text: str) -> str:
    """Keep quoted fields apart from the rest of a line.

    '7,"1 2/3 0"' gives '1 2/3 0', and a line with two quoted boards gives ''. If only a name is
    quoted, the name becomes one word: '"Team 1",2,3' gives 'Team_1,2,3'.
    """

    def is_board(field: str) -> bool:
        board = board_or_none(field, None)
        return bool(board and (board.width > 2 or "/" in field))  # "1 2 3 4" may be a row.

    lists: list[str] = list(filter(_is_list, re.findall(FIELD, text)))
    if not any(field.startswith('"') for field in lists):
        return re.sub(r'"[^"]*"', lambda field: "_".join(re.findall(WORD, field[0])), text)
    boards = list(filter(is_board, lists))  # '"1 2 3","4 5 0"' has rows, and no board.
    return "/".join(boards or lists).replace('"', "") if len(boards) < 2 else ""


def _cells(text: str, delimiter: str) -> list[str]:
    return next(csv.reader([text], delimiter=delimiter))


def _is_list(cell: str) -> bool:
    """Whether a cell holds several tiles, as "1 2 3" and "123456078" do, and "Team 2" does not."""
    words = split_words(cell)
    is_nine_digits = len(cell.strip(' "')) == 9 and board_or_none(cell, None)
    tiles = sum(tile < 100 for tile in tiles_in(words))  # "1,234,567" is a number.
    return bool(is_nine_digits) or tiles > max(2, sum(map(is_name, words)))


def _boards_among(words: list[str], size: Size | None) -> Iterator[tuple[tuple[int, int], Board]]:
    """Yield each board that some of the words make, with the counts of words before and after."""
    places = places_of_tiles(words)
    for before, after in product(range(MOST_EXTRAS + 1), repeat=2):
        if before + after > min(MOST_EXTRAS, len(places) - 3):
            continue
        first, end = places[before], places[-1 - after] + 1
        tiles = tiles_in(words[first:end])
        if len(set(tiles)) < max(len(tiles), max(tiles) - 1):
            continue  # A tile is doubled or missing. This test is faster than parsing.
        if "/" in words[places[0] : first] + words[end : places[-1]]:
            continue  # The slice is only part of a board, such as "1 2/3 0" in "1 2/3 0/4 5".
        # An empty cell at either end may be the blank, as in "Ann,,1,2,3,4,5,6,7,8".
        firsts = [first, first - 1] if words[first - 1 : first] == [""] else [first]
        ends = [end, end + 1] if words[end : end + 1] == [""] else [end]
        for start, stop in product(firsts, ends):
            board = board_or_none(",".join(words[start:stop]).replace(",/,", "/"), size)
            if board and (size or before == after == 0 or board.size.cells >= FEWEST_CELLS):
                yield (start, len(words) - stop), board
