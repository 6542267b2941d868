"""`puzzle`: the game, on the full screen or in line mode."""

import time
from argparse import Namespace
from typing import TYPE_CHECKING

from puzzle import __version__
from puzzle.board import Size, usual_goal
from puzzle.cli import BadInput, blaming_input
from puzzle.cli.flags import (
    DEFAULT_SIZE,
    Parser,
    check_depth,
    choose_terminal,
    read_board,
)
from puzzle.coach.coach import Progress
from puzzle.deal import deal
from puzzle.game import Challenge
from puzzle.line_mode import GameLines, typed_lines
from puzzle.practice.source import FreePlay
from puzzle.text.notation import format_size, require_solvable
from puzzle.tui.drawing.first_frame import draw_first_frame

if TYPE_CHECKING:
    from puzzle.records.rows import Wanted
    from puzzle.tui.terminal.base import Terminal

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
  puzzle                       the menu, or any letter to play
  puzzle --size 4 --coach      the 15-puzzle, with a coach
  puzzle --daily --keys wasd   today's board, for the left hand
"""


def parser() -> Parser:
    parser = Parser("puzzle [COMMAND] [options]", ABOUT, EXAMPLES)
    parser.add_deal().add_argument("--board", metavar="TEXT", help='play, say, "1 2 3/4 5 6/0 7 8"')
    parser.switch("--coach", "start with the coach on")
    parser.add_controls()
    parser.add_argument("--version", action="version", version=f"puzzle {__version__}")
    return parser


def run(flags: Namespace) -> int:
    size = flags.size or DEFAULT_SIZE
    given = _given_board(flags)
    check_depth(flags.depth, size)
    if terminal := choose_terminal(flags):
        wanted = _wanted(flags, size)
        if not wanted:
            size = terminal.settings.size  # A seed must deal the same board on every machine.
        with terminal:
            frame, board = terminal.new_frame(), given.start if given else usual_goal(size)
            draw_first_frame(frame, board, is_dealt=bool(given), has_deal_flags=bool(wanted))
            terminal.show(frame)
            _run_full_screen(terminal, flags, given or size, wanted)
    else:
        first = given or deal(size, flags.seed, flags.depth)
        games = FreePlay(first, time.monotonic, shows_coach=flags.coach, depth=flags.depth)
        GameLines(games, flags.spoken, flags.invert).run(typed_lines())
    print("Bye!")
    return 0


def _given_board(flags: Namespace) -> Challenge | None:
    if flags.board is None:
        return None
    if flags.depth is not None:
        raise BadInput("argument --depth: not allowed with argument --board")
    with blaming_input():
        board = read_board(flags.board, flags.size)
        require_solvable(board, usual_goal(board.size))
    return Challenge(board)


def _run_full_screen(
    terminal: "Terminal", flags: Namespace, first: Challenge | Size, wanted: "Wanted"
) -> None:
    # These imports are lazy, so that the first frame waits for neither sqlite3 nor the screens.
    from puzzle.tui.screens.game import open_game

    games = FreePlay(first, terminal.now, Progress(), flags.coach, flags.seed, flags.depth)
    open_game(terminal, games, wanted).run()


def _wanted(flags: Namespace, size: Size) -> "Wanted":
    """Return the values that a stored game must have, to be offered under these flags."""
    wanted = {"size": format_size(size), "seed": flags.seed, "depth": flags.depth}
    if flags.seed is not None:  # A seed names one board, so even the defaults must match.
        return wanted
    return {name: value for name, value in wanted.items() if getattr(flags, name) is not None}
