"""The command line's grammar and its help."""

from __future__ import annotations

import argparse
import time
from functools import partial

from puzzle import SlidingPuzzle, __version__
from puzzle.notation import SIZES
from puzzle.solver import TIME_LIMIT

TYPE_CHECKING = False  # typing is slow to import
if TYPE_CHECKING:
    from typing import NoReturn

ABOUT = """\
Slide the tiles into order, with the blank last.

other commands, each with its own --help:
  puzzle solve    print shortest solutions
  puzzle stats    show your bests, averages and latest games
  puzzle replay   step through a game, and see its mistakes
"""

EXAMPLES = """\
examples:
  puzzle                               play 3x3; press ? there for the keys
  puzzle --size 4 --seed 42            the same 4x4 board on every machine
  puzzle --daily --keys wasd           today's board, for the left hand
  puzzle --board "1 2 3/4 5 6/0 7 8"   a board of your own
  puzzle solve --seed 7                a shortest solution
"""

SOLVE_EXAMPLES = """\
examples:
  puzzle solve "8 6 7/2 5 4/3 0 1"          the hardest 3x3 board
  puzzle solve --seed 7 | puzzle --seed 7   solve a board, and play the moves
  puzzle solve --file boards.txt --json     one board a line, or grids
"""

STATS_EXAMPLES = """\
examples:
  puzzle stats --size 4             your 4x4 records
  puzzle stats --json > games.json  every game, for another program
"""

REPLAY_EXAMPLES = """\
examples:
  puzzle replay                   the latest game that you solved
  puzzle replay 12 > review.txt   game 12's mistakes, as text
"""


class BadInput(Exception):
    """The flags or the input are at fault, which is exit code 2."""


class Parser(argparse.ArgumentParser):
    def __init__(self, command: str, description: str, examples: str) -> None:
        # Without a width, argparse imports the slow shutil to measure one.
        layout = partial(argparse.RawDescriptionHelpFormatter, width=79)
        super().__init__(command, None, description, examples, [], layout, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        if message.startswith("unrecognized"):
            message += " (a command comes first, and a board needs quotes; see --help)"
        raise BadInput(message)

    def add_size(self, purpose: str) -> None:
        self.add_argument("--size", type=int, choices=SIZES, help=purpose)

    def add_deal(self) -> argparse._MutuallyExclusiveGroup:
        """Add the flags that deal a board. Other sources of a board join the group returned."""
        self.add_size("3x3 (the default) or 4x4")
        source = self.add_mutually_exclusive_group()
        source.add_argument("--seed", type=number, metavar="N", help="deal this seed's board")
        source.add_argument("--daily", action="store_true", help="use today's date as the seed")
        return source


def number(text: str) -> int:
    if not 0 <= int(text) < 2**63:
        raise argparse.ArgumentTypeError("it must be from 0 to 2^63-1")
    return int(text)


def seconds(text: str) -> float:
    if not float(text) >= 0:  # which refuses "nan" too
        raise argparse.ArgumentTypeError("a time limit is 0 or more seconds")
    return float(text)


def read_board(text: str, size: int | None) -> SlidingPuzzle:
    """The board in the text, which must agree with --size if that was given."""
    try:
        puzzle = SlidingPuzzle.from_text(text)
    except ValueError as error:
        raise BadInput(error) from None
    found = len(puzzle.theBoard)
    if size not in (None, found):
        raise BadInput(f"the board is {found}x{found}, but --size is {size}")
    return puzzle


def play_parser() -> Parser:
    parser = Parser("puzzle", ABOUT, EXAMPLES)
    parser.add_deal().add_argument("--board", metavar="TEXT", help="play this board")
    parser.add_argument("--plain", action="store_true", help="line mode: a prompt, no full screen")
    parser.add_argument(
        "--keys",
        choices=("udlr", "wasd", "hjkl"),
        default="udlr",
        help="the letters that slide (default udlr); arrows always work",
    )
    parser.add_argument("--invert", action="store_true", help="keys move the blank, not a tile")
    parser.add_argument("--version", action="version", version=f"puzzle {__version__}")
    return parser


def solve_parser() -> Parser:
    about = "Print a shortest solution of each board. Without a board, read them from stdin."
    parser = Parser("puzzle solve", about, SOLVE_EXAMPLES)
    source = parser.add_deal()
    source.add_argument("--file", metavar="F", help="solve the boards in this file")
    source.add_argument("board", nargs="?", metavar="BOARD", help="solve this board")
    parser.add_argument("--json", action="store_true", help="print a JSON object for each board")
    parser.add_argument(
        "--time-limit",
        type=seconds,
        default=TIME_LIMIT,
        metavar="SECONDS",
        help=f"the search time for a board (default {TIME_LIMIT}, 0 for no limit)",
    )
    return parser


def stats_parser() -> Parser:
    parser = Parser("puzzle stats", "Show your bests, averages and latest games.", STATS_EXAMPLES)
    parser.add_size("only this size")
    parser.add_argument("--json", action="store_true", help="print the figures and every game")
    return parser


def replay_parser() -> Parser:
    parser = Parser("puzzle replay", "Step through a game, and see its mistakes.", REPLAY_EXAMPLES)
    parser.add_argument("id", nargs="?", type=number, metavar="ID", help="from puzzle stats")
    return parser


def parse(argv: list[str]) -> tuple[str, argparse.Namespace]:
    """The command's name and its flags. Only its own parser is built, for a quick start."""
    parsers = {"solve": solve_parser, "stats": stats_parser, "replay": replay_parser}
    if argv and argv[0] in parsers:
        command, flags = argv[0], parsers[argv[0]]().parse_args(argv[1:])
    else:
        command, flags = "play", play_parser().parse_args(argv)
    if getattr(flags, "daily", False):
        flags.seed = int(time.strftime("%Y%m%d"))
    return command, flags
