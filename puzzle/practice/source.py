"""Where the next game comes from. Both front ends play whatever a `Source` gives them.

The sources are `FreePlay` here, `Levels` in levels.py, `Course` in lessons.py and `Drill` in
drill.py.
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
    replaced: Game | None = None  # the game that a stray key put away, which Z brings back
    is_dealt = False  # The game may be only a solved board that waits for a key.
    is_over = False  # True once there are no more games

    def __init__(self, now: Now, progress: Progress | None, shows_coach: bool) -> None:
        """Without the player's progress, the coach shows every move."""
        self.now = now
        self.progress = progress
        self.shows_coach = shows_coach

    @property
    def replaced_is_unfinished(self) -> bool:
        return self.replaced is not None and self.replaced.started and not self.replaced.won

    def switch_to(self, game: Game) -> None:
        if self.is_dealt:
            self.game.clock.run(False)
        self.game = game
        self.coach = Coach(game, self.progress)
        self.is_dealt = True
        self.replaced = None

    def replace_with(self, game: Game) -> None:
        """In case the key was a slip, keep the last game for Z, even through a second slip."""
        in_hand = self.game if self.is_dealt else None
        last = self.replaced if self.replaced_is_unfinished else in_hand
        self.switch_to(game)
        self.replaced = last

    def start(self, challenge: Challenge) -> None:
        self.replace_with(Game(challenge, self.now))

    def new_game(self) -> None:
        raise NotImplementedError

    def retry(self) -> None:
        if self.game.started:
            self.start(self.game.challenge)

    def after_move(self) -> None:
        """The front end calls this after each move or redo, including the one that wins."""
        self.replaced = None  # A move shows that the player wants this game.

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
        """Given a size, this holds the solved board until the first deal."""
        super().__init__(now, progress, shows_coach)
        self.seed = seed  # of the first deal
        self.depth = depth  # of every deal
        if isinstance(first, Challenge):
            self.start(first)
        else:
            self.set_size(first)

    def set_size(self, size: Size) -> None:
        """Choose the size of the next deal."""
        self.size = size
        if not self.is_dealt:
            self.game = Game(Challenge(usual_goal(size)), self.now)
            self.coach = Coach(self.game)

    def new_game(self) -> None:
        self.start(deal(self.size, None if self.is_dealt else self.seed, self.depth))

    def switch_to(self, game: Game) -> None:
        super().switch_to(game)
        self.size = game.start.size
