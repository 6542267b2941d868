"""Boards beyond 4x4."""

from argparse import Namespace
from statistics import mean, median

from benchmarks.boards import published, random_boards
from benchmarks.measure import Window, cost, report, report_ratio, report_time
from benchmarks.solver import empty_cache, keys_while_busy
from puzzle import solve
from puzzle.board import Board, Size, usual_goal
from puzzle.deal import deal_board, deepest
from tests.support.helpers import SHAPES


def build_time(side: int) -> float:
    near = usual_goal(Size(side, side)).slide("R")
    return cost("solve", near).cpu - cost("solve", near).cpu


def korf_and_felner() -> None:
    if not (lengths := published("korf-felner50.tsv")):
        return
    solve(next(iter(lengths)), 0.01)  # to load the tables
    found = [len(solve(board, 1).moves) for board in lengths]
    name = f"Korf and Felner's 50 (shortest {mean(lengths.values()):.1f}), 1 s each"
    report(name, f"{mean(found):.1f} moves", "111")


def mean_moves(boards: list[Board]) -> float:
    return mean(len(solve(board, 3).moves) for board in boards)


def deepcubea(side: int, limit: str) -> None:
    if lengths := published(f"deepcubea-{side}x{side}.tsv"):
        name = f"{side}x{side}: ours in 3 s / DeepCubeA"
        report_ratio(name, mean_moves(list(lengths)), mean(lengths.values()), "moves", limit)


def dealt(size: Size, limit: str) -> None:
    boards = [deal_board(usual_goal(size), seed) for seed in range(1, 21)]
    report(f"{size}: seeds 1 to 20, 3 s each", f"{mean_moves(boards):.1f} moves", limit)


def without_a_limit(side: int) -> None:
    used = cost("solve", "--size", side, "--seed", 1, "--time-limit", 0)
    report_time(f"{side}x{side}: --time-limit 0, whole process", used.cpu)
    report(f"{side}x{side}: --time-limit 0, memory", f"{used.megabytes:.0f} MB", "200 MB")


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
    korf_and_felner()
    deepcubea(6, "1.15")
    deepcubea(7, "1.18")
    dealt(Size(8, 8), "530")
    dealt(Size(10, 10), "1,130")
    for side in (6, 10):
        without_a_limit(side)
        (board,) = random_boards(side, 1)
        keys_while_busy(f"{side}x{side} search", b"At most", board, seconds=9, limit=0.5)
    first_hint(5, 10)
    first_hint(10, 50)
    near_the_goal()
    disk = sum(file.stat().st_size for file in cache.iterdir()) / 1e6
    report("the tables of every shape", f"{disk:.1f} MB", "60 MB")
    sizes = ("5", "6x4", "10x2", "6", "10")
    memory = max(cost("solve", "--size", size, "--seed", 1).megabytes for size in sizes)
    report("memory: the most of five large searches", f"{memory:.0f} MB", "200 MB")
