"""What the coach says about a step. Both front ends show what `advise` returns."""

from typing import NamedTuple

from puzzle.board import Direction, follow
from puzzle.coach.method import RING, TRAP, Step
from puzzle.text import words

# The side of a tile on which the blank must be, for the tile to go each way.
SIDES = {
    Direction.UP: "above it",
    Direction.DOWN: "below it",
    Direction.LEFT: "its left",
    Direction.RIGHT: "its right",
}


class Advice(NamedTuple):
    aim: str  # "Row 1: Bring 2 home, to the right of 1."
    purpose: str  # "Walk the blank round 2, to above it."
    move: str  # "Slide 7 left."


def advise(step: Step, invert: bool = False) -> Advice:
    return Advice(
        aim=f"{step.stage}: {step.aim}",
        purpose=_purpose(step),
        move=words.next_move(step.start, step.moves[0], invert),
    )


def _purpose(step: Step) -> str:
    if step.skill == RING:
        return "Walk the blank round and round, the shorter way."
    mover = step.start.mover(step.moves[0])
    if mover in step.targets:
        return f"The blank is where {mover} goes next."
    round_the_tile = step.moves[: len(step.blanks_way()) - 1]
    direction = step.moves[len(round_the_tile)]
    tile = follow(step.start, round_the_tile).mover(direction)
    if step.skill == TRAP and step.line and mover == step.line.pair[0]:
        return f"Let {mover} out, so that the blank can get round {tile}."
    return f"Walk the blank round {tile}, to {SIDES[direction]}."
