"""A key in a lesson, and dealing a case."""

import time
from argparse import Namespace

from benchmarks.coach import with_slips
from benchmarks.measure import Window, percentile, report_time
from puzzle.coach.coach import Progress
from puzzle.practice.lessons import NUMBERS, Course


def run(flags: Namespace) -> None:
    keys, deals = [], []
    for number in NUMBERS:
        for seed in range(3):
            course = Course(number, seed, Progress(), time.monotonic)
            with Window("learn", number, "--seed", seed) as window:
                window.press(" e" if course.lesson.is_exam else "g", b"undo")
                keys += window.play(with_slips(course.coach, 0.1))[0]
                deals += window.play("n" * 20)[0]
    report_time(f"key to frame with slips, p99 of {len(keys):,}", percentile(keys, 99), 0.5)
    report_time(f"N to a new case, p99 of {len(deals)}", percentile(deals, 99), 3)
    report_time("the slowest of those", max(deals), 3)
