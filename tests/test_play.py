"""The full screen, as a player meets it."""

import pytest

from tests.helpers import LL_WINS, SEED_42, SEED_42_4X4, SOLVED_3, SOLVED_4, after, wander

CENTRE = "1 2 3/4 0 5/7 8 6"


def test_it_opens_solved_and_the_first_key_only_deals(start):
    player = start("--size", 4, "--seed", 42).sees("Press any key to scramble").sees_board(SOLVED_4)
    player.press("r").sees("Moves 0", "0:00", "Seed 42", "Q quit").sees_board(SEED_42_4X4)


def test_q_quits_from_the_opening(start):
    start().sees("Press any key").press("Q").ends().sees("Bye!")


def test_quitting_leaves_the_board_and_how_to_deal_it(start):
    player = start("--seed", 42, env={"NO_COLOR": "1"}).sees("Press any key").press(" rq").ends()
    farewell = b"3 4 6\r\n5 1 8\r\n7 * 2\r\npuzzle --size 3 --seed 42\r\nBye!\r\n"
    assert player.output.endswith(farewell)
    player = start("--board", LL_WINS).sees("Moves 0").press("lq").ends()
    assert player.output.endswith(f'puzzle --board "{LL_WINS}"\r\nBye!\r\n'.encode())
    assert b"\x1b[43m1\x1b[0m" in player.output  # PrintBoard, in colour


@pytest.mark.parametrize(
    "flags, keys, moves",
    [
        ([], "udlr", "udlr"),
        ([], "UDLR", "udlr"),
        ([], ["\x1b[A", "\x1b[B", "\x1bOD", "\x1bOC"], "udlr"),
        (["--keys", "wasd"], "wsad", "udlr"),
        (["--keys", "hjkl"], "kjhl", "udlr"),
        (["--invert"], ["u", "\x1b[B", "l", "\x1b[C"], "durl"),
    ],
)
def test_keys_slide(start, flags, keys, moves):
    player = start("--board", CENTRE, *flags).sees("Moves 0")
    for count, key in enumerate(keys, 1):
        player.press(key).sees(f"Moves {count}").sees_board(after(CENTRE, moves[:count]))


def test_mistakes_are_named_and_count_for_nothing(start):
    player = start("--board", LL_WINS).sees("Moves 0")
    player.press("u").sees("Invalid move!", "Moves 0")
    assert player.watch(1.2) == b""  # the clock still stands
    for key in ("x", "é", "\u0103", "\u212a"):
        player.press(key).sees("Wrong command!", "0:00").press("u").sees("Invalid move!")
    player.press("l").sees("Moves 1").sees_no("Invalid move!")


def test_a_click_slides_a_line_of_tiles(start):
    player = start("--board", SEED_42_4X4).sees("Moves 0")
    player.click(6).sees("Moves 3").sees_board(after(SEED_42_4X4, "rrr"))
    player.click(12).sees("Moves 5").sees_board(after(SEED_42_4X4, "rrrdd"))
    player.click(13).sees("Invalid move!", "Moves 5")
    player.click(5).click(2).click(4).sees_board(after(SEED_42_4X4, "rrrddlll"))
    row, column = player.find(15)
    player.press(b"\x1b[M " + bytes([column + 33, row + 33])).sees("Moves 9")


def test_undo_and_redo(start):
    player = start("--board", SEED_42).sees("Moves 0").press("r").sees("Moves 1")
    player.press("z").sees("Moves 0").sees_board(SEED_42).sees("0:01")
    player.press("y").sees("Moves 1").sees_board(after(SEED_42, "r"))
    player.press("zdy").sees("Nothing to redo.").sees_board(after(SEED_42, "d"))


@pytest.mark.parametrize("stray", ["n", "4", "3", "b", "nn", "nx"])
def test_z_brings_back_a_game_after_a_stray_key(start, stray):
    moves = wander(SEED_42, 20)
    player = start("--seed", 42).sees("Press any key").press(" " + moves).sees("Moves 20")
    player.press(stray).sees("Moves 0", "0:00")
    player.press("z").sees("Moves 20", "Seed 42").sees_board(after(SEED_42, moves))
    player.press("z").sees("Moves 19")


def test_retry_starts_the_same_board_again(start):
    player = start("--seed", 42).sees("Press any key").press(" rr").sees("Moves 2")
    player.press("b").sees("Moves 0", "Seed 42").sees_board(SEED_42)
    player.press("dzz").sees("Nothing to undo.")


def test_a_new_game_shows_the_seed_that_deals_it(start):
    player = start("--board", LL_WINS).sees("Moves 0").press("4")
    seed = player.match(r"Seed (\d+)")[1]
    start("--size", 4, "--seed", seed).sees("Press any key").press(" ").sees_board(player.board)


def test_pause_hides_the_tiles_and_stops_the_clock(start):
    player = start("--board", SEED_42).sees("Moves 0").press("rpr").sees("Paused").sees_board("")
    assert player.watch(1.2) == b""
    player.press("p").sees_board(after(SEED_42, "r"))
    assert "0:00" in player.text


def test_help_lists_the_keys_and_stops_the_clock(start):
    player = start("--board", SEED_42, "--keys", "wasd").sees("Moves 0").press("d?")
    player.sees("W A S D", "Undo", "Redo", "retry", "New 4x4", "Pause", "Hide", "Quit")
    player.watch(1.2)
    player.press("d").sees("Moves 1")
    assert "0:00" in player.text
    player.press("?").resize(30, 10).sees("Z undo", "Q quit", "go back")


def test_t_hides_the_figures(start):
    player = start("--board", SEED_42).sees("Moves 0").press("rt").sees_no("Moves")
    assert "0:0" not in player.text
    player.press("t").sees("Moves 1")


@pytest.mark.parametrize("size", [(80, 24), (30, 10)])
def test_a_win_locks_the_tiles_and_outlasts_a_fast_hand(start, size):
    player = start("--board", LL_WINS, size=size).sees("Moves 0").press("l").sees("Moves 1")
    player.press("lrdzx?").sees("go back").press(" ").sees("Solved in 2 moves!", "tiles/s")
    assert player.board == SOLVED_3
    player.press("n").sees("Moves 0").press("z").sees("Solved in 2 moves!")


def test_a_solved_board_takes_a_move_to_win(start):
    player = start("--board", SOLVED_3).sees("Moves 0").press("rzz").sees("Nothing to undo.")
    player.press("rl").sees("Solved in 2 moves!")


def test_5000_keys_at_once_are_all_played_in_order(start):
    moves = wander(SEED_42_4X4, 5000)
    arrows = {"u": "\x1b[A", "d": "\x1bOB", "l": "l", "r": "R"}
    player = start("--board", SEED_42_4X4).sees("Moves 0").press("".join(map(arrows.get, moves)))
    player.sees("Moves 5000").sees_board(after(SEED_42_4X4, moves))


@pytest.mark.parametrize("board", [SEED_42, SEED_42_4X4])
def test_a_move_writes_little_and_never_clears(start, board):
    player = start("--board", board).sees("Moves 0")
    for count, key in enumerate(wander(board, 30), 1):
        mark = len(player.output)
        written = player.press(key).sees(f"Moves {count}").output[mark:]
        assert len(written) <= 600
        assert b"[2J" not in written and b"[J" not in written
    assert 0 < len(player.watch(1.05)) < 300
