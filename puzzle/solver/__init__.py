"""Shortest solutions.

The idea: find some solution fast, then ask for a shorter one, again and again (tactics.py).
When a complete search finds none, the last one is proven shortest. Lower bounds on the moves
that are left (estimates.py) let that search (search.py) skip nearly every board, and a route cache
(cache.py) remembers the answers. numpy is slow to import, and waits for the first search.
"""

from __future__ import annotations

from math import inf
from types import SimpleNamespace

from puzzle.board import Board, Direction
from puzzle.sliding_puzzle import SlidingPuzzle
from puzzle.solver.routes import TIME_LIMIT, Observer, RouteCache
from puzzle.text.goals import Goal, goal_for, parse_goal, require_solvable
from puzzle.text.notation import parse_board


class Solution(SimpleNamespace):
    moves: list[Direction]
    shortest: bool  # False when there is no proof


def solve(
    p: SlidingPuzzle | Board | str, time_limit: float = TIME_LIMIT, goal: Goal | None = None
) -> Solution:
    """The best solution found in that many seconds, or with 0 in any time. `p` is left as it is.

    The goal is "last", "first", "snail", a Board or a board's text. A size's first board on
    a machine also builds its tables, outside the time limit.
    """
    if not time_limit >= 0:
        raise ValueError(f"the time limit must be 0 or more seconds, not {time_limit!r}")
    if isinstance(p, str):
        p = parse_board(p)
    board = p.board if isinstance(p, SlidingPuzzle) else p
    if not isinstance(board, Board) or not isinstance(goal, Goal | None):
        raise TypeError("solve() takes boards as text or as a Board, which Board(rows) makes")
    if isinstance(goal, str):
        try:
            goal = parse_goal(goal, board.size)  # which shapes a flat list
        except ValueError:
            goal = parse_goal(str(goal))  # so that the error speaks of no flag
    return solve_board(board, goal_for(board.size, goal), time_limit, Observer())


def solve_board(board: Board, goal: Board, time_limit: float, observer: Observer) -> Solution:
    require_solvable(board, goal)
    cache = RouteCache(goal, observer)
    shortest = cache.prove(board, time_limit or inf)
    return Solution(moves=cache.moves(board), shortest=shortest)
