"""Turns any goal into one of a few standard ones, so that goals can share their tables.

Name each tile after its cell in the goal, and goals differ only in the blank's cell, its *home*.
Flips then carry every corner to the last one, and a tall board onto its side.
"""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from puzzle.board import Board, Direction, Size


class Standard(NamedTuple):
    """One way to look at a goal, and at the boards that head for it."""

    size: Size
    home: int
    cells: list[int]  # the real cell behind each standard one
    names: bytes  # for bytes.translate: the standard name of each real tile
    directions: list[Direction]  # the real direction behind each standard one

    def tiles(self, board: Board) -> list[int]:
        named = board.tiles.translate(self.names)
        return [named[cell] for cell in self.cells]


@lru_cache(maxsize=32)
def standard(goal: Board) -> Standard:
    """The view that is no higher than wide, and has the blank's home latest."""
    views = (_view(goal, *flips) for flips in product((False, True), repeat=3))
    return max(views, key=lambda view: (view.size.width, view.home))


def _view(goal: Board, transpose: bool, upside_down: bool, backwards: bool) -> Standard:
    rows = [list(range(row * goal.width, (row + 1) * goal.width)) for row in range(goal.height)]
    vertical = [Direction.UP, Direction.DOWN]
    horizontal = [Direction.LEFT, Direction.RIGHT]
    if upside_down:
        rows = rows[::-1]
        vertical = vertical[::-1]
    if backwards:
        rows = [row[::-1] for row in rows]
        horizontal = horizontal[::-1]
    if transpose:
        rows = [list(column) for column in zip(*rows, strict=True)]
        vertical, horizontal = horizontal, vertical
    cells = [cell for row in rows for cell in row]
    names = bytes.maketrans(bytes(goal.tiles[cell] for cell in cells), bytes(range(len(cells))))
    size = Size(len(rows[0]), len(rows))
    return Standard(size, cells.index(goal.blank), cells, names, vertical + horizontal)
