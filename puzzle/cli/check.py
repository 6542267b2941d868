"""`puzzle check`: whether an answer solves a board, or a whole sheet of answers marked."""

import json
import sys
from argparse import Namespace
from collections import Counter
from contextlib import nullcontext
from functools import cache
from typing import TextIO

from puzzle.board import Board
from puzzle.classroom.marks import NO_ANSWER, RESULTS, mark
from puzzle.classroom.sheet import LIMIT, Sheet
from puzzle.cli import BadInput, blaming_input
from puzzle.cli.flags import CommandSolver, Parser, read_board, size_of
from puzzle.signals import exit_cleanly_on_signals
from puzzle.text import words
from puzzle.text.answers import read_answer
from puzzle.text.files import read_text, replacing, write_text
from puzzle.text.notation import goal_for
from puzzle.text.output import ProgressBar, is_terminal, warn

USAGE = """\
puzzle check BOARD MOVES [options]
       puzzle check [BOARD] --file F [options]"""

ABOUT = """\
Check a solution, or mark a table of them. The exit code is 0 if all solve
their boards, and 1 if not. A column C is a header, or a number from 1."""

EXAMPLES = """\
examples:
  puzzle check "1 2 3/4 5 6/0 7 8" LL
  puzzle check "1 2 0/3 4 5/6 7 8" "['left', 'left']" --goal first --invert
  puzzle check --file class.csv --output marked.csv
  puzzle check "1 2 3/4 5 6/0 7 8" --file form.csv --moves-column 3
"""


def parser() -> Parser:
    parser = Parser(USAGE, ABOUT, EXAMPLES)
    board = parser.add_argument("board", metavar="BOARD", help="a board, or a scramble: R2 D L")
    moves = parser.add_argument("moves", metavar="MOVES", help="letters, words, or tiles' numbers")
    board.required = moves.required = False  # With nargs="?", no flag could stand between them.
    parser.add_argument("--file", metavar="F", help="mark a CSV; with BOARD, every row answers it")
    parser.add_argument("--board-column", metavar="C", help="the column that holds the boards")
    parser.add_argument("--moves-column", metavar="C", help="the column that holds the answers")
    parser.add_argument("--output", metavar="F", help="write the marked sheet to this file")
    parser.add_size("the shape of a flat list of tiles, such as 5x3")
    parser.add_search()
    return parser


def run(flags: Namespace) -> int:
    solver = CommandSolver(flags)
    if (flags.file is None) == (flags.moves is None):
        raise BadInput("check needs either a BOARD and its MOVES, or a table of answers as --file")
    if flags.file is None and {flags.board_column, flags.moves_column, flags.output} != {None}:
        raise BadInput("--board-column, --moves-column and --output need --file")
    if flags.board is not None and flags.board_column is not None:
        raise BadInput("every row answers BOARD, so there is no --board-column")
    with blaming_input():
        if flags.board is None:
            return _check_sheet(None, flags, solver)
        board = read_board(flags.board, flags.size, solver.goal)
        return (_check_one if flags.file is None else _check_sheet)(board, flags, solver)


def _check_one(board: Board, flags: Namespace, solver: CommandSolver) -> int:
    goal = goal_for(board.size, solver.goal)
    try:  # Read the answer first, to tell an unreadable answer from an unsolvable board.
        read_answer(flags.moves, board, flags.invert, goal=goal)
    except ValueError as error:
        raise BadInput(f"unreadable: {error}") from None
    result = mark(board, flags.moves, solver.goal, flags.invert)
    solver.goal_of(board)  # This names the default goal on stderr.
    if flags.json:
        print(json.dumps(result.facts(solver.solve(board, goal))))
    elif result.solved:
        best = solver.solve(board, goal)
        print(words.solved(result.length))
        print(words.shortest(result.best_length(best), best.shortest))
        if result.beats(best):
            print(words.beats_solver(len(best.moves)))
    else:
        moves = words.plural(result.length, "move")
        print(result.blocked or f"Not solved after {moves}.", flush=True)
        if result.hint:
            print(f"These moves would solve it {result.hint}.", file=sys.stderr)
    return 0 if result.solved else 1


def _check_sheet(board: Board | None, flags: Namespace, solver: CommandSolver) -> int:
    size = flags.size or size_of(solver.goal)
    sheet = Sheet(read_text(flags.file, LIMIT), size, board, solver.goal, flags.invert)
    sheet.find_columns(flags.board_column, flags.moves_column)
    if board:
        solver.goal_of(board)  # Fail now on an unsolvable BOARD, and not once for each student.
    is_printed = flags.output in (None, "-")
    if not is_printed:
        exit_cleanly_on_signals()
    with nullcontext(sys.stdout) if is_printed else replacing(flags.output, flags.file) as output:
        tally, hints = _mark_rows(sheet, flags, solver, output)
    place = f"Boards are in {sheet.boards}, and moves" if sheet.boards else "Moves are"
    header = f"Line {sheet.header.line} is the header. " if sheet.header else ""
    print(f"{header}{place} in {sheet.moves}.", file=sys.stderr)
    for column in sheet.board_like:
        if column != sheet.boards:
            warn(f"the boards in {column} are passed over; see --board-column and --goal")
    counts = ", ".join(f"{tally[result]} {result}" for result in RESULTS)
    others = [f"{count} would be solved {hint}." for hint, count in hints.most_common() if hint]
    print(f"{words.plural(len(sheet.answers), 'answer')}: {counts}.", *others, file=sys.stderr)
    return 0 if tally["solved"] == len(sheet.answers) else 1


def _mark_rows(
    sheet: Sheet, flags: Namespace, solver: CommandSolver, output: TextIO
) -> tuple[Counter[str], Counter[str]]:
    """Write the marks, and count each result and each hint."""
    tally, hints = Counter[str](), Counter[str]()
    # A whole class may answer the same few boards.
    solve = cache(lambda board: solver.solve(board, solver.goal_of(board)))
    added = {}
    progress = ProgressBar("Marking.")
    for count, row in enumerate(sheet.answers, 1):
        try:
            board, answer = sheet.board_and_answer(row)
            result = mark(board, answer, solver.goal, flags.invert) if answer else NO_ANSWER
            best = solve(board)
            facts, added[row.line] = result.facts(best), result.cells(best)
            tally[result.verdict] += 1
            hints[result.hint] += 1
        except ValueError as error:
            facts = {"solved": False, "error": str(error).encode(errors="replace").decode()}
            added[row.line] = [f"unreadable: {error}", "", ""]
            tally["unreadable"] += 1
        if flags.json:
            print(json.dumps(facts | {"line": row.line}), file=output, flush=True)
        else:
            progress.show(count / len(sheet.answers))
    if not flags.json:
        write_text(output, sheet.as_text(added, is_terminal(output)))
    return tally, hints
