"""The colours of tiles and of text, for terminals with 256 colours, with 8 and with none."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

# A colour is a byte: xterm's number for it. Two numbers that we have no use for stand instead for
# the terminal's own colours.
BACKGROUND, FOREGROUND = 8, 9
BLACK, WHITE = 16, 231


class Style(NamedTuple):
    """How a character looks."""

    ink: int = FOREGROUND
    paper: int = BACKGROUND
    bold: bool = False
    dim: bool = False
    underlined: bool = False


class Paint(NamedTuple):
    """The colours of one tile."""

    ink: int
    face: int
    edge: int  # along the bottom, where a darker shade makes the tile look raised


class Palette(NamedTuple):
    layers: Sequence[Paint]  # by how early a tile is solved; they repeat if there are too few
    finished: Paint  # a tile that the coach will not move again
    unnumbered: Paint
    travelling: Paint  # a tile that the coach is bringing to the box
    lit: Paint  # a tile in a flash or a ripple
    marks: Paint  # the arrow, the trail and the box, and a small tile that is to slide
    star: int  # the colour of a large star
    missing_star: int
    styles: Mapping[str, Style]  # for the words
    pairs: int  # the colour pairs that the terminal must have


SOLID = Paint(BACKGROUND, FOREGROUND, FOREGROUND)
BARE = Paint(FOREGROUND, BACKGROUND, BACKGROUND)
HOLLOW = Paint(FOREGROUND, BACKGROUND, FOREGROUND)  # Its edge goes all round.

NO_COLOURS = Palette(
    layers=[SOLID],
    finished=BARE,
    unnumbered=SOLID,
    travelling=HOLLOW,
    lit=BARE,
    marks=SOLID,
    star=FOREGROUND,
    missing_star=FOREGROUND,
    styles={
        "plain": Style(),
        "bold": Style(bold=True),
        "dim": Style(dim=True),
        "digits": Style(),  # on small tiles, which supply the colours
        "selected": Style(BACKGROUND, FOREGROUND),
        "bar": Style(),
        "excess": Style(bold=True),
        "star": Style(bold=True),
    },
    pairs=0,
)

ALL_COLOURS = Palette(
    # The faces differ in lightness as well as in hue, so that colour-blind players can tell them
    # apart. Few sets of nine pass the check in test_palette.py, so change the set as a whole.
    layers=[
        Paint(BLACK, 209, 166),  # coral
        Paint(BLACK, 69, 26),  # cornflower blue
        Paint(WHITE, 125, 89),  # magenta
        Paint(BLACK, 50, 37),  # turquoise
        Paint(WHITE, 22, 235),  # dark green
        Paint(WHITE, 55, 54),  # violet
        Paint(BLACK, 190, 142),  # lime
        Paint(WHITE, 160, 124),  # red
        Paint(WHITE, 20, 18),  # deep blue
    ],
    finished=Paint(BLACK, 245, 241),
    unnumbered=Paint(WHITE, 60, 239),
    travelling=Paint(BACKGROUND, FOREGROUND, 245),
    lit=Paint(BLACK, 221, 178),  # gold
    marks=Paint(BLACK, 40, 28),  # green
    star=220,
    missing_star=244,
    styles={
        **NO_COLOURS.styles,
        "digits": Style(bold=True),
        "bar": Style(32),
        "excess": Style(166, bold=True),
        "star": Style(172, bold=True),
    },
    pairs=256,
)

# Windows has no dim, and its bold changes a colour.
WINDOWS_COLOURS = ALL_COLOURS._replace(
    styles={
        **ALL_COLOURS.styles,
        "dim": Style(244),
        "digits": Style(),
        "excess": Style(166),
        "star": Style(172),
    }
)

# With eight colours, digits are not bold, since most terminals show bold black as grey.
EIGHT_COLOURS = Palette(
    layers=[Paint(0, 3, 3), Paint(0, 6, 6), Paint(7, 4, 4)],  # yellow, cyan and blue
    finished=BARE,
    unnumbered=Paint(7, 4, 4),
    travelling=SOLID,
    lit=Paint(0, 2, 2),  # green
    marks=Paint(7, 5, 5),  # magenta
    star=3,
    missing_star=4,
    styles={
        **NO_COLOURS.styles,
        "bar": Style(6),
        "excess": Style(1, bold=True),
        "star": Style(0, 3),
    },
    pairs=50,
)
