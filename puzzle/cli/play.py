"""`puzzle`: the game, on the full screen or in line mode."""

import sys
import time
from argparse import Namespace
from functools import partial

from puzzle import __version__
from puzzle.board import Size, usual_goal
from puzzle.cli import boards
from puzzle.cli.errors import BadInput, blaming_input
from puzzle.cli.flags import Parser
from puzzle.cli.progress import StderrReporter
from puzzle.clock import Now, WakingClock
from puzzle.deal import deal
from puzzle.dialogue.play import Dialogue
from puzzle.game import Challenge, Game
from puzzle.records.errors import DamagedFileError
from puzzle.records.session import Session
from puzzle.text import words
from puzzle.text.notation import format_size
from puzzle.text.streams import warn
from puzzle.tui import loop
from puzzle.tui.bindings import Mode
from puzzle.tui.controls import LAYOUTS, Controls
from puzzle.tui.game_screen import GameScreen
from puzzle.tui.play import Play
from puzzle.tui.signals import HeldSignals

ABOUT = """\
Slide the tiles into order, with the blank last.

commands, each with its own --help:
  puzzle stats    show your bests, averages and latest games
  puzzle replay   review a game, stage by stage
  puzzle solve    print shortest solutions, or the coach's steps
  puzzle check    check a solution
  puzzle deal     print boards
"""

EXAMPLES = """\
examples:
  puzzle                       play 3x3; press ? there for the keys
  puzzle --size 4 --coach      learn to solve the 15-puzzle
  puzzle --size 5 --hover      speed-solve with the mouse
  puzzle --daily --keys wasd   today's board, for the left hand
"""


def parser() -> Parser:
    parser = Parser("puzzle [COMMAND] [options]", ABOUT, EXAMPLES)
    parser.add_deal().add_argument("--board", metavar="TEXT", help='play, say, "1 2 3/4 5 6/0 7 8"')
    parser.switch("--coach", "start with the coach on")
    parser.switch("--hover", "the pointer slides tiles without a click")
    purpose = "the letters that slide: udlr (default), wasd or hjkl"
    parser.add_argument("--keys", choices=LAYOUTS, default="udlr", metavar="KEYS", help=purpose)
    parser.switch("--invert", "keys move the blank, not a tile")
    parser.switch("--plain", "line mode: a prompt, and no full screen")
    parser.switch("--spoken", "line mode in words, for a screen reader")
    parser.add_argument("--version", action="version", version=f"puzzle {__version__}")
    return parser


def run(flags: Namespace) -> int:
    now = WakingClock(time.perf_counter)
    given = chosen_game(flags, now)
    terminal = None if flags.plain or flags.spoken else loop.open_terminal(now, flags.hover)
    if terminal is None:
        _run_lines(flags, given or Game(deal(_size(flags), flags.seed, flags.depth), now))
        return 0
    screen = game_screen(flags, given, now)
    try:
        loop.run(terminal, screen, now)
    finally:
        with HeldSignals():  # The last save may wait for a lock, and must get to report.
            _close(screen.play.session)
    _say_goodbye(screen.play)
    return 0


def chosen_game(flags: Namespace, now: Now) -> Game | None:
    """The game on --board, if there is one."""
    if flags.board is None:
        if flags.depth is not None:
            boards.check_depth(flags.depth, _size(flags))
        return None
    if flags.depth is not None:
        raise BadInput("argument --depth: not allowed with argument --board")
    with blaming_input():
        return Game(Challenge(boards.read_board(flags.board, flags.size)), now)


def game_screen(flags: Namespace, given: Game | None, now: Now) -> GameScreen:
    size = _size(flags)
    session = Session(given or Game(Challenge(usual_goal(size)), now), _to_continue(flags, given))
    first_deal = None if given else partial(deal, size, flags.seed, flags.depth)
    play = Play(session, first_deal, flags.depth, flags.coach)
    return GameScreen(play, Controls(flags.keys, flags.invert, flags.hover))


def _say_goodbye(play: Play) -> None:
    play.game.puzzle.PrintBoard()
    if play.chosen_mode is not Mode.OPENING:
        print(_command_for(play.game.challenge))
    print("Bye!")


def _run_lines(flags: Namespace, game: Game) -> None:
    if flags.keys != "udlr":
        warn(f"--keys {flags.keys} is for the full screen; here the letters stay UDLR")
    if flags.hover:
        warn("--hover is for the full screen; line mode has no pointer")
    Dialogue(game, flags.spoken, flags.invert, flags.coach, StderrReporter()).run()


def _size(flags: Namespace) -> Size:
    return flags.size or boards.DEFAULT_SIZE


def _to_continue(flags: Namespace, given: Game | None) -> dict[str, int | str | None]:
    """What a stored game must have, to fit the flags."""
    if given:
        return {"start": str(given.start)}
    size = format_size(_size(flags))
    if flags.seed is not None:
        return {"size": size, "seed": flags.seed, "depth": flags.depth}
    wanted = {"size": flags.size and size, "depth": flags.depth}
    return {column: value for column, value in wanted.items() if value is not None}


def _close(session: Session) -> None:
    if lost := session.close():
        warn(f"{session.error} To keep what was not saved, copy this:")
        for game in lost:
            print(words.replay_command(game.start, game.moves), file=sys.stderr)
    elif isinstance(session.error, DamagedFileError):  # It came too late for the screen.
        warn(session.error)


def _command_for(challenge: Challenge) -> str:
    if challenge.seed is None:
        return f'puzzle --board "{challenge.start}"'
    depth = "" if challenge.depth is None else f" --depth {challenge.depth}"
    return f"puzzle --size {format_size(challenge.start.size)} --seed {challenge.seed}{depth}"
