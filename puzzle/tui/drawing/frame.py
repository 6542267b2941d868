"""One picture of the window, and the words in it.

A *phrase* is some text and the name of its style, such as "plain", "bold" or "dim" (palette.py).
A *line* is some phrases that are joined as they are. A *paragraph* is a priority, and some phrases
or lines. In a tall panel, each phrase or line starts a new row, and an empty row follows the
paragraph. Under the board, where rows are few, the phrases and lines share rows.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from puzzle.text.output import TO_ASCII
from puzzle.tui.drawing.palette import Palette, Style

Phrase = tuple[str, str]
Line = list[Phrase]
Paragraph = tuple[int, Sequence[Phrase | Line]]
Span = tuple[int, int, str, Style]  # a row, a column, some text and its style

NICE, USEFUL, VITAL = range(3)  # A small window drops NICE, then USEFUL, and then the footer.

COMMON_KEYS = ("M menu", "? help", "Q quit")  # These end every footer.
ARROW_KEYS = {"↑": "up", "↓": "down", "←": "left", "→": "right"}
# The key that a click on a label presses. The menu has the sizes that "2-9" stands for.
KEYS_BY_LABEL = {"Space": " ", "Enter": "\n", "Esc": "escape", "Tab": "\t", "2-9": "m"} | ARROW_KEYS

Target = str | Callable[[], None]  # what a click leads to: a key, or an action


class Button(str):
    """Text that can be clicked. Put it in a Line, as a wrapped Phrase would lose the target."""

    target: Target

    def __new__(cls, text: str, target: Target) -> "Button":
        button = super().__new__(cls, text)
        button.target = target
        return button


class Window(NamedTuple):
    columns: int
    rows: int

    def holds(self, other: "Window") -> bool:
        return self.columns >= other.columns and self.rows >= other.rows


class Panel(NamedTuple):
    """The place for the words. Its last row is for the footer."""

    rows: range
    columns: range
    is_tall: bool = False  # False under the board, where rows are few


def phrases(style: str, *texts: str) -> list[Phrase]:
    """Give a style to each text that is not empty."""
    return [(text, style) for text in texts if text]


def width(line: Line) -> int:
    return sum(len(text) for text, _ in line)


def first_shown(chosen: int, count: int, total: int) -> int:
    """Return where a scrolled list begins, to show `count` items with the chosen in the middle."""
    return max(min(chosen - count // 2, total - count), 0)


def wrap(text: str, columns: int) -> list[str]:
    """Break text that is too wide, after a sentence if possible."""
    if len(text) <= columns:
        return [text]
    cut = text.rfind(". ", 0, columns + 1) + 1 or text.rfind(" ", 0, columns + 1) + 1 or columns
    return [text[:cut].rstrip(), *wrap(text[cut:].lstrip(), columns)]


class Frame:
    """What to draw, as spans. A later span covers an earlier one."""

    def __init__(self, window: Window, palette: Palette, unicode: bool) -> None:
        self.window = window
        self.columns, self.rows = window
        self.palette = palette
        self.unicode = unicode
        self.spans: list[Span] = []
        self.targets: dict[tuple[int, int], Target] = {}  # of the buttons, by row and column
        self.common_keys: Sequence[str] = COMMON_KEYS
        # A screen sets `cells` and `panel` through layout.py.
        self.cells: list[tuple[range, range]] = []  # the rows and columns of each cell
        self.panel = Panel(range(self.rows), range(self.columns))

    def put(self, row: int, column: int, text: str, style: Style) -> None:
        self.spans.append((row, column, text if self.unicode else text.translate(TO_ASCII), style))

    def cell_at(self, row: int, column: int) -> int | None:
        for cell, (rows, columns) in enumerate(self.cells):
            if row in rows and column in columns:
                return cell
        return None

    def line(self, row: int, column: int, line: Line) -> None:
        for text, style in line:
            self.put(row, column, text, self.palette.styles[style])
            if isinstance(text, Button):
                self.targets |= {(row, column + each): text.target for each in range(len(text))}
            column += len(text)

    def centre(self, row: int, line: Line) -> None:
        self.line(row, max(self.columns - width(line), 0) // 2, line)

    def text(self, paragraphs: Sequence[Paragraph], keys: Sequence[str]) -> None:
        """Write what fits into the panel, and a footer of the first `keys` that fit."""
        rows, columns, is_tall = self.panel
        lines = self._fit(paragraphs, len(rows) - 1)
        left = columns.start
        if self.cells and not is_tall:  # Line up with the board, as far as the lines allow.
            furthest = columns.stop - max(map(width, lines), default=0)
            left = min(max(self.cells[0][1].start, left), furthest)
        for row, line in zip(rows, lines, strict=False):
            self.line(row, left, line)
        if len(lines) < len(rows):
            self._footer(rows[-1], keys)

    def _fit(self, paragraphs: Sequence[Paragraph], rows: int) -> list[Line]:
        """Drop paragraphs, from the last to the first of each priority, until the rest fit."""
        blocks = [(priority, self.flow(items)) for priority, items in paragraphs if items]

        def spare_rows() -> int:
            return rows - sum(len(lines) for _, lines in blocks)

        for priority in NICE, USEFUL:
            for block in [each for each in reversed(blocks) if each[0] == priority]:
                # Only a NICE paragraph gives way to the empty rows between paragraphs.
                gaps = len(blocks) - 1 if self.panel.is_tall and priority == NICE else 0
                if spare_rows() < gaps:
                    blocks.remove(block)
        gaps = spare_rows() if self.panel.is_tall else 0
        fitted = []
        for number, (_, lines) in enumerate(blocks):
            fitted += [*lines, []] if number < gaps else lines
        return fitted

    def flow(self, items: Sequence[Phrase | Line]) -> list[Line]:
        """Break a paragraph into the panel's lines."""
        columns = len(self.panel.columns)
        gap = " " * (3 if self.columns >= 60 else 2), "plain"
        lines: list[Line] = []
        for item in items:
            if isinstance(item, list):
                pieces = [item]
            else:
                pieces = [[(text, item[1])] for text in wrap(item[0], columns)]
            for piece in pieces:
                joined = [*lines[-1], gap, *piece] if lines else piece
                if lines and not self.panel.is_tall and width(joined) <= columns:
                    lines[-1] = joined
                else:
                    lines.append(piece)
        return lines

    def _footer(self, row: int, keys: Sequence[str]) -> None:
        own, room = list(keys), self.columns - 2
        while own and len("  ".join([*own, *self.common_keys])) > room:
            own.pop()
        shown = [*own, *self.common_keys]
        gap = "   " if len("   ".join(shown)) <= room else "  "
        line: Line = []
        for entry in shown:
            label, word = entry.rsplit(" ", 1)
            labels = list(label) if label[0] in ARROW_KEYS else [label]
            line += [(_button(each, each), "bold") for each in labels]
            line += [(_button(f" {word}", labels[-1]), "dim"), (gap, "plain")]
        self.centre(row, line[:-1])


def _button(text: str, label: str) -> str:
    """Make a click on the text press the label's key. "Arrows" names no single key."""
    key = KEYS_BY_LABEL.get(label, label.lower() if len(label) == 1 else None)
    return Button(text, key) if key else text
