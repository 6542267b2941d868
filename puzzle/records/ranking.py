"""Which games enter bests and averages."""

from collections import namedtuple

from puzzle.game import Game

FASTEST = 100  # tiles a second: no hand is that fast, but a paste or a stalled link is

# The keys are stored with each game.
REASONS = {
    "part": "only a part of the board was asked for",
    "chosen": "the board was not dealt",
    "depth": "it was dealt with --depth",
    "repeat": "you had moved on this board before",
    "helped": "you had help on this board",
    "fast": f"{FASTEST} tiles a second is too fast for a hand",
    "dropped": "you dropped it",
}

# What the records hold on a game's board: this game's earlier verdict, whether an earlier attempt
# has moves, and whether any attempt had a hint, the coach or G.
Past = namedtuple("Past", "verdict moved_on helped", defaults=(None, False, False))


def why_unranked(game: Game, past: Past) -> str | None:
    """The first reason that applies. An unfinished game with none can still be ranked."""
    applies = {
        "part": not game.challenge.is_whole,
        "chosen": game.challenge.seed is None,
        "depth": game.challenge.depth is not None,
        "repeat": past.moved_on,
        "helped": past.helped,
        "fast": game.won and len(game.moves) * 1000 >= FASTEST * game.clock.read(),
    }
    return past.verdict or next((reason for reason in applies if applies[reason]), None)
