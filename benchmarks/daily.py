"""The daily's page, with a year of dailies among 10,000 games."""

import os
import sqlite3
from argparse import Namespace
from contextlib import closing
from datetime import date, datetime, time, timedelta
from pathlib import Path
from statistics import median

from benchmarks.measure import Window, cost, report_time
from benchmarks.records import store_games
from puzzle.board import Size, usual_goal
from puzzle.clock import daily_seed
from puzzle.deal import deal_board
from tests.support.helpers import coached

DOWN_TO_DAILY = "\x1b[B\x1b[B"


def store_a_year() -> None:
    store_games(10_000 - 365)
    folder = Path(os.environ["XDG_DATA_HOME"], "puzzle")
    (folder / "settings.json").write_text('{"size": "4x4"}')
    with closing(sqlite3.connect(folder / "games.db")) as db, db:
        for days_before in range(365):
            day = date.today() - timedelta(days_before)
            board = str(deal_board(usual_goal(Size(4, 4)), daily_seed(day)))
            letters = coached(board).upper()
            clock = " ".join(str(200 * move) for move in range(len(letters)))
            noon = int(datetime.combine(day, time(12)).timestamp() * 1000)
            values = noon, board, daily_seed(day), 200 * len(letters), letters, clock
            db.execute("INSERT INTO games VALUES (NULL, ?, 4, ?, ?, ?, 1, NULL, ?, '', ?)", values)
    cost("replay")  # This upgrades the file.


def run(flags: Namespace) -> None:
    store_a_year()
    pages, keys = [], []
    for _ in range(15):
        with Window() as window:
            window.press(DOWN_TO_DAILY, b"Streak 365 days")
            pages.append(window.press("\n", b"Review")[0])
            keys.append(window.press("\x1b[B", b"Step through")[0])
    report_time("Enter to the whole page", median(pages), 20)
    report_time("a key on the page", median(keys))
