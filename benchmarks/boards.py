"""Boards to measure on, and the CPU time of solving them."""

import random
import time

from benchmarks.measure import ROOT, report
from puzzle import Board, solve
from puzzle.board import Size
from puzzle.solver.solver import Solution
from puzzle.text.notation import goal_for, parse_board
from tests.support.helpers import shuffled


def random_boards(side: int, count: int, goal: str = "last") -> list[Board]:
    rng, size = random.Random(0), Size(side, side)
    return [shuffled(size, rng, goal_for(size, goal)) for _ in range(count)]


def published(name: str) -> dict[Board, int]:
    """Boards with their published lengths, from outside data. Without it, there are none."""
    path = ROOT.parent / "shared" / "boards" / name
    if not path.exists():
        report(name, "absent, so skipped")
        return {}
    rows = [line.split("\t") for line in path.read_text().splitlines()[1:]]
    return {parse_board(board): int(length) for _, board, length in rows}


def as_lines(boards: list[Board]) -> str:
    return "\n".join(map(str, boards))


def timed(board: Board, limit: float = 0, goal: str = "last") -> tuple[float, Solution]:
    began = time.process_time()
    solution = solve(board, limit, goal)
    return time.process_time() - began, solution
