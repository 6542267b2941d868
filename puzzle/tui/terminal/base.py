"""The screen and the keyboard, through curses. posix.py and windows.py hold what differs."""

import curses
import os
import signal
import sys
from contextlib import suppress
from itertools import count
from math import ceil

from puzzle.clock import Now
from puzzle.text.output import wants_colour
from puzzle.tui.drawing.frame import Frame
from puzzle.tui.drawing.tiles import FINISHED, PALETTE, UNNUMBERED
from puzzle.tui.settings import Settings
from puzzle.tui.terminal.keys import Event

LONGEST_WAIT = 0.25  # seconds, since signals are noticed only between reads
LONGEST_BURST = 1024  # keys, so that even endless input gets a frame now and then
HELD_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK", "SIGTSTP")

BLUE, ORANGE, GREY = 32, 166, 244  # of xterm's 256 colours; all show on dark and on light
DEFAULT = -1  # the terminal's own background
LAYERS = len(PALETTE)


class Terminal:
    """As a context manager, this takes the terminal over and holds signals back.

    A held signal acts only in `deliver_signals`, between keys, when nothing is half done. Signals
    stay held after `close`, until the block ends, so that none can cut the last save short.
    """

    def __init__(self, now: Now, settings: Settings) -> None:
        self.now = now
        self.settings = settings
        self.unicode = True
        self.is_open = False
        self._held_signals: list[int] = []
        for name in ("LINES", "COLUMNS"):  # If exported, these would freeze curses' size.
            os.environ.pop(name, None)

    def __enter__(self) -> None:
        numbers = [getattr(signal, name) for name in HELD_SIGNALS if hasattr(signal, name)]
        self._handlers = {number: signal.signal(number, self._hold) for number in numbers}
        self.open()

    def __exit__(self, *_: object) -> None:
        self.close()
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
        self.deliver_signals()

    def _hold(self, number: int, _: object) -> None:
        self._held_signals.append(number)

    def deliver_signals(self) -> bool:
        """Exit if a held signal asks for that. Otherwise, return whether one asks to suspend."""
        held, self._held_signals = self._held_signals, []
        for number in held:
            if signal.Signals(number).name != "SIGTSTP":
                raise SystemExit(128 + number)
        return bool(held)

    def open(self) -> None:
        self.window = curses.initscr()
        curses.noecho()
        curses.cbreak()
        self.styles = make_styles()
        self.take_over()
        self.is_open = True

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            self.hand_back()

    def take_over(self) -> None:
        with suppress(curses.error):  # A vt100 cannot hide its cursor.
            curses.curs_set(0)

    def hand_back(self) -> None:
        with suppress(curses.error):  # The window may be gone.
            curses.endwin()

    def suspend(self, whole_group: bool) -> None:
        """Stop until fg. After Ctrl-Z, stop the `whole_group`, with a parent such as make."""

    def new_frame(self) -> Frame:
        return Frame(*self.window.getmaxyx(), self.unicode)

    def show(self, frame: Frame) -> None:
        self.window.erase()
        for row, column, text, style in frame.spans:
            try:  # noqa: SIM105 - suppress would cost more than the call
                self._write(row, column, text[: frame.columns - column], style)
            except curses.error:  # The text is off the window, or in its last cell.
                pass
        self.send(frame)

    def send(self, frame: Frame) -> None:
        """Curses sends only what differs from the last frame."""
        self.window.refresh()

    def _write(self, row: int, column: int, text: str, style: str) -> None:
        """Write █ as a reversed space, because full blocks show seams in many fonts."""
        if "█" in text:
            self.window.addstr(row, column, " " * len(text), self.styles[f"{style} reversed"])
        for part in text.split("█"):
            if part:
                self.window.addstr(row, column, part, self.styles[style])
            column += len(part) + 1

    def read(self, timeout: float) -> list[Event]:
        """Wait up to some seconds for an event, and return all that have arrived."""
        seconds = min(max(timeout, 0), LONGEST_WAIT)
        return self.read_input(ceil(seconds * 1000))

    def read_input(self, milliseconds: int) -> list[Event]:
        raise NotImplementedError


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
        else:  # A large number swaps ink and paper often, and a pair takes fewer bytes.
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
