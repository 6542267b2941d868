"""A board on a printed page: in rows, in boxes, or in words."""

import sys

from puzzle.board import PLAIN, Board
from puzzle.lines import layer
from puzzle.text.streams import wants_colour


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
    names = {0: "blank", PLAIN: "plain"}
    rows = (", ".join(str(names.get(tile, tile)) for tile in row) for row in board.rows)
    return "\n".join(f"Row {number}: {row}." for number, row in enumerate(rows, 1))


def _paint(text: str, layer: int) -> str:
    """The one doorway to colorama, which the full screen needs only on quitting."""
    from colorama import Back, Fore, Style, just_fix_windows_console

    just_fix_windows_console()
    colours = (Fore.BLACK + Back.YELLOW, Fore.BLACK + Back.CYAN, Fore.WHITE + Back.BLUE)
    return colours[layer % len(colours)] + text + Style.RESET_ALL
