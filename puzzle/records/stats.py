"""Bests and averages, as speed-solvers count them."""

from bisect import bisect_left, insort
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from puzzle.board import Size

AVERAGES = (5, 12, 100)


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


def ranked(games: Sequence[Summary]) -> list[Summary]:
    return [game for game in games if game.solved and game.ranked]


def figures(games: Sequence[Summary]) -> dict[str, float | None]:
    """The figures of one size's games, with None for those that need more solves."""
    solves = ranked(games)
    times = [game.milliseconds for game in solves]
    paces = (len(game.moves) * 1000 / game.milliseconds for game in solves if game.milliseconds)
    result = {
        "solved": sum(game.solved for game in games),
        "ranked": len(solves),
        "best_seconds": min(times) / 1000 if times else None,
        "fewest_moves": min((len(game.moves) for game in solves), default=None),
        "best_tiles_per_second": max(paces, default=None),
    }
    for count in AVERAGES:
        means = averages(times, count)
        result[f"ao{count}"] = means[-1] if means else None
        result[f"best_ao{count}"] = min(means, default=None)
    return result
