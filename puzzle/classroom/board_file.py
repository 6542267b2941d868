"""Finds the boards in a file. docs/reference/classroom.rst gives the rules.

Each line (file_lines.py) meets one of three fates:

    Week 3                       is passed over
    1 2 3                        goes into a grid with the lines below (grids.py)
    4 5 0
    7 8 6
    Ann,1,2,3,4,5,6,0,7,8,22     holds a board by itself, in the same columns as its neighbours
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from puzzle.board import Board, Size
from puzzle.classroom.file_lines import (
    FEWEST_CELLS,
    FIELD,
    GAME_ID,
    MOST_MARKS,
    Columns,
    FileLine,
    LineKind,
    board_or_none,
    board_part,
    counts_up,
)
from puzzle.classroom.grids import LineReader
from puzzle.text.notation import LONGEST_TEXT, parse_board
from puzzle.text.words import plural

COLUMN_NAME = r"(?i)board|id|index|instance|name|no|nr|number|puzzle|student|team"
ROLES = {"start": "start", "initial": "start", "goal": "goal", "target": "goal"}
OTHER_LABEL_WORDS = {"board", "configuration", "is", "position", "state", "the"}
IS_GOAL = "this is a goal; to solve the board above it, say --goal next"
UNREAD = "the pairs below are unclear, and are not read"
DAMAGED = r"^#|(\d\D*){5}"  # #REF! or 1234S6O78, which is no heading
MOST_QUOTED = 3  # lines that are quoted in the note on what was passed over
LOOKAHEAD = 6  # lines, enough to pass "Board 2" and "4x4", and reach the second board
VOTERS = 20  # the rows that choose the columns


class Entry(NamedTuple):
    lines: list[FileLine]
    board: Board | ValueError  # or what is wrong with the lines
    role: str = ""  # "start" or "goal", if a label says so
    goal: Board | None = None


class ColumnFinder:
    """Holds a file's boards to the same columns, so that no index can replace a lost tile.

    The second of these rows has lost tile 2, yet with its index it would be a sound board:

        1,1,2,3,4,5,6,0,7,8
        2,1,3,4,5,6,0,7,8
    """

    def __init__(self, lines: LineReader) -> None:
        self.lines = lines
        self.columns: Columns | None = None
        self.above: FileLine | None = None  # the last row that set the columns, or had extras

    def board_in(self, line: FileLine) -> Board:
        """Choose among the readings of the line that was just taken. It must have a reading."""
        found = line.readings
        above = self.above or line
        if self.columns not in found:
            has_extras = line.has_extras() or above.has_extras()
            if has_extras and line is not above and _are_alike(line, above):
                raise ValueError(f"this row's columns are not those of line {above.number}")
            self.columns = self._vote(line) if line.has_extras() else next(iter(found))
            self.above = line
        elif line.has_extras():
            self.above = line
        return found[self.columns]

    def _vote(self, first: FileLine) -> Columns:
        """Return the columns in which most rows have a board.

        "8 1 2 3 4 5 6 0 7 8" may begin with an index or end with a length. A row below that
        begins "9 1 2 3" settles the question.
        """
        rows = [first, *filter(None, map(self.lines.peek, range(VOTERS)))]
        rows = [row for row in rows if _are_alike(row, first) and row.readings]
        votes = Counter(columns for row in rows for columns in row.readings)
        found = first.readings
        best, *others = sorted(found, key=lambda columns: -votes[columns])
        if votes[best] < max(votes.values()):
            raise ValueError("this row's columns are not those of the rows below")
        for other in others:
            if votes[other] == votes[best] and found[other] != found[best]:
                both = f"{found[best]} or {found[other]}"
                raise ValueError(f"the board may be {both}; put a / between its rows")
        if not self.lines.size and all(map(_may_be_rectangle, rows)):
            both = f"a rectangle of {len(first.tiles)} tiles, or the board {found[best]}"
            raise ValueError(f"this may be {both} beside other numbers; say which with --size")
        return best


class BoardFile:
    """Yields each board or mistake as soon as its lines have been read."""

    def __init__(self, texts: Iterable[str], size: Size | None) -> None:
        self.notes: list[str] = []  # such as what was passed over, so that a misreading shows
        self._size = size
        self._lines = LineReader(texts, size)
        self._table = ColumnFinder(self._lines)
        self._count = 0  # of the boards so far, good or bad
        self._skipped: FileLine | None = None  # passed over, just above the next board
        self._is_under_grid = False  # The last good board took several lines.
        self._is_in_table = False  # A header has come, or the last good board had text beside it.
        self._is_goal_due = False  # while `pairs` waits for the goal of a start
        self._shapes = Counter[Size]()  # of the good boards
        self._are_written = self._are_squares = True  # Shapes may mix while either is true.
        self._most_with_blank = 0  # the cells of the largest board whose blank was written

    def boards(self) -> Iterator[Entry]:
        for entry in self._entries():
            yield entry._replace(board=ValueError(IS_GOAL)) if entry.role == "goal" else entry
        if self._count == 2 and list(self._shapes.values()) == [2]:
            self.notes.append("If these two boards are a start and its goal, say --goal next.")

    def pairs(self) -> Iterator[Entry]:
        """Yield each start with its goal.

        If a mistake such as "oops" may not be one whole board, every later goal could pass for a
        start. The pairs below such a mistake are not read.
        """
        entries = self._entries()
        for start in entries:
            self._is_goal_due = True
            goal = next(entries, None)
            self._is_goal_due = False
            if not goal:
                fault = ValueError("with --goal next, its goal must follow this board")
                yield Entry(start.lines, fault) if isinstance(start.board, Board) else start
            elif start.role == "goal" or goal.role == "start":
                yield Entry(start.lines, ValueError(f"each start needs one goal; {UNREAD}"))
                return
            elif isinstance(start.board, Board) and isinstance(goal.board, Board):
                yield start._replace(goal=goal.board)
            else:
                bad = goal if isinstance(start.board, Board) else start
                is_odd = len(start.lines) != len(goal.lines)
                is_odd |= abs(start.lines[0].width - goal.lines[0].width) > 1
                if is_odd or bad.lines[0].kind is LineKind.WORDS or self._may_be_header(bad.lines):
                    yield Entry(bad.lines, ValueError(f"{bad.board}; {UNREAD}"))
                    return
                yield bad

    def _entries(self) -> Iterator[Entry]:
        passed: list[str] = []
        skip_count = 0
        beside = role = ""
        while line := self._lines.peek(0):
            if self._is_skipped(line):
                self._is_in_table |= not self._count and _names_columns(line)
                if self._lacks_its_board(line):
                    yield Entry(self._lines.take(1), ValueError("this row has no board"))
                    continue
                self._lines.take(1)
                # In "3x2" over "Board A:", the size must outlast the label.
                if line.size or not (self._skipped and self._skipped.size):
                    self._skipped = line
                self._lines.expected = line.size or self._lines.expected
                is_title = line.kind is not LineKind.LABEL and not self._count
                role = role if is_title else _role_in(line.text) or role
                quoted = line.bare if len(line.bare) < 28 else f"{line.bare[:24]}..."
                passed = [*passed, f"line {line.number} ({quoted!r})"][:MOST_QUOTED]
                skip_count += 1
                continue
            lines = self._lines.take_next()
            board = self._read(lines)
            if isinstance(board, Board):
                text = "/".join(each.text for each in lines)
                has_text_beside = not board_or_none(text, board.size)
                self._is_under_grid = len(lines) > 1
                self._is_in_table = has_text_beside and not self._is_under_grid
                if has_text_beside and not beside:
                    example = f"the one in line {line.number} is {board}"
                    beside = f"the text beside the boards ({example})"
            yield Entry(lines, board, _role_in(line.text) or role)
            self._count += 1
            self._skipped, role = None, ""
        if not self._count and (line := self._lines.last_filled):
            yield Entry([line], ValueError("there is no board, only a title, header or comment"))
        elif self._skipped and re.search(r"\d", self._skipped.text):
            yield Entry(
                [self._skipped], ValueError("no board follows this; is the file cut short?")
            )
        if skip_count > MOST_QUOTED:
            passed.append(plural(skip_count - MOST_QUOTED, "more line"))
        if passed or beside:
            self.notes.append(f"Passed over: {', '.join(filter(None, [*passed, beside]))}.")

    def _lacks_its_board(self, line: FileLine) -> bool:
        """Whether a line that looks like a label is really a table's row with no board.

        "Team 2," is such a row under "Team 1,BOARD" or under a header, and so is "Team 2" above
        "Team 3: BOARD". To skip the row would move the later answers up.
        """
        if self._lines.begins_grid(1):
            return False
        if self._is_in_table and re.fullmatch("[^:]*[,;\t][^:]*", line.text):
            return not _names_columns(line)
        below = self._lines.peek(1)
        if line.kind is not LineKind.LABEL or not below or not below.readings:
            return False
        label = line.bare.rstrip(".):")
        label += ":" if label.isdecimal() else ""  # FileLine turns "3. BOARD" into "3: BOARD".
        with_any_number = re.sub(r"\d+", r"\\d+", re.escape(label))
        found = re.match(with_any_number, below.text)
        return bool(found and found[0] != label)

    def _is_skipped(self, line: FileLine) -> bool:
        """Whether a line is a label, header, title, count or size, and not a grid's top row.

        The hard case is "2 3", which is the size of a board below, or the top row of a 2x2.
        """
        if line.kind in (LineKind.LABEL, LineKind.BOARD):
            return line.kind is LineKind.LABEL
        is_at_top = not self._count
        is_alone = len(self._lines.rows_from(0)) == 1
        if is_at_top and counts_up(line.tiles) and self._is_header(line, is_alone):
            return True
        if line.kind is LineKind.WORDS and is_alone and self._is_under_grid:
            # "Puzzle B" between two grids is a heading, but "same" may stand for a goal.
            may_be_goal = self._is_goal_due and not _role_in(line.text)
            return not (may_be_goal or re.search(DAMAGED, line.bare)) and self._lines.begins_grid(1)
        is_title = is_at_top and line.kind is LineKind.WORDS and (is_alone or line.width > 1)
        is_count = line.bare.isdecimal() and (is_at_top or len(line.bare) < 3)
        is_bracketed = line.bare.isdecimal() and line.has_row_end  # "0],", a row of JSON
        if not (is_title or is_count or line.size) or is_bracketed or self._lines.board_at(0):
            return False
        below = self._lines.board_at(1) if len(set(line.tiles)) > 1 else None
        if below and below.size.cells < FEWEST_CELLS and not line.gives_size_of(below):
            return False  # "2 3" over a 2x2 may be the mistyped top row of a 2x3.
        if is_alone or is_title:
            return True
        # The line could be a grid's top row. Skip it only if the rows below are a whole board.
        is_first_count = is_at_top and len(line.bare) < 3
        return self._lines.begins_board(0) or (is_first_count and self._lines.begins_board(1))

    def _is_header(self, line: FileLine, is_alone: bool) -> bool:
        """Tell a header such as "student,1,2,3" or "0,1,2,cost" from a solved board."""
        if line.words[:2] == ["", "0"]:  # pandas writes ",0,1,2" over "0,4,5,6".
            return bool((below := self._lines.peek(1)) and below.words[0])
        if not line.names or not is_alone:
            return False
        is_labelled = re.match(r"[^,;\t]*[:=]", line.text)  # "Board 1:" names no column.
        if not is_labelled and any(re.fullmatch(COLUMN_NAME, name) for name in line.names):
            return True
        below = self._lines.peek(1)
        if not below or len(below.tiles) > len(line.words) or not self._lines.board_of([line]):
            return False
        # "pupil,1,2,3,4,5,6,7,8,9" is a header over "42,1,2,3,4,5,6,9,7,8", which has one number
        # more, and over "Ann,1,2,3,4,5,6,0,7,8", which writes its blank as 0.
        return len(below.tiles) > len(line.tiles) or (0 in below.tiles and 0 not in line.tiles)

    def _may_be_header(self, lines: list[FileLine]) -> bool:
        """Whether a line is like "0,1,2,3,4,5,6,7,8": a board, or pandas' names for the columns."""
        cells = [cell.strip('"') for cell in re.findall(FIELD, lines[0].text)]
        numbers = [int(cell) for cell in cells if re.fullmatch(r"\d\d?", cell)]
        is_board = board_or_none(str(numbers), self._size)
        return len(lines) == 1 and counts_up(numbers) and bool(is_board)

    def _read(self, lines: list[FileLine]) -> Board | ValueError:
        try:
            board = self._board_in(lines)
        except ValueError as error:
            if (last := self._lines.skip_the_rest(lines)) is lines[-1]:
                return error
            return ValueError(f"{error}; the rows down to line {last.number} are not read")
        checked = self._check_shape(board, lines)
        if not self._count and self._may_be_header(lines) and self._lines.peek(0):
            return ValueError("this could be a header or a board; delete it, or give it slashes")
        return checked

    def _board_in(self, lines: list[FileLine]) -> Board:
        first = lines[0]
        if first.is_too_long:
            limits = f"{LONGEST_TEXT:,} characters or {MOST_MARKS:,} delimiters"
            raise ValueError(f"the line has over {limits}")
        if board := self._lines.board_of(lines):
            # If a single line has several readings, its neighbours choose.
            return self._table.board_in(first) if len(lines) == 1 else board
        is_cut = lines[-1].ends_board and not lines[-1].has_row_end
        if is_cut and first.kind is LineKind.ROW and len(lines) < first.width < FEWEST_CELLS - 1:
            raise ValueError("these rows are no whole board, and an empty line ends a board")
        text = "\n".join(line.text for line in lines)
        part = text if len(lines) > 1 else board_part(first, self._table.columns)
        parse_board(part, self._size)  # This raises the most precise error.
        raise ValueError("the rows of this board differ in length")

    def _check_shape(self, board: Board, lines: list[FileLine]) -> Board | ValueError:
        """Hold a file to one shape, because a board that loses a row can be a sound smaller board.

        The grid "1 2 3", "4 0 5", "6 7 8" would be a 3x2 without its last line. Shapes may still
        mix if all are written, with slashes or a size line, or if all are squares.
        """
        size, stated = board.size, self._skipped.size if self._skipped else None
        is_short = stated and stated.width == lines[0].width and stated.cells > size.cells
        # A 4x4 that is cut to "1 2 3 4 5 6 7 8 9" passes for a 3x3, with 9 for the blank.
        has_blank = 0 in lines[0].tiles or size.cells not in lines[0].tiles
        is_top = is_short or (not has_blank and size.cells < self._most_with_blank)
        are_squares = self._are_squares and size.width == size.height > 2 and not is_top
        is_stated = bool(self._skipped and self._skipped.gives_size_of(board))
        are_written = self._are_written and (is_stated or _has_row_ends(lines))
        others = [shape for shape in self._shapes if shape != size]
        if not (self._shapes or self._size or are_squares or are_written):
            # The first board may itself have lost a row, so look ahead for a larger board.
            nearby = [each.size for each in map(self._lines.board_at, range(LOOKAHEAD)) if each]
            nearby = nearby or ([stated] if stated and is_short else [])
            others = [shape for shape in nearby if shape.cells > size.cells]
        if others and not (are_squares or are_written):
            fault = f"this board is {size}, but the file's shape is {others[0]}"
            return ValueError(f"{fault}; to mix shapes, give every board slashes or a size line")
        self._shapes[size] += 1
        self._are_written, self._are_squares = are_written, are_squares
        self._most_with_blank = max(self._most_with_blank, size.cells if has_blank else 0)
        self._lines.expected = size
        return board


def _has_row_ends(lines: list[FileLine]) -> bool:
    """Whether the text shows where each row ends, as "1 2/3 0" and "[1, 2]" over "[3, 0]" do."""
    if len(lines) > 1:
        return all(line.has_row_end for line in lines[:-1])
    return lines[0].kind is LineKind.BOARD and bool(re.search(f"/|{GAME_ID}", lines[0].text))


def _names_columns(line: FileLine) -> bool:
    """Whether a line is a header such as "name,board"."""
    cells = re.findall(FIELD, line.text)
    return len(cells) > 1 and any(re.fullmatch(COLUMN_NAME, cell.strip(' "')) for cell in cells)


def _role_in(text: str) -> str:
    """Return "goal" for a label such as "The goal is:", but "" for "Target practice"."""
    words = set(re.findall(r"[^\W\d_]{2,}", text.lower())) - OTHER_LABEL_WORDS
    return ROLES.get(words.pop(), "") if len(words) == 1 else ""


def _are_alike(line: FileLine, other: FileLine) -> bool:
    """Whether both boards have slashes, or neither. Only such lines need the same columns."""
    return (line.kind is LineKind.BOARD) == (other.kind is LineKind.BOARD)


def _may_be_rectangle(line: FileLine) -> bool:
    """Whether a line is like "9 1 2 3 4 5 6 0 7 8", which is an index and a 3x3, or a 5x2."""
    count = len(line.tiles)
    is_one_set = {tile % count for tile in line.tiles} == set(range(count))
    return is_one_set and count % 2 == 0 and "/" not in line.text
