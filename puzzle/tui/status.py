"""What the lines under the board say, as phrases for the view."""

from __future__ import annotations

from functools import lru_cache

from puzzle.board import Board, Size, boards_along
from puzzle.coach.advice import Level, advise
from puzzle.coach.method import Step
from puzzle.game import Game
from puzzle.practice.stages import split
from puzzle.records.ranking import REASONS
from puzzle.records.stats import Standing, averages
from puzzle.text import words
from puzzle.tui.view import NICE, USEFUL, VITAL, Paragraph, Phrase

TYPE_CHECKING = False  # typing is slow to import
if TYPE_CHECKING:
    from puzzle.solver.background import BackgroundSolver


def clock(game: Game) -> str:
    minutes, seconds = divmod(game.clock.read() // 1000, 60)
    return f"{minutes}:{seconds:02}"


def figures(game: Game, hidden: bool) -> list[Phrase]:
    phrases = [] if hidden else [(f"Moves {game.count}", "bold"), (clock(game), "bold")]
    deal = {"Seed": game.challenge.seed, "Depth": game.challenge.depth}
    return phrases + [(f"{name} {n}", "dim") for name, n in deal.items() if n is not None]


def offer(game: Game) -> list[Phrase]:
    what = f"{game.start.size}, {words.plural(game.count, 'move')}, {clock(game)}"
    return [("C to continue", "bold"), (what, "plain")]


def waiting(solver: BackgroundSolver, size: Size) -> list[Phrase]:
    """Why the solver has no answer yet."""
    if solver.failure:
        return [(f"The solver failed: {solver.failure}", "plain")]
    if (done := solver.built.get(size, 1)) < 1:
        return [(words.building(size), "plain"), (words.progress(done), "plain")]
    return [("Thinking...", "dim")]


def hint(board: Board, solver: BackgroundSolver, invert: bool) -> list[Phrase]:
    if not (route := solver.route(board)):
        return waiting(solver, board.size)
    if route.move is None:
        return [(words.ALL_HOME, "plain")]
    return [(words.hint(board, route.move, route.length, route.proven, invert), "plain")]


def coaching(step: Step | None, level: Level, message: str, invert: bool) -> list[Paragraph]:
    if step is None:
        return [(VITAL, [(message or words.ALL_HOME, "plain")])]
    advice = advise(step, level, invert)
    tiles = " ".join(f"({tile})" for tile in step.targets)
    legend = f"{tiles} {'goes' if len(step.targets) == 1 else 'go'} in the box."
    if len(step.free) < step.start.size.cells:
        legend += " Faded tiles stay put."
    return [
        (VITAL, [(advice.aim, "plain")]),
        (USEFUL, [(advice.why, "plain")]) if advice.why else (NICE, [(legend, "dim")]),
        (VITAL, [(message, "plain"), (advice.move, "bold")]),
    ]


def win(game: Game, solver: BackgroundSolver) -> list[Phrase]:
    count, time, route = game.count, game.clock.read(), solver.route(game.start)
    shortest = route and [(words.shortest(min(route.length, count), route.proven), "plain")]
    return [
        (words.solved(count), "bold"),
        (words.time(time, unit=True), "plain"),
        (words.pace(count, time), "plain"),
        *(shortest or waiting(solver, game.start.size)),
    ]


@lru_cache(maxsize=1)  # a won game stays as it is
def splits(game: Game) -> list[Phrase]:
    stages = split(boards_along(game.start, game.moves), game.times)
    phrases = [
        (f"{stage.name} {words.time(stage.milliseconds, unit=True)}", "dim") for stage in stages
    ]
    return phrases if len(stages) > 1 else []


def standing(game: Game, unranked: str | None, record: Standing | None) -> list[Phrase]:
    if unranked is not None:
        return [(f"Not ranked: {REASONS.get(unranked, 'no reason is stored')}.", "plain")]
    if record is None:
        return [("Not ranked until it is saved.", "plain")]
    if record.best is None or game.clock.read() < record.best:
        phrases = [("New personal best!", "bold")]
    else:
        phrases = [(f"Best {words.time(record.best)}", "plain")]
    for count in (5, 12):
        if means := averages(record.recent, count):
            phrases.append((f"ao{count} {words.average(means[-1])}", "plain"))
    return phrases
