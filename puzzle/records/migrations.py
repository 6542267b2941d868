"""The migrations that lead to the file's format, which docs/reference/storage.rst describes."""

import sqlite3

from puzzle.records import StoreError

# The file's user_version counts the migrations that it has had. Only ever append to this list, and
# drop no column: an open window of version 1.2 or earlier would take the file for damaged.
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
    [
        "ALTER TABLE games ADD COLUMN depth INTEGER",
        "ALTER TABLE games ADD COLUMN dropped INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD COLUMN revision INTEGER NOT NULL DEFAULT 0",
        """CREATE TABLE steps (
            game INTEGER NOT NULL,
            number INTEGER NOT NULL,
            letter TEXT NOT NULL,
            time INTEGER,
            PRIMARY KEY (game, number)
        ) WITHOUT ROWID""",
        "CREATE TABLE helped (start TEXT PRIMARY KEY) WITHOUT ROWID",
        "INSERT OR IGNORE INTO helped SELECT start FROM games WHERE unranked = 'helped'",
        """UPDATE games SET unranked = 'helped'
            WHERE NOT solved AND unranked IS NULL AND start IN helped""",
        """UPDATE games SET unranked = 'fast'
            WHERE solved = 1 AND unranked IS NULL AND length(moves) * 10 >= milliseconds""",
        "CREATE INDEX by_size ON games (size, played)",
        "CREATE INDEX by_seed ON games (seed, size, played)",
        "CREATE INDEX by_depth ON games (depth, size, played) WHERE depth IS NOT NULL",
    ],
    [
        "CREATE TABLE progress (milestone TEXT PRIMARY KEY) WITHOUT ROWID",
    ],
    [
        "ALTER TABLE games ADD COLUMN dnf INTEGER",  # Null keeps the earlier games out of DNFs.
        "CREATE INDEX at_stake ON games (size) WHERE dnf = 0",
    ],
    [
        # `played` alone cannot tell a win's local date, once the player has changed time zones.
        "ALTER TABLE games ADD COLUMN daily INTEGER NOT NULL DEFAULT 0",
        """UPDATE games SET daily = 1 WHERE solved = 1 AND depth IS NULL AND seed > 19700000
            AND seed = CAST(strftime('%Y%m%d', played / 1000, 'unixepoch', 'localtime') AS INT)""",
        "CREATE INDEX dailies ON games (seed, size) WHERE daily = 1",
    ],
    [
        # `turn` takes over the order of the games, with its indexes, and `played` is just a date.
        "ALTER TABLE games RENAME COLUMN played TO turn",
        "ALTER TABLE games ADD COLUMN played INTEGER NOT NULL DEFAULT 0",
        "UPDATE games SET played = turn",
        """UPDATE games SET daily = 1 WHERE solved = 0 AND depth IS NULL AND seed > 19700000
            AND seed = CAST(strftime('%Y%m%d', played / 1000, 'unixepoch', 'localtime') AS INT)""",
        # A daily's stars are read from `unranked`, where format 5 has 'repeat' even after help.
        """UPDATE games SET unranked = 'helped'
            WHERE daily = 1 AND unranked = 'repeat' AND start IN helped""",
        "CREATE INDEX by_kind ON games (size, daily, turn)",
    ],
]
# For each migration, a table and a column whose presence shows that a file has had the migration.
SIGNS = [
    ("games", "unranked"),
    ("games", "depth"),
    ("progress", "milestone"),
    ("games", "dnf"),
    ("games", "daily"),
    ("games", "turn"),
]


class ForeignFileError(sqlite3.DatabaseError):
    """The file is some other program's database."""


def version(connection: sqlite3.Connection) -> int:
    """The version of the file's format. A version newer than this release's is a StoreError."""
    number: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if number > len(MIGRATIONS):
        raise StoreError(
            "The file of games is from a newer version. Upgrade to read or save games."
        )
    return max(number, 0)


def migrations_had(connection: sqlite3.Connection) -> int:
    """Count a file's migrations by its columns, since a restored dump has lost its version."""
    version(connection)  # This raises an error for a newer release's file.
    query = "SELECT 1 FROM pragma_table_info(?) WHERE name = ?"
    found = [connection.execute(query, sign).fetchall() for sign in SIGNS]
    return max((number for number, rows in enumerate(found, 1) if rows), default=0)


def migrate(connection: sqlite3.Connection, up_to: int = len(MIGRATIONS)) -> None:
    """Migrate in one transaction, so that a kill or a full disk leaves the old version whole."""
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        had = migrations_had(connection)  # Another window may have migrated while we waited.
        if not had and connection.execute("SELECT 1 FROM sqlite_master").fetchall():
            raise ForeignFileError
        for migration in MIGRATIONS[had:up_to]:
            for statement in migration:
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {up_to}")
