"""Splits each line of a board file once, and says what kind of line it is."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import groupby, islice

from puzzle.board import Board, Size
from puzzle.text.notation import LONGEST_TEXT, read_tile, split_row, undecorate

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
LONE_TILE = r'\s*"?([\w*.-]\w?|\d\d?\.[\de+]+)"?,?\s*'  # A mistyped tile matches too.
EMPTY = r'[\s\ufeff,;"]*'  # A spreadsheet's empty row keeps its delimiters.
DELIMITERS = "\t|[]:=;, "  # in the order in which they are tried
MOST_MARKS = 2000  # delimiters in a line
MOST_ROWS = 30  # A grid that is too large is read whole, so that its error can say so.
LONGEST_COLUMN = 120  # tiles in a column. No board has more, so the rest are not kept.


class LineKind(Enum):
    BOARD = auto()  # 1 2 3/4 5 6/7 0 8, or 123456708, even if it is mistyped
    LABEL = auto()  # Board 2
    ROW = auto()  # 4 5 6, a flat list, or a lone number
    WORDS = auto()  # Boards for week 3


class FileLine:
    def __init__(self, number: int, text: str, is_column: bool = False) -> None:
        self.number = number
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
    text = re.sub(" +", " ", undecorate(text.strip(" ")))
    return re.sub(ROW_END, "/", text).strip("/ ")


def _join_quoted(numbered: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Join a quoted cell's lines with slashes, if its quote closes. The cell may be a grid."""
    for first in numbered:
        run = [first]
        if first[1].count('"') % 2 and re.search(r'(^|[,;\t])"[^"]+$', first[1]):
            for line in islice(numbered, MOST_ROWS):
                run.append(line)
                if '"' in line[1]:
                    break
        is_closed = len(run) > 1 and re.match(r'[^"]*"([,;\t]|$)', run[-1][1])
        yield from [(first[0], "/".join(text for _, text in run))] if is_closed else run


def _split_lines(texts: Iterable[str]) -> Iterator[FileLine]:
    """A list with a line for each tile, as in indented JSON, becomes one line."""
    numbered = _join_quoted(enumerate(texts, 1))
    for are_lone, run in groupby(numbered, lambda line: bool(re.fullmatch(LONE_TILE, line[1]))):
        column = list(islice(run, LONGEST_COLUMN)) if are_lone else []
        if len(column) > 2 or (column and "," in column[0][1]):  # Two may be a count and a size.
            yield FileLine(column[0][0], " ".join(text for _, text in column), is_column=True)
        else:
            yield from (FileLine(number, text) for number, text in column or run)


class LineReader:
    """Reads the lines that have words, as late as possible: a pipe's writer may await an answer."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._unread = _split_lines(texts)
        self._held: list[FileLine] = []
        self.last_filled: FileLine | None = None  # the last line that was not empty, even a comment

    def peek(self, index: int, above: FileLine | None = None) -> FileLine | None:
        """Return the line `index` lines ahead, or None if the line `above` ends a board."""
        while not (above and above.ends_board):
            if index < len(self._held):
                return self._held[index]
            if not self._read_one():
                break
        return None

    def take(self, count: int) -> list[FileLine]:
        taken, self._held = self._held[:count], self._held[count:]
        return taken

    def _read_one(self) -> bool:
        line = next(self._unread, None)
        if line and not line.is_empty:
            self.last_filled = line
        if line and line.width:
            self._held.append(line)
        elif line and self._held:
            above = self._held[-1]
            # In indented JSON, a row's closing bracket has a line, and then the board's has one.
            above.ends_board |= line.is_empty or (above.has_row_end and line.has_row_end)
            above.has_row_end |= line.has_row_end
        return line is not None
