"""The curses attributes behind each style that the view names."""

import curses
import sys
from contextlib import suppress
from itertools import count

from puzzle.text.streams import wants_colour
from puzzle.tui.tiles import FINISHED, PALETTE, UNNUMBERED

BLUE, ORANGE, GREY = 32, 166, 244  # of xterm's 256 colours; all show on dark and on light
DEFAULT = -1  # the terminal's own background
LAYERS = len(PALETTE)


def make_styles() -> dict[str, int]:
    """Each style also comes reversed, as in "bar reversed", and underlined, as in "bar ruled"."""
    styles = dict.fromkeys(("plain", "bar"), curses.A_NORMAL)
    styles |= dict.fromkeys(("bold", "excess"), curses.A_BOLD)
    styles |= dict.fromkeys(("neutral", "unnumbered"), curses.A_REVERSE)
    styles |= dict.fromkeys(("dim", "finished"), curses.A_DIM)
    styles |= {f"tile{layer}": curses.A_REVERSE for layer in range(LAYERS)}
    styles |= {f"{name} reversed": each ^ curses.A_REVERSE for name, each in styles.items()}
    if wants_colour(sys.stdout):
        with suppress(curses.error, ValueError):  # This terminal has no colours.
            curses.start_color()
            curses.use_default_colors()
            styles |= _coloured_styles()
    return styles | {f"{name} ruled": each | curses.A_UNDERLINE for name, each in styles.items()}


def _coloured_styles() -> dict[str, int]:
    numbers = count(1)

    def pair(ink: int, paper: int) -> int:
        number = next(numbers)
        curses.init_pair(number, ink, paper)
        return curses.color_pair(number)

    styles = {}
    for name, (ink, paper, weight) in _colours().items():
        styles[name] = pair(ink, paper) | weight
        if paper == DEFAULT:
            styles[f"{name} reversed"] = styles[name] | curses.A_REVERSE
        else:  # A large number swaps ink and paper many times, and a pair takes fewer bytes.
            styles[f"{name} reversed"] = pair(paper, ink) | weight
    return styles


def _colours() -> dict[str, tuple[int, int, int]]:
    # Windows reports 768 colours, with xterm's among them. It has no dim, and its bold changes
    # the colour. Direct-colour terminals report more still, and number them in another way.
    is_windows = curses.COLORS == 768
    if curses.COLORS == 256 or is_windows:
        weight = 0 if is_windows else curses.A_BOLD
        tiles = [(*colours, weight) for colours in PALETTE]
        colours = {"bar": (BLUE, DEFAULT, 0), "excess": (ORANGE, DEFAULT, weight)}
        colours["finished"] = (*FINISHED, 0)
        colours["unnumbered"] = (*UNNUMBERED, weight)
        if is_windows:
            colours["dim"] = GREY, DEFAULT, 0
    else:
        tiles = [
            (curses.COLOR_BLACK, curses.COLOR_YELLOW, 0),
            (curses.COLOR_BLACK, curses.COLOR_CYAN, 0),
            (curses.COLOR_WHITE, curses.COLOR_BLUE, 0),
        ]
        colours = {"bar": (curses.COLOR_CYAN, DEFAULT, 0), "unnumbered": tiles[-1]}
        colours["excess"] = curses.COLOR_RED, DEFAULT, curses.A_BOLD
    return colours | {f"tile{layer}": tiles[layer % len(tiles)] for layer in range(LAYERS)}
