"""The command line's grammar and its help."""

from __future__ import annotations

import argparse
import time
from functools import partial

from puzzle import SlidingPuzzle, __version__
from puzzle.notation import SIZES

TYPE_CHECKING = False  # typing is slow to import
if TYPE_CHECKING:
    from typing import NoReturn

EXAMPLES = """\
examples:
  puzzle                               play 3x3; press ? there for the keys
  puzzle --size 4 --seed 42            the same 4x4 board on every machine
  puzzle --daily --keys wasd           today's board, for the left hand
  puzzle --board "1 2 3/4 5 6/0 7 8"   a board of your own
"""


class BadInput(Exception):
    """The flags or the input are at fault, which is exit code 2."""


class Parser(argparse.ArgumentParser):
    def __init__(self, command: str, description: str, examples: str) -> None:
        # Without a width, argparse imports the slow shutil to measure one.
        layout = partial(argparse.RawDescriptionHelpFormatter, width=79)
        super().__init__(command, None, description, examples, [], layout, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        raise BadInput(message)

    def add_size(self, purpose: str) -> None:
        self.add_argument("--size", type=int, choices=SIZES, help=purpose)

    def add_deal(self) -> argparse._MutuallyExclusiveGroup:
        """Add the flags that deal a board. Other sources of a board join the group returned."""
        self.add_size("3x3 (the default) or 4x4")
        source = self.add_mutually_exclusive_group()
        source.add_argument("--seed", type=seed, metavar="N", help="deal the board with this seed")
        source.add_argument("--daily", action="store_true", help="use today's date as the seed")
        return source


def seed(text: str) -> int:
    if not 0 <= int(text) < 2**63:
        raise argparse.ArgumentTypeError("a seed runs from 0 to 2^63-1")
    return int(text)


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
    parser = Parser("puzzle", "Slide the tiles into order, with the blank last.", EXAMPLES)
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


def parse(argv: list[str]) -> argparse.Namespace:
    flags = play_parser().parse_args(argv)
    if flags.daily:
        flags.seed = int(time.strftime("%Y%m%d"))
    return flags
