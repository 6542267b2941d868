import sys
import time
from importlib import import_module

import pytest

from puzzle import Direction
from puzzle.clock import WakingClock
from tests.support.helpers import LL_WINS, SEED_42, SEED_42_4X4, Clock, after, new_game, wander


@pytest.mark.parametrize("board", [SEED_42, SEED_42_4X4])
@pytest.mark.parametrize("seed", range(5))
def test_undo_reverses_any_moves_and_redo_repeats_them(board, seed):
    letters = wander(board, 60, seed)
    game = new_game(board, letters)
    for count in reversed(range(60)):
        assert game.undo()
        assert str(game.board) == after(board, letters[:count])
    assert not game.undo()
    assert sum(iter(game.redo, False)) == 60
    assert str(game.board) == after(board, letters)


def test_a_new_move_forgets_what_was_undone():
    game = new_game(SEED_42, "r")
    assert game.undo() and game.slide(Direction.DOWN) and not game.redo()


def test_the_clock_runs_from_the_first_slide_through_undo_to_the_win():
    clock = Clock()
    game = new_game(LL_WINS, clock=clock)
    for clock.seconds, move in [(5, 0), (10, 1), (11, None), (12, 2), (13.5, 2)]:
        game.undo() if move is None else game.slide(Direction(move))
    clock.seconds = 99
    assert (game.won, game.times, game.clock.read()) == (True, [2000, 3500], 3500)


def test_only_a_tile_in_line_with_the_blank_slides():
    game = new_game("1 2 3/4 5 0/7 8 6")
    assert not game.slide_cell(0) and not game.slide_cell(5)
    assert game.slide_cell(8) and game.won


def test_of_a_long_gap_only_the_sleep_is_left_out():
    precise, awake = Clock(), Clock()
    now, readings = WakingClock(precise, awake), []
    for precise.seconds, awake.seconds in (0.25, 0), (1, 1), (6, 6), (906, 6.5), (906.25, 6.5):
        readings.append(now())
    assert readings == [0.25, 1, 6, 6.5, 6.75]


@pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")
def test_windows_counts_its_waking_time_in_seconds():
    seconds_awake = import_module("puzzle.tui.terminal.windows").seconds_awake
    first, began = time.perf_counter(), seconds_awake()
    time.sleep(0.3)
    assert 0.2 < seconds_awake() - began < time.perf_counter() - first + 0.1


def test_a_won_game_slides_no_line_of_tiles():
    game = new_game(LL_WINS, "ll")
    game.slide_cell(6)
    assert game.won and game.count == 2
