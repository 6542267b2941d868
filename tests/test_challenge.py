"""Everything asks the Challenge when it is done. These ask for the top row alone."""

import re

import pytest

from puzzle.game import Challenge, Game
from puzzle.text.notation import parse_board
from tests.support.helpers import SEED_42, Clock, execute, records, slide

TOP_ROW = Challenge(parse_board(SEED_42), seed=42, tiles=frozenset([1, 2, 3]))


@pytest.fixture
def window(headless):
    window = headless("--board", SEED_42)
    window.play.session.switch_to(Game(TOP_ROW, window.clock))
    return window.refresh()


def follow_the_coach(window):
    window.press("e")
    while not window.shows("Solved in"):
        window.press(window.play.coach.step.moves[0].letter.lower())
    return window


def test_the_game_and_the_coach_end_with_it(window):
    game = follow_the_coach(window).play.game
    assert game.board.rows[0] == (1, 2, 3) and not game.board.solved
    assert not game.clock.running and window.play.coach.catch_up() is None


def test_g_ends_with_it(headless):
    window = headless("--board", "1 2 0/4 5 3/7 8 6")
    game = Game(TOP_ROW._replace(start=window.play.game.start), window.clock)
    window.play.session.switch_to(game)
    window.press("g").await_solver()
    for _ in range(2):  # The second call would make the move that solves the whole board.
        window.clock.seconds += 1
        window.play.autoplay.advance()
    assert game.won and game.count == 1


def test_it_sets_no_record_and_is_not_stored(window):
    follow_the_coach(window).sees("Not ranked: only a part of the board was asked for.")
    assert window.close() == [] and records()["games"] == []


def test_a_line_of_tiles_stops_sliding_at_the_win():
    game = Game(TOP_ROW._replace(start=parse_board("1 2 0/4 5 3/7 8 6")), Clock())
    assert game.slide_cell(8) and game.won and game.count == 1
    slide(game, "u").slide_cell(6)
    assert game.board.solved


def test_the_other_tiles_show_no_number_and_the_coach_names_none(window):
    assert set(re.findall(r"\d", "".join(window.board_lines))) == {"1", "2", "3"}
    window.press("e").sees("Slide a plain tile down.")


def test_help_with_it_is_not_held_against_a_game_on_the_same_board(window, database):
    follow_the_coach(window).close()
    assert execute(database, "SELECT * FROM helped") == []
