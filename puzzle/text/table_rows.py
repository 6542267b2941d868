"""Finds the board in a line that has other columns too: a name, an index, a length."""

import re
from contextlib import suppress
from math import isqrt

from puzzle.board import SIDES, Board, Size
from puzzle.text.file_lines import Line
from puzzle.text.notation import LONGEST_TEXT, build_board, parse_board, split_row

MOST_EXTRAS = 3  # other numbers; with more, a mistyped board could pass for a smaller one

Readings = dict[int, Board]  # by the count of words before the board


def readings(line: Line, size: Size | None) -> Readings:
    """Every way in which some of the line's neighbouring words are a board."""
    if board := _whole(line.text, size):
        return {0: board}
    if len(line.text) > LONGEST_TEXT:
        return {}
    return _in_one_field(line, size) or _in_rows(line) or _in_a_run(line, size)


def flat_rectangle(line: Line, reading: Board) -> Size | None:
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
