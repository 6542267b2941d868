"""`puzzle stats`: the records as a page, or as JSON."""

import json
import sys
import time
from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing

from puzzle.chart import TO_ASCII, bars
from puzzle.notation import SIZES, format_time, plural
from puzzle.records import stats
from puzzle.records.stats import Summary
from puzzle.records.store import Store
from puzzle.streams import shows_unicode, warn

LATEST, SPARKLINE = 10, 40


def run(flags: Namespace) -> int:
    store = Store()
    with closing(store.database):
        games, bad_rows = store.summaries()
    if bad_rows:
        warn(f"left out {plural(bad_rows, 'damaged game')}")
    sizes = [flags.size] if flags.size else SIZES
    games = [game for game in games if game.size in sizes]
    by_size = {size: [game for game in games if game.size == size] for size in sizes}
    if flags.json:
        figures = {size: stats.figures(each) for size, each in by_size.items()}
        print(json.dumps({"sizes": figures, "games": list(map(_facts, games))}))
    elif games:
        sections = [_section(size, each) for size, each in by_size.items() if each]
        page = "\n\n".join(map("\n".join, [*sections, _latest(games)]))
        print(page if shows_unicode(sys.stdout) else page.translate(TO_ASCII))
    elif flags.size:
        print(f"No {flags.size}x{flags.size} games yet. To start, run: puzzle --size {flags.size}")
    else:
        print("No games yet. To start, run: puzzle")
    return 0


def _facts(game: Summary) -> dict[str, object]:
    return {
        "id": game.id,
        "board": game.start,
        "seed": game.seed,
        "moves": game.moves,
        "seconds": game.milliseconds / 1000,
        "solved": bool(game.solved),
        "ranked": game.unranked is None,
    }


def _section(size: int, games: Sequence[Summary]) -> list[str]:
    figures = stats.figures(games)

    def clock(name: str) -> str:
        return "-" if (seconds := figures[name]) is None else format_time(seconds * 1000)

    def row(title: str, *cells: str) -> str:
        return f"  {title:9}" + "".join(f"{cell:>10}" for cell in cells)

    title = f"{size}x{size}: {figures['solved']} solved, {figures['ranked']} ranked"
    times = [game.milliseconds for game in stats.ranked(games)]
    if not times:
        return [title, "  For a ranked time, solve a new deal without a hint."]
    names = [f"ao{count}" for count in stats.AVERAGES]
    recent, pace = times[-SPARKLINE:], figures["best_tiles_per_second"]
    low, high = min(recent), max(recent)
    best = clock("best_seconds"), *(clock(f"best_{name}") for name in names)
    return [
        title,
        row("", "time", *names, "moves", "tiles/s"),
        row("best", *best, str(figures["fewest_moves"]), f"{pace:.2f}" if pace else "-"),
        row("current", format_time(times[-1]), *map(clock, names)),
        row(f"last {len(recent)}")
        + f"{bars(recent, low, high)[0]}  {format_time(low)} to {format_time(high)}",
    ]


def _latest(games: Sequence[Summary]) -> list[str]:
    row = "{:>6}  {:16}  {:4}  {:>5}  {:>8}  {:10}  {}".format
    lines = ["Latest games", row("ID", "played", "size", "moves", "time", "result", "seed")]
    for game in reversed(games[-LATEST:]):
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.played // 1000))
        size, taken = f"{game.size}x{game.size}", format_time(game.milliseconds)
        rank = "ranked" if game.unranked is None else "not ranked"
        result = rank if game.solved else "unfinished"
        seed = "-" if game.seed is None else game.seed
        lines.append(row(game.id, when, size, len(game.moves), taken, result, seed))
    return [*lines, "", "To see where a game lost ground, run: puzzle replay ID"]
