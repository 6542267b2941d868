"""The daily, its streak, and its line to share."""

import json
import time
from datetime import datetime, timezone

import pytest

from puzzle.board import Size
from puzzle.deal import deal
from tests.support.helpers import coached, dnfs, locked, posix_only, records, run, store_deal


def test_it_is_the_board_of_todays_seed_and_says_so(headless, set_time):
    window = headless().sees("Daily 3x3 new").press("m→").go_to("Daily").press("\n")
    window.sees("Daily, 29 December", "Seed 20261229").sees_no("already")
    window.sees_board(str(deal(Size(4, 4), 20261229).start))
    for flags in ["--daily"], ["--seed", 20261229]:
        headless(*flags).press(" ").sees("Daily, 29 December")
    for flags in ["--seed", 20261228], ["--daily", "--depth", 3]:
        headless(*flags).press(" ").sees_no("Daily")


def test_a_win_shows_the_streak_and_quitting_prints_a_line_to_share(headless, win_on, set_time):
    win_on("2026-12-28")
    set_time("2026-12-29 12:00")
    window = headless().sees("Today's Daily is waiting. Streak 1 day.").choose("Daily")
    moves = coached(window.board)
    window.press(moves, seconds=0.5).sees("Solved in", "Daily, 29 December", "Streak 2 days")
    window.press("b").sees("Solved already").press(moves).press("m").sees("Daily 3x3 solved")
    window.sees_no("is waiting").press("→").sees("Daily 4x4 new")
    count, seconds = len(moves), (len(moves) - 1) / 2
    line = f"Sliding puzzle daily 2026-12-29, 3x3: {count} moves (par {count}) in {seconds:.2f}s"
    assert [each for each in window.quit() if "daily" in each] == [line]
    assert "daily" not in str(headless("--daily").press(" ").sees("Solved already").quit())


def test_the_line_to_share_owns_up_to_help(headless, set_time):
    window = headless("--daily", "--coach").press(" ")
    window.press(coached(window.board)).sees("solve the next daily with no help")
    assert window.quit()[-1].endswith("s, with help")


@pytest.mark.parametrize("between", ["", "quit", "4"])
def test_an_unfinished_daily_goes_on_and_stays_ranked(headless, set_time, between):
    window = headless().choose("Daily")
    first, *rest = coached(window.board)
    window.press(first)
    if between == "quit":
        window.close()
        window = headless()
    elif between:
        window.press(between + "m←\x1b")
    window.press("" if between == "quit" else "m").sees("Daily 3x3 begun")
    window.choose("Daily").sees("Moves 1").press(rest).sees("New personal best!")
    assert len(records()["games"]) == 1 and dnfs() == []


@pytest.mark.parametrize(
    "days, today, streak",
    [
        (["2026-12-27", "2026-12-28", "2026-12-29"], "2026-12-29", "Streak 3 days"),
        (["2026-12-27", "2026-12-28"], "2026-12-29", "Streak 2 days"),
        (["2026-12-26", "2026-12-27"], "2026-12-29", ""),
        (["2026-12-26", "2026-12-27", "2026-12-29"], "2026-12-29", "Streak 1 day"),
        (["2026-11-29", "2026-11-30", "2026-12-01"], "2026-12-01", "Streak 3 days"),
        (["2026-12-31", "2027-01-01"], "2027-01-02", "Streak 2 days"),
        (["2028-02-28", "2028-03-01"], "2028-03-01", "Streak 1 day"),
    ],
    ids=["today", "yesterday", "lapsed", "missed", "month's end", "year's end", "leap day"],
)
def test_the_streak_counts_days_in_a_row(headless, win_on, set_time, days, today, streak):
    win_on(*days)
    set_time(f"{today} 23:59")
    window = headless().go_to("Daily").sees("calendar." if today in days else "everyone.")
    assert window.shows(streak) if streak else not window.shows("Streak")


def test_any_size_counts_and_a_day_counts_once(headless, win_on):
    win_on("2026-12-28", side=4)
    win_on("2026-12-29", "2026-12-29")
    win_on("2026-12-29", side=2)
    headless().go_to("Daily").sees("solved", "Streak 2 days")


def test_neither_a_past_nor_a_coming_dates_seed_counts(headless, win_on, set_time):
    win_on("2026-12-27", "2026-12-29")
    store_deal(20261228)
    store_deal(20261230)
    headless().go_to("Daily").sees("Streak 1 day")
    set_time("2026-12-31 12:00")
    headless().go_to("Daily").sees_no("Streak")


def test_midnight_brings_a_new_daily_to_an_open_window(headless, set_time):
    set_time("2026-12-29 23:58")
    window = headless().choose("Daily")
    window.press(coached(window.board)).sees("Streak 1 day")
    set_time("2026-12-30 00:00")
    window.choose("Daily").sees("Daily, 30 December", "Seed 20261230").sees_no("already")
    window.press(coached(window.board)).sees("Streak 2 days")
    assert [line[21:31] for line in window.quit()[-2:]] == ["2026-12-29", "2026-12-30"]


@pytest.mark.parametrize("restarts", [False, True])
def test_a_daily_that_was_begun_on_its_day_counts_after_midnight(headless, set_time, restarts):
    window = headless().choose("Daily")
    *moves, last = coached(window.board)
    window.press(moves).press("m").go_to("Daily").sees_no("Streak").press("m")
    set_time("2026-12-30 00:01")
    if restarts:
        window = headless().press("c")
    window.press(last).sees("Solved in", "Daily, 29 December", "Streak 1 day")
    assert "daily 2026-12-29" in window.quit()[-1]


def test_a_daily_whose_first_move_comes_after_midnight_is_an_ordinary_game(headless, set_time):
    window = headless().choose("Daily")
    set_time("2026-12-30 00:01")
    window.press(coached(window.board)).sees("Solved in").sees_no("Daily")
    assert "daily" not in str(window.press("m").go_to("Daily").sees_no("Streak").quit())


@posix_only
def test_a_changed_time_zone_moves_no_win_to_another_day(headless, set_time, monkeypatch):
    def travel(zone, day, hour):
        patch.setenv("TZ", zone)
        time.tzset()
        set_time(datetime(2026, 12, day, hour, tzinfo=timezone.utc).isoformat())

    with monkeypatch.context() as patch:
        for day in 27, 28, 29:
            travel("EAST-13", day - 1, 12)  # There it is one in the morning of `day`.
            store_deal(20261200 + day)
        travel("WEST+10", 28, 20)  # There it is still the 28th.
        headless().choose("Daily").sees("28 December", "Streak 3 days", "in 14 hours")
        travel("WEST+10", 31, 9)  # the 30th, late in the evening
        store_deal(20261230)
        headless().choose("Daily").sees("30 December", "Streak 4 days")
    time.tzset()


def test_z_in_a_continued_daily_undoes_a_move(headless, set_time):
    window = headless().choose("Daily")
    window.press(coached(window.board)[:3] + "2")
    window.press(coached(window.board)).sees("Solved in").press("m").sees("Daily 3x3, 3 moves")
    window.go_to("Daily").press("→\n").sees("Moves 3").press("z").sees("Moves 2", "Daily, ")


def test_an_unfinished_daily_keeps_the_moves_that_wait_for_the_store(headless, set_time, database):
    window = headless().choose("Daily")
    moves = coached(window.board)
    window.press(moves[:3])
    with locked(database):
        window.press(moves[3:9] + "n").choose("Daily").sees("Moves 9").sees_no("Z brings")
    window.press(moves[9:]).sees("New personal best!")
    assert dnfs() == []


def test_an_open_menu_shows_the_new_daily_at_midnight(headless, win_on, set_time):
    win_on("2026-12-29")
    window = headless().sees("Daily 3x3 solved")
    assert window.timeout == 12 * 3600
    set_time("2026-12-30 00:00")
    window.refresh().sees("Daily 3x3 new", "Today's Daily is waiting.")


def test_a_board_that_was_begun_a_day_early_is_not_the_daily(headless, set_time):
    window = headless("--seed", 20261230).press(" ")
    window.press(coached(window.board)[:2])
    set_time("2026-12-30 12:00")
    window.press("m").sees("Daily 3x3 new").choose("Daily").sees("Moves 0", "Daily, 30 December")


def test_stats_has_the_streak_and_todays_lines(headless, win_on):
    assert records()["daily"] == {"streak": 0, "best_streak": 0, "lines": []}
    store_deal(1)
    assert "aily" not in run("stats").stdout.split("Games are kept")[0]
    win_on("2026-12-24", "2026-12-25", "2026-12-26", "2026-12-28", "2026-12-29", "2026-12-29")
    win_on("2026-12-29", side=2)
    lines = headless().choose("Daily").press("←").quit()
    assert records()["daily"] == {"streak": 2, "best_streak": 3, "lines": lines} and len(lines) == 2
    assert [game["daily"] for game in records()["games"]] == [False] + [True] * 7
    assert "\n".join(["Streak 2 days, best 3", *lines]) in run("stats").stdout
    assert json.loads(run("stats", "--json", "--size", 2).stdout)["daily"]["lines"] == lines[:1]


def test_a_dropped_daily_keeps_its_day_but_is_not_ranked(win_on):
    win_on("2026-12-29")
    run("stats", "--drop", 1)
    daily = records()["daily"]
    assert daily["streak"] == 1 and daily["lines"][0].endswith("30.00s, not ranked")


def test_records_marks_the_dailies(headless, win_on):
    win_on("2026-12-28")
    store_deal(20261227)
    window = headless(size=(50, 16)).choose("Records").sees("2026-12-28 daily 30.00")
    assert window.text.count("daily") == 1
