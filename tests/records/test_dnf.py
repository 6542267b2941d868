"""Solves that are given up, and what they do to the averages."""

import math
import random
import re
from itertools import product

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
    store_five_solves,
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
    for seed in seeds:
        store_game(dealt(seed), wander(dealt(seed), 1), seed=seed, is_dnf=True)


@pytest.fixture
def timed():
    store_five_solves()


@pytest.mark.parametrize("keys, is_dnf", [("dhh" + WIN[1:], True), ("h" + WIN, False)])
def test_a_helped_win_says_whether_it_is_a_dnf(timed, deal, keys, is_dnf):
    assert deal().press(keys).sees("you had help").shows("It counts as a DNF.") == is_dnf


GIVING_UP = ["dhh", "d\th", "dggx", "dee", "dzhh", "dbhh", "dbee", "dbd", "eedhh", "dnggx"]
GIVING_UP += ["dn" + ANY_MOVE, "dhh" + WIN[1:]]
HARMLESS = ["d", "dp", "dn", "dnh", "dnzr", "d4" + ANY_MOVE, "hd", "ed", "hdn" + ANY_MOVE]
HARMLESS += ["e" + WIN, WIN + "bhd", "dh", "dg", "de", "dbh", "dng", "dhg", "dhrh", "dhmmh"]


@pytest.mark.parametrize("keys", GIVING_UP + HARMLESS)
def test_help_or_a_move_in_another_game_gives_a_game_up(timed, deal, keys):
    deal().stall_solver().press(keys).close()
    assert dnfs() == [6] * (keys in GIVING_UP)


@pytest.mark.parametrize("keys", GIVING_UP)
def test_a_beginner_gets_no_dnf(deal, keys):
    store_solves([9] * 4)
    window = deal().stall_solver()
    for key in keys:
        window.press(key).sees_no("DNF").sees_no("gives it up")
    window.close()
    assert dnfs() == []


def test_the_games_that_a_beginner_left_stay_clear_once_the_size_is_timed(deal):
    store_solves([9] * 4)
    window = deal().press("dn")
    window.press(solution(window.board) + " ").sees_no("gives it up").press(ANY_MOVE).close()
    assert records()["sizes"]["3"]["ranked"] == 5 and dnfs() == []


def test_a_size_is_timed_by_its_own_ranked_solves(timed, deal):
    window = deal("--size", 4).press("rn").sees("C to continue").sees_no("gives it up")
    window.press("3" + ANY_MOVE + "n").sees("gives it up")
    run("stats", "--drop", 1)
    window.wait(1).sees_no("gives it up").press(ANY_MOVE).close()
    assert dnfs() == []


def test_a_slip_onto_e_costs_nothing(timed, deal):
    keys = WIN.translate(str.maketrans("udlr", "wsad"))
    window = (
        deal("--keys", "wasd").press(keys[:9] + "e").sees("make this game a DNF", "Press E again")
    )
    window.sees_no("Row 1").press(keys[9]).sees("Moves 10").sees_no("DNF")
    window.press(keys[10:]).sees("New personal best!")


def test_a_coach_that_was_left_on_makes_no_dnf(timed, headless, deal):
    deal().press("d").close()
    window = headless("--coach").press("c").sees("The coach is off").sees_no("Row 1")
    window.press(WIN[1:]).sees("New personal best!")


def test_a_move_that_came_before_its_warning_makes_no_dnf(timed, headless, deal):
    other = headless("--seed", 50).press(" ")
    deal().press("d").burst("n" + ANY_MOVE)
    other.burst(ANY_MOVE)
    assert len(records()["games"]) == 8 and dnfs() == []


def test_a_deal_learns_of_another_windows_game_without_a_key(timed, headless, deal):
    other = headless("--seed", 50).press(" ").sees_no("C to continue")
    first = deal().press("d")
    assert other.timeout <= 1
    other.wait(1).sees("3x3, 1 move", "A move here gives it up.")
    first.press(WIN[1:])
    other.wait(1).sees_no("C to continue").sees_no("gives it up")


def test_a_game_that_is_given_up_during_a_lock_is_a_dnf_afterwards(timed, deal, database):
    window = deal().press("d")
    with locked(database):
        window.press("n").sees("gives it up").press(ANY_MOVE + "n").sees_no("gives it up")
        window.press(ANY_MOVE)
    window.wait(1)
    assert len(records()["games"]) == 8 and dnfs() == [6]


@pytest.mark.parametrize("flags", [[], ["--coach"]])
def test_the_warnings_show_in_any_window(timed, deal, flags):
    deal().press("d").close()
    window = deal("--seed", 999_999, *flags)
    sizes = list(product([24, 30, 50, 66, 80], [7, 8, 10, 16, 22, 24]))
    for size in sizes:
        window.resize(*size).press("x").sees("A move here gives it up.")
        window.press("g").sees("your last game a DNF", "Press G again")
    for keys in "c", "b":
        window.press(keys)
        for size in sizes:
            window.resize(*size).press("xh").sees("this game a DNF", "Press H again")


@pytest.mark.parametrize("command", [[], ["replay", 6]], ids=["game", "review"])
def test_two_presses_that_come_before_the_warning_are_one(timed, headless, deal, command):
    deal().press("d").close()
    window = headless(*command).press("c").burst("ee").sees("Press E again")
    assert dnfs() == []
    window.press("e")
    assert dnfs() == [6]


@pytest.mark.parametrize("keys", ["mm", "pp"])
def test_a_warning_that_the_menu_or_a_pause_hides_makes_no_dnf(timed, deal, keys):
    deal().press("dn" + keys[0]).sees_no("gives it up").burst(keys[1] + ANY_MOVE)
    assert len(records()["games"]) == 7 and dnfs() == []


def test_an_undo_in_an_older_game_gives_the_waiting_one_up(timed, deal):
    window = deal().press("drn" + ANY_MOVE).choose("Records").press("↓\n")
    window.sees("Moves 2", "gives it up").press("z").sees_no("gives it up")
    assert dnfs() == [7, 6]


def test_a_game_that_is_won_or_dropped_elsewhere_is_not_given_up(timed, headless, deal):
    first = deal().press("d")
    second = headless("--seed", 50).press(" ").sees("gives it up")
    first.press(WIN[1:])
    second.burst(ANY_MOVE).press("n").sees("gives it up")
    run("stats", "--drop", 7)
    second.wait(1).sees("C to continue").sees_no("gives it up")
    assert dnfs() == []


def test_a_game_that_could_never_be_ranked_is_no_dnf(timed, headless, deal):
    deal().press("h").close()
    deal().press("dhh").close()  # with help from an earlier run
    deal("--depth", 9).press(ANY_MOVE + "hh").close()
    headless("--board", LL_WINS).press("dhh").close()
    headless("--seed", 0).press(" " + ANY_MOVE + "hh").close()  # a repeat
    assert len(records()["games"]) == 9 and dnfs() == []


def test_a_move_in_an_unranked_game_gives_one_up_but_a_drill_does_not(timed, headless, deal):
    deal().press("d").close()
    headless("drill", "row1", "--size", 3).press(ANY_MOVE + "h").close()
    headless("--board", LL_WINS).press("p").wait(3).close()
    assert dnfs() == []
    headless("--board", LL_WINS).sees("A move here gives it up.").press("l").close()
    assert dnfs() == [6]


def test_a_daily_and_an_ordinary_game_do_not_give_each_other_up(timed, headless, deal):
    deal().press("d").close()
    daily = headless("--daily").press(" ").sees("C to continue").sees_no("gives it up")
    daily.press(ANY_MOVE).close()
    headless("--seed", 42).press("c").sees_no("gives it up").press("r").close()
    assert dnfs() == []
    headless("--daily").press("cb").sees("Daily 3x3", "gives it up").press(ANY_MOVE)
    assert dnfs() == [7]


def test_help_in_the_review_gives_an_unfinished_game_up_at_the_second_press(timed, headless, deal):
    deal().press("d").close()
    review = headless("replay", 6).press("e").sees("Press E again", "Move 0 of 1")
    assert dnfs() == [] and records()["games"][-1]["ranked"]
    review.press("e").sees("Row 1: Bring").press("\x1b").sees_no("DNF")
    assert dnfs() == [6]


def test_a_dnf_has_its_time_after_all_if_it_is_won_unaided(timed, headless, deal):
    deal().press("dn" + ANY_MOVE).close()
    window = headless("--seed", 42).press("c").sees("gives it up").press(WIN[1])
    assert dnfs() == [7, 6]
    window.press(WIN[2:]).sees("New personal best!")
    assert dnfs() == [7] and records()["sizes"]["3"]["ranked"] == 6


def test_a_dnf_stays_one_if_a_retry_has_solved_its_board(timed, deal):
    window = deal().press("db" + WIN).choose("Records").press("↓\n" + WIN[1:])
    window.sees("you had moved on this board before", "It counts as a DNF.")
    assert dnfs() == [6] and records()["sizes"]["3"]["ranked"] == 5


def test_a_dnf_stays_one_in_a_file_that_replaces_its_own(timed, deal, database):
    window = deal().press("dhh")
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
    store_solves([5, 10, 20, 30, 40])
    window = deal().press("dn").sees_no("DNF").sees("ao5 20.00")
    window.press(ANY_MOVE).sees("ao5 30.00", "last DNF").press("hh").sees("ao5 DNF")


def test_a_win_gives_an_average_that_is_dnf_and_calls_it_no_best(timed, deal):
    give_up(51, 52)
    deal(size=(44, 24)).press(WIN).sees("New personal best!", "ao5 DNF").sees_no("New best ao")
    assert records()["sizes"]["3"]["best_ao5"] == 9


def test_a_beginners_screens_hide_the_dnfs_that_an_earlier_release_stored(headless, deal):
    store_solves([9] * 3)
    store_game(SEED_42, WIN[0], seed=42, is_dnf=True)
    give_up(*range(60, 72))  # These alone would fill the latest times.
    window = headless("--seed", 50).press(" ").sees("last 9.00").sees_no("DNF")
    window.press(solution(window.board)).sees("New personal best!").sees_no("ao5")
    helped = deal().press("ch" + WIN[1:]).sees("Solved with help").sees_no("DNF")
    assert helped.sees_no("Not ranked") and 4 in dnfs()


def test_a_beginners_win_announces_no_average_that_an_old_dnf_completes(deal):
    store_solves([9] * 3)
    give_up(50)
    deal().press(WIN).sees("New personal best!").sees_no("ao5")
    assert records()["sizes"]["3"]["best_ao5"] == 9


def test_stats_shows_dnfs_and_drop_takes_one_out():
    store_solves([10, 20, 30, 40])
    give_up(50, 51)
    store_game(SEED_42, "r", seed=52)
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
    """The rules of docs/reference/rules.rst, apart from the program. Games go by their seeds."""

    def __init__(self):
        # In the order last played: milliseconds, "open", "left" or "helped". A game that was
        # dropped when it was left is no DNF: it is "let off", or with help "void".
        self.results = {}
        self.dropped = set()

    def move(self, seed):
        for other, result in self.results.items():
            if result == "open" and other != seed:
                self.results[other] = "let off" if other in self.dropped else "left"
        self.results[seed] = self.results.pop(seed, "open")

    def help(self, seed):
        result = self.results[seed]
        is_spared = result in ("let off", "void") or (result == "open" and seed in self.dropped)
        self.results[seed] = "void" if is_spared else "helped"

    def win(self, seed, milliseconds):
        if self.results[seed] not in ("helped", "void"):
            self.results[seed] = milliseconds

    def figures(self):
        kept = [result for seed, result in self.results.items() if seed not in self.dropped]
        times = [math.inf if each in ("left", "helped") else each for each in kept]
        times = [each for each in times if not isinstance(each, str)]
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
    store_solves([9] * 12)  # The drops below are of later games, so the size stays timed.
    ledger.results = dict.fromkeys(range(12), 9000)
    boards, windows, seen = {}, {}, set()  # `boards` and `windows` are of the unfinished games.

    def play(number, letters):
        windows[number].refresh().press(letters, seconds=rng.randint(5, 30) / 100)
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
            windows[number].press("hh")
            ledger.help(number)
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
            game = rng.choice(records()["games"][12:])
            run("stats", "--restore" if game["dropped"] else "--drop", game["id"])
            ledger.dropped ^= {game["seed"]}
        figures, expected = records()["sizes"]["3"], ledger.figures()
        assert {name: figures[name] for name in expected} == pytest.approx(expected)
        seen.add(ending)
    assert seen == {"win", "kill", "quit", "stay open"}


def test_a_killed_game_is_no_dnf_until_the_next_has_a_move(timed, start):
    start("--seed", 42).sees("any key").press(" d").sees_board(after(SEED_42, "d")).kill()
    assert dnfs() == []
    player = start("--seed", 50).sees("any key").press(" ").sees("A move here gives it up.")
    player.press(wander(dealt(50), 1)).sees_moves(1).kill()
    assert dnfs() == [6]
