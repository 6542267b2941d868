"""The coach, who follows a player through the method (method.py). It is all plain Python."""

from __future__ import annotations

from collections import deque
from typing import NamedTuple

from puzzle.board import Board, Direction
from puzzle.coach.method import Step, steps

PLANS_KEPT = 8


class Advice(NamedTuple):
    step: Step
    moves: list[Direction]  # those that are left of the step
    why: str  # empty, unless this is the first time that the trick has come up


class Plan:
    """The way from one board, as far as the player has got."""

    def __init__(self, start: Board) -> None:
        self.steps = steps(start)
        self.frontier = start  # where the steps so far end
        self.known: dict[Board, tuple[Step, int]] = {}  # with the count of its moves made

    def covers(self, board: Board) -> bool:
        return board == self.frontier or board in self.known

    def at(self, board: Board) -> tuple[Step, int]:
        if board == self.frontier:
            step = next(self.steps)
            for made, move in enumerate(step.moves):
                self.known[self.frontier] = step, made
                self.frontier = self.frontier.slide(move)
        return self.known[board]


class Coach:
    """One for each game. A slip starts a new plan, and undoing it goes back to the old one."""

    def __init__(self) -> None:
        self._plans: deque[Plan] = deque(maxlen=PLANS_KEPT)
        self._explained: dict[str, set[int]] = {}  # the tiles for which each trick first came up

    def advise(self, board: Board) -> Advice | None:
        if board.solved:
            return None
        # The oldest plan wins, so advice can never lead back and forth between two.
        plan = next((plan for plan in self._plans if plan.covers(board)), None)
        if plan is None:
            self._plans.append(plan := Plan(board))
        step, made = plan.at(board)
        first_tiles = self._explained.setdefault(step.why, set(step.targets))
        return Advice(step, step.moves[made:], step.why if first_tiles == set(step.targets) else "")
