"""Odd input, odd terminals and sudden ends."""

import os
import re
import shlex
import signal
import subprocess
import sys

import pytest

from tests.support.helpers import (
    LL_WINS,
    PUZZLE,
    SEED_42,
    SEED_42_4X4,
    after,
    records,
    slow,
    sweep,
    wander,
)

WAITING_PARENT = ["sh", "-c", '"$@"; exit', "sh"]  # which stays, as make and uvx do
# With this game, a parent that stops at the same moment is sure to be first.
SLOW_TO_HAND_BACK = (
    "import curses, time; endwin = curses.endwin; "
    "curses.endwin = lambda: time.sleep(0.2) or endwin(); import puzzle.__main__"
)


@pytest.mark.parametrize(
    "noise",
    [
        pytest.param("\x1bOQ", id="F2"),
        pytest.param("\x1b[12;40R", id="cursor report"),
        pytest.param("\x1b[97;5u", id="kitty key"),
        pytest.param("\x1br", id="Alt-r"),
        pytest.param("\x1b[[D", id="Linux F4"),
        pytest.param("\x1b]11;rgb:dddd/dddd/dddd\x1b\\", id="colour report"),
        pytest.param("\x1b[200~rdq\x1b[D\nquit\x1b[201~", id="paste"),
        pytest.param("\x1b[M#rd", id="mouse release"),
        pytest.param("\x1b[<64;30;10M", id="wheel"),
        pytest.param(b"\xe2", id="invalid byte"),
        pytest.param(b"\xff\x00", id="binary"),
    ],
)
def test_noise_is_no_command_and_swallows_none(start, noise):
    player = start("--board", SEED_42).sees("Moves 0").press(noise).press("rrr")
    player.sees("Invalid move!", "Moves 2").sees_board(after(SEED_42, "rr"))


def test_a_modified_or_split_arrow_is_an_arrow(start):
    player = start("--board", LL_WINS).sees("Moves 0").press("\x1b[1;5D").sees("Moves 1")
    for piece in "\x1b[D":
        player.press(piece).watch(0.1)
    player.sees("Solved in 2 moves!")


def test_a_lone_escape_destroys_nothing_and_delays_nothing(start):
    player = start("--board", SEED_42).sees("Moves 0").press("r?").sees("Back one screen")
    player.press("\x1b").sees("Moves 1").watch(0.1)
    player.press("r").sees("Moves 2")


SAVED = b"Your game is saved.\r\n"


def test_quitting_leaves_the_board_and_how_to_deal_it(start):
    start().sees("Press any key").press("?").sees("Back one screen").press("Q").ends().sees("Bye!")
    player = start("--seed", 42, env={"NO_COLOR": "1"}).sees("Press any key").press(" Rq").ends()
    farewell = b"3 4 6\r\n5 1 8\r\n7 * 2\r\nTo play this board again, run:\r\n"
    farewell += b"puzzle --size 3 --seed 42\r\n" + SAVED + b"Bye!\r\n"
    assert player.output.endswith(farewell)
    player = start("--size", "4x2", "--seed", 1, "--depth", 5).sees("Press any key").press(" q")
    player.ends().sees("puzzle --size 4x2 --seed 1 --depth 5")
    player = start("--board", LL_WINS).sees("Moves 0").press("lq").ends()
    assert player.output.endswith(f'--board "{LL_WINS}"\r\n'.encode() + SAVED + b"Bye!\r\n")
    assert b"\x1b[43m1\x1b[0m" in player.output  # PrintBoard, in colour


def test_5000_keys_at_once_are_all_played_in_order(start):
    moves = wander(SEED_42_4X4, 5000)
    arrows = {"u": "\x1b[A", "d": "\x1bOB", "l": "l", "r": "R"}
    player = start("--board", SEED_42_4X4).sees("Moves 0").press("".join(map(arrows.get, moves)))
    player.sees("Moves 5000").sees_board(after(SEED_42_4X4, moves))


@pytest.mark.parametrize("window", [(80, 24), (200, 55)], ids=str)
@pytest.mark.parametrize("size", sweep([3, 4, 10], quick=[4]))
def test_a_move_writes_little_and_never_clears_or_scrolls(start, size, window):
    flags = "--size", size, "--seed", 1, "--no-animation"
    player = start(*flags, size=window, env={"LC_ALL": "C.UTF-8"})
    # A frame comes row by row, with the count first. The board and the footer show its end.
    board = player.sees("Press any key").press(" ").sees("Moves 0", "Z undo").board
    for count, key in enumerate(wander(board, 30), 1):
        mark, board = len(player.output), after(board, key)
        written = player.press(key).sees(f"Moves {count}").sees_board(board).output[mark:]
        assert len(written) <= 2000 and not re.search(rb"\[[0-9;]*[JrSTP@]", written)
    assert 0 < len(player.watch(1.05)) < 300


def test_a_burst_of_motions_is_played_in_order_and_drawn_once(start):
    assert b"?1003h" not in start().sees("Press any key").output
    player = start("--board", SEED_42_4X4, "--hover").sees("Moves 0")
    player.hover("*").sees_no("To hover").watch(0.1)
    player.hover(7, 5, 2)
    assert b"?1003h" in player.output and player.watch(0.3) == b""  # all out of line
    player.hover(9, 1, 10, 5, 2).sees("Moves 5").sees_board(after(SEED_42_4X4, "rrddl"))
    assert player.output.count(b"Moves") == 1
    player.press("\x03").ends(130)


def test_ctrl_s_does_not_freeze_the_picture(start):
    start("--board", SEED_42).sees("Moves 0").press("\x13r").sees("Moves 1").press("q").ends()


def test_ctrl_y_cannot_stop_the_game(start):
    """Linux has no delayed suspend key, so there only the mode that enables one shows this."""
    player = start("--board", SEED_42).sees("Moves 0")
    assert not player.has_extended_keys
    player.press("\x19").sees("Wrong command!").press("q").ends()
    assert player.has_extended_keys


@slow
def test_time_counts_while_a_stalled_terminal_shows_the_board(start):
    player = start("--board", LL_WINS).sees("Moves 0").press("l").sees("Moves 1")
    with player.stalled():
        player.press("x").watch(4)
    player.press("l").sees("Solved")
    assert records()["games"][0]["seconds"] >= 4


def test_resizing_through_nothing_keeps_the_game(start):
    player = start("--board", SEED_42_4X4, env={"LINES": "24", "COLUMNS": "80"}).sees("Moves 0")
    player.press("r").sees("Moves 1").resize(20, 6).sees("too small", "24x8")
    player.resize(1, 1).until(lambda: player.text == "W")
    for size in [(80, 24), (30, 10), (200, 60)]:
        player.resize(*size).sees("Moves 1", "Q quit").sees_board(after(SEED_42_4X4, "r"))
    player.click(6).sees("Moves 3")


@pytest.mark.parametrize("key, code", [("\x03", 130), ("\x1c", 131)])
def test_control_keys_restore_the_terminal(start, key, code):
    start("--board", SEED_42).sees("Moves 0").press("r").sees("Moves 1").press(key).ends(code)


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_signals_restore_the_terminal(start, name):
    player = start().sees("Press any key")
    player.process.send_signal(getattr(signal, name))
    player.ends(128 + getattr(signal, name))


def test_a_closed_window_ends_the_program_without_sighup_or_a_change_in_isatty(start):
    script = (
        "import os, signal, sys; signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP]); "
        "os.isatty = sys.stdin.isatty = lambda *_: True; import puzzle.__main__"
    )
    player = start(program=[sys.executable, "-c", script])
    player.sees("Press any key").hang_up()
    assert player.process.wait(timeout=30) == 1


@pytest.fixture
def shell(start):
    return start(program=["bash", "--norc", "--noediting", "-i"], env={"HISTFILE": os.devnull})


@pytest.mark.parametrize("parent", [*sweep([[]]), WAITING_PARENT], ids=["alone", "under a parent"])
def test_ctrl_z_hands_the_terminal_back_and_stops_the_clock(shell, parent):
    command = [*parent, sys.executable, "-c", SLOW_TO_HAND_BACK, "--hover", "--board", LL_WINS]
    shell.press(shlex.join(command) + "\n")
    shell.sees("Moves 0").press("l").sees("Moves 1").press("\x1a").sees("Stopped").check_restored()
    assert shell.output.index(b"?1049l") < shell.output.index(b"Stopped")
    shell.watch(1.2)
    shell.press("clear; fg\n").sees_no("Stopped").sees("Moves 1")
    assert shell.screen.cursor.hidden and shell.output.count(b"?1003h") == 2
    shell.press("\x1b[D").sees("Solved in 2 moves! 0.")


def test_two_ctrl_zs_at_once_need_one_fg(shell):
    shell.press(shlex.join([*PUZZLE, "--board", LL_WINS]) + "\n").sees("Moves 0")
    shell.press("\x1a\x1a").sees("Stopped").press("clear; fg\n").sees_no("Stopped")
    shell.sees("Moves 0").press("l").sees("Moves 1")


@pytest.mark.parametrize("whole_group", [False, True])
def test_a_stop_signal_stops_no_more_than_it_was_sent_to(shell, tmp_path, whole_group):
    script = (
        f"import os; print(os.getpid(), file=open({str(tmp_path / 'pid')!r}, 'w')); "
        + SLOW_TO_HAND_BACK
    )
    command = [*WAITING_PARENT, sys.executable, "-c", script, "--board", LL_WINS]
    shell.press(shlex.join(command) + "\n").sees("Moves 0")
    game = int((tmp_path / "pid").read_text())
    os.kill(-os.getpgid(game) if whole_group else game, signal.SIGTSTP)
    shell.until(lambda: b"?1049l" in shell.output).watch(0.3)
    assert (b"Stopped" in shell.output) == whole_group
    shell.press("fg\n") if whole_group else os.kill(game, signal.SIGCONT)
    shell.until(lambda: shell.output.count(b"?2004h") == 2).press("l").sees("Moves 1")


def test_the_suspend_key_is_the_one_that_the_terminal_has(shell):
    shell.press("stty susp ^X; " + shlex.join([*PUZZLE, "--board", LL_WINS]) + "\n").sees("Moves 0")
    shell.press("\x1a").sees("Wrong command!").press("\x18").sees("Stopped")
    shell.press("clear; fg\n").sees_no("Stopped").sees("Moves 0").press("\x18").sees("Stopped")


@pytest.mark.parametrize("term", [None, "no-such-terminal", "dumb"])
def test_an_unfit_terminal_gets_line_mode(start, term):
    player = start("--board", LL_WINS, env={"TERM": term}).sees("line mode", "TERM=", "command:")
    player.press("ll\n").sees("Solved in 2 moves!").press("\x04").ends().sees("Bye!")


@pytest.mark.parametrize("term", ["xterm-ghostty", "xterm-kitty", "tmux-256color", "foot"])
def test_a_terminal_that_the_host_does_not_know_gets_the_full_screen(start, term):
    player = start("--board", LL_WINS, env={"TERM": f"{term}-of-tomorrow"}).sees("Moves 0")
    assert player.look_of(1).bg == "ff875f"


def test_an_unknown_name_for_gnu_screen_gets_no_erasing_in_colour(start):
    """Screen would erase in the default colour, and so take rows out of the tiles."""
    env = {"TERM": "screen.of-tomorrow", "LC_ALL": "C.UTF-8"}
    player = start("--board", LL_WINS, env=env, size=(120, 40)).sees_board(LL_WINS).sees("Q quit")
    assert b"48;5;209" in player.output and not re.search(rb"\x1b\[\d*X", player.output)


@pytest.mark.parametrize(
    "term, is_plain", [("linux", True), ("putty-256color", True), ("screen-256color", False)]
)
def test_a_terminal_that_cannot_draw_half_blocks_gets_plain_tiles(start, term, is_plain):
    if subprocess.run(["tput", "-T", term, "colors"], capture_output=True).returncode:
        pytest.skip(f"needs the terminfo entry {term}")
    player = start("--board", LL_WINS, env={"TERM": term, "LC_ALL": "C.UTF-8"})
    assert player.sees("Moves 0", "Q quit").output.isascii() == is_plain


def test_without_curses_it_says_what_to_install(start):
    script = "import sys; sys.modules['_curses'] = None; import puzzle.__main__"
    player = start(program=[sys.executable, "-c", script], size=(120, 24))
    player.sees("line mode", "install", "Enter command:").press("\x04").ends()


def test_plain_on_a_terminal_echoes_once_and_obeys_ctrl_c(start):
    player = (
        start("--plain")
        .sees("Type U, D, L or R", "Enter command:")
        .press("hello\n")
        .sees("Wrong command!")
    )
    assert player.text.count("hello") == 1 and b"\x1b" not in player.output
    player.press("\x03").ends(130)


def test_under_another_keyboard_layout_a_letter_says_why_it_does_nothing(start):
    player = start("--board", LL_WINS).sees("Moves 0").press("\u0434")
    player.sees("Wrong command!", "Latin layout", "Arrows work.")
    for keys, state in [("p", "Paused"), ("p\x1b[D\x1b[D", "Solved")]:
        player.press(keys).sees(state).sees_no("Latin").press("\u03bb").sees(state, "Latin layout")


def test_the_first_frame_needs_no_store_and_is_the_games_opening(start):
    script = """if True:
        import sys, time
        sys.addaudithook(lambda event, args: args[:1] == ("sqlite3",) and time.sleep(600))
        import puzzle.__main__"""
    early = start("--size", 4, program=[sys.executable, "-c", script]).sees("Q quit")
    later = (
        start("--size", 4)
        .sees("Q quit")
        .press("?")
        .sees("Back one screen")
        .press("x")
        .sees("scramble")
    )
    assert early.lines[:5] == later.lines[:5] and early.lines[-1] == later.lines[-1]
    early.sees("Sliding puzzle", "Press any key").sees_board(later.board)
