"""`puzzle learn`: the lessons, on the full screen or in line mode."""

import time
from argparse import ArgumentTypeError, Namespace

from puzzle.cli.flags import Parser, choose_terminal, number
from puzzle.coach.coach import Progress
from puzzle.line_mode import GameLines, LessonLines, typed_lines
from puzzle.practice.lessons import LESSONS, Course, first_to_pass
from puzzle.practice.source import FreePlay
from puzzle.tui.screens.game import open_game
from puzzle.tui.screens.lesson import LessonList

TITLES = {str(number): lesson.title for number, lesson in enumerate(LESSONS, 1)}

ABOUT = "Learn to solve the puzzle, in eight short lessons:\n" + "".join(
    f"  {number}  {title}\n" for number, title in TITLES.items()
)

EXAMPLES = """\
examples:
  puzzle learn              begin, or go on where you left off
  puzzle learn 3            practise freeing a trapped tile
  puzzle learn 3 --spoken   the same in words, for a screen reader
"""


def parser() -> Parser:
    parser = Parser("puzzle learn [LESSON] [options]", ABOUT, EXAMPLES)
    purpose = "its number (default: the first that is not passed)"
    parser.add_argument("lesson", nargs="?", type=lesson, metavar="LESSON", help=purpose)
    parser.add_argument("--seed", type=number, metavar="N", help="deal this seed's boards")
    parser.add_controls()
    return parser


def lesson(text: str) -> int:
    if text not in TITLES:
        listing = ", ".join(f"{number} {title}" for number, title in TITLES.items())
        raise ArgumentTypeError(f"there is no lesson {text!r}; they are {listing}")
    return int(text)


def run(flags: Namespace) -> int:
    if terminal := choose_terminal(flags):
        with terminal:
            app = open_game(terminal)
            app.open(lessons := LessonList(app, flags.seed))
            if chosen := flags.lesson or first_to_pass(app.session.progress):
                lessons.take(chosen - 1)
            app.run()
    else:
        _run_line_mode(flags)
    print("Bye!")
    return 0


def _run_line_mode(flags: Namespace) -> None:
    course = Course(flags.lesson or 1, flags.seed, Progress(), time.monotonic)
    lines = typed_lines()
    try:
        LessonLines(course, flags.spoken, flags.invert).run(lines)
    finally:  # Line mode stores no progress, so even Ctrl-C must say how to resume.
        if not course.is_over:
            switches = [name for name in ("plain", "spoken", "invert") if getattr(flags, name)]
            command = f"puzzle learn {course.number}", *(f"--{name}" for name in switches)
            print("To go on with the lessons, run:", *command)
    if course.is_over:
        print()
        GameLines(FreePlay(course.game_after, course.now), flags.spoken, flags.invert).run(lines)
