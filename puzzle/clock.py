"""Time. The terminal has one clock, which is passed down, so a test can pass its own."""

import time
from collections.abc import Callable
from datetime import date, datetime, timedelta

Now = Callable[[], float]  # seconds since some fixed moment

LONGEST_GAP = 3  # seconds; while the program runs, its loop reads the clock far more often


def today() -> date:
    """The local date. Unlike `Now`, this follows the system's clock and time zone."""
    return date.fromtimestamp(time.time())


def seconds_to_midnight() -> float:
    """Go by timestamps, since the day on which the clocks change does not have 24 hours."""
    midnight = datetime.combine(today() + timedelta(days=1), datetime.min.time())
    return midnight.timestamp() - time.time()


def daily_seed(day: date | None = None) -> int:
    """Return the seed of a day's board, by default today's: the date as YYYYMMDD."""
    return int(f"{day or today():%Y%m%d}")


def day_of_seed(seed: int | None) -> date | None:
    """The reverse of `daily_seed`. Return None for a seed that is no date."""
    if seed is None or not 1970_01_01 <= seed <= 9998_12_31:  # Streaks step a day each way.
        return None
    try:
        return date(seed // 10000, seed // 100 % 100, seed % 100)
    except ValueError:
        return None


class WakingClock:
    """A `Now` from two clocks: `precise` runs on in sleep, and `awake` stops there but is coarse.

    A long gap between two readings may be sleep, or a stalled terminal that still shows the board.
    Only `awake` can tell which, so that clock measures the long gaps.
    """

    def __init__(self, precise: Now, awake: Now) -> None:
        self.clocks = precise, awake
        self.readings = [clock() for clock in self.clocks]
        self.seconds = 0.0

    def __call__(self) -> float:
        before, self.readings = self.readings, [clock() for clock in self.clocks]
        gap, waking_gap = (new - old for new, old in zip(self.readings, before, strict=True))
        self.seconds += waking_gap if gap > LONGEST_GAP else gap
        return self.seconds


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
