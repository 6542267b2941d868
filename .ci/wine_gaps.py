"""Installed as sitecustomize in the Windows Python, to cover what Wine 8 lacks."""

import _winapi
import os
import sys
from ctypes import byref, c_ulong, c_void_p, create_string_buffer, windll
from msvcrt import get_osfhandle

# Wine aborts on these two calls. Without them, the standard library takes another way.
sys.modules["_wmi"] = None
_winapi.__dict__.pop("CopyFile2", None)

# Wine starts to pass on a Unix terminal's keys at the first peek, which PDCurses never makes.
if os.isatty(0):
    console, record = c_void_p(get_osfhandle(0)), create_string_buffer(20)
    windll.kernel32.PeekConsoleInputW(console, record, 1, byref(c_ulong()))

# Wine's stdout follows whichever screen is active, so PDCurses could not switch back to it.
if os.isatty(1):
    windll.kernel32.SetStdHandle(-11, c_void_p(get_osfhandle(os.open("CONOUT$", os.O_RDWR))))

# Wine prints escape sequences as text. So keep PDCurses to the old console functions, and claim
# only the basic colours. A test that reads Wine's trace instead gets the real thing.
if os.isatty(1) and "PUZZLE_TEST_WINE_TRACE" not in os.environ:
    import curses

    def start_outside_windows_terminal(start=curses.initscr):
        os.putenv("WT_SESSION", "")  # On Windows, this unsets the variable.
        return start()

    curses.initscr = start_outside_windows_terminal

    def start_basic_colours(start=curses.start_color):
        start()
        curses.COLORS = 16

    curses.start_color = start_basic_colours

    # Wine loses track of the background after its usual white ink, so use bright white.
    def init_bright_pair(number, ink, paper, init=curses.init_pair):
        init(number, 15 if ink in (-1, curses.COLOR_WHITE) else ink, paper)

    curses.init_pair = init_bright_pair
