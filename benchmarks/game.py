"""Start-up, keys, output and memory."""

import re
from argparse import Namespace
from statistics import median

from benchmarks.boards import random_boards
from benchmarks.measure import (
    LARGE_WINDOW,
    USUAL_WINDOW,
    Window,
    baseline,
    peak_megabytes,
    percentile,
    report,
    report_ratio,
    report_time,
)
from tests.support.helpers import after, wander


def first_frame() -> None:
    starts, bases = [], []
    for _ in range(40):
        bases.append(baseline(1))
        with Window() as window:
            starts.append(window.start_time)
    # The limit is against the release, in release.py.
    report_time("start to first frame", median(starts), base=median(bases))


def keys(side: int, size: tuple[int, int], time_limit: float, byte_limit: int) -> None:
    board = str(random_boards(side, 1)[0])
    with Window("--board", board, "--no-animation", size=size) as window:
        times, outputs = window.play(wander(board, 1000))
        memory = peak_megabytes(window.proc("status"))
    clears = sum(b"[2J" in output or b"[J" in output for output in outputs)
    name = "{0}x{0} at {1}x{2}".format(side, *size)
    report_time(f"{name}: key to frame, p99", percentile(times, 99), time_limit)
    most = f"{max(map(len, outputs))} B, {clears} clears"
    report(
        f"{name}: most output, no animation", most, f"{byte_limit} B, none" if byte_limit else ""
    )
    report(f"{name}: peak memory", f"{memory:.1f} MB", "25 MB" if size == USUAL_WINDOW else "")


def key_cost_after(count: int) -> tuple[float, float]:
    """The median seconds of a key, and the mean kB that it writes, late in a 10x10 game."""
    board = str(random_boards(10, 1)[0])
    earlier = wander(board, count)
    with Window("--board", board, "--no-animation") as window:
        for first in range(0, count, 200):
            window.press(earlier[first : first + 200])
        while window.listen(0.2) > 100:  # more than the clock writes
            pass
        before = _written(window)
        times, _ = window.play(wander(after(board, earlier), 300))
        return median(times), (_written(window) - before) / len(times) / 1000


def _written(window: Window) -> int:
    return int(re.findall(r"wchar: (\d+)", window.proc("io"))[0])


def idle(seconds: int = 10) -> None:
    with Window("--seed", 42) as window:
        window.press(" ", b"Seed")
        report("idle, clock standing", f"{window.listen(2)} B", "0 B")
        window.press("r")
        window.listen(0.5)  # The slide ends.
        before = int(window.proc("schedstat").split()[0])
        rate = window.listen(seconds) / seconds
        busy = (int(window.proc("schedstat").split()[0]) - before) / 1e9 / seconds
        report("idle, clock running", f"{rate:.0f} B/s, {busy:.2%} CPU", "300 B/s, 1%")


def run(flags: Namespace) -> None:
    first_frame()
    for side, limit in ((3, 0.5), (4, 0.5), (10, 1)):
        keys(side, USUAL_WINDOW, limit, 2000)
    keys(4, LARGE_WINDOW, 0.5, 0)
    (early, few), (late, many) = key_cost_after(200), key_cost_after(20_000)
    report_ratio("key to frame after 20,000 moves / 200", late, early, "ms", "2")
    report_ratio("written for a key after 20,000 moves / 200", many, few, "kB", "2")
    idle()
