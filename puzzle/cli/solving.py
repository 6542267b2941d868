"""What `solve` and `check` share: the goal, the time limit and the solver's reports."""

import sys
from argparse import Namespace

from puzzle.board import Board, Size
from puzzle.cli import blaming_input
from puzzle.solver.solver import Solution, StderrReporter, solve_board
from puzzle.solver.strategies import TIME_LIMIT
from puzzle.text.notation import describe_goal, goal_for, parse_goal, require_solvable


class CommandSolver:
    def __init__(self, flags: Namespace, may_read_goals: bool = False) -> None:
        self.is_goal_next = may_read_goals and (flags.goal or "").lower() == "next"
        self.goal = None
        if flags.goal is not None and not self.is_goal_next:
            with blaming_input():
                self.goal = parse_goal(flags.goal, flags.size)
        self.time_limit = TIME_LIMIT if flags.time_limit is None else flags.time_limit
        self._reporter = StderrReporter()
        self._named: set[Size] = set()  # the sizes whose assumed goal has been named

    def goal_of(self, board: Board, own_goal: Board | None = None) -> Board:
        """Return the board's goal, or raise ValueError if the board cannot reach it.

        Courses differ in their goal, so the first use of the default is reported.
        """
        goal = goal_for(board.size, own_goal or self.goal)
        require_solvable(board, goal)
        if not (own_goal or self.goal) and board.size not in self._named:
            self._named.add(board.size)
            named = f"The goal is {describe_goal(goal)}, with the blank last"
            print(f"{named}; --goal picks another.", file=sys.stderr)
        return goal

    def solve(self, board: Board, goal: Board) -> Solution:
        return solve_board(board, goal, self.time_limit, self._reporter)
