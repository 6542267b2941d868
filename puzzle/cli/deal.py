"""`puzzle deal`: prints boards, one a line."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator

from puzzle.board import Board
from puzzle.cli import BadInput, blaming_input
from puzzle.cli.flags import Parser, check_depth, goal_to_deal
from puzzle.deal import SEEDS, deal_board, pick_seed
from puzzle.text.notation import parse_goal
from puzzle.text.output import ProgressBar, is_terminal
from puzzle.text.words import plural

REPEATS_FOR_EACH_BOARD = 20  # The more boards there are, the longer the last takes to come up.

ABOUT = "Print boards, one a line. Each has the seed of the one before, plus 1."

EXAMPLES = """\
examples:
  puzzle deal --size 4 --seed 42
  puzzle deal --depth 12 --goal first --count 20 --unique > exercise.txt
"""


def parser() -> Parser:
    parser = Parser("puzzle deal [options]", ABOUT, EXAMPLES)
    parser.add_deal()
    parser.add_goal()
    parser.add_argument("--count", type=int, default=1, metavar="N", help="how many (default 1)")
    parser.switch("--unique", "pass over a board that has been printed already")
    return parser


def run(flags: Namespace) -> int:
    first = pick_seed() if flags.seed is None else flags.seed
    if flags.count < 1 or first + flags.count - 1 not in SEEDS:
        raise BadInput("--count must be 1 or more, and keep the last seed within 2^63-1")
    with blaming_input():
        named = None if flags.goal is None else parse_goal(flags.goal, flags.size)
        goal = goal_to_deal(flags.size, named)
    check_depth(flags.depth, goal.size)
    if flags.seed is None:
        print(f"Seed {first}", file=sys.stderr)
    progress = ProgressBar("Dealing.")
    dealt = (deal_board(goal, seed, flags.depth) for seed in SEEDS[first:])
    count = 0
    for count, board in enumerate(_different(dealt) if flags.unique else dealt, 1):
        print(board, flush=True)
        if not is_terminal(sys.stdout):  # On a terminal, the boards themselves show the progress.
            progress.show(count / flags.count)
        if count == flags.count:
            return 0
    found = plural(count, "different board")
    raise BadInput(f"found only {found}, not {flags.count}; try a larger --size or another --depth")


def _different(dealt: Iterable[Board]) -> Iterator[Board]:
    """Yield each board once. Stop after so many repeats that a new board is most unlikely."""
    seen: set[Board] = set()
    repeats = 0
    for board in dealt:
        repeats = repeats + 1 if board in seen else 0
        if not repeats:
            seen.add(board)
            yield board
        elif repeats > REPEATS_FOR_EACH_BOARD * len(seen):
            return
