"""Everything asks the Challenge when it is done. These challenges ask for less than the board."""

import re

from puzzle.coach.coach import Coach
from puzzle.game import Challenge, Game
from puzzle.text.notation import parse_board
from tests.support.helpers import SEED_42, Clock, slide

TOP_ROW = Challenge(parse_board(SEED_42), seed=42, tiles=frozenset([1, 2, 3]))
U_ENDS_THE_ROW = "1 2 0/4 5 3/7 8 6"  # A second U would solve the whole board.


def test_the_game_and_the_coach_end_with_it():
    game = Game(TOP_ROW, Clock())
    coach = Coach(game)
    while not game.won:
        game.slide(coach.catch_up().moves[0])
    assert game.board.rows[0] == (1, 2, 3) and not game.board.solved
    assert not game.clock.running and coach.catch_up() is None


def test_g_ends_with_it(headless):
    window = headless("replay", "--board", U_ENDS_THE_ROW, "--moves", "UU").press("bg")
    window.await_solver().wait(2).sees("Row 1 in 1 move!").sees_board("1 2 3/4 5 0/7 8 6")


def test_a_line_of_tiles_stops_sliding_at_the_win():
    game = Game(TOP_ROW._replace(start=parse_board(U_ENDS_THE_ROW)), Clock())
    assert game.slide_cell(8) and game.won and game.count == 1
    slide(game, "u").slide_cell(6)
    assert game.board.solved


def test_the_other_tiles_show_no_number_and_the_coach_names_none(headless):
    window = headless("learn", 1, "--seed", 1).press(" ").sees("Slide a plain tile")
    assert set(re.findall(r"\d", "".join(window.board_lines))) == {"1", "2"}
