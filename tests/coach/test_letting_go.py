"""How much the coach shows, and what it says of slips and wins."""

import re

import pytest

from puzzle.coach.method import steps
from puzzle.text.notation import parse_board
from tests.support.helpers import (
    LL_WINS,
    SEED_42,
    SEED_42_4X4,
    TRAPPED,
    coached,
    learners_session,
    run,
    solution,
    store_solves,
    stored_milestones,
)

PARKED = "1 2 0 3/5 6 7 8/9 10 11 12/4 13 15 14"  # 3 is parked, and 4 is far away.


@pytest.fixture
def veteran(headless):
    """A window for a player who needs only the aims."""

    session = learners_session()
    for topic in ("walk", "row pair", "column pair", "row trap", "column trap", "ring"):
        session.progress.note_known(topic)
    session.close()

    def veteran(board, **options):
        return headless("--board", board, "--coach", **options)

    return veteran


def what_is_shown(window, board):
    """Make the coach's moves to the win. List each step's topic, with + if its moves are shown."""
    seen = []
    window.stall_solver()
    for step in steps(parse_board(board)):
        seen.append(step.topic + "+" * window.shows("Slide "))
        for move in step.moves:
            assert window.shows("Slide ") == seen[-1].endswith("+")
            window.press(move.letter.lower())
    return seen


def test_a_skill_is_shown_twice_from_game_to_game_and_a_column_counts_apart(headless):
    board = "2 8 7/1 5 0/6 3 4"
    each_game = ["walk", *["row pair"] * 3, *["column pair"] * 3, "ring"]
    for shown in "+", "+", "":  # No window is closed, so nothing waits for that.
        window = headless("--board", board, "--coach")
        assert what_is_shown(window, board) == [topic + shown for topic in each_game]
    window.sees("8 of 8 steps by yourself", "without the coach")


def test_the_third_walk_of_one_game_has_only_its_aim(headless):
    window = headless("--board", SEED_42_4X4, "--coach")
    seen = what_is_shown(window, SEED_42_4X4)
    assert [each for each in seen if "walk" in each] == ["walk+", "walk+", "walk", "walk"]
    alone = sum("+" not in each for each in seen)
    window.sees(f"{alone} of {len(seen)} steps by yourself", "with no help.")


def test_a_look_or_an_undo_uses_nothing_up(headless):
    window = headless("--board", SEED_42, "--coach").press("eeee" + "rzrzrz" + "ee")
    assert stored_milestones() == {"walk shown"}
    window.sees("Slide")


def test_at_aim_only_the_marks_stay_and_h_gives_the_coachs_move_once(veteran, solver):
    window = veteran(PARKED).sees("Keep 3 parked").sees_no("Slide").sees_no("Walk the")
    assert window.paint_of(4) == "travelling" and window.boxed and not window.arrow
    assert window.style_of("Row 1:") == "bold"
    assert window.press("h").sees("Walk the blank round 4, to its right.", "Slide 7 up.").arrow
    solver.assert_not_called()
    window.press("u").sees_no("Slide")


def test_the_move_appears_after_six_that_bring_the_step_no_nearer(veteran):
    window = veteran(PARKED).press("u" + "lrlrl").sees_no("Slide")
    window.press("r").sees("Slide")
    window.press(re.search(r"Slide \d+ (\w)", window.text)[1]).sees_no("Slide")


def test_g_counts_as_shown(veteran):
    window = veteran(LL_WINS).press("g").wait(5).sees_no("Slide")
    window.press("l").sees("1 of 2 steps by yourself")


@pytest.mark.parametrize(
    "key, remark, aim",
    [
        ("r", "That moved 2, which was finished. Z takes it back.", "Bring 2 home"),
        ("l", "That moved 3, which was parked. Z takes it back.", "Park 3"),
    ],
)
@pytest.mark.parametrize("size", [(80, 24), (30, 10)])
def test_a_slip_gets_a_line_until_the_next_move(veteran, key, remark, aim, size):
    window = veteran(PARKED, size=size).press(key).wait(3)
    assert remark in window.prose and aim in window.prose
    window.press("z").sees("Keep 3 parked").sees_no("That moved")
    window.press(key + "u").sees_no("That moved")


def test_letting_the_parked_tile_out_of_a_trap_is_no_slip(headless):
    window = headless("--board", TRAPPED, "--coach").sees("Let 7 out").press("l")
    window.sees("8 got trapped").sees_no("That moved")


def test_a_slip_that_the_same_line_mends_gets_no_remark():
    output = run("--board", PARKED, "--coach", stdin="rl\nr\nhint\n").stdout
    remark = "That moved 2, which was finished. Type undo to take it back."
    assert [remark in answer for answer in output.split("command:")[1:4]] == [False, True, False]


@pytest.mark.parametrize(
    "flags, key, reason",
    [
        ([], "d", "A key names the way a tile goes, and no tile can go down."),
        (["--invert"], "u", "A key names the way the blank goes, and it cannot go up."),
    ],
)
def test_an_invalid_move_says_why(headless, flags, key, reason):
    store_solves([9])  # Until the first win, the reason comes without the coach too.
    window = headless("--board", PARKED, *flags).press(key).sees("Invalid move!").sees_no("A key")
    assert f"Invalid move! {reason}" in window.press("e" + key).prose
    output = run("--board", PARKED, "--coach", *flags, stdin=f"lr{key}\n").stdout
    assert f"Invalid move!\n{reason}\n" in output


def test_a_blocked_key_is_explained_without_the_name_of_another(headless):
    window = headless("learn", 1, "--seed", 1).press(" →")
    assert (
        "Invalid move! A key names the way a tile goes, and no tile can go right." in window.prose
    )


def test_line_mode_gives_every_move_and_stores_nothing(database):
    letters = coached(SEED_42_4X4)
    output = run("--board", SEED_42_4X4, "--coach", stdin="\n".join(letters)).stdout
    assert output.count("Slide") == len(letters) and not database.parent.exists()
    assert f"0 of {len(list(steps(parse_board(SEED_42_4X4))))} steps by yourself" in output


def test_in_line_mode_a_hint_is_the_coachs_too():
    output = run("--board", PARKED, "--coach", stdin="hint\n").stdout
    assert output.count("Slide 7 up.") == 2 and "Hint" not in output


def test_the_first_win_without_help_on_each_size_is_celebrated_once(headless):
    headless("--board", LL_WINS, "--coach").press("ll").sees("Solved").sees_no("Your first")
    headless("--board", LL_WINS).press("ll").sees("Solved").sees_no("Your first")  # the same board
    window = headless("--seed", 42).press(" " + solution(SEED_42))
    window.sees("Your first 3x3 without help", "New personal best!")
    headless("--board", "1 2 3/4 5 6/7 0 8").press("l").sees("Solved").sees_no("Your first")
    headless("--board", "1 2/0 3").press("l").sees("Your first 2x2 without help")


def test_the_long_way_round_the_ring_is_not_idle_but_to_and_fro_is(veteran):
    window = veteran("1 2 3/4 5 6/7 0 8")
    for letter in "dlurdlurdlu":
        window.sees_no("Slide").press(letter)
    window.sees("1 of 1 steps by yourself")
    veteran("1 2 3/4 5 6/7 0 8").press("dududud").sees("Slide")


def test_only_a_win_that_the_coach_saw_is_summed_up(veteran):
    veteran(LL_WINS).press("lele").sees("Solved", "Coach on").sees_no("by yourself")


def test_the_remark_on_a_slip_stays_until_undo_has_reached_it(veteran):
    window = veteran(PARKED).click(1).sees("That moved 2")
    window.press("z").sees("That moved 2").press("z").sees_no("That moved")


def test_a_step_that_was_undone_is_not_counted(veteran):
    veteran(LL_WINS).press("lz" + "du" + "ll").sees("2 of 2 steps by yourself")


@pytest.mark.parametrize("flags, ending", [([], "not dealt."), (["--coach"], "with no help.")])
def test_a_small_window_cuts_no_sentence_of_a_win(headless, flags, ending):
    window = headless("--board", LL_WINS, *flags, size=(30, 10)).press("ll").await_solver()
    assert ending in window.prose and ("Not ranked" in window.prose) == ("dealt." in window.prose)


@pytest.mark.parametrize("gap", ["another run", "off at first", "off in between"])
def test_a_coach_that_missed_some_moves_gives_no_count_of_steps(headless, gap):
    moves = coached(SEED_42)
    window = headless("--board", SEED_42, *["--coach"] * (gap != "off at first"))
    window.press(moves[:12] + "e" * (gap == "off in between") + moves[12:-4])
    if gap == "another run":
        window.close()
        window = headless("--coach").press("c")
    else:
        window.press("e")
    window.press(moves[-4:]).sees("Solved in", "Coach on").sees_no("by yourself")
