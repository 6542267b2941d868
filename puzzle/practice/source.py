"""Where the next game comes from. Both front ends play whatever a `Source` gives them.

There are three sources: `FreePlay` here, `Course` in lessons.py and `Drill` in drill.py.
"""

from puzzle.board import Size, usual_goal
from puzzle.clock import Now
from puzzle.coach.coach import Coach, Progress
from puzzle.deal import deal
from puzzle.game import Challenge, Game


class Source:
    """Holds one game at a time, with the coach that follows it."""

    game: Game
    coach: Coach
    is_dealt = True  # False while the game is only a solved board that waits for a key
    is_over = False  # True once there are no more games

    def __init__(self, now: Now, progress: Progress | None, shows_coach: bool) -> None:
        """Without the player's progress, the coach shows every move."""
        self.now = now
        self.progress = progress
        self.shows_coach = shows_coach

    def switch_to(self, game: Game) -> None:
        self.game = game
        self.coach = Coach(game, self.progress)

    def start(self, challenge: Challenge) -> None:
        self.switch_to(Game(challenge, self.now))

    def new_game(self) -> None:
        raise NotImplementedError

    def retry(self) -> None:
        if self.game.started:
            self.start(self.game.challenge)

    def after_move(self) -> None:
        """The front end calls this after each move or redo, including the one that wins."""

    def before_hint(self) -> None:
        """The front end calls this before it gives a hint, or plays moves for G."""

    def toggle_coach(self) -> None:
        self.shows_coach = not self.shows_coach
        self.coach.resume()


class FreePlay(Source):
    """Ordinary games, of the size that the player asks for."""

    def __init__(
        self,
        first: Challenge | Size,
        now: Now,
        progress: Progress | None = None,
        shows_coach: bool = False,
        seed: int | None = None,
        depth: int | None = None,
    ) -> None:
        """Given a size, this holds the solved board until `deal_first`."""
        super().__init__(now, progress, shows_coach)
        self.seed = seed  # of the first deal
        self.depth = depth  # of every deal
        self.is_dealt = isinstance(first, Challenge)
        challenge = first if isinstance(first, Challenge) else Challenge(usual_goal(first))
        super().switch_to(Game(challenge, now))
        self.offered: Game | None = None  # a stored game, which C continues
        self.replaced: Game | None = None  # the game that a stray key put away, which Z restores

    @property
    def replaced_is_unfinished(self) -> bool:
        return self.replaced is not None and self.replaced.started and not self.replaced.won

    def deal_first(self) -> None:
        self.start(deal(self.game.start.size, self.seed, self.depth))

    def new_game(self, size: Size | None = None) -> None:
        self.start(deal(size or self.game.start.size, depth=self.depth))

    def start(self, challenge: Challenge) -> None:
        """In case the key was a slip, keep the offered or the current game for Z."""
        if self.replaced_is_unfinished:  # After a second slip, Z still restores the first game.
            missed = self.replaced
        else:
            missed = self.offered or (self.game if self.is_dealt else None)
        super().start(challenge)
        self.replaced = missed

    def switch_to(self, game: Game) -> None:
        self.game.clock.run(False)
        super().switch_to(game)
        self.is_dealt = True
        self.offered = self.replaced = None

    def after_move(self) -> None:
        """A move shows that the player wants this game, so C and Z no longer swap it."""
        self.offered = self.replaced = None
