"""The full-screen front end. A key goes terminal -> keys -> screen -> view -> terminal."""

from puzzle.tui.terminal import Terminal, Unavailable
from puzzle.tui.view import Frame

__all__ = ["Screen", "Terminal", "Unavailable", "run"]


class Screen:
    """What the loop asks of whatever is showing."""

    done = False

    def draw(self, frame: Frame) -> None:
        raise NotImplementedError

    def press(self, key: str) -> None:
        raise NotImplementedError

    def tick(self) -> float:
        """Catch up with keys and time. Return the seconds until there is more to show."""
        raise NotImplementedError

    def rest(self) -> None:
        """The program is about to be suspended, or to end."""


def run(terminal: Terminal, screen: Screen) -> None:
    with terminal:
        try:
            patience = 0.0
            while not screen.done:
                frame = terminal.blank_frame()
                screen.draw(frame)
                terminal.show(frame)
                for key in terminal.read_keys(patience):
                    if key == "suspend":
                        screen.rest()
                        terminal.suspend()
                    elif not screen.done:
                        screen.press(key)
                patience = screen.tick()
        finally:
            screen.rest()
