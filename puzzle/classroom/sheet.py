"""A class's answers, as a table. docs/solver.rst gives the rules that find its columns."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice, product
from typing import NamedTuple

from puzzle.board import Size
from puzzle.classroom.file_lines import FileLine, LineKind
from puzzle.text.answers import split_answer
from puzzle.text.files import OLD_PUNCTUATION
from puzzle.text.notation import parse_board
from puzzle.text.words import escaped, quote

LIMIT = 2_000_000  # characters, and cells
SAMPLE = 100  # the rows that show the delimiter, the header and the boards
BOARD_TITLE = r"(?i)board\W*\d*"
ANSWER_WORDS = r"moves|(answer|solution|path)s?"
TEACHER_WORDS = r"(model|key)s?|expected|correct"
# A header with one of these words, such as "Right answer", could be the teacher's column.
DOUBTFUL_WORDS = r"solutions?|right|best|optimal|shortest|sample|reference|teacher|number|explain"
GROUP_WORDS = r"grade|group|hand|section|side|team"  # A group L or a grade D reads as a move.
FORMULA = r"\s*([=@]|[+-](?![\d.,]*$))"  # Signed numbers are not formulas.


class Column(NamedTuple):
    place: int
    title: str
    cells: list[str]  # the cells below the header that are not empty

    def is_named(self, name: str) -> bool:
        return _plain(name) in (_plain(self.title), str(self.place + 1))

    def has_word(self, pattern: str) -> bool:
        words = re.findall("[A-Z]?[a-z]+|[A-Z]+", self.title)  # as in path_to_goal or ModelAnswer
        return any(re.fullmatch(pattern, word.lower()) for word in words)

    def is_mostly(self, fits: Callable[[str], bool]) -> bool:
        sample = self.cells[:SAMPLE]
        return 2 * sum(map(fits, sample)) >= max(len(sample), 1)

    def __str__(self) -> str:
        return f"column {self.place + 1}" + (f" ({quote(self.title)})" if self.title else "")


class SheetRow(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        text = self.cells[column] if column < len(self.cells) else ""
        return text.translate(OLD_PUNCTUATION).strip()


class Sheet:
    def __init__(self, text: str, size: Size | None) -> None:
        """A ValueError, here or in find_columns, says why the file cannot be used."""
        self.size = size
        lines = [f"{line}\n" for line in text.replace("\0", "").removesuffix("\n").split("\n")]
        sep = re.match(r'(?i)"?sep=([,;|\t])\W*$', lines[0])  # Excel's way to name the delimiter
        self._sep_line, start = (f"sep={sep[1]}\n", 1) if sep else ("", 0)
        self._delimiter, skips_spaces = max(
            product(sep[1] if sep else ",;\t", [False, True]),
            key=lambda dialect: self._score(_split(lines, start, *dialect)),
        )
        self._rows = list(_split(lines, start, self._delimiter, skips_spaces))
        self._width = max((len(row.cells) for row in self._rows), default=0)
        if self._width * len(self._rows) > LIMIT:
            raise ValueError(f"a sheet may have at most {LIMIT:,} cells")

    def find_columns(self, boards: str | None, moves: str | None, needs_boards: bool) -> None:
        """`boards` and `moves` each name a column, by its header or its number, or are None."""
        if not (rows := [row for row in self._rows if "".join(row.cells).strip()]):
            raise ValueError("the file is empty")
        names = {_plain(boards or "board"), _plain(moves or "moves"), "answer", "name"}
        self.header = _find_header(rows[:SAMPLE], names, needs_boards)
        self.answers = rows[rows.index(self.header) + 1 :] if self.header else rows
        if not self.answers:
            raise ValueError("the sheet has a header, but no answers")
        top = self.header or next((row for row in rows if row.cells[1:]), rows[0])
        self._columns = []
        for n in range(len(top.cells)):
            cells = [cell for row in self.answers if (cell := row.cell(n))]
            self._columns.append(Column(n, top.cell(n) if self.header else "", cells))
        is_board = partial(_is_board, size=self.size)
        self.board_like = [each for each in self._columns if each.is_mostly(is_board)]
        self.boards = self._choose("board", boards, self._find_boards) if needs_boards else None
        self.moves = self._choose("moves", moves, self._find_moves)

    def board_and_answer(self, row: SheetRow) -> tuple[str, str]:
        answer, beside = row.cell(self.moves.place), row.cell(self.moves.place + 1)
        is_untitled = self.header and not self.header.cell(self.moves.place + 1)
        runs_on = is_untitled and beside and _is_moves(f"{answer} {beside}")
        if runs_on or "".join(row.cells[len(self._columns) :]).strip():
            raise ValueError("the row has too many cells; if they are one, put them in quotes")
        if self.boards and not row.cell(self.boards.place):
            raise ValueError("there is no board")
        return row.cell(self.boards.place) if self.boards else "", answer

    def as_text(self, added: dict[int, list[str]], for_terminal: bool) -> str:
        """Return the table, with the cells that `added` has for each line. Formulas become text."""
        text = io.StringIO()
        writer = partial(csv.writer, text, delimiter=self._delimiter, lineterminator="\n")
        for row in self._rows:
            cells = [f"'{cell}" if re.match(FORMULA, cell) else cell for cell in row.cells]
            if row.line in added:
                cells += [""] * (self._width - len(cells)) + added[row.line]
            # Some spreadsheets split an unquoted cell at any delimiter, and so uncover a formula.
            hides_formula = any(re.search("[,;\t] *[=+@-]", cell) for cell in cells)
            table = writer(quoting=csv.QUOTE_ALL) if hides_formula else writer()
            table.writerow(map(escaped, cells) if for_terminal else cells)
        return self._sep_line + text.getvalue()

    def _score(self, rows: Iterator[SheetRow]) -> tuple[int, int, int]:
        """Rank a dialect by boards found, then by rows of equal width, then by readable answers."""
        sample = [row.cells for row in islice(rows, SAMPLE) if len(row.cells) > 1]
        cells = [cell.translate(OLD_PUNCTUATION) for cells in sample for cell in cells]
        boards = sum(_is_board(cell, self.size) for cell in cells)
        alike = max(Counter(map(len, sample)).values(), default=0)
        return boards, alike, len("".join(filter(_is_moves, cells)))

    def _choose(self, what: str, name: str | None, find: Callable[[], list[Column]]) -> Column:
        found = find() if name is None else [each for each in self._columns if each.is_named(name)]
        if len(found) == 1:
            return found[0]
        fault = f"name the column that holds the {what} with --{what}-column"
        if name is not None:
            fault = f"--{what}-column {quote(name)} fits {len(found) or 'no'} columns"
        raise ValueError(f"{fault}; there are {', '.join(map(str, self._columns[:SAMPLE]))}")

    def _find_boards(self) -> list[Column]:
        found = self.board_like or self._columns
        return [each for each in found if re.fullmatch(BOARD_TITLE, each.title)] or self.board_like

    def _find_moves(self) -> list[Column]:
        """The columns that may hold the answers. Unless there is just one, the sheet is refused.

        Headers come first, since model answers are easier to read than students' own. A *rival*
        column lacks such a header, but could still be the students'.
        """
        others = [each for each in self._columns if each is not self.boards]
        headed, rivals = [], []
        for each in others:
            if each.has_word(TEACHER_WORDS):
                continue
            if each.has_word(ANSWER_WORDS) and not each.is_mostly(_is_count):
                headed.append(each)
            elif each.has_word(GROUP_WORDS):
                continue
            elif each.has_word("answer|response") or each.is_mostly(_is_moves):
                rivals.append(each)
        if headed:
            return headed + rivals if headed[0].has_word(DOUBTFUL_WORDS) else headed
        with_moves = [each for each in others if any(map(_is_moves, each.cells))]
        is_last = self._columns[-2:] == [self.boards, *rivals]
        return rivals if is_last and with_moves == rivals else []


def _split(lines: list[str], start: int, delimiter: str, skips_spaces: bool) -> Iterator[SheetRow]:
    """Yield CSV rows. A stray quote counts as text, or it would swallow the rows below."""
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


def _find_header(rows: list[SheetRow], names: set[str], needs_boards: bool) -> SheetRow | None:
    """Return the row above the first answer that has the most of the `names`."""
    above: dict[int, int] = {}
    for index, row in enumerate(rows):
        cells = [row.cell(n) for n in range(len(row.cells))]
        named = len(names & {_plain(cell) for cell in cells if not cell.isdigit()})
        # With BOARD given, a board in a cell is a web form's question, and no student's row.
        boards = [n for n, cell in enumerate(cells) if needs_boards and _looks_like_board(cell)]
        if boards:  # A header has a cell in the boards' column, and "Ann,,absent" has none.
            above = {n: above[n] for n in above if rows[n].cell(boards[0])}
        if boards or (not named and any(map(_is_moves, cells))):
            break
        if named or any(cells[1:]) or len(rows[-1].cells) == 1:  # A lone cell is a title.
            above[index] = named
    return rows[max(above, key=above.__getitem__)] if above else None


def _looks_like_board(cell: str) -> bool:
    """Whether a cell holds a board, even a mistyped board."""
    line = FileLine(0, cell, None)
    return line.kind is LineKind.BOARD or len(line.tiles) > 3


@lru_cache(maxsize=1024)
def _is_board(cell: str, size: Size | None) -> bool:
    """A board of the wrong size counts too, so that its row gets the error."""
    with suppress(ValueError):
        return bool(parse_board(cell, size))
    return bool(size) and _is_board(cell, None)


@lru_cache(maxsize=1024)
def _is_moves(cell: str) -> bool:
    with suppress(ValueError):
        return any(split_answer(cell)) and not _is_count(cell)
    return False


def _is_count(cell: str) -> bool:
    return bool(re.fullmatch(r" *\d{1,3}(\.0)? *", cell))


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())
