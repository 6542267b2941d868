"""A game's stages, each against the coach and the shortest, and which stage to practise."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from puzzle.board import boards_along
from puzzle.game import Game
from puzzle.practice.splits import Split, splits_of
from puzzle.solver.solver import Solver
from puzzle.solver.stage_search import has_shortest
from puzzle.stages import Stage, stages_of
from puzzle.text import words

SOLVES = 12  # the number of recent solves that a stage's means are taken over


class Review:
    """One game's review. Its figures fill in as the solver answers. A shared game has no times."""

    def __init__(self, game: Game, solver: Solver, is_timed: bool = True) -> None:
        self.solver = solver
        self.moves = game.moves
        self.times = [0, *game.times] if is_timed else None  # the clock at each position
        self.boards = boards_along(game.start, game.moves)
        self.splits = splits_of(game)
        self.finished = [split for split in self.splits if split.is_finished]
        self.with_shortest = [split for split in self.finished if has_shortest(split.stage)]

    # The stages

    def shortest(self, split: Split) -> int | None:
        route = self.solver.route(split.start, split.stage)
        return route.length if route and route.proven else None

    @property
    def is_complete(self) -> bool:
        return all(self.shortest(split) is not None for split in self.with_shortest)

    def complete(self) -> None:
        """Wait until the solver has the shortest way through each stage."""
        for split in self.with_shortest:
            self.solver.work_on(split.start, split.stage)

    def table(self, with_times: bool) -> list[list[str]]:
        """A row for each stage. The cells are padded to make columns, with figures flush right."""
        rows = [self._row(split, with_times) for split in self.splits]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return [
            [
                cell.ljust(width) if cell[:1].isalpha() else cell.rjust(width)
                for cell, width in zip(row, widths, strict=True)
            ]
            for row in rows
        ]

    def _row(self, split: Split, with_times: bool) -> list[str]:
        row = [split.stage.name, "1 move " if split.length == 1 else f"{split.length} moves"]
        if with_times:
            row.append(words.time(split.milliseconds, unit=True))
            row.append(words.pace(split.length, split.milliseconds))
        row.append(f"coach {split.coach_length}" if split.is_finished else "unfinished")
        if split not in self.with_shortest:
            return [*row, ""]
        shortest = self.shortest(split)
        return [*row, f"shortest {'..' if shortest is None else shortest:<2}"]

    # What to practise

    def weakest(self) -> Split | None:
        """The stage furthest over the coach, or if none is over it, furthest over the shortest."""
        worst = max(self.finished, key=self._over_coach, default=None)
        if worst and self._over_coach(worst) > 0:
            return worst
        if not self.is_complete:
            return None
        worst = max(self.with_shortest, key=self._over_shortest, default=None)
        return worst if worst and self._over_shortest(worst) > 0 else None

    def advice(self) -> str:
        """Name the stage to practise, or return "" while that depends on the solver."""
        is_complete = self.is_complete  # Read this first, since the solver's thread may be at work.
        if split := self.weakest():
            if self._over_coach(split) > 0:
                extra, other = self._over_coach(split), "the coach"
            else:
                extra, other = self._over_shortest(split), "the shortest"
            return f"Practise {split.stage.name}: {words.plural(extra, 'move')} more than {other}."
        if not self.finished or not is_complete:
            return ""
        if self.with_shortest == self.finished:
            return "No stage could have been shorter."
        return "No stage took more moves than the coach needs."

    def _over_coach(self, split: Split) -> int:
        return split.length - split.coach_length

    def _over_shortest(self, split: Split) -> int:
        return split.length - (self.shortest(split) or 0)

    def longest_pause(self) -> str:
        if not (self.times and self.times[-1]):
            return ""
        pauses = [later - earlier for earlier, later in pairwise(self.times)]
        longest = max(pauses)
        move = pauses.index(longest) + 1
        return f"Longest pause: {words.time(longest, unit=True)}, before move {move}."


class StageMeans(NamedTuple):
    stage: Stage  # as the player last met it, in their own order of rows and columns
    games: int  # without the games in which the stage was done from the start
    moves: float
    seconds: float
    coach: float

    @property
    def extra(self) -> float:
        return self.moves - self.coach


def stage_means(solves: Sequence[Game]) -> list[StageMeans]:
    """Return each stage's means, in the coach's order. `solves` has one size, latest first."""
    if not solves:
        return []
    by_name: dict[str, list[Split]] = {stage.name: [] for stage in stages_of(solves[0].start.size)}
    for game in solves:
        for split in splits_of(game):
            by_name[split.stage.name].append(split)
    return [_means(splits) for splits in by_name.values() if splits]


def weakest(means: Sequence[StageMeans]) -> StageMeans:
    """The worst against the coach.

    Nobody can beat the coach's finish. So a finish that is level with it is perfect, and must not
    pass for the worst stage of a player who is ahead in all the others.
    """
    return max(means, key=lambda each: (bool(each.stage.line) or each.extra > 0, each.extra))


def _means(splits: Sequence[Split]) -> StageMeans:
    count = len(splits)
    return StageMeans(
        stage=splits[0].stage,
        games=count,
        moves=sum(split.length for split in splits) / count,
        seconds=sum(split.milliseconds for split in splits) / (1000 * count),
        coach=sum(split.coach_length for split in splits) / count,
    )
