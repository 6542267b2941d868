"""Runs the solver in the background, so that a screen never waits for it."""

from __future__ import annotations

import sys
import threading
from collections.abc import Sequence

from puzzle.board import Board, Size, usual_goal
from puzzle.solver.routes import Observer, Route, RouteCache

MOST_ROUTES = 200_000  # about 80 MB; one hint on 10x10 can add 4,000


class BackgroundSolver(Observer):
    """A screen says which boards to `study`, and asks for a board's `route`."""

    def __init__(self) -> None:
        self.failure = self.warning = ""
        self.built: dict[Size, float] = {}  # how much of each size's tables
        self._caches: dict[Size, RouteCache] = {}
        self._turns: dict[Size, threading.Lock] = {}  # one thread at a time writes to a route cache
        self._boards: Sequence[Board] = ()
        self._thread: threading.Thread | None = None

    @property
    def busy(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def route(self, board: Board) -> Route | None:
        """The best way that is known so far."""
        return self._cache(board.size).routes.get(board)

    def study(self, boards: Sequence[Board]) -> None:
        """Work on these boards, and stop work on any others."""
        if boards is self._boards or boards == self._boards:
            return
        self._boards, self._thread, self.failure = boards, None, ""
        if boards:
            size = boards[0].size
            if len(self._cache(size).routes) > MOST_ROUTES:
                del self._caches[size]
            sys.setswitchinterval(0.0005)  # each curses call would wait 5 ms for its turn
            work = self._cache(size), boards
            self._thread = threading.Thread(target=self._work, args=work, daemon=True)
            self._thread.start()

    def _cache(self, size: Size) -> RouteCache:
        if size not in self._caches:
            self._caches[size] = RouteCache(usual_goal(size), self)
        return self._caches[size]

    # What follows runs in the background.

    def _work(self, cache: RouteCache, boards: Sequence[Board]) -> None:
        try:
            with self._turns.setdefault(cache.goal.size, threading.Lock()):
                cache.survey(boards)
        except Exception as error:  # numpy is missing, say; the game goes on without it
            self.failure = str(error).strip().partition("\n")[0] or type(error).__name__

    def building(self, size: Size, done: float) -> None:
        self.built[size] = done

    def warn(self, message: str) -> None:
        self.warning = message

    def has_left(self) -> bool:
        return threading.current_thread() is not self._thread
