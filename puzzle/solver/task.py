"""The work on one board: its bounds, its time limit, and the searches that it runs."""

from __future__ import annotations

import time
from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING

from puzzle.board import Board, Direction
from puzzle.solver.reporter import SILENT, Reporter
from puzzle.solver.routes import RouteCache

if TYPE_CHECKING:
    from puzzle.solver.search import Search

MOST_CELLS_WITH_TABLES = 25


def load_search(goal: Board, with_tables: bool, reporter: Reporter = SILENT) -> Search:
    """The one doorway to numpy, which takes longer to import than the game takes to start."""
    from puzzle.solver.search import Search

    return Search(goal, with_tables, reporter)


class Stopped(Exception):
    """The time is up, or nobody waits for the answer any more."""


class Task:
    """The shortest length lies between `floor` and the best route's, and work narrows that gap.

    Whatever a search finds goes into the routes at once, so stopping loses none of it.
    """

    def __init__(
        self,
        routes: RouteCache,
        board: Board,
        seconds: float,
        reporter: Reporter,
        is_cancelled: Callable[[], bool],
    ) -> None:
        self.routes = routes
        self.board = board
        self.seconds = seconds
        self.reporter = reporter
        self.is_cancelled = is_cancelled
        self.has_tables = board.size.cells <= MOST_CELLS_WITH_TABLES
        self.floor = 0  # No solution is shorter than this.
        # Before Python 3.13, Windows' time.monotonic ticks only every 16 ms, so this goes by
        # time.perf_counter.
        self.deadline = inf
        self._search: Search | None = None

    @property
    def search(self) -> Search:
        """It is loaded at first need. The time starts only then, once its tables are built.

        Before Python 3.12, a cached_property would make every size wait for this one's build.
        """
        if self._search is None:
            self._search = load_search(self.routes.goal, self.has_tables, self.reporter)
            self.deadline = time.perf_counter() + self.seconds
        return self._search

    @property
    def length(self) -> int:
        """That of the best route so far."""
        return self.routes[self.board].length

    @property
    def next_shorter(self) -> int:
        """The length to look for next. A board's solutions are all odd, or all even."""
        return self.length - 2

    @property
    def is_proven(self) -> bool:
        return self.next_shorter < self.floor

    def record(self, moves: list[Direction] | None) -> None:
        if moves:
            self.routes.record(self.board, moves)

    def learn_from_neighbours(self) -> None:
        """One move changes the distance by exactly one, so a neighbour can give both bounds."""
        for move in self.board.moves():
            if neighbour := self.routes.get(self.board.slide(move)):
                self.record([move])
                if neighbour.proven:
                    self.floor = max(self.floor, neighbour.length - 1)

    def search_completely(self, longest: int) -> None:
        """Find a route that is no longer than this, or else raise the floor above it."""
        moves = self.search.within(self.board, longest, checkpoint=self.stop_if_due)
        self.record(moves)
        if moves is None:
            self.floor = longest + 2

    def allow_at_most(self, seconds: float) -> None:
        self.deadline = min(self.deadline, time.perf_counter() + seconds)

    def stop_if_due(self) -> None:
        if time.perf_counter() > self.deadline or self.is_cancelled():
            raise Stopped
