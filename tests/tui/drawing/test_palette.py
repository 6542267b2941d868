import subprocess
from itertools import combinations
from math import dist

import pytest

from puzzle.board import Size, sources, usual_goal
from puzzle.stages import layer
from puzzle.tui.drawing import layout, tiles
from puzzle.tui.drawing.frame import VITAL, Frame
from puzzle.tui.drawing.tiles import PALETTE
from tests.support.helpers import LL_WINS, SEED_42_4X4, SHAPES, SOLVED_4, slow


def linear_rgb(colour):
    """A colour of xterm's 6x6x6 cube, or one of its greys, in linear light."""
    if colour > 231:
        return [(((10 * colour - 2312) / 255 + 0.055) / 1.055) ** 2.4] * 3
    steps = [(colour - 16) // place % 6 for place in (36, 6, 1)]
    return [(((55 + 40 * step) / 255 + 0.055) / 1.055) ** 2.4 if step else 0 for step in steps]


def luminance(colour):
    red, green, blue = linear_rgb(colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    """The ratio that WCAG defines."""
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def test_digits_have_a_contrast_of_4_5():
    assert contrast(16, 231) == pytest.approx(21)
    colours = [*PALETTE, tiles.FINISHED, tiles.UNNUMBERED]
    assert min(contrast(digits, tile) for digits, tile in colours) >= 4.5


@pytest.mark.parametrize("confused", [(0, 1), (1, 2)], ids=["red-green", "green-blue"])
def test_tiles_stay_apart_when_two_primaries_look_alike(confused):
    def seen(colour):
        light = linear_rgb(colour)
        blend = sum(light[channel] for channel in confused) / 2
        return [(blend if channel in confused else light[channel]) ** 0.45 for channel in range(3)]

    for (_, one), (_, other) in combinations(PALETTE, 2):
        assert dist(seen(one), seen(other)) > 0.4


def test_tiles_take_the_colour_of_their_fringe_on_the_terminals_own_background(start):
    player = start("--board", SEED_42_4X4).sees("Moves 0")
    fringes = [(1, 2, 3, 4, 5, 9, 13), (6, 7, 8, 10, 14), (11, 12, 15)]
    colours = [{player.look_of(tile).bg for tile in fringe} for fringe in fringes]
    assert colours == [{"ff875f"}, {"5f87ff"}, {"af005f"}]
    assert player.look_of("Moves")[1:3] == player.screen.buffer[0][0][1:3] == ("default",) * 2


@slow
@pytest.mark.parametrize(
    "env, background",
    [
        ({"TERM": "xterm"}, "brown"),
        ({"TERM": "linux"}, "brown"),
        ({"TERM": "screen"}, "brown"),
        ({"TERM": "xterm-direct"}, "brown"),
        ({"TERM": "vt100"}, "default"),
        ({"TERM": "xterm-mono"}, "default"),
        ({"NO_COLOR": "1"}, "default"),
    ],
)
def test_fewer_colours(start, env, background):
    if "TERM" in env and subprocess.run(["tput", "-T", env["TERM"], "cols"]).returncode:
        pytest.skip(f"no terminfo for {env['TERM']}")
    player = start("--board", LL_WINS, env=env).sees("Moves 0")
    assert (player.look_of(1).bg, player.look_of(1).reverse) == (background, background != "brown")
    player.press("ll").sees("Solved in 2 moves!").press("q").ends()


@pytest.mark.parametrize("locale, mark", [("C.UTF-8", "✓"), ("C", "+")])
def test_tiles_in_place_are_marked(start, locale, mark):
    player = start("--board", SOLVED_4, env={"LC_ALL": locale}).sees("Moves 0")
    assert player.text.count(mark) == 15
    assert player.press("rr").sees("Moves 2").text.count(mark) == 13
    assert player.output.isascii() == (locale == "C")


@pytest.mark.parametrize(
    "size, layers",
    [((3, 3), "00001101"), ((5, 3), "01222012330123"), ((2, 4), "0011222"), ((4, 2), "0122012")],
)
def test_a_rectangle_gives_each_spare_line_its_own_layer(size, layers):
    assert "".join(str(layer(tile, Size(*size))) for tile in range(1, len(layers) + 1)) == layers


def test_with_256_colours_each_layer_has_its_own():
    layers = {layer(tile, size) for size in SHAPES for tile in range(1, size.cells)}
    assert len({PALETTE[each][1] for each in layers}) == len(layers) == 9


def test_with_three_colours_neighbouring_layers_never_share_one():
    for size in SHAPES:
        for cell, neighbours in enumerate(sources(size)[:-1]):
            for other in set(neighbours) - {size.cells - 1}:
                one, two = layer(cell + 1, size), layer(other + 1, size)
                assert one == two or (one - two) % 3


@pytest.mark.parametrize("size", [(2, 2), (3, 3), (4, 4), (5, 5), (10, 2), (2, 10), (10, 10)])
def test_everything_fits_any_window_without_overlap(size):
    board = usual_goal(Size(*size))
    least_columns, least_rows = layout.window_needed(board.size)
    assert least_columns <= 80 and least_rows <= 24
    for rows in range(least_rows, 62, 3):
        for columns in range(least_columns, 200, 13):
            frame = Frame(rows, columns, True)
            tiles.draw_board(frame, board)
            paragraphs = [[("Moves 1", "bold")], [("a long message " * 4, "plain")]]
            frame.text([(VITAL, each) for each in paragraphs], ["Q quit"])
            taken = [(y, x + i) for y, x, text, _ in frame.spans for i in range(len(text))]
            assert len(set(taken)) == len(taken) and len(frame.cells) == board.size.cells
            assert all(0 <= y < rows and 0 <= x < columns for y, x in taken)
            assert abs(frame.cells[0][1].start - (columns - frame.cells[-1][1].stop)) <= 1


def test_10x10_has_gaps_and_no_underlining_at_80x24(headless):
    window = headless("--size", 10, "--seed", 1).press(" ").sees("Moves 0", "Q quit")
    assert [rows.start for rows, _ in window.frame.cells[::10]] == list(range(0, 20, 2))
    assert window.style_of(46) == "tile4"
    window.press("e").sees("Row 1: ", "Slide", "Q quit")
    assert window.resize(80, 23).style_of(46) == "tile4 ruled"


def test_a_wrapped_line_leaves_no_short_word_alone():
    def lines(text):
        return [line[0][0] for line in Frame(10, 30, True).flow([(text, "bold")]) if line]

    assert lines("Column 1: Bring 5 home, under 1.") == ["Column 1: Bring 5 home,", "under 1."]
    assert lines("This sentence fills its line. Go!") == ["This sentence fills its line.", "Go!"]
    assert lines("x" * 31) == ["x" * 30, "x"] and lines("") == []


def test_the_helps_sentences_are_flush_left(headless):
    window = headless().press("?")
    assert window.find("Put the tiles")[1] == window.find("The colours")[1]


def test_windows_gets_the_full_palette_without_bold(monkeypatch):
    curses = pytest.importorskip("curses")
    from puzzle.tui.terminal.base import _colours

    monkeypatch.setattr(curses, "COLORS", 768, raising=False)
    colours = _colours()
    assert colours["tile0"] == (*PALETTE[0], 0) and "dim" in colours


@pytest.mark.parametrize("rows", [16, 20, 28, 36, 52])
def test_larger_tiles_never_cost_a_lesson_its_keys(headless, rows):
    headless("learn", 3, "--seed", 1, size=(80, rows)).press(" ").sees("Slide", "Q quit")
