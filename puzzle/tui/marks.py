"""The marks that reach across cells: the coach's box and dots, and a large tile's arrow."""

from itertools import pairwise, product

from puzzle.board import Direction
from puzzle.tui import pixels
from puzzle.tui.layout import Shape
from puzzle.tui.view import Frame

LIGHT_BOX, HEAVY_BOX = ("┌─┐", "│ │", "└─┘"), ("┏━┓", "┃ ┃", "┗━┛")
DOT, LARGE_DOT = "•", "●"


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
    """A dotted line through the middles of some cells. It crosses those that have a style."""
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
    """It grows out of the tile and into the blank, so that nobody takes it for the blank's."""
    rows, columns = frame.cells[cell]
    picture = pixels.arrow(move)
    if move in (Direction.LEFT, Direction.RIGHT):
        lines = pixels.centred(picture, shape.scale, shape.height)
        top = rows.start
        left = columns.stop if move is Direction.RIGHT else columns.start - len(lines[0])
    else:
        lines = pixels.centred(picture, shape.scale, len(picture) * shape.scale // 2)
        top = rows.stop if move is Direction.DOWN else rows.start - len(lines)
        left = columns.start + (shape.width - len(lines[0])) // 2
    for row, line in enumerate(lines, top):
        if ink := line.strip():  # The space round it would rub out a part of the box.
            frame.put(row, left + line.index(ink), ink, "plain")
