"""Opens the terminal, and runs screens on it: draw, read, act."""

from __future__ import annotations

import sys
from math import inf
from typing import TYPE_CHECKING

from puzzle.clock import Now
from puzzle.text.streams import is_terminal, warn
from puzzle.tui.keys import RESIZE, SUSPEND, Event, Pointer
from puzzle.tui.screen import Screen
from puzzle.tui.signals import HeldSignals

if TYPE_CHECKING:
    from puzzle.tui.terminal import Terminal

if sys.platform == "win32":
    TO_INSTALL = "windows-curses, which needs Python 3.10 to 3.14 for x86 or x64"
else:
    TO_INSTALL = "a Python that was built with ncurses"


def open_terminal(now: Now, hover: bool = False) -> Terminal | None:
    """The one doorway to curses, which may be missing. None means that line mode has to do."""
    if not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
        return None
    try:
        if sys.platform == "win32":
            from puzzle.tui.windows import WindowsTerminal as Native
        else:
            from puzzle.tui.posix import PosixTerminal as Native
        return Native(now, hover)
    except ImportError:
        reason = f"curses is missing: for the full screen, install {TO_INSTALL}"
    except OSError as error:
        reason = str(error)
    warn(f"using line mode, because {reason}")
    return None


def run(terminal: Terminal, screen: Screen, now: Now) -> None:
    """Until Q, which quits from every screen. A burst of input is played whole, and then drawn."""
    with HeldSignals() as signals, terminal:
        # The first tick opens the store, so the first frame does not wait for one.
        frame = terminal.new_frame()
        screen.prepare(frame)
        screen.draw(frame)
        terminal.show(frame)
        next_frame = now()
        while True:
            if now() >= next_frame:
                frame = terminal.new_frame()
                timeout = screen.refresh(frame)
                next_frame = now() + timeout
                terminal.show(frame)
            events: list[Event] = (
                [SUSPEND] if signals.deliver() else terminal.read(next_frame - now())
            )
            for event in events:
                if isinstance(event, Pointer) and not event.pressed:
                    if not screen.hover(event):
                        continue  # Most motions change nothing, and need no frame.
                elif event == "q":
                    return
                elif event == SUSPEND:
                    screen.suspend()
                    terminal.suspend()
                elif event != RESIZE:
                    screen = screen.press(event)
                next_frame = -inf
