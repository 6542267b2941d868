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
from puzzle.tui.drawing.month import days_of_month
from tests.support.helpers import coached

DOWN_TO_DAILY = "\x1b[B\x1b[B"


def store_a_year() -> None:
    """The year ends with this month's last day, so that the calendar is full."""
    store_games(10_000 - 365)
    folder = Path(os.environ["XDG_DATA_HOME"], "puzzle")
    (folder / "settings.json").write_text('{"size": "4x4"}')
    with closing(sqlite3.connect(folder / "games.db")) as db, db:
        for days_before in range(365):
            day = days_of_month(date.today())[-1] - timedelta(days_before)
            board = str(deal_board(usual_goal(Size(4, 4)), daily_seed(day)))
            letters = coached(board).upper()
            clock = " ".join(str(200 * move) for move in range(len(letters)))
            noon = int(datetime.combine(day, time(12)).timestamp() * 1000)
            values = noon, board, daily_seed(day), 200 * len(letters), letters, clock
            db.execute("INSERT INTO games VALUES (NULL, ?, 4, ?, ?, ?, 1, NULL, ?, '', ?)", values)
    cost("replay")  # This upgrades the file.


def run(flags: Namespace) -> None:
    store_a_year()
    menus, pages, keys = [], [], []
    for _ in range(15):
        with Window() as window:
            menus.append(window.start_time + window.press(DOWN_TO_DAILY, b"Streak")[0])
            seconds, output = window.press("\n", b"Review")
            assert output.count(b"***") == len(days_of_month(date.today()))
            pages.append(seconds)
        with Window() as window:
            window.press(DOWN_TO_DAILY, b"Streak")
            os.write(window.master, b"\n")
            window.wait_for(b"Review")
            window.listen(0.01)  # By now the game is busy with some day's par.
            keys.append(window.press("?", b"first win")[0])
    report_time("from the start to the menu's streak", median(menus))
    report_time("Enter to the daily's page, with every day's stars", median(pages), 20)
    report_time("the slowest of 15 keys meanwhile", max(keys))
