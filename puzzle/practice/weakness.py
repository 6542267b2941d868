"""Finds the stage to practise: the one that loses most time, if the loss is clear.

A stage's *share* of a game's time is its share of the coach's moves, counting the moves for any
tiles of later lines that the stage brought home. A stage's *loss* is its time less that share. The
measure is the player's own game, so the rule suits any level of skill.
"""

from collections.abc import Sequence
from typing import NamedTuple

from puzzle.game import Game
from puzzle.practice.splits import Split, splits_of
from puzzle.solver.stage_search import has_shortest, shortest_way
from puzzle.stages import Stage, stages_of
from puzzle.text import words

SOLVES, FEWEST_SOLVES = 12, 3  # the recent solves that are compared

CLEAR_IN_ONE_GAME, CLEAR_IN_SOLVES = 0.1, 0.04  # the part of the time that a clear loss takes
REGULAR = 0.75  # the part of the games in which a clear loss comes
# Tiles that are placed early stand in the way of the rest, at a cost that the coach cannot tell.
# So a split is allowed this fraction of its `work_ahead` on top, before any move counts as extra.
LEEWAY = 0.4

NONE_STANDS_OUT = "No stage stands out."


class Loss(NamedTuple):
    """A split's time, and its loss by cause: in milliseconds, or without times, in moves."""

    split: Split
    time: float
    to_moves: float = 0  # negative for a gain
    to_pauses: float = 0  # negative for a gain

    @property
    def total(self) -> float:
        return self.to_moves + self.to_pauses


def losses_of(splits: Sequence[Split]) -> list[Loss]:
    """Return each split's loss by its causes. An unfinished split loses nothing.

    A split loses the time of its moves beyond its share of moves, and any time by which it is
    slower than the game's mean pace. One long pause raises that pace, and would make each extra
    move seem costly. So the part that is blamed on moves goes by the pace without that pause.
    """
    finished = [split for split in splits if split.is_finished]
    moves = sum(split.length for split in finished)
    work = sum(split.work for split in finished)
    timed_moves = sum(split.timed_moves for split in finished)
    pace = moving_pace = 1.0  # Without times, a loss is counted in moves.
    if is_timed := any(split.milliseconds for split in splits):
        milliseconds = sum(split.milliseconds for split in finished)
        longest_pause = max((split.longest_pause for split in finished), default=0)
        pace = milliseconds / max(timed_moves, 1)
        moving_pace = (milliseconds - longest_pause) / max(timed_moves - 1, 1)
    losses = []
    for split in splits:
        slowness = split.milliseconds - split.timed_moves * pace if is_timed else 0
        time = split.length * pace + slowness
        if split.is_finished and work:
            extra = _extra_moves(split, scale=moves / work)
            to_moves = extra * moving_pace
            losses.append(Loss(split, time, to_moves, extra * pace + slowness - to_moves))
        else:
            losses.append(Loss(split, time))
    return losses


def _extra_moves(split: Split, scale: float) -> float:
    """Return the moves beyond a split's share, but no more than the shortest way would save.

    `scale` is the player's moves for each move of the coach's. For a player who beats the coach, a
    share can be too small for any way through the stage. Only then is the search needed.

    Work ahead excuses extra moves, but is never a gain, since a tile may have got home by luck.
    """
    share = scale * split.coach_length
    if split.length <= share:
        return split.length - share
    if scale < 1 and has_shortest(split.stage):
        share = max(share, len(shortest_way(split.start, split.stage)))
    return max(split.length - share - (scale + LEEWAY) * split.work_ahead, 0)


class Weakness(NamedTuple):
    stage: Stage  # as the player last met it, in their own order of rows and columns
    lost: float  # in the mean game
    cause: str


def weakness_in(games: Sequence[Sequence[Loss]], clear: float) -> Weakness | None:
    """Return the stage that loses most, if its loss is regular and reaches `clear` of the time."""
    worst = max(_by_stage(games), key=_total, default=[])
    time = sum(loss.time for losses in games for loss in losses)
    if not worst or _total(worst) < clear * time:
        return None
    if sum(loss.total > 0 for loss in worst) < REGULAR * len(games):
        return None
    to_moves = sum(loss.to_moves for loss in worst)
    cause = "pauses" if to_moves < _total(worst) / 2 else "extra moves"
    return Weakness(worst[0].split.stage, _total(worst) / len(games), cause)


def _by_stage(games: Sequence[Sequence[Loss]]) -> list[list[Loss]]:
    """Group the losses by the stage's name, which is the same in any order of lines."""
    groups: dict[str, list[Loss]] = {}
    for losses in games:
        for loss in losses:
            groups.setdefault(loss.split.stage.name, []).append(loss)
    return list(groups.values())


def _total(losses: Sequence[Loss]) -> float:
    return sum(loss.total for loss in losses)


class StageMeans(NamedTuple):
    stage: Stage  # as the player last met it
    games: int  # without the games in which the stage was done from the start
    moves: float
    seconds: float
    coach: float
    lost: float  # in milliseconds, as a mean of all the solves


class RecentSolves:
    """The stages of a player's latest solves, which have one size and come latest first."""

    def __init__(self, solves: Sequence[Game]) -> None:
        self.count = len(solves)
        games = [losses_of(splits_of(game)) for game in solves]
        self.means = sorted(map(self._means, _by_stage(games)), key=_place_in_coachs_order)
        is_enough = self.count >= FEWEST_SOLVES
        self.weakness = weakness_in(games, CLEAR_IN_SOLVES) if is_enough else None

    def _means(self, losses: Sequence[Loss]) -> StageMeans:
        splits = [loss.split for loss in losses]
        count = len(splits)
        return StageMeans(
            stage=splits[0].stage,
            games=count,
            moves=sum(split.length for split in splits) / count,
            seconds=sum(split.milliseconds for split in splits) / (1000 * count),
            coach=sum(split.coach_length for split in splits) / count,
            lost=_total(losses) / self.count,
        )

    def advice(self) -> str:
        if self.count < FEWEST_SOLVES:
            return f"{NONE_STANDS_OUT} Advice needs {FEWEST_SOLVES} ranked solves."
        if self.weakness is None:
            return NONE_STANDS_OUT
        stage, lost, cause = self.weakness
        time = words.time(lost, unit=True)
        return f"Practise {stage.name}: it loses {time} a solve, mostly to {cause}."

    def drill(self) -> tuple[Stage, str]:
        """Return the stage for a drill that names none, and the reason. There must be a solve."""
        if self.weakness:
            return self.weakness.stage, self.advice()
        longest = max(self.means, key=lambda means: means.seconds * means.games).stage
        return longest, f"{self.advice()} {longest.name} takes the most time."


def _place_in_coachs_order(means: StageMeans) -> int:
    return [stage.name for stage in stages_of(means.stage.part.whole)].index(means.stage.name)
