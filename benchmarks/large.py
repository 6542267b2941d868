"""Boards beyond 4x4."""

from argparse import Namespace
from statistics import mean, median

from benchmarks.boards import published, random_boards, timed
from benchmarks.measure import Window, cost, report, report_ratio, report_time
from benchmarks.solver import ask_peer, empty_cache
from puzzle import solve
from puzzle.board import Size, usual_goal
from puzzle.deal import deal_board, deepest
from tests.helpers import SHAPES


def build_time(side: int) -> float:
    near = usual_goal(Size(side, side)).slide("R")
    return cost("solve", near).cpu - cost("solve", near).cpu


def korf_and_felner(peer: str | None) -> None:
    if not (lengths := published("korf-felner50.tsv")):
        return
    solve(next(iter(lengths)), 0.01)  # to load the tables
    times, solutions = zip(*(timed(board, 1) for board in lengths), strict=True)
    found = [len(solution.moves) for solution in solutions]
    name = f"Korf and Felner's 50 (shortest {mean(lengths.values()):.1f}), 1 s each"
    report(name, f"{mean(found):.1f} moves", "111")
    if peer:
        seconds, moves = zip(
            *(ask_peer(peer, board, 3) for board in list(lengths)[:6]), strict=True
        )
        report("the first six: ours", f"{mean(found[:6]):.1f} moves in {mean(times[:6]):.1f} s")
        report("the first six: weighted A*", f"{mean(moves):.1f} moves in {mean(seconds):.1f} s")


def first_hint(side: int, limit: int) -> None:
    times = []
    for board in random_boards(side, 9):
        with Window("--board", board) as window:
            window.listen(0.3)
            times.append(window.press("h", b"to go")[0])
    report_time(f"{side}x{side}: H to the first hint", median(times), limit)


def near_the_goal() -> None:
    """On every shape. The first run of each builds any tables, and does not count."""
    slowest = 0.0
    for size in SHAPES:
        boards = [deal_board(usual_goal(size), seed, min(20, deepest(size))) for seed in range(4)]
        costs = [cost("solve", board) for board in boards]
        assert all(each.stderr.endswith("the shortest\n") for each in costs)
        slowest = max(slowest, *(each.cpu for each in costs[1:]))
    report_time("a proof of 20 moves: the slowest, whole process", slowest, 50)


def run(flags: Namespace) -> None:
    cache = empty_cache()
    report_ratio("building the tables, 5x5 / 4x4", build_time(5), build_time(4), "s", "0.33")
    korf_and_felner(flags.peer)
    first_hint(5, 10)
    first_hint(10, 50)
    near_the_goal()
    disk = sum(file.stat().st_size for file in cache.iterdir()) / 1e6
    report("the tables of every shape", f"{disk:.1f} MB", "60 MB")
    sizes = ("5", "6x4", "10x2", "6", "10")
    memory = max(cost("solve", "--size", size, "--seed", 1).megabytes for size in sizes)
    report("memory: the most of five large searches", f"{memory:.0f} MB", "250 MB")
