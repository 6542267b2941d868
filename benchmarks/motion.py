"""Slides: how soon they begin, what they send, and that a fast player never waits for them."""

import os
import time
from argparse import Namespace
from statistics import median

from benchmarks.boards import random_boards
from benchmarks.measure import (
    LARGE_WINDOW,
    QUIET,
    USUAL_WINDOW,
    Window,
    percentile,
    report,
    report_time,
)
from tests.support.helpers import wander

BOARD = str(random_boards(4, 1)[0])
KEY_RATES = 30, 11  # a second; at the slower rate, every key has a whole slide
SECONDS, LINK_RATE = 10, 100_000  # of keys; bytes a second


def slides(size: tuple[int, int]) -> None:
    times, sizes, frame_counts = [], [], []
    with Window("--board", BOARD, size=size) as window:
        window.listen(0.3)
        for letter in wander(BOARD, 200):
            seconds, output = window.press(letter)
            frames = [output]
            while more := window.read(0.05):
                while rest := window.read(QUIET):
                    more += rest
                frames.append(more)
            times.append(seconds)
            sizes.append(sum(map(len, frames)))
            frame_counts.append(len(frames))
    name, is_usual = "4x4 at {}x{}".format(*size), size == USUAL_WINDOW
    report_time(f"{name}: key to first frame, p99", percentile(times, 99), 0.5)
    report(f"{name}: most output for a slide", f"{max(sizes)} B", "8000 B" if is_usual else "")
    counts = f"{median(frame_counts):.0f}, and {min(frame_counts)} at worst"
    report(f"{name}: frames in a slide", counts, "4 or more" if is_usual else "")


def slow_link(size: tuple[int, int], key_rate: int) -> None:
    """The link takes all output at once, as ssh does, and delivers it at its own rate."""
    with Window("--board", BOARD, size=size) as window:
        window.listen(0.3)
        began = delivered = time.perf_counter()
        letters = list(wander(BOARD, key_rate * SECONDS))
        for number, letter in enumerate(letters, 1):
            os.write(window.master, letter.encode())
            last_key = time.perf_counter()
            end = began + number / key_rate + (0.5 if number == len(letters) else 0)
            while (left := end - time.perf_counter()) > 0:
                # Output of a few bytes is only the clock, which ticks after the last key too.
                if len(output := window.read(left)) > 50:
                    delivered = max(delivered, time.perf_counter()) + len(output) / LINK_RATE
    name = "4x4 at {}x{}: slow link, lag at {} keys/s".format(*size, key_rate)
    report(name, f"{(delivered - last_key) * 1000:.0f} ms", "200 ms")


def run(flags: Namespace) -> None:
    for size in USUAL_WINDOW, LARGE_WINDOW:
        slides(size)
        for key_rate in KEY_RATES:
            slow_link(size, key_rate)
