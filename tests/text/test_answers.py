"""An answer is read as a student writes it, or else it is unreadable."""

import json
import random

import pytest

from puzzle import solve
from puzzle.board import Size, boards_along, usual_goal
from puzzle.text.answers import read_answer
from puzzle.text.notation import inverted, parse_board
from tests.support.helpers import LL_WINS, run

RIGHT = [
    *["LL", "l l", "L2", "Left, left.", "LEFT LEFT", "left then left", "L-L", "L; L", "L|L"],
    *["L -> L", "L => L", "L > L", "L -> L -> ", "L → L", "L→L", "L \u2013 L", "- Left\n- Left"],
    *["('L', 'L')", '["left", "left"]', "\u2018L\u2019, \u2018L\u2019", "“L”, “L”", "L\xa0L"],
    *["←←", "← ←", "↓, ↑, ←, ←", "← → ← ←"],
    *["path_to_goal: ['Left', 'Left']", "Final answer: LL", "moves = [7, 8]", "Q1: ←←"],
    *["2 moves: LL", "⬅\ufe0f⬅\ufe0f", "7 (L) 8 (L)", "down U L2"],
    *["7 8", "[7, 8]", "7-8", "7 → 8", "7 then 8."],
    *["7 left, 8 left", "Left 7 Left 8", "Move 7 Left, Move 8 Left", "[(7, 'L'), (8, 'L')]"],
    *["Slide tile 7 left and 8 left", "7← 8←", "LL (7, 8)"],
    *["A* path: ['L', 'L']", "Breadth-first: LL", "LL (2 moves)", "7 8 (2 moves).", "L2 (2 Moves)"],
    *["1. Left 2. Left", "1) L\n2) L", "path: 1.L, 2.L (2 moves)", "1. ← 2. ←"],
    str(solve(parse_board(LL_WINS)).moves),
]


@pytest.mark.parametrize("answer", RIGHT)
def test_a_right_answer_in_any_style_is_solved(answer):
    assert run("check", LL_WINS, answer).stdout.startswith("Solved")


@pytest.mark.parametrize(
    "answer, said",
    [
        *(
            (answer, "L2")
            for answer in ["L 2", "LL 2", "L 4", "2L", "(LR)2", "L7 L8", "L5 L8 L9", "Left7"]
        ),
        ("7 right, 8 right", "other directions"),
        ("7→ 8→", "other directions"),
        ("7 left, 8", "do not pair up"),
        ("7 5 1", "at move 3 of '7 5 1', 1 is not next to the blank"),
        ("78", "78 is not next to the blank"),
        (LL_WINS, "'3/4' is not a move"),
        ("West, west", "'West' is not a move"),
        ("arrière", "'arrière' is not a move"),
        ("L or R", "'or' is not a move"),
        ("L, L, ...", "is not a move"),
        ("L' L'", "'L'' is not a move"),
        ("L\u2019", "'L\u2019' is not a move"),
        ("LL: done", "'LL:' is not a move"),
        ("L ← L ←", "mixes arrows and letters"),
        ("L →", "mixes arrows and letters"),
        *((answer, "twice") for answer in ["Left (L)", "LL -> left left", "LL (RR)"]),
        ("-> ->", "holds no move"),
        *(
            (answer, "has 2 moves, but")
            for answer in ["LL (3 moves)", "3 moves: LL", "7 8 (1 move)"]
        ),
        ("(2 moves)", "has 0 moves, but"),
        ("1. Left 3. Left", "1 is not next to the blank"),
        ("Left 1. Left", "do not pair up"),
        ("1. LL 2. LUDL", "do not pair up"),
        ("L-L: done", "'L:' is not a move"),
        ("\x1b[2J", "'\\x1b' is not a move"),
    ],
)
def test_what_is_uncertain_is_unreadable_in_the_students_own_characters(answer, said):
    result = run("check", LL_WINS, "--", answer)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "unreadable" in result.stderr and said in result.stderr


@pytest.mark.parametrize(
    "answer, length, blocked",
    [
        ("↓↓", 2, None),
        ("7", 1, None),
        ("[]", 0, None),
        ("L3", 3, 3),
        ("→→", 2, 1),
        ("L → R", 2, None),
    ],
)
def test_a_wrong_answer_that_is_certain_is_marked(answer, length, blocked):
    facts = json.loads(run("check", LL_WINS, answer, "--json").stdout)
    assert (facts["solved"], facts["length"], facts["blocked"]) == (False, length, blocked)


@pytest.mark.parametrize(
    "answer, code", [("→→", 0), ("7 8", 0), ("7 left 8 left", 0), ("R 7 R 8", 0), ("L 7 R 8", 2)]
)
def test_with_invert_tiles_stay_tiles(answer, code):
    assert run("check", LL_WINS, answer, "--invert").returncode == code


@pytest.mark.parametrize(
    "answer, code",
    [
        *((answer, 2) for answer in ["cost: 8", "length = 8.", "Moves: 8", 'cost: "8",']),
        *((answer, 0) for answer in ["8", "8 (1 move)", "1 move: 8", "moves = [8]"]),
    ],
)
def test_a_lone_number_after_a_label_may_be_a_count(answer, code):
    assert run("check", "1 2 3/4 5 6/7 0 8", answer).returncode == code


@pytest.mark.parametrize(
    "board, answer, flags, said",
    [
        ("1 2 0/3 4 5/6 7 8", "Left 2", ["--invert"], "unreadable: 'Left 2' is ambiguous"),
        ("1 2 0/3 4 5/6 7 8", "2 right", [], "unreadable: '2 right' is ambiguous"),
        ("1 2 0/3 4 5/6 7 8", "Left 2 Left 1", ["--invert"], "Solved in 2"),
        ("1 2 0/3 4 5/6 7 8", "Up 5", [], "Not solved after 1 move"),
        ("1 0 2/3 4 5/6 7 8", "Right 1", [], "Solved in 1"),
    ],
)
def test_an_answer_that_would_be_right_with_counts_is_not_called_wrong(board, answer, flags, said):
    result = run("check", board, answer, "--goal", "first", *flags)
    assert said in result.stdout + result.stderr


def test_tiles_get_no_hint_to_invert():
    """The opposite moves would solve this board, but the tiles' numbers cannot mean them."""
    assert "would" not in run("check", "1 2 3/4 5 6/7 0 8", "7").stderr
    assert "with --invert" in run("check", "1 2 3/4 5 6/7 0 8", "R").stderr


def test_any_walk_reads_back_in_every_form_from_either_end():
    rng = random.Random(0)
    for _ in range(100):
        boards, moves = [usual_goal(Size(rng.randint(2, 10), rng.randint(2, 10)))], []
        for _ in range(rng.randint(1, 30)):
            moves.append(rng.choice(boards[-1].moves()))
            boards = boards_along(boards[0], moves)
        tiles = [board.mover(move) for board, move in zip(boards, moves, strict=False)]
        for text in (
            str(tiles),
            " → ".join(move.name for move in moves),
            "".join("↑↓←→"[move] for move in moves),
            ", ".join(f"Move {tile} {move.name}" for tile, move in zip(tiles, moves, strict=True)),
        ):
            assert read_answer(text, boards[0]) == moves
            assert read_answer(text, boards[-1], backwards=True) == moves
        assert read_answer(str(tiles), boards[0], invert=True) == inverted(moves)
