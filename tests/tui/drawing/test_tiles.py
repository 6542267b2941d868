"""Large numbers, and the marks that grow with them."""

import ast
import random
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import pytest

import puzzle
from puzzle.board import Direction, Size, usual_goal
from puzzle.coach.method import steps
from puzzle.text.notation import parse_board
from puzzle.text.output import TO_ASCII
from puzzle.tui.drawing import layout, tiles
from puzzle.tui.drawing.frame import Frame, Window
from puzzle.tui.drawing.palette import ALL_COLOURS, EIGHT_COLOURS, FOREGROUND, NO_COLOURS
from tests.support.headless import Drawing
from tests.support.helpers import SEED_42, SEED_42_4X4, after, coached, shuffled, sweep, tails


def name_of(shape):
    return f"{shape.width}x{shape.height}+{shape.row_gap}"


LARGE_SHAPES = [shape for shape in layout.SHAPES if shape.scale]
each_large_shape = pytest.mark.parametrize("shape", LARGE_SHAPES, ids=name_of)
CENTRE = parse_board("1 2 3/4 0 5/7 8 6")


def drawn(board, shape, move=None, step=None, palette=ALL_COLOURS):
    columns, rows = shape.window_for(board.size)
    frame = Frame(Window(columns + 32, rows + 2), palette, unicode=shape in layout.SHAPES)
    only = dict.fromkeys(["SHAPES", "ASCII_SHAPES", "COLOURLESS_SHAPES"], (shape,))
    with patch.multiple(layout, **only):
        tiles.draw_board(frame, board, move, step)
    return Drawing(frame)


def scales(screen):
    return {scale for *_, scale in screen.large_numbers}


def inside(drawing, cell):
    rows, columns = drawing.frame.cells[cell]
    return "".join(
        line[columns.start : columns.stop] for line in drawing.lines[rows[0] : rows.stop]
    )


@each_large_shape
def test_every_number_reads_back_from_its_pixels_in_the_middle_of_its_tile(shape):
    board = usual_goal(Size(10, 10))
    drawing = drawn(board, shape)
    assert [(digits, scale) for _, _, digits, scale in drawing.large_numbers] == [
        (str(tile), shape.scale) for tile in range(1, 100)
    ]
    for (y, x, *_), (rows, columns) in zip(
        drawing.large_numbers, drawing.frame.cells, strict=False
    ):
        assert abs(y - (rows.start + rows.stop)) <= 1 and x == (columns[0] + columns[-1]) // 2


@pytest.mark.parametrize("shape", [each for each in LARGE_SHAPES if each.scale == 2], ids=name_of)
def test_digits_whose_pixels_are_a_row_high_need_no_half_blocks(shape):
    spans = drawn(CENTRE, shape).frame.spans
    inks = {paint.ink for paint in ALL_COLOURS.layers}
    assert inks & {style.paper for *_, style in spans}
    assert not any("▄" in text and inks & {style.ink, style.paper} for *_, text, style in spans)


@pytest.mark.parametrize(
    "side, window, scales_there",
    [
        (3, (30, 10), set()),
        (3, (80, 24), {1}),
        (4, (80, 24), {1}),
        (5, (80, 24), set()),
        (3, (120, 30), {2}),
        (4, (120, 30), {1}),
        (4, (200, 55), {3}),
        (8, (200, 55), {1}),
    ],
)
def test_numbers_grow_with_the_window_but_not_in_ascii(headless, side, window, scales_there):
    board = str(shuffled(Size(side, side), random.Random(1)))
    assert scales(headless("--board", board, size=window).sees_board(board)) == scales_there
    in_ascii = headless("--board", board, "--ascii", "--coach", size=window).sees_board(board)
    assert in_ascii.text.isascii() and not scales(in_ascii)


@pytest.mark.parametrize(
    "env", [{}, {"TERM": "xterm"}, {"NO_COLOR": "1"}, {"LC_ALL": "C"}], ids=str
)
def test_they_read_back_from_a_real_terminal(start, env):
    board, move = "1 2 3 4/5 7 13 15/9 12 6 8/14 10 11 0", "r"
    player = start("--board", board, env={"LC_ALL": "C.UTF-8"} | env)
    player.sees_board(board).press(move).sees_board(after(board, move))
    assert scales(player) == (set() if "LC_ALL" in env else {1})


@pytest.mark.parametrize("command", [[], ["learn"], ["drill", "row1"], ["replay", "--moves", "L2"]])
def test_every_command_takes_the_flags_for_the_look(start, command):
    player = start(*command, "--ascii", "--no-animation", env={"LC_ALL": "C.UTF-8"})
    assert player.sees("Q quit").press(" ").press("q").ends().output.isascii()


def test_lessons_drills_and_the_review_have_them_too_at_80x24(headless):
    lesson = headless("learn", 2)
    assert scales(lesson.sees("Goal")) == scales(lesson.press(" ")) == {1}
    assert {digits for _, _, digits, _ in lesson.large_numbers} == set("1234")
    assert scales(headless("drill", "row1", "--size", 4)) == {1}
    review = headless("--board", SEED_42).burst([*coached(SEED_42), "v"]).sees("B drill")
    assert scales(review) == scales(review.press("e").sees("Row 1: Bring")) == {1}


def test_a_pause_hides_them_and_the_blank(headless):
    assert headless("--board", SEED_42).press("p").sees("Paused").rows == [[None] * 3] * 3


@pytest.mark.parametrize("palette", sweep([ALL_COLOURS, EIGHT_COLOURS, NO_COLOURS], [NO_COLOURS]))
@pytest.mark.parametrize("shape", layout.SHAPES + layout.ASCII_SHAPES[:-1], ids=name_of)
def test_no_mark_of_the_coachs_spoils_a_number_or_the_blank(shape, palette):
    for step in steps(parse_board(SEED_42_4X4)):
        for tail in tails(step)[:: 5 + 5 * shape.scale]:
            drawing = drawn(tail.start, shape, tail.moves[0], tail, palette)
            assert [tile for row in drawing.rows for tile in row] == list(tail.start.tiles)


@each_large_shape
@pytest.mark.parametrize("move", Direction)
def test_the_arrow_starts_at_its_tile_and_narrows_the_way_that_it_goes(shape, move):
    drawing = drawn(CENTRE, shape, move)
    assert drawing.pointing == CENTRE.tiles.index(CENTRE.mover(move))
    is_upright = move in (Direction.UP, Direction.DOWN)
    stripes = Counter(y if is_upright else x for y, x in drawing.pixels_of(ALL_COLOURS.marks.face))
    widths = [stripes[each] for each in sorted(stripes, reverse=move.letter in "UL")]
    assert len(widths) == 4 * shape.scale and widths == list(range(widths[0], 0, -2))


@pytest.mark.parametrize("shape", layout.SHAPES, ids=name_of)
def test_only_a_tile_that_is_home_has_a_tick(shape):
    drawing = drawn(CENTRE, shape)
    assert [cell for cell in range(9) if "√" in inside(drawing, cell)] == [0, 1, 2, 3, 6, 7]


def test_without_colours_the_box_is_dashed_and_the_travelling_tile_is_hollow():
    step = next(steps(parse_board("2 3 4/5 1 0/6 7 8")))
    drawing = drawn(step.start, LARGE_SHAPES[-1], step=step, palette=NO_COLOURS)
    ink, (rows, columns) = drawing.pixels_of(FOREGROUND), drawing.frame.cells[0]
    assert [(2 * rows.start - 1, x) in ink for x in columns] == [False, True] * 5 + [False]
    solid = [len(ink & drawing.pixels_in(cell)) > 44 for cell in (1, 3, 4)]
    assert solid == [True, True, False]


def test_without_colours_the_trail_shows_on_a_solid_tile():
    step = next(steps(parse_board("2 3 4/5 1 0/6 7 8")))
    plain, marked = (
        drawn(step.start, LARGE_SHAPES[-1], move, step, NO_COLOURS)
        for move in (None, step.moves[0])
    )
    assert (plain.pixels_of(FOREGROUND) - marked.pixels_of(FOREGROUND)) & marked.pixels_in(1)


def test_without_colours_small_tiles_stay_solid_and_have_a_box_of_characters(start):
    player = start(
        "--board",
        "2 3 4/5 1 0/6 7 8",
        "--coach",
        size=(50, 16),
        env={"NO_COLOR": "1", "LC_ALL": "C.UTF-8"},
    )
    assert player.sees("(1)", "------").look_of("(1)").reverse and player.look_of(4).reverse


@pytest.mark.parametrize(
    "shape", [each for each in layout.SHAPES if each.height in (3, 5, 7)], ids=name_of
)
def test_ordinary_digits_are_in_the_middle_of_the_tiles_face(shape):
    drawing = drawn(parse_board("1 2/3 0"), shape)
    row, _ = drawing.find(1)
    left = drawing.frame.cells[0][1].start
    face = {
        y
        for y, x in drawing.pixels_of(ALL_COLOURS.layers[0].face)
        if x == left and y < 2 * drawing.frame.cells[0][0].stop - 1
    }
    assert (
        sum(y < 2 * row for y in face)
        == sum(y > 2 * row + 1 for y in face)
        == (shape.height - 3) // 2
    )


def test_every_character_that_we_draw_is_in_code_page_437_or_an_arrow():
    """Windows' classic console has no others. The files left out only read theirs."""
    for path in Path(puzzle.__file__).parent.rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts = [
            node.value
            for node in set(nodes) - docstrings
            if isinstance(node, ast.Constant) and isinstance(node.value, str)
        ]
        drawn_here = {each for each in "".join(texts) if each.isprintable()} - set("↑↓←→")
        if path.name not in ("answers.py", "keys.py", "notation.py", "file_lines.py"):
            "".join(drawn_here).encode("cp437")
            assert "".join(drawn_here).translate(TO_ASCII).isascii(), path
