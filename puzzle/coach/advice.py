"""How much the coach says about a step. Both front ends show what `advise` returns."""

from collections.abc import Collection, Container
from enum import Enum, auto
from typing import NamedTuple

from puzzle.board import Direction, follow
from puzzle.coach.method import RING, TRAP, Step
from puzzle.text import words

# For each direction, the side of a tile that it goes to.
TO_SIDE = ("above it", "below it", "its left", "its right")

METHOD = {
    "Order": "Finish the top row, then the left column, and never move them again. "
    "Do the same with what is left. When only two rows are left, do their columns from the left.",
    "Walk": "Bring a line's tiles home in turn, all but the last two. "
    "To move a tile, walk the blank round it, to the side that it should go to. Slide it. Repeat.",
    "Pair": "Park the line's next-to-last tile in its last cell. "
    "Bring the last tile under it, or for a column, to its right. "
    "Walk the blank round both, to the parked tile's home. Slide both home.",
    "Trap": "The last tile is trapped if it is in the parked tile's home, or can only go there. "
    "Take it two cells away from the line, which lets the parked tile out. Then park again.",
    "Ring": "Walk the blank round the last four cells, until all are home.",
}


class Level(Enum):
    SHOWN = auto()
    AIM_ONLY = auto()


class Advice(NamedTuple):
    aim: str  # "Row 1: Bring 2 home, to the right of 1."
    purpose: str = ""  # "Walk the blank round 2, to above it."
    move: str = ""  # "Slide 7 left."


def advise(step: Step, level: Level, invert: bool = False, spoken: bool = False) -> Advice:
    aim = f"{words.stage_label(step.stage, spoken)}: {step.aim}"
    if level is Level.AIM_ONLY:
        return Advice(aim)
    return Advice(aim, _purpose(step), words.next_move(step.start, step.moves[0], invert))


def describe_slip(tile: int, cell: int) -> str:
    """Describe a tile that has left a cell in which it should have stayed."""
    if tile == cell + 1:
        return f"That moved {tile}, which was finished."
    return f"That moved {tile}, which was parked."


def why_blocked(move: Direction, invert: bool) -> str:
    """Name only the direction that was pressed, as any other would sound like a key to press."""
    if invert:
        return f"A key names the way the blank goes, and it cannot go {move.opposite.name.lower()}."
    return f"A key names the way a tile goes, and no tile can go {move.name.lower()}."


def sum_up(aims_reached: Collection[str], aims_shown: Container[str]) -> list[str]:
    """Say after a win how many steps were the player's own, and what to try next."""
    if not aims_reached:
        return []
    alone = sum(aim not in aims_shown for aim in aims_reached)
    if alone == len(aims_reached):
        suggestion = "Next, try a board without the coach."
    else:
        suggestion = "Next, try another board, or the lessons."
    return [f"{alone} of {len(aims_reached)} steps by yourself.", suggestion]


def _purpose(step: Step) -> str:
    """What the step's next move is for."""
    if step.skill == RING:
        return "Walk the blank round. Either way works; this one is shorter."
    mover = step.start.mover(step.moves[0])
    if trapped := step.traps():
        return f"This parks {mover}, but traps {trapped}. The next step frees {trapped}."
    if mover in step.targets:
        return f"Now move {mover} on, into the blank."
    approach = step.moves[: len(step.blanks_way()) - 1]
    direction = step.moves[len(approach)]
    tile = follow(step.start, approach).mover(direction)
    is_parked = step.line and mover == step.line.pair[0] == step.start.tiles[step.line.cells[-1]]
    if step.skill == TRAP and is_parked:
        return f"Let {mover} out, so that the blank can get round {tile}."
    return f"Walk the blank round {tile}, to {TO_SIDE[direction]}."
