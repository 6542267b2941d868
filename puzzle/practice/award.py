"""What a win earned, in a game, a daily or a level."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzle.text import words

STARS = ("solved", "no help", "par")  # what each star is for; a star needs all the earlier stars


class Award(NamedTuple):
    moves: int
    par: int
    had_help: bool
    records: Sequence[str] = ()  # each as a sentence: "New personal best!"

    @property
    def stars(self) -> int:
        if self.had_help:
            return 1
        return 3 if self.moves <= self.par else 2

    def next_star(self, board: str) -> str:
        """Say what the next star takes. `board` completes "solve ... with no help"."""
        if self.had_help:
            return f"For a second star, solve {board} with no help."
        if self.moves > self.par:
            return f"For a third star, solve it in {words.plural(self.par, 'move')}."
        return ""
