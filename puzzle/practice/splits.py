"""Cuts a game into its stages.

A *split* is a player's moves in one stage. A *position* is a count of moves made.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

from puzzle.board import Board, boards_along, follow
from puzzle.coach import method
from puzzle.game import Game
from puzzle.stages import Line, Stage, UnsolvedPart, stages_of

SLIP = 6  # A finished line that is broken and whole again within so many moves stayed finished.


class Split:
    """A player's moves in one stage, from position `first` to position `last`."""

    def __init__(
        self, stage: Stage, first: int, last: int, boards: Sequence[Board], clock: Sequence[int]
    ) -> None:
        """`boards` and `clock` have the game's board and time at each position."""
        self.stage = stage
        self.first = first
        self.last = last
        self.length = last - first
        self.start, self.end = boards[first], boards[last]
        self.milliseconds = clock[last] - clock[first]
        self.longest_pause = max(clock[move + 1] - clock[move] for move in range(first, last))
        # The game's first move starts the clock, unless an undone move has done so.
        self.timed_moves = self.length - (first == 0 and clock[1] == 0)
        self.is_finished = stage.is_done(self.end)  # False if the game stops in mid-stage

    @cached_property
    def coach_length(self) -> int:
        return coachs_length(self.start, self.stage)

    @cached_property
    def work_ahead(self) -> int:
        """Count the coach's moves for the tiles of later lines that this split has brought home.

        A player may place 5 and 6 before ending row 1. A tile counts only if its neighbours above
        and to the left count too: unless 5 is home, 6 at home is mere luck.
        """
        cells, width = self.stage.part.cells(), self.end.width
        joined: set[int] = set()
        for cell in cells:
            neighbours = {cell - width, cell - 1} if cell % width else {cell - width}
            if self.end.tiles[cell] == cell + 1 and neighbours.intersection(cells) <= joined:
                joined.add(cell)
        ring = stages_of(self.end.size)[-1].part.cells()  # These tiles often get home by luck.
        early = joined.difference(self.stage.cells, ring)
        return sum(len(method.walk(self.start, cell + 1, cell, set(cells))) for cell in early)

    @property
    def work(self) -> int:
        """What the split has achieved, in the coach's moves."""
        return self.coach_length + self.work_ahead


def coachs_length(start: Board, stage: Stage) -> int:
    """Count the coach's moves through a stage, to compare a player's moves with."""
    if stage.is_done(start):
        return 0
    # Unprompted, the coach may start on one line and happen to finish the other. A player who
    # followed those steps must come out level with the coach.
    unprompted = method.moves_of(method.one_stage(start))
    if stage.is_done(follow(start, unprompted)):
        return len(unprompted)
    return len(method.moves_of(method.steps(start, until=stage)))


def splits_of(game: Game) -> list[Split]:
    """Split a game into its stages, leaving out any that was done all along."""
    boards = boards_along(game.start, game.moves)
    clock = [0, *game.times]
    splits = []
    first = 0
    for stage, ending in _endings(boards):
        last = min(ending, game.count)
        if last > first:
            splits.append(Split(stage, first, last, boards, clock))
            first = last
    return splits


def _endings(boards: Sequence[Board]) -> Iterator[tuple[Stage, int]]:
    """Yield each stage, in the player's order, and the position at which it ends.

    A stage that is not done in the end gets a position past the last.
    """
    part, position = UnsolvedPart(boards[0].size), 0
    while lines := part.lines():
        endings = {}
        for line in lines:
            # A slip may have broken an earlier line. The stage ends once that line is whole again.
            later = range(max(position, _finished_since(line, boards)), len(boards))
            done = (each for each in later if Stage(part, line).is_done(boards[each]))
            endings[line] = next(done, len(boards))
        line, position = min(endings.items(), key=lambda pair: pair[1])
        yield Stage(part, line), position
        part = part.without(line)
    yield Stage(part, None), len(boards)


def _finished_since(line: Line, boards: Sequence[Board]) -> int:
    """Return the position from which a line stays finished, but for slips.

    Going back from the end, jump again and again to the earliest position within SLIP moves at
    which the line is finished. A line that ends unfinished gets a position past the last.
    """
    since = len(boards) - 1
    if not line.is_finished(boards[since]):
        return len(boards)
    while True:
        near = range(max(since - SLIP, 0), since)
        earlier = next((each for each in near if line.is_finished(boards[each])), None)
        if earlier is None:
            return since
        since = earlier
