"""The screen and the keyboard, through curses. posix.py and windows.py hold what differs."""

from __future__ import annotations

import os
import sys
from contextlib import suppress

from puzzle.clock import Now
from puzzle.text.streams import is_terminal
from puzzle.tui.keys import SUSPEND, Event
from puzzle.tui.signals import HeldSignals
from puzzle.tui.view import Frame

with suppress(ImportError):  # which `open_terminal` explains
    import curses

LONGEST_WAIT = 0.25  # signals are noticed only between reads
LONGEST_BURST = 1024  # so that even endless input gets a frame now and then


class Unavailable(Exception):
    """The full screen cannot run here. The message says why, and what to do."""


def open_terminal(now: Now, hover: bool = False) -> Terminal | None:
    """None in a pipe."""
    if not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
        return None
    for name in ("LINES", "COLUMNS"):  # exported, they freeze the size
        os.environ.pop(name, None)
    try:
        if sys.platform == "win32":
            from puzzle.tui.windows import WindowsTerminal as Native
        else:
            from puzzle.tui.posix import PosixTerminal as Native
    except ImportError:
        cure = "a Python that was built with ncurses"
        if sys.platform == "win32":
            cure = "windows-curses, which needs Python 3.10 to 3.14 for x86 or x64"
        raise Unavailable(f"curses is missing: for the full screen, install {cure}") from None
    return Native(now, hover)


class Terminal:
    """As a context manager, it leaves the terminal as it found it."""

    def __init__(self, now: Now, hover: bool) -> None:
        self.now, self.hover = now, hover
        self.unicode = True
        self.signals = HeldSignals()

    def __enter__(self) -> Terminal:
        from puzzle.tui.styles import make_styles

        self.signals.__enter__()
        self.window = curses.initscr()
        curses.noecho()
        curses.cbreak()
        self.styles = make_styles()
        self.take_over()
        return self

    def __exit__(self, *_: object) -> None:
        self.hand_back()
        self.signals.__exit__()

    def take_over(self) -> None:
        with suppress(curses.error):  # a vt100 cannot hide its cursor
            curses.curs_set(0)

    def hand_back(self) -> None:
        with suppress(curses.error):  # the window may be gone
            curses.endwin()

    def suspend(self) -> None:
        """Do what Ctrl-Z does, and return after fg."""

    def new_frame(self) -> Frame:
        return Frame(*self.window.getmaxyx(), self.unicode)

    def show(self, frame: Frame) -> None:
        """Curses sends only what differs from the last frame."""
        self.window.erase()
        for row, column, text, style in frame.spans:
            try:  # noqa: SIM105 - suppress would cost more than the call
                self.window.addstr(row, column, text[: frame.columns - column], self.styles[style])
            except curses.error:  # off the window, or in its last cell
                pass
        self.window.refresh()

    def read(self, timeout: float) -> list[Event]:
        """Wait up to some seconds for an event, and return all that have arrived."""
        if self.signals.deliver():
            return [SUSPEND]
        return self.read_input(round(min(max(timeout, 0), LONGEST_WAIT) * 1000 + 0.5))

    def read_input(self, milliseconds: int) -> list[Event]:
        raise NotImplementedError
