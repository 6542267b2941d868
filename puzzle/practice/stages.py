"""A game in the player's own terms: which line was finished when, and how the coach does it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from puzzle.board import Board, follow
from puzzle.coach import method
from puzzle.lines import FINISH, Line, UnsolvedPart


class Stage:
    """The moves that finish one line, or several lines that end on the same move.

    `first` and `last` are positions: counts of the moves made.
    """

    def __init__(self, name: str, first: int, last: int, start: Board, milliseconds: int) -> None:
        self.names = [name]
        self.first = first
        self.last = last
        self.start = start
        self.milliseconds = milliseconds
        self.leaves: UnsolvedPart | None = None  # The finish leaves nothing.
        self.is_finished = True  # unless the game stops short of it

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
        if self.leaves is None:
            return list(method.steps(self.start))
        steps: list[method.Step] = []
        board = self.start
        while lines := self._lines_wanted(board):
            # Left to itself, the coach may start on one line and happen to finish the other.
            more = list(method.stage(board))
            end = follow(board, method.moves_of(more))
            if not any(line.is_finished(end) for line in lines):
                more = list(method.stage(board, lines[0]))
                end = follow(board, method.moves_of(more))
            steps += more
            board = end
        return steps

    @cached_property
    def coach_length(self) -> int:
        return len(method.moves_of(self.coach_steps))

    def _lines_wanted(self, board: Board) -> list[Line]:
        """The lines that may come off this board, and that the stage took off."""
        assert self.leaves
        unsolved = UnsolvedPart.of(board)
        wants_row = unsolved.top < self.leaves.top
        wants_column = unsolved.left < self.leaves.left
        return [line for line in unsolved.lines() if (wants_row if line.is_row else wants_column)]


def split(boards: Sequence[Board], times: Sequence[int]) -> list[Stage]:
    """The stages of a game, given its board at each position, and its clock at each move."""
    clock = [0, *times]
    stages: list[Stage] = []
    first = 0
    for name, ending, unsolved in _endings(boards):
        is_finished = ending < len(boards)
        last = ending if is_finished else len(boards) - 1
        if last > first:
            stage = Stage(name, first, last, boards[first], clock[last] - clock[first])
            stage.leaves = unsolved
            stage.is_finished = is_finished
            stages.append(stage)
            first = last
        elif is_finished and stages:  # It took no moves of its own, so it joins the last stage.
            stages[-1].names.append(name)
            stages[-1].leaves = unsolved
        if not is_finished:
            break
    return stages


def _endings(boards: Sequence[Board]) -> Iterator[tuple[str, int, UnsolvedPart | None]]:
    """Each line's name, the position from which it stays finished, and what is left then.

    A line that is not finished in the end gets a position past the last.
    """
    never = len(boards)
    # For each cell, this is the position since which it has held its own tile.
    settled = [0 if tile == cell + 1 else never for cell, tile in enumerate(boards[0].tiles)]
    for position, (before, board) in enumerate(pairwise(boards), 1):
        filled = before.blank
        settled[filled] = position if board.tiles[filled] == filled + 1 else never
        settled[board.blank] = never

    def ending(line: Line) -> int:
        return max(settled[cell] for cell in line.cells)

    unsolved = UnsolvedPart(boards[0].size)
    while lines := unsolved.lines():
        line = min(lines, key=ending)
        unsolved = unsolved.without(line)
        yield line.name, ending(line), unsolved
    yield FINISH, max(settled[cell] for cell in unsolved.cells()[:3]), None
