"""The review: its stages and its page."""

import random
import re
import shlex
from unittest.mock import Mock

import pytest

from puzzle.board import Size
from puzzle.coach import method
from puzzle.practice.review import Review
from puzzle.solver import SILENT
from puzzle.solver.solver import Solver
from puzzle.solver.strategies import prove
from puzzle.stages import Stage, UnsolvedPart
from puzzle.text.notation import format_moves, parse_board, parse_moves
from tests.support import simulated
from tests.support.helpers import (
    LL_WINS,
    SEED_42,
    SEED_42_4X4,
    SOLVED_3,
    after,
    coached,
    new_game,
    run,
    run_process,
    set_times,
    shuffled,
    solution,
    store_game,
    sweep,
    with_detours,
)

DETOURS = "dududull"  # a win on LL_WINS, with six needless moves at its start


def review_of(board, letters, times=None):
    game = new_game(board, letters)
    set_times(game, times or game.times)
    return Review(game, Solver(SILENT))


def complete_review_of(board, letters):
    review = review_of(board, letters)
    review.complete()
    return review


def table_of(review):
    """Without the times."""
    return ["  ".join(row[:2] + row[-2:]).rstrip() for row in review.table()]


def stages_of(board, letters):
    return [(stage.stage.name, stage.length) for stage in review_of(board, letters).splits]


@pytest.mark.parametrize(
    "size", sweep([(2, 2), (3, 3), (4, 4), (5, 3), (2, 5), (5, 5)], quick=[(3, 3), (5, 3)]), ids=str
)
def test_a_game_that_followed_the_coach_is_level_with_it_in_every_stage(size):
    rng = random.Random(0)
    for _ in range(3000 // (size[0] * size[1]) ** 2 + 20):
        board = str(shuffled(Size(*size), rng))
        review = review_of(board, coached(board))
        assert [stage.length for stage in review.splits] == [s.coach_length for s in review.splits]
        assert sum(stage.length for stage in review.splits) == len(coached(board))
        assert review.advice() == "No stage stands out."


def test_stages_follow_the_players_order_and_end_only_for_good():
    by_column = after(SOLVED_3, "ddru")
    assert stages_of(by_column, "dluu") == [("Row 1", 3), ("Finish", 1)]
    assert stages_of(LL_WINS, "ll") == [("Column 1", 1), ("Finish", 1)]
    assert stages_of(SOLVED_3, "rl") == [("Finish", 2)]


@pytest.mark.parametrize("away, lengths", [(0, [1, 3]), (2, [1, 7]), (3, [9, 1])])
def test_a_line_that_is_whole_again_within_six_moves_stayed_finished(away, lengths):
    stages = stages_of(LL_WINS, "l" + "r" + "du" * away + "l" + "l")
    assert stages == list(zip(["Column 1", "Finish"], lengths, strict=True))


@pytest.mark.parametrize("order", simulated.ORDERS)
def test_a_slip_into_a_finished_line_only_adds_its_moves_to_the_stage_it_came_in(order):
    slips = 0
    for seed in range(3):
        start, plan = simulated.plan(seed, "coach", order)
        moves = [move for _, each in plan for move in each]
        clean = review_of(start, format_moves(moves))
        for place, split in enumerate(clean.splits):
            for position in range(split.first, split.last):
                board = clean.boards[position]
                for move in board.moves():
                    if not split.stage.part.holds(board.slide(move)):
                        slipped = [*moves[:position], move, move.opposite, *moves[position:]]
                        assert stages_of(start, format_moves(slipped)) == [
                            (each.stage.name, each.length + 2 * (number == place))
                            for number, each in enumerate(clean.splits)
                        ]
                        slips += 1
    assert slips > 50


def test_lines_that_end_one_move_apart_each_have_a_stage():
    board = "0 1 3/4 2 6/7 5 8"
    assert stages_of(board, "lul") == [("Column 1", 1), ("Row 1", 1), ("Finish", 1)]
    assert stages_of("0 2 3/1 5 6/4 7 8", "uull")[0] == ("Row 1", 1)
    assert stages_of("1 0 3/4 2 6/7 5 8", "rlulrl") == [("Row 1", 3), ("Finish", 3)]
    assert stages_of("1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15", "lll")[-1] == ("Finish", 1)


def test_an_unfinished_stage_is_not_held_against_the_coach():
    review = complete_review_of(SEED_42_4X4, coached(SEED_42_4X4)[:50])
    assert table_of(review) == [
        "Row 1     44 moves  coach 44    shortest 31",
        "Column 1   6 moves  unfinished",
    ]


def test_a_line_that_has_just_been_broken_is_not_finished():
    review = complete_review_of(LL_WINS, "lr")
    assert table_of(review) == ["Column 1  2 moves  unfinished"] and review.weakness is None


def test_a_line_that_was_broken_for_nothing_takes_the_coach_no_move():
    review = complete_review_of(LL_WINS, "dd" + "lr" * 3 + "uull")
    assert table_of(review)[0] == "Row 1     9 moves  coach 0  shortest 0"


def test_the_coach_is_held_to_the_players_line():
    board = parse_board("9 14 15 2/3 8 6 10/7 4 5 0/1 11 12 13")
    column = Stage(UnsolvedPart(board.size), UnsolvedPart(board.size).lines()[1])
    moves = method.moves_of(method.steps(board, until=column))
    first = review_of(str(board), format_moves(moves)).splits[0]
    assert first.stage.name == "Column 1"
    assert first.coach_length == len(moves) != len(method.moves_of(method.one_stage(board)))


def test_an_unfinished_games_shortest_is_not_cut_to_its_moves_and_it_has_no_par():
    page = run("replay", "--board", SEED_42, "--moves", "RR").stdout
    assert "Shortest: 20\n" in page and "Par" not in page


def test_it_names_the_stage_that_lost_time_and_not_the_one_with_most_extra_moves():
    moves = with_detours(SEED_42_4X4, {"Row 1": 8})
    times = [100 * count + 5000 * (count >= 110) for count in range(len(moves))]
    review = review_of(SEED_42_4X4, moves, times)
    assert review.advice() == "Practise Column 2: it lost 4.38s, mostly to pauses."
    assert review.longest_pause() == "Longest pause: 5.10s, before move 111."


@pytest.mark.parametrize(
    "extra, advice",
    [(18, "No stage stands out."), (20, "Practise Column 1: it took extra moves.")],
)
def test_in_a_shared_game_moves_stand_in_for_time(extra, advice):
    moves = with_detours(SEED_42_4X4, {"Column 1": extra})
    page = run("replay", "--board", SEED_42_4X4, "--moves", moves).stdout
    assert f"\n{advice}\n" in page and ("puzzle drill" in page) == ("Practise" in advice)
    assert f"\nPar 114: {extra} over\nShortest: 58\n" in page


def test_a_pause_in_an_unfinished_stage_names_no_stage():
    times = [100 * count + 60_000 * (count >= 80) for count in range(90)]
    assert review_of(SEED_42_4X4, coached(SEED_42_4X4)[:90], times).weakness is None


def test_the_shortest_is_for_the_players_own_order_and_only_up_to_16_cells():
    review = complete_review_of(SEED_42_4X4, solution(SEED_42_4X4))
    first = review.splits[0]
    assert (first.stage.name, first.stage.part.size, review.shortest(first)) == (
        "Column 1",
        (4, 4),
        29,
    )
    board = str(shuffled(Size(5, 5), random.Random(0)))
    lines = table_of(complete_review_of(board, coached(board)))
    assert ["shortest" in line for line in lines] == [False] * 2 + [True] * 5


def test_a_printed_review_says_when_the_win_beat_the_solver(monkeypatch):
    def finds_the_coachs_way(routes, board, *_):
        routes.record(board, parse_moves(coached(SEED_42_4X4)))

    best = solution(SEED_42_4X4)
    monkeypatch.setattr("puzzle.solver.solver.prove", finds_the_coachs_way)
    page = run("replay", "--board", SEED_42_4X4, "--moves", best).stdout
    assert re.search(r"at most 58\nThat beats the solver's best of 1\d\d moves!", page)
    assert "beats" not in run("replay", "--board", SEED_42_4X4, "--moves", best[:-1]).stdout


def test_only_the_first_board_is_solved(monkeypatch):
    spy = Mock(wraps=prove)
    monkeypatch.setattr("puzzle.solver.solver.prove", spy)
    page = run("replay", "--board", SEED_42_4X4, "--moves", coached(SEED_42_4X4)).stdout
    assert "\nShortest: 58\n" in page and spy.call_count == 1


def test_the_page_of_the_latest_solved_game_or_the_one_asked_for():
    store_game(LL_WINS, DETOURS, seconds=3.5)
    store_game(SEED_42, "r", seed=42)
    assert run("replay").stdout == (
        "Game 1: solved in 8 moves and 3.50s\n\n1 2 3\n4 5 6\n* 7 8\n\n"
        f"Board: {LL_WINS}\nMoves: DUDUDULL\n\n"
        "Each stage by itself, from the board that you had reached:\n"
        "Column 1  7 moves  3.00s  1.50s lost    2.33 tiles/s  coach 1  shortest 1\n"
        "Finish    1 move   0.50s  1.50s gained  2.00 tiles/s  coach 1  shortest 1\n"
        "Longest pause: 0.50s, before move 2.\n"
        "Practise Column 1: it lost 1.50s, mostly to extra moves.\n"
        "puzzle drill column1 --size 3\n\n"
        "Par 2: 6 over\nShortest: 2\n\n"
        f'To show this game to a friend:\npuzzle replay --board "{LL_WINS}" --moves "DUDUDUL2"\n'
    )
    assert run("replay", 2).stdout.startswith("Game 2, seed 42: unfinished after 1 move")


def test_the_last_line_shows_the_game_elsewhere_without_times(tmp_path):
    board = str(shuffled(Size(5, 4), random.Random(0)))
    store_game(board, coached(board), seconds=60)
    page = run("replay").stdout
    assert "Column 1" in page and "tiles/s" in page
    _, *command = shlex.split(page.splitlines()[-1])
    shared = run_process(*command, env={"PUZZLE_DATA_DIR": str(tmp_path / "elsewhere")}).stdout
    assert re.findall(r"coach \d+", shared) == re.findall(r"coach \d+", page)
    assert "tiles/s" not in shared and "pause" not in shared
    assert not (tmp_path / "elsewhere").exists()


@pytest.mark.parametrize(
    "flags, board",
    [([], "1 2 3/4 5 6/0 7 8"), (["--size", "4x2"], "1 2 3 4/5 0 6 7")],
)
def test_moves_alone_are_taken_back_from_the_goal(flags, board):
    assert f"Board: {board}\n" in run("replay", "--moves", "L2", *flags).stdout


@pytest.mark.parametrize("board", [[], ["--board", LL_WINS]])
@pytest.mark.parametrize(
    "moves, flags, shown",
    [
        ("path: ['Left', 'Left']", [], "LL"),
        ("7 8", [], "LL"),
        ("7 left, 8 left", [], "LL"),
        ("RR", ["--invert"], "RR"),
        ("7 8", ["--invert"], "RR"),
    ],
)
def test_shared_moves_are_read_as_answers_are(board, moves, flags, shown):
    page = run("replay", "--moves", moves, *board, *flags).stdout
    assert "solved in 2 moves" in page and f"Board: {LL_WINS}\nMoves: {shown}\n" in page
    assert page.endswith('--moves "L2"\n')


@pytest.mark.parametrize(
    "args, code, cause",
    [
        ([], 1, "no solved game"),
        ([5], 2, "game 5"),
        (["last"], 2, "'last'"),
        (["--moves", "LLU", "--board", LL_WINS], 2, "Move 3 (U) is blocked."),
        (["--moves", "RLUL3", "--size", 3], 2, "Move 4 (L) is blocked."),
        (["--moves", "LR"], 2, "Move 2 (R) is blocked."),
        (["--moves", "LX"], 2, "'LX' is not a move"),
        (["--moves", "RD", "--board", LL_WINS, "--invert"], 2, "Move 2 (D) is blocked."),
        (["--moves", "8 7", "--size", 3], 2, "7 is not next to the blank"),
        (["--moves", ""], 2, "no move"),
        ([1, "--moves", "L"], 2, "not allowed with"),
        (["--board", LL_WINS], 2, "--moves"),
        ([1, "--size", 3], 2, "--moves"),
    ],
)
def test_nothing_to_replay(args, code, cause):
    result = run("replay", *args)
    assert (result.returncode, result.stderr.count("\n")) == (code, 1) and cause in result.stderr
