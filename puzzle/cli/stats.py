"""`puzzle stats`: the records as a page, or as JSON."""

import json
import sys
import time
from argparse import Namespace
from collections.abc import Iterable, Sequence

from puzzle.board import Size
from puzzle.cli import BadInput
from puzzle.cli.flags import Parser, number
from puzzle.clock import today
from puzzle.practice.weakness import RecentSolves
from puzzle.records import rows
from puzzle.records.stats import COLUMNS, DNF, Figures, Summary, table_row
from puzzle.records.store import Store, use_store
from puzzle.text import words
from puzzle.text.notation import format_size
from puzzle.text.output import TO_ASCII, shows_unicode, warn

EXAMPLES = """\
examples:
  puzzle stats --size 4              your 4x4 records
  puzzle stats --drop 12             take game 12 out of the bests and averages
  puzzle stats --json > games.json   every game, for another program
"""

ALWAYS_LISTED = {Size(3, 3), Size(4, 4)}

LATEST = 10  # games in the list


def parser() -> Parser:
    parser = Parser("puzzle stats [options]", "Show your bests, averages and games.", EXAMPLES)
    parser.add_size("only this size")
    style = parser.add_mutually_exclusive_group()
    style.add_argument("--json", action="store_true", help="print the figures and every game")
    style.add_argument("--spoken", action="store_true", help="print sentences, for a screen reader")
    change = parser.add_mutually_exclusive_group()
    for flag, purpose in ("--drop", "take a game out of the ranking"), ("--restore", "undo that"):
        change.add_argument(flag, type=number, action="append", metavar="ID", help=purpose)
    return parser


def run(flags: Namespace) -> int:
    use_store(lambda store: _report(store, flags))
    return 0


def _report(store: Store, flags: Namespace) -> None:
    for game_id in flags.drop or flags.restore or ():
        _drop(store, game_id, dropped=bool(flags.drop))
    games, bad_rows = store.read(rows.summaries, flags.json)
    games = [game for game in games if flags.size in (None, game.size)]
    sizes = [flags.size] if flags.size else sorted(ALWAYS_LISTED | {game.size for game in games})
    figures = {size: Figures([game for game in games if game.size == size]) for size in sizes}
    stages = {size: store.recent_solves(size) for size in sizes}
    dailies = store.read(rows.dailies)
    wins_today = sorted(dailies.days.get(today(), {}).values())
    lines = [win.line_to_share for win in wins_today if flags.size in (None, win.size)]
    if bad_rows:
        warn(f"left out {words.plural(bad_rows, 'damaged game')}")
    if flags.json:
        by_size = {format_size(size): _size_facts(figures[size], stages[size]) for size in sizes}
        daily = {"streak": dailies.streak, "best_streak": dailies.best_streak, "lines": lines}
        by_game = list(map(_game_facts, games))
        print(json.dumps({"sizes": by_size, "daily": daily, "games": by_game}))
        return
    for size in sizes:
        if figures[size].games:
            _print_block(_bests(size, figures[size], flags.spoken))
        if stages[size].count:
            _print_block(_stages(stages[size], flags.spoken))
    if dailies.days:
        _print_block(["The daily", words.streaks(dailies.streak, dailies.best_streak), *lines])
    if games:
        _print_block(_latest(games, flags.spoken))
    elif flags.size:
        print(f"No {flags.size} games yet. To start, run: puzzle --size {format_size(flags.size)}")
    else:
        print("No games yet. To start, run: puzzle")
    # If the data folder has changed, games seem lost, and this line shows why.
    print(f"Games are kept in {store.database.path}")
    if games:
        print(*_next_steps(stages.values()), sep="\n")


def _drop(store: Store, game_id: int, dropped: bool) -> None:
    if store.read(rows.find, game_id) is None:
        raise BadInput(f"there is no game {game_id}; for the IDs, run: puzzle stats")
    store.set_dropped(game_id, dropped)
    if dropped:
        undo = f"To undo that, run: puzzle stats --restore {game_id}"
        print(f"Game {game_id} is dropped from the ranking. {undo}", file=sys.stderr)
    else:
        print(f"Game {game_id} is no longer dropped.", file=sys.stderr)


def _size_facts(figures: Figures, stages: RecentSolves) -> dict[str, object]:
    fastest = figures.bests["best_seconds"]
    return {
        "solved": figures.solved_count,
        "ranked": len(figures.solves),
        "best_id": fastest.game.id if fastest else None,
        **{name: best.value if best else None for name, best in figures.bests.items()},
        **{name: None if mean == DNF else mean for name, mean in figures.current.items()},
        "stages": [
            {"stage": stage.name, "games": n, "moves": moves, "seconds": seconds, "coach": coach}
            for stage, n, moves, seconds, coach, _ in stages.means
        ],
    }


def _game_facts(game: Summary) -> dict[str, object]:
    try:
        times = [milliseconds / 1000 for milliseconds in rows.parse_times(game.times)]
    except ValueError:  # The stored times are damaged.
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
        "dnf": bool(game.dnf),
        "daily": bool(game.daily),
    }


def _print_block(lines: list[str]) -> None:
    text = "\n".join(lines)
    print(text if shows_unicode(sys.stdout) else text.translate(TO_ASCII), end="\n\n")


def _next_steps(all_stages: Iterable[RecentSolves]) -> list[str]:
    lines = ["To review a game, run: puzzle replay ID"]
    for stage in (stages.weakness.stage for stages in all_stages if stages.weakness):
        size = stage.part.whole
        command = words.drill_command(stage)
        if stage.is_in_coachs_order:
            lines.append(f"To practise {stage.name} on {size}, run: {command}")
        else:
            bare = f"puzzle drill --size {format_size(size)}"
            lines.append(f"To practise {stage.name} as you last met it, run: {bare}")
            lines.append(f"For the coach's order of lines, run: {command}")
    return lines


def _sentence(title: str, columns: Sequence[str], cells: Sequence[object]) -> str:
    """A table's row for a screen reader, with each cell after its column's name."""
    pairs = zip(columns, cells, strict=False)
    return f"{title}: {', '.join(f'{column} {cell}' for column, cell in pairs if cell != '-')}."


def _bests(size: Size, figures: Figures, spoken: bool) -> list[str]:
    title = f"{size}: {figures.tally()}"
    if not (spoken and figures.solves):
        return [title, *(f"  {line}" for line in figures.lines())]
    names = "best", "IDs of the games with those bests", "current"
    named_rows = zip(names, figures.table().values(), strict=True)
    sentences = [_sentence(name, COLUMNS, cells) for name, cells in named_rows]
    return [title, *sentences, f"latest times: {figures.spread()}."]


def _stages(stages: RecentSolves, spoken: bool) -> list[str]:
    columns = "time", "lost", "moves", "coach"
    heading = f"Means of the last {words.plural(stages.count, 'solve')}:"
    lines = [heading if spoken else table_row(f"last {stages.count}", columns)]
    for means in stages.means:
        label = words.stage_label(means.stage.name, spoken)
        lost = int(means.lost / 10) / 100  # cut to hundredths, and never -0.00
        seconds = words.time(round(means.seconds * 1000))
        figures = seconds, f"{lost:+.2f}", f"{means.moves:.1f}", f"{means.coach:.1f}"
        lines.append(_sentence(label, columns, figures) if spoken else table_row(label, figures))
    return [line if spoken else f"  {line}" for line in [*lines, stages.advice()]]


def _latest(games: Sequence[Summary], spoken: bool) -> list[str]:
    row = "{:>6}  {:16}  {:5} {:>5}  {:>8}  {:10}  {}".format
    columns = "played", "size", "moves", "time", "result", "seed"
    lines = ["Latest games"] if spoken else ["Latest games", row("ID", *columns)]
    for game in reversed(games[-LATEST:]):
        figures = str(game.size), game.length, words.time(game.milliseconds)
        cells = game.when, *figures, game.result, "-" if game.seed is None else game.seed
        lines.append(
            _sentence(f"Game {game.id}", columns, cells) if spoken else row(game.id, *cells)
        )
    return lines
