"""The levels: their boards, their list, their tips and their stars."""

import subprocess
import sys
from contextlib import closing

import pytest

from puzzle import solve
from puzzle.practice.levels import LEVELS
from tests.support.helpers import (
    ROOT,
    SEED_42,
    execute,
    learners_session,
    locked,
    records,
    reference,
    solution,
    store_game,
    stored_milestones,
    sweep,
)


@pytest.fixture
def level(headless):
    def level(number, *flags, **options):
        window = headless(*flags, **options).choose("Levels").press(["home"])
        return window.press("↓" * (number - 1) + "\n").sees(f"Level {number}", "Moves 0")

    return level


def win(window):
    return window.press(solution(window.board)).sees("Solved in")


@pytest.mark.parametrize("each", LEVELS, ids=lambda each: each.name)
def test_par_is_the_proven_shortest(each):
    moves, is_proven = solve(each.board, time_limit=0)
    assert is_proven and len(moves) == each.par


def test_they_are_those_of_the_reference_list():
    _, *lines = reference("levels.tsv").read_text().splitlines()
    ours = [[str(each.number), str(each.board), str(each.par)] for each in LEVELS]
    assert ours == [line.split("\t")[:3] for line in lines]


def test_four_keys_from_the_start_win_the_first(headless):
    window = headless().sees("Levels start easy").press("↓\n").sees("Levels 0 of 90 stars")
    window.press("\n").sees("Level 1", "Moves 0 Par 1", "Press the Up arrow", "in order")
    assert window.press("↑").sees("Solved in 1 move!", "Par 1: matched!", "Level 2").stars == 3


def test_space_leads_through_all_of_them_and_on_to_a_full_board(level, headless):
    window = level(1)
    for each in LEVELS:
        window.sees(each.name, f"Par {each.par}").sees_board(str(each.board))
        assert win(window).sees(f"{3 * each.number} of 90 stars").stars == 3 and window.is_tidy
        assert window.shows("Lessons") == window.shows("a full board") == (each.number == 30)
        window.press(" ")
    window.sees("Moves 0", "Seed").sees_no("Esc back")
    assert headless().sees("Levels 90 of 90 stars").choose("Levels").chosen == "Level 1"


@pytest.mark.parametrize("key", " n")
def test_the_board_after_the_last_is_a_full_scramble(level, key):
    window = level(30, "--depth", 3).press(key).sees("This is the last level.")
    win(window).press(key).sees("Seed").sees_no("Depth")


def test_once_all_have_a_star_the_list_opens_on_the_first_with_the_fewest(headless):
    with closing(learners_session()) as session:
        for number in range(1, 31):
            session.progress.note_star(number, 2 if number in (12, 20) else 3)
    assert headless().choose("Levels").chosen == "Level 12"


def test_the_list_gets_its_stars_once_the_store_can_be_read(level, headless, database):
    level(1).press("u").close()
    ((version,),) = execute(database, "PRAGMA user_version")
    execute(database, "PRAGMA user_version = 99")
    window = headless().choose("Levels").sees("0 of 90 stars")
    execute(database, f"PRAGMA user_version = {version}")
    window.wait(1).sees("3 of 90 stars")


def test_all_stars_go_into_a_file_that_has_replaced_the_old(level, headless, database):
    window = level(1).press("u u")
    window.release_file()
    database.unlink()
    window.app.handle("u")
    assert window.close() == []
    headless().sees("6 of 90 stars")


def test_its_footer_and_its_help_have_only_the_keys_that_act(level):
    window = level(1).sees("Z undo B retry H hint").press("?").sees("Back to the start")
    window.sees_no("Pause").sees_no("A new game")
    assert window.press("\x1bue").stars == 3


def test_the_list_shows_each_board_its_stars_and_opens_on_the_first_without_one(level, headless):
    win(level(1))
    win(level(2).press("h"))
    win(level(4).press("ud"))
    window = headless().choose("Levels").sees("6 of 90 stars", "It can be done in 3 moves.")
    window.sees("Level 1 3x3 *** Level 2 3x3 *·· Level 3 3x3 ··· Level 4 3x3 **·")
    assert window.sees_board(str(LEVELS[2].board)).chosen == "Level 3"
    assert window.style_of("***") == "star"
    window.press(["end"]).sees_board(str(LEVELS[-1].board)).click("Level 29").sees("Par 20")


def test_escape_leads_back_to_the_level_that_was_played_last(level):
    window = win(level(7)).press(" n\x1b")
    assert window.chosen == "Level 9" and window.burst("\nn\x1b↓").chosen == "Level 11"


def test_undo_takes_a_move_off_the_count(level):
    window = level(1).press("d").sees("Moves 1 Par 1").press("z").sees("Moves 0")
    assert window.press("u").stars == 3


def test_it_has_no_clock_is_no_game_and_leaves_a_waiting_game_alone(level, database):
    store_game(SEED_42, "rd", seed=42)
    before = records()
    window = level(2, "--no-clock").press("uh").wait(5).sees("Moves 1").sees_no("0:0")
    window.press("p").sees("Wrong command!").press("u").sees("Solved in").sees_no("0:0")
    assert window.press("m").sees("Continue 3x3, 2 moves").close() == []
    assert records() == before and execute(database, "SELECT * FROM helped") == []


@pytest.mark.parametrize("keys", ["h", "e", "ee", "gx", "dhz", "hnz"])
def test_help_counts_only_in_the_attempt_that_had_it(level, keys):
    window = level(1).stall_solver().press(keys).sees("you earn one star")
    assert window.press("u").sees("For a second star", "1 of 90").stars == 1
    assert window.press("b").sees_no("you earn one").press("u").sees("3 of 90").stars == 3


@pytest.mark.parametrize("key", "he")
def test_b_starts_afresh_even_before_a_move(level, key):
    assert level(1).press(key + "b").sees_no("Slide 6").press("u").stars == 3


def test_g_plays_the_shortest_way_for_one_star(level):
    assert level(6).press("g").await_solver().wait(5).sees("Solved in 6 moves!").stars == 1


def test_the_coach_stays_behind_with_its_level(level):
    assert win(level(1).press("eue ")).stars == 3


def test_the_best_stars_are_stored_at_once_and_never_lowered(level, headless):
    window = level(1).press("u")
    headless().sees("3 of 90 stars")
    window.press("bduu").sees("For a third star, solve it in 1 move.", "Your best: ***", "3 of 90")
    assert window.stars == 2
    headless().sees("3 of 90 stars")


def test_stars_wait_for_a_locked_store(level, headless, database):
    store_game(SEED_42, "rd")
    window = level(1)
    with locked(database):
        window.press("u").sees("3 of 90 stars", "locked")
        assert stored_milestones() == set()
    window.wait(1).sees_no("locked")
    headless().sees("3 of 90 stars")


def test_stars_that_were_never_stored_are_named_on_quitting(level, database):
    store_game(SEED_42, "rd")
    window = level(1)
    execute(database, "PRAGMA user_version = 99")
    assert "stars" in window.press("u").close()[0]


def test_two_windows_keep_and_show_each_others_stars(level, headless):
    watcher, first, second, third = headless(), level(1), level(1), level(2)
    first.press("u")
    second.press("hu").sees("Your best: ***")
    win(third).sees("6 of 90 stars")
    assert watcher.choose("Levels").sees("6 of 90 stars").chosen == "Level 3"


def test_rows_that_make_no_sense_are_passed_over(level, headless, database):
    level(1).press("hu").close()
    for text in "1 star 4", "1 star 0", "0 star 3", "31 star 3", "2 star x", "2 star 3 ", "":
        execute(database, f"INSERT INTO progress VALUES ('level {text}')")
    execute(database, "INSERT INTO progress VALUES (x'ff00'), (3)")
    assert headless().choose("Levels").sees("1 of 90 stars").chosen == "Level 2"


@pytest.mark.parametrize(
    "number, flags, tip",
    [
        (1, ["--invert"], "Press the Down arrow"),
        (2, [], "moves a tile into the blank (*). So do the keys U, D, L, R."),
        (2, ["--keys", "wasd", "--invert"], "moves the blank (*). So do the keys W, A, S, D."),
        (3, [], "Z undoes a move"),
        (4, [], "H shows a move"),
        (4, ["--keys", "hjkl"], "Tab shows a move"),
        (7, [], "in its place"),
    ],
)
def test_the_first_levels_teach_the_keys_as_they_are_set(level, number, flags, tip):
    level(number, *flags).sees(tip)


def test_the_first_tip_is_true_and_goes_when_the_board_changes(level):
    level(1, "--invert").press("↓").sees("Solved in 1 move!")
    level(1).click(6).sees("Solved in 1 move!")
    level(1).press("↓").sees_no("Press the Up").press("←").sees("Invalid move! A key names")


def test_a_player_who_is_far_over_par_is_reminded_of_b_and_z(level):
    window = level(5).press("lr" * 4 + "l").sees_no("Lost?")
    window.press("r").sees("Lost? B starts again, and Z takes a move back.")
    window.press("b").sees("Moves 0", "Z brings the last board back.").press("z").sees("Moves 10")


def test_n_skips_a_level_and_z_takes_that_back(level):
    window = level(29).press(" ").sees("Finish this board first").press("n").sees("Level 30")
    window.press("n").sees("This is the last level.", "Level 30").press("z").sees("Level 29")


@pytest.mark.parametrize("flags", [[], ["--ascii"]], ids=str)
@pytest.mark.parametrize("size", sweep([(50, 16), (80, 24), (200, 55)], [(50, 16)]), ids=str)
def test_every_level_and_its_win_are_whole_in_any_window(level, size, flags):
    window = level(1, *flags, size=size)
    for each in LEVELS:
        there_and_back = each.board.moves()[-1].letter + each.board.moves()[-1].opposite.letter
        assert window.sees(each.name, f"Par {each.par}", "Q quit").is_tidy
        win(window.press(there_and_back.lower())).sees("For a third star", "Space", "Q quit")
        assert window.is_tidy and window.stars == 2
        window.press(" ")


def test_starting_and_winning_loads_no_numpy_and_builds_no_table(empty_cache):
    script = """if True:
        import sys
        from tests.support.headless import HeadlessGame
        window = HeadlessGame().choose("Levels", "Level 11").press("ldrulull")
        window.await_solver().sees("Solved in 8 moves!").press(" ").await_solver().close()
        sys.exit("numpy" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0
    assert not empty_cache.exists()


def test_looking_at_stored_stars_needs_no_lock(level, database):
    window = level(1).press("u")
    with locked(database):
        window.choose("Levels").sees("3 of 90 stars").sees_no("locked")


def test_a_page_of_the_list_leaves_room_for_the_par(headless):
    window = headless().choose("Levels").sees("Level 15").sees_no("Level 16")
    assert window.press(["page down"]).sees("16 of 30").chosen == "Level 16"
