"""3x3 and 4x4, with other goals and deals of a depth. Times are CPU time, except for keys."""

import os
import shutil
import time
from argparse import Namespace
from pathlib import Path
from statistics import median

from benchmarks.boards import as_lines, published, random_boards, timed
from benchmarks.measure import Window, cost, percentile, report, report_ratio, report_time
from puzzle import solve
from puzzle.text.notation import parse_board
from tests.support.helpers import HARD, SOLVED_4, after


def empty_cache() -> Path:
    cache = Path(os.environ["PUZZLE_CACHE_DIR"])
    shutil.rmtree(cache, ignore_errors=True)
    return cache


def keys_while_busy(
    task: str, awaited: bytes, board: object = HARD, seconds: float = 2, limit: float = 3
) -> None:
    """Each frame shows a change to the count of moves, and leaves the solver at work."""
    with Window("--board", board) as window:
        window.listen(0.3)
        window.press("h", awaited)
        times, deadline = [], time.perf_counter() + seconds
        while time.perf_counter() < deadline:
            window.press("th")
            times.append(window.press("th", b"Moves")[0])
    report_time(f"key to frame during a {task}, p99", percentile(times, 99), limit)


def tables() -> None:
    empty_cache()
    keys_while_busy("build", b"Building")
    cache, build = empty_cache(), cost("solve", after(SOLVED_4, "r"))
    disk = sum(file.stat().st_size for file in cache.iterdir()) / 1e6
    report_time("4x4 tables, whole process", build.cpu)
    report("4x4 tables: memory, disk", f"{build.megabytes:.0f} MB, {disk:.1f} MB", "200 MB, 35 MB")
    keys_while_busy("search", b"At most")


def small_boards() -> None:
    boards = [*random_boards(3, 1000), parse_board("8 6 7/2 5 4/3 0 1")]
    solve(boards[0])  # to load numpy
    report_time("3x3: the slowest of 1,001", max(timed(board)[0] for board in boards), 5)


def random_4x4(goal: str, count: int) -> list[float]:
    boards = random_boards(4, count, goal)
    solve(boards[0], goal=goal)  # to load the tables
    return [timed(board, goal=goal)[0] for board in boards]


def korf() -> None:
    if lengths := published("korf100.tsv"):
        used = cost("solve", "--time-limit", 0, stdin=as_lines(list(lengths)))
        report_time("Korf's 100, whole process", used.cpu)


def run(flags: Namespace) -> None:
    tables()
    small_boards()
    times = random_4x4("last", 1000)
    report_time("1,000 random 4x4: median", median(times), 2)
    report_time("1,000 random 4x4: p90", percentile(times, 90), 8)
    report_time("1,000 random 4x4: the slowest", max(times))
    snail, usual = median(random_4x4("snail", 200)), median(random_4x4("last", 200))
    report_ratio("median with --goal snail / last", snail, usual, "ms", "5")
    korf()
    for side in (3, 4):
        one, many = (cost("deal", "--size", side, "--depth", 30, "--count", n) for n in (1, 100))
        report_time(f"{side}x{side}: deal --depth 30, one board, whole process", one.cpu, 50)
        report_time(f"{side}x{side}: deal --depth 30, each of 100", many.cpu / 100, 50)
