"""Saves games as they are played. When it cannot, it says so once, and keeps trying."""

from collections.abc import Iterator
from contextlib import contextmanager

from puzzle.game import Game
from puzzle.records.database import Trouble
from puzzle.records.store import Store, progress


class Recorder:
    def __init__(self) -> None:
        self._store = Store()
        self._unsaved: list[Game] = []
        self._last_state: object = None
        self._notice = ""
        self._in_trouble = False

    def unfinished(self, size: int | None, seed: int | None, start: str | None) -> Game | None:
        """The latest game that fits, unless it was won."""
        with self._trying():
            game = self._store.latest(size=size, seed=seed, start=start)
            return game if game and not game.won else None
        return None

    def keep(self, game: Game) -> None:
        """Save the game if it has changed, or its clock has passed a second or stopped."""
        state = game, progress(game), game.clock.read() // 1000, game.clock.banked
        if state == self._last_state:
            return
        self._last_state = state
        if game not in self._unsaved:
            self._unsaved.append(game)
        self._flush()

    def ranked_times(self, size: int) -> list[int]:
        """They end with the game that was just kept, or are empty if that failed."""
        with self._trying():
            return [] if self._unsaved else self._store.ranked_times(size)
        return []

    def take_notice(self) -> str:
        notice, self._notice = self._notice, ""
        return notice

    def close(self) -> None:
        self._flush()
        self._store.database.close()

    def _flush(self) -> None:
        with self._trying():
            while self._unsaved:
                self._store.save(self._unsaved[0])
                del self._unsaved[0]
                self._in_trouble = False

    @contextmanager
    def _trying(self) -> Iterator[None]:
        try:
            yield
        except Trouble as trouble:
            if not self._in_trouble:
                self._notice, self._in_trouble = str(trouble), True
