"""Finds the boards in a file. docs/solver.rst gives the rules, in the order of this code.

A line (file_lines.py) is passed over, or it goes into a grid with others (grids.py), or it holds
a board by itself, in the same columns as its neighbours (table.py).
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from puzzle.board import Board, Size
from puzzle.classroom.file_lines import MOST_MARKS, Kind, Line, Lines
from puzzle.classroom.grids import Grids
from puzzle.classroom.table import Table, board_or_none, board_part
from puzzle.text.notation import LONGEST_TEXT, format_size, parse_board
from puzzle.text.words import plural

COLUMN_NAME = r"(?i)board|id|index|instance|name|no|nr|number|puzzle|student|team"
ROLES = {"start": "start", "initial": "start", "goal": "goal", "target": "goal"}
OTHER_LABEL_WORDS = {"board", "configuration", "is", "position", "state", "the"}
UNREAD = "the pairs below are unclear, and are not read"
MOST_QUOTED = 3  # of the lines that are passed over


class Entry(NamedTuple):
    """Some lines, and their board, or what is wrong with them, or None if they are passed over."""

    lines: list[Line]
    board: Board | ValueError | None


class Reader:
    def __init__(self, texts: Iterable[str], size: Size | None) -> None:
        self.size = size
        self.lines = Lines(texts)
        self.grids = Grids(self.lines, size)
        self.table = Table(self.lines, size)
        self.count = 0  # of the boards so far, good or bad
        self.aside: Line | None = None  # the line above, if it was passed over
        self.last_size: Size | None = None  # that of the board above, if its blank was written

    def __iter__(self) -> Iterator[Entry]:
        while line := self.lines.peek(0):
            if self._is_aside(line):
                self.aside = line
                self.grids.expected = line.size or self.grids.expected
                yield Entry(self.lines.take(1), None)
                continue
            lines = self.grids.take_next()
            try:
                yield Entry(lines, self._read(lines))
            except ValueError as error:
                if (last := self.grids.skip_the_rest(lines)) is not lines[-1]:
                    error = ValueError(f"{error}; the rows down to line {last.number} are not read")
                yield Entry(lines, error)
            self.count += 1
            self.aside = None
        if line := self.aside:
            if not self.count:
                yield Entry([line], ValueError("there is no board, only a title or a header"))
            elif re.search(r"\d", line.text):
                yield Entry([line], ValueError("no board follows this; is the file cut short?"))

    def _is_aside(self, line: Line) -> bool:
        """A label, a header, a title, a count or a size, but not the top row of a grid."""
        if line.kind in (Kind.LABEL, Kind.BOARD):
            return line.kind is Kind.LABEL
        is_at_top = not self.count
        is_alone = len(self.grids.rows_from(0)) == 1
        if is_at_top and self._numbers_the_columns(line, is_alone):
            return True
        is_title = is_at_top and line.kind is Kind.WORDS and (is_alone or line.width > 1)
        is_count = line.bare.isdecimal() and (is_at_top or len(line.bare) < 3)
        if not (is_title or is_count or line.size) or self.grids.board_at(0):
            return False
        if is_alone or is_title:
            return True
        # It could be the top of the rows below, so they must be a whole board without it.
        is_first_count = is_at_top and len(line.bare) < 3
        return self.grids.begins_board(0) or (is_first_count and self.grids.begins_board(1))

    def _numbers_the_columns(self, line: Line, is_alone: bool) -> bool:
        """A header such as "student,1,2,3" or "0,1,2,cost" would pass for a solved board."""
        counts_up = any(line.tiles == [*range(n, n + len(line.tiles))] for n in (0, 1))
        if not counts_up or len(line.tiles) < 2:
            return False
        if line.words[:2] == ["", "0"]:  # pandas leaves the corner empty, above its index.
            return bool((below := self.lines.peek(1)) and below.words[0])
        if not line.names or not is_alone:
            return False
        if any(re.fullmatch(COLUMN_NAME, name) for name in line.names):
            return True
        below = self.lines.peek(1)
        if not below or len(below.tiles) > len(line.words) or not self.grids.board_of([line]):
            return False
        # A row has a number where the header has a name, or a blank where it has none.
        return len(below.tiles) > len(line.tiles) or (0 in below.tiles and 0 not in line.tiles)

    def _read(self, lines: list[Line]) -> Board:
        if lines[0].is_too_long:
            raise ValueError(
                f"the line has over {LONGEST_TEXT:,} characters or {MOST_MARKS:,} delimiters"
            )
        if not (board := self.grids.board_of(lines)):
            text = "\n".join(line.text for line in lines)
            if len(lines) == 1:
                text = board_part(lines[0], self.table.columns)
            parse_board(text, self.size)  # Its error names the fault.
            raise ValueError("the rows of this board differ in length")
        if len(lines) == 1:  # If it has several readings, its neighbours choose.
            board = self.table.board_in(lines[0])
        self._refuse_a_stump(board, lines)
        self.grids.expected = board.size
        return board

    def _refuse_a_stump(self, board: Board, lines: list[Line]) -> None:
        """A board that has lost its blank, or falls short of its size, may be only a top."""
        tiles = [tile for line in lines for tile in line.tiles]
        has_blank = 0 in tiles or board.size.cells not in tiles  # and not its highest number
        is_new_rectangle = board.width != board.height and board.size != self.last_size
        if not has_blank:
            self._refuse_the_top_of(self.last_size, board, lines)
        if self.aside and is_new_rectangle and len(lines) > 1 and not self.lines.peek(0):
            self._refuse_the_top_of(self.aside.size, board, lines)
        self.last_size = board.size if has_blank else None

    def _refuse_the_top_of(self, larger: Size | None, board: Board, lines: list[Line]) -> None:
        if self.size or not larger or larger.cells <= board.size.cells:
            return
        is_flat = len(lines) == 1 and lines[0].kind is Kind.ROW
        if is_flat or larger.width in (board.width, len(lines[0].words)):
            raise ValueError(
                f"found {board.size.cells} tiles: a whole {board.size} board, or the top of a "
                f"{larger}; if it is whole, say --size {format_size(board.size)}"
            )


class Question(NamedTuple):
    line: int
    board: Board | ValueError
    goal: Board | None = None


class Found(NamedTuple):
    lines: list[Line]
    board: Board | ValueError
    role: str  # "start" or "goal", if a label says so


class BoardFile:
    def __init__(self, texts: Iterable[str], size: Size | None) -> None:
        self.notes: list[str] = []  # so that a wrong reading shows
        self._reader = Reader(texts, size)

    def boards(self) -> Iterator[Question]:
        sizes: list[Size | None] = []  # of the last two
        for lines, board, role in self._read():
            if role == "goal":
                board = ValueError("this is a goal; to solve the board above it, say --goal next")
            yield Question(lines[0].number, board)
            sizes = [*sizes[-1:], board.size if isinstance(board, Board) else None]
        if len(sizes) == 2 and sizes[0] and sizes[1]:
            if self._reader.count == 2 and sizes[0] == sizes[1]:
                self.notes.append("If these two boards are a start and its goal, say --goal next.")
            if sizes[0].cells > sizes[1].cells and sizes[1].width in (2, sizes[0].width):
                self.notes.append(f"The last board is only {sizes[1]}; is the file cut short?")

    def pairs(self) -> Iterator[Question]:
        """It stops where a mistake could make a goal pass for the next start."""
        found = self._read()
        for start in found:
            line = start.lines[0].number
            goal = next(found, None)
            if not goal:
                fault = ValueError("with --goal next, its goal must follow this board")
                yield Question(line, fault if isinstance(start.board, Board) else start.board)
            elif start.role == "goal" or goal.role == "start":
                yield Question(line, ValueError(f"each start needs one goal after it; {UNREAD}"))
                return
            elif isinstance(start.board, Board) and isinstance(goal.board, Board):
                yield Question(line, start.board, goal.board)
            else:
                bad = start if isinstance(start.board, ValueError) else goal
                if len(start.lines) != len(goal.lines) or bad.lines[0].kind is Kind.WORDS:
                    fault = ValueError(f"{bad.board}; {UNREAD}")
                    yield Question(bad.lines[0].number, fault)
                    return
                yield Question(bad.lines[0].number, bad.board)

    def _read(self) -> Iterator[Found]:
        asides: list[str] = []
        aside_count = 0
        columns = role = ""
        for lines, board in self._reader:
            line = lines[0]
            if board is not None or line.kind is Kind.LABEL:
                role = _role_in(line.text) or role
            if board is None:
                aside_count += 1
                quoted = line.bare if len(line.bare) < 28 else f"{line.bare[:24]}..."
                asides = [*asides, f"line {line.number} ({quoted!r})"][:MOST_QUOTED]
                continue
            text = "/".join(each.text for each in lines)
            if isinstance(board, Board) and not columns and not board_or_none(text, board.size):
                columns = f"the text beside the boards (the one in line {line.number} is {board})"
            yield Found(lines, board, role)
            role = ""
        if aside_count > MOST_QUOTED:
            asides.append(plural(aside_count - MOST_QUOTED, "more line"))
        if asides or columns:
            self.notes.append(f"Passed over: {', '.join(filter(None, [*asides, columns]))}.")


def _role_in(text: str) -> str:
    """That of "The goal is:", but none for a name such as "Target practice"."""
    words = set(re.findall(r"[^\W\d_]{2,}", text.lower())) - OTHER_LABEL_WORDS
    return ROLES.get(words.pop(), "") if len(words) == 1 else ""
