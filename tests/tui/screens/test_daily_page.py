"""The daily's page: its calendar, its result, and its three entries."""

import re
import time
from unittest.mock import Mock

import pytest

from puzzle.board import Size
from puzzle.coach import method
from puzzle.deal import deal
from puzzle.records import daily
from puzzle.tui.drawing.frame import Frame, Window
from puzzle.tui.drawing.palette import BACKGROUND, NO_COLOURS
from tests.support.helpers import (
    coached,
    execute,
    locked,
    posix_only,
    run,
    store_deal,
    store_game,
    with_detours,
)

RESULT = "{0} moves (par {0}) in 30.00s"


def board_of(seed, side=3):
    return str(deal(Size(side, side), seed).start)


def result_of(seed, side=3):
    return RESULT.format(len(coached(board_of(seed, side))))


def calendar(window):
    """Return each day's week and weekday as they are drawn, and whether the day is a tile."""
    top, left = window.find("Mo")
    days = {}
    for row in range(top + 1, top + 19):
        for number in re.finditer(r"\d+", window.lines[row][: left + 46]):
            is_tile = window.grid[row][number.start()][1].paper != BACKGROUND
            days[int(number[0])] = (row - top - 1) // 3, (number.start() - left + 2) // 7, is_tile
    return days


def days_won(window):
    return [day for day, (_, _, is_tile) in calendar(window).items() if is_tile]


def share(window):
    window.go_to("Share").press("\n")
    window.app.screen.copy._process.wait(60)
    return window.refresh()


def test_space_after_the_win_opens_the_page_and_share_copies_the_line(headless, win_on, clipboard):
    win_on("2026-12-28")
    win_on("2026-12-29", side=2)
    window = headless().choose("Daily")
    count = len(moves := coached(window.board))
    window.press(moves, seconds=0.5).sees("Space calendar").press(" ")
    result = f"{count} moves (par {count}) in {(count - 1) / 2:.2f}s"
    window.sees("Daily 3x3, 29 December", result, "Streak 2 days, best 2", "in 12 hours")
    assert window.stars == 3 and not clipboard.exists()
    share(window).sees("Copied!").press("↓").sees("Step through").sees_no("Copied")
    assert clipboard.read_text() == f"Sliding puzzle daily 2026-12-29, 3x3: {result}"
    window.press("\x1b").sees("Solved in").press("n").sees("Moves 0").sees_no("Daily")


def test_the_result_is_found_again_after_quitting(headless, win_on):
    win_on("2026-12-29")
    assert headless().sees("Daily 3x3 solved").quit() == []
    window = headless().choose("Daily").sees(result_of(20261229))
    assert window.quit() == [f"Sliding puzzle daily 2026-12-29, 3x3: {result_of(20261229)}"]


def test_without_a_clipboard_it_says_where_the_line_will_be(headless, win_on, clipboard):
    win_on("2026-12-29")
    clipboard.mkdir()  # The stand-in for pyperclip now raises an error.
    window = share(headless().choose("Daily")).sees("printed when you quit").sees_no("Copied")
    clipboard.rmdir()
    share(window).sees("Copied!")


def test_no_key_waits_for_a_stuck_clipboard(headless, win_on, tmp_path, monkeypatch):
    win_on("2026-12-29")
    (tmp_path / "pyperclip.py").write_text("import time; copy = lambda text: time.sleep(60)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr("puzzle.tui.clipboard.PATIENCE_SECONDS", 60)
    window = headless().choose("Daily").press("\n").sees("Copying...")
    process = window.app.screen.copy._process
    assert window.timeout < 1 and window.press("\n").app.screen.copy._process is process
    window.press("↓\n").sees("Move 0 of").quit()
    assert process.poll() is None
    process.kill()
    process.wait()


def test_a_win_at_any_size_marks_its_day_with_help_or_without(headless, win_on, set_time):
    win_on("2026-11-30", "2026-12-01", side=2)
    for day, is_finished in (2, True), (3, False):
        set_time(f"2026-12-0{day} 12:00")
        window = headless("--daily", "--coach").press(" ")
        moves = coached(window.board)
        window.press(moves if is_finished else moves[:-1])
    win_on("2026-12-29")
    assert days_won(headless().choose("Daily")) == [1, 2, 29]


def test_a_win_over_par_has_two_stars(headless, set_time):
    board = board_of(20261229)
    store_game(board, with_detours(board, {"Row 1": 2}), 30, 20261229)
    assert headless().choose("Daily").stars == 2


@pytest.mark.parametrize("flags", [[], ["--ascii"]])
@pytest.mark.parametrize(
    "day, first, last",
    [
        ("2026-08-31", (0, 5, False), (5, 0, True)),
        ("2027-02-28", (0, 0, False), (3, 6, True)),
        ("2028-02-29", (0, 1, False), (4, 1, True)),
        ("2026-12-31", (0, 1, False), (4, 3, True)),
    ],
    ids=["six weeks", "four weeks", "leap day", "year's end"],
)
def test_the_days_stand_under_their_weekdays(headless, win_on, day, first, last, flags):
    win_on(day)
    window = headless(*flags).choose("Daily").sees(f"[{day[-2:]}]", "Q quit")
    days = calendar(window)
    assert list(days) == list(range(1, int(day[-2:]) + 1))
    assert (days[1], days[len(days)]) == (first, last) and window.is_tidy
    assert ("▄" in window.text) != bool(flags)


def test_a_new_year_has_a_new_calendar_and_the_old_streak(headless, win_on):
    win_on("2026-01-02", "2026-12-30", "2026-12-31", "2027-01-01")
    assert days_won(headless().choose("Daily").sees("Streak 3 days, best 3", "1 January")) == [1]


def test_a_missed_day_ends_the_streak_but_not_the_best(headless, win_on):
    win_on("2026-12-25", "2026-12-26", "2026-12-27", "2026-12-29")
    assert days_won(headless().choose("Daily").sees("Streak 1 day, best 3")) == [25, 26, 27, 29]


def test_a_won_day_is_a_tile_even_without_colours(headless, win_on):
    win_on("2026-12-29")
    window = headless().choose("Daily")
    for paint in window.frame.palette.lit, NO_COLOURS.marks:
        papers = [window.grid[y][x][1].paper for y, x in map(window.find, [28, "29]"])]
        assert [paper == paint.face for paper in papers] == [False, True]
        window.terminal.new_frame = lambda: Frame(Window(80, 24), NO_COLOURS, True)
        window.refresh()


def test_the_page_works_out_one_par_and_only_once(headless, win_on, monkeypatch):
    win_on(*(f"2026-12-{day}" for day in range(20, 30)))
    window = headless().go_to("Daily")
    daily._par.cache_clear()
    monkeypatch.setattr(method, "par", spy := Mock(wraps=method.par))
    assert len(days_won(window.press("\n↓↓"))) == 10 and spy.call_count == 1


@pytest.mark.parametrize("size", [(78, 24), (80, 20), (50, 16), (30, 10)])
def test_a_small_window_has_the_words_alone(headless, win_on, size):
    win_on("2026-12-29")
    window = (
        headless(size=size).choose("Daily").sees("Daily 3x3", result_of(20261229), "Play again")
    )
    assert share(window).sees("Copied!").sees_no("Mo ").is_tidy


@pytest.mark.parametrize("lock", ["never", "from the retry", "from the start"])
def test_help_after_the_win_changes_nothing(headless, set_time, database, lock):
    """The first win is itself a second attempt, so its rank cannot show that it had no help."""
    store_deal(1)
    window = headless().choose("Daily")
    moves = coached(window.board)
    first_attempt = moves[0] + "b"
    window.press("" if lock == "from the start" else first_attempt)
    with locked(":memory:" if lock == "never" else database):
        window.press(first_attempt if lock == "from the start" else "")
        window.press(moves + " m").sees_no("Continue").press("m").sees(", not ranked")
        window.go_to("Play again").press("\n").sees("Solved already").press("h" + moves + " ")
        assert window.sees(", not ranked").stars == 3
    assert window.refresh().quit()[-1].endswith("s, not ranked")
    assert headless().choose("Daily").sees(", not ranked").stars == 3


@pytest.mark.parametrize("keys", ["h{0}b", "{0}bh", "{0}b{0}hz"])
def test_help_before_the_win_shows_even_in_a_second_attempt(headless, set_time, keys):
    window = headless().choose("Daily")
    moves = coached(window.board)
    assert window.press(keys.format(moves[0]) + moves + " ").sees(", with help").stars == 1
    assert headless().choose("Daily").sees(", with help").stars == 1


@pytest.mark.parametrize("moves_before_lock", [0, 3])
@pytest.mark.parametrize("is_saved_at_last", [False, True])
def test_a_win_counts_while_the_store_is_locked(
    headless,
    win_on,
    set_time,
    database,
    clipboard,
    monkeypatch,
    moves_before_lock,
    is_saved_at_last,
):
    monkeypatch.setattr("puzzle.records.database.LONG_TIMEOUT", 0)
    win_on("2026-12-27", "2026-12-28")
    set_time("2026-12-29 12:00")
    window = headless().choose("Daily")
    moves = coached(window.board)
    window.press(moves[:moves_before_lock])
    with locked(database):
        window.press(moves[moves_before_lock:] + "m").sees("Daily 3x3 solved")
        assert days_won(window.choose("Daily").sees("Streak 3 days")) == [27, 28, 29]
        line = share(window) and clipboard.read_text()
        assert re.fullmatch(rf"Sliding .*: {len(moves)} moves \(par \d+\) in [\d.]+s", line)
        window.go_to("Review").press("\n").sees(f"of {len(moves)}").press("\x1b")
        if not is_saved_at_last:
            assert window.quit()[-1] == line
            return
    window.refresh().press("\n").sees(f"of {len(moves)}")
    assert window.quit()[-1] == headless().choose("Daily").quit()[-1] == line


def test_a_second_attempt_is_not_called_ranked_while_the_store_is_locked(
    headless, set_time, database
):
    store_deal(1)
    window = headless().choose("Daily")
    moves = coached(window.board)
    with locked(database):
        window.press(moves[0] + "b" + moves + " ").sees(", not ranked")


@pytest.mark.parametrize(
    "flags, seconds, ending", [(["--coach"], 0.1, "with help"), ([], 0, "not ranked")]
)
def test_help_and_speed_count_while_the_store_is_locked(
    headless, set_time, database, flags, seconds, ending
):
    store_deal(1)
    window = headless("--daily", *flags).press(" ")
    with locked(database):
        window.press(coached(window.board) + " ", seconds).resize(50, 16).sees(f"s, {ending}")


def test_the_first_win_may_be_the_second_attempt(headless, set_time):
    window = headless().choose("Daily")
    moves = coached(window.board)
    line = window.press(moves[0] + "b" + moves).quit()[-1]
    window = headless().choose("Records").press("↓\n").sees("Moves 1")
    assert window.press(moves[1:], seconds=1).sees("Solved in").quit()[-1] == line


def test_a_rectangles_result_is_found_again(headless, set_time):
    window = headless("--daily", "--size", "3x2").press(" ")
    window.press(coached(window.board))
    store_deal(20261229)
    headless().choose("Daily").press("←").sees("Daily 3x2")


def test_another_windows_win_comes_first(headless, set_time, database, monkeypatch):
    monkeypatch.setattr("puzzle.records.database.LONG_TIMEOUT", 0)
    store_deal(1)
    in_menu, in_game = headless().sees("Daily 3x3 new"), headless().choose("Daily")
    store_deal(20261229)
    in_menu.refresh().sees("Daily 3x3 solved").choose("Daily").sees(result_of(20261229))
    with locked(database):
        assert in_game.press(coached(in_game.board)).quit()[-1].endswith(result_of(20261229))


def test_an_unreadable_store_gives_no_rank_and_no_streak(headless, win_on, set_time, database):
    win_on("2026-12-28", "2026-12-29")
    ((version,),) = execute(database, "PRAGMA user_version")
    execute(database, f"PRAGMA user_version = {version + 1}")
    window = headless().choose("Daily")
    window.press("h" + coached(window.board)).sees_no("Streak")
    window.press(" ").sees("earlier games cannot").sees_no("Streak")
    assert days_won(window) == [29]
    other = headless().choose("Daily")
    other.press(coached(other.board) + " ").sees(", not ranked")
    execute(database, f"PRAGMA user_version = {version}")
    window.wait(1).sees(result_of(20261229), "Streak 2 days")
    assert days_won(window) == [28, 29] and window.stars == 3


def test_another_size_is_played_or_shown(headless, win_on, clipboard):
    win_on("2026-12-29")
    window = headless().choose("Daily").press("→").sees("Play ← 4x4 → new", "Daily 3x3")
    window.go_to("Play").press("←←\n").sees("Daily, 29 December").sees_board(board_of(20261229, 2))
    share(window.press(coached(window.board) + " ").sees("Daily 2x2", "Play again"))
    share(window.press("→").sees("Daily 3x3", result_of(20261229)).sees_no("Copied"))
    assert "3x3" in clipboard.read_text()
    assert [line[33:36] for line in window.quit()[-2:]] == ["2x2", "3x3"]


def test_review_opens_the_first_win_and_not_a_retry(headless, win_on):
    win_on("2026-12-29")
    board = board_of(20261229)
    moves = coached(board)
    store_game(board, with_detours(board, {"Row 1": 2}), 5, 20261229)
    headless().choose("Daily").sees(result_of(20261229)).go_to("Review").press("\n").sees(
        f"of {len(moves)}"
    )


@pytest.mark.parametrize(
    "now, wait",
    [("00:00", "24 hours"), ("16:50", "7 hours"), ("23:00", "1 hour"), ("23:59:30", "1 minute")],
)
def test_it_counts_down_to_the_next_board(headless, win_on, set_time, now, wait):
    win_on("2026-12-29")
    set_time(f"2026-12-29 {now}")
    assert 0 < headless().choose("Daily").sees(f"A new board in {wait} Share").timeout <= 60


@posix_only
def test_the_count_allows_for_a_change_of_the_clocks(headless, win_on, set_time, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "GMT0BST,M3.5.0/1,M10.5.0")
        time.tzset()
        win_on("2026-10-25")
        set_time("2026-10-25 00:00")
        window = headless().choose("Daily")
    time.tzset()
    window.sees("A new board in 25 hours")


def test_a_win_after_midnight_has_its_page_and_leads_to_the_new_board(headless, set_time):
    set_time("2026-12-31 23:59")
    window = headless().choose("Daily")
    *moves, last = coached(window.board)
    window.press(moves)
    set_time("2027-01-01 00:00:10")
    window.press(last + " ").sees("31 December", "Streak 1 day", "board is waiting")
    assert days_won(window) == [31]
    window.go_to("Play").sees("Play ← 3x3 → new").press("\n").sees("Daily, 1 January")


@pytest.mark.parametrize(
    "change", ["seed = NULL", "seed = 20261332", "seed = 1e30", "size = 'x'", "moves = 5"]
)
def test_a_damaged_row_is_passed_over(headless, win_on, database, change):
    win_on("2026-12-28", "2026-12-29")
    execute(database, f"UPDATE games SET {change} WHERE id = 1")
    window = headless().choose("Daily").sees("Streak 1 day")
    assert days_won(window) == [29]
    assert window.choose("Records").text.count("daily") == 1
    assert run("replay", 1, "--plain").returncode != 0


def test_a_damaged_board_has_no_par_and_no_review(headless, win_on, database):
    win_on("2026-12-29")
    execute(database, "UPDATE games SET start = '2 1 3/4 5 6/7 8 0'")
    headless().choose("Daily").sees("moves in 30.00s").press("↓\n").sees("This game is damaged.")
