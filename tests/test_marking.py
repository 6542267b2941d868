"""`puzzle check --file`."""

import csv
import io
import json
import subprocess
from unittest.mock import patch

import pytest

from puzzle.solver.solution import solve_board
from tests.helpers import HARD, LL_WINS, PUZZLE, RING_TURNED, RING_WINS, ROOT, coached, run, slow

CLASS = ROOT / "tests" / "files" / "class.csv"
CLEAN = [["name", "board", "moves"], ["Ann", LL_WINS, "LL"], ["Bob", LL_WINS, "L"]]


def marked(text, *flags, delimiter=","):
    result = run("check", "--file", "-", *flags, stdin=text)
    return list(csv.reader(io.StringIO(result.stdout), delimiter=delimiter))


def results(text, *flags):
    """Whether each answer's line is solved."""
    output = run("check", "--file", "-", "--json", *flags, stdin=text).stdout
    return {row["line"]: row["solved"] for row in map(json.loads, output.splitlines())}


def saved(rows, delimiter=","):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(rows)
    return file.getvalue()


def test_the_sample_class():
    result = run("check", "--file", CLASS)
    header, *rows = csv.reader(io.StringIO(result.stdout), delimiter=";")
    assert header == ["Group", "Puzzle", "Answer", "result", "length", "shortest"]
    assert [row[0] for row in rows] == ["Équipe 1, B", "Team #2", "'=3+4", "Four", "Five", "Six"]
    assert [(row[3].split(":")[0], *row[4:]) for row in rows] == [
        ("solved", "2", "2"),
        ("solved", "4", "2"),
        ("not solved", "1", "2"),
        ("blocked at move 1 (would be solved with --invert)", "2", "2"),
        ("unreadable", "", ""),
        ("not solved", "0", "2"),
    ]
    assert result.returncode == 1 and result.stderr.endswith(
        "6 answers: 2 solved, 2 not solved, 1 blocked, 1 unreadable. "
        "1 would be solved with --invert.\n"
    )


def test_in_json_each_row_is_the_usual_object_with_its_line():
    rows = list(map(json.loads, run("check", "--file", CLASS, "--json").stdout.splitlines()))
    assert rows[0] == json.loads(run("check", LL_WINS, "LL", "--json").stdout) | {"line": 2}
    assert rows[4].pop("error").startswith("'?'") and rows[4] == {"solved": False, "line": 6}


def test_the_exit_code_is_0_when_all_are_solved():
    assert run("check", "--file", "-", stdin=saved(CLEAN[:2])).returncode == 0


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_table_comes_back_as_it_was_saved(delimiter, encoding):
    rows = [
        ["Week 3"],
        [],
        ["answer", " who ", "start", "note"],
        ["['left', 'left']", 'Zoë "Z"; B', "1,2,3,4,5,6,0,7,8", "two\nlines"],
        [],
        ["L, L", "-5", "123456078"],
    ]
    assert marked(saved(rows, delimiter).encode(encoding), delimiter=delimiter) == [
        *rows[:2],
        [*rows[2], "result", "length", "shortest"],
        [*rows[3], "solved", "2", "2"],
        [],
        [*rows[5], "", "solved", "2", "2"],
    ]


@pytest.mark.parametrize(
    "name, encoding, comes_back_in",
    [("Zoë", "cp1252", "cp1252"), ("李", "utf-8", "utf-8-sig"), ("Zoe", "utf-16", "ascii")],
)
def test_names_keep_their_letters_in_a_spreadsheet(name, encoding, comes_back_in):
    text = f"{name},{LL_WINS},LL".encode(encoding)
    result = subprocess.run([*PUZZLE, "check", "--file", "-"], input=text, capture_output=True)
    assert result.stdout.strip() == f"{name},{LL_WINS},LL,solved,2,2".encode(comes_back_in)


@pytest.mark.parametrize("cell", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t=1"])
def test_a_formula_stays_text(cell):
    header, row = marked(saved([[cell, "board", "moves"], [cell, LL_WINS, cell]]))
    assert header[0] == row[0] == row[2] == f"'{cell}" and row[3].startswith("unreadable")


def test_a_formula_behind_another_delimiter_is_quoted():
    assert run("check", "--file", "-", stdin=f"a;=1,{LL_WINS},LL").stdout.startswith('"a;=1",')


@pytest.mark.parametrize(
    "text, solved",
    [
        ("{b},LL\n{b},L", {1: True, 2: False}),
        ('Ann, "1,2,3,4,5,6,0,7,8", "L, L"', {1: True}),
        ("Ann,1 2 3/4 5 5/0 7 8,\nBob,{b},LL", {1: False, 2: True}),
        ("who,start,answer\nAnn,?,no idea\nBob,{b},LL", {2: False, 3: True}),
        ("board,model,Moves\n{b},LL,L", {2: False}),
        ("board,model,moves\n{b},LL,L->L\n{b},LL,", {2: False, 3: False}),
        ("Ann,,\nBob,{b},LL", {1: False, 2: True}),
        ("board,grade,moves\n{b},D,LL", {2: True}),
        ("board,moves,route\n{b},2,LL", {2: True}),
        ("goal,Board,moves\n1 2 3/4 5 6/7 8 0,{b},LL", {2: True}),
        ("board,moves\n{b},\n{b},?", {2: False, 3: False}),
        ("Class 3,week 2\nboard,moves\n{b},LL", {3: True}),
    ],
)
def test_the_columns_and_the_header_are_found(text, solved):
    assert results(text.format(b=LL_WINS)) == solved


@pytest.mark.parametrize(
    "row, cause",
    [
        ("Cy,1 2 3/4 5 5/0 7 8,LL", "tile 5 is doubled"),
        ("Cy,1 2 3/4 5 6/0 8 7,LL", "unsolvable"),
        ("Cy", "no board"),
        (f"Cy,{LL_WINS},L,L", "put them in quotes"),
        (f'"Cy,{LL_WINS},north', "is not a move"),
        ("Cy,1 2 3/8 4 0/7 6 5,R", "these moves solve it with --goal snail"),
        (f"Cy,{LL_WINS},R 2L", "ambiguous"),
        pytest.param(f"Cy,{LL_WINS},{'LR' * 100_000}", "100,000 characters", id="huge"),
    ],
)
def test_a_bad_row_is_that_rows_result_and_stops_nothing(row, cause):
    text = f"name,board,moves\n{row}\nAnn,{LL_WINS},LL\nBob,{LL_WINS},LL"
    output = run("check", "--file", "-", "--json", stdin=text).stdout
    bad, *rest = map(json.loads, output.splitlines())
    assert cause in bad["error"] and [each["solved"] for each in rest] == [True, True]


def test_the_columns_are_named_and_so_are_boards_that_are_passed_over():
    said = run("check", "--file", "-", stdin=f"board,goal,ans\n{LL_WINS},{LL_WINS},LL").stderr
    assert "Boards are in column 1 ('board'), and moves in column 3 ('ans')." in said
    assert "column 2 ('goal') are passed over" in said


def test_flags_apply_to_every_row():
    text = "1 0 2 3 4 5,L"
    assert results(text, "--goal", "first", "--size", "3x2", "--invert") == {1: True}
    assert results(text, "--goal", "0 1/2 3/4 5", "--invert") == {1: True}


def test_each_distinct_board_is_solved_once():
    text = f"{LL_WINS},LL\n123456078,L\n1 2 3/4 5 0/7 8 6,U\n" * 5
    with patch("puzzle.cli.solving.solve_board", wraps=solve_board) as solver:
        assert len(results(text)) == 15
    assert solver.call_count == 2


def test_an_answer_that_beats_the_solver_is_pointed_out():
    (row,) = marked(f"{RING_TURNED},{RING_WINS}", "--time-limit", 1e-9)
    found = len(coached(RING_TURNED))
    assert row[2:] == [f"solved (beats the solver's {found})", "60", "at most 60"]


@slow
def test_a_shortest_without_a_proof_says_so():
    (row,) = marked(f"{HARD},L", "--time-limit", 1e-9)
    assert row[-1].startswith("at most ")


@pytest.mark.parametrize(
    "text, cause",
    [
        ("", "is empty"),
        ("name,board,moves", "no answers"),
        ("Ann,1,2,3,4,5,6,0,7,8,LL", "one to a cell"),
        (f"Ann,{LL_WINS},2", "no column holds mostly moves"),
        (f"who,start,a,b\nAnn,{LL_WINS},LL,LL", "columns 3 and 4 both hold moves"),
        (f"{LL_WINS},{LL_WINS},LL", "the header 'board'"),
        pytest.param(f"{LL_WINS},LL\n" * 100_000, "2,000,000 characters", id="long"),
        pytest.param("," * 9000 + "\n" * 9000, "2,000,000 cells", id="wide"),
    ],
)
def test_a_sheet_that_cannot_be_used(text, cause):
    result = run("check", "--file", "-", stdin=text)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr
