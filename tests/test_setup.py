"""A newcomer gets in."""

import os
import shutil
import subprocess
from configparser import ConfigParser

import pytest
from packaging.requirements import Requirement

from tests.support.helpers import ROOT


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


@pytest.fixture
def make(tmp_path):
    """Run `make play` in a clone that holds only the Makefile and what it depends on."""
    if os.name != "posix" or not shutil.which("make"):
        pytest.skip("needs make")
    for name in ("Makefile", "setup.cfg"):
        shutil.copy(ROOT / name, tmp_path)

    def make(*settings, **exported):
        env = {"PATH": os.environ["PATH"], **exported}  # without the flags of a make above us
        command = ["make", "play", *settings]
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    return make


def install_script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


def test_make_turns_an_old_python_away_and_leaves_nothing_behind(make, tmp_path):
    result = make("PYTHON=false")  # which fails any check
    assert result.returncode and "make play PYTHON=" in result.stderr
    assert result.stderr.count("\n") == 1 and not (tmp_path / ".venv").exists()


def test_only_makes_command_line_names_the_environment(make, tmp_path):
    install_script(tmp_path / "python", 'echo "$@" >> calls')
    make("PYTHON=./python", VENV="exported")
    make("PYTHON=./python", "VENV=named")
    calls = (tmp_path / "calls").read_text().splitlines()
    assert [call for call in calls if "venv" in call] == ["-m venv .venv", "-m venv named"]


def test_an_environment_that_exists_is_used_as_it_is(make, tmp_path):
    install_script(tmp_path / ".venv/bin/python", 'echo "$@" >> calls')
    install_script(tmp_path / ".venv/bin/puzzle", "echo playing")
    assert make().stdout.endswith("playing\n")
    os.utime(tmp_path / ".venv/.game", (0, 0))  # as if setup.cfg had changed since
    assert make().stdout.endswith("playing\n")
    assert make().stdout == "playing\n"
    assert (tmp_path / "calls").read_text().count("pip install") == 2


def test_an_environment_that_was_left_without_pip_gets_it(make, tmp_path):
    script = 'case "$2" in ensurepip) touch has-pip;; pip) test -e has-pip;; esac'
    install_script(tmp_path / ".venv/bin/python", script)
    install_script(tmp_path / ".venv/bin/puzzle", "echo playing")
    assert make().stdout.endswith("playing\n")


@pytest.mark.parametrize("python", ["missing", "too old"])
def test_a_folder_without_a_fit_python_gets_one_line_and_is_left_alone(make, tmp_path, python):
    folder = tmp_path / "mine"
    install_script(folder / "precious", "")
    if python == "too old":
        install_script(folder / "bin/python", "exit 1")
        (folder / ".game").touch()
    before = sorted(folder.rglob("*"))
    result = make("VENV=mine")
    assert result.returncode and result.stderr.count("\n") == 1 and "VENV=" in result.stderr
    assert sorted(folder.rglob("*")) == before
