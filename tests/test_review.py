"""The review: its stages, its page and its screen."""

import random
import re
import shlex

import pytest

from puzzle.board import Size
from puzzle.practice.review import Review
from tests.helpers import (
    LL_WINS,
    SEED_42,
    SEED_42_4X4,
    SOLVED_3,
    after,
    coached,
    new_game,
    run,
    run_process,
    set_times,
    shuffled,
    solution,
    store_game,
    sweep,
    wander,
)

DETOURS = "ldurll"  # on LL_WINS, the second and fourth moves lose ground


def review_of(board, letters, times=None):
    game = new_game(board, letters)
    set_times(game, times or game.times)
    return Review(game, {}.get, is_timed=bool(times))


def stages_of(board, letters):
    return [(stage.stage.name, stage.length) for stage in review_of(board, letters).stages]


@pytest.mark.parametrize(
    "size", sweep([(2, 2), (3, 3), (4, 4), (5, 3), (2, 5), (5, 5)], quick=[(3, 3), (5, 3)]), ids=str
)
def test_a_game_that_followed_the_coach_is_level_with_it_in_every_stage(size):
    rng = random.Random(0)
    for _ in range(3000 // (size[0] * size[1]) ** 2 + 20):
        board = str(shuffled(Size(*size), rng))
        review = review_of(board, coached(board))
        assert [stage.length for stage in review.stages] == [s.coach_length for s in review.stages]
        assert sum(stage.length for stage in review.stages) == len(review.moves)
        assert review.remarks() == ["No stage took more moves than the coach needs."]


def test_stages_follow_the_players_order_and_end_only_for_good():
    by_column = after(SOLVED_3, "ddru")
    assert stages_of(by_column, "dluu") == [("Row 1", 3), ("Finish", 1)]
    assert stages_of(LL_WINS, "ll") == [("Column 1", 1), ("Finish", 1)]
    assert stages_of(LL_WINS, DETOURS) == [("Column 1", 5), ("Finish", 1)]
    assert stages_of(SOLVED_3, "rl") == [("Finish", 2)]


def test_lines_that_end_one_move_apart_each_have_a_stage():
    board = "0 1 3/4 2 6/7 5 8"
    assert stages_of(board, "lul") == [("Column 1", 1), ("Row 1", 1), ("Finish", 1)]
    assert stages_of("0 2 3/1 5 6/4 7 8", "uull")[0] == ("Row 1", 1)
    assert stages_of("1 0 3/4 2 6/7 5 8", "rlulrl")[0] == ("Column 1", 2)
    assert stages_of("1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15", "lll")[-1] == ("Finish", 1)


def test_an_unfinished_stage_is_not_held_against_the_coach():
    review = review_of(SEED_42_4X4, coached(SEED_42_4X4)[:50])
    assert review.table() == ["Row 1     44 moves  coach 44  ", "Column 1   6 moves  unfinished"]


def test_a_line_that_has_just_been_broken_is_not_finished():
    assert review_of(LL_WINS, "lr").table() == ["Column 1  2 moves  unfinished"]


def test_it_names_what_to_practise_and_the_longest_pause():
    moves = coached(SEED_42_4X4)
    back_and_forth = moves[50] + {"u": "d", "d": "u", "l": "r", "r": "l"}[moves[50]]
    moves = moves[:50] + back_and_forth * 3 + moves[50:]
    times = [100 * count + 5000 * (count >= 9) for count in range(len(moves))]
    assert review_of(SEED_42_4X4, moves, times).remarks() == [
        "Practise Column 1: 6 moves more than the coach.",
        "Longest pause: 5.10s, before move 10.",
    ]


def test_a_shortest_solution_is_not_told_to_practise():
    (remark,) = review_of(SEED_42_4X4, solution(SEED_42_4X4)).remarks()
    assert "Practise" not in remark and ("40 fewer" in remark or "No stage" in remark)


@pytest.mark.parametrize("board", sweep([SEED_42, SEED_42_4X4], quick=[SEED_42]))
@pytest.mark.parametrize("seed", range(2))
def test_half_of_the_extra_moves_lost_ground(board, seed):
    moves = wander(board, 25, seed)
    moves += solution(after(board, moves))
    store_game(board, moves)
    text, shortest = run("replay").stdout, len(solution(board))
    losses = re.findall(r"Move (\d+) \(\d+ \w+\) lost ground. Better: \d+ (\w)", text)
    assert len(losses) == (len(moves) - shortest) / 2 > 1
    assert f"Shortest: {shortest}\n{len(losses)} moves lost ground\n" in text
    for number, better in losses:
        before = after(board, moves[: int(number) - 1])
        assert len(solution(after(before, better))) == len(solution(before)) - 1


def test_the_page_of_the_latest_solved_game_or_the_one_asked_for():
    store_game(LL_WINS, DETOURS, seconds=2.5)
    store_game(SEED_42, "r", seed=42)
    assert run("replay").stdout == (
        "Game 1: solved in 6 moves and 2.50s\n\n1 2 3\n4 5 6\n* 7 8\n\n"
        f"Board: {LL_WINS}\nMoves: LDURLL\n\n"
        "Column 1  5 moves  2.00s  2.50 tiles/s  coach 1\n"
        "Finish    1 move   0.50s  2.00 tiles/s  coach 1\n"
        "Practise Column 1: 4 moves more than the coach.\n"
        "Longest pause: 0.50s, before move 2.\n\n"
        "Shortest: 2\n2 moves lost ground\n"
        "  Move 2 (5 down) lost ground. Better: 8 left.\n"
        "  Move 4 (7 right) lost ground. Better: 8 left.\n\n"
        f'To show this game to a friend:\npuzzle replay --board "{LL_WINS}" --moves "LDURL2"\n'
    )
    assert run("replay", 2).stdout.startswith("Game 2, seed 42: unfinished after 1 move")


def test_the_last_line_shows_the_game_elsewhere_without_times(tmp_path):
    board = str(shuffled(Size(5, 4), random.Random(0)))
    store_game(board, coached(board), seconds=60)
    page = run("replay").stdout
    assert "Column 1" in page and "tiles/s" in page and "lost ground" not in page
    _, *command = shlex.split(page.splitlines()[-1])
    shared = run_process(*command, env={"PUZZLE_DATA_DIR": str(tmp_path / "elsewhere")}).stdout
    assert re.findall(r"coach \d+", shared) == re.findall(r"coach \d+", page)
    assert "tiles/s" not in shared and "pause" not in shared
    assert not (tmp_path / "elsewhere").exists()


@pytest.mark.parametrize(
    "flags, board",
    [([], "1 2 3/4 5 6/0 7 8"), (["--size", "4x2"], "1 2 3 4/5 0 6 7")],
)
def test_moves_alone_are_taken_back_from_the_goal(flags, board):
    assert f"Board: {board}\n" in run("replay", "--moves", "L2", *flags).stdout


@pytest.mark.parametrize(
    "args, code, cause",
    [
        ([], 1, "no solved game"),
        ([5], 2, "game 5"),
        (["last"], 2, "'last'"),
        (["--moves", "LLU", "--board", LL_WINS], 2, "Move 3 (U) is blocked."),
        (["--moves", "RLUL3", "--size", 3], 2, "Move 4 (L) is blocked."),
        (["--moves", "LR"], 2, "Move 2 (R) is blocked."),
        (["--moves", "LX"], 2, "'X' is not a move"),
        (["--moves", ""], 2, "no move"),
        ([1, "--moves", "L"], 2, "not allowed with"),
        (["--board", LL_WINS], 2, "--moves"),
        ([1, "--size", 3], 2, "--moves"),
    ],
)
def test_nothing_to_replay(args, code, cause):
    result = run("replay", *args)
    assert (result.returncode, result.stderr.count("\n")) == (code, 1) and cause in result.stderr


def test_the_win_shows_split_times_when_they_fit(headless):
    window = headless("--board", LL_WINS).press(DETOURS).sees("Column 1 0.40", "Finish 0.10")
    window.resize(30, 8).sees("Solved in").sees_no("Finish")


@pytest.mark.parametrize("size", [(80, 24), (30, 10)])
def test_stepping_and_jumping(headless, size):
    window = headless("--board", LL_WINS, size=size).press("v").sees("V reviews")
    window.press(DETOURS + "v").await_solver().sees("Move 0 of 6", "Column 1", "coach 1")
    window.press("←↓").sees("Move 1 of 6", "Move 2 (5 down) lost ground.", "8 left.")
    assert "←" in "".join(window.lines[: window.find(8)[0] + 1])
    assert "───▲xx───xxx───|─────" in window.text
    window.press("↓↓").sees("Move 3 of 6").press("→").sees_board(LL_WINS)
    window.press("n").sees("Move 5 of 6", "Finish").press("nn→").sees("Move 6 of 6")
    window.press("p").sees("Move 5 of 6").press("↑↑").sees("Move 1 of 6").press("p").sees("Move 0")
    window.resize(1, 1).press("→").resize(*size).sees("Move 0").press("v").sees("Solved in 6")


def test_the_screen_leads_with_every_stage_and_keeps_its_keys(headless):
    window = (
        headless("--board", SEED_42_4X4).press("rl" + coached(SEED_42_4X4) + "vn").await_solver()
    )
    window.sees(
        "Row 1", "Column 2", "Finish", "Practise Row 1", "Longest pause", "E coach", "Q quit"
    )
    assert window.style_of("Column 1") == "neutral" and window.style_of("Row 2") == "plain"
    window.press("?").sees("A stage ends", "N, P").press(" ").sees("Move 46 of 116")


def test_space_plays_at_the_recorded_pace_and_pauses(headless):
    window = headless("--board", LL_WINS).press(DETOURS, seconds=1).press("v ")
    window.wait(1.5).sees("Move 2 of 6").press(" ").wait(9).sees("Move 2 of 6")
    window.press(" ").wait(9).sees("Move 6 of 6").press(" ").sees("Move 1 of 6")


def test_the_coachs_moves_for_a_stage_can_be_watched(headless):
    moves = "rl" + coached(SEED_42_4X4)
    window = headless("--board", SEED_42_4X4).press(moves + "vn→→e").sees("Coach's move 0 of 32")
    window.sees("Column 1: ").sees_board(after(SEED_42_4X4, moves[:46]))
    window.wait(30).sees("the coach took 32 moves").sees_board(after(SEED_42_4X4, moves[:78]))
    window.press("←").sees("Slide").press("e").sees("Move 48 of 116")


def test_a_small_window_has_room_for_the_coachs_move_out_of_a_trap(headless):
    board = "1 2 3 4/5 6 7 8/13 10 11 12/9 15 14 0"
    window = headless("--board", board, size=(30, 10)).press(coached(board) + "ve")
    window.sees("13 is trapped", "Slide")


def test_plain_prints_even_on_a_terminal(start):
    start("replay", "--moves", "L2", "--plain").ends().sees("to a friend")
