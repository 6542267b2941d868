"""The flags that several commands share, and the boards and goals that they name."""

import argparse
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NoReturn

from puzzle.board import SIDES, Blocked, Board, Direction, Size, follow
from puzzle.cli import BadInput, blaming_input
from puzzle.clock import daily_seed
from puzzle.deal import SEEDS, deepest
from puzzle.solver.solver import Solution, StderrReporter, solve_board
from puzzle.solver.strategies import TIME_LIMIT
from puzzle.text.notation import (
    Goal,
    describe_goal,
    goal_for,
    parse_board,
    parse_goal,
    parse_moves,
    parse_size,
    require_solvable,
)
from puzzle.text.output import warn
from puzzle.tui.settings import LAYOUTS, SWITCHES, Settings
from puzzle.tui.terminal import find_terminal

if TYPE_CHECKING:
    from puzzle.tui.terminal.base import Terminal

DEFAULT_SIZE = Settings.size


class Parser(argparse.ArgumentParser):
    def __init__(self, usage: str, description: str, examples: str) -> None:
        # Without a width, argparse imports the slow shutil to measure one.
        layout = partial(argparse.RawDescriptionHelpFormatter, width=79, max_help_position=25)
        super().__init__(
            "puzzle", usage, description, examples, formatter_class=layout, allow_abbrev=False
        )
        # A board may begin with its blank, as in -1,1,2 or -,1,2, and is then no flag.
        self._negative_number_matcher = re.compile(r"-[^-a-zA-Z]")

    def parse(self, args: list[str]) -> argparse.Namespace:
        """Refuse --goal where it is unknown, before its value is taken for an ID or a stage."""
        has_goal = any(arg.partition("=")[0] == "--goal" for arg in args)
        if has_goal and "--goal" not in self._option_string_actions:
            raise BadInput("the game has one goal; --goal is only for solve, check and deal")
        return self.parse_args(args)

    def error(self, message: str) -> NoReturn:
        if message.startswith("unrecognized arguments: --"):
            message += " (each command has its own flags; see --help)"
        elif message.startswith("unrecognized"):
            message += " (a command comes first, and a board needs quotes; see --help)"
        raise BadInput(message)

    def switch(self, name: str, purpose: str) -> None:
        self.add_argument(name, action="store_true", help=purpose)

    def add_size(self, purpose: str) -> None:
        self.add_argument("--size", type=_checked(parse_size), metavar="S", help=purpose)

    def add_deal(self) -> argparse._MutuallyExclusiveGroup:
        """Add the flags that deal a board. Other sources of a board join the group returned."""
        self.add_size("2 to 10, or a rectangle such as 5x3")
        self.add_argument(
            "--depth", type=int, metavar="N", help="deal boards that need exactly N moves (1-30)"
        )
        source = self.add_mutually_exclusive_group()
        source.add_argument("--seed", type=number, metavar="N", help="deal this seed's board")
        today, purpose = daily_seed(), "use today's date as the seed"
        source.add_argument("--daily", action="store_const", const=today, dest="seed", help=purpose)
        return source

    def add_controls(self) -> None:
        """Add the flags for line mode, and those that override the settings, for one run."""
        purpose = "the letters that slide: udlr (default), wasd or hjkl"
        self.add_argument("--keys", choices=LAYOUTS, metavar="KEYS", help=purpose)
        for name, purpose in SWITCHES.items():
            self.add_argument(f"--{name}", action=argparse.BooleanOptionalAction, help=purpose)
        self.switch("--plain", "print plain text, with no full screen")
        self.switch("--spoken", "the same in words, for a screen reader")

    def add_goal(self) -> None:
        purpose = "last (the default), first or snail, or a board"
        self.add_argument("--goal", metavar="G", help=f"where the blank ends: {purpose}")

    def add_search(self) -> None:
        self.add_goal()
        self.switch("--invert", "moves name the way that the blank goes")
        self.switch("--json", "print JSON")
        purpose = f"the search time for a board (default {TIME_LIMIT}, 0 for no limit)"
        self.add_argument("--time-limit", type=seconds, metavar="SECONDS", help=purpose)


def choose_terminal(flags: argparse.Namespace) -> "Terminal | None":
    """Return a terminal for the full screen, or None for line mode, which reads no settings."""
    if not (flags.plain or flags.spoken) and (terminal := find_terminal()):
        given = {name: getattr(flags, name) for name in ["keys", *SWITCHES]}
        terminal.settings = Settings({name: on for name, on in given.items() if on is not None})
        return terminal
    if flags.keys not in (None, "udlr"):
        warn(f"--keys {flags.keys} is for the full screen; here the letters stay UDLR")
    for name, lack in ("hover", "pointer"), ("animation", "motion"), ("clock", "clock"):
        if getattr(flags, name):
            warn(f"--{name} is for the full screen; line mode has no {lack}")
    return None


def number(text: str) -> int:
    if int(text) not in SEEDS:
        raise argparse.ArgumentTypeError("it must be from 0 to 2^63-1")
    return int(text)


def seconds(text: str) -> float:
    if not float(text) >= 0:  # This refuses "nan" too.
        raise argparse.ArgumentTypeError("a time limit is 0 or more seconds")
    return float(text)


def _checked(parse: Callable[[str], object]) -> Callable[[str], object]:
    """Keep a parser's ValueError message, which argparse would replace with a vague one."""

    def check(text: str) -> object:
        try:
            return parse(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(error) from None

    return check


def check_depth(depth: int | None, size: Size) -> None:
    if depth is not None and not 1 <= depth <= deepest(size):
        raise BadInput(f"on {size}, --depth is from 1 to {deepest(size)}, not {depth}")


def goal_to_deal(size: Size | None, goal: Goal | None) -> Board:
    """Return the goal for a deal. A goal that is given as a board sets the size."""
    return goal_for(size_of(goal) or size or DEFAULT_SIZE, goal)


def size_of(goal: Goal | None) -> Size | None:
    return goal.size if isinstance(goal, Board) else None


def read_board(text: str, size: Size | None, goal: Goal | None = None) -> Board:
    """Read board text, or a scramble (moves from the goal). Raise ValueError for anything else."""
    if re.match(r"(?i)\W*[UDLR]", text):
        return after_scramble(parse_moves(text), size or size_of(goal), goal)
    if not size and (shape := size_of(goal)):
        with suppress(ValueError):  # A flat list takes the goal's shape.
            return parse_board(text, shape)
    return parse_board(text, size)


def after_scramble(
    moves: Sequence[Direction], size: Size | None, goal: Goal | None = None
) -> Board:
    """Make the moves from the goal. Without a size, use the smallest square that holds them."""
    *smaller, largest = sizes_to_try(size)
    for shape in smaller:
        with suppress(Blocked):
            return follow(goal_for(shape, goal), moves)
    return follow(goal_for(largest, goal), moves)


def sizes_to_try(size: Size | None) -> list[Size]:
    """The size that was given, or else every square from the smallest up."""
    return [size] if size else [Size(side, side) for side in SIDES]


class CommandSolver:
    def __init__(self, flags: Namespace, may_read_goals: bool = False) -> None:
        self.is_goal_next = may_read_goals and (flags.goal or "").lower() == "next"
        self.goal = None
        if flags.goal is not None and not self.is_goal_next:
            with blaming_input():
                self.goal = parse_goal(flags.goal, flags.size)
        self.time_limit = TIME_LIMIT if flags.time_limit is None else flags.time_limit
        self._reporter = StderrReporter()
        self._named: set[Size] = set()  # the sizes whose assumed goal has been named

    def goal_of(self, board: Board, own_goal: Board | None = None) -> Board:
        """Return the board's goal, or raise ValueError if the board cannot reach it.

        Courses differ in their goal, so the first use of the default is reported.
        """
        goal = goal_for(board.size, own_goal or self.goal)
        require_solvable(board, goal)
        if not (own_goal or self.goal) and board.size not in self._named:
            self._named.add(board.size)
            named = f"The goal is {describe_goal(goal)}, with the blank last"
            print(f"{named}; --goal picks another.", file=sys.stderr)
        return goal

    def solve(self, board: Board, goal: Board) -> Solution:
        return solve_board(board, goal, self.time_limit, self._reporter)
