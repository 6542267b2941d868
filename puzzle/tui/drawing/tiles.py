"""Draws a board into a frame: as large as fits, with its colours, numbers and marks.

Large numbers and arrows are pictures of square pixels. A character is twice as high as it is wide,
so at *scale* 1, a pixel is half of a character. At scale 2, a pixel is two whole characters.
"""

from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

from puzzle.board import PLAIN, Board, Direction, Size, sources
from puzzle.coach.method import Step
from puzzle.stages import layer
from puzzle.tui.drawing.frame import Frame
from puzzle.tui.drawing.layout import TEXT_ROWS, Shape, lay_out

BLACK, WHITE = 16, 231

# The digits and the tile of each layer, among xterm's 256 colours. The tiles differ
# in lightness as well as in hue, so that colour-blind players can tell them apart.
# Few sets of nine pass that check in test_look.py, so a new colour may mean new neighbours too.
PALETTE = (
    (BLACK, 209),  # coral
    (BLACK, 69),  # cornflower blue
    (WHITE, 125),  # magenta
    (BLACK, 50),  # turquoise
    (WHITE, 22),  # dark green
    (WHITE, 55),  # violet
    (BLACK, 190),  # lime
    (WHITE, 160),  # red
    (WHITE, 20),  # deep blue
)
FINISHED, UNNUMBERED = (BLACK, 245), (WHITE, 60)

ARROWS = tuple("↑↓←→")
TICK = "✓"

LIGHT_BOX, HEAVY_BOX = ("┌─┐", "│ │", "└─┘"), ("┏━┓", "┃ ┃", "┗━┛")
DOT, LARGE_DOT = "•", "●"

Picture = list[str]  # its rows of pixels, with # for ink

FONT = [
    "###  #  ### ### # # ### ### ### ### ###",
    "# # ##    #   # # # #   #     # # # # #",
    "# #  #  ###  ## ### ### ###   # ### ###",
    "# #  #  #     #   #   # # #   # # #   #",
    "### ### ### ###   # ### ###   # ### ###",
]
ARROW_UP = [
    "   #   ",
    "  ###  ",
    " ##### ",
    "#######",
]
BLOCKS = {"  ": " ", "# ": "▀", " #": "▄", "##": "█"}  # by the upper and the lower half


class Face(NamedTuple):
    """What one tile shows."""

    label: str
    style: str
    mark: str = ""  # a tick, an arrow or a dot
    in_brackets: bool = False


NO_NUMBER, BLANK = Face("", "unnumbered"), Face("*", "dim")


def draw_board(
    frame: Frame,
    board: Board,
    move: Direction | None = None,
    step: Step | None = None,
    hidden: bool = False,
    text_rows: int = TEXT_ROWS,
    side_columns: int = 0,
) -> None:
    """Draw a board, and mark the tile that `move` slides and the tiles of the coach's `step`.

    With both, dots show the blank's way. The board leaves `text_rows` free under it, and
    `side_columns` to its right.
    """
    shape = lay_out(frame, board.size, text_rows, side_columns)
    has_gaps = shape.row_gap > 0
    way = step.blanks_way() if step and move is not None else []
    faces = [NO_NUMBER] * board.size.cells if hidden else _faces(board, move, step, way)
    for face, (rows, columns) in zip(faces, frame.cells, strict=True):
        # Without gaps, tiles of one colour would run together, so underline them.
        style = face.style if has_gaps or face is BLANK else f"{face.style} ruled"
        for row, text in enumerate(_rows_of(face, shape), rows.start):
            if face is not BLANK or not text.isspace():  # Dim spaces would only cost bytes.
                frame.put(row, columns.start, text, style)
    if hidden:
        return
    if step:
        draw_box(frame, shape, list(step.targets.values()))
    if shape.height > 1:  # A tile of one row has a single dot, as its mark.
        _draw_way(frame, shape, way, faces)
    if move is not None and shape.scale:
        draw_arrow(frame, shape, sources(board.size)[board.blank][move], move)


def _draw_way(frame: Frame, shape: Shape, way: list[int], faces: list[Face]) -> None:
    """The dots pass behind the numbers, so those are drawn again, with a space on each side."""
    crossed = {cell: faces[cell].style for cell in way if faces[cell].mark == DOT}
    draw_dots(frame, shape, way, crossed)
    for cell, style in crossed.items():
        rows, columns = frame.cells[cell]
        for row, text in zip(rows, _label(faces[cell], shape), strict=True):
            if text.strip():
                left = columns.start + (shape.width - len(text)) // 2
                frame.put(row, left - 1, f" {text} ", style)


def _faces(board: Board, move: Direction | None, step: Step | None, way: list[int]) -> list[Face]:
    faces = [_face(tile, cell, board.size, step) for cell, tile in enumerate(board.tiles)]
    for cell in way[1:]:
        faces[cell] = faces[cell]._replace(mark=DOT)
    if move is not None:
        cell = sources(board.size)[board.blank][move]
        # With the coach, the neutral style is kept for the tiles that travel.
        style = faces[cell].style if step else "neutral"
        faces[cell] = faces[cell]._replace(mark=ARROWS[move], style=style)
    return faces


def _face(tile: int, cell: int, size: Size, step: Step | None) -> Face:
    if not tile:
        return BLANK
    if tile == PLAIN:
        return NO_NUMBER
    is_home = tile == cell + 1
    if step is None:
        return _usual_face(tile, size, is_ticked=is_home)
    if tile in step.targets:
        return Face(str(tile), "neutral", in_brackets=True)
    if cell not in step.free:
        return _usual_face(tile, size, is_ticked=is_home)._replace(style="finished")
    return _usual_face(tile, size, is_ticked=False)  # No tick, since the coach may yet move it.


@cache
def _usual_face(tile: int, size: Size, is_ticked: bool) -> Face:
    return Face(str(tile), f"tile{layer(tile, size)}", TICK if is_ticked else "")


@cache
def _rows_of(face: Face, shape: Shape) -> list[str]:
    if shape.height == 1:  # A mark takes the closing bracket's place.
        opening, closing = "()" if face.in_brackets else ("", "")
        return [f"{opening + face.label:>3}{face.mark or closing:1}"]
    rows = _label(face, shape)
    if shape.scale:  # A large tile's arrow is drawn outside it, by draw_arrow.
        if face.mark == TICK:  # Two large digits leave no corner free, so the ticks make a row.
            rows[-1] = " ".join(TICK * (shape.width // 3))
    elif face.mark in ARROWS:
        rows[0] = " ".join(face.mark * (shape.width // 2))
        rows[-1] = rows[-1] or rows[0]  # On a tile of two rows, the last holds the number.
    elif face.mark == TICK:
        rows[0] = f"{TICK} ".rjust(shape.width)
    return [f"{row:^{shape.width}}" for row in rows]


def _label(face: Face, shape: Shape) -> list[str]:
    """The number and its brackets, in as many rows as the tile has."""
    if not (shape.scale and face.label.isdigit()):
        rows = [""] * shape.height
        rows[shape.height // 2] = f"({face.label})" if face.in_brackets else face.label
        return rows
    rows = centred(number(face.label), shape.scale, shape.height)
    if not face.in_brackets:
        return rows
    inside = min(len(rows[0]) + 2, shape.width - 2)
    first, *middle, last = (f"{row:^{inside}}" for row in rows)
    return [f"╭{first}╮", *(f"│{row}│" for row in middle), f"╰{last}╯"]


def draw_box(frame: Frame, shape: Shape, cells: list[int]) -> None:
    """One outline round some cells, in the gaps."""
    rows, columns = zip(*(frame.cells[cell] for cell in sorted(cells)), strict=True)
    top, bottom = rows[0].start - 1, rows[-1].stop
    left, right = columns[0].start - 1, max(each.stop for each in columns)
    upper, sides, lower = HEAVY_BOX if shape.scale else LIGHT_BOX
    if not shape.row_gap:
        sides = "[ ]"
    for row in range(top + 1, bottom):
        frame.put(row, left, sides[0], "bold")
        frame.put(row, right, sides[-1], "bold")
    for row, edge in (top, upper), (bottom, lower):
        if shape.row_gap and row >= 0:
            frame.put(row, left, edge[0] + edge[1] * (right - left - 1) + edge[-1], "bold")


def draw_dots(frame: Frame, shape: Shape, way: list[int], styles: dict[int, str]) -> None:
    """Draw a dotted line through some cells. Within a cell, draw only if `styles` has it."""
    middles = [
        (rows[len(rows) // 2], columns[(len(columns) - 1) // 2])
        for rows, columns in (frame.cells[cell] for cell in way)
    ]
    dot = LARGE_DOT if shape.scale else DOT
    for pair in pairwise(middles):
        (top, left), (bottom, right) = sorted(pair)
        for row, column in product(range(top, bottom + 1), range(left, right + 1)):
            cell = frame.cell_at(row, column)
            if cell is None:
                frame.put(row, column, dot, "bold")
            elif cell in styles:
                frame.put(row, column, dot, styles[cell])


def draw_arrow(frame: Frame, shape: Shape, cell: int, move: Direction) -> None:
    """Draw the arrow from the tile into the blank, so that it is not taken for the blank's."""
    rows, columns = frame.cells[cell]
    picture = arrow(move)
    if move in (Direction.LEFT, Direction.RIGHT):
        lines = centred(picture, shape.scale, shape.height)
        top = rows.start
        left = columns.stop if move is Direction.RIGHT else columns.start - len(lines[0])
    else:
        lines = centred(picture, shape.scale, len(picture) * shape.scale // 2)
        top = rows.stop if move is Direction.DOWN else rows.start - len(lines)
        left = columns.start + (shape.width - len(lines[0])) // 2
    for row, line in enumerate(lines, top):
        if ink := line.strip():  # The padding would rub out a part of the box.
            frame.put(row, left + line.index(ink), ink, "plain")


def number(digits: str) -> Picture:
    starts = [4 * int(digit) for digit in digits]
    return [" ".join(row[start : start + 3] for start in starts) for row in FONT]


def arrow(direction: Direction) -> Picture:
    upright = ARROW_UP if direction in (Direction.UP, Direction.LEFT) else ARROW_UP[::-1]
    if direction in (Direction.UP, Direction.DOWN):
        return upright
    return ["".join(column) for column in zip(*upright, strict=True)]


def centred(picture: Picture, scale: int, height: int) -> list[str]:
    """Turn a picture into `height` rows of characters, with the picture halfway down."""
    widened = [row.replace("#", "#" * scale).replace(" ", " " * scale) for row in picture]
    halves = [row for row in widened for _ in range(scale)]
    spare = 2 * height - len(halves)
    empty = [" " * len(halves[0])]
    halves = empty * (spare // 2) + halves + empty * (spare - spare // 2)
    return [
        "".join([BLOCKS[above + below] for above, below in zip(upper, lower, strict=True)])
        for upper, lower in zip(halves[::2], halves[1::2], strict=True)
    ]
