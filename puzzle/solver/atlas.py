"""What is known so far about the way from each board to the goal."""

import time
from collections.abc import Callable, Sequence
from itertools import accumulate
from math import isqrt
from types import SimpleNamespace

from puzzle.board import Direction, goal, slid
from puzzle.notation import SIZES, Tiles

TIME_LIMIT = 10
GLANCE = 0.1  # seconds, which prove most boards

# With moves to spare, a search never turns back, so narrow batches find a fair solution at once.
PLENTY, NARROW, WIDE = 200, 384, 8192


class Route(SimpleNamespace):
    length: int
    move: Direction | None  # the first one
    proven: bool  # that nothing is shorter


class Atlas:
    """Each route's move leads to a board with a shorter route, so following them always wins."""

    def __init__(self, report: Callable[[float], None] = lambda done: None) -> None:
        self.routes = {goal(size): Route(length=0, move=None, proven=True) for size in SIZES}
        self.report = report  # told how the tables' build is going

    def moves(self, tiles: Tiles) -> list[Direction]:
        moves = []
        while (move := self.routes[tiles].move) is not None:
            moves.append(move)
            tiles = slid(tiles, move)
        return moves

    def prove(
        self, tiles: Tiles, seconds: float, cancelled: Callable[[], bool] = lambda: False
    ) -> bool:
        """Find a route, and shorten it until it is proven or time is up. Say if it is proven."""
        known = self.routes.get(tiles)
        if known and known.proven:
            return True
        from puzzle.solver import search, tables

        tables.load(isqrt(len(tiles)), self.report)
        deadline = time.monotonic() + seconds

        def give_up() -> bool:
            return time.monotonic() > deadline or cancelled()

        floor = self._join_neighbours(tiles)
        if not known and not floor:
            self._record(tiles, search.search(tiles, PLENTY, NARROW) or [])
        try:
            # All the solutions of a board are odd, or all are even.
            while (longest := self.routes[tiles].length - 2) >= floor and (
                shorter := search.search(tiles, longest, WIDE, give_up)
            ):
                self._record(tiles, shorter)
        except TimeoutError:
            return False
        self._record(tiles, self.moves(tiles), proven=True)
        return True

    def survey(
        self, boards: Sequence[Tiles], cancelled: Callable[[], bool] = lambda: False
    ) -> None:
        """Prove a game's boards, last first, so that each has a proven neighbour."""
        for tiles in reversed(boards):  # a quick route for all, before the hard ones hold us up
            if cancelled():
                return
            self.prove(tiles, GLANCE, cancelled)
        for tiles in reversed(boards):
            if not self.prove(tiles, TIME_LIMIT, cancelled):
                return

    def _join_neighbours(self, tiles: Tiles) -> int:
        """Route the board through known neighbours. Return the least that its distance can be."""
        floor = 0
        for move in Direction:
            if neighbour := self.routes.get(slid(tiles, move)):
                self._record(tiles, [move])
                if neighbour.proven:  # one move changes the distance by exactly one
                    floor = max(floor, neighbour.length - 1)
        return floor

    def _record(self, tiles: Tiles, moves: list[Direction], proven: bool = False) -> None:
        """Take in moves that lead to a known board. Any tail of a shortest route is shortest."""
        boards = list(accumulate(moves, slid, initial=tiles))
        for index, move in reversed(list(enumerate(moves))):
            length = self.routes[boards[index + 1]].length + 1
            known = self.routes.get(boards[index])
            if proven or not known or length < known.length:
                self.routes[boards[index]] = Route(length=length, move=move, proven=proven)
