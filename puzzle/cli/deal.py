"""`puzzle deal`: prints boards, one a line."""

import sys
from argparse import Namespace

from puzzle.cli import boards
from puzzle.cli.errors import BadInput, blaming_input
from puzzle.cli.flags import Parser
from puzzle.cli.progress import Progress
from puzzle.deal import SEEDS, deal_board, pick_seed
from puzzle.text.goals import parse_goal
from puzzle.text.streams import is_terminal

ABOUT = "Print boards, one a line. Each has the seed of the one before, plus 1."

EXAMPLES = """\
examples:
  puzzle deal --size 4 --seed 42
  puzzle deal --depth 12 --goal first --count 20 > exercise.txt
"""


def parser() -> Parser:
    parser = Parser("puzzle deal [options]", ABOUT, EXAMPLES)
    parser.add_deal()
    parser.add_goal()
    parser.add_argument("--count", type=int, default=1, metavar="N", help="how many (default 1)")
    return parser


def run(flags: Namespace) -> int:
    first = pick_seed() if flags.seed is None else flags.seed
    if flags.count < 1 or first + flags.count - 1 not in SEEDS:
        raise BadInput("--count must be 1 or more, and keep the last seed within 2^63-1")
    with blaming_input():
        named = None if flags.goal is None else parse_goal(flags.goal, flags.size)
        goal = boards.goal_to_deal(flags.size, named)
    boards.check_depth(flags.depth, goal.size)
    if flags.seed is None:
        print(f"Seed {first}", file=sys.stderr)
    progress = Progress("Dealing.")
    for count in range(flags.count):
        print(deal_board(goal, first + count, flags.depth), flush=True)
        if not is_terminal(sys.stdout):  # There, the boards themselves show the progress.
            progress((count + 1) / flags.count)
    return 0
