import shutil
import subprocess
from itertools import combinations, product
from math import dist

import pytest

from puzzle.board import Size, sources
from puzzle.stages import layer
from puzzle.tui.drawing.palette import (
    ALL_COLOURS,
    BACKGROUND,
    EIGHT_COLOURS,
    FOREGROUND,
    WINDOWS_COLOURS,
)
from tests.support.helpers import LL_WINS, SEED_42_4X4, SHAPES, SOLVED_4, slow

LAYERS = ALL_COLOURS.layers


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
    colours = [
        *LAYERS,
        ALL_COLOURS.finished,
        ALL_COLOURS.unnumbered,
        ALL_COLOURS.lit,
        ALL_COLOURS.marks,
    ]
    assert min(contrast(paint.ink, paint.face) for paint in colours) >= 4.5


@pytest.mark.parametrize("confused", [(0, 1), (1, 2)], ids=["red-green", "green-blue"])
def test_tiles_stay_apart_when_two_primaries_look_alike(confused):
    def seen(colour):
        light = linear_rgb(colour)
        blend = sum(light[channel] for channel in confused) / 2
        return [(blend if channel in confused else light[channel]) ** 0.45 for channel in range(3)]

    for one, other in combinations(LAYERS, 2):
        assert dist(seen(one.face), seen(other.face)) > 0.4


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


@pytest.mark.skipif(not shutil.which("tic"), reason="needs tic")
@pytest.mark.parametrize("base, pairs", [("xterm", 8), ("xterm-256color", 16)])
def test_a_terminal_with_too_few_colour_pairs_plays_without_colours(start, tmp_path, base, pairs):
    (tmp_path / "entry").write_text(f"xterm-few|few pairs,\n\tpairs#{pairs}, use={base},\n")
    subprocess.run(["tic", "-o", tmp_path, tmp_path / "entry"], check=True)
    env = {"TERM": "xterm-few", "TERMINFO": str(tmp_path), "LC_ALL": "C.UTF-8"}
    player = start("--board", SEED_42_4X4, "--coach", env=env)
    player.until(lambda: player.shows("Slide") or player.process.poll() is not None)
    assert player.process.poll() is None and player.look_of(8).reverse
    player.press("q").ends()


@pytest.mark.parametrize("locale, mark", [("C.UTF-8", "√"), ("C", "+")])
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
    assert len({LAYERS[each].face for each in layers}) == len(layers) == 9


def test_with_three_colours_neighbouring_layers_never_share_one():
    for size in SHAPES:
        for cell, neighbours in enumerate(sources(size)[:-1]):
            for other in set(neighbours) - {size.cells - 1}:
                one, two = layer(cell + 1, size), layer(other + 1, size)
                assert one == two or (one - two) % 3


def test_windows_gets_the_full_palette_without_bold_colours_or_dim():
    assert WINDOWS_COLOURS.layers == LAYERS
    styles = WINDOWS_COLOURS.styles
    assert not any(style.dim for style in styles.values())
    assert [name for name, style in styles.items() if style.bold] == ["bold"]


def test_with_eight_colours_black_digits_are_not_bold_which_would_make_them_grey(start):
    player = start("--board", LL_WINS, "--ascii", env={"TERM": "xterm"}).sees("Moves 0")
    assert (player.look_of(1).fg, player.look_of(1).bold) == ("black", False)


@pytest.mark.parametrize("palette, pairs", [(ALL_COLOURS, 256), (EIGHT_COLOURS, 64)])
def test_no_picture_can_use_up_the_terminals_colour_pairs(palette, pairs):
    """A tile's colours meet one another, and the background, the box and the trail."""
    paints = [
        *palette.layers,
        palette.finished,
        palette.unnumbered,
        palette.travelling,
        palette.lit,
        palette.marks,
    ]
    marks = BACKGROUND, FOREGROUND, palette.marks.face
    meetings = {pair for paint in paints for pair in product([*paint, *marks], repeat=2)}
    numbered = {
        tuple(-1 if colour in marks[:2] else colour for colour in pair) for pair in meetings
    }
    assert len(numbered) + len(palette.styles) <= palette.pairs <= pairs
