"""Stored games in brief, and averages as speed-solvers count them."""

from bisect import bisect_left, insort
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from puzzle.board import Size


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


class Standing(NamedTuple):
    """The ranked times of one size, in milliseconds, as a win shows them."""

    best: int | None  # before this win
    recent: list[int]  # oldest first, with this win if it is ranked
    is_first_unaided: bool  # No other win on its size was without help, and this one was.


def averages(milliseconds: Sequence[int], count: int) -> list[float]:
    """The seconds that each run of `count` times averages, without its best and worst twentieth.

    As in csTimer, each time is first cut to the hundredths that the player saw.
    """
    hundredths = [time // 10 for time in milliseconds]
    trim = ceil(count / 20)
    window = sorted(hundredths[: count - 1])
    means = []
    for oldest, newest in zip(hundredths, hundredths[count - 1 :], strict=False):
        insort(window, newest)
        counted = window[trim:-trim]
        means.append(sum(counted) / (100 * len(counted)))
        del window[bisect_left(window, oldest)]
    return means
