"""Stored games in brief, and averages as speed-solvers count them."""

from bisect import bisect_left, insort
from collections import deque
from collections.abc import Iterable, Iterator
from math import ceil
from typing import NamedTuple

from puzzle.board import Size

AVERAGES = (5, 12, 100)  # the counts of times, as in "ao5"
LATEST_COUNT = 12  # That is enough for a game's screen, which has no current ao100.


class Summary(NamedTuple):
    """A stored game, without the cost of replaying it. The fields are its columns."""

    id: int
    size: Size
    moves: str
    times: str
    played: int
    start: str
    seed: int | None
    depth: int | None
    milliseconds: int
    solved: int  # 0 or 1, as are the next two
    ranked: int
    dropped: int


class Times(NamedTuple):
    """The ranked times of one size, in milliseconds."""

    best: int | None
    latest: list[int]  # up to LATEST_COUNT, from the last one backwards


class Standing(NamedTuple):
    """Where a win has left the player."""

    times: Times  # with this win, if it is ranked
    is_best_time: bool
    best_averages: dict[int, float]  # those that it has set, in seconds, by their count of times
    is_first_unaided: bool  # No other win on its size was without help, and this one was.


def averages(milliseconds: Iterable[int], count: int) -> Iterator[float]:
    """The seconds that each run of `count` times averages, without its best and worst twentieth.

    As in csTimer, each time is first cut to the hundredths that the player saw.
    """
    trim = ceil(count / 20)
    run: deque[int] = deque()
    in_order: list[int] = []
    for time in milliseconds:
        run.append(time // 10)
        insort(in_order, run[-1])
        if len(run) == count:
            counted = in_order[trim:-trim]
            yield sum(counted) / (100 * len(counted))
            del in_order[bisect_left(in_order, run.popleft())]


def current_average(latest_first: Iterable[int], count: int) -> float | None:
    return next(averages(latest_first, count), None)


def new_best_average(latest_first: Iterable[int], count: int) -> float | None:
    """The current one, if it beats all before it. Most do not, and that takes few times to tell."""
    means = averages(latest_first, count)
    current = next(means, None)
    return current if current is not None and all(current < mean for mean in means) else None
