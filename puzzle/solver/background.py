"""Runs the solver in a thread, so that a screen never waits for it."""

import sys
import threading
from collections.abc import Sequence

from puzzle.board import Board, Size, usual_goal
from puzzle.solver.reporter import Reporter
from puzzle.solver.routes import Route, RouteCache
from puzzle.solver.survey import survey

MOST_ROUTES = 200_000  # about 80 MB; one hint on 10x10 can add 4,000


class BackgroundSolver(Reporter):
    """A screen says which boards to `study`, and asks for a board's `route` as it draws.

    No answer is ever sent to the screen, so a late one cannot land on another board.
    """

    def __init__(self) -> None:
        self.failure = ""  # why the last study gave no answer
        self.warning = ""
        self.built: dict[Size, float] = {}  # how much of each size's tables
        self._routes: dict[Size, RouteCache] = {}
        # A cancelled thread may not have stopped yet, and only one at a time may write to a cache.
        self._locks: dict[Size, threading.Lock] = {}
        self._boards: Sequence[Board] = ()
        self._thread: threading.Thread | None = None  # Any other one is cancelled.

    @property
    def busy(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def route(self, board: Board) -> Route | None:
        """The best way that is known so far."""
        return self._routes_for(board.size).get(board)

    def study(self, boards: Sequence[Board]) -> None:
        """Work on these boards, and stop work on any others."""
        if boards is self._boards or boards == self._boards:
            return
        self._boards = boards
        self._thread = None
        self.failure = ""
        if not boards:
            return
        size = boards[0].size
        if len(self._routes_for(size)) > MOST_ROUTES:
            del self._routes[size]
        sys.setswitchinterval(0.0005)  # Otherwise each curses call would wait 5 ms for its turn.
        work = self._routes_for(size), boards
        self._thread = threading.Thread(target=self._work, args=work, daemon=True)
        self._thread.start()

    def _routes_for(self, size: Size) -> RouteCache:
        if size not in self._routes:
            self._routes[size] = RouteCache(usual_goal(size))
        return self._routes[size]

    # What follows runs in the thread.

    def _work(self, routes: RouteCache, boards: Sequence[Board]) -> None:
        try:
            with self._locks.setdefault(routes.goal.size, threading.Lock()):
                survey(routes, boards, reporter=self, is_cancelled=self._is_cancelled)
        except Exception as error:  # The game goes on without numpy, say.
            self.failure = str(error).strip().partition("\n")[0] or type(error).__name__

    def _is_cancelled(self) -> bool:
        return threading.current_thread() is not self._thread

    def building(self, size: Size, done: float) -> None:
        self.built[size] = done

    def warn(self, message: str) -> None:
        self.warning = message
