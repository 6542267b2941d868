"""The mark for one answer to one board."""

from contextlib import suppress
from typing import NamedTuple

from puzzle.board import Blocked, Board, follow
from puzzle.solver.solver import Solution
from puzzle.text.answers import read_answer
from puzzle.text.notation import NAMED, Goal, goal_for, require_solvable

RESULTS = ("solved", "not solved", "blocked", "unreadable")
MARK_TITLES = ("result", "length", "shortest")  # of the columns that a sheet gains


class Mark(NamedTuple):
    solved: bool
    length: int
    blocked: Blocked | None = None
    hint: str = ""  # such as "with --invert"

    @property
    def verdict(self) -> str:
        return "solved" if self.solved else "blocked" if self.blocked else "not solved"

    @property
    def is_right_somehow(self) -> bool:
        """Whether the answer solves the board, if only under flags that the teacher forgot."""
        return self.solved or bool(self.hint)

    def beats(self, best: Solution) -> bool:
        """Whether the answer is shorter than the solver's, which happens only without a proof."""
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

    def cells(self, best: Solution) -> list[str]:
        """Return a sheet's cells under MARK_TITLES."""
        result = self.verdict
        result += f" at move {self.blocked.number}" if self.blocked else ""
        result += " (no answer)" if self is NO_ANSWER else ""
        result += f" (would be solved {self.hint})" if self.hint else ""
        result += f" (beats the solver's {len(best.moves)})" if self.beats(best) else ""
        shortest = f"{'' if best.shortest else 'at most '}{self.best_length(best)}"
        return [result, str(self.length), shortest]


NO_ANSWER = Mark(solved=False, length=0)


def mark(board: Board, answer: str, wanted: Goal | None, invert: bool) -> Mark:
    """Raise ValueError if the answer is unreadable, or if no moves could reach the goal."""
    goal = goal_for(board.size, wanted)
    moves = read_answer(answer, board, invert, goal=goal)
    ends, blocked = {}, None
    try:
        ends[invert] = follow(board, moves, invert)
    except Blocked as error:
        blocked = error
    solved, hint = ends.get(invert) == goal, ""
    if moves and not solved:
        with suppress(ValueError):
            ends[not invert] = follow(board, read_answer(answer, board, not invert), not invert)
        hint = _other_convention(ends, goal, invert)
    try:
        require_solvable(board, goal)
    except ValueError as error:
        raise ValueError(f"{error}; these moves solve it {hint}" if hint else error) from None
    return Mark(solved, len(moves), blocked, hint)


def _other_convention(ends: dict[bool, Board], goal: Board, invert: bool) -> str:
    """`ends` maps each setting of --invert to the board that the answer reaches, if any."""
    turned = "without --invert" if invert else "with --invert"
    if ends.get(not invert) == goal:
        return turned
    for name in NAMED:
        for way, end in ends.items():
            if end == goal_for(goal.size, name):
                return f"with --goal {name}" + (f" and {turned}" if way != invert else "")
    return ""
