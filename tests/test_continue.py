"""Nothing is lost, as a player meets it."""

import random
import re
import sqlite3
from contextlib import closing

import pytest

from tests.helpers import (
    LL_WINS,
    PUZZLE,
    SEED_42,
    SEED_42_4X4,
    after,
    obeying_permissions,
    on_a_full_disk,
    records,
    run,
    solution,
    store_game,
    store_solves,
    wander,
)


def deal(start, *flags, **options):
    return start("--seed", 42, *flags, **options).sees("Press any key").press(" ").sees("Moves 0")


def resume(start, *flags):
    return start(*flags).sees("C to continue").press("c").sees("Moves").sees_no("C to")


def test_a_killed_game_is_continued_won_listed_and_reviewed(start):
    moves = "rl" + solution(SEED_42_4X4)
    deal(start, "--size", 4).press(moves[:30]).sees("Moves 30").kill()
    player = start().sees("C to continue", "4x4, 30 moves").press("c" + moves[30:])
    player.sees("Solved in 60 moves!", "Shortest: 58", "New personal best!")
    player.press("v").sees("Move 0 of 60", "Mistakes: 1 ").press("q").ends()
    assert re.search(r"1 +\S+ \S+ +4x4 +60 +\S+ +ranked +42", run("stats").stdout)
    assert "Mistakes: 1\n" in run("replay").stdout


@pytest.mark.parametrize("end", ["quit", "hang_up", "kill"])
def test_the_clock_the_undo_history_and_the_rank_come_back(start, end):
    player = deal(start).press("rrdzh").sees("Hint", "0:01")
    player.press("q") if end == "quit" else getattr(player, end)()
    player.process.wait(30)
    player = resume(start).sees("Moves 2", "Seed 42")
    assert "0:00" not in player.text
    player.press("y").sees_board(after(SEED_42, "rrd")).press("zzz").sees_board(SEED_42)
    player.press(solution(SEED_42)).sees("Not ranked: the solver helped.")
    assert len(records()["games"]) == 1


def test_200_kills_at_random_moments_lose_no_move_that_was_shown(start):
    rng, moves, count = random.Random(0), wander(SEED_42_4X4, 4000), 1
    deal(start, "--size", 4).press(moves[0]).sees("Moves 1").kill()
    for _ in range(200):
        player = resume(start)
        shown, count = count, int(player.match(r"Moves (\d+)")[1])
        assert count >= shown and player.board == after(SEED_42_4X4, moves[:count])
        for key in moves[count : count + rng.randint(1, 12)]:
            player.press(key).watch(rng.random() * 0.002)
        player.close()
        count = int(re.search(r"Moves (\d+)", player.text)[1])
    (game,) = records()["games"]
    assert moves.startswith(game["moves"].lower()) and game["ranked"] and count > 200


def test_without_a_move_nothing_is_stored(start, database):
    deal(start).press("unh4bzq").ends()
    assert not database.parent.exists()


def test_only_the_latest_game_that_fits_is_offered(start):
    store_game(SEED_42_4X4, "rrr", seconds=65, seed=42)
    store_game(SEED_42, solution(SEED_42), seed=42)
    start("--size", 4).sees("C to continue", "3 moves, 1:05")
    start("--board", SEED_42_4X4).sees("C to continue").press("c").sees("Moves 3", "Seed 42")
    store_game(LL_WINS, "ll")
    for flags in ([], ["--seed", 42], ["--size", 4, "--seed", 1]):
        start(*flags).sees("Press any key").press("c").sees("Moves 0")


def test_a_stray_key_before_quitting_loses_nothing(start):
    deal(start).press("rrbq").ends()
    resume(start).sees("Moves 2").press("nq").ends()
    resume(start).sees("Moves 2").press("b" + solution(SEED_42)).sees("moved on this board before")
    assert [game["solved"] for game in records()["games"]] == [False, True]


def test_z_brings_back_the_offered_game_after_a_stray_deal(start):
    store_game(SEED_42_4X4, "rrr", seed=42)
    start().sees("C to continue").press("u").sees("Z brings").press("z").sees("Moves 3", "Seed 42")


def test_a_hint_on_a_retry_counts_against_the_game_that_z_brings_back(start):
    deal(start).press("rbhzz" + solution(SEED_42)).sees("Not ranked: the solver helped.")


def test_c_continues_from_where_another_window_left_off(start):
    one = deal(start).press("r").sees("Moves 1")
    other = start().sees("C to continue", "1 move")
    one.press("rdq").ends()
    other.press("c").sees("Moves 3").press("zzz" + solution(SEED_42)).sees("New personal best!")


def test_a_board_is_ranked_only_the_first_time_and_only_if_dealt(start):
    deal(start).press("rzq").ends()
    deal(start).press(solution(SEED_42)).sees("Not ranked: you had moved on this board before.")
    start("--board", LL_WINS).sees("Moves 0").press("ll").sees("the board was not dealt")


def test_a_win_shows_the_best_and_the_averages(start):
    store_solves(range(11))
    deal(start).press(solution(SEED_42)).sees("Best 0.00", "ao5 8.00", "ao12 4.")


def test_two_windows_on_one_game_lose_neither(start):
    store_game(SEED_42, "r", seed=42)
    one, other = resume(start), resume(start)
    one.press("r").sees("Moves 2")
    other.watch(1.1)  # its clock alone must not make a copy, or undo that move
    assert [game["moves"] for game in records()["games"]] == ["RR"]
    other.press("d").sees("Moves 2")
    one.press("d").sees("Moves 3")
    games = {(game["moves"], game["ranked"]) for game in records()["games"]}
    assert games == {("RRD", True), ("RD", False)}


def test_a_locked_database_gets_one_notice_and_the_games_are_saved_later(start, database):
    store_game(LL_WINS, "ll")
    player = deal(start)
    with closing(sqlite3.connect(database, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        player.press("r").sees("Cannot save games: database is locked.")
        player.press("r").sees("Moves 2").press("n").sees("Moves 0")
    player.press("q").ends()
    assert player.output.count(b"Cannot save") == 1
    assert [game["moves"] for game in records()["games"]] == ["LL", "RR"]


def test_a_win_during_a_lock_is_saved_as_soon_as_the_lock_ends(start, database):
    store_game(LL_WINS, "ll")
    player = deal(start)
    with closing(sqlite3.connect(database, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        player.press(solution(SEED_42)).sees("Not ranked until it is saved.")
    player.sees("New personal best!").kill()
    assert records()["sizes"]["3"]["ranked"] == 1


def test_games_that_a_full_disk_hides_are_not_denied(start):
    deal(start).press("r").sees("Moves 1").kill()
    assert "Cannot read games" in run("stats", prefix=on_a_full_disk()).stderr
    resume(start).sees("Moves 1")


@pytest.mark.parametrize("disk", ["read-only", "full"])
def test_on_a_disk_that_takes_nothing_old_games_open_and_play_goes_on(start, database, disk):
    store_game(SEED_42, "r", seed=42)
    if disk == "read-only":
        database.chmod(0o444)
        database.parent.chmod(0o555)
    prefix = obeying_permissions() if disk == "read-only" else on_a_full_disk()
    player = start(program=[*prefix, *PUZZLE]).sees("C to continue").press("cz").sees("Cannot save")
    player.press(solution(SEED_42)).sees("Solved in").press("q").ends()
    assert b"puzzle: " not in player.output
    assert "unfinished" in run("stats", prefix=prefix).stdout


def test_a_damaged_file_is_set_aside_and_saving_goes_on(start, database):
    database.parent.mkdir()
    database.write_bytes(b"precious" * 999)
    deal(start).sees("set aside").press("rq").ends()
    assert [file.read_bytes() for file in database.parent.glob("*damaged*")] == [b"precious" * 999]
    resume(start).sees("Moves 1")
