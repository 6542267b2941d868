"""The review on the full screen."""

import re

import pytest

from puzzle.board import Size, usual_goal
from puzzle.deal import deal_board
from puzzle.text.notation import parse_board
from tests.support.helpers import (
    LL_WINS,
    SEED_42,
    SEED_42_4X4,
    SOLVED_3,
    after,
    coached,
    store_five_solves,
    sweep,
    with_detours,
)

DETOURS = "dudull"  # a win on LL_WINS, with four needless moves
SEED_42_SHORTEST = "drdrulldruurddlurull"
WEAK_COLUMN = with_detours(SEED_42_4X4, {"Row 1": 2, "Column 1": 28})


@pytest.fixture
def review(headless):
    """Win a game, and press V."""

    def review(board, letters, size=(80, 24)):
        window = headless("--board", board, size=size).press(letters).press("v")
        return window.await_solver()

    return review


def bar_under(window, name):
    row, column = window.find(name)
    return "".join(each for each in window.lines[row + 1][column:] if each in "■▒x·")


def test_the_title_has_a_row_to_itself_where_there_is_room(review):
    window = review(SEED_42, coached(SEED_42))
    assert window.find("Review")[0] < window.find("stage's")[0]


def test_the_win_shows_the_pace_and_the_split_times_once_the_size_is_timed(headless):
    window = headless("--board", LL_WINS, size=(110, 34)).press(DETOURS)
    window.sees("Solved").sees_no("tiles/s").sees_no("Finish")
    store_five_solves()
    window = headless("--board", LL_WINS, size=(110, 34)).press(DETOURS)
    window.sees("12.00 tiles/s", "Column 1 0.40", "Finish 0.10")
    window.resize(30, 8).sees("Solved in").sees_no("Finish")


def test_it_opens_on_the_stage_to_practise_beside_a_board_of_the_games_size(review):
    window = review(SEED_42_4X4, WEAK_COLUMN).sees("Move 46 of 144", "B drills it.")
    window.sees("you coach shortest Row 1", "Column 1 60 32 19", "Finish 1 1 1", "▒ pauses")
    assert window.style_of("Column 1") == "selected" and window.style_of("Row 2") == "plain"
    window.sees("Practise Column 1: it lost 1.95s, mostly to extra moves.")
    assert window.style_of("Practise") == "bold"
    window.sees_board(after(SEED_42_4X4, WEAK_COLUMN[:46]))
    assert window.frame.cells == window.press("\x1b").sees("Solved in").frame.cells


def test_a_bar_is_a_stages_time_with_what_it_lost_and_why(headless):
    window = headless("--board", SEED_42_4X4).press(WEAK_COLUMN[:106]).wait(4)
    window.press(WEAK_COLUMN[106:] + "v").await_solver().sees("Practise Row 2", "to pauses")
    assert bar_under(window, "Row 1") == "■" * 11 + "·" * 6  # 4.6s, for a share of 7.1s
    assert bar_under(window, "Column 1") == "■" * 12 + "x" * 2  # 6.0s for 5.2s
    assert bar_under(window, "Row 2") == "■" * 10 + "▒" * 6  # 6.5s for 4.0s


def test_an_unfinished_stages_bar_is_cut_nowhere(headless):
    window = headless("replay", "--board", SEED_42, "--moves", "rl" * 20)
    assert set(bar_under(window.sees("Row 1 40 - -"), "Row 1")) == {"■"}


@pytest.mark.parametrize("size", [(80, 24), (50, 16)])
def test_the_column_of_the_shortest_says_that_it_is_for_one_stage(review, size):
    window = review(SEED_42_4X4, coached(SEED_42_4X4), size).sees("Review", "Q quit")
    (row, column), below = window.find("stage's"), window.find("shortest")
    assert below == (row + 1, column - 1)


def test_bars_that_leave_stages_out_say_so_and_keep_their_legend(review):
    board = str(deal_board(usual_goal(Size(5, 5)), 1))
    window = review(board, with_detours(board, {"Row 2": 60}))
    window.sees("Review you coach shortest", "Row 1", "Finish", "▒ pauses")
    window.sees_no("3 of 7").resize(80, 16).sees("3 of 7", "▒ pauses").sees_no("Finish")


def test_where_no_stage_stands_out_it_opens_at_the_start_and_the_solver_changes_no_advice(headless):
    window = headless("--board", SEED_42_4X4)
    window.stall_solver()
    window.press(coached(SEED_42_4X4) + "v").sees(
        "Row 1 44 44 ..", "No stage stands out.", "Move 0"
    )
    window.resume_solver().sees("No stage stands out.", "Move 0").sees_no("..").sees_no("drills it")


@pytest.mark.parametrize(
    "letters, par",
    [
        (SEED_42_SHORTEST, "Par 32: 12 under!"),
        (coached(SEED_42), "Par 32: matched!"),
        ("rl" + coached(SEED_42), "Par 32: 2 over"),
    ],
)
def test_a_win_gives_its_par_at_once_and_before_the_shortest(headless, letters, par):
    window = headless("--board", SEED_42).stall_solver()
    window.press(letters).sees(par).sees_no("Shortest").resume_solver().sees("Shortest: 20")
    window.resize(30, 10).sees(par)


@pytest.mark.parametrize("size", [(80, 24), (50, 16)])
def test_stepping_and_jumping(headless, size):
    window = headless("--board", LL_WINS, size=size).press("v").sees("V reviews")
    window.press(DETOURS + "v").await_solver().sees("Move 0 of 6", "Column 1 5 1 1")
    window.press("←→").sees("Move 1 of 6").press("→→→").sees_board(LL_WINS)
    window.press("↓").sees("Move 5 of 6", "Finish").press("↓↓→↓").sees("Move 6 of 6")
    window.press("↑").sees("Move 5 of 6").press("←↑").sees("Move 0").press("↑n").sees("Move 0")
    window.resize(1, 1).press("→").resize(*size).sees("Move 0").press("\x1b").sees("Solved in 6")


def test_up_and_down_go_by_stages(review):
    window = review(SEED_42_4X4, WEAK_COLUMN).press("↓").sees("Move 106 of").press("↑↑")
    window.sees("Move 0 of").press("?").sees("A stage ends")


def test_h_gives_the_best_move_from_the_board_that_is_showing(review):
    window = review(LL_WINS, DETOURS).press("→h").await_solver()
    assert window.sees("Hint: slide 4 up. 3 moves to go.").arrow
    assert not window.press("←").sees_no("Hint").arrow


@pytest.mark.parametrize("pause", " p")
def test_space_plays_at_the_recorded_pace_and_pauses(headless, pause):
    window = headless("--board", LL_WINS).press(DETOURS, seconds=1).press("v ")
    window.wait(1.5).sees("Move 2 of 6").press(pause).wait(9).sees("Move 2 of 6")
    window.sees("Longest pause: 1.00s")
    window.press(" ").wait(9).sees("Move 6 of 6").press(" ").sees("Move 1 of 6")


def test_e_opens_the_stage_with_a_coach_who_shows_every_move(review):
    window = review(SEED_42_4X4, WEAK_COLUMN)
    window.app.session.progress.note_known("walk")
    window.press("→→e").sees("Column 1: Bring 5", "Slide")
    window.sees_board(after(SEED_42_4X4, WEAK_COLUMN[:46]))
    window.press(WEAK_COLUMN[74:106]).sees("Column 1 in 32 moves!")
    window.press("\x1b").sees("Move 48 of 144")


def test_g_plays_the_shortest_way_through_the_stage_with_no_second_search(review, monkeypatch):
    window = review(SEED_42_4X4, WEAK_COLUMN)
    monkeypatch.delattr("puzzle.solver.solver.shortest_way")
    window.press("g").sees("Any key stops").wait(9).sees("Column 1 in 19 moves!")
    assert window.rows[0] == [1, 2, 3, 4] and [row[0] for row in window.rows] == [1, 5, 9, 13]
    window.press("\x1b").sees("Move 46 of 144")


def test_a_replays_invert_holds_for_its_moves_and_its_drill(headless):
    window = headless("replay", "--moves", "RR", "--invert").sees("Move 0 of 2")
    window.press("b").sees("Column 1: Bring").press("r").sees("Column 1 in 1 move!")


def test_beyond_16_cells_g_plays_the_coachs_way(review):
    board = str(deal_board(usual_goal(Size(5, 4)), 1))
    window = review(board, with_detours(board, {"Column 1": 40})).press("g").await_solver()
    assert re.search(r"Column 1 in (\d+) moves! \S+ Coach: \1 ", window.wait(60).prose)


def test_a_small_window_has_room_for_the_coachs_move_out_of_a_trap(review):
    board = "1 2 3 4/5 6 7 8/13 10 11 12/9 15 14 0"
    review(board, coached(board), size=(50, 16)).press("e").sees("13 got trapped", "Slide")


@pytest.mark.parametrize("key", "be")
def test_a_stage_that_began_finished_can_be_drilled(review, key):
    window = review(SOLVED_3, "rl").sees("Finish 2 0 0")
    assert not parse_board(window.press(key).sees("Finish: ").board).solved


@pytest.mark.parametrize(
    "size", sweep([(3, 2), (4, 4), (5, 5), (10, 2), (10, 10)], [(4, 4)]), ids=str
)
def test_the_present_stage_and_the_advice_fit_any_window_without_overlap(review, size):
    board = str(deal_board(usual_goal(Size(*size)), 1))
    window = review(board, with_detours(board, {"Finish": 400}))
    for rows in range(16, 58, 7):
        for columns in range(max(5 * size[0] + 1, 50), 200, 11):
            window.resize(columns, rows).sees("Practise Finish", "coach", "shortest")
            assert window.style_of("Finish") == "selected" and window.is_tidy


def test_a_replay_has_its_bars_in_ascii_and_leads_to_a_drill_that_stores_nothing(start, database):
    player = start("replay", "--board", LL_WINS, "--moves", DETOURS, env={"LC_ALL": "C"})
    player.sees("shortest", "xxxx").press("b").sees("Column 1: Bring 4 and 7 home.")
    player.press("l").sees("Column 1 in 1 move!").press("\x1b").sees("Move 0 of 6").press(
        "q"
    ).ends()
    assert player.output.isascii() and not database.exists()


def test_a_game_without_moves_has_no_stage_to_act_on(start):
    player = start("replay", "--board", LL_WINS, "--moves", "").sees("Move 0 of 0")
    player.press("begnp \x1b[Bh").sees("2 moves to go").press("q").ends()


def test_plain_prints_even_on_a_terminal(start):
    start("replay", "--moves", "L2", "--plain").ends().sees("to a friend")
