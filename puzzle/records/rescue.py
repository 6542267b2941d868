"""Copies all that can still be read from a damaged file of games into a new one.

Only the tables are read, so a damaged index costs nothing. A damaged page of games costs the games
on that page, or under it in the table's tree. The small tables are copied whole or not at all.
Games keep their IDs, so a window that is open goes on with its own row.
"""

import sqlite3
import sys
from collections.abc import Iterable
from sqlite3 import Connection
from typing import Any

from puzzle.records import migrations

# Phrases that mean damage. An error's class says too little: SQLite raises the same class for a
# folder that macOS denies.
DAMAGE = ("not a database", "malformed", "no such table", "no such column", "unsupported file")
MOST_GAMES_ON_A_PAGE = 100  # of 4 kB, where the smallest row takes over 40 bytes

Rows = list[tuple[Any, ...]]


def is_damage(error: Exception) -> bool:
    # SQLite's message quotes a damaged schema, whose bytes Python may then fail to decode.
    # Python 3.10 leaves the message empty, and later versions raise a UnicodeDecodeError.
    if isinstance(error, migrations.ForeignFileError | UnicodeDecodeError):
        return True
    if not isinstance(error, sqlite3.Error):
        return False
    return not str(error) or any(phrase in str(error) for phrase in DAMAGE)


def copy_readable(damaged: Connection, new: Connection) -> int:
    """Fill an empty database, and return the number of games in it.

    The rows go in under the damaged file's own format, and are then migrated like any others.
    """
    if sys.version_info >= (3, 12):  # Apple's SQLite is "defensive", which blocks writable_schema.
        damaged.setconfig(sqlite3.SQLITE_DBCONFIG_DEFENSIVE, False)
    damaged.execute("PRAGMA writable_schema = ON")  # Otherwise SQLite refuses a file cut short.
    _read(damaged, "BEGIN IMMEDIATE")  # No other window may save a move that the copy would miss.
    if _read(damaged, "SELECT 1 FROM sqlite_master") is not None:
        migrations.migrate(new, up_to=migrations.migrations_had(damaged))
    columns = _columns_by_table(new)
    new.execute("BEGIN")
    with new:
        if "games" in columns:
            _copy_games(damaged, new, columns)
        for table in columns.keys() - {"games", "steps"}:
            _insert(new, table, _read(damaged, f"SELECT {columns[table]} FROM {table}") or [])
    migrations.migrate(new)
    # If the table `helped` was lost, the games still name most of its boards.
    new.execute("INSERT OR IGNORE INTO helped SELECT start FROM games WHERE unranked = 'helped'")
    count: int = new.execute("SELECT count(*) FROM games").fetchone()[0]
    return count


def _copy_games(damaged: Connection, new: Connection, columns: dict[str, str]) -> None:
    """Copy the games. An unfinished game is copied with all of its steps, or not at all."""
    unfolded = "SELECT 1 FROM games WHERE id = ? AND moves = '' AND undone = ''"
    for game_id in _game_ids(damaged):
        game = _read(damaged, f"SELECT {columns['games']} FROM games WHERE id = ?", game_id)
        steps: Rows | None = []
        if game and "steps" in columns and _read(damaged, unfolded, game_id):
            steps = _read(damaged, f"SELECT {columns['steps']} FROM steps WHERE game = ?", game_id)
        if game and steps is not None:
            _insert(new, "games", game)
            _insert(new, "steps", steps)


def _game_ids(damaged: Connection) -> Iterable[int]:
    """A scan ends at a damaged page, but a lookup by ID can reach the pages beyond it.

    So if the scan fails, return every ID that a file of this size could hold.
    """
    if _read(damaged, "SELECT id FROM games LIMIT 0") is None:
        return []
    if (rows := _read(damaged, "SELECT id FROM games NOT INDEXED")) is not None:
        return [game_id for (game_id,) in rows]
    (pages,) = damaged.execute("PRAGMA page_count").fetchone()
    return range(1, pages * MOST_GAMES_ON_A_PAGE)


def _columns_by_table(connection: Connection) -> dict[str, str]:
    """Each table's column names, with commas between them."""
    columns = {}
    for (table,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
        names = connection.execute("SELECT name FROM pragma_table_info(?)", [table])
        columns[table] = ", ".join(name for (name,) in names)
    return columns


def _read(damaged: Connection, query: str, *values: int) -> Rows | None:
    """Return None if the query meets damage. A lock or a failing disk still raises an error."""
    try:
        return damaged.execute(query, values).fetchall()
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if is_damage(error):
            return None
        raise


def _insert(new: Connection, table: str, rows: Rows) -> None:
    for row in rows:
        new.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", row)
