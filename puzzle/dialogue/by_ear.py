"""What --spoken adds to line mode: a player who cannot see the board names tiles by number."""

import re

from puzzle.board import PLAIN, Board, Direction

HELP = "A tile's number, such as 7, slides that tile. where 7: its row and column."

WHERE = re.compile(r"where(?: is)?(?: the)?(?: ([0-9]+|blank))?")
SLIDE = re.compile(r"(?:slide )?([0-9]+)(?: (up|down|left|right|[udlr])\b)?")
SLIDES = re.compile(rf"{SLIDE.pattern}(?: {SLIDE.pattern})*")


class NoSuchMove(Exception):
    """A line names a tile that cannot slide. The message says why."""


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


def moves_of_tiles(start: Board, line: str) -> list[Direction]:
    """The moves for a line that SLIDES matches, such as "7 8" or "7 left 8 left".

    A direction here is always the tile's, as in the coach's words, even with --invert.
    """
    slides = SLIDE.findall(line)
    moves = []
    board = start
    for number, (name, way) in enumerate(slides, 1):
        movers = {str(board.mover(move)): move for move in board.moves()}
        move = movers.get(name)
        if _cell_of(board, name) is None:
            reason = _no_such_tile(name)
        elif move is None:
            reason = f"{name} is not next to the blank. {where(start, name)} {where(start, None)}"
        elif not move.name.lower().startswith(way):
            reason = f"{name} can only go {move.name.lower()}."
        else:
            moves.append(move)
            board = board.slide(move)
            continue
        raise NoSuchMove(which_is_blocked(number, len(slides)) + reason)
    return moves


def which_is_blocked(number: int, count: int) -> str:
    """The words before the reason, so that a listener knows that the board has not changed."""
    return f"Move {number} of {count} is blocked, so none was made. " if count > 1 else ""


def _cell_of(board: Board, name: str) -> int | None:
    cells = {str(tile): cell for cell, tile in enumerate(board.tiles) if tile not in (0, PLAIN)}
    return cells.get(name)


def _no_such_tile(name: str) -> str:
    return f"No tile has the number {name[:20]}."
