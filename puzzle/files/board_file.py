"""Finds the boards in a file.

The idea: a board holds each of its tiles once. So read on while lines bring new tiles, and
the longest stretch that holds a whole set is the board. Lines that bring new tiles and complete
no set are one bad board, so a grid's row is never answered alone. What remains can be no board,
such as a title or a count, and is passed over.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from puzzle.board import SIDES, Board, Size
from puzzle.files.file_lines import Line, Lines
from puzzle.files.table_rows import TableReader, board_part, readings
from puzzle.text.notation import build_board, format_size, is_grid, parse_board, require_size

LONGEST_SIDE = max(SIDES)
SIZE_LINE = re.compile(r"([2-9]|10)( | ?[xX] ?)([2-9]|10)")
LABEL = r"[^\W\d]{3,} \d+[:.]?|\D{3,}:"  # "Board 2", or "Hard:"
FIRST_COLUMNS = ("id", "index", "name", "no", "nr", "number", "board", "puzzle", "instance")


def read_boards(
    texts: Iterable[str | None], size: Size | None = None
) -> Iterator[tuple[int, Board | ValueError]]:
    """Yield each board, or what is wrong with it, and the number of its first line."""
    reader, passed_over = Reader(Lines(texts), size), None
    while line := reader.lines.peek(0):
        try:
            if board := reader.next_board(line):
                reader.has_begun = True
                yield line.number, board
            passed_over = passed_over or line
        except ValueError as error:
            reader.has_begun = True
            if reader.lines.peek(0, may_wait=False) is line:  # no fault is reported twice
                reader.lines.take(1)
            yield line.number, error
    if passed_over and not reader.has_begun:
        yield passed_over.number, _fault([passed_over], size)


class Reader:
    def __init__(self, lines: Lines, size: Size | None) -> None:
        self.lines, self.size = lines, size
        self.has_begun = False  # so there is no more room for a title
        self.last_size: Size | None = None
        self.announced: Size | None = None  # by a lone number since the last board
        self.table = TableReader(lines, size)

    def next_board(self, line: Line) -> Board | None:
        """Take some lines. None if they are passed over, and a ValueError if they are bad."""
        if re.match(r"(?i)\s*goal( state)?\s*[:=]", line.text):
            raise ValueError("a goal is not read from a file; give it as --goal")
        if not self.has_begun and self._numbers_the_columns(line):
            self.lines.take(1)
            return None
        grids = self._grids(0)
        height = self._choose(grids) if grids else 1
        found = {0: grids[height]} if grids else readings(line, self.size)
        if not found and self._is_aside(line):
            self.lines.take(1)
            return None
        if not found or self._runs_on(height, next(iter(found.values()))):
            return self._take_the_rest(height)
        lines = self.lines.take(height)
        board = grids[height] if grids else self.table.settle(line, found)
        require_size(board.size, self.size)
        self._refuse_a_stump(lines, board)
        self.last_size, self.announced = board.size, None
        return board

    def _grids(self, first: int) -> dict[int, Board]:
        """The boards that begin at a line to come and go on below it, by their count of lines."""
        grids, rows, seen = dict[int, Board](), list[list[str]](), set[int]()
        for index in range(first, first + LONGEST_SIDE):
            # A program that has sent a usual board may be waiting for its answer.
            if not (line := self.lines.peek(index, may_wait=not self._is_usual(rows))):
                break
            tiles = line.tiles[1:]  # the first may be the row's index
            if not seen.isdisjoint(tiles) or not _is_short(line):
                break
            seen.update(tiles)
            rows.append(line.row)
            for grid in (rows, _without_index(rows)):
                if is_grid(grid):
                    with suppress(ValueError):
                        grids.setdefault(len(rows), build_board(grid))
        return grids

    def _is_usual(self, rows: list[list[str]]) -> bool:
        """Whether they are a whole 3x3 or larger square, or have the size that was asked for."""
        with suppress(ValueError):
            if rows and self.size in (None, size := build_board(rows, self.size).size):
                return bool(self.size) or _is_usual_shape(size)
        return False

    def _choose(self, grids: dict[int, Board]) -> int:
        """The longest, unless --size, or an empty line before another grid, ends it sooner."""
        for height, board in list(grids.items())[:-1]:
            last, after = self.lines.peek(height - 1), self.lines.peek(height)
            ends_at_gap = last and after and after.after_gap and not last.after_gap
            if board.size == self.size or (ends_at_gap and self._grids(height)):
                return height
        return max(grids)

    def _runs_on(self, height: int, board: Board) -> bool:
        """Whether what looks like a board is only the top of a bad grid."""
        lines = [line for index in range(height) if (line := self.lines.peek(index))]
        if not _is_short(lines[0]) or board.size == self.size:
            return False
        is_square = _is_usual_shape(board.size)
        after = self.lines.peek(height, may_wait=not is_square)
        if not after or len(after.words) < 2 or _is_label(after) or after.stands_alone:
            return False
        if not _brings_news(after, lines):
            return False
        if is_square and height > 1:  # which is whole, unless its columns plainly go on
            is_row = len(after.words) == len(lines[-1].words) and not after.after_gap
        else:
            is_row = len(after.tiles) <= len(lines[0].tiles) + 1 and not self._is_size(height)
        return is_row and not self._begins_board(height)

    def _begins_board(self, index: int) -> bool:
        line = self.lines.peek(index)
        return bool(line and (self._grids(index) or readings(line, self.size)))

    def _starts_square(self) -> bool:
        return any(_is_usual_shape(board.size) for board in self._grids(0).values())

    def _is_size(self, index: int) -> bool:
        line = self.lines.peek(index)
        if not (line and (sides := SIZE_LINE.fullmatch(" ".join(line.words)))):
            return False
        return sides[2] != " " or self._begins_board(index + 1)

    def _is_aside(self, line: Line) -> bool:
        """A title, a size, a count, or a label such as "Board 2"."""
        if line.stands_alone:
            return False
        if self._is_size(0):
            return True
        if len(line.words) == 1 and line.words[0].isdecimal() and len(line.words[0]) < 8:
            if (side := int(line.words[0])) in SIDES:
                self.announced = Size(side, side)
            return not all(map(self._is_lone_tile, (1, 2)))  # three in a row begin a board
        if self.has_begun:
            return _is_label(line)
        names, tiles = line.is_tile.count(False), len(line.tiles)
        if names == 1 < tiles and self._heads_a_bad_grid(line):
            return False
        return names > 0 and (tiles < 2 or (tiles < 4 and not line.is_tile[0]) or names > tiles)

    def _heads_a_bad_grid(self, line: Line) -> bool:
        after = self.lines.peek(1)
        return bool(after and len(after.words) == len(line.words) and not self._begins_board(1))

    def _is_lone_tile(self, index: int) -> bool:
        line = self.lines.peek(index)
        return bool(line and line.is_tile == [True] and not self._grids(index))

    def _numbers_the_columns(self, line: Line) -> bool:
        """A header such as "id,1,2,3" or pandas' ",0,1,2", which would pass for tiles."""
        first, *rest = line.fields
        if first.lower() in FIRST_COLUMNS:
            return _counts_up(rest)
        if first or len(rest) < 2 or rest != [str(n) for n in range(len(rest))]:
            return False
        after = self.lines.peek(1)
        return bool(after and after.fields[0])

    def _refuse_a_stump(self, lines: list[Line], board: Board) -> None:
        """A small board may be all that is left of a larger grid."""
        larger, tiles = self.announced or self.last_size, [t for line in lines for t in line.tiles]
        if self.size or not larger or larger.width != len(lines[0].tiles):
            return
        if board.size == self.last_size or larger.cells <= len(tiles):
            return
        has_no_blank = tiles == list(range(1, board.size.cells + 1))
        if has_no_blank or (self.announced and not self.lines.peek(0)):  # or the file was cut short
            raise ValueError(
                f"found {len(tiles)} tiles: a whole {board.size} board, or the top of a {larger}; "
                f"if it is whole, say --size {format_size(board.size)}"
            )

    def _take_the_rest(self, height: int) -> Board:
        """All the lines of something that is no grid. One tile a line is still a board."""
        lines = self.lines.take(height)
        while _may_be_row(lines[0]) and (after := self.lines.peek(0)):
            if not (_may_be_row(after) and _brings_news(after, lines)) or self._is_size(0):
                break
            if (len(after.words) == 1) != (len(lines[0].words) == 1):
                break
            is_apart = after.after_gap or len(after.words) != len(lines[-1].words)
            if (is_apart and self._grids(0)) or (not lines[0].is_tile[0] and self._starts_square()):
                break
            lines += self.lines.take(1)
        if len(lines) > 1 and all(len(line.words) == 1 for line in lines):
            return build_board([line.words for line in lines], self.size)
        raise _fault(lines, self.size)


def _without_index(rows: list[list[str]]) -> list[list[str]]:
    return [row[1:] for row in rows] if _counts_up([row[0] for row in rows]) else []


def _counts_up(words: list[str]) -> bool:
    return words in ([str(n + start) for n in range(len(words))] for start in (0, 1))


def _is_usual_shape(size: Size) -> bool:
    """A square of 3x3 or more, which is rarely a part of something else."""
    return size.width == size.height > 2


def _is_short(line: Line) -> bool:
    """Enough for a grid's row, with its index."""
    return len(line.tiles) <= LONGEST_SIDE + 1 and not line.has_rows and not line.stands_alone


def _may_be_row(line: Line) -> bool:
    return _is_short(line) and 2 * len(line.tiles) >= len(line.words) and not _is_label(line)


def _is_label(line: Line) -> bool:
    return bool(re.fullmatch(LABEL, " ".join(line.words)))


def _brings_news(line: Line, earlier: list[Line]) -> bool:
    seen = {tile for each in earlier for tile in each.tiles}
    return 2 * sum(tile not in seen for tile in line.tiles) >= max(len(line.tiles), 1)


def _fault(lines: list[Line], size: Size | None) -> ValueError:
    try:
        texts = [line.text for line in lines] if len(lines) > 1 else [board_part(lines[0])]
        parse_board("\n".join(texts), size)
    except ValueError as error:
        return error
    return ValueError("the rows of this grid differ in length")
