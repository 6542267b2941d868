"""Paints a board: its tiles and their numbers, and the marks of a hint and of the coach."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

from puzzle.board import PLAIN, Board, Direction, sources
from puzzle.coach.method import Step
from puzzle.stages import layer
from puzzle.tui.drawing import layout
from puzzle.tui.drawing.canvas import Canvas, Point
from puzzle.tui.drawing.frame import Frame
from puzzle.tui.drawing.layout import Room, Shape
from puzzle.tui.drawing.motion import STILL, Pose
from puzzle.tui.drawing.palette import HOLLOW, NO_COLOURS, SOLID, Paint, Palette, Style

ARROWS = "↑↓←→"  # by Direction
TICK, DOT = "√", "∙"
NARROW = 4  # the width of a tile that has room only for two digits and a mark

FONT = [
    "###  #  ### ### # # ### ### ### ### ###",
    "# # ##    #   # # # #   #     # # # # #",
    "# #  #  ###  ## ### ### ###   # ### ###",
    "# #  #  #     #   #   # # #   # # #   #",
    "### ### ### ###   # ### ###   # ### ###",
]


class Face(NamedTuple):
    """What one tile shows."""

    paint: Paint
    number: str = ""
    mark: str = ""  # a tick, an arrow or a dot
    in_brackets: bool = False


def draw_board(
    frame: Frame,
    board: Board,
    move: Direction | None = None,
    step: Step | None = None,
    pose: Pose = STILL,
    room: Room | None = None,
) -> None:
    """Draw a board, and mark the tile that `move` slides and the tiles of the coach's `step`.

    With both, a trail shows the blank's way. `room` is left for the panel.
    """
    shape, corners = layout.lay_out(frame, board.size, room)
    palette = frame.palette
    if palette.travelling == HOLLOW and not shape.scale:  # A small tile has brackets instead.
        palette = palette._replace(travelling=SOLID)
    painter = Painter(Canvas(frame), shape)
    way = step.blanks_way() if step and move is not None else []
    faces = _faces(board, palette, step, way)
    has_blank = 0 in board.tiles  # A paused game's picture has none.
    movers = sources(board.size)[board.blank] if has_blank else ()
    if move is not None and not shape.scale:  # The arrow alone would be too small.
        faces[movers[move]] = faces[movers[move]]._replace(paint=palette.marks, mark=ARROWS[move])
    for cell in pose.lit & faces.keys():
        # Without colours, a finished tile already looks like a lit tile.
        paint = SOLID if faces[cell].paint == palette.lit else palette.lit
        faces[cell] = faces[cell]._replace(paint=paint)

    places = {cell: corners[cell] for cell in faces}
    for cell, origin in pose.origins.items():
        places[cell] = painter.between(corners[cell], corners[origin], pose.way_left)

    for cell, face in faces.items():
        painter.tile(places[cell], face.paint)
    if step:
        painter.box([corners[cell] for cell in step.targets.values()])
    if len(way) > 2:  # The trail begins at the arrow, on the blank's edge.
        blank, *others = (corners[cell] for cell in way)
        for first, second in pairwise([painter.between(blank, others[0], 0.5), *others]):
            painter.trail(first, second)
    if move is not None:
        painter.arrow(corners[movers[move]], move)
    for cell, face in faces.items():  # The numbers come last, so that no mark covers a digit.
        painter.number(places[cell], face)
    if has_blank and not pose.origins:
        painter.label(corners[board.blank], "*", frame.palette.styles["dim"])
    painter.canvas.finish()


def draw_beside_list(frame: Frame, board: Board | None, widest: int = layout.WIDEST_PANEL) -> None:
    """Draw the board beside a tall panel. If no board fits, the panel takes `widest` columns."""
    if board and layout.fits_beside_panel(frame, board.size):
        draw_board(frame, board, room=Room(layout.NARROWEST_PANEL, frame.rows))
    else:
        layout.lay_out_words(frame, widest)


def _faces(board: Board, palette: Palette, step: Step | None, way: list[int]) -> dict[int, Face]:
    """Return the face in each cell but the blank."""
    faces = {}
    for cell, tile in enumerate(board.tiles):
        tick = TICK if tile == cell + 1 else ""
        if tile == PLAIN:
            faces[cell] = Face(palette.unnumbered)
        elif step and tile in step.targets:
            faces[cell] = Face(palette.travelling, str(tile), in_brackets=True)
        elif step and cell not in step.free:
            faces[cell] = Face(palette.finished, str(tile), tick)
        elif tile:  # With the coach, such a tile has no tick, since it may yet have to move.
            paint = palette.layers[layer(tile, board.size) % len(palette.layers)]
            faces[cell] = Face(paint, str(tile), "" if step else tick)
    for cell in way[1:]:
        faces[cell] = faces[cell]._replace(mark=DOT)
    return faces


class Painter:
    """Paints tiles of one shape, and their marks. A `corner` is a tile's top left pixel."""

    def __init__(self, canvas: Canvas, shape: Shape) -> None:
        self.canvas = canvas
        self.palette = canvas.frame.palette
        self.shape = shape

    def between(self, start: Point, end: Point, part: float) -> Point:
        down, across = end[0] - start[0], end[1] - start[1]
        step = 1 if self.shape.has_half_rows else 2
        return start[0] + step * round(part * down / step), start[1] + round(part * across)

    def tile(self, corner: Point, paint: Paint) -> None:
        (y, x), (height, width, *_) = corner, self.shape
        if paint == HOLLOW:
            self.canvas.fill(y, x, height, width, paint.edge)
            self.canvas.fill(y + 1, x + 1, height - 2, width - 2, paint.face)
        else:
            self.canvas.fill(y, x, height, width, paint.face)
            self.canvas.fill(y + height - 1, x, height % 2, width, paint.edge)

    def number(self, corner: Point, face: Face) -> None:
        """Draw a tile's number, with a margin that hides the trail, and any tick or arrow."""
        (y, x), (height, width, scale, row_gap, *_) = corner, self.shape
        ink, paper, _ = face.paint
        # Without gaps, tiles of one colour would run together, so underline them.
        style = self.palette.styles["digits"]._replace(ink=ink, paper=paper, underlined=not row_gap)
        opening, closing = "()" if face.in_brackets else ("", "")
        if width == NARROW:  # A mark takes the closing bracket's place.
            self.label(corner, f"{opening + face.number:>3}{face.mark or closing:1}", style)
            return
        if face.number and scale:
            high, wide = 5 * scale, (4 * len(face.number) - 1) * scale
            top, left = y + (height - high) // 2, x + (width - wide) // 2
            self.canvas.fill(top - 1, left - 1, high + 2, wide + 2, paper)
            for row, column in _ink_of(face.number):
                self.canvas.fill(top + row * scale, left + column * scale, scale, scale, ink)
        elif face.number:
            self.label(corner, f" {opening}{face.number}{closing} ", style)
        if face.mark not in ("", DOT):
            self.canvas.write(y + 1, x + width - 2, face.mark, style)

    def label(self, corner: Point, text: str, style: Style) -> None:
        """Write ordinary characters in the middle of a tile."""
        y, x = corner
        left = x + (self.shape.width - len(text) + 1) // 2
        self.canvas.write(y + (self.shape.height - 1) // 2, left, text, style)

    def box(self, corners: list[Point]) -> None:
        """Draw an outline round some cells, in the gaps."""
        ys, xs = zip(*corners, strict=True)
        top, bottom = min(ys) - 1, max(ys) + self.shape.height
        left, right = min(xs) - 1, max(xs) + self.shape.width
        if not self.shape.row_gap:
            for y, (x, side) in product(set(ys), [(left, "["), (right, "]")]):
                self.canvas.write(y, x, side, Style(bold=True))
            return
        # Without colours, a solid line would merge with the solid tiles on both sides.
        every = 2 if self.palette is NO_COLOURS and self.shape.has_half_rows else 1
        self._mark(product(range(top + every, bottom, every), (left, right)), "|")
        self._mark(product((top, bottom), range(left, right + 1, every)), "-")

    def trail(self, first: Point, second: Point) -> None:
        """Join the middles of two neighbouring tiles."""
        if self.shape.width > NARROW or self.shape.has_half_rows:
            (top, left), (bottom, right) = sorted([first, second])
            down, across = self.shape.height // 2, self.shape.width // 2
            rows, columns = (
                range(top + down, bottom + down + 1),
                range(left + across, right + across + 1),
            )
            self._mark(product(rows, columns), "o")

    def arrow(self, corner: Point, move: Direction) -> None:
        """Draw an arrow that starts at the tile, so that nobody takes it for the blank's move."""
        (y, x), (height, width, scale, *_) = corner, self.shape
        length = min(height // 2, 4 * max(scale, 1)) if width > NARROW else 0
        for ahead in range(length):
            spread = length - 1 - ahead  # on each side of the middle
            rows = range(y + (height - 1) // 2 - spread, y + height // 2 + spread + 1)
            columns = range(x + (width - 1) // 2 - spread, x + width // 2 + spread + 1)
            stripe = {
                Direction.UP: product([y - 1 - ahead], columns),
                Direction.DOWN: product([y + height + ahead], columns),
                Direction.LEFT: product(rows, [x - 1 - ahead]),
                Direction.RIGHT: product(rows, [x + width + ahead]),
            }
            self._mark(stripe[move], ARROWS[move])

    def _mark(self, points: Iterable[Point], character: str) -> None:
        if self.shape.has_half_rows:
            self.canvas.mark(points, self.palette.marks.face)
        else:
            self.canvas.stamp(points, character)


@cache
def _ink_of(number: str) -> list[Point]:
    """Return the pixels of a number, at scale 1."""
    starts = [4 * int(digit) for digit in number]
    rows = [" ".join(row[start : start + 3] for start in starts) for row in FONT]
    return [(y, x) for y, row in enumerate(rows) for x, pixel in enumerate(row) if pixel == "#"]
