"""Nothing is lost: kills, locks, read-only and full disks, and damaged files."""

import random
import re
import shlex
import signal
import sqlite3
from contextlib import closing
from functools import partial
from unittest.mock import Mock

import pytest

from puzzle.records import migrations
from puzzle.records.migrations import MIGRATIONS
from puzzle.records.store import Store
from tests.support.helpers import (
    LL_WINS,
    PUZZLE,
    SEED_42,
    SEED_42_4X4,
    after,
    coached,
    execute,
    locked,
    new_game,
    obeying_permissions,
    on_a_full_disk,
    posix_only,
    records,
    run,
    run_process,
    session_with,
    slide,
    slow,
    solution,
    store_game,
    sweep,
    wander,
)


def deal(start, *flags, **options):
    return start("--seed", 42, *flags, **options).sees("Press any key").press(" ").sees("Moves 0")


def resume(start, *flags, **options):
    return start(*flags, **options).sees("continue").press("c").sees("Moves").sees_no("C to")


def stored_moves():
    return [game["moves"] for game in records()["games"]]


@slow
def test_a_5x5_is_won_by_hover_killed_on_the_way_listed_and_shared(start, tmp_path):
    player = deal(start, "--size", 5, "--hover")
    board = player.hover("*").board
    moves = coached(board)
    for count, letter in enumerate(moves, 1):
        moved = after(board, letter)
        tile = board.replace("/", " ").split()[moved.replace("/", " ").split().index("0")]
        player.hover(tile).sees_moves(count).watch(0.011)
        board = moved
        if count == 100:
            player.kill()
            player = resume(start, "--hover").sees("Moves 100").hover("*")
    player.sees(f"Solved in {len(moves)} moves!", "New personal best!").press("q").ends()
    assert re.search(rf"5x5 +{len(moves)} +\S+ +ranked +42", run("stats").stdout)
    _, *command = shlex.split(run("replay").stdout.splitlines()[-1])
    friend = start(*command, env={"PUZZLE_DATA_DIR": str(tmp_path / "friend")})
    friend.sees("Row 1", "Finish", "No stage stands out.").press("q").ends()
    assert not (tmp_path / "friend").exists()


@pytest.mark.parametrize("end", sweep(["quit", "hang_up", "kill"], quick=["kill"]))
def test_the_clock_the_undo_history_and_the_rank_come_back(start, end):
    player = deal(start).press("rrdzh").sees("Hint", "0:01")
    player.press("q") if end == "quit" else getattr(player, end)()
    player.process.wait(30)
    player = resume(start).sees("Moves 2", "Seed 42")
    assert "0:00" not in player.text
    player.press("y").sees_board(after(SEED_42, "rrd")).press("zzz").sees_board(SEED_42)
    player.press(solution(SEED_42)).sees("Solved with help")
    assert len(records()["games"]) == 1


@slow
def test_200_kills_at_random_moments_lose_no_move_that_was_shown(start):
    rng, moves, count = random.Random(0), wander(SEED_42_4X4, 4000), 1
    deal(start, "--size", 4).press(moves[0]).sees("Moves 1").kill()
    for _ in range(200):
        player = resume(start)
        shown, count = count, int(player.match(r"Moves (\d+)")[1])
        assert count >= shown
        player.sees_board(after(SEED_42_4X4, moves[:count]))
        for key in moves[count : count + rng.randint(1, 12)]:
            player.press(key).watch(rng.random() * 0.002)
        player.close()
        count = int(re.search(r"Moves (\d+)", player.text)[1])
    (game,) = records()["games"]
    assert moves.startswith(game["moves"].lower()) and game["ranked"] and count > 200


def test_a_lock_gets_one_notice_and_the_games_are_saved_when_it_ends(headless, database):
    store_game(LL_WINS, "ll")
    window = headless("--seed", 42).press(" ")
    with locked(database):
        window.press("r").sees("Cannot save games: database is locked.")
        window.wait(9).press("rn").sees_no("Cannot")
    window.wait(0.3)
    assert stored_moves() == ["LL", "RR"]


def test_a_win_during_a_lock_is_ranked_and_the_notice_goes_when_it_ends(headless, database):
    store_game(LL_WINS, "ll")
    window = headless("--seed", 42).press(" ")
    with locked(database):
        window.press(solution(SEED_42)).sees("Not ranked until it is saved.", "Cannot save")
    window.wait(0.3).sees("New personal best!").sees_no("Cannot")


@pytest.mark.parametrize(
    "keys, words",
    [
        ("v", "Move 0 of 2"),
        ("?", "Back one"),
        ("v?", "Back one"),
        ("m", "Settings"),
        ("vb", "Bring"),
    ],
    ids=["review", "help", "the review's help", "menu", "drill"],
)
def test_a_win_that_met_a_lock_is_saved_on_any_screen(headless, database, keys, words):
    store_game(SEED_42, "r")
    window = headless("--board", LL_WINS)
    with locked(database):
        window.press("ll" + keys).await_solver().sees(words)
    assert window.timeout < 1
    window.wait(1)
    assert stored_moves() == ["R", "LL"]


def test_a_win_that_met_a_lock_outlives_a_kill_in_the_help(start, database):
    store_game(SEED_42, "r")
    player = start("--board", LL_WINS).sees("Moves 0")
    with locked(database):
        player.press("ll?").sees("Back one")
    player.until(lambda: len(stored_moves()) == 2, "the save").kill()
    assert stored_moves() == ["R", "LL"]


def test_a_lasting_lock_holds_up_only_the_first_key(headless, database, monkeypatch):
    waits = []  # the milliseconds that SQLite may wait, for each try at the lock

    class Watched(sqlite3.Connection):
        def execute(self, statement, *values):
            if statement == "BEGIN IMMEDIATE":
                waits.append(super().execute("PRAGMA busy_timeout").fetchone()[0])
            return super().execute(statement, *values)

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Watched))
    window = headless("--board", SEED_42).press("r")
    with locked(database):
        waits.clear()
        window.press("lrlrlrlr").sees("Moves 9", "locked").press("4nn")  # A deal reads too.
    assert waits[0] == 100 and len(waits) >= 8 and not any(waits[1:])


def test_quitting_waits_for_a_lock_to_end(start, database):
    store_game(LL_WINS, "ll")
    player = deal(start)
    with locked(database):
        player.press("rq").until(lambda: b"?1049l" in player.output).watch(0.5)
    player.ends()
    assert stored_moves() == ["LL", "R"] and b"puzzle: " not in player.output


@slow
@pytest.mark.parametrize("key, code", [("q", 0), ("\x03", 130)])
def test_a_game_that_cannot_be_saved_is_printed(start, database, key, code):
    store_game(LL_WINS, "ll")
    player = deal(start)
    with locked(database):
        player.press("rrd").sees("Moves 3").press(key).ends(code)
    assert b"puzzle: Cannot save games: database is locked." in player.output
    assert f'puzzle replay --board "{SEED_42}" --moves "R2D"'.encode() in player.output


@pytest.mark.parametrize("name", sweep(["SIGINT", "SIGTERM"], quick=["SIGINT"]))
def test_a_signal_during_the_last_wait_does_not_drop_a_win(start, database, name):
    store_game(SEED_42, "r")
    player = start("--board", LL_WINS).sees("Moves 0")
    with locked(database):
        player.press("ll").sees("Solved in").press("q").until(lambda: b"?1049l" in player.output)
        player.watch(0.3)
        player.process.send_signal(getattr(signal, name))
        player.ends(128 + getattr(signal, name))
    assert f'puzzle replay --board "{LL_WINS}" --moves "L2"'.encode() in player.output


def test_games_that_a_full_disk_hides_are_not_denied(start):
    deal(start).press("r").sees("Moves 1").kill()
    result = run_process("stats", prefix=on_a_full_disk())
    assert "Cannot read games" in result.stderr or "unfinished" in result.stdout
    resume(start).sees("Moves 1")


@pytest.mark.parametrize("disk", ["read-only", "full"])
def test_on_a_disk_that_takes_nothing_old_games_open_and_play_goes_on(start, database, disk):
    store_game(SEED_42, "r", seed=42)
    if disk == "read-only":
        database.chmod(0o444)
        database.parent.chmod(0o555)
    prefix = obeying_permissions() if disk == "read-only" else on_a_full_disk()
    player = resume(start, program=[*prefix, *PUZZLE]).press("z").sees("Cannot save")
    player.press(solution(SEED_42)).sees("Solved in").press("q").ends().sees("--moves")
    assert "unfinished" in run_process("stats", prefix=prefix).stdout


@pytest.mark.parametrize("left", ["nothing", "a log and its index", "a log"])
def test_after_a_read_only_spell_the_next_game_is_saved(start, database, left):
    prefix = obeying_permissions()
    if left == "nothing":
        store_game(LL_WINS, "ll")
    else:
        start("--board", LL_WINS).sees("Moves 0").press("ll").sees("Solved").kill()
    if left == "a log":  # as in a copy that was made as records.rst says
        database.with_name("games.db-shm").unlink()
    database.chmod(0o444)
    assert "1 solved" in run_process("stats", prefix=prefix).stdout
    database.chmod(0o644)
    deal(start, program=[*prefix, *PUZZLE]).press("r").sees("Moves 1").kill()
    assert stored_moves() == ["LL", "R"]


def test_a_read_only_spell_that_ends_in_mid_game(start, database):
    store_game(LL_WINS, "ll")
    database.chmod(0o444)
    player = deal(start, program=[*obeying_permissions(), *PUZZLE]).press("r").sees("read-only")
    database.chmod(0o644)
    player.sees_no("read-only").kill()
    assert stored_moves() == ["LL", "R"]


@posix_only
@pytest.mark.parametrize("what", ["folder", "file"])
def test_games_that_cannot_be_read_are_not_denied(database, what):
    store_game(LL_WINS, "ll")
    (database.parent if what == "folder" else database).chmod(0)
    result = run_process("stats", prefix=obeying_permissions())
    database.parent.chmod(0o755)
    assert (result.returncode, result.stdout) == (1, "") and "Cannot read" in result.stderr


@pytest.mark.parametrize("damage", ["garbage", "truncated", "no table", "foreign"])
def test_a_damaged_file_is_set_aside_whole(database, damage):
    store_game(LL_WINS, "ll")
    if damage in ("no table", "foreign"):
        execute(database, "ALTER TABLE games RENAME TO recipes")
        execute(database, f"PRAGMA user_version = {len(MIGRATIONS) * (damage == 'no table')}")
    else:
        database.write_bytes(b"?" * 9000 if damage == "garbage" else database.read_bytes()[:5000])
    before, result = database.read_bytes(), run("stats")
    (aside,) = database.parent.glob("*damaged*")
    assert aside.read_bytes() == before and aside.name in result.stderr
    assert result.returncode == 1 and records()["games"] == []


@pytest.mark.parametrize("words", ["authorization denied", "no such vfs: unix"])
def test_a_sound_file_that_sqlite_may_not_open_is_not_called_damaged(database, monkeypatch, words):
    store_game(LL_WINS, "ll")
    monkeypatch.setattr(sqlite3, "connect", Mock(side_effect=sqlite3.DatabaseError(words)))
    assert run("stats").stderr == f"puzzle: Cannot read games: {words}.\n"
    assert list(database.parent.iterdir()) == [database]


def test_saving_goes_on_after_a_file_is_set_aside(headless, database):
    database.parent.mkdir()
    database.write_bytes(b"precious" * 999)
    headless("--seed", 42).press(" r").sees("set aside")
    assert [file.read_bytes() for file in database.parent.glob("*damaged*")] == [b"precious" * 999]
    assert stored_moves() == ["R"]


@posix_only
def test_both_windows_save_after_one_sets_the_file_aside(start, database):
    first = deal(start).press("r").sees("Moves 1")
    execute(database, "DROP TABLE steps")
    second = start("--board", LL_WINS).sees("Moves 0").press("l").sees("Moves 1")
    first.press("r").sees("Moves 2")
    for player in (first, second):
        player.press("q").ends()
        assert b"Cannot" not in player.output
    assert sorted(stored_moves()) == ["L", "RR"]
    assert len(list(database.parent.glob("*damaged*-shm"))) == 1


def test_a_file_from_a_newer_version_is_left_untouched(headless, database):
    store_game(SEED_42, "r")
    execute(database, "PRAGMA user_version = 99")
    before = database.read_bytes()
    window = headless("--board", LL_WINS).press("l").sees("from a newer version")
    assert window.close()[1:] == [f'puzzle replay --board "{LL_WINS}" --moves "L"']
    assert "newer version" in run("stats").stderr
    assert [file.read_bytes() for file in database.parent.iterdir()] == [before]


def test_a_file_that_is_found_damaged_on_quitting_loses_no_game(database):
    database.parent.mkdir()
    database.write_bytes(b"?" * 9000)
    session = session_with(new_game(LL_WINS, "ll"))
    assert session.close() == [] and "set aside" in str(session.damage)
    assert stored_moves() == ["LL"]


def test_a_new_file_may_give_our_id_to_another_game(database):
    game = new_game(SEED_42, "r")
    session = session_with(game)
    session.save()
    session.store.close()
    database.rename(database.with_name("set aside"))
    store_game(LL_WINS, "l")
    session.queue(slide(game, "r"))
    assert session.close() == [] and stored_moves() == ["L", "RR"]


@pytest.mark.parametrize("change", ["ADD COLUMN penalty", "RENAME COLUMN undone TO taken_back"])
def test_a_file_that_a_newer_version_migrates_in_mid_game_is_left_alone(headless, database, change):
    window = headless("--board", SEED_42).press("r")
    execute(database, f"ALTER TABLE games {change}")
    execute(database, "PRAGMA user_version = 99")
    before = [execute(database, f"SELECT * FROM {table}") for table in ("games", "steps", "helped")]
    window.press("rh").wait(2).sees("from a newer version")
    assert window.close()[1:] == [f'puzzle replay --board "{SEED_42}" --moves "R2"']
    assert not list(database.parent.glob("*damaged*"))
    assert [execute(database, f"SELECT * FROM {t}") for t in ("games", "steps", "helped")] == before


def test_a_read_only_file_is_copied_once_for_all_reads(headless, database, monkeypatch):
    store_game(SEED_42, "r")
    monkeypatch.setattr("os.access", lambda *_: False)
    monkeypatch.setattr(migrations, "migrate", copies := Mock(wraps=migrations.migrate))
    headless().press("n").wait(3).sees("C to continue")
    assert copies.call_count == 1


def test_a_checkpoint_reaches_the_disk_on_macos_too():
    with closing(Store()) as store, store.database.transaction(write=True) as connection:
        assert connection.execute("PRAGMA checkpoint_fullfsync").fetchone() == (1,)


@posix_only
def test_stats_gives_the_real_path_of_a_redirected_folder(database, tmp_path):
    (tmp_path / "real").mkdir()
    database.parent.symlink_to(tmp_path / "real")
    assert f"kept in {tmp_path.resolve() / 'real' / 'games.db'}\n" in run("stats").stdout
