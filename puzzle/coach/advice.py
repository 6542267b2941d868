"""How much of a step to tell. Both front ends show what `advise` returns."""

from enum import Enum, auto
from typing import NamedTuple

from puzzle.coach.method import Step
from puzzle.text import words


class Level(Enum):
    EXPLAINED = auto()  # the aim, why its trick is needed, and the next move
    BRIEF = auto()  # the aim and the next move


class Advice(NamedTuple):
    aim: str  # "Row 1: Bring 2 home, to the right of 1."
    why: str  # It may be empty.
    move: str  # "Slide 7 left."


def advise(step: Step, level: Level, invert: bool = False) -> Advice:
    return Advice(
        aim=f"{step.stage}: {step.aim}",
        why=step.why if level is Level.EXPLAINED else "",
        move=words.next_move(step.start, step.moves[0], invert),
    )
