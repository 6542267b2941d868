"""The tables and the search, in CPU time, beside the peer if it is given."""

import os
import random
import resource
import shutil
import subprocess
import sys
import time
from argparse import Namespace
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from puzzle.commands.board_file import split_boards
from puzzle.streams import read_lines

from benchmarks.measure import Window, peak_megabytes, percentile, report, report_time
from puzzle import SlidingPuzzle, solve
from puzzle.solver import Solution
from tests.helpers import HARD

PEER = """
import sys, time
from slidingpuzzle import from_rows, linear_conflict_distance, search
board = from_rows(*([int(tile) for tile in row.split()] for row in sys.argv[1].split("/")))
began = time.process_time()
length = len(search(board, "a*", heuristic=linear_conflict_distance).solution)
print(time.process_time() - began, length)
"""

# The real program, which then says how much memory it took.
MEASURED = "from puzzle.cli import main; main(); print(open('/proc/self/status').read())"


def random_boards(size: int, count: int) -> list[SlidingPuzzle]:
    rng, tiles = random.Random(0), range(size * size)
    boards: list[SlidingPuzzle] = []
    while len(boards) < count:
        with suppress(ValueError):  # half of all shuffles
            boards.append(SlidingPuzzle.from_text(str(rng.sample(tiles, len(tiles)))))
    return boards


def file_boards(path: str) -> list[SlidingPuzzle]:
    boards = []
    with open(path, "rb") as file:
        for _, text in split_boards(read_lines(file)):
            with suppress(ValueError):  # a header
                boards.append(SlidingPuzzle.from_text(text))
    return boards


def timed(board: SlidingPuzzle, limit: float = 0) -> tuple[float, Solution]:
    began = time.process_time()
    solution = solve(board, limit)
    return time.process_time() - began, solution


def whole_process(boards: list[SlidingPuzzle], limit: float = 0) -> tuple[float, float]:
    """The CPU seconds and the megabytes that `puzzle solve` takes."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-c", MEASURED, "solve", "--time-limit", str(limit)]
    text = "\n".join(map(str, boards))
    output = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, peak_megabytes(output)


def keys_while_busy(task: str, awaited: bytes) -> None:
    """Each frame shows a change to the count of moves, and leaves the solver at work."""
    with Window("--board", HARD) as window:
        window.listen(0.3)
        window.press("h", awaited)
        times, deadline = [], time.perf_counter() + 2
        while time.perf_counter() < deadline:
            window.press("th")
            times.append(window.press("th", b"Moves")[0])
    report_time(f"key to frame during a {task}, p99", percentile(times, 99), 3)


def race(flags: Namespace, boards: list[SlidingPuzzle], numbers: list[int]) -> list[float]:
    peer_times = []
    for number in numbers:
        board = boards[number - 1]
        before = [timed(board)[0] for _ in range(50)]  # on both sides, as the machine's pace drifts
        answer = subprocess.check_output([flags.peer, "-c", PEER, str(board)], text=True)
        theirs, length = map(float, answer.split())
        assert length == len(solve(board, 0).moves), "the solvers disagree"
        ours = median(before + [timed(board)[0] for _ in range(50)])
        name = f"board {number}: peer {theirs:.1f} s, ours {ours * 1000:.1f} ms"
        report(name, f"{theirs / ours:,.0f} times faster", "1,000")
        peer_times.append(theirs)
    return peer_times


def run(flags: Namespace) -> None:
    cache = Path(os.environ["PUZZLE_CACHE_DIR"])
    shutil.rmtree(cache, ignore_errors=True)
    keys_while_busy("build", b"Building")
    build, memory = whole_process([SlidingPuzzle(4)])
    disk = sum(file.stat().st_size for file in cache.iterdir()) / 1e6
    report("table build, whole process", f"{build:.2f} s")
    report("table build: memory, disk", f"{memory:.0f} MB, {disk:.1f} MB", "200 MB, 35 MB")
    keys_while_busy("search", b"At most")

    small = random_boards(3, 1000)
    small += map(SlidingPuzzle.from_text, ["8 6 7/2 5 4/3 0 1", "6 4 7/8 5 0/3 2 1"])
    solve(small[0]), solve(random_boards(4, 1)[0])  # to load the tables
    report_time("3x3: the slowest of 1,002", max(timed(board)[0] for board in small), 5)
    sizes = [whole_process(list(islice(cycle(small), count)))[1] for count in (1000, 10_000)]
    report("memory for 1,000 and 10,000 3x3 boards", "{:.1f} MB, {:.1f} MB".format(*sizes), "flat")

    boards = file_boards(flags.boards) if flags.boards else random_boards(4, 1000)
    times, solutions = zip(*(timed(board, flags.time_limit) for board in boards), strict=True)
    lengths = [len(solution.moves) for solution in solutions]
    proven = sum(solution.shortest for solution in solutions)
    report(f"{len(boards):,} boards: proven, longest solution", f"{proven:,}, {max(lengths)} moves")
    report_time("a board: median", median(times), 2)
    report_time("a board: p90", percentile(times, 90), 8)
    report_time("a board: the slowest", max(times), None)
    total, _ = whole_process(boards, flags.time_limit)
    report("all boards, whole process", f"{total:.2f} s")
    if flags.peer:
        first, *_ = race(flags, boards, flags.race or [lengths.index(min(lengths)) + 1])
        report("all boards, to the peer's first", f"{total / first:.2f}x", "0.5x on Korf's 100")
        report("table build, to the peer's first", f"{build / first:.2f}x", "0.5x on Korf's 12")
