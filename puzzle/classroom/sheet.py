"""A class's answers, as a table. docs/reference/classroom.rst gives the rules."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, lru_cache, partial
from itertools import islice, product
from typing import NamedTuple

from puzzle.board import Board, Size
from puzzle.classroom.columns import (
    ANSWER_WORDS,
    MOVES_WORDS,
    SAMPLE,
    AnswerFinder,
    Column,
    is_moves,
    is_same_name,
)
from puzzle.classroom.file_lines import FileLine, LineKind
from puzzle.classroom.marks import MARK_TITLES, Mark, mark
from puzzle.text.files import OLD_PUNCTUATION
from puzzle.text.notation import Goal, goal_for, parse_board, require_solvable
from puzzle.text.words import escaped, quote

LIMIT = 2_000_000  # characters, and cells
BOARD_TITLE = r"(?i)board\W*\d*"
# "Your name" is known, but not "Your answer", since a student's own cell may say "No answer".
KNOWN_TITLE = rf"(?i)(.*\b)?name|student|board|{ANSWER_WORDS}|{MOVES_WORDS}"
ADVICE = {
    "board": "name the boards' column with --board-column, or give one BOARD for all the rows",
    "moves": "name the column of the students' answers with --moves-column",
}
FORMULA = r"\s*([=@]|[+-](?![\d.,]*$))"  # =A1 or -2+3, but not the number -2


class SheetRow(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        text = self.cells[column] if column < len(self.cells) else ""
        text = text.translate(OLD_PUNCTUATION).strip()
        is_dash = len(text) == 1 and unicodedata.category(text) == "Pd"  # Any dash means "none".
        return "" if is_dash else text


class Sheet:
    def __init__(
        self, text: str, size: Size | None, board: Board | None, goal: Goal | None, invert: bool
    ) -> None:
        """If `board` is given, every row answers that board.

        A ValueError, here or in find_columns, says why the file cannot be used.
        """
        self._size, self._given_board, self._goal, self._invert = size, board, goal, invert
        self._parse_board = cache(partial(parse_board, size=size))  # A class shares few boards.
        lines = [f"{line}\n" for line in text.replace("\0", "").removesuffix("\n").split("\n")]
        sep = re.match(r'(?i)"?sep=([,;|\t])\W*$', lines[0])  # Excel reads sep=; as the delimiter.
        self._sep_line, start = (f"sep={sep[1]}\n", 1) if sep else ("", 0)
        self._delimiter, skips_spaces = max(
            product(sep[1] if sep else ",;\t", [False, True]),
            key=lambda dialect: self._score(_split(lines, start, *dialect)),
        )
        self._rows = list(_split(lines, start, self._delimiter, skips_spaces))
        self._width = max((len(row.cells) for row in self._rows), default=0)
        if self._width * len(self._rows) > LIMIT:
            raise ValueError(f"a sheet may have at most {LIMIT:,} cells")

    def find_columns(self, boards: str | None, moves: str | None) -> None:
        """`boards` and `moves` each name a column, by its header or its number, or are None."""
        if not (rows := [row for row in self._rows if "".join(row.cells).strip()]):
            raise ValueError("the file is empty")
        needs_boards = self._given_board is None
        names = [name for name in (boards, moves) if name and not name.strip().isdigit()]
        self.header = _find_header(rows[:SAMPLE], names, needs_boards)
        self.answers = rows[rows.index(self.header) + 1 :] if self.header else rows
        if not self.answers:
            raise ValueError("the sheet has a header, but no answers")
        top = self.header or next((row for row in rows if row.cells[1:]), rows[0])
        self._columns = []
        for n in range(len(top.cells)):
            cells = [cell for row in self.answers if (cell := row.cell(n))]
            self._columns.append(Column(n, top.cell(n) if self.header else "", cells))
        is_board = partial(_is_board, size=self._size)
        self.board_like = [each for each in self._columns if each.is_mostly(is_board)]
        self.boards = self._choose("board", boards, self._find_boards) if needs_boards else None
        finder = AnswerFinder(self._columns, self.boards, self.board_like, self._marks_of)
        self.moves = self._choose("moves", moves, finder.find)

    def board_and_answer(self, row: SheetRow) -> tuple[Board, str]:
        """A ValueError says why the row is unreadable."""
        answer, beside = row.cell(self.moves.place), row.cell(self.moves.place + 1)
        is_untitled = self.header and not self.header.cell(self.moves.place + 1)
        runs_on = is_untitled and beside and is_moves(f"{answer} {beside}")  # as in Ann,L,L
        if runs_on or "".join(row.cells[len(self._columns) :]).strip():
            raise ValueError("the row has too many cells; if they are one, put them in quotes")
        return self._board_in(row), answer

    def as_text(self, marks: dict[int, list[str]], for_terminal: bool) -> str:
        """Return the table, with the cells that `marks` has for each line. Formulas become text."""
        text = io.StringIO()
        writer = partial(csv.writer, text, delimiter=self._delimiter, lineterminator="\n")
        for row in self._rows:
            cells = [f"'{cell}" if re.match(FORMULA, cell) else cell for cell in row.cells]
            padding = [""] * (self._width - len(cells))
            if row is self.header:
                cells = [*map(_out_of_the_way, cells), *padding, *MARK_TITLES]
            elif row.line in marks:
                cells += padding + marks[row.line]
            # Some spreadsheets split at any delimiter, and would find a formula in a;=1 unquoted.
            hides_formula = any(re.search("[,;\t] *[=+@-]", cell) for cell in cells)
            table = writer(quoting=csv.QUOTE_ALL) if hides_formula else writer()
            table.writerow(map(escaped, cells) if for_terminal else cells)
        return self._sep_line + text.getvalue()

    def _score(self, rows: Iterator[SheetRow]) -> tuple[int, int, int]:
        """Rank a dialect by boards found, then by rows of equal width, then by readable answers.

        "Ann;L, L" has two cells at either delimiter, but the semicolon leaves the longer answer.
        """
        sample = [row.cells for row in islice(rows, SAMPLE) if len(row.cells) > 1]
        cells = [cell.translate(OLD_PUNCTUATION) for cells in sample for cell in cells]
        boards = sum(_is_board(cell, self._size) for cell in cells)
        alike = max(Counter(map(len, sample)).values(), default=0)
        return boards, alike, len("".join(filter(is_moves, cells)))

    def _choose(self, what: str, name: str | None, find: Callable[[], list[Column]]) -> Column:
        found = find() if name is None else [each for each in self._columns if each.is_named(name)]
        if len(found) == 1:
            return found[0]
        fault = ADVICE[what]
        if name is not None:
            fault = f"--{what}-column {quote(name)} fits {len(found) or 'no'} columns"
        raise ValueError(f"{fault}; the sheet has {', '.join(map(str, self._columns[:SAMPLE]))}")

    def _find_boards(self) -> list[Column]:
        found = self.board_like or self._columns
        return [each for each in found if re.fullmatch(BOARD_TITLE, each.title)] or self.board_like

    def _board_in(self, row: SheetRow) -> Board:
        text = row.cell(self.boards.place) if self.boards else ""
        if not (self._given_board or text):
            raise ValueError("there is no board")
        return self._given_board or self._parse_board(text)

    def _marks_of(self, column: Column) -> Iterator[Mark | None]:
        """Mark a column on trial, without the rows that have an empty cell or a bad board."""
        for row in self.answers:
            if not (answer := row.cell(column.place)):
                continue
            try:
                board = self._board_in(row)
                require_solvable(board, goal_for(board.size, self._goal))
            except ValueError:
                continue
            try:
                yield mark(board, answer, self._goal, self._invert)
            except ValueError:
                yield None


def _split(lines: list[str], start: int, delimiter: str, skips_spaces: bool) -> Iterator[SheetRow]:
    """Yield CSV rows. The stray quote of 'Ann,"LL' is text, and swallows no row below."""
    searched = 0  # No quote closes above this line. A search from each row would be quadratic.
    while start < len(lines):
        rest = (lines[n] for n in range(start, len(lines) if start >= searched else start + 1))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=skips_spaces, strict=True)
        try:
            yield SheetRow(start + 1, next(reader))
            start += reader.line_num
        except csv.Error:
            yield SheetRow(start + 1, lines[start].removesuffix("\n").split(delimiter))
            searched = max(searched, start + reader.line_num - 1)
            start += 1


def _find_header(rows: list[SheetRow], names: list[str], needs_boards: bool) -> SheetRow | None:
    """Return the row above the first answer that has the most known titles, or the flags' `names`.

    With no known title, "Wer,Brett,Züge" is still the header above a row with a board, having two
    titles, for the board and the cell after. But "Ann,absent" above "Bob,LL" is a student.
    """
    known_titles: dict[int, int] = {}  # by the index of a row
    board_columns: list[int] = []
    for index, row in enumerate(rows):
        cells = [row.cell(n) for n in range(len(row.cells))]
        count = sum(_is_known_title(cell, names) for cell in cells)
        # With BOARD given, a board in a cell is a web form's question, and no student's row.
        board_columns = [
            n for n, cell in enumerate(cells) if needs_boards and _looks_like_board(cell)
        ]
        if board_columns or (not count and any(map(is_moves, cells))):
            break
        known_titles[index] = count
    headers = [index for index, count in known_titles.items() if count]
    if board_columns:
        places = [n for n in range(board_columns[0], len(cells)) if cells[n]][:2]
        headers = [index for index in headers if rows[index].cell(places[0])]
        for index in known_titles:
            if len(set(map(rows[index].cell, places)) - {""}) == len(places):
                headers.append(index)
    return rows[max(headers, key=known_titles.__getitem__)] if headers else None


def _is_known_title(cell: str, names: list[str]) -> bool:
    return bool(re.fullmatch(KNOWN_TITLE, cell)) or any(is_same_name(cell, name) for name in names)


def _out_of_the_way(title: str) -> str:
    """Rename a column that has one of our titles: "result" to "old result", and so on."""
    is_taken = re.fullmatch(f"(?i)(old )*({'|'.join(MARK_TITLES)})", title.strip())
    return f"old {title}" if is_taken else title


def _looks_like_board(cell: str) -> bool:
    """Whether a cell holds a board, even a mistyped board."""
    line = FileLine(0, cell, None)
    return line.kind is LineKind.BOARD or len(line.tiles) > 3


@lru_cache(maxsize=1024)
def _is_board(cell: str, size: Size | None) -> bool:
    """Whether a cell holds a board. With --size 4, a 3x3 counts too, and its row gets the error."""
    with suppress(ValueError):
        return bool(parse_board(cell, size))
    return bool(size) and _is_board(cell, None)
