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
    """Where the window is too small for all its sentences, they come one at a time."""

    def __init__(self, course: Course, begin: Action, other_keys: list[Binding]) -> None:
        self.course = course
        self.begin = begin
        self.first_sentence = 0  # of those on show
        self.has_more = False
        on = Binding({ANY_OTHER: self.turn_page}, [OPENING], "Space", "next", footer={OPENING: 9})
        self.bindings = [*other_keys, on]

    def press(self, event: Event) -> Screen:
        key = event if isinstance(event, str) else ANY_OTHER
        return bindings.press(self.bindings, OPENING, key) or self

    def turn_page(self) -> Screen | None:
        if not self.has_more:
            return self.begin()
        self.first_sentence += 1
        self.has_more = self.first_sentence + 1 < len(self.course.lesson.sentences)
        return None

    def draw(self, frame: Frame) -> None:
        lesson = self.course.lesson
        tiles.draw_board(frame, lesson.picture, text_rows=TEXT_ROWS)
        if not frame.cells:
            return
        rows, columns = frame.cells[0]
        if columns.start > len("Goal"):
            frame.put(rows.start, max(columns.start - 7, 0), "Goal", "plain")
        heading, *title = frame.flow([(self.course.heading, "plain"), (lesson.title, "bold")])
        paragraphs: list[Paragraph] = [(VITAL, heading), *((NICE, line) for line in title)]
        sentences = flush_left(lesson.sentences, min(frame.columns, TEXT_COLUMNS))
        sentences = sentences[self.first_sentence :]
        room = len(frame.free) - 2  # The heading and the keys take a row each.
        self.has_more = len(sentences) > 1 and sum(map(len, sentences)) > room
        for lines in sentences[:1] if self.has_more else sentences:
            paragraphs.append((NICE, [("", "plain")]))
            paragraphs += [(VITAL, [(line, "plain")]) for line in lines]
        frame.text(paragraphs, bindings.footer(self.bindings, OPENING))
