"""Where a board goes in the window, and how large its tiles are."""

from functools import cache
from typing import NamedTuple

from puzzle.board import Size
from puzzle.tui.drawing.frame import Frame, Window


class Shape(NamedTuple):
    """A tile's size in characters, and the space between tiles."""

    height: int
    width: int
    row_gap: int = 1
    column_gap: int = 2
    scale: int = 0  # of the large number's pixels (tiles.py), or 0 for ordinary digits


SMALLEST_WITH_GAPS, GAPLESS = Shape(1, 4), Shape(1, 4, row_gap=0, column_gap=1)

# Tiles are coloured spaces, because block characters show seams in many fonts. The sides are odd
# or even so as to centre the number. The first shape that fits is taken, and the narrower ones
# mostly serve beside a review's bars.
SHAPES = (
    Shape(11, 25, scale=3),
    Shape(7, 16, scale=2),
    Shape(5, 11, scale=1),
    Shape(5, 9, scale=1),
    Shape(3, 7),
    Shape(3, 5),
    Shape(2, 6),
    SMALLEST_WITH_GAPS,
)

TEXT_ROWS = 5  # kept free under the board, so that the board stays put as messages change


def rows_for_coach(frame: Frame) -> int:
    """Return the rows to keep for the coach, whose sentences wrap in a narrow window."""
    return TEXT_ROWS if frame.is_wide else TEXT_ROWS + 3


@cache
def window_needed(size: Size) -> Window:
    return Window(columns=max(5 * size.width + 1, 24), rows=size.height + 4)


def lay_out(frame: Frame, size: Size, text_rows: int, side_columns: int) -> Shape:
    """Choose the tiles' shape, and note in the frame where they and the text go."""
    room = Window(columns=frame.columns - side_columns, rows=frame.rows - text_rows)
    shape = _largest_shape(size, room, lines_wrap=not frame.is_wide)
    spare = _spare(room, size, shape)
    down, across = shape.height + shape.row_gap, shape.width + shape.column_gap
    top = max(spare.rows + shape.row_gap, 0) // 2
    left = spare.columns // 2
    bottom = top + size.height * down
    frame.cells = [
        (range(row, row + shape.height), range(column, column + shape.width))
        for row in range(top, bottom, down)
        for column in range(left, left + size.width * across, across)
    ]
    if shape is GAPLESS and spare.rows > 1:  # There is room to set the text apart after all.
        bottom += 1
    frame.free = range(bottom, frame.rows)
    frame.keys_row = min(bottom + text_rows, frame.rows - 1)
    if not frame.unicode and shape.scale % 2:  # An odd scale needs half blocks.
        return shape._replace(scale=shape.scale - 1)
    return shape


def _largest_shape(size: Size, room: Window, lines_wrap: bool) -> Shape:
    for shape in SHAPES:
        spare = _spare(room, size, shape)
        # Give up one row of text for gaps between tiles. Otherwise 10x10 would have none at 80x24.
        borrowed_rows = 1 if shape is SMALLEST_WITH_GAPS and not lines_wrap else 0
        if spare.rows + borrowed_rows >= 0 and spare.columns >= 2:
            return shape
    return GAPLESS


def _spare(room: Window, size: Size, shape: Shape) -> Window:
    """Return the room that the board leaves, counting a gap under its last row."""
    width = size.width * (shape.width + shape.column_gap) - shape.column_gap
    height = size.height * (shape.height + shape.row_gap)
    return Window(columns=room.columns - width, rows=room.rows - height)
