"""One session: the game in hand, the games that it can swap for, and saving them all."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from puzzle.board import Board
from puzzle.game import Game
from puzzle.records.errors import DamagedFileError, StoreError
from puzzle.records.ranking import Past, why_unranked
from puzzle.records.stats import Standing

TYPE_CHECKING = False  # typing is slow to import
if TYPE_CHECKING:
    from puzzle.records.database import Database
    from puzzle.records.store import Receipt


class Session:
    """When the store fails, what is unsaved waits in line, and each `save` tries again.

    sqlite3 is too slow for the first frame, so the store is imported where it is used.
    """

    def __init__(self, game: Game, **wanted: int | str | None) -> None:
        self.game = game
        self.offered: Game | None = None  # a stored game to continue
        self.replaced: Game | None = None  # the game that a stray key put away
        self.error: StoreError | None = None  # from the last save
        self.standings: dict[Game, Standing | None] = {}  # as of each win
        self._wanted: dict[str, int | str | None] | None = wanted  # of the offer, until it is made
        self._unsaved: dict[Game | Board, None] = {}  # games, and boards that had help, in order
        self._helped: set[Board] = set()
        self._receipts: dict[Game, Receipt] = {}
        self._verdicts: dict[Game, str | None] = {}
        self._saved: dict[Game, object] = {}  # each game's _progress, when it was last saved

    @cached_property
    def database(self) -> Database:
        from puzzle.records.database import Database

        return Database(waits_for_locks=False)

    def unranked(self, game: Game) -> str | None:
        return self._verdicts.get(game) or why_unranked(game, Past())

    # The game in hand

    def switch_to(self, game: Game) -> None:
        self.suspend()
        self.game, self.offered, self.replaced = game, None, None

    def replace(self, game: Game, keep: bool = True) -> None:
        """Switch, and keep the old game at hand. Two stray keys lose nothing either."""
        old = self.offered or (self.game if keep else None)
        if self.replaced and self.replaced.started and not self.replaced.won:
            old = self.replaced
        self.switch_to(game)
        self.replaced = old

    def take_offer(self) -> None:
        """Read the game afresh first, since another window may have played on."""
        if offered := self.offered:
            with self._trying():
                number = self._receipts[offered].id
                offered = self._unfinished(id=number, start=str(offered.start)) or offered
            self.switch_to(offered)

    def settle(self) -> None:
        """The player has moved, and so means to play this game."""
        self.offered = self.replaced = self._wanted = None

    def note_help(self) -> None:
        if self.game.start not in self._helped:
            self._helped.add(self.game.start)
            self._unsaved[self.game.start] = None

    # The store

    def save(self) -> None:
        game = self.game
        if game.challenge.is_whole and game.started and _progress(game) != self._saved.get(game):
            self._unsaved.pop(game, None)  # to the back, behind any help that it has had
            self._unsaved[game] = None
        self.error = None
        with self._trying():
            if self._wanted is not None:
                self.offered, self._wanted = self._unfinished(**self._wanted), None
        with self._trying():
            for item in list(self._unsaved):
                if isinstance(item, Game):
                    self._write_game(item)
                else:
                    self._write_help(item)
                del self._unsaved[item]

    def suspend(self) -> None:
        self.game.clock.run(False)
        self.save()

    def close(self) -> list[Game]:
        """Try once more, patiently. Return the games whose moves are still not saved."""
        self._wanted, self.database.waits_for_locks = None, True
        self.suspend()
        if isinstance(news := self.error, DamagedFileError):  # which has made way for a new file
            self.save()
            self.error = self.error or news
        self.database.close()
        return [game for game in self._unsaved if isinstance(game, Game) and self._has_moved(game)]

    def _has_moved(self, game: Game) -> bool:
        return game not in self._receipts or self._receipts[game].edits != len(game.edits)

    def _unfinished(self, **wanted: int | str | None) -> Game | None:
        from puzzle.records import store

        with self.database.transaction() as db:
            found = store.to_continue(db, self.game.clock.now, **wanted)
        if found is None:
            return None
        game, receipt = found
        self._receipts[game] = receipt
        return game

    def _write_help(self, start: Board) -> None:
        from puzzle.records import store

        with self.database.transaction(write=True) as db:
            store.note_help(db, str(start))

    def _write_game(self, game: Game) -> None:
        """If another window has moved in this game, our own moves go into a copy."""
        from puzzle.records import store

        receipt = self._receipts.get(game, store.UNSAVED)
        with self.database.transaction(write=True) as db:
            row = store.claim(db, game, receipt)
            past = store.past(db, game, row)
            if row:
                game.catch_up(row.milliseconds)  # its clock may have run on in another window
            verdict = why_unranked(game, past)
            is_lost = not past.moved_on  # with a file that was set aside
            if row or self._has_moved(game) or is_lost:
                receipt = store.write(db, game, row, receipt.edits, verdict)
            standing = store.standing(db, game.start.size, receipt.id) if game.won else None
        self._receipts[game], self.standings[game] = receipt, standing
        self._verdicts[game] = verdict or ("dropped" if row and row.dropped else None)
        self._saved[game] = _progress(game)

    @contextmanager
    def _trying(self) -> Iterator[None]:
        try:
            yield
        except StoreError as trouble:
            self.error = self.error if isinstance(self.error, DamagedFileError) else trouble


def _progress(game: Game) -> object:
    """It changes with each move, once a second, and when the clock starts or stops."""
    return len(game.edits), game.clock.read() // 1000, game.clock.running
