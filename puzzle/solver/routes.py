"""What is known so far about the way from each board to one goal."""

from __future__ import annotations

from typing import NamedTuple

from puzzle.board import Board, Direction, boards_along


class Route(NamedTuple):
    length: int
    move: Direction | None  # the first move, or None at the goal
    proven: bool  # whether no route is shorter


class RouteCache(dict[Board, Route]):
    """The best known route from each board that the solver has met.

    A route's move leads to a board with a shorter route, and a route is only ever replaced by
    a shorter one. So following them always ends at the goal, even while a search adds more.
    A cache for one stage also ends its routes on boards where that stage is done.
    """

    def __init__(self, goal: Board) -> None:
        super().__init__({goal: Route(length=0, move=None, proven=True)})
        self.goal = goal

    def moves(self, board: Board) -> list[Direction]:
        """Return all the moves of a board's route."""
        moves = []
        while (move := self[board].move) is not None:
            moves.append(move)
            board = board.slide(move)
        return moves

    def record(self, board: Board, moves: list[Direction]) -> None:
        """Add moves that end on a known board. Go backwards, so that each successor is cached."""
        boards = boards_along(board, moves)
        for index in reversed(range(len(moves))):
            length = self[boards[index + 1]].length + 1
            known = self.get(boards[index])
            if known is None or length < known.length:
                self[boards[index]] = Route(length, moves[index], proven=False)

    def only_from(self, board: Board) -> RouteCache:
        """A new cache, with just this board's route."""
        routes = RouteCache(self.goal)
        routes.update({each: self[each] for each in boards_along(board, self.moves(board))})
        return routes

    def mark_proven(self, board: Board) -> None:
        """Any tail of a shortest route is shortest too, so one proof serves every later hint."""
        while not (route := self[board]).proven and route.move is not None:
            self[board] = Route(route.length, route.move, proven=True)
            board = board.slide(route.move)
