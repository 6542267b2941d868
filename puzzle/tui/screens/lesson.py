"""The lessons. Each opens with a card, and then its cases are played on a second screen."""

from functools import partial

from puzzle.coach.advice import Level
from puzzle.practice.lessons import NOW_PRACTICE, Course, Role
from puzzle.tui.app import ANY_OTHER, App, Binding, Screen
from puzzle.tui.drawing import layout, tiles
from puzzle.tui.drawing.frame import NICE, USEFUL, VITAL, Frame, Paragraph, phrases
from puzzle.tui.screens.help import HOW_TO_SOLVE, help_and_quit
from puzzle.tui.screens.play import ABOUT_MARKS, PLAYING, WON, PlayScreen

NOT_YET = "Finish this case first, or press N for another."
CARD_CHARACTERS = 640  # the room for the longest card, with what wrapping wastes
ABOUT_TILES = "√ is home, * is the blank. Plain tiles go anywhere."


def next_lesson(app: App, course: Course) -> None:
    course.next_lesson()
    if course.is_over:
        app.back()
    else:
        app.replace(LessonCard(app, course))


class LessonCard(Screen):
    """A picture of the lesson's goal, and how to reach it."""

    def __init__(self, app: App, course: Course, is_first: bool = False) -> None:
        super().__init__(app)
        self.course = course
        self.notice = str(app.session.error or (is_first and app.session.damage) or "")
        lesson_screen = LessonScreen(app, course)
        self.bindings = [
            Binding({"m": partial(next_lesson, app, course)}, "M", "skip"),
            # The player may have meant E as "any key", so the first card has a way back.
            *([Binding({"escape": app.back}, "Esc", "back")] if is_first else []),
            *help_and_quit(lesson_screen, lesson_screen.introduction, terms=HOW_TO_SOLVE),
            Binding({ANY_OTHER: partial(app.replace, lesson_screen)}, "Space", "next"),
        ]

    def draw(self, frame: Frame) -> None:
        lesson = self.course.lesson
        columns = max(layout.NARROWEST_PANEL, CARD_CHARACTERS // frame.rows)
        rows = CARD_CHARACTERS // min(frame.columns, layout.WIDEST_TEXT) + 2
        tiles.draw_board(frame, lesson.picture, room=layout.Room(columns, rows))
        label = "← Goal" if frame.panel.is_tall else "↑ Goal"
        paragraphs: list[Paragraph] = [
            (VITAL, [(self.course.heading, "dim"), (lesson.title, "bold"), (label, "dim")]),
            *((VITAL, phrases("plain", text)) for text in [*lesson.sentences, self.notice]),
            (NICE, phrases("dim", ABOUT_TILES if self.course.number == 1 else "")),
        ]
        frame.text(paragraphs, self.footer("back", "skip", "next"))


class LessonScreen(PlayScreen):
    source: Course
    is_timed = False

    def __init__(self, app: App, course: Course) -> None:
        super().__init__(app, course)
        self.introduction = [*course.lesson.sentences, ABOUT_MARKS]  # for the help
        playing, in_a_case = self.during(PLAYING), self.during(PLAYING, WON)
        self.bindings = [
            *self.sliding_keys(),
            self.hint_key("Hint: show a move. The case will not count"),
            Binding({"g": self.start_autoplay}, "G", "watch",
                    "Watch the rest of this step. The case will not count", playing),
            Binding({"e": course.toggle_coach}, "E", "aim", "Show or hide the aim", playing),
            *self.undo_keys(),
            Binding({"b": course.retry}, "B", "retry", "Back to this case's start", in_a_case),
            Binding({"n": course.new_game}, "N", "new", "Another case", in_a_case),
            Binding({" ": self.go_on}, "Space", "next",
                    "Go on, once a case is done", self.during(WON)),
            Binding({" ": partial(self.say, NOT_YET)}, when=playing),
            Binding({"m": partial(next_lesson, app, course)}, "M", "skip",
                    "Move on: skip to the next lesson", in_a_case),
            *help_and_quit(self, self.introduction, in_a_case, terms=HOW_TO_SOLVE),
            *self.fallback_keys(),
        ]  # fmt: skip
        self.footers = {
            PLAYING: ["slide", "skip", "retry", "undo", "hint"],
            WON: ["skip", "retry", "new", "next"],
        }

    def go_on(self) -> None:
        if self.source.is_passed:
            next_lesson(self.app, self.source)
        else:
            self.source.new_game()

    def paragraphs(self, frame: Frame) -> list[Paragraph]:
        course = self.source
        heading = phrases("dim", course.heading, course.lesson.title if frame.panel.is_tall else "")
        if self.mode is WON:
            return [(USEFUL, heading), *self._verdict()]
        heading.append((course.case_name, "dim"))
        return [(USEFUL, heading), *(self._advice() if course.shows_coach else self._task())]

    def _advice(self) -> list[Paragraph]:
        course = self.source
        paragraphs = self.coaching(f"Find the way. Wandering or {self._about_hints()}")
        if course.role is Role.TEST and course.coach.level is Level.SHOWN:
            paragraphs.append((USEFUL, [(NOW_PRACTICE, "plain")]))
        is_first_case = course.number == 1 and course.role is Role.DEMONSTRATION
        if is_first_case and not self.app.settings.invert:
            paragraphs.append((USEFUL, [("Press the arrow key that the board shows.", "plain")]))
        return paragraphs

    def _task(self) -> list[Paragraph]:
        how_to_ask = f"Stuck? E gives the aim, for free. {self._about_hints()}"
        return [
            (VITAL, [("Bring the tiles home by yourself.", "bold")]),
            (NICE, [("A tile that is home (√) before its turn may have to move again.", "dim")]),
            (VITAL if self.message else NICE, [(self.message or how_to_ask, "plain")]),
        ]

    def _about_hints(self) -> str:
        cost = ", but the case won't count" if self.source.case_counts else ""
        return f"{self.app.settings.hint_key} shows a move{cost}."

    def _verdict(self) -> list[Paragraph]:
        headline, *remarks = self.source.verdict
        if not self.source.is_passed:
            remarks.append("Press Space for the next case.")
        elif self.source.is_last:
            remarks.append("Press Space for a real game.")
        else:
            remarks.append("Press Space for the next lesson.")
        return [(VITAL, [(headline, "bold")]), *((VITAL, [(each, "plain")]) for each in remarks)]
