"""Shortest means shortest. Set PUZZLE_TEST_ALL=1 to check every 3x3 board."""

import os
import random
import threading
import time

import pytest

from puzzle import Direction, SlidingPuzzle, solve
from puzzle.board import slid
from puzzle.notation import parse_board
from puzzle.solver import search
from puzzle.solver.advisor import Advisor
from puzzle.solver.atlas import Atlas
from tests.helpers import HARD, SEED_42, SEED_42_4X4, SOLVED_4, after, reference, wander


def breadth_first(size, deepest):
    """Each board's distance from the goal, by code that shares nothing with the program."""
    queue = [(*range(1, size * size), 0)]
    distances = {queue[0]: 0}
    for board in queue:
        blank = board.index(0)
        for cell in range(size * size):
            apart = abs(cell // size - blank // size) + abs(cell % size - blank % size)
            if apart == 1 and distances[board] < deepest:
                moved = list(board)
                moved[blank], moved[cell] = moved[cell], 0
                if tuple(moved) not in distances:
                    distances[tuple(moved)] = distances[board] + 1
                    queue.append(tuple(moved))
    return distances


@pytest.fixture(scope="module")
def distances():
    return breadth_first(3, 99)


def checked(board, **limit):
    """The length of a solution that really solves the board, and whether it is proven."""
    puzzle = SlidingPuzzle.from_text(str(board))
    before = str(puzzle)
    solution = solve(puzzle, **limit)
    assert str(puzzle) == before
    assert all(type(move) is Direction and puzzle.slideTile(move) for move in solution.moves)
    assert puzzle.isBoardSolved()
    return len(solution.moves), solution.shortest


def listed(name):
    rows = [line.split("\t") for line in reference(f"boards/{name}.tsv").read_text().splitlines()]
    return [(board, int(length)) for _, board, length in rows[1:]]


def test_3x3_agrees_with_breadth_first_search(distances):
    assert len(distances) == 181_440
    boards = list(distances)
    if not os.environ.get("PUZZLE_TEST_ALL"):
        boards = boards[:20] + random.Random(0).sample(boards, 500)
    for board in boards:
        assert checked(board) == (distances[board], True)


@pytest.mark.parametrize("board", ["8 6 7/2 5 4/3 0 1", "6 4 7/8 5 0/3 2 1"])
def test_the_hardest_3x3_boards(board, distances):
    assert checked(board) == (distances[parse_board(board)], True) == (31, True)


def test_4x4_agrees_with_breadth_first_search_near_the_goal():
    distances = breadth_first(4, 14)
    for board in random.Random(0).sample(list(distances), 200):
        assert checked(board) == (distances[board], True)


def test_the_search_misses_nothing_when_it_has_to_turn_back(distances):
    for board in random.Random(1).sample(list(distances)[1:], 60):
        assert len(search.search(board, distances[board], width=2)) == distances[board]
        assert search.search(board, distances[board] - 1, width=2) is None


@pytest.mark.parametrize("name", ["korf100", "random1000"])
def test_reference_boards_come_out_at_their_lengths(name):
    for board, length in listed(name):
        assert checked(board, time_limit=0) == (length, True)


def test_80_move_boards_are_never_wrongly_called_shortest():
    for board, _ in listed("hard80"):
        length, shortest = checked(board, time_limit=0.2)
        assert length == 80 if shortest else length >= 80


def test_out_of_time_there_is_still_a_solution():
    length, shortest = checked(HARD, time_limit=1e-9)
    assert length >= 70 and shortest is False


@pytest.mark.parametrize("limit", [-1, float("nan")])
def test_a_senseless_time_limit_is_refused(limit):
    with pytest.raises(ValueError, match="time limit"):
        solve(SlidingPuzzle(), limit)


def test_an_atlas_stays_right_as_a_player_wanders(distances):
    """What it infers from neighbours, and from cut-off searches, must be true."""
    atlas, rng, tiles = Atlas(), random.Random(2), parse_board(SEED_42)
    for _ in range(300):
        tiles = slid(tiles, rng.randrange(4))
        if rng.random() < 0.7:
            atlas.prove(tiles, rng.choice([-1, 10]))
    assert sum(route.proven for route in atlas.routes.values()) > 100
    del atlas.routes[parse_board(SOLVED_4)]
    for tiles, route in atlas.routes.items():
        assert distances[tiles] <= len(atlas.moves(tiles)) <= route.length
        assert route.length == distances[tiles] or not route.proven


@pytest.fixture
def expanded(monkeypatch):
    """Grows by the size of each batch that is searched."""
    counts, expand = [], search.Space.expand

    def counting(space, batch, longest):
        counts.append(len(batch.parents))
        return expand(space, batch, longest)

    monkeypatch.setattr(search.Space, "expand", counting)
    return counts


def test_following_a_hint_needs_no_search(expanded):
    atlas, tiles = Atlas(), parse_board(SEED_42_4X4)
    assert atlas.prove(tiles, 600) and 0 < sum(expanded) < 1_000_000
    expanded.clear()
    for move in atlas.moves(tiles):
        tiles = slid(tiles, move)
        assert atlas.prove(tiles, 600)
    assert not expanded


def test_a_survey_searches_less_than_solving_each_board(expanded):
    moves = wander(SOLVED_4, 60)
    boards = [after(SOLVED_4, moves[:count]) for count in reversed(range(61))]
    atlas = Atlas()
    atlas.survey([parse_board(board) for board in boards])
    surveyed = sum(expanded)
    for board in boards:
        assert checked(board) == (atlas.routes[parse_board(board)].length, True)
    assert surveyed < (sum(expanded) - surveyed) / 2


def test_a_search_that_nobody_waits_for_stops(monkeypatch):
    monkeypatch.setattr("puzzle.solver.atlas.TIME_LIMIT", 3600)
    advisor, others = Advisor(), set(threading.enumerate())
    advisor.study([parse_board(HARD)])
    (worker,) = set(threading.enumerate()) - others
    while parse_board(HARD) not in advisor.atlas.routes and worker.is_alive():
        time.sleep(0.01)
    advisor.study([])
    worker.join(20)
    assert not worker.is_alive() and not advisor.atlas.routes[parse_board(HARD)].proven


def test_a_proof_in_the_game_gives_up(monkeypatch):
    monkeypatch.setattr("puzzle.solver.atlas.TIME_LIMIT", 0.1)
    atlas = Atlas()
    atlas.survey([parse_board(HARD)])
    assert not atlas.routes[parse_board(HARD)].proven
