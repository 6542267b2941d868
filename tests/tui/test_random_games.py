"""Two windows, restarts and random keys, against a plain model of waiting games and DNFs.

test_random_keys.py checks what a key does to a board. So here the model reads the moves from the
window's game, and works out for itself which game waits, what is at stake, and what is a DNF.
"""

import random
from collections import Counter
from dataclasses import dataclass
from itertools import cycle

import pytest

from puzzle.board import Size
from puzzle.clock import daily_seed
from puzzle.text.notation import format_moves
from puzzle.tui.screens.play import PLAYING
from tests.support.helpers import after, coached, execute, store_solves, sweep

KEYS = [*"↑↓←→" * 6, *"udlrzzyybnnn2334ccccmmmhgeptv? x\n\t\x1b"]
MENU_KEYS = [*"↑↑↓↓←→\n\n\n\n\x1b\x1bm"]
FLAGS = [[], ["--daily"], [], ["--size", 4], ["--daily"], ["--seed", 7], [], ["--coach"]]
EARLIER_SOLVES = 3  # So 3x3 becomes timed on the way.


@dataclass(eq=False)
class Attempt:
    start: str
    size: Size
    is_daily: bool
    is_fair: bool  # It is the first attempt at its board, and has had no help.
    is_at_stake: bool
    moves: str = ""
    undone: str = ""
    edits: int = 0
    milliseconds: int = 0
    is_won: bool = False
    is_dnf: bool = False

    def __str__(self):
        return f"{'Daily ' * self.is_daily}{self.size}, {len(self.moves)} move"


class Model:
    def __init__(self):
        self.attempts = []  # in the order that they were last played
        self.by_number = []  # in the order that they were begun
        self.helped = set()
        self.ranked_solves = Counter({Size(3, 3): EARLIER_SOLVES})

    def waiting(self, size, is_daily):
        """The latest of its kind, if unfinished. One with all moves undone gives way to others."""
        kind = [each for each in self.attempts if (each.size, each.is_daily) == (size, is_daily)]
        since_a_win = []
        for each in kind:
            since_a_win = [] if each.is_won else [each, *since_a_win]
        return next(iter(sorted(since_a_win, key=lambda each: not each.moves)), None)

    def played_last(self):
        waiting = (self.waiting(each.size, each.is_daily) for each in reversed(self.attempts))
        return next(filter(None, waiting), None)

    def if_at_stake(self, attempt):
        is_timed = attempt and self.ranked_solves[attempt.size] >= 5
        return attempt if is_timed and attempt.is_at_stake else None

    def fair_attempt_at(self, start):
        unfinished = (each for each in self.attempts if not each.is_won)
        return next((each for each in unfinished if each.start == start and each.is_fair), None)

    def give_up(self, attempt):
        if attempt:
            assert self.ranked_solves[attempt.size] >= 5
            attempt.is_dnf, attempt.is_at_stake = True, False

    def help(self, start):
        self.helped.add(start)
        if attempt := self.fair_attempt_at(start):
            attempt.is_fair = attempt.is_at_stake = False

    def go_on_with(self, attempt):
        """An attempt is no longer fair once another at its board is won."""
        rivals = [each for each in self.attempts if each.start == attempt.start]
        if not attempt.is_won and any(each.is_won for each in rivals):
            attempt.is_fair = attempt.is_at_stake = False

    def begin(self, game):
        start = str(game.start)
        is_fair = start not in self.helped | {each.start for each in self.attempts}
        is_daily = game.challenge.seed == daily_seed()
        self.attempts.append(Attempt(start, game.start.size, is_daily, is_fair, is_fair))
        self.by_number.append(self.attempts[-1])
        return self.attempts[-1]

    def move(self, attempt, game):
        self.go_on_with(attempt)
        self.attempts.remove(attempt)
        for other in self.attempts:
            other.is_at_stake &= (other.size, other.is_daily) != (attempt.size, attempt.is_daily)
        self.attempts.append(attempt)
        attempt.moves, attempt.undone = history_of(game)
        attempt.edits += 1
        if game.won:
            attempt.is_won, attempt.is_at_stake = True, False
            attempt.is_dnf &= not attempt.is_fair
            attempt.is_fair &= game.clock.read() > 10 * game.count
            self.ranked_solves[attempt.size] += attempt.is_fair


def history_of(game):
    letters = format_moves(move.direction for move in game.history)
    return letters[: game.count], letters[game.count :]


class Seat:
    """A window, and what the model knows of it."""

    def __init__(self, window, model, seen, has_flags):
        self.window, self.model, self.seen = window.stall_solver(), model, seen
        self.has_flags = has_flags
        self.games, self.screen = window.app.games, window.app.screens[0]
        self.attempt, self.edits = None, 0  # the attempt in hand, and its edits as known here
        self.asked = None  # the key for help that has just been warned of
        self.queued = []

    @property
    def is_playing(self):
        return self.window.app.screen is self.screen and self.screen.mode is PLAYING

    @property
    def current(self):
        """The attempt in hand, unless another window has moved in it since."""
        return self.attempt if self.attempt and self.attempt.edits == self.edits else None

    def passed_over(self):
        game = self.games.game
        waiting = self.model.waiting(game.start.size, game.challenge.seed == daily_seed())
        return waiting if waiting is not self.current else None

    def look(self):
        """Check the offer and the warning, and return the attempt that a move would give up."""
        if not self.is_playing:
            self.window.sees_no("gives it up")
            return None
        waiting = self.passed_over()
        lost = self.model.if_at_stake(waiting)
        assert self.window.shows("A move here gives it up.") == bool(lost), self.window.text
        if lost:
            self.window.sees(str(lost))
        if waiting:
            self.window.sees("C to continue")
        return lost

    def press(self, key):
        model, game, start = self.model, self.games.game, str(self.games.game.start)
        lost, edits, is_coached = self.look(), game.edits, self.games.shows_coach
        meaning = self.window.app.settings.meaning_of(key)
        asked, self.asked = self.asked, None
        is_help = meaning in ("h", "g") or (
            meaning == "e" and not is_coached and model.fair_attempt_at(start)
        )
        if self.is_playing and is_help:
            self.ask_for_help(meaning, asked, lost)
        was_on_game_screen = self.window.app.screen is self.screen
        self.window.press(key).await_reading()
        if self.asked:
            self.window.sees("a DNF (did not finish).")
        if self.current:
            self.current.milliseconds = max(self.current.milliseconds, game.clock.read())
        if self.games.game is not game:
            self.take_up(self.games.game)
        elif game.edits != edits:
            if is_coached:
                model.help(start)
            self.seen["given up by a move"] += bool(lost)
            model.give_up(lost)
            self.attempt = self.current or model.begin(game)
            model.move(self.attempt, game)
            self.edits, self.attempt.milliseconds = self.attempt.edits, game.clock.read()
        self.follow_coach()
        if key == "m" and was_on_game_screen and (self.games.is_dealt or not self.has_flags):
            is_under_way = self.attempt and not self.attempt.is_won
            offered = self.attempt if is_under_way else model.played_last()
            assert self.window.shows(f"Continue {offered or ''}".strip()) == bool(offered)

    def ask_for_help(self, key, asked, lost_by_a_move):
        model, start = self.model, str(self.games.game.start)
        lost = model.if_at_stake(model.fair_attempt_at(start))
        lost = lost or (lost_by_a_move if key == "g" else None)
        if lost and asked != key:
            self.asked = key
            self.seen["asked"] += 1
        else:
            model.give_up(lost)
            model.help(start)

    def follow_coach(self):
        game, model = self.games.game, self.model
        if self.games.shows_coach and self.window.app.screen is self.screen and not game.won:
            attempt = model.fair_attempt_at(str(game.start))
            assert not model.if_at_stake(attempt)
            if attempt or game.started:
                model.help(str(game.start))

    def take_up(self, game):
        """A game that comes back must be an attempt as it now stands."""
        self.attempt = None
        if game.started:
            game_id = self.window.app.session.store.receipts[game].row.id
            attempt = self.model.by_number[game_id - EARLIER_SOLVES - 1]
            assert history_of(game) == (attempt.moves, attempt.undone)
            assert attempt.milliseconds - 1000 < game.clock.read() <= attempt.milliseconds
            self.attempt, self.edits = attempt, attempt.edits
            self.model.go_on_with(attempt)
            self.seen["continued"] += 1

    def next_key(self, rng):
        game = self.games.game
        if self.queued:
            return self.queued.pop(0)
        if self.window.app.screen is not self.screen:
            return rng.choice(MENU_KEYS)
        if self.asked and rng.random() < 0.4:
            return {"h": "\t"}.get(self.asked, self.asked)
        if self.games.shows_coach and rng.random() < 0.2:
            return "e"
        if self.is_playing and game.start.size.cells <= 9 and rng.random() < 0.03:
            arrows = "↓↑→←" if self.window.app.settings.invert else "↑↓←→"
            self.queued = [*coached(str(game.board)).translate(str.maketrans("udlr", arrows))]
        return rng.choice(KEYS) if not self.queued else self.queued.pop(0)


def reach_by_the_records(headless, model, attempt):
    listed = [each for each in reversed(model.attempts) if each.size == attempt.size]
    flags = "--size", attempt.size, "--keys", "udlr", "--no-ascii", "--clock"
    window = headless(*flags).choose("Records").press("↓" * listed.index(attempt) + "\n")
    game = window.sees_board(after(attempt.start, attempt.moves)).app.games.game
    assert history_of(game) == (attempt.moves, attempt.undone)
    assert attempt.milliseconds - 1000 < game.clock.read() <= attempt.milliseconds
    window.close()


@pytest.mark.parametrize("seed", sweep(range(8), quick=[0]))
def test_no_game_is_mislaid_and_no_dnf_comes_unannounced(headless, database, set_time, seed):
    rng, model, seen = random.Random(seed), Model(), Counter()
    random.seed(seed)  # for the deals
    store_solves([9] * EARLIER_SOLVES)

    all_flags = cycle(FLAGS)

    def sit_down():
        flags = next(all_flags)
        return Seat(headless(*flags), model, seen, has_flags=flags not in ([], ["--coach"]))

    seat, other = sit_down(), sit_down()
    for _ in range(1500):
        if not seat.queued and rng.random() < 0.03:
            seat, other = other, seat
            seat.window.refresh()  # as it does by itself within a second
            seat.follow_coach()
        elif not seat.queued and rng.random() < 0.015:
            rng.choice([seat.window.close, seat.window.release_file])()  # a quit, or a kill
            seat = sit_down()
        seat.press(seat.next_key(rng))
        query = "SELECT start, dnf IS 1, unranked IS NULL FROM games ORDER BY turn"
        expected = [(each.start, each.is_dnf, each.is_fair) for each in model.attempts]
        assert execute(database, query)[EARLIER_SOLVES:] == expected, seat.window.text
    for attempt in model.attempts:
        if not attempt.is_won:
            reach_by_the_records(headless, model, attempt)
    assert all(seen[each] for each in ("continued", "asked", "given up by a move")), seen
    assert any(each.is_daily for each in model.attempts)
