"""Games to rows, and rows to games. docs/records.rst describes the columns."""

import time
from sqlite3 import Connection

from puzzle.board import Direction
from puzzle.game import Game
from puzzle.notation import LETTERS, format_moves
from puzzle.records.database import Database
from puzzle.records.stats import Standing, Summary

# Passes over rows that are plainly bad, at a fraction of the cost of replaying each.
SOUND = """
    size IN (3, 4) AND solved IN (0, 1) AND typeof(seed) IN ('integer', 'null')
    AND typeof(played) = 'integer' AND played BETWEEN 0 AND 1e13
    AND typeof(milliseconds) = 'integer' AND milliseconds >= 0
    AND typeof(start) = 'text' AND start GLOB '[0-9]*/*' AND start NOT GLOB '*[^0-9 /]*'
    AND typeof(moves) = 'text' AND moves NOT GLOB '*[^UDLR]*' AND (moves != '' OR NOT solved)
"""

# What two windows on one game can disagree about: moves, undone and unranked.
Progress = tuple[str, str, str | None]


class Store:
    """Whatever touches the file may raise Trouble."""

    def __init__(self) -> None:
        self.database = Database()
        self._rows: dict[Game, tuple[int, Progress]] = {}  # as last read or written from here
        self._latest: Game | None = None
        self._latest_clock = (0, 0)

    def is_behind(self, game: Game) -> bool:
        if game not in self._rows or self._rows[game][1] != _progress(game):
            return True
        return not game.won and (game, _clock(game)) != (self._latest, self._latest_clock)

    def save(self, game: Game) -> None:
        row, before = self._rows.get(game, (0, ("", "", None)))
        moved = _progress(game) != before
        with self.database.use(write=True) as db:
            # A row is ours only while it is as we left it. Otherwise our moves go into a copy.
            ours = """SELECT played FROM games
                WHERE id = ? AND start = ? AND moves = ? AND undone = ? AND unranked IS ?"""
            if stored := db.execute(ours, (row, game.start, *before)).fetchone():
                # A clock that runs on in a forgotten window does not count as play.
                _write(db, row, _now(db) if moved or game is not self._latest else stored[0], game)
            else:
                known = db.execute("SELECT 1 FROM games WHERE start = ?", [game.start]).fetchone()
                if moved or not known:  # the latter, if the file was set aside
                    if known:
                        game.unrank("repeat")
                    row = _write(db, None, _now(db), game)
        self._rows[game] = row, _progress(game)
        self._latest, self._latest_clock = game, _clock(game)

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
                self._rows[game] = row, _progress(game)
                return game
        return None

    def id_of(self, game: Game) -> int:
        return self._rows[game][0]

    def standing(self, game: Game) -> Standing:
        ranked = f"""SELECT milliseconds FROM games
            WHERE size = :size AND solved = 1 AND unranked IS NULL AND {SOUND}"""
        values = {"size": game.size, "id": self.id_of(game)}
        with self.database.use() as db:
            best = db.execute(f"{ranked} AND id != :id ORDER BY milliseconds", values).fetchone()
            recent = db.execute(f"{ranked} ORDER BY played DESC LIMIT 12", values).fetchall()
        return Standing(best and best[0], [milliseconds for (milliseconds,) in reversed(recent)])

    def summaries(self) -> tuple[list[Summary], int]:
        """The games in the order that they were last played, and the number of bad rows."""
        query = f"SELECT {SOUND}, {', '.join(Summary._fields)} FROM games ORDER BY played"
        with self.database.use() as db:
            rows = db.execute(query).fetchall()
        games = [Summary._make(row[1:]) for row in rows if row[0]]
        return games, len(rows) - len(games)


def _progress(game: Game) -> Progress:
    return format_moves(game.moves), format_moves(game.undone[::-1]), game.unranked


def _clock(game: Game) -> tuple[int, int]:
    """Changes once a second, and when the clock stops."""
    return game.clock.read() // 1000, game.clock.banked


def _now(db: Connection) -> int:
    """The time in milliseconds, but later than every game, even if the clock was set back."""
    (last,) = db.execute("SELECT max(played) FROM games WHERE played < 1e13").fetchone()
    return max(time.time_ns() // 1_000_000, int(last or 0) + 1)


def _write(db: Connection, row: int | None, played: int, game: Game) -> int:
    columns = "id, played, size, start, seed, milliseconds, solved, moves, undone, unranked, times"
    facts = row, played, game.size, game.start, game.seed, game.clock.read(), game.won
    values = *facts, *_progress(game), " ".join(map(str, game.times))
    query = f"REPLACE INTO games ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
    return db.execute(query, values).lastrowid or 0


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
