"""Which games enter bests and averages. These rules decide, and the store keeps their answers.

A game that could be ranked at its first move is *at stake*. A win ends the stake, and so does help,
or a move in another game of the same kind (`rows.kind_of`). That help or move makes the game a DNF
(did not finish) only if the screen has warned of the DNF, and so calls `Session.give_up`. A
beginner is never warned. A DNF that is later won as a ranked solve has its time after all.
"""

from typing import NamedTuple

from puzzle.board import SIDES
from puzzle.game import Game

FASTEST = 100  # tiles a second: no hand is that fast, but a paste or a stalled link is
MOST_MOVES_AT_ONCE = SIDES[-1] - 1  # One click can slide a whole row.

TIMED_FROM = 5  # ranked solves of a size; until then, the player is a beginner at that size

AT_STAKE, GIVEN_UP = 0, 1  # in the column `dnf`, which is null for every other game

# The keys, apart from "dropped", are stored, and so belong to the file's format.
REASONS = {
    "chosen": "the board was not dealt",
    "depth": "it was dealt with --depth",
    "repeat": "you had moved on this board before",
    "helped": "you had help on this board",
    "fast": f"{FASTEST} tiles a second is too fast for a hand",
    "dropped": "you dropped it",
}


class Facts(NamedTuple):
    """What only the store can know about a game."""

    milliseconds: int  # the game's clock, which may have run on in another window
    stored_reason: str | None = None
    is_repeat: bool = False  # The board has an earlier attempt with moves, or another win.
    had_help: bool = False  # in any attempt at the same board
    is_dropped: bool = False
    stored_dnf: int | None = None


def why_unranked(game: Game, facts: Facts) -> str | None:
    """Return the stored reason, or the first of the REASONS that applies, or None if ranked."""
    applies = {
        "chosen": game.challenge.seed is None,
        "depth": game.challenge.depth is not None,
        "repeat": facts.is_repeat,
        "helped": facts.had_help,
        "fast": game.won and game.count * 1000 >= FASTEST * facts.milliseconds,
        "dropped": facts.is_dropped,
    }
    reason = facts.stored_reason or next((each for each in REASONS if applies[each]), None)
    # Help outranks a repeat, because a daily's stars are read from the reason. The table
    # `helped` cannot tell whether the help came before the win.
    return "helped" if reason == "repeat" and facts.had_help else reason


def first_dnf(game: Game, facts: Facts) -> int | None:
    """Return the `dnf` that a new game starts with. Nobody is too fast at the first move."""
    return AT_STAKE if why_unranked(game, facts) in (None, "fast") else None


def next_dnf(game: Game, facts: Facts) -> int | None:
    """Return the `dnf` to store now. A save can end a stake or a DNF, but never makes a DNF."""
    if why_unranked(game, facts) in ("helped", "repeat"):
        return GIVEN_UP if facts.stored_dnf == GIVEN_UP else None
    return None if game.won else facts.stored_dnf


def explain(reason: str, game: Game) -> str:
    """Put a reason in words. The clock starts at the first move, so a tiny solve takes no time."""
    if reason == "fast" and game.count <= MOST_MOVES_AT_ONCE:
        return "the solve was too short to time"
    return REASONS.get(reason, "no reason is stored")
