"""The figures from stored games: bests, and averages as speed-solvers count them."""

import time
from bisect import bisect_left, insort
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress, zip_longest
from math import ceil, inf
from typing import NamedTuple

from puzzle.board import Size
from puzzle.text import words
from puzzle.text.output import chart

AVERAGES = (5, 12, 100)  # the counts of times, as in "ao5"
LATEST_COUNT = 12  # enough for the game's screen, which shows no current ao100
DNF = inf  # as a time, and as an average that has more DNFs than it leaves out
CHARTED = 40  # solves
NAME_WIDTH, CELL_WIDTH = 9, 10  # characters, in a table
COLUMNS = ["time", *(f"ao{count}" for count in AVERAGES), "moves", "tiles/s"]


class Summary(NamedTuple):
    """A stored game, without the cost of replaying it. The fields are its columns."""

    id: int
    size: Size
    length: int  # in moves
    moves: str  # `moves`, `times` and `start` are empty unless the query asks for them.
    times: str
    start: str
    played: int
    seed: int | None
    depth: int | None
    milliseconds: int
    solved: int  # 0 or 1, as are the rest
    ranked: int
    dropped: int
    dnf: int
    daily: int

    @property
    def when(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.played // 1000))

    @property
    def result(self) -> str:
        if self.dropped:
            return "dropped"
        if self.dnf:
            return "DNF"
        if not self.solved:
            return "unfinished"
        return "ranked" if self.ranked else "not ranked"


class Times(NamedTuple):
    """The ranked times and the DNFs of one size, in milliseconds."""

    best: int | None
    latest: list[float]  # up to LATEST_COUNT, from the last one backwards


class Standing(NamedTuple):
    """The records that a win has set."""

    is_best_time: bool
    best_averages: dict[int, float]  # the new bests in seconds, keyed by the count of times
    is_first_unaided: bool  # whether this is the size's only win without help


def averages(milliseconds: Iterable[float], count: int) -> Iterator[float]:
    """Yield the average of each run of `count` times, in seconds.

    As in csTimer, times are first cut to hundredths, and the best and worst 5% are left out.
    """
    trim = ceil(count / 20)
    divisor = 100 * (count - 2 * trim)
    run: deque[float] = deque()
    in_order: list[float] = []
    for each in milliseconds:
        hundredths = DNF if each == DNF else each // 10
        run.append(hundredths)
        insort(in_order, hundredths)
        if len(run) == count:
            yield sum(in_order[trim:-trim]) / divisor
            del in_order[bisect_left(in_order, run.popleft())]


def current_average(latest_first: Iterable[float], count: int) -> float | None:
    return next(averages(latest_first, count), None)


def new_best_average(latest_first: Iterable[float], count: int) -> float | None:
    """Return the current average if it beats all earlier ones. Stop at the first that ties."""
    means = averages(latest_first, count)
    current = next(means, DNF)
    return current if current < DNF and all(current < mean for mean in means) else None


class Best(NamedTuple):
    value: float
    game: Summary  # the game that set the best, or that completed the average


class Figures:
    """The bests and averages of one size's games, for `puzzle stats` and the Records screen."""

    def __init__(self, games: Sequence[Summary]) -> None:
        self.games = games
        self.solved_count = sum(game.solved for game in games)
        self.solves = solves = [game for game in games if game.solved and game.ranked]
        attempts = [game for game in games if game.dnf or (game.solved and game.ranked)]
        self._times = times = [DNF if game.dnf else game.milliseconds for game in attempts]
        timed = [game for game in solves if game.milliseconds]
        paces = [game.length * 1000 / game.milliseconds for game in timed]
        # `current` and `bests` are keyed as in the JSON. A figure that needs more solves is None.
        self.current = {f"ao{count}": current_average(reversed(times), count) for count in AVERAGES}
        self.bests = {
            "best_seconds": _best(min, [game.milliseconds / 1000 for game in solves], solves),
            **{
                f"best_ao{count}": _best(min, list(averages(times, count)), attempts)
                for count in AVERAGES
            },
            "fewest_moves": _best(min, [game.length for game in solves], solves),
            "best_tiles_per_second": _best(max, paces, timed),
        }
        self.charted = [game.milliseconds for game in solves[-CHARTED:]]

    def tally(self) -> str:
        dnfs = sum(game.dnf for game in self.games)
        counts = f"{self.solved_count} solved, {len(self.solves)} ranked"
        return f"{counts}, {dnfs} DNF" if dnfs else counts

    def table(self) -> dict[str, list[str]]:
        """Return the cells under COLUMNS, by the row's name. There must be a ranked solve."""
        _, *means, moves, pace = (best.value if best else None for best in self.bests.values())
        fastest = words.time(min(game.milliseconds for game in self.solves))
        return {
            "best": [fastest, *map(_average, means), str(moves), f"{pace:.2f}" if pace else "-"],
            "its ID": [str(best.game.id) if best else "-" for best in self.bests.values()],
            "current": [words.time(self._times[-1]), *map(_average, self.current.values())],
        }

    def spread(self) -> str:
        return f"{words.time(min(self.charted))} to {words.time(max(self.charted))}"

    def lines(self, width: int = 80, is_brief: bool = False) -> list[str]:
        """Return the table and a chart of the latest times, with as much as the width holds.

        A brief table has no IDs and no empty columns.
        """
        if not self.solves:
            return ["For a ranked time, solve a new deal without a hint."]
        count = (width - NAME_WIDTH) // CELL_WIDTH
        table = {"": COLUMNS, **self.table()}
        if is_brief:
            del table["its ID"]
            columns = zip_longest(table["best"], table["current"], fillvalue="-")
            kept = [column != ("-", "-") for column in columns]
            table = {name: list(compress(cells, kept)) for name, cells in table.items()}
        *upper_bars, lowest_bars = chart(self.charted)
        base = table_row(f"last {len(self.charted)}") + lowest_bars
        with_spread = f"{base}  {self.spread()}"
        return [
            *(table_row(name, cells[:count]) for name, cells in table.items()),
            *(table_row("") + bars.rstrip() for bars in upper_bars if bars.strip()),
            with_spread if len(with_spread) <= width else base,
        ]


def table_row(name: str, cells: Sequence[str] = ()) -> str:
    return name.ljust(NAME_WIDTH) + "".join(cell.rjust(CELL_WIDTH) for cell in cells)


def _average(seconds: float | None) -> str:
    return "-" if seconds is None else words.average(seconds)


def _best(
    choose: Callable[[list[float]], float], values: list[float], games: Sequence[Summary]
) -> Best | None:
    """`values` lines up with the end of `games`, since the first few games have no average."""
    value = choose(values) if values else DNF
    return None if value == DNF else Best(value, games[values.index(value) - len(values)])
