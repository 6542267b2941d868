"""Works out routes for a player, and remembers them: to the goal, or to the end of a stage."""

from collections.abc import Callable

from puzzle.board import Board, Direction, Size, follow, usual_goal
from puzzle.coach import method
from puzzle.lines import Stage
from puzzle.solver.reporter import Reporter
from puzzle.solver.routes import Route, RouteCache
from puzzle.solver.stage_search import has_shortest, shortest_way
from puzzle.solver.strategies import TIME_LIMIT, prove

MOST_ROUTES = 100_000  # about 40 MB; one hint on 10x10 can add 4,000


class Solver:
    """Without a stage, a route solves the whole board, and its search stops after `seconds`."""

    def __init__(self, reporter: Reporter, seconds: float = TIME_LIMIT) -> None:
        self.reporter = reporter
        self.seconds = seconds
        self._routes: dict[Size | Stage, RouteCache] = {}

    def route(self, board: Board, stage: Stage | None = None) -> Route | None:
        """The best that is known so far."""
        return self._routes_for(board, stage).get(board)

    def moves(self, board: Board, stage: Stage | None = None) -> list[Direction]:
        """All those of a route that is known."""
        return self._routes_for(board, stage).moves(board)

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
    """Where the part is too large, or an earlier line is broken, the coach's way has to do."""
    is_exact = has_shortest(stage) and stage.part.holds(board)
    if board in routes and (routes[board].proven or not is_exact):
        return
    moves = shortest_way(board, stage) if is_exact else method.moves_of(method.steps(board, stage))
    routes[follow(board, moves)] = Route(length=0, move=None, proven=True)
    routes.record(board, moves)
    if is_exact:
        routes.mark_proven(board)
