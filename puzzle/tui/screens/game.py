"""The screen of an ordinary game, from which the others open."""

from puzzle.practice.lessons import Course
from puzzle.text import words
from puzzle.tui import bindings, status
from puzzle.tui.coaching import MARKS
from puzzle.tui.drawing import panel
from puzzle.tui.drawing.frame import VITAL, Frame, Paragraph
from puzzle.tui.game_keys import CONTINUE, game_bindings
from puzzle.tui.lesson_play import LessonPlay
from puzzle.tui.play import Play
from puzzle.tui.screen import Screen
from puzzle.tui.screens.help import Help
from puzzle.tui.screens.lesson import LessonScreen
from puzzle.tui.screens.play import PlayScreen
from puzzle.tui.screens.review import ReviewScreen
from puzzle.tui.terminal.keys import Event

INTRODUCTION = [
    words.GOAL,
    "The colours show the order: first the tiles coloured like 1, and so on.",
    "✓ is a tile in its place, and an arrow is the one to slide next.",
    "New to this? E starts lessons before the deal, and a coach after it.",
    MARKS,
]


class GameScreen(PlayScreen):
    def __init__(self, play: Play, lessons_seed: int | None = None) -> None:
        super().__init__(play)
        self.lessons_seed = lessons_seed
        self.course: Course | None = None  # while the player is in the lessons
        self.has_panel = False  # draw_board notes it for the paragraphs, which come after.
        play.session.uses_times = True
        self.bindings = game_bindings(
            play, self.click, self.open_review, self.open_help, self.open_lessons
        )

    def press(self, event: Event) -> Screen:
        return super().press(CONTINUE if event == "c" and self.play.session.offered else event)

    def draw_board(self, frame: Frame, hidden: bool) -> None:
        super().draw_board(frame, hidden)
        play = self.play
        times = play.session.times if play.shows_figures and not play.shows_coach else None
        self.has_panel = times is not None and panel.draw(frame, play.game.start.size, times)

    def paragraphs(self) -> list[Paragraph]:
        play = self.play
        paragraphs = status.paragraphs(play, self.has_panel)
        if play.session.offered and bindings.find_action(self.bindings, play.mode, CONTINUE):
            paragraphs.append((VITAL, status.offer(play.session.offered)))
        return paragraphs

    def open_review(self) -> Screen:
        return ReviewScreen(self.play.game, self.play, back=self)

    def open_help(self) -> Screen:
        return Help(INTRODUCTION, self.bindings, back=self, with_method=True)

    def open_lessons(self, number: int | None = None) -> Screen:
        session = self.play.session
        session.uses_progress = True
        session.sync()  # The course begins where the stored progress ends.
        self.course = Course(number, self.lessons_seed, session.progress, session.game.clock.now)
        play = LessonPlay(session, self.play.controls, self.course)
        return LessonScreen(play, self.leave_lessons).first_card()

    def leave_lessons(self) -> Screen:
        if self.course and self.course.is_over:
            self.play.start_game(self.course.game_after)
        self.course = None
        return self
