"""The ways back to an unfinished game: C, Z, Continue and the Records."""

import pytest

from tests.support.helpers import (
    SEED_42,
    SEED_42_4X4,
    after,
    locked,
    records,
    solution,
    store_game,
    store_solves,
    wander,
)

WIN = "drdrulldruurddlurull"  # on SEED_42


@pytest.mark.parametrize("way", ["C", "Continue", "Records", "a deal of its size"])
def test_a_win_at_another_size_hides_no_game(headless, way):
    window = headless("--size", 4, "--seed", 42).press(" rrdz").wait(61).press("3")
    window.press(solution(window.board)).sees("Solved in").close()
    window = headless().sees("Continue 4x4, 2 moves")
    if way == "Records":
        window.choose("Records").sees("Enter review").press("→").sees("Enter continue").press("\n")
    elif way == "Continue":
        window.choose("Continue")
    else:
        window.press("c" if way == "C" else "4c")
    window.sees("Moves 2", "1:01").press("y").sees_board(after(SEED_42_4X4, "rrd"))


def test_after_a_stray_n_continue_leads_back_and_not_to_the_empty_deal(headless):
    window = headless("--seed", 42).press(" " + wander(SEED_42, 20) + "nm")
    window.sees("Continue 3x3, 20 moves").press("\n").sees("Moves 20", "Seed 42")


def test_the_records_continue_an_older_game_and_a_dnf_with_its_clock_running(headless):
    store_game(SEED_42, WIN[:5], seconds=3, seed=42, is_dnf=True)
    store_solves([9])
    window = headless().sees_no("Continue").choose("Records").press("↓").sees("DNF").press("\n")
    window.sees("Moves 5", "0:03").wait(2).sees("0:05").press(WIN[5:]).sees("New personal best!")


def test_the_daily_and_the_ordinary_game_of_a_size_both_wait(headless):
    store_game(SEED_42, "rr", seed=42)
    daily = headless("--daily").press(" ")
    *moves, last = solution(daily.board)
    daily.press(moves)
    name = f"Daily 3x3, {len(moves)} moves"
    headless().sees(f"Continue {name}").press("n").sees("3x3, 2 moves").sees_no("Daily")
    daily.press(last)
    for flags in [], ["--size", 3]:
        headless(*flags).sees("3x3, 2 moves")


@pytest.mark.parametrize("was_in_hand", [False, True])
def test_z_brings_a_game_back_as_it_now_stands(headless, was_in_hand):
    store_game(SEED_42, WIN[:2], seed=42)
    first, second = headless().press("c"), headless().press("cn" if was_in_hand else "n")
    first.press(WIN[2:6])
    second.press("z").sees("Moves 6").press(WIN[6:]).sees("New personal best!")
    assert len(records()["games"]) == 1


def test_a_game_that_another_window_has_won_comes_back_won(headless):
    store_game(SEED_42, WIN[:2], seed=42)
    first, second = headless().press("c"), headless().sees("2 moves")
    first.press(WIN[2:])
    second.press("\n").sees("Solved in 20 moves!").sees_no("Not ranked").close()
    assert len(records()["games"]) == 1


def test_a_window_that_has_fallen_behind_offers_the_game_as_it_now_stands(headless):
    first = headless("--seed", 42).press(" " + WIN[:2])
    headless().press("c" + WIN[2:6]).close()
    first.wait(1).sees("Moves 2", "C to continue", "6 moves").press("c" + WIN[6:])
    first.sees("New personal best!")


def test_a_window_that_watches_another_keeps_no_old_copies(headless):
    watcher, player = headless().press("n"), headless("--seed", 42).press(" ")
    for letter in WIN[:-1]:
        player.press(letter)
        watcher.wait(1).sees("C to continue")
    assert len(watcher.app.session.store.receipts) <= 2


def test_a_game_that_is_not_saved_yet_waits_too(headless, database):
    store_solves([9])
    window = headless("--seed", 42).press(" ")
    with locked(database):
        window.press("rr4r").press("3").sees("C to continue", "3x3, 2 moves")
        window.press("c").sees("Moves 2", "Seed 42")


def test_a_long_name_of_a_game_stays_whole_in_a_narrow_menu(headless):
    window = headless("--daily", "--size", 4).press(" ")
    window.press(wander(window.board, 100) + "m")
    for size in (80, 24), (30, 10):
        assert window.resize(*size).sees("Daily 4x4, 100 moves", "Q quit").is_tidy


def test_a_win_that_is_not_saved_yet_hides_no_game_of_another_size(headless):
    store_game(SEED_42_4X4, "rr", seed=42)
    window = headless("--seed", 42).press(" " + WIN[:-1]).burst(WIN[-1] + "m")
    window.sees("Continue 4x4, 2 moves")


def test_the_offer_follows_the_clock_of_the_window_that_has_the_game(headless):
    player = headless("--seed", 42).press(" r")
    watcher = headless().press("n").sees("1 move, 0:00")
    player.wait(7)
    watcher.wait(1).sees("1 move, 0:07")
