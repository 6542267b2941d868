"""Before version 6.1, ncurses corrupts runs of a wide character if the terminal has `rep`.

macOS has such a version, and kitty and Ghostty have `rep`. `.ci/run` fetches ncurses 5.9, and
names its library in PUZZLE_TEST_OLD_NCURSES.
"""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.helpers import PUZZLE, SEED_42_4X4, on_a_full_disk, with_detours

OLD_NCURSES = os.environ.get("PUZZLE_TEST_OLD_NCURSES")
needs_old_ncurses = pytest.mark.skipif(not OLD_NCURSES, reason="needs PUZZLE_TEST_OLD_NCURSES")
pytestmark = pytest.mark.skipif(not shutil.which("tic"), reason="needs tic")

# With no more pairs than this, tic writes the format that an old ncurses can read.
ENTRY = "xterm-repeating|as kitty has, pairs#32767, rep=%p1%c\\E[%p2%{1}%-%db, use=xterm-256color,"
LARGE = 120, 40  # a window with runs that are long enough for `rep`
REPEAT = re.compile(rb"\x1b\[\d+b")
# Python's own init_pair calls a function that only the machine's newer ncurses has.
ON_OLD_NCURSES = f"""
import ctypes, curses
curses.init_pair = ctypes.CDLL({OLD_NCURSES!r}).init_pair
"""


@pytest.fixture
def environment(tmp_path):
    """That of a terminal which brings its own terminfo entry."""
    (tmp_path / "entry").write_text(ENTRY.replace(", ", ",\n\t") + "\n")
    subprocess.run(["tic", "-o", tmp_path / "terminfo", tmp_path / "entry"], check=True)
    (tmp_path / "temporary").mkdir()
    return {
        "TERM": "xterm-repeating",
        "TERMINFO": str(tmp_path / "terminfo"),
        "TMPDIR": str(tmp_path / "temporary"),
        "LC_ALL": "C",  # In a Unicode locale, a new ncurses never uses `rep`.
    }


@pytest.fixture
def start_old(start, environment):
    def start_old(*args, script="import puzzle.__main__", **options):
        program = [sys.executable, "-c", ON_OLD_NCURSES + script]
        env = environment | {"LD_PRELOAD": OLD_NCURSES, "LC_ALL": "C.UTF-8"}
        return start(*args, program=program, env=env, **options)

    return start_old


@pytest.mark.parametrize("group", ["x", "78"], ids=["as on Linux", "as on macOS"])
@pytest.mark.parametrize("variable", ["TERMINFO", "TERMINFO_DIRS", "HOME"])
def test_rep_is_not_used_and_no_file_is_left(start, environment, tmp_path, variable, group):
    folder = tmp_path / ".terminfo"
    folder.mkdir()
    next((tmp_path / "terminfo").iterdir()).rename(folder / group)
    del environment["TERMINFO"]
    environment[variable] = str(tmp_path if variable == "HOME" else folder)
    player = start("--board", SEED_42_4X4, env=environment, size=LARGE).sees("Moves 0")
    assert player.sees_board(SEED_42_4X4).look_of(1).bg == "ff875f"
    assert not REPEAT.search(player.output) and not list((tmp_path / "temporary").iterdir())


def test_with_no_room_for_a_copy_the_entry_is_used_as_it_is(start, environment):
    program = [*on_a_full_disk(), *PUZZLE]
    player = start("--board", SEED_42_4X4, env=environment, size=LARGE, program=program)
    assert REPEAT.search(player.sees("Moves 0").sees_board(SEED_42_4X4).output)


@needs_old_ncurses
def test_the_old_ncurses_does_have_the_fault(start_old):
    script = "window = curses.initscr(); window.addstr('─' * 30 + ' drawn'); window.getch()"
    assert "─" * 30 not in start_old(script=script).sees("drawn").text


@needs_old_ncurses
@pytest.mark.parametrize(
    "command, words",
    [
        (["--board", SEED_42_4X4, "--coach"], "Slide"),
        (["replay", "--moves", with_detours(SEED_42_4X4, {"Row 1": 60})], " 31"),
    ],
    ids=["the tiles and the coach's box", "the review's bars"],
)
def test_runs_are_drawn_as_a_new_ncurses_draws_them(start, start_old, command, words):
    new = start(*command, env={"LC_ALL": "C.UTF-8"}, size=LARGE).sees(words).sees_no("..")
    assert re.search(r"([^\0-\x7f])\1{7}", new.text)
    old = start_old(*command, size=LARGE).sees(words, "Q quit")
    old.until(lambda: (old.text, old.colours) == (new.text, new.colours), "the same picture", 10)
    old.press("q").ends()
