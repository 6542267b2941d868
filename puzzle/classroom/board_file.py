"""What a board file asks: its boards, singly or each with its goal, and notes on the reading."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from puzzle.board import Board, Size
from puzzle.classroom.file_lines import Kind, Line
from puzzle.classroom.reader import Reader
from puzzle.classroom.table_rows import board_or_none
from puzzle.text.words import plural

ROLES = {"start": "start", "initial": "start", "goal": "goal", "target": "goal"}
OTHER_LABEL_WORDS = {"board", "configuration", "is", "position", "state", "the"}
UNREAD = "the pairs below are unclear, and are not read"
MOST_QUOTED = 3  # of the lines that are passed over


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
