"""One sitting: the game in hand, the games that it can swap for, and saving them all."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from puzzle.game import Game
from puzzle.records import Trouble
from puzzle.records.stats import Standing

TYPE_CHECKING = False  # typing is slow to import
if TYPE_CHECKING:
    from puzzle.records.store import Store


class Session:
    """When the store fails, it leaves one notice, and keeps trying."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.offered: Game | None = None  # a stored game to continue
        self.replaced: Game | None = None  # the game that a stray key put away
        self.standings: dict[Game, Standing] = {}  # as of each win
        self.notice = ""  # for the screen to take
        self._unsaved: list[Game] = []
        self._in_trouble = False

    @cached_property
    def store(self) -> Store:
        from puzzle.records.store import Store  # too slow for the first frame

        return Store()

    def offer(self, **wanted: int | str | None) -> None:
        """Offer the latest game that fits, unless it was won."""
        with self._trying():
            game = self.store.latest(**wanted)
            self.offered = game if game and not game.won else None

    def switch_to(self, game: Game) -> None:
        self.rest()
        self.game, self.offered, self.replaced = game, None, None

    def replace(self, game: Game) -> None:
        """Switch, and keep the old game at hand. Two stray keys lose nothing either."""
        old = self.offered or self.game
        if self.replaced and self.replaced.started:
            old = self.replaced
        self.switch_to(game)
        self.replaced = old

    def settle(self) -> None:
        """The player has moved, and so means to play this game."""
        self.offered = self.replaced = None

    def note_help(self) -> None:
        """Help with a retry is help with the attempt that Z could bring back, too."""
        for game in (self.game, self.replaced):
            if game and game.start == self.game.start and not game.won:
                game.unrank("helped")
                self._queue(game)

    def save(self) -> None:
        self._queue(self.game)
        with self._trying():
            while self._unsaved:
                self.store.save(game := self._unsaved[0])
                if game.won:
                    self.standings[game] = self.store.standing(game)
                del self._unsaved[0]
                self._in_trouble = False

    def rest(self) -> None:
        self.game.clock.stop()
        self.save()

    def _queue(self, game: Game) -> None:
        if game.started and game not in self._unsaved and self.store.is_behind(game):
            self._unsaved.append(game)

    @contextmanager
    def _trying(self) -> Iterator[None]:
        try:
            yield
        except Trouble as trouble:
            if not self._in_trouble:
                self.notice, self._in_trouble = str(trouble), True
