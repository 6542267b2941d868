"""The docs' examples are true."""

import doctest
import inspect
import os
import re
import subprocess
import sys
from textwrap import dedent

import pytest

from puzzle import Board, SlidingPuzzle, solve
from puzzle.coach.method import steps
from puzzle.text.notation import format_moves, parse_board
from puzzle.tui.screens.play import PLAYING
from tests.support.helpers import ROOT, after, posix_only

PAGES = [*ROOT.glob("*.rst"), *ROOT.glob("docs/**/*.rst")]


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


@pytest.mark.parametrize("page", ["README.rst", "docs/python.rst", "docs/teaching.rst"])
def test_python_examples(page):
    failed, tried = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert tried and not failed


@pytest.mark.parametrize("public", [Board, SlidingPuzzle, solve])
def test_examples_in_docstrings(public):
    failed, tried = doctest.testmod(inspect.getmodule(public))
    assert tried and not failed


@posix_only
@pytest.mark.parametrize("page", ["docs/playing.rst", "docs/solver.rst", "docs/reference/json.rst"])
def test_shell_examples_print_what_they_show(page, tmp_path):
    script, shown = [f'puzzle() {{ "{sys.executable}" -m puzzle "$@"; }}'], []
    for name, text in re.findall(
        r"^    \$ cat (.*)\n((?:    [^$].*\n)*)", read(page), re.MULTILINE
    ):
        (tmp_path / name).write_text(dedent(text))
    for block in re.findall(r"^    \$ .*\n(?:    .*\n)*", read(page), re.MULTILINE):
        for line in dedent(block).splitlines():
            if line[:2] in ("$ ", "> "):
                script.append(line[2:])
            else:
                shown.append(line)
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    result = subprocess.run(
        ["sh", "-c", "\n".join(script)], cwd=tmp_path, env=env, capture_output=True, text=True
    )
    assert shown and list(map(str.strip, result.stdout.splitlines())) == shown


def test_the_teachers_story(tmp_path):
    """In the platform's own shell, which under Wine is cmd."""
    page = read("docs/teaching.rst")
    deal, solve, check, first, second = re.findall(r"^    puzzle (.*)", page, re.MULTILINE)
    tables = re.findall(r"^    (?:name|Timestamp),.*\n(?:    .*\n)*", page, re.MULTILINE)
    sheet, marked, form, marked_form = map(dedent, tables)

    def run(command):
        env = os.environ | {"PYTHONPATH": str(ROOT)}
        line = f'"{sys.executable}" -m puzzle {command}'
        done = subprocess.run(
            line, shell=True, cwd=tmp_path, env=env, input=b"", capture_output=True
        )
        return done.returncode, (tmp_path / command.split()[-1]).read_text("utf-8-sig").splitlines()

    (dealt, boards), (solved, model) = run(deal), run(solve)
    assert (dealt, solved, len(set(boards))) == (0, 0, 30)
    assert [row.split(",")[1] for row in sheet.splitlines()[1:]] == boards[:4]
    rows = [f"Student,{board},{moves}" for board, moves in zip(boards, model, strict=True)]
    (tmp_path / "class.csv").write_text(sheet + "\n".join(rows))
    assert run(check) == (1, [*marked.splitlines(), *(f"{row},solved,8,8" for row in rows)])
    (tmp_path / "form.csv").write_text(form, "utf-8")
    code, (_, *answers) = run(first)
    assert code == 0 and [answer.endswith(",solved,2,2") for answer in answers] == [True] * 3
    assert run(second) == (1, marked_form.splitlines())


def test_the_method_is_the_coachs():
    pictures = re.findall(r"(?:^    [\d*] .*\n){3}", read("docs/method.rst"), re.MULTILINE)
    assert len(pictures) == 11
    for rows in map(str.splitlines, pictures):
        start, end = (parse_board("/".join(row[at : at + 5] for row in rows)) for at in (4, 15))
        step, aim, letters = next(steps(start)), rows[0][24:], rows[1][24:]
        assert (step.aim, format_moves(step.moves)) == (aim, letters)
        assert after(str(start), letters) == str(end)


def test_links_lead_somewhere():
    for page in PAGES:
        for name, anchor in re.findall(r"<([\w/.]+\.rst)#?([\w-]*)>`_", read(page)):
            titles = re.findall(r"^(.+)\n-{3,}$", read(page.parent / name), re.MULTILINE)
            anchors = [title.lower().replace(" ", "-") for title in titles]
            assert not anchor or anchor in anchors, f"{page.name} links to {name}#{anchor}"


def test_each_table_has_borders_that_match():
    for page in PAGES:
        for paragraph in read(page).split("\n\n"):
            borders = re.findall(r"^=+(?: +=+)+$", paragraph, re.MULTILINE)
            assert not borders or borders in ([borders[0]] * 2, [borders[0]] * 3), page.name


def test_the_new_screen_in_the_architecture_works(headless):
    page = read("docs/architecture.rst")
    module, line = (dedent(block) for block in re.findall(r"::\n((?:\n|    .*\n)+)", page)[1:3])
    window = headless("--seed", 42).press(" r")
    screen = window.app.screen
    names = {"self": screen, "PLAYING": PLAYING, "actions": screen.actions_by_mode()}
    exec(module + line, names)
    screen.actions_by_mode = lambda: names["actions"]
    window.press("i").sees("Moves so far: 1", "Esc back", "M menu", "Q quit").wait(5)
    window.press("?").sees("counts your moves").press("x\x1b").sees("Moves 1", "0:00")
