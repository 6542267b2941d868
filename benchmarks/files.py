"""Board files and sheets of answers. Times are CPU time."""

import random
import tempfile
import time
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

import tests.support.helpers
from benchmarks.boards import as_lines, random_boards
from benchmarks.measure import cost, report_ratio
from puzzle import solve
from puzzle.classroom.board_file import BoardFile
from puzzle.text.notation import format_moves
from tests.support.file_forms import FORMS

TURNS = 7


def compare(name: str, ours: Callable[[], float], other: Callable[[], float], limit: str) -> None:
    """The machine's pace drifts, so the two take turns, and the median ratio counts."""
    pairs = sorted(((ours(), other()) for _ in range(TURNS)), key=lambda pair: pair[0] / pair[1])
    report_ratio(name, *pairs[TURNS // 2], "ms", limit)


def reading(text: str, times: int = 1) -> Callable[[], float]:
    def measure() -> float:
        began = time.process_time()
        for _ in range(times):
            list(BoardFile(text.split("\n"), None).boards())
        return (time.process_time() - began) / times

    return measure


def growth() -> None:
    boards = random_boards(3, 2000)
    for form in ("canonical", "grid", "after an index", "CSV"):
        texts = [FORMS[form](board.rows, n % 999) for n, board in enumerate(boards)]
        many, few = reading("\n".join(texts)), reading("\n".join(texts[:200]), 10)
        compare(f"{form}: 2,000 boards / 200", many, few, "12")
    for count in (1_500, 30_000):  # within the limit of delimiters, and past it
        long, short = ("17 " * numbers for numbers in (count, count // 10))
        compare(f"a line of {count:,} numbers / a tenth", reading(long), reading(short, 10), "12")
    compare("a word of 90 kB / a tenth", reading("a" * 90_000), reading("a" * 9000, 10), "12")


def marking(file: Path) -> None:
    """Each answer has a detour of its own, and a third of them fail."""
    boards, rng = random_boards(3, 30), random.Random(0)
    shortest = [format_moves(solve(board).moves) for board in boards]
    rows = ["name,board,moves"]
    for n in range(1000):
        moves = shortest[n % 30]
        cut = rng.randrange(len(moves))
        detour = moves[cut] + moves[cut].translate(str.maketrans("UDLR", "DURL"))
        answer = moves[:cut] + detour * (n // 300 + 1) + moves[cut + (rng.random() < 1 / 3) :]
        rows.append(f"Student {n},{boards[n % 30]},{answer}")
    file.write_text("\n".join(rows))
    compare(
        "marking 1,000 answers / solving their 30 boards",
        lambda: cost("check", "--file", file).cpu,
        lambda: cost("solve", stdin=as_lines(boards)).cpu,
        "2",
    )


def sheets(file: Path) -> None:
    """In this process, since the start of a new process would hide the growth."""
    board = "1 2 3/4 5 6/0 7 8"

    def checking(row: str, count: int) -> Callable[[], float]:
        def measure() -> float:
            file.write_text("name,board,moves\n" + "".join(map(row.format, range(count))))
            began = time.process_time()
            tests.support.helpers.run("check", "--file", file)
            return time.process_time() - began

        return measure

    for name, row in [
        ("directions", f"Student {{}},{board},LRLL\n"),
        ("tiles", f"Student {{}},{board},7 left 8 left\n"),
        ("stray quotes", f'Student {{}}",{board},"LL\n'),
    ]:
        compare(f"{name}: 20,000 rows / 2,000", checking(row, 20_000), checking(row, 2000), "12")


def run(flags: Namespace) -> None:
    growth()
    with tempfile.TemporaryDirectory() as folder:
        marking(Path(folder, "class.csv"))
        sheets(Path(folder, "class.csv"))
