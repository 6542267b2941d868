"""H, G and the Shortest line."""

import re
import subprocess
import sys
import threading

import pytest

from tests.support.helpers import (
    HARD,
    LL_WINS,
    RING_TURNED,
    RING_WINS,
    SEED_42,
    SEED_42_4X4,
    SOLVED_3,
    SOLVED_4,
    after,
    coached,
    run,
    slow,
)

HINT = r"Hint: slide \d+ (\w)\w+\. (At most )?(\d+) moves? to go\."


def follow_hints(player):
    """Press H and obey, until the game is won. Return the lengths that the hints gave."""
    lengths = []
    while "Solved" not in player.text:
        way, _, length = player.press("h").match(HINT).groups()
        lengths.append(int(length))
        player.press(way).sees_moves(len(lengths)).sees_no("Hint")
    return lengths


@slow
def test_from_an_empty_cache_hints_alone_win_in_the_promised_moves(start, empty_cache):
    player = start("--size", 4, "--seed", 42).sees("Press any key").press(" h")
    player.sees("Building 4x4", "%").sees(". 58 moves to go.")
    assert follow_hints(player) == list(range(58, 0, -1))
    player.sees("Solved in 58 moves!", "Shortest: 58", "Solved with help")


def test_a_build_holds_up_neither_keys_nor_3x3_nor_q(start, empty_cache):
    player = start("--board", SEED_42_4X4).sees("Moves 0").press("h").sees("Building")
    player.press("r").sees("Moves 1").press("h").resize(60, 20).sees("Building")
    player.press("3h").match(HINT)
    player.press("q").ends()
    assert not list(empty_cache.glob("*.bin"))


def test_a_hint_marks_its_tile_and_goes_with_its_board(headless):
    window = headless("--board", LL_WINS, size=(80, 20)).press("\t").await_solver()
    window.sees("Hint: slide 7 left. 2 moves to go.")
    assert window.pointing == 7
    assert window.resize(30, 10).sees("7←").paint_of(7) == "marks"
    window.resize(80, 20)
    assert not window.press("d").sees_no("Hint").arrow
    window.press("h").await_solver().sees("Hint: slide 4 up. 3 moves to go.")


def test_other_layouts(headless):
    window = (
        headless("--board", LL_WINS, "--keys", "hjkl").sees("Tab hint").press("h\t").await_solver()
    )
    window.sees("Moves 1", "Hint: slide 8 left. 1 move to go.")
    headless("--board", LL_WINS, "--invert").press("h").await_solver().sees("to go. Press Right.")


@slow
def test_hints_on_a_board_too_hard_to_prove_still_lead_home(start):
    player = start("--board", HARD).sees("Moves 0").press("h").sees("At most")
    lengths = follow_hints(player)
    assert lengths == sorted(set(lengths), reverse=True)
    player.sees_board(SOLVED_4).sees("Shortest: at most").press("q").ends()


@slow
@pytest.mark.parametrize("size", [5, 10, "2x10"])
def test_the_first_hint_on_a_large_board_is_no_longer_than_the_coachs_way(start, size):
    player = start("--size", size, "--seed", 1).sees("Press any key").press(" h")
    _, at_most, length = player.match(HINT).groups()
    # The hint may show before the board's last rows do, so do not read the board off the screen.
    board = run("deal", "--size", size, "--seed", 1).stdout
    assert at_most and int(length) <= len(coached(board))


@pytest.mark.parametrize("key", "hge")
def test_no_help_is_needed_on_a_solved_board(headless, key):
    window = headless("--board", SOLVED_3).press(key).await_solver().sees("in its place")
    window.press("rl").await_solver().sees("Solved in 2 moves!", "Shortest: 0")


@pytest.fixture
def stuck_beams(monkeypatch):
    """The beam search sets `searching`, waits for `may_end`, and then finds nothing."""
    searching, may_end = threading.Event(), threading.Event()

    def find_nothing(task):
        searching.set()
        may_end.wait(30)

    monkeypatch.setattr("puzzle.solver.strategies._run_beams", find_nothing)
    return searching, may_end


def test_a_win_that_beats_the_solver_says_so_once_the_search_is_over(headless, stuck_beams):
    searching, may_end = stuck_beams
    window = headless("--board", RING_TURNED).press(RING_WINS)
    assert searching.wait(30)
    window.refresh().sees("Shortest: at most 60").sees_no("beats")
    may_end.set()
    found = len(coached(RING_TURNED))
    window.await_solver().sees("Shortest: at most 60", f"beats the solver's best of {found} moves!")


def test_a_win_that_the_solver_matches_beats_nothing(headless):
    window = headless("--board", RING_TURNED).press(RING_WINS).await_solver()
    window.sees("Shortest: 60").sees_no("beats")


def test_g_plays_a_move_at_a_time_until_a_key_stops_it(headless):
    window = headless("--board", after(SOLVED_3, "rrddlu")).press("g").await_solver()
    window.wait(0.2).sees("Moves 0").wait(0.4).sees("Moves 2", "Hint")
    window.press("n").wait(5).sees("Moves 2").sees_no("Hint")
    window.press("g").wait(1.1).await_solver().sees("Solved in 6 moves!", "Shortest: 6")
    window.press("n").wait(5).sees("Moves 0").sees_no("Hint")


def test_g_gives_a_busy_solver_a_head_start(headless, stuck_beams):
    searching, may_end = stuck_beams
    window = headless("--size", 6, "--seed", 1).press(" g")
    assert searching.wait(30)
    window.wait(2.9).sees("Moves 0").wait(0.2).sees_no("Moves 0")
    may_end.set()


def test_g_does_not_wait_for_a_solver_that_has_given_up(headless, ticking):
    window = headless("--size", 6, "--seed", 1).press(" h").await_solver().sees("At most")
    window.press("g").wait(0.3).sees_no("Moves 0")


@slow
def test_g_wins_a_10x10_within_a_minute(headless, ticking):
    window = headless("--size", 10, "--seed", 1)
    window.app.solver.seconds = 2000  # These steps are enough for the first beam.
    window.press(" g").await_solver().wait(27)
    assert 400 < int(re.search(r"Moves (\d+)", window.text)[1]) < 800
    window.wait(30).sees("Solved in")


def test_g_asks_again_if_it_loses_its_route_in_a_hurry(headless, ticking):
    window = headless("--size", 6, "--seed", 1)
    window.app.solver.seconds = 0
    window.press(" g").await_solver().wait(5)
    assert int(re.search(r"Moves (\d+)", window.text)[1]) > 4 * 5  # over the usual pace
    window.app.solver._routes.clear()  # as a full cache would
    window.wait(1).await_solver().wait(60).sees("Solved in")


def test_the_game_and_the_coach_go_on_without_numpy(start):
    script = "import sys; sys.modules['numpy'] = None; import puzzle.__main__"
    player = start("--board", SEED_42, program=[sys.executable, "-c", script]).sees("Moves 0")
    player.press("h").sees("The solver failed", "numpy").press("re").sees("Moves 1", "Row 1:")
    player.press("q").ends()


def test_quitting_waits_until_numpy_is_imported():
    script = """if True:
        import sys, threading, time
        from puzzle.board import Board
        from puzzle.solver.background import BackgroundSolver
        has_begun = threading.Event()
        def delay(event, args):
            if event == "import" and args[0] == "numpy":
                has_begun.set()
                time.sleep(0.3)
                print("still alive", flush=True)
        sys.addaudithook(delay)
        BackgroundSolver().work_in_background([(Board([[3, 4, 6], [5, 1, 8], [7, 2, 0]]), None)])
        has_begun.wait(60)"""
    assert "still alive" in subprocess.check_output([sys.executable, "-c", script], text=True)
