"""What the screens share that step through moves, by hand or as a film."""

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
    return [step * milliseconds for step in range(count + 1)]


class Stepper(Screen):
    """A *step* is a count of moves made. Any key but Space stops the film."""

    def __init__(self, boards: Sequence[Board], times: Sequence[int], now: Now) -> None:
        self.boards, self.times, self.now = boards, times, now
        self.step, self.last = 0, len(boards) - 1
        self.film: Stopwatch | None = None
        self.keys: dict[Event, Callable[[], Screen | None]] = {
            "left": lambda: self.go_to(self.step - 1),
            "right": lambda: self.go_to(self.step + 1),
        }

    def press(self, event: Event) -> Screen:
        if not tiles.fits(self.frame, self.boards[0].size):
            return self
        was_playing, self.film = self.film, None
        if event == " " and not was_playing:
            self.play()
        return (self.keys[event]() if event in self.keys else None) or self

    def go_to(self, step: int) -> None:
        self.step = max(0, min(step, self.last))

    def play(self) -> None:
        self.step = 0 if self.step == self.last else self.step
        self.film = Stopwatch(self.now, self.times[self.step])

    def tick(self) -> float:
        if self.film:
            self.film.run(True)
            time = self.film.read()
            self.step = bisect_right(self.times, time) - 1
            if self.step < self.last:
                return (self.times[self.step + 1] - time) / 1000
            self.film = None
        return inf

    def rest(self) -> None:
        if self.film:
            self.film.run(False)
