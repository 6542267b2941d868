"""A grid of square pixels, and the one place where pixels become characters.

A character is twice as high as it is wide, so it holds two pixels, one above the other.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from puzzle.tui.drawing.frame import Frame, Span
from puzzle.tui.drawing.palette import BACKGROUND, FOREGROUND, Style

Point = tuple[int, int]  # y and x, in pixels from the window's top left corner

# The only block that we use. In most fonts, ▄ leaves fewer hairlines than ▀ and █ do.
LOWER_HALF = "▄"


class Canvas:
    """Takes paint and text for a frame. The text goes on top of all the paint."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.pixels = [bytearray([BACKGROUND]) * frame.columns for _ in range(2 * frame.rows)]
        self.texts: list[Span] = []

    def fill(self, top: int, left: int, height: int, width: int, colour: int) -> None:
        stripe = bytes([colour]) * width
        for row in self.pixels[top : top + height]:
            row[left : left + width] = stripe

    def write(self, y: int, x: int, text: str, style: Style) -> None:
        self.texts.append((y // 2, x, text, style))

    def mark(self, points: Iterable[Point], colour: int) -> None:
        """Paint single pixels. Without colours, a mark on a solid tile takes the background."""
        for y, x in points:
            is_hidden = self.pixels[y][x] == colour == FOREGROUND
            self.pixels[y][x] = BACKGROUND if is_hidden else colour

    def stamp(self, points: Iterable[Point], character: str) -> None:
        """Write a character over each of these pixels, on the colour that is there."""
        for y, x in points:
            paper = self.pixels[y][x]
            self.write(y, x, character, Style(_contrast(paper), paper))

    def finish(self) -> None:
        for row in range(self.frame.rows):
            upper, lower = map(bytes, self.pixels[2 * row : 2 * row + 2])
            self.frame.spans += _characters(row, upper, lower)
        for row, column, text, style in self.texts:
            self.frame.put(row, column, text, style)


def _contrast(colour: int) -> int:
    return BACKGROUND if colour == FOREGROUND else FOREGROUND


@lru_cache(maxsize=128)  # Most rows are the same as in the last frame.
def _characters(row: int, upper: bytes, lower: bytes) -> list[Span]:
    """Turn two rows of pixels into a row of characters, leaving out the bare background."""
    spans = []
    column = 0
    for (above, below), pairs in groupby(zip(upper, lower, strict=True)):
        length = len(list(pairs))
        if above != below:
            spans.append((row, column, LOWER_HALF * length, Style(below, above)))
        elif above != BACKGROUND:
            spans.append((row, column, " " * length, Style(_contrast(above), above)))
        column += length
    return spans
