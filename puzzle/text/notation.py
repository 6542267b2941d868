"""Boards, sizes, moves and goals, as people write them. str(board) writes a board back."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import groupby
from math import isqrt

from puzzle.board import Board, Direction, Size, usual_goal

Rows = list[list[str]]  # of words, with "" for a spreadsheet's empty cell

BLANKS = ("*", "_", "-", ".", "x", "X")
LONGEST_TEXT = 100_000

WORD = r"""[^\s\ufeff,;/|()\[\]{}"']+"""
ROW_ENDS = (r"[/\n\r]", r"[\])}]", ";")  # tried in turn, until one gives a grid
TILE = r"(?:-1|\d\d?|[*_xX])"
# Dashes separate tiles only in a long run, or in a line of nothing else, because a dash may also be
# a blank, or belong to a date or a name.
DASHED_TILES = rf"(?m)(?<!\w){TILE}(?:[-/]{TILE}){{3,}}(?!\d)|^{TILE}-{TILE}-{TILE}$"
TATHAM_ID = r"""[\s\ufeff"']*([0-9]{1,9}[xX][0-9]{1,9})([:#])"""  # from Simon Tatham's Fifteen

WRITTEN_MOVE = "(UP|DOWN|LEFT|RIGHT|[UDLR])([1-9][0-9]*)?"
QUOTED = r"(?<!\w)'[^']*'"
DIRECTIONS = {direction.letter: direction for direction in Direction}

Goal = str | Board  # A name stands for a goal of any size.


def parse_size(text: str) -> Size:
    """Read "4" or "5x3"."""
    if not (sides := re.fullmatch(r"\s*\+?(\d{1,9})(?:[xX](\d{1,9}))?\s*", text)):
        raise ValueError(f"a size is written 4 or 5x3, with sides of 2 to 10, not {text[:20]!r}")
    return Size(int(sides[1]), int(sides[2] or sides[1]))


def format_size(size: Size) -> str:
    return str(size.width if size.width == size.height else size)


def check_length(text: str) -> None:
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"the text is over {LONGEST_TEXT:,} characters long")


def parse_board(text: str, size: Size | None = None) -> Board:
    """The board in the text, solvable or not. A ValueError says what is wrong.

    Equal rows give the shape. Other text is a flat list: a square, unless `size` is given.
    """
    check_length(text)
    if game_id := re.match(TATHAM_ID, text):
        if game_id[2] == "#":
            raise ValueError("this ID holds a seed; only Tatham's IDs with a colon hold a board")
        named = parse_size(game_id[1])
        (words,) = _split_digits([re.findall(WORD, text[game_id.end() :])])
        if len(words) != named.cells:
            raise ValueError(f"the ID says {named}, but {len(words)} tiles follow")
        _require_size(named, size)
        return build_board([words], named)
    text = undecorate(text)
    splits = [
        [row for line in re.split(row_end, text) if any(row := split_row(line))]
        for row_end in ROW_ENDS
    ]
    return build_board(next((rows for rows in splits if is_grid(rows)), splits[0]), size)


def build_board(rows: Rows, size: Size | None = None) -> Board:
    """As parse_board, for text that is split already."""
    rows = _tidy(rows)
    words = [word for row in rows for word in row]
    tiles = []
    for word in words:
        if (tile := read_tile(word)) is None:
            is_cut = len(word) == 8 and word.isdecimal() and "0" not in word
            advice = "; a spreadsheet may have dropped its leading 0" if is_cut else ""
            raise ValueError(f"{word[:20]!r} is not a tile{advice}")
        tiles.append(tile)
    found = Size(len(rows[0]), len(rows)) if _are_equal(rows) else _flat_size(len(tiles), size)
    _require_size(found, size)
    if 0 not in tiles and len(tiles) in tiles:
        tiles[tiles.index(len(tiles))] = 0
    return Board(tiles[first : first + found.width] for first in range(0, len(tiles), found.width))


def _require_size(found: Size, size: Size | None) -> None:
    if size and size != found:
        raise ValueError(f"the board is {found}, but --size is {format_size(size)}")


def is_grid(rows: Rows) -> bool:
    return _are_equal(_tidy(rows))


def undecorate(text: str) -> str:
    """Take off dashes between tiles, and what this program adds when it prints a board."""
    text = re.sub(DASHED_TILES, lambda run: re.sub(r"(?<=[\w*])-", " ", run[0]), text)
    text = re.sub(r"\x1b\[[0-9;]*m", "", text)  # colours
    text = re.sub(r"\+(-+\+)+", "\n", text)  # the borders of a printed grid
    return re.sub(r"\| +(?=\|)", "|0", text)  # a grid's empty cell


def split_row(line: str) -> list[str]:
    """The words of a line, without the punctuation around them."""
    return [word for field in re.split("[,;\t]", line) for word in re.findall(WORD, field) or [""]]


@lru_cache(maxsize=1024)
def read_tile(word: str) -> int | None:
    """The tile that a word names, if it names one."""
    if word.isdecimal():
        return int(word) if len(word) <= 3 else None
    if word in BLANKS or re.fullmatch(r"-1(\.0*)?(e\+00)?", word):
        return 0
    if re.fullmatch(r"\d{1,3}(\.\d*)?([eE][-+]?\d{1,2})?", word) and float(word).is_integer():
        return int(float(word))
    return None


def _tidy(rows: Rows) -> Rows:
    """Leave one word for each cell. If no blank is written, a single empty cell is the blank."""
    filled = _split_digits([[word for word in row if word] for row in rows])
    if len({len(row) for row in rows}) != 1 or any(0 in map(read_tile, row) for row in filled):
        return filled
    if len(rows) > 1:  # A spreadsheet may have unused columns around the board.
        columns = [column for column in zip(*rows, strict=True) if any(column)]
        rows = [list(row) for row in zip(*columns, strict=True)]
    words = [word for row in rows for word in row]
    if words.count("") != 1 or (len(rows) == 1 and is_square(len(words) - 1)):
        return filled
    return [[word or "0" for word in row] for row in rows]


def _split_digits(rows: Rows) -> Rows:
    """Split nine tiles that are run together, as in "123 456 7x8"."""
    words = [word for row in rows for word in row]
    if list(map(len, words)) not in ([9], [3, 3, 3]) or any(w.endswith(".0") for w in words):
        return rows
    others = [character for character in "".join(words) if not character.isdecimal()]
    if len(others) > 1 or not set(others) <= set(BLANKS):
        return rows
    return [list("".join(row)) for row in rows]


def _are_equal(rows: Rows) -> bool:
    return len(rows) > 1 and len(rows[0]) > 1 and len({len(row) for row in rows}) == 1


def is_square(count: int) -> bool:
    return isqrt(count) ** 2 == count


def _flat_size(count: int, size: Size | None) -> Size:
    if size and count == size.cells:
        return size
    if count > 1 and is_square(count):
        return Size(isqrt(count), isqrt(count))
    expected = f"{size.cells} tiles" if size else "equal rows, or a square number of tiles"
    raise ValueError(f"expected {expected}, counting the blank, but found {count}")


def parse_moves(text: str) -> list[Direction]:
    """Read "r2 D", "right right down" or a Python list of moves. Raise ValueError otherwise."""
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
        moves += [DIRECTIONS[name[0]]] * min(int(count[:3] or 1), 99)  # No longer run could slide.
    return moves


def format_moves(moves: Iterable[Direction]) -> str:
    return "".join(move.letter for move in moves)


def format_runs(moves: Iterable[Direction]) -> str:
    """Write moves with counts, as in R2D."""
    runs = ((move.letter, len(list(run))) for move, run in groupby(moves))
    return "".join(letter if count == 1 else f"{letter}{count}" for letter, count in runs)


def inverted(moves: Iterable[Direction], invert: bool = True) -> list[Direction]:
    """Turn the tiles' moves into the blank's, or back. Without `invert`, change nothing."""
    return [move.opposite if invert else move for move in moves]


def is_non_latin(character: str) -> bool:
    """Whether this is a letter of Greek or of a later block in Unicode, such as Cyrillic."""
    return character.isalpha() and character >= "\u0370"


def _blank_first(size: Size) -> Board:
    return Board.of(size, range(size.cells))


def _snail(size: Size) -> Board:
    """The tiles wind clockwise inwards, and end in the blank."""
    rows = [range(first, first + size.width) for first in range(0, size.cells, size.width)]
    rest = [tuple(row) for row in rows]
    path: list[int] = []
    while rest:
        path += rest[0]
        rest = list(zip(*rest[1:], strict=True))[::-1]  # Turn the right side to the top.
    return Board.of(size, [(path.index(cell) + 1) % size.cells for cell in range(size.cells)])


NAMED: dict[str, Callable[[Size], Board]] = {
    "last": usual_goal,
    "first": _blank_first,
    "snail": _snail,
}


def parse_goal(text: str, size: Size | None = None) -> Goal:
    if text.lower() in NAMED:
        return text.lower()
    if text.lower() == "next":
        raise ValueError("--goal next is only for solve with a file or stdin, and not with --coach")
    try:
        return parse_board(text, size)
    except ValueError as error:
        raise ValueError(f"a goal is last, first, snail or a board: {error}") from None


def goal_for(size: Size, goal: Goal | None) -> Board:
    if not isinstance(goal, Board):
        return NAMED[goal or "last"](size)
    if goal.size != size:
        raise ValueError(f"the board is {size}, but the goal is {goal.size}")
    return goal


def describe_goal(goal: Board) -> str:
    """Return the goal's text, or just its ends if the goal is large."""
    if goal.size.cells <= 16:
        return str(goal)
    return "{} {} {} ... {} {}".format(*goal.tiles[:3], *goal.tiles[-2:])


def require_solvable(board: Board, goal: Board) -> None:
    """Raise ValueError unless both boards are in the same half of all arrangements."""
    if board.solvable == goal.solvable:
        return
    message = f"this board is unsolvable for the goal {describe_goal(goal)}"
    message += "; swapping any two tiles mends it"
    names = [name for name, make in NAMED.items() if make(board.size).solvable == board.solvable]
    if names:
        message += "; solve and check can take it to --goal " + " or --goal ".join(names)
    raise ValueError(message)
