"""A search for any solution within a given length, thousands of boards at a time.

It goes depth first through *batches* of boards, the most promising batch first, and
drops each board whose estimate is more than the moves that are left. Estimates are
never too high, so a search that finds nothing proves that there is nothing.

A board is packed, four bits an entry, into three numbers:
  cells    the tile in each cell, to find the one that slides;
  places   the cell of the blank and of each tile, pattern by pattern, to index the tables;
  mirror   the places of the board's mirror image in its diagonal. That board is just as
           far from the goal, so it gives a second estimate from the same tables.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from math import isqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzle.board import Direction, goal, sources
from puzzle.notation import Tiles
from puzzle.solver import tables

Numbers = NDArray[np.int64]


class Batch(NamedTuple):
    """Boards that are the same number of moves from the start."""

    depth: int
    boards: Numbers  # three rows: cells, places, mirror
    last_moves: Numbers
    parents: Numbers  # where each board came from, in the batch before
    before: Batch | None

    def part(self, first: int, count: int) -> Batch:
        some = slice(first, first + count)
        columns = self.boards[:, some], self.last_moves[some], self.parents[some]
        return Batch(self.depth, *columns, self.before)

    def moves_to(self, index: int) -> list[Direction]:
        batch, moves = self, []
        while batch.before:
            moves.append(Direction(int(batch.last_moves[index]) % 4))
            batch, index = batch.before, batch.parents[index]
        return moves[::-1]


def search(
    tiles: Tiles, longest: int, width: int, give_up: Callable[[], bool] = lambda: False
) -> list[Direction] | None:
    """Solve an unsolved board in at most `longest` moves, or return None if nothing can.

    Batches hold up to `width` boards. Between them, give_up() can cause a TimeoutError.
    """
    space = _space(isqrt(len(tiles)))
    stack = [space.start(tiles)]
    while stack:
        if give_up():
            raise TimeoutError
        batch = space.expand(stack.pop(), longest)
        count = len(batch.parents)
        if count and batch.boards[0, 0] == space.goal:  # which always sorts first
            return batch.moves_to(0)
        stack += [batch.part(first, width) for first in reversed(range(0, count, width))]
    return None


class Space:
    """The packed boards of one size, with every move worked out in advance.

    A move's number is 4 * the blank's cell + the direction.
    """

    def __init__(self, size: int) -> None:
        self.size, self.tables = size, tables.load(size)
        self.slots = [0, *(tile for pattern in tables.PATTERNS[size] for tile in pattern)]
        cells = range(size * size)
        self.shares = np.array([[self._share(tile, cell) for cell in cells] for tile in cells])
        self.goal = self.start(goal(size)).boards[0, 0]

        source = np.array(sources(size), np.int64).ravel()
        blank, direction = np.divmod(range(len(source)), 4)
        self.source_shift = 4 * source
        # An exclusive or with change[:, move * size**2 + tile] swaps that tile and the blank.
        between = self.shares[:, blank] ^ self.shares[:, source]
        self.change = (between ^ between[0]).T.reshape(3, -1)
        # follows[move] says which directions may come next: any that slides, except straight
        # back. After the moves comes a row for each cell in which the blank may start.
        slides = (source != blank).reshape(-1, 4)
        onward = (direction[:, np.newaxis] ^ 1) != range(4)
        self.follows = np.vstack([slides[source] & onward, slides])

    def _share(self, tile: int, cell: int) -> Numbers:
        """What one tile adds to a packed board."""

        def reflect(cell: int) -> int:
            return cell % self.size * self.size + cell // self.size

        twin = tile and reflect(tile - 1) + 1
        slots = np.array([cell, self.slots.index(tile), self.slots.index(twin)])
        share: Numbers = np.array([tile, cell, reflect(cell)], np.int64) << 4 * slots
        return share

    def start(self, tiles: Tiles) -> Batch:
        board = self.shares[tiles, range(len(tiles))].sum(axis=0).reshape(3, 1)
        no_move = 4 * len(tiles) + tiles.index(0)
        return Batch(0, board, np.array([no_move]), np.array([0]), None)

    def estimate(self, places: Numbers) -> tables.Table:
        total, shift = np.zeros(len(places), np.uint8), 4  # past the blank's slot
        for table in self.tables:
            total += table.take((places >> shift) & (len(table) - 1))
            shift += len(table).bit_length() - 1
        return total

    def expand(self, batch: Batch, longest: int) -> Batch:
        """The boards one move on that might still arrive in time: best first, each once."""
        (choices,) = self.follows.take(batch.last_moves, 0).ravel().nonzero()
        parents, directions = choices >> 2, choices & 3
        boards = batch.boards.take(parents, 1)
        cells, places, mirror = boards
        moves = 4 * (places & 15) + directions
        sliding = (cells >> self.source_shift.take(moves)) & 15
        boards ^= self.change.take(moves * self.size**2 + sliding, 1)

        # Table lookups are the costly step, so only the survivors get a second one.
        depth = batch.depth + 1
        straight = self.estimate(places)
        (keep,) = (straight <= longest - depth).nonzero()
        mirrored = self.estimate(mirror.take(keep))
        (in_time,) = (mirrored <= longest - depth).nonzero()
        keep = keep.take(in_time)
        promise = straight.take(keep).astype(np.int64) + mirrored.take(in_time)

        # One sort key: the promise in the top byte, and below it 55 bits of the board itself,
        # which put its repeats next to it.
        keep = keep.take((promise << 55 | places.take(keep) & (2**55 - 1)).argsort())
        ranked, is_first = places.take(keep), np.ones(len(keep), bool)
        is_first[1:] = ranked[1:] != ranked[:-1]
        keep = keep.compress(is_first)
        return Batch(depth, boards.take(keep, 1), moves.take(keep), parents.take(keep), batch)


_space = cache(Space)
