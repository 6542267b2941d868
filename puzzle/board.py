"""The rules of the sliding puzzle.

A board is a tuple of tiles in reading order, with 0 for the blank. A *cell* is
an index into it. A direction names the way that a tile moves, into the blank.
"""

from __future__ import annotations

import random
import sys
from enum import IntEnum
from functools import cache
from itertools import combinations
from math import isqrt

from puzzle.notation import SIZES, Tiles, format_board, parse_board, rows
from puzzle.streams import wants_colour

SCRAMBLE_ATTEMPTS = 100_000


class Direction(IntEnum):
    """The way that a tile moves."""

    UP = 0
    DOWN = 1
    LEFT = 2
    RIGHT = 3


class SlidingPuzzle:
    """A 3x3 or 4x4 board that can always be solved.

    The method names mirror a C++ class, which is why they depart from PEP 8.
    """

    def __init__(self, size: int = 3) -> None:
        if not isinstance(size, int) or size not in SIZES:
            raise ValueError(f"the size must be 3 or 4, not {size!r}")
        self._size = size
        self.InitializeBoard()

    @classmethod
    def from_text(cls, text: str) -> SlidingPuzzle:
        """Read a board such as "1 2 3/4 5 6/7 0 8". A bad or unsolvable one is a ValueError."""
        tiles = parse_board(text)
        if not is_solvable(tiles):
            raise ValueError("this board is unsolvable; swapping any two tiles mends it")
        puzzle = cls(isqrt(len(tiles)))
        puzzle._tiles = tiles
        return puzzle

    def __str__(self) -> str:
        return format_board(self._tiles)

    def __repr__(self) -> str:
        return f"SlidingPuzzle.from_text({str(self)!r})"

    @property
    def theBoard(self) -> tuple[Tiles, ...]:
        """The rows, read-only: theBoard[row][column] is a tile, or 0 for the blank."""
        return rows(self._tiles)

    def InitializeBoard(self) -> None:
        """Put every tile in its place."""
        self._tiles = goal(self._size)

    def isBoardSolved(self) -> bool:
        return self._tiles == goal(self._size)

    def slideTile(self, direction: Direction | int) -> bool:
        """Slide a tile into the blank. If none can move that way, return False."""
        before = self._tiles
        self._tiles = slid(before, Direction(direction))
        return self._tiles != before

    def scrambleBoard(self, rng: random.Random | None = None) -> None:
        """Attempt 100,000 random moves, and start again if they happen to solve the board.

        Moves keep the board solvable, where a shuffle fails half the time. Blocked
        attempts count, or the blank could end on only half of the cells.
        """
        # A seed must deal the same board for ever, and random() is the only call
        # whose sequence Python promises to keep.
        draw = random.random if rng is None else rng.random
        source = sources(self._size)
        tiles = list(self._tiles)
        blank = tiles.index(0)
        while True:
            for _ in range(SCRAMBLE_ATTEMPTS):  # slideTile, in place for speed
                cell = source[blank][int(draw() * 4)]
                tiles[blank], tiles[cell] = tiles[cell], 0
                blank = cell
            self._tiles = tuple(tiles)
            if not self.isBoardSolved():
                return

    def PrintBoard(self) -> None:
        """Print the rows with * for the blank, in colour on a terminal."""
        width = len(str(max(self._tiles)))
        coloured = wants_colour(sys.stdout)

        def label(tile: int) -> str:
            text = f"{tile or '*':>{width}}"
            return _paint(text, fringe(tile, self._size)) if coloured and tile else text

        for row in self.theBoard:
            print(*map(label, row))


@cache
def goal(size: int) -> Tiles:
    return (*range(1, size * size), 0)


@cache
def sources(size: int) -> tuple[tuple[int, ...], ...]:
    """sources(size)[blank][direction] is the cell whose tile slides into the blank.

    At an edge it is the blank's own cell, so a blocked move changes nothing.
    """
    last = size - 1
    return tuple(
        (
            min(row + 1, last) * size + column,  # UP takes the tile below,
            max(row - 1, 0) * size + column,  # DOWN the one above,
            row * size + min(column + 1, last),  # LEFT the one to the right,
            row * size + max(column - 1, 0),  # RIGHT the one to the left.
        )
        for row in range(size)
        for column in range(size)
    )


def mover(tiles: Tiles, direction: Direction) -> int:
    """The tile that would slide, or 0 if the move is blocked."""
    return tiles[sources(isqrt(len(tiles)))[tiles.index(0)][direction]]


def slid(tiles: Tiles, direction: Direction) -> Tiles:
    """The board after a move."""
    tile = mover(tiles, direction)
    after = list(tiles)
    after[tiles.index(0)], after[tiles.index(tile)] = tile, 0
    return tuple(after)


def opposite(direction: Direction) -> Direction:
    return Direction(direction ^ 1)


def is_solvable(tiles: Tiles) -> bool:
    """Whether moves can reach the goal.

    Count the pairs of tiles that are out of order. A sideways move changes none.
    A vertical move passes size - 1 tiles, so it changes that many, and it changes
    the blank's row by one. The sum below thus stays even, as it is at the goal.
    """
    size = isqrt(len(tiles))
    out_of_order = sum(first > second > 0 for first, second in combinations(tiles, 2))
    rows_below_blank = size - 1 - tiles.index(0) // size
    return (out_of_order + (size - 1) * rows_below_blank) % 2 == 0


def fringe(tile: int, size: int) -> int:
    """The layer in which a tile is solved: 0 for the top row and left column, then inwards."""
    return min(divmod(tile - 1, size))


def tiles_of(puzzle: SlidingPuzzle) -> Tiles:
    return puzzle._tiles


def _paint(text: str, layer: int) -> str:
    from colorama import Back, Fore, Style, just_fix_windows_console  # slow to import

    just_fix_windows_console()
    colours = (Fore.BLACK + Back.YELLOW, Fore.BLACK + Back.CYAN, Fore.WHITE + Back.BLUE)
    return colours[layer] + text + Style.RESET_ALL
