"""What --spoken adds to line mode: a player who cannot see the board names tiles by number."""

import re

from puzzle.board import PLAIN, Board, Direction

HELP = "A tile's number, such as 7, slides that tile. where 7: its row and column."

WHERE = re.compile(r"where(?: is)?(?: the)?(?: ([0-9]+|blank))?")
SLIDE = re.compile(r"(?:slide )?([0-9]+)(?: (up|down|left|right|[udlr])\b)?")
SLIDES = re.compile(rf"{SLIDE.pattern}(?: {SLIDE.pattern})*")


class NoSuchMove(Exception):
    """The message says why not."""


def words_of(line: str) -> str:
    """Without the punctuation of a sentence, so that the coach's "Slide 7 left." can be typed."""
    return " ".join(re.sub("[,.?]", " ", line).split())


def place(board: Board, cell: int) -> str:
    row, column = divmod(cell, board.width)
    return f"row {row + 1}, column {column + 1}"


def where(board: Board, name: str | None) -> str:
    """Answer `where 7`. Without a tile, the question is about the blank."""
    if name is None or name in ("blank", "0"):
        return f"The blank is in {place(board, board.blank)}."
    if (cell := _cell_of(board, name)) is None:
        return _no_such_tile(name)
    return f"{name} is in {place(board, cell)}."


def moves_of_tiles(board: Board, line: str) -> list[Direction]:
    """The moves for a line that SLIDES matches, such as "7 8" or "7 left 8 left".

    A direction here is always the tile's, as in the coach's words, even with --invert.
    """
    moves = []
    for name, way in SLIDE.findall(line):
        if (cell := _cell_of(board, name)) is None:
            raise NoSuchMove(_no_such_tile(name))
        move = next((each for each in board.moves() if board.mover(each) == int(name)), None)
        if move is None:
            places = f"It is in {place(board, cell)}, and the blank in {place(board, board.blank)}."
            raise NoSuchMove(f"{name} is not next to the blank. {places}")
        if not move.name.lower().startswith(way):
            raise NoSuchMove(f"{name} can only go {move.name.lower()}.")
        moves.append(move)
        board = board.slide(move)
    return moves


def _cell_of(board: Board, name: str) -> int | None:
    cells = {str(tile): cell for cell, tile in enumerate(board.tiles) if tile not in (0, PLAIN)}
    return cells.get(name)


def _no_such_tile(name: str) -> str:
    return f"No tile has the number {name[:20]}."
