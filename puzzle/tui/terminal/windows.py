"""The Windows console, through PDCurses, which names keys and reports the mouse by itself."""

import ctypes
import curses
import msvcrt
import os
import sys
from contextlib import suppress

from puzzle.clock import WakingClock
from puzzle.tui.terminal import keys
from puzzle.tui.terminal.base import LONGEST_BURST, Terminal, draws_half_blocks
from puzzle.tui.terminal.keys import RESIZE, Event, PasteFilter, Pointer, name_character

assert sys.platform == "win32"

# Each key's last code comes from the number pad or VS Code. An arrow's first four codes are for
# the plain key, and for the key with Shift, Ctrl and Alt.
KEY_NAMES = {
    **dict.fromkeys([259, 547, 480, 490, 450], "up"),
    **dict.fromkeys([258, 548, 481, 491, 456], "down"),
    **dict.fromkeys([260, 391, 443, 493, 452], "left"),
    **dict.fromkeys([261, 400, 444, 492, 454], "right"),
    **dict.fromkeys([262, 449], keys.HOME),
    **dict.fromkeys([358, 455], keys.END),
    **dict.fromkeys([339, 451], keys.PAGE_UP),
    **dict.fromkeys([338, 457], keys.PAGE_DOWN),
}
WHEEL_BUTTONS = {curses.BUTTON4_PRESSED: keys.WHEEL_UP, curses.BUTTON5_PRESSED: keys.WHEEL_DOWN}
# A quick second press counts as a double click.
PRESSES = curses.BUTTON1_PRESSED | curses.BUTTON1_CLICKED | curses.BUTTON1_DOUBLE_CLICKED
HOLDING_KEYS = 0x01, 0x02, 0x04, 0x11  # as Windows numbers the three buttons, and Ctrl
IS_DOWN = 0x8000
ESCAPE_SEQUENCES = 0x04  # the console mode ENABLE_VIRTUAL_TERMINAL_PROCESSING


class WindowsTerminal(Terminal):
    place = (0, 0)  # of the pointer

    def __init__(self) -> None:
        super().__init__()
        self.now = WakingClock(self.now, seconds_awake)
        self.unicode = draws_half_blocks()
        self.paste_filter = PasteFilter()
        self.last_empty = self.now()  # the last time at which no input was waiting

    def open(self) -> None:
        """Have PDCurses draw every cell with escape sequences, as it does in Windows Terminal.

        Otherwise PDCurses sends escape sequences only for colours above 15. Such cells get black
        for the default background, while all other cells get the theme's background.
        """
        if "WT_SESSION" in os.environ or not _takes_escape_sequences():
            super().open()
            return
        os.environ["WT_SESSION"] = "puzzle"
        try:
            super().open()
        finally:
            del os.environ["WT_SESSION"]

    def take_over(self) -> None:
        super().take_over()
        self.window.keypad(True)
        self.window.timeout(0)
        curses.mouseinterval(0)
        curses.mousemask(curses.ALL_MOUSE_EVENTS)

    def read_input(self, milliseconds: int) -> list[Event]:
        if not (events := self._take_events()):
            # Wait on the console ourselves, since PDCurses would poll only every 50 ms.
            console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdin.fileno()))
            ctypes.windll.kernel32.WaitForSingleObject(console, milliseconds)
            self.last_empty = self.now()
            events = self._take_events()
        since, self.last_empty = self.last_empty, self.now()
        return self.paste_filter.keep_typed(events, since, self.last_empty)

    def _take_events(self) -> list[Event]:
        events: list[Event] = []
        with suppress(curses.error):  # There is no more input.
            while len(events) < LONGEST_BURST:
                # Not getch, which gives some letters the codes of arrows.
                events += self._name(self.window.get_wch())
        if self.settings.hover:  # PDCurses drops motions, but remembers where the last one ended
            _, column, row, _, _ = curses.getmouse()
            if (row, column) != self.place:
                self.place = row, column
                events.append(Pointer(row, column, pressed=False, is_held=_is_held()))
        return events

    def _name(self, key: int | str) -> list[Event]:
        if isinstance(key, str):
            return ["escape" if key == "\x1b" else name_character(key)]
        if key == curses.KEY_RESIZE:
            curses.resize_term(0, 0)
            self.window.clear()
            return [RESIZE]
        if key == curses.KEY_MOUSE:
            _, column, row, _, buttons = curses.getmouse()
            if buttons & PRESSES:
                return [Pointer(row, column, pressed=True)]
            return [name for button, name in WHEEL_BUTTONS.items() if buttons & button]
        return [KEY_NAMES.get(key, "other")]


def seconds_awake() -> float:
    """Return Windows' own count of the time outside sleep, which moves in steps of up to 16 ms."""
    ticks = ctypes.c_ulonglong()  # of 100 ns
    ctypes.windll.kernel32.QueryUnbiasedInterruptTime(ctypes.byref(ticks))
    return ticks.value / 1e7


def _takes_escape_sequences() -> bool:
    """Try ESCAPE_SEQUENCES out, since a console from before Windows 10 refuses that mode."""
    kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
    console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
    kernel.GetConsoleMode(console, ctypes.byref(mode))
    is_taken = kernel.SetConsoleMode(console, mode.value | ESCAPE_SEQUENCES)
    kernel.SetConsoleMode(console, mode)
    return bool(is_taken)


def _is_held() -> bool:
    """PDCurses tells us only where a motion ended, so we ask Windows what is down."""
    return any(ctypes.windll.user32.GetAsyncKeyState(key) & IS_DOWN for key in HOLDING_KEYS)
