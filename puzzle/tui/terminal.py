"""The only file that imports curses, and the home of every terminal's quirks."""

from __future__ import annotations

import codecs
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from puzzle.streams import wants_colour
from puzzle.tui.keys import Decoder, click
from puzzle.tui.view import CHART_COLOUR, PALETTE, Frame

try:
    import curses
except ImportError:
    HAS_CURSES = False
else:
    HAS_CURSES = True

WINDOWS = sys.platform == "win32"

# Clicks, clicks in wide windows, and markers around pasted text.
REPORTS_ON = b"\x1b[?1000h\x1b[?1006h\x1b[?2004h"
REPORTS_OFF = REPORTS_ON.replace(b"h", b"l")

# The arrows, then the codes that the number pad and VS Code send for them.
WINDOWS_KEYS = {
    **{259: "up", 258: "down", 260: "left", 261: "right"},
    **{450: "up", 456: "down", 452: "left", 454: "right"},
}

LONGEST_WAIT = 0.25  # Windows notices Ctrl-C only between reads
LONGEST_BURST = 1024  # so that even endless input gets a frame now and then


class Unavailable(Exception):
    """The full screen cannot run here."""


class Terminal:
    """The screen and the keyboard. As a context manager, it leaves them as it found them."""

    def __init__(self) -> None:
        if not HAS_CURSES:
            cure = "windows-curses with pip" if WINDOWS else "a Python that was built with ncurses"
            raise Unavailable(f"curses is missing: install {cure}")
        for name in ("LINES", "COLUMNS"):  # exported, they freeze the size
            os.environ.pop(name, None)
        if not WINDOWS:  # which has no terminfo
            name = f"this terminal (TERM={os.environ.get('TERM', '')})"
            try:
                curses.setupterm()
            except curses.error:
                raise Unavailable(f"curses does not know {name}") from None
            if not curses.tigetstr("cup"):
                raise Unavailable(f"{name} cannot place the cursor")
        self.decoder = Decoder()
        self.utf8 = codecs.getincrementaldecoder("utf-8")("surrogateescape")
        self.signals: list[int] = []

    def __enter__(self) -> Terminal:
        # Signals wait for read_keys, where nothing is half done.
        names = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGTSTP", "SIGBREAK")
        self.handlers = {
            number: signal.signal(number, lambda number, _: self.signals.append(number))
            for number in (getattr(signal, name) for name in names if hasattr(signal, name))
        }
        self.window = curses.initscr()
        curses.noecho()
        curses.cbreak()
        self.styles = _styles()
        wide_build = hasattr(self.window, "get_wch")
        self.unicode = WINDOWS or (wide_build and self.window.encoding.upper() == "UTF-8")
        if WINDOWS:  # elsewhere the Decoder reads the escape sequences itself
            self.window.keypad(True)
            curses.mouseinterval(0)
            curses.mousemask(curses.ALL_MOUSE_EVENTS)
        self._take_over()
        return self

    def __exit__(self, *_: object) -> None:
        self._hand_back()
        for number, handler in self.handlers.items():
            signal.signal(number, handler)

    def _take_over(self) -> None:
        with suppress(curses.error):  # a vt100 cannot hide its cursor
            curses.curs_set(0)
        if not WINDOWS:
            os.write(sys.stdout.fileno(), REPORTS_ON)

    def _hand_back(self) -> None:
        with suppress(curses.error, OSError):  # the window may be gone
            if not WINDOWS:
                os.write(sys.stdout.fileno(), REPORTS_OFF)
            curses.endwin()

    def suspend(self) -> None:
        """Do what Ctrl-Z does, and return after fg."""
        if sys.platform != "win32":
            self._hand_back()
            handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            signal.raise_signal(signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, handler)
            self.window.refresh()
            self._take_over()

    def show(self, draw: Callable[[Frame], None]) -> None:
        """Have a frame drawn, and show it. Curses sends only what differs from the last one."""
        frame = Frame(*self.window.getmaxyx(), self.unicode)
        draw(frame)
        self.window.erase()
        for row, column, text, style in frame.spans:
            with suppress(curses.error):  # off the window, or in its last cell
                self.window.addstr(row, column, text[: frame.columns - column], self.styles[style])
        self.window.refresh()

    def read_keys(self, patience: float) -> list[str]:
        """Wait up to some seconds for a key, and return all that have arrived."""
        if self.signals:
            number = self.signals.pop(0)
            if number == getattr(signal, "SIGTSTP", None):
                return ["suspend"]
            raise SystemExit(128 + number)
        read = self._read_windows if WINDOWS else self._read_posix
        characters: list[str] = []
        self.window.timeout(round(min(patience, LONGEST_WAIT) * 1000))
        while len(characters) < LONGEST_BURST and (more := read()) is not None:
            characters += more
            self.window.timeout(0)
        if characters:
            return self.decoder.feed(characters, time.monotonic())
        if not sys.stdin.isatty():  # hung up: reads would now fail at once, for ever
            raise SystemExit(1)
        return []

    def _read_posix(self) -> list[str] | None:
        code = self.window.getch()  # get_wch swallows the letters after an invalid byte
        if code < 0:
            return None
        return list(self.utf8.decode(bytes([code]))) if code < 256 else []

    def _read_windows(self) -> list[str] | None:
        try:
            key = self.window.get_wch()  # getch gives some letters the codes of arrows
            if key == curses.KEY_RESIZE:
                curses.resize_term(0, 0)
                self.window.clear()
                return []
            if key == curses.KEY_MOUSE:
                _, column, row, _, buttons = curses.getmouse()
                pressed = curses.BUTTON1_PRESSED | curses.BUTTON1_CLICKED
                pressed |= curses.BUTTON1_DOUBLE_CLICKED  # any quick second press
                return [click(row, column)] if buttons & pressed else []
        except curses.error:
            return None
        return [key if isinstance(key, str) else WINDOWS_KEYS.get(key, "other")]


def _styles() -> dict[str, int]:
    """The attributes of each style that the view names. They start out monochrome."""
    styles = {"plain": curses.A_NORMAL, "bold": curses.A_BOLD, "dim": curses.A_DIM}
    styles["chart"] = curses.A_DIM
    styles |= dict.fromkeys(("neutral", "tile0", "tile1", "tile2"), curses.A_REVERSE)
    if not wants_colour(sys.stdout):
        return styles
    with suppress(curses.error, ValueError):  # no colours here
        curses.start_color()
        curses.use_default_colors()  # keep the terminal's own background
        basic = (
            (curses.COLOR_BLACK, curses.COLOR_YELLOW),
            (curses.COLOR_BLACK, curses.COLOR_CYAN),
            (curses.COLOR_WHITE, curses.COLOR_BLUE),
        )
        # Windows and direct-colour terminals report more, but number them differently.
        palette, weight = (PALETTE, curses.A_BOLD) if curses.COLORS == 256 else (basic, 0)
        for layer, (digits, tile) in enumerate(palette):
            curses.init_pair(layer + 1, digits, tile)
            styles[f"tile{layer}"] = curses.color_pair(layer + 1) | weight
        curses.init_pair(4, CHART_COLOUR if curses.COLORS == 256 else curses.COLOR_CYAN, -1)
        styles["chart"] = curses.color_pair(4)
    return styles
