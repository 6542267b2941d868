"""A drill's cases, and the ways through them, apart from any front end."""

import random

import pytest

from puzzle.board import Size, follow
from puzzle.coach import method
from puzzle.coach.coach import Coach
from puzzle.deal import deal_stage
from puzzle.game import Game
from puzzle.practice.drill import Drill
from puzzle.solver import SILENT
from puzzle.solver.solver import Solver
from puzzle.solver.stage_search import shortest_way
from puzzle.stages import Stage, UnsolvedPart, stages_of
from puzzle.text.notation import parse_board
from tests.support.helpers import SEED_42_4X4, Clock, stage_named, sweep


@pytest.mark.parametrize(
    "word, board, shortest",
    [
        ("row1", SEED_42_4X4, 31),
        ("column1", "1 2 3 4/13 6 11 10/14 15 12 5/8 9 7 0", 19),
        ("row2", "1 2 3 4/5 8 10 12/9 11 6 15/13 14 7 0", 16),
    ],
)
def test_seed_42_deals_these_for_ever(word, board, shortest):
    case = deal_stage(stage_named(word), 42)
    assert (str(case.start), len(shortest_way(case.start, case.stage))) == (board, shortest)


@pytest.mark.parametrize(
    "size, words",
    [
        ((2, 2), "finish"),
        ((4, 4), "row1 column1 row2 column2 finish"),
        ((5, 3), "column1 column2 row1 column3 finish"),
    ],
)
def test_the_stages_are_in_the_coachs_order(size, words):
    assert [stage.word for stage in stages_of(Size(*size))] == words.split()


def test_a_case_whose_line_comes_out_finished_is_scrambled_again(monkeypatch):
    boards = iter(["1 2 3/4 0 5", "1 2 3/4 5 0", "1 2 3/0 4 5"])
    scramble = lambda *_: parse_board(next(boards))  # noqa: E731
    monkeypatch.setattr("puzzle.sliding_puzzle.scrambled", scramble)
    assert str(deal_stage(stage_named("column1", 3), 0).start) == "1 2 3/4 5 6/0 7 8"


def test_a_case_is_not_done_while_an_earlier_line_is_broken():
    stage = stage_named("column1", 3)
    assert stage.is_done(parse_board("1 2 3/4 0 5/7 8 6"))
    assert not stage.is_done(parse_board("1 0 3/4 2 5/7 8 6"))


def every_stage(part):
    """In every order of rows and columns."""
    if not part.lines():
        return {Stage(part, None)}
    later = (every_stage(part.without(line)) for line in part.lines())
    return {Stage(part, line) for line in part.lines()}.union(*later)


@pytest.mark.parametrize("size", sweep([(3, 3), (4, 4), (5, 4)], quick=[(3, 3)]), ids=str)
def test_the_coach_and_the_hints_lead_to_the_end_of_any_stage_whatever_the_slips(size):
    rng = random.Random(0)
    for stage in sorted(every_stage(UnsolvedPart(Size(*size))), key=str):
        for seed in range(4):
            case, solver = deal_stage(stage, seed), Solver(SILENT)

            def hinted(coach, stage=stage, solver=solver):
                solver.work_on(coach.game.board, stage)
                return solver.route(coach.game.board, stage).move

            for advice in hinted, lambda coach: coach.step.moves[0]:
                coach = Coach(Game(case, Clock()))
                while step := coach.catch_up():
                    assert coach.game.count < 300 and (not step.line or stage.needs(step.line))
                    slips = seed and coach.game.count < 25 and rng.random() < 0.3
                    coach.game.slide(rng.choice(step.start.moves()) if slips else advice(coach))
                assert stage.is_done(coach.game.board)


def test_the_coach_keeps_to_the_stage_where_the_other_line_has_a_head_start():
    board = parse_board("1 8 7 6/5 2 3 4/9 10 11 12/14 13 15 0")
    assert method.first_step(board).stage == "Column 1"
    steps = list(method.steps(board, stage_named("row1")))
    assert {step.stage for step in steps} == {"Row 1"}
    assert follow(board, method.moves_of(steps)).rows[0] == (1, 2, 3, 4)


def test_a_hint_is_exact_again_once_a_broken_line_is_mended():
    stage, solver = stage_named("column1"), Solver(SILENT)
    start = parse_board("1 2 3 4/13 0 11 10/14 6 15 5/8 9 12 7")
    broken = start.slide("D")
    solver.work_on(broken, stage)
    mending = solver.route(broken, stage)
    assert mending.move.letter == "U" and not mending.proven
    assert not solver.route(start, stage).proven
    solver.work_on(start, stage)
    route = solver.route(start, stage)
    assert route.proven and route.length == len(shortest_way(start, stage))


def test_each_case_takes_the_next_seed_and_the_last_seed_wraps_round():
    drill = Drill(stage_named("row2"), 2**63 - 1, Clock())
    drill.new_game()
    assert drill.game.challenge == deal_stage(drill.stage, 0)


def test_a_seed_that_would_repeat_the_board_is_passed_over():
    drill = Drill(stage_named("finish", 3), 4, Clock())
    drill.new_game()
    assert drill.game.challenge.seed == 7


def test_a_first_board_that_needs_no_move_gives_way_to_a_fresh_case():
    drill = Drill(stage_named("row1", 3), 42, Clock(), first=parse_board("1 2 3/4 5 6/0 7 8"))
    assert drill.game.challenge.seed == 42 and not drill.game.is_done
