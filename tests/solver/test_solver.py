"""Shortest means shortest. Set PUZZLE_TEST_ALL=1 to check every 3x3 board."""

import os
import pickle
import random
import sys
import threading
import time
from unittest.mock import Mock

import pytest

from puzzle import Board, Direction, SlidingPuzzle, solve
from puzzle.board import Size, follow, usual_goal
from puzzle.solver import SILENT, search
from puzzle.solver import solver as solver_module
from puzzle.solver.background import BackgroundSolver
from puzzle.solver.routes import RouteCache
from puzzle.solver.solver import Solver
from puzzle.solver.strategies import load_search, prove
from puzzle.text.notation import goal_for, parse_board
from tests.support.helpers import (
    HARD,
    LL_WINS,
    RING_TURNED,
    SEED_42,
    SEED_42_4X4,
    SHAPES,
    SOLVED_3,
    SOLVED_4,
    after,
    breadth_first,
    coached,
    reference,
    shuffled,
    slow,
    stage_named,
    sweep,
    wander,
)

# From Richard Korf, "Depth-first iterative-deepening" (1985), as published: the blank is first.
KORF = {
    "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3": 57,
    "13 5 4 10/9 12 8 14/2 3 7 1/0 15 11 6": 55,
    "14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15": 45,
}


def no_routes(goal):
    return RouteCache(parse_board(goal))


@pytest.fixture(scope="module")
def distances():
    return breadth_first(parse_board(SOLVED_3))


def checked(board, goal=None, **limit):
    """The length of a solution that really reaches the goal, and whether it is proven."""
    board = parse_board(str(board))
    solution = solve(board, goal=goal, **limit)
    assert all(type(move) is Direction for move in solution.moves)
    assert follow(board, solution.moves) == goal_for(board.size, goal)
    return len(solution.moves), solution.shortest


def listed(name):
    rows = [line.split("\t") for line in reference(f"boards/{name}.tsv").read_text().splitlines()]
    return [(board, int(length)) for _, board, length in rows[1:]]


@slow
def test_3x3_agrees_with_breadth_first_search(distances):
    assert len(distances) == 181_440
    boards = list(distances)
    if not os.environ.get("PUZZLE_TEST_ALL"):
        boards = boards[:20] + random.Random(0).sample(boards, 500)
    for board in boards:
        assert checked(board) == (distances[board], True)


@slow
@pytest.mark.parametrize("board", ["8 6 7/2 5 4/3 0 1", "6 4 7/8 5 0/3 2 1"])
def test_the_hardest_3x3_boards(board, distances):
    assert checked(board) == (distances[parse_board(board)], True) == (31, True)


@slow
def test_4x4_agrees_with_breadth_first_search_near_the_goal():
    distances = breadth_first(parse_board(SOLVED_4), 14)
    for board in random.Random(0).sample(list(distances), 200):
        assert checked(board) == (distances[board], True)


@pytest.mark.parametrize(
    "size", sweep([size for size in SHAPES if size.cells <= 8], quick=[(2, 2), (2, 3)]), ids=str
)
def test_small_shapes_agree_with_breadth_first_search(size):
    distances = breadth_first(usual_goal(size))
    boards = list(distances)
    if len(boards) > 400 and not os.environ.get("PUZZLE_TEST_ALL"):
        boards = boards[-20:] + random.Random(0).sample(boards, 300)
    for board in boards:
        assert checked(board) == (distances[board], True)


@pytest.mark.parametrize(
    "case",
    sweep(
        [
            *(((3, 3), blank, 99) for blank in range(9)),
            *(((2, 4), blank, 99) for blank in (1, 2, 5)),
            *(((4, 4), blank, 13) for blank in (3, 4, 6)),  # a corner, an edge and the middle
            ((5, 5), 12, 10),
            ((3, 9), 7, 10),
        ],
        quick=[((2, 4), 2, 99), ((3, 9), 7, 10)],
    ),
    ids=str,
)
def test_any_goal_agrees_with_breadth_first_search(case):
    size, blank, deepest = case
    rng, size = random.Random(blank), Size(*size)
    tiles = rng.sample(range(1, size.cells), size.cells - 1)
    goal = Board.of(size, [*tiles[:blank], 0, *tiles[blank:]])
    distances = breadth_first(goal, deepest)
    boards = list(distances)
    for board in boards[-3:] + rng.sample(boards, 40):
        assert checked(board, goal) == (distances[board], True)


@pytest.mark.parametrize("side", [5, 6, 10])
def test_near_the_goal_any_size_is_proven(side):
    """The Manhattan distance of a walk that never takes a tile homewards is its length."""
    rng, board = random.Random(0), usual_goal(Size(side, side))
    fresh = set(board.tiles)
    for _ in range(20):
        moves = [move for move in board.moves() if board.mover(move) in fresh]
        move = min(moves, key=lambda move: (board.slide(move).blank % side < 1, rng.random()))
        fresh.remove(board.mover(move))
        board = board.slide(move)
        if not any(board.mover(move) in fresh for move in board.moves()):
            break
    assert checked(board) == (side * side - len(fresh), True)


@pytest.mark.parametrize(
    "size", sweep([(5, 5), (6, 6), (10, 2), (3, 10), (10, 10)], quick=[(6, 6)]), ids=str
)
@pytest.mark.parametrize("goal", ["last", "first"])
def test_a_large_board_gets_an_unproven_answer_that_beats_the_coach(size, goal, ticking):
    size = Size(*size)
    board = shuffled(size, random.Random(0), goal_for(size, goal))
    length, shortest = checked(board, goal, time_limit=20 * size.cells)
    assert not shortest and (goal != "last" or length < len(coached(str(board))))


def test_the_shortest_way_inside_the_unfinished_part_proves_nothing(ticking):
    part = shuffled(Size(4, 4), random.Random(3))
    rows = [list(row) for row in usual_goal(Size(6, 6)).rows]
    homes = [0, *(tile for row in rows[2:] for tile in row[2:])]
    for row, tiles in zip(rows[2:], part.rows, strict=True):
        row[2:] = [homes[tile] for tile in tiles]
    assert checked(Board(rows), time_limit=1000) == (checked(part, time_limit=0)[0], False)


@slow
def test_the_search_misses_nothing_when_it_has_to_turn_back(distances):
    for with_tables in (True, False):
        within = load_search(parse_board(SOLVED_3), with_tables).within
        for board in random.Random(1).sample(list(distances)[1:], 30):
            assert len(within(board, distances[board], width=4)) == distances[board]
            assert within(board, distances[board] - 1, width=4) is None


@pytest.mark.parametrize("board", KORF)
def test_published_4x4_lengths(board):
    assert checked(board, "first", time_limit=0) == (KORF[board], True)


def test_a_solution_can_be_compared_and_copied():
    solution = solve(LL_WINS)
    assert solution == pickle.loads(pickle.dumps(solution)) != solve(SOLVED_3)


def test_solve_takes_a_puzzle_a_board_or_text_and_leaves_it_as_it_is():
    puzzle = SlidingPuzzle.from_text(LL_WINS)
    for each in (puzzle, puzzle.board, LL_WINS):
        assert solve(each).moves == [Direction.LEFT] * 2
    assert str(puzzle) == LL_WINS
    for goal in ("first", "0 1 2/3 4 5/6 7 8", Board([[0, 1, 2], [3, 4, 5], [6, 7, 8]])):
        assert len(solve("7 2 4/5 0 6/8 3 1", goal=goal).moves) == 26


@pytest.mark.parametrize(
    "goal, cause", [("snail", "unsolvable"), ("spiral", "a goal is"), (SOLVED_4, "4x4")]
)
def test_a_goal_that_cannot_be_reached_is_refused(goal, cause):
    with pytest.raises(ValueError, match=cause):
        solve(LL_WINS, goal=goal)


@pytest.mark.parametrize("name", ["korf100", "random1000", "rectangles"])
@slow
def test_reference_boards_come_out_at_their_lengths(name):
    for board, length in listed(name):
        assert checked(board, time_limit=0) == (length, True)


@slow
def test_80_move_boards_are_never_wrongly_called_shortest(ticking):
    for board, _ in listed("hard80"):
        length, shortest = checked(board, time_limit=500)
        assert length == 80 if shortest else length >= 80


def test_out_of_time_there_is_still_a_solution():
    length, shortest = checked(HARD, time_limit=1e-9)
    assert length >= 70 and shortest is False


def test_a_time_limit_does_not_wait_for_a_coarse_clock_to_tick(monkeypatch):
    """Windows' time.monotonic can stand still for as long as this board takes to prove."""
    monkeypatch.setattr("time.monotonic", lambda: 0)
    assert checked(RING_TURNED, time_limit=1e-9) == (len(coached(RING_TURNED)), False)


@pytest.mark.parametrize("limit", [-1, float("nan")])
def test_a_senseless_time_limit_is_refused(limit):
    with pytest.raises(ValueError, match="time limit"):
        solve(SlidingPuzzle(), limit)


@slow
def test_a_route_cache_stays_right_as_a_player_wanders(distances):
    """What it infers from neighbours, and from cut-off searches, must be true."""
    routes, rng, board = no_routes(SOLVED_3), random.Random(2), parse_board(SEED_42)
    for _ in range(300):
        board = board.slide(rng.choice(board.moves()))
        if rng.random() < 0.7:
            prove(routes, board, rng.choice([-1, 10]))
    assert sum(route.proven for route in routes.values()) > 100
    for board, route in routes.items():
        assert distances[board] <= len(routes.moves(board)) <= route.length
        assert route.length == distances[board] or not route.proven


@pytest.fixture
def expanded(monkeypatch):
    """Grows by the size of each batch that is searched."""
    counts, expand = [], search.Search.expand

    def counting(self, batch, *bounds):
        counts.append(batch.boards.shape[1])
        return expand(self, batch, *bounds)

    monkeypatch.setattr(search.Search, "expand", counting)
    return counts


def test_a_proof_searches_few_boards_and_following_it_needs_none(expanded):
    routes, board = no_routes(SOLVED_4), parse_board(SEED_42_4X4)
    assert prove(routes, board, 600) and 0 < sum(expanded) < 1_000_000
    expanded.clear()
    for move in routes.moves(board):
        board = board.slide(move)
        assert prove(routes, board, 600)
    assert not expanded


def test_the_mirror_image_prunes(expanded):
    """A proof that finds nothing visits every board that its estimates let through."""
    assert not load_search(parse_board(SOLVED_4), True).within(parse_board(SEED_42_4X4), 56)
    assert 0 < sum(expanded) < 70_000  # 58,760 with it


def test_the_boards_of_one_game_take_less_search_together_than_apart(expanded):
    moves = wander(SOLVED_4, 60)
    boards = [parse_board(after(SOLVED_4, moves[:count])) for count in range(61)]
    solver = Solver(SILENT)
    for board in boards:
        solver.work_on(board)
    together = sum(expanded)
    for board in boards:
        assert checked(board) == (solver.route(board).length, True)
    assert together < (sum(expanded) - together) / 2


def test_a_search_that_nobody_waits_for_stops(monkeypatch):
    monkeypatch.setattr("puzzle.solver.strategies.time", Mock(perf_counter=lambda: 0))
    solver, others = BackgroundSolver(), set(threading.enumerate())
    solver.work_in_background([(parse_board(HARD), None)])
    (worker,) = set(threading.enumerate()) - others
    while not solver.route(parse_board(HARD)) and worker.is_alive():
        time.sleep(0.01)
    solver.work_in_background([])
    worker.join(20)
    assert not worker.is_alive() and not solver.route(parse_board(HARD)).proven


def test_a_key_waits_for_the_thread_that_is_writing_to_the_same_routes(monkeypatch):
    entered, overlapped, search_stage = (
        threading.Event(),
        threading.Event(),
        solver_module.shortest_way,
    )

    def slow_search(board, stage):
        if entered.is_set():
            overlapped.set()
        else:
            entered.set()
            # With the lock, this wait always runs out. Without it, the key's search ends it.
            was_overlapped.append(overlapped.wait(0.5))
        return search_stage(board, stage)

    was_overlapped, solver, stage = [], BackgroundSolver(), stage_named("row1", side=3)
    monkeypatch.setattr(solver_module, "shortest_way", slow_search)
    solver.work_in_background([(parse_board(SEED_42), stage)])
    assert entered.wait(30)
    solver.work_on(parse_board("6 3 2/8 5 0/4 7 1"), stage)
    assert was_overlapped == [False] and overlapped.is_set() and not solver.failure


def test_threads_switch_after_whole_milliseconds_as_windows_needs():
    sys.setswitchinterval(0.005)
    BackgroundSolver().work_in_background([(parse_board(LL_WINS), None)])
    assert sys.getswitchinterval() == pytest.approx(0.001)


def test_a_proof_in_the_game_gives_up(monkeypatch):
    seconds = iter(range(12))  # One passes at each look, and the clock has none beyond 11.
    monkeypatch.setattr("puzzle.solver.strategies.time", Mock(perf_counter=seconds.__next__))
    solver = BackgroundSolver()
    solver.work_on(parse_board(HARD))
    assert not solver.route(parse_board(HARD)).proven
    assert not solver.failure and list(seconds) == []


def test_a_solver_forgets_all_but_the_latest_route_once_it_has_too_many(monkeypatch):
    monkeypatch.setattr("puzzle.solver.solver.MOST_ROUTES", 10)
    solver, far, near = Solver(SILENT), parse_board(SEED_42), parse_board(LL_WINS)
    solver.work_on(far)
    route, board = solver.route(far), far
    for _ in range(route.length):
        board = board.slide(solver.route(board).move)
    assert route.proven and board.solved
    solver.work_on(near)
    assert solver.route(near) and not solver.route(far)
