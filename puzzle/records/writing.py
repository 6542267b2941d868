"""Games to rows. docs/records.rst describes the tables.

An unfinished game has a row in the table `steps` for each move, so that a key writes as little in
a long game as in a short one. The win *folds* those into the game's own row, which takes far less
room. Version 1 folded every game, so an unfinished one from then is unfolded at its next move.
"""

import time
from collections.abc import Iterable
from sqlite3 import Connection

from puzzle.board import Board
from puzzle.game import Game
from puzzle.records.reading import LARGEST, Row, find
from puzzle.text.moves import format_moves
from puzzle.text.notation import format_size


def insert(db: Connection, game: Game, reason: str | None) -> Row:
    """Begin with an empty row, to which every edit that the game has had is new."""
    query = """INSERT INTO games (size, start, seed, depth, played, milliseconds, solved,
        moves, undone, times) VALUES (?, ?, ?, ?, 0, 0, 0, '', '', '')"""
    values = (
        format_size(game.start.size),
        str(game.start),
        game.challenge.seed,
        game.challenge.depth,
    )
    empty = _read_back(db, db.execute(query, values).lastrowid or 0)
    return update(db, empty, game, game.edits, game.clock.read(), reason)


def update(
    db: Connection, row: Row, game: Game, new_edits: int, milliseconds: int, reason: str | None
) -> Row:
    """Write the clock and the rank, and the moves if there were edits since the last save."""
    revision = row.revision + 1 if new_edits else row.revision
    query = "UPDATE games SET revision = ?, milliseconds = ?, solved = ? WHERE id = ?"
    db.execute(query, (revision, milliseconds, game.won, row.id))
    set_unranked(db, row, reason)
    if new_edits:
        _mark_played(db, row, exactly=game.won)
        if game.won:
            times = [*game.times[:-1], milliseconds]  # Our own clock may be behind.
            _set_folded(db, row, format_moves(game.moves), " ".join(map(str, times)))
        elif row.is_folded:
            _set_folded(db, row, "", "")
            _write_moves(db, row, game, 0, len(game.history))
        else:
            # An edit moves the cursor by one, so nothing further from it than this has changed.
            _write_moves(db, row, game, game.count - new_edits, game.count + new_edits)
    return _read_back(db, row.id)


def set_unranked(db: Connection, row: Row, reason: str | None) -> None:
    if reason == "dropped":  # That can be taken back, so it has a column of its own.
        return
    if reason != row.unranked:
        db.execute("UPDATE games SET unranked = ? WHERE id = ?", (reason, row.id))


def set_dropped(db: Connection, game_id: int, dropped: bool) -> None:
    db.execute("UPDATE games SET dropped = ? WHERE id = ?", (dropped, game_id))


def note_help(db: Connection, start: Board) -> None:
    db.execute("INSERT OR IGNORE INTO helped VALUES (?)", [str(start)])


def add_milestones(db: Connection, milestones: Iterable[str]) -> None:
    db.executemany("INSERT OR IGNORE INTO progress VALUES (?)", [(each,) for each in milestones])


def _mark_played(db: Connection, row: Row, exactly: bool) -> None:
    """Make it the latest game, even if the system's clock was set back.

    Several indexes hold this time, so it is rewritten once a second and not for every key.
    """
    (latest,) = db.execute(f"SELECT max(played) FROM games WHERE played < {LARGEST}").fetchone()
    now = time.time_ns() // 1_000_000
    if exactly or row.played < max(latest, now - 1000):
        played = max(now, int(latest) + 1)
        db.execute("UPDATE games SET played = ? WHERE id = ?", (played, row.id))


def _set_folded(db: Connection, row: Row, moves: str, times: str) -> None:
    query = "UPDATE games SET moves = ?, undone = '', times = ? WHERE id = ?"
    db.execute(query, (moves, times, row.id))
    db.execute("DELETE FROM steps WHERE game = ?", [row.id])


def _write_moves(db: Connection, row: Row, game: Game, first: int, end: int) -> None:
    """Write a slice of the history. An undone move keeps its place, and loses its time."""
    for index in range(max(first, 0), min(end, len(game.history))):
        move = game.history[index]
        milliseconds = move.milliseconds if index < game.count else None
        values = row.id, index, move.direction.letter, milliseconds
        db.execute("REPLACE INTO steps VALUES (?, ?, ?, ?)", values)
    db.execute("DELETE FROM steps WHERE game = ? AND number >= ?", (row.id, len(game.history)))


def _read_back(db: Connection, game_id: int) -> Row:
    row = find(db, game_id)
    assert row is not None
    return row
