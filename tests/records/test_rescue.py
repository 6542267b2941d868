"""A damaged file is kept, and all that can be read from it is carried into a new one."""

import json
import random
import shutil
import sqlite3
import sys
import threading
import time
from unittest.mock import Mock

import pytest

from puzzle.records import rescue
from tests.support.helpers import (
    ROOT,
    SEED_42,
    SEED_42_4X4,
    execute,
    join,
    learners_session,
    on_a_full_disk,
    posix_only,
    records,
    run,
    run_process,
    solution,
    store_game,
    store_solves,
    wander,
)

PAGE = 4096


def root_page(database, name):
    ((number,),) = execute(database, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")
    return number


def page_with(database, text):
    return database.read_bytes().rindex(text.encode()) // PAGE + 1


def zero(database, page):
    with database.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(bytes(PAGE))


@pytest.fixture
def four_wins(database):
    """Their records, from before an index was damaged."""
    store_solves([9, 7, 8, 6])
    before = records()
    zero(database, root_page(database, "by_played"))
    return before


def test_a_damaged_index_costs_no_game(database, four_wins):
    damaged, result = database.read_bytes(), run("stats", "--json")
    (aside,) = database.parent.glob("*damaged*")
    assert (result.returncode, json.loads(result.stdout)) == (0, four_wins)
    assert result.stderr == (
        f"puzzle: The file of games was damaged. It is set aside as {aside.name}. "
        "A new file has the 4 games that could be read.\n"
    )
    assert aside.read_bytes() == damaged and set(database.parent.iterdir()) == {database, aside}
    assert execute(database, "PRAGMA integrity_check") == [("ok",)]
    assert run("stats").stderr == ""


@pytest.mark.parametrize("command, words", [("replay", "Game 4"), ("drill", "Enter command")])
def test_a_command_goes_on_with_the_rescued_games(four_wins, command, words):
    result = run(command)
    assert result.returncode == 0 and words in result.stdout and "4 games" in result.stderr


def test_a_game_that_finds_the_damage_has_its_bests_at_once(headless, four_wins):
    window = headless("--seed", 42).press(" " + solution(SEED_42), seconds=0.35)
    window.sees("Solved in", "New best ao5").sees_no("personal best")
    assert records()["games"][:4] == four_wins["games"]


def test_the_notice_shows_in_the_game_and_stays_after_it(start, four_wins):
    player = start("--board", SEED_42, size=(160, 24)).sees("Moves 0").press("r")
    player.sees("set aside as", "4 games").press("q").ends()
    assert b"puzzle: The file of games was damaged. It is set aside as" in player.output


def test_a_game_in_hand_keeps_its_row_and_its_rank(headless, database):
    moves = solution(SEED_42)
    window = headless("--seed", 42).press(" " + moves[:5])
    window.release_file()
    zero(database, root_page(database, "by_start"))
    window.press(moves[5]).sees("1 game that could be read")
    assert [game["moves"] for game in records()["games"]] == [moves[:6].upper()]
    window.press(moves[6:]).sees("New personal best!")


def test_unfinished_games_help_and_progress_are_carried_too(headless, database):
    session = learners_session()
    session.progress.note_passed(1)
    session.close()
    headless("--seed", 42).press(" h").close()
    headless("--board", SEED_42_4X4).press("rrdz").close()
    zero(database, root_page(database, "by_played"))
    headless().press("cy").sees("Moves 3")
    headless("learn").sees("Lesson 2 of 8")
    headless("--seed", 42).press(" " + solution(SEED_42)).sees("Solved with help")


@pytest.mark.parametrize("index", [0, 25, 49], ids=["first", "middle", "last"])
def test_a_damaged_page_of_games_costs_only_the_games_on_it(database, index):
    store_solves(range(5, 55))
    execute(database, "VACUUM")  # It leaves no stale copy of a row for the search below to find.
    games = records()["games"]
    pages = [page_with(database, game["moves"]) for game in games]
    zero(database, pages[index])
    others = [game for game, page in zip(games, pages, strict=True) if page != pages[index]]
    assert records()["games"] == others and 20 < len(others) < 50


def test_a_game_whose_steps_are_damaged_is_left_out_and_not_cut_short(database):
    store_solves([5])
    store_game(SEED_42_4X4, wander(SEED_42_4X4, 900))
    zero(database, database.stat().st_size // PAGE)
    assert [game["solved"] for game in records()["games"]] == [True]


@pytest.fixture(params=["usual", "defensive"])
def either_sqlite(request, monkeypatch):
    """Apple's SQLite opens every connection as defensive."""
    if request.param == "usual":
        return
    if sys.version_info < (3, 12):
        pytest.skip("this Python cannot set the flag")
    connect = sqlite3.connect

    def connect_defensively(*args, **more):
        connection = connect(*args, **more)
        connection.setconfig(sqlite3.SQLITE_DBCONFIG_DEFENSIVE, True)
        return connection

    monkeypatch.setattr(sqlite3, "connect", connect_defensively)


@posix_only
def test_a_rescue_keeps_the_files_mode_and_a_link_to_it(database, four_wins, tmp_path):
    target = database.rename(tmp_path / "elsewhere.db")
    target.chmod(0o600)
    database.symlink_to(target)
    assert records() == four_wins
    assert database.is_symlink() and target.stat().st_mode & 0o777 == 0o600
    assert execute(target, "PRAGMA integrity_check") == [("ok",)]


def test_a_file_that_is_cut_short_keeps_the_games_before_the_cut(database, either_sqlite):
    store_solves(range(5, 55))
    games = records()["games"]
    database.write_bytes(database.read_bytes()[:-PAGE])
    rescued = records()["games"]
    assert rescued == games[: len(rescued)] and 20 < len(rescued) < 50


def test_bad_bytes_in_the_schema_are_damage(database):
    store_solves([5])
    database.write_bytes(
        database.read_bytes().replace(b"INDEX by_seed ON", b"INDEX by_seed \xff\xfe")
    )
    result = run("stats")
    assert "1 solved" in result.stdout and "set aside" in result.stderr


@pytest.mark.parametrize(
    "name, index", [("games-v1", "by_start"), *((f"games-v{n}", "by_played") for n in (2, 3, 4))]
)
def test_every_format_is_rescued_whole(database, name, index):
    """The migration from version 1 needs `by_start`, so that file is rescued in its old format."""
    database.parent.mkdir()
    shutil.copyfile(ROOT / "tests" / f"{name}.db", database)
    whole = records()
    shutil.copyfile(ROOT / "tests" / f"{name}.db", database)
    zero(database, root_page(database, index))
    assert records() == whole and len(list(database.parent.glob("*damaged*"))) == 1


def test_a_lost_table_of_help_is_rebuilt_from_the_games(headless, database):
    moves = solution(SEED_42)
    headless("--seed", 42).press(" h" + moves[0]).close()
    zero(database, root_page(database, "helped"))
    headless().press("c" + moves[1:]).sees("Solved with help").sees_no("without help")


@pytest.mark.parametrize("offset", [0, 47], ids=["its first byte", "the number of its format"])
def test_with_a_damaged_header_it_says_that_no_game_could_be_read(database, offset):
    store_solves([5])
    with database.open("r+b") as file:
        file.seek(offset)
        file.write(b"?")
    assert run("stats").stderr.endswith(" No game in it could be read.\n")
    assert records()["games"] == []


@posix_only
@pytest.mark.parametrize("waits", [False, True], ids=["gives up", "outwaits the rescue"])
def test_a_move_made_during_another_windows_rescue_is_kept(headless, database, monkeypatch, waits):
    store_solves(range(5, 45))  # These fill more than a page, and stop short of seed 42.
    execute(database, "VACUUM")
    moves, copy_readable, is_copied = solution(SEED_42), rescue.copy_readable, threading.Event()
    window = headless("--seed", 42).press(" " + moves[0])
    window.release_file()
    zero(database, page_with(database, records()["games"][0]["moves"]))  # No move touches this.
    window.press(moves[1])
    window.app.session.store.database.waits_for_locks = waits

    def copy_slowly(damaged, new):
        count = copy_readable(damaged, new)
        is_copied.set()
        time.sleep(0.3)
        return count

    monkeypatch.setattr(rescue, "copy_readable", copy_slowly)
    other_window = threading.Thread(target=run, args=["stats", "--json"])
    other_window.start()
    assert is_copied.wait(30)
    window.press(moves[2])
    join(other_window)
    window.press(moves[3:]).sees("New personal best!")
    assert all(game["solved"] for game in records()["games"])


def test_a_rescue_that_fails_is_not_repeated_for_every_key(headless, four_wins, monkeypatch):
    """Windows refuses to rename a file that another window has open."""
    with monkeypatch.context() as patch:
        rename = Mock(side_effect=PermissionError(13, "in use"))
        patch.setattr("os.rename", rename)
        window = headless("--seed", 42).press(" rlrlrl").sees("cannot be set aside: in use")
        assert rename.call_count == 1
    (parting,) = window.close()
    assert "set aside" in parting and len(records()["games"]) == 5


@posix_only
def test_on_a_full_disk_the_damaged_file_stays_until_it_can_be_rescued(database, four_wins):
    result = run_process("stats", prefix=on_a_full_disk(72))
    assert result.returncode == 1 and "cannot be set aside" in result.stderr
    assert not [*database.parent.glob("*damaged*"), *database.parent.glob("*rescued*")]
    assert records() == four_wins


def test_a_failure_that_is_no_damage_leaves_no_game_behind(database, four_wins, monkeypatch):
    connect = sqlite3.connect

    class FailingDisk(sqlite3.Connection):
        def execute(self, statement, *values):
            if "WHERE id = ?" in statement and values == ((3,),):
                raise sqlite3.OperationalError("disk I/O error")
            return super().execute(statement, *values)

    with monkeypatch.context() as patch:
        failing = Mock(
            side_effect=lambda *args, **more: connect(*args, **more, factory=FailingDisk)
        )
        patch.setattr(sqlite3, "connect", failing)
        assert "cannot be set aside: disk I/O error" in run("stats").stderr
    assert records() == four_wins


def test_whichever_page_is_damaged_the_store_works_again_and_invents_no_game(database):
    store_solves(range(5, 45))
    store_game(SEED_42_4X4, wander(SEED_42_4X4, 400), seed=42)
    games, sound, rng = records()["games"], database.read_bytes(), random.Random(0)
    fatal_pages = {1, root_page(database, "games")}  # Every game is reached through these two.
    for page, first in enumerate(range(0, len(sound), PAGE), 1):
        shutil.rmtree(database.parent)
        database.parent.mkdir()
        database.write_bytes(sound[:first] + rng.randbytes(PAGE) + sound[first + PAGE :])
        run("stats")
        rescued = records()["games"]
        assert all(game in games for game in rescued) and bool(rescued) != (page in fatal_pages)
        store_game(SEED_42, "r")


def test_damage_that_only_the_records_screen_meets_is_mended_and_told_of(headless, database):
    store_solves([9, 7, 8, 6])
    window = headless()
    window.release_file()
    zero(database, root_page(database, "by_played"))
    window.choose("Records").sees("4 solved", "was damaged")
    assert "was damaged" in window.close()[0]
