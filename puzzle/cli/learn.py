"""`puzzle learn`: the lessons, on the full screen or in line mode."""

import time
from argparse import ArgumentTypeError, Namespace

from puzzle.cli import full_screen
from puzzle.cli.flags import Parser, number, warn_of_screen_flags
from puzzle.cli.progress import StderrReporter
from puzzle.clock import Now, WakingClock
from puzzle.coach.coach import Progress
from puzzle.game import Game
from puzzle.line_mode import Dialogue, LessonDialogue, typed_lines
from puzzle.practice.lessons import LESSONS, Course
from puzzle.tui.loop import open_loop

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
    parser.add_argument("--seed", type=number, metavar="N", help="deal this seed's cases")
    parser.add_controls()
    return parser


def lesson(text: str) -> int:
    if text not in TITLES:
        listing = ", ".join(f"{number} {title}" for number, title in TITLES.items())
        raise ArgumentTypeError(f"there is no lesson {text!r}; they are {listing}")
    return int(text)


def run(flags: Namespace) -> int:
    now = WakingClock(time.perf_counter)
    loop = None if flags.plain or flags.spoken else open_loop(now)
    if loop:
        with loop:
            full_screen.run_lessons(loop, flags)
    else:
        _run_lines(flags, now)
    return 0


def _run_lines(flags: Namespace, now: Now) -> None:
    warn_of_screen_flags(flags)
    course = Course(flags.lesson, flags.seed, Progress(), now)
    lines = typed_lines()
    reporter = StderrReporter(flags.spoken)
    try:
        LessonDialogue(course, flags.spoken, flags.invert, reporter).run(lines)
    finally:  # Nothing else remembers the lesson, so even Ctrl-C must name it.
        if not course.is_over:
            switches = [name for name in ("plain", "spoken", "invert") if getattr(flags, name)]
            print(course.how_to_resume(), *(f"--{name}" for name in switches))
    if course.is_over:
        print()
        game = Game(course.game_after, now)
        Dialogue(game, flags.spoken, flags.invert, False, reporter).run(lines)
    else:
        print("Bye!")
