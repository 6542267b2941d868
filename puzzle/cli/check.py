"""`puzzle check`: whether some moves solve a board, and how short they could be."""

import json
from argparse import Namespace

from puzzle.board import Blocked, follow
from puzzle.cli import boards
from puzzle.cli.errors import blaming_input
from puzzle.cli.flags import Parser
from puzzle.cli.solving import CommandSolver
from puzzle.text import words
from puzzle.text.moves import parse_moves

ABOUT = "Check a solution. The exit code is 0 if it solves the board, and 1 if not."

EXAMPLES = """\
examples:
  puzzle check "1 2 3/4 5 6/0 7 8" LL
  puzzle check "1 2 0/3 4 5/6 7 8" "['left', 'left']" --goal first --invert
"""


def parser() -> Parser:
    parser = Parser("puzzle check BOARD MOVES [options]", ABOUT, EXAMPLES)
    parser.add_argument("board", metavar="BOARD", help="a board, or a scramble: R2 D L")
    parser.add_argument("moves", metavar="MOVES", help="letters such as R2DL, or words")
    parser.add_size("the shape of a flat list of tiles, such as 5x3")
    parser.add_search()
    return parser


def run(flags: Namespace) -> int:
    solver = CommandSolver(flags)
    with blaming_input():
        board = boards.read_board(flags.board, flags.size, solver.goal)
        moves = parse_moves(flags.moves)
        goal = solver.goal_of(board)
    try:
        solved = follow(board, moves, flags.invert) == goal
        blocked = None
    except Blocked as error:
        solved = False
        blocked = error
    if not solved and not flags.json:
        print(blocked or f"Not solved after {words.plural(len(moves), 'move')}.")
        return 1

    best = solver.solve(board, goal)
    best_length = len(best.moves)
    if solved:  # The moves that were handed in may beat an unproven solution.
        best_length = min(best_length, len(moves))
    if flags.json:
        facts = {
            "solved": solved,
            "length": len(moves),
            "blocked": blocked.number if blocked else None,
            "best_length": best_length,
            "best_is_shortest": best.shortest,
        }
        print(json.dumps(facts))
    else:
        print(words.solved(len(moves)))
        print(words.shortest(best_length, best.shortest))
    return 0 if solved else 1
