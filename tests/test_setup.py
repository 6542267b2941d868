"""A newcomer gets in."""

import shutil
import subprocess
from configparser import ConfigParser

import pytest
from packaging.requirements import Requirement

from tests.helpers import ROOT, posix_only


@pytest.mark.parametrize(
    "platform, machine, python, has_wheel",
    [
        ("win32", "AMD64", "3.10", True),
        ("win32", "x86", "3.14", True),
        ("win32", "AMD64", "3.15", False),
        ("win32", "ARM64", "3.12", False),
        ("darwin", "arm64", "3.12", False),
    ],
)
def test_windows_curses_is_required_only_where_it_has_a_wheel(platform, machine, python, has_wheel):
    config = ConfigParser()
    config.read(ROOT / "setup.cfg")
    facts = {"sys_platform": platform, "platform_machine": machine, "python_version": python}
    needs = map(Requirement, config["options"]["install_requires"].strip().splitlines())
    names = [need.name for need in needs if not need.marker or need.marker.evaluate(facts)]
    assert ("windows-curses" in names) == has_wheel


@posix_only
@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_make_turns_an_old_python_away_and_leaves_nothing_behind(tmp_path):
    command = ["make", "play", "PYTHON=false", f"VENV={tmp_path}/venv"]  # it fails any check
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode and "make play PYTHON=" in result.stderr
    assert not (tmp_path / "venv").exists()
