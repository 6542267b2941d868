"""What the player can do in a lesson's case, where that differs from a game."""

from puzzle.board import Size
from puzzle.practice.lessons import Course
from puzzle.records.session import Session
from puzzle.solver.background import Question
from puzzle.tui.play import Play
from puzzle.tui.terminal.keys import Controls


class LessonPlay(Play):
    """The course deals the cases and marks them. No clock runs, and the solver has no part."""

    def __init__(self, session: Session, controls: Controls, course: Course) -> None:
        super().__init__(session, controls, first_deal=None)
        self.course = course

    def begin(self) -> None:
        """Play the case that the course has ready."""
        self.session.switch_to(self.course.game)
        self.coach = self.course.coach
        self.shows_coach = not self.course.lesson.is_exam
        self.play_on()

    def new(self, size: Size | None = None) -> None:
        self.course.new_case()
        self.begin()

    def retry(self) -> None:
        self.course.retry()
        self.begin()

    def hint(self) -> None:
        self._call_coach()
        super().hint()

    def play_out(self) -> None:
        self._call_coach()
        super().play_out()

    def update_clock(self) -> None:
        self.game.clock.run(False)

    def _call_coach(self) -> None:
        if not self.shows_coach:
            self.toggle_coach()

    def _moved(self) -> None:
        super()._moved()
        if self.game.won:
            self.course.mark()

    def _questions(self) -> list[Question]:
        return []
