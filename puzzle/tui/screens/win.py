"""What the screen says of a win."""

from functools import lru_cache

from puzzle.coach import method
from puzzle.game import Game
from puzzle.practice.award import Award
from puzzle.practice.splits import splits_of
from puzzle.records.ranking import explain
from puzzle.records.session import Session
from puzzle.solver.background import BackgroundSolver
from puzzle.text import words
from puzzle.tui.app import App
from puzzle.tui.drawing.frame import NICE, USEFUL, VITAL, Paragraph, Phrase, phrases
from puzzle.tui.drawing.stars import draw_stars
from puzzle.tui.drawing.times import time_table
from puzzle.tui.screens.play import seed_and_depth, waiting_text


def headline(app: App, award: Award, board: str, time: str = "") -> list[Paragraph]:
    """Draw the stars, and return the words under them. `board` is for `Award.next_star`."""
    small_stars = draw_stars(app.frame, award.stars, app.motion.stars_shown(app.now()))
    par = words.par(award.moves, award.par)
    if award.had_help:
        par = f"Par {award.par}, ruled out by help"
    count = [(words.solved(award.moves), "bold"), *phrases("plain", time, par)]
    return [
        (VITAL, [*small_stars, *count]),
        (USEFUL, phrases("plain", award.next_star(board))),
        (VITAL, phrases("bold", *award.records)),
    ]


def award_of(session: Session, game: Game) -> Award:
    """Return what an ordinary game's win earned. Its records are known once the win is saved."""
    records = []
    if standing := session.standing(game):
        if standing.is_first_unaided:
            records.append(f"Your first {game.start.size} without help!")
        if standing.is_best_time:
            records.append("New personal best!")
        if session.is_timed(game.start.size):
            for count, mean in standing.best_averages.items():
                records.append(f"New best ao{count}: {words.average(mean)}!")
    par, _ = par_and_split_times(game)
    return Award(game.count, par, session.had_help(game), records)


def game_result(app: App, others: list[Paragraph]) -> list[Paragraph]:
    """Return the words for an ordinary game's win, with the screen's `others` among them."""
    game, session, shows_coach = app.games.game, app.session, app.games.shows_coach
    milliseconds, is_timed = game.clock.read(), session.is_timed(game.start.size)
    details = [
        *_shortest(app.solver, game),
        *phrases("dim", words.pace(game.count, milliseconds) if is_timed else ""),
        *seed_and_depth(game.challenge),
        *phrases("dim", "Coach on" if shows_coach else ""),
    ]
    summary = app.games.coach.summary if shows_coach else []
    _, split_times = par_and_split_times(game)
    time = words.time(milliseconds, unit=True)
    # Help counts for every attempt at a board, so a retry would earn no second star.
    next_board = "the next daily" if game.day else "a new board"
    return [
        *headline(app, award_of(session, game), next_board, time),
        (VITAL, phrases("plain", *summary[:1])),
        (USEFUL, phrases("plain", *summary[1:])),  # The next star matters more than this advice.
        (USEFUL if summary else VITAL, phrases("plain", *_why_unranked(session, game, is_timed))),
        (USEFUL, details),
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


def _why_unranked(session: Session, game: Game, is_timed: bool) -> list[str]:
    if not is_timed and session.had_help(game):
        return ["Solved with help"]
    if (reason := session.why_unranked(game)) is not None:
        dnf = "It counts as a DNF." if is_timed and session.is_dnf(game) else ""
        return [f"Not ranked: {explain(reason, game)}.", dnf]
    return ["Not ranked until it is saved."] if session.has_unsaved_moves(game) else []


@lru_cache(maxsize=1)  # A won game never changes.
def par_and_split_times(game: Game) -> tuple[int, list[tuple[str, str]]]:
    times = [(split.stage.name, words.time(split.milliseconds)) for split in splits_of(game)]
    return method.par(game.start), times if len(times) > 1 else []
