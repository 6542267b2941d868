"""Large numbers, and the marks that grow with them."""

import random
from collections import Counter
from unittest.mock import patch

import pytest

from puzzle.board import Direction, Size, usual_goal
from puzzle.coach.method import steps
from puzzle.text.notation import parse_board
from puzzle.tui.drawing import layout, tiles
from puzzle.tui.drawing.frame import Frame
from tests.support.headless import Drawing
from tests.support.helpers import SEED_42, SEED_42_4X4, after, coached, shuffled
from tests.support.pixels import large_numbers

LARGE_SHAPES = [shape for shape in layout.SHAPES if shape.scale]
each_large_shape = pytest.mark.parametrize("shape", LARGE_SHAPES, ids=lambda shape: str(shape[:2]))
CENTRE = parse_board("1 2 3/4 0 5/7 8 6")


def drawn(board, shape, move=None, step=None, unicode=True):
    rows, columns = board.height * (shape.height + 1) + 7, board.width * (shape.width + 2) + 8
    frame = Frame(rows, columns, unicode)
    with patch.object(layout, "SHAPES", [shape]):
        tiles.draw_board(frame, board, move, step)
    return Drawing(frame)


def scales(screen):
    return {scale for *_, scale in large_numbers(screen.colours)}


def inside(drawing, cell):
    rows, columns = drawing.frame.cells[cell]
    return "".join(
        line[columns.start : columns.stop] for line in drawing.lines[rows[0] : rows.stop]
    )


@each_large_shape
def test_every_number_reads_back_from_its_pixels_in_the_middle_of_its_tile(shape):
    board = usual_goal(Size(10, 10))
    drawing = drawn(board, shape)
    middles = [(rows[len(rows) // 2], columns[(len(columns) - 1) // 2])
               for rows, columns in drawing.frame.cells]  # fmt: skip
    expected = [(*middles[tile - 1], str(tile), shape.scale) for tile in range(1, 100)]
    assert large_numbers(drawing.colours) == expected


@pytest.mark.parametrize(
    "side, window, scale, in_ascii",
    [
        (3, (30, 10), None, None),
        (3, (80, 24), 1, None),
        (4, (80, 24), None, None),
        (3, (120, 30), 2, 2),
        (4, (120, 30), 1, None),
        (4, (200, 55), 3, 2),
        (6, (200, 55), 2, 2),
        (8, (200, 55), 1, None),
    ],
)
def test_numbers_grow_with_the_window(headless, side, window, scale, in_ascii):
    board = str(shuffled(Size(side, side), random.Random(1)))
    for unicode, expected in (True, scale), (False, in_ascii):
        screen = headless("--board", board, size=window, unicode=unicode).sees_board(board)
        assert scales(screen) == {expected} - {None}
        assert unicode or screen.text.replace("█", "").isascii()


@pytest.mark.parametrize(
    "env", [{}, {"TERM": "xterm"}, {"NO_COLOR": "1"}, {"LC_ALL": "C"}], ids=str
)
def test_they_read_back_from_a_real_terminal_and_hold_no_block_with_a_seam(start, env):
    board, move = "1 2 3 4/5 7 13 15/9 12 6 8/14 10 11 0", "r"
    player = start("--board", board, "--coach", size=(200, 55), env={"LC_ALL": "C.UTF-8"} | env)
    player.sees("Slide").sees_board(board).press(move).sees_board(after(board, move))
    assert scales(player) == {2 if "LC_ALL" in env else 3}
    assert "█" not in player.output.decode()


def test_lessons_drills_and_the_review_have_them_too(headless):
    lesson = headless("learn", 2, size=(200, 55))
    assert scales(lesson.sees("Goal")) == {2} and scales(lesson.press(" ")) == {3}
    assert {digits for _, _, digits, _ in large_numbers(lesson.colours)} == set("1234")
    assert scales(headless("drill", "row1", "--size", 3)) == {1}
    review = headless("--board", SEED_42).burst([*coached(SEED_42), "v"]).sees("B drill")
    assert scales(review) == scales(review.press("e").sees("Coach's move")) == {1}


def test_a_pause_hides_them(headless):
    assert not scales(headless("--board", SEED_42).press("p").sees("Paused"))


@pytest.mark.parametrize(
    "shape", [*layout.SHAPES, layout.GAPLESS], ids=lambda shape: str(shape[:3])
)
@pytest.mark.parametrize("unicode", [True, False])
def test_no_mark_of_the_coachs_spoils_a_number_or_the_blank(shape, unicode):
    for step in steps(parse_board(SEED_42_4X4)):
        for tail in list(step.tails())[::5]:
            drawing = drawn(tail.start, shape, tail.moves[0], tail, unicode)
            assert [tile for row in drawing.rows for tile in row] == list(tail.start.tiles)


@each_large_shape
@pytest.mark.parametrize("move", Direction)
def test_the_arrow_starts_at_its_tile_and_narrows_the_way_that_it_goes(shape, move):
    drawing = drawn(CENTRE, shape, move)
    rows, columns = drawing.frame.cells[CENTRE.tiles.index(CENTRE.mover(move))]
    steps_from_tile = {
        Direction.UP: lambda y, x: 2 * rows.start - y,
        Direction.DOWN: lambda y, x: y + 1 - 2 * rows.stop,
        Direction.LEFT: lambda y, x: columns.start - x,
        Direction.RIGHT: lambda y, x: x + 1 - columns.stop,
    }[move]
    widths = Counter(steps_from_tile(*place) for place in drawing.arrow)
    scale = shape.scale
    expected = [width * scale for width in (7, 5, 3, 1) for _ in range(scale)]
    assert widths == dict(enumerate(expected, 1))


def test_a_tile_has_more_ticks_the_larger_it_is():
    drawings = [drawn(CENTRE, shape) for shape in reversed(layout.SHAPES)]
    ticks = [inside(drawing, 0).count("✓") for drawing in drawings]
    assert ticks == sorted(ticks) and (ticks[0], ticks[-1]) == (1, 8)
    assert not any("✓" in inside(drawing, 5) for drawing in drawings)


@each_large_shape
def test_the_brackets_the_box_and_the_dots_are_large_too(shape):
    step = next(steps(parse_board("2 3 4/5 1 0/6 7 8")))
    drawing = drawn(step.start, shape, step.moves[0], step)
    assert inside(drawing, 4).count("│") == 2 * (shape.height - 2)
    assert drawing.text.count("┃") == 2 * shape.height
    assert [cell for cell in range(9) if "●" in inside(drawing, cell)] == [1]
