"""Draws a board into a frame: as large as fits, with its colours and marks."""

from __future__ import annotations

from functools import cache

from puzzle.board import SIDES, Board, Direction, Size
from puzzle.lines import layer
from puzzle.tui.view import Frame, Window

TYPE_CHECKING = False  # typing is slow to import
if TYPE_CHECKING:
    from puzzle.coach.method import Step

# The digits and the tile of each layer, among xterm's 256 colours. The tiles differ
# in lightness as well as in hue, so that colour-blind players can tell them apart.
PALETTE = ((16, 215), (16, 74), (231, 125), (231, 28), (16, 219))
FINISHED = (16, 245)
LAYERS = max(SIDES) - 1

ARROWS = "↑↓←→"

# A tile's height and width, then the rows and columns between tiles. Tiles are coloured
# spaces, because block characters show seams in many fonts. Odd sides centre the digits.
SHAPES = ((7, 15, 1, 2), (5, 11, 1, 2), (3, 7, 1, 2), (2, 6, 1, 2), (1, 4, 1, 2), (1, 4, 0, 1))

TEXT_ROWS = 5  # kept free under the board, so that it stays put as messages come and go


def rows_for_coach(frame: Frame) -> int:
    """In a narrow window, its sentences wrap."""
    return TEXT_ROWS if frame.columns >= 76 else TEXT_ROWS + 3


@cache
def window_needed(size: Size) -> Window:
    return Window(columns=max(5 * size.width + 1, 24), rows=size.height + 4)


def fits(window: Window, size: Size) -> bool:
    needed = window_needed(size)
    return window.columns >= needed.columns and window.rows >= needed.rows


def draw_board(
    frame: Frame,
    board: Board,
    move: Direction | None = None,
    step: Step | None = None,
    hidden: bool = False,
    text_rows: int = TEXT_ROWS,
) -> None:
    """Mark the tile that `move` slides, and what the coach's step is about."""
    if not fits(frame.window, board.size):
        needed = "It needs {}x{}".format(*window_needed(board.size))
        frame.line(frame.rows // 2, [("Window too small", "bold")])
        frame.line(frame.rows // 2 + 1, [(needed, "plain")])
        frame.free = range(0)
        return
    has_gaps = _lay_out(frame, board.size, text_rows)
    mover = None if move is None else board.mover(move)
    for cell, (rows, columns) in enumerate(frame.cells):
        tile = board.tiles[cell]
        label, mark, style = ("", "", "neutral") if hidden else _look(board, cell, step)
        if tile == mover and move is not None and not hidden:
            mark, style = ARROWS[move], style if step else "neutral"
        if not has_gaps and (tile or hidden):  # or tiles of one colour would run together
            style += " ruled"
        for row, text in zip(rows, _face(label, mark, len(rows), len(columns)), strict=True):
            frame.put(row, columns.start, text, style)
    if step and not hidden:
        _box(frame, list(step.targets.values()), has_gaps)


def _lay_out(frame: Frame, size: Size, text_rows: int) -> bool:
    """Take the largest tiles that leave room for the text. Say whether rows have gaps."""
    for height, width, row_gap, column_gap in SHAPES:
        down, across = height + row_gap, width + column_gap
        spare_rows = frame.rows - size.height * down - text_rows
        spare_columns = frame.columns - size.width * across + column_gap
        if spare_rows >= 0 and spare_columns >= 2:
            break
    top, left = max(spare_rows + row_gap, 0) // 2, spare_columns // 2
    bottom = top + size.height * down
    frame.cells = [
        (range(row, row + height), range(column, column + width))
        for row in range(top, bottom, down)
        for column in range(left, left + size.width * across, across)
    ]
    if not row_gap and spare_rows > 1:
        bottom += 1
    frame.free = range(bottom, frame.rows)
    frame.keys_row = min(bottom + text_rows, frame.rows - 1)
    return row_gap > 0


def _look(board: Board, cell: int, step: Step | None) -> tuple[str, str, str]:
    """A tile's label, mark and style."""
    tile = board.tiles[cell]
    tick = "✓" if tile == cell + 1 else ""
    if not tile:
        return "*", "", "dim"
    if step is None:
        return str(tile), tick, _style(tile, board.size)
    if tile in step.targets:
        return f"({tile})", "", "neutral"
    if cell not in step.free:
        return str(tile), tick, "finished"
    return str(tile), "", _style(tile, board.size)


@cache
def _style(tile: int, size: Size) -> str:
    return f"tile{layer(tile, size)}"


@cache
def _face(label: str, mark: str, height: int, width: int) -> list[str]:
    """The rows of one tile."""
    if height == 1:
        number, bracket, _ = label.partition(")")  # a mark takes the closing bracket's place
        return [f"{number:>3}{mark or bracket:1}"]
    face = [f"{mark:>{width - 1}} "] + [" " * width] * (height - 1)
    face[height // 2] = f"{label:^{width}}"
    return face


def _box(frame: Frame, cells: list[int], has_gaps: bool) -> None:
    """Draw one outline round some cells, in the gaps."""
    rows, columns = zip(*(frame.cells[cell] for cell in sorted(cells)), strict=True)
    top, bottom = rows[0].start - 1, rows[-1].stop
    left, right = columns[0].start - 1, max(each.stop for each in columns)
    for row in range(top + 1, bottom):
        frame.put(row, left, "│" if has_gaps else "[", "bold")
        frame.put(row, right, "│" if has_gaps else "]", "bold")
    if has_gaps:
        rule = "─" * (right - left - 1)
        if top >= 0:
            frame.put(top, left, f"┌{rule}┐", "bold")
        frame.put(bottom, left, f"└{rule}┘", "bold")
