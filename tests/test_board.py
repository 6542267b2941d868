import doctest
import random
from itertools import permutations

import pytest

from puzzle import Direction, SlidingPuzzle
from puzzle.board import is_solvable, slid
from puzzle.game import Clock, Game
from tests.helpers import (
    LL_WINS,
    ROOT,
    SEED_42,
    SEED_42_4X4,
    SOLVED_3,
    SOLVED_4,
    after,
    slide,
    wander,
)


def test_directions_keep_their_numbers():
    assert {each.name: each for each in Direction} == {"UP": 0, "DOWN": 1, "LEFT": 2, "RIGHT": 3}


def test_a_new_board_is_solved_and_seeds_nothing():
    state = random.getstate()
    assert str(SlidingPuzzle()) == SOLVED_3
    assert SlidingPuzzle(4).isBoardSolved() is True
    assert random.getstate() == state


@pytest.mark.parametrize("size", [0, 2, 5, -3, "3", 3.0, None])
def test_other_sizes_are_refused(size):
    with pytest.raises(ValueError, match="3 or 4"):
        SlidingPuzzle(size)


def test_a_direction_is_the_way_that_a_tile_moves():
    assert after(SOLVED_4, "R").endswith("/13 14 0 15")
    assert after(SOLVED_4, "D").endswith("/9 10 11 0/13 14 15 12")


def test_a_blocked_move_changes_nothing():
    puzzle = SlidingPuzzle(4)
    assert puzzle.slideTile(Direction.LEFT) is False
    assert puzzle.slideTile(0) is False
    assert puzzle.isBoardSolved()


@pytest.mark.parametrize("direction", [-1, 4, "U"])
def test_other_directions_are_refused(direction):
    with pytest.raises(ValueError):
        SlidingPuzzle().slideTile(direction)


def test_the_rows_are_read_only():
    puzzle = SlidingPuzzle.from_text(LL_WINS)
    assert puzzle.theBoard[2][0] == 0
    with pytest.raises(TypeError):
        puzzle.theBoard[0][0] = 9
    with pytest.raises(AttributeError):
        puzzle.theBoard = ()
    puzzle.InitializeBoard()
    assert puzzle.isBoardSolved()


@pytest.mark.parametrize(
    "size, seed, board",
    [
        (3, 1, "6 3 2/8 5 0/4 7 1"),
        (4, 1, "9 14 15 2/3 8 6 10/7 4 5 0/1 11 12 13"),
        (3, 42, SEED_42),
        (4, 42, SEED_42_4X4),
    ],
)
def test_a_seed_deals_the_same_board_for_ever(size, seed, board):
    with_rng, with_module = SlidingPuzzle(size), SlidingPuzzle(size)
    with_rng.scrambleBoard(random.Random(seed))
    random.seed(seed)
    with_module.scrambleBoard()
    assert str(with_rng) == str(with_module) == board


def test_a_scramble_is_100000_attempts_from_the_current_board():
    fast, slow = SlidingPuzzle.from_text(SEED_42_4X4), SlidingPuzzle.from_text(SEED_42_4X4)
    fast.scrambleBoard(random.Random(5))
    rng = random.Random(5)
    for _ in range(100_000):
        slow.slideTile(int(rng.random() * 4))
    assert str(fast) == str(slow)


def test_a_scramble_that_ends_solved_starts_again():
    class BlockedAtFirst:
        draws = 0

        def random(self):
            self.draws += 1
            return 0.0 if self.draws <= 100_000 else 0.9

    puzzle, rng = SlidingPuzzle(), BlockedAtFirst()
    puzzle.scrambleBoard(rng)
    assert (str(puzzle), rng.draws) == (LL_WINS, 200_000)


@pytest.mark.parametrize("size", [3, 4])
def test_every_deal_is_solvable_round_trips_and_breaks_with_one_swap(size):
    for seed in range(25):
        puzzle = SlidingPuzzle(size)
        puzzle.scrambleBoard(random.Random(seed))
        assert SlidingPuzzle.from_text(str(puzzle)).theBoard == puzzle.theBoard
        swapped = [{1: 2, 2: 1}.get(tile, tile) for row in puzzle.theBoard for tile in row]
        with pytest.raises(ValueError, match=r"unsolvable.*swapping"):
            SlidingPuzzle.from_text(str(swapped))


def test_solvable_means_reachable():
    reached = frontier = {(1, 2, 3, 4, 5, 6, 7, 8, 0)}
    while frontier := {slid(tiles, way) for tiles in frontier for way in range(4)} - reached:
        reached = reached | frontier
    sample = list(permutations(range(9)))[::37]
    assert [is_solvable(tiles) for tiles in sample] == [tiles in reached for tiles in sample]


def test_print_board_is_plain_in_a_pipe(capsys):
    SlidingPuzzle(3).PrintBoard()
    SlidingPuzzle(4).PrintBoard()
    assert capsys.readouterr().out == (
        "1 2 3\n4 5 6\n7 8 *\n 1  2  3  4\n 5  6  7  8\n 9 10 11 12\n13 14 15  *\n"
    )


@pytest.mark.parametrize("board", [SEED_42, SEED_42_4X4])
@pytest.mark.parametrize("seed", range(10))
def test_undo_reverses_any_moves_and_redo_repeats_them(board, seed):
    game, letters = Game(board), wander(board, 60, seed)
    slide(game, letters)
    for count in reversed(range(60)):
        assert game.undo()
        assert str(game.puzzle) == after(board, letters[:count])
    assert not game.undo()
    assert sum(iter(game.redo, False)) == 60
    assert str(game.puzzle) == after(board, letters)


def test_the_clock_runs_from_the_first_slide_through_undo_to_the_win():
    now = [0.0]
    game = Game(LL_WINS)
    game.clock = Clock(lambda: now[0])
    for now[0], act in [
        (5, lambda: game.slide(Direction.UP)),  # blocked
        (10, lambda: game.slide(Direction.DOWN)),
        (11, game.undo),
        (12, lambda: game.slide(Direction.LEFT)),
        (13.5, lambda: game.slide(Direction.LEFT)),
        (99, lambda: game.slide(Direction.RIGHT)),  # locked
    ]:
        act()
    assert (game.won, game.times, game.clock.read()) == (True, [2000, 3500], 3500)


@pytest.mark.parametrize("page", ["README.rst", "docs/python.rst"])
def test_the_examples_in_the_docs_run(page):
    failed, tried = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert tried and not failed
