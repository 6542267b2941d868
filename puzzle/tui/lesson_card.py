"""The card that opens a lesson: a picture of what to reach, and how."""

from puzzle.practice.lessons import Course
from puzzle.tui import bindings
from puzzle.tui.bindings import ANY_OTHER, Action, Binding, Mode
from puzzle.tui.drawing import layout, tiles
from puzzle.tui.drawing.frame import NICE, VITAL, Frame, Paragraph, flush_left
from puzzle.tui.screen import Screen
from puzzle.tui.terminal.keys import Event

OPENING = Mode.OPENING
TEXT_ROWS, TEXT_COLUMNS = 14, 64
LABELS = {3: "✓ a tile that is home", 7: "← plain tiles, any order", 15: "← the blank"}  # by cell


class LessonCard(Screen):
    """In a small window, its text has several pages."""

    def __init__(self, course: Course, notice: str, begin: Action, keys: list[Binding]) -> None:
        self.course = course
        self.sentences = [*course.lesson.sentences, notice] if notice else course.lesson.sentences
        self.begin = begin
        self.page = 0
        on = Binding({ANY_OTHER: self.turn_page}, [OPENING], "Space", "next", footer={OPENING: 9})
        self.bindings = [*keys, on]

    def press(self, event: Event) -> Screen:
        if not layout.fits(self.frame.window, self.course.lesson.size):
            return self
        key = event if isinstance(event, str) else ANY_OTHER
        return bindings.press(self.bindings, OPENING, key) or self

    def turn_page(self) -> Screen | None:
        self.page += 1
        return None if self.page < len(self.pages(self.frame)) else self.begin()

    def draw(self, frame: Frame) -> None:
        lesson = self.course.lesson
        tiles.draw_board(frame, lesson.picture, text_rows=TEXT_ROWS)
        if not layout.fits(frame.window, lesson.size):
            return
        self.label_picture(frame)
        pages = self.pages(frame)
        self.page = min(self.page, len(pages) - 1)  # The window may have grown.
        heading, *title = frame.flow([(self.course.heading, "plain"), (lesson.title, "bold")])
        paragraphs: list[Paragraph] = [(VITAL, heading), *((NICE, line) for line in title)]
        paragraphs += [(VITAL if line else NICE, [(line, "plain")]) for line in pages[self.page]]
        frame.text(paragraphs, bindings.footer(self.bindings, OPENING))

    def label_picture(self, frame: Frame) -> None:
        """Each label needs room beside the picture. The first lesson also names what it shows."""
        rows, columns = frame.cells[0]
        if columns.start > len("Goal"):
            frame.put(rows[len(rows) // 2], max(columns.start - len("Goal   "), 0), "Goal", "plain")
        left = frame.cells[-1][1].stop + 2
        if self.course.number == 1 and left + max(map(len, LABELS.values())) <= frame.columns:
            for cell, label in LABELS.items():
                rows, _ = frame.cells[cell]
                frame.put(rows[len(rows) // 2], left, label, "dim")

    def pages(self, frame: Frame) -> list[list[str]]:
        """One page, with empty lines where there is room for them. Or else a sentence at a time."""
        room = len(frame.free) - 2  # The heading and the keys take a row each.
        sentences = flush_left(self.sentences, min(frame.columns, TEXT_COLUMNS))
        if sum(map(len, sentences)) <= room:
            return [[line for lines in sentences for line in ["", *lines]]]
        return [lines[at : at + room] for lines in sentences for at in range(0, len(lines), room)]
