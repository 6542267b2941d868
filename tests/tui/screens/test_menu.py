"""The menu, and the lists of drills and of records."""

import random
import sys
import threading
from math import inf
from unittest.mock import Mock

import pytest

from puzzle.board import Size
from puzzle.deal import deal
from puzzle.records import rows
from puzzle.text.notation import format_moves
from puzzle.tui.terminal.keys import Pointer
from tests.support.helpers import (
    LL_WINS,
    SEED_42,
    SEED_42_4X4,
    SOLVED_3,
    SOLVED_4,
    after,
    execute,
    records,
    run,
    solution,
    store_game,
    store_solves,
    sweep,
    with_detours,
)

ENTRIES = "New game", "Levels", "Daily", "Lessons", "Drill", "Records", "Settings"
# For each screen: the command, the keys that lead on to the screen, and words that it shows.
SCREENS = {
    "opening": (["--size", 3], "", "Press any key"),
    "game": (["--board", SEED_42], "r", "Moves 1"),
    "pause": (["--board", SEED_42], "rp", "Paused"),
    "win": (["--board", LL_WINS], "ll", "Solved in"),
    "help": ([], "?", "Back one screen"),
    "review": (["replay", "--moves", "LL"], "→", "Move 1 of 2"),
    "drill": (["drill", "row1", "--size", 4, "--seed", 42], "r", "Moves 1"),
    "card": (["learn"], "", "Goal"),
    "lesson": (["learn"], " ", "Demonstration"),
    "settings": ([], "m↑ ", "Letter keys"),
}


@pytest.mark.parametrize("screen", SCREENS)
def test_m_opens_it_from_any_screen_and_escape_goes_back(headless, screen):
    command, keys, words = SCREENS[screen]
    window = headless(*command).press(keys).sees(words, "M menu")
    window.press("m").sees(*ENTRIES, "Enter select").press("\x1b").sees(words)
    window.choose("New game").sees("Moves 0").sees_no("Esc back")


def test_it_pauses_a_game_and_hides_its_tiles(headless, set_time):
    window = headless("--board", SEED_42).press("rm").wait(9).sees("Continue 3x3, 1 move")
    assert window.sees_board(SOLVED_3).timeout == 12 * 3600  # until the next daily
    window.press("\n").sees("Moves 1", "0:00").wait(1).sees("0:01")
    window.press("pm ").sees_no("Paused").sees_board(after(SEED_42, "r"))


def test_it_stops_g(headless):
    window = headless("--board", SEED_42).press("g").await_solver().press("mm", seconds=0)
    window.wait(9).sees("Moves 0")


@pytest.mark.parametrize("screen", ["opening", "game", "pause", "win"])
def test_in_a_game_escape_only_says_that_m_opens_it(headless, screen):
    command, keys, words = SCREENS[screen]
    headless(*command).press(keys + "\x1b").sees(words, "M opens the menu.")


@pytest.mark.parametrize("keys", ["", "m"], ids=["opening", "menu"])
@pytest.mark.parametrize(
    "label, words",
    [
        ("Continue", "Moves 2"),
        ("New game", "Moves 0"),
        ("Levels", "0 of 90 stars"),
        ("start easy", "0 of 90 stars"),
        ("Daily", "Daily, "),
        ("Lessons", "1 Walk a tile"),
        ("Drill", "Drill a 3x3 stage"),
        ("Records", "Your 3x3 records"),
        ("Settings", "Letter keys"),
    ],
)
def test_an_entry_can_be_clicked(headless, keys, label, words):
    store_game(SEED_42_4X4, "rr", seed=42)
    headless().press(keys).sees("Continue 4x4, 2 moves").click(label).sees(words)


def test_left_and_right_and_clicks_change_the_size_from_2_to_10(headless):
    window = headless("--seed", 42).press("m→").sees("← 4x4 →").sees_board(SOLVED_4)
    window.press("←←←←").sees("← 2x2 →").click("→").click("3x3").sees("← 4x4 →")
    window.click("←").sees("← 3x3 →").press("↓↓" + "→" * 9).sees("Daily ← 10x10 → new")
    window.press("←" * 6 + "\x1b").sees("Press any key").sees_board(SOLVED_4)
    window.press(" ").sees_board(SEED_42_4X4)


def test_another_size_leaves_the_game_in_hand_alone_until_the_next_deal(headless):
    window = headless("--board", SEED_42).press("rm→").sees("Continue 3x3", "← 4x4 →")
    window.press("\n").sees("Moves 1").choose("New game")
    assert len(window.sees("Z brings the last game back.").rows) == 4
    window.press("z").sees_board(after(SEED_42, "r"))


@pytest.mark.parametrize(
    "label, words", [("Drill", "Drill a 4x4"), ("Records", "Your 4x4 records")]
)
@pytest.mark.parametrize("keys", ["→\n", "\n→"], ids=["in the menu", "in the list"])
def test_looking_at_another_size_changes_no_setting_and_no_deal(
    headless, database, label, words, keys
):
    window = headless().press("m").go_to(label).sees(f"{label} ← 3x3 →").press(keys).sees(words)
    window.press("\x1b").sees("New game ← 3x3 →").press("\x1b").sees_board(SOLVED_3)
    assert len(window.press(" n").rows) == 3 and not database.parent.exists()


@pytest.mark.parametrize("command", [["drill", "--size", 4], ["replay", "--moves", "LLL"]])
def test_above_a_drill_or_a_review_the_records_are_of_its_size(headless, command):
    headless(*command).choose("Records").sees("Your 4x4 records")


def test_it_has_the_best_time_that_another_window_has_just_set(headless):
    store_game(SEED_42, solution(SEED_42), seconds=30, seed=42)
    window = headless("--board", SEED_42_4X4).press("3m").sees("best 30.00").press("m")
    board = deal(Size(3, 3), 1).start
    store_game(str(board), solution(str(board)), seconds=20, seed=1)
    window.press("m").sees("best 20.00")


def test_it_works_in_a_small_window(headless):
    window = headless(size=(30, 10)).choose("Settings", "Letter keys").sees("WASD")
    assert window.choose("Lessons").sees("Walk a tile").is_tidy
    window.choose("Drill", "Finish").sees("Finish: Bring")


@pytest.mark.parametrize(
    "keys", ["", " ", " " + "drdrulldruurddlurull"], ids=["none", "deal", "win"]
)
def test_without_an_unfinished_game_there_is_no_entry_to_continue(headless, keys):
    window = headless("--seed", 42).press(keys).sees_no("Continue").press("m").sees_no("Continue")
    assert window.chosen == "New game"


def test_continuing_from_it_with_the_coach_on_is_help(headless):
    store_game(SEED_42, "rd", seed=42)
    headless("--coach").choose("Continue").sees("Row 1").close()
    assert not records()["games"][0]["ranked"]


def test_the_way_back_is_short_however_long_the_way_there(headless):
    window = headless()
    for _ in range(9):
        window.choose("Lessons", "1").press(" ").choose("Drill", "Row 1").press("?")
    assert len(window.app.screens) <= 8


def store_solves_with_a_weak_column():
    for seed in range(4):
        board = str(deal(Size(4, 4), seed).start)
        store_game(board, with_detours(board, {"Column 1": 40}), 30, seed)


def test_the_drills_are_the_sizes_stages_with_the_one_to_practise_marked(headless):
    store_solves_with_a_weak_column()
    window = headless("--size", 4).choose("Drill")
    window.sees("Row 1 Column 1 practise this Row 2 Column 2 Finish", "Practise Column 1: it loses")
    assert [row[0] for row in window.press("↓").rows] == [1, 5, 9, 13]
    window.press("\n").sees("Column 1: Bring", "Moves 0").press("\x1b").sees("Drill a 4x4")
    headless().choose("Drill").sees("Row 1 Column 1 Finish", "No stage stands out.")


def test_a_long_list_scrolls_round_the_chosen_entry(headless):
    window = headless("--size", 10, size=(51, 16)).choose("Drill").sees("1 of 17").sees_no("Finish")
    assert window.press("↑").sees("17 of 17").sees_no("Row 1").chosen == "Finish"
    window.click("Row 8").sees("Row 8: Bring")


def test_the_wheel_and_the_page_keys_move_the_choice_and_stop_at_the_ends(headless):
    window = headless("--size", 10, size=(51, 16)).choose("Drill")
    shown = window.text.count("Row") + window.text.count("Column")
    for key, place in [
        ("wheel up", 1),
        ("wheel down", 2),
        ("page down", 2 + shown),
        ("page down", 17),
        ("wheel down", 17),
        ("wheel up", 16),
        ("page up", 16 - shown),
        ("home", 1),
        ("end", 17),
    ]:
        window.press([key]).sees(f"{place} of 17")


@pytest.mark.parametrize(
    "keys, words", [("", "Press any key"), (" x", "Wrong command!"), ("?", "Back one screen")]
)
def test_outside_a_list_the_wheel_is_no_key(headless, keys, words):
    headless("--seed", 42).press([*keys, "wheel up", "wheel down"]).sees(words)


def test_in_a_game_the_page_keys_are_no_wrong_command(headless):
    headless("--board", SEED_42).press(["page down"]).sees_no("Wrong").sees("Moves 0")


def test_a_digit_opens_that_lesson(headless):
    window = headless().choose("Lessons").press("09").sees("Lessons: 0 of 8")
    window.press("?").sees("A digit opens").sees_no("A new game").press("\x1b")
    window.press("8").sees("Lesson 8 of 8").press("\x1b3").sees("Lesson 3 of 8")


def test_the_records_have_the_figures_that_stats_prints(headless):
    store_solves([*range(20, 32), 9.5])
    store_game(SEED_42_4X4, "rr", seed=42)
    window = headless().sees("Records best 9.50").choose("Records")
    window.sees("Your 3x3 records: 13 solved, 13 ranked", "▄").sees_no("unfinished")
    printed = [line.split() for line in run("stats", "--size", 3).stdout.splitlines()]
    for name in "time", "best", "current":
        row = next(row for row in printed if row[0] == name)
        assert [cell for cell in row if cell not in ("ao100", "-")] in map(str.split, window.lines)
    window.sees("9.50 to 31.00").resize(50, 16).sees("ao12", "last 13").sees_no("tiles/s")
    assert window.is_tidy


def test_a_beginners_records_have_no_empty_columns(headless):
    store_solves([20, 10])
    window = headless().choose("Records").sees("time moves tiles/s best 10.00").sees_no("ao")
    window.sees_no(" - ")


def test_enter_reviews_an_earlier_game_and_escape_comes_back_to_it(headless):
    store_game(LL_WINS, "dull")
    store_game(LL_WINS, "ll")
    window = headless().choose("Records").sees("For a ranked time", "2 moves not ranked")
    window.press("↓\n").sees("Move 0 of 4").press("\x1b↑\n").sees("Move 0 of 2")


def test_records_without_a_game_take_any_key(headless, database):
    headless().choose("Records").press(["end", *"↑↓\n"]).sees("0 solved", "Levels and").sees_no(
        "Enter"
    )
    assert not database.exists()


def test_a_damaged_game_is_named_so_and_a_store_that_cannot_be_read_too(headless, database):
    store_game(LL_WINS, "ll")
    execute(database, "UPDATE games SET moves = 'RR'")
    window = headless().choose("Records").press("\n").sees("2 moves damaged")
    execute(database, "PRAGMA user_version = 99")
    window.choose("Records").sees("Your 3x3 records", "newer version")


def test_no_key_waits_while_the_records_are_read(headless, monkeypatch):
    store_solves([5])
    may_go_on, read = threading.Event(), rows.summaries
    monkeypatch.setattr(rows, "summaries", lambda db: may_go_on.wait(60) and read(db))
    window = headless().press("m↑↑\n")
    assert window.sees("Reading your games...").timeout < 0.1
    window.press("?").sees("Back one screen").press("\x1b")
    may_go_on.set()
    assert window.await_reading().sees("1 solved").timeout == inf


def test_one_read_serves_all_sizes(headless, monkeypatch):
    store_solves([5])
    may_go_on, read = threading.Event(), Mock(wraps=rows.summaries)
    monkeypatch.setattr(rows, "summaries", lambda db: may_go_on.wait(60) and read(db))
    window = headless().press("m↑↑\n" + "→" * 7 + "←" * 7)
    may_go_on.set()
    window.await_reading().sees("1 solved").press("→").sees("4x4 records: 0 solved")
    assert read.call_count == 1


def test_reads_of_the_records_take_turns(headless, monkeypatch):
    may_go_on, entries = threading.Event(), []
    monkeypatch.setattr(
        rows, "summaries", lambda db: entries.append(db) or (may_go_on.wait(60) and ([], 0))
    )
    window = headless().press("m↑↑\n\x1b\n\x1b\n")
    window.app.screen.reading.join(0.2)
    assert len(entries) <= 1
    may_go_on.set()
    window.await_reading().sees("0 solved")


def test_quitting_does_not_wait_for_the_records(start):
    script = """if True:
        import threading, puzzle.records.rows
        puzzle.records.rows.summaries = lambda db: threading.Event().wait()
        import puzzle.__main__"""
    player = start(program=[sys.executable, "-c", script]).sees("Press any key").press("muu\r")
    player.sees("Reading your games").press("q").ends()


@pytest.mark.parametrize(
    "size", sweep([(50, 16), (57, 30), (80, 16), (200, 55)], [(50, 16)]), ids=str
)
def test_every_list_is_whole_in_any_window(headless, size):
    store_solves_with_a_weak_column()
    window = headless("--size", 4, size=size).press("m")
    assert window.sees(*ENTRIES).is_tidy
    last_words = "8 A whole 4x4", "Finish", "ranked", "Clock"
    for label, words in zip(ENTRIES[3:], last_words, strict=True):
        assert window.choose(label).sees(words, "Esc back", "Q quit").is_tidy


@pytest.mark.parametrize("seed", sweep(range(8), quick=[0]))
def test_random_keys_and_clicks_through_the_lists_lose_no_move(headless, seed):
    rng, window = random.Random(seed), headless("--seed", seed).stall_solver()
    played, seen = {}, set()
    for _ in range(700):
        if rng.random() < 0.02:
            window.resize(*rng.choice([(80, 24)] * 4 + [(50, 16), (24, 8), (120, 40)]))
        click = Pointer(rng.randrange(14), rng.randrange(50, 70), pressed=True)
        window.press([rng.choice([*"↑↓" * 4, *"←→mm\n\n\n\x1bznb3?", click])]).await_reading()
        seen.add(type(window.app.screen).__name__)
        if (game := window.app.games.game).started:
            game_id = window.app.session.store.receipts[game].row.id
            played[game_id] = format_moves(game.moves)
    assert window.close() == [] and seen > {"GameScreen", "Menu", "HelpScreen"}
    assert {game["id"]: game["moves"] for game in records()["games"]} == played != {}


@pytest.mark.parametrize("key", "hg")
@pytest.mark.parametrize("entry", ["New game", "Daily"])
def test_no_hint_follows_the_player_into_another_game(headless, key, entry):
    window = headless("--seed", 42).press(" " + key).await_solver().choose(entry).await_solver()
    assert not window.sees_no("Hint").arrow


def test_the_records_step_through_the_rectangles_that_were_played(headless):
    store_game("1 2 3/4 0 5", "r")
    window = headless().choose("Records").press("←").sees("Your 3x2 records", "unfinished")
    window.press("←").sees("Your 2x2 records").press("→\n").sees("Moves 1")


def test_the_arrows_in_the_footer_can_be_clicked(headless):
    window = headless()
    for character in "↓↓↓↑→":
        window.press([Pointer(23, window.lines[23].index(character), pressed=True)])
    window.sees("Daily ← 4x4 →")
