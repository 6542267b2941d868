"""Opens the terminal, and runs screens on it: draw, read, act."""

from __future__ import annotations

import signal
import sys
from contextlib import closing
from math import inf
from typing import TYPE_CHECKING

from puzzle.board import Board
from puzzle.clock import Now
from puzzle.text.output import is_terminal, warn
from puzzle.tui.drawing import tiles
from puzzle.tui.drawing.frame import VITAL
from puzzle.tui.terminal.keys import RESIZE, SUSPEND, Pointer

if TYPE_CHECKING:
    from puzzle.records.session import Session
    from puzzle.tui.screen import Screen
    from puzzle.tui.terminal.base import Terminal

OPENING_PROMPT = "Press any key to scramble"

if sys.platform == "win32":
    TO_INSTALL = "windows-curses, which needs Python 3.10 to 3.14 for x86 or x64"
else:
    TO_INSTALL = "a Python that was built with ncurses"


def open_loop(now: Now, hover: bool = False) -> Loop | None:
    """The one doorway to curses, which may be missing. None means that line mode has to do."""
    if not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
        return None
    try:
        if sys.platform == "win32":
            from puzzle.tui.terminal.windows import WindowsTerminal as Native
        else:
            from puzzle.tui.terminal.posix import PosixTerminal as Native
        return Loop(Native(now, hover), now)
    except ImportError:
        reason = f"curses is missing: for the full screen, install {TO_INSTALL}"
    except OSError as error:
        reason = str(error)
    warn(f"using line mode, because {reason}")
    return None


class Loop:
    """As a context manager, it takes the terminal over and holds signals back.

    They stay held after `run`, so that none can cut the last save short.
    """

    def __init__(self, terminal: Terminal, now: Now) -> None:
        self.terminal = terminal
        self.now = now

    def __enter__(self) -> Loop:
        self.signals = HeldSignals()
        self.terminal.open()
        return self

    def __exit__(self, *_: object) -> None:
        self.terminal.close()
        self.signals.release()

    def show_first_frame(self, board: Board, is_dealt: bool) -> None:
        """Show the board at once, while the game's screen is still being imported."""
        frame = self.terminal.new_frame()
        tiles.draw_board(frame, board)
        if is_dealt:
            frame.text([], ["? help", "Q quit"])
        else:
            frame.text([(VITAL, [(OPENING_PROMPT, "bold")])], ["E learn", "? help", "Q quit"])
        self.terminal.show(frame)

    def run(self, screen: Screen, session: Session) -> None:
        """Until Q, which quits from every screen. The terminal is then handed back."""
        with closing(self.terminal):
            next_frame = self._draw(screen, session)
            while True:
                if self.signals.deliver():
                    self._suspend(screen, whole_group=False)
                    next_frame = self._draw(screen, session)
                # A burst of input is played whole, and then drawn once.
                for event in self.terminal.read(timeout=next_frame - self.now()):
                    if isinstance(event, Pointer) and not event.pressed:
                        if screen.hover(event):  # Most motions change nothing, and need no frame.
                            next_frame = -inf
                        continue
                    next_frame = -inf
                    if event == "q":
                        return
                    if event == SUSPEND:
                        self._suspend(screen, whole_group=True)
                        break  # The rest of the burst was meant for the shell.
                    if event != RESIZE:
                        screen = screen.press(event)
                if self.now() >= next_frame:
                    next_frame = self._draw(screen, session)

    def _draw(self, screen: Screen, session: Session) -> float:
        """Return the time at which the next frame is due."""
        frame = self.terminal.new_frame()
        timeout = screen.refresh(frame, session)
        next_frame = self.now() + timeout
        self.terminal.show(frame)
        return next_frame

    def _suspend(self, screen: Screen, whole_group: bool) -> None:
        screen.suspend()
        self.terminal.suspend(whole_group)


ENDING = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
SUSPENDING = "SIGTSTP"


class HeldSignals:
    """Once this is made, a signal takes effect only at `deliver` or `release`."""

    def __init__(self) -> None:
        self._held: list[int] = []
        names = [name for name in (*ENDING, SUSPENDING) if hasattr(signal, name)]
        numbers = [getattr(signal, name) for name in names]
        self._handlers = {number: signal.signal(number, self._hold) for number in numbers}

    def release(self) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
        self.deliver()

    def _hold(self, number: int, _: object) -> None:
        self._held.append(number)

    def deliver(self) -> bool:
        """Exit if a signal has asked for that. Otherwise, say whether one asks to suspend."""
        held = self._held
        self._held = []
        for number in held:
            if signal.Signals(number).name != SUSPENDING:
                raise SystemExit(128 + number)
        return bool(held)
