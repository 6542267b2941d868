"""Lower bounds on the moves that a board still needs, for many boards at a time.

Boards here are standard (symmetry.py): tile n belongs in cell n. An estimate keeps a few numbers
for each board. Each is a sum of one *share* for every tile, so a move changes it by a constant.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzle.board import Size
from puzzle.solver import Reporter, tables

Numbers = NDArray[np.int64]
Indices = NDArray[np.intp]


def as_indices(numbers: Numbers) -> Indices:
    """Before numpy 2.1, `take` refuses 64-bit indices on a 32-bit machine."""
    return np.asarray(numbers, np.intp)


class Estimate(NamedTuple):
    shares: Numbers  # shares[tile, cell] has an entry for each of the numbers
    read: Callable[[Numbers], NDArray[Any]]  # from a row for each number, to each board's bound


def manhattan(size: Size, home: int) -> list[Estimate]:
    """The rows and columns between each tile and its place. It is weak, but needs no tables."""
    row, column = np.divmod(np.arange(size.cells, dtype=np.int64), size.width)
    apart = abs(row - row[:, np.newaxis]) + abs(column - column[:, np.newaxis])
    apart[home] = 0
    return [Estimate(apart[..., np.newaxis], lambda numbers: numbers[0])]


def from_patterns(size: Size, home: int, reporter: Reporter) -> list[Estimate]:
    """The sum of the patterns' tables. The numbers hold each table's index, side by side."""
    cells = np.arange(size.cells, dtype=np.int64)
    shares = np.zeros((size.cells, size.cells, size.cells), np.int64)
    fields = []
    number = 0
    shift = 0
    for pattern, table in tables.load(size, home, reporter).items():
        bits = (len(table) - 1).bit_length()
        if shift + bits > 63:
            number += 1
            shift = 0
        for slot, tile in enumerate(pattern):
            shares[tile, :, number] = cells * size.cells**slot << shift
        fields.append((table, number, shift, 2**bits - 1))
        shift += bits

    def read(numbers: Numbers) -> tables.Table:
        rows = list(numbers)
        parts = (
            table.take(as_indices(rows[number] >> shift & mask))
            for table, number, shift, mask in fields
        )
        total: tables.Table = reduce(np.add, parts)
        return total

    straight = Estimate(shares[..., : number + 1], read)
    if size.width != size.height or home % (size.width + 1):
        return [straight]
    # A board's mirror image in the diagonal is just as far from the goal.
    reflect = cells.reshape(size).T.ravel()
    return [straight, Estimate(straight.shares[reflect][:, reflect], read)]
