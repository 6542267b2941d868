"""The lessons. A list leads to a lesson's card, and then its cases are played."""

from functools import partial

from puzzle.board import Board, Direction, Size
from puzzle.coach.advice import Level
from puzzle.practice.lessons import LESSONS, NOW_PRACTICE, NUMBERS, Course, Role, first_to_pass
from puzzle.tui.app import ANY_OTHER, Actions, App, Screen
from puzzle.tui.drawing import layout, tiles
from puzzle.tui.drawing.frame import NICE, USEFUL, VITAL, Frame, Line, Paragraph, Phrase, phrases
from puzzle.tui.screens.lists import Entry, ListScreen
from puzzle.tui.screens.play import ABOUT_MARKS, WON, Mode, PlayScreen

CARD_CHARACTERS = 640  # the room for the longest card, with what wrapping wastes
ABOUT_TILES = "√ is home, * is the blank. Plain tiles go anywhere."
OPPOSITE_KEYS = 3  # in a row against the shown move, before the other controls are offered


def passes(app: App) -> str:
    return f"{sum(map(app.session.progress.has_passed, NUMBERS))} of {len(LESSONS)} passed"


class LessonList(ListScreen):
    introduction = (
        "Two boards in a row by yourself pass a lesson. Take lessons in any order.",
        "A digit opens the lesson with that number.",
    )

    def __init__(self, app: App, seed: int | None = None) -> None:
        super().__init__(app)
        self.seed = seed
        app.session.load_progress()
        self.index = (first_to_pass(app.session.progress) or 1) - 1

    def actions(self) -> Actions:
        return super().actions() | {str(each): partial(self.take, each - 1) for each in NUMBERS}

    def heading(self, columns: int) -> list[Phrase | Line]:
        return [(f"Lessons: {passes(self.app)}", "bold")]

    def entries(self) -> list[Entry]:
        entries = []
        for number, lesson in enumerate(LESSONS, 1):
            mark = "√" if self.app.session.progress.has_passed(number) else ""
            take = partial(self.open_lesson, number)
            entries.append(Entry(f"{number} {lesson.title}", take, mark, picture=lesson.picture))
        return entries

    def open_lesson(self, number: int) -> None:
        app = self.app
        app.open(LessonCard(app, Course(number, self.seed, app.session.progress, app.now)))
        self.seed = None  # Otherwise a case whose moves were shown would come again as a test.


class LessonCard(Screen):
    """A picture of the lesson's goal or of its traps, and what to do."""

    def __init__(self, app: App, course: Course) -> None:
        super().__init__(app)
        self.course = course
        self.introduction = course.lesson.sentences

    def actions(self) -> Actions:
        actions: Actions = {" ": self.begin, ANY_OTHER: self.begin}
        return actions if self.course.lesson.is_exam else actions | {"g": self.demonstrate}

    def begin(self) -> None:
        self.app.replace(LessonScreen(self.app, self.course))

    def demonstrate(self) -> None:
        self.course.demonstrate()
        self.begin()

    def draw(self, frame: Frame) -> None:
        course, lesson = self.course, self.course.lesson
        columns = max(layout.NARROWEST_PANEL, CARD_CHARACTERS // frame.rows)
        rows = CARD_CHARACTERS // min(frame.columns, layout.WIDEST_TEXT) + 2
        picture = _one_above_another(lesson.trap_pictures) if lesson.traps else lesson.picture
        tiles.draw_board(frame, picture, room=layout.Room(columns, rows))
        label = f"{'←' if frame.panel.is_tall else '↑'} {'Two traps' if lesson.traps else 'Goal'}"
        paragraphs: list[Paragraph] = [
            (VITAL, [(course.heading, "dim"), (lesson.title, "bold"), (label, "dim")]),
            *((VITAL, [(sentence, "plain")]) for sentence in lesson.sentences),
            (NICE, phrases("dim", ABOUT_TILES if course.number == 1 else "")),
        ]
        has_seen_demonstration = course.game.role is Role.TEST and not lesson.is_exam
        again = ["G demonstration"] if has_seen_demonstration else []
        self.write(frame, paragraphs, ["Space begin", *again])


def _one_above_another(pictures: list[Board]) -> Board:
    """Join two pictures, with a row of blanks between. Only the first blank is drawn, as a *."""
    upper, lower = sorted(pictures, key=lambda picture: 0 not in picture.tiles)
    size = Size(upper.width, upper.height + 1 + lower.height)
    return Board.of(size, upper.tiles + bytes(upper.width) + lower.tiles)


class ControlsOffer(ListScreen):
    title = "Do the arrows feel backwards?"
    introduction = ("The menu's Settings can change this again.",)

    def entries(self) -> list[Entry]:
        now, other = ("blank", "tile") if self.app.settings.invert else ("tile", "blank")
        about = f"So far, an arrow has named the way that the {now} goes."
        return [
            Entry(f"Yes, let them move the {other}", self.invert, about=about),
            Entry("No, leave them", self.app.back, about=about),
        ]

    def invert(self) -> None:
        self.app.settings.choose("invert", not self.app.settings.invert)
        self.app.back()


class LessonScreen(PlayScreen):
    source: Course
    has_clock = False
    footer_after_win = ("Space next", "B retry", "N new")

    def __init__(self, app: App, course: Course) -> None:
        super().__init__(app, course)
        self.introduction = [*course.lesson.sentences, ABOUT_MARKS]
        self.opposite_keys = 0  # in a row

    def actions_by_mode(self) -> dict[Mode, Actions]:
        actions = super().actions_by_mode()
        if self.source.is_passed:
            actions[WON][" "] = self.next_lesson
        return actions

    def slide_by_arrow(self, arrow: Direction) -> None:
        course, invert = self.source, self.app.settings.invert
        step = course.coach.catch_up()
        if step and course.shows_coach and course.coach.level is Level.SHOWN:
            is_opposite = arrow == (step.moves[0] if invert else step.moves[0].opposite)
            self.opposite_keys = self.opposite_keys + 1 if is_opposite else 0
        super().slide_by_arrow(arrow)
        if self.opposite_keys >= OPPOSITE_KEYS and not course.progress.has_seen("other controls"):
            course.progress.note_seen("other controls")
            self.app.open(ControlsOffer(self.app))

    def after_move(self) -> None:
        super().after_move()
        self.shows_hint = False  # Hovering presses no key, so the hint would stay on.

    def next_lesson(self) -> None:
        app, course = self.app, self.source
        course.next_lesson()
        if course.is_over:
            app.games.start(course.game_after)
            app.play()
        else:
            app.replace(LessonCard(app, course))

    def paragraphs(self, frame: Frame) -> list[Paragraph]:
        course = self.source
        heading = phrases("dim", course.heading, course.lesson.title if frame.panel.is_tall else "")
        if self.mode is WON:
            return [(USEFUL, heading), *self._verdict()]
        heading.append((course.case_name, "dim"))
        return [(USEFUL, heading), *(self._advice() if course.shows_coach else self._task())]

    def _advice(self) -> list[Paragraph]:
        course, role = self.source, self.source.game.role
        is_lost = course.coach.level is Level.AIM_ONLY and course.coach.is_player_lost
        paragraphs = self.coaching("" if is_lost else f"Find the way. {self._about_hints()}")
        if is_lost:
            paragraphs.insert(1, (VITAL, [(f"Lost? Z goes back. {self._about_hints()}", "plain")]))
        if role is Role.TEST and course.coach.level is Level.SHOWN:
            paragraphs.append((USEFUL, [(NOW_PRACTICE, "plain")]))
        is_first_case = course.number == 1 and role is Role.DEMONSTRATION
        if is_first_case and not self.app.settings.invert:
            paragraphs.append((USEFUL, [("Press the arrow key that the board shows.", "plain")]))
        return paragraphs

    def _task(self) -> list[Paragraph]:
        how_to_ask = f"Stuck? Z goes back, and E gives the aim. {self._about_hints()}"
        return [
            (VITAL, [("Bring the tiles home by yourself.", "bold")]),
            (NICE, [("A tile that is home (√) before its turn may have to move again.", "dim")]),
            (VITAL if self.message else USEFUL, [(self.message or how_to_ask, "plain")]),
        ]

    def _about_hints(self) -> str:
        cost = ", but the board won't count" if self.source.game.counts else ""
        return f"{self.app.settings.hint_key} shows a move{cost}."

    def _verdict(self) -> list[Paragraph]:
        headline, *remarks = self.source.verdict
        if not self.source.is_passed:
            remarks.append("Press Space for another board.")
        elif self.source.is_last:
            remarks.append("Press Space for a real game.")
        else:
            remarks.append("Press Space for the next lesson.")
        return [(VITAL, [(headline, "bold")]), *((VITAL, [(each, "plain")]) for each in remarks)]
