"""What the screens share that position through moves, by hand or as a stopwatch."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Sequence
from math import inf

from puzzle.board import Board
from puzzle.clock import Now, Stopwatch
from puzzle.tui import tiles
from puzzle.tui.keys import Event
from puzzle.tui.screen import Screen


def evenly(count: int, milliseconds: int) -> list[int]:
    """A time for the start and for each move, where none were recorded."""
    return [position * milliseconds for position in range(count + 1)]


class Playback(Screen):
    """A *position* is a count of moves made. Any key but Space stops the stopwatch."""

    def __init__(self, boards: Sequence[Board], times: Sequence[int], now: Now) -> None:
        self.boards, self.times, self.now = boards, times, now
        self.position, self.last = 0, len(boards) - 1
        self.stopwatch: Stopwatch | None = None
        self.keys: dict[Event, Callable[[], Screen | None]] = {
            "left": lambda: self.go_to(self.position - 1),
            "right": lambda: self.go_to(self.position + 1),
        }

    def press(self, event: Event) -> Screen:
        if not tiles.fits(self.frame, self.boards[0].size):
            return self
        was_playing, self.stopwatch = self.stopwatch, None
        if event == " " and not was_playing:
            self.play()
        return (self.keys[event]() if event in self.keys else None) or self

    def go_to(self, position: int) -> None:
        self.position = max(0, min(position, self.last))

    def play(self) -> None:
        self.position = 0 if self.position == self.last else self.position
        self.stopwatch = Stopwatch(self.now, self.times[self.position])

    def tick(self) -> float:
        if self.stopwatch:
            self.stopwatch.run(True)
            time = self.stopwatch.read()
            self.position = bisect_right(self.times, time) - 1
            if self.position < self.last:
                return (self.times[self.position + 1] - time) / 1000
            self.stopwatch = None
        return inf

    def suspend(self) -> None:
        if self.stopwatch:
            self.stopwatch.run(False)
