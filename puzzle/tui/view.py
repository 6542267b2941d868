"""Where things go on the screen, and in which style. Nothing here touches a terminal.

A *phrase* is some text and the name of its style. Phrases flow along centred
lines under the board, and wrap between one another when the window is narrow.
"""

from collections.abc import Sequence
from math import isqrt

from puzzle.board import Direction, fringe, mover
from puzzle.chart import TO_ASCII
from puzzle.notation import Tiles

Phrase = tuple[str, str]

# The digits and the tile of each fringe, among xterm's 256 colours. The tiles differ
# in lightness as well as in hue, so that colour-blind players can tell them apart.
PALETTE = ((16, 215), (16, 74), (231, 125))
CHART_COLOUR = 32  # on dark and on light

ARROWS = "↑↓←→"

# A tile's height and width, then the rows and columns between tiles. Tiles are coloured
# spaces, because block characters show seams in many fonts. Odd sides centre the digits.
SHAPES = ((7, 15, 1, 2), (5, 11, 1, 2), (3, 7, 1, 2), (1, 4, 1, 2), (1, 4, 0, 1))

TEXT_ROWS = 5  # kept free under the board, so that it stays put as messages come and go
NARROWEST_WINDOW = 24


class Frame:
    """One picture of the window, as spans of (row, column, text, style)."""

    def __init__(self, rows: int, columns: int, unicode: bool) -> None:
        self.rows, self.columns, self.unicode = rows, columns, unicode
        self.spans: list[tuple[int, int, str, str]] = []
        self.cells: list[tuple[range, range]] = []  # the rows and columns of each cell
        self.free = range(rows)  # the rows that are left for text

    def put(self, row: int, column: int, text: str, style: str) -> None:
        self.spans.append((row, column, text if self.unicode else text.translate(TO_ASCII), style))

    def cell_at(self, row: int, column: int) -> int | None:
        for cell, (rows, columns) in enumerate(self.cells):
            if row in rows and column in columns:
                return cell
        return None

    def board(
        self,
        tiles: Tiles,
        hint: Direction | None = None,
        hidden: bool = False,
        text_rows: int = TEXT_ROWS,
    ) -> None:
        """Draw the largest board that leaves room for the text."""
        size = isqrt(len(tiles))
        if self.rows < size + 4 or self.columns < NARROWEST_WINDOW:
            self.line(self.rows // 2, [("Window too small", "bold")])
            self.line(self.rows // 2 + 1, [(f"It needs {NARROWEST_WINDOW}x{size + 4}", "plain")])
            self.free = range(0)
            return
        for height, width, row_gap, column_gap in SHAPES:
            down, across = height + row_gap, width + column_gap
            spare_rows = self.rows - size * down - text_rows
            spare_columns = self.columns - size * across + column_gap
            if spare_rows >= 0 and spare_columns >= 0:
                break
        top, left = max(spare_rows + row_gap, 0) // 2, spare_columns // 2
        self.free = range(top + size * down, min(top + size * down + text_rows + 1, self.rows))

        for cell, tile in enumerate(tiles):
            row, column = top + cell // size * down, left + cell % size * across
            self.cells.append((range(row, row + height), range(column, column + width)))
            if hidden:
                label, mark, style = "", "", "neutral"
            elif not tile:
                label, mark, style = "*", "", "dim"
            elif hint is not None and tile == mover(tiles, hint):
                label, mark, style = str(tile), ARROWS[hint], "neutral"
            else:
                label, mark, style = (
                    str(tile),
                    "✓" * (tile == cell + 1),
                    f"tile{fringe(tile, size)}",
                )
            for offset, text in enumerate(_face(label, mark, height, width)):
                self.put(row + offset, column, text, style)

    def chart(self, bars: Sequence[str], axis: str, cursor: int) -> None:
        """Draw bars and their axis under the board, and pick out one column."""
        left = (self.columns - len(axis)) // 2
        lines = [*((line, "chart") for line in bars), (axis, "dim")]
        for row, (line, style) in zip(self.free, lines, strict=False):
            self.put(row, left, line, style)
            self.put(row, left + cursor, "▲" if line is axis else line[cursor], "bold")
        self.free = self.free[len(lines) :]

    def text(self, paragraphs: Sequence[Sequence[Phrase]], keys: Sequence[str]) -> None:
        """Write under the board, with as many of the last keys as fit on the bottom line."""
        lines = [line for phrases in paragraphs for line in self._flow(phrases)]
        if len(lines) >= len(self.free):
            lines = [line for line in lines if line]
        for row, line in zip(self.free, lines, strict=False):
            self.line(row, line)
        if len(lines) < len(self.free):
            self.line(self.free[-1], self._flow([(key, "key") for key in keys[::-1]])[0][::-1])

    def page(self, table: Sequence[tuple[str, str]], brief: Sequence[str], footer: str) -> None:
        """Fill the window with a table of keys, or with their brief form if it is too small."""
        left, right = (max(map(len, column)) for column in zip(*table, strict=True))
        lines = [[(f"{key:>{left}}", "bold"), (f"{what:{right}}", "plain")] for key, what in table]
        if len(lines) + 2 > self.rows or left + right + self._space > self.columns:
            lines = self._flow([(key, "key") for key in brief])
        lines += [[], [(footer, "dim")]]
        for row, line in enumerate(lines, max(self.rows - len(lines), 0) // 2):
            self.line(row, line)

    def line(self, row: int, phrases: Sequence[Phrase]) -> None:
        column = max(self.columns - self._width(phrases), 0) // 2
        for text, style in phrases:
            if style == "key":  # "Z undo"
                key, _, word = text.partition(" ")
                self.put(row, column, key, "bold")
                self.put(row, column + len(key) + 1, word, "dim")
            else:
                self.put(row, column, text, style)
            column += len(text) + self._space

    @property
    def _space(self) -> int:
        return 3 if self.columns >= 60 else 2

    def _width(self, phrases: Sequence[Phrase]) -> int:
        return sum(len(text) + self._space for text, _ in phrases) - self._space

    def _flow(self, phrases: Sequence[Phrase]) -> list[list[Phrase]]:
        lines: list[list[Phrase]] = [[]]
        for text, style in phrases:
            for piece in _wrap(text, self.columns):
                if lines[-1] and self._width([*lines[-1], (piece, style)]) > self.columns:
                    lines.append([])
                lines[-1].append((piece, style))
        return lines


def _face(label: str, mark: str, height: int, width: int) -> list[str]:
    """The rows of one tile."""
    if height == 1:
        return [f"{label:>3}{mark:1}"]
    face = [f"{mark:>{width - 1}} "] + [" " * width] * (height - 1)
    face[height // 2] = f"{label:^{width}}"
    return face


def _wrap(text: str, width: int) -> list[str]:
    """Break text that is too wide, at a full stop if possible."""
    if len(text) <= width:
        return [text] if text else []
    cut = text.rfind(". ", 0, width + 1) + 1 or text.rfind(" ", 0, width) + 1 or width
    return [text[:cut].rstrip(), *_wrap(text[cut:].lstrip(), width)]
