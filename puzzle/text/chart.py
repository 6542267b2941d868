"""Numbers as bars of text, and ASCII stand-ins for every symbol that the program draws."""

from collections.abc import Sequence
from itertools import zip_longest

EIGHTHS = " ▁▂▃▄▅▆▇█"
TO_ASCII = str.maketrans(EIGHTHS + "░─│┌┐└┘▲↑↓←→✓•", " __..::##" + "?-|..''^^v<>+.")


def bars(
    values: Sequence[float], low: float, high: float, height: int = 1, doubts: Sequence[bool] = ()
) -> list[str]:
    """Rows from the top down, with a column for each value. Those in doubt are shaded."""
    columns = []
    for value, doubt in zip_longest(values, doubts):
        eighths = 1 + round((value - low) / (high - low or 1) * (8 * height - 1))  # never empty
        bar = (EIGHTHS[8] * (eighths // 8) + EIGHTHS[eighths % 8]).rstrip()
        columns.append(("░" * len(bar) if doubt else bar).ljust(height))
    return ["".join(row) for row in zip(*columns, strict=True)][::-1]
