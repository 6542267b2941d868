"""Games to rows, and rows to games. docs/records.rst describes the tables.

An unfinished game has a row in `steps` for each move, so that a key writes as little
in a long game as in a short one. The win folds them into the game's own row.
"""

from __future__ import annotations

import time
from collections import namedtuple
from collections.abc import Iterator
from sqlite3 import Connection

from puzzle.board import SIDES, Size
from puzzle.clock import Now, Stopwatch
from puzzle.game import Challenge, Game
from puzzle.records.ranking import Past
from puzzle.records.stats import Standing, Summary
from puzzle.text.moves import DIRECTIONS, format_moves
from puzzle.text.notation import format_size, parse_board

SIZES = {format_size(size): size for size in (Size(w, h) for w in SIDES for h in SIDES)}

# Passes over rows that are plainly bad, at a fraction of the cost of replaying each. A + keeps
# SQLite from picking that column's index. 1e13 milliseconds is the year 2286.
SOUND = f"""
    +size IN ({", ".join(name if name.isdigit() else repr(name) for name in SIZES)})
    AND +solved IN (0, 1) AND typeof(seed) IN ('integer', 'null')
    AND typeof(depth) IN ('integer', 'null')
    AND typeof(played) = 'integer' AND +played BETWEEN 0 AND 1e13
    AND typeof(milliseconds) = 'integer' AND +milliseconds BETWEEN 0 AND 1e13
    AND typeof(revision) = 'integer' AND revision BETWEEN 0 AND 1e13
    AND typeof(start) = 'text' AND +start GLOB '[0-9]*/*' AND start NOT GLOB '*[^0-9 /]*'
    AND length(start) - length(replace(start, '/', '')) + 1
        = CAST(substr(size, instr(size, 'x') + 1) AS INTEGER)
    AND typeof(moves) = 'text' AND ltrim(moves, 'UDLR') = '' AND (moves != '' OR NOT solved)
"""

# What a window holds for a game that it has read or written. The row's revision rises with
# every move, so another window's moves show. `edits` counts those of game.edits that are stored.
# A window of version 1 raises no revision, but its moves show in the folded moves and undone.
Receipt = namedtuple("Receipt", "id revision edits folded")
UNSAVED = Receipt(None, 0, 0, ("", ""))
Row = namedtuple("Row", "id revision played milliseconds unranked dropped is_folded")


def claim(db: Connection, game: Game, receipt: Receipt) -> Row | None:
    """The game's row, if it is as this window left it."""
    query = """SELECT id, revision, played, milliseconds, unranked, dropped, moves || undone != ''
        FROM games WHERE id = ? AND revision = ? AND start = ? AND moves = ? AND undone = ?"""
    values = receipt.id, receipt.revision, str(game.start), *receipt.folded
    found = db.execute(query, values).fetchone()
    return Row(*found) if found else None


def past(db: Connection, game: Game, row: Row | None) -> Past:
    query = """SELECT
        EXISTS (SELECT 1 FROM games WHERE start = :start AND id < coalesce(:id, 1e19)),
        EXISTS (SELECT 1 FROM helped WHERE start = :start)"""
    facts = db.execute(query, {"start": str(game.start), "id": row and row.id}).fetchone()
    return Past(row and row.unranked, *facts)


def note_help(db: Connection, start: str) -> None:
    """Attempts that are already stored learn of it at once, as they may never be saved again."""
    db.execute("INSERT OR IGNORE INTO helped VALUES (?)", [start])
    unwon = "start = ? AND NOT solved AND unranked IS NULL"
    db.execute(f"UPDATE games SET unranked = 'helped' WHERE {unwon}", [start])


def write(db: Connection, game: Game, row: Row | None, edits: int, unranked: str | None) -> Receipt:
    """Bring the game's row up to date from this many edits, or give the game a new row."""
    changed = game.edits[edits:]
    if row is None or (row.is_folded and changed):  # version 1 folded unfinished games too
        changed = game.edits
    if row is None:
        row = _insert(db, game)
    revision = row.revision + bool(changed)
    query = "UPDATE games SET revision = ?, milliseconds = ?, solved = ?, unranked = ? WHERE id = ?"
    db.execute(query, (revision, game.clock.read(), game.won, unranked, row.id))
    if changed:
        _mark_played(db, row, exactly=game.won)
        if game.won:
            _fold(db, row.id, format_moves(game.moves), " ".join(map(str, game.times)))
        else:
            if row.is_folded:
                _fold(db, row.id, "", "")
            _write_steps(db, row.id, game, range(min(changed), max(changed) + 1))
    folded = db.execute("SELECT moves, undone FROM games WHERE id = ?", [row.id]).fetchone()
    return Receipt(row.id, revision, len(game.edits), folded)


def _insert(db: Connection, game: Game) -> Row:
    query = """INSERT INTO games (size, start, seed, depth, played, milliseconds, solved,
        moves, undone, times) VALUES (?, ?, ?, ?, 0, 0, 0, '', '', '')"""
    values = (
        format_size(game.start.size),
        str(game.start),
        game.challenge.seed,
        game.challenge.depth,
    )
    return Row(db.execute(query, values).lastrowid, 0, 0, 0, None, False, False)


def _mark_played(db: Connection, row: Row, exactly: bool) -> None:
    """Make it the latest game, even if the system's clock was set back.

    Several indexes hold this time, so it is rewritten once a second and not for every key.
    """
    (last,) = db.execute("SELECT max(played) FROM games WHERE played < 1e13").fetchone()
    now = time.time_ns() // 1_000_000
    if exactly or row.played < max(last, now - 1000):
        db.execute("UPDATE games SET played = ? WHERE id = ?", (max(now, int(last) + 1), row.id))


def _fold(db: Connection, number: int, moves: str, times: str) -> None:
    query = "UPDATE games SET moves = ?, undone = '', times = ? WHERE id = ?"
    db.execute(query, (moves, times, number))
    db.execute("DELETE FROM steps WHERE game = ?", [number])


def _write_steps(db: Connection, number: int, game: Game, indices: range) -> None:
    """An undone move keeps its place, and loses its time."""
    made, known = len(game.moves), len(game.moves) + len(game.undone)
    for index in range(indices.start, min(indices.stop, known)):
        move = game.moves[index] if index < made else game.undone[made - index - 1]
        clock = game.times[index] if index < made else None
        db.execute("REPLACE INTO steps VALUES (?, ?, ?, ?)", (number, index, move.letter, clock))
    db.execute("DELETE FROM steps WHERE game = ? AND number >= ?", (number, known))


def holds(db: Connection, number: int) -> bool:
    return bool(db.execute("SELECT 1 FROM games WHERE id = ?", [number]).fetchone())


def drop(db: Connection, number: int, dropped: bool) -> None:
    db.execute("UPDATE games SET dropped = ? WHERE id = ?", (dropped, number))


def latest(db: Connection, now: Now, **wanted: int | str | None) -> tuple[Game, Receipt] | None:
    return next(_games(db, now, wanted), None)


def to_continue(
    db: Connection, now: Now, **wanted: int | str | None
) -> tuple[Game, Receipt] | None:
    """The game played last, if it is unfinished.

    One whose moves are all undone may be a slip, so it gives way to an unfinished one before it.
    """
    all_undone = None
    for game, receipt in _games(db, now, wanted):
        if game.won:
            break
        if game.moves:
            return game, receipt
        all_undone = all_undone or (game, receipt)
    return all_undone


def _games(
    db: Connection, now: Now, wanted: dict[str, int | str | None]
) -> Iterator[tuple[Game, Receipt]]:
    """The sound games that have these values in their columns, the latest first."""
    where = "".join(
        f" AND {column} {'IS' if value is None else '='} :{column}"
        for column, value in wanted.items()
    )
    query = f"""SELECT id, revision, start, seed, depth, milliseconds, moves, undone, times
        FROM games WHERE {SOUND} {where} ORDER BY played DESC"""
    for number, revision, start, seed, depth, clock, *history in db.execute(query, wanted):
        try:
            game = Game(Challenge(parse_board(start), seed, depth), now)
            _replay(game, *(history if any(history[:2]) else _read_steps(db, number)))
        except (ValueError, TypeError, KeyError):
            continue
        game.clock = Stopwatch(now, clock)
        yield game, Receipt(number, revision, len(game.edits), history[:2])


def _read_steps(db: Connection, number: int) -> tuple[str, str, str]:
    """The moves, the undone moves and the times, as a folded row has them."""
    query = "SELECT CAST(letter AS TEXT), time FROM steps WHERE game = ? ORDER BY number"
    steps = db.execute(query, [number]).fetchall()
    letters = "".join(letter for letter, _ in steps)
    times = [str(time) for _, time in steps if time is not None]
    return letters[: len(times)], letters[len(times) :], " ".join(times)


def _replay(game: Game, moves: str, undone: str, times: str) -> None:
    """Play the moves again, so that a row that breaks the rules is an error."""
    if not all(not game.won and game.slide(DIRECTIONS[letter]) for letter in moves + undone):
        raise ValueError("a move is blocked")
    for _ in undone:
        game.undo()
    game.times = parse_times(times)
    if not game.started or len(game.times) != len(game.moves):
        raise ValueError("the times do not match the moves")


def parse_times(text: str) -> list[int]:
    """Read the column `times`. If it is damaged, that is a ValueError."""
    times = [int(word) for word in str(text).split()]
    if not all(0 <= each <= 1e13 for each in times):
        raise ValueError("a time is out of range")
    return times


def standing(db: Connection, size: Size, number: int) -> Standing:
    ranked = f"""SELECT milliseconds FROM games
        WHERE size = :size AND solved = 1 AND unranked IS NULL AND NOT dropped AND {SOUND}"""
    values = {"size": format_size(size), "id": number}
    best = db.execute(f"{ranked} AND id != :id ORDER BY milliseconds", values).fetchone()
    recent = db.execute(f"{ranked} ORDER BY played DESC LIMIT 12", values).fetchall()
    return Standing(best and best[0], [milliseconds for (milliseconds,) in reversed(recent)])


def summaries(db: Connection, with_times: bool) -> tuple[list[Summary], int]:
    """The games in the order that they were last played, and the number of bad rows."""
    query = f"""SELECT {SOUND}, id, CAST(size AS TEXT), moves, {"times" if with_times else "''"},
        played, start, seed, depth, milliseconds, solved, unranked, dropped
        FROM games ORDER BY played"""
    games, bad_rows = [], 0
    for is_sound, number, size, moves, times, *facts in db.execute(query):
        if is_sound and not moves:
            moves, _, times = _read_steps(db, number)
            is_sound = not moves.strip("UDLR")
        if is_sound:
            games.append(Summary(number, SIZES[size], moves, times, *facts))
        else:
            bad_rows += 1
    return games, bad_rows
