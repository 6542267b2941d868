"""The figures that `puzzle stats` gives for one size."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from puzzle.records.stats import AVERAGES, Summary, averages, current_average


class Best(NamedTuple):
    value: float
    game: Summary  # that set it, or for an average, that completed it


def ranked(games: Sequence[Summary]) -> list[Summary]:
    return [game for game in games if game.solved and game.ranked]


def bests_of(solves: Sequence[Summary]) -> dict[str, Best | None]:
    """By their names in the JSON, in the page's order, with None where more solves are needed."""
    times = [game.milliseconds for game in solves]
    timed = [game for game in solves if game.milliseconds]
    paces = [len(game.moves) * 1000 / game.milliseconds for game in timed]
    return {
        "best_seconds": _best(min, [time / 1000 for time in times], solves),
        **{
            f"best_ao{count}": _best(min, list(averages(times, count)), solves)
            for count in AVERAGES
        },
        "fewest_moves": _best(min, [len(game.moves) for game in solves], solves),
        "best_tiles_per_second": _best(max, paces, timed),
    }


def current_averages(solves: Sequence[Summary]) -> dict[str, float | None]:
    """By name too."""
    latest_first = [game.milliseconds for game in reversed(solves)]
    return {f"ao{count}": current_average(latest_first, count) for count in AVERAGES}


def _best(
    choose: Callable[[list[float]], float], values: list[float], games: Sequence[Summary]
) -> Best | None:
    """The values belong to the last of the games, since the first few have no average."""
    if not values:
        return None
    value = choose(values)
    return Best(value, games[values.index(value) - len(values)])
