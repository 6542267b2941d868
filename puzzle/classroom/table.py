"""Keeps the boards of a table in the same columns. Else an index could fill in for a lost tile."""

from collections import Counter

from puzzle.board import Board, Size
from puzzle.classroom.file_lines import Kind, Line, Lines
from puzzle.classroom.table_rows import Columns, readings

VOTERS = 20  # the rows that choose the columns


class Table:
    def __init__(self, lines: Lines, size: Size | None) -> None:
        self.lines = lines
        self.size = size
        self.columns: Columns | None = None
        self.above: Line | None = None  # the last row that was read
        self.spacing = 1  # in lines, from one row to the next

    def board_in(self, line: Line) -> Board:
        """The line has just been taken, and has at least one reading."""
        found = readings(line, self.size)
        above = self.above or line
        spacing = line.number - above.number
        if self.columns not in found:
            is_next_row = spacing in (1, self.spacing) and _are_alike(line, above)
            if is_next_row and (self._has_extras(line) or self._has_extras(above)):
                raise ValueError(f"this row's columns are not those of line {above.number}")
            self.columns = self._vote(line) if self._has_extras(line) else next(iter(found))
            spacing = 1
        self.above = line
        self.spacing = spacing if self._has_extras(line) else 1
        return found[self.columns]

    def _vote(self, first: Line) -> Columns:
        """The columns in which most rows have a board. A gap ends them, unless each has one."""
        rows = [first]
        for line in filter(None, map(self.lines.peek, range(VOTERS))):
            if rows[-1].has_gap_below and not first.has_gap_below:
                break
            if _are_alike(line, first) and readings(line, self.size):
                rows.append(line)
        votes = Counter(columns for row in rows for columns in readings(row, self.size))
        found = readings(first, self.size)
        best, *others = sorted(found, key=lambda columns: -votes[columns])
        if votes[best] < max(votes.values()) and not first.has_gap_below:
            raise ValueError("this row's columns are not those of the rows below")
        for other in others:
            if votes[other] == votes[best] and found[other] != found[best]:
                both = f"{found[best]} or {found[other]}"
                raise ValueError(f"the board may be {both}; put a / between its rows")
        if not self.size and all(map(_may_be_rectangle, rows)):
            raise ValueError(
                f"this may be a rectangle of {len(first.tiles)} tiles, or the board {found[best]} "
                "beside other numbers; say which with --size"
            )
        return best

    def _has_extras(self, line: Line) -> bool:
        """Whether other numbers stand beside its board, and no delimiter sets that apart."""
        found = readings(line, self.size)
        return (0, 0) not in found and any(len(line.tiles) > b.size.cells for b in found.values())


def _are_alike(line: Line, other: Line) -> bool:
    return (line.kind is Kind.BOARD) == (other.kind is Kind.BOARD)


def _may_be_rectangle(line: Line) -> bool:
    """Whether its numbers are all the tiles of one, with 0 or the highest for the blank."""
    count = len(line.tiles)
    is_one_set = {tile % count for tile in line.tiles} == set(range(count))
    return is_one_set and count % 2 == 0 and "/" not in line.text
