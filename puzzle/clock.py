"""Time. The terminal has one clock, which is passed down, so a test can pass its own."""

import time
from collections.abc import Callable
from datetime import date

Now = Callable[[], float]  # seconds since some fixed moment

LONGEST_GAP = 3  # seconds; while the program runs, its loop reads the clock far more often


def today() -> date:
    """The local date. Unlike `Now`, this follows the system's clock and time zone."""
    return date.fromtimestamp(time.time())


def daily_seed(day: date | None = None) -> int:
    """Return the seed of a day's board, by default today's: the date as YYYYMMDD."""
    return int(f"{day or today():%Y%m%d}")


class WakingClock:
    """A `Now` that leaves out the gaps in which the program did not run, such as sleep."""

    def __init__(self, source: Now) -> None:
        self.source = source
        self.last = source()
        self.skipped = self.last  # The clock starts at 0.

    def __call__(self) -> float:
        reading = self.source()
        if reading - self.last > LONGEST_GAP:
            self.skipped += reading - self.last
        self.last = reading
        return reading - self.skipped


class Stopwatch:
    """Measures milliseconds. `banked` is the time up to the last start or stop."""

    def __init__(self, now: Now, milliseconds: int = 0) -> None:
        self.now = now
        self.banked = milliseconds
        self.since: float | None = None

    @property
    def running(self) -> bool:
        return self.since is not None

    def read(self) -> int:
        seconds = 0 if self.since is None else self.now() - self.since
        return self.banked + round(seconds * 1000)

    def run(self, running: bool) -> None:
        if running != self.running:
            self.banked = self.read()
            self.since = self.now() if running else None
