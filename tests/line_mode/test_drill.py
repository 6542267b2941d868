"""`puzzle drill` on pipes: its flags, and line mode."""

import re

import pytest

from puzzle.deal import deal_stage
from puzzle.solver.stage_search import shortest_way
from puzzle.text.notation import format_moves
from tests.support.helpers import LL_WINS, SEED_42_4X4, coached, run, stage_named, store_game

ROW_1 = coached(SEED_42_4X4)[:44]


def drill(*lines, stage="row1", flags=()):
    result = run("drill", stage, "--size", 4, "--seed", 42, *flags, stdin="\n".join(lines))
    assert (result.returncode, result.stderr) == (0, "") and result.stdout.endswith("Bye!\n")
    return result.stdout


def seeds(output):
    return list(map(int, re.findall(r"^Seed (\d+)\.", output, re.MULTILINE)))


def test_a_case_is_marked_and_the_next_follows_at_once(database):
    output = drill(ROW_1 + "u", flags=["--spoken"])  # The last move must not spill over.
    assert "Row 1: 8, 7, 13, 15.\n" in output
    marks = "Row 1 in 44 moves!\nShortest: 31\nCoach: 44\n"
    assert f"{marks}\nSeed 43. Solving row 1: Bring 1, 2," in output
    assert output.count("Blank in") == 1 and not database.parent.exists()


def test_retry_goes_back_to_this_case_or_before_a_move_to_the_finished_one():
    assert seeds(drill("retry", ROW_1, "retry", "new", "r", "l", "u", "retry")) == [
        42,
        42,
        43,
        42,
        44,
        44,
    ]


def test_a_hint_is_on_the_stages_shortest_way():
    case = deal_stage(stage_named("row2"), 42)
    letters = format_moves(shortest_way(case.start, case.stage))
    output = drill("hint", letters[:-1], "hint", "help", stage="row2")
    assert ". 16 moves to go." in output and ". 1 move to go." in output and "retry:" in output


def test_the_coach_goes_on_from_case_to_case():
    first, second = drill(ROW_1, flags=["--coach"]).split("Seed 43")
    assert "Slide 3 down." in first and "Slide " in second


@pytest.mark.parametrize("word", ["Column1", "COLUMN1", "column 1"])
def test_a_stage_is_named_in_any_case(word):
    assert "Column 1: Bring 4 and 7 home." in run("drill", *word.split()).stdout


@pytest.mark.parametrize(
    "args, cause",
    [
        (["row2"], "3x3 has no stage 'row2'; it has row1, column1, finish"),
        (["row1", "--size", 2], "it has finish"),
        (["", "--size", 4], "it has row1, column1, row2, column2, finish"),
        (["--depth", 3], "--depth"),
    ],
)
def test_bad_flags_get_one_line(args, cause):
    result = run("drill", *args)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr


def test_flags_for_the_full_screen_are_not_ignored_in_silence():
    warnings = run("drill", "--hover", "--keys", "wasd").stderr
    assert "--hover" in warnings and "--keys" in warnings


def test_without_ranked_solves_it_is_the_first_stage_of_the_last_size_solved():
    assert "Row 1: Bring 1, 2 and 3 home." in run("drill").stdout
    store_game(LL_WINS, "ll")
    store_game("1 2 3 4/5 6 0 7", "l")
    store_game(SEED_42_4X4, "r")
    assert "Column 1: Bring 1 and 5 home." in run("drill").stdout
    assert "Column 2: Bring 2 and 6 home." in run("drill", "column2").stdout


def test_a_damaged_store_is_named_and_stops_no_drill(database):
    database.parent.mkdir()
    database.write_text("This is no database. " * 99)
    result = run("drill")
    assert result.returncode == 0 and "damaged" in result.stderr and "Row 1: Bring" in result.stdout
