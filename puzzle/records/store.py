"""Games to rows, and rows to games. docs/records.rst describes the columns."""

import time
from sqlite3 import Connection

from puzzle.board import Direction
from puzzle.game import Game
from puzzle.notation import LETTERS, format_moves
from puzzle.records.database import Database
from puzzle.records.stats import Summary

# Passes over rows that are plainly bad, at a fraction of the cost of replaying each.
SOUND = """
    size IN (3, 4) AND solved IN (0, 1) AND typeof(seed) IN ('integer', 'null')
    AND typeof(played) = 'integer' AND played BETWEEN 0 AND 1e13
    AND typeof(milliseconds) = 'integer' AND milliseconds >= 0
    AND typeof(start) = 'text' AND start GLOB '[0-9]*/*' AND start NOT GLOB '*[^0-9 /]*'
    AND typeof(moves) = 'text' AND moves NOT GLOB '*[^UDLR]*' AND (moves != '' OR NOT solved)
"""

Progress = tuple[str, str, str | None]


def progress(game: Game) -> Progress:
    """What two windows on one game can disagree about."""
    return format_moves(game.moves), format_moves(game.undone[::-1]), game.unranked


class Store:
    """Every method may raise Trouble."""

    def __init__(self) -> None:
        self.database = Database()
        self._rows: dict[Game, tuple[int, Progress]] = {}  # as last read or written from here
        self._latest: Game | None = None

    def save(self, game: Game) -> None:
        row, before = self._rows.get(game, (0, ("", "", None)))
        moved = progress(game) != before
        with self.database.use(write=True) as db:
            # The row is ours only while it is as we left it. Else this game becomes a copy.
            ours = """SELECT 1 FROM games
                WHERE id = ? AND start = ? AND moves = ? AND undone = ? AND unranked IS ?"""
            if not db.execute(ours, (row, game.start, *before)).fetchall():
                if not moved:
                    return
                row = _insert(db, game)
            db.execute("UPDATE games SET milliseconds = ? WHERE id = ?", (game.clock.read(), row))
            if moved or (game is not self._latest and not game.won):
                db.execute(
                    """UPDATE games SET moves = ?, undone = ?, unranked = ?, times = ?, solved = ?,
                    played = ? WHERE id = ?""",
                    (*progress(game), " ".join(map(str, game.times)), game.won, _now(db), row),
                )
        self._rows[game], self._latest = (row, progress(game)), game

    def latest(self, **wanted: int | str | None) -> Game | None:
        """The last game played that has these values in its columns. None matches any."""
        wanted = {column: value for column, value in wanted.items() if value is not None}
        where = "".join(f" AND {column} = :{column}" for column in wanted)
        columns = "id, start, seed, milliseconds, unranked, moves, undone, times"
        with self.database.use() as db:
            query = f"SELECT {columns} FROM games WHERE {SOUND} {where} ORDER BY played DESC"
            for row, *values in db.execute(query, wanted):
                try:
                    game = _rebuild(*values)
                except (ValueError, TypeError):
                    continue
                self._rows[game] = row, progress(game)
                return game
        return None

    def id_of(self, game: Game) -> int:
        return self._rows[game][0]

    def ranked_times(self, size: int) -> list[int]:
        query = """SELECT milliseconds FROM games WHERE size = ? AND solved = 1 AND unranked IS NULL
            AND typeof(milliseconds) = 'integer' AND milliseconds >= 0 ORDER BY played"""
        with self.database.use() as db:
            return [milliseconds for (milliseconds,) in db.execute(query, [size])]

    def summaries(self) -> tuple[list[Summary], int]:
        """The games in the order that they were last played, and the number of bad rows."""
        query = f"""SELECT {SOUND}, {", ".join(Summary._fields)} FROM games
            WHERE moves != '' OR undone != '' ORDER BY played"""  # a retry may have had no move
        with self.database.use() as db:
            rows = db.execute(query).fetchall()
        games = [Summary._make(row[1:]) for row in rows if row[0]]
        return games, len(rows) - len(games)


def _now(db: Connection) -> int:
    """The time in milliseconds, but later than every game, even if the clock was set back."""
    (last,) = db.execute("SELECT max(played) FROM games WHERE played < 1e13").fetchone()
    return max(time.time_ns() // 1_000_000, int(last or 0) + 1)


def _insert(db: Connection, game: Game) -> int:
    if db.execute("SELECT 1 FROM games WHERE start = ? LIMIT 1", [game.start]).fetchall():
        game.unrank("repeat")
    query = "INSERT INTO games VALUES (NULL, 0, ?, ?, ?, 0, 0, NULL, '', '', '')"
    return db.execute(query, (game.size, game.start, game.seed)).lastrowid or 0


def _rebuild(
    start: str,
    seed: int | None,
    milliseconds: int,
    unranked: str | None,
    moves: str,
    undone: str,
    times: str,
) -> Game:
    """Play the moves again, so that a row that breaks the rules is an error."""
    game = Game(start, seed)
    if not all(game.slide(Direction(LETTERS.index(letter))) for letter in moves + undone):
        raise ValueError("a move is blocked")
    for _ in undone:
        game.undo()
    game.times = list(map(int, times.split()))
    if not len(game.times) == len(game.moves) == len(moves):
        raise ValueError("the times do not match the moves")
    game.unranked = unranked
    game.clock.stop()
    game.clock.banked = milliseconds
    return game
