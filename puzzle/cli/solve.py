"""`puzzle solve`: a line of moves on stdout for each board, and everything else on stderr."""

import json
import os
import sys
from argparse import Namespace
from typing import BinaryIO

from puzzle.board import Board
from puzzle.cli import boards
from puzzle.cli.errors import BadInput, blaming_input
from puzzle.cli.flags import Parser
from puzzle.cli.solving import Solving
from puzzle.coach import method
from puzzle.deal import deal_board
from puzzle.files.board_file import read_boards
from puzzle.files.decoding import read_lines
from puzzle.text.moves import format_moves, inverted
from puzzle.text.streams import is_terminal, warn
from puzzle.text.words import plural

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx or .ods begins, and .xls

ABOUT = "Print a shortest solution of each board. Without a board, read them from stdin."

EXAMPLES = """\
examples:
  puzzle solve "8 6 7/2 5 4/3 0 1"              the hardest 3x3 board
  puzzle solve --seed 7 | puzzle --seed 7       solve a board, and play the moves
  puzzle solve --size 4 --seed 7 --coach        the steps that a person would take
  puzzle solve --file boards.txt --goal first   a course's boards, with the blank first
"""


def parser() -> Parser:
    parser = Parser("puzzle solve [BOARD] [options]", ABOUT, EXAMPLES)
    source = parser.add_deal()
    source.add_argument("text", nargs="?", metavar="BOARD", help="a board, or a scramble: R2 D L")
    source.add_argument("--board", metavar="BOARD", help="the same, as a flag")
    source.add_argument("--file", metavar="F", help="solve the boards in this file")
    parser.add_search()
    parser.switch("--coach", "print the coach's steps, not a shortest solution")
    return parser


def run(flags: Namespace) -> int:
    solving, text = Solving(flags), flags.board if flags.text is None else flags.text
    if flags.depth is not None and flags.seed is None:
        raise BadInput("--depth deals a board, so it needs --seed or --daily")
    if flags.coach and flags.time_limit is not None:
        raise BadInput("the coach does not search, so --coach takes no --time-limit")
    if flags.coach and not boards.goal_to_deal(flags.size, solving.goal).solved:
        raise BadInput("the coach knows only the usual goal, so --coach takes no other --goal")
    if text is None and flags.seed is None:
        return _solve_file(flags, solving)
    if text is not None and os.path.isfile(text):
        raise BadInput(f"{text!r} is a file; to solve its boards, use --file")
    with blaming_input():
        if text is None:
            goal = boards.goal_to_deal(flags.size, solving.goal)
            if flags.depth is not None:
                boards.check_depth(flags.depth, goal.size)
            board = deal_board(goal, flags.seed, flags.depth)
        else:
            board = boards.read_board(text, flags.size, solving.goal)
        goal = solving.goal_of(board)
    _answer(board, goal, flags, solving)
    return 0


def _solve_file(flags: Namespace, solving: Solving) -> int:
    stream = sys.stdin.buffer if flags.file in (None, "-") else _open(flags.file)
    if flags.file is None and is_terminal(sys.stdin):
        warn("type a board, such as 1 2 3/4 5 6/0 7 8; Ctrl-C ends")
    size, code, number = flags.size or boards.size_of(solving.goal), 0, 0
    for number, board in read_boards(read_lines(stream), size):
        try:
            if isinstance(board, ValueError):
                raise board
            goal = solving.goal_of(board)
        except ValueError as error:
            warn(f"line {number}: {error}")
            code = 2
        else:
            _answer(board, goal, flags, solving, f"line {number}: ")
    if not number:
        warn("the input holds no board")
    return code


def _open(path: str) -> BinaryIO:
    try:
        file = open(path, "rb")  # noqa: SIM115 - it is read to the end of the run
    except OSError as error:
        raise BadInput(f"cannot read {path!r}: {error.strerror}") from None
    if file.peek().startswith(WORKBOOKS):
        raise BadInput(f"{path!r} is in a spreadsheet's own format; save it as CSV")
    return file


def _answer(board: Board, goal: Board, flags: Namespace, solving: Solving, place: str = "") -> None:
    steps = None
    if flags.coach:
        steps = _coach_steps(board, flags.invert)
        moves = "".join(step["moves"] for step in steps)
        shortest, verdict = not moves, "the coach's way"
        lines = ["{stage}: {aim} {moves}".format(**step) for step in steps]
    else:
        solution = solving.solve(board, goal)
        moves, shortest = format_moves(inverted(solution.moves, flags.invert)), solution.shortest
        lines, verdict = [moves], "the shortest" if shortest else "not proven shortest"
    facts = {"board": str(board), "moves": moves, "length": len(moves), "shortest": shortest}
    if flags.json:
        lines = [json.dumps(facts if steps is None else facts | {"steps": steps})]
    print(*lines, sep="\n", flush=True)
    print(f"{place}{plural(len(moves), 'move')}, {verdict}", file=sys.stderr)


def _coach_steps(board: Board, invert: bool) -> list[dict[str, str]]:
    return [
        {"stage": step.stage, "aim": step.aim, "moves": format_moves(inverted(step.moves, invert))}
        for step in method.steps(board)
    ]
