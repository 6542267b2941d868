"""Moves as text: forgiving to read, and written as capitals."""

import re
from collections.abc import Iterable
from itertools import groupby

from puzzle.board import Direction
from puzzle.text.notation import check_length

WRITTEN_MOVE = "(UP|DOWN|LEFT|RIGHT|[UDLR])([1-9][0-9]*)?"
QUOTED = r"(?<!\w)'[^']*'"
DIRECTIONS = {direction.letter: direction for direction in Direction}


def parse_moves(text: str) -> list[Direction]:
    """Read "r2 D", "right right down" or a Python list of those. Else raise ValueError."""
    check_length(text)
    if count := re.search(r"\s(\d+[A-Za-z])", text):
        raise ValueError(f"{count[1][:20]!r} is ambiguous: a count comes after its move, as in R2")
    if prime := re.search(r"[A-Za-z]\d*'", re.sub(QUOTED, "", text)):
        raise ValueError(f"{prime[0][:20]!r} is not a move: there are no primes")
    text = re.sub(r"[\s\ufeff]", "", text).upper()
    if stray := re.sub(rf"""{WRITTEN_MOVE}|[,\[\]"']""", " ", text).split():
        known = "U, D, L and R with optional counts, or up, down, left and right"
        raise ValueError(f"{stray[0][:20]!r} is not a move: moves are {known}")
    moves = []
    for name, count in re.findall(WRITTEN_MOVE, text):
        moves += [DIRECTIONS[name[0]]] * min(int(count[:3] or 1), 99)  # More are blocked anyway.
    return moves


def format_moves(moves: Iterable[Direction]) -> str:
    return "".join(move.letter for move in moves)


def format_runs(moves: Iterable[Direction]) -> str:
    """With counts, as in R2D."""
    runs = ((move.letter, len(list(run))) for move, run in groupby(moves))
    return "".join(letter if count == 1 else f"{letter}{count}" for letter, count in runs)


def inverted(moves: Iterable[Direction], invert: bool = True) -> list[Direction]:
    """The tiles' moves as the blank's, or the other way about."""
    return [move.opposite if invert else move for move in moves]


def is_non_latin(character: str) -> bool:
    """Whether it is a letter from a layout such as Greek, which comes first, or Cyrillic."""
    return character.isalpha() and character >= "\u0370"
