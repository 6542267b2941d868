"""The stage to practise, for simulated players."""

import random
from collections import Counter

import pytest

from puzzle.coach.method import walk
from puzzle.practice.splits import Split, splits_of
from puzzle.practice.weakness import (
    CLEAR_IN_ONE_GAME,
    CLEAR_IN_SOLVES,
    RecentSolves,
    losses_of,
    weakness_in,
)
from puzzle.stages import stages_of
from puzzle.text.notation import parse_board
from tests.support import simulated
from tests.support.helpers import (
    LL_WINS,
    SEED_42_4X4,
    after,
    coached,
    new_game,
    set_times,
    sweep,
    with_detours,
)

BOARDS = sweep([40, 300], quick=[40])
CAUSES = {"wastes": "extra moves", "pauses": "pauses"}


def named(player, boards, **weakness):
    """Count the advice for 100 sets of twelve, drawn from one solve of each of some boards."""
    solves = [simulated.solve(seed, *player, **weakness) for seed in range(boards)]
    games, rng = [losses_of(splits_of(game)) for game in solves], random.Random(0)
    found = (weakness_in(rng.sample(games, 12), CLEAR_IN_SOLVES) for _ in range(100))
    return Counter(each and (each.stage.name, each.cause) for each in found)


def even_game(pause=0, before=76, letters=None):
    """By default, the coach's 114 moves at 100 ms each, with a pause as Row 2 begins."""
    game = new_game(SEED_42_4X4, letters or coached(SEED_42_4X4))
    set_times(game, [100 * made + pause * (made >= before) for made in range(game.count)])
    return game


@pytest.mark.parametrize("boards", BOARDS)
@pytest.mark.parametrize("player", simulated.PLAYERS, ids=" ".join)
def test_a_player_without_a_weakness_gets_no_advice(player, boards):
    assert named(player, boards)[None] >= 85


@pytest.mark.parametrize("boards", BOARDS)
@pytest.mark.parametrize("order", simulated.WORKING_AHEAD)
def test_work_on_a_later_line_is_no_waste_in_a_review(order, boards):
    silent = 0
    for seed in range(boards):
        start, stages = simulated.plan(seed, "tile by tile", order)
        game = new_game(start, [move.letter for _, moves in stages for move in moves])
        silent += not weakness_in([losses_of(splits_of(game))], CLEAR_IN_ONE_GAME)
    assert silent >= 0.85 * boards


@pytest.mark.parametrize(
    "second_row, early",
    [("5 6 8 7", [5, 6]), ("5 7 6 8", [5]), ("7 6 5 8", []), ("5 6 7 8", [5, 6, 7, 8])],
)
def test_only_tiles_that_have_joined_the_finished_corner_are_work_ahead(second_row, early):
    start = parse_board(SEED_42_4X4)
    end = parse_board(f"1 2 3 4/{second_row}/10 9 11 12/13 14 15 0")
    split = Split(stages_of(start.size)[0], 0, 1, [start, end], [0, 0])
    walks = (walk(start, tile, tile - 1, set(range(16))) for tile in early)
    assert split.work_ahead == sum(map(len, walks))


@pytest.mark.parametrize("boards", BOARDS)
@pytest.mark.parametrize("kind", CAUSES)
@pytest.mark.parametrize("player", simulated.PLAYERS, ids=" ".join)
def test_a_planted_weakness_is_named_with_its_cause_and_no_other_is(player, kind, boards):
    for place, stage in enumerate(simulated.ORDERS[player[1]]):
        counts = named(player, boards, **{kind: [stage.name]})
        right = counts[stage.name, CAUSES[kind]]
        assert 100 - counts[None] - right <= 5
        # In a whole second row, the shortest way gains enough on the coach to hide half the pause.
        is_half_hidden = (*player, kind, place) == ("shortest", "by rows", "pauses", 1)
        is_out_of_order = player[1] in simulated.WORKING_AHEAD
        assert place == 0 or right >= (40 if is_half_hidden or is_out_of_order else 75)


@pytest.mark.parametrize("way", simulated.WAYS)
def test_pauses_before_the_last_two_columns_are_not_blamed_on_the_first_row(way):
    counts = named((way, "by rows"), 40, pauses=["Column 1", "Column 2"])
    assert set(counts) <= {("Column 1", "pauses"), ("Column 2", "pauses")}


def test_a_loss_is_a_stages_time_less_its_share_of_the_coachs_moves():
    game = even_game(3000, letters=with_detours(SEED_42_4X4, {"Row 1": 8}))
    pace = game.times[-1] / 121  # The first of the 122 moves is not on the clock.
    times = [5100 + pace, 3200 + 3000, 2500, 1200, 100]
    shares = [122 * pace * coach / 114 for coach in (44, 32, 25, 12, 1)]
    losses = losses_of(splits_of(game))
    assert [loss.total for loss in losses] == pytest.approx(
        [time - share for time, share in zip(times, shares, strict=True)]
    )
    assert [loss.to_moves > 0 for loss in losses] == [True, False, False, False, False]
    assert [loss.to_pauses > 0 for loss in losses] == [False, True, False, False, False]


@pytest.mark.parametrize("pause, is_clear", [(1600, False), (1700, True)])
def test_one_game_needs_a_loss_of_a_tenth(pause, is_clear):
    weakness = weakness_in([losses_of(splits_of(even_game(pause)))], CLEAR_IN_ONE_GAME)
    assert bool(weakness) == is_clear


@pytest.mark.parametrize(
    "pauses, advice",
    [
        ([2000] * 2, "No stage stands out. Advice needs 3 ranked solves."),
        ([2000] * 3, "Practise Row 2: it loses 1.55s a solve, mostly to pauses."),
        ([600] * 3, "No stage stands out."),
        ([700] * 3, "Practise Row 2"),
        ([9000] * 8 + [-50] * 4, "No stage stands out."),
        ([9000] * 9 + [-50] * 3, "Practise Row 2"),
    ],
)
def test_several_solves_need_a_regular_loss_of_4_percent(pauses, advice):
    assert RecentSolves([even_game(pause) for pause in pauses]).advice().startswith(advice)


def test_the_last_three_tiles_are_never_work_ahead():
    start = parse_board("1 2 3 4/5 6 7 8/9 0 10 12/13 14 11 15")
    end = parse_board("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15")
    assert Split(stages_of(start.size)[3], 0, 1, [start, end], [0, 0]).work_ahead == 0


def test_a_stages_loss_is_a_mean_of_all_the_solves_even_those_without_the_stage():
    slow_row = even_game(3000, before=20)
    rest = new_game(after(SEED_42_4X4, coached(SEED_42_4X4)[:44]), coached(SEED_42_4X4)[44:])
    set_times(rest, range(0, 7000, 100))
    alone, among_three = (
        RecentSolves(games).means[0] for games in ([slow_row], [slow_row, rest, rest])
    )
    assert alone.lost > 1000 and among_three.lost == pytest.approx(alone.lost / 3)


def test_a_stage_that_could_not_be_shorter_loses_nothing_to_moves():
    over_their_share = 0
    for seed in range(40):
        start, stages = simulated.plan(seed, "shortest", "by rows")
        game = new_game(start, [move.letter for _, moves in stages for move in moves])
        splits = splits_of(game)
        ratio = game.count / sum(split.coach_length for split in splits)
        over_their_share += any(s.length - ratio * s.coach_length > game.count / 10 for s in splits)
        assert all(loss.to_moves <= 0 for loss in losses_of(splits))
    assert over_their_share


@pytest.mark.parametrize(
    "seed, order, stage", [(32, "by rows", "Column 2"), (43, "in the coach's order", "Row 1")]
)
def test_a_pause_in_a_stage_where_the_coach_did_well_is_named_as_a_pause(seed, order, stage):
    game = simulated.solve(seed, "shortest", order, pauses=[stage])
    weakness = weakness_in([losses_of(splits_of(game))], CLEAR_IN_ONE_GAME)
    assert (weakness.stage.name, weakness.cause) == (stage, "pauses")


def test_after_an_undo_to_the_start_the_first_move_is_on_the_clock():
    game = new_game(LL_WINS, "ll")
    set_times(game, [3000, 3200])
    assert [(loss.time, loss.total) for loss in losses_of(splits_of(game))] == [
        (3000, 1400),
        (200, -1400),
    ]


def test_a_drill_without_advice_takes_the_most_time_over_all_solves():
    """Row 1 is the longest stage where it comes up, but it comes up once."""
    whole = even_game()
    rest = new_game(after(SEED_42_4X4, coached(SEED_42_4X4)[:44]), coached(SEED_42_4X4)[44:])
    set_times(rest, range(0, 7000, 100))
    stage, reason = RecentSolves([whole, rest, rest]).drill()
    assert (stage.name, reason) == (
        "Column 1",
        "No stage stands out. Column 1 takes the most time.",
    )


def test_one_long_pause_in_the_longest_stage_does_not_make_its_extra_moves_seem_costly():
    """The pause raises the mean pace, at which the extra moves would seem to outweigh it."""
    game = even_game(12_000, before=50, letters=with_detours(SEED_42_4X4, {"Column 1": 60}))
    weakness = weakness_in([losses_of(splits_of(game))], CLEAR_IN_ONE_GAME)
    assert (weakness.stage.name, weakness.cause) == ("Column 1", "pauses")
