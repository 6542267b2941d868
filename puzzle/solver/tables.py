"""The pattern databases, from which the search estimates a board's distance to the goal.

A *pattern* is a few of the tiles. Its table holds, for every *placing* of them, the
fewest moves of those tiles that bring them home, if the others move for free. No
move counts in two patterns, so the sum over all patterns never overestimates.

A placing lists its tiles' cells, four bits each. A set of cells is a bit mask.
"""

import threading
from collections.abc import Callable, Iterator
from math import perm
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzle.solver import cache

Table = NDArray[np.uint8]
Masks = NDArray[Any]

PATTERNS = {
    3: ((1, 2, 3, 4), (5, 6, 7, 8)),
    4: ((1, 5, 6, 9, 10, 13), (7, 8, 11, 12, 14, 15), (2, 3, 4)),
}
VERSION = 1  # raise it when the tables change their meaning, to have old caches rebuilt
UNREACHED = 255
CHUNK = 1 << 19  # entries a step, which keeps the working arrays small

_loaded: dict[int, list[Table]] = {}
_locks = {size: threading.Lock() for size in PATTERNS}


def load(size: int, report: Callable[[float], None] = lambda done: None) -> list[Table]:
    """One table for each pattern. A slow build reports its progress, up to 1."""
    with _locks[size]:
        if size not in _loaded:
            if size == 3:  # quicker to build than to find
                whole = _build(size, lambda done: None)
            else:
                stamp = f"{VERSION} {PATTERNS[size]}"
                kept = cache.fetch("tables-4x4.bin", stamp, lambda: _build(size, report).data)
                whole = np.frombuffer(kept, np.uint8)
            _loaded[size] = _split(size, whole)
        return _loaded[size]


def _split(size: int, whole: Table) -> list[Table]:
    return np.split(whole, np.cumsum([16 ** len(pattern) for pattern in PATTERNS[size][:-1]]))


def _build(size: int, report: Callable[[float], None]) -> Table:
    patterns = PATTERNS[size]
    whole = np.full(sum(16 ** len(pattern) for pattern in patterns), UNREACHED, np.uint8)
    done, total = 0, sum(perm(size * size, len(pattern)) for pattern in patterns)
    for pattern, table in zip(patterns, _split(size, whole), strict=True):
        for filled in _fill(table, pattern, size):
            done += filled
            report(0.99 * done / total)
    report(1)
    return whole


def _fill(table: Table, pattern: tuple[int, ...], size: int) -> Iterator[int]:
    """Search breadth first from the goal, and yield how many entries each step fills.

    Each placing carries the set of cells where the blank can be. The blank roams for
    free, so that set is first flooded through the cells that the pattern leaves open.
    """
    cells = size * size
    shifts = range(0, 4 * len(pattern), 4)
    reached = np.zeros(len(table), np.uint16)  # the blank's cells so far, for each placing
    expanded = np.zeros(len(table), np.uint16)  # those that have had their turn
    reached[sum((tile - 1) << 4 * slot for slot, tile in enumerate(pattern))] = 1 << (cells - 1)

    for distance in range(UNREACHED):
        frontier = []  # gathered first, since this round adds to `reached`
        for first in range(0, len(table), CHUNK):
            chunk = slice(first, first + CHUNK)
            placings = first + np.flatnonzero(reached[chunk] != expanded[chunk])
            if len(placings):
                frontier.append((placings.astype(np.int32), reached.take(placings)))
        if not frontier:
            return
        for compact, arrivals in frontier:
            placings = compact.astype(np.intp)
            tiles = [1 << ((placings >> shift).astype(np.uint16) & 15) for shift in shifts]
            free = ~np.bitwise_or.reduce(tiles) & (2**cells - 1)
            earlier = expanded.take(placings)
            blanks = _flood(arrivals & ~earlier, free, size)
            expanded[placings] = earlier | blanks
            reached[placings] |= blanks
            fresh = placings[earlier == 0]
            table[fresh] = distance
            # Each tile beside the blank slides into it, and leaves the blank in its own cell.
            for step, beside_blank in _neighbours(blanks, size).items():
                for shift, tile in zip(shifts, tiles, strict=True):
                    can = np.flatnonzero((tile & beside_blank) != 0)
                    moved = placings.take(can) - (step << shift)
                    reached[moved] = reached.take(moved) | tile.take(can)
            yield len(fresh)


def _neighbours(cells: Masks, size: int) -> dict[int, Masks]:
    """The sets moved right, left, down and up, each by the step in its cells' numbers."""
    has_left = sum(1 << cell for cell in range(size * size) if cell % size)
    right, left = cells << 1 & has_left, (cells & has_left) >> 1
    return {1: right, -1: left, size: cells << size, -size: cells >> size}


def _flood(cells: Masks, free: Masks, size: int) -> Masks:
    """Grow each set of cells as far as it can through the free ones."""
    while True:
        right, left, down, up = _neighbours(cells, size).values()
        grown = cells | (right | left | down | up) & free
        if np.array_equal(grown, cells):
            return cells
        cells = grown
