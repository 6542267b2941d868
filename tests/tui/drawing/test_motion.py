"""Slides, flashes and ripples, read back from the pixels on a clock of the test's own."""

import random
from math import inf

import pytest

from puzzle.tui.drawing.motion import SLIDE_SECONDS
from puzzle.tui.drawing.palette import ALL_COLOURS, FOREGROUND, NO_COLOURS
from puzzle.tui.terminal.keys import Pointer
from tests.support.helpers import LL_WINS, SEED_42, SEED_42_4X4, after, coached, records, sweep

BOARD = "8 7 13 15/12 5 0 4/14 10 2 3/6 1 11 9"
ONE_FROM_ROW_1 = "1 2 3 0/8 7 6 4/5 9 10 11/12 13 14 15"  # U finishes it.
ACROSS, DOWN = 12, 10  # pixels from one cell to the next, on 4x4 at 80x24


@pytest.fixture
def animated(headless):
    return lambda *args, **options: headless(*args, is_animated=True, **options)


def places(window):
    """The middle pixel of each large number."""
    return {int(digits): (y, x) for y, x, digits, _ in window.large_numbers}


def film(window, seconds):
    """Yield the time since the start, at each frame that the app asks for."""
    start = window.clock.seconds
    yield 0
    while window.clock.seconds + window.timeout <= start + seconds:
        window.clock.seconds = window.app.frame_due
        window.refresh()
        yield window.clock.seconds - start


def lit(window):
    gold = window.pixels_of(ALL_COLOURS.lit.face)
    return {cell for cell in range(len(window.frame.cells)) if gold & window.pixels_in(cell)}


def is_at_rest(window):
    return "*" in window.text  # The blank has its star only between slides.


@pytest.mark.parametrize(
    "key, tile, way", [("r", 5, (0, 1)), ("l", 4, (0, -1)), ("d", 13, (1, 0)), ("u", 2, (-1, 0))]
)
def test_halfway_through_a_slide_the_tile_is_halfway_and_the_rest_stay(animated, key, tile, way):
    window = animated("--board", BOARD)
    before = places(window)
    y, x = before[tile]
    window.press(key).sees("Moves 1").wait(SLIDE_SECONDS / 2)
    assert places(window) == before | {tile: (y + way[0] * DOWN / 2, x + way[1] * ACROSS / 2)}
    window.wait(SLIDE_SECONDS / 2 + 0.001).sees_board(after(BOARD, key))


def test_the_tile_has_begun_to_move_in_the_keys_own_frame_and_goes_evenly(animated):
    window = animated("--board", BOARD)
    _, start = places(window)[5]
    offsets = {
        round(time, 3): places(window)[5][1] - start for time in film(window.press("r"), 0.5)
    }
    assert offsets == {0: 2, 0.016: 4, 0.032: 6, 0.048: 8, 0.064: 10, 0.08: 12}


def test_a_click_slides_all_its_tiles_together(animated):
    window = animated("--board", BOARD)
    before = places(window)
    during = places(window.click(12).wait(SLIDE_SECONDS / 2))
    assert {
        tile: x - before[tile][1] for tile, (_, x) in during.items() if x != before[tile][1]
    } == {12: 6, 5: 6}


@pytest.mark.parametrize(
    "command, keys, seconds",
    [
        (["--board", BOARD], "rz", 0),
        (["--board", BOARD], "rzy", 0),
        (["--board", BOARD, "--coach"], "g", 0.26),
        (["drill", "row1", "--size", 4, "--seed", 1, "--coach"], "g", 0.26),
        (["learn", "--seed", 1], " g", 0.26),
        (["replay", "--moves", "LLU"], "→→←", 0),
        (["replay", "--moves", "LLU"], " ", 0.26),
    ],
)
def test_undo_redo_g_and_playback_slide_too(animated, command, keys, seconds):
    window = animated(*command).press(keys).wait(seconds)
    assert not is_at_rest(window) and is_at_rest(window.wait(0.1))


def test_the_move_is_saved_and_timed_before_the_tile_arrives(animated):
    window = animated("--board", LL_WINS).press("ll", seconds=0.5).sees("Solved in 2", "0.50s")
    assert not is_at_rest(window)
    assert [(game["moves"], game["seconds"]) for game in records()["games"]] == [("LL", 0.5)]


@pytest.mark.parametrize("key", ["x", "t", "resize", Pointer(0, 0, pressed=True)])
def test_any_key_ends_the_slide(animated, key):
    window = animated("--board", BOARD).press("r").press([key], seconds=0.01)
    assert is_at_rest(window.sees_board(after(BOARD, "r")))


def test_fast_keys_get_one_frame_each_and_a_slower_one_slides_again(animated):
    window = animated("--board", BOARD).press("r")
    for count, key in enumerate("dlur", 2):
        window.press(key, seconds=0.07).sees_board(after(BOARD, "rdlur"[:count]))
        assert is_at_rest(window) and window.timeout > 0.5
    assert not is_at_rest(window.press("r", seconds=0.09))


def test_two_keys_that_arrive_together_are_not_taken_for_a_click(animated):
    assert is_at_rest(animated("--board", BOARD).wait(1).burst("rr"))


def test_a_fast_playback_has_no_frames_between_its_moves(animated):
    window = (
        animated("--board", SEED_42).press(coached(SEED_42), seconds=0.05).press("v").press(" ")
    )
    assert all(is_at_rest(window) for time in film(window, 1) if time > 0.06)


def test_a_terminal_that_falls_behind_gets_no_motion_for_a_while(animated):
    window = animated("--board", ONE_FROM_ROW_1)
    window.terminal.seconds_to_show = 0.1
    window.press("r")
    window.terminal.seconds_to_show = 0
    assert is_at_rest(window.wait(0.001))
    assert is_at_rest(window.press("lu", seconds=0.3)) and not lit(window.wait(0.2))
    assert not is_at_rest(window.press("u", seconds=2))


def test_a_jump_that_only_ends_like_a_slide_is_none(animated):
    window = animated("--board", BOARD).press("x").wait(1)
    for key in (
        "right",
        "down",
        "left",
        "up",
        "right",
    ):  # The blank goes once round four cells, and then one on.
        window.app.screen.press(key)
    assert is_at_rest(window.refresh().sees_board(after(BOARD, "rdlur")))


def test_a_frame_that_is_slow_to_show_is_still_followed_by_the_board_at_rest(animated):
    window = animated("--board", BOARD).press("r").wait(0.06)
    window.terminal.seconds_to_show = 0.03  # The slide ends meanwhile.
    assert not is_at_rest(window.refresh()) and window.timeout <= 0


@pytest.mark.parametrize("size", [(80, 24), (30, 10)])
def test_in_ascii_a_tile_slides_by_whole_rows(animated, size):
    window = animated("--board", BOARD, "--ascii", size=size)
    rows = [window.find(13)[0]]
    for _ in film(window.press("d"), 0.2):
        assert window.text.isascii() and not any(
            "▄" in text for _, _, text, _ in window.frame.spans
        )
        rows.append(window.find(13)[0])
    assert rows == sorted(rows) and set(rows) == set(range(rows[0], rows[-1] + 1))


def test_without_colours_a_line_that_the_coach_fades_still_flashes(animated, monkeypatch):
    monkeypatch.setattr("tests.support.headless.ALL_COLOURS", NO_COLOURS)
    window = animated("--board", ONE_FROM_ROW_1, "--coach").press("u").wait(0.25)
    solid = window.pixels_of(FOREGROUND) & window.pixels_in(0)
    assert len(solid) > 2 * len(window.wait(1).pixels_of(FOREGROUND) & window.pixels_in(0))


def test_nothing_slides_into_another_game(animated):
    window = animated("--board", BOARD).press("r").wait(1).press("b")
    assert is_at_rest(window.sees_board(BOARD))


def test_a_finished_line_flashes_once(animated):
    window = animated("--board", ONE_FROM_ROW_1).press("u")
    frames = [lit(window) for _ in film(window, 2)]
    assert set().union(*frames) == {0, 1, 2, 3} and frames[-1] == set()
    for cell in range(4):
        assert "".join("x" if cell in each else " " for each in frames).strip().isalpha()


def test_a_win_ripples_over_every_tile_within_a_second_and_then_all_is_still(animated):
    window = animated("--board", LL_WINS).stall_solver().press("ll", seconds=1)
    first_lit = {}
    for time in film(window, 5):
        first_lit = dict.fromkeys(lit(window), time) | first_lit
    assert sorted(first_lit, key=lambda cell: (first_lit[cell], cell)) == [0, 1, 3, 2, 4, 6, 5, 7]
    assert time < 1 and not lit(window) and window.timeout == inf


def test_no_key_waits_for_the_ripple(animated):
    window = animated("--board", LL_WINS).press("ll").wait(0.3)
    assert lit(window) and not lit(window.press(" ", seconds=0).sees("Moves 0"))


@pytest.mark.parametrize("pace", sweep([0.03, 0.1, 0.15, 0.2, 0.26, 0.4], quick=[0.1]))
@pytest.mark.parametrize(
    "command, keys",
    [(["--board", ONE_FROM_ROW_1], "ud" * 8), (["replay", "--moves", "LL"], "→→←←" * 4)],
)
def test_nothing_flashes_more_than_three_times_a_second(animated, command, keys, pace):
    window = animated(*command).stall_solver()
    flashes, before, start = [], set(), window.clock.seconds
    for count, key in enumerate(keys):
        window.clock.seconds = start + count * pace
        for _ in film(window.burst(key), pace):
            now = lit(window)
            flashes += [(cell, window.clock.seconds) for cell in now - before]
            before = now
    assert flashes
    for cell, first in flashes:
        assert sum(cell == other and first <= time <= first + 1 for other, time in flashes) <= 3


@pytest.mark.parametrize("seconds, is_lit", [(0.9, False), (1.1, True)])
@pytest.mark.parametrize("keys", ["←→", "←←→"], ids=["a win", "a line"])
def test_nothing_lights_up_again_within_a_second_of_a_ripple(animated, keys, seconds, is_lit):
    window = animated("replay", "--moves", "LL").stall_solver().press("→", seconds=2).burst("→")
    window.wait(seconds)
    for key in keys:
        window.burst(key)
    assert any(lit(window) for _ in film(window, 1)) == is_lit


def test_no_animation_turns_all_motion_off(animated):
    window = animated("--board", LL_WINS, "--no-animation").stall_solver()
    assert is_at_rest(window.press("l")) and not lit(window.wait(0.2))
    assert is_at_rest(window.press("l")) and window.timeout == inf


@pytest.mark.parametrize("flags", [[], ["--ascii"], ["--coach"]], ids=str)
@pytest.mark.parametrize("seed", sweep(range(4)))
def test_after_any_keys_and_resizes_the_last_frame_is_the_true_board(animated, seed, flags):
    rng, window = random.Random(seed), animated("--board", SEED_42_4X4, *flags)
    game = window.app.screen.game
    for _ in range(40):
        for _ in range(rng.randrange(4)):
            window.burst(rng.choices("udlr" * 2 + "zy", k=rng.randint(1, 2)))
            assert window.wait(rng.choice([0, 0.02, 0.05, 0.09])).is_tidy
            if rng.random() < 0.2:
                window.resize(*rng.choice([(80, 24), (50, 16), (30, 10), (60, 20), (120, 30)]))
        assert is_at_rest(window.wait(SLIDE_SECONDS + 0.001).sees_board(str(game.board)))


def test_a_real_terminal_keeps_no_trace_of_a_slide(start):
    player = start("--board", BOARD, env={"LC_ALL": "C.UTF-8"}).sees_board(BOARD)
    quiet = start("--board", BOARD, "--no-animation", env={"LC_ALL": "C.UTF-8"}).sees_board(BOARD)
    for each in player, quiet:
        each.press("r").sees_board(after(BOARD, "r"))
    quiet.until(lambda: quiet.colours == player.colours, "the same picture", 5)


def test_a_lessons_pass_ripples_like_a_win(animated):
    window = animated("learn", 6, "--seed", 1).press(" ")
    for case in range(3):  # the demonstration, and two tests
        window.press(" " if case else "").press(coached(window.board), seconds=2)
    window.sees("Lesson 6 passed!")
    assert set().union(*(lit(window) for _ in film(window, 1))) == set(range(15))
