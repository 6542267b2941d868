"""H, G and the Shortest line, on the full screen."""

import sys

import pytest

from tests.helpers import HARD, LL_WINS, SEED_42, SEED_42_4X4, SOLVED_3, SOLVED_4, after

HINT = r"Hint: slide \d+ (\w)\w+\. (At most )?(\d+) moves? to go\."


def follow_hints(player):
    """Press H and obey, until the game is won. Return the lengths that the hints gave."""
    lengths = []
    while "Solved" not in player.text:
        way, _, length = player.press("h").match(HINT).groups()
        lengths.append(int(length))
        player.press(way).sees(f"Moves {len(lengths)}").sees_no("Hint")
    return lengths


def test_from_an_empty_cache_hints_alone_win_in_the_promised_moves(start, empty_cache):
    player = (
        start("--size", 4, "--seed", 42).sees("Press any key").press(" h").sees("Building", "%")
    )
    player.sees(". 58 moves to go.")
    assert follow_hints(player) == list(range(58, 0, -1))
    player.sees("Solved in 58 moves!", "Shortest: 58", "Not ranked: the solver helped.")


def test_a_build_holds_up_neither_keys_nor_3x3_nor_q(start, empty_cache):
    player = start("--board", SEED_42_4X4).sees("Moves 0").press("h").sees("Building")
    player.press("r").sees("Moves 1").press("h").resize(60, 20).sees("Building")
    player.press("3h").match(HINT)
    player.press("q").ends()
    assert not list(empty_cache.glob("*.bin"))


def test_a_hint_marks_its_tile_and_goes_with_its_board(start):
    player = start("--board", LL_WINS, env={"NO_COLOR": "1"}).sees("Moves 0")
    player.press("\t").sees("Hint: slide 7 left. 2 moves to go.")
    row, column = player.find(7)
    assert "←" in player.lines[row - 2][column : column + 6]
    player.press("hd").sees("Moves 1")
    assert "Hint" not in player.text and "←" not in player.text
    player.press("H").sees("Hint: slide 4 up. 3 moves to go.")


def test_other_layouts(start):
    player = start("--board", LL_WINS, "--keys", "hjkl").sees("Tab hint").press("h").sees("Moves 1")
    player.press("\t").sees("Hint: slide 8 left. 1 move to go.")
    start("--board", LL_WINS, "--invert").sees("Moves 0").press("h").sees("to go. Press Right.")


def test_hints_on_a_board_too_hard_to_prove_still_lead_home(start):
    player = start("--board", HARD).sees("Moves 0").press("h").sees("At most")
    lengths = follow_hints(player)
    assert lengths == sorted(set(lengths), reverse=True)
    player.sees_board(SOLVED_4).sees("Shortest: at most").press("q").ends()


@pytest.mark.parametrize("key", "hg")
def test_no_help_is_needed_on_a_solved_board(start, key):
    player = start("--board", SOLVED_3).sees("Moves 0").press(key).sees("in its place")
    player.press("rl").sees("Solved in 2 moves!", "Shortest: 0")


def test_g_plays_a_move_at_a_time_until_a_key_stops_it(start):
    player = start("--board", after(SOLVED_3, "rrddlu")).sees("Moves 0").press("g")
    player.match("Moves [1-5]")
    player.press("n").sees_no("Hint")
    board = player.board
    player.watch(0.6)
    assert player.board == board
    player.press("g").sees("Solved in 6 moves!", "Shortest: 6")


def test_the_game_goes_on_without_numpy(start):
    script = "import sys; sys.modules['numpy'] = None; import puzzle.__main__"
    player = start("--board", SEED_42, program=[sys.executable, "-c", script]).sees("Moves 0")
    player.press("h").sees("The solver failed", "numpy").press("r").sees("Moves 1").press(
        "q"
    ).ends()
