"""Start-up, keys, output and memory."""

import time
from argparse import Namespace
from statistics import median

from benchmarks.measure import Window, baseline, peak_megabytes, percentile, report, report_time
from puzzle.cli import deal
from tests.helpers import wander


def first_frame() -> None:
    starts, bases = [], []
    for _ in range(40):
        bases.append(baseline(1))
        with Window() as window:
            starts.append(window.start_time)
    report_time("start to first frame", median(starts), 4, median(bases))


def keys() -> None:
    for size in (3, 4):
        with Window("--size", str(size), "--seed", "1") as window:
            window.listen(0.3)
            window.press(" ", b"Seed")
            frames = [window.press(key) for key in wander(deal(size, 1).start, 1000)]
            memory = peak_megabytes(window.proc("status"))
        times, outputs = zip(*frames, strict=True)
        clears = sum(b"[2J" in output or b"[J" in output for output in outputs)
        report_time(f"{size}x{size}: key to frame, p99", percentile(times, 99), 0.5)
        most = f"{max(map(len, outputs))} B, {clears} clears"
        report(f"{size}x{size}: most output for a move", most, "600 B, none")
        report(f"{size}x{size}: peak memory", f"{memory:.1f} MB", "20 MB")


def idle(seconds: int = 10) -> None:
    with Window("--seed", "42") as window:
        window.press(" ", b"Seed")
        report("idle, clock standing", f"{window.listen(2)} B", "0 B")
        window.press("r")
        before = int(window.proc("schedstat").split()[0])
        rate = window.listen(seconds) / seconds
        busy = (int(window.proc("schedstat").split()[0]) - before) / 1e9 / seconds
        report("idle, clock running", f"{rate:.0f} B/s, {busy:.2%} CPU", "300 B/s, 1%")


def run(flags: Namespace) -> None:
    first_frame()
    began = time.perf_counter()
    for seed in range(20):
        deal(4, seed)
    report_time("deal", (time.perf_counter() - began) / 20, 3)
    keys()
    idle()
