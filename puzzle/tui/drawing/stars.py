"""Stars: large ones of pixels, and small ones of text."""

from puzzle.practice.award import STARS
from puzzle.tui.drawing.canvas import Canvas, Point
from puzzle.tui.drawing.frame import Frame, Line, Panel
from puzzle.tui.drawing.layout import NARROWEST_PANEL, PANEL_ROWS, TEXT_ROWS, WIDEST_TEXT
from puzzle.tui.drawing.palette import NO_COLOURS

# A missing star lacks the pixels marked +, so its shape differs as well as its colour.
STAR = [
    "   #   ",
    "  #+#  ",
    "###+###",
    " #+++# ",
    "  #+#  ",
    " ## ## ",
    " #   # ",
]
GAP = 2  # columns between the stars


def small_stars(count: int) -> Line:
    return [("*" * count, "star"), ("·" * (len(STARS) - count), "dim")]


def draw_stars(frame: Frame, earned: int, shown: int) -> list[Line]:
    """Draw large stars, and leave the rest of the panel for words. Or else return small stars.

    While the stars are appearing, fewer are `shown` than were `earned`.
    """
    count = min(earned, shown)
    rows, columns, is_tall = frame.panel
    if is_tall:  # The stars go above the words.
        has_room = len(rows) >= PANEL_ROWS
    else:  # Under the board, the stars go to the left of the words.
        has_room = len(rows) >= TEXT_ROWS and len(columns) >= WIDEST_TEXT
    if not has_room or not frame.unicode or frame.palette is NO_COLOURS:
        labels = ", ".join(STARS[:earned]) if len(columns) >= NARROWEST_PANEL else ""
        return [[*small_stars(count), (f"  {labels}", "dim")]]
    height, width = len(STAR), len(STAR[0])
    label_row = rows.start + (height + 1) // 2
    canvas = Canvas(frame)
    for number, label in enumerate(STARS):
        left = columns.start + number * (width + GAP)
        if number < count:
            canvas.mark(_pixels(2 * rows.start, left, "#+"), frame.palette.star)
        else:
            canvas.mark(_pixels(2 * rows.start, left, "#"), frame.palette.missing_star)
        frame.line(label_row, left, [(label.center(width), "plain" if number < count else "dim")])
    canvas.finish()
    if is_tall:
        frame.panel = Panel(range(label_row + 2, rows.stop), columns, is_tall)
    else:
        frame.panel = Panel(rows, columns[len(STARS) * (width + GAP) :])
    return []


def _pixels(top: int, left: int, kinds: str) -> list[Point]:
    rows = enumerate(STAR, top)
    return [(y, x) for y, row in rows for x, pixel in enumerate(row, left) if pixel in kinds]
