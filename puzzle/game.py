"""A challenge, and one attempt at it."""

from datetime import date
from typing import NamedTuple

from puzzle.board import PLAIN, Board, Direction
from puzzle.clock import Now, Stopwatch, daily_seed, today
from puzzle.sliding_puzzle import SlidingPuzzle
from puzzle.stages import Stage


class Challenge(NamedTuple):
    """What a player is asked to do. Everything asks the challenge whether a game is over."""

    start: Board
    seed: int | None = None  # None if the player chose the board
    depth: int | None = None  # the fewest moves, if the start was dealt to need just that many
    # A lesson or a drill sets one of these two, and asks for less than the whole board.
    tiles: frozenset[int] | None = None  # the tiles to bring home in a lesson
    stage: Stage | None = None  # the stage to finish in a drill

    @property
    def is_game(self) -> bool:
        return self.tiles is None and self.stage is None

    def is_done(self, puzzle: SlidingPuzzle) -> bool:
        return puzzle.isBoardSolved() if self.is_game else self.is_met_by(puzzle.board)

    def is_met_by(self, board: Board) -> bool:
        if self.tiles is not None:
            return all(board.tiles[tile - 1] == tile for tile in self.tiles)
        return self.stage.is_done(board) if self.stage else board.solved

    def visible(self, board: Board) -> Board:
        """The board as the player and the coach see it: a lesson's other tiles are plain."""
        if self.tiles is None:
            return board
        tiles = (tile if tile == 0 or tile in self.tiles else PLAIN for tile in board.tiles)
        return Board.of(board.size, tiles)


class Move(NamedTuple):
    direction: Direction
    milliseconds: int  # the clock's reading at the move


class Fingerprint(NamedTuple):
    """Changes whenever a game needs saving: at a move, each second, and at a pause."""

    edits: int
    seconds: int
    is_running: bool


class Game:
    """One attempt at a challenge.

    The first `count` moves of `history` are made, and any after them are undone. So undo and redo
    only move that cursor, and a fresh move cuts off what lies beyond it.
    """

    def __init__(self, challenge: Challenge, now: Now) -> None:
        self.challenge = challenge
        self.puzzle = SlidingPuzzle.from_board(challenge.start)
        self.is_done = challenge.is_done(self.puzzle)  # updated after every slide
        self.clock = Stopwatch(now)
        self.history: list[Move] = []
        self.count = 0
        self.edits = 0  # how often the cursor has moved, which tells a save what may be new
        self.daily_date: date | None = None  # `day`, once the game has a move

    @property
    def start(self) -> Board:
        return self.challenge.start

    @property
    def board(self) -> Board:
        return self.puzzle.board

    @property
    def visible_board(self) -> Board:
        return self.challenge.visible(self.board)

    @property
    def moves(self) -> list[Direction]:
        return [move.direction for move in self.history[: self.count]]

    @property
    def times(self) -> list[int]:
        return [move.milliseconds for move in self.history[: self.count]]

    @property
    def started(self) -> bool:
        return bool(self.history)

    @property
    def day(self) -> date | None:
        """A daily's date, or None for any other game. The first move settles the answer."""
        if self.started:
            return self.daily_date
        day, challenge = today(), self.challenge
        is_dealt_whole = challenge.is_game and challenge.depth is None
        return day if is_dealt_whole and challenge.seed == daily_seed(day) else None

    @property
    def won(self) -> bool:
        """A challenge that is done from the start still takes a move to win."""
        return self.count > 0 and self.is_done

    @property
    def fingerprint(self) -> Fingerprint:
        return Fingerprint(self.edits, self.clock.read() // 1000, self.clock.running)

    def slide(self, direction: Direction) -> bool:
        """Make a move, unless it is blocked. Keys, clicks, typed lines and G all end here."""
        if not self._advance(direction):
            return False
        del self.history[self.count :]
        return True

    def slide_cell(self, cell: int) -> bool:
        """Slide the tile in a cell, and the tiles between it and the blank. Stop early at a win."""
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
        if self.count == 0:
            return False
        self.count -= 1
        self.edits += 1
        return self._slide_tile(self.history[self.count].direction.opposite)

    def redo(self) -> bool:
        return self.count < len(self.history) and self._advance(self.history[self.count].direction)

    def advance_clock_to(self, milliseconds: int) -> None:
        """Put the clock forward to this reading, if it is later. A win takes the new time too."""
        if (lag := milliseconds - self.clock.read()) > 0:
            self.clock.banked += lag
            if self.won:
                self.history[-1] = Move(self.history[-1].direction, milliseconds)

    def _advance(self, direction: Direction) -> bool:
        if not self._slide_tile(direction):
            return False
        self.daily_date = self.day
        self.clock.run(not self.is_done)
        # This appends, or else replaces the undone move under the cursor.
        self.history[self.count : self.count + 1] = [Move(direction, self.clock.read())]
        self.count += 1
        self.edits += 1
        return True

    def _slide_tile(self, direction: Direction) -> bool:
        has_moved = self.puzzle.slideTile(direction)
        self.is_done = self.challenge.is_done(self.puzzle)
        return has_moved
