"""What the flags and arguments say about a board, its size and its goal."""

import re
from collections.abc import Sequence
from contextlib import suppress

from puzzle.board import SIDES, Blocked, Board, Direction, Size, follow
from puzzle.cli.errors import BadInput
from puzzle.deal import deepest
from puzzle.text.goals import Goal, goal_for
from puzzle.text.moves import parse_moves
from puzzle.text.notation import parse_board

DEFAULT_SIZE = Size(3, 3)


def check_depth(depth: int | None, size: Size) -> None:
    if depth is not None and not 1 <= depth <= deepest(size):
        raise BadInput(f"on {size}, --depth is from 1 to {deepest(size)}, not {depth}")


def goal_to_deal(size: Size | None, goal: Goal | None) -> Board:
    """A goal that is a board sets the size."""
    return goal_for(size_of(goal) or size or DEFAULT_SIZE, goal)


def size_of(goal: Goal | None) -> Size | None:
    return goal.size if isinstance(goal, Board) else None


def read_board(text: str, size: Size | None, goal: Goal | None = None) -> Board:
    """Board text, or a scramble: moves from the goal. Anything else is a ValueError."""
    if re.match(r"(?i)\W*[UDLR]", text):
        return after_scramble(parse_moves(text), size or size_of(goal), goal)
    if not size and (shape := size_of(goal)):
        with suppress(ValueError):  # A flat list takes the goal's shape.
            return parse_board(text, shape)
    return parse_board(text, size)


def after_scramble(
    moves: Sequence[Direction], size: Size | None, goal: Goal | None = None
) -> Board:
    """Without a size, on the smallest square that holds the moves."""
    *smaller, largest = sizes_to_try(size)
    for shape in smaller:
        with suppress(Blocked):
            return follow(goal_for(shape, goal), moves)
    return follow(goal_for(largest, goal), moves)


def sizes_to_try(size: Size | None) -> list[Size]:
    """The size that was given, or else every square from the smallest up."""
    return [size] if size else [Size(side, side) for side in SIDES]
