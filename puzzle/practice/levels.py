"""The levels: short boards, each to be solved in its fewest moves."""

from functools import cache
from typing import NamedTuple

from puzzle.board import Board
from puzzle.clock import Now
from puzzle.coach.coach import Progress
from puzzle.game import Challenge, Game
from puzzle.practice.award import STARS, Award
from puzzle.practice.source import Source
from puzzle.text.notation import parse_board

# Each level's board and par, which is the length of its shortest solution. The order is by the
# chance that a simulated player, who looks three moves ahead, makes par at the first try.
# Stars are stored by a level's number, so a level must keep its place.
BOARDS = [
    ("1 2 3/4 5 0/7 8 6", 1),
    ("1 2 0/4 5 3/7 8 6", 2),
    ("1 0 3/4 2 6/7 5 8", 3),
    ("0 1 2/4 5 3/7 8 6", 4),
    ("2 3/0 1", 5),
    ("4 0 3/2 1 5", 6),
    ("2 4 3/1 0 5/7 8 6", 6),
    ("2 4 3/0 1 6/7 5 8", 7),
    ("5 2 3/1 4 0", 8),
    ("2 4 0/1 5 3/7 8 6", 8),
    ("1 2 3 4/6 9 7 8/0 5 11 12/13 10 14 15", 8),
    ("1 2 3/7 6 4/8 0 5", 9),
    ("6 2 3 4/1 0 5 7", 10),
    ("4 1 2/5 3 6/0 7 8", 10),
    ("1 6 0 3/5 11 2 4/9 7 10 8", 11),
    ("1 2 3/7 6 0/8 5 4", 11),
    ("5 4 3/0 2 1", 12),
    ("1 2 0 4/5 6 8 7/9 10 3 11/13 14 15 12", 12),
    ("2 0 6/4 3 8/1 7 5", 13),
    ("1 2 3 11/5 6 8 7/9 10 4 0", 14),
    ("1 2 8/4 0 3/7 5 6", 14),
    ("2 5 7 6/0 1 4 3", 15),
    ("1 2 4 8/5 6 7 12/9 14 3 10/13 11 0 15", 15),
    ("4 3 6/1 8 5/2 7 0", 16),
    ("1 2 3 8/5 0 6 4/9 10 11 7", 17),
    ("5 3 1/2 0 4", 17),
    ("2 8 4 3/1 6 11 0/5 9 10 7/13 14 15 12", 18),
    ("3 6 7/2 4 0/1 5 8", 19),
    ("1 3 9 4 5/6 2 7 8 10/11 12 13 19 14/16 0 18 24 15/21 17 22 23 20", 20),
    ("6 3 5 4/9 11 1 7/10 2 0 8/13 14 15 12", 22),
]

_parse_once = cache(parse_board)  # Parsing all the boards on import would delay the first deal.


class Level(NamedTuple):
    number: int
    text: str
    par: int

    @property
    def board(self) -> Board:
        return _parse_once(self.text)

    @property
    def name(self) -> str:
        return f"Level {self.number}"


LEVELS = [Level(number, text, par) for number, (text, par) in enumerate(BOARDS, 1)]


def best_stars(progress: Progress, level: Level) -> int:
    earned = (star for star in range(1, len(STARS) + 1) if progress.has_star(level.number, star))
    return max(earned, default=0)


def total_stars(progress: Progress) -> int:
    return sum(best_stars(progress, level) for level in LEVELS)


class Attempt(Game):
    """One attempt at a level. Help counts only in the attempt that had the help."""

    def __init__(self, level: Level, now: Now) -> None:
        super().__init__(Challenge(level.board), now)
        self.level = level
        self.had_help = False

    @property
    def award(self) -> Award:
        return Award(self.count, self.level.par, self.had_help)


class Levels(Source):
    game: Attempt
    progress: Progress

    def __init__(self, first: Level, progress: Progress, now: Now) -> None:
        super().__init__(now, progress, shows_coach=False)
        self.switch_to(Attempt(first, now))

    @property
    def is_last(self) -> bool:
        return self.game.level is LEVELS[-1]

    def switch_to(self, game: Game) -> None:
        """Turn the coach off, as a coach that stayed on would cost the next attempt two stars."""
        super().switch_to(game)
        self.shows_coach = False

    def new_game(self) -> None:
        """Go on to the next level, which must exist. Numbers count from 1, and LEVELS from 0."""
        self.replace_with(Attempt(LEVELS[self.game.level.number], self.now))

    def retry(self) -> None:
        if self.game.started or self.game.had_help:
            self.replace_with(Attempt(self.game.level, self.now))

    def before_hint(self) -> None:
        self.game.had_help = True

    def toggle_coach(self) -> None:
        super().toggle_coach()
        self.game.had_help = True

    def after_move(self) -> None:
        super().after_move()
        if self.game.won:
            self.progress.note_star(self.game.level.number, self.game.award.stars)
