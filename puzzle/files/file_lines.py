"""The lines of a board file, split into words, with a look at those to come."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable

from puzzle.text.notation import LONGEST_TEXT, read_tile, split_row, undecorate

# A # is no comment in Tatham's 4x4#12, or in a spreadsheet's #REF!. Rules and fences are.
COMMENT = r"((?<!\d[xX]\d)#(?!N/A|[A-Z/0]+[!?])|^```|^[|:\s]*(---|===)[-=|:\s]*$).*"
BOARD_TEXT = r"\d[xX]\d+[:#]|\b\d\d? \d\d?/\d\d? \d"  # an ID, or rows
NEXT_LIST = r"[\])}] ?,? *[\[({]"


class Line:
    def __init__(self, number: int, text: str, after_gap: bool) -> None:
        self.number, self.after_gap = number, after_gap
        if len(text) <= LONGEST_TEXT:  # else it stays whole, to be refused
            text = re.sub(NEXT_LIST, "/", re.sub(COMMENT, "", text))
        self.text = text
        self.fields = split_row(undecorate(self.text))  # with "" for an empty cell
        self.words = [word for word in self.fields if word]
        self.is_tile = [read_tile(word) is not None for word in self.words]
        self.tiles = [tile for word in self.words if (tile := read_tile(word)) is not None]
        self.has_rows = "/" in self.text.strip("/ \t")
        self.digits = next(filter(_is_nine_digits, self.words), "")
        self.is_last_for_now = False  # the writer has paused after it

    @property
    def stands_alone(self) -> bool:
        """It has a board's own form. Even mistyped, it is then no title and no row of a grid."""
        return bool(self.digits or re.search(BOARD_TEXT, self.text))

    @property
    def row(self) -> list[str]:
        """The fields, without any names at either end."""
        tiles = [index for index, word in enumerate(self.fields) if read_tile(word) is not None]
        if not tiles:
            return self.fields
        names = [index for index, word in enumerate(self.fields) if word and index not in tiles]
        first = max((index + 1 for index in names if index < tiles[0]), default=0)
        end = min((index for index in names if index > tiles[-1]), default=len(self.fields))
        return self.fields[first:end]


def _is_nine_digits(word: str) -> bool:
    """Such as 123456708, give or take a typing error."""
    return 7 <= len(word) <= 10 and len(set(filter(str.isdecimal, word))) >= 6


class Lines:
    """Only lines with words count. No more are read, or held, than have been asked for."""

    def __init__(self, texts: Iterable[str | None]) -> None:
        self._texts, self._count = iter(texts), 0
        self._ahead: deque[Line] = deque()

    def peek(self, index: int, may_wait: bool = True) -> Line | None:
        """A line to come. None at the end, or at a pause if it may not wait."""
        after_gap = False
        while len(self._ahead) <= index:
            if not may_wait and (not self._ahead or self._ahead[-1].is_last_for_now):
                return None
            try:
                text = next(self._texts)
            except StopIteration:
                return None
            if text is None:
                if self._ahead:
                    self._ahead[-1].is_last_for_now = True
                continue
            self._count += 1
            line = Line(self._count, text, after_gap)
            if line.words or len(text) > LONGEST_TEXT:
                self._ahead.append(line)
            after_gap = not line.words and (after_gap or not text.strip())
        return self._ahead[index]

    def take(self, count: int) -> list[Line]:
        return [self._ahead.popleft() for _ in range(count)]
