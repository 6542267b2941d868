"""Bests and averages, as speed-solvers count them."""

from bisect import bisect_left, insort
from collections.abc import Callable, Sequence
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


class Best(NamedTuple):
    value: float
    game: Summary  # that set it, or for an average, that completed it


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


def bests(solves: Sequence[Summary]) -> dict[str, Best | None]:
    """By their names in the JSON, with None for those that need more solves."""
    times = [game.milliseconds for game in solves]
    timed = [game for game in solves if game.milliseconds]
    paces = [len(game.moves) * 1000 / game.milliseconds for game in timed]
    return {
        "best_seconds": _best(min, [time / 1000 for time in times], solves),
        **{f"best_ao{count}": _best(min, averages(times, count), solves) for count in AVERAGES},
        "fewest_moves": _best(min, [len(game.moves) for game in solves], solves),
        "best_tiles_per_second": _best(max, paces, timed),
    }


def current_averages(solves: Sequence[Summary]) -> dict[str, float | None]:
    """Likewise."""
    times = [game.milliseconds for game in solves]
    return {f"ao{count}": min(averages(times[-count:], count), default=None) for count in AVERAGES}


def _best(
    choose: Callable[[list[float]], float], values: list[float], games: Sequence[Summary]
) -> Best | None:
    """The values belong to the last of the games, since the first few have no average."""
    if not values:
        return None
    value = choose(values)
    return Best(value, games[values.index(value) - len(values)])
