"""Everything that the coach says. A ten-year-old should be able to act on each sentence."""

from puzzle.lines import Line

# Why each trick is needed. The coach says it once in a game.
LEADING = "Put the blank between the tile and where it goes, then slide."
ROW_END = "One by one, the last two get stuck. They go in as a pair."
COLUMN_END = "A column ends in a pair too. Either one can be parked."
TWO_ROWS = "Two rows remain: fill them from the left, pair by pair."
TWO_COLUMNS = "Two columns remain: fill them from the top, pair by pair."
TURNING = "Go round the two, so that they stay together."
TRAPPED = "They would go in the wrong way round, so part them first."
CIRCLING = "They can only go round in a ring, so keep on the same way."


def why_park(line: Line) -> str:
    if len(line.cells) == 2:
        return TWO_COLUMNS if line.is_row else TWO_ROWS
    return ROW_END if line.is_row else COLUMN_END


def home(tile: int, line: Line, width: int) -> str:
    if tile == 1:
        return "Bring 1 home, to the top left corner."
    is_first = tile - 1 == line.cells[0]
    goes_under = tile > width if is_first else not line.is_row
    neighbour = f"under {tile - width}" if goes_under else f"to the right of {tile - 1}"
    return f"Bring {tile} home, {neighbour}."


def park(parked: int, other: int, line: Line) -> str:
    return f"Park {parked} in {other}'s place, so that {other} can come {_beside(line)}."


def fetch(other: int, parked: int, line: Line) -> str:
    return f"Keep {parked} parked in {other}'s place, and bring {other} {_beside(line)}."


def turn(parked: int, other: int) -> str:
    return f"Take the blank to {parked}'s place, then slide {parked} and {other} home."


def free(mover: int, other: int, line: Line, width: int, is_trapped: bool) -> str:
    row, column = divmod(line.cells[-1] + 2 * line.inwards, width)
    away = f"row {row + 1}" if line.is_row else f"column {column + 1}"
    trouble = "is trapped" if is_trapped else "would get trapped"
    return f"{mover} {trouble} behind {other}, so move {mover} away, to {away}."


def lucky(tile: int, line: Line) -> str:
    return f"Bring {tile} home, which finishes {line.name.lower()}."


def finish(tiles: list[int], clockwise: bool) -> str:
    way = "clockwise" if clockwise else "anticlockwise"
    return "Turn {}, {} and {} {}, until they are home.".format(*tiles, way)


def _beside(line: Line) -> str:
    return "under it" if line.is_row else "to its right"
