"""`puzzle`: the game, on the full screen or in line mode."""

import time
from argparse import Namespace

from puzzle import __version__
from puzzle.board import usual_goal
from puzzle.cli import BadInput, blaming_input
from puzzle.cli.flags import DEFAULT_SIZE, Parser, check_depth, read_board, warn_of_screen_flags
from puzzle.cli.progress import StderrReporter
from puzzle.clock import Now, WakingClock
from puzzle.deal import deal
from puzzle.game import Challenge, Game
from puzzle.line_mode import Dialogue, typed_lines
from puzzle.tui.loop import Loop, open_loop

ABOUT = """\
Slide the tiles into order, with the blank last.

commands, each with its own --help:
  puzzle learn    learn to solve it, in eight lessons
  puzzle drill    practise one stage, over and over
  puzzle stats    show your bests, averages and latest games
  puzzle replay   review a game, stage by stage
  puzzle solve    print shortest solutions, or the coach's steps
  puzzle check    check a solution, or mark a class's
  puzzle deal     print boards
"""

EXAMPLES = """\
examples:
  puzzle                       play 3x3; press ? there for the keys
  puzzle --size 4 --coach      the 15-puzzle, with a coach
  puzzle --size 5 --hover      speed-solve with the mouse
  puzzle --daily --keys wasd   today's board, for the left hand
"""


def parser() -> Parser:
    parser = Parser("puzzle [COMMAND] [options]", ABOUT, EXAMPLES)
    parser.add_deal().add_argument("--board", metavar="TEXT", help='play, say, "1 2 3/4 5 6/0 7 8"')
    parser.add_coach_and_hover()
    parser.add_controls()
    parser.add_argument("--version", action="version", version=f"puzzle {__version__}")
    return parser


def run(flags: Namespace) -> int:
    now = WakingClock(time.perf_counter)
    size = flags.size or DEFAULT_SIZE
    given = chosen_game(flags, now)
    check_depth(flags.depth, size)
    loop = None if flags.plain or flags.spoken else open_loop(now, flags.hover)
    if loop is None:
        _run_lines(flags, given or Game(deal(size, flags.seed, flags.depth), now))
        return 0
    with loop:
        loop.show_first_frame(given.start if given else usual_goal(size), is_dealt=bool(given))
        _run_full_screen(loop, flags, given)
    return 0


def chosen_game(flags: Namespace, now: Now) -> Game | None:
    """The game on --board, if there is one."""
    if flags.board is None:
        return None
    if flags.depth is not None:
        raise BadInput("argument --depth: not allowed with argument --board")
    with blaming_input():
        return Game(Challenge(read_board(flags.board, flags.size)), now)


def _run_full_screen(loop: Loop, flags: Namespace, given: Game | None) -> None:
    """The game's one doorway to the store and all that uses it, which the first frame can skip."""
    from puzzle.cli import full_screen

    full_screen.run(loop, flags, given)


def _run_lines(flags: Namespace, game: Game) -> None:
    warn_of_screen_flags(flags)
    reporter = StderrReporter(flags.spoken)
    Dialogue(game, flags.spoken, flags.invert, flags.coach, reporter).run(typed_lines())
