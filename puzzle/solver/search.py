"""A search for any solution within a given length, thousands of boards at a time.

It goes depth first through *batches* of boards, the most promising batch first, and
drops each board whose estimate is more than the moves that are left. Estimates are
never too high, so a search that finds nothing proves that there is nothing.

A board is packed into a column of 64-bit numbers. The first few hold the tile in each
cell, and the others belong to the estimates. Every one is a sum of one *share* for each
tile, so a move just adds a column that was worked out in advance. A tile is named here
after its cell in the goal.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

import numpy as np

from puzzle.board import Board, Direction, Size, boards_along, moves_along, sources
from puzzle.solver import Reporter, tables
from puzzle.solver.batches import Branching, Indices, Numbers, Trail, as_indices
from puzzle.solver.beam import beam_route

BATCH_NUMBERS = 3 * 8192  # numbers in a batch: few enough for the processor's cache
INDEX_MASK, HASH_MASK = 2**20 - 1, 2**53 - 2**20  # fields of the sort key in _rank
SCATTER = 0x1E3779B97F4A7C15  # an odd factor, which mixes every bit into the high ones


class Batch(NamedTuple):
    """Boards that are the same number of moves from the start."""

    depth: int
    boards: Numbers
    trail: Trail

    def part(self, first: int, count: int) -> Batch:
        some = slice(first, first + count)
        moves, parents, before = self.trail
        return Batch(self.depth, self.boards[:, some], Trail(moves[some], parents[some], before))


class Search:
    """Searches towards one goal. If tables have to be built, the reporter gets the progress."""

    def __init__(self, goal: Board, with_tables: bool, reporter: Reporter) -> None:
        self.goal = goal
        estimates = tables.from_patterns(goal, reporter) if with_tables else tables.manhattan(goal)
        self.read = estimates.read

        size = goal.size
        cells = np.arange(size.cells, dtype=np.int64)
        # Each cell has a slot of some bits in one of the numbers, and its tile is written there.
        bits = (size.cells - 1).bit_length()
        number, slot = np.divmod(cells, 64 // bits)
        self.tile_mask = 2**bits - 1
        self.tile_numbers = int(number[-1]) + 1
        slots = np.zeros((size.cells, size.cells, self.tile_numbers), np.int64)
        slots[:, cells, number] = cells[:, np.newaxis] << bits * slot
        self.shares: Numbers = np.dstack([slots, estimates.shares])

        source = np.array(sources(size), np.int64).ravel()
        blank = cells.repeat(4)
        self.branching = Branching(source)
        self.source_number = as_indices(number[source])
        self.source_shift = bits * slot[source]
        # Adding change[:, move * cells + tile] swaps that tile and the blank.
        between = self.shares[:, blank] - self.shares[:, source]
        self.change = (between - between[goal.blank]).T.reshape(self.shares.shape[2], -1)

    def estimate(self, board: Board) -> int:
        return int(self.read(self._start(board).boards[self.tile_numbers :]).max())

    def within(
        self,
        board: Board,
        longest: int,
        width: int | None = None,
        checkpoint: Callable[[], None] = lambda: None,
    ) -> list[Direction] | None:
        """Solve an unsolved board in at most `longest` moves, or return None.

        Batches hold up to `width` boards. Between them, checkpoint() may raise to end the search.
        """
        stack = [self._start(board)]
        width = width or BATCH_NUMBERS // len(stack[0].boards)
        while stack:
            checkpoint()
            batch, arrived = self.expand(stack.pop(), longest)
            if arrived:
                return batch.trail.directions(0)
            firsts = range(0, batch.boards.shape[1], width)
            stack += [batch.part(first, width) for first in reversed(firsts)]
        return None

    def beam(
        self, board: Board, width: int, deepest: int, checkpoint: Callable[[], None]
    ) -> list[Direction]:
        """Return a short route (beam.py). A standard view has the blank's home near the end."""
        view = tables.standard_views(self.goal)[0]
        start, goal = (
            Board.of(Size(*view.T.shape), (each.tiles[cell] for cell in view.flat))
            for each in (board, self.goal)
        )
        boards = boards_along(start, beam_route(start, goal, width, deepest, checkpoint))
        return moves_along(board.size, (view.item(each.blank) for each in boards))

    def _start(self, board: Board) -> Batch:
        tiles = [self.goal.tiles.index(tile) for tile in board.tiles]
        column = self.shares[tiles, range(board.size.cells)].sum(axis=0)
        return Batch(0, column.reshape(-1, 1), self.branching.start(board.blank))

    def expand(self, batch: Batch, longest: int) -> tuple[Batch, bool]:
        """Return the distinct boards one move on that can still arrive in time, best first.

        Also return whether the first of them is the goal.
        """
        # Each board is copied once for each move that it can make, and that move is added.
        parents, moves = self.branching.children(batch.trail)
        boards = batch.boards.take(parents, 1)
        boards += self.change.take(moves * self.goal.size.cells + self._sliding(boards, moves), 1)

        # A board's score is the sum of its estimates. Lower is better, and 0 is the goal.
        depth = batch.depth + 1
        bounds = self.read(boards[self.tile_numbers :])
        (keep,) = (bounds.max(axis=0) <= longest - depth).nonzero()
        score = bounds.take(keep, 1).sum(axis=0, dtype=np.int64)

        order = self._rank(boards[: self.tile_numbers].take(keep, 1), score)
        keep = keep.take(order)
        trail = Trail(moves.take(keep), parents.take(keep), batch.trail)
        has_arrived = len(keep) > 0 and score[order[0]] == 0
        return Batch(depth, boards.take(keep, 1), trail), has_arrived

    def _sliding(self, boards: Numbers, moves: Indices) -> Indices:
        """The tile that each move slides."""
        tiles = boards[0]
        if self.tile_numbers > 1:
            tiles = boards.take(self.source_number.take(moves) * len(moves) + np.arange(len(moves)))
        return as_indices((tiles >> self.source_shift.take(moves)) & self.tile_mask)

    def _rank(self, tiles: Numbers, score: Numbers) -> Indices:
        """The boards' indices, by score and without repeats."""
        # Sorting numbers is quicker than argsort, so one key holds it all: the score, a hash
        # of the board that puts repeats side by side, and the index.
        mixed = tiles[0] * SCATTER
        for row in tiles[1:]:
            mixed = (mixed + row) * SCATTER
        keys = score << 53 | mixed >> 11 & HASH_MASK | np.arange(len(score))
        keys.sort()
        order = as_indices(keys & INDEX_MASK)
        ranked = tiles.take(order, 1)
        is_first = np.ones(len(order), bool)
        is_first[1:] = reduce(np.logical_or, ranked[:, 1:] != ranked[:, :-1])
        return order.compress(is_first)
