"""Reads an answer as a student writes it: as directions, as the tiles that slide, or as both.

Whatever is uncertain is a ValueError, so that a misreading never passes for a wrong answer.
"""

import re

from puzzle.board import Board, Direction
from puzzle.text.notation import WRITTEN_MOVE, check_length, inverted, parse_moves
from puzzle.text.words import quote

ARROWS = dict(zip("↑↓←→⬆⬇⬅➡", "UDLR" * 2, strict=True))
FILLERS = {"and", "move", "slide", "then", "tile"}
LABEL = r"\s*((?:\d+ )?[^\W\d][\w ]*)[:=](?!=?>)"  # path_to_goal:
# Text in single quotes, straight or curly. Any other apostrophe may be a prime, as in D'.
QUOTED = r"(?<!\w)['\u2018\u2019]([^'\u2018\u2019]*)['\u2019]"
BETWEEN = r"""[\s\ufeff\ufe0f\u200b,;|()\[\]{}"“”\u2013\u2014-]|={0,2}>|(?<!\.)\.(?![.\d])"""
ASIDE = r"(?i)[a-z] *\( *[udlr]"  # as in LUL (RDR)
SPELT = "(?i)up|down|left|right"
COUNTS = "a number that stands apart is a tile, and a count is written L2"


def read_answer(
    text: str, board: Board, invert: bool = False, backwards: bool = False
) -> list[Direction]:
    """The moves in an answer, which name the way that the blank goes if `invert` is set.

    The moves start from the board, or with `backwards` they end there. Tiles are checked against
    the board, but directions alone may still be blocked.
    """
    letters, tiles = split_answer(text)
    moves = parse_moves(letters)
    if not tiles:
        # No run of moves is as long as the board's side, so the 7 of L7 may be meant as a tile.
        counts = [int(count[:3]) for count in re.findall(r"\d+", letters)]
        may_be_tiles = len(letters.split()) == len(counts) > 1 or _slides(board, counts[:1])
        if may_be_tiles and max(counts) >= max(board.size):
            raise ValueError(f"{quote(text)} is ambiguous; {COUNTS}")
        return moves
    if moves and len(moves) != len(tiles):
        raise ValueError(f"the tiles and directions in {quote(text)} do not pair up; {COUNTS}")
    slides = _slides(board, tiles[::-1] if backwards else tiles)
    if len(slides) < len(tiles):
        index = len(tiles) - len(slides) - 1 if backwards else len(slides)
        place = f"at move {index + 1} of {quote(text)}"
        raise ValueError(f"{place}, {tiles[index]} is not next to the blank; {COUNTS}")
    slides = inverted(reversed(slides)) if backwards else slides
    # Even where moves name the blank's way, "7 left" may name the way that 7 goes.
    if moves and moves not in (slides, inverted(slides, invert)):
        raise ValueError(f"the tiles in {quote(text)} slide in other directions; {COUNTS}")
    return inverted(slides, invert)


def split_answer(text: str) -> tuple[str, list[int]]:
    """An answer's directions, in the plain notation, and its tiles."""
    check_length(text)
    label = re.match(LABEL, text)
    if label and not any(map(_is_directions, label[1].split())):
        text = text[label.end() :]
    parts = re.split(f"{BETWEEN}|({'|'.join(ARROWS)})", re.sub(QUOTED, r" \1 ", text))
    words = [part for part in parts if part and part.lower() not in FILLERS]
    if not words and text.strip().strip("[]()"):
        raise ValueError(f"{quote(text)} holds no move")
    outline = "".join(word if word in ARROWS else "w" for word in words)
    if re.fullmatch("w(→?w)*", outline):  # In "L → L", the arrow only says "then".
        words = [word for word in words if word != "→"]
    directions, tiles = [], []
    for word in words:
        if re.fullmatch("[1-9][0-9]?", word):
            tiles.append(int(word))
        elif word in ARROWS or _is_directions(word):
            directions.append(word)
        elif re.fullmatch("[0-9]+[A-Za-z]+", word):
            raise ValueError(f"{quote(word)} is ambiguous; {COUNTS}")
        else:
            raise ValueError(f"{quote(word)} is not a move: write U, D, L and R, or tiles' numbers")
    if len({word in ARROWS for word in directions}) > 1:
        raise ValueError(f"{quote(text)} mixes arrows and letters")
    spelt = [word for word in directions if re.match(SPELT, word)]
    short = "".join(word for word in directions if not re.match(SPELT, word)).upper()
    if re.search(ASIDE, text) or (spelt and short == "".join(word[0] for word in spelt).upper()):
        raise ValueError(f"{quote(text)} may give its moves twice")
    return " ".join(ARROWS.get(word, word) for word in directions), tiles


def _is_directions(word: str) -> bool:
    return not re.sub(WRITTEN_MOVE, "", word.upper())


def _slides(board: Board, tiles: list[int]) -> list[Direction]:
    """Return the tiles' moves, stopping at the first tile that is not next to the blank."""
    slides = []
    for tile in tiles:
        if (slide := {board.mover(move): move for move in board.moves()}.get(tile)) is None:
            break
        slides.append(slide)
        board = board.slide(slide)
    return slides
