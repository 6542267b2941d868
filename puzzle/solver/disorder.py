"""A score for how far a board seems from its goal. It guides a beam, and bounds nothing.

Four things count against a board:

- Each tile's *distance* from home, squared. So far tiles go first, and a good move is one that
  brings many of them nearer.
- *Neighbours* that are no neighbours in the goal. Tiles that travel together need little sorting.
- *Conflicts*: two tiles in their own row or column, but in the wrong order. They are cheap to
  make and dear to mend.
- The *pull* of the first wrong cell on the blank, which would otherwise leave mistakes behind.

Tiles weigh more if they belong at an edge, or far from the blank's corner. So the board sets from
the top left. Here the cells are numbered from the farthest to that corner, and tile n belongs in
cell n. The last tile is the blank.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzle.board import Board, Size, sources
from puzzle.solver.branching import Branching, Trail
from puzzle.solver.estimates import Indices, Numbers

Boards = NDArray[np.uint8]  # a row for each board, with the tile in each cell

# These are tuned on random boards, from 5x5 to 10x10 and 10x3.
GROWTH = 1.045  # of a tile's weight, for each cell between its home and the blank's
EDGE = 1.45  # The weight is this much greater at an edge.
DISCOUNT = 0.7  # for each move of a distance, so that tiles next to home are free to make way
NEIGHBOUR, CONFLICT, PULL = 0.35, 5, 3

UNIT = 2**24  # Costs are whole numbers, so that all ways to a board add up to the same score.
SIDES = [(1, 0), (-1, 0), (0, 1), (0, -1)]  # rows and columns to the tile of each direction


class Disorder:
    """The costs on boards of one size, worked out in advance."""

    def __init__(self, size: Size) -> None:
        self.cells = size.cells
        row, column = np.divmod(np.arange(size.cells), size.width)
        far = np.hypot(size.height - 1 - row, size.width - 1 - column)
        self.real_cells = np.argsort(-far, kind="stable")
        self.numbers = np.argsort(self.real_cells)  # our number for each real cell
        row, column, far = row[self.real_cells], column[self.real_cells], far[self.real_cells]
        self.goal = np.arange(size.cells, dtype=np.uint8)

        # A move takes a tile from its source to the blank's cell, and its way back undoes that.
        around = self.numbers[np.array(sources(size))[self.real_cells]]
        self.source = around.ravel()
        self.blank, direction = np.divmod(np.arange(len(self.source)), 4)
        self.way_back = 4 * self.source + (direction ^ 1)
        self.branching = Branching(self.source.astype(np.int64))

        is_edge = np.isin(row, [0, size.height - 1]) | np.isin(column, [0, size.width - 1])
        weight = GROWTH**far * np.where(is_edge, EDGE, 1)
        both_weights = np.outer(weight, weight)
        # These are for any two cells, and so also for the homes of any two tiles.
        down, right = row - row[:, np.newaxis], column - column[:, np.newaxis]
        apart = abs(down) + abs(right)
        squared = down**2 + abs(down * right) + right**2
        straight_on = np.array(
            [(np.sign(down) == rows) & (np.sign(right) == columns) for rows, columns in SIDES]
        )

        self.distances = _whole(weight * (squared - DISCOUNT * apart))[self.blank]
        self.pulls = _whole(PULL * weight[:, np.newaxis] * np.sqrt(apart))

        # A tile meets new neighbours on every side but the one that it comes from.
        misfit = [abs(down - rows) + abs(right - columns) for rows, columns in SIDES]
        is_new = direction[:, np.newaxis] != np.arange(4)
        beside = (straight_on & (apart == 1))[:, self.blank] & is_new.T[..., np.newaxis]
        self.neighbours = Pairs(NEIGHBOUR * both_weights * misfit, beside)

        # It also joins the line across its path. If that is its own, it conflicts with each tile
        # there that belongs on its opposite side.
        is_across = direction[:, np.newaxis] // 2 != np.arange(4) // 2
        in_line = straight_on[:, self.blank] & is_across.T[..., np.newaxis]
        self.conflicts = Pairs(CONFLICT * both_weights * straight_on[[1, 0, 3, 2]], in_line)
        is_vertical = direction[:, np.newaxis] < 2
        self.is_own_line = np.where(is_vertical, down[self.blank], right[self.blank]) == 0

    def start(self, board: Board) -> tuple[Boards, Trail]:
        """A batch of one board, which has the usual goal."""
        homes = (np.array(list(board.tiles)) - 1) % self.cells
        tiles = self.numbers[homes[self.real_cells]]
        return np.array([tiles], np.uint8), self.branching.start(self.numbers[board.blank])

    def is_goal(self, tiles: Boards) -> bool:
        return tiles.tobytes() == self.goal.tobytes()

    def slide(self, boards: Boards, parents: Indices, moves: Indices) -> Boards:
        boards = boards.take(parents, 0)
        tiles = boards.ravel()  # Writing to this writes to the boards.
        starts = np.arange(0, boards.size, self.cells)
        source = starts + self.source.take(moves)
        tiles[starts + self.blank.take(moves)] = tiles.take(source)
        tiles[source] = self.cells - 1
        return boards

    def change(self, boards: Boards, parents: Indices, moves: Indices) -> Numbers:
        """What each move adds to its parent's score. Only the sliding tile's costs can change."""
        starts = parents * self.cells
        tiles = boards.take(starts + self.source.take(moves)).astype(np.intp)
        after = self._on_arrival(boards, starts, moves, tiles)
        before = self._on_arrival(boards, starts, self.way_back.take(moves), tiles)
        return after - before

    def pull(self, boards: Boards, parents: Indices, moves: Indices) -> Numbers:
        """It is no sum over tiles, so it is worked out afresh and added to each score."""
        first_wrong = (boards != self.goal).argmax(axis=1)
        entries: Indices = first_wrong.take(parents) * self.cells + self.source.take(moves)
        return self.pulls.take(entries)

    def _on_arrival(
        self, boards: Boards, starts: Indices, moves: Indices, tiles: Indices
    ) -> Numbers:
        slides = moves * self.cells + tiles
        cost = self.distances.take(slides) + self.neighbours.cost(boards, starts, moves, tiles)
        (some,) = self.is_own_line.take(slides).nonzero()
        cost[some] += self.conflicts.cost(boards, starts[some], moves[some], tiles[some])
        return cost


class Pairs:
    """What a sliding tile costs together with some other tiles.

    costs[side, tile, other] is for another tile that lies on that side of it.
    counts[side, move, cell] says whether that cell lies on that side, and matters to that move.
    """

    def __init__(self, costs: NDArray[Any], counts: NDArray[np.bool_]) -> None:
        _, move_count, self.cells = counts.shape
        self.costs = _whole(costs)
        self.costs[:, :, -1] = 0  # The blank pairs with no tile.
        # Each move gets a column of the cells to look at, and one of where in `costs` their sides
        # begin. A column is filled up with cell 0 on a fifth side, where everything is free.
        self.costs = np.concatenate([self.costs, np.zeros_like(self.costs[:1])])
        most = counts.sum(axis=(0, 2)).max()
        self.others = np.zeros((most, move_count), np.intp)
        self.sides = np.full((most, move_count), 4 * self.cells**2, np.intp)
        for move in range(move_count):
            sides, others = counts[:, move].nonzero()
            self.others[: len(others), move] = others
            self.sides[: len(others), move] = sides * self.cells**2

    def cost(self, boards: Boards, starts: Indices, moves: Indices, tiles: Indices) -> Numbers:
        """`starts` says where each move's board begins among the boards."""
        cells = self.others.take(moves, 1)
        cells += starts
        entries = self.sides.take(moves, 1)
        entries += tiles * self.cells
        entries += boards.take(cells)
        total: Numbers = self.costs.take(entries).sum(axis=0)
        return total


@lru_cache(maxsize=8)
def disorder_of(size: Size) -> Disorder:
    return Disorder(size)


def _whole(costs: NDArray[Any]) -> Numbers:
    return np.array(costs * UNIT, np.int64)
