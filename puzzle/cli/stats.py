"""`puzzle stats`: the records as a page, or as JSON."""

import json
import os
import sys
import time
from argparse import Namespace
from collections.abc import Sequence

from puzzle.board import Size
from puzzle.cli.errors import BadInput
from puzzle.cli.flags import Parser, number
from puzzle.cli.stats_page import next_steps, stats_page
from puzzle.cli.stored import use_store
from puzzle.practice.form import SOLVES, StageMeans, stage_means
from puzzle.records.bests import bests_of, current_averages, ranked
from puzzle.records.reading import parse_times
from puzzle.records.stats import Summary
from puzzle.records.store import Store
from puzzle.text import words
from puzzle.text.chart import TO_ASCII
from puzzle.text.notation import format_size
from puzzle.text.streams import shows_unicode, warn

EXAMPLES = """\
examples:
  puzzle stats --size 4              your 4x4 records
  puzzle stats --drop 12             take game 12 out of the bests and averages
  puzzle stats --json > games.json   every game, for another program
"""

ALWAYS_LISTED = {Size(3, 3), Size(4, 4)}


def parser() -> Parser:
    parser = Parser("puzzle stats [options]", "Show your bests, averages and games.", EXAMPLES)
    parser.add_size("only this size")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print the figures and every game")
    form.add_argument("--spoken", action="store_true", help="print sentences, for a screen reader")
    change = parser.add_mutually_exclusive_group()
    for flag, purpose in ("--drop", "take a game out of the ranking"), ("--restore", "undo that"):
        change.add_argument(flag, type=number, action="append", metavar="ID", help=purpose)
    return parser


def run(flags: Namespace) -> int:
    return use_store(lambda store: _report(store, flags))


def _report(store: Store, flags: Namespace) -> int:
    for game_id in flags.drop or flags.restore or ():
        _drop(store, game_id, dropped=bool(flags.drop))
    games, bad_rows = store.summaries(with_times=flags.json)
    sizes = sorted(ALWAYS_LISTED | {game.size for game in games})
    if flags.size:
        sizes = [flags.size]
        games = [game for game in games if game.size == flags.size]
    form = {size: stage_means(store.ranked_solves(size, SOLVES)) for size in sizes}
    if bad_rows:
        warn(f"left out {words.plural(bad_rows, 'damaged game')}")
    by_size = {size: [game for game in games if game.size == size] for size in sizes}
    if flags.json:
        figures = {format_size(size): _figures(by_size[size], form[size]) for size in sizes}
        print(json.dumps({"sizes": figures, "games": list(map(_facts, games))}))
        return 0
    if games:
        page = stats_page(games, by_size, form, flags.spoken)
        print(page if shows_unicode(sys.stdout) else page.translate(TO_ASCII), end="\n\n")
    elif flags.size:
        print(f"No {flags.size} games yet. To start, run: puzzle --size {format_size(flags.size)}")
    else:
        print("No games yet. To start, run: puzzle")
    # Should the folder have changed, games seem lost, and this shows why. Python from the
    # Microsoft Store redirects the folder, so only the real path leads to the file.
    print(f"Games are kept in {os.path.realpath(store.database.path)}")
    if games:
        print(*next_steps(form.values()), sep="\n")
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


def _figures(games: Sequence[Summary], form: Sequence[StageMeans]) -> dict[str, object]:
    """Those of one size."""
    solves = ranked(games)
    bests = bests_of(solves)
    fastest = bests["best_seconds"]
    return {
        "solved": sum(game.solved for game in games),
        "ranked": len(solves),
        "best_id": fastest.game.id if fastest else None,
        **{name: best.value if best else None for name, best in bests.items()},
        **current_averages(solves),
        "stages": [means._asdict() | {"stage": means.stage.name} for means in form],
    }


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
