"""Draws a board into a frame: as large as fits, with its colours and marks."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

from puzzle.board import PLAIN, Board, Direction, Size, sources
from puzzle.coach.method import Step
from puzzle.lines import layer
from puzzle.tui.layout import SHAPES, TEXT_ROWS, Shape, fits, lay_out, window_needed
from puzzle.tui.view import Frame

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
DOT = "•"


class Face(NamedTuple):
    """What one tile shows."""

    label: str
    style: str
    mark: str = ""  # a tick, an arrow or a dot
    in_brackets: bool = False


HIDDEN, BLANK = Face("", "neutral"), Face("*", "dim")


def draw_board(
    frame: Frame,
    board: Board,
    move: Direction | None = None,
    step: Step | None = None,
    hidden: bool = False,
    text_rows: int = TEXT_ROWS,
    shapes: Sequence[Shape] = SHAPES,
    side_columns: int = 0,
) -> None:
    """Mark the tile that `move` slides, and what the coach's step is about. With both, its way.

    The board leaves `text_rows` free under it, and `side_columns` to its right.
    """
    if not fits(frame.window, board.size):
        needed = "It needs {}x{}".format(*window_needed(board.size))
        frame.line(frame.rows // 2, [("Window too small", "bold")])
        frame.line(frame.rows // 2 + 1, [(needed, "plain")])
        frame.free = range(0)
        return
    shape = lay_out(frame, board.size, text_rows, side_columns, shapes)
    has_gaps = shape.row_gap > 0
    way = step.blanks_way() if step and move is not None else []
    faces = [HIDDEN] * board.size.cells if hidden else _faces(board, move, step, way)
    for face, (rows, columns) in zip(faces, frame.cells, strict=True):
        # Without gaps, tiles of one colour would run together, so a rule parts them.
        style = face.style if has_gaps or face is BLANK else f"{face.style} ruled"
        for row, text in enumerate(_rows_of(face, shape), rows.start):
            frame.put(row, columns.start, text, style)
    if step and not hidden:
        _box(frame, list(step.targets.values()), has_gaps)
        if shape.height > 1:
            _dot(frame, way, faces)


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
        return Face("", "unnumbered")
    is_home = tile == cell + 1
    if step is None:
        return _usual_face(tile, size, is_ticked=is_home)
    if tile in step.targets:
        return Face(str(tile), "neutral", in_brackets=True)
    if cell not in step.free:
        return _usual_face(tile, size, is_ticked=is_home)._replace(style="finished")
    return _usual_face(tile, size, is_ticked=False)  # The coach may yet move it.


@cache
def _usual_face(tile: int, size: Size, is_ticked: bool) -> Face:
    return Face(str(tile), f"tile{layer(tile, size)}", "✓" if is_ticked else "")


@cache
def _rows_of(face: Face, shape: Shape) -> list[str]:
    opening, closing = ("(", ")") if face.in_brackets else ("", "")
    if shape.height == 1:  # A mark takes the closing bracket's place.
        return [f"{opening + face.label:>3}{face.mark or closing:1}"]
    rows = [" " * shape.width] * shape.height
    if face.mark in ARROWS:
        rows[0] = rows[-1] = " ".join(face.mark * (shape.width // 2)).center(shape.width)
    elif face.mark != DOT:  # A tall tile has room for a whole line of dots, which `_dot` draws.
        rows[0] = f"{face.mark} ".rjust(shape.width)
    rows[shape.height // 2] = f"{opening + face.label + closing:^{shape.width}}"
    return rows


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


def _dot(frame: Frame, way: list[int], faces: list[Face]) -> None:
    """Draw a dotted line through the middles of some cells, which spares what they show."""
    middles = [
        (rows[len(rows) // 2], columns[(len(columns) - 1) // 2])
        for rows, columns in (frame.cells[cell] for cell in way)
    ]
    for pair in pairwise(middles):
        (top, left), (bottom, right) = sorted(pair)
        for row, column in product(range(top, bottom + 1), range(left, right + 1)):
            cell = frame.cell_at(row, column)
            if cell is None:
                frame.put(row, column, DOT, "bold")
            elif faces[cell].mark == DOT:
                middle_row, middle_column = middles[way.index(cell)]
                is_by_label = row == middle_row and abs(column - middle_column) <= 2
                if not (is_by_label and faces[cell].label):
                    frame.put(row, column, DOT, faces[cell].style)
