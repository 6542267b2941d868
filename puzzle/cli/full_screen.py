"""Sets up and runs the full screen, from the second frame to "Bye!"."""

import sys
from argparse import Namespace
from functools import partial

from puzzle.board import Size, usual_goal
from puzzle.cli.flags import DEFAULT_SIZE
from puzzle.clock import Now
from puzzle.deal import deal
from puzzle.game import Challenge, Game
from puzzle.practice.drill import Drill
from puzzle.records.session import Session, Wanted
from puzzle.text import words
from puzzle.text.notation import format_size
from puzzle.text.output import warn
from puzzle.tui.bindings import Mode
from puzzle.tui.drill_play import DrillPlay
from puzzle.tui.loop import Loop
from puzzle.tui.play import Play
from puzzle.tui.screen import Screen
from puzzle.tui.screens.drill import DrillScreen
from puzzle.tui.screens.game import GameScreen
from puzzle.tui.screens.review import ReviewScreen
from puzzle.tui.terminal.keys import Controls


def run(loop: Loop, flags: Namespace, given: Game | None) -> None:
    screen = game_screen(flags, given, loop.now)
    _run_and_leave(loop, screen, first=screen)


def run_lessons(loop: Loop, flags: Namespace) -> None:
    screen = screen_behind_lessons(flags, loop.now)
    _run_and_leave(loop, screen, first=screen.open_lessons(flags.lesson))


def run_drill(loop: Loop, flags: Namespace, drill: Drill) -> None:
    screen = drill_screen(flags, drill)
    run_and_close(loop, screen, screen.play.session)
    print("Bye!")


def run_and_close(loop: Loop, first: Screen, session: Session) -> None:
    try:
        loop.run(first, session)
    finally:
        _close(session)


def game_screen(flags: Namespace, given: Game | None, now: Now) -> GameScreen:
    """A given game starts at once. Otherwise the solved board shows, until a key deals."""
    size = flags.size or DEFAULT_SIZE
    game = given or Game(Challenge(usual_goal(size)), now)
    first_deal = None if given else partial(deal, size, flags.seed, flags.depth)
    session = Session(game, _wanted(flags, given, size))
    controls = Controls(flags.keys, flags.invert, flags.hover)
    return GameScreen(Play(session, controls, first_deal, flags.depth, flags.coach), flags.seed)


def screen_behind_lessons(flags: Namespace, now: Now) -> GameScreen:
    size = Size(4, 4)
    session = Session(Game(Challenge(usual_goal(size)), now), wanted={})
    controls = Controls(flags.keys, flags.invert, hover=False)
    return GameScreen(Play(session, controls, partial(deal, size, flags.seed)), flags.seed)


def drill_screen(flags: Namespace, drill: Drill) -> DrillScreen:
    controls = Controls(flags.keys, flags.invert, flags.hover)
    play = DrillPlay(drill, behind=_idle_play(controls, drill.now))
    play.shows_coach = flags.coach
    return DrillScreen(play)


def review_screen(game: Game, is_timed: bool, invert: bool) -> ReviewScreen:
    controls = Controls("udlr", invert, hover=False)
    return ReviewScreen(game, _idle_play(controls, game.clock.now), is_timed)


def _idle_play(controls: Controls, now: Now) -> Play:
    """One with no game to save or to offer, for a drill or a review that no game has led to."""
    return Play(Session(Game(Challenge(usual_goal(DEFAULT_SIZE)), now)), controls, first_deal=None)


def _run_and_leave(loop: Loop, screen: GameScreen, first: Screen) -> None:
    """Leave behind the command that goes on from here."""
    play = screen.play
    run_and_close(loop, first, play.session)
    if screen.course:
        print(screen.course.how_to_resume())
    else:
        play.game.puzzle.PrintBoard()
        if play.chosen_mode is not Mode.OPENING:
            print(_command_for(play.game.challenge))
    print("Bye!")


def _wanted(flags: Namespace, given: Game | None, size: Size) -> Wanted:
    """What a stored game must have, to be offered under these flags."""
    if given:
        return {"start": str(given.start)}
    if flags.seed is not None:  # A seed names one board, so even the defaults must match.
        return {"size": format_size(size), "seed": flags.seed, "depth": flags.depth}
    wanted: dict[str, int | str] = {}
    if flags.size:
        wanted["size"] = format_size(size)
    if flags.depth is not None:
        wanted["depth"] = flags.depth
    return wanted


def _close(session: Session) -> None:
    lost = session.close()
    if session.damage:  # The screen's notice is gone by now, and the file's name with it.
        warn(session.damage)
    if lost:
        warn(f"{session.error} To keep what was not saved, copy this:")
        for game in lost:
            print(words.replay_command(game.start, game.moves), file=sys.stderr)
    elif session.has_unsaved_progress:
        warn(f"{session.error} Your latest progress in learning was not saved.")


def _command_for(challenge: Challenge) -> str:
    if challenge.seed is None:
        return f'puzzle --board "{challenge.start}"'
    depth = "" if challenge.depth is None else f" --depth {challenge.depth}"
    return f"puzzle --size {format_size(challenge.start.size)} --seed {challenge.seed}{depth}"
