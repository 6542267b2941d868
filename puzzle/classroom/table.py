"""Finds the board in one line, which may have other columns too: a name, an index, a length.

A board's *columns* are the counts of words before and after it in its line, and the way that the
line was split into words. In "7,Ann,1,2,3,4,5,6,0,7,8,22" they are (2, 1, 0). A row that has lost
tile 2 and borrows the 2 of "Team 2" is split in another way than its neighbours, and so is caught.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise, product

from puzzle.board import Board, Size
from puzzle.classroom.file_lines import (
    DELIMITERS,
    GAME_ID,
    FileLine,
    LineKind,
    LineReader,
    is_name,
    places_of_tiles,
    split_words,
    tiles_in,
)
from puzzle.text.notation import WORD, build_board, is_grid, is_square, parse_board, split_row

FIELD = r'"[^"]*"|[^",;\t]+'
MOST_EXTRAS = 3  # With more numbers beside it, a mistyped board could pass for a smaller one.
FEWEST_CELLS = 9  # A smaller board would turn up among other numbers by chance.
VOTERS = 20  # the rows that choose the columns

Columns = tuple[int, int, int]


def board_or_none(text: str, size: Size | None) -> Board | None:
    """Parse a board whose rows must be equal, since a truncated 4x4 can have nine tiles."""
    rows = [row for part in text.split("/") if any(row := split_row(part))]
    with suppress(ValueError):
        if len(rows) < 2:
            return parse_board(text, size)
        if is_grid(rows):
            return build_board(rows, size)
    return None


@lru_cache(maxsize=64)
def readings(line: FileLine, size: Size | None) -> dict[Columns, Board]:
    """Return every board that the line may hold. There are two in "8 1 2 3 4 5 6 0 7 8"."""
    for way, (field, words) in enumerate(_splittings(line.text)):
        found = {(*at, way): board for at, board in _boards_among(words, size)}
        if whole := board_or_none(field, size):
            return {at: whole for at in found if found[at] == whole} or {(0, 0, way): whole}
        if found:
            return found
    return {}


def board_part(line: FileLine, columns: Columns | None) -> str:
    """Return the text in a bad line that seems to be the board, for the error to be about."""
    for delimiter in DELIMITERS:
        boards = [board_or_none(cell, None) for cell in _cells(line.text, delimiter)]
        if len(whole := list(filter(None, boards))) > 1:
            raise ValueError(f"the board may be {whole[0]} or {whole[1]}; keep one to a line")
    *_, (field, words) = _splittings(line.text)
    places = places_of_tiles(words)
    before, after, _ = columns or (0, 0, 0)
    if 0 < before + after < len(words) - 3:
        return " ".join(words[before : len(words) - after])
    if len(places) > 3 and not is_square(len(words)):
        return " ".join(words[places[0] : places[-1] + 1])
    return next((word for word in line.words if re.fullmatch(r"\d{7,10}", word)), field)


def _splittings(text: str) -> Iterator[tuple[str, list[str]]]:
    """Yield (text, words) for each way to split a line: by cells, and then by any delimiter."""
    if game_id := re.search(GAME_ID, text):
        yield game_id[0], []
        return
    text = _keep_quoted_whole(re.sub(r" ?([,;]) ?", r"\1", text))
    for delimiter in filter(text.__contains__, DELIMITERS):
        cells = _cells(text, delimiter)
        lists = list(filter(_is_list, cells))
        if len(lists) == 1:  # That cell is the board, and no number outside it may fill a gap.
            text = lists[0]
        elif not lists and delimiter in "\t;," and "/" not in text:
            yield text, cells  # Here "Team 2" is a name, and its 2 is no tile.
    # A name is one column, however many words it has.
    pairs = pairwise(["", *split_words(text)])
    yield text, [word for before, word in pairs if not (is_name(before) and is_name(word))]


def _keep_quoted_whole(text: str) -> str:
    """Return the line's quoted board ("" for two), or the line with quoted names as one word."""

    def is_board(field: str) -> bool:
        board = board_or_none(field, None)
        return bool(board and (board.width > 2 or "/" in field))  # "1 2 3 4" may be a row.

    lists: list[str] = list(filter(_is_list, re.findall(FIELD, text)))
    if not any(field.startswith('"') for field in lists):
        return re.sub(r'"[^"]*"', lambda field: "_".join(re.findall(WORD, field[0])), text)
    boards = list(filter(is_board, lists))  # With no board, the lists may be a board's rows.
    return "/".join(boards or lists).replace('"', "") if len(boards) < 2 else ""


def _cells(text: str, delimiter: str) -> list[str]:
    return next(csv.reader([text], delimiter=delimiter))


def _is_list(cell: str) -> bool:
    words = split_words(cell)
    is_nine_digits = len(cell.strip(' "')) == 9 and board_or_none(cell, None)
    tiles = sum(tile < 100 for tile in tiles_in(words))  # "1,234,567" is a number.
    return bool(is_nine_digits) or tiles > max(2, sum(map(is_name, words)))


def _boards_among(words: list[str], size: Size | None) -> Iterator[tuple[tuple[int, int], Board]]:
    places = places_of_tiles(words)
    for before, after in product(range(MOST_EXTRAS + 1), repeat=2):
        if before + after > min(MOST_EXTRAS, len(places) - 3):
            continue
        first, end = places[before], places[-1 - after] + 1
        tiles = tiles_in(words[first:end])
        if len(set(tiles)) < max(len(tiles), max(tiles) - 1):
            continue  # A tile is doubled or missing. This test is faster than parsing.
        if "/" in words[places[0] : first] + words[end : places[-1]]:
            continue  # A row end outside the slice means that the slice is only part of a board.
        # An empty cell at either end may be the blank.
        firsts = [first, first - 1] if words[first - 1 : first] == [""] else [first]
        ends = [end, end + 1] if words[end : end + 1] == [""] else [end]
        for start, stop in product(firsts, ends):
            board = board_or_none(",".join(words[start:stop]).replace(",/,", "/"), size)
            if board and (size or before == after == 0 or board.size.cells >= FEWEST_CELLS):
                yield (start, len(words) - stop), board


class ColumnFinder:
    """Holds a file's boards to the same columns, so that no index can replace a lost tile."""

    def __init__(self, lines: LineReader, size: Size | None) -> None:
        self.lines = lines
        self.size = size
        self.columns: Columns | None = None
        self.above: FileLine | None = None  # the row that set the columns, or last had extras

    def board_in(self, line: FileLine) -> Board:
        """Choose among the readings of the line that was just taken. It must have at least one."""
        found = readings(line, self.size)
        above = self.above or line
        if self.columns not in found:
            has_extras = self._has_extras(line) or self._has_extras(above)
            if has_extras and line is not above and _are_alike(line, above):
                raise ValueError(f"this row's columns are not those of line {above.number}")
            self.columns = self._vote(line) if self._has_extras(line) else next(iter(found))
            self.above = line
        elif self._has_extras(line):
            self.above = line
        return found[self.columns]

    def _vote(self, first: FileLine) -> Columns:
        """The columns in which most rows have a board."""
        rows = [first, *filter(None, map(self.lines.peek, range(VOTERS)))]
        rows = [row for row in rows if _are_alike(row, first) and readings(row, self.size)]
        votes = Counter(columns for row in rows for columns in readings(row, self.size))
        found = readings(first, self.size)
        best, *others = sorted(found, key=lambda columns: -votes[columns])
        if votes[best] < max(votes.values()):
            raise ValueError("this row's columns are not those of the rows below")
        for other in others:
            if votes[other] == votes[best] and found[other] != found[best]:
                both = f"{found[best]} or {found[other]}"
                raise ValueError(f"the board may be {both}; put a / between its rows")
        if not self.size and all(map(_may_be_rectangle, rows)):
            both = f"a rectangle of {len(first.tiles)} tiles, or the board {found[best]}"
            raise ValueError(f"this may be {both} beside other numbers; say which with --size")
        return best

    def _has_extras(self, line: FileLine) -> bool:
        """Whether other numbers stand beside the line's board, with no delimiter in between."""
        found = readings(line, self.size)
        if line.is_column and line.number == 1 and list(found) == [(1, 0, 0)]:
            return False  # The number in front is the file's count of boards.
        is_apart = any(before == after == 0 for before, after, _ in found)
        return not is_apart and any(len(line.tiles) > b.size.cells for b in found.values())


def _are_alike(line: FileLine, other: FileLine) -> bool:
    return (line.kind is LineKind.BOARD) == (other.kind is LineKind.BOARD)


def _may_be_rectangle(line: FileLine) -> bool:
    """Whether the line's numbers are a whole set of tiles, with 0 or the highest as the blank."""
    count = len(line.tiles)
    is_one_set = {tile % count for tile in line.tiles} == set(range(count))
    return is_one_set and count % 2 == 0 and "/" not in line.text
