"""The coach, who follows a player through the method, slips and undos included."""

from puzzle.board import Direction
from puzzle.coach import method
from puzzle.coach.method import Step
from puzzle.game import Game


class Coach:
    """The coach of one game. After `catch_up`, `step` says what to advise."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._moves: list[Direction] = []  # the game's, when the coach last looked
        self._trail: list[Step] = []  # the step after each of the latest of those, for undo

    @property
    def step(self) -> Step | None:
        """There is none once the challenge is done."""
        return self._trail[-1] if self._trail else None

    def pick_up(self) -> None:
        """The coach is called back. Any moves since it last looked were made without its aims."""
        if self.game.moves != self._moves:
            self._trail.clear()

    def catch_up(self) -> Step | None:
        """Go back over the moves that were undone, and on through the new ones."""
        moves = self.game.moves
        while self._trail and self._moves != moves[: len(self._moves)]:
            self._moves.pop()
            self._trail.pop()
        for move in moves[len(self._moves) :]:
            if self.step:
                self._follow(self.step, move)
        self._moves = moves
        if not self._trail and not self.game.is_done:
            self._trail.append(method.first_step(self.game.board))
        return self.step

    def _follow(self, step: Step, move: Direction) -> None:
        if self.game.challenge.is_met_by(step.start.slide(move)):
            self._trail.clear()
        else:
            self._trail.append(method.step_after(step, move))
