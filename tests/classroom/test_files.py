"""Sound board files are read as they were meant."""

import random

import pytest

from puzzle.board import Size
from puzzle.text.output import boxed
from tests.support.file_forms import FORMS, SHAPED, grid, read, shapes_for, size_flag, some_boards
from tests.support.helpers import LL_WINS, SHAPES, SOLVED_3, SOLVED_4, shuffled, slow

FEW_AND_ALL_SHAPES = [[Size(3, 3), Size(4, 4), Size(5, 2)], pytest.param(SHAPES, marks=slow)]
TITLES = ["", "Boards for week 3\n\n", "name, board\n", "7\n", "8 puzzle\n", "2026-12-25\n"]
LL_GRID = "1 2 3\n4 5 6\n0 7 8"


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("shapes", FEW_AND_ALL_SHAPES, ids=["few", "all"])
def test_boards_of_every_shape_in_every_form_read_back(form, shapes):
    rng = random.Random(form)
    for size in shapes_for(form, shapes):
        boards = some_boards(size, rng)
        text = rng.choice(TITLES)
        text += "\n".join(FORMS[form](board.rows, n) for n, board in enumerate(boards, 1))
        assert read(text, size_flag(form, size)) == list(map(str, boards)), repr(text)


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_any_shapes_mix_where_each_is_written(between):
    rng = random.Random(0)
    boards = [shuffled(size, rng) for size in rng.choices(SHAPES, k=200)]
    names = ["canonical", "with its size", "Tatham", "Python", "Python, a row a line"]
    texts = [SHAPED[rng.choice([*names, "indented JSON"])](board.rows, 1) for board in boards]
    assert read(between.join(texts)) == list(map(str, boards))


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_squares_mix_in_any_form(between):
    rng = random.Random(0)
    boards = [shuffled(Size(side, side), rng) for side in rng.choices(range(3, 11), k=100)]
    forms = [SHAPED[name] for name in ("canonical", "grid", "with its size", "Tatham")]
    texts = [rng.choice([boxed(b), *(form(b.rows, 1) for form in forms)]) for b in boards]
    assert read(between.join(texts)) == list(map(str, boards))


@pytest.mark.parametrize(
    "text, boards",
    [
        ("1 2 3 4", ["1 2/3 0"]),
        ("1 2 3 4\n1 2 0 3", ["1 2/3 0", "1 2/0 3"]),
        ("1 2 3 4\n5 6 7 0", ["1 2 3 4/5 6 7 0"]),
        ("1 2 3 4 5 6 7 8 9\n1 2 3 4 5 6 0 7 8", [SOLVED_3, LL_WINS]),
        (f"2\n3\n{LL_GRID}\n2\n1 2\n0 3", [LL_WINS, "1 2/0 3"]),
        ("2 2\n1 2\n3 0\n2 4\n1 2 3 4\n5 6 7 0", ["1 2/3 0", "1 2 3 4/5 6 7 0"]),
        ("| 1 | 2 | 3 |\n|---|---|---|\n| 4 | 5 | 0 |\n| 7 | 8 | 6 |", ["1 2 3/4 5 0/7 8 6"]),
        ("1 2 3\n4 5 6\n# the last row\n0 7 8", [LL_WINS]),
        ('"4 1 3","2 0 6","7 5 8"', ["4 1 3/2 0 6/7 5 8"]),
        ('["1 2 3 4", "5 6 7 0"]', ["1 2 3 4/5 6 7 0"]),
        ('"[1,2,3,4,5,6,0,7,8]","[4, 7, 8]"', [LL_WINS]),
        ("3 2\nBoard A:\n1 2 3\n4 0 5\n2 2\nBoard B:\n1 2\n0 3", ["1 2 3/4 0 5", "1 2/0 3"]),
        (f"123456078\n{grid([range(1, 17)])}", [LL_WINS, SOLVED_4]),
        ("0,1,2,3,4,5,6,7,8", ["0 1 2/3 4 5/6 7 8"]),
        (f"id,board\n1,{LL_WINS}\n#2,{LL_WINS}\n3,{LL_WINS}", [LL_WINS] * 3),
        ("1,1,2,3,4,5,6,0,7,8\n#2,1,2,3,4,5,6,0,7,8", [LL_WINS] * 2),
        ('board,a,b,c,d\n"[1,2,3,4,5,6,0,7,8]",2,5,4,9', [LL_WINS]),
        ('"[1,2,3,4,5,6,0,7,8]",9,10,11,12,13,14,15', [LL_WINS]),
        (
            "\n".join(f'"[1,2,3,4,5,6,0,7,8]",{str([*range(n, n + 9)])[1:-1]}' for n in (10, 20)),
            [LL_WINS] * 2,
        ),
        *(
            (f"{heading}\n{LL_GRID}\n{gap}{heading}\n{LL_GRID}", [LL_WINS] * 2)
            for heading in ["Hard", "Q2", "Puzzle B", "Exercise 1.2", "Question 2 (hard)", "Easy,,"]
            for gap in ["", "\n"]
        ),
        (f"1,{LL_WINS}\n3\n2,{LL_WINS}", [LL_WINS] * 2),
        (f"Board 1: {LL_WINS}\nBoard 2:\n{LL_WINS}", [LL_WINS] * 2),
        (f"Level 1\nLevel 1: {LL_WINS}\nLevel 2\nLevel 2: {LL_WINS}", [LL_WINS] * 2),
        (f"1)\n{LL_WINS}\n2)\n{LL_WINS}", [LL_WINS] * 2),
        (f"Class 3,week 2\nname,board\nAnn,{LL_WINS}", [LL_WINS]),
        (f"Week 3,\nAnn,{LL_WINS}\nHard:,\nBob,{LL_WINS}", [LL_WINS] * 2),
        ("Board 1,,\n1,2,3,4,5,6,0,7,8\nBoard 2,,\n1,2,3,4,5,6,0,7,8", [LL_WINS] * 2),
        (f"Ann,{LL_WINS}\nBoard 2,,\n{LL_GRID}", [LL_WINS] * 2),
        ('"1,234,567","Team 1, 2",1,2,3,4,5,6,0,7,8', [LL_WINS]),
        (f'7,"{LL_GRID}",22\n8,{LL_WINS},"two\nlines"', [LL_WINS] * 2),
        (f'"Ann,{LL_WINS}\nBob,{LL_WINS}\n"Cy",{LL_WINS}', [LL_WINS] * 3),
        ("30\n123\n456\n*78\n123456078", [LL_WINS] * 2),
        ("[\n[1, 2, 3],\n[4, 5, 6],\n[0, 7, 8]\n]", [LL_WINS]),
        ("1 2 3/\n4 5 6/\n0 7 8", [LL_WINS]),
        ("initial state = [[1, 2, 3],\n[4, 5, 6],\n[0, 7, 8]]", [LL_WINS]),
        ("3,,\n,1,2,3,\n,4,5,6,\n,,7,8,", [LL_WINS]),
        (",0,1,2\n0,4,5,6\n1,1,2,3\n2,0,7,8", ["4 5 6/1 2 3/0 7 8"]),
        (",0,1,2\n,3,4,5\n,6,7,8", ["0 1 2/3 4 5/6 7 8"]),
        ("1 3 4 5\n2 6 7 8\n3 1 2 0", ["3 4 5/6 7 8/1 2 0"]),
        ("1 4 7\n2 5 8\n3 6 0\n4 1 2\n5 0 3\n7 8 6", ["1 4 7/2 5 8/3 6 0", "4 1 2/5 0 3/7 8 6"]),
        ("3\n" + "\n".join("123456078"), [LL_WINS]),
        ("Week 3 2024/25 8-puzzles\n3x3:1,2,3,4,5,6,0,7,8 # easy", [LL_WINS]),
        (f"| id | board |\n|---|:--|\n| 7 | {LL_WINS} |\n---\nHard:\n123456078", [LL_WINS] * 2),
        ("".join(f"{index}\n1 2 3\n4 0 5\n" for index in (1, 2, 3)), ["1 2 3/4 0 5"] * 3),
        ("```text\n1E+00,2,3\n4,5,6\n0,7,8 # easy\n```", [LL_WINS]),
        ("8 1 2 3 4 5 6 0 7 8\n9 1 2 3 4 5 6 0 7 8\n10 1 2 3 4 5 6 0 7 8", [LL_WINS] * 3),
        ("1 2 3\n4 5 0\n7 8 6 // easy", ["1 2 3/4 5 0/7 8 6"]),
        ("1 2 3\n4 5 0\n7 8 6 (very easy one)", ["1 2 3/4 5 0/7 8 6"]),
        (f"1)\n{LL_GRID}\n2)\n{LL_GRID}", [LL_WINS] * 2),
        (f"{LL_GRID}\n22\n{LL_GRID}", [LL_WINS] * 2),
        ("Ann 1 2 3 4 5 6 0 7 8 12/25/26", [LL_WINS]),
        ("7 1 2 3 4 5 6 0 7 8\n123456078", [LL_WINS] * 2),
        ("1 2 3 4 5 6 -1 7 8\n1-2-3\n4-5-6\n0-7-8", [LL_WINS] * 2),
    ],
)
def test_the_lines_around_settle_the_traps(text, boards):
    assert read(text) == boards


@pytest.mark.parametrize(
    "text",
    [
        f'"Team #2","{LL_WINS}"',
        f'"Team # 2","{LL_WINS}"',
        f"Team #2;{LL_WINS}",
        f"Week 3 #1: {LL_WINS}",
        f"7,C# club,{LL_WINS}",
        f"Board #1: {LL_WINS}",
        f"Board #1\n{LL_GRID}",
        f"#{SOLVED_3}\n{LL_WINS} #2",
        f"#1,2,3,4,5,6,7,8,0\n#1,2,3/4,5,6/7,8,0\n{LL_WINS}",
        f"Hard: # not {SOLVED_3}\n{LL_WINS}#not {SOLVED_3}",
    ],
)
def test_a_hash_in_a_name_begins_no_comment(text):
    assert read(text) == [LL_WINS]


@pytest.mark.parametrize(
    "header, row",
    [
        ("student,1,2,3,4,5,6,7,8,9", "Ann,{}"),
        ("name,0,1,2,3,4,5,6,7,8", "Ann,{}"),
        ("0,1,2,3,4,5,6,7,8,cost", "{},2"),
        ("0,1,2,3,4,5,6,7,8,path cost", "{},2"),
        ("pupil,1,2,3,4,5,6,7,8,9", "40,{}"),
        ("pupil,1,2,3,4,5,6,7,8,9", "Ann,{}"),
        (",0,1,2,3,4,5,6,7,8", "0,{}"),
    ],
)
def test_a_header_that_numbers_the_columns_is_no_board(header, row):
    assert read(f"{header}\n{row.format('1,2,3,4,5,6,0,7,8')}") == [LL_WINS]


@pytest.mark.parametrize(
    "row", ["[{}]", '"{}"', "easy: {}", "Board 1: {}", "board = [{}]", '{{"board": [{}]}}']
)
def test_a_solved_board_is_no_header(row):
    text = "\n".join(map(row.format, ["0,1,2,3,4,5,6,7,8", "1,2,3,4,5,6,0,7,8"]))
    assert read(text) == ["0 1 2/3 4 5/6 7 8", LL_WINS]


@pytest.mark.parametrize(
    "first", ["0 1 2 3 4 5 6 7 8", "0, 1, 2, 3, 4, 5, 6, 7, 8", "0,1,2/3,4,5/6,7,8"]
)
def test_with_spaces_or_slashes_a_first_line_is_a_board(first):
    assert read(f"{first}\n1,2,3,4,5,6,0,7,8") == ["0 1 2/3 4 5/6 7 8", LL_WINS]


def test_a_grid_whose_top_row_is_a_whole_3x3_needs_its_size():
    rows = [range(first, first + 9) for first in range(0, 81, 9)]
    board = grid(rows).replace("\n", "/")
    assert read(f"9\n{grid(rows)}") == read(grid(rows), (9, 9)) == [board]
    assert "tile" in read(grid(rows))[-1]
