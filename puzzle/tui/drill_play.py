"""What the player can do in a drill's case, where that differs from a game."""

from puzzle.board import Size
from puzzle.game import Game
from puzzle.practice.drill import Drill
from puzzle.solver.background import Question
from puzzle.solver.stage_search import has_shortest
from puzzle.tui.play import Play


class DrillPlay(Play):
    """The session never gets a case as its game, so a drill can leave no trace in the records."""

    def __init__(self, drill: Drill, behind: Play) -> None:
        """Share the controls, session, solver and notices of the game `behind` the drill."""
        super().__init__(behind.session, behind.controls, first_deal=None)
        self.drill = drill
        self.solver = behind.solver
        self.notices = behind.notices
        self.shows_coach = behind.shows_coach

    @property
    def game(self) -> Game:
        return self.drill.game

    def new(self, size: Size | None = None) -> None:
        self.drill.new_case()
        self.play_on()

    def retry(self) -> None:
        self.drill.attempt(self.game.challenge)
        self.play_on()

    def play_out(self) -> None:
        """After a case, this shows how it could have been done."""
        if self.game.won:
            self.retry()
        self.drill.watched.add(self.game.challenge)
        super().play_out()

    def _moved(self) -> None:
        super()._moved()
        if self.game.won:
            self.drill.mark()

    def _questions(self) -> list[Question]:
        """A case's shortest is worked out while it is played. The mean needs the earlier ones."""
        cases = [*self.drill.lengths, self.game.challenge] if has_shortest(self.drill.stage) else []
        return [*super()._questions(), *((case.start, case.stage) for case in cases)]
