"""How often stats names the right stage for simulated players, in 200 sets of twelve solves."""

from argparse import Namespace
from collections import Counter

from benchmarks.measure import report
from puzzle.practice.splits import splits_of
from puzzle.practice.weakness import CLEAR_IN_ONE_GAME, SOLVES, RecentSolves, losses_of, weakness_in
from tests.support import simulated

SETS = 200


def percentages(player: tuple[str, str], **weakness: list[str]) -> Counter[str | None]:
    """The share of sets in which each stage is named. No two sets have a board in common."""
    named = Counter[str | None]()
    for first in range(0, SETS * SOLVES, SOLVES):
        seeds = range(first, first + SOLVES)
        found = RecentSolves([simulated.solve(s, *player, **weakness) for s in seeds]).weakness
        named[found.stage.name if found else None] += 100 / SETS
    return named


def silent_reviews(player: tuple[str, str]) -> float:
    """The percentage of single games without a weakness in which no stage is named."""
    games = (losses_of(splits_of(simulated.solve(seed, *player))) for seed in range(SETS * SOLVES))
    return sum(not weakness_in([game], CLEAR_IN_ONE_GAME) for game in games) * 100 / (SETS * SOLVES)


def run(flags: Namespace) -> None:
    for player in simulated.PLAYERS:
        print("  {}, {}:".format(*player))
        report("  no weakness: no stage is named", f"{percentages(player)[None]:.1f}%", "85%")
        report("  likewise in one review", f"{silent_reviews(player):.1f}%", "85%")
        for kind in "wastes", "pauses":
            for place, stage in enumerate(simulated.ORDERS[player[1]]):
                named = percentages(player, **{kind: [stage.name]})
                right = named[stage.name]
                figure = f"{right:.1f}%, another {100 - named[None] - right:.1f}%"
                report(f"  {kind} in {stage.name}", figure, "75%, 5%" if place else "5% another")
