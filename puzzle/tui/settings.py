"""The player's choices for the full screen."""

from typing import NamedTuple

from puzzle.board import Direction

# Each keyboard layout's letters for up, down, left and right.
LAYOUTS = {"udlr": "udlr", "wasd": "wsad", "hjkl": "kjhl"}


class Settings(NamedTuple):
    layout: str
    invert: bool
    hover: bool
    animation: bool
    ascii: bool

    @property
    def hint_label(self) -> str:
        return "Tab" if "h" in LAYOUTS[self.layout] else "H, Tab"

    @property
    def hint_key(self) -> str:
        return self.hint_label.split(",")[0]

    @property
    def slides(self) -> dict[str, Direction]:
        """The way that a tile goes for each letter and each arrow."""
        slides = {}
        for direction, letter in zip(Direction, LAYOUTS[self.layout], strict=True):
            arrow = direction.name.lower()
            slides[letter] = slides[arrow] = direction.opposite if self.invert else direction
        return slides
