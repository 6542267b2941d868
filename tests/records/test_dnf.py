"""Solves that are given up, and what they do to the averages."""

import math
import random
import re
from contextlib import nullcontext

import pytest

from puzzle.board import Size, usual_goal
from puzzle.deal import deal_board
from tests.support.helpers import (
    LL_WINS,
    SEED_42,
    after,
    dnfs,
    locked,
    records,
    run,
    solution,
    store_game,
    store_solves,
    sweep,
    wander,
)

WIN = "drdrulldruurddlurull"  # on SEED_42
ANY_MOVE = "udlr"  # Some of these slide on every board.


def dealt(seed, side=3):
    return str(deal_board(usual_goal(Size(side, side)), seed))


def give_up(*seeds):
    """Each of these games is a DNF once another has a move."""
    for seed in seeds:
        store_game(dealt(seed), wander(dealt(seed), 1), seed=seed)


@pytest.mark.parametrize("keys, is_dnf", [("dh" + WIN[1:], True), ("h" + WIN, False)])
def test_a_helped_win_says_whether_it_is_a_dnf(deal, keys, is_dnf):
    assert deal().press(keys).sees("you had help").shows("It counts as a DNF.") == is_dnf


@pytest.mark.parametrize("saved", ["after each key", "after all keys", "after a lock"])
@pytest.mark.parametrize(
    "keys, is_dnf",
    [
        *[(keys, True) for keys in ("dh", "dgx", "de", "dzh", "dbh", "dbd", "dn" + ANY_MOVE)],
        ("dh" + WIN[1:], True),
        ("eedh", True),
        *[(keys, False) for keys in ("d", "dp", "dn", "dnh", "dnzr", "d4" + ANY_MOVE)],
        *[(keys, False) for keys in ("hd", "ed", "hdn" + ANY_MOVE, "e" + WIN, WIN + "bhd")],
    ],
)
def test_help_or_a_move_in_another_game_gives_a_game_up(deal, database, keys, is_dnf, saved):
    store_game(LL_WINS, "ll")
    window = deal()
    with locked(database) if saved == "after a lock" else nullcontext():
        window.burst(keys) if saved == "after all keys" else window.press(keys)
    window.wait(1).close()
    assert dnfs() == [2] * is_dnf


def test_a_game_that_could_never_be_ranked_is_no_dnf(headless, deal):
    deal().press("h").close()
    deal().press("dh").close()  # with help from an earlier run
    deal("--depth", 9).press(ANY_MOVE + "h").close()
    headless("--board", LL_WINS).press("dh").close()
    store_solves([5])
    headless("--seed", 0).press(" " + ANY_MOVE + "h").close()  # a repeat
    assert len(records()["games"]) == 5 and dnfs() == []


def test_a_move_in_an_unranked_game_gives_one_up_but_a_drill_does_not(headless, deal):
    deal().press("d").close()
    headless("drill", "row1", "--size", 3).press(ANY_MOVE + "h").close()
    headless("--board", LL_WINS).press("cp").wait(3).close()
    assert dnfs() == []
    headless("--board", LL_WINS).press("l").close()
    assert dnfs() == [1]


def test_help_in_the_review_gives_an_unfinished_game_up(headless, deal):
    deal().press("d").close()
    headless("replay", 1).press("e")
    assert dnfs() == [1]


def test_a_dnf_has_its_time_after_all_if_it_is_won_unaided(headless, deal):
    deal().press("dn" + ANY_MOVE).close()
    window = headless("--seed", 42).press("c" + WIN[1])
    assert dnfs() == [2, 1]
    window.press(WIN[2:]).sees("New personal best!")
    assert dnfs() == [2] and records()["sizes"]["3"]["ranked"] == 1


def test_a_dnf_stays_one_in_a_file_that_replaces_its_own(deal, database):
    window = deal().press("dh")
    window.release_file()
    database.unlink()
    window.press("r")
    assert dnfs() == [1]


def test_leaving_every_bad_solve_sets_no_best_average(deal):
    store_solves([9] * 12)
    window = deal()
    for _ in range(11):
        window.press(ANY_MOVE + "n")
        window.press(solution(window.board)).sees("Solved").sees_no("New best ao12").press("n")
    figures = records()["sizes"]["3"]
    assert figures["ao12"] is None and figures["best_ao12"] > 8


def test_the_panel_shows_each_dnf_at_once_and_an_average_with_two_is_dnf(deal):
    store_solves([10, 20, 30, 40])
    window = deal().press("dn").sees_no("DNF").sees_no("ao5")
    assert "ao5 30.00" in window.press(ANY_MOVE).prose and "last DNF" in window.prose
    assert "ao5 DNF" in window.press("h").prose


def test_a_win_gives_an_average_that_is_dnf_and_calls_it_no_best(deal):
    give_up(1, 2, 3, 4)
    deal(size=(44, 24)).press(WIN).sees("New personal best!", "ao5 DNF").sees_no("New best ao")
    assert records()["sizes"]["3"]["best_ao5"] is None


def test_stats_shows_dnfs_and_drop_takes_one_out():
    store_solves([10, 20, 30, 40])
    give_up(50, 51, 52)
    page = " ".join(run("stats").stdout.split())
    assert "4 solved, 4 ranked, 2 DNF" in page and "current DNF DNF - -" in page
    assert re.findall(r"(\w+) 5\d(?= |$)", page) == ["unfinished", "DNF", "DNF"]
    assert "current: time DNF, ao5 DNF." in run("stats", "--spoken").stdout
    run("stats", "--drop", 6)
    assert dnfs() == [5] and records()["sizes"]["3"]["ao5"] == 30
    run("stats", "--restore", 6)
    assert dnfs() == [5, 6] and records()["sizes"]["3"]["ao5"] is None


def test_the_help_says_what_ao5_and_dnf_mean(deal):
    deal().press("?  ").sees("ao5", "last five", "DNF", "Did not finish")


class Ledger:
    """The rules of docs/records.rst, worked out apart from the program. Games go by their seeds."""

    def __init__(self):
        self.results = {}  # "open", "left", "helped" or milliseconds, in the order last played
        self.dropped = set()

    def move(self, seed):
        self.results = {
            other: "left" if result == "open" and other != seed else result
            for other, result in self.results.items()
        }
        self.results[seed] = self.results.pop(seed, "open")

    def win(self, seed, milliseconds):
        if self.results[seed] != "helped":
            self.results[seed] = milliseconds

    def figures(self):
        kept = [result for seed, result in self.results.items() if seed not in self.dropped]
        times = [math.inf if each in ("left", "helped") else each for each in kept]
        times = [each for each in times if each != "open"]
        figures = {}
        for count in 5, 12:
            runs = [sorted(times[end - count : end]) for end in range(count, len(times) + 1)]
            means = [None if math.inf in run[1:-1] else sum(run[1:-1]) for run in runs]
            means = [total and total / (count - 2) / 1000 for total in means]
            figures[f"ao{count}"] = means[-1] if means else None
            figures[f"best_ao{count}"] = min(filter(None, means), default=None)
        return figures


@pytest.mark.parametrize("seed", sweep(range(8), quick=[0]))
def test_averages_match_a_ledger_through_kills_continued_games_two_windows_and_drops(
    headless, seed
):
    rng, ledger = random.Random(seed), Ledger()
    boards, windows, seen = {}, {}, set()  # `boards` and `windows` are of the unfinished games.

    def play(number, letters):
        windows[number].press(letters, seconds=rng.randint(5, 30) / 100)
        boards[number] = after(boards[number], letters)
        ledger.move(number)

    for new_number in range(100, 160):
        number = rng.choice([*boards][-2:]) if boards and rng.random() < 0.3 else new_number
        if number not in boards:
            boards[number], windows[number] = dealt(number), headless("--seed", number).press(" ")
        elif number not in windows:
            windows[number] = headless("--seed", number).press("c")
        play(number, wander(boards[number], 2, new_number))
        if rng.random() < 0.06:
            windows[number].press("h")
            ledger.results[number] = "helped"
        ending = rng.choices(["win", "kill", "quit", "stay open"], [10, 1, 1, 1])[0]
        if ending == "win":
            play(number, solution(boards[number]))
            ledger.win(number, windows[number].app.screen.game.clock.read())
            del boards[number]
        if ending == "quit":
            windows[number].close()
        if ending != "stay open":
            windows.pop(number).release_file()
        if rng.random() < 0.1:
            game = rng.choice(records()["games"])
            run("stats", "--restore" if game["dropped"] else "--drop", game["id"])
            ledger.dropped ^= {game["seed"]}
        figures, expected = records()["sizes"]["3"], ledger.figures()
        assert {name: figures[name] for name in expected} == pytest.approx(expected)
        seen.add(ending)
    assert seen == {"win", "kill", "quit", "stay open"}


def test_a_killed_game_is_no_dnf_until_the_next_has_a_move(start):
    start("--seed", 42).sees("any key").press(" d").sees_board(after(SEED_42, "d")).kill()
    assert dnfs() == []
    start("--seed", 1).sees("any key").press(" d").sees_moves(1).kill()
    assert dnfs() == [1]
