"""`puzzle stats`: the records as a page, or as JSON."""

import json
import sys
import time
from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing

from puzzle.board import Size
from puzzle.cli.errors import BadInput
from puzzle.cli.flags import Parser, number
from puzzle.records import stats
from puzzle.records.reading import parse_times
from puzzle.records.stats import Summary
from puzzle.records.store import Store
from puzzle.text import words
from puzzle.text.chart import TO_ASCII, bars
from puzzle.text.notation import format_size
from puzzle.text.streams import shows_unicode, warn

EXAMPLES = """\
examples:
  puzzle stats --size 4              your 4x4 records
  puzzle stats --drop 12             take game 12 out of the bests and averages
  puzzle stats --json > games.json   every game, for another program
"""

LATEST = 10  # games in the list
SPARKLINE = 40  # solves
ALWAYS_LISTED = {Size(3, 3), Size(4, 4)}


def parser() -> Parser:
    parser = Parser("puzzle stats [options]", "Show your bests, averages and games.", EXAMPLES)
    parser.add_size("only this size")
    parser.switch("--json", "print the figures and every game")
    change = parser.add_mutually_exclusive_group()
    for flag, purpose in ("--drop", "take a game out of the ranking"), ("--restore", "undo that"):
        change.add_argument(flag, type=number, action="append", metavar="ID", help=purpose)
    return parser


def run(flags: Namespace) -> int:
    with closing(Store()) as store:
        for game_id in flags.drop or flags.restore or ():
            _drop(store, game_id, dropped=bool(flags.drop))
        games, bad_rows = store.summaries(with_times=flags.json)
    if bad_rows:
        warn(f"left out {words.plural(bad_rows, 'damaged game')}")
    sizes = [flags.size] if flags.size else sorted(ALWAYS_LISTED | {game.size for game in games})
    if flags.size:
        games = [game for game in games if game.size == flags.size]
    by_size = {size: [game for game in games if game.size == size] for size in sizes}
    if flags.json:
        figures = {format_size(size): stats.figures(each) for size, each in by_size.items()}
        print(json.dumps({"sizes": figures, "games": list(map(_facts, games))}))
    elif games:
        sections = [_section(size, each) for size, each in by_size.items() if each]
        page = "\n\n".join(map("\n".join, [*sections, _latest(games)]))
        print(page if shows_unicode(sys.stdout) else page.translate(TO_ASCII))
    elif flags.size:
        print(f"No {flags.size} games yet. To start, run: puzzle --size {format_size(flags.size)}")
    else:
        print("No games yet. To start, run: puzzle")
    if not flags.json:  # Should the folder have changed, games seem lost, and this shows why.
        print(f"Games are kept in {store.database.path}")
    return 0


def _drop(store: Store, game_id: int, dropped: bool) -> None:
    if not store.has_game(game_id):
        raise BadInput(f"there is no game {game_id}; for the IDs, run: puzzle stats")
    store.set_dropped(game_id, dropped)
    if dropped:
        undo = f"To undo that, run: puzzle stats --restore {game_id}"
        print(f"Game {game_id} is dropped from the ranking. {undo}", file=sys.stderr)
    else:
        print(f"Game {game_id} is no longer dropped.", file=sys.stderr)


def _facts(game: Summary) -> dict[str, object]:
    try:
        times = [milliseconds / 1000 for milliseconds in parse_times(game.times)]
    except ValueError:  # They are damaged.
        times = None
    return {
        "id": game.id,
        "board": game.start,
        "seed": game.seed,
        "moves": game.moves,
        "seconds": game.milliseconds / 1000,
        "solved": bool(game.solved),
        "ranked": bool(game.ranked),
        "played": time.strftime("%Y-%m-%dT%H:%M:%S+00:00", time.gmtime(game.played // 1000)),
        "times": times,
        "depth": game.depth,
        "dropped": bool(game.dropped),
    }


def _section(size: Size, games: Sequence[Summary]) -> list[str]:
    figures = stats.figures(games)

    def average(name: str) -> str:
        return "-" if (seconds := figures[name]) is None else words.average(seconds)

    def row(title: str, *cells: str) -> str:
        return f"  {title:9}" + "".join(f"{cell:>10}" for cell in cells)

    title = f"{size}: {figures['solved']} solved, {figures['ranked']} ranked"
    times = [game.milliseconds for game in stats.ranked(games)]
    if not times:
        return [title, "  For a ranked time, solve a new deal without a hint."]
    names = [f"ao{count}" for count in stats.AVERAGES]
    best_averages = [average(f"best_{name}") for name in names]
    pace = figures["best_tiles_per_second"]
    best_pace = f"{pace:.2f}" if pace else "-"
    recent = times[-SPARKLINE:]
    (sparkline,) = bars(recent, min(recent), max(recent))
    spread = f"{words.time(min(recent))} to {words.time(max(recent))}"
    return [
        title,
        row("", "time", *names, "moves", "tiles/s"),
        row(
            "best", words.time(min(times)), *best_averages, str(figures["fewest_moves"]), best_pace
        ),
        row("current", words.time(times[-1]), *map(average, names)),
        row(f"last {len(recent)}") + f"{sparkline}  {spread}",
    ]


def _latest(games: Sequence[Summary]) -> list[str]:
    row = "{:>6}  {:16}  {:5} {:>5}  {:>8}  {:10}  {}".format
    lines = ["Latest games", row("ID", "played", "size", "moves", "time", "result", "seed")]
    for game in reversed(games[-LATEST:]):
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.played // 1000))
        figures = str(game.size), len(game.moves), words.time(game.milliseconds)
        seed = "-" if game.seed is None else game.seed
        lines.append(row(game.id, when, *figures, _result(game), seed))
    return [*lines, "", "To see what to practise in a game, run: puzzle replay ID"]


def _result(game: Summary) -> str:
    if game.dropped:
        return "dropped"
    if not game.solved:
        return "unfinished"
    return "ranked" if game.ranked else "not ranked"
