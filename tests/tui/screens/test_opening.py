"""The first screen: the menu, or with a flag for the deal, the solved board alone."""

import pytest

from puzzle.tui.terminal.keys import NON_LATIN, Pointer
from tests.support.helpers import (
    SEED_42,
    SEED_42_4X4,
    SOLVED_3,
    SOLVED_4,
    after,
    execute,
    solution,
    store_game,
)

PROMPT = "Press any key to scramble"


@pytest.mark.parametrize("flags", [[], ["--coach"], ["--keys", "wasd"]], ids=str)
def test_without_a_flag_for_the_deal_it_is_the_menu_and_the_arrows_choose(headless, flags):
    window = headless(*flags).sees(PROMPT, "choose with the arrows").sees_board(SOLVED_3)
    assert window.chosen == "New game" and window.style_of(PROMPT) == "bold"
    assert window.press("→↓↓↑↑↑").sees(PROMPT).sees_board(SOLVED_4).chosen == "Settings"
    window.press("\n").sees("Letter keys").press("\x1b").sees(PROMPT)
    assert len(window.press(["home", " "]).sees("Moves 0").sees_no("Esc back").rows) == 4


@pytest.mark.parametrize("key", [*"udlrwashjkzgcnx \n\t01", NON_LATIN, "other"])
@pytest.mark.parametrize("layout", ["udlr", "wasd", "hjkl"])
def test_a_letter_or_space_scrambles_at_once_and_slides_nothing(headless, layout, key):
    window = headless("--keys", layout).press([key]).sees("Moves 0", "Seed").sees_no("Hint")
    assert window.board != SOLVED_3


@pytest.mark.parametrize(
    "flags", [["--size", 3], ["--seed", 42], ["--daily"], ["--depth", 5]], ids=str
)
@pytest.mark.parametrize("key", "↑↓←→ \n\tux")
def test_with_a_flag_there_is_no_list_and_any_key_scrambles(headless, flags, key):
    headless(*flags).sees(PROMPT, "M menu").sees_no("New game").press(key).sees("Moves 0")


def test_a_digit_deals_that_size(headless):
    headless("--seed", 42).press("4").sees("Moves 0", "Seed 42").sees_board(SEED_42_4X4)
    assert len(headless().press("5").sees("Moves 0").rows) == 5


@pytest.mark.parametrize("keys", [" ", "\n", "c", "↓c"])
def test_the_choice_begins_on_a_game_that_waits(headless, keys):
    store_game(SEED_42, "rd", seed=42)
    window = headless().sees(PROMPT, "Space or Enter continues", "Continue 3x3, 2 moves")
    window.press(keys).sees("Moves 2").sees_board(after(SEED_42, "rd"))


def test_it_says_that_enter_continues_only_while_that_is_so(headless):
    store_game(SEED_42, "rd", seed=42)
    headless().press("↓").sees_no("Enter continues").press(" ").sees("Moves 0", "C to continue")


@pytest.mark.parametrize("seed", [1, 42])
def test_a_seed_opens_on_its_own_board_whatever_waits(headless, seed):
    store_game("6 3 2/8 5 0/4 7 1", "r", seed=seed)
    headless("--seed", 42).press(" ").sees("Moves 0").sees_board(SEED_42)


def test_the_choice_stays_put_when_another_window_begins_or_wins_a_game(headless):
    window, other = headless().go_to("Records"), headless("--seed", 42).press(" ")
    first, *rest = solution(SEED_42)
    other.press(first)
    assert window.refresh().sees("Continue").chosen == "Records"
    other.press(rest)
    assert window.refresh().sees_no("Continue").chosen == "Records"


def test_a_game_is_offered_once_the_store_can_be_read(headless, database):
    store_game(SEED_42, "rd", seed=42)
    ((version,),) = execute(database, "PRAGMA user_version")
    execute(database, "PRAGMA user_version = 99")
    window = headless().sees_no("Continue")
    execute(database, f"PRAGMA user_version = {version}")
    assert window.wait(1).chosen == "Continue"


def test_escape_and_a_stray_click_leave_it_as_it_is(headless):
    window = headless().sees_no("Esc").sees_no("M menu").press("↓")
    text = window.text
    assert window.press(["\x1b", Pointer(0, 0, pressed=True)]).click(5).text == text


def test_m_opens_the_menu_in_which_letters_choose(headless):
    window = headless().press("m").sees_no(PROMPT).press("u")
    assert window.chosen == "Settings"
    window.press("m").sees(PROMPT, "New game")


def test_its_help_is_that_of_the_game(headless):
    headless().press("?").sees("Put the tiles in order", "Slide a tile into", "Undo and redo")


@pytest.mark.parametrize("command", [["learn"], ["drill"], ["replay", "--moves", "LL"]], ids=str)
def test_escape_leads_back_to_it_from_another_command(headless, command):
    headless(*command).press("\x1b\x1b\x1b").sees(PROMPT, "New game")


def test_a_window_with_no_room_for_the_menu_beside_it_shows_the_board(headless):
    window = headless(size=(44, 24)).sees(PROMPT, "M menu").sees_board(SOLVED_3)
    window.press("↓").sees("Moves 0")


@pytest.mark.parametrize("size", [(45, 12), (50, 16), (80, 24), (200, 55)], ids=str)
def test_it_is_tidy_in_any_window(headless, size):
    store_game(SEED_42_4X4, "rr", seed=42)
    window = headless(size=size).sees(PROMPT, "Enter continues", "New game", "Q quit")
    assert window.sees_board(SOLVED_3).is_tidy and window.shows("Settings") == (size[1] >= 16)


@pytest.mark.parametrize("key", "3x↓")
def test_in_a_window_that_has_shrunk_too_far_for_it_any_key_scrambles(headless, key):
    headless().resize(80, 9).sees("too small").press(key).sees("Moves 0")


def test_it_follows_a_size_that_was_chosen_in_the_menu_above_it(headless):
    headless().press("m→m").go_to("Records").sees("Records ← 4x4")
