"""`puzzle check`: whether some moves solve a board, and how short they could be."""

import json
import sys
from argparse import Namespace

from puzzle.classroom.marking import mark
from puzzle.cli import boards
from puzzle.cli.errors import BadInput, blaming_input
from puzzle.cli.flags import Parser
from puzzle.cli.marking_sheet import mark_sheet
from puzzle.cli.solving import CommandSolver
from puzzle.text import words
from puzzle.text.moves import parse_moves

ABOUT = """\
Check a solution, or mark a table of them. The exit code is 0 if all solve
their boards, and 1 if not."""

EXAMPLES = """\
examples:
  puzzle check "1 2 3/4 5 6/0 7 8" LL
  puzzle check "1 2 0/3 4 5/6 7 8" "['left', 'left']" --goal first --invert
  puzzle check --file class.csv > marked.csv
"""


def parser() -> Parser:
    parser = Parser("puzzle check (BOARD MOVES | --file F) [options]", ABOUT, EXAMPLES)
    board = parser.add_argument("board", metavar="BOARD", help="a board, or a scramble: R2 D L")
    moves = parser.add_argument("moves", metavar="MOVES", help="letters such as R2DL, or words")
    board.required = moves.required = False  # With nargs="?", no flag could stand between them.
    parser.add_argument(
        "--file", metavar="F", help="mark a CSV that has columns of boards and moves"
    )
    parser.add_size("the shape of a flat list of tiles, such as 5x3")
    parser.add_search()
    return parser


def run(flags: Namespace) -> int:
    solver = CommandSolver(flags)
    if flags.file is not None:
        if flags.board is not None:
            raise BadInput("--file holds the boards and the moves, so it takes no BOARD")
        return mark_sheet(flags, solver)
    if flags.moves is None:
        raise BadInput("check needs a BOARD and its MOVES, or a table of them as --file")
    with blaming_input():
        board = boards.read_board(flags.board, flags.size, solver.goal)
        moves = parse_moves(flags.moves)
        result = mark(board, moves, solver.goal, flags.invert)
        solver.goal_of(board)
    if flags.json:
        print(json.dumps(result.facts(solver.solve(board, result.goal))))
    elif result.solved:
        best = solver.solve(board, result.goal)
        print(words.solved(len(moves)))
        print(words.shortest(result.best_length(best), best.shortest))
        if result.beats(best):
            print(words.beats_solver(len(best.moves)))
    else:
        print(result.blocked or f"Not solved after {words.plural(len(moves), 'move')}.", flush=True)
        if result.hint:
            print(f"These moves would solve it {result.hint}.", file=sys.stderr)
    return 0 if result.solved else 1
