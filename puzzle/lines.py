"""The order of solving: lines come off the top and the left, until 2x2 is left."""

from __future__ import annotations

from typing import NamedTuple

from puzzle.board import Board, Size

FINISH = "Finish"  # the name of the last stage, which has no line


class Line(NamedTuple):
    """The top row or the left column of what is left."""

    name: str
    cells: range
    is_row: bool
    inwards: int  # from one of its cells to the neighbour in what will be left

    def tiles_home(self, board: Board) -> int:
        """How many tiles are home, from its start up to the first that is not."""
        wrong = (index for index, cell in enumerate(self.cells) if board.tiles[cell] != cell + 1)
        return next(wrong, len(self.cells))

    def is_finished(self, board: Board) -> bool:
        return self.tiles_home(board) == len(self.cells)


class UnsolvedPart(NamedTuple):
    """What is left of a board, without some rows at the top and columns at the left."""

    whole: Size
    top: int = 0
    left: int = 0

    @classmethod
    def of(cls, board: Board) -> UnsolvedPart:
        unsolved = cls(board.size)
        while finished := [line for line in unsolved.lines() if line.is_finished(board)]:
            unsolved = unsolved.without(finished[0])
        return unsolved

    @property
    def size(self) -> Size:
        return Size(self.whole.width - self.left, self.whole.height - self.top)

    def cells(self) -> list[int]:
        width, height = self.whole
        columns = range(self.left, width)
        return [row * width + column for row in range(self.top, height) for column in columns]

    def lines(self) -> list[Line]:
        """Those that may come off. The one that shortens the longer side comes first."""
        stride, (width, height) = self.whole.width, self.size
        corner = self.top * stride + self.left
        row = Line(f"Row {self.top + 1}", range(corner, corner + width), True, stride)
        column = Line(f"Column {self.left + 1}", range(corner, self.whole.cells, stride), False, 1)
        lines = [line for line, side in ((row, height), (column, width)) if side > 2]
        return lines[::-1] if width > height else lines

    def without(self, line: Line) -> UnsolvedPart:
        return UnsolvedPart(self.whole, self.top + line.is_row, self.left + (not line.is_row))
