"""How a beam holds its boards: a row of bytes for each, with the tile in each cell.

The cells are numbered from the farthest from the blank's corner, in the order in which a beam
should fill them. So the first wrong byte is the next cell to fill. Tile n belongs in cell n, and
the last tile is the blank.
"""

import numpy as np
from numpy.typing import NDArray

from puzzle.board import Board, Size, sources
from puzzle.solver.branching import Branching, Trail
from puzzle.solver.estimates import Indices

Boards = NDArray[np.uint8]


class Layout:
    """The cells and the moves of one size, with the usual goal."""

    def __init__(self, size: Size) -> None:
        self.cells = size.cells
        self.goal = np.arange(size.cells, dtype=np.uint8)

        row, column = np.divmod(np.arange(size.cells), size.width)
        far = np.hypot(size.height - 1 - row, size.width - 1 - column)
        self.real_cell = np.argsort(-far, kind="stable")
        self.number = np.argsort(self.real_cell)  # of each real cell
        self.row, self.column, self.far = (each[self.real_cell] for each in (row, column, far))

        # Each move takes a tile from its source to its target, which is the blank's cell.
        self.source = self.number[np.array(sources(size))[self.real_cell]].ravel()
        self.target, self.direction = np.divmod(np.arange(len(self.source)), 4)
        self.way_back = 4 * self.source + (self.direction ^ 1)  # the move that undoes it
        self.branching = Branching(self.source.astype(np.int64))
        self.beyond = [
            [self._beyond(cell, side) for side in range(4)] for cell in range(size.cells)
        ]

    def _beyond(self, cell: int, side: int) -> list[int]:
        """The cells from this one to an edge. Side UP is the one from which a tile slides up."""
        cells = []
        while (further := int(self.source[4 * cell + side])) != cell:
            cells.append(further)
            cell = further
        return cells

    def start(self, board: Board) -> tuple[Boards, Trail]:
        """A batch of one board."""
        homes = (np.array(list(board.tiles)) - 1) % self.cells
        tiles = self.number[homes[self.real_cell]]
        return np.array([tiles], np.uint8), self.branching.start(self.number[board.blank])

    def is_goal(self, tiles: Boards) -> bool:
        return tiles.tobytes() == self.goal.tobytes()

    def slide(self, boards: Boards, parents: Indices, moves: Indices) -> Boards:
        """A copy of each parent, with its move made."""
        boards = boards.take(parents, 0)
        tiles = boards.ravel()  # Writing to this writes to the boards.
        starts = np.arange(0, boards.size, self.cells)
        source = starts + self.source.take(moves)
        tiles[starts + self.target.take(moves)] = tiles.take(source)
        tiles[source] = self.cells - 1
        return boards
