"""Files are never misread."""

import json
import random
import subprocess
import tracemalloc
from itertools import cycle, islice

import pytest

from puzzle.board import Size, usual_goal
from puzzle.files.board_file import read_boards
from puzzle.text.goals import goal_for
from puzzle.text.notation import parse_board
from puzzle.text.printing import boxed
from tests.helpers import (
    LL_WINS,
    PUZZLE,
    ROOT,
    SHAPES,
    SOLVED_3,
    SOLVED_4,
    after,
    run,
    shuffled,
    slow,
)

BOARDS = [LL_WINS, after(SOLVED_4, "RD"), "1 2 3/4 5 0/7 8 6"]
CLEAN = "\n".join(BOARDS) + "\n"
FEW_AND_ALL_SHAPES = [[Size(3, 3), Size(4, 4), Size(5, 2)], pytest.param(SHAPES, marks=slow)]
SAMPLES = ROOT / "tests" / "files"


def read(text, size=None):
    """Each board as text, and each fault as "line: cause"."""
    return [
        f"{number}: {each}" if isinstance(each, ValueError) else str(each)
        for number, each in read_boards(text.split("\n"), size and Size(*size))
    ]


@pytest.mark.parametrize("row", (SAMPLES / "answers.tsv").read_text().splitlines()[1:])
def test_the_samples(row):
    name, flags, lengths = row.split("\t")
    result = run("solve", "--file", SAMPLES / name, *flags.split())
    assert (result.returncode, [str(len(each)) for each in result.stdout.split()]) == (
        0,
        lengths.split(),
    )


@pytest.mark.parametrize(
    "line_end, encoding", [("\r\n", "utf-8-sig"), ("\r", "ascii"), ("\r\r\n", "utf-16")]
)
def test_line_ends_and_encodings(tmp_path, line_end, encoding):
    text = CLEAN.replace("/", "\n").replace("\n", line_end)
    (tmp_path / "boards").write_bytes(text.encode(encoding))
    result = run("solve", "--file", tmp_path / "boards")
    assert (result.returncode, result.stdout) == (0, "LL\nUL\nU\n")


def grid(board, between=" ", cell=str):
    return "\n".join(between.join(map(cell, row)) for row in board.rows)


def flat(board, between=" "):
    return between.join(map(str, board.tiles))


def indexed_rows(board):
    rows = (",".join(map(str, (index, *row))) for index, row in enumerate(board.rows))
    return "\n".join(rows)


SHAPED = {
    "canonical": lambda board, n: str(board),
    "commas": lambda board, n: str(board).replace(" ", ","),
    "grid": lambda board, n: grid(board),
    "padded, with comments": lambda board, n: grid(board, cell="{:3}".format) + " # 1 2 3\n",
    "double-spaced": lambda board, n: grid(board).replace("\n", "\n\n") + "\n",
    "with its size": lambda board, n: f"{board.size}\n{grid(board)}",
    "with its width": lambda board, n: f"{board.width}\n{grid(board)}",
    "with a label": lambda board, n: f"Board {n}:\n{grid(board)}",
    "with a name beside": lambda board, n: f"easy {grid(board)}",
    "with numbered rows": lambda board, n: indexed_rows(board),
    "boxed": lambda board, n: boxed(board),
    "stars": lambda board, n: grid(board, "\t", lambda tile: str(tile or "*")),
    "an empty cell": lambda board, n: grid(board, ";", lambda tile: str(tile or "")),
    "numpy": lambda board, n: grid(board, cell="{:.18e}".format),
    "Python": lambda board, n: f"board = {[list(row) for row in board.rows]}",
    "Python, a row a line": lambda board, n: str(board.rows).replace("), ", "),\n"),
    "JSON": lambda board, n: json.dumps({"board": str(board), "length": n}),
    "Tatham": lambda board, n: f"{board.size}:{flat(board, ',')}",
    "a table": lambda board, n: f"{n}\t{board}\t{n + 7}\t12/25/2026",
    "a table, by spaces": lambda board, n: f"no{n} {board} {n}",
    "CSV": lambda board, n: f'week {n},"{board}",{n}',
}
FLAT = {
    "flat": lambda board, n: flat(board),
    "after an index": lambda board, n: f"{n} {flat(board)}",
    "before a length": lambda board, n: f"{flat(board)} {n + 20}",
    "between both": lambda board, n: f"{n},{flat(board, ',')},{n + 20}",
    "between words": lambda board, n: f"easy;{flat(board, ';')};yes",
    "in one field": lambda board, n: f"{n},{flat(board)},{n}",
}


def some_boards(size, rng):
    """Near a goal, the top of a grid is often a whole board too."""
    boards = [shuffled(size, rng) for _ in range(3)]
    for name in ("last", "first"):
        goal = goal_for(size, name)
        boards += [goal, goal.slide(rng.choice(goal.moves()))]
    return boards


@pytest.mark.parametrize("form", [*SHAPED, *FLAT])
@pytest.mark.parametrize("shapes", FEW_AND_ALL_SHAPES, ids=["few", "all"])
def test_boards_of_every_shape_in_every_form_read_back(form, shapes):
    rng, write = random.Random(form), (SHAPED | FLAT)[form]
    for size in shapes:
        boards = some_boards(size, rng)
        title = rng.choice(["", "Boards for week 3\n\n", "name, board\n", f"{len(boards)}\n"])
        text = title + "\n".join(write(board, n) for n, board in enumerate(boards, 1))
        needs_size = form in FLAT and size.width != size.height
        assert read(text, size if needs_size else None) == list(map(str, boards)), repr(text)


def test_shapes_and_forms_can_be_mixed():
    rng = random.Random(0)
    boards = [shuffled(size, rng) for size in rng.choices(SHAPES, k=300)]
    forms = [SHAPED[name] for name in ("canonical", "grid", "boxed", "with its size", "Tatham")]
    text = "\n\n".join(rng.choice(forms)(board, 1) for board in boards)
    assert read(text) == list(map(str, boards))


@pytest.mark.parametrize(
    "text, boards",
    [
        ("1 2 3 4", ["1 2/3 0"]),
        ("1 2 3 4\n1 2 0 3", ["1 2/3 0", "1 2/0 3"]),
        ("1 2 3 4\n5 6 7 0", ["1 2 3 4/5 6 7 0"]),
        ("1 2 3 4 5 6 7 8 9\n1 2 3 4 5 6 0 7 8", [SOLVED_3, LL_WINS]),
        ("2\n3\n1 2 3\n4 5 6\n0 7 8\n2\n1 2\n0 3\n1", [LL_WINS, "1 2/0 3"]),
        ("3 3\n1 2 3\n4 5 0\n\n7 8 6", ["1 2 3/4 5 0/7 8 6"]),
        ("100\n123\n456\n*78\n123456078", [LL_WINS] * 2),
        ("[\n[1, 2, 3],\n[4, 5, 6],\n[0, 7, 8]\n]", [LL_WINS]),
        ("1 2 3/\n4 5 6/\n0 7 8", [LL_WINS]),
        (",0,1,2\n0,1,2,3\n1,4,5,6\n2,0,7,8", [LL_WINS]),
        ("id,1,2,3,4,5,6,7,8,9\nfirst,1,2,3,4,5,6,0,7,8", [LL_WINS]),
        ("\n".join("123456078"), [LL_WINS]),
        ("7,123456078,2", [LL_WINS]),
        ("Week 3 2024/25 8-puzzles\n3x3:1,2,3,4,5,6,0,7,8 # easy", [LL_WINS]),
        ("board,1,2,3,4,5,6,7,8,9\nAnn,1,2,3,4,5,6,0,7,8", [LL_WINS]),
        (
            "| id | board |\n|---|:--|\n| 7 | 1 2 3/4 5 6/0 7 8 |\n---\nHard:\n123456078",
            [LL_WINS] * 2,
        ),
        ("3\n" + "1 2 3\n4 0 5\n" * 3, ["1 2 3/4 0 5"] * 3),
        ("".join(f"{index}\n1 2 3\n4 0 5\n" for index in (1, 2, 3)), ["1 2 3/4 0 5"] * 3),
        ("```text\n1E+00,2,3\n4,5,6\n0,7,8 # easy\n```", [LL_WINS]),
        ("8 1 2 3 4 5 6 0 7 8\n9 1 2 3 4 5 6 0 7 8\n10 1 2 3 4 5 6 0 7 8", [LL_WINS] * 3),
    ],
)
def test_the_lines_around_settle_the_traps(text, boards):
    assert read(text) == boards


@pytest.mark.parametrize(
    "text, said, size, board",
    [
        ("9 1 2 3 4 5 6 0 7 8", ["5x2", LL_WINS, "--size 3"], (3, 3), LL_WINS),
        ("1 2 3 4 5 0", ["3x2", "2x2", "--size 3x2"], (3, 2), "1 2 3/4 5 0"),
        ("3\n1 2 3\n4 0 5", ["whole 3x2", "top of a 3x3", "--size 3x2"], (3, 2), "1 2 3/4 0 5"),
        ("3\n1 2 3\n4 5 6", ["whole 3x2", "top of a 3x3", "--size 3x2"], (3, 2), "1 2 3/4 5 0"),
    ],
)
def test_an_ambiguous_line_gets_both_readings_and_the_flag(text, said, size, board):
    (error,) = read(text)
    assert all(part in error for part in said) and read(text, size) == [board]


def test_an_index_that_could_be_a_length_is_not_guessed():
    (error,) = read("15 " + flat(parse_board(after(SOLVED_4, "R"))))
    assert error.startswith("1: ") and "15 1 2 3/" in error and "1 2 3 4/" in error


@pytest.mark.parametrize(
    "bad, cause",
    [
        ("My 15 puzzle boards", "'My' is not a tile"),
        ("Ann,1,2,3,4,O,5,7,8,6", "'O' is not a tile"),
        ("7,1 2 3/4 5 5/7 8 0,20", "tile 5 is doubled"),
        ("Goal: 0 1 2 3 4 5 6 7 8", "--goal"),
        ("1234567", "'1234567' is not a tile"),
        ("2,13425786", "leading 0"),
        ("Top 10 3", "'Top' is not a tile"),
        ("id,board,optimal", "'id' is not a tile"),
        ("4x4#12345", "colon"),
        ("1 2 3/4 5 5/7 8 0", "tile 5 is doubled"),
        ("#REF!,2,3,4,5,6,0,7,8", "'#REF!' is not a tile"),
        ("1 2 3\n4 five 6\n7 8 0", "'five' is not a tile"),
        ("1 2 3\n4 5 0\n7 8 six", "'six' is not a tile"),
        ("1 2 3\n4 5 5\n7 8 0", "tile 5 is doubled"),
        ("1 2 3 4\n5 6 7 8\n9 10 11 11\n13 14 15 0", "tile 11 is doubled"),
        ("7 8 8\n1 2 3\n4 5 0", "tile 8 is doubled"),
        ("1 2 3\n4 5 6\n", "found 6"),
        ("1 2 3\n5 6 7 8\n9 10 11 12\n13 14 15 0", "found 15"),
        ("1 2 3 0\n5 6 7\n9 10 11 12\n13 14 15 4", "found 15"),
        pytest.param(LL_WINS + " " * 100_000 + "9", "over 100,000", id="huge"),
    ],
)
def test_a_bad_board_is_named_by_its_line_and_spoils_no_other(bad, cause):
    first, error, *rest = read(f"{LL_WINS}\n\n{bad}\n" + CLEAN.replace("/", "\n"))
    assert error.startswith("3: ") and cause in error and [first, *rest] == [LL_WINS, *BOARDS]


@slow
@pytest.mark.parametrize("row", ["{},{digits}", "{}\t{digits}\t9", "{},{flat}", "{} {flat} 20"])
def test_a_slip_in_any_row_of_a_table_spoils_that_row_alone(row):
    rng = random.Random(0)
    for bad in list(range(2, 10)) * 20:  # the first row sets the columns
        boards = [shuffled(Size(3, 3), rng) for _ in range(12)]
        tiles = [list(map(str, board.tiles)) for board in boards]
        place = rng.choice([rng.randrange(9), boards[bad - 1].tiles.index(bad % 9)])
        tiles[bad - 1][place : place + 1] = rng.choice([[], ["o"]])
        rows = (
            row.format(number, digits="".join(each), flat=" ".join(each))
            for number, each in enumerate(tiles, 1)
        )
        got = read("\n".join(rows), Size(3, 3))
        assert got.pop(bad - 1).startswith(f"{bad}: ")
        assert got == [str(board) for board in boards if board is not boards[bad - 1]]


@pytest.mark.parametrize("shapes", FEW_AND_ALL_SHAPES, ids=["few", "all"])
def test_no_part_of_a_mistyped_grid_is_answered(shapes):
    rng = random.Random(0)
    for size in shapes:
        for board in some_boards(size, rng)[3:] * 2 if size.cells > 6 else ():
            cells = list(map(str, board.tiles))
            place = rng.randrange(size.cells)
            cells[place] = rng.choice(["o", cells[place - 1]])
            rows = [cells[first : first + size.width] for first in range(0, size.cells, size.width)]
            text = "\n".join(map(" ".join, rows))
            assert all(": " in each for each in read(text)) and read(text), repr(text)


@pytest.mark.parametrize(
    "text",
    [
        "NaN,2,3\n4,0,6\n7,5,8",
        "1 2 3/4 five 6/7 8 0",
        "4x4#1",
        "13425786",
        "1234O5786",
        "a,12345678x9,b,c",
        "Dear diary",
    ],
)
def test_a_bad_first_board_is_no_title(text):
    assert read(text)[0].startswith("1: ")


def test_the_other_boards_are_solved_and_the_exit_code_is_2():
    result = run("solve", stdin=f"1 2 3/4 5 6/8 7 0\n1 2 3/4 five 6/7 8 0\n{LL_WINS}\n")
    assert (result.returncode, result.stdout) == (2, "LL\n")
    assert "puzzle: line 1: this board is unsolvable" in result.stderr
    assert "puzzle: line 2: 'five'" in result.stderr


def test_each_answer_comes_before_the_next_board_is_read():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*PUZZLE, "solve"], text=True, **pipes) as process:
        for board in (LL_WINS, after(SOLVED_4, "RR"), LL_WINS):
            for between in ("/", "\n", " "):
                print(board.replace("/", between), file=process.stdin, flush=True)
                assert process.stdout.readline() == "LL\n"
        process.stdin.close()
        assert process.wait() == 0


@slow
def test_a_long_file_is_never_held():
    lines = islice(cycle(grid(usual_goal(Size(3, 3))).split("\n")), 6000)
    tracemalloc.start()
    count = sum(1 for _ in read_boards(lines))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 2000 and peak < 200_000
