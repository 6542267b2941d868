"""The screen and the keyboard, through curses. posix.py and windows.py hold what differs."""

import curses
import os
from contextlib import suppress
from math import ceil

from puzzle.clock import Now
from puzzle.tui.keys import Event
from puzzle.tui.styles import make_styles
from puzzle.tui.view import Frame

LONGEST_WAIT = 0.25  # seconds, since signals are noticed only between reads
LONGEST_BURST = 1024  # keys, so that even endless input gets a frame now and then


class Terminal:
    """`close` leaves the terminal as `open` found it."""

    def __init__(self, now: Now, hover: bool) -> None:
        self.now = now
        self.hover = hover
        self.unicode = True
        self.is_open = False
        for name in ("LINES", "COLUMNS"):  # If they are exported, they freeze the size.
            os.environ.pop(name, None)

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
        """Stop until fg. At Ctrl-Z, the shell waits for a parent such as make to stop too."""

    def new_frame(self) -> Frame:
        return Frame(*self.window.getmaxyx(), self.unicode)

    def show(self, frame: Frame) -> None:
        self.window.erase()
        for row, column, text, style in frame.spans:
            try:  # noqa: SIM105 - suppress would cost more than the call
                self._write(row, column, text[: frame.columns - column], style)
            except curses.error:  # It is off the window, or in its last cell.
                pass
        self.send(frame)

    def send(self, frame: Frame) -> None:
        """Curses sends only what differs from the last frame."""
        self.window.refresh()

    def _write(self, row: int, column: int, text: str, style: str) -> None:
        """Full blocks show seams in many fonts. So the rest is written over reversed spaces."""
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
