"""Whether some moves solve a board, and if not, under which other convention they would."""

from typing import NamedTuple

from puzzle.board import Blocked, Board, Direction, follow
from puzzle.solver.solution import Solution
from puzzle.text.goals import NAMED, Goal, goal_for, require_solvable


class Mark(NamedTuple):
    goal: Board
    solved: bool
    length: int
    blocked: Blocked | None
    hint: str  # such as "with --invert", or empty

    def beats(self, best: Solution) -> bool:
        """The moves that were handed in may be fewer than those of an unproven solution."""
        return self.solved and self.length < len(best.moves)

    def best_length(self, best: Solution) -> int:
        return self.length if self.beats(best) else len(best.moves)

    def facts(self, best: Solution) -> dict[str, object]:
        facts: dict[str, object] = {
            "solved": self.solved,
            "length": self.length,
            "blocked": self.blocked.number if self.blocked else None,
            "best_length": self.best_length(best),
            "best_is_shortest": best.shortest,
        }
        if self.beats(best):
            facts["solver_length"] = len(best.moves)
        return facts | ({"hint": f"solved {self.hint}"} if self.hint else {})


def mark(board: Board, moves: list[Direction], wanted: Goal | None, invert: bool) -> Mark:
    """A ValueError if no moves could reach the goal."""
    goal = goal_for(board.size, wanted)
    end = _end(board, moves, invert)
    is_wrong = moves and end != goal
    hint = _other_convention(end, _end(board, moves, not invert), goal, invert) if is_wrong else ""
    try:
        require_solvable(board, goal)
    except ValueError as error:
        raise ValueError(f"{error}; these moves solve it {hint}" if hint else error) from None
    return Mark(goal, end == goal, len(moves), end if isinstance(end, Blocked) else None, hint)


def _end(board: Board, moves: list[Direction], invert: bool) -> Board | Blocked:
    try:
        return follow(board, moves, invert)
    except Blocked as blocked:
        return blocked


def _other_convention(
    end: Board | Blocked, other_end: Board | Blocked, goal: Board, invert: bool
) -> str:
    """`other_end` is where the moves lead if each names the opposite way."""
    turned = "without --invert" if invert else "with --invert"
    if other_end == goal:
        return turned
    for name in NAMED:
        if end == goal_for(goal.size, name):
            return f"with --goal {name}"
        if other_end == goal_for(goal.size, name):
            return f"with --goal {name} and {turned}"
    return ""
