"""`puzzle check --file`."""

import csv
import io
import json
import random
import re
import subprocess
from unittest.mock import patch

import pytest

from puzzle.solver.solver import solve_board
from tests.support.helpers import (
    HARD,
    LL_WINS,
    PUZZLE,
    RING_TURNED,
    RING_WINS,
    ROOT,
    coached,
    run,
    run_process,
    slow,
)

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
        ("not solved (no answer)", "0", "2"),
    ]
    assert result.returncode == 1 and result.stderr.endswith(
        "6 answers: 2 solved, 2 not solved, 1 blocked, 1 unreadable. "
        "1 would be solved with --invert.\n"
    )


def test_in_json_each_row_is_the_usual_object_with_its_line():
    rows = list(map(json.loads, run("check", "--file", CLASS, "--json").stdout.splitlines()))
    assert rows[0] == json.loads(run("check", LL_WINS, "LL", "--json").stdout) | {"line": 2}
    assert rows[4].pop("error").startswith("'L?'") and rows[4] == {"solved": False, "line": 6}


def test_the_exit_code_is_0_when_all_are_solved():
    assert run("check", "--file", "-", stdin=saved(CLEAN[:2])).returncode == 0


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_table_comes_back_as_it_was_saved(delimiter, encoding):
    rows = [
        ["Week 3"],
        [],
        ["moves", " who ", "start", "note"],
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
        ("board,model,moves\n{b},LL,west\n{b},LL,", {2: False, 3: False}),
        ("name,board,answer,model\nAnn,{b},↓↓,LL\nBob,{b},,LL", {2: False, 3: False}),
        (
            "name,answer,board,group\nAnn,LL,{b},A\nLulu,?,{b},D\nCy,7,{b},B",
            {2: True, 3: False, 4: False},
        ),
        ("ModelAnswer,board,path_to_goal,expected_moves\nLL,{b},L,LL", {2: False}),
        ("name,board,Student response\nAnn,{b},L", {2: False}),
        ("Wer,Brett,Züge\nAnn,{b},LL", {2: True}),
        ("Ann,,answer\nBob,{b},LL", {1: False, 2: True}),
        ("Ann,absent,absent\nBob,{b},LL", {1: False, 2: True}),
        ("Name;Board;Moves;Note;Class\nAnn;{b};LL;1,3;7-1\nBob;{b};L;2,7;7-2", {2: True, 3: False}),
        ("Response ID,board,answer\n10234,{b},L", {2: False}),
        ("Ann,lost,\nBob,{b},LL", {1: False, 2: True}),
        ("Answers for week 3,,\nname,board,mine\nAnn,{b},LL", {3: True}),
        ("Answers for week 3\nAnn,{b},LL", {1: False, 2: True}),
        (",board,answer\n0,?,no solution\n1,{b},7 8", {2: False, 3: True}),
        ("Ann,,no answer\nBob,{b},LL", {1: False, 2: True}),
        ("board,Moves (left/right),points\n{b},LL,3", {2: True}),
        ("sep=;\nLee, Ann;{b};L, L", {2: True}),
        ("Ann,,\nBob,{b},LL", {1: False, 2: True}),
        ("board,moves,solution\n{b},2,LL", {2: True}),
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
    said = run("check", "--file", "-", stdin=f"board,goal,answer\n{LL_WINS},{LL_WINS},LL").stderr
    assert "Boards are in column 1 ('board'), and moves in column 3 ('answer')." in said
    assert "column 2 ('goal') are passed over" in said


def test_a_key_that_can_be_read_only_with_invert_is_refused():
    text = f"name,board,Réponse,Answer\nAnn,{LL_WINS},,Right 7 Right 8"
    assert "teacher's key" in run("check", "--file", "-", "--invert", stdin=text).stderr


def test_a_column_without_a_title_makes_no_student_the_header():
    text = f"Wer,Brett,Züge,\nAnn,lost,none,see me\nBob,{LL_WINS},LL,good"
    assert results(text, "--moves-column", 3) == {2: False, 3: True}


def test_a_column_in_an_unknown_notation_is_marked_unreadable():
    rows = marked(f"board,moves\n{LL_WINS},west west\n{LL_WINS},east")
    assert [row[2].split(" is ")[0] for row in rows[1:]] == [
        "unreadable: 'west'",
        "unreadable: 'east'",
    ]


@pytest.mark.parametrize(
    "flags, solved",
    [
        (["--board-column", "First", "--moves-column", " my  try"], True),
        (["--board-column", 1, "--moves-column", "answer"], False),
        (["--board-column", "board", "--moves-column", 3], False),
        (["--board-column", 1, "--moves-column", 3], True),
    ],
)
def test_a_flag_names_a_column_by_its_header_or_its_number(flags, solved):
    text = f"first,board,My try,answer\n{LL_WINS},1 2 3/4 5 0/7 8 6,LL,U"
    assert results(text, *flags) == {2: solved}


@pytest.mark.parametrize("name, cause", [("c", "no columns"), (0, "no"), ("b", "2"), (1, "2")])
def test_a_name_must_fit_one_column(name, cause):
    result = run(
        "check", LL_WINS, "--file", "-", "--moves-column", name, stdin="name,1,b,B\nx,L,L,L"
    )
    assert result.returncode == 2 and f"fits {cause}" in result.stderr


@pytest.mark.parametrize(
    "text, column, solved",
    [
        (
            "Time,Name,Solve {b},Solve 2\n2026/12/01 9:00,Ann,LL,U\n,Bob,U,LL",
            3,
            {2: True, 3: False},
        ),
        ("Quiz 3\nname,A,D\nAnn,U,?\nBob,U,LL", "D", {3: False, 4: True}),
        ("name;answer\nLee, Ann;L, L\nBob;no solution", None, {2: True, 3: False}),
        ("Ann;L, L", 2, {1: True}),
        ("Length,Q1\n2,west\n2,LL", "Q1", {2: False, 3: True}),
        ("Ann,absent\nBob,LL", 2, {1: False, 2: True}),
        ("Ann,no answer\nBob,LL", 2, {1: False, 2: True}),
        ("Ann,2\nBob,LL", 2, {1: False, 2: True}),
        ("absent\nLL", 1, {1: False, 2: True}),
        ("Timestamp,Your name,Your answer\n9:00,Ann,L", None, {2: False}),
        ("Student,Your moves\nAnn,L", None, {2: False}),
        ("Who,Solution\nAnn,LL", None, {2: True}),
        ("Ann;L, L\nBob;", 2, {1: True, 2: False}),
        ("Ann,\nBob,LL", 2, {1: False, 2: True}),
        ("Who,Q1,\nAnn,,absent\nBob,LL,", 2, {1: False, 2: False, 3: True}),
        ("Name,Q1\nAnn,go left, then left again\nBob,LL", 2, {2: False, 3: True}),
        ("name,A,B,C,D\nAnn,U,LL,U,U", 3, {2: True}),
        ("answer\nLL\nL", None, {2: True, 3: False}),
    ],
)
def test_with_a_board_every_row_answers_it(text, column, solved):
    flags = ["--moves-column", column] if column else []
    assert results(text.format(b=LL_WINS), LL_WINS, *flags) == solved


@pytest.mark.parametrize(
    "board, text, cause",
    [
        (LL_WINS, "name,Q1,Q2\nAnn,,LL", "--moves-column"),
        (LL_WINS, "id,Réponse,Answer\n11,ouest,LL", "teacher's key"),
        (LL_WINS, "name,Answer 1,Answer 2\nAnn,,LL", "--moves-column"),
        ("1 2 3/4 5 6/0 8 7", "name,answer\nAnn,LL", "unsolvable"),
    ],
)
def test_with_a_board_no_question_is_guessed(board, text, cause):
    result = run("check", board, "--file", "-", stdin=text)
    assert (result.returncode, result.stdout) == (2, "") and cause in result.stderr


@pytest.mark.parametrize("text", ["name,model,answer\nLee, Ann,LL,R", "name,answer,,\nAnn,L,L,"])
def test_a_row_that_has_slipped_sideways_is_unreadable(text):
    (row,) = marked(text, LL_WINS, "--moves-column", "answer")[1:]
    assert row[4].startswith("unreadable: the row has too many cells")


def test_a_line_that_names_the_delimiter_is_kept():
    output = run("check", "--file", "-", stdin=f"sep=|\nAnn|{LL_WINS}|LL").stdout
    assert output == f"sep=|\nAnn|{LL_WINS}|LL|solved|2|2\n"


def test_an_older_encoding_gets_the_same_marks():
    answers = ["L\xa0L", "\u2018L\u2019 \u2013 \u2018L\u2019", "“L” “L”", "\xa0", "arrière"]
    text = saved([["board", "moves"], *([LL_WINS.replace(" ", "\xa0"), each] for each in answers)])

    def output(encoding):
        command = [*PUZZLE, "check", "--file", "-"]
        done = subprocess.run(command, input=text.encode(encoding), capture_output=True)
        return done.stdout.decode(encoding)

    assert output("cp1252") == output("utf-8-sig") and output("cp1252").count(",solved,") == 3
    assert "ud" not in run("check", "--file", "-", "--json", stdin=text.encode("cp1252")).stdout


def test_stray_quotes_have_each_line_read_only_a_few_times():
    lines_read = []
    real = csv.reader

    def counting(lines, **dialect):
        return real((lines_read.append(line) or line for line in lines), **dialect)

    text = f'Ann",{LL_WINS},"LL\n' * 500 + f'"two\nlines",{LL_WINS},LL'
    with patch("csv.reader", counting):
        assert list(results(text).values()) == [True] * 501
    assert len(lines_read) < 15 * 500


@pytest.mark.parametrize(
    "text",
    [
        "name,board,Réponse,Answer\nAnn,{b},,LL",
        "name,board,Réponse,Answer\nAnn,{b},ouest,LL",
        "id,board,Réponse,Answer\n11,{b},ouest,LL",
        "Réponse,board,Answer\n,{b},LL",
        "Ann,,{b},LL\nBob,ouest,{b},LL",
        "name,board,Réponse,Answer\nAnn,{b},7,LL\nBob,{b},4,LL\nCy,{b},1,LL",
        "board,Model output,Solution\n{b},UU,LL",
        "name,board,Result,Answer\nAnn,{b},no idea,LL",
        "name,board,Réponse,Answer\nAnn,{b},not solved,LL",
        # The key may name the blank's way, lack some rows, or have no moves for a bad board.
        "name,board,Réponse,Answer\nAnn,{b},,RR",
        "name,board,Réponse,Answer\nAnn,{b},,LL\nBob,{b},,",
        "name,board,Réponse,Answer\nAnn,{b},,LL\nBob,1 2 3/4 5 6/0 8 7,,none\nCy,1 2 3/4 5,,LL",
    ],
)
def test_a_column_that_could_be_the_key_is_refused_with_the_reason(text):
    result = run("check", "--file", "-", stdin=text.format(b=LL_WINS))
    assert (result.returncode, result.stdout) == (2, "")
    assert "could be the teacher's key" in result.stderr and "--moves-column" in result.stderr


@pytest.mark.parametrize(
    "text",
    [
        "name,board,note,Moves\nAnn,{b},late,LL",
        "Élève,board,answer,,\nAnn,{b},LL,,",
        "board,Full name,answer\n{b},Ann,LL",
        "id,who,goal,board,model,answer,score\n11,Ann,{b},{b},LL,LL,0.5",
        "name,board,answer,note\nAnn,{b},LL,late\nBob,{b},?,",
        "name,board,answer,note\nAnn,{b},,ill",
    ],
)
def test_a_column_that_cannot_be_the_key_is_marked(text):
    assert 2 in results(text.format(b=LL_WINS))


OWN_ANSWERS = {
    **dict.fromkeys(["LL", "7 8", "←←", "path: ['Left', 'Left']", "L; L"], "solved"),
    **dict.fromkeys(["L", "Left", "↓↓", "7", "7 5", "", "-"], "not solved"),
    **dict.fromkeys(["west west", "Links", "LL 2", "?", "no solution", "влево"], "unreadable"),
    "RR": "blocked",
}
KNOWN_TITLES = ["answer", "Your moves", "Solution", "path_to_goal", "Student response"]
OTHER_TITLES = ["attempt", "Q1", "Réponse", "Züge", "Ответ", "答案", "Key presses", "Result"]
KEY_TITLES = ["Answer", "Correct path", "KEY", "Best solution", "Lösung", "Corrigé", "正解"]
NAMES = (["name", "Student", "Élève"], ["Ann", "Lee, Bob", "Lulu", "Team 2"])
PLAIN_COLUMNS = [
    (["model", "Model answer", "expected_moves"], ["LL"]),
    (["moves", "Number of moves", "length"], ["2", "12"]),
]
DOUBTFUL_COLUMNS = [
    (KEY_TITLES, ["LL", "7 8"]),
    (["group", "hand"], ["L", "R"]),
    (["note"], ["", "late", "see the model answer"]),
]


@pytest.mark.parametrize("count", [400, pytest.param(6000, marks=slow)])
def test_a_row_gets_the_result_of_its_own_answer_or_the_sheet_is_refused(count):
    rng = random.Random(0)
    for _ in range(count):
        title = rng.choice(KNOWN_TITLES + OTHER_TITLES)
        answers = rng.choices(rng.sample(list(OWN_ANSWERS), rng.randint(1, 3)), k=rng.randint(1, 5))
        doubtful = [each for each in DOUBTFUL_COLUMNS if rng.random() < 0.5]
        columns = [[title, *answers]] + [
            [rng.choice(titles), *rng.choices(cells, k=len(answers))]
            for titles, cells in [NAMES, *rng.sample(PLAIN_COLUMNS, rng.randint(0, 2)), *doubtful]
        ]
        name_title = columns[1][0]
        board = rng.choice([[], [], [LL_WINS]])
        if not board:
            columns.append([rng.choice(["board", "Puzzle"]), *[LL_WINS] * len(answers)])
        rng.shuffle(columns)
        number = [column[0] for column in columns].index(title) + 1
        flag = rng.choice([[], [], [], ["--moves-column", title], ["--moves-column", number]])
        delimiter = rng.choice(",;\t")
        text = saved(zip(*columns, strict=True), delimiter)
        result = run("check", *board, "--file", "-", *flag, stdin=text)
        if result.returncode == 2:
            is_plain = title in KNOWN_TITLES and name_title == "name" and not doubtful
            has_lulu = "Lulu" in text  # The name reads as moves.
            is_twice = title == "answer" and re.search(f"(^|{delimiter})Answer", text)
            assert not flag or is_twice, (text, flag)
            assert not is_plain or has_lulu or "7" in answers, (text, board)
            assert not result.stdout
            continue
        rows = list(csv.reader(io.StringIO(result.stdout), delimiter=delimiter))[1:]
        found = [re.match(r"(not )?\w+", row[-3])[0] for row in rows]
        assert found == [OWN_ANSWERS[answer] for answer in answers], (text, board, flag)


@pytest.mark.parametrize("dash", "-\u2013\u2014")
def test_a_dash_is_no_answer(dash):
    assert marked(f"board,moves\n{LL_WINS}, {dash}")[1][2] == "not solved (no answer)"


@pytest.mark.parametrize(
    "encoding, header, name, said",
    [
        ("cp1252", "Name;Brett;Lösung", "lösung", "moves in column 3 ('L?sung')"),
        ("cp1252", "Name;Brett;Größe", "Größe", "1 solved"),
        ("cp1250", "Name;Plansza;Odpowiedź", "Odpowiedź", "1 solved"),
        ("cp1252", "Läsung;Brett;Lösung", "Lösung", "fits 2 columns"),
        ("cp1251", "Name;Board;Ключ", "Ответ", "fits no columns"),
        ("utf-8", "Name;Brett;Läsung", "Lösung", "fits no columns"),
    ],
)
def test_a_flag_names_a_header_in_an_older_encoding(encoding, header, name, said):
    sheet = f"{header}\nAnn;{LL_WINS};LL".encode(encoding)
    assert said in run_process("check", "--file", "-", "--moves-column", name, stdin=sheet).stderr


def test_a_sheet_that_is_marked_again_keeps_its_older_marks_under_other_titles():
    rows = [["name", "board", "answer", "Length"], ["Ann", LL_WINS, "L", "12"]]
    rows = marked(saved(rows))
    rows[1][2] = "LL"
    header, row = marked(saved(rows))
    assert list(zip(header, row, strict=True))[3:] == [
        ("old old Length", "12"),
        *[("old result", "not solved"), ("old length", "1"), ("old shortest", "2")],
        *[("result", "solved"), ("length", "2"), ("shortest", "2")],
    ]


def test_flags_apply_to_every_row():
    text = "1 0 2 3 4 5,L"
    assert results(text, "--goal", "first", "--size", "3x2", "--invert") == {1: True}
    assert results(text, "--goal", "0 1/2 3/4 5", "--invert") == {1: True}


def test_each_distinct_board_is_solved_once():
    text = f"{LL_WINS},LL\n123456078,L\n1 2 3/4 5 0/7 8 6,U\n" * 5
    with patch("puzzle.cli.flags.solve_board", wraps=solve_board) as solver:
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
        ("Ann,1,2,3,4,5,6,0,7,8,LL", "--board-column"),
        (f"Ann,{LL_WINS},2", "--moves-column"),
        (
            f"who,start,a,b\nAnn,{LL_WINS},LL,LL",
            "column 2 ('start'), column 3 ('a'), column 4 ('b')",
        ),
        (f"answer,board,solution\nwest,{LL_WINS},LL", "--moves-column"),
        (f"mine,board,model\nwest,{LL_WINS},LL", "--moves-column"),
        (f"board,mine,other\n{LL_WINS},west,LL", "--moves-column"),
        (f"mine,board,other\n7 8,{LL_WINS},LL", "--moves-column"),
        (f"board,Response 1,Right answer 1\n{LL_WINS},L,LL", "--moves-column"),
        (f"board,réponse,Solution\n{LL_WINS},L,LL", "--moves-column"),
        (f"board,Response,Right answer\n{LL_WINS},west,LL", "--moves-column"),
        (f"board,Q1,Explain your answer\n{LL_WINS},LL,", "--moves-column"),
        (f"board,answer,board.1,ans\n{LL_WINS},LL,{LL_WINS},LL", "--board-column"),
        (f"board,answer,solution\n{LL_WINS},7,LL\n{LL_WINS},78,LL", "--moves-column"),
        (f"board,answer,solution\n{LL_WINS},3 2 1 4,LL", "--moves-column"),
        (f"board,try,moves\n{LL_WINS},LL,2\n{LL_WINS},LL,4\n{LL_WINS},,n/a", "--moves-column"),
        (f"name,board,group\nAnn,{LL_WINS},R\nBob,{LL_WINS},D", "--moves-column"),
        (f"name,board,answer,group\nAnn,{LL_WINS},L,R", "--moves-column"),
        (
            f"name,board,note\nAnn,{LL_WINS},ill\nBob,{LL_WINS},late\nCy,{LL_WINS},LL",
            "--moves-column",
        ),
        (
            f"name,mine,board,Q1\nAnn,?,{LL_WINS},LD\nBob,?,{LL_WINS},\nCy,LL,{LL_WINS},",
            "--moves-column",
        ),
        (f"Q1,board,who\n?,{LL_WINS},Lulu", "--moves-column"),
        (f"board,Q1,Moves\n{LL_WINS},Left,LL\n{LL_WINS},ill,LL\n{LL_WINS},?,LL", "--moves-column"),
        (f"board;Q1;Moves\n{LL_WINS};7,5;LL\n{LL_WINS};1,2;LL\n{LL_WINS};1,3;LL", "--moves-column"),
        (f"name,Q1,board\nAnn,LD,{LL_WINS}", "--moves-column"),
        (f"name,board,Q1,note\nAnn,{LL_WINS},LD,late", "--moves-column"),
        (f"Name,Board,Student response,Answer\nAnn,{LL_WINS},L,LL", "--moves-column"),
        (f"board,attempt,shortest path\n{LL_WINS},UU,LL", "--moves-column"),
        ("sep=;\n", "is empty"),
        *((f"{LL_WINS},LL,{last}".encode("utf-16")[:-1], "middle of a character") for last in "eë"),
        (f"{LL_WINS},{LL_WINS},LL", "--board-column"),
        pytest.param(f"{LL_WINS},LL\n" * 100_000, "2,000,000 characters", id="long"),
        pytest.param("," * 9000 + "\n" * 9000, "2,000,000 cells", id="wide"),
    ],
)
def test_a_sheet_that_cannot_be_used(text, cause):
    result = run("check", "--file", "-", stdin=text)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr
