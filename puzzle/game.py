"""A challenge, and one attempt at it."""

from typing import NamedTuple

from puzzle.board import Board, Direction
from puzzle.clock import Now, Stopwatch
from puzzle.sliding_puzzle import SlidingPuzzle


class Challenge(NamedTuple):
    """What a player is asked to do. Only `is_done` decides when that is over."""

    start: Board
    seed: int | None = None  # that dealt the start, unless the player chose it
    depth: int | None = None  # the fewest moves, if the start was dealt to need just that many
    tiles: frozenset[int] | None = None  # those to bring home, if not all

    @property
    def is_whole(self) -> bool:
        return self.tiles is None

    def is_done(self, puzzle: SlidingPuzzle) -> bool:
        if self.tiles is None:
            return puzzle.isBoardSolved()
        return all(puzzle.board.tiles[tile - 1] == tile for tile in self.tiles)


class Game:
    """One attempt at a challenge. Keys, clicks, typed lines, redo and G all end in `slide`."""

    def __init__(self, challenge: Challenge, now: Now) -> None:
        self.challenge = challenge
        self.puzzle = SlidingPuzzle.from_board(challenge.start)
        self.clock = Stopwatch(now)
        self.moves: list[Direction] = []
        self.times: list[int] = []  # the clock at each move
        self.undone: list[Direction] = []  # the next to redo comes last
        self.edits: list[int] = []  # the index of each move made or undone, to save only those

    @property
    def start(self) -> Board:
        return self.challenge.start

    @property
    def board(self) -> Board:
        return self.puzzle.board

    @property
    def started(self) -> bool:
        return bool(self.moves or self.undone)

    @property
    def is_done(self) -> bool:
        return self.challenge.is_done(self.puzzle)

    @property
    def won(self) -> bool:
        """A challenge that is done from the start still takes a move to win."""
        return bool(self.moves) and self.is_done

    def slide(self, direction: Direction) -> bool:
        """Make a move, unless it is blocked."""
        if not self.puzzle.slideTile(direction):
            return False
        self.edits.append(len(self.moves))
        self.moves.append(direction)
        self.undone = []
        self.clock.run(not self.won)
        self.times.append(self.clock.read())
        return True

    def slide_cell(self, cell: int) -> bool:
        """Slide the tile in a cell, and those between it and the blank. A win cuts that short."""
        row, column = divmod(cell, self.board.width)
        blank_row, blank_column = divmod(self.board.blank, self.board.width)
        if column == blank_column and row != blank_row:
            direction = Direction.UP if row > blank_row else Direction.DOWN
        elif row == blank_row and column != blank_column:
            direction = Direction.LEFT if column > blank_column else Direction.RIGHT
        else:
            return False
        while self.board.blank != cell and not self.won:
            self.slide(direction)
        return True

    def undo(self) -> bool:
        if not self.moves:
            return False
        self.puzzle.slideTile(self.moves[-1].opposite)
        self.undone.append(self.moves.pop())
        self.times.pop()
        self.edits.append(len(self.moves))
        return True

    def redo(self) -> bool:
        if not self.undone:
            return False
        undone = self.undone  # which a fresh move would forget
        self.slide(undone.pop())
        self.undone = undone
        return True

    def catch_up(self, milliseconds: int) -> None:
        """Put the clock on to this reading, if it is a later one."""
        self.clock.banked += max(milliseconds - self.clock.read(), 0)
        if self.won:
            self.times[-1] = self.clock.read()
