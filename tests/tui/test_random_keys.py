"""Random keys on every screen, with resizes, against a simple model of the game."""

import random
from dataclasses import dataclass, field

import pytest

from puzzle.text.notation import parse_board
from tests.support.helpers import after, records, solution, sweep

WINDOWS = [(80, 24)] * 4 + [(30, 10), (200, 60), (24, 8), (20, 5), (1, 1)]
KEYS = [*"udlr" * 5, *"zzyybn23pphetgv? x↑↓←→\x1b"]


@dataclass
class Attempt:
    start: str
    is_first: bool
    moves: str = ""
    undone: str = ""

    @property
    def board(self):
        return parse_board(after(self.start, self.moves))

    @property
    def won(self):
        return bool(self.moves) and self.board.solved


@dataclass
class Model:
    game: Attempt
    put_away: Attempt | None = None
    paused: bool = False
    coach: bool = False
    autoplay: bool = False
    moved_on: set = field(default_factory=set)
    helped: set = field(default_factory=set)
    fair_wins: set = field(default_factory=set)  # Their boards are ranked, unless won too fast.

    def press(self, key, dealt):
        game, key = self.game, {"↑": "u", "↓": "d", "←": "l", "→": "r"}.get(key, key)
        if self.autoplay:
            self.autoplay = False
        elif self.paused:
            self.paused = key != "p"
        elif key in "n23" or (key == " " and game.won):
            self.replace(dealt)
        elif key == "b" and (game.moves or game.undone):
            self.replace(game.start)
        elif key == "e":
            self.coach = not self.coach
        elif not game.won:
            self.play(key)
        game = self.game
        if self.coach and (game.moves or game.undone) and not game.won:
            self.helped.add(game.start)

    def replace(self, start):
        kept = self.put_away
        if not kept or kept.won or not (kept.moves or kept.undone):
            self.put_away = self.game
        self.game = Attempt(start, start not in self.moved_on)

    def play(self, key):
        game = self.game
        if key.upper() in [move.letter for move in game.board.moves()]:
            game.moves, game.undone, self.put_away = game.moves + key, "", None
            self.moved()
            if game.won and game.is_first and game.start not in self.helped:
                self.fair_wins.add(game.start)
        elif key == "z" and self.put_away:
            self.game, self.put_away = self.put_away, None
        elif key == "z" and game.moves:
            game.moves, game.undone = game.moves[:-1], game.moves[-1] + game.undone
        elif key == "y" and game.undone:
            game.moves, game.undone = game.moves + game.undone[0], game.undone[1:]
            self.moved()
        elif key in "hg":
            self.helped.add(game.start)
            self.autoplay = key == "g"
        self.paused = key == "p"

    def moved(self):
        self.moved_on.add(self.game.start)
        if self.coach:
            self.helped.add(self.game.start)


@pytest.mark.parametrize("seed", sweep(range(8), quick=[0]))
def test_random_keys(headless, seed):
    rng = random.Random(seed)
    random.seed(seed)  # for the deals
    window = headless("--seed", seed).press(" ")
    model, screens = Model(Attempt(window.board, True)), set()
    game_screen = window.app.screen  # Its game is checked even while another screen hides it.
    queued = [*solution(window.board), "v", "b"]  # So that every seed has a ranked win and a drill.
    for _ in range(1200):
        if model.fair_wins and rng.random() < 0.03:
            window.resize(*rng.choice(WINDOWS))
        if not queued and rng.random() < 0.04:
            queued = [*solution(str(model.game.board)), "v"]
        key = queued.pop(0) if queued else rng.choice(KEYS)
        is_cramped = window.frame.rows < 8
        if is_cramped and rng.random() < 0.3:
            window.resize(80, 24)
            continue
        reaches_game = window.app.screen is game_screen and not is_cramped
        # Time stands still under G, whose moves the model does not know.
        window.press(key, seconds=0 if model.autoplay else 0.1)
        if reaches_game:
            model.press(key, dealt=str(game_screen.game.start))
        screens.add(type(window.app.screen).__name__)
        assert game_screen.game.board == model.game.board
        assert len(game_screen.game.moves) == len(model.game.moves)
        if window.app.screen is game_screen and not is_cramped:
            window.sees_board("" if model.paused else str(model.game.board))
    window.close()
    stored = records()["games"]
    # Only a board's first game can be ranked. Reversed, the oldest game overwrites the others.
    first_games = {game["board"]: game for game in reversed(stored)}.values()
    in_time = {game["board"] for game in first_games if len(game["moves"]) < 100 * game["seconds"]}
    ranked = [game["board"] for game in stored if game["solved"] and game["ranked"]]
    assert sorted(ranked) == sorted(model.fair_wins & in_time) != []
    assert {game["board"] for game in stored} == model.moved_on
    assert screens >= {"GameScreen", "HelpScreen", "ReviewScreen", "DrillScreen"}
