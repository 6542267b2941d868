"""A mistake in a board file is an error, and never another board."""

import random
import re
from itertools import chain

import pytest

from puzzle.board import Size
from puzzle.classroom.file_lines import board_or_none
from tests.support.file_forms import (
    FORMS,
    Damaged,
    flat,
    grid,
    read,
    shapes_for,
    size_flag,
    slashed,
    some_boards,
)
from tests.support.helpers import LL_WINS, SOLVED_4, after, run, slow

SHAPES = [Size(*sides) for sides in [(3, 3), (4, 4), (5, 5), (4, 3), (3, 4)]]
SMALL = [Size(2, 2), Size(3, 2), Size(2, 4)]
# In these forms, a slip in a small board is an error, but can spoil the board beside it too.
LOOSE = [
    *["grid", "stars", "numpy", "ruled", "indented JSON", "an empty cell"],
    *["Python, a row a line", "with a name beside", "between words"],
]
FLAT_4X4 = SOLVED_4.replace("/", " ")


def mistype(board, rng):
    """Drop, double or change one tile."""
    rows = Damaged(board)
    row = rng.choice(rows)
    place = rng.randrange(len(row))
    other = rng.choice([tile for tile in chain(*rows) if tile != row[place]])
    row[place : place + 1] = rng.choice([[], [row[place]] * 2, [other]])
    return rows


def damaged_files(form, count):
    """The boards of a file, the number of the one that is spoilt, and the file's text."""
    rng = random.Random(form)
    for _ in range(count):
        size = rng.choice(shapes_for(form, SHAPES if form in LOOSE else SHAPES + SMALL))
        boards = rng.sample(some_boards(size, rng), 4)
        texts = [FORMS[form](board.rows, n) + "\n" for n, board in enumerate(boards, 21)]
        spoilt = rng.randrange(4)
        if rng.random() < 0.75:
            texts[spoilt] = FORMS[form](mistype(boards[spoilt], rng), 21 + spoilt) + "\n"
        else:
            cuts = [word.end() for word in re.finditer(r"[\d.e+*]+", texts[spoilt])]
            texts[spoilt:] = [texts[spoilt][: rng.choice(cuts)]]
            boards[spoilt + 1 :] = []
        yield boards, spoilt, "".join(texts)


def is_top_of(answer, board):
    """Such a cut can leave a sound smaller board, alone in its file or with slashes."""
    tiles = [int(tile) for tile in re.findall(r"\d+", answer)]
    top = [tile % len(tiles) for tile in board.tiles[: len(tiles)]]
    return tiles == top


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("count", [15, pytest.param(200, marks=slow)])
def test_no_other_board_is_answered_and_none_is_lost_in_silence(form, count):
    for boards, spoilt, text in damaged_files(form, count):
        entries = read(text, size_flag(form, boards[0].size))
        answers = [entry for entry in entries if ": " not in entry]
        if not text.endswith("\n") and answers[spoilt:] and is_top_of(answers[-1], boards[-1]):
            answers[-1] = str(boards[-1])
        assert set(answers) <= set(map(str, boards)), repr(text)
        assert answers == list(map(str, boards)) or len(answers) < len(entries), repr(text)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("count", [40, pytest.param(600, marks=slow)])
def test_a_dropped_or_doubled_tile_or_row_never_gives_another_board_in_silence(form, count):
    rng = random.Random(form)
    for _ in range(count):
        size = rng.choice(shapes_for(form, SHAPES + SMALL * 2))
        boards = rng.sample(some_boards(size, rng), rng.randint(2, 4))
        grids = [Damaged(board) for board in boards]
        rows = rng.choice(grids)
        part = rng.choice([rows, rng.choice(rows)])
        place = rng.choice([-1, rng.randrange(len(part))])  # Without its end, a board may be whole.
        part.pop(place) if rng.random() < 0.5 else part.insert(place, part[place])
        texts = [FORMS[form](each, n) for n, each in enumerate(grids, rng.choice([1, 21]))]
        text = rng.choice(["\n", "\n\n"]).join(texts)
        entries = read(text, size_flag(form, size))
        if len(rows) < size.height and re.search(r"[/\]]", text):
            # Slashes and brackets state a shape, so the smaller board is read as it is written.
            boards += filter(None, [board_or_none(slashed(rows), None)])
        is_silent = not any(": " in entry for entry in entries)
        assert not is_silent or set(entries) <= set(map(str, boards)), repr(text)


@pytest.mark.parametrize(
    "text, entries",
    [
        ("1 2 3\n4 0 5\n\n6\n7\n8", ["1 2 3/4 0 5", "4: .*found 3"]),
        ("[[1, 2, 3],\n[4, 0, 5]]\n[6, 7, 8]", ["1 2 3/4 0 5", "3: .*found 3"]),
        ("1 2 3\n\n4 5 6\n\n0 7 8", ["1: .*an empty line ends a board", "3: ", "5: "]),
        ("{g}\n\n4 2 1\n3 0 5\n\n{g}", ["{b}", "5: .*is 3x2, but .* is 3x3", "{b}"]),
        ("{g}\n4 2 1\n3 0 5\n{g}", ["{b}", "4: .*is 3x2, but .* is 3x3", "{b}"]),
        ("4 2 1\n3 0 5\nBoard 2\n{g}\n{g}", ["1: .*is 3x2, but .* is 3x3", "{b}", "{b}"]),
        ("1 2 3 4\n" + SOLVED_4.replace("/", "\n"), ["1: .*is 2x2, but .* is 4x4", SOLVED_4]),
        ("{g}\n\n1 2/0 3", ["{b}", "5: .*is 2x2, .*slashes or a size line"]),
        ("3x4\n{g}\n3x4\n{g}\n9 10 11", ["2: .*is 3x3, but .* is 3x4", "{b}/9 10 11"]),
        ("#1,{b}\n#2,1 2 3/4 5 6/0 7 7\n#3,{b}", ["{b}", "2: .*doubled", "{b}"]),
        ("{b}\n1 2 3 # (hard)\n4 0 5", ["{b}", "2: .*is 3x2"]),
        ("{b}\n1 2 3 (hard)\n4 0 5", ["{b}", "2: .*is 3x2"]),
        *(
            (text, ["{b}", "2: this row has no board", "{b}"])
            for text in [
                "Team 1,{b}\nTeam 2,\nTeam 3,{b}",
                "Team 1,{b}\nTeam 2\nTeam 3,{b}",
                "Team 1: {b}\nTeam 2:\nTeam 3: {b}",
                "Ann\t{b}\nTeam 2\t\nCy\t{b}",
                "1. {b}\n2.\n3. {b}",
                "Team 1 {b}\nTeam 2\nTeam 3 {b}",
                "{b},Team 1\n,Team 2\n{b},Team 3",
                "1;{b}\n2;\n3;{b}",
                "Ann,1,2,3,4,5,6,0,7,8\nTeam 2,,,,,,,,,\nCy,1,2,3,4,5,6,0,7,8",
            ]
        ),
        ("Ann,{b}\nTeam 2,\nTeam 3,\nCy,{b}", ["{b}", "2: this row", "3: this row", "{b}"]),
        ("name,board\nAnn,\nBob,{b}", ["2: this row has no board", "{b}"]),
        ("name,board\nAnn,\nBob,\nCy,{b}", ["2: this row", "3: this row", "{b}"]),
        ("id,name,board,level\n1,Ann,,easy\n2,Bob,{b},easy", ["2: this row has no board", "{b}"]),
        *((f"{{g}}\n\n{bad}\n\n{{g}}", ["{b}", "5: ", "{b}"]) for bad in ["#REF!", "1234S6O78"]),
        ("Team 1,\nTeam 2,{b}", ["1: this row has no board", "{b}"]),
        ("Ann\n{g}\nBob\n\nCy\n{g}", ["{b}", "5: 'Bob' is not a tile", "{b}"]),
        ("{b}\nBob\n{b}", ["{b}", "2: 'Bob' is not a tile", "{b}"]),
        ("{g}\nThe goal is\n{g}", ["{b}", "5: this is a goal"]),
        (
            "{g}\n\n[7, 8, 8, 7, 7, 8]\n" + "Time: 3 ms\n" * 3 + "\n{g}",
            ["{b}", "5: .*line 8", "{b}"],
        ),
        ('{b}\nTeam 2,"3 0",1', ["{b}", "2: "]),
        ("1,2,3,4,5,6,0,7,8,2\n1,2,3,4,5,6,0,7,8,\n1,3,4,5,6,0,7,8,2", ["{b}", "{b}", "3: "]),
        ("[\n[\n0\n],\n[2, 1],\n[4, 3]\n]\n{b}", ["3: ", "{b}"]),
        ('"{b}",123456780', ["1: .*keep one to a line"]),
        ("2 3\n\n1 2\n0 3", ["1: ", "1 2/0 3"]),
        ("0,1,2,3,4,5,6,7,8\n1,2,3,4,5,6,0,7,8", ["1: .*a header or a board", "{b}"]),
        ("0,1,2,3,4,5,6,7,8,level\n1,2,3,4,5,6,0,7,8,easy", ["1: .*a header or", "{b}"]),
        ("0,1,2,3,4,5,6,7,8,try 1\n1,2,3,4,5,6,0,7,8,22", ["1: .*a header or", "{b}"]),
        ("4 1 3\n7 2 6\n\n0 5 8", ["1: .*an empty line ends a board", "4: "]),
        ("1;2;3;4;5;6;7;8;9\n1;2;3;4;5;6;9;7;8", ["1: .*a header or a board", "{b}"]),
        (
            "1 2 3 4 5 6 0 7 8 2\n4,205\n1 2 3 4 0 6 7 5 8 2\n3,400",
            ["{b}", "2: ", "1 2 3/4 0 6/7 5 8", "4: "],
        ),
        ('{b}\n"[1,2,3,4,5,6,0,7]",8', ["{b}", "2: .*found 8"]),
        ('{b}\n"Team 1",2,3,4,5,6,0,7,8', ["{b}", "2: "]),
        ("Team 1,1,2,3,4,5,6,0,7,8\nTeam 2,1,3,4,5,6,0,7,8", ["{b}", "2: .*those of line 1"]),
        ("7 1 2 3 4 5 6 0 7 8\n\n1 2 3 4 5 6 0 7 8", ["{b}", "3: .*those of line 1"]),
    ],
)
def test_what_could_be_a_damaged_copy_is_an_error_and_the_rest_is_read(text, entries):
    found = read(text.format(b=LL_WINS, g=LL_WINS.replace("/", "\n")))
    assert len(found) == len(entries), found
    for entry, pattern in zip(found, entries, strict=True):
        assert re.match(pattern if ": " in pattern else f"{pattern.format(b=LL_WINS)}$", entry)


@pytest.mark.parametrize(
    "text, cause",
    [
        ("7 1 2/3 4/0 5 8", "found 8"),
        ("2 6 0 1/3 2 5 7", "tile 2 is doubled"),
        ("4x3:10,4,6,2,8,1,7,3,9,5", "says 4x3"),
        ("1 2 3 4 5", "found 5"),
        ("1 2 3 4/5 6 7 8/0", "differ in length"),
        ("817632 540", "'817632' is not a tile"),
        ("NaN,7,8\n1,2,3\n4,5,6", "'NaN' is not a tile"),
        ("1 2 3/4 five 6/7 8 0", "'five' is not a tile"),
        ("Board 1: 1 2/o 3", "'o' is not a tile"),
        ("Board 1: 1 o/0 3", "'o' is not a tile"),
        ("10x10#12345", "only Tatham's IDs with a colon"),
        ("13425786", "leading 0"),
        ("1234O5786", "is not a tile"),
        ("a,12345678x9,b,c", "is not a tile"),
        *((f"3{mark}1 2 4 5 6 0 7 8", "found 8") for mark in (",", ") ", ". ")),
        ("0,1,2,3\n1,4,3,0\n2,7,8,6", "doubled"),
        ("0,1,2,3\n1,4,5,6\n2,7,0,3", "doubled"),
        ("0 1 2\n1 3 0", "doubled"),
        ("0 1 2 3 4 5\n1 6 7 8 9 10", "tile 1 is doubled"),
        (grid(range(first, first + 12) for first in range(0, 144, 12)), "10 cells wide"),
        (f"{LL_WINS},{LL_WINS}", "keep one to a line"),
        ("1 2\n3 0\n5\n", "found 5"),
        ("1 2\n3 0\n5 3\n", "tile 3 is doubled"),
        ("name,board", "there is no board"),
    ],
)
def test_a_bad_first_board_is_one_error_and_no_title(text, cause):
    (error,) = read(text)
    assert error.startswith("1: ") and cause in error


@pytest.mark.parametrize(
    "bad, cause",
    [
        ("My 15 puzzle boards", "'My' is not a tile"),
        ("Ann,1,2,3,4,O,5,7,8,6", "'O' is not a tile"),
        ("7,1 2 3/4 5 5/7 8 0,20", "tile 5 is doubled"),
        ("Goal: 0 1 2 3 4 5 6 7 8", "--goal next"),
        ("1234567", "'1234567' is not a tile"),
        ("2,13425786", "leading 0"),
        ("id,board,optimal", "'id' is not a tile"),
        ("#REF!,2,3,4,5,6,0,7,8", "'#REF!' is not a tile"),
        ("1 2 3\n4 five 6\n7 8 0", "'five' is not a tile"),
        ("1 2 3\n4 5 0\n7 8 six", "'six' is not a tile"),
        ("1 2 3\n4 5 5\n7 8 0", "tile 5 is doubled"),
        ("1 2 3 4\n5 6 7 8\n9 10 11 11\n13 14 15 0", "tile 11 is doubled"),
        ("7 8 8\n1 2 3\n4 5 0", "tile 8 is doubled"),
        ("1 2 3\n4 5 6\n", "is 3x2, but the file's shape is 3x3"),
        ("1 2 3\n5 6 7 8\n9 10 11 12\n13 14 15 0", "found 15"),
        ("1 2 3 0\n5 6 7\n9 10 11 12\n13 14 15 4", "found 15"),
        pytest.param(LL_WINS + " " * 100_000 + "9", "100,000 characters", id="long"),
        pytest.param("12 " * 30_000, "2,000 delimiters", id="many numbers"),
    ],
)
def test_a_bad_board_is_named_by_its_line_and_spoils_no_other(bad, cause):
    boards = [LL_WINS, after(SOLVED_4, "RD"), "1 2 3/4 5 0/7 8 6"]
    first, error, *rest = read(f"{LL_WINS}\n\n{bad}\n" + "\n".join(boards).replace("/", "\n"))
    assert error.startswith("3: ") and cause in error and [first, *rest] == [LL_WINS, *boards]


@pytest.mark.parametrize(
    "text, cause",
    [
        (f"{FLAT_4X4}\n1 2 3 4 5 6 7 8 9 10 12", "not those of line 1"),
        (f"{FLAT_4X4}\n1 2 3 4 5 6 7 8 9", "is 3x3, but the file's shape is 4x4"),
        ("013\n425\n786\n\n123\n456", "found 2"),
        ("123456078\n3 3\n1 2 3\n4 5 0", "is 3x2, but the file's shape is 3x3"),
        ("123456078\n1 2 3\n4 5 0\n7", "found 7"),
        ("123456078\n7", "cut short"),
        ("1 1 2 3 4 5 6 7 0 8\n2 1 3 4 5 6 0 7 8", "not those of line 1"),
        ("1 1 2 3 4 5 6 7 0 8\n2 1 2 3 4 5 5 0 7 8", "tile 5 is doubled"),
    ],
)
def test_the_board_above_shows_the_mistake(text, cause):
    first, error = read(text)
    assert ": " not in first and cause in error


@pytest.mark.parametrize("between, code", [("same", 2), ("The goal is", 0)])
def test_words_in_the_place_of_a_goal_are_no_heading(between, code):
    start = LL_WINS.replace("/", "\n")
    text = f"{start}\n{between}\n{start}\nPuzzle B\n{start}\n\n{start}"
    assert run("solve", "--goal", "next", stdin=text).returncode == code


def test_a_mistyped_solved_board_is_no_header():
    error, board = read("1 2 3 4 5 6 7 8 o\n1 2 3 4 5 6 0 7 8")
    assert "'o' is not a tile" in error and board == LL_WINS


def test_the_rows_below_show_a_mistake_in_the_first():
    rows = ["1,2,3,4,5,6,0,7,8,20", *(f"{n},1,2,3,4,5,6,0,7,8,20" for n in (2, 3))]
    error, *rest = read("\n".join(rows))
    assert "not those of the rows below" in error and rest == [LL_WINS] * 2


def test_a_table_with_a_gap_under_each_row_keeps_its_columns():
    rows = [*(f"{n} 1 2 3 4 5 6 0 7 8" for n in (1, 2)), "3 1 2 4 5 6 0 7 8"]
    *first, error = read("\n\n".join(rows))
    assert first == [LL_WINS] * 2 and "not those of line 3" in error


@pytest.mark.parametrize("above, gap", [("", "\n"), ("1 2 3\n4 5 6\n0 7 8\n", "")])
def test_a_bad_last_row_does_not_begin_the_next_board(above, gap):
    """With the top two rows of that board, it would make a whole 3x3."""
    *_, error, last = read(f"{above}1 2 3\n4 5 0\n7 0 8\n{gap}1 2 3\n4 5 6\n0 7 8")
    assert "the blank is doubled" in error and last == LL_WINS


def test_rows_of_two_grids_are_not_taken_for_one():
    """The second row has two slips, so the mistake seems to end above it."""
    error, last = read(f"7 8 6\n1 2 3\n1 2 6\n3 4 5\n0 7 8\n1 2 6\n\n{LL_WINS}")
    assert "down to line 6 are not read" in error and last == LL_WINS


@pytest.mark.parametrize(
    "text, said, size, board",
    [
        ("9 1 2 3 4 5 6 0 7 8", ["10 tiles", LL_WINS, "--size"], (3, 3), LL_WINS),
        ("3\n1 2 3\n4 0 5", ["is 3x2", "shape is 3x3", "slashes"], (3, 2), "1 2 3/4 0 5"),
    ],
)
def test_an_ambiguous_board_gets_both_readings_and_the_flag(text, said, size, board):
    (error,) = read(text)
    assert all(part in error for part in said) and read(text, size) == [board]


def test_an_index_that_could_be_a_length_is_not_guessed():
    (error,) = read("15 " + flat([range(1, 15), [0, 15]]))
    assert error.startswith("1: ") and "15 1 2 3/" in error and "1 2 3 4/" in error
