"""Terminals on Linux and macOS. Curses leaks unknown sequences as letters, so we read the bytes."""

import codecs
import curses
import os
import signal
import sys
import termios
from contextlib import suppress
from select import select

from puzzle.clock import Now
from puzzle.tui import terminfo
from puzzle.tui.keys import RESIZE, SUSPEND, Decoder, Event
from puzzle.tui.terminal import LONGEST_BURST, Terminal
from puzzle.tui.view import Frame

assert sys.platform != "win32"

CLICKS, MOTIONS, WIDE_WINDOWS, PASTE_MARKERS = 1000, 1003, 1006, 2004  # what xterm can report
OWN_GROUP = 0  # as os.kill names it
INPUT_MODES, LOCAL_MODES, CONTROL_KEYS = 0, 3, 6  # in the list from termios.tcgetattr


class PosixTerminal(Terminal):
    def __init__(self, now: Now, hover: bool) -> None:
        super().__init__(now, hover)
        self.terminfo_files = terminfo.choose_entry()
        self.reports = [CLICKS, *([MOTIONS] if hover else []), WIDE_WINDOWS, PASTE_MARKERS]
        self.suspend_key: str | None = None  # Ctrl-Z, unless stty has changed it
        self.decoder = Decoder()
        self.utf8 = codecs.getincrementaldecoder("utf-8")("surrogateescape")

    def open(self) -> None:
        with self.terminfo_files:
            super().open()

    def take_over(self) -> None:
        super().take_over()
        self.window.leaveok(True)  # The cursor is hidden, so it need not be put back.
        self.unicode = hasattr(self.window, "get_wch") and self.window.encoding.upper() == "UTF-8"
        with suppress(termios.error):  # The window may be gone.
            self._claim_control_keys()
        self._switch_reports("h")

    def _claim_control_keys(self) -> None:
        """Have Ctrl-S, Ctrl-Y and Ctrl-Z arrive as keys. Curses undoes this when it hands back.

        Ctrl-S would freeze the picture while keys still slid. Ctrl-Z would stop a parent such as
        make at once, and the shell would then take the terminal before we had restored it.
        On macOS, Ctrl-Y (VDSUSP) suspends as Ctrl-Z does, but only while IEXTEN is set.
        """
        modes = termios.tcgetattr(sys.stdin)
        modes[INPUT_MODES] &= ~termios.IXON
        modes[LOCAL_MODES] &= ~termios.IEXTEN
        control_keys = modes[CONTROL_KEYS]
        disabled = bytes([os.fpathconf(sys.stdin.fileno(), "PC_VDISABLE")])
        if control_keys[termios.VSUSP] != disabled:
            self.suspend_key = control_keys[termios.VSUSP].decode("latin-1")
            control_keys[termios.VSUSP] = disabled
        termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)

    def hand_back(self) -> None:
        self._switch_reports("l")
        super().hand_back()

    def _switch_reports(self, letter: str) -> None:
        with suppress(OSError):  # The window may be gone.
            os.write(1, "".join(f"\x1b[?{mode}{letter}" for mode in self.reports).encode())

    def suspend(self, whole_group: bool) -> None:
        # If a parent has stopped first, the shell has the terminal, and SIGTTOU would stop us
        # in the middle of handing it back.
        handler = signal.signal(signal.SIGTTOU, signal.SIG_IGN)
        self.hand_back()
        signal.signal(signal.SIGTTOU, handler)

        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.kill(OWN_GROUP if whole_group else os.getpid(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
        self.window.refresh()
        self.take_over()

    def send(self, frame: Frame) -> None:
        """One row of tiles at a time, so that ncurses never sees a line move between two.

        It compares lines by their characters, and large tiles are nearly all spaces. When the *
        went down a row, it would scroll half the board after it, and then have to repaint that.
        """
        for rows in dict.fromkeys(rows for rows, _ in frame.cells):
            self.window.untouchwin()
            # Any refresh may take in a smaller window, which lacks these rows. Curses then
            # reports the resize as a key, so a frame of the right size follows.
            with suppress(curses.error):
                self.window.touchline(rows.start, len(rows))
            self.window.refresh()
        self.window.touchwin()
        self.window.refresh()

    def read_input(self, milliseconds: int) -> list[Event]:
        codes = self._read_codes(milliseconds)
        if not codes and select([sys.stdin], [], [], 0)[0] and not (codes := self._read_codes(0)):
            raise SystemExit(1)  # Input is ready, yet reads bring nothing: the window has closed.
        events: list[Event] = []
        if curses.KEY_RESIZE in codes:
            self.window.clear()  # A window that shrank and grew back has lost part of its picture.
            events.append(RESIZE)
        if text := self.utf8.decode(bytes(code for code in codes if code < 256)):
            events += self.decoder.feed(text, self.now())
        return [SUSPEND if event == self.suspend_key else event for event in events]

    def _read_codes(self, milliseconds: int) -> list[int]:
        codes: list[int] = []
        self.window.timeout(milliseconds)
        # Not get_wch, which swallows the letters after an invalid byte.
        while len(codes) < LONGEST_BURST and (code := self.window.getch()) >= 0:
            codes.append(code)
            self.window.timeout(0)
        return codes
