"""A player's form: each stage over several solves, and the one that most needs practice."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzle.game import Game
from puzzle.lines import Stage, stages_of
from puzzle.practice.splits import Split, splits_of

SOLVES = 12  # the latest of a size, which make up the form


class StageMeans(NamedTuple):
    stage: Stage  # as the player last met it, which depends on their order of rows and columns
    games: int  # A game has none of a stage that was done from its start.
    moves: float
    seconds: float
    coach: float

    @property
    def extra(self) -> float:
        return self.moves - self.coach


def stage_means(solves: Sequence[Game]) -> list[StageMeans]:
    """In the coach's order. The solves are of one size, with the latest first."""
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
