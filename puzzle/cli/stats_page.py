"""The page that `puzzle stats` prints."""

import time
from collections.abc import Iterable, Mapping, Sequence

from puzzle.board import Size
from puzzle.practice.form import StageMeans, weakest
from puzzle.records.bests import bests_of, current_averages, ranked
from puzzle.records.stats import Summary
from puzzle.text import words
from puzzle.text.chart import sparkline
from puzzle.text.notation import format_size

LATEST = 10  # games in the list
SPARKLINE = 40  # solves

Form = Sequence[StageMeans]


def stats_page(
    games: Sequence[Summary], by_size: Mapping[Size, Sequence[Summary]], form: Mapping[Size, Form]
) -> str:
    blocks = []
    for size, each in by_size.items():
        if each:
            blocks.append(_bests(size, each))
        if form[size]:
            blocks.append(_stages(form[size]))
    return "\n\n".join(map("\n".join, [*blocks, _latest(games)]))


def next_steps(forms: Iterable[Form]) -> list[str]:
    lines = ["To review a game, run: puzzle replay ID"]
    for stage in (weakest(form).stage for form in forms if form):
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


def _bests(size: Size, games: Sequence[Summary]) -> list[str]:
    solves = ranked(games)
    title = f"{size}: {sum(game.solved for game in games)} solved, {len(solves)} ranked"
    if not solves:
        return [title, "  For a ranked time, solve a new deal without a hint."]
    times = [game.milliseconds for game in solves]
    bests = bests_of(solves)
    values = {name: best.value if best else None for name, best in bests.items()}
    current = current_averages(solves)
    recent = times[-SPARKLINE:]
    spread = f"{words.time(min(recent))} to {words.time(max(recent))}"
    best_averages = [_average(values[f"best_{name}"]) for name in current]
    pace = values["best_tiles_per_second"]
    best_pace = f"{pace:.2f}" if pace else "-"
    return [
        title,
        _row("", "time", *current, "moves", "tiles/s"),
        _row("best", words.time(min(times)), *best_averages, values["fewest_moves"], best_pace),
        _row("its ID", *(best.game.id if best else "-" for best in bests.values())),
        _row("current", words.time(times[-1]), *map(_average, current.values())),
        _row(f"last {len(recent)}") + f"{sparkline(recent)}  {spread}",
    ]


def _average(seconds: float | None) -> str:
    return "-" if seconds is None else words.average(seconds)


def _stages(form: Form) -> list[str]:
    lines = [_row(f"last {max(means.games for means in form)}", "time", "moves", "coach", "over")]
    worst = weakest(form)
    for means in form:
        figures = f"{means.moves:.1f}", f"{means.coach:.1f}", f"{means.extra:+.1f}"
        mark = "  ← practise" if means is worst else ""
        lines.append(
            _row(means.stage.name, words.time(round(means.seconds * 1000)), *figures) + mark
        )
    return lines


def _latest(games: Sequence[Summary]) -> list[str]:
    row = "{:>6}  {:16}  {:5} {:>5}  {:>8}  {:10}  {}".format
    lines = ["Latest games", row("ID", "played", "size", "moves", "time", "result", "seed")]
    for game in reversed(games[-LATEST:]):
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.played // 1000))
        figures = str(game.size), len(game.moves), words.time(game.milliseconds)
        seed = "-" if game.seed is None else game.seed
        lines.append(row(game.id, when, *figures, _result(game), seed))
    return lines


def _result(game: Summary) -> str:
    if game.dropped:
        return "dropped"
    if not game.solved:
        return "unfinished"
    return "ranked" if game.ranked else "not ranked"
