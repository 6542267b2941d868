"""This tree / a released commit. They take turns, so that both meet the same noise."""

import compileall
import os
import subprocess
import sys
import tempfile
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from statistics import median

from benchmarks.boards import as_lines, random_boards
from benchmarks.measure import ROOT, Window, cost, peak_megabytes, percentile, report_ratio
from benchmarks.records import store_games
from benchmarks.solver import empty_cache
from tests.support.helpers import SOLVED_4, after, wander

Figures = dict[tuple[str, str], float]  # by name and unit

FIRST_FRAME, DEALT = "start to first frame", "launch to a dealt board, with a key at once"
STATS = "puzzle stats on 10,000 games"
LIMITS = {FIRST_FRAME: "1.1", DEALT: "1.1", STATS: "1.5"}
LIMITS |= {f"{side}x{side}: key to frame, median": "1.1" for side in (3, 4)}

SOLVER = """
import sys, time
from puzzle import SlidingPuzzle, solve
for board in map(SlidingPuzzle.from_text, sys.stdin):
    began = time.process_time()
    solve(board, 0)
    print(time.process_time() - began)
"""


def start(tree: Path) -> Figures:
    """Both trees show the 4x4 that the settings remember."""
    folder = Path(os.environ["XDG_DATA_HOME"], "puzzle")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "settings.json").write_text('{"size": "4x4"}')
    with Window(tree=tree) as window:
        dealing, _ = window.press(" ", b"Seed")
    return {
        (FIRST_FRAME, "ms"): window.start_time,
        (DEALT, "ms"): window.start_time + dealing,
    }


def keys(tree: Path) -> Figures:
    figures = {}
    for side in (3, 4):
        board = str(random_boards(side, 1)[0])
        with Window("--board", board, tree=tree) as window:
            times, outputs = window.play(wander(board, 300))
            memory = peak_megabytes(window.proc("status"))
        figures[f"{side}x{side}: key to frame, median", "ms"] = median(times)
        figures[f"{side}x{side}: key to frame, p99", "ms"] = percentile(times, 99)
        figures[f"{side}x{side}: most output for a move", "B"] = max(map(len, outputs))
        figures[f"{side}x{side}: peak memory", "MB"] = memory
    return figures


def tables(tree: Path) -> Figures:
    empty_cache()
    build = cost("solve", after(SOLVED_4, "r"), tree=tree)
    search = cost("solve", stdin=as_lines(random_boards(4, 20)), tree=tree)
    return {
        ("4x4 tables", "s"): build.cpu,
        ("4x4 tables: memory", "MB"): build.megabytes,
        ("solving 4x4 boards: memory", "MB"): search.megabytes,
    }


def race(side: int, count: int, released: Path) -> None:
    """Two solvers take each board in turn."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    solvers = [
        subprocess.Popen([sys.executable, "-u", "-c", SOLVER], cwd=tree, **pipes)
        for tree in (ROOT, released)
    ]
    times = []
    for board in random_boards(side, count + 1):
        for solver in solvers:
            print(board, file=solver.stdin, flush=True)
            times.append(float(solver.stdout.readline()))
    for solver in solvers:
        solver.communicate()
    ours, theirs = sum(times[2::2]), sum(times[3::2])  # the first board loads the tables
    report_ratio(f"solving {count:,} {side}x{side} boards", ours, theirs, "s")


def stats(tree: Path) -> Figures:
    store_games(10_000)
    seconds = median(cost("stats", tree=tree).wall for _ in range(5))
    return {(STATS, "ms"): seconds}


def compare(measure: Callable[[Path], Figures], released: Path, turns: int) -> None:
    ours, theirs, data = list[Figures](), list[Figures](), os.environ["XDG_DATA_HOME"]
    for _ in range(turns):
        for results, tree in ((ours, ROOT), (theirs, released)):
            os.environ["XDG_DATA_HOME"] = f"{data}/{tree.name}"  # the formats differ
            results.append(measure(tree))
    os.environ["XDG_DATA_HOME"] = data
    for name, unit in ours[0]:
        # The machine's pace drifts, so each turn has a ratio of its own.
        pairs = [(a[name, unit], b[name, unit]) for a, b in zip(ours, theirs, strict=True)]
        middle = sorted(pairs, key=lambda pair: pair[0] / pair[1])[turns // 2]
        report_ratio(name, *middle, unit, LIMITS.get(name, ""))


def run(flags: Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", flags.release, "puzzle"], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        compileall.compile_dir(folder, quiet=1)
        for measure, turns in ((start, 151), (keys, 21), (tables, 11), (stats, 7)):
            compare(measure, Path(folder), turns)
        race(3, 2000, Path(folder))
        race(4, 300, Path(folder))
