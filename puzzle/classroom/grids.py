"""Says which lines belong together, as one board or as one mistake.

A board holds each tile once. So a grid's rows bring new tiles, and the next grid repeats them:

    1 2 3
    4 0 5     three new tiles, so the grid goes on
    1 3 2     no new tile, so another grid begins
"""

import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile, groupby, islice, takewhile

from puzzle.board import Board, Size
from puzzle.classroom.file_lines import FEWEST_CELLS, FileLine, LineKind, board_or_none, counts_up
from puzzle.text.notation import read_tile

THREE_TILES = r"[\d*_.xX-]{3}"  # such as 013, a row of a 3x3 grid
LONE_TILE = r'\s*"?([\w*.-]\w?|\d\d?\.[\de+]+)"?,?\s*'  # "7," or "7.0", or a typo such as "o"
MOST_ROWS = 30  # Even a 12x12 grid is read whole, so that the error can name its size.
LONGEST_COLUMN = 120  # tiles in a column. No board has more, so the rest are not kept.


def _without_row_hash(text: str, size: Size | None) -> str:
    """In "#2,BOARD", the hash numbers a row and begins no comment."""
    numbered = re.match(r"\s*#\d+[,;\t](.*)", text)
    rest = FileLine(0, numbered[1], size) if numbered else None
    is_row = rest and (re.search(r"\d \d+ \d", rest.text) or rest.readings)
    return text.replace("#", "", 1) if is_row else text


def _join_quoted(numbered: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Join the lines of a quoted cell with slashes: '"1 2' over '3 0"' becomes '"1 2/3 0"'.

    A stray quote that never closes joins nothing.
    """
    for first in numbered:
        run = [first]
        if first[1].count('"') % 2 and re.search(r'(^|[,;\t])"[^"]+$', first[1]):
            for line in islice(numbered, MOST_ROWS):
                run.append(line)
                if '"' in line[1]:
                    break
        is_closed = len(run) > 1 and re.match(r'[^"]*"([,;\t]|$)', run[-1][1])
        yield from [(first[0], "/".join(text for _, text in run))] if is_closed else run


def _split_lines(texts: Iterable[str], size: Size | None) -> Iterator[FileLine]:
    """Yield the file's lines. A column of tiles such as "1,", "2,", "3," becomes one line."""
    numbered = _join_quoted(enumerate((_without_row_hash(text, size) for text in texts), 1))
    for are_lone, run in groupby(numbered, lambda line: bool(re.fullmatch(LONE_TILE, line[1]))):
        column = list(islice(run, LONGEST_COLUMN)) if are_lone else []
        # Just two lines without commas, such as "20" over "4", may be a count and a size.
        if len(column) > 2 or (column and "," in column[0][1]):
            yield FileLine(column[0][0], " ".join(text for _, text in column), size, is_column=True)
        else:
            yield from (FileLine(number, text, size) for number, text in column or run)


class LineReader:
    """Reads the lines that have words, as late as possible: a pipe's writer may await an answer.

    In these methods, `start` counts the lines ahead: 0 is the next line to be taken.
    """

    def __init__(self, texts: Iterable[str], size: Size | None) -> None:
        self.size = size
        self.expected: Size | None = None  # from the last board, or a line that gave a size
        self.last_filled: FileLine | None = None  # the last line that was not empty, even a comment
        self._unread = _split_lines(texts, size)
        self._held: list[FileLine] = []  # read, but not yet taken
        self._last_with_words: FileLine | None = None  # even if it has been taken

    def peek(self, index: int, above: FileLine | None = None) -> FileLine | None:
        """Return the line `index` lines ahead, or None if the line `above` ends a board."""
        while not (above and above.ends_board):
            if index < len(self._held):
                return self._held[index]
            if not self._read_one():
                break
        return None

    def take(self, count: int) -> list[FileLine]:
        taken, self._held = self._held[:count], self._held[count:]
        return taken

    def take_next(self) -> list[FileLine]:
        """Take the lines of the next board, or of the next mistake."""
        rows = self.rows_from(0)
        # The rows may run on into the next board. Under a 3x3, the row "9 10 11 12" of a 4x4 brings
        # new tiles too, and a first column of 1, 2, 3, 4 can pass for row numbers. If so, cut
        # between two whole boards.
        for height in [] if self.board_of(rows) else range(len(rows) - 1, 0, -1):
            is_other_shape = rows[height].width != rows[0].width or rows[height].size
            may_end = is_other_shape or (height > 1 and _are_numbered(rows))
            if may_end and self.board_of(rows[:height]) and self.begins_board(height):
                return self.take(height)
        return self.take(len(rows))

    def skip_the_rest(self, mistake: list[FileLine]) -> FileLine:
        """Take any rows that may still belong to a mistake, and return the last.

        The bad grid "7 8 6", "1 2 3", "1 2 6" seems to end after two rows, and "1 2 6" could then
        begin a false board. So rows are skipped as far as an empty line, a label or a size.
        """
        first, last = mistake[0], mistake[-1]
        # A grid of one of these heights is whole. Rows such as "013" can only be of a 3x3.
        heights = {3} if first.width == 1 else {len(line.tiles) for line in mistake}
        if self.expected and self.expected.width in heights:
            heights.add(self.expected.height)
        while len(mistake) not in {1, *heights} and (line := self.peek(0, above=last)):
            is_row = line.kind in (LineKind.ROW, LineKind.WORDS) and line.width <= first.width + 2
            if not is_row or (line.size and line.width < min(3, first.width)):
                break
            (last,) = self.take(1)
        return last

    def rows_from(self, start: int) -> list[FileLine]:
        """Return a line, and the lines below it that may be rows of the same grid."""
        rows = [first] if (first := self.peek(start)) else []
        while 0 < len(rows) < MOST_ROWS and not self._is_plainly_whole(rows):
            below = self.peek(start + len(rows), above=rows[-1])
            if not below or not _goes_on(rows, below):
                break
            long = ([line] for line in (rows[0], below) if len(line.tiles) >= FEWEST_CELLS)
            if abs(len(below.tiles) - len(rows[0].tiles)) > 1 and any(map(self.board_of, long)):
                break  # "1 2 3 4 5 6 0 7 8" is a board of its own beside the row "9 10 11".
            is_lone = len(below.words) == 1 and len(rows[-1].tiles) > 2
            if is_lone and self.peek(start + len(rows) + 1):
                break  # "22" under "4 5 6" is a count, unless the file was cut short there.
            rows.append(below)
        return rows

    def board_of(self, lines: list[FileLine]) -> Board | None:
        """Return the board that these lines make. For a single line, return any of its readings."""
        if len(lines) == 1:
            return next(iter(lines[0].readings.values()), None)
        board = board_or_none("/".join(map(_without_names, lines)), self.size)
        return board or self._board_beside_index(lines)

    def board_at(self, start: int) -> Board | None:
        """Return the tallest board that begins at a line: a 3x3, and not its top two rows."""
        rows = self.rows_from(start)
        boards = (self.board_of(rows[:height]) for height in range(len(rows), 0, -1))
        return next(filter(None, boards), None)

    def begins_grid(self, start: int) -> bool:
        return len(self.rows_from(start)) > 1 and bool(self.board_at(start))

    def begins_board(self, start: int) -> bool:
        """Whether a board begins at a line, or just below a line that gives its size."""
        if self.board_at(start):
            return True
        line = self.peek(start)
        return bool(line and line.size and line.gives_size_of(self.board_at(start + 1)))

    def _read_one(self) -> bool:
        line = next(self._unread, None)
        if line and not line.is_empty:
            self.last_filled = line
        if line and line.width:
            self._held.append(line)
            self._last_with_words = line
        elif line and (above := self._last_with_words):
            # In indented JSON, a line with "]" ends a row, and a second such line ends the board.
            above.ends_board |= line.is_empty or (above.has_row_end and line.has_row_end)
            above.has_row_end |= line.has_row_end
        return line is not None

    def _board_beside_index(self, lines: list[FileLine]) -> Board | None:
        """Read rows that are numbered in their first column, as "0,4,5,6" over "1,1,2,3" are.

        "0 1 2" over "1 3 0" could be a numbered 2x2, or a 3x2 with typos. So without --size, the
        board must have nine cells and a blank.
        """
        if not _are_numbered(lines):
            return None
        board = board_or_none("/".join(",".join(line.words[1:]) for line in lines), self.size)
        has_blank = any(0 in line.tiles[1:] or "" in line.words for line in lines)
        is_safe = self.size or (board and has_blank and board.size.cells >= FEWEST_CELLS)
        return board if is_safe else None

    def _is_plainly_whole(self, rows: list[FileLine]) -> bool:
        """Whether the rows need no more lines. Reading on would stall a pipe's writer."""
        first = rows[0]
        board = self.board_of(rows)
        if first.kind is LineKind.BOARD or (board and self.size):
            return True
        if not board or len(rows) > 1 or board.size.cells < FEWEST_CELLS:
            return False
        if len(first.tiles) > board.size.cells:  # as in "[1,2,3,4,5,6,0,7,8]",10,11
            return not first.has_extras()
        # Nine tiles could be the top row of a 9x9, but only a size line above makes that likely.
        may_be_row = self.expected and self.expected.width == len(first.tiles)
        return 0 in first.tiles and len(first.tiles) == board.size.cells and not may_be_row


def _goes_on(rows: list[FileLine], line: FileLine) -> bool:
    """Whether a line is the next row of the grid that `rows` begin."""
    first = rows[0]
    if first.width == line.width == 1:  # Three lines such as 013 are a grid, even with a typo.
        is_grid = any(re.fullmatch(THREE_TILES, row.bare) for row in [*rows, line])
        may_begin = len(first.bare) in (2, 3, 4) and not first.bare.isalpha()
        return is_grid and may_begin and len(rows) < 3
    if line.kind in (LineKind.BOARD, LineKind.LABEL):
        return False
    if first.kind is LineKind.WORDS and len(first.tiles) < 2:
        return False  # The first line is a title, such as "Boards for week 3".
    if line.width > max(2, first.width) and (first.width == 1 or first.size == (line.width,) * 2):
        return False  # The first line is a count or a size, such as "3 3" over "1 2 3".
    if _brings_new_tiles(rows, line):
        return True
    # Row numbers can look like repeated tiles, so try again without the first column.
    is_indexed = line.width == first.width > 2 and _are_numbered([*rows, line])
    return is_indexed and _brings_new_tiles(rows, line, from_column=1)


def _brings_new_tiles(rows: list[FileLine], line: FileLine, from_column: int = 0) -> bool:
    seen = {tile for row in rows for tile in row.tiles[from_column:]}
    tiles = set(line.tiles[from_column:])
    return len(tiles - seen) >= max(1, len(tiles & seen))


def _are_numbered(rows: list[FileLine]) -> bool:
    """Whether the rows' first column counts up from 0 or 1, as when pandas saves a grid."""
    return counts_up([read_tile(row.words[0]) for row in rows])


def _without_names(line: FileLine) -> str:
    """Turn "easy 1 2 3 (try 2)" into "1,2,3"."""
    if not line.names or line.width == 1:
        return line.text
    words = dropwhile(lambda word: read_tile(word) is None, line.words)
    return ",".join(takewhile(lambda word: word not in line.names, words))
