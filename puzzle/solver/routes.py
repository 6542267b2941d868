"""What is known so far about the way from each board to one goal."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from types import SimpleNamespace

from puzzle.board import Board, Direction, Size, boards_along

TIME_LIMIT = 10
GLANCE = 0.1  # seconds, which prove most 4x4 boards


class Route(SimpleNamespace):
    length: int
    move: Direction | None  # the first one
    proven: bool  # that nothing is shorter


class Observer:
    """Whoever waits for the solver. This one hears nothing, and waits to the end."""

    def building(self, size: Size, done: float) -> None:
        """The tables' build has come this far, up to 1."""

    def warn(self, message: str) -> None:
        """Something is wrong, though the answers are not."""

    def has_left(self) -> bool:
        return False


class RouteCache:
    """Each route's move leads to a board with a shorter route, so following them always wins."""

    def __init__(self, goal: Board, observer: Observer) -> None:
        self.goal, self.observer = goal, observer
        self.routes = {goal: Route(length=0, move=None, proven=True)}

    def moves(self, board: Board) -> list[Direction]:
        moves = []
        while (move := self.routes[board].move) is not None:
            moves.append(move)
            board = board.slide(move)
        return moves

    def prove(self, board: Board, seconds: float) -> bool:
        """Find a route, and shorten it until it is proven or time is up. Say if it is proven."""
        known = self.routes.get(board)
        if known and known.proven:
            return True
        from puzzle.solver.strategies import Attempt

        try:
            Attempt(self, board, seconds).run()
        except TimeoutError:
            return False
        while not (route := self.routes[board]).proven and route.move is not None:
            route.proven = True  # any tail of a shortest route is shortest
            board = board.slide(route.move)
        return True

    def survey(
        self, boards: Sequence[Board], report: Callable[[float], None] = lambda done: None
    ) -> None:
        """Prove a game's boards, last first, so that each has a proven neighbour."""
        if len(boards) > 1:  # a quick route for all, before the hard ones hold us up
            for count, board in enumerate(reversed(boards)):
                if self.observer.has_left():
                    return
                self.prove(board, GLANCE)
                report(0.9 * count / len(boards))
        for count, board in enumerate(reversed(boards)):
            if self.observer.has_left() or not self.prove(board, TIME_LIMIT):
                break
            report(0.9 + 0.1 * count / len(boards))
        report(1)

    def join_neighbours(self, board: Board) -> int:
        """Route the board through known neighbours. Return the least that its distance can be."""
        floor = 0
        for move in board.moves():
            if neighbour := self.routes.get(board.slide(move)):
                self.record(board, [move])
                if neighbour.proven:  # one move changes the distance by exactly one
                    floor = max(floor, neighbour.length - 1)
        return floor

    def record(self, board: Board, moves: list[Direction]) -> None:
        """Take in moves that lead to a known board."""
        boards = boards_along(board, moves)
        for index, move in reversed(list(enumerate(moves))):
            length = self.routes[boards[index + 1]].length + 1
            known = self.routes.get(boards[index])
            if not known or length < known.length:
                self.routes[boards[index]] = Route(length=length, move=move, proven=False)
