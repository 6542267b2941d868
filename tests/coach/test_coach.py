"""The coach follows a player through the method, whatever the player does."""

import random
import re
from itertools import pairwise

import pytest

from puzzle.board import Size
from puzzle.coach.advice import METHOD, Level, advise
from puzzle.coach.coach import Coach
from puzzle.coach.method import step_after, steps
from puzzle.text.notation import parse_board
from tests.support.helpers import (
    LL_WINS,
    SHAPES,
    TRAPPED,
    finished_tiles,
    new_game,
    run,
    shuffled,
    slide,
    sweep,
    tails,
)

STUCK = "1 2 3 6/14 8 0 4/7 9 13 12/15 10 11 5"
SIZES = [size for size in SHAPES if max(size) <= 6] + [Size(10, 2), Size(3, 10), Size(10, 10)]
FEW_SIZES = [Size(4, 4), Size(5, 2)]


@pytest.mark.parametrize("size", sweep(SIZES, quick=FEW_SIZES), ids=str)
def test_it_wins_after_any_slips_undos_and_continues(size):
    rng = random.Random(2)
    game = new_game(shuffled(size, rng))
    coach = Coach(game)
    for _ in range(150):
        chance = rng.random()
        if chance < 0.2 or game.is_done:
            game.slide(rng.choice(game.board.moves()))
        elif chance < 0.3:
            game.undo()
        elif chance < 0.33:
            coach = Coach(game)
        else:
            move = coach.catch_up().moves[0]
            assert game.board.mover(move) not in finished_tiles(game.board)
            game.slide(move)
    for _ in range(3 * size.cells * sum(size)):
        if step := coach.catch_up():
            game.slide(step.moves[0])
    assert game.board.solved


def aim_after(board, letters):
    coach = Coach(new_game(board))
    coach.catch_up()
    slide(coach.game, letters)
    return coach.catch_up().aim


def test_undo_goes_back_to_the_step_that_was_advised_there():
    rng = random.Random(4)
    for _ in range(20):
        game, advised = new_game(shuffled(Size(3, 3), rng)), []
        coach = Coach(game)
        while step := coach.catch_up():
            advised[game.count :] = [step]
            if rng.random() < 0.1:
                for _ in range(3):
                    game.undo()
                assert coach.catch_up() == advised[game.count]
            else:
                game.slide(rng.choice(game.board.moves()) if rng.random() < 0.3 else step.moves[0])


@pytest.mark.parametrize("letters", ["l", "lur", "lud", "ur"])
def test_the_way_out_of_a_trap_stands_while_the_player_finds_it(letters):
    assert aim_after(TRAPPED, letters).startswith("8 got trapped")


def test_a_broken_line_is_mended_before_one_that_is_further_along():
    board = "1 2 3 4/5 6 7 8/9 0 11 12/13 10 14 15"
    assert aim_after(board, "r") == "Bring 9 home, under 5."


@pytest.mark.parametrize("size", [(80, 24), (30, 10)])
def test_following_the_screen_wins(headless, size):
    window = headless("--board", STUCK, "--coach", size=size)
    window.stall_solver()  # The win would wait for the 4x4 tables.
    for step in (tail for whole in steps(parse_board(STUCK)) for tail in tails(whole)):
        letter = step.moves[0].letter.lower()
        assert f"{step.stage}: {step.aim}" in window.press("h").prose
        assert re.search(rf"Slide \d+ {letter}\w+\.", window.text)
        window.press(letter)
    window.sees("Solved in")


def test_the_screen_marks_what_travels_where_to_and_what_stays(headless):
    window = headless("--board", STUCK).press("e").sees("Slide 4 left.")
    assert [window.paint_of(tile) for tile in (1, 2, 3)] == ["finished", "finished", "travelling"]
    tiles = parse_board(STUCK).tiles
    assert window.text.count("√") == 2 and window.pointing == tiles.index(4)
    assert window.boxed == [tiles.index(6)]
    window.resize(30, 10).sees("[  6∙]", "(3)", "4←").press("e").sees_no("(3)").sees_no("Slide")


def test_with_the_coach_on_g_plays_one_step(headless):
    window = headless("--board", STUCK, "--coach").press("lg").wait(9)
    window.sees("Moves 3", "4 got trapped")


def test_what_it_says_of_parking_and_traps_is_true_at_every_move():
    rng, warnings, releases = random.Random(0), 0, 0
    for _ in range(60):
        all_steps = list(steps(shuffled(Size(4, 4), rng)))
        for step, following in pairwise(all_steps):
            is_cut_short = not step.is_reached(following.start)  # by a line that luck finished
            for tail in [] if is_cut_short else tails(step):
                purpose = advise(tail, Level.SHOWN).purpose
                is_last_move_of_parking = step.aim.startswith("Park") and len(tail.moves) == 1
                is_trapping = is_last_move_of_parking and following.skill == "trap"
                assert ("but traps" in purpose) == is_trapping
                warnings += is_trapping
                if parked := re.match(r"Let (\d+) out", purpose):
                    assert tail.start.tiles[step.line.cells[-1]] == int(parked[1])
                    releases += 1
    assert warnings and releases


def test_a_tile_that_has_left_its_parking_place_is_not_let_out_again():
    rng, passes = random.Random(0), 0
    for _ in range(200):
        step = next(steps(parse_board(TRAPPED)))
        for _ in range(6):
            step = step_after(step, rng.choice(step.start.moves()))
            is_parked = step.start.tiles[7] == 7
            if step.skill == "trap" and step.start.mover(step.moves[0]) == 7 and not is_parked:
                assert "Let 7 out" not in advise(step, Level.SHOWN).purpose
                passes += 1
    assert passes


def test_under_invert_it_adds_what_to_press(headless):
    headless("--board", LL_WINS, "--coach", "--invert").sees("Slide 7 left. Press Right.")


def test_in_a_narrow_window_the_tiles_make_window_for_its_sentences(headless):
    window = headless("--board", STUCK, "--coach", size=(40, 21)).sees("Moves 0", "Q quit")
    assert "Walk the blank round" in window.prose


def test_a_trail_leads_the_blank_round_the_tile_to_the_side_that_it_goes_to(headless):
    window = headless("--board", "2 3 4/5 1 0/6 7 8", "--coach").sees("Slide 4 down.")
    assert [cell for cell in range(9) if window.arrow & window.pixels_in(cell)] == [1, 2, 5]
    assert window.pointing == 2
    assert re.findall(r"\d[↑↓←→∙]", window.resize(30, 10).text) == ["3∙", "4↓"]


def test_the_whole_method_is_one_page_of_the_help(headless):
    window = headless("--board", STUCK).press("?").sees("Undo and redo").press(" ").sees("Esc back")
    printed = run("--board", STUCK, stdin="method\n").stdout
    for name, rule in METHOD.items():
        assert f"{name} {rule}" in window.prose and f"{name}: {rule}" in printed
    window.press("\x1b").sees("Moves 0")
