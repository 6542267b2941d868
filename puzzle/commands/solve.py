"""`puzzle solve`: a line of moves on stdout for each board, and everything else on stderr."""

import json
import os
import sys
from argparse import Namespace

from puzzle import SlidingPuzzle, solve
from puzzle.commands import show_progress
from puzzle.commands.board_file import split_boards
from puzzle.flags import BadInput, read_board
from puzzle.notation import format_moves, plural
from puzzle.streams import is_terminal, read_lines, warn


def run(flags: Namespace) -> int:
    if flags.board is not None:
        if os.path.isfile(flags.board):
            raise BadInput(f"{flags.board!r} is a file; to solve its boards, use --file")
        _answer(read_board(flags.board, flags.size), flags)
        return 0
    try:
        stream = sys.stdin.buffer if flags.file in (None, "-") else open(flags.file, "rb")  # noqa: SIM115
    except OSError as error:
        raise BadInput(f"cannot read {flags.file!r}: {error.strerror}") from None
    if flags.file is None and is_terminal(sys.stdin):
        warn("type a board, such as 1 2 3/4 5 6/0 7 8; Ctrl-C ends")
    code = number = 0
    for number, text in split_boards(read_lines(stream)):
        try:
            _answer(read_board(text, flags.size), flags, f"line {number}: ")
        except BadInput as error:
            warn(f"line {number}: {error}")
            code = 2
    if not number:
        warn("the input holds no board")
    return code


def _answer(puzzle: SlidingPuzzle, flags: Namespace, place: str = "") -> None:
    from puzzle.solver import tables

    tables.load(len(puzzle.theBoard), show_progress)
    solution = solve(puzzle, flags.time_limit)
    moves, shortest = format_moves(solution.moves), solution.shortest
    facts = {"board": str(puzzle), "moves": moves, "length": len(moves), "shortest": shortest}
    print(json.dumps(facts) if flags.json else moves, flush=True)
    verdict = "the shortest" if shortest else "not proven shortest within the time limit"
    print(f"{place}{plural(len(moves), 'move')}, {verdict}", file=sys.stderr)
