"""One sitting: the game in hand, the games that it can swap for, and saving them all."""

from __future__ import annotations

from functools import cached_property

from puzzle.game import Game

TYPE_CHECKING = False  # typing is slow to import
if TYPE_CHECKING:
    from puzzle.records.recorder import Recorder


class Session:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.offered: Game | None = None  # a stored game to continue
        self.replaced: Game | None = None  # the game that a stray key put away
        self.standings: dict[Game, list[int]] = {}  # the ranked times, as of each win

    @cached_property
    def recorder(self) -> Recorder:
        from puzzle.records.recorder import Recorder  # too slow for the first frame

        return Recorder()

    def switch_to(self, game: Game) -> None:
        self.rest()
        self.game, self.offered, self.replaced = game, None, None

    def replace(self, game: Game) -> None:
        """Switch, and keep the old game at hand. Two stray keys lose nothing either."""
        old = self.replaced if self.replaced and self.replaced.started else self.game
        self.switch_to(game)
        self.replaced = old

    def settle(self) -> None:
        """The player has moved, and so means to play this game."""
        self.offered = self.replaced = None

    def save(self) -> None:
        game = self.game
        if game.started or game.is_retry:
            self.recorder.keep(game)
        if game.won and game not in self.standings:
            self.standings[game] = self.recorder.ranked_times(game.size)

    def rest(self) -> None:
        self.game.clock.stop()
        self.save()
