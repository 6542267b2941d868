"""Flags, streams and start-up."""

import io
import signal
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path
from unittest.mock import Mock

import pytest

import puzzle
from puzzle.text.files import read_lines
from tests.support.helpers import LL_WINS, PUZZLE, SEED_42_4X4, posix_only, run, run_process


def first_board(output):
    return str(puzzle.SlidingPuzzle.from_text(output[output.index("+") : output.index("\nSeed")]))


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
        (["--size", "1"], "2 to 10"),
        (["--size", "4x11"], "2 to 10"),
        (["--size", "big"], "4 or 5x3"),
        (["--depth", "0"], "1 to 30"),
        (["--depth", "7", "--size", "2"], "1 to 6"),
        (["--depth", "22", "--size", "2x3"], "1 to 21"),
        (["--depth", "2", "--board", LL_WINS], "not allowed with"),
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
    lines = run("--help").stdout.splitlines()
    assert len(lines) <= 36 and max(map(len, lines)) < 80


@pytest.mark.parametrize(
    "command", [[], ["learn"], ["drill"], ["solve"], ["check"], ["deal"], ["stats"], ["replay"]]
)
def test_help_ends_with_examples(command):
    assert run(*command, "--help").stdout.split("\n\n")[-1].startswith("examples:")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_input_as_windows_saves_it(encoding):
    clean = run("--board", LL_WINS, stdin="l\nL\nq\n").stdout
    assert run("--board", LL_WINS, stdin="l\r\nL\r\nq\r\n".encode(encoding)).stdout == clean


def test_the_echo_has_no_control_characters_and_survives_any_bytes():
    output = run_process(
        stdin=b"a\x1b[2J\x07b\n\xff\xe2\x86\x91\n", env={"PYTHONIOENCODING": "ascii"}
    )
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
    assert run_process(prefix=["sh", "-c", script, "sh"]).stderr == ""


@pytest.mark.parametrize("platform, said", [("win32", ""), ("linux", "Invalid argument")])
def test_windows_has_its_own_error_for_a_closed_pipe(monkeypatch, platform, said):
    monkeypatch.setattr("puzzle.cli.deal.run", Mock(side_effect=OSError(22, "Invalid argument")))
    monkeypatch.setattr(sys, "platform", platform)
    result = run("deal")
    assert (result.returncode, result.stderr.partition("] ")[2].strip()) == (1, said)


def test_a_pager_that_quits_early_gets_silence():
    pipes = dict.fromkeys(["stdout", "stderr"], subprocess.PIPE)
    flags = ["--seed", "1", "--depth", "1", "--count", "1000000"]
    with subprocess.Popen([*PUZZLE, "deal", *flags], **pipes) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert b"puzzle:" not in process.stderr.read()
    assert process.returncode == 1


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@posix_only
def test_a_failed_write_is_one_line_and_exit_code_1():
    result = run_process(prefix=["sh", "-c", '"$@" >/dev/full', "sh"])
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)


@pytest.mark.parametrize("module", ["argparse", "puzzle.board", "puzzle.text.output", "random"])
def test_ctrl_c_during_any_import_ends_quietly(module):
    script = f"""if True:
        import sys
        def interrupt(event, args):
            if event == "import" and args[0] == {module!r}:
                raise KeyboardInterrupt
        sys.addaudithook(interrupt)
        import puzzle.__main__"""
    result = subprocess.run([sys.executable, "-c", script], input=b"", capture_output=True)
    assert (result.returncode, result.stderr) == (130, b"")


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
@pytest.mark.parametrize("method", ["__del__", "__set_name__"])
def test_a_signal_during_the_import_of_numpy_ends_quietly(tmp_path, name, method):
    """Imports run both methods. Python ignores an error in the first, and wraps the second's."""
    script = f"""if True:
        import signal, sys
        signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
        class Signalling:
            def {method}(self, *_):
                signal.raise_signal(signal.{name})
        def interrupt(event, args):
            if event == "import" and args[0] == "numpy":
                type("Owner", (), dict(member=Signalling())).member = None
        sys.addaudithook(interrupt)
        import puzzle.__main__"""
    (folder := tmp_path / "class").mkdir()
    (folder / "class.csv").write_text(f"board,moves\n{SEED_42_4X4},L")
    flags = ["--file", folder / "class.csv", "--output", folder / "marked.csv", "--goal", "last"]
    command = [sys.executable, "-c", script, "check", *flags]
    result = subprocess.run(command, capture_output=True, timeout=60)
    assert (result.returncode, result.stderr) == (128 + getattr(signal, name), b"")
    assert [file.name for file in folder.iterdir()] == ["class.csv"]
