"""`puzzle check --file`: the marked table on stdout, and a tally on stderr."""

import io
import json
import sys
from argparse import Namespace
from collections import Counter
from functools import cache

from puzzle.classroom.files import open_file
from puzzle.classroom.marking import Mark, mark
from puzzle.classroom.sheet import Row, Sheet
from puzzle.cli import boards
from puzzle.cli.errors import blaming_input
from puzzle.cli.progress import Progress
from puzzle.cli.solving import CommandSolver
from puzzle.solver.solution import Solution
from puzzle.text.moves import parse_moves
from puzzle.text.notation import parse_board
from puzzle.text.streams import is_terminal, warn
from puzzle.text.words import plural

RESULTS = ("solved", "not solved", "blocked", "unreadable")


def mark_sheet(flags: Namespace, solver: CommandSolver) -> int:
    with blaming_input():
        sheet = Sheet(open_file(flags.file), flags.size or boards.size_of(solver.goal))
    marker = Marker(sheet, solver, flags.invert)
    if flags.json:
        for row in sheet.answers:
            print(json.dumps(marker.facts(row) | {"line": row.line}), flush=True)
    else:
        _print_table(sheet, marker)
    columns = map(sheet.name_of, (sheet.board_column, sheet.moves_column))
    print("Boards are in {}, and moves in {}.".format(*columns), file=sys.stderr)
    for column in sheet.other_board_columns:
        warn(f"the boards in {sheet.name_of(column)} are passed over; a goal is given as --goal")
    tally = ", ".join(f"{marker.tally[result]} {result}" for result in RESULTS)
    hints = [f"{count} would be solved {hint}." for hint, count in marker.hints.most_common()]
    print(f"{plural(len(sheet.answers), 'answer')}: {tally}.", *hints, file=sys.stderr)
    return 0 if marker.tally["solved"] == len(sheet.answers) else 1


class Marker:
    def __init__(self, sheet: Sheet, solver: CommandSolver, invert: bool) -> None:
        self.tally = Counter[str]()
        self.hints = Counter[str]()
        self._sheet = sheet
        self._solver = solver
        self._invert = invert
        # A whole class may answer the same few boards.
        self._parse_board = cache(parse_board)
        self._solve = cache(solver.solve)

    def facts(self, row: Row) -> dict[str, object]:
        try:
            result, best = self._mark(row)
        except ValueError as error:
            return {"solved": False, "error": str(error)}
        return result.facts(best)

    def cells(self, row: Row) -> list[str]:
        """Its result, its length and the shortest."""
        try:
            result, best = self._mark(row)
        except ValueError as error:
            return [f"unreadable: {error}", "", ""]
        text = _verdict(result)
        text += f" at move {result.blocked.number}" if result.blocked else ""
        text += f" (would be solved {result.hint})" if result.hint else ""
        text += f" (beats the solver's {len(best.moves)})" if result.beats(best) else ""
        shortest = f"{'' if best.shortest else 'at most '}{result.best_length(best)}"
        return [text, str(result.length), shortest]

    def _mark(self, row: Row) -> tuple[Mark, Solution]:
        try:
            board_text, moves_text = self._sheet.answer_in(row)
            if not board_text:
                raise ValueError("there is no board")
            board = self._parse_board(board_text, self._sheet.size)
            result = mark(board, parse_moves(moves_text), self._solver.goal, self._invert)
            self._solver.goal_of(board)
        except ValueError:
            self.tally["unreadable"] += 1
            raise
        self.tally[_verdict(result)] += 1
        if result.hint:
            self.hints[result.hint] += 1
        return result, self._solve(board, result.goal)


def _verdict(result: Mark) -> str:
    return "solved" if result.solved else "blocked" if result.blocked else "not solved"


def _print_table(sheet: Sheet, marker: Marker) -> None:
    added = {sheet.header.line: ["result", "length", "shortest"]} if sheet.header else {}
    progress = Progress("Marking.")
    for count, row in enumerate(sheet.answers, 1):
        added[row.line] = marker.cells(row)
        progress(count / len(sheet.answers))
    if isinstance(sys.stdout, io.TextIOWrapper) and not is_terminal(sys.stdout):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
        if sheet.needs_byte_order_mark:  # Without one, Excel does not expect UTF-8.
            print("\ufeff", end="")
    for row in sheet.rows:
        sheet.write_row(sys.stdout, row, added.get(row.line, []))
    sys.stdout.flush()
