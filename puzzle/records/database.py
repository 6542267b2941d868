"""Opens the SQLite file, without ever harming what is in it, and recovers from trouble."""

import errno
import os
import sqlite3
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

from puzzle.records import DamagedFileError, StoreError, migrations
from puzzle.text import words

SIDE_FILES = ("-wal", "-shm", "-journal")
# SQLite's words for damage. The class of an error says too little: a folder that macOS denies
# gives the same one.
DAMAGE = ("not a database", "malformed", "no such table", "no such column")
BRIEFLY, PATIENTLY = 0.1, 3  # seconds to wait for a lock; another window holds one for far less
GLIMPSE = 0.02  # seconds, in which a few games are migrated


class Database:
    """A patient one waits out a lock or an upgrade. The game's is not, until it quits."""

    def __init__(self, report: Callable[[float], None] | None = None) -> None:
        folder = os.environ.get("PUZZLE_DATA_DIR")
        if not folder:
            from platformdirs import user_data_dir  # slow to import

            folder = user_data_dir("puzzle", appauthor=False)
        self.path = os.path.abspath(os.path.join(folder, "games.db"))
        self.is_patient, self.report = report is not None, report or (lambda done: None)
        self._connection: sqlite3.Connection | None = None
        self._file: int | None = None  # the one that was there at the last use
        self._upgrade: migrations.Upgrade | None = None
        self._has_failed = False

    @contextmanager
    def use(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        """A connection, within one transaction. Any failure is a StoreError."""
        try:
            if (file := _identity(self.path)) != self._file:  # another window has set it aside
                self.close()
                self._file = file
            connection = self._open() if write else self._for_reading()
            with connection if connection is self._connection else closing(connection):
                connection.execute(f"PRAGMA busy_timeout = {self._timeout * 1000:.0f}")
                connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield connection  # leaving the block commits, or rolls back
            self._has_failed = False
        except (sqlite3.Error, OSError) as error:
            self.close()
            self._has_failed = True
            if _is_damage(error):
                raise self._set_aside() from None
            cause = error.strerror if isinstance(error, OSError) else error
            raise StoreError(f"Cannot {'save' if write else 'read'} games: {cause}.") from None

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    @property
    def _timeout(self) -> float:
        if self.is_patient:
            return PATIENTLY
        return 0 if self._has_failed else BRIEFLY  # so that a lasting lock delays one move only

    def _for_reading(self) -> sqlite3.Connection:
        if self._file is not None:  # looking creates nothing
            with suppress(sqlite3.OperationalError, PermissionError):
                return self._open()
        return self._copy()

    def _open(self) -> sqlite3.Connection:
        """The lasting connection, to a file that can be written and has the latest format."""
        if self._connection:
            return self._connection
        self._await_upgrade()
        self._allow_writing()
        connection = _connect(self.path, self._timeout)
        try:
            if (version := migrations.version(connection)) == 0:
                migrations.migrate(connection)
            elif version < len(migrations.MIGRATIONS):
                self._upgrade = migrations.Upgrade(self.path, PATIENTLY)
                self._await_upgrade(GLIMPSE)
            # With a write-ahead log, a commit need not wait for the disk, and a power cut can
            # cost the last moves but never the file.
            connection.execute("PRAGMA synchronous = NORMAL")
            connection.execute("PRAGMA cache_size = 100")  # pages; a long search stays lean
            with suppress(sqlite3.OperationalError):  # another window is doing just that
                connection.execute("PRAGMA journal_mode = WAL")
        except BaseException:
            connection.close()
            raise
        self._connection, self._file = connection, _identity(self.path)
        return connection

    def _await_upgrade(self, seconds: float = 0) -> None:
        if (upgrade := self._upgrade) is None:
            return
        upgrade.join(seconds)
        while upgrade.is_alive():
            if not self.is_patient:
                raise StoreError(f"{words.UPGRADING} {words.progress(upgrade.done)}")
            self.report(upgrade.done)
            upgrade.join(GLIMPSE)
        self._upgrade = None
        if upgrade.error:
            raise upgrade.error
        self.report(1)

    def _allow_writing(self) -> None:
        """SQLite gives its side files the mode that the main file had, and never takes it back."""
        os.makedirs(os.path.dirname(self.path), exist_ok=True)
        if self._file is None:
            return
        if not os.access(self.path, os.W_OK):
            raise PermissionError(errno.EACCES, "the file is read-only")
        for suffix in SIDE_FILES:
            if not os.access(self.path + suffix, os.W_OK):
                with suppress(OSError):
                    os.chmod(self.path + suffix, stat.S_IMODE(os.stat(self.path).st_mode))

    def _copy(self) -> sqlite3.Connection:
        """The games in memory, where there is no file yet or none that can be written."""
        copy = _connect(":memory:", 0)
        if self._file is not None:
            from pathlib import Path

            # "Immutable" needs no side files, so it works on a full disk, but it misses the log.
            log = Path(self.path + "-wal")
            mode = "mode=ro" if log.exists() and log.stat().st_size else "immutable=1"
            with closing(_connect(f"{Path(self.path).as_uri()}?{mode}", self._timeout)) as source:
                source.execute("BEGIN")
                migrations.version(source)  # fails on a lock, for which backup would wait for ever
                source.backup(copy)
        migrations.migrate(copy)
        return copy

    def _set_aside(self) -> StoreError:
        aside = f"{self.path}.damaged-{time.time_ns()}"
        try:
            if self._file is None or _identity(self.path) == self._file:  # else it is a new one
                for suffix in (*SIDE_FILES, ""):
                    with suppress(FileNotFoundError):
                        os.rename(self.path + suffix, aside + suffix)
        except OSError as error:
            cause = error.strerror
            return StoreError(f"The file of games is damaged, and cannot be set aside: {cause}.")
        name = os.path.basename(aside)
        return DamagedFileError(f"The file of games was damaged. It is set aside as {name}.")


def _connect(name: str, timeout: float) -> sqlite3.Connection:
    is_uri = name.startswith("file:")
    connection = sqlite3.connect(name, timeout=timeout, isolation_level=None, uri=is_uri)
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


def _identity(path: str) -> int | None:
    """None only if there truly is no file. A folder that cannot be read is an error."""
    try:
        return os.stat(path).st_ino
    except FileNotFoundError:
        return None


def _is_damage(error: Exception) -> bool:
    return isinstance(error, sqlite3.Error) and any(phrase in str(error) for phrase in DAMAGE)
