"""One stage, over and over, for both front ends."""

from puzzle.board import Board
from puzzle.clock import Now
from puzzle.coach.coach import Progress
from puzzle.deal import SEEDS, deal_stage, pick_seed
from puzzle.game import Challenge
from puzzle.practice.source import Source
from puzzle.practice.splits import coachs_length
from puzzle.solver.solver import Solver
from puzzle.solver.stage_search import has_shortest
from puzzle.stages import Stage
from puzzle.text import words


class Drill(Source):
    """Each fresh case takes the next seed."""

    def __init__(
        self,
        stage: Stage,
        seed: int | None,
        now: Now,
        progress: Progress | None = None,
        shows_coach: bool = False,
        first: Board | None = None,
    ) -> None:
        """`first` is a board from the player's game. If it needs no move, a case is dealt."""
        super().__init__(now, progress, shows_coach)
        self.stage = stage
        self.lengths: dict[Challenge, int] = {}  # the player's moves in each case that counts
        self.watched: set[Challenge] = set()  # the cases in which the program has made moves
        self._coach_lengths: dict[Challenge, int] = {}  # of each finished case
        self._seed = pick_seed() if seed is None else seed
        if first is None or stage.is_done(first):
            self.start(self._deal())
        else:
            self.start(Challenge(first, stage=stage))

    def new_game(self) -> None:
        """A small stage has few boards, and dealing the same again would look like a dead key."""
        case = self._deal()
        while case.start == self.game.start:
            case = self._deal()
        self.start(case)

    def _deal(self) -> Challenge:
        seed = self._seed
        self._seed = (seed + 1) % SEEDS.stop
        return deal_stage(self.stage, seed)

    def after_move(self) -> None:
        """A case counts as it was first finished, unless the player has watched it."""
        super().after_move()
        case = self.game.challenge
        if self.game.won:
            if case not in self.watched:
                self.lengths.setdefault(case, self.game.count)
            self._coach_lengths[case] = coachs_length(case.start, self.stage)

    @property
    def headline(self) -> str:
        return f"{self.stage.name} in {words.plural(self.game.count, 'move')}!"

    def comparisons(self, solver: Solver) -> list[str]:
        """Compare a finished case with the coach, and with the shortest once that is known."""
        coach = f"Coach: {self._coach_lengths[self.game.challenge]}"
        route = solver.route(self.game.start, self.stage)
        if not (route and route.proven):
            return [coach]
        phrases = [words.shortest(route.length, proven=True), coach]
        if self.game.count < route.length:
            phrases.append("You beat the shortest by moving a finished line.")
        return phrases

    def mean(self, solver: Solver) -> str:
        """Compare the counted cases with the shortest, or on a large board, with the coach."""
        name, others = "coach", [self._coach_lengths[case] for case in self.lengths]
        if has_shortest(self.stage):
            routes = (solver.route(case.start, self.stage) for case in self.lengths)
            name, others = "shortest", [route.length for route in routes if route and route.proven]
        if not others or len(others) < len(self.lengths):
            return ""
        extra = (sum(self.lengths.values()) - sum(others)) / len(others)
        outcome = f"took {abs(extra):.1f} moves {'fewer' if extra < 0 else 'more'} than"
        if round(extra, 1) == 0:
            outcome = "matched"
        return f"Average of {words.plural(len(others), 'board')}: you {outcome} the {name}."
