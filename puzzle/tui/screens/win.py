"""What the screen says of a win."""

from functools import lru_cache

from puzzle.coach import method
from puzzle.game import Game
from puzzle.practice.splits import splits_of
from puzzle.records.ranking import explain
from puzzle.records.session import Session
from puzzle.solver.background import BackgroundSolver
from puzzle.text import words
from puzzle.tui.app import App
from puzzle.tui.drawing.frame import NICE, USEFUL, VITAL, Paragraph, Phrase, phrases
from puzzle.tui.drawing.times import time_table
from puzzle.tui.screens.play import seed_and_depth, waiting_text


def game_result(app: App, others: list[Paragraph]) -> list[Paragraph]:
    """Return the words for an ordinary game's win, with the screen's `others` among them."""
    game, session, shows_coach = app.games.game, app.session, app.games.shows_coach
    milliseconds, is_timed = game.clock.read(), session.is_timed(game.start.size)
    time = words.time(milliseconds, unit=True)
    par, split_times = par_and_split_times(game)
    details = [
        *_shortest(app.solver, game),
        *phrases("dim", words.pace(game.count, milliseconds) if is_timed else ""),
        *seed_and_depth(game.challenge),
        *phrases("dim", "Coach on" if shows_coach else ""),
    ]
    summary = app.games.coach.summary if shows_coach else []
    standing = _celebration(session, game) + _standing(session, game, is_timed)
    return [
        (VITAL, [(words.solved(game.count), "bold"), (time, "plain"), *par]),
        (USEFUL, details),
        (VITAL, phrases("plain", *summary)),
        (USEFUL if summary else VITAL, standing),
        *others,
        (NICE, time_table(app.frame.panel, split_times if is_timed else [])),
    ]


def _shortest(solver: BackgroundSolver, game: Game) -> list[Phrase]:
    route = solver.route(game.start)
    if route is None:
        return waiting_text(solver, game.start.size)
    shortest = [(words.shortest(min(route.length, game.count), route.proven), "dim")]
    if game.count < route.length and not solver.busy:  # A busy solver may yet catch up.
        shortest.append((words.beats_solver(route.length), "bold"))
    return shortest


def _celebration(session: Session, game: Game) -> list[Phrase]:
    standing = session.standing(game)
    if standing and standing.is_first_unaided:
        return [(f"Your first {game.start.size} without help!", "bold")]
    return []


def _standing(session: Session, game: Game, is_timed: bool) -> list[Phrase]:
    if not is_timed and session.had_help(game):
        return [("Solved with help", "plain")]
    if (reason := session.why_unranked(game)) is not None:
        dnf = "It counts as a DNF." if is_timed and session.is_dnf(game) else ""
        return phrases("plain", f"Not ranked: {explain(reason, game)}.", dnf)
    if session.has_unsaved_moves(game):
        return [("Not ranked until it is saved.", "plain")]
    if (standing := session.standing(game)) is None:  # Another window won this game.
        return []
    records = ["New personal best!"] if standing.is_best_time else []
    if is_timed:
        for count, mean in standing.best_averages.items():
            records.append(f"New best ao{count}: {words.average(mean)}!")
    return phrases("bold", *records)


@lru_cache(maxsize=1)  # A won game never changes.
def par_and_split_times(game: Game) -> tuple[list[Phrase], list[tuple[str, str]]]:
    par = method.par(game.start)
    splits = splits_of(game)
    times = [(split.stage.name, words.time(split.milliseconds)) for split in splits]
    return (
        phrases("bold" if game.count <= par else "plain", words.par(game.count, par)),
        times if len(times) > 1 else [],
    )
