"""Lower bounds on a board's distance to the goal, from pattern databases that are kept on disk.

A *pattern* is a few of the tiles. Its table holds, for every *placing* of those tiles, the fewest
moves of theirs that bring them home, if the other tiles move for free. No move counts in two
patterns, so the sum over all patterns never overestimates.

Name each tile after its cell in the goal, and goals differ only in the blank's cell, its *home*.
Flips then carry every corner to the last one, and turn a tall board onto its side. Tables are built
for such a *standard view*, so that many goals share them.

A placing is a number whose digits, in base size.cells, are its tiles' cells. A set of cells is a
bit mask.
"""

from __future__ import annotations

import os
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial, reduce
from itertools import product
from math import ceil, perm
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_dir

from puzzle.board import Board, Size
from puzzle.solver import SILENT, Reporter
from puzzle.solver.batches import Indices, Numbers, as_indices

Pattern = tuple[int, ...]
Table = NDArray[np.uint8]
Masks = NDArray[Any]

CHOSEN: dict[tuple[int, int], list[Pattern]] = {
    (3, 3): [(0, 1, 2, 3), (4, 5, 6, 7)],
    (4, 4): [(0, 4, 5, 8, 9, 12), (6, 7, 10, 11, 13, 14), (1, 2, 3)],
    (5, 5): [
        *[(0, 1, 5, 6), (3, 4, 8, 9), (15, 16, 20, 21)],
        *[(2, 7, 12, 13), (10, 11, 17, 22), (14, 18, 19, 23)],
    ],
}
LARGEST_TABLE = 2**20  # entries, for the other shapes; all their files together stay small
VERSION = 1  # Raise this when the tables change their meaning, to have old caches rebuilt.
UNREACHED = 255
CHUNK = 1 << 19  # entries at a time, which keeps the working arrays small

_loaded: dict[tuple[Size, int], dict[Pattern, Table]] = {}
_locks: dict[Size, threading.Lock] = {}  # Two threads must not build the same tables.


def patterns(size: Size, home: int) -> list[Pattern]:
    """Group neighbouring tiles. The last tile takes the place of the blank's home in a group."""
    last = size.cells - 1
    if (groups := CHOSEN.get(size)) is None:
        most = max(count for count in range(1, 8) if size.cells**count <= LARGEST_TABLE)
        by_column = sorted(range(last), key=lambda tile: tile % size.width)
        groups = [tuple(part.tolist()) for part in np.array_split(by_column, ceil(last / most))]
    return [tuple(last if tile == home else tile for tile in group) for group in groups]


def load(size: Size, home: int, reporter: Reporter) -> dict[Pattern, Table]:
    with _locks.setdefault(size, threading.Lock()):
        if (size, home) not in _loaded:
            groups = patterns(size, home)
            if size.cells <= 9:  # Tables this small are quicker to build than to load.
                whole = _build(size, home, SILENT)
            else:
                name = f"tables-{size}" if home == size.cells - 1 else f"tables-{size}-{home}"
                build = partial(_build, size, home, reporter)
                whole = fetch(f"{name}.bin", f"{VERSION} {groups}", build, reporter.warn)
            ends = np.cumsum([size.cells ** len(pattern) for pattern in groups])
            _loaded[size, home] = dict(zip(groups, np.split(whole, ends[:-1]), strict=True))
        return _loaded[size, home]


def _build(size: Size, home: int, reporter: Reporter) -> Table:
    """Return all the patterns' tables, end to end."""
    groups = patterns(size, home)
    tables = [np.full(size.cells ** len(pattern), UNREACHED, np.uint8) for pattern in groups]
    done = 0
    total = sum(perm(size.cells, len(pattern)) for pattern in groups)
    for pattern, table in zip(groups, tables, strict=True):
        for filled in _fill(table, pattern, size, home):
            done += filled
            reporter.building(size, 0.99 * done / total)
    reporter.building(size, 1)
    return np.concatenate(tables)


def _fill(table: Table, pattern: Pattern, size: Size, home: int) -> Iterator[int]:
    """Search breadth first from the goal, and yield how many entries each chunk fills.

    Each placing carries the set of cells where the blank can be. The blank roams for
    free, so that set is first flooded through the cells that the pattern leaves open.
    """
    mask: Any = np.uint16 if size.cells <= 16 else np.uint32
    weights = [size.cells**slot for slot in range(len(pattern))]
    reached: Masks = np.zeros(len(table), mask)  # the blank's cells so far, for each placing
    expanded: Masks = np.zeros(len(table), mask)  # the cells in `reached` that are already expanded
    reached[np.dot(pattern, weights)] = 1 << home

    for distance in range(UNREACHED):
        frontier = []  # Gather the frontier first, since this round adds to `reached`.
        for first in range(0, len(table), CHUNK):
            chunk = slice(first, first + CHUNK)
            placings = first + np.flatnonzero(reached[chunk] != expanded[chunk])
            if len(placings):
                # Signed numbers would not do: 32-bit numpy 1.24 divides them wrongly on AVX-512.
                frontier.append((placings.astype(np.uint32), reached.take(placings)))
        if not frontier:
            return
        for compact, arrivals in frontier:
            placings = compact.astype(np.intp)
            tiles = [1 << cell.astype(mask) for cell in _digits(compact, size.cells, len(pattern))]
            free = ~np.bitwise_or.reduce(tiles) & (2**size.cells - 1)
            earlier = expanded.take(placings)
            blanks = _flood(arrivals & ~earlier, free, size)
            expanded[placings] = earlier | blanks
            reached[placings] |= blanks
            fresh = placings[earlier == 0]
            table[fresh] = distance
            # Each tile beside the blank slides into it, and leaves the blank in its own cell.
            for offset, beside_blank in _neighbours(blanks, size).items():
                for weight, tile in zip(weights, tiles, strict=True):
                    can = np.flatnonzero((tile & beside_blank) != 0)
                    moved = placings.take(can) - offset * weight
                    reached[moved] = reached.take(moved) | tile.take(can)
            yield len(fresh)


def _digits(numbers: NDArray[Any], base: int, count: int) -> Iterator[NDArray[Any]]:
    for _ in range(count):
        higher = numbers // base
        yield numbers - higher * base  # This is several times quicker than numpy's remainder.
        numbers = higher


def _neighbours(cells: Masks, size: Size) -> dict[int, Masks]:
    """Shift sets of cells right, left, down and up. The keys are the offsets in cell numbers."""
    has_left = sum(1 << cell for cell in range(size.cells) if cell % size.width)
    right = cells << 1 & has_left
    left = (cells & has_left) >> 1
    return {1: right, -1: left, size.width: cells << size.width, -size.width: cells >> size.width}


def _flood(cells: Masks, free: Masks, size: Size) -> Masks:
    """Grow each set of cells as far as it can through the free ones."""
    while True:
        right, left, down, up = _neighbours(cells, size).values()
        grown = cells | (right | left | down | up) & free
        if np.array_equal(grown, cells):
            return cells
        cells = grown


def fetch(name: str, stamp: str, build: Callable[[], Table], warn: Callable[[str], None]) -> Table:
    """Return the cached bytes with this name and stamp, or else build and cache them."""
    folder = os.environ.get("PUZZLE_CACHE_DIR") or user_cache_dir("puzzle", appauthor=False)
    path = Path(folder, name)
    with suppress(OSError):
        kept = np.fromfile(path, np.uint8)  # A mapped file that shrank would crash the program.
        if kept[-4:].tobytes() == _checksum(stamp, kept[:-4]):
            return kept[:-4]
    data = build()
    try:
        _write(path, stamp, data)
    except OSError as error:
        warn(f"Cannot keep the tables in {folder}: {error.strerror}. Each run builds them again.")
    return data


def _checksum(stamp: str, data: Table) -> bytes:
    return zlib.crc32(data.data, zlib.crc32(stamp.encode())).to_bytes(4, "big")


def _write(path: Path, stamp: str, data: Table) -> None:
    """Swap the whole file in at once, so that other processes never read half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    for leftover in path.parent.glob(f"{path.name}.*.part"):  # left by a process that was killed
        with suppress(OSError):
            leftover.unlink()
    part = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        with part.open("wb") as file:
            file.write(data.data)
            file.write(_checksum(stamp, data))
        with suppress(FileNotFoundError):  # Another process may take it for a leftover.
            part.replace(path)
    finally:
        part.unlink(missing_ok=True)


class Estimates(NamedTuple):
    """Keeps a few sums for each board, to which each tile adds a *share* for its cell."""

    shares: Numbers  # shares[tile, cell] has an entry for each sum
    read: Callable[[Numbers], NDArray[Any]]  # from a row for each sum to one for each estimate


def manhattan(goal: Board) -> Estimates:
    """Sum the rows and columns between each tile and its home: weak, but it needs no tables."""
    row, column = np.divmod(np.arange(goal.size.cells, dtype=np.int64), goal.width)
    apart = abs(row - row[:, np.newaxis]) + abs(column - column[:, np.newaxis])
    apart[goal.blank] = 0
    return Estimates(apart[..., np.newaxis], lambda sums: sums)


def standard_views(goal: Board) -> list[Indices]:
    """Return the views that are at least as wide as high, with the blank's home furthest on.

    A view is a grid, with the real cell behind each of its own.
    """
    grid = np.arange(goal.size.cells).reshape(goal.height, goal.width)
    flips = [grid, grid[:, ::-1], grid[::-1], grid[::-1, ::-1]]
    views = [*flips, *map(np.transpose, flips)]
    ranks = [(view.shape[1], view.ravel().tolist().index(goal.blank)) for view in views]
    return [view for view, rank in zip(views, ranks, strict=True) if rank == max(ranks)]


def from_patterns(goal: Board, reporter: Reporter) -> Estimates:
    """Sum the patterns' tables. The tables' indices are packed side by side into the sums.

    A board's mirror image is just as far from the goal, so a second view gives a second estimate.
    """
    views = standard_views(goal)[:2]
    size = Size(*views[0].T.shape)
    home = views[0].ravel().tolist().index(goal.blank)
    shares = np.zeros((size.cells, size.cells, size.cells, len(views)), np.int64)
    cells = np.arange(size.cells, dtype=np.int64)
    fields = []
    number = 0
    shift = 0
    for pattern, table in load(size, home, reporter).items():
        bits = (len(table) - 1).bit_length()
        if shift + bits > 63:
            number += 1
            shift = 0
        for (slot, tile), (index, view) in product(enumerate(pattern), enumerate(views)):
            shares[view.flat[tile], view.ravel(), number, index] = cells * size.cells**slot << shift
        fields.append((table, number, shift, 2**bits - 1))
        shift += bits

    def read(sums: Numbers) -> Table:
        rows = sums.reshape(-1, len(views), sums.shape[1])
        parts = (
            table.take(as_indices(rows[number] >> shift & mask))
            for table, number, shift, mask in fields
        )
        total: Table = reduce(np.add, parts)
        return total

    return Estimates(shares[:, :, : number + 1].reshape(size.cells, size.cells, -1), read)
