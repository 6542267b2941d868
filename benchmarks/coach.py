"""The coach's lengths, its keys, and par."""

import os
import random
import time
from argparse import Namespace
from statistics import mean, median

from benchmarks.boards import random_boards
from benchmarks.measure import LARGE_WINDOW, USUAL_WINDOW, Window, percentile, report, report_time
from puzzle import Board
from puzzle.coach.coach import Coach
from puzzle.text.notation import format_moves
from tests.support.helpers import coached, new_game


def with_slips(coach: Coach, chance: float) -> str:
    """The letters of a win by a player who follows the coach, but not always."""
    game, rng = coach.game, random.Random(0)
    while step := coach.catch_up():
        game.slide(rng.choice(game.board.moves()) if rng.random() < chance else step.moves[0])
    return format_moves(game.moves)


def game_of_150_moves() -> tuple[Board, str]:
    games = ((board, with_slips(Coach(new_game(board)), 0.2)) for board in random_boards(4, 100))
    return min(games, key=lambda game: abs(len(game[1]) - 150))


def keys(side: int, games: int, size: tuple[int, int], limit: float) -> None:
    times = []
    for board in random_boards(side, games):
        # The frames of a flash would be counted into the time of the key before them.
        with Window("--board", board, "--coach", "--no-animation", size=size) as window:
            times += window.play(with_slips(Coach(new_game(board)), 0.1)[:-1])[0]
    name = "{0}x{0} at {1}x{2}".format(side, *size)
    report_time(f"{name}: key to frame with slips, p99", percentile(times, 99), limit)


def wait_for_par(side: int) -> None:
    """The whole frame of a win, which has its par. The solver's later frames are not awaited."""
    times = []
    for board in random_boards(side, 7):
        *letters, last = coached(str(board))
        with Window("--board", board) as window:
            window.press("".join(letters))
            window.listen(0.5)
            began = time.perf_counter()
            os.write(window.master, last.encode())
            window.wait_for(b"Par")
            times.append(time.perf_counter() - began)
    report_time(f"{side}x{side}: a win's frame, with its par", median(times), 3)


def run(flags: Namespace) -> None:
    length = mean(len(coached(str(board))) for board in random_boards(4, 2000))
    report("4x4: the coach's mean moves on 2,000 boards", f"{length:.1f}")
    keys(4, 10, USUAL_WINDOW, 0.5)
    keys(10, 1, USUAL_WINDOW, 3)
    keys(4, 10, LARGE_WINDOW, 0.5)
    for side in 3, 4, 7, 10:
        wait_for_par(side)
