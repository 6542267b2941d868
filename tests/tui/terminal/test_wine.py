"""The real windows-curses, played from a POSIX terminal. `.ci/run` sets this up."""

import os
import re

import pytest

from puzzle.coach.coach import Progress
from puzzle.coach.method import moves_of, one_stage
from puzzle.practice.lessons import Course
from puzzle.text.notation import format_moves
from tests.support.helpers import (
    LL_WINS,
    SEED_42,
    SEED_42_4X4,
    Clock,
    after,
    records,
    solution,
    with_detours,
)

WINDOWS_PYTHON = os.environ.get("PUZZLE_TEST_WINDOWS_PYTHON")
pytestmark = pytest.mark.skipif(not WINDOWS_PYTHON, reason="needs PUZZLE_TEST_WINDOWS_PYTHON")
ARROWS = {"u": "\x1b[A", "d": "\x1b[B", "r": "\x1b[C", "l": "\x1b[D"}


def arrows(letters):
    """Many letters at once would be taken for a paste."""
    return "".join(ARROWS[letter] for letter in letters.lower())


@pytest.fixture
def windows(start):
    return lambda *flags: start(*flags, program=[WINDOWS_PYTHON, "-m", "puzzle"])


def test_a_whole_game_with_arrows_and_letters(windows):
    player = windows("--seed", 42).sees("Press any key to scramble").press(" ").sees_board(SEED_42)
    assert [player.look_of(tile).bg for tile in (1, 5)] == ["brown", "cyan"]
    player.press("u").sees("Invalid move!").press("x").sees("Wrong command!")
    moves = solution(SEED_42)
    for count, move in enumerate(moves, 1):
        player.press(ARROWS[move] if count % 2 else move.upper()).sees_moves(count).watch(0.02)
    player.sees("Solved in 20 moves!", "Shortest: 20", "New personal best!", "Your 3x3")
    player.press("v").sees("Move 0 of 20").press("q").sees("Bye!")
    assert player.process.wait(60) == 0


def test_a_killed_game_continues_and_gets_a_hint(windows):
    player = windows("--size", 4, "--seed", 42).sees("Press any key").press(" ").sees("Moves 0")
    player.press("rrd").sees("Moves 3").kill()
    player = windows().sees("Enter continues").press("\r").sees_board(after(SEED_42_4X4, "rrd"))
    player.press("zzz").sees("Moves 0").press("h").sees(". 58 moves to go.").press("yq").sees(
        "Bye!"
    )
    assert [game["moves"] for game in records()["games"]] == ["R"]


def test_a_lesson_is_followed_to_the_end_of_its_demonstration(windows):
    case = Course(3, 1, Progress(), Clock()).game.start
    letters = format_moves(moves_of(one_stage(case)))
    player = windows("learn", 3, "--seed", 1).sees("Lesson 3 of 8", "Two traps").press(" ")
    player.sees("4 got trapped", "Slide").press(arrows(letters)).sees("Done!")
    player.press("q").sees("Bye!")


def test_a_review_leads_to_a_drill(windows):
    moves = with_detours(SEED_42, {"Row 1": 40})
    player = windows("replay", "--board", SEED_42, "--moves", moves)
    player.sees("Practise Row 1", "Row 1 65 25 16", "xx").press("b").sees("Row 1: Bring 1, 2 and 3")
    player.press(arrows(moves[:65])).sees("Row 1 in 65 moves!", "Shortest: 16").press(" ").sees(
        "Seed"
    )
    player.press("\x1b").sees("Practise Row 1").press("q")
    assert player.process.wait(60) == 0


def test_the_menu_leads_to_the_records_and_the_settings_are_remembered(windows):
    player = windows("--seed", 42).sees("Press any key").press("4").sees("Moves 0")
    player.press("rm").sees("Enter select").press("uu\r").sees("4x4 records", "unfinished")
    player.press("\x1b").sees("Continue").press("d\r").sees("Letter keys").press("dr").sees("WASD")
    assert player.press("q").sees("Your game is saved.").process.wait(60) == 0
    windows().sees("New game ← 4x4").press("c").sees("Moves 1", "WASD slide")


def test_a_level_is_chosen_with_end_and_home_and_won(windows):
    player = windows().sees("start easy").press(arrows("d") + "\r").sees("0 of 90 stars")
    player.press("\x1b[F").sees("30 of 30").press("\x1b[H").sees("1 of 30")
    player.press("\r").sees("Par 1").press(arrows("u")).sees("Solved in 1 move!", "3 of 90 stars")
    assert player.press("q").process.wait(60) == 0
    windows().sees("Levels 3 of 90 stars")


def test_a_paste_is_ignored(windows):
    player = windows("--board", SEED_42).sees("Moves 0")
    player.press("hello world").watch(1)
    player.press(arrows("r")).sees("Moves 1").sees_board(after(SEED_42, "r")).sees_no("Row 1")


@pytest.mark.parametrize(
    "page, session, is_plain", [(932, None, True), (932, "1", False), (850, None, False)]
)
def test_an_east_asian_console_gets_plain_tiles(start, page, session, is_plain):
    script = (
        f"import ctypes; ctypes.windll.kernel32.GetConsoleOutputCP = lambda: {page}; "
        "import puzzle.__main__"
    )
    program = [WINDOWS_PYTHON, "-c", script]
    player = start("--board", LL_WINS, program=program, env={"WT_SESSION": session})
    assert player.sees("Q quit").text.isascii() == is_plain


def sent_to_the_console(trace):
    """Turn Wine's trace of the console's functions into what a terminal would receive."""
    sent = ""
    for call, arguments in re.findall(r":(SetConsoleCursorPosition|WriteConsole[AW]) (.*)", trace):
        if call == "SetConsoleCursorPosition":
            column, row = map(int, arguments.split()[1:])
            sent += f"\x1b[{row + 1};{column + 1}H"
        else:
            text = arguments[arguments.index('"') + 1 : arguments.rindex('"')]
            sent += re.sub(
                r"\\(x1b|[0-9a-f]{4})", lambda code: chr(int(code[1].lstrip("x"), 16)), text
            )
    return sent


def test_the_full_palette_is_drawn_on_one_background(start, tmp_path):
    """Wine cannot show these colours, so this reads what PDCurses asks of the console."""
    trace = tmp_path / "trace"
    # Under Wine, Python needs a pipe for its stderr.
    program = ["bash", "-c", 'exec "${@:2}" 2> >(cat > "$1")', "bash", trace, WINDOWS_PYTHON]
    env = {"PUZZLE_TEST_WINE_TRACE": "-all,+console", "WT_SESSION": None}
    player = start("-m", "puzzle", "--board", SEED_42, program=program, env=env)
    player.until(lambda: trace.exists() and '" quit"' in trace.read_text())
    calls = trace.read_text()
    player.screen.reset()
    player.stream.feed(sent_to_the_console(calls).encode())
    assert player.sees_board(SEED_42).look_of(1).bg == "ff875f"

    cells = {(y, x): cell for y, row in player.screen.buffer.items() for x, cell in row.items()}
    assert (
        cells.pop((23, 79), None) is None
    )  # PDCurses spares the last cell, lest the window scroll.
    rows, columns = player.board_area
    around = [cell for (y, x), cell in cells.items() if y not in rows or x not in columns]
    assert len(cells) == 80 * 24 - 1
    assert {cell.bg for cell in around if cell.data != "▄"} == {"black"}
