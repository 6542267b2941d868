"""Opens the SQLite file, without ever harming what is in it, and recovers from trouble."""

import errno
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from traceback import clear_frames

from puzzle.records import DamagedFileError, StoreError, data_file, data_folder, migrations, rescue

SIDE_FILES = ("-wal", "-shm", "-journal")
# The seconds to wait for a lock. Another window holds its lock for far less than either.
SHORT_TIMEOUT, LONG_TIMEOUT = 0.1, 3
RESCUE_PAUSE = 30  # seconds before a failed rescue is retried in play, as it reads every game


class Database:
    """The file of games.

    With `waits_for_locks`, a lock is given the long timeout. That suits a command, and the game
    on quitting. In play, a wait would hold up the keys, so the timeout is short.
    """

    def __init__(self, waits_for_locks: bool) -> None:
        self.path = data_file("games.db")
        self.waits_for_locks = waits_for_locks
        self._connection: sqlite3.Connection | None = None
        self._copied: sqlite3.Connection | None = None  # for reads, while the file cannot be opened
        self._inode: int | None = None  # of the file that was there at the last use
        self._has_failed = False
        self._rescue_failure = ""  # the message of the last rescue that failed
        self._next_rescue = 0.0  # by time.monotonic

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        """Leaving the block commits, or rolls back. Any failure is a StoreError."""
        try:
            if (inode := _inode_of(self.path)) != self._inode:  # Another window replaced the file.
                self.close()
                self._inode = inode
            connection = self._open() if write else self._for_reading()
            with connection:
                connection.execute(f"PRAGMA busy_timeout = {self._timeout * 1000:.0f}")
                connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                # While we waited for the lock, its holder may have set the file aside as damaged.
                if write and _inode_of(self.path) != self._inode:
                    raise sqlite3.OperationalError("another window has replaced the file")
                migrations.version(connection)  # A newer release may have migrated the file.
                yield connection
            if write:  # A read gets past a lock, and so does not show that the lock is gone.
                self._has_failed = False
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            # A cursor in a failed call's variables would hold the file open, even after `close`,
            # and Windows cannot set an open file aside.
            clear_frames(error.__traceback__)
            self.close()
            self._has_failed = True
            if rescue.is_damage(error):
                raise self._replace_damaged() from None
            verb = "save" if write else "read"
            raise StoreError(f"Cannot {verb} games: {_cause(error)}.") from None

    def close(self) -> None:
        for connection in filter(None, [self._connection, self._copied]):
            connection.close()
        self._connection = self._copied = None

    @property
    def _timeout(self) -> float:
        if self.waits_for_locks:
            return LONG_TIMEOUT
        return 0 if self._has_failed else SHORT_TIMEOUT  # A lasting lock delays one move only.

    def _for_reading(self) -> sqlite3.Connection:
        if self._inode is not None:  # Reading must not create a file.
            with suppress(sqlite3.OperationalError, PermissionError):
                return self._open()
        self._copied = self._copied or self._copy()
        return self._copied

    def _open(self) -> sqlite3.Connection:
        """Return the shared connection. On first use, create or migrate the file."""
        if self._connection:
            return self._connection
        self._allow_writing()
        connection = _connect(self.path, self._timeout)
        try:
            if migrations.version(connection) < len(migrations.MIGRATIONS):
                migrations.migrate(connection)
            # With a write-ahead log, a commit need not wait for the disk, and a power cut can
            # cost the last moves but never the file.
            with suppress(sqlite3.OperationalError):  # Another window may be switching to WAL.
                connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = NORMAL")
            connection.execute("PRAGMA cache_size = 100")  # These few pages keep memory flat.
        except BaseException:
            connection.close()
            raise
        self.close()  # Any copy is out of date from now on.
        self._connection = connection
        self._inode = _inode_of(self.path)
        return connection

    def _allow_writing(self) -> None:
        os.makedirs(data_folder(), exist_ok=True)
        if self._inode is None:
            return
        if not os.access(self.path, os.W_OK):
            raise PermissionError(errno.EACCES, "the file is read-only")
        # Reading a read-only file that has a log creates a read-only index of that log, which
        # would block every save even after the file is made writable again.
        if not os.access(self.path + "-shm", os.W_OK):
            with suppress(OSError):
                os.chmod(self.path + "-shm", os.stat(self.path).st_mode)

    def _copy(self) -> sqlite3.Connection:
        """Return an in-memory copy of the games, for a missing or unwritable file."""
        copy = _connect(":memory:", 0)
        if self._inode is not None:
            # immutable=1 needs no side files, so it works on a full disk, but it ignores the log.
            log = Path(self.path + "-wal")
            mode = "mode=ro" if log.exists() and log.stat().st_size else "immutable=1"
            with closing(_connect(f"{Path(self.path).as_uri()}?{mode}", self._timeout)) as source:
                source.execute("BEGIN")
                migrations.version(source)  # This fails on a lock, where backup would hang.
                source.backup(copy)
        migrations.migrate(copy)
        return copy

    def _replace_damaged(self) -> StoreError:
        """Replace the file by a new one with all that can be read. Return the error to report.

        The old file moves only once the new file is complete, so a copy that fails changes nothing.
        """
        if time.monotonic() < self._next_rescue and not self.waits_for_locks:
            return StoreError(self._rescue_failure)
        stamp = time.time_ns()
        aside, rescued = f"{self.path}.damaged-{stamp}", f"{self.path}.rescued-{stamp}"
        try:
            with (
                closing(_connect(rescued, 0)) as new,
                closing(_connect(self.path, self._timeout)) as damaged,
            ):
                os.chmod(rescued, os.stat(self.path).st_mode)  # A private file stays private.
                new.execute("PRAGMA fullfsync = ON")
                count = rescue.copy_readable(damaged, new)
            if self._inode not in (None, _inode_of(self.path)):
                return StoreError("The file of games was damaged, and another window replaced it.")
            for suffix in (*SIDE_FILES, ""):
                with suppress(FileNotFoundError):
                    os.rename(self.path + suffix, aside + suffix)
            os.rename(rescued, self.path)
        except (sqlite3.Error, OSError) as error:
            message = f"The file of games is damaged, and cannot be set aside: {_cause(error)}."
            self._rescue_failure = message
            self._next_rescue = time.monotonic() + RESCUE_PAUSE
            return StoreError(message)
        finally:
            with suppress(OSError):
                os.remove(rescued)
        return DamagedFileError(os.path.basename(aside), count)


def _connect(name: str, timeout: float) -> sqlite3.Connection:
    is_uri = name.startswith("file:")
    connection = sqlite3.connect(name, timeout=timeout, isolation_level=None, uri=is_uri)
    connection.text_factory = partial(str, errors="replace")  # Bad bytes spoil only their own row.
    # On macOS, a plain fsync leaves the data in the drive's cache, which a power cut empties.
    connection.execute("PRAGMA checkpoint_fullfsync = ON")
    return connection


def _inode_of(path: str) -> int | None:
    """Return None only if there is no file. A folder that cannot be read raises OSError."""
    try:
        return os.stat(path).st_ino
    except FileNotFoundError:
        return None


def _cause(error: Exception) -> object:
    return error.strerror if isinstance(error, OSError) else error
