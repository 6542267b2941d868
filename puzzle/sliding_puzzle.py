"""The puzzle that a game drives: a board that changes."""

from __future__ import annotations

import random
from collections.abc import Callable, Sized
from math import floor

from puzzle.board import Board, Direction, Size, sources, usual_goal
from puzzle.text.notation import parse_board, require_solvable
from puzzle.text.output import print_board

SCRAMBLE_ATTEMPTS = 100_000


class SlidingPuzzle:
    """A board that can always be solved.

    The method names mirror a C++ class, which is why they depart from PEP 8.

    >>> puzzle = SlidingPuzzle(2)
    >>> puzzle.slideTile(Direction.RIGHT), puzzle.isBoardSolved()
    (True, False)
    >>> puzzle.PrintBoard()
    1 2
    * 3
    """

    def __init__(self, size: int = 3, height: int | None = None) -> None:
        if isinstance(size, Board) or (isinstance(size, Sized) and len(size) > 1):
            advice = "for a board, use SlidingPuzzle.from_text(str(board))"
            raise ValueError(f"SlidingPuzzle takes a side of 2 to 10, and a height; {advice}")
        self._size = Size(size, size if height is None else height)
        self.InitializeBoard()

    @classmethod
    def from_board(cls, board: Board) -> SlidingPuzzle:
        """Start from a board. An unsolvable one is a ValueError."""
        require_solvable(board, usual_goal(board.size))
        puzzle = cls(board.width, board.height)
        puzzle._board = board
        return puzzle

    @classmethod
    def from_text(cls, text: str) -> SlidingPuzzle:
        """Read a board such as "1 2 3/4 5 6/7 0 8". A bad or unsolvable one is a ValueError."""
        return cls.from_board(parse_board(text))

    def __str__(self) -> str:
        return str(self._board)

    def __repr__(self) -> str:
        return f"SlidingPuzzle.from_text({str(self)!r})"

    @property
    def board(self) -> Board:
        return self._board

    @property
    def theBoard(self) -> tuple[tuple[int, ...], ...]:
        """The rows, read-only: theBoard[row][column] is a tile, or 0 for the blank."""
        return self._board.rows

    def InitializeBoard(self) -> None:
        """Put every tile in its place."""
        self._board = usual_goal(self._size)

    def isBoardSolved(self) -> bool:
        return self._board.solved

    def slideTile(self, direction: Direction | int | str) -> bool:
        """Slide a tile into the blank. If none can move that way, return False."""
        move = Direction(direction)  # type: ignore[arg-type]
        if not self._board.mover(move):
            return False
        self._board = self._board.slide(move)
        return True

    def scrambleBoard(self, rng: random.Random | None = None) -> None:
        """Attempt 100,000 random moves, and start again if they happen to solve the board."""
        draw = random.random if rng is None else rng.random
        self._board = scrambled(self._board, usual_goal(self._size), draw)

    def PrintBoard(self) -> None:
        """Print the rows with * for the blank, in colour on a terminal."""
        print_board(self._board)


def scrambled(board: Board, goal: Board, draw: Callable[[], float]) -> Board:
    """Where random moves lead, other than to the goal.

    Moves keep the board solvable, where a shuffle fails half the time. Blocked attempts
    count, or the blank could end on only half of the cells. Seeds rely on every
    detail here (see deal.py).
    """
    source = sources(board.size)
    tiles = list(board.tiles)
    blank = board.blank
    while True:
        # For speed, this is Board.slide done in place, with the blank written only at the end.
        for _ in range(SCRAMBLE_ATTEMPTS):
            cell = source[blank][floor(draw() * 4)]
            tiles[blank] = tiles[cell]
            blank = cell
        tiles[blank] = 0
        if (board := Board.of(board.size, tiles)) != goal:
            return board
