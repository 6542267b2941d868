"""The aim of each step, in a sentence that a ten-year-old can act on.

An aim must do without the screen's marks, since it is also printed and spoken. So it names a
cell by its line, or by a tile that is already there.
"""

from puzzle.lines import Line

# In words, a row cannot be taken for a tile.
ORDINALS = (
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
)  # fmt: skip


def home(tile: int, line: Line, width: int) -> str:
    if tile == 1:
        return "Bring 1 home, to the top left corner."
    is_first = tile - 1 == line.cells[0]
    goes_under = tile > width if is_first else not line.is_row
    neighbour = f"under {tile - width}" if goes_under else f"to the right of {tile - 1}"
    return f"Bring {tile} home, {neighbour}."


def park(tile: int, line: Line) -> str:
    end = "the right end of the row" if line.is_row else "the bottom of the column"
    return f"Park {tile} at {end}."


def fetch(tile: int, parked: int, line: Line) -> str:
    beside = "under it" if line.is_row else "to its right"
    return f"Keep {parked} parked, and bring {tile} {beside}."


def turn(leader: int, follower: int, line: Line) -> str:
    backwards, forwards = ("left", "right") if line.is_row else ("up", "down")
    outwards = "up" if line.is_row else "left"
    if leader < follower:
        return f"Turn both in: {leader} goes {backwards}, and then {follower} goes {outwards}."
    return f"A lucky shortcut: {leader} goes {forwards}, and then {follower} goes {outwards}."


def free(tile: int, parked: int, line: Line, width: int) -> str:
    row, column = divmod(line.cells[0] + 2 * line.inwards, width)
    down, across = f"down to the {ORDINALS[row]} row", f"across to the {ORDINALS[column]} column"
    trouble = f"{tile} is trapped, so {parked} must leave its parking place."
    return f"{trouble} Take {tile} straight {down if line.is_row else across}."


def ring(tiles: list[int]) -> str:
    return "Turn {}, {} and {} round in a ring, until they are home.".format(*tiles)
