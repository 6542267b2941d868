"""The public way in to the solver: `solve`, and what it returns."""

from math import inf

from puzzle.board import Board, Direction
from puzzle.sliding_puzzle import SlidingPuzzle
from puzzle.solver.reporter import SILENT, Reporter
from puzzle.solver.routes import RouteCache
from puzzle.solver.strategies import TIME_LIMIT, prove
from puzzle.text.goals import Goal, goal_for, parse_goal, require_solvable
from puzzle.text.notation import parse_board


class Solution:
    """Moves that reach the goal. `shortest` is False when there is no proof.

    It is no dataclass, because importing that module would hold up the game's first frame.
    """

    def __init__(self, moves: list[Direction], shortest: bool) -> None:
        self.moves = moves
        self.shortest = shortest

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, Solution) else NotImplemented

    def __repr__(self) -> str:
        return f"Solution(moves={self.moves}, shortest={self.shortest})"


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
            goal = parse_goal(str(goal))  # Without a size, the error speaks of no flag.
    return solve_board(board, goal_for(board.size, goal), time_limit)


def solve_board(
    board: Board, goal: Board, time_limit: float, reporter: Reporter = SILENT
) -> Solution:
    require_solvable(board, goal)
    routes = RouteCache(goal)
    is_proven = prove(routes, board, time_limit or inf, reporter)
    return Solution(routes.moves(board), shortest=is_proven)
