"""The stars of an ordinary game, and what a player is told before the first win."""

from math import inf

import pytest

from puzzle.text.words import GOAL
from puzzle.tui.drawing.frame import Frame, Window
from puzzle.tui.drawing.palette import ALL_COLOURS, EIGHT_COLOURS, NO_COLOURS, WINDOWS_COLOURS
from tests.support.helpers import (
    LL_WINS,
    SEED_42,
    coached,
    locked,
    run,
    solution,
    store_game,
    store_solves,
    sweep,
)

AT_PAR = coached(SEED_42)  # 32 moves
SECOND = "For a second star, solve a new board with no help."
THIRD = "For a third star, solve it in 32 moves."


@pytest.fixture
def deal(headless):
    return lambda *flags, **options: headless("--seed", 42, *flags, **options).press(" ")


@pytest.mark.parametrize(
    "keys, stars, advice",
    [
        (solution(SEED_42), 3, ""),
        (AT_PAR, 3, ""),
        ("rz" + AT_PAR, 3, ""),
        ("rl" + AT_PAR, 2, THIRD),
        ("h" + AT_PAR, 1, SECOND),
        ("hrl" + AT_PAR, 1, SECOND),
        ("e" + AT_PAR, 1, SECOND),
        ("rhb" + AT_PAR, 1, SECOND),
    ],
    ids=["under", "par", "undo", "over", "hint", "hint and over", "coach", "earlier hint"],
)
def test_a_win_earns_stars_and_says_what_the_next_takes(deal, keys, stars, advice):
    window = deal().stall_solver().press(keys).sees("solved no help par")
    assert window.stars == stars
    assert window.shows(advice) if advice else not window.shows("For a")


def test_the_stars_come_first_then_the_count_and_par_and_then_what_to_try_for(deal):
    window = deal().press("rl" + AT_PAR)
    window.sees(f"solved no help par Solved in 34 moves! 3.30s Par 32: 2 over {THIRD}")


def test_the_third_star_can_be_had_in_a_retry(deal):
    assert deal().press("rl" + AT_PAR + "b" + AT_PAR).stars == 3


def test_a_win_that_g_played_is_not_cheered_for_being_under_par(deal):
    window = (
        deal().press("g").await_solver().wait(9).sees("Solved in 20 moves!", "Par 32, ruled out")
    )
    assert window.sees_no("under").stars == 1


def test_help_in_an_earlier_run_counts_even_if_the_store_is_locked_now(headless, database):
    headless("--board", LL_WINS).press("lh").close()
    window = headless()
    with locked(database):
        assert window.press("cl").sees("Solved in").stars == 1


@pytest.mark.parametrize(
    "flags, size, palette, is_large",
    [
        ([], (80, 24), ALL_COLOURS, True),
        ([], (80, 24), EIGHT_COLOURS, True),
        ([], (80, 24), WINDOWS_COLOURS, True),
        ([], (80, 40), ALL_COLOURS, True),
        ([], (200, 55), ALL_COLOURS, True),
        ([], (80, 24), NO_COLOURS, False),
        (["--ascii"], (80, 24), ALL_COLOURS, False),
        ([], (50, 16), ALL_COLOURS, False),
        ([], (80, 16), ALL_COLOURS, False),
        ([], (30, 10), ALL_COLOURS, False),
    ],
)
def test_stars_are_large_where_they_can_be(deal, flags, size, palette, is_large):
    window = deal(*flags)
    window.terminal.new_frame = lambda: Frame(Window(*size), palette, unicode=not flags)
    window.press("rl" + AT_PAR).sees("Solved in 34 moves!", "Par 32")
    assert window.stars == 2 and window.is_tidy and window.shows("**") != is_large


@pytest.mark.parametrize("keys", sweep(["rl", "e"], quick=["rl"]))
def test_in_any_window_the_stars_cover_nothing_and_leave_the_keys(deal, keys):
    store_solves([9] * 12)
    window = deal().press(keys + AT_PAR).await_solver()
    for rows in range(16, 56, 4):
        for columns in range(50, 140, 14):
            window.resize(columns, rows).sees("Solved in", "Par 32", "For a", "Q quit")
            assert window.is_tidy and window.stars == (1 if keys == "e" else 2)


@pytest.mark.parametrize("size", [(80, 24), (50, 16)], ids=str)
def test_the_stars_appear_one_after_another_within_a_second(headless, size):
    window = headless("--board", LL_WINS, size=size, is_animated=True).stall_solver()
    first_seen, began = {window.press("ll").sees("Solved in").stars: 0}, window.clock()
    while window.timeout < inf:
        first_seen.setdefault(window.wait(window.timeout).stars, window.clock() - began)
    assert first_seen == pytest.approx({0: 0, 1: 0.25, 2: 0.5, 3: 0.75}, abs=0.002)


def test_no_key_waits_for_the_stars_and_without_animation_they_are_there_at_once(headless):
    window = headless("--board", LL_WINS, is_animated=True).press("ll")
    assert window.press(" ", seconds=0).sees("Moves 0").press("z", seconds=0).stars == 3
    assert headless("--board", LL_WINS, "--no-animation", is_animated=True).press("ll").stars == 3


def test_line_mode_has_no_stars():
    output = run("--board", LL_WINS, stdin="ll\n").stdout
    assert "Solved in 2 moves!" in output and "star" not in output and "**" not in output


def test_until_the_first_win_a_board_gives_the_goal_and_a_blocked_move_its_reason(deal):
    window = deal().sees(GOAL, "Levels").press("u").sees(GOAL, "Invalid move! A key names")
    window.click(1).sees("Invalid move! Click a tile in the blank's row or column.")
    window.press(AT_PAR + "3").sees_no(GOAL).sees_no("Levels").press("uuu")
    window.sees("Invalid move!").sees_no("A key names")


def test_an_unfinished_game_is_no_win_but_a_level_is(deal, headless):
    store_game(LL_WINS, "l")
    deal().sees(GOAL)
    headless().sees("Continue").go_to("New game").sees("New to this?").choose("Levels").press(" u")
    deal().sees_no(GOAL)
    headless().go_to("New game").sees_no("New to this?").sees("The Lessons teach")
    store_solves([9])
    headless().go_to("New game").sees_no("The Lessons teach")


@pytest.mark.parametrize("key", "was")
def test_w_a_and_s_point_to_the_setting_where_they_mean_nothing(deal, key):
    deal().press(key).sees("Wrong command!", "WASD", "Settings")
    deal("--keys", "hjkl").press(key).sees("Wrong command!", "WASD")
    deal("--keys", "wasd").press(key).sees_no("Wrong command!")


def test_a_locked_store_makes_nobody_a_newcomer_again(deal, database):
    store_solves([9])
    window = deal()
    with locked(database):
        window.press("rm").go_to("New game").sees_no("New to this?").press("\x1b").sees_no(GOAL)


def test_the_coach_does_not_hide_the_goal(deal):
    deal("--coach").sees(GOAL, "Row 1", "Slide", "The box is").press("? ").sees("faded tiles")


def test_help_in_an_earlier_game_on_the_board_counts_before_the_win_is_saved(deal, database):
    deal().press("h" + AT_PAR).close()
    window = deal()
    with locked(database):
        assert window.press(AT_PAR).stars == 1


@pytest.mark.parametrize(
    "flags, keys, stars",
    [(["--seed", 42], AT_PAR[1:] + "bh", 3), (["--board", SEED_42], "h" + AT_PAR[1:], 1)],
    ids=["help after the win", "help before it"],
)
def test_a_win_in_another_window_has_the_stars_that_it_earned(headless, flags, keys, stars):
    player = headless(*flags).press(" " + AT_PAR[0])
    watcher = headless().sees("Continue")
    player.press(keys)
    assert watcher.press("\n").sees("Solved in 32 moves!").stars == stars


def test_three_stars_fit_the_narrowest_window(headless):
    assert headless("--board", LL_WINS, size=(24, 10)).press("ll").sees("***", "Solved in").is_tidy


def test_the_words_stay_put_while_small_stars_appear(headless):
    window = headless("--board", LL_WINS, size=(44, 12), is_animated=True).stall_solver()
    place = window.press("ll").find("Solved in")
    assert window.wait(1).find("Solved in") == place


def test_a_terminal_that_is_behind_gets_all_the_stars_at_once(headless):
    window = headless("--board", LL_WINS, is_animated=True).press("l")
    window.terminal.seconds_to_show = 0.1
    assert window.press("l").refresh().stars == 3


def test_a_missing_star_differs_in_more_than_colour(deal):
    window = deal().press("rl" + AT_PAR)
    earned, missing = map(window.pixels_of, [ALL_COLOURS.star, ALL_COLOURS.missing_star])
    assert 0 < len(missing) < len(earned) / 2


def test_help_that_is_not_saved_yet_counts(deal, database):
    store_solves([9])
    window = deal()
    with locked(database):
        assert window.press("h" + AT_PAR).sees("Solved in").stars == 1


def test_a_win_with_records_keeps_its_paragraphs_apart(deal):
    store_solves([9] * 11 + [2])
    window = deal().press("rl" + AT_PAR, 0.05).await_solver().sees("New personal best!")
    assert window.find("Shortest")[0] == window.find("New best ao12")[0] + 2
