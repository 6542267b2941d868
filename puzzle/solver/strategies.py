"""Which searches to run on a board, and in what order. That depends on how large it is.

All the solutions of a board are odd, or all are even, so lengths go in steps of two.
"""

from __future__ import annotations

import time
from math import inf
from typing import TYPE_CHECKING

from puzzle.board import Board, Direction, follow, usual_goal
from puzzle.solver.routes import RouteCache

if TYPE_CHECKING:  # the coach's answer does not wait for numpy
    from puzzle.solver.search import Search

MOST_CELLS = 25  # for which there are tables

# With moves to spare, a search never turns back, so narrow batches find a fair solution at once.
PLENTY, NARROW = 200, 384
BEAM_MEMORY = 4_000_000  # the most boards that a beam may have to remember
NEAR, HOPELESS = 20, 60  # moves from the goal, on a board without tables
PART_SECONDS = 1


class Attempt:
    """One go at a board. All that it finds goes into the cache at once."""

    def __init__(self, cache: RouteCache, board: Board, seconds: float) -> None:
        self.cache, self.board, self.seconds = cache, board, seconds
        self.deadline = inf
        self.floor = 0  # no solution is shorter
        self._loaded: Search | None = None

    def run(self) -> None:
        """Return once the board's route is proven. Anything less is a TimeoutError."""
        size, is_new = self.board.size, self.board not in self.cache.routes
        is_easy = size.cells <= 9 or size == (4, 4)
        if is_new and not is_easy:
            self._record(self._coached())
        self.floor = self.cache.join_neighbours(self.board)
        if size.cells > MOST_CELLS:
            self._ascend(NEAR)
            if is_new and self._longest >= self.floor:
                self._record(self._coached(MOST_CELLS))
            self._ascend(HOPELESS)
            if self._longest >= self.floor:
                raise TimeoutError
            return
        if not is_easy:
            self._widen()
        elif is_new and not self.floor:
            width = NARROW if size.cells > 9 else NARROW // 3
            self._record(self._search.within(self.board, PLENTY, width))
        self._descend()

    @property
    def _search(self) -> Search:
        """Not a cached_property, whose one lock would make every size wait for this build."""
        from puzzle.solver.search import Search

        if self._loaded is None:
            tables = self.board.size.cells <= MOST_CELLS
            self._loaded = Search(self.cache.goal, self.cache.observer if tables else None)
            self.deadline = time.monotonic() + self.seconds  # once the tables are there
        return self._loaded

    @property
    def _longest(self) -> int:
        """The longest solution that would be news."""
        return self.cache.routes[self.board].length - 2

    def _give_up(self) -> bool:
        return time.monotonic() > self.deadline or self.cache.observer.has_left()

    def _record(self, moves: list[Direction] | None) -> None:
        if moves:
            self.cache.record(self.board, moves)

    def _improve(self, longest: int) -> None:
        """Search completely. If nothing is that short, the floor rises."""
        moves = self._search.within(self.board, longest, give_up=self._give_up)
        self._record(moves)
        if moves is None:
            self.floor = longest + 2

    def _descend(self) -> None:
        while self._longest >= self.floor:
            self._improve(self._longest)

    def _ascend(self, limit: int) -> None:
        """Without tables, only a tight bound keeps a search small. So start from the tightest."""
        self.floor = max(self.floor, self._search.estimate(self.board))
        while self.floor <= min(limit, self._longest):
            self._improve(self.floor)

    def _widen(self) -> None:
        """A wider beam finds a shorter solution. The last one takes most of the time left."""
        search, width, last_width = self._search, NARROW, 0
        while width > last_width and self._longest >= self.floor:
            began = time.monotonic()
            moves = search.within(self.board, self._longest, width, self._give_up, as_beam=True)
            self._record(moves)
            now = time.monotonic()
            affordable = 0.9 * width * (self.deadline - now) / max(now - began, 1e-3)
            widest = BEAM_MEMORY // max(self._longest, PLENTY // 2)
            last_width, width = width, int(min(6 * width, affordable, widest))

    def _coached(self, cells_to_search: int = 0) -> list[Direction]:
        """The coach takes lines off, until few enough cells are left to search."""
        from puzzle.coach.method import moves_of, stage
        from puzzle.lines import UnsolvedPart

        # The coach knows one goal. So aim for ours with its blank led to the last cell.
        goal, last_moves = self.cache.goal, list[Direction]()
        for move in (Direction.UP, Direction.LEFT):
            while goal.mover(move):
                goal = goal.slide(move)
                last_moves.insert(0, move.opposite)
        board, moves = _relabelled(self.board, goal), list[Direction]()
        while not board.solved and (rest := UnsolvedPart.of(board)).size.cells > cells_to_search:
            line = moves_of(stage(board))
            board, moves = follow(board, line), moves + line
        if not board.solved:
            tiles = (board.tiles[cell] for cell in rest.cells())
            homes = (usual_goal(board.size).tiles[cell] for cell in rest.cells())
            part = _relabelled(Board.of(rest.size, tiles), Board.of(rest.size, homes))
            cache = RouteCache(usual_goal(part.size), self.cache.observer)
            cache.prove(part, min(self.seconds / 2, PART_SECONDS))  # no proof for the whole board
            moves += cache.moves(part)
        return moves + last_moves


def _relabelled(board: Board, goal: Board) -> Board:
    """The board with its tiles renamed so that the goal, whose blank is last, is the usual one."""
    names = bytes.maketrans(goal.tiles, usual_goal(goal.size).tiles)
    return Board.of(board.size, board.tiles.translate(names))
