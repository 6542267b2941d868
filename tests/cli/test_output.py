"""`puzzle check --file F --output F`, and what a terminal is shown."""

import json
import os
import signal
import subprocess
import sys
from unittest.mock import patch

import pytest

from tests.support.helpers import (
    HARD,
    LL_WINS,
    PUZZLE,
    ROOT,
    on_a_full_disk,
    posix_only,
    run,
    run_process,
)

SHEET = f"name,board,moves\nZoë,{LL_WINS},LL\n"
MARKED = f"name,board,moves,result,length,shortest\nZoë,{LL_WINS},LL,solved,2,2\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current folder, with a sheet and some older marks."""
    (folder := tmp_path / "class").mkdir()
    (folder / "class.csv").write_text(SHEET, encoding="utf-8")
    (folder / "marked.csv").write_text("older marks")
    monkeypatch.chdir(folder)
    return folder


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize("name", ["marked.csv", "new.csv"])
@pytest.mark.parametrize("encoding, comes_back_in", [("utf-16", "utf-8-sig"), ("cp1252", "cp1252")])
def test_the_marked_sheet_goes_to_the_file_alone(folder, name, encoding, comes_back_in):
    (folder / "class.csv").write_text(SHEET, encoding=encoding)
    before = contents(folder)
    result = run("check", "--file", "class.csv", "--output", name)
    assert (result.returncode, result.stdout) == (0, "") and "1 solved" in result.stderr
    assert contents(folder) == before | {
        name: MARKED.replace("\n", os.linesep).encode(comes_back_in)
    }


def test_json_goes_to_the_file_too_and_a_dash_is_stdout(folder):
    run("check", "--file", "class.csv", "--output", "marked.csv", "--json")
    assert json.loads((folder / "marked.csv").read_text())["line"] == 2
    assert run("check", "--file", "class.csv", "--output", "-").stdout == MARKED


@pytest.mark.parametrize(
    "flags, cause",
    [
        (["--output", "./class.csv"], "is being read"),
        (["--output", "."], "no ordinary file"),
        (["--output", "../class"], "it is a folder"),
        (["--output", "new/."], "it is a folder"),
        (["--output", "new/"], "it is a folder"),
        (["--output", "no such folder/marked.csv"], "cannot write 'no such folder/marked.csv'"),
        (["--output", "marked.csv", "--moves-column", 9], "fits no columns"),
    ],
)
def test_a_refusal_changes_no_file(folder, flags, cause):
    before = contents(folder)
    result = run("check", "--file", "class.csv", *flags)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1) and cause in result.stderr
    assert contents(folder) == before


def test_the_input_is_known_when_it_comes_by_stdin(folder):
    before = contents(folder)
    with (folder / "class.csv").open() as sheet:
        command = [*PUZZLE, "check", "--file", "-", "--output", sheet.name]
        result = subprocess.run(command, stdin=sheet, capture_output=True, cwd=ROOT)
    assert b"is being read" in result.stderr and contents(folder) == before


def test_ctrl_c_leaves_the_older_marks_whole(folder):
    before = contents(folder)
    with patch("puzzle.cli.flags.solve_board", side_effect=KeyboardInterrupt):
        assert run("check", "--file", "class.csv", "--output", "marked.csv").returncode == 130
    assert contents(folder) == before


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_nothing_behind(folder, name):
    (folder / "class.csv").write_text(f"board,moves\n{HARD},L")
    before, number = contents(folder), getattr(signal, name)
    flags = ["--file", "class.csv", "--output", "marked.csv", "--time-limit", "0"]
    with subprocess.Popen([*PUZZLE, "check", *flags], stderr=subprocess.PIPE) as process:
        process.stderr.readline()  # The goal is named as the marking begins.
        assert list(folder.glob("*.part"))
        process.send_signal(number)
        assert process.wait(60) == 128 + number
    assert contents(folder) == before


@posix_only
def test_a_device_is_called_one(folder):
    before, prefix = contents(folder), ["sh", "-c", '"$@" >> marked.csv', "sh"]
    result = run_process("check", "--file", "class.csv", "--output", "/dev/stdout", prefix=prefix)
    assert result.returncode == 2 and "a device" in result.stderr and contents(folder) == before


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks an open file")
def test_a_file_that_is_open_elsewhere_is_the_cause(folder):
    before = contents(folder)
    with (folder / "marked.csv").open():
        result = run("check", "--file", "class.csv", "--output", "marked.csv")
    assert "open in another program" in result.stderr and contents(folder) == before


@pytest.mark.parametrize("name, code", [("marked.csv", 0), ("./class.csv", 2)])
def test_a_drive_without_inodes_is_told_apart_by_paths(folder, name, code):
    def without_inode(*args, real=os.stat, **options):
        mode, _, *rest = real(*args, **options)
        return os.stat_result([mode, 0, *rest])

    with patch("os.stat", without_inode):
        assert run("check", "--file", "class.csv", "--output", name).returncode == code


@posix_only
def test_a_full_disk_leaves_the_older_marks_whole(folder):
    before = contents(folder)
    result = run_process(
        "check", "--file", "class.csv", "--output", "marked.csv", prefix=on_a_full_disk()
    )
    assert result.returncode == 2 and "cannot write 'marked.csv'" in result.stderr
    assert contents(folder) == before


@posix_only
def test_links_are_followed_and_private_marks_stay_private(folder):
    (folder / "marked.csv").chmod(0o600)
    (folder / "link").symlink_to("marked.csv")
    os.link("class.csv", "twin")
    assert run("check", "--file", "class.csv", "--output", "twin").returncode == 2
    assert run("check", "--file", "class.csv", "--output", "link").returncode == 0
    assert (folder / "marked.csv").read_text(encoding="utf-8-sig") == MARKED
    assert (folder / "marked.csv").stat().st_mode & 0o777 == 0o600


@posix_only
def test_a_terminal_is_shown_control_characters_escaped(folder, start):
    rows = f"name,board,moves\x9b\nAnn,{LL_WINS},L\n\x1b[1A\x1b[2KBob,{LL_WINS},\x1b[2J\n"
    (folder / "class.csv").write_text(rows, encoding="utf-8")
    player = start("check", "--file", folder / "class.csv", "--moves-column", 3).sees("2 answers")
    player.sees(f"Ann,{LL_WINS},L,not solved", "\\x1b[1A\\x1b[2KBob", "moves\\x9b')")
    assert "\x1b[1A\x1b[2KBob" in run("check", "--file", "class.csv").stdout
