"""From raw input to events."""

import sys
from unittest.mock import Mock

import pytest

from puzzle.tui.terminal.keys import NON_LATIN, Decoder, PasteFilter, Pointer
from tests.support.helpers import posix_only


def typed(*pieces, seconds=0.3):
    decoder = Decoder()
    events = [
        each for n, piece in enumerate(pieces, 9) for each in decoder.feed(piece, n * seconds)
    ]
    return [event for event in events if event != "escape"]


@pytest.mark.parametrize("first", ["\x1b", *(f"\x1b{key}" for key in "]_P[Ox"), "\x1b[12;"])
@pytest.mark.parametrize("key", "rdqz4")
def test_no_key_is_swallowed_after_esc_or_alt(first, key):
    assert typed(first, key, "q", seconds=1.1 if ";" in first else 0.3) == [key, "q"]


@pytest.mark.parametrize("noise", ["\x1b]", "\x1bP", "\x1b[3$", "\x1b[3^", "\x1b[?1;2$y"])
def test_no_key_is_swallowed_in_the_same_burst(noise):
    assert typed(noise + "rq")[-2:] == ["r", "q"]


@pytest.mark.parametrize(
    "pieces, events",
    [
        (["\x1b\x1b"], ["escape", "escape"]),
        (["\x1b\x1b[B"], ["escape", "down"]),
        (["\x1bq"], ["q"]),
        (["\x1br"], []),
        (["\x1b", "\x1b", "\x1b\x1b"], ["escape"] * 4),
        (["\x1b", "r"], ["escape"]),
        (["\x1b]11;rgb:0/0/0\x1b\\"], []),
    ],
)
def test_an_esc_that_tmux_joins_to_the_next_key_acts_once(pieces, events):
    decoder = Decoder()
    assert [each for piece in pieces for each in decoder.feed(piece, 9)] == events


def test_on_windows_a_paste_is_dropped_in_all_its_pieces():
    keep_typed = PasteFilter().keep_typed
    assert keep_typed([*"hello", NON_LATIN, "resize"], 5, 5.001) == ["resize"]
    assert keep_typed([*"ld"], 5.05, 5.06) == []
    assert keep_typed(["r"], 5.12, 5.12) == ["r"]


@pytest.mark.parametrize(
    "events, seconds", [([*"rdl"], 0), ([*"rl" * 15], 1), (["down"] * 9, 0)], ids=str
)
def test_on_windows_a_roll_of_keys_a_slow_frame_and_the_wheel_lose_nothing(events, seconds):
    assert PasteFilter().keep_typed(events, 5, 5 + seconds) == events


def test_a_paste_that_never_ends_does_not_eat_later_keys():
    assert typed("\x1b[200~abc", "q", seconds=2) == ["q"]


@pytest.mark.parametrize(
    "sequence, event",
    [
        ("\x1b[D", "left"),
        ("\x1bOA", "up"),
        ("\x1b[1;5C", "right"),
        ("\x1bOQ", "other"),
        ("\x1b[15~", "other"),
        ("\x1b[<0;12;7M", Pointer(6, 11, True)),
    ],
)
def test_a_slow_link_may_split_a_sequence_anywhere(sequence, event):
    assert typed(*sequence) == [event]
    for cut in range(1, len(sequence)):
        assert typed(sequence[:cut], sequence[cut:]) == [event]


def test_rxvts_shift_and_ctrl_arrows():
    assert typed("\x1b[a\x1b[b\x1bOc\x1bOd") == ["up", "down", "right", "left"]


@pytest.mark.parametrize("modifier", [0, 4, 8, 16, 28])
def test_clicks_and_motions_with_any_modifier(modifier):
    events = {
        0: Pointer(2, 1, pressed=True),
        **dict.fromkeys([32, 33, 34], Pointer(2, 1, pressed=False, is_held=True)),
        35: Pointer(2, 1, pressed=False, is_held=modifier >= 16),  # Ctrl counts, like a button.
    }
    for button, event in events.items():
        reports = f"\x1b[<{button + modifier};2;3M", f'\x1b[M{chr(32 + button + modifier)}"#'
        assert typed(*reports) == [event] * 2
    assert typed(*(f"\x1b[<{button + modifier};2;3M" for button in (1, 2, 66))) == []
    notches = typed(*(f"\x1b[<{button + modifier};2;3M" for button in (64, 65)))
    assert notches == ["wheel up", "wheel down"]


def test_home_end_and_the_page_keys_as_xterm_tmux_and_rxvt_send_them():
    assert typed("\x1b[H\x1bOH\x1b[1~\x1b[7~") == ["home"] * 4
    assert typed("\x1b[F\x1bOF\x1b[4~\x1b[8~") == ["end"] * 4
    assert typed("\x1b[5~\x1b[6~") == ["page up", "page down"]


@pytest.mark.skipif(sys.platform != "win32", reason="needs windows-curses")
def test_windows_key_codes():
    from puzzle.tui.terminal.windows import WindowsTerminal

    terminal = WindowsTerminal()
    keys = [event for key in (450, 456, 452, 454, 259, "\u0103") for event in terminal._name(key)]
    assert keys == ["up", "down", "left", "right", "up", "\ufffd"]


@pytest.mark.skipif(sys.platform != "win32", reason="needs windows-curses")
def test_the_wheel_on_windows(monkeypatch):
    from puzzle.tui.terminal.windows import WindowsTerminal, curses

    notches = [(0, 1, 1, 0, curses.BUTTON4_PRESSED), (0, 1, 1, 0, curses.BUTTON5_PRESSED)]
    monkeypatch.setattr(curses, "getmouse", Mock(side_effect=notches))
    names = [WindowsTerminal()._name(curses.KEY_MOUSE) for _ in notches]
    assert names == [["wheel up"], ["wheel down"]]


def test_letters_of_other_alphabets_are_told_from_other_characters():
    assert typed("\u0434\u03a9\u00e9\u2191") == [NON_LATIN, NON_LATIN, "\ufffd", "\ufffd"]


@posix_only
@pytest.mark.parametrize("rest, events", [(b"[A", ["up"]), (b"", ["escape"])])
def test_an_arrow_that_is_read_in_two_pieces_does_not_leave_the_screen(rest, events):
    from puzzle.tui.terminal.posix import PosixTerminal

    terminal = Mock(decoder=Decoder(), now=lambda: 0, utf8=Mock(decode=bytes.decode))
    terminal._read_codes.side_effect = [list(b"\x1b"), list(rest)]
    assert PosixTerminal.read_input(terminal, 0) == events
