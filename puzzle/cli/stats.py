"""`puzzle stats`: the records as a page, or as JSON."""

import json
import os
import sys
import time
from argparse import Namespace
from collections.abc import Iterable, Mapping, Sequence

from puzzle.board import Size
from puzzle.cli import BadInput
from puzzle.cli.flags import Parser, number
from puzzle.practice.weakness import SOLVES, RecentSolves
from puzzle.records import rows
from puzzle.records.stats import DNF, Summary, attempts_of, bests_of, current_averages, ranked
from puzzle.records.store import Store, use_store
from puzzle.text import words
from puzzle.text.notation import format_size
from puzzle.text.output import TO_ASCII, chart, shows_unicode, warn

EXAMPLES = """\
examples:
  puzzle stats --size 4              your 4x4 records
  puzzle stats --drop 12             take game 12 out of the bests and averages
  puzzle stats --json > games.json   every game, for another program
"""

ALWAYS_LISTED = {Size(3, 3), Size(4, 4)}

LATEST = 10  # games in the list
CHARTED = 40  # solves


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
    return use_store(lambda store: _report(store, flags))


def _report(store: Store, flags: Namespace) -> int:
    for game_id in flags.drop or flags.restore or ():
        _drop(store, game_id, dropped=bool(flags.drop))
    games, bad_rows = store.read(rows.summaries, flags.json)
    sizes = sorted(ALWAYS_LISTED | {game.size for game in games})
    if flags.size:
        sizes = [flags.size]
        games = [game for game in games if game.size == flags.size]
    stages = {size: RecentSolves(store.ranked_solves(size, SOLVES)) for size in sizes}
    if bad_rows:
        warn(f"left out {words.plural(bad_rows, 'damaged game')}")
    by_size = {size: [game for game in games if game.size == size] for size in sizes}
    if flags.json:
        figures = {format_size(size): _figures(by_size[size], stages[size]) for size in sizes}
        print(json.dumps({"sizes": figures, "games": list(map(_facts, games))}))
        return 0
    if games:
        page = stats_page(games, by_size, stages, flags.spoken)
        print(page if shows_unicode(sys.stdout) else page.translate(TO_ASCII), end="\n\n")
    elif flags.size:
        print(f"No {flags.size} games yet. To start, run: puzzle --size {format_size(flags.size)}")
    else:
        print("No games yet. To start, run: puzzle")
    # If the data folder has changed, games seem lost, and this line shows why. Python from the
    # Microsoft Store redirects the folder, so only the real path leads to the file.
    print(f"Games are kept in {os.path.realpath(store.database.path)}")
    if games:
        print(*next_steps(stages.values()), sep="\n")
    return 0


def _drop(store: Store, game_id: int, dropped: bool) -> None:
    if store.read(rows.find, game_id) is None:
        raise BadInput(f"there is no game {game_id}; for the IDs, run: puzzle stats")
    store.set_dropped(game_id, dropped)
    if dropped:
        undo = f"To undo that, run: puzzle stats --restore {game_id}"
        print(f"Game {game_id} is dropped from the ranking. {undo}", file=sys.stderr)
    else:
        print(f"Game {game_id} is no longer dropped.", file=sys.stderr)


def _figures(games: Sequence[Summary], stages: RecentSolves) -> dict[str, object]:
    """Return the JSON figures for one size."""
    bests = bests_of(games)
    fastest = bests["best_seconds"]
    _, times = attempts_of(games)
    return {
        "solved": sum(game.solved for game in games),
        "ranked": len(ranked(games)),
        "best_id": fastest.game.id if fastest else None,
        **{name: best.value if best else None for name, best in bests.items()},
        **{name: None if mean == DNF else mean for name, mean in current_averages(times).items()},
        "stages": [
            {"stage": stage.name, "games": n, "moves": moves, "seconds": seconds, "coach": coach}
            for stage, n, moves, seconds, coach, _ in stages.means
        ],
    }


def _facts(game: Summary) -> dict[str, object]:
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
    }


def stats_page(
    games: Sequence[Summary],
    by_size: Mapping[Size, Sequence[Summary]],
    stages: Mapping[Size, RecentSolves],
    spoken: bool,
) -> str:
    blocks = []
    for size, each in by_size.items():
        if each:
            blocks.append(_bests(size, each, spoken))
        if stages[size].count:
            blocks.append(_stages(stages[size], spoken))
    return "\n\n".join(map("\n".join, [*blocks, _latest(games, spoken)]))


def next_steps(all_stages: Iterable[RecentSolves]) -> list[str]:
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


def _row(title: str, *cells: object) -> str:
    return f"  {title:9}" + "".join(f"{cell:>10}" for cell in cells)


def _sentence(title: str, columns: Sequence[str], cells: Sequence[object]) -> str:
    """A table's row for a screen reader, with each cell after its column's name."""
    pairs = zip(columns, cells, strict=False)
    return f"{title}: {', '.join(f'{column} {cell}' for column, cell in pairs if cell != '-')}."


def _bests(size: Size, games: Sequence[Summary], spoken: bool) -> list[str]:
    solves = ranked(games)
    title = f"{size}: {sum(game.solved for game in games)} solved, {len(solves)} ranked"
    if dnfs := sum(game.dnf for game in games):
        title += f", {dnfs} DNF"
    if not solves:
        return [title, "  For a ranked time, solve a new deal without a hint."]
    times = [game.milliseconds for game in solves]
    bests = bests_of(games)
    values = {name: best.value if best else None for name, best in bests.items()}
    _, attempt_times = attempts_of(games)
    current = current_averages(attempt_times)
    recent = times[-CHARTED:]
    spread = f"{words.time(min(recent))} to {words.time(max(recent))}"
    best_averages = [_average(values[f"best_{name}"]) for name in current]
    pace = values["best_tiles_per_second"]
    best_pace = f"{pace:.2f}" if pace else "-"
    columns = ["time", *current, "moves", "tiles/s"]
    ids_title = "IDs of the games with those bests" if spoken else "its ID"
    table: dict[str, Sequence[object]] = {
        "best": [words.time(min(times)), *best_averages, values["fewest_moves"], best_pace],
        ids_title: [best.game.id if best else "-" for best in bests.values()],
        "current": [words.time(attempt_times[-1]), *map(_average, current.values())],
    }
    if spoken:
        sentences = [_sentence(name, columns, cells) for name, cells in table.items()]
        return [title, *sentences, f"latest times: {spread}."]
    *upper_bars, lowest_bars = chart(recent)
    return [
        title,
        _row("", *columns),
        *(_row(name, *cells) for name, cells in table.items()),
        *(_row("") + bars.rstrip() for bars in upper_bars if bars.strip()),
        _row(f"last {len(recent)}") + f"{lowest_bars}  {spread}",
    ]


def _average(seconds: float | None) -> str:
    return "-" if seconds is None else words.average(seconds)


def _stages(stages: RecentSolves, spoken: bool) -> list[str]:
    columns = "time", "lost", "moves", "coach"
    heading = f"Means of the last {words.plural(stages.count, 'solve')}:"
    lines = [heading if spoken else _row(f"last {stages.count}", *columns)]
    for means in stages.means:
        label = words.stage_label(means.stage.name, spoken)
        lost = int(means.lost / 10) / 100  # cut to hundredths, and never -0.00
        seconds = words.time(round(means.seconds * 1000))
        figures = seconds, f"{lost:+.2f}", f"{means.moves:.1f}", f"{means.coach:.1f}"
        lines.append(_sentence(label, columns, figures) if spoken else _row(label, *figures))
    return [*lines, stages.advice() if spoken else f"  {stages.advice()}"]


def _latest(games: Sequence[Summary], spoken: bool) -> list[str]:
    row = "{:>6}  {:16}  {:5} {:>5}  {:>8}  {:10}  {}".format
    columns = "played", "size", "moves", "time", "result", "seed"
    lines = ["Latest games"] if spoken else ["Latest games", row("ID", *columns)]
    for game in reversed(games[-LATEST:]):
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.played // 1000))
        figures = str(game.size), len(game.moves), words.time(game.milliseconds)
        cells = when, *figures, _result(game), "-" if game.seed is None else game.seed
        lines.append(
            _sentence(f"Game {game.id}", columns, cells) if spoken else row(game.id, *cells)
        )
    return lines


def _result(game: Summary) -> str:
    if game.dropped:
        return "dropped"
    if game.dnf:
        return "DNF"
    if not game.solved:
        return "unfinished"
    return "ranked" if game.ranked else "not ranked"
