"""The lessons on the full screen, played from what it shows."""

import random
import re
import sys
from contextlib import closing
from itertools import product
from math import inf

import pytest

from puzzle.practice.lessons import LESSONS
from puzzle.tui.terminal.keys import Pointer
from tests.support.helpers import (
    SEED_42,
    SEED_42_4X4,
    SOLVED_3,
    after,
    execute,
    learners_session,
    locked,
    records,
    slow,
    store_game,
    stored_milestones,
    sweep,
    unfinished,
)
from tests.support.learner import Learner

SLIDE = r"Slide (?:\d+|a plain tile) (up|down|left|right)\."


def is_done(window):
    return "Press Space for" in window.prose


def follow(window):
    """Make only moves that are shown, asking for one where there is none."""
    while not is_done(window):
        shown = re.search(SLIDE, window.prose) or re.search(SLIDE, window.press("h").prose)
        window.press(shown[1][0])
    return window


def keys_that_solve(window):
    """Solve the case without help, and return the keys that did so."""
    keys = ""
    for action in Learner(window.rows, random.Random(0)).play():
        if isinstance(action, str):
            keys += action
            if is_done(window.press(action)):
                return keys
    raise AssertionError(f"the learner gave up on:\n{window.text}")


def solve_alone(window):
    keys_that_solve(window)
    return window


def pass_lesson_6(window):
    return solve_alone(solve_alone(window.press(" n")).press(" ")).sees("Lesson 6 passed!")


def test_the_learner_passes_all_eight_and_is_then_in_a_game(headless):
    window = headless("learn", "--seed", 42)
    for number in range(1, 9):
        window.sees(f"Lesson {number} of 8", "Space begin").press(" ")
        if number <= 6:
            solve_alone(window.sees("Demonstration", "Slide")).press(" ").sees("Test 1 of 2")
            solve_alone(window.sees_no("Slide")).sees("One more").press(" ").sees("Test 2 of 2")
        else:
            assert window.sees_no("Row 1").paint_of(1) != "travelling"
        solve_alone(window).sees(f"Lesson {number} passed!").press(" ")
    window.sees("Moves 0", "Seed 42").sees_no("Row 1").press("r").sees("Moves 1", "0:00")
    assert [game["ranked"] for game in records()["games"]] == [True]
    window.press("e").sees("Row 1").sees_no("Slide")


@pytest.mark.parametrize("size", [(80, 24), (30, 10)])
@pytest.mark.parametrize("number", sweep(range(1, 9), quick=[3, 6]))
def test_a_player_who_only_follows_shown_moves_never_passes(headless, number, size):
    window = headless("learn", number, "--seed", 1).press(" ").resize(*size)
    for _ in range(3):
        follow(window).sees("Done", f"Lesson {number} of 8").press(" ")
    assert stored_milestones() <= {f"demonstration {number} seen"}


@pytest.mark.parametrize(
    "size",
    [(80, 24), (50, 16), (50, 20), (64, 16), (80, 16), (200, 55)],
    ids=str,
)
def test_a_card_shows_its_goal_and_every_word_in_any_window(headless, size):
    for number, lesson in enumerate(LESSONS, 1):
        window, label = headless("learn", number, size=size), "Two traps" if number == 3 else "Goal"
        assert window.rows[0][:2] == [1, 2]
        words = " ".join([f"Lesson {number} of 8", lesson.title, label, *lesson.sentences])
        assert words in re.sub("[←↑] ", "", window.prose) and window.prose.endswith("Q quit")


@slow
def test_no_window_cuts_the_longest_cards(headless):
    for number in 1, 4, 5:
        window = headless("learn", number)
        for size in product(range(50, 110), range(16, 36)):
            window.resize(*size).sees(" ".join(LESSONS[number - 1].sentences), "Q quit")


def test_the_arrow_is_on_the_plain_tile_that_slides(headless):
    window = headless("learn", 4, "--seed", 1).press(" ")
    while not is_done(window):
        cell = window.pointing
        window.press(re.search(SLIDE, window.prose)[1][0])
        assert window.rows[cell // 4][cell % 4] == 0


def test_no_clock_runs(headless):
    window = headless("learn", "--seed", 1).press(" ").press("ud")
    assert window.timeout == inf and "0:0" not in window.text


@pytest.mark.parametrize("number", range(1, 6))
def test_a_test_shows_no_move_unasked_however_the_player_wanders(headless, number):
    window, rng = headless("learn", number, "--seed", 1).press(" n"), random.Random(number)
    told = False
    for _ in range(60):
        if is_done(window.press(rng.choice("udlr"))):
            window.press("n")
        assert not window.sees_no("Slide").arrow
        window.sees_no("only practice")
        told |= window.shows("Lost? Z goes back. H shows a move")
    assert told


def test_a_lost_player_is_told_of_z_and_h_and_can_still_pass(headless):
    window = headless("learn", 3, "--seed", 1).press(" n").sees("Test 1 of 2", "won't count")
    window.press(" ").sees("Finish this board first").press("lr" * 4).sees("Lost? Z goes back.")
    solve_alone(window.press("z" * 8).sees_no("Lost")).sees("Done, by yourself!")
    window.press(" h").sees("Slide", "Practice", "only practice").press("lrb")
    solve_alone(window).sees("only a fresh board counts")


@pytest.mark.parametrize("stray", ["n", "b", "nn", "bn"])
def test_z_undoes_a_stray_key_and_the_run_of_tests_stands(headless, stray):
    window = solve_alone(headless("learn", 3, "--seed", 1).press(" n")).press(" lr")
    rows = window.sees("Test 2 of 2").rows
    window.press(stray).sees("Z brings the last board back.").sees_no("Test 2")
    assert window.press("z").sees("Test 2 of 2").rows == rows
    solve_alone(window).sees("Lesson 3 passed!")


def test_z_carries_no_hint_from_a_retry_back_to_the_test(headless):
    window = headless("learn", 3, "--seed", 1).press(" nlrbh").sees("Slide")
    window.press("z").sees("Nothing to undo.", "Practice")


def test_z_and_space_pass_over_no_case(headless):
    window = solve_alone(headless("learn", 3, "--seed", 1).press(" n"))
    second = window.press(" ").rows
    assert window.press("z").sees("One more").press(" ").sees("Test 2 of 2").rows == second


def test_a_demonstration_comes_again_only_on_g(headless):
    follow(headless("learn", 6).sees_no("G demo").press(" ").sees("Demonstration")).close()
    headless("learn", 6).sees("G demonstration").press(" ").sees("Test 1 of 2")
    headless("learn", 6).press("g").sees("Demonstration", "Slide")
    headless("learn", 5).press(" ").sees("Demonstration")


def press_against_the_arrow(window, count):
    opposites = dict(zip("udlr", "↓↑→←", strict=True))
    for _ in range(count):
        window.press(opposites[re.search(SLIDE, window.prose)[1][0]])
    return window


def test_the_other_controls_are_offered_once_to_a_player_who_presses_against_the_arrow(headless):
    window = press_against_the_arrow(headless("learn", "--seed", 1).press(" "), 2)
    window.press(re.search(SLIDE, window.prose)[1][0])  # A right key starts the count again.
    press_against_the_arrow(press_against_the_arrow(window, 2).sees_no("backwards"), 1)
    window.sees("Do the arrows feel backwards?").press("↓ ").sees("Demonstration")
    press_against_the_arrow(window, 9).sees("Demonstration").close()
    assert not window.app.settings.invert
    press_against_the_arrow(headless("learn", "--seed", 1).press("g"), 9).sees("Demonstration")


def test_the_offer_of_other_controls_can_be_taken_and_is_remembered(headless):
    window = press_against_the_arrow(headless("learn", "--seed", 1).press(" "), 3)
    window.sees("let them move the blank").press("\n").sees("Demonstration", ". Press ")
    headless("--board", SEED_42).press("←").sees_board(after(SEED_42, "r"))


def test_lesson_3_pictures_both_traps(headless):
    rows = headless("learn", 3).sees("Two traps").rows
    assert rows[:2] == [[1, 2, 0, 3], [None, None, 4, None]] and rows[3] == [1, 2, 4, 3]


def test_on_a_whole_board_the_aim_is_free_and_a_move_is_not(headless):
    window = headless("learn", 7, "--seed", 1).press(" " + "lr" * 9).sees_no("Row 1")
    solve_alone(window.press("e").sees("Row 1").sees_no("Slide").press("e")).sees("passed")
    window = headless("learn", 7, "--seed", 1).press(" h").sees("Row 1", "Slide", "Practice")
    solve_alone(window).sees("with a move shown").sees_no("passed")


def test_g_plays_the_coachs_step_and_the_solver_is_never_asked(headless, solver):
    window = headless("learn", 7, "--seed", 1).press(" g").wait(30).sees("Practice", "Row 1")
    assert window.rows[0][0] == 1
    follow(window)
    solver.assert_not_called()


def test_n_deals_another_and_b_retries(headless):
    window = headless("learn", 5, "--seed", 1).press(" ")
    first = window.rows
    assert follow(window).press("b").sees("Demonstration").rows == first
    assert window.press("n").rows != first


def test_the_list_marks_the_passes_and_escape_leads_back_through_it(headless):
    pass_lesson_6(headless("learn", 6)).close()
    window = headless("--seed", 42).press("m").sees("Lessons 1 of 8 passed").choose("Lessons")
    assert window.sees("The last three √ 7").prose.count("√") == 1 and window.chosen[0] == "1"
    window.go_to("4").press("\n").sees("Lesson 4 of 8").press(" ").sees("Demonstration")
    assert window.press("\x1b").chosen == "4 End a column"
    window.press("\x1b\x1b").sees("Press any key").press(" ").sees_board(SEED_42)


def test_after_the_eighth_pass_learn_opens_the_list(headless):
    with closing(learners_session()) as session:
        for number in range(1, 9):
            session.progress.note_passed(number)
    headless("learn").sees("Lessons: 8 of 8 passed").press("\n ").sees("Test 1 of 2")
    headless("learn", 4).sees("Lesson 4 of 8")


def test_the_help_repeats_the_lesson_and_has_the_method(headless):
    window = headless("learn", 2).press(" ?").sees("Back to the start")
    assert all(sentence in window.prose for sentence in LESSONS[1].sentences)
    window.press(" ").sees("How to solve it").press("x").sees("Demonstration")


def test_lessons_are_no_games_and_leave_the_offer_as_it_was(headless, database):
    store_game(SEED_42, "rd", seed=42)
    before = records()
    window = headless().sees("Continue").choose("Lessons", "6")
    follow(pass_lesson_6(window).press("  ")).sees_no("continue").close()
    assert records() == before and str(unfinished().board) == after(SEED_42, "rd")
    assert execute(database, "SELECT * FROM helped") == []


def test_a_pass_lets_the_coach_go_of_that_skill_alone(headless):
    pass_lesson_6(headless("learn", 6))
    headless("--board", after(SOLVED_3, "rd"), "--coach").sees("ring").sees_no("Slide")
    headless("--board", SEED_42, "--coach").sees("Slide")


def test_with_a_locked_store_they_play_on_and_are_saved_later(headless, database):
    store_game(SEED_42, "rd")
    window = headless("learn", 6)
    with locked(database):
        pass_lesson_6(window).sees("locked")
    window.wait(1).sees_no("locked")
    assert execute(database, "SELECT * FROM progress") == [("lesson 6 passed",), ("ring known",)]


def test_with_a_store_that_cannot_be_read_they_start_at_the_first(headless, database):
    store_game(SEED_42, "rd")
    execute(database, "PRAGMA user_version = 99")
    follow(headless("learn").sees("Lesson 1 of 8").press(" ").sees("newer version")).sees("Done")


def test_progress_that_could_not_be_saved_is_told_of_on_quitting(headless, database):
    store_game(SEED_42, "rd")
    execute(database, "PRAGMA user_version = 99")
    assert "progress in learning was not saved" in pass_lesson_6(headless("learn", 6)).close()[0]


def test_a_damaged_store_is_told_of_on_the_card(headless, database):
    database.parent.mkdir()
    database.write_bytes(b"?" * 9000)
    headless("learn").sees("Lesson 1 of 8", "was damaged")


def test_a_card_takes_no_key_in_a_window_that_is_too_small(headless):
    window = headless("learn", 4, size=(49, 16)).sees("It needs 50x16")
    window.press("g ").resize(80, 24).sees("Lesson 4 of 8", "Goal")


@pytest.mark.parametrize("seed", sweep(range(6)))
def test_random_keys_in_any_window_store_no_game_and_never_misdraw(headless, seed):
    rng, window = random.Random(seed), headless("learn", seed + 1, "--seed", seed, "--keys", "hjkl")
    course = window.app.screen.course  # The boards are checked against what the course holds.
    for _ in range(600):
        if rng.random() < 0.05:
            window.resize(*rng.choice([(80, 24), (80, 24), (30, 10), (24, 8), (1, 1)]))
        window.burst(rng.choices("hjkl" * 5 + "zybneg\t ?x", k=rng.randint(1, 3)))
        window.wait(rng.choice([0, 1]))
        if window.frame.cells and not window.shows("Space begin"):
            game = course.game
            numbered = {0, *game.challenge.tiles}
            drawn = [tile if tile in numbered else None for tile in game.board.tiles]
            assert [tile for row in window.rows for tile in row] == drawn
    assert window.close() == [] and records()["games"] == []


def test_a_pass_survives_a_kill_and_needs_no_numpy(start, headless, monkeypatch, tmp_path):
    with monkeypatch.context() as patch:  # A twin with a store of its own finds the moves.
        patch.setenv("PUZZLE_DATA_DIR", str(tmp_path / "twin"))
        twin = headless("learn", "--seed", 5).press(" ")
    keys = " n" + keys_that_solve(twin.press("n")) + " " + keys_that_solve(twin.press(" "))
    script = "import sys; sys.modules['numpy'] = None; import puzzle.__main__"
    player = start("learn", "--seed", 5, program=[sys.executable, "-c", script])
    player.sees("Lesson 1 of 8").press(keys)
    player.sees("Lesson 1 passed!").close()
    start("learn").sees("Lesson 2 of 8").press("q").ends().sees("Bye!")


def test_a_double_click_on_a_card_slides_no_tile_of_the_unseen_case(headless):
    first_case = headless("learn", 1, "--seed", 1).press(" ").rows
    for cell in range(16):
        window = headless("learn", 1, "--seed", 1)
        rows, columns = window.frame.cells[cell]
        assert window.burst([Pointer(rows.start, columns.start, True)] * 2).rows == first_case


def test_after_the_last_lesson_z_brings_the_offered_game_back(headless):
    store_game(SEED_42_4X4, "rd", seed=42)
    window = solve_alone(headless("learn", 8).press(" ")).press(" ")
    window.sees("C to continue").press("z").sees("Moves 2", "Seed 42")


def test_escape_and_c_in_one_burst_continue_the_offered_game(headless):
    store_game(SEED_42, "rd", seed=42)
    headless("learn").burst("\x1b\x1bc").sees("Moves 2", "Seed 42")


def test_escape_leaves_a_card_that_does_not_fit(headless):
    window = headless("learn", size=(40, 12)).sees("Esc goes back")
    window.press("\x1b\x1b").sees("Press any key to scramble")


def test_a_hint_shows_one_move_to_a_player_who_hovers(headless):
    window = headless("learn", 3, "--seed", 1, "--hover").press(" n")
    window.hover("*")
    rows, columns = window.press("h").frame.cells[window.pointing]
    window.press([Pointer(rows.start, columns.start, pressed=False)]).sees_no("Slide")


def test_a_lesson_that_is_chosen_again_has_fresh_cases_even_with_a_seed(headless):
    window = headless("learn", 7, "--seed", 1).press(" ")
    assert window.rows != window.press("\x1b\n ").sees("Test").rows


def test_a_whole_board_in_a_small_window_still_tells_of_z_and_h(headless):
    headless("learn", 8).press(" ").resize(50, 16).sees("Z goes back", "H shows a move")
