"""Bests and averages, as speed-solvers count them."""

from bisect import bisect_left, insort
from collections import namedtuple
from collections.abc import Sequence
from math import ceil

AVERAGES = (5, 12, 100)

# A stored game, without the cost of replaying it.
Summary = namedtuple(
    "Summary", "id size moves times played start seed depth milliseconds solved unranked dropped"
)
# The best ranked time before a win, or None, and the latest ranked times with it.
Standing = namedtuple("Standing", "best recent")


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


def is_ranked(game: Summary) -> bool:
    return game.unranked is None and not game.dropped


def ranked(games: Sequence[Summary]) -> list[Summary]:
    return [game for game in games if game.solved and is_ranked(game)]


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
