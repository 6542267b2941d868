"""Numbers as a sparkline, and ASCII stand-ins for every symbol that the program draws."""

from collections.abc import Sequence

EIGHTHS = "▁▂▃▄▅▆▇█"
TO_ASCII = {
    **str.maketrans(EIGHTHS + "▒×·", "__..::##" + "=x."),
    **str.maketrans("─│┌┐└┘━┃┏┓┗┛╭╮╰╯", "-|..''######/\\\\/"),
    **str.maketrans("↑↓←→✓•●", "^v<>+.o"),
}


def sparkline(values: Sequence[float]) -> str:
    low = min(values)
    spread = max(values) - low or 1
    return "".join(EIGHTHS[round((value - low) / spread * 7)] for value in values)
