"""Opens the SQLite file and brings it up to date, without ever harming what is in it."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from puzzle.records import Trouble

# The file's user_version counts the migrations that it has had. Only ever append one.
MIGRATIONS = [
    [
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            played INTEGER NOT NULL,
            size INTEGER NOT NULL,
            start TEXT NOT NULL,
            seed INTEGER,
            milliseconds INTEGER NOT NULL,
            solved INTEGER NOT NULL,
            unranked TEXT,
            moves TEXT NOT NULL,
            undone TEXT NOT NULL,
            times TEXT NOT NULL
        )""",
        "CREATE INDEX by_start ON games (start)",
        "CREATE INDEX by_played ON games (played)",
        """CREATE INDEX ranked_by_time ON games (size, milliseconds)
            WHERE solved = 1 AND unranked IS NULL""",
        """CREATE INDEX ranked_by_played ON games (size, played)
            WHERE solved = 1 AND unranked IS NULL""",
    ],
]

PATIENCE = 0.1  # seconds to wait for a lock: another window holds one for far less


class Database:
    def __init__(self) -> None:
        folder = os.environ.get("PUZZLE_DATA_DIR")
        if not folder:
            from platformdirs import user_data_dir  # slow to import

            folder = user_data_dir("puzzle", appauthor=False)
        self.path = os.path.abspath(os.path.join(folder, "games.db"))
        self._connection: sqlite3.Connection | None = None
        self._file: int | None = None  # the one that the connection has open
        self._patience = PATIENCE

    @contextmanager
    def use(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        """A connection, within one transaction if it is to write. Any failure is a Trouble."""
        try:
            if self._file and self._file != _identity(self.path):  # set aside by another window
                self.close()
            if write:
                with self._open(write) as connection:  # which commits, or rolls back
                    connection.execute(f"PRAGMA busy_timeout = {self._patience * 1000:.0f}")
                    connection.execute("BEGIN IMMEDIATE")
                    yield connection
                self._patience = PATIENCE
            elif os.path.exists(self.path):
                yield self._open(write)
            else:  # looking creates nothing
                with closing(_connect(":memory:", 0)) as connection:
                    yield connection
        except (sqlite3.Error, OSError) as error:
            self.close()
            self._patience = 0  # so that a lasting lock delays one move only
            if _is_damage(error):
                raise Trouble(self._set_aside()) from None
            cause = error.strerror if isinstance(error, OSError) else error
            raise Trouble(f"Cannot {'save' if write else 'read'} games: {cause}.") from None

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = self._file = None

    def _open(self, write: bool) -> sqlite3.Connection:
        if self._connection is None:
            os.makedirs(os.path.dirname(self.path), exist_ok=True)
            try:
                self._connection = _connect(self.path, self._patience)
            except sqlite3.OperationalError as error:
                # On a full or read-only disk, SQLite can read only as "immutable". That would
                # miss the games in the log.
                log = self.path + "-wal"
                has_log = os.path.exists(log) and os.path.getsize(log)
                if write or has_log or "locked" in str(error):
                    raise
                from pathlib import Path

                self._connection = _connect(Path(self.path).as_uri() + "?immutable=1", 0)
            self._file = _identity(self.path)
        return self._connection

    def _set_aside(self) -> str:
        aside = f"{self.path}.damaged-{time.time_ns()}"
        try:
            for suffix in ("", "-wal", "-journal"):
                if os.path.exists(self.path + suffix):
                    os.rename(self.path + suffix, aside + suffix)
        except OSError as error:
            return f"The file of games is damaged, and cannot be set aside: {error.strerror}."
        return f"The file of games was damaged. It is set aside as {os.path.basename(aside)}."


def _identity(path: str) -> int | None:
    return os.stat(path).st_ino if os.path.exists(path) else None


def _is_damage(error: Exception) -> bool:
    # Python raises the base class itself only for "not a database" and "malformed".
    return type(error) is sqlite3.DatabaseError or str(error).startswith("no such ")


def _connect(name: str, patience: float) -> sqlite3.Connection:
    is_uri = name.startswith("file:")
    connection = sqlite3.connect(name, timeout=patience, isolation_level=None, uri=is_uri)
    try:
        connection.text_factory = lambda data: data.decode(errors="replace")
        if _version(connection) < len(MIGRATIONS):
            _migrate(connection)
        # With a write-ahead log, a commit need not wait for the disk, and a power cut can
        # cost the last moves but never the file.
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute("PRAGMA cache_size = 100")  # pages; a search of many games stays lean
        with suppress(sqlite3.OperationalError):  # another window is doing just that
            connection.execute("PRAGMA journal_mode = WAL")
    except BaseException:
        connection.close()
        raise
    return connection


def _version(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise Trouble("The file of games is from a newer version. Upgrade to read or save games.")
    return version


def _migrate(connection: sqlite3.Connection) -> None:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        version = _version(connection)  # again, since another window may have come first
        if version < 1 and connection.execute("SELECT 1 FROM sqlite_master").fetchall():
            raise sqlite3.DatabaseError("this is some other program's database")
        for migration in MIGRATIONS[max(version, 0) :]:
            for statement in migration:
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
