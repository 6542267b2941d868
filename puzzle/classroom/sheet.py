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
from puzzle.classroom.answers import split_answer
from puzzle.classroom.file_lines import Kind, Line
from puzzle.text.files import OLD_PUNCTUATION
from puzzle.text.notation import parse_board
from puzzle.text.words import escaped, quote

LIMIT = 2_000_000  # characters, and cells
SAMPLE = 100  # the rows that show the delimiter, the header and the boards
ANSWER_WORDS = r"moves|(answer|solution|path)s?"
TEACHER_WORDS = r"(model|key)s?|expected|correct"
GROUP_WORDS = r"grade|group|hand|section|side|team"  # Their letters can pass for moves.
FORMULA = r"\s*([=@]|[+-](?![\d.,]*$))"  # Signed numbers are not formulas.


class Column(NamedTuple):
    place: int
    title: str
    cells: list[str]  # those of the answers, if they are filled

    def __str__(self) -> str:
        return f"column {self.place + 1}" + (f" ({quote(self.title)})" if self.title else "")


class Row(NamedTuple):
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

    def find_columns(self, boards: str | None, moves: str | None, has_boards: bool) -> None:
        """Each may be named by its header or its number."""
        if not (rows := [row for row in self._rows if "".join(row.cells).strip()]):
            raise ValueError("the file is empty")
        names = {_plain(boards or "board"), _plain(moves or "moves")}
        self.header = _find_header(rows[:SAMPLE], names, has_boards)
        self.answers = rows[rows.index(self.header) + 1 :] if self.header else rows
        if not self.answers:
            raise ValueError("the sheet has a header, but no answers")
        top = self.header or next((row for row in rows if row.cells[1:]), rows[0])
        self._columns = []
        for n in range(len(top.cells)):
            cells = [cell for row in self.answers if (cell := row.cell(n))]
            self._columns.append(Column(n, top.cell(n) if self.header else "", cells))
        is_board = partial(_is_board, size=self.size)
        self.with_boards = [each for each in self._columns if _is_mostly(is_board, each.cells)]
        self.boards = self._choose("board", boards, self._find_boards) if has_boards else None
        self.moves = self._choose("moves", moves, self._find_moves)

    def board_and_answer(self, row: Row) -> tuple[str, str]:
        if "".join(row.cells[len(self._columns) :]).strip():
            raise ValueError("the row has too many cells; if some are one, put them in quotes")
        if self.boards and not row.cell(self.boards.place):
            raise ValueError("there is no board")
        return row.cell(self.boards.place) if self.boards else "", row.cell(self.moves.place)

    def as_text(self, added: dict[int, list[str]], for_terminal: bool) -> str:
        """The table, with cells added to the rows of some lines. No cell can be run."""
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

    def _score(self, rows: Iterator[Row]) -> tuple[int, int, int]:
        """The right dialect has the most boards, then rows of one width, then whole answers."""
        sample = [row.cells for row in islice(rows, SAMPLE) if len(row.cells) > 1]
        cells = [cell.translate(OLD_PUNCTUATION) for cells in sample for cell in cells]
        boards = sum(_is_board(cell, self.size) for cell in cells)
        alike = max(Counter(map(len, sample)).values(), default=0)
        return boards, alike, len("".join(filter(_is_moves, cells)))

    def _choose(self, what: str, name: str | None, find: Callable[[], list[Column]]) -> Column:
        found = find() if name is None else self._named(name)
        if len(found) == 1:
            return found[0]
        fault = f"name the column that holds the {what} with --{what}-column"
        if name is not None:
            fault = f"--{what}-column {quote(name)} fits {len(found) or 'no'} columns"
        raise ValueError(f"{fault}; there are {', '.join(map(str, self._columns[:SAMPLE]))}")

    def _named(self, name: str) -> list[Column]:
        return [c for c in self._columns if _plain(name) in (_plain(c.title), str(c.place + 1))]

    def _find_boards(self) -> list[Column]:
        headed = self._named("board")
        return [each for each in self.with_boards if each in headed] or self.with_boards or headed

    def _find_moves(self) -> list[Column]:
        """Cells never outvote a header: model answers are easier to read than students' own."""
        others = [each for each in self._columns if each not in (self.boards, *self.with_boards)]
        allowed = [each for each in others if not _has_word(each.title, TEACHER_WORDS)]
        headed = [each for each in allowed if _has_word(each.title, ANSWER_WORDS)]
        if found := [each for each in headed if not _are_counts(each.cells)]:
            return found
        last = self._columns[-1]
        is_in_place = self._columns[-2:] == [self.boards, last] and last in allowed
        is_alone = [each for each in others if any(map(_is_moves, each.cells))] == [last]
        holds_moves = _is_mostly(_is_moves, last.cells) and not _has_word(last.title, GROUP_WORDS)
        return [last] if is_in_place and is_alone and holds_moves else []


def _split(lines: list[str], start: int, delimiter: str, skips_spaces: bool) -> Iterator[Row]:
    """A line with a stray quote is split as it stands, or it would swallow the rows below."""
    searched = 0  # No cell closes above this line. To search again from each row is quadratic.
    while start < len(lines):
        rest = (lines[n] for n in range(start, len(lines) if start >= searched else start + 1))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=skips_spaces, strict=True)
        try:
            yield Row(start + 1, next(reader))
            start += reader.line_num
        except csv.Error:
            yield Row(start + 1, lines[start].removesuffix("\n").split(delimiter))
            searched = max(searched, start + reader.line_num - 1)
            start += 1


def _find_header(rows: list[Row], names: set[str], has_boards: bool) -> Row | None:
    """Above the first answer, the row with the most of those names, or else the widest."""
    ranks = {}
    for index, row in enumerate(rows):
        cells = [row.cell(n) for n in range(len(row.cells))]
        named = len(names & {_plain(cell) for cell in cells if not cell.isdigit()})
        # A mistyped board shows an answer too. In a web form's header, a board is the question.
        lines = [Line(row.line, cell) for cell in cells if has_boards]
        has_board = any(line.kind is Kind.BOARD or len(line.tiles) > 3 for line in lines)
        if has_board or (not named and any(map(_is_moves, cells))):
            break
        width = max((n + 1 for n, cell in enumerate(cells) if cell), default=0)
        if width > 1 or named or len(rows[-1].cells) == 1:  # A lone cell is a title.
            ranks[index] = (named, width)
    return rows[max(ranks, key=ranks.__getitem__)] if ranks else None


def _is_mostly(fits: Callable[[str], bool], cells: list[str]) -> bool:
    return 2 * sum(map(fits, cells[:SAMPLE])) >= max(len(cells[:SAMPLE]), 1)


@lru_cache(maxsize=1024)
def _is_board(cell: str, size: Size | None) -> bool:
    """Of any size: a board that goes against --size is its row's fault."""
    with suppress(ValueError):
        return bool(parse_board(cell, size))
    return bool(size) and _is_board(cell, None)


@lru_cache(maxsize=1024)
def _is_moves(cell: str) -> bool:
    with suppress(ValueError):
        return any(split_answer(cell)) and not _are_counts([cell.strip()])
    return False


def _are_counts(cells: list[str]) -> bool:
    return bool(cells) and all(re.fullmatch(r"\d{1,3}(\.0)?", cell) for cell in cells)


def _has_word(title: str, pattern: str) -> bool:
    words = re.findall("[A-Z]?[a-z]+|[A-Z]+", title)  # as in path_to_goal, Answer1 or ModelAnswer
    return any(re.fullmatch(pattern, word.lower()) for word in words)


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())
