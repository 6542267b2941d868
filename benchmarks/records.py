"""The game, its menu and `puzzle stats` with many stored games."""

import os
import shutil
import sqlite3
import time
from argparse import Namespace
from collections import defaultdict
from contextlib import closing
from itertools import product
from pathlib import Path
from statistics import median

from benchmarks.coach import game_of_150_moves
from benchmarks.measure import Window, cost, peak_megabytes, report, report_ratio, report_time
from puzzle.records.migrations import MIGRATIONS


def store_games(count: int) -> None:
    """Replace the store by one of version 1, with ranked 4x4 wins of 150 moves."""
    folder = Path(os.environ["XDG_DATA_HOME"], "puzzle")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    board, letters = game_of_150_moves()
    clock = " ".join(str(130 * move) for move in range(len(letters)))
    with closing(sqlite3.connect(folder / "games.db")) as db, db:
        db.executescript(";".join([*MIGRATIONS[0], "PRAGMA user_version = 1"]))
        db.executemany(
            "INSERT INTO games VALUES (NULL, ?, 4, ?, ?, ?, 1, NULL, ?, '', ?)",
            ((n, str(board), n, 20_000 + n * 7919 % 60_000, letters, clock) for n in range(count)),
        )


def first_key() -> float:
    """Pressed on the first frame, with a seed that no stored game has."""
    times = []
    for _ in range(15):
        with Window("--size", 4, "--seed", 10**9) as window:
            times.append(window.press(" ", b"Seed")[0])
    return median(times)


def menu_and_records() -> None:
    to_menu, to_records, keys, in_game, after_records = [], [], [], [], []
    for _ in range(15):
        with Window("--size", 4) as window:
            window.press(" udlr", b"Seed")
            window.listen(0.3)
            in_game.append(peak_megabytes(window.proc("status")))
            to_menu.append(window.press("m", b"Settings")[0])
            window.press("uu")
            began = time.perf_counter()
            os.write(window.master, b"\n")
            window.wait_for(b"ao100")
            to_records.append(time.perf_counter() - began)
            window.listen(0.1)
            after_records.append(peak_megabytes(window.proc("status")))
            window.press("m", b"Settings")
            window.press("uu\n", b"Reading")
            while "Threads:\t1\n" not in window.proc("status"):  # The help opens and closes.
                keys.append(window.press("?")[0])
    report_time("M to the menu, on 10,000 games", median(to_menu), 1)
    report_time("Enter to the Records", median(to_records), 20)
    report_time(f"a key meanwhile, the median of {len(keys)}", median(keys))
    report_time("the slowest of those", max(keys))
    report("peak memory in a game", f"{max(in_game):.1f} MB", "25 MB")
    report("the same after the Records", f"{max(after_records):.1f} MB")


def deal_and_menu() -> None:
    """The stores take turns. The difference between the two small ones is the noise."""
    data = os.environ["XDG_DATA_HOME"]
    counts = {"large": 100_000, "small": 100, "small again": 100}
    for name, count in counts.items():
        os.environ["XDG_DATA_HOME"] = f"{data}/{name}"
        store_games(count)
        cost("replay")  # This upgrades the file.
    times = defaultdict[tuple[str, str], list[float]](list)
    for _, name in product(range(25), counts):
        os.environ["XDG_DATA_HOME"] = f"{data}/{name}"
        with Window("--size", 4) as window:
            window.press(" udlr", b"Seed")
            window.listen(0.2)
            times["a deal", name].append(window.press("n", b"continue")[0])
            times["M", name].append(window.press("m", b"Settings")[0])
    os.environ["XDG_DATA_HOME"] = data
    for key in "a deal", "M":
        large, small, again = (median(times[key, name]) for name in counts)
        report_ratio(f"{key}, with 100,000 games / 100", large, small, "ms", "the noise")
        report_ratio("the noise: with 100 games / 100", again, small, "ms")


def run(flags: Namespace) -> None:
    on_none = first_key()
    store_games(10_000)
    report_time("puzzle stats on 10,000 games", median(cost("stats").wall for _ in range(7)), 30)
    menu_and_records()
    store_games(100_000)
    report_ratio("first key with --seed, 100,000 games / none", first_key(), on_none, "ms", "2")
    deal_and_menu()
