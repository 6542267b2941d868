"""Each lesson's cases hold what it teaches, and only a player who has learnt it passes."""

import random
import re
from itertools import islice, pairwise

import pytest

from puzzle import Direction
from puzzle.coach.coach import Progress
from puzzle.practice.lessons import LESSONS, Course, first_to_pass
from tests.support.helpers import Clock, new_game, slide, sweep
from tests.support.learner import Learner

ROW_1, COLUMN_1 = {1, 2, 3, 4}, {5, 9, 13}
# For each lesson, the tiles that are in place, and those to bring home.
TILES = {
    1: (set(), {1, 2}),
    2: ({1, 2}, {3, 4}),
    3: ({1, 2}, {3, 4}),
    4: (ROW_1 | {5}, {9, 13}),
    5: (ROW_1 | COLUMN_1 | {6, 7, 8}, {10, 14}),
    6: (ROW_1 | COLUMN_1 | {6, 7, 8, 10, 14}, {11, 12, 15}),
    7: (set(), set(range(1, 9))),
    8: (set(), set(range(1, 16))),
}
SEEDS = sweep([range(2), range(2, 150)], quick=[range(2)])


def cases(number, seed, count=4):
    return list(islice(LESSONS[number - 1].cases(random.Random(seed)), count))


def learners_way(case, rng):
    """The skills of its aims, and its letters, until the case is done."""
    game, skills = new_game(case.start), []
    for action in Learner(case.visible(case.start).rows, rng).play():
        if not isinstance(action, str):
            skills.append(action[0])
        elif case.is_met_by(slide(game, action).board):
            return " ".join(skills), game.moves
    raise AssertionError(f"the learner gave up on {case}")


@pytest.mark.parametrize("number", TILES)
def test_a_lesson_opens_with_three_sentences_at_most(number):
    assert 1 <= len(re.findall(r"[.!?](?: |$)", " ".join(LESSONS[number - 1].sentences))) <= 3


@pytest.mark.parametrize("seeds", SEEDS, ids=str)
@pytest.mark.parametrize("number", TILES)
def test_cases_start_with_the_earlier_tiles_in_place_and_are_fresh(number, seeds):
    placed, goal = TILES[number]
    for seed in seeds:
        dealt = cases(number, seed)
        for case in dealt:
            assert case.tiles == placed | goal and not case.is_game
            assert case.start.solvable and not case.is_met_by(case.start)
            assert all(case.start.tiles[tile - 1] == tile for tile in placed)
        assert all(a.visible(a.start) != b.visible(b.start) for a, b in pairwise(dealt))
    assert cases(number, seed) == dealt != cases(number, seed + 1)


@pytest.mark.parametrize("seeds", SEEDS, ids=str)
@pytest.mark.parametrize(
    "number, skills",
    [
        (1, "walk( walk)?"),  # Its own way may bring 2 home by luck.
        (2, "pair pair pair"),
        (3, "trap pair pair pair"),
        (6, "ring"),
        (7, "walk .*pair.*"),
        (8, "walk .*pair.*"),
    ],
)
def test_the_learner_needs_what_the_lesson_teaches(number, skills, seeds):
    for seed in seeds:
        for case in cases(number, seed):
            assert re.fullmatch(skills, learners_way(case, random.Random(seed))[0])


@pytest.mark.parametrize("seeds", SEEDS, ids=str)
def test_any_two_cases_in_a_row_hold_both_kinds_of_trap(seeds):
    for seed in seeds:
        boards = [case.start.tiles for case in cases(3, seed)]
        assert all(tiles[3] == 3 for tiles in boards)
        assert [tiles[2] for tiles in boards] == [4, 0, 4, 0] and boards[1][6] == boards[3][6] == 4


def coachs_topics(course):
    """Follow the coach through the case."""
    topics = []
    while step := course.coach.catch_up():
        course.coach.choose_level(is_asked=True)
        topics.append(step.topic)
        course.game.slide(step.moves[0])
    course.after_move()
    return set(topics)


@pytest.mark.parametrize("seeds", SEEDS, ids=str)
@pytest.mark.parametrize("number, traps", [(4, [True, False, True]), (5, [False, True, False])])
def test_a_column_has_a_trap_in_every_other_case(number, traps, seeds):
    for seed in seeds:
        course = Course(number, seed, Progress(), Clock())
        for has_trap in traps:
            assert coachs_topics(course) == {"column pair", *["column trap"] * has_trap}
            course.new_game()


def solve_alone(course, rng):
    """With the aims on show."""
    for move in learners_way(course.game.challenge, rng)[1]:
        course.coach.catch_up()
        course.coach.choose_level()
        course.game.slide(move)
    course.after_move()


@pytest.mark.parametrize("seeds", SEEDS, ids=str)
def test_the_learner_passes_each_lesson_at_its_first_try(seeds):
    for seed in seeds:
        course = Course(1, seed, Progress(), Clock())
        for cases_taken in [3] * 6 + [1] * 2:
            for _ in range(cases_taken):
                assert not course.is_passed
                solve_alone(course, random.Random(seed))
                course.new_game()
            assert course.progress.has_passed(course.number), (seed, course.number)
            course.next_lesson()
        assert course.is_over


@pytest.mark.parametrize("seeds", SEEDS, ids=str)
@pytest.mark.parametrize("number", TILES)
def test_after_any_slips_the_coach_ends_the_case_and_aims_only_at_numbered_tiles(number, seeds):
    for seed in seeds:
        course, rng = Course(number, seed, Progress(), Clock()), random.Random(seed)
        game = course.game
        while step := course.coach.catch_up():
            assert step.targets.keys() <= game.challenge.tiles and game.count < 500
            game.slide(Direction(rng.randrange(4)) if game.count < 60 else step.moves[0])


def test_lesson_2_keeps_4_far_from_the_trap():
    course = Course(2, 0, Progress(), Clock())
    for _ in range(20):
        assert course.game.board.tiles.index(4) in (8, 12, 13)
        course.new_game()


def alone(course):
    solve_alone(course, random.Random(0))


def give_up(course):
    course.game.slide(course.game.board.moves()[0])


def retry(course):
    give_up(course)
    course.retry()
    alone(course)


def leave_untouched(course):
    assert not course.game.started


@pytest.mark.parametrize("between", [coachs_topics, give_up, retry, leave_untouched])
def test_the_two_cases_must_be_fresh_and_in_a_row(between):
    course = Course(2, 0, Progress(), Clock())
    for play in (coachs_topics, alone, between, alone):
        play(course)
        course.new_game()
    assert not course.is_passed and course.progress.milestones == {"demonstration 2 seen"}
    alone(course)
    assert course.is_passed and course.progress.knows("row pair")


def test_going_over_a_case_that_counted_neither_counts_nor_costs():
    course = Course(2, 0, Progress(), Clock())
    course.new_game()
    alone(course)
    for play in (coachs_topics, alone):
        course.retry()
        play(course)
    course.new_game()
    assert not course.is_passed and course.case_name == "Test 2 of 2"


@pytest.mark.parametrize("passed, number", [([], 1), ([1, 2, 4], 3), (range(1, 9), None)])
def test_it_resumes_at_the_first_lesson_that_is_not_passed(passed, number):
    progress = Progress()
    for each in passed:
        progress.note_passed(each)
    assert first_to_pass(progress) == number
