"""The real pyperclip, with a script in the place of xclip."""

import os
import platform
import sys

import pytest

from puzzle.tui.clipboard import Copy

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or "microsoft" in platform.release().lower(),
    reason="only on plain Linux does pyperclip use xclip",
)


@pytest.fixture
def xclip(monkeypatch, tmp_path):
    """Install a shell script as the only program that there is."""
    monkeypatch.delenv("PYTHONPATH")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("DISPLAY", "none")

    def install(script):
        (tmp_path / "xclip").write_text(f"#!/bin/sh\nPATH={os.defpath}\n{script}\n")
        (tmp_path / "xclip").chmod(0o755)

    return install


def copies(text="a line"):
    copy = Copy(text)
    copy._process.wait(60)
    return copy.has_worked()


def test_the_text_arrives_though_xclip_stays_behind(xclip, clipboard):
    xclip(f"cat > '{clipboard}'; (sleep 2 &)")
    assert copies("-x $HOME; 'é'") is True
    assert clipboard.read_text("utf-8") == "-x $HOME; 'é'"


def test_an_error_is_a_failure_and_stays_off_the_screen(xclip, capfd):
    xclip('cat; echo "Error: Can\'t open display" >&2; exit 1')
    assert copies() is False and capfd.readouterr() == ("", "")


def test_no_clipboard_is_a_failure(xclip, capfd, monkeypatch):
    monkeypatch.delenv("DISPLAY")
    assert copies() is False and capfd.readouterr() == ("", "")


def test_a_stuck_clipboard_is_given_up(xclip, monkeypatch):
    monkeypatch.setattr("puzzle.tui.clipboard.PATIENCE_SECONDS", 0.5)
    xclip("sleep 3")
    assert copies() is False


def test_a_python_that_cannot_start_is_a_failure(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "gone"))
    assert Copy("a line").has_worked() is False


def test_no_module_comes_from_the_players_folder(xclip, monkeypatch, tmp_path):
    (tmp_path / "pyperclip.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    xclip("cat")
    assert copies() is True


def test_qt_is_not_used_since_the_text_would_be_lost(xclip, monkeypatch, tmp_path):
    (tmp_path / "qtpy").mkdir()
    (tmp_path / "qtpy/QtWidgets.py").write_text(
        "from unittest.mock import Mock\nQApplication = Mock()"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert copies() is False


def test_closing_the_terminal_does_not_end_xclip(xclip, clipboard):
    """A terminal that closes signals the processes of its session."""
    xclip(f"cat; '{sys.executable}' -c 'import os; print(os.getsid(0))' > '{clipboard}'")
    assert copies() and int(clipboard.read_text()) != os.getsid(0)
