"""What the searches share: which moves a batch of boards can make, and which ones it has made.

A move's number is 4 * the blank's cell + the direction.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzle.board import DIRECTIONS, Direction

BLOCKED = -1

Numbers = NDArray[np.int64]
Indices = NDArray[np.intp]


def as_indices(numbers: Numbers) -> Indices:
    """Before numpy 2.1, `take` refuses 64-bit indices on a 32-bit machine."""
    return np.asarray(numbers, np.intp)


class Trail(NamedTuple):
    """How each board of a batch came about."""

    moves: NDArray[np.integer[Any]]
    parents: NDArray[np.integer[Any]]  # indices into the previous batch
    before: Trail | None

    def directions(self, index: int) -> list[Direction]:
        trail = self
        directions = []
        while trail.before:
            directions.append(DIRECTIONS[trail.moves[index] % 4])
            trail, index = trail.before, trail.parents[index]
        return directions[::-1]


class Branching:
    """Which moves may follow which. `source` has the cell whose tile each move slides."""

    def __init__(self, source: Numbers) -> None:
        self.move_count = len(source)
        moves = np.arange(len(source))
        blank, direction = np.divmod(moves, 4)
        # follows[move] lists the moves that may come next: any that slides, except straight
        # back. After the moves comes a row for each cell in which the blank may start.
        from_cell = np.where(source == blank, BLOCKED, moves).reshape(-1, 4)
        onward = from_cell[source]
        onward[moves, direction ^ 1] = BLOCKED
        self.follows = np.vstack([onward, from_cell]).astype(np.int16)

    def start(self, blank: int) -> Trail:
        """The trail of one board that has not moved yet."""
        return Trail(np.array([self.move_count + blank]), np.array([0]), None)

    def children(self, trail: Trail) -> tuple[Indices, Indices]:
        """For every move that a board of this batch can make: that board's index, and the move."""
        options = self.follows.take(trail.moves, 0).ravel()
        (choices,) = (options != BLOCKED).nonzero()
        return choices >> 2, options.take(choices).astype(np.intp)
