"""Progress bars on stderr, for the commands that print."""

import sys
import time

from puzzle.board import Size
from puzzle.solver import Reporter
from puzzle.text import words
from puzzle.text.output import is_terminal, warn

GRACE_SECONDS = 0.25  # Work that is over by then gets no bar.


class Progress:
    """Call it with how much is done, up to 1. It shows each tenth once."""

    def __init__(self, title: str, spoken: bool = False) -> None:
        self.title = title
        self.spoken = spoken
        self.began = time.monotonic()
        self.shown: int | None = None

    def __call__(self, done: float) -> None:
        tenths = int(done * 10)
        is_quick = time.monotonic() < self.began + GRACE_SECONDS
        if tenths == self.shown or is_quick or (self.shown is None and tenths == 10):
            return
        end = "\r" if tenths < 10 and is_terminal(sys.stderr) else "\n"
        amount = f"{tenths * 10}%" if self.spoken else words.progress(tenths / 10)
        print(self.title, amount, end=end, file=sys.stderr, flush=True)
        self.shown = tenths


class StderrReporter(Reporter):
    """Tells the user what the solver reports."""

    def __init__(self, spoken: bool = False) -> None:
        self.spoken = spoken
        self._bar: Progress | None = None

    def building(self, size: Size, done: float) -> None:
        self._bar = self._bar or Progress(words.building(size), self.spoken)
        self._bar(done)
        if done == 1:
            self._bar = None

    def warn(self, message: str) -> None:
        warn(message)
