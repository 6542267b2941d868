"""The rules of the sliding puzzle.

A *cell* is a place on the board, numbered from 0 in reading order. A *tile* is the number
that lies in a cell, or 0 for the blank. Tile n is *home* in cell n - 1. A *direction* names
the way that a tile moves, into the blank.
"""

from __future__ import annotations

from collections import namedtuple
from collections.abc import Iterable
from enum import IntEnum
from functools import cache, total_ordering
from itertools import accumulate, combinations, pairwise

SIDES = range(2, 11)
PLAIN = 255  # stands for any tile that a lesson shows without its number


class Direction(IntEnum):
    """The way that a tile moves. Direction(2) and Direction("L") are both LEFT."""

    UP = 0
    DOWN = 1
    LEFT = 2
    RIGHT = 3

    @property
    def letter(self) -> str:
        return "UDLR"[self]

    @property
    def opposite(self) -> Direction:
        return Direction(self ^ 1)

    @classmethod
    def _missing_(cls, value: object) -> Direction:
        for each in cls:
            if value in (each.letter, each.letter.lower()):
                return each
        raise ValueError(f"a direction is written Direction.UP, 0 or 'U', not {value!r}")


DIRECTIONS = tuple(Direction)  # Indexing this is quicker than calling Direction.


class Size(namedtuple("Size", "width height")):
    width: int
    height: int

    def __new__(cls, width: int, height: int) -> Size:
        if not all(hasattr(side, "__index__") and side in SIDES for side in (width, height)):
            raise ValueError(f"a board is 2 to 10 cells wide and high, not {width!r}x{height!r}")
        return super().__new__(cls, int(width), int(height))

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def cells(self) -> int:
        return self.width * self.height

    def distance(self, cell: int, other: int) -> int:
        """The rows and columns between two cells."""
        width = self.width
        return abs(cell // width - other // width) + abs(cell % width - other % width)


@total_ordering
class Board:
    """A position, which never changes. Boards are equal when their shapes and tiles are.

    >>> board = Board([[1, 2], [0, 3]])
    >>> [move.letter for move in board.moves()]
    ['D', 'L']
    >>> print(board.slide(Direction.LEFT))
    1 2/3 0
    """

    __slots__ = ("_size", "_tiles")

    def __init__(self, rows: Iterable[Iterable[int]]) -> None:
        """Take rows that hold each tile once, solvable or not. Raise ValueError for other rows."""
        if isinstance(rows, str):
            raise ValueError("Board takes rows; for text, use SlidingPuzzle.from_text(text).board")
        try:
            grid = [list(row) for row in rows]
        except TypeError:
            advice = "for a flat list, use SlidingPuzzle.from_text(str(tiles)).board"
            raise ValueError(f"a board is a list of rows, each a list of tiles; {advice}") from None
        if len({len(row) for row in grid}) != 1:
            raise ValueError("a board needs rows of equal length")
        self._size = Size(len(grid[0]), len(grid))
        self._tiles = _each_once([tile for row in grid for tile in row])

    @classmethod
    def of(cls, size: Size, tiles: Iterable[int]) -> Board:
        """Make a board from tiles that are known to be right, without the cost of checking them."""
        board = cls.__new__(cls)
        board._size = size
        board._tiles = bytes(tiles)
        return board

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self._tiles == other._tiles and self._size == other._size

    def __lt__(self, other: Board) -> bool:
        """Any fixed order will do, to break the ties in a search's heap."""
        if not isinstance(other, Board):
            return NotImplemented
        return (self._size, self._tiles) < (other._size, other._tiles)

    def __hash__(self) -> int:
        return hash(self._tiles)

    def __str__(self) -> str:
        return "/".join(" ".join(map(str, row)) for row in self.rows)

    def __repr__(self) -> str:
        return f"Board({[list(row) for row in self.rows]})"

    @property
    def size(self) -> Size:
        return self._size

    @property
    def width(self) -> int:
        return self._size.width

    @property
    def height(self) -> int:
        return self._size.height

    @property
    def tiles(self) -> bytes:
        """The tile in each cell. Bytes act like a tuple of small numbers, in far less memory."""
        return self._tiles

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        firsts = range(0, len(self._tiles), self.width)
        return tuple(tuple(self._tiles[first : first + self.width]) for first in firsts)

    @property
    def blank(self) -> int:
        return self._tiles.index(0)

    @property
    def solved(self) -> bool:
        return self == usual_goal(self._size)

    @property
    def solvable(self) -> bool:
        """Whether moves can solve it.

        Count the pairs of tiles that are out of order. A sideways move changes none.
        A vertical move passes width - 1 tiles, so it changes that many, and it changes
        the blank's row by one. The sum below thus stays even, as it is at the goal.
        """
        out_of_order = sum(first > second > 0 for first, second in combinations(self._tiles, 2))
        rows_below_blank = self.height - 1 - self.blank // self.width
        return (out_of_order + (self.width - 1) * rows_below_blank) % 2 == 0

    def mover(self, direction: Direction) -> int:
        """The tile that would slide, or 0 if the move is blocked."""
        return self._tiles[sources(self._size)[self.blank][direction]]

    def moves(self) -> list[Direction]:
        """The directions that are not blocked."""
        return [direction for direction in Direction if self.mover(direction)]

    def slide(self, direction: Direction | int | str) -> Board:
        """Return the board after a move. Raise ValueError if the move is blocked."""
        if not isinstance(direction, Direction):
            direction = Direction(direction)  # type: ignore[arg-type]
        blank = self.blank
        cell = sources(self._size)[blank][direction]
        if cell == blank:
            raise ValueError(f"no tile can slide {direction.name.lower()}")
        tiles = bytearray(self._tiles)
        tiles[blank], tiles[cell] = tiles[cell], 0
        return Board.of(self._size, tiles)


class Blocked(ValueError):
    """A move in a sequence cannot be made. `number` counts the moves from 1."""

    def __init__(self, number: int, move: Direction) -> None:
        super().__init__(f"Move {number} ({move.letter}) is blocked.")
        self.number = number


def follow(board: Board, moves: Iterable[Direction], invert: bool = False) -> Board:
    """Return the board after some moves. With `invert`, a move names the blank's direction."""
    for number, move in enumerate(moves, 1):
        try:
            board = board.slide(move.opposite if invert else move)
        except ValueError:
            raise Blocked(number, move) from None
    return board


def boards_along(start: Board, moves: Iterable[Direction]) -> list[Board]:
    """The start, and the board after each move."""
    return list(accumulate(moves, Board.slide, initial=start))


def moves_along(size: Size, way: Iterable[int]) -> list[Direction]:
    """The moves that take the blank from the first of these cells through the others."""
    source = sources(size)
    return [DIRECTIONS[source[blank].index(cell)] for blank, cell in pairwise(way)]


@cache
def usual_goal(size: Size) -> Board:
    """The tiles in order, with the blank last."""
    return Board.of(size, [*range(1, size.cells), 0])


def with_usual_goal(board: Board, goal: Board) -> tuple[Board, list[Direction]]:
    """Return a renamed board and an ending. That board's solution and the ending reach `goal`.

    The new names aim for `goal` with its blank moved to the last cell, and the ending moves the
    blank back.
    """
    ending: list[Direction] = []
    for move in (Direction.UP, Direction.LEFT):
        while goal.mover(move):
            goal = goal.slide(move)
            ending.insert(0, move.opposite)
    names = bytes.maketrans(goal.tiles, usual_goal(goal.size).tiles)
    return Board.of(board.size, board.tiles.translate(names)), ending


@cache
def sources(size: Size) -> tuple[tuple[int, ...], ...]:
    """sources(size)[blank][direction] is the cell whose tile slides into the blank.

    At an edge, where the move is blocked, it is the blank's own cell.
    """
    width, height = size
    return tuple(
        (
            min(row + 1, height - 1) * width + column,  # UP takes the tile below,
            max(row - 1, 0) * width + column,  # DOWN the one above,
            row * width + min(column + 1, width - 1),  # LEFT the one to the right,
            row * width + max(column - 1, 0),  # RIGHT the one to the left.
        )
        for row in range(height)
        for column in range(width)
    )


def _each_once(tiles: list[float]) -> bytes:
    def name(tile: float) -> str:
        return f"tile {tile}" if tile else "the blank"

    for tile in tiles:
        if tile not in range(1000):  # A float such as numpy's 8.0 passes too.
            raise ValueError(f"{tile!r} is not a tile")
    if missing := set(range(len(tiles))) - set(tiles):
        extra = next(tile for tile in tiles if tile >= len(tiles) or tiles.count(tile) > 1)
        fault = "too high" if extra >= len(tiles) else "doubled"
        raise ValueError(f"{name(extra)} is {fault} and {name(min(missing))} is missing")
    return bytes(map(int, tiles))
