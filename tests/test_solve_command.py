import json
import subprocess
import tracemalloc
from itertools import repeat

import pytest

from puzzle import SlidingPuzzle
from puzzle.commands.board_file import split_boards
from puzzle.notation import format_grid
from tests.helpers import HARD, LL_WINS, PUZZLE, SOLVED_3, SOLVED_4, after, run

BOARDS = [LL_WINS, after(SOLVED_4, "RD"), "1 2 3/4 5 0/7 8 6"]
ANSWERS = "LL\nUL\nU\n"
CLEAN = "\n".join(BOARDS) + "\n"


def test_its_moves_win_the_same_seed():
    for flags in (["--seed", 7], ["--size", 4, "--seed", 1]):
        moves = run("solve", *flags).stdout
        assert f"Solved in {len(moves.strip())} moves!" in run(*flags, stdin=moves).stdout


def test_moves_go_to_stdout_and_lengths_to_stderr():
    result = run("solve", LL_WINS)
    assert (result.returncode, result.stdout, result.stderr) == (
        0,
        "LL\n",
        "2 moves, the shortest\n",
    )
    assert run("solve", SOLVED_3).stdout == "\n"


def test_json():
    line = '{"board": "1 2 3/4 5 6/0 7 8", "moves": "LL", "length": 2, "shortest": true}\n'
    assert run("solve", "--json", "123456078").stdout == line
    assert run("solve", stdin=line).stdout == "LL\n"


def test_when_time_runs_out_the_answer_is_marked():
    result = run("solve", HARD, "--json", "--time-limit", 0.05)
    answer = json.loads(result.stdout)
    assert (result.returncode, answer["shortest"]) == (0, False) and "not proven" in result.stderr
    assert after(HARD, answer["moves"]) == SOLVED_4


FILES = {
    "CRLF and a BOM": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "CR": CLEAN.replace("\n", "\r"),
    "PowerShell": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "commas": CLEAN.replace(" ", ",").replace("/", ","),
    "semicolons": CLEAN.replace(" ", ";").replace("/", ";"),
    "spaces and comments": "# mine\n\n" + CLEAN.replace("\n", "  # 1 2 3\n \n").rstrip(),
    "a table": "".join(f"{number}\t{board}\t9\n" for number, board in enumerate(BOARDS)),
    "grids": CLEAN.replace("/", "\n"),
    "double-spaced grids": CLEAN.replace("/", "\n").replace("\n", "\r\r\n"),
    "boxes": "\n".join(format_grid(SlidingPuzzle.from_text(each).theBoard) for each in BOARDS),
    "a mixture": f"123\n456\n*78\n{BOARDS[1]}\n[\n[1, 2, 3],\n[4, 5, 0],\n[7, 8, 6]\n]",
}


@pytest.mark.parametrize("kind", FILES)
def test_files_as_people_save_them(tmp_path, kind):
    data = FILES[kind]
    (tmp_path / "boards").write_bytes(data.encode() if isinstance(data, str) else data)
    result = run("solve", "--file", tmp_path / "boards")
    assert (result.returncode, result.stdout) == (0, ANSWERS)


@pytest.mark.parametrize(
    "bad, cause",
    [
        ("My 15 puzzle boards", "'My' is not a tile"),
        ("---", "'---' is not a tile"),
        ("Top 10 3", "'Top' is not a tile"),
        ("3x3", "'3x3' is not a tile"),
        ("4 x 4", "found 3"),
        ("100", "found 1"),
        ("id,board,optimal", "'id' is not a tile"),
        ("1 2 3/4 5 6/8 7 0", "unsolvable"),
        ("1 2 3\n4 five 6\n7 8 0", "'five' is not a tile"),
        ("1 2 3\n4 5 5\n7 8 0", "tile 5 is doubled"),
        ("1 2 3\n4 5 6\n", "found 6"),
        ("1 2 3\n5 6 7 8\n9 10 11 12\n13 14 15 0", "found 15"),
        pytest.param(LL_WINS + " " * 100_000 + "9", "over 100,000", id="huge"),
    ],
)
def test_a_bad_board_is_named_by_its_line_and_spoils_no_other(bad, cause):
    result = run("solve", stdin=f"{LL_WINS}\n\n{bad}\n" + CLEAN.replace("/", "\n"))
    (error,) = [line for line in result.stderr.splitlines() if line.startswith("puzzle:")]
    assert error.startswith("puzzle: line 3: ") and cause in error
    assert (result.returncode, result.stdout) == (2, "LL\n" + ANSWERS)


@pytest.mark.parametrize(
    "args, cause",
    [
        (["1 2 3/4 5 6/8 7 0"], "unsolvable"),
        ([LL_WINS, "--seed", 1], "not allowed with"),
        ([LL_WINS, "--size", 4], "--size is 4"),
        (["--file", "no such file"], "no such file"),
        ([__file__], "use --file"),
        (list("123456078"), "needs quotes"),
        (["--file", "."], "cannot read"),
        (["--time-limit", -1], "0 or more"),
        (["--time-limit", "nan"], "0 or more"),
    ],
)
def test_bad_flags(args, cause):
    result = run("solve", *args)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr


def test_each_answer_comes_before_the_next_board_is_read():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*PUZZLE, "solve"], text=True, **pipes) as process:
        for text in (LL_WINS, LL_WINS.replace("/", "\n")):
            print(text, file=process.stdin, flush=True)
            assert process.stdout.readline() == "LL\n"
        process.stdin.close()
        assert process.wait() == 0


def test_a_long_file_is_never_held():
    tracemalloc.start()
    count = sum(1 for _ in split_boards(repeat("1 2 3", 30_000)))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 10_000 and peak < 200_000
