"""Flags and line mode, through the real program on pipes."""

import io
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path

import pytest

import puzzle
from puzzle.streams import read_lines
from tests.helpers import LL_WINS, PUZZLE, SEED_42_4X4, SOLVED_3, posix_only, reference, run


def first_board(output):
    return str(puzzle.SlidingPuzzle.from_text(output[output.index("+") : output.index("\nSeed")]))


def test_the_sample_run():
    board = "13 15 7 5/9 6 14 8/1 2 4 12/11 0 10 3"
    result = run("--board", board, stdin="N\nu\nd\nL\nD\nd\nd\nl\nq\n")
    assert result.stdout == reference("sample-run.txt").read_text()


def test_a_whole_game(tmp_path):
    result = run("--board", LL_WINS, stdin="\nl3\nhello\nL l\nr\n Q \nl\n")
    assert result.stdout.split("+---+---+---+\nEnter command: ")[1].startswith(
        "\nEnter command: l3\nInvalid move!\nEnter command: hello\nWrong command!\n"
        "Enter command: L l\n+---+---+---+\n| 1 | 2 | 3 |\n+---+---+---+\n| 4 | 5 | 6 |\n"
        "+---+---+---+\n| 7 | 8 |   |\n+---+---+---+\nSolved in 2 moves!\nEnter command: r\n+"
    )
    assert result.stdout.endswith("Enter command:  Q \nBye!\n")
    assert (result.returncode, result.stderr) == (0, "")
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("board", ["1 2 3/4 5 0/7 8 6", "1 2 3 4/5 6 7 8/9 10 11 0/13 14 15 12"])
def test_u_wins(board):
    assert "Solved in 1 move!" in run("--board", board, stdin="u").stdout


def test_a_solved_board_takes_a_move_to_win():
    assert "Solved" not in run("--board", SOLVED_3, stdin="\nu\n").stdout
    assert "Solved in 2 moves!" in run("--board", SOLVED_3, stdin="r\nl\n").stdout


def test_seeds():
    assert first_board(run("--size", 4, "--seed", 42).stdout) == SEED_42_4X4
    assert f"Seed {2**63 - 1}\n" in run("--seed", 2**63 - 1).stdout
    assert "Seed 0\n" in run("--seed", 0).stdout
    picked = run().stdout
    assert run("--seed", picked.split("Seed ")[1].split()[0]).stdout == picked


def test_daily_is_seeded_by_the_date():
    before, output, later = time.strftime("%Y%m%d"), run("--daily").stdout, time.strftime("%Y%m%d")
    assert output in (run("--seed", day).stdout for day in (before, later))


@pytest.mark.parametrize(
    "args, cause",
    [
        (["--size", "5"], "--size"),
        (["--seed", "-1"], "0 to 2^63-1"),
        (["--seed", 2**63], "0 to 2^63-1"),
        (["--seed", "soon"], "soon"),
        (["--seed", "0", "--daily"], "not allowed with"),
        (["--board", LL_WINS, "--seed", "1"], "not allowed with"),
        (["--board", LL_WINS, "--size", "4"], "3x3, but --size is 4"),
        (["--board", "1 2 3/4 5 6/8 7 0"], "unsolvable"),
        (["--board", ""], "found 0"),
        (["--keys", "ijkl"], "--keys"),
        (["--colour"], "--colour"),
    ],
)
def test_bad_flags_get_one_line_and_exit_code_2(args, cause):
    result = run(*args)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr


def test_version_and_help():
    assert run("--version").stdout == f"puzzle {puzzle.__version__}\n"
    assert run("--help").stdout.split("\n\n")[-1].startswith("examples:")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_input_as_windows_saves_it(encoding):
    clean = run("--board", LL_WINS, stdin="l\nL\nq\n").stdout
    assert run("--board", LL_WINS, stdin="l\r\nL\r\nq\r\n".encode(encoding)).stdout == clean


def test_the_echo_has_no_control_characters_and_survives_any_bytes():
    output = run(stdin=b"a\x1b[2J\x07b\n\xff\xe2\x86\x91\n", env={"PYTHONIOENCODING": "ascii"})
    assert "Enter command: a[2Jb\nWrong command!\nEnter command: ??\nWrong" in output.stdout


def test_huge_input_is_refused_and_play_goes_on():
    lines = ["lr" * 50_001, "q" + " " * 100_000, "l" + "9" * 9000, "ll"]
    output = run("--board", LL_WINS, stdin="\n".join(lines)).stdout
    assert (output.count("Wrong command!"), output.count("Invalid move!")) == (2, 1)
    assert "Solved in 2 moves!" in output


def test_a_huge_line_is_never_held_whole():
    stream = io.BufferedReader(io.BytesIO(b"r" * 20_000_000 + b"\nq\n"))
    tracemalloc.start()
    lengths = [len(line) for line in read_lines(stream)]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert lengths == [100_001, 1]
    assert peak < 1_000_000


def test_the_null_device_is_no_terminal():
    result = subprocess.run(PUZZLE, stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
    assert (result.returncode, result.stdout.split()[-1]) == (0, b"Bye!")


@posix_only
@pytest.mark.parametrize(
    "script", ['yes rl | "$@" | head -1', '"$@" <&-', '"$@" >&-', '"$@" --help | true']
)
def test_closed_streams_end_quietly(script):
    assert run(prefix=["sh", "-c", script, "sh"]).stderr == ""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@posix_only
def test_a_failed_write_is_one_line_and_exit_code_1():
    result = run(prefix=["sh", "-c", '"$@" >/dev/full', "sh"])
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)


def test_nothing_slow_is_imported_before_the_first_frame():
    script = "import sys; old = set(sys.modules); import puzzle.cli; print(*set(sys.modules) - old)"
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "puzzle.tui.play" in imported
    assert not {"colorama", "numpy", "pathlib", "platformdirs", "sqlite3", "typing"} & set(imported)
