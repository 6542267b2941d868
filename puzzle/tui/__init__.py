"""The full-screen front end. A key goes terminal -> keys -> screen -> view -> terminal."""

from __future__ import annotations

from puzzle.tui.terminal import Terminal, Unavailable
from puzzle.tui.view import Frame

__all__ = ["Screen", "Terminal", "Unavailable", "run"]


class Screen:
    """What the loop asks of whatever is showing."""

    def draw(self, frame: Frame) -> None:
        raise NotImplementedError

    def press(self, key: str) -> Screen | None:
        """Act on a key. Return the screen to show next, or None to quit."""
        raise NotImplementedError

    def tick(self) -> float:
        """Catch up with keys and time. Return the seconds until there is more to show."""
        raise NotImplementedError

    def rest(self) -> None:
        """The program is about to be suspended, or to end."""


def run(terminal: Terminal, screen: Screen) -> None:
    with terminal:
        try:
            terminal.show(screen.draw)  # before the first tick, which may be slow
            while True:
                patience = screen.tick()
                terminal.show(screen.draw)
                for key in terminal.read_keys(patience):
                    if key == "suspend":
                        screen.rest()
                        terminal.suspend()
                    elif following := screen.press(key):
                        screen = following
                    else:
                        return
        finally:
            screen.rest()
