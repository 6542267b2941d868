"""What each key does on the game screen, without a terminal."""

import re

import pytest

from puzzle import Direction
from puzzle.text.notation import parse_board
from puzzle.tui.app import ANY_OTHER, CLICK
from puzzle.tui.screens.help import KEYS
from puzzle.tui.terminal.keys import JUMPS, NON_LATIN, WHEEL, Pointer
from tests.support.helpers import (
    LL_WINS,
    SEED_42,
    SEED_42_4X4,
    SOLVED_3,
    SOLVED_4,
    after,
    execute,
    wander,
)

CENTRE = "1 2 3/4 0 5/7 8 6"


def test_it_opens_solved_and_the_first_key_only_deals(headless):
    window = (
        headless("--size", 4, "--seed", 42).sees("Press any key to scramble").sees_board(SOLVED_4)
    )
    window.press("r").sees("Moves 0", "0:00", "Seed 42").sees_board(SEED_42_4X4)
    window.sees("Arrows slide", "E coach", "Q quit")


def test_the_first_deal_cannot_be_undone(headless):
    headless("--seed", 42).press(" z").sees("Nothing to undo.").sees_board(SEED_42)


@pytest.mark.parametrize(
    "flags, keys, moves",
    [
        ([], "udlr", "udlr"),
        ([], "↑↓←→", "udlr"),
        (["--keys", "wasd"], "wsad", "udlr"),
        (["--keys", "hjkl"], "kjhl", "udlr"),
        (["--invert"], "u↓l→", "durl"),
    ],
)
def test_keys_slide(headless, flags, keys, moves):
    window = headless("--board", CENTRE, *flags)
    for count, key in enumerate(keys, 1):
        window.press(key).sees(f"Moves {count}").sees_board(after(CENTRE, moves[:count]))


def test_slips_are_named_and_count_for_nothing(headless):
    window = (
        headless("--board", LL_WINS).press("u").wait(5).sees("Invalid move!", "Moves 0", "0:00")
    )
    for key in "x1c ":
        window.press(key).sees("Wrong command!").press("\x1b").sees_no("Wrong")
    window.press("ul").sees("Moves 1").sees_no("Invalid move!")


def test_a_click_slides_a_line_of_tiles(headless):
    window = headless("--board", SEED_42_4X4).click(6).sees("Moves 3")
    window.click(12).sees("Moves 5").sees_board(after(SEED_42_4X4, "rrrdd"))
    window.click(13).sees("Invalid move!", "Moves 5").click("Moves").sees_no("Invalid")
    window.click(5).click(2).click(4).sees_board(after(SEED_42_4X4, "rrrddlll"))


def test_undo_and_redo(headless):
    window = (
        headless("--board", SEED_42).press("rz").wait(1).sees("Moves 0", "0:01").sees_board(SEED_42)
    )
    window.press("y").sees("Moves 1").sees_board(after(SEED_42, "r"))
    window.press("zdy").sees("Nothing to redo.").sees_board(after(SEED_42, "d"))


@pytest.mark.parametrize("stray", ["n", "2", "9", "b", "nn", "nx"])
def test_z_brings_back_a_game_after_a_stray_key(headless, stray):
    moves = wander(SEED_42, 20)
    window = headless("--seed", 42).press(" " + moves + stray).wait(9).sees("Moves 0", "0:00")
    window.press("z").sees("Moves 20", "0:02", "Seed 42").sees_board(after(SEED_42, moves))
    window.press("z").sees("Moves 19")


def test_z_prefers_a_deal_under_study_to_a_win(headless):
    window = headless("--board", LL_WINS).press("ll ")
    studied = window.board
    window.press("5z").sees("Moves 0").sees_board(studied)


def test_retry_starts_the_same_board_again(headless):
    window = headless("--seed", 42).press(" rrb").sees("Moves 0", "Seed 42").sees_board(SEED_42)
    window.press("dzz").sees("Nothing to undo.")


@pytest.mark.parametrize("side", range(2, 10))
def test_a_digit_deals_that_size_with_a_seed_that_deals_it_again(headless, side):
    window = headless("--board", LL_WINS).press(str(side))
    assert window.board.count("/") == side - 1
    seed = re.search(r"Seed (\d+)", window.text)[1]
    headless("--size", side, "--seed", seed).press(" ").sees_board(window.board)


def test_n_keeps_the_shape_and_the_depth(headless):
    window = headless("--size", "5x2", "--depth", 9).press(" nh").await_solver()
    assert window.sees("Depth 9", ". 9 moves to go.").board.count("/") == 1
    window.press("2h").await_solver().sees("Depth 6", ". 6 moves to go.")


def test_pause_hides_the_tiles_and_stops_the_clock(headless):
    window = (
        headless("--board", SEED_42).press("rp").wait(5).press("rnzg").sees("Paused").sees_board("")
    )
    window.press("?x").sees("Paused")
    window.press("p").sees("0:00").sees_board(after(SEED_42, "r")).wait(1).sees("0:01")


def test_help_opens_with_the_goal_lists_every_key_and_stops_the_clock(headless):
    window = headless("--board", SEED_42, "--keys", "wasd").press("d?").wait(5)
    assert window.prose.startswith("Help page 1 of 3 Put the tiles in order,")
    window.sees("colours", "WASD", "Click", "2-9", "Z, Y", *(f" {key}   " for key in "EGBNPTVMQ"))
    window.press("d").sees("Moves 1", "0:00")


def test_help_in_a_small_window_has_pages(headless):
    window, seen = headless(size=(50, 16)).press("?"), ""
    while window.shows("Space more"):
        seen += window.prose
        window.press(" ")
    seen += window.prose
    assert all(
        text in seen for text in ("in order", "colours", "Z, Y Undo", "V Review", "Q Quit", "DNF")
    )
    window.press(" ").sees("Press any key to scramble").press("?\x1b").sees("scramble")


def test_t_hides_the_figures(headless):
    headless("--board", SEED_42).press("rt").sees_no("Moves").sees_no("0:0").press("t").sees(
        "Moves 1"
    )


@pytest.mark.parametrize("size", [(80, 24), (30, 10)])
def test_a_win_locks_the_tiles_and_outlasts_a_fast_hand(headless, size):
    window = headless("--board", LL_WINS, size=size).press("ll", seconds=0.5)
    for key in "rdzyxhg":
        window.press(key).sees("Solved in 2 moves!", "0.50s", "Par 2").sees_board(SOLVED_3)
    window.press(" ").sees("Moves 0", "Seed").press("z").sees("Solved in 2 moves!")


def test_p_does_not_pause_a_win(headless):
    headless("--board", LL_WINS).press("llp").sees_board(SOLVED_3).press("n").sees_no("Paused")


def test_a_solved_board_takes_a_move_to_win(headless):
    window = headless("--board", SOLVED_3).press("rzz").sees("Nothing to undo.")
    window.press("rl").sees("Solved in 2 moves!")


def test_under_a_window_too_small_the_game_waits(headless):
    window = headless("--board", SEED_42_4X4).press("r").resize(20, 6).sees("too small", "24x8")
    window.press("rdnz4ep").wait(9).resize(80, 24).sees("Moves 1", "0:00").sees_no("Row 1")


def test_a_size_that_outgrows_the_window_can_be_taken_back(headless):
    window = headless("--board", SEED_42, size=(30, 10)).press("r9").sees("too small")
    window.press("8").sees("46x13").press("z").sees("Moves 1").press("94").sees("Moves 0")


def test_hover_slides_a_tile_when_the_pointer_moves_onto_it(headless):
    assert not headless("--board", SEED_42_4X4).hover(6)
    window = headless("--board", SEED_42_4X4, "--hover")
    assert window.hover("*") and window.hover(1) and window.hover(7)
    window.sees("Moves 5").sees_board(after(SEED_42_4X4, "rrddd"))
    assert not window.hover("*", columns_on=1) and not window.hover(4)  # one cell; out of line
    window.press("u")  # which brings 4 into line, under a resting pointer
    assert not window.hover(4, columns_on=1)
    window.sees("Moves 6").sees_no("Invalid")


def test_with_ctrl_or_a_button_held_the_pointer_slides_nothing(headless):
    window = headless("--board", SEED_42_4X4, "--hover")
    window.hover("*")
    assert not window.hover(6, is_held=True) and not window.hover(1, is_held=True)
    assert not window.hover(1, columns_on=1)  # Letting go on a tile is not moving onto it.
    assert window.sees("Moves 0").hover(9)


@pytest.mark.parametrize("keys", ["", "n", "b", "pp", "mm", "m ", "?x"])
def test_hover_waits_for_the_blank_after_each_deal_pause_or_menu(headless, keys):
    window = headless("--board", SEED_42_4X4, "--hover")
    if keys:
        assert window.hover("*") and window.hover(9)
    board = window.press(keys).sees("first point at the blank").board
    for tile in range(1, 16):
        assert not window.hover(tile)
    assert window.sees_board(board).hover("*")
    neighbour = max(map(parse_board(board).mover, Direction))
    assert window.sees_no("To hover").hover(neighbour) and window.board != board


@pytest.mark.parametrize("keys, still", [("", "Press any key"), (" g", "Moves 0"), (" ?", "back")])
def test_hover_is_no_key(headless, keys, still):
    window = headless("--seed", 42, "--hover").press(keys)
    assert not window.hover(2) and not window.hover(3 if keys != " ?" else 9)
    window.sees(still)


def test_hover_neither_unpauses_nor_ends_a_hint(headless):
    window = headless("--board", LL_WINS, "--hover").press("h").await_solver()
    assert window.hover("*") and window.hover(7)
    window.await_solver().sees("Hint: slide 8 left.").press("p")
    assert not window.hover("Paused")
    window.sees("Paused")


@pytest.mark.parametrize(
    "command, keys",
    [([], " "), (["learn"], " "), (["drill"], ""), (["replay", "--moves", "LL"], ""), ([], "m")],
)
def test_the_help_has_every_key_of_a_screen_under_its_one_meaning(headless, command, keys):
    window = headless(*command).press(keys)
    unlisted = {
        *"was",
        *"y2345678",
        "up",
        "down",
        "left",
        "right",
        "escape",
        "other",
        *JUMPS[1:],
        *WHEEL,
    }
    listed = set(window.app.screen.keys()) - unlisted - {CLICK, ANY_OTHER, NON_LATIN}
    window.resize(80, 26).press("?").sees(*(" ".join(KEYS[key]) for key in listed), "Arrows")
    for key in KEYS.keys() - listed:
        window.sees_no(KEYS[key][1])


@pytest.mark.parametrize(
    "layout, key, move", [("udlr", "r", 1), ("wasd", "d", 1), ("hjkl", "h", 0)]
)
def test_the_layouts_letters_are_arrows_on_other_screens_too(headless, layout, key, move):
    window = headless("replay", "--moves", "LL", "--keys", layout).press(key)
    window.sees(f"Move {move} of 2").sees_no("Hint").press("\t").await_solver().sees("Hint")


@pytest.mark.parametrize(
    "keys, word, result",
    [
        ("r", "undo", "Moves 0"),
        ("r", "Z", "Moves 0"),
        ("r", "coach", "Row 1"),
        ("r", "menu", "Settings"),
        ("r", "help", "Back one screen"),
        ("rm", "back", "Moves 1"),
        ("rm", "select", "Moves 1"),
        ("rp", "P play ", "Arrows slide"),
    ],
)
def test_a_word_in_the_footer_can_be_clicked(headless, keys, word, result):
    window = headless("--board", SEED_42).press(keys)
    window.press([Pointer(23, window.lines[23].index(word), pressed=True)]).sees(result)


def test_the_footers_hint_and_quit_can_be_clicked_in_any_layout(headless):
    window = headless("--board", LL_WINS, "--keys", "hjkl").click("hint").await_solver()
    assert not window.sees("Hint: slide 7").app.has_quit
    assert window.click("quit").app.has_quit


def test_quitting_says_that_a_game_is_saved_only_if_it_is(headless, database):
    assert headless().quit() == []
    assert "saved" not in str(headless("--board", LL_WINS).quit())
    assert "saved" not in str(headless("--board", LL_WINS).press("ll").quit())
    assert "Your game is saved" in headless("--board", SEED_42).press("rm").quit()[-1]
    execute(database, "PRAGMA user_version = 99")
    assert "saved" not in str(headless("--board", SEED_42_4X4).press("r").quit())


@pytest.mark.parametrize("keys", ["?", "llv"], ids=["help", "review"])
def test_another_screen_asks_for_50x16_and_escape_leads_back(headless, keys):
    window = headless("--board", LL_WINS, size=(49, 16)).press(keys)
    window.sees("It needs 50x16", "Esc goes back").press("x ").sees("It needs 50x16")
    window.press("\x1b").sees("Q quit").resize(20, 6).sees("It needs 24x7").sees_no("Esc")


def test_the_footer_has_the_keys_of_the_moment(headless):
    window = headless("--board", LL_WINS)
    playing = "Arrows slide Z undo H hint E coach N new M menu ? help Q quit"
    assert window.prose.endswith(playing)
    assert window.press("ll").prose.endswith("Space next V review B retry M menu ? help Q quit")
    window.press("n").resize(40, 12)
    assert window.prose.endswith("Arrows slide M menu ? help Q quit")


def test_the_last_page_of_the_help_gives_way_when_the_window_grows(headless):
    window = headless(size=(50, 16)).press("?     ").resize(80, 24)
    window.sees("Your figures").sees_no("Space more").press(" ").sees("scramble")


def test_the_help_turns_a_page_in_a_window_that_has_shrunk_since_its_last_frame(headless):
    window = headless().press("?")
    window.terminal.size = 1, 1
    window.press(" ").resize(80, 24).sees("How to solve it")
