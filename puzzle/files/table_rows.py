"""Finds the board in a line that has other columns too: a name, an index, a length."""

import re
from contextlib import suppress
from itertools import chain, takewhile
from math import isqrt

from puzzle.board import SIDES, Board, Size
from puzzle.files.file_lines import Line, Lines
from puzzle.text.notation import (
    LONGEST_TEXT,
    build_board,
    format_size,
    is_square,
    parse_board,
    split_row,
)

MOST_EXTRAS = 3  # other numbers; with more, a mistyped board could pass for a smaller one
WITNESSES = 20  # later lines that may show which columns hold the board

Readings = dict[int, Board]  # by the count of words before the board


class TableReader:
    """Its rows all have the board in the same columns. Any clear row shows which."""

    def __init__(self, lines: Lines, size: Size | None) -> None:
        self.lines, self.size = lines, size
        self.model: Line | None = None  # the last row that was read
        self.first = self.cells = 0  # of its board

    def settle(self, line: Line, found: Readings) -> Board:
        """The board in a line that has just been taken."""
        lacking = self._columns_lacking(line)
        if lacking == 0:
            first = self.first
        elif lacking == 1:
            raise ValueError("this row has one column fewer than the row above")
        elif (clear := self._clear_reading(line)) is not None:
            first = clear
        else:
            raise _ambiguous(line, found, self.size)
        self.model, self.first = line, first
        self.cells = next(iter(found.values())).size.cells
        return found.get(first) or build_board([line.words[first : first + self.cells]], self.size)

    def _columns_lacking(self, line: Line) -> int | None:
        """Beside the row above, if that matters: an index could pass for a tile that is lost."""
        if not (model := self.model):
            return None
        if line.is_tile == model.is_tile:
            return 0
        if len(model.tiles) <= self.cells or model.has_rows or line.has_rows or line.after_gap:
            return None
        return len(model.words) - len(line.words)

    def _clear_reading(self, line: Line) -> int | None:
        later = takewhile(bool, map(self.lines.peek, range(WITNESSES)))
        for witness in chain([line], later):
            if witness and witness.is_tile == line.is_tile:
                found = readings(witness, self.size)
                if len(found) == 1 and (self.size or not _flat_rectangle(witness, *found.values())):
                    return next(iter(found))
        return None


def readings(line: Line, size: Size | None) -> Readings:
    """Every way in which some of the line's neighbouring words are a board."""
    if board := _whole(line.text, size):
        return {0: board}
    if len(line.text) > LONGEST_TEXT:
        return {}
    return _in_one_field(line, size) or _in_rows(line) or _in_a_run(line, size)


def board_part(line: Line) -> str:
    """Where a bad line's board seems to be, so that the error blames no name beside it."""
    for field in re.split('[\t";,]', line.text):
        if field.count("/") > 1 and " " in field.strip():
            return field
    has_extras = not is_square(len(line.words))
    if has_extras and len(line.tiles) > 3 and not line.is_tile[0] and not line.stands_alone:
        return " ".join(line.words[line.is_tile.index(True) :])
    return line.digits or line.text


def _ambiguous(line: Line, found: Readings, size: Size | None) -> ValueError:
    one, *others = found.values()
    if not size and (shape := _flat_rectangle(line, one)):
        return ValueError(
            f"this may be a {shape} board, or the {one.size} board {one} beside other numbers; "
            f"say --size {shape} or --size {format_size(one.size)}"
        )
    return ValueError(
        f"the board may be {one} or {others[0]}; keep just one in the line, with a / between "
        "its rows, or give it as --board"
    )


def _flat_rectangle(line: Line, reading: Board) -> Size | None:
    """A shape that all the line's numbers would fill, where the reading leaves some out."""
    count = len(line.tiles)
    is_one_set = sorted(tile % count for tile in line.tiles) == list(range(count))
    if line.has_rows or not is_one_set or count <= reading.size.cells:
        return None
    return next((Size(w, h) for w in SIDES for h in SIDES if w > h and w * h == count), None)


def _whole(text: str, size: Size | None) -> Board | None:
    try:
        return parse_board(text, None if "/" in text else size)
    except ValueError:
        return None


def _in_one_field(line: Line, size: Size | None) -> Readings:
    """Such as "1 2 3/4 5 6/7 0 8", or "123456708". Two boards in a line are two readings."""
    found: Readings = {}
    for separators in ('[\t"]', '[\t";]', '[\t";,]'):
        before = 0
        for field in re.split(separators, line.text):
            if board := _whole(field, size):
                found[before] = board
            before += sum(map(bool, split_row(field)))
        if found:
            return found
    nine_digits = ((index, word) for index, word in enumerate(line.words) if len(word) == 9)
    return {index: board for index, word in nine_digits if (board := _whole(word, size))}


def _in_rows(line: Line) -> Readings:
    """The slashes show the rows, but only spaces part them from what is beside."""
    if not line.has_rows:
        return {}
    first, *middle, last = (list(filter(None, split_row(row))) for row in line.text.split("/"))
    for width in range(min(len(first), len(last)), 1, -1):
        if all(len(row) == width for row in middle):
            with suppress(ValueError):
                return {len(first) - width: build_board([first[-width:], *middle, last[:width]])}
    return {}


def _in_a_run(line: Line, size: Size | None) -> Readings:
    if re.search(r"\d[ ,]+\d+ ?/ ?\d+[ ,]+\d", line.text):  # it has rows, but bad ones
        return {}
    cells = size.cells if size else isqrt(len(line.tiles)) ** 2
    found: Readings = {}
    if 4 <= cells <= len(line.tiles) <= cells + min(MOST_EXTRAS, cells // 2):
        for first in range(len(line.words) - cells + 1):
            with suppress(ValueError):
                found[first] = build_board([line.words[first : first + cells]], size)
    if not found:
        with suppress(ValueError):  # its blank may be an empty cell
            found[0] = build_board([line.row], size)
    return found
