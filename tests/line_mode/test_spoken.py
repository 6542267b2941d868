"""--spoken: a tile's number slides it, and every page reads well aloud."""

import re

import pytest

from puzzle.board import Size
from puzzle.solver.solver import StderrReporter
from tests.support.helpers import LL_WINS, SEED_42, run, store_game, store_solves


def answers(*lines, flags=("--spoken",), board=LL_WINS):
    output = run("--board", board, *flags, stdin="\n".join(lines) + "\n").stdout
    return [answer.partition("\n")[2] for answer in output.split("Enter command: ")[1:-1]]


@pytest.mark.parametrize("flags", [["--spoken"], ["--spoken", "--invert"]])
@pytest.mark.parametrize("line", ["7", " 7 left", "7 L", "Slide 7 left."])
def test_a_tiles_number_slides_it(line, flags):
    assert answers(line, flags=flags) == ["7 left. Blank in row 3, column 2.\n"]


@pytest.mark.parametrize("line", ["7 8", "7, 8", "7 left, 8 left", "l 2"])
def test_several_moves_share_a_line(line):
    win = "Solved in 2 moves!\nPar 2: matched!\n"
    assert answers(line) == ["7 left, 8 left. Blank in row 3, column 3.\n" + win]


@pytest.mark.parametrize(
    "line, reason",
    [
        ("7 down", "7 can only go left."),
        ("8", "8 is not next to the blank. 8 is in row 3, column 3. The blank is in row 3, "),
        ("7 1", "Move 2 of 2 is blocked, so none was made. 1 is not next to the blank."),
        ("9", "No tile has the number 9."),
        ("0", "No tile has the number 0."),
        pytest.param("9" * 9000, "No tile has the number 99999999999999999999.", id="long"),
        ("u", "A key names the way a tile goes, and no tile can go up."),
        ("lll", "Move 3 of 3 is blocked, so none was made. A key names the way a tile goes"),
    ],
)
def test_a_blocked_move_says_why_and_none_of_its_line_is_made(line, reason):
    refusal, blank = answers(line, "where blank")
    assert refusal.startswith(f"Invalid move!\n{reason}")
    assert blank == "The blank is in row 3, column 1.\n"
    assert "The blank is" not in refusal or refusal.endswith(blank)


def test_one_row_or_column_is_read_out():
    assert answers("row 2", "Column 1.", "row 4", "column 0") == [
        "Row 2: 4, 5, 6.\n",
        "Column 1: 1, 4, blank.\n",
        "The rows are 1 to 3.\n",
        "The columns are 1 to 3.\n",
    ]


def test_retry_goes_back_to_the_start_even_after_a_win():
    _, start, win = answers("7 8", "retry", "7 8")
    assert start.endswith("Row 3: blank, 7, 8.\n") and "Solved in 2 moves!" in win


def test_new_deals_another_board_of_that_size_and_depth():
    flags = "--spoken", "--size", "4x2", "--depth", 3, "--seed", 1
    first, second, hint, _ = run(*flags, stdin="new\nhint\n").stdout.split("Enter command: ")
    assert "Seed 1\n" in first and "Seed 1\n" not in second and "Seed" in second
    assert second.count("Row") == 2 and "3 moves to go" in hint


@pytest.mark.parametrize("command", ["new", "retry", "row 2", "column 1"])
def test_a_wrong_command_points_to_the_help_and_plain_line_mode_gains_nothing(command):
    wrong, help_text = answers("hello", "help")
    assert wrong == "Wrong command! Type help for the commands.\n" and command in help_text
    assert answers(command, flags=["--plain"]) == ["Wrong command!\n"]


def test_where_finds_a_tile():
    assert answers("where 6", "Where is 7?", "7", "where 7", "where", "where 9") == [
        "6 is in row 2, column 3.\n",
        "7 is in row 3, column 2.\n",
        "7 left. Blank in row 3, column 2.\n",
        "7 is in row 3, column 1.\n",
        "The blank is in row 3, column 2.\n",
        "No tile has the number 9.\n",
    ]
    assert "where 7" in answers("help")[0]


def test_a_lessons_plain_tiles_have_no_number():
    output = run("learn", 1, "--seed", 1, "--spoken", stdin="where 1\nwhere 9\n255\n").stdout
    assert "1 is in row 2, column 3." in output and output.count("No tile has the number") == 2


def test_plain_line_mode_knows_none_of_this():
    *wrong, blocked, help_text = answers("7", "7 left", "where 7", "u", "help", flags=["--plain"])
    assert wrong == ["Wrong command!\n"] * 3 and blocked == "Invalid move!\n"
    assert "where" not in help_text


@pytest.mark.parametrize(
    "command",
    [["learn", 2], ["drill", "row1"], ["drill", "row1", "--coach"], ["--coach"], ["replay"]],
    ids=str,
)
def test_only_a_row_of_the_board_begins_as_one(command):
    store_solves([9])
    output = run(*command, "--spoken", stdin="hint\nboard\n").stdout
    assert "Solving row 1: " in output
    rows = re.findall(r"(?m)(?:^|\. )Row \d: (.*)", output)
    assert rows and all(re.fullmatch(r"((\d+|blank|plain)(, |\.$))+", row) for row in rows)


def test_stats_names_each_figure_and_draws_no_chart():
    store_solves([9, 7, 8, 6, 11, 12])
    store_game(SEED_42, "r")
    page = run("stats", "--spoken").stdout
    assert "\nbest: time 6.00, ao5 8.00, moves 16, tiles/s 3.67.\n" in page
    assert "\ncurrent: time 12.00, ao5 8.67.\nlatest times: 6.00 to 12.00.\n" in page
    assert re.search(r"\nSolving row 1: time [\d.]+, lost -[\d.]+, moves 9.2, coach 14.5.\n", page)
    assert re.search(r"\nGame 7: played .*, moves 1, time 1.00, result unfinished.\n", page)
    assert "\nNo stage stands out.\n" in page and "  " not in page
    assert run("stats", "--spoken", "--json").returncode == 2


def test_a_review_is_printed_in_sentences_even_on_a_terminal(start):
    player = start("replay", "--spoken", "--moves", "LL").ends()
    player.sees("Row 3: blank, 7, 8.", "Solving column 1: 1 move, coach 1, shortest 1.")
    assert b"\x1b" not in player.output


def test_the_tables_are_built_without_a_bar(any_wait_is_long, capsys):
    StderrReporter(spoken=True).building(Size(4, 4), 0.5)
    assert capsys.readouterr().err == "Building 4x4 tables, once. 50%\n"
