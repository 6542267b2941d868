"""The ways in to the solver: the public `solve`, and `Solver`, which keeps routes for a player."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from puzzle.board import Board, Direction, Size, follow, usual_goal
from puzzle.coach import method
from puzzle.sliding_puzzle import SlidingPuzzle
from puzzle.solver import SILENT, Reporter
from puzzle.solver.routes import Route, RouteCache
from puzzle.solver.stage_search import has_shortest, shortest_way
from puzzle.solver.strategies import TIME_LIMIT, prove
from puzzle.stages import Stage
from puzzle.text import words
from puzzle.text.notation import Goal, goal_for, parse_board, parse_goal, require_solvable
from puzzle.text.output import ProgressBar, warn

MOST_ROUTES = 100_000  # about 40 MB; one hint on 10x10 can add 4,000


class Solution(NamedTuple):
    """Moves that reach the goal. `shortest` is False when there is no proof."""

    moves: list[Direction]
    shortest: bool


def solve(
    p: SlidingPuzzle | Board | str, time_limit: float = TIME_LIMIT, goal: Goal | None = None
) -> Solution:
    """The best solution found in that many seconds, or with 0 in any time. `p` is left as it is.

    The goal is "last", "first", "snail", a Board or a board's text. A size's first board on
    a machine also builds its tables, outside the time limit.

    >>> solve("1 2 3/4 5 6/7 0 8")
    Solution(moves=[<Direction.LEFT: 2>], shortest=True)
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
            goal = parse_goal(goal, board.size)  # A flat list takes the board's shape.
        except ValueError:
            goal = parse_goal(str(goal))  # Fail again, with a message that names no --size.
    return solve_board(board, goal_for(board.size, goal), time_limit)


def solve_board(
    board: Board, goal: Board, time_limit: float, reporter: Reporter = SILENT
) -> Solution:
    require_solvable(board, goal)
    routes = RouteCache(goal)
    is_proven = prove(routes, board, time_limit or inf, reporter)
    return Solution(routes.moves(board), shortest=is_proven)


class Solver:
    """Without a stage, a route solves the whole board, and its search stops after `seconds`."""

    def __init__(self, reporter: Reporter, seconds: float = TIME_LIMIT) -> None:
        self.reporter = reporter
        self.seconds = seconds
        self._routes: dict[Size | Stage, RouteCache] = {}

    def route(self, board: Board, stage: Stage | None = None) -> Route | None:
        """Return the best route that is known so far."""
        return self._routes_for(board, stage).get(board)

    def work_on(
        self,
        board: Board,
        stage: Stage | None = None,
        is_cancelled: Callable[[], bool] = lambda: False,
    ) -> None:
        """Give the board a route. A stage's search is short, and always runs to its end."""
        routes = self._routes_for(board, stage)
        if stage is None:
            prove(routes, board, self.seconds, self.reporter, is_cancelled)
        else:
            _find_way_through(stage, board, routes)
        if len(routes) > MOST_ROUTES:
            self._routes[stage or board.size] = routes.only_from(board)

    def _routes_for(self, board: Board, stage: Stage | None) -> RouteCache:
        return self._routes.setdefault(stage or board.size, RouteCache(usual_goal(board.size)))


def _find_way_through(stage: Stage, board: Board, routes: RouteCache) -> None:
    """Record the shortest way, or the coach's if the part is large or an earlier line broken."""
    is_exact = has_shortest(stage) and stage.part.holds(board)
    if board in routes and (routes[board].proven or not is_exact):
        return
    moves = shortest_way(board, stage) if is_exact else method.moves_of(method.steps(board, stage))
    routes[follow(board, moves)] = Route(length=0, move=None, proven=True)
    routes.record(board, moves)
    if is_exact:
        routes.mark_proven(board)


class StderrReporter(Reporter):
    """The reporter for commands that print, and for line mode."""

    def __init__(self, spoken: bool = False) -> None:
        self.spoken = spoken
        self._bar: ProgressBar | None = None

    def building(self, size: Size, done: float) -> None:
        self._bar = self._bar or ProgressBar(words.building(size), self.spoken)
        self._bar.show(done)
        if done == 1:
            self._bar = None

    def warn(self, message: str) -> None:
        warn(message)
