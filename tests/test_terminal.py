"""Odd input, odd terminals and sudden ends."""

import os
import shlex
import signal
import sys

import pytest

from puzzle.tui.keys import Decoder
from tests.helpers import LL_WINS, PUZZLE, SEED_42, SEED_42_4X4, after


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
    player = start("--board", SEED_42).sees("Moves 0").press("r?").sees("go back")
    player.press("\x1b").sees("Moves 1").watch(0.1)
    player.press("r").sees("Moves 2")


@pytest.mark.parametrize("unfinished", ["\x1b[200~abc", "\x1b[12;", "\x1b]"])
def test_a_sequence_that_never_ends_does_not_eat_later_keys(unfinished):
    decoder = Decoder()
    assert decoder.feed(unfinished, now=10) == []
    assert decoder.feed("q", now=12) == ["q"]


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


def test_a_closed_window_ends_the_program_even_without_sighup(start):
    block = "import signal; signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP]); "
    player = start(program=[sys.executable, "-c", block + "import puzzle.__main__"])
    player.sees("Press any key").hang_up()
    assert player.process.wait(timeout=30) == 1


def test_ctrl_z_hands_the_terminal_back_and_stops_the_clock(start):
    shell = start(program=["bash", "--norc", "--noediting", "-i"], env={"HISTFILE": os.devnull})
    shell.press(shlex.join([*PUZZLE, "--board", LL_WINS]) + "\n").sees("Moves 0")
    shell.press("l").sees("Moves 1").press("\x1a").sees("Stopped").check_restored()
    shell.watch(1.2)
    shell.press("clear; fg\n").sees_no("Stopped").sees("Moves 1")
    assert shell.screen.cursor.hidden
    shell.press("\x1b[D").sees("Solved in 2 moves!   0.")


@pytest.mark.parametrize("term", [None, "no-such-terminal", "dumb"])
def test_an_unfit_terminal_gets_line_mode(start, term):
    player = start("--board", LL_WINS, env={"TERM": term}).sees("line mode", "TERM=", "command:")
    player.press("ll\n").sees("Solved in 2 moves!").press("\x04").ends().sees("Bye!")


def test_without_curses_it_says_what_to_install(start):
    script = "import sys; sys.modules['_curses'] = None; import puzzle.__main__"
    player = start(program=[sys.executable, "-c", script], size=(120, 24))
    player.sees("line mode", "install", "Enter command:").press("\x04").ends()


def test_plain_on_a_terminal_echoes_once_and_obeys_ctrl_c(start):
    player = start("--plain").sees("Enter command:").press("hello\n").sees("Wrong command!")
    assert player.text.count("hello") == 1 and b"\x1b" not in player.output
    player.press("\x03").ends(130)


@pytest.mark.skipif(sys.platform != "win32", reason="needs windows-curses")
def test_windows_key_codes():
    from puzzle.tui.terminal import Terminal

    class Window:
        get_wch = iter([450, 456, 452, 454, 259, "\u0103"]).__next__

    terminal = Terminal()
    terminal.window = Window()
    raw = [key for _ in range(6) for key in terminal._read_windows()]
    assert Decoder().feed(raw, 0) == ["up", "down", "left", "right", "up", "\ufffd"]
