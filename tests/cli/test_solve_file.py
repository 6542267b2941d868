"""`puzzle solve` on a file or stdin."""

import json
import subprocess
import tracemalloc
from itertools import cycle, islice

import pytest

from puzzle.classroom.board_file import BoardFile
from tests.support.helpers import LL_WINS, PUZZLE, ROOT, SOLVED_3, SOLVED_4, after, run, slow

SAMPLES = ROOT / "tests" / "files"
U_WINS = "1 2 3/4 5 0/7 8 6"
START, GOAL = "1 2 3 0 4 5 6 7 8", "1 2 3 4 0 5 6 7 8"


@pytest.mark.parametrize("row", (SAMPLES / "answers.tsv").read_text().splitlines()[1:])
def test_the_samples(row):
    name, flags, lengths = row.split("\t")
    result = run("solve", "--file", SAMPLES / name, *flags.split())
    assert result.returncode == 0
    assert [str(len(moves)) for moves in result.stdout.split()] == lengths.split()


@pytest.mark.parametrize(
    "line_end, encoding",
    [("\r\n", "utf-8-sig"), ("\r", "ascii"), ("\r\r\n", "utf-16"), ("\n", "utf-16-be")],
)
def test_line_ends_and_encodings(tmp_path, line_end, encoding):
    text = "\n".join([LL_WINS, after(SOLVED_4, "RD"), U_WINS]).replace("/", "\n")
    (tmp_path / "boards").write_bytes(text.replace("\n", line_end).encode(encoding))
    result = run("solve", "--file", tmp_path / "boards")
    assert (result.returncode, result.stdout) == (0, "LL\nUL\nU\n")


def test_the_other_boards_are_solved_and_the_exit_code_is_2():
    result = run("solve", stdin=f"1 2 3/4 5 6/8 7 0\n1 2 3/4 five 6/7 8 0\n{LL_WINS}\n")
    assert (result.returncode, result.stdout) == (2, "LL\n")
    assert "puzzle: line 1: this board is unsolvable" in result.stderr
    assert "puzzle: line 2: 'five'" in result.stderr


def test_after_ten_errors_the_rest_are_counted():
    result = run("solve", stdin="1 2 3/4 5 5/7 8 0\n" * 25 + LL_WINS)
    errors = [line for line in result.stderr.splitlines() if line.startswith("puzzle: ")]
    assert (result.returncode, result.stdout, len(errors)) == (2, "LL\n", 11)
    assert "line 10:" in errors[9] and errors[10] == "puzzle: and 15 more errors"


def test_an_empty_input_is_no_error_but_words_without_a_board_are():
    results = [run("solve", stdin=text) for text in ("", " \n,,\n", "# none\n", "name,board\n")]
    assert [result.returncode for result in results] == [0, 0, 2, 2]
    assert all("no board" in result.stderr for result in results)


def test_json_names_the_line_of_each_board():
    output = run("solve", "--json", stdin=f"Boards\n\n1 2 3\n4 5 6\n0 7 8\n{U_WINS}").stdout
    assert [json.loads(answer)["line"] for answer in output.splitlines()] == [3, 6]


def test_one_line_says_what_was_passed_over():
    text = f"Week 3\nname,board\n3\nEasy:\nAnn,{LL_WINS}\nHard:\nBob,{U_WINS}\n{SOLVED_3}"
    assert run("solve", stdin=text).stderr.splitlines()[-1] == (
        "Passed over: line 1 ('Week 3'), line 2 ('name,board'), line 3 ('3'), 2 more lines, "
        f"the text beside the boards (the one in line 5 is {LL_WINS})."
    )
    assert "Passed" not in run("solve", stdin=f"# easy\n{LL_WINS}\n\n1 2\n0 3").stderr


def test_a_board_of_another_shape_gets_no_answer():
    result = run("solve", stdin=f"{U_WINS}\n1 2 3\n4 0 5\n\n{LL_WINS}")
    assert (result.returncode, result.stdout) == (2, "U\nLL\n")


@pytest.mark.parametrize(
    "text",
    [
        f"Start: {START}\nTarget: {GOAL}",
        f"Start\n{START}\n\nGoal\n{GOAL}",
        f"Initial state:\n3\n{START}\nGOAL STATE:\n3\n{GOAL}",
        f"{START}\nThe goal state is: {GOAL}",
        f"1,start,{START}\n1,goal,{GOAL}",
        f"start = [{START}]\ngoal_state = [{GOAL}]",
    ],
)
def test_a_labelled_goal_needs_goal_next(text):
    without, result = run("solve", stdin=text), run("solve", "--goal", "next", stdin=text)
    assert without.returncode == 2 and "--goal next" in without.stderr
    assert (result.returncode, result.stdout) == (0, "L\n") and "The goal" not in result.stderr


@pytest.mark.parametrize(
    "text", ["Goal: solve them all\n{}", "Target practice,{}", "board,target\n{},2"]
)
def test_other_words_name_no_goal(text):
    result = run("solve", stdin=text.format(LL_WINS))
    assert (result.returncode, result.stdout) == (0, "LL\n")


@pytest.mark.parametrize(
    "boards, has_note",
    [([LL_WINS, U_WINS], True), ([LL_WINS, SOLVED_4], False), ([LL_WINS] * 3, False)],
)
def test_just_two_boards_of_one_shape_get_a_note(boards, has_note):
    result = run("solve", stdin="\n".join(boards))
    assert (result.returncode, "--goal next" in result.stderr) == (0, has_note)


@pytest.mark.parametrize(
    "lines, moves, cause",
    [
        ([START, GOAL, START], "L\n", "line 3: with --goal next, its goal must follow"),
        ([START, "1 2 3 4 4 5 6 7 8", START, GOAL], "L\n", "line 2: tile 4 is doubled"),
        ([START, SOLVED_4, START, GOAL], "L\n", "line 1: the board is 3x3, but the goal is 4x4"),
        ([START, "2 1 3 4 0 5 6 7 8", START, GOAL], "L\n", "line 1: this board is unsolvable"),
        ([f"Final: {GOAL}", f"Initial: {START}"], "", "line 1: each start needs one goal"),
        ([START, GOAL, "and now", START, GOAL, START], "L\n", "are not read"),
        (["0,1,2,3,4,5,6,7,8", START, GOAL, START, GOAL], "", "header or a board"),
        ([START, GOAL, "4,205", START, GOAL, START], "L\n", "are not read"),
        ([f"Goal: {GOAL}", START, GOAL, START], "", "line 1: each start needs one goal"),
    ],
)
def test_a_bad_pair_never_shifts_the_others(lines, moves, cause):
    result = run("solve", "--goal", "next", stdin="\n".join(lines))
    assert (result.returncode, result.stdout) == (2, moves) and cause in result.stderr


@pytest.mark.parametrize(
    "flags, texts",
    [
        ([], [LL_WINS, "1 2 3 4 5 6 0 7 8", "123456078", f"Ann,{LL_WINS},7"]),
        ([], [after(SOLVED_4, "RR").replace("/", " "), "1 2 3\n4 5 6\n0 7 8\n"]),
        (["--size", "3"], ["1 2 3\n4 5 6\n0 7 8"] * 2),
    ],
)
def test_a_program_that_waits_gets_its_answer(flags, texts):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*PUZZLE, "solve", *flags], text=True, **pipes) as process:
        for text in texts:
            print(text, file=process.stdin, flush=True)
            assert process.stdout.readline() == "LL\n"
        process.stdin.close()
        assert process.wait() == 0


@slow
@pytest.mark.parametrize("text", ["1 2 3\n4 5 6\n7 8 0", "7 1 2 3 4 5 6 7 8 0", "Hard:", "7", ""])
def test_a_long_file_is_never_held(text):
    lines = islice(cycle(text.split("\n")), 6000)
    tracemalloc.start()
    for _ in BoardFile(lines, None).boards():
        pass
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert next(lines, None) is None and peak < 400_000
