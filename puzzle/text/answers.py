"""Reads an answer as a student writes it: as directions, as the tiles that slide, or as both.

Whatever is uncertain is a ValueError, so that a misreading never passes for a wrong answer.
"""

import re
from contextlib import suppress

from puzzle.board import Blocked, Board, Direction, follow
from puzzle.text.notation import WRITTEN_MOVE, check_length, inverted, parse_moves
from puzzle.text.words import plural, quote

ARROWS = dict(zip("↑↓←→⬆⬇⬅➡", "UDLR" * 2, strict=True))
FILLERS = {"and", "move", "slide", "then", "tile"}
LABEL = r"\s*((?:\d+ )?[^\W\d][\w *-]*)[:=](?!=?>)"  # path_to_goal:, or A* path:
LENGTH = r"(?i)^\s*(\d{1,9}) moves?:|\((\d{1,9}) moves?\)[\s.]*$"  # 2 moves: LL, or LL (2 moves)
ITEM_NUMBER = r"(?i)(?<![\w.])(\d{1,9})[.)](?=\s*(?![UDLR]{2})[^\s\d])"  # 1. Left, but not 1. LL
ENUM_MEMBER = r"<\w+\.(\w+): \d+>"  # as Python prints one in a list: <Direction.LEFT: 2>
# Text in single quotes, straight or curly. Any other apostrophe may be a prime, as in D'.
QUOTED = r"(?<!\w)['\u2018\u2019]([^'\u2018\u2019]*)['\u2019]"
BETWEEN = r"""[\s\ufeff\ufe0f\u200b,;|()\[\]{}"“”\u2013\u2014-]|={0,2}>|(?<!\.)\.(?![.\d])"""
ASIDE = r"(?i)[a-z] *\( *[udlr]"  # as in LUL (RDR)
SPELT = "(?i)up|down|left|right"
COUNTS = "a number that stands apart is a tile, and a count is written L2"


def read_answer(
    text: str,
    board: Board,
    invert: bool = False,
    backwards: bool = False,
    goal: Board | None = None,
) -> list[Direction]:
    """The moves in an answer, which name the way that the blank goes if `invert` is set.

    The moves start from the board, or with `backwards` they end there. Tiles are checked against
    the board, but directions alone may still be blocked. With a `goal`, "Left 2" is refused if
    sliding tile 2 misses the goal and two moves to the left reach the goal.
    """
    letters, tiles = split_answer(text)
    moves = parse_moves(letters)
    count = len(tiles or moves)
    if any(int(before or after) != count for before, after in re.findall(LENGTH, text)):
        raise ValueError(f"{quote(text)} has {plural(count, 'move')}, but says otherwise")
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
    as_counts = [move for move, times in zip(moves, tiles, strict=False) for _ in range(times)]
    with suppress(Blocked):
        if as_counts and follow(board, as_counts, invert) == goal != follow(board, slides):
            raise ValueError(f"{quote(text)} is ambiguous; {COUNTS}")
    return inverted(slides, invert)


def split_answer(text: str) -> tuple[str, list[int]]:
    """An answer's directions, in the plain notation, and its tiles."""
    check_length(text)
    text = _without_trimmings(text)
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


def _without_trimmings(text: str) -> str:
    """Turn "A* path: 1. Left 2. Left (2 moves)" into "Left Left"."""
    moves = re.sub(LENGTH, "", re.sub(ENUM_MEMBER, r"\1", text))
    label = re.match(LABEL, moves)
    if label and not any(map(_is_directions, re.findall(r"\w+", label[1]))):
        moves = moves[label.end() :]
        if re.fullmatch(r"[^\w\[(]*\d+\W*", moves):  # as in "cost: 8"
            raise ValueError(f"the number in {quote(text)} may be a tile or a count")
    numbers = list(map(int, re.findall(ITEM_NUMBER, moves)))
    is_list = moves.lstrip().startswith("1") and numbers == list(range(1, len(numbers) + 1))
    return re.sub(ITEM_NUMBER, " ", moves) if is_list else moves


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
