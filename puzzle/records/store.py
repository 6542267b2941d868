"""Loads and saves games, so that two windows on one file never overwrite each other's moves.

**Revisions.** Two windows can continue the same game, and neither holds a lock between keys. So
each row has a `revision`, which rises with every save that changes its moves, and each window
keeps a `Receipt` with the row as it last saw it. A save reads the row again, inside its own
transaction, and one of four things happens:

1. The row is unchanged. It is ours, so we write what is new, and raise the revision if we moved.
2. It has changed, and we have moved too. The other window was first and keeps the row. Our whole
   game goes into a new one, which is a repeat of the same board and so is not ranked.
3. It has changed, and only our clock has run. A forgotten window is not playing, so we write
   nothing. If it moves later, that is case 2.
4. There is no row: the game is new, or a damaged file was set aside. We write a new one.

For example, windows A and B both load revision 7. A moves, finds 7 and writes 8. B's clock ticks:
it finds 8, and writes nothing. Then B moves, still finds 8, and inserts its own copy.

**The clock** is saved without raising the revision, or an idle window would take the game from
the one in use. Both may therefore write it, and the later reading wins. A save never changes the
game that it is given: the receipt has the stored reading, and the session catches up from that.

**The file may be replaced** in mid-game, and the new file may know nothing of a board's past. So a
store also remembers the help and the attempts that it has seen, and ranks by that memory too.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import islice, takewhile
from sqlite3 import Connection
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from puzzle.board import Board, Size
from puzzle.clock import Now
from puzzle.game import Fingerprint, Game
from puzzle.practice.weakness import SOLVES, RecentSolves
from puzzle.records import DamagedFileError, rows
from puzzle.records.database import Database
from puzzle.records.ranking import Facts, first_dnf, why_unranked
from puzzle.records.rows import GameRow, Wanted
from puzzle.records.stats import Standing
from puzzle.text.notation import format_size
from puzzle.text.output import warn

Result = TypeVar("Result")


class Receipt(NamedTuple):
    """What a window knows about a game from its last load or save."""

    row: GameRow  # the row at that time
    fingerprint: Fingerprint  # the game's state at that time
    unranked: str | None  # the reason, if there is one
    had_help: bool  # on the game's board, up to that time
    standing: Standing | None = None  # after a win


class Store:
    """Each method is one transaction, and may raise a StoreError."""

    def __init__(self, waits_for_locks: bool = True, now: Now = time.monotonic) -> None:
        self.database = Database(waits_for_locks)
        self.now = now  # for the clocks of the games that are loaded
        self.receipts = WeakKeyDictionary[Game, Receipt]()  # of the games that are still in use
        self._helped: set[Board] = set()  # first boards of the games that had help
        self._attempted: set[Board] = set()  # first boards of the games that were saved or loaded

    def close(self) -> None:
        self.database.close()

    def save(self, game: Game) -> Receipt:
        """Follow the scheme in this module's docstring. A game without a receipt is new."""
        receipt = self.receipts.get(game)
        new_edits = game.edits - (receipt.fingerprint.edits if receipt else 0)
        with self.database.transaction(write=True) as db:
            if game.start in self._helped:
                rows.note_help(db, game.start)
            row = _if_unchanged(db, receipt.row) if receipt else None
            facts = _facts(db, game, row)
            board_is_stored = facts.is_repeat
            if row is None and not board_is_stored:
                facts = self._with_memory(facts, game, receipt)
            if row:  # This is case 1.
                row = rows.update(db, row, game, new_edits, facts)
            elif receipt and board_is_stored and not new_edits:  # This is case 3.
                row = receipt.row
            else:  # These are cases 2 and 4.
                row = rows.insert(db, game, facts)
            standing = rows.standing(db, game.start.size, row) if game.won else None
        self._remember(game.start, facts)
        reason = why_unranked(game, facts)
        self.receipts[game] = Receipt(row, game.fingerprint, reason, facts.had_help, standing)
        return self.receipts[game]

    def note_help(self, start: Board) -> None:
        with self.database.transaction(write=True) as db:
            rows.note_help(db, start)
        self._helped.add(start)

    def give_up(self, game: Game) -> None:
        with self.database.transaction(write=True) as db:
            rows.give_up(db, self.receipts[game].row)

    def merge_milestones(self, ours: set[str]) -> set[str]:
        """Store our milestones, and return all. With none to store, this creates no file."""
        with self.database.transaction(write=bool(ours)) as db:
            db.executemany("INSERT OR IGNORE INTO progress VALUES (?)", [[each] for each in ours])
            return {text for (text,) in db.execute("SELECT CAST(milestone AS TEXT) FROM progress")}

    def read(self, query: Callable[..., Result], *arguments: object) -> Result:
        """Run a function of rows.py, such as `times_of`."""
        with self.database.transaction() as db:
            return query(db, *arguments)

    def latest_game(self, **wanted: int | str | None) -> Game | None:
        """Return the game played last, among those with these values in their columns."""
        with self.database.transaction() as db:
            return next(self._games(db, rows.select(db, wanted)), None)

    def recent_solves(self, size: Size) -> RecentSolves:
        """Return the stages of a size's latest ranked solves."""
        ranked: Wanted = {"size": format_size(size), "solved": 1, "unranked": None, "dropped": 0}
        with self.database.transaction() as db:
            solves = list(islice(self._games(db, rows.select(db, ranked)), SOLVES))
        return RecentSolves(solves)

    def waiting_game(self, wanted: Wanted) -> Game | None:
        """Return the latest game with these values, if that game is unfinished.

        With only a size in `wanted`, or nothing, try each kind of game (`rows.kind_of`) in turn,
        the latest kind first. So a won 3x3 hides neither an unfinished 4x4 nor a 3x3 daily.
        """
        with self.database.transaction() as db:
            groups = [wanted]
            if wanted.keys() <= {"size"}:
                groups = [kind for kind in rows.kinds_played(db) if wanted.items() <= kind.items()]
            return next(filter(None, (self._unfinished(db, group) for group in groups)), None)

    def _unfinished(self, db: Connection, wanted: Wanted) -> Game | None:
        """A game with all its moves undone may be a slip, so prefer an older unfinished game."""
        all_undone = None
        for game in self._games(db, takewhile(lambda row: not row.solved, rows.select(db, wanted))):
            if game.won:  # in this window, and not yet saved
                break
            if game.count > 0:
                return game
            all_undone = all_undone or game
        return all_undone

    def set_dropped(self, game_id: int, dropped: bool) -> None:
        with self.database.transaction(write=True) as db:
            db.execute("UPDATE games SET dropped = ? WHERE id = ?", (dropped, game_id))

    def _games(self, db: Connection, selected: Iterable[GameRow]) -> Iterator[Game]:
        """Yield the undamaged games. A game that is in use comes back as the same object.

        A row in which another window has moved gives a new object, with the game as it now stands.
        """
        for row in selected:
            in_use = [game for game, seen in self.receipts.items() if row.has_moves_of(seen.row)]
            if game := next(iter(in_use), None):
                self.receipts[game] = self.receipts[game]._replace(row=row)
                game.advance_clock_to(row.milliseconds)
                yield game
            elif game := rows.load(db, row, self.now):
                self._remember(game.start, facts := _facts(db, game, row))
                # A ranked win had no help, whatever came later.
                had_help = facts.had_help and not (game.won and row.unranked is None)
                self.receipts[game] = Receipt(row, game.fingerprint, row.unranked, had_help)
                yield game

    def _remember(self, start: Board, facts: Facts) -> None:
        self._attempted.add(start)
        if facts.had_help:
            self._helped.add(start)

    def _with_memory(self, facts: Facts, game: Game, receipt: Receipt | None) -> Facts:
        """For a board that the file lacks, add what we remember from a file that it replaced."""
        if receipt:
            return facts._replace(stored_reason=receipt.row.unranked, stored_dnf=receipt.row.dnf)
        facts = facts._replace(is_repeat=game.start in self._attempted)
        return facts._replace(stored_dnf=first_dnf(game, facts))


def use_store(
    action: Callable[[Store], Result], report: Callable[[DamagedFileError], None] = warn
) -> Result:
    """Run an action. If the file is damaged, report that, and run it on the rescued games."""
    with closing(Store()) as store:
        try:
            return action(store)
        except DamagedFileError as error:
            if not error.rescued_games:
                raise
            report(error)
            return action(store)


def _if_unchanged(db: Connection, seen: GameRow) -> GameRow | None:
    """Read a row again. Return None if another window has moved in that game since `seen`."""
    row = rows.find(db, seen.id)
    return row if row and row.has_moves_of(seen) else None


def _facts(db: Connection, game: Game, row: GameRow | None) -> Facts:
    """Gather what the ranking needs. If the game has no row, every stored attempt is earlier."""
    is_repeat, had_help = rows.past_of_board(db, game.start, row.id if row else None)
    if row is None:
        return Facts(game.clock.read(), is_repeat=is_repeat, had_help=had_help)
    milliseconds = max(game.clock.read(), row.milliseconds)
    return Facts(milliseconds, row.unranked, is_repeat, had_help, bool(row.dropped), row.dnf)
