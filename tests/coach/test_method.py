"""The method is never wrong, and can be learnt from its page.

Set PUZZLE_TEST_ALL=1 to follow it from every 3x3 board.
"""

import json
import os
import random
import re
from itertools import permutations
from statistics import mean

import pytest

from puzzle import Board, Direction
from puzzle.board import Size, follow
from puzzle.coach.coach import Coach
from puzzle.coach.method import first_step, moves_of, steps
from puzzle.deal import deal
from puzzle.text.notation import parse_board
from tests.support.helpers import (
    LL_WINS,
    SEED_42_4X4,
    SHAPES,
    TRAPPED,
    after,
    finished_tiles,
    new_game,
    run,
    shuffled,
    slow,
    sweep,
)
from tests.support.learner import Learner

UP_TO_6X6 = [size for size in SHAPES if max(size) <= 6]
SIZES = [*UP_TO_6X6, Size(10, 2), Size(3, 10), Size(10, 10)]
ORDINALS = dict(enumerate(re.split(" ", "third fourth fifth sixth seventh eighth ninth tenth"), 2))
FEW_SIZES = [Size(4, 4), Size(5, 2)]


def is_true(aim, start, board):
    """Whether a step from the start has left the board as its sentence promised."""

    def at(tile, board=board):
        return divmod(board.tiles.index(int(tile)), board.width)

    def is_home(tile):
        return board.tiles.index(int(tile)) == int(tile) - 1

    def beside(tile, where, other):
        row, column = at(other)
        return at(tile) == ((row + 1, column) if where == "under" else (row, column + 1))

    def went(tile, way):
        offset = tuple(now - then for now, then in zip(at(tile), at(tile, start), strict=True))
        return offset == {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}[way]

    def is_freed(tile, ordinal, line, parked):
        axis = line == "column"
        is_straight = at(tile)[not axis] == at(tile, start)[not axis]
        is_there = ORDINALS[at(tile)[axis]] == ordinal
        return is_there and is_straight and at(parked) != at(parked, start)

    meanings = {
        r"Bring 1 home, to the top left corner": lambda: at(1) == (0, 0),
        r"Bring (\d+) home, (under|to the right of) (\d+)": (
            lambda a, where, b: is_home(a) and beside(a, where, b)
        ),
        r"Park (\d+) at the right end of the row": (
            lambda a: at(a) == (int(a) // board.width, board.width - 1)
        ),
        r"Park (\d+) at the bottom of the column": (
            lambda a: at(a) == (board.height - 1, (int(a) - 1) % board.width)
        ),
        r"Keep (\d+) parked, and bring (\d+) (under|to its right).*": (
            lambda a, b, where: at(a) == at(a, start) and beside(b, where, a)
        ),
        r"(?:Bring both home|A lucky shortcut): (\d+) goes (\w+), and then (\d+) goes (\w+)": (
            lambda a, one, b, other: went(a, one) and went(b, other) and is_home(a) and is_home(b)
        ),
        r"(\d+) got trapped. Take it straight .* (\w+) (row|column), .* park (\d+) again": is_freed,
        r"Turn \d+, \d+ and \d+ round in a ring, until they are home": lambda: board.solved,
    }  # fmt: skip
    (verdict,) = [
        meaning(*found.groups())
        for pattern, meaning in meanings.items()
        if (found := re.fullmatch(pattern + r"\.", aim))
    ]
    return verdict


def follow_and_check(board):
    length = 0
    for step in steps(board):
        finished = finished_tiles(board)
        for move in step.moves:
            assert board.mover(move) not in finished_tiles(board)
            assert board.tiles.index(board.mover(move)) in step.free
            board = board.slide(move)
        length += len(step.moves)
        assert step.moves
        if all(board.tiles[cell] == tile for tile, cell in step.targets.items()):
            assert is_true(step.aim, step.start, board), step
        else:  # Only luck cuts a step short.
            assert finished_tiles(board) > finished
    assert board.solved
    return length


@pytest.mark.parametrize("size", sweep(SIZES, quick=FEW_SIZES), ids=str)
def test_it_wins_tells_the_truth_and_keeps_finished_lines(size):
    rng = random.Random(0)
    for _ in range(round(2000 / size.cells**1.5)):
        follow_and_check(shuffled(size, rng))


@slow
def test_3x3_boards():
    boards = (Board.of(Size(3, 3), tiles) for tiles in permutations(range(9)))
    stride = 1 if os.environ.get("PUZZLE_TEST_ALL") else 181
    lengths = [follow_and_check(b) for n, b in enumerate(boards) if not n % stride and b.solvable]
    assert len(lengths) >= 900 and 37 < mean(lengths) < 39.5


@slow
def test_4x4_takes_about_110_moves_and_meets_its_traps():
    rng = random.Random(3)
    games = [list(steps(shuffled(Size(4, 4), rng))) for _ in range(500)]
    assert 107 < mean(len(moves_of(game)) for game in games) < 114
    assert 0.5 < mean([step.skill for step in game].count("trap") for game in games) < 0.7


def let_the_learner_play(board, rng):
    """It makes its own moves. The coach looks on, and must have had each aim in mind too."""
    game = new_game(board)
    coach = Coach(game)
    for action in Learner(board.rows, rng).play():
        if isinstance(action, str):
            assert game.slide(Direction(action))
        else:
            step = coach.catch_up()
            cells = {tile: divmod(cell, board.width) for tile, cell in step.targets.items()}
            assert action == (step.skill, cells), f"{game.board}, from {board}"
    assert game.won


@pytest.mark.parametrize("size", sweep(UP_TO_6X6, quick=FEW_SIZES), ids=str)
def test_the_page_alone_wins_and_gives_the_coachs_aims(size):
    rng = random.Random(5)
    for _ in range(round(2000 / size.cells**1.5)):
        let_the_learner_play(shuffled(size, rng), rng)


@slow
def test_the_page_alone_wins_2000_boards_of_4x4():
    for rng in map(random.Random, range(2000)):
        let_the_learner_play(shuffled(Size(4, 4), rng), rng)


@pytest.mark.parametrize("size", sweep(UP_TO_6X6, quick=FEW_SIZES), ids=str)
def test_asked_afresh_after_every_step_it_never_goes_in_a_circle(size):
    rng = random.Random(1)
    for _ in range(max(1, 3000 // size.cells**2)):
        board, seen = shuffled(size, rng), set()
        while not board.solved:
            assert board not in seen
            seen.add(board)
            board = follow(board, next(steps(board)).moves)


@pytest.mark.parametrize(
    "board, stage",
    [
        (SEED_42_4X4, "Row 1"),
        ("1 6 4 10 11/7 13 8 2 9/14 12 5 3 0", "Column 1"),  # wider than high
        ("1 15 14 13/5 12 11 10/8 7 6 4/3 2 9 0", "Column 1"),  # the player began the column
        ("1 2 3 4/5 6 15 14/13 12 11 10/9 8 7 0", "Row 2"),  # and here the second row
        ("1 2 3 4/5 15 14 13/12 11 10 9/8 7 6 0", "Column 1"),
        ("1 2 8/4 6 5/3 7 0", "Row 1"),  # a tie goes to the row
        ("1 8 6/4 3 5/2 7 0", "Column 1"),
        ("1 8 6/2 3 5/4 0 7", "Column 1"),  # a parked tile counts
        ("1 2 3/4 0 5/7 8 6", "Finish"),
        ("1 2 3/4 7 5/6 8 0", "Column 1"),  # a side of two is never shortened
    ],
)
def test_it_goes_on_with_the_line_that_is_further_along(board, stage):
    assert first_step(parse_board(board)).stage == stage


def test_it_parks_the_next_to_last_even_where_that_leads_into_a_trap():
    start = parse_board(after(TRAPPED, "l"))  # 7 is home, and 8 is under it.
    way_out = "Take it straight down to the fourth row, and then park 7 again."
    assert [(step.skill, step.aim) for step in steps(start)][:3] == [
        ("pair", "Park 7 at the right end of the row."),
        ("trap", f"8 got trapped. {way_out}"),
        ("pair", "Park 7 at the right end of the row."),
    ]


def test_a_tile_that_is_home_is_not_sent_there():
    assert first_step(parse_board(LL_WINS)).aim == "Bring 7 home, under 4."


def test_solve_prints_the_steps():
    board = str(deal(Size(4, 4), seed=3).start)
    answer = json.loads(run("solve", board, "--coach", "--json").stdout)
    assert "".join(step["moves"] for step in answer["steps"]) == answer["moves"]
    assert parse_board(after(board, answer["moves"])).solved and answer["shortest"] is False
    stages = list(dict.fromkeys(step["stage"] for step in answer["steps"]))
    assert stages == ["Row 1", "Column 1", "Row 2", "Column 2", "Finish"]
    assert {step["skill"] for step in answer["steps"]} == {"walk", "pair", "trap", "ring"}
    lines = ["{stage}: {aim} {moves}".format(**step) for step in answer["steps"]]
    assert run("solve", board, "--coach").stdout.splitlines() == lines
    assert run("solve", LL_WINS, "--coach", "--invert").stdout.split()[-1] == "R"
