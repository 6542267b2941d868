"""The game in hand, the two that a key can swap it for, and the player's progress."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from puzzle.board import Board, Size
from puzzle.coach.coach import Progress
from puzzle.game import Challenge, Game
from puzzle.records import DamagedFileError, StoreError
from puzzle.records.ranking import Facts, why_unranked
from puzzle.records.stats import Standing, Times
from puzzle.records.store import Receipt, Store


class SaveQueue:
    """Games, and boards on which the player had help, in the order in which things happened.

    The order decides the ranking: help counts against a win that follows it, and not against one
    that came before.
    """

    def __init__(self) -> None:
        self.receipts: dict[Game, Receipt] = {}  # from each game's last load or save
        self.times: dict[Size, Times] = {}  # from each size's last reading or win
        self._waiting: list[Game | Board] = []
        self._helped: set[Board] = set()  # Each board needs to be noted only once.

    def add_help(self, start: Board) -> None:
        if start not in self._helped:
            self._helped.add(start)
            self._waiting.append(start)

    def add_game(self, game: Game) -> None:
        """Put it at the back, if it has changed. The file holds games, and no exercises."""
        receipt = self.receipts.get(game)
        has_changed = receipt.fingerprint != game.fingerprint if receipt else game.started
        if has_changed and game.challenge.is_game:
            if game in self._waiting:
                self._waiting.remove(game)
            self._waiting.append(game)

    def flush(self, store: Store) -> None:
        """After a StoreError, the item that failed and those behind it wait for the next try."""
        while self._waiting:
            item = self._waiting[0]
            if isinstance(item, Game):
                receipt = self.receipts[item] = store.save(item, self.receipts.get(item))
                if receipt.standing:
                    self.times[item.start.size] = receipt.standing.times
            else:
                store.note_help(item)
            del self._waiting[0]

    def games_with_unsaved_moves(self) -> list[Game]:
        games = [item for item in self._waiting if isinstance(item, Game)]
        return [game for game in games if self._has_unsaved_moves(game)]

    def _has_unsaved_moves(self, game: Game) -> bool:
        receipt = self.receipts.get(game)
        return receipt is None or receipt.fingerprint.edits != game.edits


Wanted = Mapping[str, int | str | None]  # values of a stored game's columns: {"seed": 42}


class Session:
    """One run of the full screen. A store that fails sets `error`, and never stops the game."""

    def __init__(self, game: Game, wanted: Wanted | None = None) -> None:
        """The first `sync` looks for a game to continue, among those that have what is wanted."""
        self.game = game
        self.offered: Game | None = None  # a stored game, for C
        self.replaced: Game | None = None  # the game that a stray key put away, for Z
        self.progress = Progress()
        self.uses_progress = False  # Until it does, `sync` spares a plain game the reading.
        self.uses_times = False  # Likewise, a drill or a shared game is spared that of `times`.
        self.error: StoreError | None = None  # from the last sync
        self.damage: DamagedFileError | None = None  # the latest in this run
        self.store = Store(waits_for_locks=False)
        self.saves = SaveQueue()
        self._wanted = wanted
        self._stored_milestones: set[str] | None = None  # until they have been read

    # The game in hand

    @property
    def unranked(self) -> str | None:
        """The reason as of the last save, or before one, as far as the game alone tells."""
        receipt = self.saves.receipts.get(self.game)
        if receipt and receipt.unranked:
            return receipt.unranked
        return why_unranked(self.game, Facts(self.game.clock.read()))

    @property
    def standing(self) -> Standing | None:
        """There is one once a win is saved."""
        receipt = self.saves.receipts.get(self.game)
        return receipt.standing if receipt else None

    @property
    def times(self) -> Times | None:
        """Those of this game's size, once they are read."""
        return self.saves.times.get(self.game.start.size)

    @property
    def replaced_is_unfinished(self) -> bool:
        return self.replaced is not None and self.replaced.started and not self.replaced.won

    def switch_to(self, game: Game) -> None:
        self.suspend()
        self.game = game
        self.offered = self.replaced = None

    def replace(self, game: Game, keep: bool = True) -> None:
        """Switch, and leave Z the game that the player would miss most."""
        if self.replaced_is_unfinished:  # This is the second stray key in a row.
            missed = self.replaced
        else:
            missed = self.offered or (self.game if keep else None)
        self.switch_to(game)
        self.replaced = missed

    def take_offer(self) -> None:
        """Read the game afresh first, since another window may have played on."""
        if game := self.offered:
            row = self.saves.receipts[game].row
            with self._noting_errors():
                game = self._load({"id": row.id, "start": row.start}) or game
            self.switch_to(game)

    def settle(self) -> None:
        """The player has moved, and so means to play this game. Z and C no longer swap it."""
        self.offered = self.replaced = self._wanted = None

    def note_help(self, challenge: Challenge) -> None:
        if challenge.is_game:
            self.saves.add_help(challenge.start)

    # The store

    @property
    def has_unsaved_progress(self) -> bool:
        return not self.progress.milestones <= (self._stored_milestones or set())

    def sync(self) -> None:
        """Make the offer if that is still due, save, and take in another window's time."""
        earlier_damage = self.damage
        self._try_to_sync()
        if self.damage is not earlier_damage:  # A new file has taken the damaged one's place.
            self._try_to_sync()

    def _try_to_sync(self) -> None:
        self.error = None
        if self._wanted is not None:
            with self._noting_errors():
                self.offered = self._load(self._wanted)
                self._wanted = None
        self._save()
        if self.uses_times and self.times is None and not self.error:
            size = self.game.start.size
            with self._noting_errors():
                self.saves.times[size] = self.store.times_of(size)
        if receipt := self.saves.receipts.get(self.game):
            self.game.catch_up(receipt.row.milliseconds)

    def suspend(self) -> None:
        self.game.clock.run(False)
        self.sync()

    def close(self) -> list[Game]:
        """Try once more, now waiting for a lock. Return the games that are still not saved."""
        self._wanted = None
        self.uses_times = False
        self.store.database.waits_for_locks = True
        self.suspend()
        self.store.close()
        return self.saves.games_with_unsaved_moves()

    def _save(self) -> None:
        self.saves.add_game(self.game)
        with self._noting_errors():
            self.saves.flush(self.store)
            if self.uses_progress and self.progress.milestones != self._stored_milestones:
                self._stored_milestones = self.store.merge_milestones(self.progress.milestones)
                self.progress.milestones |= self._stored_milestones

    def _load(self, wanted: Wanted) -> Game | None:
        found = self.store.game_to_continue(self.game.clock.now, **wanted)
        if found is None:
            return None
        self.saves.receipts[found.game] = found.receipt
        return found.game

    @contextmanager
    def _noting_errors(self) -> Iterator[None]:
        try:
            yield
        except StoreError as error:
            self.error = error
            if isinstance(error, DamagedFileError):
                self.damage = error
                # The new file may lack some milestones and times, so both are read again.
                self._stored_milestones = None
                self.saves.times.clear()
