"""Reads and writes the rows of games. docs/reference/storage.rst describes the tables.

A file can hold anything, so a bad row is skipped, and never stops the reading.

An unfinished game has a row in the table `steps` for each move, so that a key writes as little in
a long game as in a short one. A win *folds* those rows into the game's own row, which takes far
less room. Format 1 folded every game, so its unfinished games are unfolded at their next move.
"""

import time
from collections.abc import Iterator, Mapping
from itertools import islice, product, starmap, tee
from sqlite3 import Connection
from typing import NamedTuple

from puzzle.board import SIDES, Board, Size
from puzzle.clock import Now, Stopwatch, day_of_seed
from puzzle.game import Challenge, Game, Move
from puzzle.records import stats
from puzzle.records.daily import Dailies, DailyWin
from puzzle.records.ranking import AT_STAKE, GIVEN_UP, TIMED_FROM, Facts, next_dnf, why_unranked
from puzzle.records.stats import AVERAGES, LATEST_COUNT, Standing, Summary, Times
from puzzle.text.notation import DIRECTIONS, format_moves, format_size, parse_board

SIZES = {format_size(size): size for size in starmap(Size, product(SIDES, SIDES))}
STORED_SIZES = [name if name.isdigit() else repr(name) for name in SIZES]  # as SQL: 3, or '5x3'
LARGEST = 10**13  # of any time or count; as a date in milliseconds, it is in the year 2286

Wanted = Mapping[str, int | str | None]  # values of a stored game's columns: {"seed": 42}

# This condition finds most bad rows, at a fraction of the cost of replaying each. A + before a
# column keeps SQLite from picking that column's index.
IS_VALID = f"""
    +size IN ({", ".join(STORED_SIZES)})
    AND +solved IN (0, 1) AND dropped IN (0, 1) AND +daily IN (0, 1)
    AND typeof(seed) IN ('integer', 'null') AND typeof(depth) IN ('integer', 'null')
    AND typeof(played) = 'integer' AND played BETWEEN 0 AND {LARGEST}
    AND typeof(turn) = 'integer' AND +turn BETWEEN 0 AND {LARGEST}
    AND typeof(milliseconds) = 'integer' AND +milliseconds BETWEEN 0 AND {LARGEST}
    AND typeof(revision) = 'integer' AND revision BETWEEN 0 AND {LARGEST}
    AND typeof(start) = 'text' AND +start GLOB '[0-9]*/*' AND start NOT GLOB '*[^0-9 /]*'
    AND length(start) - length(replace(start, '/', '')) + 1 -- It has as many rows
        = CAST(substr(size, instr(size, 'x') + 1) AS INTEGER) -- as its size says.
    AND typeof(moves) = 'text' AND ltrim(moves, 'UDLR') = '' AND (moves != '' OR NOT solved)
"""
# These two conditions read back what ranking.py has decided.
RANKED = "unranked IS NULL AND NOT dropped"
IS_DNF = f"dnf IS {GIVEN_UP} AND NOT dropped"


class GameRow(NamedTuple):
    """The columns of `games` that a game is loaded from, and that a save consults."""

    id: int
    revision: int
    turn: int
    start: str
    seed: int | None
    depth: int | None
    daily: int
    milliseconds: int
    solved: int
    unranked: str | None
    dropped: int
    dnf: int | None
    moves: str
    undone: str
    times: str

    @property
    def is_folded(self) -> bool:
        """Whether the moves are in this row, and not in the table `steps`."""
        return bool(self.moves or self.undone)

    def has_moves_of(self, other: "GameRow") -> bool:
        """Compare the boards too: a file that replaces a damaged one may reuse an ID."""
        return (self.id, self.revision, self.start) == (other.id, other.revision, other.start)


SELECT_ROWS = f"SELECT {', '.join(GameRow._fields)} FROM games"


def find(db: Connection, game_id: int) -> GameRow | None:
    values = db.execute(f"{SELECT_ROWS} WHERE id = ?", [game_id]).fetchone()
    return GameRow(*values) if values else None


def select(db: Connection, wanted: Wanted) -> Iterator[GameRow]:
    """Yield the rows that look sound and have these values, the latest first."""
    conditions = [IS_VALID]
    for column, value in wanted.items():
        conditions.append(f"{column} IS NULL" if value is None else f"{column} = :{column}")
    query = f"{SELECT_ROWS} WHERE {' AND '.join(conditions)} ORDER BY turn DESC"
    return map(GameRow._make, db.execute(query, wanted))


def kinds_played(db: Connection) -> list[Wanted]:
    """Return each kind of game that is stored, the latest kind first. See `kind_of`.

    Each possible kind is one lookup in the index `by_kind`, however many games are stored.
    """
    query = f"""WITH sizes (name) AS (VALUES ({"), (".join(STORED_SIZES)})),
        flags (flag) AS (VALUES (0), (1))
        SELECT CAST(name AS TEXT), flag,
            (SELECT max(turn) FROM games WHERE size = name AND daily = flag) AS latest
        FROM sizes, flags WHERE latest IS NOT NULL ORDER BY latest DESC"""
    return [{"size": size, "daily": daily} for size, daily, _ in db.execute(query)]


def kind_of(game: Game) -> Wanted:
    """A size has two *kinds* of game, dailies and the rest. Each kind has its own waiting game."""
    return {"size": format_size(game.start.size), "daily": game.day is not None}


def columns_of(game: Game) -> Wanted:
    """Return the values that never change in a game's row."""
    start, seed, depth, *_ = game.challenge
    return {**kind_of(game), "start": str(start), "seed": seed, "depth": depth}


def load(db: Connection, row: GameRow, now: Now) -> Game | None:
    """Return a row's game, or None if the row is damaged."""
    try:
        return _replay(db, row, now)
    except (ValueError, TypeError, KeyError):
        return None


def _replay(db: Connection, row: GameRow, now: Now) -> Game:
    """Play the moves again, so that a row that breaks the rules is an error."""
    moves, undone, times = (
        (row.moves, row.undone, row.times) if row.is_folded else _fold(db, row.id)
    )
    game = Game(Challenge(parse_board(row.start), row.seed, row.depth), now)
    for letter in moves + undone:
        if game.won or not game.slide(DIRECTIONS[letter]):
            raise ValueError("a move is blocked, or follows the win")
    if not game.started:
        raise ValueError("there are no moves")
    for _ in undone:
        game.undo()
    timed = zip(game.moves, parse_times(times), strict=True)
    game.history[: game.count] = [Move(*pair) for pair in timed]
    game.clock = Stopwatch(now, row.milliseconds)
    game.daily_date = day_of_seed(row.seed) if row.daily else None
    if row.daily and not game.daily_date:
        raise ValueError("a daily's seed is no date")
    return game


def _fold(db: Connection, game_id: int) -> tuple[str, str, str]:
    """Return the moves, undone moves and times from `steps`, as a folded row holds them."""
    query = "SELECT CAST(letter AS TEXT), time FROM steps WHERE game = ? ORDER BY number"
    entries = db.execute(query, [game_id]).fetchall()
    letters = "".join(letter for letter, _ in entries)
    times = [str(time) for _, time in entries if time is not None]
    return letters[: len(times)], letters[len(times) :], " ".join(times)


def parse_times(text: str) -> list[int]:
    """Read the column `times`. Raise ValueError if it is damaged."""
    times = list(map(int, str(text).split()))
    if times and not 0 <= min(times) <= max(times) <= LARGEST:
        raise ValueError("a time is out of range")
    return times


def past_of_board(db: Connection, start: Board, game_id: int | None) -> tuple[bool, bool]:
    """Return whether a game is a repeat of its board, and whether that board has had help.

    A later attempt counts against the game only once that attempt is won. So a stray B and a move
    cost no rank.
    """
    query = """SELECT
        EXISTS (SELECT 1 FROM games WHERE start = :start
            AND (:id IS NULL OR id < :id OR id > :id AND solved = 1)),
        EXISTS (SELECT 1 FROM helped WHERE start = :start)"""
    has_attempt, had_help = db.execute(query, {"start": str(start), "id": game_id}).fetchone()
    return bool(has_attempt), bool(had_help)


def has_win(db: Connection) -> bool:
    return db.execute("SELECT 1 FROM games WHERE solved = 1").fetchone() is not None


def is_timed(db: Connection, size: Size) -> bool:
    return len(list(islice(_best_times(db, size), TIMED_FROM))) == TIMED_FROM


def times_of(db: Connection, size: Size) -> Times:
    """Leave a beginner's DNFs out. The times that remain are too few for an average."""
    latest = _latest_times(db, size)
    if not is_timed(db, size):
        latest = (time for time in latest if time != stats.DNF)
    return Times(next(_best_times(db, size), None), list(islice(latest, LATEST_COUNT)))


def dailies(db: Connection) -> Dailies:
    query = f"""SELECT seed, CAST(size AS TEXT), start, length(moves), milliseconds,
        unranked IS 'helped', {RANKED}, id FROM games
        WHERE daily = 1 AND solved = 1 AND {IS_VALID} ORDER BY +turn"""
    found = Dailies()
    for seed, size, *others in db.execute(query):
        if day := day_of_seed(seed):
            found.add(DailyWin(day, SIZES[size], *others))
    return found


def standing(db: Connection, size: Size, won: GameRow) -> Standing:
    """Return the standing just after a win, which must be the latest game."""
    # A ranked win had no help, whatever came later. For other wins, go by the table `helped`.
    unaided = f"""SELECT id FROM games WHERE size = ? AND solved = 1 AND {IS_VALID}
        AND (unranked IS NULL OR start NOT IN helped) LIMIT 2"""
    is_first_unaided = db.execute(unaided, [format_size(size)]).fetchall() == [(won.id,)]
    if won.unranked is not None or won.dropped:
        return Standing(False, {}, is_first_unaided)
    # This win is already among the times, so compare it with the second best.
    second_best = next(islice(_best_times(db, size), 1, None), None)
    is_best_time = second_best is None or won.milliseconds < second_best
    best_averages = {}
    # Proving a best average reads every stored time, so the averages share one query.
    copies = tee(_latest_times(db, size), len(AVERAGES))
    for count, latest_first in zip(AVERAGES, copies, strict=True):
        if (mean := stats.new_best_average(latest_first, count)) is not None:
            best_averages[count] = mean
    return Standing(is_best_time, best_averages, is_first_unaided)


def _best_times(db: Connection, size: Size) -> Iterator[int]:
    """Yield a size's ranked times, the best first."""
    query = f"""SELECT milliseconds FROM games
        WHERE size = ? AND solved = 1 AND {RANKED} AND {IS_VALID} ORDER BY milliseconds"""
    return (time for (time,) in db.execute(query, [format_size(size)]))


def _latest_times(db: Connection, size: Size) -> Iterator[float]:
    """Yield a size's ranked times and DNFs, the latest first. Stopping early spares the rest."""
    query = f"""SELECT milliseconds, {IS_DNF} FROM games
        WHERE size = ? AND (solved = 1 AND {RANKED} OR {IS_DNF}) AND {IS_VALID}
        ORDER BY turn DESC"""
    attempts = db.execute(query, [format_size(size)])
    return (stats.DNF if is_dnf else time for time, is_dnf in attempts)


def summaries(db: Connection, with_moves: bool = False) -> tuple[list[Summary], int]:
    """Return all games in the order that they were last played, and the number of bad rows."""
    query = f"""SELECT {IS_VALID}, id, CAST(size AS TEXT), moves, {"times" if with_moves else "''"},
        start, played, seed, depth, milliseconds, solved, {RANKED}, dropped, {IS_DNF}, daily
        FROM games ORDER BY turn"""
    valid = []
    bad_rows = 0
    for is_valid, game_id, size, moves, times, start, *others in db.execute(query):
        if is_valid and not moves:
            moves, _, times = _fold(db, game_id)
            is_valid = not moves.strip("UDLR")
        if is_valid:
            # On thousands of games, these three strings would take most of the memory.
            texts = (moves, times, start) if with_moves else ("", "", "")
            valid.append(Summary(game_id, SIZES[size], len(moves), *texts, *others))
        else:
            bad_rows += 1
    return valid, bad_rows


def insert(db: Connection, game: Game, facts: Facts) -> GameRow:
    """Insert an empty row, and then update it with all the game's moves."""
    query = """INSERT INTO games (size, start, seed, depth, daily, turn, milliseconds, solved,
        moves, undone, times) VALUES (:size, :start, :seed, :depth, :daily, 0, 0, 0, '', '', '')"""
    empty = _read_back(db, db.execute(query, columns_of(game)).lastrowid or 0)
    return update(db, empty, game, game.edits, facts)


def update(db: Connection, row: GameRow, game: Game, new_edits: int, facts: Facts) -> GameRow:
    """Write the clock and the rank, and the moves if there were edits since the last save."""
    revision = row.revision + 1 if new_edits else row.revision
    query = "UPDATE games SET revision = ?, milliseconds = ?, solved = ? WHERE id = ?"
    db.execute(query, (revision, facts.milliseconds, game.won, row.id))
    _set_rank(db, row, game, facts)
    if new_edits:
        _mark_played(db, row)
        _end_other_stakes(db, row, game)
        if game.won:
            times = [*game.times[:-1], facts.milliseconds]  # Our own clock may be behind.
            _set_folded(db, row, format_moves(game.moves), " ".join(map(str, times)))
        elif row.is_folded:
            _set_folded(db, row, "", "")
            _write_moves(db, row, game, 0, len(game.history))
        else:
            # Each edit moves the cursor by one, so only moves this near the cursor can have
            # changed.
            _write_moves(db, row, game, game.count - new_edits, game.count + new_edits)
    return _read_back(db, row.id)


def _set_rank(db: Connection, row: GameRow, game: Game, facts: Facts) -> None:
    reason, dnf = why_unranked(game, facts), next_dnf(game, facts)
    if reason == "dropped":  # Dropping can be undone, so it has a column of its own.
        reason = None
    if (reason, dnf) != (row.unranked, row.dnf):
        db.execute("UPDATE games SET unranked = ?, dnf = ? WHERE id = ?", (reason, dnf, row.id))


def _end_other_stakes(db: Connection, row: GameRow, game: Game) -> None:
    """Only the latest game of a kind can be at stake."""
    query = f"""UPDATE games SET dnf = NULL
        WHERE size = :size AND +daily = :daily AND dnf = {AT_STAKE} AND id != :id"""
    db.execute(query, {**kind_of(game), "id": row.id})


def give_up(db: Connection, row: GameRow) -> None:
    """Make a game a DNF, unless another window has won that game meanwhile."""
    query = f"UPDATE games SET dnf = {GIVEN_UP} WHERE id = ? AND start = ? AND solved = 0"
    db.execute(query, (row.id, row.start))


def note_help(db: Connection, start: Board) -> None:
    """Record help on a board, and unrank its unfinished games, which may get no more saves."""
    db.execute("INSERT OR IGNORE INTO helped VALUES (?)", [str(start)])
    query = f"""UPDATE games SET unranked = 'helped', dnf = nullif(dnf, {AT_STAKE})
        WHERE start = ? AND solved = 0 AND unranked IS NULL"""
    db.execute(query, [str(start)])


def _mark_played(db: Connection, row: GameRow) -> None:
    """Date a game, and put the game last in the order, whatever the system's clock says."""
    db.execute("UPDATE games SET played = ? WHERE id = ?", (time.time_ns() // 1_000_000, row.id))
    query = f"SELECT max(turn) FROM games WHERE turn < {LARGEST} AND id != ?"
    (latest,) = db.execute(query, [row.id]).fetchone()
    if latest is not None and row.turn <= latest:  # A new `turn` rewrites several indexes.
        db.execute("UPDATE games SET turn = ? WHERE id = ?", (int(latest) + 1, row.id))


def _set_folded(db: Connection, row: GameRow, moves: str, times: str) -> None:
    query = "UPDATE games SET moves = ?, undone = '', times = ? WHERE id = ?"
    db.execute(query, (moves, times, row.id))
    db.execute("DELETE FROM steps WHERE game = ?", [row.id])


def _write_moves(db: Connection, row: GameRow, game: Game, first: int, end: int) -> None:
    """Write a slice of the history. An undone move keeps its place, and loses its time."""
    for index in range(max(first, 0), min(end, len(game.history))):
        move = game.history[index]
        milliseconds = move.milliseconds if index < game.count else None
        values = row.id, index, move.direction.letter, milliseconds
        db.execute("REPLACE INTO steps VALUES (?, ?, ?, ?)", values)
    db.execute("DELETE FROM steps WHERE game = ? AND number >= ?", (row.id, len(game.history)))


def _read_back(db: Connection, game_id: int) -> GameRow:
    row = find(db, game_id)
    assert row is not None
    return row
