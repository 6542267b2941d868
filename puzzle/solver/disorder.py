"""A score for how far a board seems from its goal. The score guides a beam, and proves nothing.

Four things count against a board:

- Each tile's *distance* from home, squared. So far tiles go first, and a good move is one that
  brings many of them nearer.
- *Neighbours* that are not neighbours in the goal. Tiles that travel together need little sorting.
- *Conflicts*: two tiles in their own row or column, but in the wrong order. They are cheap to
  make and costly to mend.
- The *pull* of the first wrong cell on the blank, which would otherwise leave mistakes behind.

Tiles weigh more if they belong at an edge, or far from the blank's corner. So a beam solves the
board from the top left.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzle.board import Board, Direction, Size, sources
from puzzle.solver.batches import Branching, Indices, Numbers, Trail, as_indices

Boards = NDArray[np.uint8]

# These weights are tuned on random boards, from 5x5 to 10x10 and 10x3.
GROWTH = 1.045  # of a tile's weight, for each cell between its home and the blank's
EDGE = 1.45  # The weight is this many times as great at an edge.
DISCOUNT = 0.7  # One step from home costs 0.3 and not 1, so a finished tile readily makes way.
NEIGHBOUR, CONFLICT, PULL = 0.35, 5, 3

UNIT = 2**24  # Costs are whole numbers, so that all ways to a board add up to the same score.
# The rows and columns to the cell on each *side*. Side UP is where a tile slides up from.
STEPS = [(1, 0), (-1, 0), (0, 1), (0, -1)]
ASIDE = len(STEPS)  # the side of a cell that is in neither the same row nor the same column


class Layout:
    """How a beam holds the boards of one size: a row of bytes each, with the tile in each cell.

    Cells are renumbered in the order in which a beam should fill them, the farthest from the
    blank's corner first. So the first wrong byte is the next cell to fill. Tile n belongs in
    cell n, so a table about two cells also serves for two tiles' homes. The last tile is the blank.
    """

    def __init__(self, size: Size) -> None:
        self.cells = size.cells
        self.goal = np.arange(size.cells, dtype=np.uint8)

        row, column = np.divmod(np.arange(size.cells), size.width)
        far = np.hypot(size.height - 1 - row, size.width - 1 - column)
        self.real_cell = np.argsort(-far, kind="stable")
        self.number = np.argsort(self.real_cell)  # the new number of each real cell
        self.row, self.column, self.far = (each[self.real_cell] for each in (row, column, far))

        # Each move takes a tile from its source to its target, which is the blank's cell.
        self.source = self.number[np.array(sources(size))[self.real_cell]].ravel()
        self.target, self.direction = np.divmod(np.arange(len(self.source)), 4)
        self.way_back = 4 * self.source + (self.direction ^ 1)  # the move that undoes it
        self.branching = Branching(self.source.astype(np.int64))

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
        tiles = boards.ravel()  # a view, so writing to it changes the boards
        starts = np.arange(0, boards.size, self.cells)
        source = starts + self.source.take(moves)
        tiles[starts + self.target.take(moves)] = tiles.take(source)
        tiles[source] = self.cells - 1
        return boards


class Disorder:
    """The costs on boards of one size, worked out in advance."""

    def __init__(self, size: Size) -> None:
        self.layout = layout = Layout(size)
        row, column = layout.row, layout.column
        is_edge = np.isin(row, [0, size.height - 1]) | np.isin(column, [0, size.width - 1])
        weight = GROWTH**layout.far * np.where(is_edge, EDGE, 1)
        both_weights = np.outer(weight, weight)

        # Cell b is down[a, b] rows below cell a, and right[a, b] columns to its right.
        down, right = row - row[:, np.newaxis], column - column[:, np.newaxis]
        steps = abs(down) + abs(right)
        # Use the mean of the squared straight distance and the squared number of steps.
        squared = down**2 + abs(down * right) + right**2
        self.distances = _whole(weight * (squared - DISCOUNT * steps))  # [cell, tile]
        self.pulls = _whole(PULL * weight[:, np.newaxis] * np.sqrt(steps))  # [wrong cell, blank]

        side = np.full_like(steps, ASIDE)  # [a, b] is the side of cell a on which cell b lies
        for each, (rows, columns) in enumerate(STEPS):
            side[(np.sign(down) == rows) & (np.sign(right) == columns)] = each
        sides = side[layout.target]  # [move, cell], seen from where the move's tile arrives
        direction = layout.direction[:, np.newaxis]

        # A move's new neighbours do not include the cell that the tile comes from.
        is_new_neighbour = (steps[layout.target] == 1) & (sides != direction)
        misfit = [abs(down - rows) + abs(right - columns) for rows, columns in STEPS]
        self.neighbours = Pairs(NEIGHBOUR * both_weights * misfit, sides, is_new_neighbour)

        # A tile that slides up or down joins a row, and any other a column.
        is_in_new_line = (sides != direction) & (sides != direction ^ 1) & (sides != ASIDE)
        # A conflict is with a tile on one side that belongs straight on the opposite side.
        is_reversed = [side == each.opposite for each in Direction]
        self.conflicts = Pairs(CONFLICT * both_weights * is_reversed, sides, is_in_new_line)
        self.joins_own_line = is_in_new_line | (steps[layout.target] == 0)  # [move, tile]

    def change(self, boards: Boards, parents: Indices, moves: Indices) -> Numbers:
        """What each move adds to its parent's score.

        Only the sliding tile's costs change. Those that it leaves behind are the ones that it
        would take on by coming back. Neither sum looks at the two cells that the move swaps, so
        both can be read from the parent, and a board is copied only if the beam keeps it.
        """
        starts = parents * self.layout.cells
        tiles = boards.take(starts + self.layout.source.take(moves)).astype(np.intp)
        after = self._on_arrival(boards, starts, moves, tiles)
        before = self._on_arrival(boards, starts, self.layout.way_back.take(moves), tiles)
        return after - before

    def pull(self, boards: Boards, parents: Indices, moves: Indices) -> Numbers:
        """The pull after each move, from its parent's first wrong cell. `change` leaves it out."""
        first_wrong = (boards != self.layout.goal).argmax(axis=1).take(parents)
        entries: Indices = first_wrong * self.layout.cells + self.layout.source.take(moves)
        return self.pulls.take(entries)

    def _on_arrival(
        self, boards: Boards, starts: Indices, moves: Indices, tiles: Indices
    ) -> Numbers:
        cells = self.layout.cells
        cost: Numbers = self.distances.take(self.layout.target.take(moves) * cells + tiles)
        cost += self.neighbours.cost(boards, starts, moves, tiles)
        (some,) = self.joins_own_line.take(moves * cells + tiles).nonzero()  # No others conflict.
        cost[some] += self.conflicts.cost(boards, starts[some], moves[some], tiles[some])
        return cost


class Pairs:
    """What a sliding tile costs together with the tiles in some other cells.

    costs[side, tile, other] is for another tile that lies on that side of it. sides[move, cell]
    says where a cell lies after a move, and is_watched[move, cell] whether that cell counts.
    """

    def __init__(self, costs: NDArray[Any], sides: Numbers, is_watched: NDArray[np.bool_]) -> None:
        self.cells = costs.shape[1]
        # numpy needs equally many cells for each move. So a move's watched cells come first, and
        # others fill up the list. Those count as ASIDE, where everything is free.
        self.costs = _whole(np.concatenate([costs, np.zeros_like(costs[:1])]))
        others = np.argsort(~is_watched, axis=1)[:, : is_watched.sum(axis=1).max()]
        sides = np.take_along_axis(np.where(is_watched, sides, ASIDE), others, axis=1)
        self.others = others.T.copy()  # a column for each move
        self.side_starts = as_indices(sides.T.copy() * self.cells**2)

    def cost(self, boards: Boards, starts: Indices, moves: Indices, tiles: Indices) -> Numbers:
        """`starts` says where each move's board begins among the boards."""
        cells = self.others.take(moves, 1)
        cells += starts
        entries = self.side_starts.take(moves, 1)
        entries += tiles * self.cells
        entries += boards.take(cells)
        total: Numbers = self.costs.take(entries).sum(axis=0)
        return total


@lru_cache(maxsize=8)
def disorder_of(size: Size) -> Disorder:
    return Disorder(size)


def _whole(costs: NDArray[Any]) -> Numbers:
    return np.array(costs * UNIT, np.int64)
