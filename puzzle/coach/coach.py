"""The coach, who follows a player through the method, slips and undos included."""

from collections import deque

from puzzle.board import Board, follow
from puzzle.coach.advice import Level
from puzzle.coach.method import Step, steps
from puzzle.game import Game

PLANS_KEPT = 8


class Plan:
    """The method's way from one board. It is worked out only as far as the player has got."""

    def __init__(self, start: Board) -> None:
        self._steps = steps(start)
        self._end = start  # of the steps so far
        self._tails: dict[Board, Step] = {}  # for each board on the way, the rest of its step

    def covers(self, board: Board) -> bool:
        return board == self._end or board in self._tails

    def step_from(self, board: Board) -> Step:
        if board == self._end:
            step = next(self._steps)
            self._tails |= {tail.start: tail for tail in step.tails()}
            self._end = follow(step.start, step.moves)
        return self._tails[board]


class Coach:
    """The coach of one game. After `update`, `step` and `level` say what to advise."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.step: Step | None = None  # There is none once the challenge is done.
        self.level = Level.EXPLAINED
        self._plans: deque[Plan] = deque(maxlen=PLANS_KEPT)
        self._first_tiles: dict[str, set[int]] = {}  # for which each trick came up, by its reason

    def update(self) -> Step | None:
        """Catch up with the game. A trick is explained only for the first tiles that need it."""
        if self.game.is_done:
            self.step = None
        else:
            self.step = self._plan_for(self.game.board).step_from(self.game.board)
            tiles = set(self.step.targets)
            first_tiles = self._first_tiles.setdefault(self.step.why, tiles)
            self.level = Level.EXPLAINED if tiles == first_tiles else Level.BRIEF
        return self.step

    def _plan_for(self, board: Board) -> Plan:
        """A slip starts a new plan, and undoing it goes back to the old one.

        Where two plans cover a board the older wins, so advice never leads to and fro between them.
        """
        for plan in self._plans:
            if plan.covers(board):
                return plan
        self._plans.append(Plan(board))
        return self._plans[-1]
