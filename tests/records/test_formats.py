"""Every stored format opens whole. Releases wrote the files here: never remake one."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import datetime

import pytest

from puzzle.records.migrations import MIGRATIONS
from tests.support.helpers import (
    LL_WINS,
    ROOT,
    SEED_42,
    SEED_42_4X4,
    after,
    dnfs,
    execute,
    learners_session,
    locked,
    obeying_permissions,
    on_a_full_disk,
    posix_only,
    records,
    run,
    run_process,
    stored_milestones,
)

VERSION_1 = [
    (1, SEED_42, 42, "RLDRDRULLDRUURDDLURULL", 12.5, True, True),
    (2, LL_WINS, None, "LL", 0.4, True, False),
    (3, SEED_42_4X4, 42, "RRD", 65.0, False, False),
]


@pytest.fixture
def install(database):
    def install(name):
        database.parent.mkdir()
        for file in (ROOT / "tests").glob(f"{name}.db*"):
            shutil.copyfile(file, database.with_name(file.name.replace(name, "games")))

    return install


def facts():
    return [tuple(game.values())[:7] for game in records()["games"]]


def test_version_1_opens_whole_and_can_be_continued(install, headless, database):
    install("games-v1")
    window = headless().press("c").sees("Moves 3", "1:05").press("yy")
    window.sees_board(after(SEED_42_4X4, "rrddr")).press("zz", seconds=0).close()
    assert facts() == [*VERSION_1[:2], (*VERSION_1[2][:4], 65.2, False, False)]
    assert records()["games"][2]["times"] == [0, 0.9, 2]
    headless().press("cyy").sees("Moves 5")
    assert "2 moves" in run("replay", 2).stdout
    assert execute(database, "PRAGMA user_version") == [(6,)]


def test_a_log_that_version_1_left_unmerged_is_not_lost(install):
    """1.0.0 was killed after a win in one burst of keys, and three moves of a second game."""
    install("games-v1-log")
    assert [game[1:4] + game[5:] for game in facts()] == [
        (SEED_42, 42, "DRDRULLDRUURDDLURULL", True, False),
        (SEED_42_4X4, 42, "RRD", False, True),
    ]


def test_version_2_opens_whole(install, headless):
    install("games-v2")
    games = records()["games"]
    assert facts() == [
        (1, SEED_42, 42, "DRDRULLDRUURDDLURULL", 9.5, True, True),
        (2, "6 3 2/8 5 0/4 7 1", 1, games[1]["moves"], games[1]["seconds"], True, False),
        (3, "7 1 2/8 5 3/0 4 6", 1, "L", 0, False, False),
        (4, "1 6 4 10 11/7 13 8 2 9/14 12 5 3 0", 42, "RR", 1.5, False, True),
    ]
    assert (games[1]["dropped"], games[2]["depth"], games[3]["times"]) == (True, 12, [0, 0.5])
    headless().press("cy").sees("Moves 3")
    headless("--size", 2, "--seed", 1).press(" udlr")  # which had a hint, and no move
    assert records()["games"][-1]["ranked"] is False


def test_version_3_opens_whole(install, headless):
    install("games-v3")
    assert facts() == [
        (1, SEED_42, 42, "DRDRULLDRUURDDLURULL", 9.5, True, True),
        (2, SEED_42_4X4, 42, "RR", 1.5, False, True),
    ]
    headless().press("cye").sees("Moves 3")
    with closing(learners_session()) as session:
        progress = session.progress
    assert list(map(progress.has_passed, [1, 2, 3])) == [True, True, False]
    assert list(map(progress.knows, ["walk", "row pair", "column pair"])) == [True, True, False]
    progress.note_shown("column pair")
    assert progress.knows("column pair")


def test_version_4_opens_whole(install, headless):
    install("games-v4")
    assert facts() == [
        (1, SEED_42, 42, "DRDRULLDRUURDDLURULL", 9.5, True, True),
        (2, "6 3 2/8 5 0/4 7 1", 1, "D", 0, False, True),
        (3, "0 5 3/2 1 6/7 8 4", 2, "UDLR", 1.5, False, False),
        (4, "4 8 5/7 1 2/3 6 0", 3, "DRURDLDLUURDDLUURDRDLLURUL", 13.5, True, False),
        (5, SEED_42_4X4, 42, "RR", 1.5, False, True),
    ]
    assert dnfs() == [2, 4] and stored_milestones() == {"lesson 1 passed"}
    run("stats", "--restore", 3)
    headless().press("cy").sees("Moves 3").press("hh")
    assert dnfs() == [2, 3, 4]  # With no 4x4 solve, the game that was at stake becomes no DNF.


def test_version_5_opens_whole(install, database):
    install("games-v5")
    assert [game[2:3] + game[4:] for game in facts()] == [
        (42, 9.5, True, True),
        (20261229, 12.0, True, True),
        (20261228, 13.0, True, True),
        (42, 1.5, False, True),
    ]
    assert execute(database, "SELECT id FROM games WHERE daily") == [(2,)]
    assert stored_milestones() == {"lesson 1 passed"}


@pytest.mark.parametrize("had_help, ending", [(False, "not ranked"), (True, "with help")])
def test_an_earlier_daily_keeps_its_day_and_its_help(
    install, database, headless, set_time, had_help, ending
):
    install("games-v5")
    execute(database, "UPDATE games SET unranked = 'repeat' WHERE id = 2")
    execute(database, f"INSERT INTO helped SELECT start FROM games WHERE id = 2 AND {had_help:d}")
    headless().choose("Daily").sees("[29]", "Streak 1 day", f"in 12.00s, {ending}")


def test_version_6_opens_whole(install, headless):
    """The second game was played with the clock ten years ahead, and the third is a daily."""
    install("games-v6")
    assert [(game[2], *game[4:]) for game in facts()] == [
        (42, 9.5, True, True),
        (1, 0.5, False, True),
        (20261229, 1.0, False, True),
    ]
    assert [game["played"][:4] for game in records()["games"]] == ["2026", "2036", "2026"]
    headless().press("c").sees("Daily, 29 December", "Moves 3")
    assert stored_milestones() == {"lesson 1 passed"}


def test_the_upgrade_finds_the_dailies_that_were_played_on_their_own_day(install, database):
    install("games-v3")
    noon = int(datetime(2026, 3, 2, 12).timestamp() * 1000)
    columns = "size, start, milliseconds, moves, undone, times"
    for values in "20260302, NULL, 1", "20260301, NULL, 1", "20260302, 9, 1", "20260302, NULL, 0":
        execute(
            database,
            f"""INSERT INTO games (played, seed, depth, solved, {columns})
            SELECT {noon}, {values}, {columns} FROM games WHERE id = 1""",
        )
    assert len(facts()) == 6
    assert execute(database, "SELECT id, solved FROM games WHERE daily") == [(3, 1), (6, 0)]


@pytest.mark.parametrize("name", ["games-v1", "games-v1-log", "games-v2", "games-v3"])
def test_an_earlier_releases_game_never_becomes_a_dnf(install, headless, name):
    install(name)
    count = len(facts())
    headless().press("czyn" + "udlr").close()
    headless("replay", count).press("e")
    assert len(facts()) == count + 1 and dnfs() == []


def test_the_upgrade_changes_no_best_and_no_average(install, database):
    """Version 3 knew no DNFs, so the helped and the unfinished games between these stay out."""
    install("games-v3")
    columns = "size, start, seed, moves, undone, times"
    for number in range(36):
        solved, unranked = [(1, "NULL"), (1, "'helped'"), (0, "NULL")][number % 3]
        execute(
            database,
            f"""INSERT INTO games (played, milliseconds, solved, unranked, {columns})
            SELECT played + {number + 1}, {10_000 + 1000 * number}, {solved}, {unranked}, {columns}
            FROM games WHERE id = 1""",
        )
    figures = records()["sizes"]["3"]
    names = "best_seconds", "ao5", "best_ao5", "ao12", "best_ao12"
    assert [figures[name] for name in names] == [9.5, 37, 13, 26.5, 23.5]


@pytest.mark.parametrize("name", ["games-v1", "games-v2"])
def test_an_older_file_takes_progress_and_keeps_its_games(install, headless, name):
    install(name)
    session, before = learners_session(), facts()
    session.progress.note_passed(1)
    session.close()
    headless("learn").sees("Lesson 2 of 8")
    assert facts() == before != []


def test_help_that_version_1_knew_of_still_counts(install, database):
    install("games-v1")
    columns = "played, size, start, seed, milliseconds, solved, moves, undone, times"
    execute(database, f"INSERT INTO games ({columns}) SELECT {columns} FROM games WHERE id = 3")
    assert [game[-1] for game in facts()] == [True, False, False, False]


@posix_only
@pytest.mark.parametrize("disk", ["read-only", "full"])
def test_version_1_opens_where_it_cannot_be_migrated_and_stays_whole(install, database, disk):
    install("games-v1")
    if disk == "read-only":
        database.chmod(0o444)
    prefix = obeying_permissions() if disk == "read-only" else on_a_full_disk(8)
    assert "2 solved, 1 ranked" in run_process("stats", prefix=prefix).stdout
    assert database.read_bytes() == (ROOT / "tests" / "games-v1.db").read_bytes()
    database.chmod(0o644)
    assert facts() == VERSION_1


@posix_only
@pytest.mark.parametrize("statements", [1, 6, 10])
def test_a_kill_in_mid_migration_leaves_version_1_whole(install, database, statements):
    install("games-v1")
    script = f"""if True:
        import os
        from puzzle.records.migrations import MIGRATIONS
        def cut_short(statements):
            yield from statements[:{statements}]
            os._exit(9)
        MIGRATIONS[1] = cut_short(MIGRATIONS[1])
        import puzzle.__main__"""
    assert subprocess.run([sys.executable, "-c", script, "stats"]).returncode == 9
    assert execute(database, "PRAGMA user_version") == [(1,)]
    assert facts() == VERSION_1


def test_a_migration_that_meets_a_lock_is_tried_again(install, headless, database):
    install("games-v1")
    with locked(database):
        window = headless("--board", LL_WINS).press("d").sees("Moves 1", "locked")
    window.wait(1).sees_no("locked")
    assert [game[3] for game in facts()][2:] == ["RRD", "D"]


FIXTURES = [f"games-v{number}" for number in range(1, len(MIGRATIONS) + 1)]


@pytest.mark.parametrize("name", FIXTURES)
@pytest.mark.parametrize("mishap", ["dumped", "one lower", "the latest"])
def test_a_file_with_the_wrong_version_number_opens_whole(install, database, name, mishap):
    install(name)
    untouched = database.read_bytes()
    whole = records(), stored_milestones()
    database.write_bytes(untouched)
    if mishap == "dumped":
        with closing(sqlite3.connect(database)) as source:
            dump = "\n".join(source.iterdump())
        database.unlink()
        with closing(sqlite3.connect(database)) as restored:
            restored.executescript(dump)
    else:
        number = int(name[-1]) - 1 if mishap == "one lower" else len(MIGRATIONS)
        execute(database, f"PRAGMA user_version = {number}")
    assert (records(), stored_milestones()) == whole
    assert mishap == "the latest" or not list(database.parent.glob("*damaged*"))
