"""The status lines under the game's board, as phrases for the view."""

from functools import lru_cache

from puzzle.board import Board, Size
from puzzle.game import Game
from puzzle.practice.review import splits_of
from puzzle.records.ranking import explain
from puzzle.records.session import Session
from puzzle.records.stats import AVERAGES, current_average
from puzzle.solver.background import BackgroundSolver
from puzzle.stages import Stage
from puzzle.text import words
from puzzle.tui.bindings import Mode
from puzzle.tui.coaching import coaching
from puzzle.tui.drawing import panel
from puzzle.tui.drawing.frame import NICE, USEFUL, VITAL, Paragraph, Phrase
from puzzle.tui.loop import OPENING_PROMPT
from puzzle.tui.play import Play


def paragraphs(play: Play, has_panel: bool) -> list[Paragraph]:
    """A win leaves out the figures that the panel of times shows."""
    if play.mode is Mode.OPENING:
        return [(VITAL, [(OPENING_PROMPT, "bold")])]
    if play.mode is not Mode.WON:
        return in_play(play)
    session = play.session
    summary = play.coach.summary if play.shows_coach else []
    settings = _deal(play.game) + ([("Coach on", "dim")] if play.shows_coach else [])
    return [
        (VITAL, _win(play.game, play.solver)),
        (VITAL, [(sentence, "plain") for sentence in summary]),
        (USEFUL if summary else VITAL, _celebration(session) + _standing(session, has_panel)),
        (NICE, _splits(play.game)),
        (NICE, settings),
        (VITAL, [(play.message, "plain")] if play.message else []),
    ]


def in_play(play: Play, task: str = "") -> list[Paragraph]:
    """From the deal to the win. A task is shown while there is nothing else to say."""
    if play.mode is Mode.PAUSED:
        paused = [("Paused. Press P to play on.", "plain")]
        message = [(play.message, "plain")] if play.message else []
        return [(VITAL, _figures(play)), (VITAL, paused), (VITAL, message)]
    if play.shows_coach:  # The aim is what to read first, so nothing else is bold.
        how_to_ask = f"Find the way yourself. Stuck? {play.controls.hint_key} shows a move."
        dimmed = [(text, "dim") for text, _ in _figures(play)]
        return [(USEFUL, dimmed), *coaching(play, how_to_ask)]
    if play.shows_hint:
        game = play.game
        advice = hint(play.solver, game.board, game.challenge.stage, play.controls.invert)
        return [(VITAL, _figures(play)), (VITAL, advice)]
    # Even an empty message keeps its row, so that the lines below it stay put.
    return [(VITAL, _figures(play)), (VITAL, [(play.message or task, "plain")])]


def offer(game: Game) -> list[Phrase]:
    what = f"{game.start.size}, {words.plural(game.count, 'move')}, {_clock(game)}"
    return [("C to continue", "bold"), (what, "plain")]


def hint(
    solver: BackgroundSolver, board: Board, stage: Stage | None = None, invert: bool = False
) -> list[Phrase]:
    route = solver.route(board, stage)
    if route is None:
        return _waiting(solver, board.size)
    if route.move is None:
        return [(words.ALL_HOME, "plain")]
    return [(words.hint(board, route.move, route.length, route.proven, invert), "plain")]


def _waiting(solver: BackgroundSolver, size: Size) -> list[Phrase]:
    """Why the solver has no answer yet."""
    if solver.failure:
        return [(f"The solver failed: {solver.failure}", "plain")]
    if (done := solver.built.get(size, 1)) < 1:
        return [(words.building(size), "plain"), (words.progress(done), "plain")]
    return [("Thinking...", "dim")]


def _clock(game: Game) -> str:
    minutes, seconds = divmod(game.clock.read() // 1000, 60)
    return f"{minutes}:{seconds:02}"


def _figures(play: Play) -> list[Phrase]:
    game = play.game
    counters = [(f"Moves {game.count}", "bold"), (_clock(game), "bold")]
    return (counters if play.shows_figures else []) + _deal(game)


def _deal(game: Game) -> list[Phrase]:
    values = {"Seed": game.challenge.seed, "Depth": game.challenge.depth}
    return [(f"{name} {value}", "dim") for name, value in values.items() if value is not None]


def _win(game: Game, solver: BackgroundSolver) -> list[Phrase]:
    milliseconds = game.clock.read()
    phrases = [
        (words.solved(game.count), "bold"),
        (words.time(milliseconds, unit=True), "plain"),
        (words.pace(game.count, milliseconds), "plain"),
    ]
    route = solver.route(game.start)
    if route is None:
        return phrases + _waiting(solver, game.start.size)
    phrases.append((words.shortest(min(route.length, game.count), route.proven), "plain"))
    if game.count < route.length and not solver.busy:  # A busy solver may yet catch up.
        phrases.append((words.beats_solver(route.length), "bold"))
    return phrases


@lru_cache(maxsize=1)  # A won game stays as it is.
def _splits(game: Game) -> list[Phrase]:
    splits = splits_of(game)
    if len(splits) < 2:
        return []
    return [
        (f"{split.stage.name} {words.time(split.milliseconds, unit=True)}", "dim")
        for split in splits
    ]


def _celebration(session: Session) -> list[Phrase]:
    if session.standing and session.standing.is_first_unaided:
        return [(f"Your first {session.game.start.size} without help!", "bold")]
    return []


def _standing(session: Session, has_panel: bool) -> list[Phrase]:
    if (reason := session.unranked) is not None:
        return [(f"Not ranked: {explain(reason, session.game)}.", "plain")]
    if (standing := session.standing) is None:
        return [("Not ranked until it is saved.", "plain")]
    phrases = []
    if standing.is_best_time:
        phrases.append(("New personal best!", "bold"))
    elif standing.times.best is not None and not has_panel:
        phrases.append((f"Best {words.time(standing.times.best)}", "plain"))
    for count in AVERAGES:
        is_in_panel = has_panel and count in panel.SHOWN_AVERAGES
        if count in standing.best_averages:
            figure = "" if is_in_panel else f": {words.average(standing.best_averages[count])}"
            phrases.append((f"New best ao{count}{figure}!", "bold"))
        elif not is_in_panel and (mean := current_average(standing.times.latest, count)):
            phrases.append((f"ao{count} {words.average(mean)}", "plain"))
    return phrases
