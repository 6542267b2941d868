"""One picture of the window, and the text in it. Nothing here touches a terminal.

A *phrase* is some text and the name of its style, such as "plain", "bold" or "dim"; all styles are
in terminal/base.py. A *paragraph* is a priority and some phrases. Its phrases flow along centred
lines, and wrap when the window is narrow.
"""

from collections.abc import Sequence
from typing import NamedTuple

from puzzle.text.output import TO_ASCII

Phrase = tuple[str, str]
Paragraph = tuple[int, Sequence[Phrase]]  # a priority, and the phrases

NICE, KEYS, USEFUL, VITAL = range(4)  # the priorities; a small window drops NICE first
WIDE_WINDOW = 76  # columns, in which most of the coach's sentences take one row
SHORTEST_LINE = 6  # characters, at the end of a wrapped sentence

# A full block needs no stand-in here, since the terminal draws it as a reversed space.
STAND_INS = TO_ASCII | str.maketrans("█", "█")


class Window(NamedTuple):
    columns: int
    rows: int

    def holds(self, other: "Window") -> bool:
        return self.columns >= other.columns and self.rows >= other.rows


def phrases(style: str, *texts: str) -> list[Phrase]:
    """Give a style to each text that is not empty."""
    return [(text, style) for text in texts if text]


class Frame:
    """What to draw, as spans of (row, column, text, style)."""

    def __init__(self, rows: int, columns: int, unicode: bool) -> None:
        self.rows = rows
        self.columns = columns
        self.unicode = unicode
        self.spans: list[tuple[int, int, str, str]] = []
        self.cells: list[tuple[range, range]] = []  # the rows and columns of each cell
        self.free = range(rows)  # the rows that are left for text
        self.keys_row = rows - 1  # the row for the footer, unless the text runs past it

    @property
    def window(self) -> Window:
        return Window(self.columns, self.rows)

    @property
    def is_wide(self) -> bool:
        return self.columns >= WIDE_WINDOW

    def put(self, row: int, column: int, text: str, style: str) -> None:
        self.spans.append((row, column, text if self.unicode else text.translate(STAND_INS), style))

    def cell_at(self, row: int, column: int) -> int | None:
        for cell, (rows, columns) in enumerate(self.cells):
            if row in rows and column in columns:
                return cell
        return None

    def ask_for(self, needed: Window, way_out: str = "") -> None:
        """Say that the window is too small."""
        self.line(self.rows // 2, [("Window too small", "bold")])
        self.line(self.rows // 2 + 1, [(f"It needs {needed.columns}x{needed.rows}", "plain")])
        self.line(self.rows // 2 + 2, phrases("dim", way_out))

    def text(self, paragraphs: Sequence[Paragraph], keys: Sequence[str]) -> None:
        """Write paragraphs into the free rows, and a footer with the last keys that fit."""
        footer = [(key, "key") for key in keys]
        while len(footer) > 1 and self.width(footer) > self.columns:
            del footer[0]
        blocks = [(priority, self.flow(phrases)) for priority, phrases in paragraphs if phrases]
        blocks.append((KEYS, [footer]))
        # While the text is too long, drop the block of lowest priority, unless it is VITAL.
        for priority, lines in sorted(blocks, key=lambda block: block[0]):
            if priority < VITAL and sum(len(each) for _, each in blocks) > len(self.free):
                blocks.remove((priority, lines))
        lines = [line for _, each in blocks for line in each]
        for row, line in zip(self.free, lines, strict=False):
            self.line(max(row, self.keys_row) if line is footer else row, line)

    def line(self, row: int, phrases: Sequence[Phrase]) -> None:
        column = max(self.columns - self.width(phrases), 0) // 2
        for text, style in phrases:
            if style == "key":  # "Z undo"
                key, _, word = text.rpartition(" ")
                self.put(row, column, key, "bold")
                self.put(row, column + len(key) + 1, word, "dim")
            else:
                self.put(row, column, text, style)
            column += len(text) + self._space

    def width(self, phrases: Sequence[Phrase]) -> int:
        return sum(len(text) + self._space for text, _ in phrases) - self._space

    def flow(self, phrases: Sequence[Phrase]) -> list[list[Phrase]]:
        lines: list[list[Phrase]] = [[]]
        for text, style in phrases:
            for piece in _wrap_evenly(text, self.columns):
                if lines[-1] and self.width([*lines[-1], (piece, style)]) > self.columns:
                    lines.append([])
                lines[-1].append((piece, style))
        return lines

    @property
    def _space(self) -> int:
        return 3 if self.columns >= 60 else 2


def _wrap(text: str, width: int) -> list[str]:
    """Break text that is too wide, at a full stop if possible."""
    if len(text) <= width:
        return [text] if text else []
    cut = text.rfind(". ", 0, width + 1) + 1 or text.rfind(" ", 0, width + 1) + 1 or width
    return [text[:cut].rstrip(), *_wrap(text[cut:].lstrip(), width)]


def _wrap_evenly(text: str, width: int) -> list[str]:
    """Wrap text, and move words down to a very short last line, which would look lost."""
    *lines, last = _wrap(text, width) or [""]
    while lines and len(last) < SHORTEST_LINE and not lines[-1].endswith("."):
        rest, _, word = lines[-1].rpartition(" ")
        if len(rest) < SHORTEST_LINE:
            break
        lines[-1], last = rest, f"{word} {last}"
    return [*lines, last] if last else []


def flush_left(texts: Sequence[str], width: int) -> list[list[str]]:
    """Wrap each text, and pad all lines alike, so that they line up when they are centred."""
    wrapped = [_wrap(text, width) for text in texts]
    widest = max(len(line) for lines in wrapped for line in lines)
    return [[line.ljust(widest) for line in lines] for lines in wrapped]
