"""A class's answers, as a table. docs/teaching.rst gives the rules that find its columns."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple, TextIO

from puzzle.board import Size
from puzzle.classroom.answers import split_answer
from puzzle.classroom.file_lines import Kind, Line
from puzzle.text.notation import parse_board
from puzzle.text.streams import is_terminal
from puzzle.text.words import escaped, quote

LIMIT = 2_000_000  # characters, and cells
SAMPLE = 100  # the rows that show the delimiter, the header and the boards
ANSWER_WORDS = r"moves|(answer|solution|path)s?"
TEACHER_WORDS = r"(model|key)s?|expected|correct"
GROUP_WORDS = r"grade|group|hand|section|side|team"  # Their letters can pass for moves.
FORMULA = r"\s*([=@]|[+-](?![\d.,]*$))"  # Signed numbers are not formulas.
# The curly quotes, dashes and no-break space of Windows' older encodings, as read_text leaves them
OLD_PUNCTUATION = str.maketrans("\udc91\udc92\udc93\udc94\udc96\udc97\udca0", "''\"\"-- ")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        text = self.cells[column] if column < len(self.cells) else ""
        return text.translate(OLD_PUNCTUATION).strip()


class Sheet:
    def __init__(self, text: str, size: Size | None) -> None:
        """A ValueError, here or in find_columns, says why the file cannot be used."""
        if len(text) > LIMIT:
            raise ValueError(f"a sheet may have at most {LIMIT:,} characters")
        self.size = size
        # Without a byte order mark, Excel does not expect UTF-8. An older encoding takes none.
        self._needs_byte_order_mark = not text.isascii() and not re.search("[\udc80-\udcff]", text)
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
        filled = [row for row in self._rows if "".join(row.cells).strip()]
        self.header = _find_header(
            filled[:SAMPLE], [boards or "board", moves or "moves"], has_boards
        )
        self.answers = filled[filled.index(self.header) + 1 :] if self.header else filled
        if not self.answers:
            raise ValueError(
                "the sheet has a header, but no answers" if filled else "the file is empty"
            )
        self._top = self.header or next((row for row in filled if row.cells[1:]), filled[0])
        self._columns = range(len(self._top.cells))
        self.columns_of_boards = [n for n in self._columns if self._is_mostly(self._is_board, n)]
        self.board_column = self._choose("board", boards, self._find_boards) if has_boards else None
        self.moves_column = self._choose("moves", moves, self._find_moves)

    def name_of(self, column: int) -> str:
        title = self._title(column)
        return f"column {column + 1}" + (f" ({quote(title)})" if title else "")

    def board_and_answer(self, row: Row) -> tuple[str, str]:
        if "".join(row.cells[len(self._columns) :]).strip():
            raise ValueError(
                "the row has too many cells; if some belong together, put them in quotes"
            )
        if self.board_column is None:
            return "", row.cell(self.moves_column)
        if not row.cell(self.board_column):
            raise ValueError("there is no board")
        return row.cell(self.board_column), row.cell(self.moves_column)

    def write(self, file: TextIO, added: dict[int, list[str]]) -> None:
        """Write the table, with cells added to the rows of some lines. No cell can be run."""
        is_shown = is_terminal(file)
        if isinstance(file, io.TextIOWrapper) and not is_shown:
            file.reconfigure(encoding="utf-8", errors="surrogateescape")
            file.write("\ufeff" if self._needs_byte_order_mark else "")
        file.write(self._sep_line)
        for row in self._rows:
            cells = [f"'{cell}" if re.match(FORMULA, cell) else cell for cell in row.cells]
            if row.line in added:
                cells += [""] * (self._width - len(cells)) + added[row.line]
            # Some spreadsheets split an unquoted cell at any delimiter, and so uncover a formula.
            hides_formula = any(re.search("[,;\t] *[=+@-]", cell) for cell in cells)
            table = csv.writer(
                file,
                delimiter=self._delimiter,
                lineterminator="\n",
                quoting=csv.QUOTE_ALL if hides_formula else csv.QUOTE_MINIMAL,
            )
            table.writerow(map(escaped, cells) if is_shown else cells)

    def _score(self, rows: Iterator[Row]) -> tuple[int, int, int]:
        """The right dialect has the most boards, then rows of one width, then whole answers."""
        sample = [row.cells for row in islice(rows, SAMPLE) if len(row.cells) > 1]
        cells = [cell.translate(OLD_PUNCTUATION) for cells in sample for cell in cells]
        alike = max(Counter(map(len, sample)).values(), default=0)
        return sum(map(self._is_board, cells)), alike, len("".join(filter(_is_moves, cells)))

    def _find_boards(self) -> list[int]:
        headed = self._named("board")
        return (
            [n for n in self.columns_of_boards if n in headed] or self.columns_of_boards or headed
        )

    def _find_moves(self) -> list[int]:
        """Cells never outvote a header: model answers are easier to read than students' own."""
        others = [n for n in self._columns if n not in (self.board_column, *self.columns_of_boards)]
        allowed = [n for n in others if not _has_word(self._title(n), TEACHER_WORDS)]
        headed = [n for n in allowed if _has_word(self._title(n), ANSWER_WORDS)]
        found = [n for n in headed if not _are_counts(self._cells(n))]
        last = self._columns[-1]
        if found or self.board_column != last - 1 or _has_word(self._title(last), GROUP_WORDS):
            return found
        is_alone = [n for n in others if any(map(_is_moves, self._cells(n)))] == [last]
        return [last] if is_alone and last in allowed and self._is_mostly(_is_moves, last) else []

    def _named(self, name: str) -> list[int]:
        return [n for n in self._columns if _plain(name) in (_plain(self._title(n)), str(n + 1))]

    def _choose(self, what: str, name: str | None, find: Callable[[], list[int]]) -> int:
        found = find() if name is None else self._named(name)
        if len(found) == 1:
            return found[0]
        fault = f"it is unclear which column holds the {what}, one to a cell; use --{what}-column"
        if name is not None:
            fault = f"--{what}-column {quote(name)} fits {len(found) or 'no'} columns"
        listed = ", ".join(f"{n + 1} {quote(self._top.cell(n))}" for n in self._columns[:SAMPLE])
        raise ValueError(f"{fault}. The columns are: {listed}")

    def _title(self, column: int) -> str:
        return self.header.cell(column) if self.header else ""

    def _cells(self, column: int) -> list[str]:
        return [cell for row in self.answers if (cell := row.cell(column))]

    def _is_mostly(self, fits: Callable[[str], bool], column: int) -> bool:
        cells = self._cells(column)[:SAMPLE]
        return 2 * sum(map(fits, cells)) >= max(len(cells), 1)

    def _is_board(self, cell: str) -> bool:
        return _is_board(cell, self.size) or _is_board(cell, None)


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


def _find_header(rows: list[Row], names: list[str], has_boards: bool) -> Row | None:
    """The likeliest of the rows above the first answer. The others are titles."""
    ranks = {}
    for index, row in enumerate(rows):
        cells = [row.cell(n) for n in range(len(row.cells))]
        named = len(set(map(_plain, names)) & set(map(_plain, cells)))
        # A mistyped board counts too. In a web form's header, a board is the question.
        has_board = has_boards and any(_looks_like_board(Line(0, cell)) for cell in cells)
        if has_board or (not named and any(map(_is_moves, cells))):
            break
        width = max(n + 1 for n, cell in enumerate(cells) if cell)
        if width > 1 or named or len(rows[-1].cells) == 1:
            ranks[index] = (named, width, _has_word(" ".join(cells), ANSWER_WORDS))
    return rows[max(ranks, key=ranks.__getitem__)] if ranks else None


def _looks_like_board(cell: Line) -> bool:
    return cell.kind is Kind.BOARD or len(cell.tiles) > 3


@lru_cache(maxsize=1024)
def _is_board(cell: str, size: Size | None) -> bool:
    with suppress(ValueError):
        return bool(parse_board(cell, size))
    return False


@lru_cache(maxsize=1024)
def _is_moves(cell: str) -> bool:
    with suppress(ValueError):
        return any(split_answer(cell)) and not _are_counts([cell.strip()])
    return False


def _are_counts(cells: list[str]) -> bool:
    return bool(cells) and all(re.fullmatch(r"\d{1,3}(\.0)?", cell) for cell in cells)


def _has_word(title: str, words: str) -> bool:
    """Words are parted as in path_to_goal, Answer1 or ModelAnswer too."""
    return any(
        re.fullmatch(words, word.lower()) for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", title)
    )


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())
