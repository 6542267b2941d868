"""Proves the boards of a game: all of them for a review, or just one for a hint."""

from collections.abc import Callable, Sequence

from puzzle.board import Board
from puzzle.solver.reporter import SILENT, Reporter
from puzzle.solver.routes import RouteCache
from puzzle.solver.strategies import TIME_LIMIT, prove

GLANCE_SECONDS = 0.1  # which prove most 4x4 boards


def survey(
    routes: RouteCache,
    boards: Sequence[Board],
    reporter: Reporter = SILENT,
    is_cancelled: Callable[[], bool] = lambda: False,
    progress: Callable[[float], None] = lambda done: None,
) -> None:
    """Work from the last board to the first, so that each has a proven neighbour."""
    if len(boards) > 1:  # All get a quick route before the hard ones hold us up.
        for count, board in enumerate(reversed(boards)):
            if is_cancelled():
                return
            prove(routes, board, GLANCE_SECONDS, reporter, is_cancelled)
            progress(0.9 * count / len(boards))
    for count, board in enumerate(reversed(boards)):
        if is_cancelled() or not prove(routes, board, TIME_LIMIT, reporter, is_cancelled):
            break
        progress(0.9 + 0.1 * count / len(boards))
    progress(1)
