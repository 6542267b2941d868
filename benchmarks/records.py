"""The game and `puzzle stats` with many stored games, and the cost of a review."""

import random
import time
from argparse import Namespace
from contextlib import closing
from statistics import median

from puzzle.review import Review

from benchmarks import game
from benchmarks.measure import PUZZLE, report, report_time, wall_time
from puzzle import Direction, SlidingPuzzle, solve
from puzzle.cli import deal
from puzzle.game import Game
from puzzle.records.store import Store
from puzzle.solver.atlas import Atlas


def clumsy_game(seed: int, length: int) -> Game:
    """A won 4x4 game of about this length, with its mistakes spread throughout."""
    played, rng = deal(4, seed), random.Random(seed)
    while not played.won:
        best = solve(played.puzzle, 0).moves
        spare = length - len(played.moves) - len(best)
        stray = spare > 1 and rng.random() < spare / (spare + len(best))
        played.slide(Direction(rng.randrange(4)) if stray else best[0])
    return played


def add_games(model: Game, count: int) -> None:
    """Store ranked copies of a game, with various times."""
    store = Store()
    with closing(store.database):
        store.save(model)
        with store.database.use(write=True) as db:
            copy = """INSERT INTO games SELECT NULL, played - :n, size, start, seed,
                20000 + :n * 7919 % 60000, 1, NULL, moves, undone, times FROM games WHERE id = 1"""
            db.executemany(copy, ({"n": number} for number in range(1, count)))


def run(flags: Namespace) -> None:
    model = clumsy_game(7, 150)
    review = Review(model, Atlas())
    began = time.process_time()
    review.atlas.survey(review.boards)
    together = time.process_time() - began
    for tiles in review.boards:
        solve(SlidingPuzzle.from_text(str(tiles)), 0)
    apart = time.process_time() - began - together
    figure = f"{together:.2f} s = {together / apart:.2f}x"
    report(f"review of {len(model.moves)} moves, to solving each", figure, "under 1x")

    add_games(model, 10_000)
    print("  with 10,000 games:")
    game.first_frame()
    game.keys()
    few = median(wall_time(PUZZLE, "stats") for _ in range(5))
    report_time("puzzle stats", few, 30)
    add_games(model, 90_000)
    many = median(wall_time(PUZZLE, "stats") for _ in range(3))
    report("puzzle stats, 100,000 games to 10,000", f"{many:.2f} s = {many / few:.1f}x", "10x")
