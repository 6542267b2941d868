"""Which searches to run on a board, and in what order. The choice depends on the board's size.

Each of the two strategies first gets some route, so that there is an answer however soon the
work is stopped. It then shortens that route, until the route is proven shortest.
"""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from math import inf
from typing import TYPE_CHECKING

from puzzle.board import Board, Direction, with_usual_goal
from puzzle.coach import method
from puzzle.signals import holding_signals
from puzzle.solver import SILENT, Reporter
from puzzle.solver.routes import RouteCache

if TYPE_CHECKING:
    from puzzle.solver.search import Search

MOST_CELLS_WITH_TABLES = 25

TIME_LIMIT = 10  # seconds

PLENTY = 200  # moves: with so many to spare, a search never has to turn back
NARROW = 384  # boards in a batch, which find a fair solution at once
LONGEST_SLIP = 6  # moves that a player may stray from a route, and still be led back to it

# The width of each beam, and its reach: a proof is tried once the route is within so many moves of
# the floor. Two more moves make a proof several times as slow, so wider beams can wait for it.
BEAMS = [(200 * 2**turn, 10 + 2 * turn) for turn in range(9)]
FEW_CELLS = 16  # A board this small has so few ways to go that the reach is doubled.
BEAM_MEMORY = 14_000_000  # the most boards that a beam may have to remember, in 4 bytes each

# Without tables, a proof is quick up to NEAR moves, and is not tried beyond HOPELESS moves.
NEAR, HOPELESS = 20, 60
PROOF_SECONDS = 60  # A proof without tables gives up after this, whatever the time limit.


@lru_cache(maxsize=8)  # A file may hold every shape, and a large shape's search takes 6 MB.
def load_search(goal: Board, with_tables: bool, reporter: Reporter = SILENT) -> Search:
    """Import numpy lazily, since that import takes longer than the game takes to start."""
    with holding_signals():
        from puzzle.solver.search import Search

    return Search(goal, with_tables, reporter)


class Stopped(Exception):
    """The time is up, or nobody waits for the answer any more."""


class Task:
    """The work on one board. Its shortest length lies between `floor` and `length`.

    Whatever a search finds goes into the routes at once, so stopping loses nothing.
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
        # The deadline uses time.perf_counter, because before Python 3.13, time.monotonic on Windows
        # ticks only every 16 ms.
        self.deadline = inf
        self._search: Search | None = None

    @property
    def search(self) -> Search:
        """The search, loaded at first use. The time limit starts once its tables are built.

        Before Python 3.12, a cached_property would make every size wait for one size's build.
        """
        if self._search is None:
            self._search = load_search(self.routes.goal, self.has_tables, self.reporter)
            self.deadline = time.perf_counter() + self.seconds
        return self._search

    @property
    def length(self) -> int:
        """The length of the best route so far."""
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

    def look_around(self, most_moves: int) -> None:
        """A move changes the distance by exactly one, so a known board nearby gives both bounds."""
        ways: dict[Board, list[Direction]] = {self.board: []}
        boards = [self.board]
        for board in boards:  # This is a breadth-first queue, which grows during the loop.
            way = ways[board]
            if route := self.routes.get(board):
                self.record(way)
                if route.proven:
                    self.floor = max(self.floor, route.length - len(way))
            if len(way) < most_moves:
                for move in board.moves():
                    if (further := board.slide(move)) not in ways:
                        ways[further] = [*way, move]
                        boards.append(further)

    def search_completely(self, longest: int) -> None:
        """Find a route of at most `longest` moves, or else raise the floor above that length."""
        moves = self.search.within(self.board, longest, checkpoint=self.stop_if_due)
        self.record(moves)
        if moves is None:
            self.floor = longest + 2

    def stop_if_due(self) -> None:
        if time.perf_counter() > self.deadline or self.is_cancelled():
            raise Stopped


def prove(
    routes: RouteCache,
    board: Board,
    seconds: float,
    reporter: Reporter = SILENT,
    is_cancelled: Callable[[], bool] = lambda: False,
) -> bool:
    """Give the board a route, and shorten it while there is time. Return whether it is proven."""
    if board in routes:
        if routes[board].proven:
            return True
        routes.record(board, routes.moves(board))  # The route's tail may have been shortened since.
    is_small = board.size.cells <= 9 or board.size == (4, 4)
    strategy = shorten_exactly if is_small else widen_beams
    task = Task(routes, board, seconds, reporter, is_cancelled)
    with suppress(Stopped):
        strategy(task)
    if task.is_proven:
        routes.mark_proven(board)
    return task.is_proven


def shorten_exactly(task: Task) -> None:
    """For small boards and 4x4, whose tables are strong enough for complete searches."""
    had_no_route = task.board not in task.routes
    task.look_around(1)
    has_proven_neighbour = task.floor > 0
    if had_no_route and not has_proven_neighbour:
        width = NARROW if task.board.size.cells > 9 else NARROW // 3
        task.record(task.search.within(task.board, PLENTY, width))
    _prove_from_above(task)


def widen_beams(task: Task) -> None:
    """For all other boards. Ever wider beams find ever shorter routes, until a proof is in reach.

    No step depends on the time limit, which only cuts them off. So more time is never worse.
    """
    _find_first_route(task)
    _prove_from_below(task)
    if task.is_proven:
        return
    is_proof_in_reach = _run_beams(task)
    if not task.has_tables:
        if not is_proof_in_reach:
            return
        task.deadline = min(task.deadline, time.perf_counter() + PROOF_SECONDS)
    _prove_from_above(task)


def _find_first_route(task: Task) -> None:
    """Rejoin a known route, or else take the coach's way. Neither waits for numpy or tables."""
    # Look around even from a known board: its route may be the coach's, next to a shorter one.
    if len(task.routes) > 1:
        task.look_around(LONGEST_SLIP)
    if task.board not in task.routes:
        renamed, ending = with_usual_goal(task.board, task.routes.goal)  # The coach knows no other.
        task.record(method.moves_of(method.steps(renamed)) + ending)


def _run_beams(task: Task) -> bool:
    """Run ever wider beams, and return whether they have brought a proof within reach."""
    for width, reach in BEAMS:
        if width * task.length > BEAM_MEMORY:
            break
        moves = task.search.beam(task.board, width, task.length, task.stop_if_due)
        if len(moves) < task.length:  # A longer route would only fill the cache.
            task.record(moves)
        if _is_proof_in_reach(task, reach):
            return True
    return False


def _is_proof_in_reach(task: Task, reach: int) -> bool:
    if task.board.size.cells <= FEW_CELLS:
        reach *= 2
    elif not task.has_tables and task.next_shorter > HOPELESS:
        return task.is_proven
    return task.length - task.floor <= reach


def _prove_from_above(task: Task) -> None:
    """Ask for ever shorter routes. The search that finds none is the proof."""
    while not task.is_proven:
        task.search_completely(task.next_shorter)


def _prove_from_below(task: Task) -> None:
    """Raise the floor, up to NEAR. Without tables, only a tight bound keeps a search small."""
    task.floor = max(task.floor, task.search.estimate(task.board))
    while not task.is_proven and task.floor <= NEAR:
        task.search_completely(task.floor)
