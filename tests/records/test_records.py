"""The store, `puzzle stats` and their arithmetic, on every platform."""

import json
import random
import sqlite3
from contextlib import suppress
from datetime import datetime, timezone

import pytest

from puzzle import Direction
from puzzle.board import Size
from puzzle.records.session import Session
from puzzle.records.stats import averages
from puzzle.records.store import Store
from tests.support.helpers import (
    LL_WINS,
    SEED_42,
    SEED_42_4X4,
    Clock,
    execute,
    new_game,
    records,
    run,
    save,
    session_with,
    slide,
    store_game,
    store_solves,
    sweep,
    unfinished,
    wander,
)

MOVES = list(Direction)


@pytest.mark.parametrize("count, dropped", [(5, 1), (12, 1), (100, 5)])
def test_an_average_drops_a_twentieth_from_each_end(count, dropped):
    times = random.Random(0).choices(range(50), k=150)
    runs = [sorted(times[end - count : end])[dropped:-dropped] for end in range(count, 151)]
    milliseconds = [time * 1000 for time in times]
    assert list(averages(milliseconds, count)) == [sum(run) / len(run) for run in runs]
    assert list(averages(times[: count - 1], count)) == []


@pytest.mark.parametrize("seed", sweep(range(5), quick=[0]))
def test_a_game_comes_back_whole_whenever_it_is_saved(seed):
    rng, game = random.Random(seed), new_game(SEED_42_4X4, "r", 2**63 - 1)
    session = Session(game.clock.now)
    for _ in range(60):
        for _ in range(rng.randint(1, 4)):
            game.clock.now.seconds += 0.25
            rng.choice([game.undo, game.redo, lambda game=game: game.slide(rng.choice(MOVES))])()
        game.clock.run(False)
        save(session, game)
        back = unfinished()
        for name in ("challenge", "board", "moves", "times"):
            assert getattr(back, name) == getattr(game, name)
        assert [move.direction for move in back.history] == [
            move.direction for move in game.history
        ]
        assert back.clock.read() == game.clock.read()
        if rng.random() < 0.2:
            session.close()
            session = Session(Clock())
            game = session.reload(session.waiting_game({}))
    session.close()


def test_a_key_writes_as_little_in_a_long_game_as_in_a_short_one(database):
    def bytes_for_ten_keys(length):
        moves = wander(SEED_42_4X4, length + 5)
        game, session = new_game(SEED_42_4X4, moves[:length]), Session(Clock())
        save(session, game)
        execute(database, "PRAGMA wal_checkpoint(TRUNCATE)")
        for letter in moves[length:]:
            save(session, slide(game, letter))
        for _ in range(5):
            game.undo()
            save(session, game)
        written = database.with_name("games.db-wal").stat().st_size
        session.close()
        return written

    assert 0 < bytes_for_ten_keys(20_000) < 2 * bytes_for_ten_keys(200) < 300_000


@pytest.mark.parametrize(
    "wanted",
    [
        {"size": "3", "seed": 5, "depth": None},
        {"size": "5x3"},
        {"depth": 3},
        {"start": SEED_42},
        {"start": SEED_42, "unranked": None},
        {"size": "3", "daily": True},
        {"size": "3", "daily": False},
        {},
    ],
)
def test_looking_for_a_waiting_game_takes_no_more_work_among_many(database, wanted):
    def work_among(doublings):
        """In SQLite's steps, with those of a move in the game that is found."""
        columns = "size, start, seed, milliseconds, solved, moves, undone, times"
        for _ in range(doublings):
            copies = f"SELECT id, {columns} FROM games WHERE seed = 1"
            execute(database, f"INSERT INTO games (turn, {columns}) {copies}")
        session, work = Session(Clock()), []
        with session.store.database.transaction() as db:
            db.set_progress_handler(lambda: work.append(1), 1)
        session.waiting_game(wanted)
        session.is_timed(Size(3, 3))
        save(session, new_game(SEED_42, "r"))
        session.close()
        execute(database, "DELETE FROM games WHERE seed IS NULL")
        execute(database, "DELETE FROM steps")
        return len(work)

    store_game(LL_WINS, "ll", seed=1)
    among_few, among_many = work_among(3), work_among(8)
    assert 0 < among_many < 1.1 * among_few


def test_the_game_played_last_is_the_latest_even_if_the_system_clock_was_set_back(monkeypatch):
    store_game(SEED_42, "r")
    monkeypatch.setattr("time.time_ns", lambda: 10**18)  # This is in 2001.
    store_game(LL_WINS, "l")
    assert str(unfinished().start) == LL_WINS
    store_game(SEED_42_4X4, "r")
    assert [game["id"] for game in records()["games"]] == [1, 2, 3]
    assert str(unfinished().start) == SEED_42_4X4


def test_a_win_with_the_clock_years_ahead_gives_no_later_game_its_date(monkeypatch):
    for board, moves, seconds in (LL_WINS, "ll", 2e9), (SEED_42, "r", 1.7e9):
        monkeypatch.setattr("time.time_ns", lambda seconds=seconds: int(seconds) * 10**9)
        store_game(board, moves)
    dates = [(game["id"], game["played"][:10]) for game in records()["games"]]
    assert dates == [(1, "2033-05-18"), (2, "2023-11-14")]


def test_saving_changes_no_game_even_if_the_stored_clock_is_ahead(database):
    game, store = new_game(LL_WINS, "l"), Store()
    store.save(game)
    execute(database, "UPDATE games SET milliseconds = 5000")
    receipt = store.save(slide(game, "l"))
    store.close()
    assert (game.clock.read(), game.times) == (0, [0, 0])
    assert (receipt.row.milliseconds, receipt.row.times) == (5000, "0 5000")


def test_only_ranked_solves_enter_the_figures():
    store_solves([30, 10, 20, 50, 40, 90])
    store_game(LL_WINS, "ll", seconds=0.1)
    store_game(SEED_42, "r", seconds=0.2, seed=42)
    result = records()
    lengths = [len(game["moves"]) for game in result["games"][:6]]
    assert {stage["games"] for stage in result["sizes"]["3"].pop("stages")} == {6}
    assert result["sizes"]["3"].pop("best_id") == 2
    assert result["sizes"]["3"] == {
        **{"solved": 7, "ranked": 6, "best_seconds": 10, "fewest_moves": min(lengths)},
        **{"best_tiles_per_second": lengths[1] / 10, "ao5": 110 / 3, "best_ao5": 30},
        **dict.fromkeys(["ao12", "best_ao12", "ao100", "best_ao100"]),
    }
    assert result["sizes"]["4"]["best_seconds"] is None
    assert result["games"][6] == {
        **{"id": 7, "board": LL_WINS, "seed": None, "moves": "LL"},
        **{"seconds": 0.1, "solved": True, "ranked": False, "times": [0, 0.1]},
        **{"depth": None, "dropped": False, "dnf": False, "played": result["games"][6]["played"]},
        "daily": False,
    }
    age = datetime.now(timezone.utc) - datetime.fromisoformat(result["games"][6]["played"])
    assert -5 < age.total_seconds() < 600
    assert json.loads(run("stats", "--json", "--size", 4).stdout)["games"] == []


def test_the_page_fits_80_columns_in_ascii_and_gives_the_files_path(database):
    store_solves([30, 10, 20, 50, 40, 90])
    store_game(SEED_42_4X4, "r", seed=2**63 - 1)
    page, path = run("stats").stdout.split("Games are kept in ")
    assert path.startswith(f"{database}\n")
    assert page.isascii() and max(map(len, page.splitlines())) <= 80
    for text in ("3x3: 6 solved, 6 ranked", "36.67", "#.####  10.00 to 1:30.00", "unfinished"):
        assert text in page
    assert "3x3" not in run("stats", "--size", 4).stdout


def test_other_sizes_are_listed_once_played():
    store_game("1 2 3/4 0 5", "l")
    store_game("1 2/0 3", "d")
    assert list(records()["sizes"]) == ["2", "3x2", "3", "4"]
    assert "3x2: 1 solved" in run("stats", "--size", "3x2").stdout
    assert "run: puzzle --size 2x3" in run("stats", "--size", "2x3").stdout


def test_a_best_is_cut_to_hundredths():
    store_solves([9.996])
    assert "9.99" in run("stats").stdout and "10.00" not in run("stats").stdout


def test_each_time_is_cut_before_it_is_averaged():
    store_solves([10.009] * 5)
    assert "current 10.00 10.00 - -" in " ".join(run("stats").stdout.split())
    assert records()["sizes"]["3"]["ao5"] == 10


def test_the_chart_on_a_terminal(start):
    store_solves([10, 45, 80])
    lines = start("stats", env={"LC_ALL": "C.UTF-8"}).ends().lines
    assert [line[11:14] for line in lines if "█" in line] == ["  █", " ▄█", "▄██"]
    assert start("stats", env={"LC_ALL": "C"}).ends().output.isascii()


def test_with_no_games_it_says_how_to_start(database):
    said = run("stats").stdout.splitlines()
    assert said == ["No games yet. To start, run: puzzle", f"Games are kept in {database}"]
    assert records()["games"] == [] and not database.parent.exists()


@pytest.mark.parametrize(
    "change",
    [
        "moves = 'oops'",
        "moves = x'ff00'",
        "moves = CAST(x'ff' AS TEXT)",
        "milliseconds = 'soon'",
        "milliseconds = -5",
        "milliseconds = 9223372036854775807",
        "revision = 'first'",
        "revision = 9223372036854775807",
        "played = 'never'",
        "played = 9223372036854775807",
        "turn = 'last'",
        "turn = 9223372036854775807",
        "daily = 'yes'",
        "size = 7",
        "size = 'x3'",
        "depth = 'deep'",
        "seed = x'01'",
        "start = 'nonsense'",
    ],
)
def test_one_bad_row_hides_no_other(database, change):
    store_game(SEED_42, "r")
    store_game(LL_WINS, "l")
    execute(database, f"UPDATE games SET {change} WHERE id = 2")
    assert str(unfinished().start) == SEED_42
    store_game(SEED_42_4X4, "r")
    assert [game["id"] for game in records()["games"]] == [1, 3]
    assert run("stats").stderr == "puzzle: left out 1 damaged game\n"


@pytest.mark.parametrize("change", ["letter = 'U'", "letter = 'x'", "time = 'x'", "game = 9"])
def test_a_game_that_breaks_the_rules_is_never_played(database, change):
    store_game(SEED_42, "r")
    store_game(LL_WINS, "l")
    execute(database, f"UPDATE steps SET {change} WHERE game = 2")
    assert str(unfinished().start) == SEED_42
    assert "missing or damaged" in run("replay", 2).stderr
    assert records()["games"][0]["moves"] == "R"


BAD_VALUES = ["'x'", "x'ff'", "-1", "0.5", "1e300", str(2**63 - 1), repr("0 " + "9" * 400)]


@pytest.mark.parametrize("value", sweep(BAD_VALUES, quick=["'x'"]), ids=lambda value: value[:9])
@pytest.mark.parametrize("is_folded", [False, True])
def test_no_value_in_any_column_stops_the_game(headless, database, value, is_folded):
    store_game(LL_WINS, "du", seed=1)
    if is_folded:  # as version 1 kept an unfinished game
        execute(database, "UPDATE games SET moves = 'DU', times = '0 1'")
    sound = database.read_bytes()
    for table in ("games", "steps"):
        for _, column, *_ in execute(database, f"PRAGMA table_info({table})"):
            database.write_bytes(sound)
            with suppress(sqlite3.IntegrityError):
                execute(database, f"UPDATE {table} SET {column} = {value}")
            assert headless("--board", LL_WINS).press("clzllv").close() == []
            assert records()["games"]


def test_a_bad_row_is_no_personal_best(database):
    store_solves([1, 20])
    execute(database, "UPDATE games SET moves = '??' WHERE id = 1")
    game = new_game(LL_WINS, "ll")
    session = session_with(game)
    session.close()
    assert session.times_of(game.start.size) == (20_000, [20_000])
