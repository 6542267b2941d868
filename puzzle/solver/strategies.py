"""Which searches to run on a board, and in what order. That depends on how large it is.

Each of the three strategies first gets some route, so that there is an answer however soon it is
stopped. It then shortens that route, and returns whether it has proven it shortest.
"""

import time
from collections.abc import Callable

from puzzle.board import Board, usual_goal
from puzzle.solver.peeling import peel
from puzzle.solver.reporter import SILENT, Reporter
from puzzle.solver.routes import RouteCache
from puzzle.solver.task import MOST_CELLS_WITH_TABLES, Stopped, Task

TIME_LIMIT = 10  # seconds

PLENTY = 200  # moves: with so many to spare, a search never has to turn back
NARROW = 384  # boards in a batch, which find a fair solution at once
BEAM_MEMORY = 4_000_000  # the most boards that a beam may have to remember

# Without tables, a proof is quick up to the first distance, and is not tried beyond the second.
NEAR, HOPELESS = 20, 60
REMAINDER_SECONDS = 1


def prove(
    routes: RouteCache,
    board: Board,
    seconds: float,
    reporter: Reporter = SILENT,
    is_cancelled: Callable[[], bool] = lambda: False,
) -> bool:
    """Give the board a route, and shorten it while there is time. Say whether it is proven."""
    if board in routes and routes[board].proven:
        return True
    if board.size.cells <= 9 or board.size == (4, 4):
        strategy = shorten_exactly
    elif board.size.cells <= MOST_CELLS_WITH_TABLES:
        strategy = widen_beams
    else:
        strategy = peel_lines
    try:
        is_proven = strategy(Task(routes, board, seconds, reporter, is_cancelled))
    except Stopped:
        return False
    if is_proven:
        routes.mark_proven(board)
    return is_proven


def shorten_exactly(task: Task) -> bool:
    """For small boards and 4x4, whose tables are strong enough for complete searches."""
    task.learn_from_neighbours()
    has_proven_neighbour = task.floor > 0
    if task.had_no_route and not has_proven_neighbour:
        width = NARROW if task.board.size.cells > 9 else NARROW // 3
        task.record(task.search.within(task.board, PLENTY, width))
    return _prove_from_above(task)


def widen_beams(task: Task) -> bool:
    """For the other boards with tables. Ever wider beams find ever shorter routes.

    A beam proves nothing, so any time that is left goes to complete searches.
    """
    _start_from_the_coach(task)
    search = task.search
    width = NARROW
    last_width = 0
    while width > last_width and not task.is_proven:
        began = time.monotonic()
        longest = task.next_shorter
        task.record(search.within(task.board, longest, width, task.stop_if_due, as_beam=True))
        now = time.monotonic()
        # A beam's time grows with its width, and the last one should take most of what is left.
        affordable = 0.9 * width * (task.deadline - now) / max(now - began, 1e-3)
        widest = BEAM_MEMORY // max(task.next_shorter, PLENTY // 2)
        last_width = width
        width = int(min(6 * width, affordable, widest))
    return _prove_from_above(task)


def peel_lines(task: Task) -> bool:
    """For boards without tables. The coach takes lines off, until tables can do the remainder."""
    _start_from_the_coach(task)
    if _prove_from_below(task, NEAR):
        return True
    if task.had_no_route:
        opening, remainder, ending = peel(task.board, task.routes.goal, MOST_CELLS_WITH_TABLES)
        routes = RouteCache(usual_goal(remainder.size))
        seconds = min(task.seconds / 2, REMAINDER_SECONDS)
        # A proof for the remainder is none for the whole board.
        prove(routes, remainder, seconds, task.reporter, task.is_cancelled)
        task.record(opening + routes.moves(remainder) + ending)
    return _prove_from_below(task, HOPELESS)


def _start_from_the_coach(task: Task) -> None:
    """Its route is long, but it waits for neither numpy nor tables."""
    if task.had_no_route:
        opening, _, ending = peel(task.board, task.routes.goal, cells_to_leave=0)
        task.record(opening + ending)
    task.learn_from_neighbours()


def _prove_from_above(task: Task) -> bool:
    """Ask for ever shorter routes. The search that finds none is the proof."""
    while not task.is_proven:
        task.search_completely(task.next_shorter)
    return True


def _prove_from_below(task: Task, limit: int) -> bool:
    """Raise the floor, up to a limit. Without tables, only a tight bound keeps a search small."""
    task.floor = max(task.floor, task.search.estimate(task.board))
    while not task.is_proven and task.floor <= limit:
        task.search_completely(task.floor)
    return task.is_proven
