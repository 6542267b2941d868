"""The store, `puzzle stats` and their arithmetic, on every platform."""

import json
import random
import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest

from puzzle.game import Game
from puzzle.records import database as opening
from puzzle.records.stats import averages
from puzzle.session import Session
from tests.helpers import (
    LL_WINS,
    ROOT,
    SEED_42,
    SEED_42_4X4,
    SOLVED_3,
    after,
    posix_only,
    records,
    run,
    slide,
    store_game,
    store_solves,
)


def execute(database, statement):
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


@contextmanager
def sitting(board=SOLVED_3):
    session = Session(Game(board))
    with closing(session.store.database):
        yield session


def unfinished():
    with sitting() as session:
        session.offer()
        return session.offered


@pytest.mark.parametrize("count, dropped", [(5, 1), (12, 1), (100, 5)])
def test_an_average_drops_a_twentieth_from_each_end(count, dropped):
    times = random.Random(0).choices(range(50), k=150)
    runs = [sorted(times[end - count : end])[dropped:-dropped] for end in range(count, 151)]
    assert averages(times, count) == [sum(run) / len(run) for run in runs]
    assert averages(times[: count - 1], count) == []


def test_a_game_comes_back_whole():
    game = slide(Game(SEED_42_4X4, 2**63 - 1), "rrdd")
    game.undo(), game.undo(), game.clock.stop()
    game.times, game.clock.banked = [0, 700], 1234
    with sitting() as session:
        session.switch_to(game)
        session.save()
    back = unfinished()
    for name in ("start", "seed", "tiles", "moves", "times", "undone", "unranked"):
        assert getattr(back, name) == getattr(game, name)
    assert back.clock.read() == 1234


def test_only_ranked_solves_enter_the_figures():
    store_solves([30, 10, 20, 50, 40, 90])
    store_game(LL_WINS, "ll", seconds=0.1)
    store_game(SEED_42, "r", seconds=0.2, seed=42)
    result = records()
    lengths = [len(game["moves"]) for game in result["games"][:6]]
    assert result["sizes"]["3"] == {
        **{"solved": 7, "ranked": 6, "best_seconds": 10, "fewest_moves": min(lengths)},
        **{"best_tiles_per_second": lengths[1] / 10, "ao5": 110 / 3, "best_ao5": 30},
        **dict.fromkeys(["ao12", "best_ao12", "ao100", "best_ao100"]),
    }
    assert result["sizes"]["4"]["best_seconds"] is None
    assert result["games"][6] == {
        **{"id": 7, "board": LL_WINS, "seed": None, "moves": "LL"},
        **{"seconds": 0.1, "solved": True, "ranked": False},
    }
    assert json.loads(run("stats", "--json", "--size", 4).stdout)["games"] == []


def test_the_page_fits_80_columns_in_ascii():
    store_solves([30, 10, 20, 50, 40, 90])
    store_game(SEED_42_4X4, "r", seed=2**63 - 1)
    page = run("stats").stdout
    assert page.isascii() and max(map(len, page.splitlines())) <= 80
    for text in ("3x3: 6 solved, 6 ranked", "36.67", ".__:.#  10.00 to 1:30.00", "unfinished"):
        assert text in page
    assert "3x3" not in run("stats", "--size", 4).stdout


def test_the_sparkline_on_a_terminal(start):
    store_solves([10, 45, 80])
    start("stats", env={"LC_ALL": "C.UTF-8"}).ends().sees("▁▅█")
    assert start("stats", env={"LC_ALL": "C"}).ends().output.isascii()


def test_with_no_games_it_says_how_to_start(database):
    assert run("stats").stdout == "No games yet. To start, run: puzzle\n"
    assert records()["games"] == [] and not database.parent.exists()


@pytest.mark.parametrize(
    "change",
    [
        "moves = 'oops'",
        "moves = x'ff00'",
        "moves = CAST(x'ff' AS TEXT)",
        "milliseconds = 'soon'",
        "milliseconds = -5",
        "played = 'never'",
        "played = 9223372036854775807",
        "size = 7",
        "seed = x'01'",
        "start = 'nonsense'",
    ],
)
def test_one_bad_row_hides_no_other(database, change):
    store_game(SEED_42, "r")
    store_game(LL_WINS, "l")
    execute(database, f"UPDATE games SET {change} WHERE id = 2")
    assert unfinished().start == SEED_42
    store_game(SEED_42_4X4, "r")
    assert [game["id"] for game in records()["games"]] == [1, 3]
    assert run("stats").stderr == "puzzle: left out 1 damaged game\n"


@pytest.mark.parametrize("change", ["moves = 'U'", "times = ''", "times = 'x'", "undone = 'RRR'"])
def test_a_row_that_breaks_the_rules_is_never_played(database, change):
    store_game(SEED_42, "r")
    store_game(LL_WINS, "l")
    execute(database, f"UPDATE games SET {change} WHERE id = 2")
    assert unfinished().start == SEED_42
    assert "missing or damaged" in run("replay", 2).stderr


@pytest.mark.parametrize("damage", ["garbage", "truncated", "no table", "foreign"])
def test_a_damaged_file_is_set_aside_whole(database, damage):
    store_game(LL_WINS, "ll")
    if damage in ("no table", "foreign"):
        execute(database, "ALTER TABLE games RENAME TO recipes")
        execute(database, f"PRAGMA user_version = {int(damage == 'no table')}")
    else:
        database.write_bytes(b"?" * 9000 if damage == "garbage" else database.read_bytes()[:5000])
    before, result = database.read_bytes(), run("stats")
    (aside,) = database.parent.glob("*damaged*")
    assert aside.read_bytes() == before and aside.name in result.stderr
    assert result.returncode == 1 and records()["games"] == []


@posix_only
def test_a_window_follows_when_another_has_set_the_file_aside(database):
    with sitting(SEED_42) as session:
        slide(session.game, "r")
        session.save()
        for file in list(database.parent.iterdir()):
            file.rename(file.with_name("aside-" + file.name))
        store_game(LL_WINS, "ll")
        session.game.clock.banked += 1000
        session.rest()
    assert [game["moves"] for game in records()["games"]] == ["LL", "R"]


def test_a_bad_row_is_no_personal_best(database):
    store_solves([1, 20])
    execute(database, "UPDATE games SET moves = '??' WHERE id = 1")
    with sitting(LL_WINS) as session:
        slide(session.game, "ll")
        session.save()
        assert session.standings[session.game] == (20_000, [20_000])


def test_a_file_from_a_newer_version_is_left_untouched(database):
    store_game(SEED_42, "r")
    execute(database, "PRAGMA user_version = 99")
    before = database.read_bytes()
    with sitting(LL_WINS) as session:
        for move, notice in [("l", "The file of games is from a newer version"), ("d", "")]:
            session.notice = ""
            slide(session.game, move)
            session.save()
            assert session.notice.partition(".")[0] == notice
    assert "newer version" in run("stats").stderr
    assert [file.read_bytes() for file in database.parent.iterdir()] == [before]


@pytest.fixture
def version_1(database):
    """Written by the first release. Every later one must open it: never remake this file."""
    database.parent.mkdir()
    shutil.copyfile(ROOT / "tests" / "games-v1.db", database)


def test_the_version_1_file_opens_whole(version_1):
    assert [tuple(game.values()) for game in records()["games"]] == [
        (1, SEED_42, 42, "RLDRDRULLDRUURDDLURULL", 12.5, True, True),
        (2, LL_WINS, None, "LL", 0.4, True, False),
        (3, SEED_42_4X4, 42, "RRD", 65.0, False, False),
    ]
    game = unfinished()
    assert (game.times, game.undone, game.unranked) == ([0, 900, 2000], [3, 1], "helped")
    assert after(SEED_42, run("replay", 1).stdout.split("Moves: ")[1].split()[0]) == SOLVED_3


def test_a_migration_is_all_or_nothing(version_1, database, monkeypatch):
    steps = ["ALTER TABLE games ADD COLUMN note TEXT", "this step fails"]
    monkeypatch.setattr(opening, "MIGRATIONS", [*opening.MIGRATIONS, steps])
    assert unfinished() is None
    assert execute(database, "PRAGMA user_version") == [(1,)]
    steps.pop()
    assert unfinished().start == SEED_42_4X4
    assert execute(database, "SELECT count(*) FROM games WHERE note IS NULL") == [(3,)]
