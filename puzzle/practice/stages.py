"""A game in the player's own terms: which line was finished when, and how the coach does it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from puzzle.board import Board, follow
from puzzle.coach import method
from puzzle.lines import FINISH, Line, UnsolvedPart


class Stage:
    """From one count of moves to another. Lines that end on the same move share a stage."""

    def __init__(self, names: list[str], first: int, last: int, start: Board) -> None:
        self.names, self.first, self.last, self.start = names, first, last, start
        self.unsolved: UnsolvedPart | None = None  # what it leaves; None after the finish
        self.is_finished = True

    @property
    def name(self) -> str:
        if len(self.names) > 2:
            return f"{self.names[0]} to {self.names[-1]}"
        return " + ".join(self.names)

    @property
    def length(self) -> int:
        return self.last - self.first

    @cached_property
    def coach_steps(self) -> list[method.Step]:
        """How the coach finishes the same lines, from the board on which the stage began."""
        if self.unsolved is None:
            return list(method.steps(self.start))
        steps, board = list[method.Step](), self.start
        while lines := self._lines_wanted(board):
            # Left to itself, the coach may start on one line and happen to finish the other.
            more = list(method.stage(board))
            end = follow(board, method.moves_of(more))
            if not any(line.is_finished(end) for line in lines):
                more = list(method.stage(board, lines[0]))
                end = follow(board, method.moves_of(more))
            steps, board = steps + more, end
        return steps

    @cached_property
    def coach_length(self) -> int:
        return len(method.moves_of(self.coach_steps))

    def _lines_wanted(self, board: Board) -> list[Line]:
        assert self.unsolved
        now = UnsolvedPart.of(board)
        wants_row, wants_column = now.top < self.unsolved.top, now.left < self.unsolved.left
        return [line for line in now.lines() if (wants_row if line.is_row else wants_column)]


def split(boards: Sequence[Board]) -> list[Stage]:
    """The stages of a game, given its board at the start and after each move."""
    stages: list[Stage] = []
    first = 0
    for name, last, unsolved in _endings(boards):
        if last >= len(boards):
            if first < len(boards) - 1:
                stages.append(Stage([name], first, len(boards) - 1, boards[first]))
                stages[-1].unsolved, stages[-1].is_finished = unsolved, False
            break
        if last > first:
            stages.append(Stage([name], first, last, boards[first]))
        elif stages:
            stages[-1].names.append(name)
        else:
            continue  # the deal had it in place
        stages[-1].unsolved, first = unsolved, last
    return stages


def _endings(boards: Sequence[Board]) -> Iterator[tuple[str, int, UnsolvedPart | None]]:
    """Each line's name, the move from which it stays finished, and what is left then."""
    unsolved = UnsolvedPart(boards[0].size)
    settled = [0 if tile == cell + 1 else len(boards) for cell, tile in enumerate(boards[0].tiles)]
    for count in range(1, len(boards)):
        cell = boards[count - 1].blank  # into which a tile has just slid
        settled[cell] = count if boards[count].tiles[cell] == cell + 1 else len(boards)
        settled[boards[count].blank] = len(boards)

    def ending(line: Line) -> int:
        return max(settled[cell] for cell in line.cells)

    while lines := unsolved.lines():
        line = min(lines, key=ending)
        unsolved = unsolved.without(line)
        yield line.name, ending(line), unsolved
    yield FINISH, max(settled[cell] for cell in unsolved.cells()[:3]), None
