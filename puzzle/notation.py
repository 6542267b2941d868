"""Boards and moves as text: forgiving to read, and written in one way.

Everything here is plain numbers. A board is its tiles in reading order with 0
for the blank, and a move is an index into LETTERS.
"""

import re
from collections.abc import Iterable, Sequence
from math import isqrt

Tiles = tuple[int, ...]

SIZES = (3, 4)
LETTERS = "UDLR"
BLANKS = ("*", "_", "-", ".", "x", "X")
LONGEST_TEXT = 100_000


def rows(tiles: Tiles) -> tuple[Tiles, ...]:
    size = isqrt(len(tiles))
    return tuple(tiles[first : first + size] for first in range(0, len(tiles), size))


def format_board(tiles: Tiles) -> str:
    return "/".join(" ".join(map(str, row)) for row in rows(tiles))


def format_grid(board: Sequence[Tiles]) -> str:
    """The rows in boxes, with an empty one for the blank."""
    rule = "+---" * len(board) + "+"
    lines = ("".join(f"|{tile or '':>2} " for tile in row) + "|" for row in board)
    return rule + "".join(f"\n{line}\n{rule}" for line in lines)


def split_cells(text: str) -> list[str]:
    """The words of a board, without the punctuation around them."""
    text = re.sub(r"\x1b\[[0-9;]*m", "", text)  # PrintBoard's colours
    text = re.sub(r"\+(-+\+)+", "/", text)  # a grid's rules
    text = re.sub(r"\| +(?=\|)", "|0", text)  # a grid's empty cell
    cells = re.findall(r"""[^\s\ufeff,;/|()\[\]{}"']+""", text)
    return split_digits(cells) if list(map(len, cells)) in ([9], [3, 3, 3]) else cells


def split_digits(cells: list[str]) -> list[str]:
    """Part tiles that are run together, as in "45x". Anything else stays as it is."""
    characters = list("".join(cells))
    others = [character for character in characters if not character.isdecimal()]
    return characters if len(others) <= 1 and all(map(is_tile, others)) else cells


def is_tile(cell: str) -> bool:
    return cell in BLANKS or (cell.isdecimal() and len(cell) <= 3)


def parse_board(text: str) -> Tiles:
    """The tiles that the text lists, solvable or not. A ValueError says what is wrong."""
    _check_length(text)
    game_id = re.match(r"""[\s\ufeff"']*([0-9]+[xX][0-9]+):""", text)  # from Tatham's Fifteen
    cells = split_cells(text[game_id.end() :] if game_id else text)
    for cell in cells:
        if not is_tile(cell):
            raise ValueError(f"{cell[:20]!r} is not a tile")
    count, size = len(cells), isqrt(len(cells))
    if size not in SIZES or count != size * size:
        raise ValueError(f"expected 9 or 16 tiles, counting the blank, but found {count}")
    if game_id and game_id[1].lower() != f"{size}x{size}":
        raise ValueError(f"the ID says {game_id[1][:20]}, but {count} tiles follow")

    tiles = [0 if cell in BLANKS else int(cell) for cell in cells]
    if 0 not in tiles and count in tiles:
        tiles[tiles.index(count)] = 0
    _check_each_once(tiles)
    return tuple(tiles)


def _check_length(text: str) -> None:
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"the text is over {LONGEST_TEXT:,} characters long")


def _check_each_once(tiles: list[int]) -> None:
    def name(tile: int) -> str:
        return f"tile {tile}" if tile else "the blank"

    if missing := set(range(len(tiles))) - set(tiles):
        extra = next(tile for tile in tiles if tile >= len(tiles) or tiles.count(tile) > 1)
        fault = "too high" if extra >= len(tiles) else "doubled"
        raise ValueError(f"{name(extra)} is {fault} and {name(min(missing))} is missing")


def format_moves(moves: Iterable[int]) -> str:
    return "".join(LETTERS[move] for move in moves)


def parse_moves(text: str) -> list[int]:
    """Read letters with optional counts, so that "r2 D" is RRD. Else raise ValueError."""
    _check_length(text)
    text = re.sub(r"[\s\ufeff]", "", text).upper()
    step = f"([{LETTERS}])([1-9][0-9]*)?"
    if re.sub(step, "", text):
        raise ValueError(f"moves are the letters {LETTERS}, with optional counts")
    moves = []
    for letter, count in re.findall(step, text):
        # A run as long as the board is wide is blocked already, so never expand a longer one.
        moves += [LETTERS.index(letter)] * min(int(count[:2] or 1), max(SIZES))
    return moves


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def format_time(milliseconds: float, unit: bool = False) -> str:
    """A time as speed-solvers write it: 9.87 (with a unit, 9.87s) or 1:02.30."""
    minutes, hundredths = divmod(round(milliseconds / 10), 6000)
    seconds = hundredths / 100
    return f"{minutes}:{seconds:05.2f}" if minutes else f"{seconds:.2f}{'s' if unit else ''}"
