"""The order of solving: lines come off the top and the left, until 2x2 is left."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from puzzle.board import Board, Size, usual_goal

FINISH = "Finish"  # the name of the last stage, which has no line


class Line(NamedTuple):
    """The top row or the left column of the unsolved part."""

    name: str  # "Row 2"
    cells: range
    is_row: bool
    inwards: int  # the offset from a cell to its neighbour inside the unsolved part

    @property
    def pair(self) -> tuple[int, int]:
        """The line's last two tiles."""
        return self.cells[-2] + 1, self.cells[-1] + 1

    def tiles_home(self, board: Board) -> int:
        """Count the tiles that are home, from the line's start up to the first wrong tile."""
        for count, cell in enumerate(self.cells):
            if board.tiles[cell] != cell + 1:
                return count
        return len(self.cells)

    def is_finished(self, board: Board) -> bool:
        cells = slice(self.cells.start, self.cells.stop, self.cells.step)
        return board.tiles[cells] == usual_goal(board.size).tiles[cells]


class UnsolvedPart(NamedTuple):
    """A board without `top` finished rows and `left` finished columns."""

    whole: Size
    top: int = 0
    left: int = 0

    @classmethod
    def of(cls, board: Board) -> "UnsolvedPart":
        part = cls(board.size)
        while finished := [line for line in part.lines() if line.is_finished(board)]:
            part = part.without(finished[0])
        return part

    @property
    def size(self) -> Size:
        return Size(self.whole.width - self.left, self.whole.height - self.top)

    def cells(self) -> list[int]:
        width, height = self.whole
        columns = range(self.left, width)
        return [row * width + column for row in range(self.top, height) for column in columns]

    def holds(self, board: Board) -> bool:
        """Whether every tile outside this part is home."""
        return _are_home(board, set(range(self.whole.cells)) - set(self.cells()))

    @cache  # noqa: B019 (Parts are few, and the coach asks at every step.)
    def lines(self) -> Sequence[Line]:
        """Return the lines that may be solved next, the one that shortens the longer side first."""
        width, height = self.size
        stride = self.whole.width
        corner = self.top * stride + self.left
        lines = []
        if height > 2:
            cells = range(corner, corner + width)
            lines.append(Line(f"Row {self.top + 1}", cells, is_row=True, inwards=stride))
        if width > 2:
            cells = range(corner, self.whole.cells, stride)
            lines.append(Line(f"Column {self.left + 1}", cells, is_row=False, inwards=1))
        return lines[::-1] if width > height else lines

    def without(self, line: Line) -> "UnsolvedPart":
        if line.is_row:
            return self._replace(top=self.top + 1)
        return self._replace(left=self.left + 1)


class Stage(NamedTuple):
    """The task of finishing one line of a part, or if `line` is None, the last three tiles."""

    part: UnsolvedPart
    line: Line | None

    @property
    def name(self) -> str:
        return self.line.name if self.line else FINISH

    @property
    def word(self) -> str:
        """The stage's name on the command line, such as "row1"."""
        return self.name.replace(" ", "").lower()

    @property
    def cells(self) -> Sequence[int]:
        """The cells that the stage fills with their own tiles."""
        return self.line.cells if self.line else self.part.cells()[:-1]

    @property
    def is_in_coachs_order(self) -> bool:
        return self in stages_of(self.part.whole)

    def is_done(self, board: Board) -> bool:
        return self.part.holds(board) and _are_home(board, self.cells)

    def needs(self, line: Line) -> bool:
        """Whether this line has to be finished for the stage to be done."""
        return set(line.cells) & set(self.part.cells()) <= set(self.cells)


def stages_of(size: Size) -> list[Stage]:
    """Return a size's stages, in the coach's order."""
    part = UnsolvedPart(size)
    stages = []
    while lines := part.lines():
        stages.append(Stage(part, lines[0]))
        part = part.without(lines[0])
    return [*stages, Stage(part, None)]


def _are_home(board: Board, cells: Iterable[int]) -> bool:
    return all(board.tiles[cell] == cell + 1 for cell in cells)


@cache
def layer(tile: int, size: Size) -> int:
    """How early a tile is solved, from 0 up, which gives it its colour.

    Each line is a layer, except that a square's top row and left column share one.
    """
    number = 0
    for stage in stages_of(size):
        if tile - 1 in stage.cells:
            break
        if stage.part.size.width != stage.part.size.height:
            number += 1
    return number
