"""A month as a calendar, in which each day with a win is a tile."""

from collections.abc import Container
from datetime import date, timedelta

from puzzle.board import Size
from puzzle.tui.drawing import layout
from puzzle.tui.drawing.canvas import Canvas
from puzzle.tui.drawing.frame import Frame, Window
from puzzle.tui.drawing.layout import Shape
from puzzle.tui.drawing.palette import NO_COLOURS, SOLID
from puzzle.tui.drawing.tiles import Painter

WEEKDAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
MOST_WEEKS = 6
TILE = Shape(height=5, width=6, starts_mid_row=True)
ASCII_TILE = Shape(height=4, width=6, row_gap=2)


def draw_month(frame: Frame, marked: date, won: Container[date]) -> None:
    """Draw the month of the `marked` day beside the panel, if there is room."""
    shape = TILE if frame.unicode else ASCII_TILE
    columns, rows = shape.window_for(Size(len(WEEKDAYS), MOST_WEEKS))
    if not (place := layout.lay_out_picture(frame, Window(columns, rows + 1))):
        return
    top, left = place
    styles, painter = frame.palette.styles, Painter(Canvas(frame), shape)
    paint = SOLID if frame.palette is NO_COLOURS else frame.palette.lit
    on_tile = styles["digits"]._replace(ink=paint.ink, paper=paint.face)
    xs = range(left, left + columns, shape.width + shape.column_gap)
    for x, name in zip(xs, WEEKDAYS, strict=True):
        frame.put(top, x, name.center(shape.width), styles["dim"])
    first, first_y = marked.replace(day=1), 2 * (top + 1) + shape.starts_mid_row
    for count in range(31):
        if (day := first + timedelta(count)).month != first.month:
            break
        week, weekday = divmod(first.weekday() + count, len(WEEKDAYS))
        corner = first_y + week * (shape.height + shape.row_gap), xs[weekday]
        number = f"[{day.day}]" if day == marked else str(day.day)
        painter.label(corner, number, on_tile if day in won else styles["dim"])
        if day in won:
            painter.tile(corner, paint)
    painter.canvas.finish()
