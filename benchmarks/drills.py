"""The review, and the drills that it leads to."""

import time
from argparse import Namespace
from statistics import median

from benchmarks.coach import game_of_150_moves
from benchmarks.measure import (
    Window,
    cost,
    peak_megabytes,
    report,
    report_ratio,
    report_time,
)
from puzzle import solve
from puzzle.board import Size
from puzzle.coach import method
from puzzle.deal import deal_stage
from puzzle.stages import stages_of
from puzzle.text.notation import format_moves
from tests.support.helpers import SEED_42_4X4, coached, with_detours

ROW_1 = stages_of(Size(4, 4))[0]
FURTHEST = "0 5 6 7/8 9 10 11/12 13 14 15/4 2 3 1"  # No top row needs more than its 46 moves.


def first_review() -> None:
    board, letters = game_of_150_moves()
    solve(board)  # for the tables
    stages, shortest = [], []
    for _ in range(9):
        with Window("--board", board) as window:
            window.press(letters, b"Solved")
            stages.append(window.press("v", b"Finish")[0])
        with Window("--board", board) as window:
            window.press(letters, b"Solved")
            shortest.append(until_complete(window))
    report_time(f"V to the stages of {len(letters)} moves", median(stages), 3)
    report_time("V to the shortest for all of them", median(shortest), 25)


def until_complete(window: Window) -> float:
    """The seconds from V to the review's last change."""
    began = time.perf_counter()
    ended = began + window.press("v", b"Finish")[0]
    while window.read(1):
        ended = time.perf_counter()
    return ended - began


def hardest_review() -> None:
    """Keys are pressed for as long as the search goes on."""
    waits = []
    for _ in range(5):
        with Window("replay", "--board", FURTHEST, "--moves", coached(FURTHEST)) as window:
            began = time.perf_counter()
            while "Threads:\t1\n" not in window.proc("status"):
                window.press("\x1b[C")
            waits.append(time.perf_counter() - began)
    report_time("the same for the hardest top row", median(waits), 25)


def cases(count: int = 100) -> None:
    after_win = []
    with Window("drill", "row1", "--size", 4, "--seed", 0) as window:
        for seed in range(count):
            steps = method.steps(deal_stage(ROW_1, seed).start, ROW_1)
            window.listen(1)  # No player is quicker than this.
            window.press(format_moves(method.moves_of(steps)), b"Coach")
            after_win.append(window.press(" ", b"Seed")[0])
        held_down = window.play("n" * count)[0]
        memory = peak_megabytes(window.proc("status"))
    report_time(f"Space to the next case, the slowest of {count}", max(after_win), 3)
    report_time("the same with N held down, median", median(held_down), 3)
    report("peak memory after all those", f"{memory:.1f} MB", "80 MB")


def printed_review(length: int) -> float:
    extra = length - len(coached(SEED_42_4X4))
    flags = "--board", SEED_42_4X4, "--moves", with_detours(SEED_42_4X4, {"Column 1": extra})
    return median(cost("replay", *flags).wall for _ in range(7))


def run(flags: Namespace) -> None:
    first_review()
    hardest_review()
    cases()
    long, short = printed_review(2000), printed_review(200)
    report_ratio("a printed review, 2,000 moves / 200", long, short, "ms", "2")
