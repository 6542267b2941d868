"""The player's choice of keys, from the flags."""

from puzzle.board import Direction

# Each layout's letters for up, down, left and right.
LAYOUTS = {"udlr": "udlr", "wasd": "wsad", "hjkl": "kjhl"}


class Controls:
    def __init__(self, layout: str = "udlr", invert: bool = False, hover: bool = False) -> None:
        self.layout, self.invert, self.hover = layout, invert, hover
        self.slides = {
            key: direction.opposite if invert else direction
            for direction, letter in zip(Direction, LAYOUTS[layout], strict=True)
            for key in (letter, direction.name.lower())
        }
        self.hint_key = "Tab" if "h" in self.slides else "H"
