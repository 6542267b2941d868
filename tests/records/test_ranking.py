"""Which games are ranked, and what continuing brings back."""

import json
from contextlib import nullcontext

import pytest

from tests.support.helpers import (
    LL_WINS,
    SEED_42,
    SEED_42_4X4,
    Clock,
    after,
    execute,
    locked,
    records,
    run,
    solution,
    store_game,
    store_solves,
    wander,
)

WIN = "drdrulldruurddlurull"  # on SEED_42
HELPED, REPEAT = "Solved with help", "you had moved on this board before."


def test_beating_an_earlier_record_is_a_new_personal_best(deal):
    store_solves([5, 3])
    deal().press(WIN).sees("1.90s", "New personal best!")


@pytest.mark.parametrize(
    "keys",
    ["h", "\t", "gx", "erez", "egxe", "rzeyez", "rhz", "rbhzz", "rbgxzz", "reez", "rzee", "rnezez"],
)
def test_any_help_unranks(deal, keys):
    deal().press(keys + WIN).sees(HELPED)
    assert records()["sizes"]["3"]["ranked"] == 0


@pytest.mark.parametrize("keys", ["erez", "reez"])
def test_help_counts_even_if_no_frame_showed_it(deal, keys):
    deal().burst(keys).press(WIN).sees(HELPED)


@pytest.mark.parametrize("keys", ["ee", "eue", "rneezz"])
def test_a_look_at_the_coach_before_the_first_move_is_forgiven(deal, keys):
    deal().press(keys + WIN).sees("New personal best!")


def test_the_coach_is_help_in_a_win_by_one_key_or_by_hovering_alone(headless):
    by_key = headless("--size", 2, "--seed", 14).press(" el")
    by_hovering = headless("--size", "3x2", "--seed", 534, "--hover").press(" e")
    for tile in "*", 4, 5:
        by_hovering.hover(tile)
    for window in by_key, by_hovering:
        window.sees("Solved in", HELPED)


def test_reading_each_move_from_the_coach_is_help(deal):
    deal().press("".join(f"ee{move}" for move in WIN)).sees(HELPED)


def test_continuing_a_game_with_the_coach_on_is_help(headless, deal):
    deal().press(WIN[0]).close()
    headless("--coach").press("ce" + WIN[1:]).sees(HELPED)


def test_the_coach_after_a_win_takes_nothing_from_it(headless):
    headless("--board", LL_WINS).press("lle").close()
    headless("--board", SEED_42).press(WIN).sees("Solved").sees_no("Your first")


@pytest.mark.parametrize("key", "h\tgeb")
def test_a_move_shown_in_the_review_of_an_unfinished_game_is_help(headless, deal, key):
    deal().press(WIN[0]).close()
    review = headless("replay", 1).sees("count as help")
    review.press(key).await_solver()  # It stays open, as if it were killed.
    headless().press("c" + WIN[1:]).sees(HELPED)


def test_a_key_that_does_nothing_in_a_review_is_no_help(headless, deal):
    deal().press(WIN[0]).close()
    headless("replay", "--board", SEED_42, "--moves", "").press("geb").sees("Move 0 of 0").close()
    headless().press("c" + WIN[1:]).sees("New personal best!")


def test_in_a_small_review_the_keys_come_before_the_note_on_help(headless):
    headless("--size", 4, "--seed", 42).press(" r").close()
    headless("replay", 1, size=(50, 16)).sees("Q quit").sees_no("not ranked")


def test_the_review_of_an_unfinished_game_shows_no_move_for_free(headless, deal):
    deal().press("r").close()  # This move loses ground.
    review = headless("replay", 1).press("←↓↑→←np ?x").await_solver().press("p↓").sees_no("Better")
    assert not review.arrow and "Better" not in run("replay", 1).stdout
    headless().press("cz" + WIN).sees("New personal best!")


def test_help_in_the_review_of_a_win_stores_nothing(headless, database):
    headless("replay", "--moves", "LL").press("hevgvb").await_solver().close()
    assert not database.parent.exists()


@pytest.fixture(params=["damaged", "moved"])
def lose_the_file(request, database):
    def lose_the_file(window):
        window.release_file()
        if request.param == "damaged":
            database.write_bytes(b"?" * 9000)
        else:
            database.rename(database.with_name("moved away"))
        return window

    return lose_the_file


@pytest.mark.parametrize(
    "keys, reason", [("h", HELPED), ("rzh", HELPED), ("rzb", REPEAT), ("rzbrz", REPEAT)]
)
def test_a_lost_file_does_not_make_a_game_ranked(deal, lose_the_file, keys, reason):
    window = lose_the_file(deal().press(keys)).press(WIN).wait(1).sees(reason)
    assert window.shows("without help") == (reason != HELPED)
    assert [game["ranked"] for game in records()["games"]] == [False]


def test_help_from_an_earlier_run_outlasts_the_file(headless, deal, lose_the_file):
    deal().press("h" + WIN[0]).close()
    window = lose_the_file(headless().press("c"))
    window.press(WIN[1:]).wait(1).sees(HELPED).sees_no("without help")


def test_a_fair_game_stays_ranked_in_a_new_file(deal, lose_the_file):
    lose_the_file(deal().press(WIN[0])).press(WIN[1:]).wait(1).sees("New personal best!")


@pytest.mark.parametrize("way", ["click", "hover"])
def test_the_pointer_and_the_winning_move_count_with_the_coach_on_too(deal, way):
    window = deal("--hover").press(WIN[:-1] + "e")
    window.hover("*")
    getattr(window, way)(8)
    window.sees(HELPED)


def test_the_coach_unranks_each_game_that_it_is_on_for(headless, deal):
    window = headless("--board", LL_WINS, "--coach").press("ll3")
    window.press(solution(window.board)).sees(HELPED).press("ne")
    window.press(solution(window.board)).sees("New personal best!")


@pytest.mark.parametrize("key", "hg")
def test_help_in_another_attempt_counts_against_an_unfinished_one(headless, deal, key):
    deal().press("d").close()
    headless("--board", SEED_42).press(key).close()
    assert [game["ranked"] for game in records()["games"]] == [False]
    headless().press("c" + WIN[1:]).sees(HELPED)


def test_help_before_any_move_is_remembered(deal):
    deal().press("h").close()
    assert records()["games"] == []
    deal().press(WIN).sees(HELPED)


def test_help_after_a_win_takes_nothing_from_it(deal, database):
    store_game(LL_WINS, "ll")
    window = deal()
    with locked(database):
        window.press(WIN + "hbh")
    window.wait(1)
    assert records()["sizes"]["3"]["ranked"] == 1


def test_help_before_a_win_counts_though_both_wait_for_a_lock(deal, database):
    store_game(LL_WINS, "ll")
    window = deal()
    with locked(database):
        window.press(WIN[0] + "h" + WIN[1:])
    window.wait(1).sees(HELPED)


@pytest.mark.parametrize("key", "hge")
def test_help_that_cannot_be_saved_is_not_given_to_a_stored_game(headless, deal, database, key):
    window = deal().press(WIN[:3])
    with locked(database):
        window.press(key).await_solver().wait(1).sees("Help must wait", "Moves 3", "locked")
        assert not window.arrow
    window.wait(1)
    assert records()["games"][0]["ranked"]
    window.press(key + "x").close()
    headless().press("c" + WIN[3:]).sees(HELPED)


def test_nor_is_help_given_while_the_store_cannot_be_read(deal, database):
    window = deal().press(WIN[:3])
    execute(database, "PRAGMA user_version = 99")
    assert not window.press("h").await_solver().sees("Help must wait").arrow


def test_quitting_owns_up_to_time_or_help_that_was_not_saved(deal, database, monkeypatch):
    monkeypatch.setattr("puzzle.records.database.LONG_TIMEOUT", 0)
    window = deal().press(WIN[:3])
    with locked(database):
        (line,) = window.wait(5).close()
        assert line.endswith("Your moves are saved, but not your latest time or help.")
        assert "Your game is saved." not in window.quit()


@pytest.mark.parametrize("flags", [["--depth", 9], []])
def test_a_beginners_win_with_help_says_just_that(deal, flags):
    window = deal(*flags).press("rzb")
    window.press("h" + solution(window.board)).sees(HELPED).sees_no("Not ranked").sees_no("DNF")


def test_a_few_moves_in_a_retry_cost_the_first_attempt_no_rank(deal):
    deal().press("dbd").choose("Records").press("↓\n" + WIN[1:]).sees("New personal best!")


def test_only_a_first_attempt_at_a_full_deal_is_ranked(headless, deal):
    deal().press("rzb" + WIN).sees(REPEAT).close()
    deal().press(WIN).sees(REPEAT)
    headless("--board", LL_WINS).press("ll").sees("the board was not dealt")
    window = deal("--depth", 4)
    window.press(solution(window.board)).sees("Not ranked: it was dealt with --depth.")
    assert records()["sizes"]["3"]["ranked"] == 0


@pytest.mark.parametrize("seconds, ranked", [(0, False), (0.2, False), (0.201, True)])
def test_100_tiles_a_second_is_not_ranked(deal, seconds, ranked):
    window = deal().burst(WIN[:-1]).press(WIN[-1], seconds)
    assert window.shows("too fast") != ranked
    assert records()["games"][0]["ranked"] == ranked


def test_a_win_by_one_key_or_one_click_is_not_called_too_fast(headless):
    by_key = headless("--size", 2, "--seed", 14).press(" l")
    by_click = (
        headless("--size", "3x2", "--seed", 534).press(" ").sees_board("1 2 3/0 4 5").click(5)
    )
    for window in by_key, by_click:
        window.sees("Not ranked: the solve was too short to time.").sees_no("too fast")


def test_a_stored_clock_never_goes_back(headless, deal):
    first = deal().press(WIN[:2])
    second = headless().press("cp")
    first.wait(4).close()
    second.press("p" + WIN[2:])
    (game,) = records()["games"]
    assert game["ranked"] and game["seconds"] == game["times"][-1] == pytest.approx(5.9)


def test_a_win_in_one_burst_keeps_the_other_windows_time(headless, deal):
    first = deal().press(WIN[:2])
    second = headless().press("cp")
    first.wait(4).close()
    second.burst("p" + WIN[2:]).sees("4.10s")
    assert records()["games"][0]["times"][-1] == 4.1


def test_drop_and_restore(deal):
    store_solves([1, 20])
    store_game(LL_WINS, "ll")
    before = records()
    assert "dropped" in run("stats", "--drop", 1).stdout
    dropped = records()
    assert (dropped["sizes"]["3"]["best_seconds"], len(dropped["games"])) == (20, 3)
    assert (dropped["games"][0]["ranked"], dropped["games"][0]["dropped"]) == (False, True)
    run("stats", "--restore", 3)  # which was never ranked
    assert json.loads(run("stats", "--json", "--restore", 1).stdout) == before
    run("stats", "--drop", 1)
    deal().press(WIN).sees("New personal best!")
    result = run("stats", "--drop", 9)
    assert result.returncode == 2 and "no game 9" in result.stderr


def test_several_games_are_dropped_at_once():
    store_solves([1, 2, 3])
    run("stats", "--drop", 1, "--drop", 3)
    assert [game["dropped"] for game in records()["games"]] == [True, False, True]


def test_a_pause_hides_the_offer_that_it_would_not_take(headless, deal):
    deal().press("d").close()
    headless("--board", SEED_42).press("p").sees_no("C to").press("p").sees("C to continue")


def test_a_game_dropped_before_its_win_says_so(headless, deal):
    deal().press("d").close()
    run("stats", "--drop", 1)
    headless().press("c" + WIN[1:]).sees("Not ranked: you dropped it.")


def test_the_clock_and_the_undo_history_come_back(headless, deal):
    deal().press("rrdzz").wait(2).close()
    window = headless().sees("Continue 3x3, 1 move").press("c").sees("Moves 1 0:02", "Seed 42")
    window.press("yy").sees("0:02").sees_board(after(SEED_42, "rrd")).press("zzzd").close()
    headless().press("cy").sees("Nothing to redo.").sees_board(after(SEED_42, "d"))


def test_without_a_move_or_help_nothing_is_stored(deal, database):
    deal().press("un4bzp").close()
    assert not database.exists()


def test_only_the_latest_game_that_fits_is_offered(headless, deal):
    store_game(SEED_42_4X4, "rrr", seconds=65, seed=42)
    deal("--size", "5x3").press("r").close()
    deal("--depth", 9).press("udlr").close()
    store_game(LL_WINS, "ll")
    headless("--size", 4).sees("C to continue", "3 moves, 1:05")
    headless("--size", "5x3").sees("5x3, 1 move")
    headless("--seed", 42, "--depth", 9).press("c").sees("Depth 9").sees_no("Moves 0")
    headless().sees("5x3, 1 move")
    for flags in (["--seed", 42], ["--size", 4, "--seed", 1], ["--size", 5], ["--depth", 8]):
        headless(*flags).sees_no("C to continue")
    headless("--board", SEED_42_4X4).press("c").sees("Moves 3", "Seed 42")


def test_a_stray_key_before_quitting_loses_nothing(headless, deal):
    deal().press("rrb").close()
    headless().press("c").sees("Moves 2").press("n").close()
    headless().press("u").sees("C to continue").press("z").sees("Moves 2", "Seed 42")


def test_c_continues_from_where_another_window_left_off(headless, deal):
    first = deal().press("r")
    second = headless().sees("1 move")
    first.press("rd").close()
    second.press("c").sees("Moves 3").press("zzz" + WIN).sees("New personal best!")


def test_two_windows_on_one_game_lose_neither(headless):
    store_game(SEED_42, "r", seed=42)
    clock = Clock()
    first, second = (headless(clock=clock).press("c") for _ in range(2))
    first.press("r")
    second.wait(2)  # its clock alone must not make a copy, or undo that move
    assert [game["moves"] for game in records()["games"]] == ["RR"]
    second.press("d")
    first.press("d")
    games = [(game["moves"], game["ranked"]) for game in records()["games"]]
    assert games == [("RD", False), ("RRD", True)]


@pytest.mark.parametrize("flags", [["--seed", 42], []])
def test_an_attempt_that_was_all_undone_does_not_hide_a_real_game(headless, deal, flags):
    deal().press(wander(SEED_42, 20)).close()
    headless(*flags).press("nudlr" + "z" * 5).sees("Moves 0").close()
    headless(*flags).sees("continue", "20 moves").press("c").sees("Moves 20")


def test_a_game_that_was_all_undone_is_offered_if_it_hides_none(headless, deal):
    store_game(SEED_42, "rr")
    store_game(LL_WINS, "ll")
    deal().press("dz").close()
    headless().sees("0 moves").press("c").sees("Moves 0").press("y").sees_board(after(SEED_42, "d"))


def test_a_win_averages_the_times_as_they_are_shown(deal):
    store_solves([10.009] * 4)
    assert "ao5 10.00" in deal().press(WIN).prose


@pytest.mark.parametrize("is_locked", [False, True])
def test_help_after_a_win_takes_nothing_from_it_though_z_brings_the_win_back(
    deal, database, is_locked
):
    window = deal().press(WIN[:-1])
    with locked(database) if is_locked else nullcontext():
        window.burst(WIN[-1] + "bhz").wait(1)
    window.wait(1).sees("New personal best!")
