"""G: plays moves out, at a pace that the eye can follow."""

from collections import deque
from collections.abc import Callable

from puzzle.board import Direction
from puzzle.game import Game
from puzzle.solver.background import BackgroundSolver

# Between moves. G lingers over an unproven one, which the solver may yet better.
MOVE_SECONDS, UNPROVEN_MOVE_SECONDS = 0.25, 0.75
LONGEST_SECONDS = 55  # A long solution goes faster, to be over in this time.
HEAD_START_SECONDS = 3  # for the solver, on a route that G will then hurry along


class Autoplay:
    """It plays `script` if there is one, and else the solver's way to the challenge's end."""

    def __init__(
        self,
        game: Game,
        solver: BackgroundSolver,
        slide: Callable[[Direction], None],
        script: list[Direction] | None,
    ) -> None:
        self.game = game
        self.solver = solver
        self.slide = slide
        self.script = None if script is None else deque(script)
        self.last_move = self.began = game.clock.now()
        self.is_hurrying = False

    @property
    def needs_route(self) -> bool:
        """In a hurry, the solver could not keep up, so G keeps to the route that it has."""
        return self.script is None and not self.is_hurrying

    @property
    def is_over(self) -> bool:
        return self.game.is_done or (self.script is not None and not self.script)

    def advance(self) -> bool:
        """Make the moves that are due. Say whether more will follow."""
        now = self.game.clock.now()
        stage = self.game.challenge.stage
        while not self.is_over:
            if self.script:
                move = self.script[0]
                seconds = MOVE_SECONDS
            elif (route := self.solver.route(self.game.board, stage)) and route.move is not None:
                move = route.move
                seconds = self._pace(route.length, is_final=route.proven or stage is not None)
            else:  # The solver has no route yet.
                self.last_move = self.began = now
                self.is_hurrying = False  # A full cache may have dropped the route in mid-play.
                return not self.solver.failure
            if now < self.last_move + seconds:
                return True
            self.is_hurrying = seconds < MOVE_SECONDS
            # After a stall, go on from now. Only a hurry may take several moves in one frame.
            self.last_move = max(self.last_move + seconds, now - MOVE_SECONDS / 2)
            self.slide(self.script.popleft() if self.script else move)
        return False

    def _pace(self, moves_left: int, is_final: bool) -> float:
        easy = MOVE_SECONDS if is_final else UNPROVEN_MOVE_SECONDS
        if self.last_move == self.began:  # The first route is the worst, so we wait for a better.
            will_hurry = moves_left * MOVE_SECONDS > LONGEST_SECONDS
            return HEAD_START_SECONDS if will_hurry and not is_final else easy
        seconds_left = max(self.began + LONGEST_SECONDS - self.last_move, 1)
        return min(easy, seconds_left / moves_left)
