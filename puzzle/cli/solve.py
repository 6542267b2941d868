"""`puzzle solve`: a line of moves on stdout for each board, and everything else on stderr."""

import json
import os
import sys
from argparse import Namespace

from puzzle.board import Board
from puzzle.classroom.board_file import BoardFile
from puzzle.cli import BadInput, blaming_input
from puzzle.cli.flags import CommandSolver, Parser, check_depth, goal_to_deal, read_board, size_of
from puzzle.coach import method
from puzzle.deal import deal_board
from puzzle.text.files import open_file, read_lines
from puzzle.text.notation import format_moves, inverted
from puzzle.text.output import is_terminal, warn
from puzzle.text.words import plural

MOST_ERRORS = 10  # The rest are only counted.

ABOUT = "Print a shortest solution of each board. Without a board, read them from stdin."

EXAMPLES = """\
examples:
  puzzle solve "8 6 7/2 5 4/3 0 1"              the hardest 3x3 board
  puzzle solve --seed 7 | puzzle --seed 7       solve a board, and play the moves
  puzzle solve --size 4 --seed 7 --coach        the steps that a person would take
  puzzle solve --file boards.txt --goal first   a course's boards, with the blank first
  puzzle solve --file pairs.txt --goal next     each board is followed by its goal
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
    text = flags.board if flags.text is None else flags.text
    reads_file = text is None and flags.seed is None
    solver = CommandSolver(flags, may_read_goals=reads_file and not flags.coach)
    if flags.depth is not None and flags.seed is None:
        raise BadInput("--depth deals a board, so it needs --seed or --daily")
    if flags.coach and flags.time_limit is not None:
        raise BadInput("the coach does not search, so --coach takes no --time-limit")
    if flags.coach and not goal_to_deal(flags.size, solver.goal).solved:
        raise BadInput("the coach knows only the usual goal, so --coach takes no other --goal")
    if reads_file:
        return _solve_file(flags, solver)
    if text is not None and os.path.isfile(text):
        raise BadInput(f"{text!r} is a file; to solve its boards, use --file")
    with blaming_input():
        if text is None:
            goal = goal_to_deal(flags.size, solver.goal)
            check_depth(flags.depth, goal.size)
            board = deal_board(goal, flags.seed, flags.depth)
        else:
            board = read_board(text, flags.size, solver.goal)
        goal = solver.goal_of(board)
    _answer(board, goal, flags, solver)
    return 0


def _solve_file(flags: Namespace, solver: CommandSolver) -> int:
    """A bad board is reported, and the others are still solved."""
    with blaming_input():
        stream = open_file("-" if flags.file is None else flags.file)
    if flags.file is None and is_terminal(sys.stdin):
        warn("type a board, such as 1 2 3/4 5 6/0 7 8; Ctrl-C ends")
    file = BoardFile(read_lines(stream), flags.size or size_of(solver.goal))
    errors = 0
    line = None
    for lines, board, _, own_goal in file.pairs() if solver.is_goal_next else file.boards():
        line = lines[0].number
        try:
            if isinstance(board, ValueError):
                raise board
            goal = solver.goal_of(board, own_goal)
        except ValueError as error:
            errors += 1
            if errors <= MOST_ERRORS:
                warn(f"line {line}: {error}")
        else:
            _answer(board, goal, flags, solver, line)
    if errors > MOST_ERRORS:
        warn(f"and {plural(errors - MOST_ERRORS, 'more error')}")
    if line is None:
        warn("the input holds no board")
    for note in file.notes:
        print(note, file=sys.stderr)
    return 2 if errors else 0


def _answer(
    board: Board, goal: Board, flags: Namespace, solver: CommandSolver, line: int | None = None
) -> None:
    if flags.coach:
        steps = [_coach_step(step, flags.invert) for step in method.steps(board)]
        letters = "".join(step["moves"] for step in steps)
        facts = _facts(board, letters, is_shortest=not letters) | {"steps": steps}
        text = "\n".join("{stage}: {aim} {moves}".format(**step) for step in steps)
        verdict = "the coach's way"
    else:
        solution = solver.solve(board, goal)
        letters = format_moves(inverted(solution.moves, flags.invert))
        facts = _facts(board, letters, solution.shortest)
        text = letters
        verdict = "the shortest" if solution.shortest else "not proven shortest"
    place = f"line {line}: " if line else ""
    if line:
        facts["line"] = line
    print(json.dumps(facts) if flags.json else text, flush=True)
    print(f"{place}{plural(len(letters), 'move')}, {verdict}", file=sys.stderr)


def _facts(board: Board, letters: str, is_shortest: bool) -> dict[str, object]:
    return {"board": str(board), "moves": letters, "length": len(letters), "shortest": is_shortest}


def _coach_step(step: method.Step, invert: bool) -> dict[str, str]:
    moves = format_moves(inverted(step.moves, invert))
    return {"stage": step.stage, "aim": step.aim, "moves": moves, "skill": step.skill}
