"""The screen and the keyboard, through curses. posix.py and windows.py hold what differs."""

import curses
import os
import signal
import sys
import time
from contextlib import suppress
from functools import cache
from math import ceil

from puzzle.clock import Now
from puzzle.text.output import shows_unicode, wants_colour
from puzzle.tui.drawing import palette
from puzzle.tui.drawing.frame import Frame, Window
from puzzle.tui.drawing.palette import BACKGROUND, FOREGROUND, Palette, Style
from puzzle.tui.settings import Settings
from puzzle.tui.terminal.keys import Event

LONGEST_WAIT = 0.25  # seconds, since signals are noticed only between reads
LONGEST_BURST = 1024  # keys, so that even endless input gets a frame now and then
HELD_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK", "SIGTSTP")

DEFAULT = -1  # in a colour pair: the terminal's own foreground as ink, or its background as paper
# Curses' number for a palette colour, where that number may differ from xterm's, as on Windows.
NUMBERS = {FOREGROUND: DEFAULT, BACKGROUND: DEFAULT} | {
    colour: getattr(curses, f"COLOR_{name}")
    for colour, name in enumerate(["BLACK", "RED", "GREEN", "YELLOW", "BLUE", "MAGENTA", "CYAN"])
}
REVERSE = 4  # the bit for reverse video in terminfo's `ncv`
WINDOWS_COLOUR_COUNT = 768  # These colours include xterm's 256.


class Terminal:
    """As a context manager, this takes the terminal over and holds signals back.

    A held signal acts only in `deliver_signals`, between keys, when nothing is half done. Signals
    stay held after `close`, until the block ends, so that none can cut the last save short.
    """

    settings: Settings  # set by `choose_terminal`, so that line mode reads no settings
    unicode: bool  # from `draws_half_blocks`

    def __init__(self) -> None:
        self.now: Now = time.perf_counter  # which leaves out sleep on Linux and macOS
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
        self.palette = _start_colours()
        self._attribute = cache(self._make_attribute)
        self._pairs = {(DEFAULT, DEFAULT): 0}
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
        rows, columns = self.window.getmaxyx()
        return Frame(Window(columns, rows), self.palette, self.unicode and not self.settings.ascii)

    def show(self, frame: Frame) -> None:
        self.window.erase()
        for row, column, text, style in frame.spans:
            try:  # noqa: SIM105 - suppress would cost more than the call
                self.window.addstr(
                    row, column, text[: frame.columns - column], self._attribute(style)
                )
            except curses.error:  # The text is off the window, or in its last cell.
                pass
        self.send(frame)

    def send(self, frame: Frame) -> None:
        """Curses sends only what differs from the last frame."""
        self.window.refresh()

    def _make_attribute(self, style: Style) -> int:
        # Only reverse video can put the terminal's own two colours in each other's place.
        is_reversed = style.ink == BACKGROUND or style.paper == FOREGROUND
        ink, paper = (style.paper, style.ink) if is_reversed else (style.ink, style.paper)
        pair = NUMBERS.get(ink, ink), NUMBERS.get(paper, paper)
        if pair not in self._pairs:
            number = len(self._pairs)
            curses.init_pair(number, *pair)
            self._pairs[pair] = curses.color_pair(number)
        return (
            self._pairs[pair]
            | curses.A_REVERSE * is_reversed
            | curses.A_BOLD * style.bold
            | curses.A_DIM * style.dim
            | curses.A_UNDERLINE * style.underlined
        )

    def read(self, timeout: float) -> list[Event]:
        """Wait up to some seconds for an event, and return all that have arrived."""
        seconds = min(max(timeout, 0), LONGEST_WAIT)
        return self.read_input(ceil(seconds * 1000))

    def read_input(self, milliseconds: int) -> list[Event]:
        raise NotImplementedError


def draws_half_blocks() -> bool:
    """Whether the terminal can draw tiles out of ▄. If not, the tiles are plain ASCII.

    On POSIX, `curses.setupterm` must come first.
    """
    is_wide_curses = hasattr(curses, "unget_wch")
    # A tile's lower edge takes reverse video with a colour, which putty-256color forbids.
    forbidden_with_colour = 0 if sys.platform == "win32" else max(curses.tigetnum("ncv"), 0)
    return shows_unicode(sys.stdout) and is_wide_curses and not forbidden_with_colour & REVERSE


def _start_colours() -> Palette:
    if not wants_colour(sys.stdout):
        return palette.NO_COLOURS
    try:
        curses.start_color()
        curses.use_default_colors()
    except curses.error:
        return palette.NO_COLOURS
    # Direct-colour terminals report millions, but number all but the first eight in another way.
    by_count = {256: palette.ALL_COLOURS, WINDOWS_COLOUR_COUNT: palette.WINDOWS_COLOURS}
    chosen = by_count.get(curses.COLORS, palette.EIGHT_COLOURS)
    is_enough = curses.COLORS >= 8 and chosen.pairs <= curses.COLOR_PAIRS
    return chosen if is_enough else palette.NO_COLOURS
