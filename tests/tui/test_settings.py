"""Choices apply at once, are remembered, and change nothing that a command prints."""

import json
import os
from unittest.mock import patch

import pytest

from tests.support.helpers import (
    PUZZLE,
    SEED_42,
    SOLVED_3,
    SOLVED_4,
    after,
    obeying_permissions,
    posix_only,
    run,
    store_game,
)

ALL_CHANGED = {
    "size": "4x4",
    "keys": "wasd",
    "invert": True,
    "hover": True,
    "animation": False,
    "ascii": True,
    "clock": False,
}


@pytest.fixture
def file(database):
    database.parent.mkdir()
    return database.with_name("settings.json")


def stored(file):
    return json.loads(file.read_text())


def test_each_choice_applies_at_once_and_again_at_the_next_start(headless, file):
    window = headless("--board", SEED_42, is_animated=True).press("m→").go_to("Settings").press(" ")
    window.press("→↓\n↓←↓ ↓→↓→").sees("the blank", "WASD")
    assert stored(file) == ALL_CHANGED
    window.press("\x1b\x1ba").sees_board(after(SEED_42, "r")).close()
    for each in window, headless(is_animated=True).sees_board(SOLVED_4).press("c"):
        assert each.sees("WASD slide", "To hover").sees_no("Moves").text.isascii()
        assert not each.app.settings.animation


def test_a_click_changes_a_setting_either_way(headless):
    window = headless().click("Settings").click("Letter keys").sees("WASD").click("WASD")
    assert window.sees("HJKL").click("Hover").sees("Hover ← on →").chosen == "Hover"
    window.click("←").sees("the blank")


def test_a_setting_whose_value_is_clicked_becomes_the_chosen_one(headless):
    assert headless().click("Settings").click("UDLR").sees("WASD").chosen == "Letter keys"


@pytest.mark.parametrize("keys", ["4t", "4tnz"])
def test_t_is_remembered_and_so_is_a_digit_once_its_size_has_a_move(headless, file, keys):
    window = headless().press(keys + "↑↓←→")
    assert stored(file) == {"size": "4x4", "clock": False}
    window.press("78z↑↓←→")
    assert stored(file)["size"] == "4x4"
    headless().sees_board(SOLVED_4).press(" ").sees("Seed").sees_no("Moves")


def test_the_first_frame_has_the_remembered_size(headless, file):
    file.write_text('{"size": "5x3"}')
    assert len(headless().terminal.frames[0].cells) == 15


def test_a_remembered_size_that_outgrows_the_window_is_no_dead_end(headless, file):
    file.write_text('{"size": 10}')
    headless(size=(40, 12)).sees("It needs 51x14", "press 3 for a 3x3").press("3").sees("Moves 0")


def test_a_flag_overrides_a_choice_and_is_not_stored(headless, file):
    file.write_text(json.dumps(ALL_CHANGED))
    flags = "--size 3 --keys udlr --no-invert --no-hover --animation --no-ascii --clock --seed 42"
    window = headless(*flags.split(), is_animated=True).press(" r").wait(1).sees("Moves 1", "▄")
    assert window.sees_board(after(SEED_42, "r")).sees_no("To hover").app.settings.animation
    window.press("nzm↑\n↓→")
    assert stored(file) == ALL_CHANGED  # The key changed UDLR to WASD, as it was stored.


@pytest.mark.parametrize("flags", [["--seed", 42], ["--daily"], ["--depth", 5]])
def test_a_seed_a_daily_and_a_depth_are_3x3_without_a_size(headless, file, flags):
    file.write_text('{"size": 4}')
    headless(*flags).sees_board(SOLVED_3)


@pytest.mark.parametrize(
    "command",
    [
        ["--seed", 42],
        ["--plain", "--board", SEED_42],
        ["learn", "--seed", 1],
        ["drill", "--seed", 1],
        ["deal", "--seed", 1],
        ["solve", "--seed", 1],
        ["replay"],
        ["stats"],
    ],
    ids=lambda command: command[0],
)
@pytest.mark.parametrize("text", [json.dumps(ALL_CHANGED), "{"], ids=["changed", "damaged"])
def test_no_setting_changes_what_a_command_prints(file, command, text):
    store_game(after(SOLVED_3, "rd"), "ul")
    before = run(*command, stdin="r\nd\n")
    file.write_text(text)
    result = run(*command, stdin="r\nd\n")
    assert (result.returncode, result.stdout, result.stderr) == (0, before.stdout, before.stderr)
    assert file.read_text() == text


def test_two_windows_keep_each_others_choices_and_those_of_a_later_release(headless, file):
    file.write_text('{"sound": [1], "path": "x"}')
    first, second = headless().press(" "), headless()
    first.press("t")
    second.press("5↑↓")
    first.choose("Settings", "Hover")
    expected = {"sound": [1], "path": "x", "clock": False, "size": "5x5", "hover": True}
    assert stored(file) == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_is_read(headless, file, encoding):
    file.write_text('{\r\n"size": 4\r\n}\r\n', encoding, newline="")
    headless().sees_board(SOLVED_4).sees_no("damaged")


DAMAGED = {
    "empty": b"",
    "cut": b'{"size": "4x4", "ke',
    "bytes": b"\xff\x00\x80" * 9,
    "list": b"[1]",
    "deep": b"[" * 9000,
    "long": b'{"size": 4, "x": "' + b"x" * 20_000 + b'"}',
    "size": b'{"size": 11}',
    "control": b'{"size": "\\u001b[2J\\u0000\\ud800"}',
    "keys": b'{"size": 4, "keys": ["wasd"]}',
    "switch": b'{"size": 4, "hover": "no"}',
}


@pytest.mark.parametrize("damage", DAMAGED)
def test_a_damaged_file_gets_one_notice_and_the_defaults_and_is_kept(headless, file, damage):
    file.write_bytes(DAMAGED[damage])
    window = headless().sees("settings.json was damaged").sees_board(SOLVED_3)
    assert "".join(window.lines).isprintable()
    window.wait(9).press("4↑↓").sees_no("damaged")
    headless().sees_no("damaged").sees_board(SOLVED_4)
    assert file.with_suffix(".json.damaged").read_bytes() == DAMAGED[damage]


def test_a_write_that_fails_leaves_the_old_file_whole(headless, file, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    file.write_text('{"size": 5}')
    monkeypatch.setattr(os, "fsync", fail)
    window = headless().press("m→\n").sees("Cannot write settings.json")
    assert len(window.rows) == 6 and stored(file) == {"size": 5}
    assert os.listdir(file.parent) == [file.name]


@posix_only
def test_a_read_only_folder_costs_only_the_remembering(start, file):
    file.write_text('{"keys": "wasd"}')
    file.parent.chmod(0o555)
    player = start("--seed", 42, program=[*obeying_permissions(), *PUZZLE]).sees("Press any key")
    player.press("md\r").sees("Moves 0", "WASD slide", "only until you quit").press("q").ends()
    file.parent.chmod(0o755)
    assert stored(file) == {"keys": "wasd"}


def test_the_terminal_reports_motions_only_while_hover_is_on(start):
    player = start("--board", SEED_42).sees("Moves 0").press("m\x1b[A\r").sees("Letter keys")
    player.press("\x1b[B\x1b[B\r").until(lambda: b"?1003h" in player.output)
    player.press("\r").until(lambda: b"?1003l" in player.output).press("m").sees("New game")
    assert player.output.rfind(b"?1000h") > player.output.rfind(b"?1003l")
    player.press("q").ends()


def test_a_file_that_cannot_be_read_just_now_is_not_written_over(headless, file):
    file.write_text('{"keys": "wasd"}')
    window = headless()
    busy = PermissionError(13, "Permission denied")  # as on Windows, while another window writes
    with patch("puzzle.tui.settings.open", side_effect=busy, create=True):
        window.press("4↑↓").sees("only until you quit")
        headless().sees("Cannot read settings.json: Permission denied.")
    assert stored(file) == {"keys": "wasd"}


@posix_only
def test_a_link_to_a_damaged_file_stays_a_link(headless, file, tmp_path):
    (tmp_path / "linked.json").write_text("{")
    file.unlink(missing_ok=True)
    file.symlink_to(tmp_path / "linked.json")
    headless().sees("was damaged").press(" t")
    assert file.is_symlink() and json.loads(file.read_text()) == {"clock": False}
