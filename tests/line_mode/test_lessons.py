"""The lessons in line mode, played from what it prints."""

import random
import re
import subprocess

import pytest

from puzzle.coach.coach import Progress
from puzzle.practice.lessons import LESSONS, Course
from tests.support.helpers import PUZZLE, SEED_42_4X4, Clock, run, slow
from tests.support.learner import Learner

PROMPT = "Enter command: "


class Listener:
    """A player at `puzzle learn --spoken`."""

    def __init__(self, process):
        self.process = process
        self.listen()

    def listen(self):
        self.heard = ""
        while not self.heard.endswith(PROMPT):
            character = self.process.stdout.read(1)
            assert character, self.heard
            self.heard += character
        return self.heard

    def say(self, line):
        print(line, file=self.process.stdin, flush=True)
        return self.listen()

    def rows(self):
        names = {"blank": 0, "plain": None}
        rows = re.findall(r"^Row \d: ((?:\w+, )+\w+)\.$", self.say("board"), re.MULTILINE)
        return [[int(w) if w.isdigit() else names[w] for w in row.split(", ")] for row in rows]


@pytest.fixture
def listener():
    command = [*PUZZLE, "learn", "--spoken", "--seed", "42"]
    pipes = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        yield Listener(process)


def is_done(heard):
    return "Done" in heard or "passed!" in heard


@slow
def test_the_learner_passes_all_eight_by_ear_and_is_then_in_a_game(listener, database):
    for number, lesson in enumerate(LESSONS, 1):
        assert all(text in listener.heard for text in [f"{number} of 8", *lesson.sentences])
        for _ in range(3 if number <= 6 else 1):
            for action in Learner(listener.rows(), random.Random(0)).play():
                if isinstance(action, str) and is_done(listener.say(action)):
                    break
        assert f"Lesson {number} passed!" in listener.heard
    assert "Seed 42" in listener.heard and not database.parent.exists()
    assert "/".join(" ".join(map(str, row)) for row in listener.rows()) == SEED_42_4X4


@slow
def test_a_player_who_only_follows_hints_never_passes(listener):
    for number in range(1, 8):
        for _ in range(3):
            while shown := re.search(r"Slide .* (\w+)\.", listener.say("hint")):
                if is_done(listener.say(shown[1])):
                    break
            assert is_done(listener.heard)
            assert "passed" not in listener.heard and f"Lesson {number} of 8" in listener.heard
        listener.say("skip")


def test_only_the_first_case_gives_moves_unasked():
    first, second, hint = run("learn", 2, "--seed", 1, stdin="new\nhint\n").stdout.split(PROMPT)[:3]
    assert "Park 3" in first and "Slide a plain tile" in first
    assert "Park 3" in second and "Slide" not in second and "Slide" in hint
    assert "only practice" in hint
    assert set(re.findall(r"\| *(\d+) ", second)) == {"1", "2", "3", "4"}


def test_a_whole_board_has_no_aim_until_one_is_asked_for():
    first, hint = run("learn", 7, "--seed", 1, stdin="hint\n").stdout.split(PROMPT)[:2]
    assert "Row 1: " not in first and "Row 1: Bring 1" in hint and "Slide" in hint


def test_ctrl_c_names_the_command_that_resumes_too(monkeypatch):
    def typed_lines():
        yield "skip"
        raise KeyboardInterrupt

    monkeypatch.setattr("puzzle.cli.learn.typed_lines", typed_lines)
    result = run("learn")
    assert result.returncode == 130 and result.stdout.endswith("run: puzzle learn 2\n")


def test_moves_after_the_end_of_a_case_are_not_made():
    """Twelve moves go right round the ring, past the goal and back to the start."""
    start = Course(6, 1, Progress(), Clock()).game.board
    lap = {10: "lurd", 11: "urdl", 15: "rdlu", 14: "dlur"}[start.blank]
    output = run("learn", 6, "--seed", 1, "--spoken", stdin=lap * 3).stdout
    assert "Blank in row 4, column 4.\nDone!" in output


@pytest.mark.parametrize(
    "args, stdin, command",
    [([3], "", "3"), (["--spoken", "--invert"], "skip\nq\n", "2 --spoken --invert")],
)
def test_it_ends_by_naming_the_command_that_resumes(args, stdin, command):
    assert run("learn", *args, stdin=stdin).stdout.endswith(f"run: puzzle learn {command}\nBye!\n")


@pytest.mark.parametrize("number", ["0", "9", "-1", "two", "1.5", ""])
def test_a_bad_number_gets_one_line_that_lists_the_lessons(number):
    result = run("learn", number)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert all(f"{n} {lesson.title}" in result.stderr for n, lesson in enumerate(LESSONS, 1))


def test_keys_for_the_full_screen_are_not_silently_ignored():
    assert "--keys wasd is for the full screen" in run("learn", "--keys", "wasd").stderr
