"""Printed output: what the standard streams can show, boards, charts and progress bars."""

import io
import locale
import os
import sys
import time
from collections.abc import Sequence
from typing import TextIO

from puzzle.board import PLAIN, Board
from puzzle.stages import layer
from puzzle.text import words

if sys.platform == "win32":
    import ctypes
    import msvcrt

GRACE_SECONDS = 0.25  # Work that is over by then gets no progress bar.

CHART_ROWS = 3

# Under these code pages, Windows' classic console makes ▄ two columns wide.
EAST_ASIAN_CODE_PAGES = (932, 936, 949, 950)

TO_ASCII = str.maketrans("↑↓←→√∙·■▒▄█", "^v<>+o.#=.#")


def prepare_streams() -> None:
    """Stand in for closed streams, and never fail over a character that cannot be printed."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115 - open until exit
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def is_terminal(stream: TextIO) -> bool:
    if sys.platform == "win32" and stream.isatty():  # The NUL device claims to be a tty too.
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return stream.isatty()


def wants_colour(stream: TextIO) -> bool:
    declined = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return not declined and is_terminal(stream)


def shows_unicode(stream: TextIO) -> bool:
    """Whether a stream shows our characters beyond ASCII, such as ▄, each in one column."""
    # Most fonts of the Linux console lack ▄.
    if not is_terminal(stream) or os.environ.get("TERM", "").startswith("linux"):
        return False
    if sys.platform == "win32":
        is_east_asian = ctypes.windll.kernel32.GetConsoleOutputCP() in EAST_ASIAN_CODE_PAGES
        return "WT_SESSION" in os.environ or not is_east_asian
    # The stream's own encoding says UTF-8 even under LC_ALL=C.
    return locale.nl_langinfo(locale.CODESET) == stream.encoding.upper() == "UTF-8"


def warn(message: object) -> None:
    print(f"puzzle: {message}", file=sys.stderr)


def print_board(board: Board) -> None:
    width = len(str(max(board.tiles)))
    coloured = wants_colour(sys.stdout)

    def label(tile: int) -> str:
        text = f"{tile or '*':>{width}}"
        return _paint(text, layer(tile, board.size)) if coloured and tile else text

    for row in board.rows:
        print(*map(label, row))


def boxed(board: Board) -> str:
    rule = "+---" * board.width + "+"
    labels = {0: "", PLAIN: "."}
    lines = ("".join(f"|{labels.get(tile, tile):>2} " for tile in row) + "|" for row in board.rows)
    return rule + "".join(f"\n{line}\n{rule}" for line in lines)


def spoken(board: Board) -> str:
    rows = enumerate(board.rows, 1)
    return "\n".join(f"Row {number}: {spoken_tiles(row)}." for number, row in rows)


def spoken_tiles(tiles: Sequence[int]) -> str:
    names = {0: "blank", PLAIN: "plain"}
    return ", ".join(str(names.get(tile, tile)) for tile in tiles)


def _paint(text: str, layer: int) -> str:
    """Colour a tile. The import is lazy, as the full screen needs colorama only on quitting."""
    from colorama import Back, Fore, Style, just_fix_windows_console

    just_fix_windows_console()
    colours = (Fore.BLACK + Back.YELLOW, Fore.BLACK + Back.CYAN, Fore.WHITE + Back.BLUE)
    return colours[layer % len(colours)] + text + Style.RESET_ALL


def chart(values: Sequence[float]) -> list[str]:
    """Return the rows of a bar chart, in which the lowest value gets half a row."""
    low = min(values)
    spread = max(values) - low or 1
    halves = [1 + round((value - low) / spread * (2 * CHART_ROWS - 1)) for value in values]
    return [
        "".join(" ▄█"[min(max(count - 2 * row, 0), 2)] for count in halves)
        for row in reversed(range(CHART_ROWS))
    ]


class ProgressBar:
    """Shows each tenth of some work once, on stderr."""

    def __init__(self, title: str, spoken: bool = False) -> None:
        self.title = title
        self.spoken = spoken
        self.began = time.monotonic()
        self.shown: int | None = None

    def show(self, done: float) -> None:
        """`done` goes from 0 to 1."""
        tenths = int(done * 10)
        is_quick = time.monotonic() < self.began + GRACE_SECONDS
        if tenths == self.shown or is_quick or (self.shown is None and tenths == 10):
            return
        end = "\r" if tenths < 10 and is_terminal(sys.stderr) else "\n"
        amount = f"{tenths * 10}%" if self.spoken else words.progress(tenths / 10)
        print(self.title, amount, end=end, file=sys.stderr, flush=True)
        self.shown = tenths
