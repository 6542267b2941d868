"""One attempt at one board: its start, its moves, undo and the clock."""

from __future__ import annotations

import time
from collections.abc import Callable
from math import isqrt

from puzzle.board import Direction, SlidingPuzzle, opposite, tiles_of
from puzzle.notation import Tiles

# Why a game is left out of bests and averages. The keys are stored with it.
UNRANKED = {
    "chosen": "the board was not dealt",
    "repeat": "you had moved on this board before",
    "helped": "the solver helped",
}


class Clock:
    """A stopwatch that reads in milliseconds."""

    def __init__(self, now: Callable[[], float] = time.perf_counter) -> None:
        self.now = now
        self.banked = 0
        self.since: float | None = None

    def read(self) -> int:
        running = 0 if self.since is None else self.now() - self.since
        return self.banked + round(running * 1000)

    def start(self) -> None:
        if self.since is None:
            self.since = self.now()

    def stop(self) -> None:
        self.banked, self.since = self.read(), None


class Game:
    """Keys, clicks, redo and the solver all end in `slide`."""

    def __init__(self, start: str, seed: int | None = None) -> None:
        self.puzzle = SlidingPuzzle.from_text(start)
        self.start, self.first_tiles = str(self.puzzle), self.tiles
        self.seed = seed  # None for a board that the player chose
        self.size = isqrt(len(self.tiles))
        self.moves: list[Direction] = []
        self.times: list[int] = []  # the clock at each move
        self.undone: list[Direction] = []  # the next to redo comes last
        self.clock = Clock()
        self.unranked = "chosen" if seed is None else None

    @property
    def tiles(self) -> Tiles:
        return tiles_of(self.puzzle)

    @property
    def started(self) -> bool:
        return bool(self.moves or self.undone)

    @property
    def won(self) -> bool:
        return bool(self.moves) and self.puzzle.isBoardSolved()

    def unrank(self, reason: str) -> None:
        self.unranked = self.unranked or reason

    def retry(self) -> Game:
        game = Game(self.start, self.seed)
        game.unrank("repeat")
        return game

    def slide(self, direction: Direction) -> bool:
        """Make a move, unless it is blocked or the game is won."""
        if self.won or not self.puzzle.slideTile(direction):
            return False
        if self.won:
            self.clock.stop()
        else:
            self.clock.start()
        self.moves.append(direction)
        self.times.append(self.clock.read())
        self.undone = []
        return True

    def slide_cell(self, cell: int) -> bool:
        """Slide the tile in a cell, and those between it and the blank."""
        row, column = divmod(cell, self.size)
        blank_row, blank_column = divmod(self.tiles.index(0), self.size)
        if column == blank_column:
            direction = Direction.UP if row > blank_row else Direction.DOWN
        elif row == blank_row:
            direction = Direction.LEFT if column > blank_column else Direction.RIGHT
        else:
            return False
        count = abs(row - blank_row) + abs(column - blank_column)
        return count > 0 and all(self.slide(direction) for _ in range(count))

    def undo(self) -> bool:
        if self.won or not self.moves:
            return False
        self.puzzle.slideTile(opposite(self.moves[-1]))
        self.undone.append(self.moves.pop())
        self.times.pop()
        return True

    def redo(self) -> bool:
        if not self.undone:
            return False
        undone = self.undone  # which a fresh move would forget
        self.slide(undone.pop())
        self.undone = undone
        return True
