"""Where the board and the panel go in the window, and how large the tiles are."""

from functools import cache
from typing import NamedTuple

from puzzle.board import Size
from puzzle.tui.drawing.canvas import Point
from puzzle.tui.drawing.frame import Frame, Panel, Window
from puzzle.tui.drawing.palette import NO_COLOURS


class Shape(NamedTuple):
    """A tile's size, and the gaps between tiles, in pixels (canvas.py)."""

    height: int
    width: int
    scale: int = 0  # of the large number's pixels (tiles.py), or 0 for ordinary digits
    row_gap: int = 1
    column_gap: int = 1
    # So that a centred number lies on whole rows: ordinary digits, or pixels that are a row high.
    starts_mid_row: bool = False

    @property
    def has_half_rows(self) -> bool:
        return self.row_gap == 1

    def window_for(self, size: Size) -> Window:
        """Return the characters that a board takes, without the gaps round it."""
        columns = size.width * (self.width + self.column_gap) - self.column_gap
        return Window(columns, size.height * (self.height + self.row_gap) // 2)


class Room(NamedTuple):
    """What a screen's words need, beside the board or else under the board."""

    columns_beside: int
    rows_under: int


# The first shape that fits is taken, or else the last. A width is odd or even to centre its number.
GAPLESS = Shape(2, 4, row_gap=0)
SHAPES = (
    Shape(25, 27, scale=3),
    Shape(21, 24, scale=2, starts_mid_row=True),
    Shape(17, 20, scale=2, starts_mid_row=True),
    Shape(13, 15, scale=1),
    Shape(11, 13, scale=1),
    Shape(9, 11, scale=1),
    Shape(7, 9),
    Shape(5, 7, starts_mid_row=True),
    Shape(3, 4),
    GAPLESS,
)
ASCII_SHAPES = (  # Without half blocks, tiles and gaps are whole rows of characters.
    Shape(14, 15, row_gap=2, column_gap=2),
    Shape(10, 11, row_gap=2, column_gap=2),
    Shape(6, 7, row_gap=2, column_gap=2),
    Shape(2, 4, row_gap=2),
    GAPLESS,
)
# Without colours, a small tile would merge with the marks in its thin gaps.
COLOURLESS_SHAPES = (*(shape for shape in SHAPES if shape.scale), *ASCII_SHAPES[2:])

NARROWEST_PANEL, WIDEST_PANEL = 27, 42  # columns, beside the board
PANEL_ROWS = 20  # the panel's height beside a lower board, as far as the window allows
TALLEST_PAGE = 26  # rows, for a panel without a board
GAP = 3  # columns between the board and the panel
WIDEST_TEXT, TEXT_ROWS = 64, 8  # for the panel under the board, as far as the window allows
COACH_CHARACTERS = 290  # the room for what the coach says, with what wrapping wastes


@cache
def window_needed(size: Size) -> Window:
    return Window(columns=max(5 * size.width + 1, 24), rows=size.height + 4)


def ask_for(frame: Frame, needed: Window, can_go_back: bool = False) -> None:
    """Say that the window is too small, and name a way out if there is one."""
    way_out = "Or press 3 for a 3x3" if frame.window.holds(window_needed(Size(3, 3))) else ""
    frame.centre(frame.rows // 2, [("Window too small", "bold")])
    frame.centre(frame.rows // 2 + 1, [(f"It needs {needed.columns}x{needed.rows}", "plain")])
    frame.centre(frame.rows // 2 + 2, [("Esc goes back" if can_go_back else way_out, "dim")])


def fits_beside_panel(frame: Frame, size: Size) -> bool:
    return _space_beside(frame, NARROWEST_PANEL).holds(GAPLESS.window_for(size))


def _space_beside(frame: Frame, panel_columns: int) -> Window:
    """Allow for the coach's box: a column on each side of the board, and half a row above."""
    return Window(frame.columns - 1 - GAP - panel_columns, frame.rows - 2)


def lay_out(frame: Frame, size: Size, room: Room | None) -> tuple[Shape, list[Point]]:
    """Note in the frame where the cells and the panel go. Return the shape and each cell's corner.

    The default `room` is enough for the coach, so that E does not move the board.
    """
    wrapped_rows = COACH_CHARACTERS // frame.columns
    room = room or Room(NARROWEST_PANEL, max(wrapped_rows, min(frame.rows // 4, TEXT_ROWS), 5))
    beside = _space_beside(frame, room.columns_beside)
    under = Window(frame.columns - 2, frame.rows - 1 - room.rows_under)
    shapes = COLOURLESS_SHAPES if frame.palette is NO_COLOURS else SHAPES
    for shape in shapes if frame.unicode else ASCII_SHAPES:
        board = shape.window_for(size)
        if beside.holds(board) or under.holds(board):
            break
    if beside.holds(board):
        row, left = _put_panel_beside(frame, board, room.columns_beside)
    else:
        row, left = _put_panel_under(frame, board, room.rows_under)

    top = 2 * row - shape.starts_mid_row
    corners = [
        (top + y * (shape.height + shape.row_gap), left + x * (shape.width + shape.column_gap))
        for y in range(size.height)
        for x in range(size.width)
    ]
    frame.cells = [
        (range(y // 2, (y + shape.height + 1) // 2), range(x, x + shape.width)) for y, x in corners
    ]
    return shape, corners


def lay_out_words(frame: Frame, widest: int) -> None:
    """Centre the panel in a window that has no board, with a margin above and on the left."""
    columns, rows = min(widest, frame.columns - 1), min(TALLEST_PAGE, frame.rows - 1)
    top, left = (frame.rows - rows + 1) // 2, (frame.columns - columns + 1) // 2
    frame.panel = Panel(range(top, top + rows), range(left, left + columns), is_tall=True)


def lay_out_picture(frame: Frame, picture: Window) -> tuple[int, int] | None:
    """Return the first row and column of a picture beside the panel, or None for words alone."""
    if _space_beside(frame, NARROWEST_PANEL).holds(picture):
        return _put_panel_beside(frame, picture, NARROWEST_PANEL)
    lay_out_words(frame, WIDEST_PANEL)
    return None


def _put_panel_beside(frame: Frame, board: Window, least_columns: int) -> tuple[int, int]:
    """Return the board's first row and column."""
    spare = frame.columns - board.columns - GAP
    columns = max(min(spare - 4, WIDEST_PANEL), least_columns)
    left = (spare - columns + 1) // 2
    rows = max(board.rows, PANEL_ROWS)
    top = max((frame.rows - 1 - rows) // 2, 0)
    start = left + board.columns + GAP
    # The panel goes on below the board, for an empty row and the footer.
    panel_rows = range(top + 1, min(top + rows + 3, frame.rows))
    frame.panel = Panel(panel_rows, range(start, start + columns), is_tall=True)
    return top + 1, left


def _put_panel_under(frame: Frame, board: Window, text_rows: int) -> tuple[int, int]:
    """Return the board's first row and column."""
    text_rows = max(text_rows, min(frame.rows - board.rows - 2, TEXT_ROWS))
    spare = frame.rows - board.rows - text_rows
    top = max(spare + 1, 0) // 2
    first = top + board.rows + (spare > 1)
    columns = min(max(board.columns, WIDEST_TEXT), frame.columns)
    margin = (frame.columns - columns) // 2
    rows = range(first, min(first + text_rows, frame.rows))
    frame.panel = Panel(rows, range(margin, margin + columns))
    return top, (frame.columns - board.columns) // 2
