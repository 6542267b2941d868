"""What a screen is. The loop (loop.py) shows one after another."""

from __future__ import annotations

from math import inf

from puzzle.records.session import Session
from puzzle.tui.drawing.frame import Frame
from puzzle.tui.terminal.keys import Event, Pointer

RETRY_SECONDS = 0.25  # between tries at a store that has failed


class Screen:
    frame = Frame(24, 80, unicode=False)  # the window as it was last drawn, or is about to be

    def press(self, event: Event) -> Screen:
        """Act on a key or a click. Return the screen to show next."""
        raise NotImplementedError

    def hover(self, pointer: Pointer) -> bool:
        """The pointer has moved. Say whether that changed anything."""
        return False

    def catch_up(self) -> None:
        """Update what is about to be saved: G's moves, the clock and the coach's counts."""

    def tick(self) -> float:
        """Prepare the frame, after the save. Return the seconds until there is more to show."""
        return inf

    def draw(self, frame: Frame) -> None:
        raise NotImplementedError

    def suspend(self) -> None:
        """Another screen, or the shell, is about to take over."""

    def refresh(self, frame: Frame, session: Session) -> float:
        """Save, and then fill the next frame. Return the seconds until another is due.

        Every screen saves, since a win may still be waiting for a store that has failed.
        """
        self.frame = frame
        self.catch_up()
        session.sync()
        timeout = self.tick()
        self.draw(frame)
        return min(timeout, RETRY_SECONDS) if session.error else timeout
