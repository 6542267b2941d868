import copy
import heapq
import pickle
import random
from itertools import permutations

import numpy as np
import pytest

from puzzle import Board, Direction, SlidingPuzzle
from puzzle.board import Size, usual_goal
from tests.support.helpers import LL_WINS, SEED_42, SEED_42_4X4, SOLVED_3, SOLVED_4, after, sweep


def test_a_board_is_a_value():
    rows = [[1, 2, 3], [4, 0, 5]]
    board = Board(rows)
    twins = [Board(map(tuple, rows)), Board(np.array(rows)), Board(np.array(rows, float))]
    twins += [pickle.loads(pickle.dumps(board)), copy.deepcopy(board), eval(repr(board))]
    assert {board, *twins} == {board}
    assert board != Board([[1, 2], [3, 4], [0, 5]]) and board != str(board)
    assert (board.width, board.height, board.rows) == (3, 2, ((1, 2, 3), (4, 0, 5)))
    assert (str(board), board.solved, board.solvable) == ("1 2 3/4 0 5", False, True)
    for name in ("width", "rows", "tiles", "other"):
        with pytest.raises(AttributeError):
            setattr(board, name, 1)


def test_boards_have_an_order_so_that_a_heap_can_break_ties():
    boards = [Board([[1, 2], [3, 0]]), Board([[1, 2], [0, 3]]), Board([[1, 2], [0, 3], [4, 5]])]
    queue = []
    for board in [*boards, Board([[1, 2, 0], [3, 4, 5]])]:
        heapq.heappush(queue, (7, board))
    assert [str(heapq.heappop(queue)[1]) for _ in range(4)] == [
        *["1 2/0 3", "1 2/3 0", "1 2/0 3/4 5", "1 2 0/3 4 5"]
    ]
    assert boards[0] >= boards[0] > boards[1]
    with pytest.raises(TypeError):
        sorted([boards[0], "1 2/3 0"])


@pytest.mark.parametrize(
    "make, value",
    [
        (Board, LL_WINS),
        (Board, (1, 2, 3, 4, 5, 6, 0, 7, 8)),
        (Board, np.array([1, 2, 3, 4, 5, 6, 0, 7, 8])),
        (SlidingPuzzle, LL_WINS),
        (SlidingPuzzle, [[1, 2, 3], [4, 5, 6], [0, 7, 8]]),
        (SlidingPuzzle, Board([[1, 2, 3], [4, 5, 6], [0, 7, 8]])),
    ],
)
def test_a_board_in_the_wrong_form_is_told_the_call_that_works(make, value):
    with pytest.raises(ValueError) as refusal:
        make(value)
    names = dict.fromkeys(["text", "tiles", "board"], value) | {"SlidingPuzzle": SlidingPuzzle}
    made = eval(str(refusal.value).partition(", use ")[2], names)
    assert isinstance(made, make) and str(made) == LL_WINS


def test_a_board_slides_into_another():
    board = Board([[1, 2, 3], [4, 0, 5]])
    assert board.moves() == [Direction.DOWN, Direction.LEFT, Direction.RIGHT]
    assert board.slide(Direction.LEFT).solved and board.slide("l") == board.slide(2) != board
    with pytest.raises(ValueError, match="no tile can slide up"):
        board.slide(Direction.UP)


@pytest.mark.parametrize(
    "rows, cause",
    [
        ([], "equal length"),
        (None, "list of rows"),
        ([1, 2, 3, 0], "list of rows"),
        ([[1, 2], [0]], "equal length"),
        ([[1, 2, 0]], "2 to 10"),
        (np.arange(22).reshape(2, 11), "2 to 10"),
        (["12", "30"], "'1' is not a tile"),
        ([[1, 2], [2.5, 0]], "2.5 is not a tile"),
        ([[1, 2], [float("nan"), 0]], "nan is not a tile"),
        ([[1, 2], [-3, 0]], "-3 is not a tile"),
        ([[1, 2], [2, 0]], "tile 2 is doubled and tile 3 is missing"),
        ([[1, 2], [300, 0]], "tile 300 is too high"),
    ],
)
def test_bad_rows_are_refused(rows, cause):
    with pytest.raises(ValueError, match=cause):
        Board(rows)


def test_a_puzzle_compares_by_identity_and_shows_its_board():
    puzzle = SlidingPuzzle(3, 2)
    assert puzzle != SlidingPuzzle(3, 2) and len({puzzle, SlidingPuzzle(3, 2)}) == 2
    before = puzzle.board
    assert puzzle.slideTile("R") and puzzle.slideTile("d")
    assert (str(before), str(puzzle.board)) == ("1 2 3/4 5 0", "1 0 3/4 2 5")


def test_directions_keep_their_numbers():
    assert {each.name: each for each in Direction} == {"UP": 0, "DOWN": 1, "LEFT": 2, "RIGHT": 3}
    assert [each.letter for each in Direction] == ["U", "D", "L", "R"]


def test_a_new_board_is_solved_and_seeds_nothing():
    state = random.getstate()
    assert str(SlidingPuzzle()) == SOLVED_3
    assert SlidingPuzzle(4).isBoardSolved() is True
    assert random.getstate() == state


@pytest.mark.parametrize("size", [0, 1, 11, -3, "3", 3.0, None])
def test_other_sizes_are_refused(size):
    with pytest.raises(ValueError, match="2 to 10"):
        SlidingPuzzle(size)


def test_a_direction_is_the_way_that_a_tile_moves():
    assert after(SOLVED_4, "R").endswith("/13 14 0 15")
    assert after(SOLVED_4, "D").endswith("/9 10 11 0/13 14 15 12")


def test_a_blocked_move_changes_nothing():
    puzzle = SlidingPuzzle(4)
    assert puzzle.slideTile(Direction.LEFT) is False
    assert puzzle.slideTile(0) is False
    assert puzzle.isBoardSolved()


@pytest.mark.parametrize("direction", [-1, 4, "", "UD", "up", "0", None, [0]])
def test_other_directions_are_refused(direction):
    with pytest.raises(ValueError, match=r"Direction\.UP, 0 or 'U'"):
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
        ([3], 1, "6 3 2/8 5 0/4 7 1"),
        ([4], 1, "9 14 15 2/3 8 6 10/7 4 5 0/1 11 12 13"),
        ([3], 42, SEED_42),
        ([4], 42, SEED_42_4X4),
        ([5, 3], 42, "1 6 4 10 11/7 13 8 2 9/14 12 5 3 0"),
        ([5], 42, "2 16 12 17 14/6 1 20 21 8/11 7 19 24 13/23 9 3 4 18/22 5 10 15 0"),
    ],
)
def test_a_seed_deals_the_same_board_for_ever(size, seed, board):
    with_rng, with_module = SlidingPuzzle(*size), SlidingPuzzle(*size)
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


@pytest.mark.parametrize("size", sweep([2, 3, 4, 10], quick=[4]))
def test_every_deal_is_solvable_round_trips_and_breaks_with_one_swap(size):
    for seed in range(10):
        puzzle = SlidingPuzzle(size)
        puzzle.scrambleBoard(random.Random(seed))
        assert SlidingPuzzle.from_text(str(puzzle)).theBoard == puzzle.theBoard
        swapped = [{1: 2, 2: 1}.get(tile, tile) for row in puzzle.theBoard for tile in row]
        with pytest.raises(ValueError, match=r"unsolvable.*swapping"):
            SlidingPuzzle.from_text(str(swapped))


@pytest.mark.parametrize(
    "size", [Size(2, 2), Size(3, 2), Size(2, 3), *sweep([Size(4, 2), Size(2, 4)])]
)
def test_solvable_means_reachable(size):
    reached = frontier = {usual_goal(size)}
    while frontier := {each.slide(move) for each in frontier for move in each.moves()} - reached:
        reached = reached | frontier
    boards = (Board.of(size, tiles) for tiles in permutations(range(size.cells)))
    assert {board for board in boards if board.solvable} == reached


def test_print_board_is_plain_in_a_pipe(capsys):
    SlidingPuzzle(3).PrintBoard()
    SlidingPuzzle(4).PrintBoard()
    assert capsys.readouterr().out == (
        "1 2 3\n4 5 6\n7 8 *\n 1  2  3  4\n 5  6  7  8\n 9 10 11 12\n13 14 15  *\n"
    )


def test_a_size_may_come_from_numpy():
    assert str(SlidingPuzzle(np.int64(2))) == "1 2/3 0"
