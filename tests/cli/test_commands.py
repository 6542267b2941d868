"""`puzzle solve`, `puzzle check` and `puzzle deal`."""

import json

import pytest

from puzzle import solve
from puzzle.board import Size
from puzzle.deal import deal_board
from puzzle.text.notation import goal_for
from tests.support.helpers import (
    HARD,
    LL_WINS,
    RING_TURNED,
    RING_WINS,
    SEED_42,
    SOLVED_3,
    SOLVED_4,
    after,
    breadth_first,
    coached,
    run,
)

TEXTBOOK = "7 2 4/5 0 6/8 3 1"  # from Russell and Norvig
SHEET_FLAGS = ["--board-column", "--moves-column", "--output"]
GOAL_LINE = f"The goal is {SOLVED_3}, with the blank last; --goal picks another.\n"


@pytest.mark.parametrize(
    "flags", [["--seed", 7], ["--size", "2x4", "--seed", 1, "--invert"], ["--daily", "--depth", 9]]
)
def test_its_moves_win_the_same_seed(flags):
    moves = run("solve", *flags).stdout
    assert f"Solved in {len(moves.strip())} moves!" in run(*flags, stdin=moves).stdout


def test_moves_go_to_stdout_and_all_else_to_stderr():
    result = run("solve", LL_WINS)
    assert (result.returncode, result.stdout) == (0, "LL\n")
    assert result.stderr == GOAL_LINE + "2 moves, the shortest\n"
    assert run("solve", "--board", SOLVED_3).stdout == "\n"


def test_json():
    line = '{"board": "1 2 3/4 5 6/0 7 8", "moves": "LL", "length": 2, "shortest": true}\n'
    assert run("solve", "--json", "123456078").stdout == line
    assert run("solve", stdin=line).stdout == "LL\n"


def test_when_time_runs_out_the_answer_is_marked(ticking):
    result = run("solve", HARD, "--json", "--time-limit", 200)
    answer = json.loads(result.stdout)
    assert (result.returncode, answer["shortest"]) == (0, False) and "not proven" in result.stderr
    assert after(HARD, answer["moves"]) == SOLVED_4
    checked = run("check", HARD, answer["moves"], "--time-limit", 1e-9).stdout
    assert f"\nShortest: at most {answer['length']}\n" in checked


def test_the_goal_is_named_once_for_each_size_unless_it_was_given():
    boards = f"{LL_WINS}\n1 2/0 3\n{SEED_42}\n"
    assert run("solve", stdin=boards).stderr.count("--goal") == 2
    assert "goal" not in run("solve", "--goal", "last", stdin=boards).stderr


@pytest.mark.parametrize(
    "args, length",
    [
        ([TEXTBOOK], 20),
        ([TEXTBOOK, "--goal", "first"], 26),
        (["2 8 3/1 6 4/7 0 5", "--goal", "snail"], 5),
        (["2 8 3 1 6 4 7 0 5", "--goal", "123804765"], 5),
        (["1 0 2 3 4 5", "--goal", "0 1/2 3/4 5"], 1),
        (["0 2 3 4 5 6 7 8/1 9 10 11 12 13 14 15"], 8),
        (["R2 D L"], 4),
        (["-1,1,2,3,4,5,6,7,8"], 22),
        (["--board", "-,1,2,3,4,5,6,7,8", "--goal", "-1,1,2,3,4,5,6,7,8"], 0),
        (["L2 U", "--goal", "first", "--size", 4], 3),
    ],
)
def test_boards_that_people_bring(args, length):
    assert len(run("solve", *args).stdout.strip()) == length


def test_a_scramble_lies_on_the_smallest_square_that_holds_it():
    assert json.loads(run("solve", "R3 D", "--json").stdout)["board"] == after(SOLVED_4, "R3D")


@pytest.mark.parametrize(
    "args, code, output",
    [
        (["LL"], 0, "Solved in 2 moves!\nShortest: 2\n"),
        (["['down', 'up', 'left', 'left']"], 0, "Solved in 4 moves!\nShortest: 2\n"),
        (["--invert", "R2"], 0, "Solved in 2 moves!\nShortest: 2\n"),
        (["LLR"], 1, "Not solved after 3 moves.\n"),
        ([""], 1, "Not solved after 0 moves.\n"),
        (["L D U L U"], 1, "Move 5 (U) is blocked.\n"),
        (["RD", "--invert"], 1, "Move 2 (D) is blocked.\n"),
    ],
)
def test_check(args, code, output):
    result = run("check", LL_WINS, *args)
    assert (result.returncode, result.stdout, result.stderr) == (code, output, GOAL_LINE)


@pytest.mark.parametrize(
    "board, args, hint",
    [
        (LL_WINS, ["RR"], "with --invert"),
        (LL_WINS, ["LL", "--invert"], "without --invert"),
        ("1 2 0/3 4 5/6 7 8", ["RR"], "with --goal first"),
        ("1 2 0/3 4 5/6 7 8", ["LL"], "with --goal first and with --invert"),
        (LL_WINS, ["LL", "--goal", "first"], "with --goal last"),
    ],
)
def test_check_names_the_convention_under_which_failed_moves_would_solve(board, args, hint):
    result = run("check", board, *args)
    assert result.returncode == 1 and f"These moves would solve it {hint}." in result.stderr
    assert json.loads(run("check", board, *args, "--json").stdout)["hint"] == f"solved {hint}"


def test_check_says_when_the_moves_beat_the_solver():
    """With no time, the solver has only the coach's way."""
    board, found = RING_TURNED, len(coached(RING_TURNED))
    output = run("check", board, RING_WINS, "--time-limit", 1e-9).stdout
    beats = f"That beats the solver's best of {found} moves!"
    assert output == f"Solved in 60 moves!\nShortest: at most 60\n{beats}\n"
    facts = json.loads(run("check", board, RING_WINS, "--time-limit", 1e-9, "--json").stdout)
    assert (facts["best_length"], facts["solver_length"]) == (60, found)
    assert "beats" not in run("check", board, coached(board), "--time-limit", 1e-9).stdout


def test_a_spreadsheet_must_be_saved_as_csv(tmp_path):
    (tmp_path / "boards.xlsx").write_bytes(b"PK\x03\x04")
    result = run("solve", "--file", tmp_path / "boards.xlsx")
    assert result.returncode == 2 and "save it as CSV" in result.stderr


def test_text_is_read_whatever_the_file_is_called(tmp_path):
    (tmp_path / "export.xls").write_text(LL_WINS)
    assert run("solve", "--file", tmp_path / "export.xls").stdout == "LL\n"


def test_check_as_json():
    result = run("check", LL_WINS, "LUL", "--json")
    assert result.returncode == 1 and json.loads(result.stdout) == {
        **{"solved": False, "length": 3, "blocked": 2},
        **{"best_length": 2, "best_is_shortest": True},
    }
    assert json.loads(run("check", LL_WINS, "LL", "--json").stdout)["blocked"] is None


@pytest.mark.parametrize(
    "flags, board",
    [
        (["--seed", 42], SEED_42),
        (["--depth", 12, "--seed", 1], "7 1 2/8 5 3/0 4 6"),
        (["--depth", 30, "--seed", 42], "8 4 7/2 6 5/3 1 0"),
        (["--depth", 30, "--seed", 42, "--size", 4], "6 9 1 2/13 5 3 4/14 7 0 11/10 15 12 8"),
    ],
)
def test_a_seed_deals_the_same_board_for_ever(flags, board):
    assert run("deal", *flags).stdout == board + "\n"


def test_each_board_has_the_next_seed_and_a_picked_seed_is_named():
    assert run("deal", "--seed", 40, "--count", 3).stdout.splitlines()[2] == SEED_42
    picked = run("deal", "--goal", "snail")
    again = run("solve", "--json", "--goal", "snail", "--seed", picked.stderr.split()[1])
    assert json.loads(again.stdout)["board"] + "\n" == picked.stdout


def test_a_unique_deal_passes_over_repeats_and_keeps_the_order():
    flags = ["deal", "--depth", 5, "--seed", 1]
    plain = run(*flags, "--count", 200).stdout.splitlines()
    result = run(*flags, "--count", 20, "--unique")
    assert len(set(plain[:20])) < 20
    assert (result.returncode, result.stdout.splitlines()) == (0, list(dict.fromkeys(plain)))


def test_a_unique_deal_says_when_there_are_too_few_boards():
    result = run("deal", "--depth", 3, "--seed", 1, "--count", 30, "--unique")
    assert (result.returncode, len(result.stdout.splitlines())) == (2, 8)
    assert "only 8 different boards, not 30" in result.stderr


def test_a_long_deal_shows_each_tenth_of_its_progress_once(any_wait_is_long):
    bars = run("deal", "--count", 20, "--depth", 2, "--seed", 1).stderr.splitlines()
    assert [bar.split()[-1] for bar in bars] == [f"{percent}%" for percent in range(0, 101, 10)]


def test_a_quick_deal_shows_no_progress(monkeypatch):
    monkeypatch.setattr("puzzle.text.output.GRACE_SECONDS", 3600)
    assert run("deal", "--count", 20, "--depth", 2, "--seed", 1).stderr == ""


@pytest.mark.parametrize("size, depth", [((2, 2), 6), ((3, 2), 21), ((2, 3), 21), ((4, 2), 30)])
@pytest.mark.parametrize("name", ["last", "snail"])
def test_the_deepest_deals_on_small_boards(size, depth, name):
    goal = goal_for(Size(*size), name)
    assert breadth_first(goal)[deal_board(goal, 0, depth)] == depth


@pytest.mark.parametrize("size", [(4, 4), (2, 5), (7, 7)])
def test_a_deal_needs_exactly_its_depth(size):
    goal = goal_for(Size(*size), "first")
    for depth in (1, 2, 13, 24):
        solution = solve(deal_board(goal, depth, depth), goal=goal)
        assert (len(solution.moves), solution.shortest) == (depth, True)


def test_an_exercise_is_dealt_solved_and_checked():
    boards = run("deal", "--depth", 12, "--goal", "first", "--count", 20).stdout
    answers = run("solve", "--goal", "first", stdin=boards).stdout.split()
    assert list(map(len, answers)) == [12] * 20
    for board, moves in list(zip(boards.splitlines(), answers, strict=True))[:3]:
        assert run("check", board, moves, "--goal", "first").returncode == 0
        assert run("check", board, moves[:5] + moves[6:], "--goal", "first").returncode == 1


@pytest.mark.parametrize(
    "args, cause",
    [
        (["solve", "1 2 3/4 5 6/8 7 0"], "unsolvable"),
        (["solve", LL_WINS, "--seed", 1], "not allowed with"),
        (["solve", LL_WINS, "--board", LL_WINS], "not allowed with"),
        (["solve", LL_WINS, "--size", 4], "--size is 4"),
        (["solve", "--file", "no such file"], "no such file"),
        (["solve", __file__], "use --file"),
        (["solve", *"123456078"], "needs quotes"),
        (["solve", "--file", "."], "cannot read"),
        (["solve", "--time-limit", -1], "0 or more"),
        (["solve", "--time-limit", "nan"], "0 or more"),
        (["solve", "--depth", 31, "--seed", 1], "1 to 30"),
        (["solve", "--depth", 3], "needs --seed"),
        (["solve", LL_WINS, "--goal", "spiral"], "last, first, snail"),
        (["solve", LL_WINS, "--goal", SOLVED_4], "the goal is 4x4"),
        (["solve", LL_WINS, "--coach", "--goal", "first"], "usual goal"),
        (["solve", LL_WINS, "--coach", "--time-limit", 1], "--time-limit"),
        (["solve", "R3", "--size", 3], "Move 3 (R) is blocked."),
        (["solve", "R2 D'"], "no primes"),
        (["check", LL_WINS, "R 2L"], "'2L' is ambiguous"),
        (["check", LL_WINS], "MOVES"),
        (["check", LL_WINS, "LL", "--file", "-"], "either"),
        (["check", LL_WINS, "--file", "-", "--board-column", 1], "every row answers BOARD"),
        *((["check", LL_WINS, "LL", flag, 1], "need --file") for flag in SHEET_FLAGS),
        (["check", LL_WINS, "LL 2"], "L2"),
        *(
            ([*command, "--goal", "first"], "has one goal")
            for command in [[], ["replay"], ["drill"]]
        ),
        (["check", "--file", "no such file"], "no such file"),
        (["check", "--file", "-", "--goal", "next"], "only for solve"),
        (["solve", LL_WINS, "--goal", "next"], "with a file or stdin"),
        (["solve", "--coach", "--goal", "next"], "not with --coach"),
        (["deal", "--goal", "next"], "only for solve"),
        (["check", LL_WINS, "north"], "is not a move"),
        (["check", "2 8 3/1 6 4/7 0 5", "L"], "--goal snail"),
        (["deal", "--count", 0], "--count"),
        (["deal", "--seed", 2**63 - 1, "--count", 2], "2^63-1"),
        (["deal", "--depth", 31], "1 to 30"),
        (["deal", "--size", 4, "--goal", SOLVED_3], "--size is 4"),
    ],
)
def test_bad_flags(args, cause):
    result = run(*args)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr
