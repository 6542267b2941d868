"""`puzzle learn`: the lessons, on the full screen or in line mode."""

import time
from argparse import ArgumentTypeError, Namespace

from puzzle.cli.flags import Parser, choose_terminal, number
from puzzle.clock import Now, WakingClock
from puzzle.coach.coach import Progress
from puzzle.line_mode import GameLines, LessonLines, typed_lines
from puzzle.practice.lessons import LESSONS, Course
from puzzle.practice.source import FreePlay
from puzzle.tui.app import App
from puzzle.tui.screens.game import GameScreen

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
    if terminal := choose_terminal(flags, now):
        with terminal:
            app = App(terminal)
            # The lessons open above a game, to which they lead when they are over.
            games = FreePlay(LESSONS[-1].size, now, app.session.progress, seed=flags.seed)
            game_screen = GameScreen(app, games, wanted={})
            app.open(game_screen)
            app.run(game_screen.first_lesson(flags.lesson))
            game_screen.print_exit_summary()
    else:
        _run_line_mode(flags, now)
    print("Bye!")
    return 0


def _run_line_mode(flags: Namespace, now: Now) -> None:
    course = Course(flags.lesson, flags.seed, Progress(), now)
    lines = typed_lines()
    try:
        LessonLines(course, flags.spoken, flags.invert).run(lines)
    finally:  # Line mode stores no progress, so even Ctrl-C must say how to resume.
        if not course.is_over:
            switches = [name for name in ("plain", "spoken", "invert") if getattr(flags, name)]
            print(course.how_to_resume(), *(f"--{name}" for name in switches))
    if course.is_over:
        print()
        GameLines(FreePlay(course.game_after, now), flags.spoken, flags.invert).run(lines)
