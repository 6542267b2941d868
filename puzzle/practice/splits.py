"""Cuts a game into its stages.

A *split* is a player's moves in one stage. A *position* is a count of moves made.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

from puzzle.board import Board, boards_along, follow
from puzzle.coach import method
from puzzle.game import Game
from puzzle.stages import Line, Stage, UnsolvedPart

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
        self.start = boards[first]
        self.milliseconds = clock[last] - clock[first]
        self.longest_pause = max(clock[move + 1] - clock[move] for move in range(first, last))
        # The game's first move starts the clock, unless an undone move has done so.
        self.timed_moves = self.length - (first == 0 and clock[1] == 0)
        self.is_finished = stage.is_done(boards[last])  # False if the game stops in mid-stage

    @cached_property
    def coach_length(self) -> int:
        return coachs_length(self.start, self.stage)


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
