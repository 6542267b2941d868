"""The player's times beside the board, and what a win says of them."""

import random
import re

import pytest

from puzzle.clock import Stopwatch
from puzzle.records.stats import averages, new_best_average
from tests.support.helpers import (
    LL_WINS,
    SEED_42,
    Clock,
    execute,
    locked,
    new_game,
    records,
    run,
    session_with,
    set_times,
    solution,
    store_solves,
)

WIN = "drdrulldruurddlurull"  # on SEED_42, in 1.90 seconds


@pytest.fixture
def deal(headless):
    return lambda *flags, **options: headless("--seed", 42, *flags, **options).press(" ")


def panel(window):
    """The times among the words."""
    return "".join(
        re.findall(r"Your \dx\d best(?: (?:ao\d+|last|DNF|[\d:]+\.\d\d))*", window.prose)
    )


def test_it_has_the_best_the_averages_and_the_last_five(headless):
    store_solves([1, *range(20, 31), 61.5])
    latest = "1:01.50 30.00 29.00 28.00 27.00"
    assert panel(headless().press(" ")) == f"Your 3x3 best 1.00 ao5 29.00 ao12 25.50 last {latest}"


def test_it_comes_with_the_first_ranked_solve_and_the_board_stays_put(deal, headless):
    assert panel(headless("--board", LL_WINS).press("ll").sees("Not ranked")) == ""
    window = deal("--hover")
    cells = window.frame.cells
    assert panel(window) == ""
    assert panel(window.press(WIN)) == "Your 3x3 best 1.90"
    assert panel(window.press(" ")) == "Your 3x3 best 1.90 last 1.90"
    assert window.frame.cells == cells


def test_the_ao5_moves_with_each_solve_of_a_sitting(headless):
    window = headless("--seed", 42)
    for seconds in 0.5, 0.4, 0.3, 0.2, 0.1, 0.15, 0.12:
        window.press(" ").press(solution(window.board), seconds)
        ao5 = records()["sizes"]["3"]["ao5"]
        shown = re.search(r"ao5 (\S+)", panel(window))
        assert not shown if ao5 is None else float(shown[1]) == pytest.approx(ao5, abs=0.006)
    assert ao5 is not None


@pytest.mark.parametrize("key", "te")
def test_t_and_the_coach_take_it_away_and_the_board_stays_put(deal, key):
    store_solves([5])
    window = deal().sees("best")
    cells = window.frame.cells
    assert window.press(key).sees_no("best").frame.cells == cells
    assert window.press(key).sees("best").frame.cells == cells


def test_it_belongs_to_one_size_and_to_games_alone(deal, headless):
    store_solves([5])
    deal().press("4").sees_no("best").press("3").sees("Your 3x3")
    headless("drill", "row1", "--size", 3).sees_no("best")
    headless("learn", 7).press(" ").sees_no("best")


def test_a_dropped_game_is_not_in_it(headless):
    store_solves([5, 3])
    assert run("stats", "--drop", 2).returncode == 0
    assert panel(headless().press(" ")) == "Your 3x3 best 5.00 last 5.00"


def test_a_win_that_is_saved_late_still_reaches_it(deal, database):
    store_solves([5])
    window = deal()
    with locked(database):
        window.press(WIN + " ").sees_no("1.90")
    assert "best 1.90" in panel(window.wait(1))


def test_in_any_window_it_is_whole_or_absent_and_never_moves_the_board(deal):
    store_solves(range(55, 67))
    window, seen = deal(), set()
    for rows in range(8, 58, 3):
        for columns in range(24, 130, 5):
            words = panel(window.resize(columns, rows))
            assert not words or words.startswith("Your 3x3 best 55.00 ao5 1:04.00 ao12 1:00.50")
            assert window.is_tidy
            cells = window.frame.cells
            assert window.press("t").frame.cells == cells and not panel(window)
            window.press("t")
            seen.add(bool(words))
    assert seen == {True, False}


@pytest.mark.parametrize("size", [(80, 24), (44, 24)])
def test_a_win_gives_the_best_and_the_averages(deal, size):
    store_solves(range(1, 12))
    window = deal(size=size).press(WIN).sees("Solved in 20 moves!", "1.90s", "Seed 42")
    window.sees_no("Moves").sees_no("0:01").sees_no("New personal")
    window.sees("best 1.00 ao5 9.00 ao12 5.59")


@pytest.mark.parametrize(
    "earlier, announced",
    [
        ([9, 9, 9], []),
        ([9, 9, 9, 9], [5]),  # The first of all is a best.
        ([9, 9, 9, 9, 9], []),  # One that is only equal is none.
        ([9, 9, 9, 9, 1], [5]),
        ([1, 1, 1, 1, *[9] * 20, 1], []),  # The best is older than the last twelve.
        ([*[9] * 20, 1], [5, 12]),
    ],
)
def test_a_win_announces_a_new_best_average(deal, earlier, announced):
    store_solves(earlier)
    window = deal().press(WIN).sees("Solved")
    assert re.findall(r"New best ao(\d+): ", window.text) == list(map(str, announced))


def test_a_best_average_comes_with_its_figure(headless):
    store_solves([*[9] * 98, 1])
    window = headless("--seed", 1000).press(" ")
    window.press(solution(window.board), 0.02)
    window.sees("New best ao5: 6.33!", "New best ao12: 8.20!", "New best ao100: 9.00!")


def test_an_unranked_win_announces_nothing(headless):
    store_solves([9, 9, 9, 9, 9])
    headless("--board", SEED_42).press(WIN).sees("Not ranked").sees_no("New")


def test_a_time_that_only_equals_the_best_is_no_new_best(deal):
    store_solves([1.9])
    deal().press(WIN).sees("1.90s").sees_no("New personal")


def test_an_average_that_is_no_best_is_told_from_the_last_few_times():
    rng = random.Random(1)
    times = [rng.randrange(20_000, 30_000) for _ in range(1000)]
    assert next(averages(times, 5)) > min(averages(times[:50], 5))
    latest_first = iter(times)
    assert new_best_average(latest_first, 5) is None and len(list(latest_first)) >= 950


def test_a_win_reads_the_stored_times_once_at_most_and_only_for_a_best(database):
    def work_of_a_win(earlier_seconds, seconds):
        """In SQLite's steps, and with the averages that the win has bettered."""
        execute(database, "DELETE FROM games WHERE seed = 42")
        execute(database, f"UPDATE games SET milliseconds = 1000 * ({earlier_seconds})")
        game, work = new_game(SEED_42, WIN, seed=42), []
        game.clock = Stopwatch(Clock(), 1000 * seconds)
        set_times(game, range(0, 1000 * seconds, 50 * seconds))
        session = session_with(game)
        with session.store.database.transaction() as db:
            db.set_progress_handler(lambda: work.append(1), 100)
        session.close()
        return len(work), list(session.standing(game).best_averages)

    store_solves([9])
    columns = "size, start, milliseconds, solved, moves, undone, times"
    for _ in range(12):
        execute(database, f"INSERT INTO games (turn, {columns}) SELECT 0, {columns} FROM games")
    execute(database, "UPDATE games SET turn = id")
    for_none, none = work_of_a_win("9", 20)
    for_one, one = work_of_a_win("CASE WHEN id BETWEEN 4050 AND 4070 THEN 1 ELSE 5000 - id END", 2)
    for_all, every = work_of_a_win("5000 - id", 2)
    assert (none, one, every) == ([], [100], [5, 12, 100])
    assert 10 * for_none < for_all < 1.5 * for_one


@pytest.mark.parametrize("rows", [24, 28, 29, 36])
def test_80_columns_hold_it_as_the_tiles_grow(deal, rows):
    store_solves([12.5])
    assert panel(deal(size=(80, rows))).startswith("Your 3x3 best 12.50")
