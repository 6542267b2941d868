"""A class's answers: a table in which one column holds boards, and another holds moves."""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice, product, takewhile
from typing import BinaryIO, NamedTuple, TextIO

from puzzle.board import Size
from puzzle.classroom.file_lines import Kind, Line
from puzzle.classroom.files import read_text
from puzzle.text.moves import parse_moves
from puzzle.text.notation import parse_board

LIMIT = 2_000_000  # characters, and cells
SAMPLE = 100  # the rows that show the delimiter and the columns
FORMULA = r"\s*([=@]|[+-](?![\d.,]*$))"  # A number with a sign is none.


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""


class Sheet:
    def __init__(self, file: BinaryIO, size: Size | None) -> None:
        """A ValueError says why the file cannot be used."""
        text = read_text(file, LIMIT + 1)
        if len(text) > LIMIT:
            raise ValueError(f"a sheet may have at most {LIMIT:,} characters")
        if not text.strip():
            raise ValueError("the file is empty")
        self.size = size
        # Any bytes that were not UTF-8 stand in the text as surrogates.
        self.needs_byte_order_mark = not text.isascii() and not re.search("[\udc80-\udcff]", text)
        lines = [f"{line}\n" for line in text.replace("\0", "").removesuffix("\n").split("\n")]
        self.delimiter, skips_spaces = max(
            product(",;\t", [False, True]),
            key=lambda dialect: self._count_answers(_split(lines, *dialect)),
        )
        self.rows = list(_split(lines, self.delimiter, skips_spaces))
        self.width = max(len(row.cells) for row in self.rows)
        if self.width * len(self.rows) > LIMIT:
            raise ValueError(f"a sheet may have at most {LIMIT:,} cells")
        filled = [row for row in self.rows if "".join(row.cells).strip()]
        self._find_columns(filled[:SAMPLE])
        top = takewhile(lambda row: not self._looks_like_answer(row), filled)
        headers = [row for row in top if all(self._board_and_moves(row))]
        self.header = max(headers, key=_count_known_names, default=None)
        self.answers = filled[filled.index(self.header) + 1 :] if self.header else filled
        if not self.answers:
            raise ValueError("the sheet has a header, but no answers")

    def name_of(self, column: int) -> str:
        header = self.header.cell(column) if self.header else ""
        return f"column {column + 1}" + (f" ({header[:30]!r})" if header else "")

    def answer_in(self, row: Row) -> tuple[str, str]:
        """The text of a row's board, and of its moves."""
        is_too_wide = len(row.cells) > len((self.header or self.answers[0]).cells)
        if is_too_wide and _is_moves(row.cell(self.moves_column + 1)):
            raise ValueError("the moves run on into the next cell; put them in quotes")
        return self._board_and_moves(row)

    def write_row(self, file: TextIO, row: Row, added: list[str]) -> None:
        """The added cells line up, and no cell can be run as a formula."""
        padding = [""] * (self.width - len(row.cells)) if added else []
        cells = [f"'{cell}" if re.match(FORMULA, cell) else cell for cell in row.cells]
        # Some spreadsheets split an unquoted cell at any delimiter, which could uncover one too.
        hides_one = any(re.search("[,;\t] *[=+@-]", cell) for cell in cells)
        writer = csv.writer(
            file,
            delimiter=self.delimiter,
            lineterminator="\n",
            quoting=csv.QUOTE_ALL if hides_one else csv.QUOTE_MINIMAL,
        )
        writer.writerow([*cells, *padding, *added])

    def _count_answers(self, rows: Iterator[Row]) -> tuple[int, int]:
        """Rows with a board and moves, and rows with a board. The right dialect has the most."""
        sample = [row.cells for row in islice(rows, SAMPLE) if len(row.cells) > 1]
        with_board = [cells for cells in sample if any(map(self._is_board, cells))]
        return sum(any(map(_is_moves, cells)) for cells in with_board), len(with_board)

    def _find_columns(self, rows: list[Row]) -> None:
        top = list(takewhile(lambda row: not any(map(self._is_board, row.cells)), rows))
        columns = range(max((len(row.cells) for row in rows), default=0))
        headers = [{row.cell(n).lower() for row in top} for n in columns]
        cells = [[row.cell(n) for row in rows[len(top) :]] for n in columns]
        boards = [n for n in columns if _is_mostly(self._is_board, cells[n])]
        moves = [n for n in columns if _is_mostly(_is_moves, cells[n])]
        # If a whole class has used some other notation, its column still holds the answers, and
        # the model answers beside it do not. But a column of that name may hold only counts.
        moves += [
            n for n in columns if "moves" in headers[n] and not _is_mostly(_is_count, cells[n])
        ]
        boards = boards or [n for n in columns if "board" in headers[n]]
        self.board_column = _choose(boards, headers, "board")
        self.moves_column = _choose(moves, headers, "moves")
        self.other_board_columns = [n for n in boards if n != self.board_column]

    def _board_and_moves(self, row: Row) -> tuple[str, str]:
        return row.cell(self.board_column), row.cell(self.moves_column)

    def _looks_like_answer(self, row: Row) -> bool:
        """Even with a mistyped board, it is no header."""
        board, moves = self._board_and_moves(row)
        return Line(row.line, board).kind in (Kind.BOARD, Kind.ROW) or _is_moves(moves)

    def _is_board(self, cell: str) -> bool:
        return _is_board(cell, self.size) or _is_board(cell, None)


def _split(lines: list[str], delimiter: str, skips_spaces: bool) -> Iterator[Row]:
    """A line with a stray quote is split as it stands, or it would swallow the rows below."""
    start = 0
    while start < len(lines):
        rest = (lines[index] for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=skips_spaces, strict=True)
        try:
            yield Row(start + 1, next(reader))
            start += reader.line_num
        except csv.Error:
            yield Row(start + 1, lines[start].removesuffix("\n").split(delimiter))
            start += 1


@lru_cache(maxsize=1024)
def _is_board(cell: str, size: Size | None) -> bool:
    with suppress(ValueError):
        return bool(parse_board(cell, size))
    return False


@lru_cache(maxsize=1024)
def _is_moves(cell: str) -> bool:
    with suppress(ValueError):
        return bool(parse_moves(cell))
    return False


def _is_count(cell: str) -> bool:
    return cell[0].isdecimal()


def _choose(columns: list[int], headers: list[set[str]], name: str) -> int:
    """The only one, or else the only one with that header."""
    found = sorted({n for n in columns if name in headers[n]} or set(columns))
    if len(found) == 1:
        return found[0]
    what = "boards" if name == "board" else name
    if found:
        fault = f"columns {found[0] + 1} and {found[1] + 1} both hold {what}"
    else:
        fault = f"no column holds mostly {what}, one to a cell"
    raise ValueError(f"{fault}; give the right column the header '{name}'")


def _is_mostly(fits: Callable[[str], bool], cells: list[str]) -> bool:
    votes = [fits(cell) for cell in cells if cell]
    return 2 * sum(votes) >= max(len(votes), 1)


def _count_known_names(row: Row) -> int:
    return len({"board", "moves"} & {cell.strip().lower() for cell in row.cells})
