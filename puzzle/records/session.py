"""Queues and retries the full screen's saves and reads, so that no failure stops the game."""

from collections.abc import Callable, Mapping
from threading import Thread
from typing import Any, Generic

from puzzle.board import Board, Size
from puzzle.clock import Now
from puzzle.coach.coach import Progress
from puzzle.game import Game
from puzzle.records import DamagedFileError, StoreError, rows
from puzzle.records.ranking import GIVEN_UP, Facts, why_unranked
from puzzle.records.stats import Dailies, Standing, Times
from puzzle.records.store import Result, Store, use_store

Wanted = Mapping[str, int | str | None]  # values of a stored game's columns: {"seed": 42}


class Session:
    """Screens queue what has changed, and the app calls `save` before each frame.

    No method raises a StoreError. A failure sets `error`, and the next frame tries again.
    """

    def __init__(self, now: Now, progress: Progress | None = None) -> None:
        self.now = now
        self.store = Store(waits_for_locks=False)
        self.progress = progress or Progress()
        self.error: StoreError | None = None  # the latest failure since `save` last began
        self.damage: DamagedFileError | None = None  # unlike `error`, never cleared
        # Pending writes, in order: games, and the first boards of games that had help. A game's
        # value says whether help came while the game waited unfinished. A board's value is unused.
        self._pending: dict[Game | Board, bool] = {}
        self._helped: set[Board] = set()  # Help is queued only once for each board.
        self._figures: dict[object, Any] = {}  # keyed by a query and its arguments
        self._stored_milestones: set[str] | None = None  # None until they have been read

    # Writing

    def queue(self, game: Game) -> None:
        """Queue a game if it has changed."""
        receipt = self.store.receipts.get(game)
        has_changed = receipt.fingerprint != game.fingerprint if receipt else game.started
        if has_changed:
            self._pending.setdefault(game, False)

    def mark_helped(self, start: Board) -> None:
        if start not in self._helped:
            self._helped.add(start)
            for item in self._pending:
                if isinstance(item, Game) and item.start == start and not item.won:
                    self._pending[item] = True
            self._pending[start] = False

    def save(self) -> None:
        """Write the queue and any new progress. After a failure, the rest stays queued."""
        self.error = None
        self._attempt(self._write)

    def _write(self) -> None:
        for item, has_new_help in list(self._pending.items()):
            if isinstance(item, Game):
                receipt = self.store.save(item, has_new_help)
                # Another window may have played this game, and stored a later time.
                item.advance_clock_to(receipt.row.milliseconds)
                if item.won or receipt.gave_up_another:
                    self.forget_figures()
            else:
                self.store.note_help(item)
                self.forget_figures()
            del self._pending[item]
        if self.has_unsaved_progress:
            self._merge_progress()

    @property
    def has_unsaved_progress(self) -> bool:
        return not self.progress.milestones <= (self._stored_milestones or set())

    def close(self) -> list[Game]:
        """Save once more, now waiting for a lock. Return the games whose moves are not saved."""
        self.store.database.waits_for_locks = True
        self.save()
        self.store.close()
        return [game for game in self.pending_games() if self.has_unsaved_moves(game)]

    def pending_games(self) -> list[Game]:
        return [item for item in self._pending if isinstance(item, Game)]

    def has_unsaved_moves(self, game: Game) -> bool:
        receipt = self.store.receipts.get(game)
        return receipt is None or receipt.fingerprint.edits != game.edits

    # Reading

    def load_progress(self) -> None:
        """Add the stored milestones to `progress`, unless that has been done."""
        if self._stored_milestones is None and not self.error:
            self._attempt(self._merge_progress)

    def _merge_progress(self) -> None:
        self._stored_milestones = self.store.merge_milestones(self.progress.milestones)
        self.progress.milestones |= self._stored_milestones

    def game_to_continue(self, wanted: Wanted) -> Game | None:
        return self._attempt(lambda: self.store.game_to_continue(self.now, **wanted))

    def stored_game(self, game_id: int) -> Game | None:
        return self._attempt(lambda: self.store.latest_game(id=game_id))

    def reload(self, game: Game) -> Game:
        """Read a stored game afresh, since another window may have played on."""
        row = self.store.receipts[game].row
        return self.game_to_continue({"id": row.id, "start": row.start}) or game

    def times_of(self, size: Size) -> Times | None:
        return self._cached(rows.times_of, size)

    def dailies(self) -> Dailies:
        return self._cached(rows.dailies) or Dailies([])

    def forget_figures(self) -> None:
        """Have the times and the dailies read again, as they are after each win or DNF."""
        self._figures.clear()

    def _cached(self, query: Callable[..., Result], *arguments: object) -> Result | None:
        key = query, arguments
        if key not in self._figures and not self.error:
            self._attempt(lambda: self._figures.update({key: self.store.read(query, *arguments)}))
        return self._figures.get(key)

    def why_unranked(self, game: Game) -> str | None:
        """Return the stored reason, or before a save, any reason that the game alone shows."""
        receipt = self.store.receipts.get(game)
        if receipt and receipt.unranked:
            return receipt.unranked
        return why_unranked(game, Facts(game.clock.read()))

    def is_dnf(self, game: Game) -> bool:
        receipt = self.store.receipts.get(game)
        return receipt is not None and receipt.row.dnf == GIVEN_UP

    def standing(self, game: Game) -> Standing | None:
        """Return the records that a win has set, once that win is saved."""
        receipt = self.store.receipts.get(game)
        return receipt.standing if receipt else None

    def note_damage(self, error: DamagedFileError) -> None:
        """The new file may lack some milestones and times, so forget what was read."""
        self.damage = error
        self._stored_milestones = None
        self.forget_figures()

    def _attempt(self, action: Callable[[], Result], is_retry: bool = False) -> Result | None:
        """Run an action on the store. If a new file replaces a damaged one, run it again."""
        try:
            return action()
        except StoreError as error:
            if isinstance(error, DamagedFileError):
                self.note_damage(error)
                if not is_retry:
                    return self._attempt(action, is_retry=True)
            self.error = error
            return None


class BackgroundRead(Thread, Generic[Result]):
    """A slow read of the store, in a thread and on a connection of its own."""

    def __init__(self, session: Session, read: Callable[[Store], Result]) -> None:
        super().__init__()
        self._session = session
        self._read = read
        self.result: Result | None = None
        self.status = "Reading your games..."  # why there is no result

    def poll(self) -> bool:
        """Return whether the read goes on. The first call starts the read, after a save."""
        if self.ident is None:
            self._session.store.close()  # Windows cannot set a damaged file aside while it is open.
            self.start()
        return self.is_alive()

    def run(self) -> None:
        try:
            self.result = use_store(self._read, self._session.note_damage)
        except StoreError as error:
            self.status = str(error)
