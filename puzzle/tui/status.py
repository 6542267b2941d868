"""The status lines under the game's board, as phrases for the view."""

from functools import lru_cache

from puzzle.board import Board, Size
from puzzle.game import Game
from puzzle.lines import Stage
from puzzle.practice.splits import splits_of
from puzzle.records.ranking import REASONS
from puzzle.records.session import Session
from puzzle.records.stats import averages
from puzzle.solver.background import BackgroundSolver
from puzzle.text import words
from puzzle.tui.bindings import Mode
from puzzle.tui.coaching import coaching
from puzzle.tui.loop import OPENING_PROMPT
from puzzle.tui.play import Play
from puzzle.tui.view import NICE, USEFUL, VITAL, Paragraph, Phrase


def paragraphs(play: Play) -> list[Paragraph]:
    if play.mode is Mode.OPENING:
        return [(VITAL, [(OPENING_PROMPT, "bold")])]
    if play.mode is not Mode.WON:
        return in_play(play)
    counters = _figures(play)
    summary = play.coach.summary if play.shows_coach else []
    if play.shows_coach:
        counters.append(("Coach on", "dim"))
    return [
        (USEFUL, counters),
        (VITAL, _win(play.game, play.solver)),
        (VITAL, [(sentence, "plain") for sentence in summary]),
        (NICE, _splits(play.game)),
        (USEFUL if summary else VITAL, _celebration(play.session) + _standing(play.session)),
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
    phrases = []
    if play.shows_figures:
        phrases += [(f"Moves {game.count}", "bold"), (_clock(game), "bold")]
    if game.challenge.seed is not None:
        phrases.append((f"Seed {game.challenge.seed}", "dim"))
    if game.challenge.depth is not None:
        phrases.append((f"Depth {game.challenge.depth}", "dim"))
    return phrases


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
    length = min(route.length, game.count)  # The player may have beaten an unproven route.
    return [*phrases, (words.shortest(length, route.proven), "plain")]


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


def _standing(session: Session) -> list[Phrase]:
    if (reason := session.unranked) is not None:
        return [(f"Not ranked: {REASONS.get(reason, 'no reason is stored')}.", "plain")]
    if session.standing is None:
        return [("Not ranked until it is saved.", "plain")]
    best, recent, _ = session.standing
    if best is None or session.game.clock.read() < best:
        phrases = [("New personal best!", "bold")]
    else:
        phrases = [(f"Best {words.time(best)}", "plain")]
    for count in (5, 12):
        if means := averages(recent, count):
            phrases.append((f"ao{count} {words.average(means[-1])}", "plain"))
    return phrases
