import re

import pytest

from tests.helpers import (
    HARD,
    LL_WINS,
    SEED_42,
    SEED_42_4X4,
    SOLVED_3,
    after,
    run,
    solution,
    store_game,
    wander,
)

UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
DETOURS = "ldurll"  # on LL_WINS, the second and fourth moves lose ground


@pytest.mark.parametrize("board", [SEED_42, SEED_42_4X4])
@pytest.mark.parametrize("seed", range(3))
def test_the_mistakes_are_half_of_the_extra_moves(board, seed):
    moves = wander(board, 25, seed)
    moves += solution(after(board, moves))
    store_game(board, moves)
    text, shortest = run("replay").stdout, len(solution(board))
    mistakes = re.findall(r"Move (\d+) \(\d+ \w+\) lost ground. Better: \d+ (\w)", text)
    assert len(mistakes) == (len(moves) - shortest) / 2 > 0
    assert f"Shortest: {shortest}\nMistakes: {len(mistakes)}\n" in text
    for number, better in mistakes:
        before = after(board, moves[: int(number) - 1])
        assert len(solution(after(before, better))) == len(solution(before)) - 1


def test_in_a_pipe_it_prints_the_latest_solved_game_or_the_one_asked_for():
    store_game(LL_WINS, DETOURS, seconds=2.5)
    store_game(SEED_42, "r", seed=42)
    assert run("replay").stdout == (
        "Game 1: solved in 6 moves and 2.50s\n\n1 2 3\n4 5 6\n* 7 8\n\n"
        f"Board: {LL_WINS}\nMoves: LDURLL\nShortest: 2\nMistakes: 2\n"
        "  Move 2 (5 down) lost ground. Better: 8 left.\n"
        "  Move 4 (7 right) lost ground. Better: 8 left.\n"
    )
    assert run("replay", 2).stdout.startswith("Game 2, seed 42: unfinished after 1 move")


@pytest.mark.parametrize(
    "args, code, cause", [([], 1, "no solved game"), ([5], 2, "game 5"), (["last"], 2, "'last'")]
)
def test_nothing_to_replay(args, code, cause):
    result = run("replay", *args)
    assert (result.returncode, result.stderr.count("\n")) == (code, 1) and cause in result.stderr


@pytest.mark.parametrize("size", [(80, 24), (30, 10)])
def test_stepping_and_jumping(start, size):
    store_game(LL_WINS, DETOURS)
    player = start("replay", size=size).sees("Move 0 of 6", "Shortest: 2", "2 moves to go.")
    player.press(LEFT + DOWN).sees("Move 1 of 6", "Move 2 (5 down) lost ground.", "8 left.")
    assert "←" in "".join(player.lines[: player.find(8)[0] + 1])
    assert "───▲xx───xxx───" in player.text
    player.press(DOWN + DOWN).sees("Move 3 of 6").press(RIGHT).sees_board(LL_WINS)
    player.press(RIGHT * 5).sees("Move 6 of 6", "Solved.").press(UP + UP).sees("Move 1 of 6")
    player.resize(1, 1).until(lambda: player.text == "W").press("q").ends()


def test_space_plays_at_the_recorded_pace_and_pauses(start):
    store_game(LL_WINS, DETOURS, seconds=1.5)
    player = start("replay").sees("Move 0").press(" ")
    player.match("Move [2-5] of 6")
    player.sees("Move 6 of 6").sees_board(SOLVED_3)
    store_game(LL_WINS, "ll", seconds=600)
    player = (
        start("replay").sees("Move 0").press(" ").sees("Move 1 of 2", "Mistakes: 0 ").press(" ")
    )
    player.watch(0.3)
    assert "Move 1 of 2" in player.text


def test_v_opens_the_review_and_goes_back(start):
    player = start("--board", LL_WINS).sees("Moves 0").press("v").sees("after a win")
    player.press(DETOURS).sees("V review").press("v").sees("Mistakes: 2").sees_board(LL_WINS)
    player.press("v").sees("Solved in 6 moves!").press("vq").ends().sees("Bye!")


def test_what_is_not_proven_is_marked(start):
    store_game(HARD, "lr")
    start("replay", 1).sees("(not proven)", "At most", "Shortest: at most", "░").press("q").ends()
