"""What a screen is, and the loop that runs one after another."""

from __future__ import annotations

from math import inf

from puzzle.clock import Now
from puzzle.tui.keys import RESIZE, SUSPEND, Event, Pointer
from puzzle.tui.terminal import Terminal
from puzzle.tui.view import Frame


class Screen:
    frame = Frame(24, 80, unicode=False)  # the window as it was last drawn, or is about to be

    def press(self, event: Event) -> Screen:
        """Act on a key or a click. Return the screen to show next."""
        raise NotImplementedError

    def hover(self, pointer: Pointer) -> bool:
        """The pointer has moved. Say whether that changed anything."""
        return False

    def prepare(self, frame: Frame) -> None:
        """This frame is about to be drawn."""
        self.frame = frame

    def tick(self) -> float:
        """Catch up with keys and time. Return the seconds until there is more to show."""
        return inf

    def draw(self, frame: Frame) -> None:
        raise NotImplementedError

    def suspend(self) -> None:
        """The program is about to be suspended."""

    def refresh(self, frame: Frame) -> float:
        self.prepare(frame)
        timeout = self.tick()
        self.draw(frame)
        return timeout


def run(terminal: Terminal, screen: Screen, now: Now) -> None:
    """Until Q, which quits from every screen. A burst of input is played whole, then drawn."""
    with terminal:
        screen.prepare(frame := terminal.new_frame())
        screen.draw(frame)  # before the first tick, which may be slow
        terminal.show(frame)
        due = now()
        while True:
            if now() >= due:
                timeout = screen.refresh(frame := terminal.new_frame())
                due = now() + timeout
                terminal.show(frame)
            for event in terminal.read(due - now()):
                if isinstance(event, Pointer) and not event.pressed:
                    if not screen.hover(event):
                        continue
                elif event == "q":
                    return
                elif event == SUSPEND:
                    screen.suspend()
                    terminal.suspend()
                elif event != RESIZE:
                    screen = screen.press(event)
                due = -inf
