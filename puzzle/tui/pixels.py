"""Large numbers and arrows, as pictures of square pixels.

A character is twice as high as it is wide, so half of one is a square. At *scale* 1, that is a
pixel. At scale 2, a pixel is two whole characters, and so on.
"""

from puzzle.board import Direction

Picture = list[str]  # its rows of pixels, with # for ink

FONT = [
    "###  #  ### ### # # ### ### ### ### ###",
    "# # ##    #   # # # #   #     # # # # #",
    "# #  #  ###  ## ### ### ###   # ### ###",
    "# #  #  #     #   #   # # #   # # #   #",
    "### ### ### ###   # ### ###   # ### ###",
]
ARROW_UP = [
    "   #   ",
    "  ###  ",
    " ##### ",
    "#######",
]
BLOCKS = {"  ": " ", "# ": "▀", " #": "▄", "##": "█"}  # by the upper and the lower half


def number(digits: str) -> Picture:
    starts = [4 * int(digit) for digit in digits]
    return [" ".join(row[start : start + 3] for start in starts) for row in FONT]


def arrow(direction: Direction) -> Picture:
    upright = ARROW_UP if direction in (Direction.UP, Direction.LEFT) else ARROW_UP[::-1]
    if direction in (Direction.UP, Direction.DOWN):
        return upright
    return ["".join(column) for column in zip(*upright, strict=True)]


def centred(picture: Picture, scale: int, height: int) -> list[str]:
    """As rows of characters, with the picture halfway down them."""
    widened = [row.replace("#", "#" * scale).replace(" ", " " * scale) for row in picture]
    halves = [row for row in widened for _ in range(scale)]
    spare = 2 * height - len(halves)
    empty = [" " * len(halves[0])]
    halves = empty * (spare // 2) + halves + empty * (spare - spare // 2)
    return [
        "".join([BLOCKS[above + below] for above, below in zip(upper, lower, strict=True)])
        for upper, lower in zip(halves[::2], halves[1::2], strict=True)
    ]
