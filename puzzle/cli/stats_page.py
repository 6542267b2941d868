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
    games: Sequence[Summary],
    by_size: Mapping[Size, Sequence[Summary]],
    form: Mapping[Size, Form],
    spoken: bool,
) -> str:
    blocks = []
    for size, each in by_size.items():
        if each:
            blocks.append(_bests(size, each, spoken))
        if form[size]:
            blocks.append(_stages(form[size], spoken))
    return "\n\n".join(map("\n".join, [*blocks, _latest(games, spoken)]))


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


def _sentence(title: str, columns: Sequence[str], cells: Sequence[object]) -> str:
    """A table's row for a screen reader, with each cell after its column's name."""
    pairs = zip(columns, cells, strict=False)
    return f"{title}: {', '.join(f'{column} {cell}' for column, cell in pairs if cell != '-')}."


def _bests(size: Size, games: Sequence[Summary], spoken: bool) -> list[str]:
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
    columns = ["time", *current, "moves", "tiles/s"]
    ids_title = "IDs of the games with those bests" if spoken else "its ID"
    rows: dict[str, Sequence[object]] = {
        "best": [words.time(min(times)), *best_averages, values["fewest_moves"], best_pace],
        ids_title: [best.game.id if best else "-" for best in bests.values()],
        "current": [words.time(times[-1]), *map(_average, current.values())],
    }
    if spoken:
        sentences = [_sentence(name, columns, cells) for name, cells in rows.items()]
        return [title, *sentences, f"latest times: {spread}."]
    return [
        title,
        _row("", *columns),
        *(_row(name, *cells) for name, cells in rows.items()),
        _row(f"last {len(recent)}") + f"{sparkline(recent)}  {spread}",
    ]


def _average(seconds: float | None) -> str:
    return "-" if seconds is None else words.average(seconds)


def _stages(form: Form, spoken: bool) -> list[str]:
    count = max(means.games for means in form)
    columns = "time", "moves", "coach", "over"
    heading = f"Means of the last {words.plural(count, 'solve')}:"
    lines = [heading if spoken else _row(f"last {count}", *columns)]
    worst = weakest(form)
    for means in form:
        label = words.stage_label(means.stage.name, spoken)
        seconds = words.time(round(means.seconds * 1000))
        figures = seconds, f"{means.moves:.1f}", f"{means.coach:.1f}", f"{means.extra:+.1f}"
        if spoken:
            lines.append(_sentence(label, columns, figures))
        else:
            lines.append(_row(label, *figures) + ("  ← practise" if means is worst else ""))
    return lines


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
    if not game.solved:
        return "unfinished"
    return "ranked" if game.ranked else "not ranked"
