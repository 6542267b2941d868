"""Chooses the column of a sheet that holds the students' answers.

The danger is a sheet such as this one, in which the likelier header is on the teacher's key:

    Name,Board,Student response,Answer
    Ann,1 2 3/4 5 6/0 7 8,L,LL

No list of words can tell a key in every language. So a column is marked only if no other column
could hold the answers, and if the column itself could not be the key.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from puzzle.classroom.marks import RESULTS, Mark
from puzzle.text.answers import split_answer
from puzzle.text.files import OLD_BYTE
from puzzle.text.words import quote

SAMPLE = 100  # the rows that show the delimiter, the header and what a column mostly holds
ANSWER_WORDS = r"answers?"
# These words may also head a column of counts, as in "Path length".
MOVES_WORDS = r"moves|(response|solution|path)s?"
TEACHER_WORDS = r"models?|expected"
NAME_OR_GRADE = "[UDLR][udlr]*|[udlr]"  # Lulu and D read as moves.
NUMBER = r"\d+([.,]\d+)?"  # Unlike in _is_count, 7,5 matches: a score, or two tiles.


class Column(NamedTuple):
    place: int
    title: str
    cells: list[str]  # the cells below the header that are not empty

    def is_named(self, name: str) -> bool:
        return is_same_name(self.title, name) or name.strip() == str(self.place + 1)

    def has_word(self, pattern: str) -> bool:
        words = re.findall("[A-Z]?[a-z]+|[A-Z]+", self.title)  # as in path_to_goal or ModelAnswer
        return any(re.fullmatch(pattern, word.lower()) for word in words)

    def is_mostly(self, fits: Callable[[str], bool]) -> bool:
        sample = self.cells[:SAMPLE]
        return 2 * sum(map(fits, sample)) >= max(len(sample), 1)

    def is_headed_as_answers(self) -> bool:
        is_count = self.is_mostly(_is_count)
        return self.has_word(ANSWER_WORDS) or (self.has_word(MOVES_WORDS) and not is_count)

    def __str__(self) -> str:
        return f"column {self.place + 1}" + (f" ({quote(self.title)})" if self.title else "")


class AnswerFinder(NamedTuple):
    columns: list[Column]
    boards: Column | None  # None if every row answers BOARD
    board_like: list[Column]  # the boards, and any other column of boards, such as their goals
    marks_of: Callable[[Column], Iterator[Mark | None]]  # with None for an unreadable cell

    def find(self) -> list[Column]:
        """Return the columns that could hold the answers. The caller needs exactly one."""
        others = [each for each in self.columns if each is not self.boards]
        others = [each for each in others if not each.has_word(TEACHER_WORDS)]
        found = [each for each in others if self._could_hold_answers(each)]
        if len(found) != 1:
            return found
        (column,) = found
        if not (column.is_headed_as_answers() or self._is_placed_as_answers(column)):
            return []
        if self._could_be_key(column):
            doubt = f"every answer in {column} is right, so it could be the teacher's key"
            raise ValueError(f"{doubt}; name the students' column with --moves-column")
        return found

    def _could_hold_answers(self, column: Column) -> bool:
        """One cell that reads as moves is enough, since every other answer may be unreadable."""
        if column.is_headed_as_answers():
            return True
        cells = (cell for cell in column.cells if not re.fullmatch(NAME_OR_GRADE, cell))
        if not (any(map(is_moves, cells)) or column.is_mostly(is_moves)):
            return False
        if all(re.fullmatch(r"[\d,.-]+", cell) for cell in column.cells):
            # A score of 1,3 or a date reads as tiles, so here the tiles must be able to slide.
            return any(mark and mark.length > 1 for mark in self.marks_of(column))
        return True

    def _is_placed_as_answers(self, column: Column) -> bool:
        """Whether a column such as "Q1" ends the sheet, just after the boards, and holds moves."""
        if self.columns[-2:] != [self.boards, column] or not column.is_mostly(is_moves):
            return False
        # Under an unknown header, L and R could be groups, and the blocked "Lulu" a name.
        return not column.title or any(
            mark.is_right_somehow or (mark.length > 1 and not mark.blocked)
            for mark in filter(None, self.marks_of(column))
        )

    def _could_be_key(self, column: Column) -> bool:
        """Whether every answer is right, and empty or unreadable answers could be elsewhere."""
        if is_same_name(column.title, "moves") or not any(self.marks_of(column)):
            return False
        if not self._is_all_right(column):
            return False
        unexplained = [each for each in self.columns if each is not column]
        unexplained = [each for each in unexplained if not self._is_explained(each)]
        return len(unexplained) > 1 or not all(map(self._could_be_names, unexplained))

    def _is_all_right(self, column: Column) -> bool:
        return all(mark and mark.is_right_somehow for mark in self.marks_of(column))

    def _is_explained(self, column: Column) -> bool:
        """Whether a column holds boards, model answers, numbers or the marks of an earlier run."""
        if column is self.boards or column in self.board_like:
            return True
        if column.has_word(TEACHER_WORDS):
            return self._is_all_right(column)
        if not column.cells:
            return not column.title  # A spreadsheet may save unused columns.
        if all(re.fullmatch(NUMBER, cell) for cell in column.cells):
            # Numbers that are mostly next to the blank could be answers of one move, such as 7.
            return 2 * sum(map(bool, self.marks_of(column))) <= len(column.cells)
        return all(cell.startswith(RESULTS) for cell in column.cells) and column.has_word("result")

    def _could_be_names(self, column: Column) -> bool:
        """Names look like unreadable answers, so only a column's header or place can tell."""
        is_in_front = column.place < (self.boards.place if self.boards else 1)
        return bool(column.cells) and (is_in_front or column.has_word("name"))


def is_same_name(title: str, name: str) -> bool:
    """Compare a header with a name, but for case and spaces.

    In an older encoding, the ö of "Lösung" is an unknown byte, so only the ASCII letters are
    compared. A name without ASCII letters would then fit any header, and so fits none.
    """
    if re.search(OLD_BYTE, title) and re.search("[A-Za-z]", name):
        title, name = (re.sub(r"[^\x00-\x7f]+", "?", text) for text in (title, name))
    return title.casefold().split() == name.casefold().split()


@lru_cache(maxsize=1024)
def is_moves(cell: str) -> bool:
    with suppress(ValueError):
        return any(split_answer(cell)) and not _is_count(cell)
    return False


def _is_count(cell: str) -> bool:
    return bool(re.fullmatch(r" *-?\d+(\.\d+)? *", cell))
