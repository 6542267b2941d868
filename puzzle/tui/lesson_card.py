"""The card that opens a lesson: a picture of what to reach, and how."""

from puzzle.practice.course import Course
from puzzle.tui import bindings, tiles
from puzzle.tui.bindings import ANY_OTHER, Action, Binding, Mode
from puzzle.tui.keys import Event
from puzzle.tui.screen import Screen
from puzzle.tui.view import NICE, VITAL, Frame, Paragraph, flush_left

OPENING = Mode.OPENING
TEXT_ROWS = 14  # They keep the picture small, so that it is not taken for the board to play on.
TEXT_COLUMNS = 64


class LessonCard(Screen):
    """In a small window, its text has several pages."""

    def __init__(self, course: Course, notice: str, begin: Action, keys: list[Binding]) -> None:
        self.course = course
        self.sentences = [*course.lesson.sentences, notice] if notice else course.lesson.sentences
        self.begin = begin
        self.page = 0
        self.is_last_page = True  # as it was drawn
        on = Binding({ANY_OTHER: self.turn_page}, [OPENING], "Space", "next", footer={OPENING: 9})
        self.bindings = [*keys, on]

    def press(self, event: Event) -> Screen:
        if not tiles.fits(self.frame.window, self.course.lesson.size):
            return self
        key = event if isinstance(event, str) else ANY_OTHER
        return bindings.press(self.bindings, OPENING, key) or self

    def turn_page(self) -> Screen | None:
        self.page += 1
        return self.begin() if self.is_last_page else None

    def draw(self, frame: Frame) -> None:
        lesson = self.course.lesson
        tiles.draw_board(frame, lesson.picture, text_rows=TEXT_ROWS)
        if not tiles.fits(frame.window, lesson.size):
            return
        rows, columns = frame.cells[0]
        if columns.start > len("Goal"):
            frame.put(rows.start, max(columns.start - len("Goal   "), 0), "Goal", "plain")
        pages = self.pages(frame)
        self.page = min(self.page, len(pages) - 1)  # The window may have grown.
        self.is_last_page = self.page == len(pages) - 1
        heading, *title = frame.flow([(self.course.heading, "plain"), (lesson.title, "bold")])
        paragraphs: list[Paragraph] = [(VITAL, heading), *((NICE, line) for line in title)]
        paragraphs += [(VITAL if line else NICE, [(line, "plain")]) for line in pages[self.page]]
        frame.text(paragraphs, bindings.footer(self.bindings, OPENING))

    def pages(self, frame: Frame) -> list[list[str]]:
        """One page, with empty lines where there is room for them. Or else a sentence at a time."""
        room = len(frame.free) - 2  # The heading and the keys take a row each.
        sentences = flush_left(self.sentences, min(frame.columns, TEXT_COLUMNS))
        if sum(map(len, sentences)) <= room:
            return [[line for lines in sentences for line in ["", *lines]]]
        return [lines[at : at + room] for lines in sentences for at in range(0, len(lines), room)]
