"""Cuts a game into its stages.

A *split* is a player's moves in one stage. A *position* is a count of moves made.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from puzzle.board import Board, boards_along, follow
from puzzle.coach import method
from puzzle.game import Game
from puzzle.stages import Stage, UnsolvedPart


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
        self.is_finished = stage.is_done(boards[last])  # False if the game stops in mid-stage

    @cached_property
    def coach_steps(self) -> list[method.Step]:
        return coachs_way(self.start, self.stage)

    @cached_property
    def coach_length(self) -> int:
        return len(method.moves_of(self.coach_steps))


def coachs_way(start: Board, stage: Stage) -> list[method.Step]:
    """Return the coach's steps through a stage, to compare a player's moves with."""
    if stage.is_done(start):
        return []
    # Unprompted, the coach may start on one line and happen to finish the other. A player who
    # followed those steps must come out level with the coach.
    unprompted = list(method.one_stage(start))
    if stage.is_done(follow(start, method.moves_of(unprompted))):
        return unprompted
    return list(method.steps(start, until=stage))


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
    """Each stage, in the player's order, and the position from which it stays done.

    One that is not done in the end gets a position past the last. No move ends two stages, since
    it leaves the blank in any line that was still waiting for the one that it finished.
    """
    never = len(boards)
    # For each cell, this is the position since which it has held its own tile.
    settled = [0 if tile == cell + 1 else never for cell, tile in enumerate(boards[0].tiles)]
    for position, (before, board) in enumerate(pairwise(boards), 1):
        filled = before.blank
        settled[filled] = position if board.tiles[filled] == filled + 1 else never
        settled[board.blank] = never

    def ending(cells: Sequence[int]) -> int:
        return max(settled[cell] for cell in cells)

    part = UnsolvedPart(boards[0].size)
    while lines := part.lines():
        line = min(lines, key=lambda line: ending(line.cells))
        yield Stage(part, line), ending(line.cells)
        part = part.without(line)
    finish = Stage(part, None)
    yield finish, ending(finish.cells)
