"""Goals: their names, and whether a board can reach one."""

from collections.abc import Callable

from puzzle.board import Board, Size, usual_goal
from puzzle.text.notation import parse_board

Goal = str | Board  # A name stands for a goal of any size.


def _blank_first(size: Size) -> Board:
    return Board.of(size, range(size.cells))


def _snail(size: Size) -> Board:
    """The tiles wind clockwise inwards, and end in the blank."""
    rows = [range(first, first + size.width) for first in range(0, size.cells, size.width)]
    rest = [tuple(row) for row in rows]
    path: list[int] = []
    while rest:
        path += rest[0]
        rest = list(zip(*rest[1:], strict=True))[::-1]  # Turn the right side to the top.
    return Board.of(size, [(path.index(cell) + 1) % size.cells for cell in range(size.cells)])


NAMED: dict[str, Callable[[Size], Board]] = {
    "last": usual_goal,
    "first": _blank_first,
    "snail": _snail,
}


def parse_goal(text: str, size: Size | None = None) -> Goal:
    if text.lower() in NAMED:
        return text.lower()
    if text.lower() == "next":
        raise ValueError("--goal next is only for solve with a file or stdin, and not with --coach")
    try:
        return parse_board(text, size)
    except ValueError as error:
        raise ValueError(f"a goal is last, first, snail or a board: {error}") from None


def goal_for(size: Size, goal: Goal | None) -> Board:
    if not isinstance(goal, Board):
        return NAMED[goal or "last"](size)
    if goal.size != size:
        raise ValueError(f"the board is {size}, but the goal is {goal.size}")
    return goal


def describe_goal(goal: Board) -> str:
    """The board, or just its ends if it is long."""
    if goal.size.cells <= 16:
        return str(goal)
    return "{} {} {} ... {} {}".format(*goal.tiles[:3], *goal.tiles[-2:])


def require_solvable(board: Board, goal: Board) -> None:
    """Boards fall into two halves, and moves join all the boards within each."""
    if board.solvable == goal.solvable:
        return
    message = f"this board is unsolvable for the goal {describe_goal(goal)}"
    message += "; swapping any two tiles mends it"
    names = [name for name, make in NAMED.items() if make(board.size).solvable == board.solvable]
    if names:
        message += "; solve and check can take it to --goal " + " or --goal ".join(names)
    raise ValueError(message)
