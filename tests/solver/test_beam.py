"""Boards too large for a proof still get short routes."""

import random
from math import inf
from unittest.mock import Mock

import numpy as np
import pytest

from puzzle import Board
from puzzle.board import Size, follow, usual_goal
from puzzle.deal import deal_board
from puzzle.solver import SILENT, beam, strategies
from puzzle.solver.disorder import disorder_of
from puzzle.solver.routes import RouteCache
from puzzle.solver.solver import Solver
from puzzle.solver.strategies import load_search, prove
from puzzle.text.notation import goal_for, parse_board, parse_moves
from tests.support.helpers import SHAPES, after, coached, shuffled, sweep, wander

GOAL = usual_goal(Size(6, 6))
DEALT = deal_board(GOAL, 1)


def beamed(board, goal, width, deepest=5000):
    """The length of a beam's route, which really reaches the goal."""
    moves = load_search(goal, with_tables=False).beam(board, width, deepest, lambda: None)
    assert follow(board, moves) == goal
    return len(moves)


def searched(board, seconds):
    routes = RouteCache(usual_goal(board.size))
    is_proven = prove(routes, board, seconds)
    assert follow(board, routes.moves(board)).solved
    return len(routes.moves(board)), is_proven


@pytest.mark.parametrize("size", [(6, 6), (9, 4), (3, 10), (7, 2)], ids=str)
def test_a_score_depends_on_the_board_alone_and_the_goals_is_the_lowest(size):
    """The changes along a walk from the goal are undone by another way home, the coach's."""
    goal = usual_goal(Size(*size))
    disorder = disorder_of(goal.size)
    layout = disorder.layout
    away = wander(str(goal), 300)
    board, score, first = goal, 0, np.zeros(1, np.intp)
    for move in parse_moves(away + coached(after(str(goal), away))):
        boards, _ = layout.start(board)
        number = np.array([4 * layout.number[board.blank] + move])
        score += disorder.change(boards, first, number)[0]
        board = board.slide(move)
        assert (layout.slide(boards, first, number) == layout.start(board)[0]).all()
        assert score == 0 if board == goal else score > 0
    assert board == goal


def test_a_beam_keeps_the_lowest_scores_and_each_once():
    scores = np.array([7, -3, 7, 2**40, -3, 0], np.int64)
    assert list(beam._lowest(scores, 3)) == [1, 5, 0]


@pytest.mark.parametrize("size", sweep(SHAPES, quick=[(9, 3), (4, 7)]), ids=str)
def test_a_beam_reaches_any_goal(size):
    size = Size(*size)
    rng = random.Random(0)
    goal = Board.of(size, rng.sample(range(size.cells), size.cells))
    assert beamed(shuffled(size, rng, goal), goal, width=20) > 0


@pytest.mark.parametrize("width, deepest", [(1, 5000), (50, 0), (50, 9)])
def test_where_a_beam_falls_short_the_coach_helps_it_on(width, deepest):
    assert beamed(DEALT, GOAL, width, deepest) > beamed(DEALT, GOAL, 50)


def test_a_stuck_beam_gives_up():
    checkpoint = Mock()
    moves = beam._descend(DEALT, 1, 5000, checkpoint)
    assert not follow(DEALT, moves).solved
    assert checkpoint.call_count == len(moves) + beam.PATIENCE


def test_a_goal_with_the_blank_first_takes_no_detour():
    size = Size(7, 5)
    board = deal_board(usual_goal(size), 1)
    turned = Board.of(size, (-tile % size.cells for tile in reversed(board.tiles)))
    assert beamed(turned, goal_for(size, "first"), 50) == beamed(board, usual_goal(size), 50)


@pytest.mark.parametrize(
    "case",
    sweep([((6, 6), 215), ((9, 4), 245), ((3, 10), 225), ((10, 10), 1130)], quick=[((6, 6), 215)]),
    ids=str,
)
def test_a_narrow_beam_is_short_on_average(case):
    size, most = case
    goal = usual_goal(Size(*size))
    assert np.mean([beamed(deal_board(goal, seed), goal, 400) for seed in range(8)]) <= most


def test_more_time_never_gives_a_longer_route(ticking):
    lengths = [searched(DEALT, steps)[0] for steps in (0, 100, 300, 500, 700, 900)]
    assert lengths == sorted(lengths, reverse=True) and len(set(lengths)) >= 3


def test_with_no_time_limit_the_beams_widen_as_memory_allows_and_then_end(monkeypatch):
    monkeypatch.setattr(strategies, "BEAM_MEMORY", 150_000)
    monkeypatch.setattr(beam, "_descend", spy := Mock(wraps=beam._descend))
    length, is_proven = searched(DEALT, inf)
    assert length < 250 and not is_proven
    boards, widths, depths, _ = zip(*(call.args for call in spy.call_args_list), strict=True)
    assert widths == (200, 400) and boards == (DEALT, DEALT)
    assert max(np.multiply(widths, depths)) <= 150_000


def test_the_widest_beam_fits_its_indices():
    widest = max(width for width, _ in strategies.BEAMS)
    assert widest <= np.iinfo(np.uint16).max and 3 * widest < 2**beam.INDEX_BITS


def test_with_no_time_limit_a_proof_without_tables_is_still_given_up(ticking, monkeypatch):
    board = parse_board(after(str(GOAL), wander(str(GOAL), 90)))
    assert searched(board, inf) == (32, True)
    monkeypatch.setattr(strategies, "PROOF_SECONDS", 3)
    assert not searched(board, inf)[1]


@pytest.mark.parametrize("slips", [1, 3, strategies.LONGEST_SLIP])
def test_a_slip_does_not_throw_a_good_route_away(ticking, slips):
    routes = RouteCache(GOAL)
    prove(routes, DEALT, 300)
    good_route = routes.moves(DEALT)
    for followed in range(10, 60, 10):
        board, seen = follow(DEALT, good_route[:followed]), set(routes)
        for _ in range(slips):
            board = next(each for each in map(board.slide, board.moves()) if each not in seen)
            seen.add(board)
        prove(routes, board, 0)
        assert routes[board].length <= len(good_route) - followed + slips < 250
        assert follow(board, routes.moves(board)).solved


def test_each_hint_is_nearer_the_goal_while_routes_come_and_go(ticking, monkeypatch):
    """Now and then the player waits for a beam, and the cache is so small that it often fills."""
    monkeypatch.setattr("puzzle.solver.solver.MOST_ROUTES", 300)
    solver, board, to_go = Solver(SILENT), DEALT, []
    while not board.solved:
        solver.seconds = 300 if len(to_go) % 40 == 5 else 0
        solver.work_on(board)
        route = solver.route(board)
        assert route.length < min(to_go, default=inf)
        to_go.append(route.length)
        board = board.slide(route.move)
    assert len(to_go) < to_go[0] - 100


def test_a_route_whose_end_was_shortened_gets_its_true_length(ticking):
    routes = RouteCache(GOAL)
    prove(routes, DEALT, 0)
    coachs_way = routes.moves(DEALT)
    prove(routes, follow(DEALT, coachs_way[:20]), 300)
    prove(routes, DEALT, 0)
    assert routes[DEALT].length == len(routes.moves(DEALT)) < len(coachs_way) - 100
