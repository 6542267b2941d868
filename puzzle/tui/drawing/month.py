"""A month as a calendar, in which each day with a win is a tile."""

from collections.abc import Mapping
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
TILE, ASCII_TILE = Shape(height=5, width=6), Shape(height=4, width=6, row_gap=2)


def days_of_month(day: date) -> list[date]:
    days = (day.replace(day=1) + timedelta(count) for count in range(31))
    return [each for each in days if each.month == day.month]


def draw_month(frame: Frame, marked: date, stars: Mapping[date, int]) -> None:
    """Draw the month of the `marked` day beside the panel, if there is room."""
    shape = TILE if frame.unicode else ASCII_TILE
    columns, rows = shape.window_for(Size(len(WEEKDAYS), MOST_WEEKS))
    if not (corner := layout.lay_out_picture(frame, Window(columns, rows + 1))):
        return
    top, left = corner
    styles, painter = frame.palette.styles, Painter(Canvas(frame), shape)
    paint = SOLID if frame.palette is NO_COLOURS else frame.palette.lit
    on_tile = styles["digits"]._replace(ink=paint.ink, paper=paint.face)
    xs = range(left, left + columns, shape.width + shape.column_gap)
    for x, name in zip(xs, WEEKDAYS, strict=True):
        frame.put(top, x, name.center(shape.width), styles["dim"])
    days = days_of_month(marked)
    for place, day in enumerate(days, days[0].weekday()):
        week, weekday = divmod(place, len(WEEKDAYS))
        y, x = 2 * (top + 1) + week * (shape.height + shape.row_gap), xs[weekday]
        number = f"[{day.day:2}]" if day == marked else f" {day.day:2}"
        painter.canvas.write(y, x + 1, number, on_tile if day in stars else styles["dim"])
        if day in stars:
            painter.tile((y, x), paint)
            painter.canvas.write(y + 2, x + 1, ("*" * stars[day]).rjust(3), on_tile)
    painter.canvas.finish()
