"""The stages in `puzzle stats`, and the drill that they lead to."""

import re
import subprocess
import sys

import pytest

from puzzle.board import Size, follow, usual_goal
from puzzle.coach import method
from puzzle.deal import deal_board, deal_stage
from puzzle.stages import Stage, UnsolvedPart
from puzzle.text.notation import format_moves
from tests.support.helpers import (
    LL_WINS,
    coached,
    execute,
    records,
    run,
    stage_named,
    store_game,
    store_solves,
    sweep,
    with_detours,
)

STAGES = ["Row 1", "Column 1", "Row 2", "Column 2", "Finish"]


def store_4x4(seeds, letters_for):
    for seed in seeds:
        board = deal_board(usual_goal(Size(4, 4)), seed)
        store_game(str(board), letters_for(board), seconds=60, seed=seed)


def weak_in(name, moves=20):
    return lambda board: with_detours(str(board), {name: moves})


def rows_first(board):
    """With 40 moves to and fro in Row 2."""
    whole = UnsolvedPart(board.size)
    moves = []
    for part in whole, whole._replace(top=1):
        stage = Stage(part, next(line for line in part.lines() if line.is_row))
        moves += method.moves_of(method.steps(follow(board, moves), stage))
    moves[-1:-1] = [moves[-2].opposite, moves[-2]] * 20
    return format_moves(moves) + coached(str(follow(board, moves)))


def first_case(*args):
    return re.search(r"Seed \d+\. (.*)", run("drill", *args).stdout)[1]


@pytest.mark.parametrize("name", sweep(STAGES, quick=["Row 2", "Finish"]))
def test_a_planted_weakness_is_named_by_stats_and_dealt_by_a_bare_drill(name):
    store_4x4(range(12), weak_in(name))
    page = run("stats").stdout
    word = name.replace(" ", "").lower()
    assert page.endswith(f"run: puzzle drill {word} --size 4\n")
    (advice,) = re.findall(r"Practise .*", page)
    assert re.fullmatch(f"Practise {name}: it loses .*s a solve, mostly to extra moves.", advice)
    assert run("drill").stdout.startswith(f"{advice}\n")
    assert first_case().startswith(f"{name}: Bring")


def test_the_json_has_each_stages_means():
    store_4x4([42], weak_in("Row 1", 2))
    store_4x4([1], weak_in("Row 1", 6))
    stages = records()["sizes"]["4"]["stages"]
    assert [stage["stage"] for stage in stages] == STAGES and stages[0]["games"] == 2
    assert [stage["moves"] - stage["coach"] for stage in stages] == [4, 0, 0, 0, 0]
    assert sum(stage["seconds"] for stage in stages) == pytest.approx(60)
    assert list(stages[0]) == ["stage", "games", "moves", "seconds", "coach"]
    assert (records()["sizes"]["3"]["stages"], records()["sizes"]["3"]["best_id"]) == ([], None)


def test_only_the_last_12_ranked_solves_count():
    store_4x4([0], weak_in("Row 1", 400))
    store_4x4(range(1, 13), weak_in("Row 2"))
    store_4x4([12], weak_in("Column 1", 400))  # a repeat
    store_4x4([13], weak_in("Column 2", 400))
    run("stats", "--drop", 15)
    assert first_case().startswith("Row 2") and records()["sizes"]["4"]["stages"][0]["games"] == 12


def test_a_bare_drill_deals_the_stage_as_the_player_last_met_it():
    store_4x4([1, 2, 3], weak_in("Row 2"))
    assert (
        first_case() == "Row 2: Bring 6, 7 and 8 home." and "last met it" not in run("stats").stdout
    )
    store_4x4([42], rows_first)
    assert first_case() == "Row 2: Bring 5, 6, 7 and 8 home."
    assert first_case("row2") == "Row 2: Bring 6, 7 and 8 home."
    assert "as you last met it, run: puzzle drill --size 4\n" in run("stats").stdout
    assert (
        "coach's order" in run("replay").stdout and "coach's order" not in run("replay", 1).stdout
    )


def test_a_perfect_finish_is_not_the_worst_stage_of_a_player_ahead_of_the_coach():
    store_solves([10] * 6)
    *lines, finish = records()["sizes"]["3"]["stages"]
    assert (
        all(line["moves"] < line["coach"] for line in lines) and finish["moves"] == finish["coach"]
    )
    page = run("stats").stdout
    assert "No stage stands out.\n" in page and "drill" not in page


@pytest.mark.parametrize("solves", [1, 12])
def test_if_no_stage_stands_out_a_bare_drill_takes_the_longest_and_says_so(solves, headless):
    for seed in range(1, 1 + solves):  # The top row is dealt finished.
        board = deal_stage(stage_named("column1"), seed).start
        store_game(str(board), coached(str(board)), seconds=60, seed=seed)
    window = headless("drill", "--seed", 42).sees("No stage stands out.", "Column 1: Bring")
    assert window.sees("Column 1 takes the most time.").shows("Advice needs 3") == (solves < 3)
    window.press("r").sees("Moves 1").sees_no("stands out")
    assert "stands out" not in run("drill", "column1").stdout


def test_each_size_gets_its_own_drill_and_a_bare_one_takes_the_last_solved():
    store_4x4([1, 2, 3], weak_in("Column 2"))
    for seed in range(3):
        board = str(deal_board(usual_goal(Size(3, 3)), seed))
        store_game(board, with_detours(board, {"Finish": 8}), seconds=20, seed=seed)
    assert re.findall(r"drill \w+ --size (\d)", run("stats").stdout) == ["3", "4"]
    assert first_case("--size", 4).startswith("Column 2") and "Column 2" not in first_case()


def test_each_best_has_its_id():
    store_game(LL_WINS, "ll", seconds=0.1)
    store_solves([50, 9, 20, 12, 13, 10, 90, 90])
    games = records()["games"][1:]
    fewest = min(games, key=lambda game: len(game["moves"]))["id"]
    fastest = max(games, key=lambda game: len(game["moves"]) / game["seconds"])["id"]
    assert f"its ID 3 7 - - {fewest} {fastest} current" in " ".join(run("stats").stdout.split())


def test_a_win_whose_moves_are_damaged_is_left_out_of_the_stages(database):
    store_solves([10, 20])
    execute(database, "UPDATE games SET moves = 'UUUU' WHERE id = 2")
    assert {stage["games"] for stage in records()["sizes"]["3"]["stages"]} == {1}


def test_neither_stats_nor_a_drill_needs_numpy():
    store_4x4([1], weak_in("Row 1"))
    script = """if True:
        import sys; from puzzle.cli import main
        sys.exit(main(["stats"]) or main(["drill"]) or "numpy" in sys.modules)"""
    result = subprocess.run([sys.executable, "-c", script], input=b"hint", capture_output=True)
    assert result.returncode == 0 and b"moves to go" in result.stdout
