"""Queues and retries the full screen's saves and reads, so that no failure stops the game."""

from collections.abc import Callable
from datetime import date
from itertools import takewhile
from threading import Lock, Thread
from typing import Any, Generic, NamedTuple

from puzzle.board import Board, Size
from puzzle.clock import Now
from puzzle.coach.coach import Progress
from puzzle.game import Game
from puzzle.practice.levels import total_stars
from puzzle.records import DamagedFileError, StoreError, rows
from puzzle.records.daily import Dailies, DailyWin
from puzzle.records.ranking import AT_STAKE, GIVEN_UP, Facts, why_unranked
from puzzle.records.rows import Wanted
from puzzle.records.stats import Standing, Times
from puzzle.records.store import Result, Store, use_store


class Help(NamedTuple):
    """A pending write: there was help on this board."""

    start: Board


class GiveUp(NamedTuple):
    """A pending write: this game is a DNF."""

    game: Game


class Session:
    """Screens queue what has changed, and the app calls `save` before each frame.

    No method raises a StoreError. A failure sets `error`, and the next frame tries again.
    """

    def __init__(self, now: Now, progress: Progress | None = None) -> None:
        self.store = Store(waits_for_locks=False, now=now)
        self.progress = progress or Progress()
        self.error: StoreError | None = None  # the first failure since `save` last began
        self.damage: DamagedFileError | None = None  # unlike `error`, never cleared
        self.reading_lock = Lock()  # Slow reads take turns, to keep the memory in bounds.
        # The dailies that this window has won or shown. Their lines are printed on quitting.
        self.dailies_seen: dict[tuple[date, Size], DailyWin] = {}
        self._pending: list[Game | Help | GiveUp] = []  # the writes to make, in order
        self._helped: set[Board] = set()  # Help is queued only once for each board.
        self._figures: dict[object, Any] = {}  # keyed by a query and its arguments
        self._stored_milestones: set[str] = set()  # the milestones known to be in the store
        self._has_read_progress = False
        self._has_won = False  # Once True, `_has_won` stays True even if the store fails.

    # Writing

    def queue(self, game: Game) -> None:
        """Queue a game if it has changed."""
        receipt = self.store.receipts.get(game)
        has_changed = receipt.fingerprint != game.fingerprint if receipt else game.started
        if has_changed and game not in self._pending:
            self._pending.append(game)

    def note_daily_win(self, game: Game, day: date) -> None:
        """Work out the result that a save would store, since the store may be locked."""
        start, size = game.start, game.start.size
        self.forget_figures()  # Another window may have won this daily first.
        is_first_attempt = game in self.store.receipts or not (
            any(each.start == start for each in self.pending_games() if each is not game)
            or self.stored_game(start=str(start))
        )
        had_help = self.had_help(game)
        is_fair = is_first_attempt and not had_help and self.why_unranked(game) is None
        is_ranked = is_fair and self.dailies().is_whole
        win = DailyWin(day, size, str(start), game.count, game.clock.read(), had_help, is_ranked)
        self.dailies_seen.setdefault((day, size), win)

    def note_help(self, start: Board) -> bool:
        """Record help on a board, before the help is given. Return False to refuse the help.

        Help on a stored game that can be ranked is written at once. If that write only waited in
        the queue, the player could quit, continue the game, and win it as if unaided.
        """
        if start in self._helped:
            return True
        # If the file cannot be read, only the receipts know of a stored game on this board.
        is_urgent = self.ranked_attempt(start) or any(
            game.start == start and not game.won and not receipt.unranked
            for game, receipt in self.store.receipts.items()
        )
        self._pending.insert(self._place_for_help(start), Help(start))
        if is_urgent:
            self.save()
            if Help(start) in self._pending:
                self._pending.remove(Help(start))
                return False
        self._helped.add(start)
        return True

    def _place_for_help(self, start: Board) -> int:
        """Return the index in the queue for help on a board. The order decides what had help.

        A queued win had no help, so the help goes behind that win. A later, unfinished game may be
        won before the queue is written, so the help goes ahead of that game.
        """
        games = (game for game in reversed(self.pending_games()) if game.start == start)
        unfinished = list(takewhile(lambda game: not game.won, games))
        return self._pending.index(unfinished[-1]) if unfinished else len(self._pending)

    def give_up(self, game: Game) -> None:
        """Make a stored game a DNF. The caller must have warned the player."""
        self._pending.append(GiveUp(game))

    def save(self) -> None:
        """Write the queue and any new progress. After a failure, the rest stays queued."""
        self.error = None
        self._attempt(self._write)

    def _write(self) -> None:
        while self._pending:
            item = self._pending[0]
            if isinstance(item, Help):
                self.store.note_help(item.start)
            elif isinstance(item, GiveUp):
                self.store.give_up(item.game)
                self.forget_figures()
            else:
                # Another window may have played this game, and stored a later time.
                item.advance_clock_to(self.store.save(item).row.milliseconds)
                if item.won:
                    self.forget_figures()
            del self._pending[0]
        if self.has_unsaved_progress:
            self._merge_progress()

    @property
    def has_unsaved_progress(self) -> bool:
        return not self.progress.milestones <= self._stored_milestones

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
        if not self._has_read_progress and not self.error:
            self._attempt(self._merge_progress)

    def _merge_progress(self) -> None:
        ours = self.progress.milestones if self.has_unsaved_progress else set()
        self._stored_milestones = self.store.merge_milestones(ours)
        self.progress.milestones |= self._stored_milestones
        self._has_read_progress = True
        # Count the stars here, and not in `has_won`, which every frame calls.
        self._has_won |= total_stars(self.progress) > 0

    def has_won(self) -> bool:
        """Whether the player has ever won a game or a level."""
        if not self._has_won:
            self.load_progress()
            self._has_won |= bool(self._cached(rows.has_win))
        return self._has_won

    def waiting_game(self, wanted: Wanted) -> Game | None:
        """Answer as `Store.waiting_game` does, but count the moves that are not yet saved too."""
        finished_kinds = []  # After a win, no earlier game of the same kind is waiting.
        for unsaved in filter(self.has_unsaved_moves, reversed(self.pending_games())):
            if wanted.items() <= rows.columns_of(unsaved).items():
                if unsaved.won:
                    finished_kinds.append(rows.kind_of(unsaved))
                elif rows.kind_of(unsaved) not in finished_kinds:
                    return unsaved
        stored = self._attempt(lambda: self.store.waiting_game(wanted))
        return None if stored and rows.kind_of(stored) in finished_kinds else stored

    def ranked_attempt(self, start: Board) -> Game | None:
        """Return the stored, unfinished game that would lose its rank by help on this board."""
        if start in self._helped:
            return None
        return self.waiting_game({"start": str(start), "unranked": None})

    def is_at_stake(self, game: Game) -> bool:
        """Whether help, or a move in another game, would make this waiting game a DNF."""
        receipt = self.store.receipts.get(game)
        if receipt is None or receipt.row.dnf != AT_STAKE or receipt.row.dropped:
            return False
        return self.is_timed(game.start.size)

    def is_timed(self, size: Size) -> bool:
        return bool(self._attempt(lambda: self.store.read(rows.is_timed, size)))

    def stored_game(self, **wanted: int | str) -> Game | None:
        return self._attempt(lambda: self.store.latest_game(**wanted))

    def reload(self, game: Game) -> Game:
        """Return a game as it now stands, since another window may have played on."""
        if self.has_unsaved_moves(game):
            return game
        row = self.store.receipts[game].row
        return self.stored_game(id=row.id, start=row.start) or game

    def times_of(self, size: Size) -> Times | None:
        return self._cached(rows.times_of, size)

    def dailies(self) -> Dailies:
        """Return the stored wins, and this window's wins that the store still lacks."""
        dailies = self._cached(rows.dailies) or Dailies(is_whole=False)
        for win in self.dailies_seen.values():
            dailies.add(win)
        return dailies

    def game_of(self, win: DailyWin) -> Game | None:
        if win.game_id is not None:
            return self.stored_game(id=win.game_id, start=win.start)
        unsaved = (game for game in self.pending_games() if game.won)
        return next((game for game in unsaved if str(game.start) == win.start), None)

    def forget_figures(self) -> None:
        """Have the times, the dailies and the progress read again, as after each win or DNF."""
        self._figures.clear()
        self._has_read_progress = False

    def _cached(self, query: Callable[..., Result], *arguments: object) -> Result | None:
        key = query, arguments
        if key not in self._figures:
            self._attempt(lambda: self._figures.update({key: self.store.read(query, *arguments)}))
        return self._figures.get(key)

    def why_unranked(self, game: Game) -> str | None:
        """Return the stored reason, or before a save, any reason that the game alone shows."""
        receipt = self.store.receipts.get(game)
        if receipt and receipt.unranked:
            return receipt.unranked
        return why_unranked(game, Facts(game.clock.read()))

    def had_help(self, game: Game) -> bool:
        """Whether there was help in any attempt at the game's board, up to the game's win."""
        receipt = self.store.receipts.get(game)
        if receipt and (receipt.had_help or not self.has_unsaved_moves(game)):
            return receipt.had_help
        past = self._attempt(lambda: self.store.read(rows.past_of_board, game.start, None))
        _, has_stored_help = past or (False, False)
        return game.start in self._helped or has_stored_help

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
        self._stored_milestones = set()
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
            self.error = self.error or error
            return None


class BackgroundRead(Thread, Generic[Result]):
    """A slow read of the store, in a thread and on a connection of its own."""

    def __init__(self, session: Session, read: Callable[[Store], Result]) -> None:
        super().__init__(daemon=True)  # Quitting does not wait for the read.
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
            with self._session.reading_lock:
                self.result = use_store(self._read, self._session.note_damage)
        except StoreError as error:
            self.status = str(error)
