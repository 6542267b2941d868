"""Resizes in mid-frame, among random keys, on every screen of the real program."""

import random
from contextlib import nullcontext

import pytest

from puzzle.board import Size
from puzzle.clock import daily_seed
from puzzle.deal import deal
from tests.support.helpers import LL_WINS, SEED_42_4X4, coached, sweep, with_detours

WINDOWS = [(80, 24), (120, 40), (50, 16), (30, 10), (20, 5), (1, 1), (160, 3), (4, 50)]
CLICKS = [f"\x1b[<0;{column};{row}M" for column, row in [(1, 1), (35, 8), (45, 14), (150, 45)]]
KEYS = [*"udlr" * 3, *"zybn234pethgvm? x\t\n", "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", *CLICKS]
KEYS += ["\x1b[H", "\x1b[F", "\x1b[5~", "\x1b[6~", "\x1b[<64;9;9M", "\x1b[<65;9;9M"]


def keys_to_the_dailys_page():
    return f" {coached(str(deal(Size(2, 2), daily_seed()).start))} "


GAME = ["--board", SEED_42_4X4]
REVIEW = ["replay", "--moves", with_detours(SEED_42_4X4, {"Row 1": 4})]
# For each screen: the command, the keys that lead on to the screen, and words that it shows.
SCREENS = {
    "opening": ([], "", "Press any key"),
    "opening with a flag": (["--size", 4], "", "Press any key"),
    "levels": ([], "\x1b[B ", "0 of 90 stars"),
    "level": ([], "\x1b[B \x1b[F ", "Par 22"),
    "level's win": ([], "\x1b[B  u", "Solved in"),
    "game": (GAME, "", "Moves 0"),
    "coach": (GAME, "e", "Row 1: Bring"),
    "pause": (GAME, "p", "Paused"),
    "autoplay": (["--size", 6, "--seed", 1], " g", "Seed 1"),
    "win": (["--board", LL_WINS], "ll", "Solved in"),
    "daily": (["--daily", "--size", 2], keys_to_the_dailys_page, "Streak 1 day"),
    "help": (GAME, "?", "Back one screen"),
    "review": (REVIEW, "", "Move 0 of"),
    "menu": (GAME, "m", "Enter select"),
    "lessons": (GAME, "m\x1b[B\x1b[B\x1b[B ", "Walk a tile"),
    "drills": (GAME, "m\x1b[A\x1b[A\x1b[A ", "Drill a 4x4"),
    "records": (GAME, "rm\x1b[A\x1b[A ", "unfinished"),
    "settings": (GAME, "m\x1b[A ", "Letter keys"),
    "drill": (["drill", "row1", "--seed", 1], "", "Row 1: Bring"),
    "lesson card": (["learn", "--seed", 1], "", "Goal"),
    "lesson": (["learn", "--seed", 1], " ", "Demonstration"),
}


def test_a_window_that_shrinks_in_mid_frame_is_redrawn(start):
    player = start("--size", 4, "--seed", 42, size=(200, 60)).sees("Press any key")
    with player.stalled():
        player.press(" ").watch(0.5)
        player.resize(80, 24).watch(0.1)
    player.sees("Moves 0", "Q quit").sees_board(SEED_42_4X4).press("q").ends()


def test_a_window_that_shrinks_and_grows_back_unseen_is_redrawn(start):
    player = start(*GAME).sees("Moves 0")
    with player.stalled():
        player.press("x").watch(0.3)
        player.resize(20, 5).resize(80, 24).watch(0.1)
    player.sees("Wrong command!", "Moves 0", "Q quit").sees_board(SEED_42_4X4)


@pytest.mark.parametrize("seed", sweep(range(3), quick=[0]))
@pytest.mark.parametrize("screen", SCREENS)
def test_random_keys_and_resizes_with_the_output_stalled_at_times(start, screen, seed):
    rng = random.Random(f"{screen} {seed}")
    command, keys, words = SCREENS[screen]
    player = start(*command).sees("Q quit").press(keys() if callable(keys) else keys).sees(words)

    # Random keys soon leave the screen, so it first gets a shrink in mid-frame for certain.
    with player.stalled():
        player.resize(120, 50).watch(0.05)
        player.resize(80, 24).watch(0.02)
    player.sees(words)

    for _ in range(12 if seed == 0 else 40):
        with player.stalled() if rng.random() < 0.5 else nullcontext():
            for _ in range(3):
                player.press("".join(rng.choices(KEYS, k=rng.randrange(3)))).watch(0.005)
                player.resize(*rng.choice(WINDOWS)).watch(0.005)
        assert player.process.poll() is None, player.output[-300:]

    player.resize(81, 25).match("Q quit")
    player.press("q").ends()
