"""The results of the dailies and the streak, which are worked out from the stored games."""

from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from puzzle.board import Size
from puzzle.clock import today
from puzzle.coach import method
from puzzle.practice.award import Award
from puzzle.sliding_puzzle import SlidingPuzzle
from puzzle.text import words

DAY = timedelta(days=1)


class DailyWin(NamedTuple):
    day: date
    size: Size
    start: str
    moves: int
    milliseconds: int
    had_help: bool
    is_ranked: bool
    game_id: int | None = None  # None until the win is saved

    @property
    def stars(self) -> int:
        return Award(self.moves, _par(self.start) or 0, self.had_help).stars

    @property
    def result(self) -> str:
        """For example, "96 moves (par 111) in 34.18s, with help"."""
        par = f" (par {_par(self.start)})" if _par(self.start) else ""
        time = words.time(self.milliseconds, unit=True)
        figures = f"{words.plural(self.moves, 'move')}{par} in {time}"
        if self.is_ranked:
            return figures
        return f"{figures}, {'with help' if self.had_help else 'not ranked'}"

    @property
    def line_to_share(self) -> str:
        return f"Sliding puzzle daily {self.day}, {self.size}: {self.result}"


class Dailies:
    """The first win of each daily. A day has a daily at every size."""

    def __init__(self, is_whole: bool = True) -> None:
        self.is_whole = is_whole  # False if the store could not be read
        self.days: dict[date, dict[Size, DailyWin]] = {}

    def add(self, win: DailyWin) -> None:
        """Keep only the first win of each day and size. So callers must add the oldest first."""
        self.days.setdefault(win.day, {}).setdefault(win.size, win)

    def first_win(self, day: date, size: Size) -> DailyWin | None:
        return self.days.get(day, {}).get(size)

    @property
    def streak(self) -> int:
        """Count the days in a row with a win. The streak stands while today's board is unsolved.

        After a journey west, the latest win may be tomorrow's. An unknown streak is 0.
        """
        if not self.is_whole:
            return 0
        day = today()
        return self._run_up_to(day + DAY) or self._run_up_to(day) or self._run_up_to(day - DAY)

    @property
    def best_streak(self) -> int:
        last_days = (day for day in self.days if day + DAY not in self.days)
        return max(map(self._run_up_to, last_days), default=0)

    def _run_up_to(self, day: date) -> int:
        count = 0
        while day in self.days:
            count, day = count + 1, day - DAY
        return count


@cache  # A large board's par takes longer than a frame.
def _par(start: str) -> int | None:
    """Return None if the stored board is damaged."""
    try:
        return method.par(SlidingPuzzle.from_text(start).board)
    except ValueError:
        return None
