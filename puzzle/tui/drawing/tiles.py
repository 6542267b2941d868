"""Paints a board: its tiles and their numbers, and the marks of a hint and of the coach."""

from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

from puzzle.board import PLAIN, Board, Direction, sources
from puzzle.coach.method import Step
from puzzle.stages import layer
from puzzle.tui.drawing.canvas import Canvas, Point
from puzzle.tui.drawing.frame import Frame, Window
from puzzle.tui.drawing.layout import Shape, lay_out
from puzzle.tui.drawing.motion import STILL, Pose
from puzzle.tui.drawing.palette import HOLLOW, NO_COLOURS, Paint, Palette, Style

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
    words: Window | None = None,
) -> None:
    """Draw a board, and mark the tile that `move` slides and the tiles of the coach's `step`.

    With both, a trail shows the blank's way. `words` is the room to leave for the panel.
    """
    shape, corners = lay_out(frame, board.size, words)
    painter = Painter(Canvas(frame), shape)
    way = step.blanks_way() if step and move is not None else []
    faces = _faces(board, frame.palette, move, step, way)
    for cell in pose.lit & faces.keys():
        faces[cell] = faces[cell]._replace(paint=frame.palette.lit)

    places = {cell: corners[cell] for cell in faces}
    for cell, origin in pose.origins.items():
        places[cell] = painter.between(corners[cell], corners[origin], pose.way_left)

    for cell, face in faces.items():
        painter.tile(places[cell], face.paint)
    if step:
        painter.box([corners[cell] for cell in step.targets.values()])
    for first, second in pairwise(way[1:]):
        painter.trail(corners[first], corners[second])
    if move is not None:
        painter.arrow(corners[sources(board.size)[board.blank][move]], move)
    for cell, face in faces.items():  # The numbers come last, so that no mark spoils one.
        painter.number(places[cell], face)
    if 0 in board.tiles and not pose.origins:
        painter.label(corners[board.blank], "*", frame.palette.styles["dim"])
    painter.canvas.finish()


def _faces(
    board: Board, palette: Palette, move: Direction | None, step: Step | None, way: list[int]
) -> dict[int, Face]:
    """Return the face in each cell but the blank."""
    faces = {}
    for cell, tile in enumerate(board.tiles):
        tick = TICK if tile == cell + 1 else ""
        if tile == PLAIN:
            faces[cell] = Face(palette.unnumbered)
        elif step and tile in step.targets:
            faces[cell] = Face(palette.chosen, str(tile), in_brackets=True)
        elif step and cell not in step.free:
            faces[cell] = Face(palette.finished, str(tile), tick)
        elif tile:  # With the coach, such a tile has no tick, since it may yet have to move.
            paint = palette.layers[layer(tile, board.size) % len(palette.layers)]
            faces[cell] = Face(paint, str(tile), "" if step else tick)
    for cell in way[1:]:
        faces[cell] = faces[cell]._replace(mark=DOT)
    if move is not None:
        cell = sources(board.size)[board.blank][move]
        # With the coach, the chosen colour is kept for the tiles that travel.
        paint = faces[cell].paint if step else palette.chosen
        faces[cell] = faces[cell]._replace(mark=ARROWS[move], paint=paint)
    return faces


class Painter:
    """Paints tiles of one shape, and marks to match. Each is placed by a tile's top left corner."""

    def __init__(self, canvas: Canvas, shape: Shape) -> None:
        self.canvas = canvas
        self.palette = canvas.frame.palette
        self.shape = shape

    def between(self, start: Point, end: Point, part: float) -> Point:
        y, x = (round(part * (there - here)) for here, there in zip(start, end, strict=True))
        is_whole_rows = self.shape.height % 2 == 0
        return start[0] + (2 * round(y / 2) if is_whole_rows else y), start[1] + x

    def tile(self, corner: Point, paint: Paint) -> None:
        (y, x), (height, width, *_) = corner, self.shape
        if paint == HOLLOW and self.shape.scale:
            self.canvas.fill(y, x, height, width, paint.edge)
            self.canvas.fill(y + 1, x + 1, height - 2, width - 2, paint.face)
        else:
            self.canvas.fill(y, x, height, width, paint.face)
            self.canvas.fill(y + height - 1, x, height % 2, width, paint.edge)

    def number(self, corner: Point, face: Face) -> None:
        """Draw a tile's number, with a margin that hides the trail, and its tick."""
        (y, x), (height, width, scale, row_gap, _) = corner, self.shape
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
        if face.mark == TICK or (face.mark not in DOT and not scale):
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
        every = 2 if self.palette is NO_COLOURS and self.canvas.frame.unicode else 1
        self.canvas.mark(product(range(top + every, bottom, every), (left, right)), "|")
        self.canvas.mark(product((top, bottom), range(left, right + 1, every)), "-")

    def trail(self, first: Point, second: Point) -> None:
        """Join the middles of two neighbouring tiles."""
        if self.shape.width > NARROW:
            (top, left), (bottom, right) = sorted([first, second])
            down, across = self.shape.height // 2, self.shape.width // 2
            rows, columns = (
                range(top + down, bottom + down + 1),
                range(left + across, right + across + 1),
            )
            self.canvas.mark(product(rows, columns), "o")

    def arrow(self, corner: Point, move: Direction) -> None:
        """Draw the arrow from the tile into the blank, so that it is not taken for the blank's."""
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
            self.canvas.mark(stripe[move], ARROWS[move])


@cache
def _ink_of(number: str) -> list[Point]:
    """Return the pixels of a number, at scale 1."""
    starts = [4 * int(digit) for digit in number]
    rows = [" ".join(row[start : start + 3] for start in starts) for row in FONT]
    return [(y, x) for y, row in enumerate(rows) for x, pixel in enumerate(row) if pixel == "#"]
