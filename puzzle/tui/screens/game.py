"""An ordinary game. Only the games on this screen are stored and ranked."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from puzzle.board import Size
from puzzle.coach.coach import Progress
from puzzle.game import Challenge, Game
from puzzle.practice.source import FreePlay
from puzzle.records.rows import Wanted
from puzzle.records.stats import Times
from puzzle.solver.background import Question
from puzzle.text import words
from puzzle.text.notation import format_size
from puzzle.tui.app import ANY_OTHER, Actions, App
from puzzle.tui.drawing import layout
from puzzle.tui.drawing.first_frame import OPENING_KEYS, OPENING_WORDS, opens_on_menu
from puzzle.tui.drawing.frame import NICE, USEFUL, VITAL, Frame, Paragraph, Phrase, phrases
from puzzle.tui.drawing.times import best_times, latest_times
from puzzle.tui.screens import waiting, win
from puzzle.tui.screens.daily import open_daily
from puzzle.tui.screens.help import HelpScreen
from puzzle.tui.screens.menu import Menu
from puzzle.tui.screens.opening import OpeningMenu
from puzzle.tui.screens.play import CRAMPED, OPENING, PLAYING, WON, Mode, PlayScreen
from puzzle.tui.screens.review import ReviewScreen
from puzzle.tui.terminal.keys import NON_LATIN, Event

if TYPE_CHECKING:
    from puzzle.tui.terminal.base import Terminal

SQUARES = {str(side): Size(side, side) for side in range(2, 10)}
OFFER_SECONDS = 1  # between looks at the store, since another window may change the offer

INTRODUCTION = [
    words.GOAL,
    "The colours show the order: first the tiles coloured like 1, and so on.",
    "√ is a tile in its place, and an arrow is the one to slide next.",
]
TOO_HARD = "Too hard? The Levels in the menu (M) start easy."


def open_game(
    terminal: "Terminal", games: FreePlay | None = None, wanted: Wanted | None = None
) -> App:
    """Return an app on its opening screen. A command may open more screens above that screen."""
    games = games or FreePlay(terminal.settings.size, terminal.now, Progress())
    app = App(terminal, games, wanted or {}, {"m": Menu, "?": HelpScreen})
    app.open(GameScreen(app))
    if not games.is_dealt and opens_on_menu(app.frame, has_deal_flags=bool(wanted)):
        app.open(OpeningMenu(app))
    return app


class GameScreen(PlayScreen):
    source: FreePlay
    introduction = INTRODUCTION
    footer_after_win = ("Space next", "V review", "B retry")

    def __init__(self, app: App) -> None:
        super().__init__(app, app.games)
        self.offer: Game | None = None  # the game that C continues
        self.warned_of: Game | None = None  # the game that the screen says a move would give up
        self.objection = ""  # why the last key gave no help
        self.has_just_moved = False  # The frame after a move has no offer, so needs no query.
        self.times: Times | None = None  # for this size; None while the times are hidden
        self.typed_size: Size | None = None  # A digit may be a slip, so its size waits for a move.
        self._look_for_offer()

    # Keys

    def actions_by_mode(self) -> dict[Mode, Actions]:
        actions = super().actions_by_mode()
        for mode in OPENING, PLAYING, WON, CRAMPED:
            actions[mode] |= {key: partial(self.new_game, size) for key, size in SQUARES.items()}
        actions[OPENING][ANY_OTHER] = actions[OPENING][NON_LATIN] = self.source.new_game
        if self.offer:
            for mode in OPENING, PLAYING:
                actions[mode]["c"] = partial(waiting.continue_game, self.app, self.offer)
        actions[PLAYING]["v"] = partial(self.say, "V reviews the game after a win.")
        actions[WON]["v"] = lambda: self.app.open(ReviewScreen(self.app, self.game))
        if self.game.won and (day := self.game.day):
            actions[WON][" "] = partial(open_daily, self.app, day, self.game.start.size)
        if (game := self.source.replaced) and self._may_switch_to(game.start.size):
            actions[CRAMPED]["z"] = self.undo
        return actions

    def press(self, event: Event) -> None:
        self.objection = self._ask_for_help(event) if isinstance(event, str) else ""
        if self.objection:
            self.message = ""
            return
        before = self.game
        super().press(event)
        self.app.session.queue(before)
        self._check_coach()

    def _ask_for_help(self, key: str) -> str:
        """Return why this key must not act. On a board without moves, E is not yet help."""
        if self.mode is not PLAYING or key not in ("h", "g", "e"):
            return ""
        start = self.game.start
        if key == "e" and (self.source.shows_coach or not self.app.session.ranked_attempt(start)):
            return ""
        passed_over = self.warned_of if key == "g" else None  # G's moves count like any others.
        return waiting.ask_for_help(self.app, start, key, self.objection, passed_over)

    def _check_coach(self) -> None:
        """On a board with moves, record the coach as help. If help is refused, stop coaching."""
        game = self.game
        if not self.source.shows_coach or game.won:
            return
        has_moves = game.started or self.app.session.ranked_attempt(game.start)
        if has_moves and waiting.ask_for_help(self.app, game.start, "e"):
            self.source.toggle_coach()
            self.say("The coach is off, so that your game stays ranked.")

    def after_move(self) -> None:
        super().after_move()
        game, session = self.game, self.app.session
        if self.source.shows_coach:  # `press` misses a move by hovering, and a winning move.
            session.note_help(game.start)
        self._give_up_offer()
        session.queue(game)
        if self.typed_size == game.start.size and self.typed_size != self.app.settings.size:
            self.app.settings.choose("size", self.typed_size)
        self.typed_size = None
        if game.won and game.day:
            session.note_daily_win(game, game.day)

    def _give_up_offer(self) -> None:
        """A move ends the offer, and makes the game on offer a DNF if the screen has said so."""
        if self.warned_of:
            self.app.session.give_up(self.warned_of)
        self.offer = self.warned_of = None
        self.objection = ""

    def undo(self) -> None:
        """Before the first move, Z goes back to the last game, or else to the game on offer."""
        if not self.game.started and (game := self.source.replaced or self.offer):
            waiting.continue_game(self.app, game)
            return
        if self.game.count:  # An undo makes this game the latest, as a move does.
            self._give_up_offer()
        super().undo()

    def new_game(self, size: Size) -> None:
        if self._may_switch_to(size):
            self.typed_size = size
            self.source.set_size(size)
            self.source.new_game()

    def _may_switch_to(self, size: Size) -> bool:
        """While the board is hidden, a key may act only if the player will see the result."""
        return self.fits or self.app.frame.window.holds(layout.window_needed(size))

    def _look_for_offer(self) -> bool:
        """Set `offer`, and return whether a move would make the game on offer a DNF."""
        self.offer, self.warned_of, is_at_stake = None, None, False
        if not self.source.is_dealt:
            self.offer = waiting.game_to_continue(self.app)
        elif not self.game.won:
            self.offer, is_at_stake = waiting.offer_beside(self.app.session, self.game)
        return is_at_stake

    def on_play(self) -> None:
        super().on_play()
        self._look_for_offer()

    def on_hide(self) -> None:
        super().on_hide()
        self.warned_of, self.objection = None, ""
        self.app.session.queue(self.game)

    def on_quit(self) -> None:
        """Print the board and the command that deals it, and a line to share for each daily."""
        game, session = self.game, self.app.session
        if self.source.is_dealt:
            game.puzzle.PrintBoard()
            print("To play this board again, run:", _command_for(game.challenge), sep="\n")
        if game.started and not game.won and not session.error:
            print("Your game is saved.")
        with closing(session.store):  # The app has closed the file, and a read opens it again.
            for day, size in sorted(session.dailies_seen):
                print(session.dailies().days[day][size].line_to_share)

    # Each frame

    def before_save(self) -> None:
        super().before_save()
        self._check_coach()  # The menu may have led to another game.
        self.app.session.queue(self.game)
        self.has_just_moved = self.game.started and self.app.session.has_unsaved_moves(self.game)

    def before_draw(self) -> float:
        if not self.has_just_moved and self._look_for_offer() and self.mode is PLAYING:
            self.warned_of = self.offer
        shows_times = self.app.settings.clock and not self.source.shows_coach
        self.times = self.app.session.times_of(self.game.start.size) if shows_times else None
        if self.game.won:  # Fill the cache now, before the solver's thread competes for time.
            win.par_and_split_times(self.game)
        seconds = super().before_draw()
        return min(seconds, OFFER_SECONDS) if self.mode is PLAYING else seconds

    def questions(self) -> list[Question]:
        """A win shows the length of the shortest solution."""
        return [(self.game.start, None)] if self.mode is WON else super().questions()

    def footer(self) -> Sequence[str]:
        if self.mode is OPENING:
            return [*(["C continue"] if self.offer else []), *OPENING_KEYS]
        if self.mode is WON and self.game.day:
            return ["Space calendar", "V review", "N new"]
        return super().footer()

    def paragraphs(self, frame: Frame) -> list[Paragraph]:
        message = VITAL, phrases("plain", self.message)
        bests = best_times(frame.panel, self.game.start.size, self.times)
        if self.mode is WON:
            return win.game_result(self.app, [message, (USEFUL, self._daily()), (NICE, bests)])
        if self.mode is OPENING:
            return [*OPENING_WORDS, (VITAL, self._offer()), message]
        status = [*self.status(), (USEFUL, self._daily())]
        warnings = [(VITAL, phrases("bold", self.objection)), (VITAL, self._offer())]
        # A low panel may cut its last rows off, and a warning must not be among them.
        is_urgent = (self.objection or self.warned_of) and len(frame.panel.rows) < layout.PANEL_ROWS
        paragraphs = [*warnings, *status] if is_urgent else [*status, *warnings]
        if not self.app.session.has_won():
            priority = NICE if self.source.shows_coach else USEFUL
            paragraphs += [(priority, [(words.GOAL, "plain")]), (NICE, [(TOO_HARD, "dim")])]
        return [*paragraphs, (NICE, bests), (NICE, latest_times(frame.panel, self.times))]

    def _daily(self) -> list[Phrase]:
        if (day := self.game.day) is None:
            return []
        dailies = self.app.session.dailies()
        is_repeat = dailies.first_win(day, self.game.start.size) and not self.game.won
        state = "Solved already" if is_repeat else words.streak(dailies.streak)
        return [(f"Daily, {words.day_and_month(day)}", "plain"), *phrases("dim", state)]

    def _offer(self) -> list[Phrase]:
        if not (game := self.offer) or self.mode not in (OPENING, PLAYING):
            return []
        name = f"{waiting.describe(game)}, {words.clock(game.clock.read())}"
        warning = "A move here gives it up." if self.warned_of else ""
        return [("C to continue", "bold"), *phrases("plain", name, warning)]


def _command_for(challenge: Challenge) -> str:
    if challenge.seed is None:
        return f'puzzle --board "{challenge.start}"'
    depth = "" if challenge.depth is None else f" --depth {challenge.depth}"
    return f"puzzle --size {format_size(challenge.start.size)} --seed {challenge.seed}{depth}"
