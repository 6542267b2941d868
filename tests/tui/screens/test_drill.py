"""Drills on the full screen, by command and from the review."""

import re

import pytest

from puzzle.coach import method
from puzzle.deal import deal_stage
from puzzle.solver.stage_search import shortest_way
from puzzle.stages import stages_of
from puzzle.text.notation import format_moves, parse_board
from tests.support.helpers import (
    SEED_42,
    SEED_42_4X4,
    after,
    coached,
    execute,
    learners_session,
    locked,
    records,
    solution,
    stage_named,
    store_game,
    unfinished,
    with_detours,
)

COLUMN_42 = "1 2 3 4/13 6 11 10/14 15 12 5/8 9 7 0"


def case_on(window):
    """The board on the screen, and the stage that the task or the coach names."""
    board = parse_board(window.board)
    name = re.search(r"(Row|Column) \d+|Finish", window.text)[0]
    return board, next(stage for stage in stages_of(board.size) if stage.name == name)


def shortest(window):
    return format_moves(shortest_way(*case_on(window))).lower()


def coachs(window):
    return format_moves(method.moves_of(method.steps(*case_on(window)))).lower()


def hinted(window):
    return re.search(r"Hint: slide \d+ (\w)", window.press("h").await_solver().text)[1]


@pytest.fixture
def drill(headless):
    return lambda word, *flags, **options: headless(
        "drill", word, "--size", 4, "--seed", 42, *flags, **options
    )


@pytest.mark.parametrize("size", [(80, 24), (30, 10)])
def test_a_case_is_marked_against_the_shortest_and_the_coach(drill, size):
    window = (
        drill("row1", size=size).sees_board(SEED_42_4X4).sees("Row 1: Bring 1, 2, 3", "Seed 42")
    )
    window.press(coachs(window)).await_solver().wait(5)
    window.sees("Row 1 in 44 moves!", "4.30s", "Shortest: 31", "Coach: 44")
    assert "Average of 1 board: you took 13.0 moves more than the shortest." in window.prose


def test_space_deals_the_next_seed_and_the_mean_takes_each_case_once(drill):
    window = drill("column1").sees_board(COLUMN_42)
    window.press("rl" + shortest(window)).await_solver().sees(
        "in 21 moves!", "1 board: you took 2.0 moves"
    )
    window.press("b").sees_board(COLUMN_42).sees("Moves 0", "0:00")
    window.press(shortest(window)).sees("in 19 moves!", "1 board: you took 2.0 moves")
    window.press(" ").sees("Seed 43").sees_board(str(deal_stage(stage_named("column1"), 43).start))
    window.press(" ").sees("Finish this board first").press("n").sees(
        "Seed 44"
    )  # A case that is passed over does not count.
    window.press(shortest(window)).await_solver().sees(
        "Average of 2 boards: you took 1.0 moves more than"
    )


def test_a_player_who_took_the_shortest_way_is_told_so_in_words(drill):
    window = drill("column1").await_solver()
    assert "Average of 1 board: you matched the shortest." in window.press(shortest(window)).prose


def test_the_mean_has_a_case_that_was_left_before_its_shortest_was_known(drill):
    window = drill("row2").await_solver().stall_solver().press("n")
    window.press("rl" + shortest(window)).sees("Coach").sees_no("Shortest").sees_no("Mean")
    window.press(" ").press(shortest(window)).sees("Coach").sees_no("Mean")
    window.resume_solver().sees("Average of 2 boards: you took 1.0 moves more than")


def test_hints_follow_the_stages_shortest_way(drill):
    window = drill("row2").press("h").await_solver().sees(". 16 moves to go.")
    assert window.pointing == window.frame.cell_at(
        *window.find(re.search(r"slide (\d+)", window.text)[1])
    )
    for _ in range(16):
        window.press(hinted(window))
    window.sees("Row 2 in 16 moves!")


def test_a_hint_first_mends_an_earlier_line(drill):
    window = drill("column1").press("ddd")
    assert hinted(window) == "u" and window.shows("At most")


def test_g_plays_the_shortest_way_and_after_a_case_from_its_start(drill):
    window = drill("row2")
    window.press(coachs(window)).press("g").await_solver().wait(4.1).sees("Row 2 in 16 moves!")
    assert "0.0 moves" not in window.await_solver().text


def test_beyond_16_cells_there_is_only_the_coach(headless):
    window = headless("drill", "row1", "--size", 5, "--seed", 42)
    letters = coachs(window)
    assert hinted(window) == letters[0]
    window.press("g").await_solver()
    for _ in letters:
        window.wait(0.25)
    window.wait(1).await_solver().sees(f"in {len(letters)} moves!", f"Coach: {len(letters)}")
    window.sees("stays out of the average").sees_no("Average").sees_no("Shortest").press(" ")
    window.press("lr" + coachs(window)).sees(
        "Average of 1 board: you took 2.0 moves more than the coach."
    )


def test_a_way_through_an_earlier_line_can_beat_the_shortest(headless):
    window = headless("drill", "column1", "--seed", 98)
    window.press(solution(window.board)).await_solver()
    assert "You beat the shortest by moving a finished line." in window.prose
    window.sees("fewer than the shortest")


def test_the_coach_names_every_tile_ends_with_the_stage_and_keeps_its_counts(drill):
    window = drill("row1", "--coach").sees("Row 1: Bring 1 ", "Slide 3 down.").sees_no("plain")
    window.press(coachs(window)).sees("Row 1 in 44 moves!", "steps by yourself").close()
    session = learners_session()
    assert session.progress.knows("walk") and session.close() == []


def test_the_clock_stops_in_a_pause_and_in_the_help(drill):
    window = drill("row1").press("r").wait(2).press("p").wait(9).sees("Paused").sees_board("")
    window.press("p?").wait(9).sees("A drill is one stage").press("x").sees("0:02")


def test_the_flags_for_keys_and_the_pointer(drill):
    window = drill("column1", "--keys", "wasd", "--invert", "--hover").press("a")
    window.sees_board(after(COLUMN_42, "r"))
    assert window.hover("*") and window.hover(9) and window.board == after(COLUMN_42, "rr")


def test_a_drill_stores_nothing_and_leaves_the_offer(drill, database):
    drill("row1").press("rrh").close()
    assert not database.parent.exists()
    store_game(SEED_42, "rr", seed=42)
    before = records()
    for word in "row1", "finish":  # The second solves the whole board.
        window = drill(word).sees_no("C to continue")
        window.press(hinted(window)).press(shortest(window)).sees("!").sees_no("best")
        assert window.press(" rdzz").close() == []
    assert records() == before and execute(database, "SELECT * FROM helped") == []
    assert unfinished().count == 2


def test_win_v_b_is_on_the_weak_stage_and_escape_leads_back(headless, database):
    moves = with_detours(SEED_42_4X4, {"Column 1": 20})
    window = headless("--size", 4, "--seed", 42).press(" " + moves).sees("New personal best!")
    before = records()
    window.press("vb").sees("Column 1: Bring 5, 9", "Moves 0").sees_board(
        after(SEED_42_4X4, moves[:44])
    )
    window.press(hinted(window)).press(shortest(window)).await_solver()
    window.sees("Column 1 in 19 moves!", "Shortest: 19", "Coach: 32")
    window.press(" ").sees("Seed", "Column 1: Bring").press("r").wait(2)
    window.press("\x1b").sees("Move 44 of 134").press("\x1b").sees(
        "Solved in 134", "New personal best!"
    )
    assert window.close() == [] and records() == before
    assert execute(database, "SELECT * FROM helped") == []


def test_b_in_the_same_burst_as_v_reaches_the_stage_to_practise(headless):
    moves = with_detours(SEED_42, {"Finish": 8})
    window = headless("--board", SEED_42).burst(moves + "vb").sees("Finish: Bring")
    first = int(re.search(r"Move (\d+) of", window.press("\x1b").text)[1])
    assert first > 0
    headless("--board", SEED_42).burst(moves + "v→").sees_board(after(SEED_42, moves[: first + 1]))


def test_the_review_and_its_drill_agree_where_the_coach_finished_a_line_by_luck(headless):
    board = "2 7 5/4 0 8/1 3 6"
    window = headless("--board", board).burst(coached(board) + "v↑↑↑")
    window.sees("you coach", "Column 1 16 16")
    window.press("b" + coached(board)[:16]).sees("Column 1 in 16 moves!", "Coach: 16")


def test_a_drill_after_a_coached_game_has_the_coach_on(headless):
    headless("--board", SEED_42, "--coach").burst(coached(SEED_42) + "vb").sees("The box is where")


def test_fresh_cases_keep_the_players_own_order_of_lines(headless):
    window = headless("--board", SEED_42_4X4).burst(solution(SEED_42_4X4) + "vbn")
    window.sees("Column 1: Bring 1, 5, 9 and 13 home.", "Seed")
    assert window.rows[0] != [1, 2, 3, 4]


def test_a_win_that_waits_for_the_store_is_saved_during_a_drill(headless, database):
    store_game(SEED_42, "r")
    with locked(database):
        window = headless("--board", SEED_42).burst(coached(SEED_42) + "vb").sees("Bring")
    window.wait(1)
    assert [game["solved"] for game in records()["games"]] == [False, True]


def test_the_real_program(start):
    player = start("drill", "ROW2", "--size", 4, "--seed", 42).sees("Row 2: Bring 6, 7 and 8")
    case = deal_stage(stage_named("row2"), 42)
    player.press(format_moves(shortest_way(case.start, case.stage)))
    player.sees("Row 2 in 16 moves!", "Shortest: 16").press(" ").sees("Seed 43")
    player.press("q").sees("Bye!").ends()
