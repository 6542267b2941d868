"""What the screens share that go through moves, by hand or at a set pace."""

from bisect import bisect_right
from collections.abc import Sequence
from math import inf

from puzzle.board import Board
from puzzle.clock import Now, Stopwatch
from puzzle.tui import bindings
from puzzle.tui.bindings import Binding, Mode
from puzzle.tui.drawing import layout
from puzzle.tui.screen import Screen
from puzzle.tui.terminal.keys import Event, Pointer

REVIEW = Mode.REVIEW


def evenly(count: int, milliseconds: int) -> list[int]:
    """A time for the start and for each move, where none were recorded."""
    return [position * milliseconds for position in range(count + 1)]


class Playback(Screen):
    """A *position* is a count of moves made. There is a board and a time for each."""

    bindings: list[Binding]

    def __init__(self, boards: Sequence[Board], times: Sequence[int], now: Now) -> None:
        self.boards = boards
        self.times = times
        self.now = now
        self.position = 0
        self.last = len(boards) - 1
        self.stopwatch: Stopwatch | None = None  # while it plays by itself

    def arrow_keys(self, place: int) -> Binding:
        actions = {"left": lambda: self.move_by(-1), "right": lambda: self.move_by(1)}
        return Binding(
            actions, [REVIEW], "Left, Right", "step", "One move back or on", {REVIEW: place}, "←→"
        )

    def space_key(self, place: int) -> Binding:
        return Binding(
            {" ": self.toggle}, [REVIEW], "Space", "play", "Play or stop", {REVIEW: place}
        )

    def press(self, event: Event) -> Screen:
        if not layout.fits(self.frame.window, self.boards[0].size):
            return self
        if event != " ":  # Any other key stops it, before it acts.
            self.stopwatch = None
        if isinstance(event, Pointer):
            return self
        return bindings.press(self.bindings, REVIEW, event) or self

    def move_by(self, moves: int) -> None:
        self.position = max(0, min(self.position + moves, self.last))

    def toggle(self) -> None:
        if self.stopwatch:
            self.stopwatch = None
            return
        if self.position == self.last:
            self.position = 0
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
