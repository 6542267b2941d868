"""The real terminal: curses draws the frames, and raw input becomes events."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from puzzle.text.output import is_terminal, warn

if TYPE_CHECKING:
    from puzzle.tui.terminal.base import Terminal

if sys.platform == "win32":
    TO_INSTALL = "windows-curses, which needs Python 3.10 to 3.14 for x86 or x64"
else:
    TO_INSTALL = "a Python that was built with ncurses"


def find_terminal() -> Terminal | None:
    """Return None if line mode has to do. Curses may be missing, so its import is lazy."""
    if not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
        return None
    try:
        if sys.platform == "win32":
            from puzzle.tui.terminal.windows import WindowsTerminal as Native
        else:
            from puzzle.tui.terminal.posix import PosixTerminal as Native
        return Native()
    except ImportError:
        reason = f"curses is missing: for the full screen, install {TO_INSTALL}"
    except OSError as error:
        reason = str(error)
    warn(f"using line mode, because {reason}")
    return None
