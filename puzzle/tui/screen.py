"""What a screen is. The loop (loop.py) shows one after another."""

from __future__ import annotations

from math import inf

from puzzle.tui.keys import Event, Pointer
from puzzle.tui.view import Frame


class Screen:
    frame = Frame(24, 80, unicode=False)  # the window as it was last drawn, or is about to be

    def press(self, event: Event) -> Screen:
        """Act on a key or a click. Return the screen to show next."""
        raise NotImplementedError

    def hover(self, pointer: Pointer) -> bool:
        """The pointer has moved. Say whether that changed anything."""
        return False

    def tick(self) -> float:
        """Catch up with keys and time. Return the seconds until there is more to show."""
        return inf

    def draw(self, frame: Frame) -> None:
        raise NotImplementedError

    def suspend(self) -> None:
        """Another screen, or the shell, is about to take over."""

    def refresh(self, frame: Frame) -> float:
        """Fill the next frame. Return the seconds until another is due."""
        self.frame = frame
        timeout = self.tick()
        self.draw(frame)
        return timeout
