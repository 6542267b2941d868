"""The coach is never wrong. Set PUZZLE_TEST_ALL=1 to follow it from every 3x3 board."""

import json
import os
import random
import re
from itertools import permutations
from statistics import mean

import pytest

from puzzle import Board
from puzzle.board import Size
from puzzle.coach import aims
from puzzle.coach.coach import PLANS_KEPT, Coach
from puzzle.coach.method import moves_of, steps
from puzzle.text.notation import parse_board
from tests.helpers import (
    LL_WINS,
    SEED_42_4X4,
    SHAPES,
    after,
    coached,
    new_game,
    run,
    shuffled,
    slow,
    sweep,
)

STUCK = "1 2 3 6/14 8 0 4/7 9 13 12/15 10 11 5"
SIZES = [size for size in SHAPES if max(size) <= 6] + [Size(10, 2), Size(3, 10), Size(10, 10)]
FEW_SIZES = [Size(4, 4), Size(5, 2)]


def finished_tiles(board):
    """The tiles of finished lines, by code that shares nothing with the coach."""
    rows = [list(enumerate(row, 1 + y * board.width)) for y, row in enumerate(board.rows)]
    done = set()
    while True:
        if len(rows) > 2 and all(home == tile for home, tile in rows[0]):
            done |= {tile for _, tile in rows.pop(0)}
        elif len(rows[0]) > 2 and all(row[0][0] == row[0][1] for row in rows):
            done |= {row.pop(0)[1] for row in rows}
        else:
            return done


def is_true(aim, board):
    """Whether the board is as the sentence promised."""

    def at(tile):
        return divmod(board.tiles.index(int(tile)), board.width)

    def place_of(tile):
        return divmod(int(tile) - 1, board.width)

    def beside(tile, where, other):
        row, column = at(other)
        return at(tile) == ((row + 1, column) if where == "under" else (row, column + 1))

    where = "(under|to the right of)"
    meanings = {
        r"Bring 1 home, to the top left corner": lambda: at(1) == (0, 0),
        rf"Bring (\d+) home, {where} (\d+)": lambda a, w, b: (
            at(a) == place_of(a) and beside(a, w, b)
        ),
        r"Bring (\d+) home, which finishes .*": lambda a: int(a) in finished_tiles(board),
        r"Park (\d+) in (\d+)'s place, so that \2 can .*": lambda a, b: at(a) == place_of(b),
        r"Keep (\d+) parked in (\d+)'s place, and bring \2 (under|to its right).*": (
            lambda a, b, w: at(a) == place_of(b) and beside(b, w, a)
        ),
        r"Take .* slide (\d+) and (\d+) home": lambda *two: all(at(a) == place_of(a) for a in two),
        r"(\d+) .* trapped behind .* to (row|column) (\d+)": (
            lambda a, line, n: at(a)[line == "column"] == int(n) - 1
        ),
        r"Turn \d+, \d+ and \d+ (?:anti)?clockwise, until .*": lambda: board.solved,
    }
    (verdict,) = [
        meaning(*found.groups())
        for pattern, meaning in meanings.items()
        if (found := re.fullmatch(pattern + r"\.", aim))
    ]
    return verdict


def follow_and_check(board):
    seen = {board}
    for step in steps(board):
        for move in step.moves:
            assert board.mover(move) not in finished_tiles(board)
            assert board.tiles.index(board.mover(move)) in step.free
            board = board.slide(move)
            assert board not in seen
            seen.add(board)
        assert step.moves and is_true(step.aim, board), step
        assert all(board.tiles[cell] == tile for tile, cell in step.targets.items())
    assert board.solved
    return len(seen) - 1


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
    assert len(lengths) >= 900 and mean(lengths) < 32.5


@pytest.mark.parametrize(
    "size", sweep([size for size in SIZES if size.cells <= 36], quick=FEW_SIZES), ids=str
)
def test_asked_afresh_after_every_move_it_never_goes_in_a_circle(size):
    rng = random.Random(1)
    for _ in range(max(1, 3000 // size.cells**2)):
        game, seen = new_game(shuffled(size, rng)), set()
        while step := Coach(game).update():
            assert game.board not in seen
            seen.add(game.board)
            game.slide(step.moves[0])


@pytest.mark.parametrize("size", sweep(SIZES, quick=FEW_SIZES), ids=str)
def test_it_wins_after_any_slips_undos_and_continues(size):
    rng = random.Random(2)
    game = new_game(shuffled(size, rng))
    coach = Coach(game)
    for _ in range(150):
        chance = rng.random()
        if chance < 0.2 or game.is_done:
            game.slide(rng.choice(game.board.moves()))
        elif chance < 0.3:
            game.undo()
        elif chance < 0.33:
            coach = Coach(game)
        else:
            move = coach.update().moves[0]
            assert game.board.mover(move) not in finished_tiles(game.board)
            game.slide(move)
    for _ in range(3 * size.cells * sum(size)):
        if step := coach.update():
            game.slide(step.moves[0])
    assert game.board.solved


@slow
def test_4x4_takes_under_100_moves():
    rng = random.Random(3)
    assert mean(len(moves_of(steps(shuffled(Size(4, 4), rng)))) for _ in range(300)) < 100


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
        ("1 2 3/4 0 5/7 8 6", "Finish"),
        ("1 2 3/4 7 5/6 8 0", "Column 1"),  # a side of two is never shortened
    ],
)
def test_it_goes_on_with_the_line_that_is_further_along(board, stage):
    assert next(steps(parse_board(board))).stage == stage


def test_no_slip_changes_the_advice_for_a_board_that_it_has_seen():
    """The plan after a slip may lead back over the same boards, with another aim."""
    rng = random.Random(4)
    for _ in range(60):
        game, advised = new_game(shuffled(Size(3, 3), rng)), {}
        coach, slips = Coach(game), 0
        while (step := coach.update()) and slips < PLANS_KEPT - 1:
            assert advised.setdefault(game.board, step) == step
            move = rng.choice(game.board.moves()) if rng.random() < 0.4 else step.moves[0]
            slips += move != step.moves[0]
            game.slide(move)


def test_a_new_game_has_its_tricks_explained_afresh(headless):
    window = headless("--board", "1 15 14 13/12 11 10 9/8 7 6 5/4 2 3 0", "--coach")
    assert window.sees("Bring 2 home").shows(aims.LEADING)
    random.seed(0)
    assert window.press("n").sees("Bring 1 home").shows(aims.LEADING)


def test_the_way_out_of_a_trap():
    said = [step.aim for step in steps(parse_board("1 2 4 3/6 5 7 8/9 10 11 12/13 14 15 0"))]
    assert said[0] == "4 is trapped behind 3, so move 4 away, to row 3."


def test_a_tile_that_is_home_is_not_sent_there():
    assert next(steps(parse_board(LL_WINS))).aim == "Bring 7 home, under 4."


def test_the_last_tiles_turn_the_way_that_it_says():
    assert "3 anticlockwise" in next(steps(parse_board("1 0/3 2"))).aim  # 2 goes up the right
    assert "3 clockwise" in next(steps(parse_board("1 2/0 3"))).aim  # 3 goes left along the bottom


def test_solve_prints_the_steps():
    answer = json.loads(run("solve", STUCK, "--coach", "--json").stdout)
    assert "".join(step["moves"] for step in answer["steps"]) == answer["moves"]
    assert parse_board(after(STUCK, answer["moves"])).solved and answer["shortest"] is False
    stages = list(dict.fromkeys(step["stage"] for step in answer["steps"]))
    assert stages == ["Row 1", "Column 1", "Row 2", "Column 2", "Finish"]
    lines = ["{stage}: {aim} {moves}".format(**step) for step in answer["steps"]]
    assert run("solve", STUCK, "--coach").stdout.splitlines() == lines
    assert run("solve", LL_WINS, "--coach", "--invert").stdout.split()[-1] == "R"


@pytest.mark.parametrize("size", [(80, 24), (30, 10)])
def test_following_the_screen_wins_and_each_trick_is_explained_once(headless, size):
    window, whys = headless("--board", STUCK, "--coach", size=size), []
    window.play.solver.study = lambda boards: None  # The win would wait for the 4x4 tables.
    reasons = [text for name, text in vars(aims).items() if name.isupper()]
    for letter in coached(STUCK):
        step = window.play.coach.step
        assert f"{step.stage}: {step.aim}" in window.prose
        assert re.search(rf"Slide \d+ {letter}\w+\.", window.text)
        whys += [(why, step.aim) for why in reasons if why in window.prose]
        window.press(letter)
    window.sees("Solved in")
    explained = [why for why, _ in set(whys)]
    assert len(explained) == len(set(explained)) == len(reasons) - 1


def test_the_screen_marks_what_travels_where_to_and_what_stays(headless):
    window = headless("--board", STUCK).press("e").sees("(4)", "Slide 13 up.")
    assert [window.style_of(tile) for tile in (1, 2, 4)] == ["finished", "finished", "neutral"]
    assert window.text.count("✓") == 2 and "↑" in window.lines[window.find(13)[0] - 1]
    assert re.search(r"│ +12 +│", window.text)
    window.resize(30, 10).sees("[ 12 ]", "(4)", "13↑").press("e").sees_no("(4)").sees_no("Slide")


def test_with_the_coach_on_g_plays_one_step(headless):
    first = next(steps(parse_board(STUCK)))
    window = headless("--board", STUCK, "--coach").press("ug").wait(9)
    window.sees(f"Moves {len(first.moves)}", "Park 3").press("d").sees("Moves 4")


def test_under_invert_it_adds_what_to_press(headless):
    headless("--board", LL_WINS, "--coach", "--invert").sees("Slide 7 left. Press Right.")


def test_in_a_narrow_window_the_tiles_make_room_for_its_sentences(headless):
    window = headless("--board", STUCK, "--coach", size=(40, 21)).sees("Moves 0", "Q quit")
    assert aims.TRAPPED in window.prose
