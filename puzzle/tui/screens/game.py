"""An ordinary game. Only the games on this screen are stored and ranked."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from puzzle.board import Size
from puzzle.coach import method
from puzzle.coach.coach import Progress
from puzzle.game import Challenge, Game
from puzzle.practice.source import FreePlay
from puzzle.practice.splits import splits_of
from puzzle.records.ranking import explain
from puzzle.records.session import Wanted
from puzzle.records.stats import Times, current_average
from puzzle.solver.background import Question
from puzzle.text import words
from puzzle.text.notation import format_size
from puzzle.tui.app import ANY_OTHER, Actions, App
from puzzle.tui.drawing import layout
from puzzle.tui.drawing.first_frame import OPENING_KEYS, OPENING_WORDS
from puzzle.tui.drawing.frame import NICE, USEFUL, VITAL, Frame, Line, Paragraph, Phrase, phrases
from puzzle.tui.screens.help import HelpScreen
from puzzle.tui.screens.lists import entry_line
from puzzle.tui.screens.menu import Menu
from puzzle.tui.screens.play import (
    ABOUT_MARKS,
    CRAMPED,
    OPENING,
    PLAYING,
    WON,
    Mode,
    PlayScreen,
    waiting_text,
)
from puzzle.tui.screens.review import ReviewScreen
from puzzle.tui.terminal.keys import NON_LATIN, Event

if TYPE_CHECKING:
    from puzzle.tui.terminal.base import Terminal

SQUARES = {str(side): Size(side, side) for side in range(2, 10)}
SHOWN_AVERAGES = (5, 12)
SHOWN_TIMES = 5

INTRODUCTION = [
    words.GOAL,
    "The colours show the order: first the tiles coloured like 1, and so on.",
    "√ is a tile in its place, and an arrow is the one to slide next.",
    ABOUT_MARKS,
]


def open_game(
    terminal: "Terminal", games: FreePlay | None = None, wanted: Wanted | None = None
) -> App:
    """Return an app that shows the game's screen. A command may open more screens above it."""
    games = games or FreePlay(terminal.settings.size, terminal.now, Progress())
    app = App(terminal, games, {"m": Menu, "?": HelpScreen})
    app.open(GameScreen(app, wanted or {}))
    return app


class GameScreen(PlayScreen):
    source: FreePlay
    introduction = INTRODUCTION
    footer_after_win = ("Space next", "V review", "B retry")

    def __init__(self, app: App, wanted: Wanted) -> None:
        """A stored game is offered for C only if it has the `wanted` values."""
        super().__init__(app, app.games)
        self.wanted: Wanted | None = wanted  # None once the store is searched, or after a move
        self.times: Times | None = None  # for this size; None while the times are hidden
        self.size_before_digit: Size | None = None  # the remembered size, for Z to restore
        self.daily_wins: dict[Challenge, Game] = {}  # each daily's first win, for its share line
        self.menu = Menu(app)  # for the entries on the opening screen
        self._look_for_offer()

    # Keys

    def actions_by_mode(self) -> dict[Mode, Actions]:
        actions = super().actions_by_mode()
        for mode in OPENING, PLAYING, WON, CRAMPED:
            actions[mode] |= {key: partial(self.new_game, size) for key, size in SQUARES.items()}
        actions[OPENING][ANY_OTHER] = actions[OPENING][NON_LATIN] = self.source.new_game
        if self.source.offered:
            actions[OPENING]["c"] = actions[PLAYING]["c"] = self.menu.continue_game
        actions[PLAYING]["v"] = partial(self.say, "V reviews the game after a win.")
        actions[WON]["v"] = lambda: self.app.open(ReviewScreen(self.app, self.game))
        if (game := self.source.replaced) and self._may_switch_to(game.start.size):
            actions[CRAMPED]["z"] = self.undo
        return actions

    def press(self, event: Event) -> None:
        before = self.game
        super().press(event)
        self.app.session.queue(before)
        self._note_help()

    def _note_help(self) -> None:
        """The coach counts as help once a game has moves. Before that, E may be a slip."""
        is_coached = self.source.shows_coach and self.game.started and not self.game.won
        if is_coached or self.shows_hint or self.autoplay:
            self.app.session.mark_helped(self.game.start)

    def after_move(self) -> None:
        super().after_move()
        game = self.game
        self.wanted = self.size_before_digit = None
        if self.source.shows_coach:  # `press` misses a move by hovering, and a winning move.
            self.app.session.mark_helped(game.start)
        # Queued at once, so that the session knows whether help came before the first move.
        self.app.session.queue(game)
        if game.won and game.day:
            self.daily_wins.setdefault(game.challenge, game)

    def undo(self) -> None:
        if self.source.replaced and self.size_before_digit:
            self.app.settings.choose("size", self.size_before_digit)
            self.size_before_digit = None
        super().undo()

    def new_game(self, size: Size) -> None:
        if self._may_switch_to(size):
            self.size_before_digit = self.size_before_digit or self.app.settings.size
            self.app.choose_size(size)
            self.source.new_game()

    def _may_switch_to(self, size: Size) -> bool:
        """While the board is hidden, a key may act only if the player will see the result."""
        return self.fits or self.app.frame.window.holds(layout.window_needed(size))

    def _look_for_offer(self) -> None:
        """Search the store once, or if that fails, again at each frame."""
        if self.wanted is not None:
            self.source.offered = self.app.session.game_to_continue(self.wanted)
            if not self.app.session.error:
                self.wanted = None

    def on_hide(self) -> None:
        super().on_hide()
        self.app.session.queue(self.game)

    def on_quit(self) -> None:
        """Print the board and the command that deals it, and a line to share for each daily."""
        game, session = self.game, self.app.session
        if self.source.is_dealt:
            game.puzzle.PrintBoard()
            print("To play this board again, run:", _command_for(game.challenge), sep="\n")
        if game.started and not game.won and not session.has_unsaved_moves(game):
            print("Your game is saved.")
        for win in self.daily_wins.values():
            print(_line_to_share(win, is_ranked=session.why_unranked(win) is None))

    # Each frame

    def before_save(self) -> None:
        super().before_save()
        self._note_help()  # The menu may have led to another game.
        self.app.session.queue(self.game)

    def before_draw(self) -> float:
        self._look_for_offer()
        shows_times = self.app.settings.clock and not self.source.shows_coach
        self.times = self.app.session.times_of(self.game.start.size) if shows_times else None
        if self.game.won:  # Fill the cache now, before the solver's thread competes for time.
            _par_and_split_times(self.game)
        return super().before_draw()

    def questions(self) -> list[Question]:
        """A win shows the length of the shortest solution."""
        return [(self.game.start, None)] if self.mode is WON else super().questions()

    def footer(self) -> Sequence[str]:
        if self.mode is OPENING:
            return [*(["C continue"] if self.source.offered else []), *OPENING_KEYS]
        return super().footer()

    def paragraphs(self, frame: Frame) -> list[Paragraph]:
        if self.mode is WON:
            return self._win()
        if self.mode is OPENING:
            return self._opening(frame)
        paragraphs = [*self.status(), (USEFUL, self._daily()), (VITAL, self._offer())]
        return [*paragraphs, (NICE, self._best_times()), (NICE, self._latest_times())]

    def _opening(self, frame: Frame) -> list[Paragraph]:
        """Arrows scramble here, so the menu's entries show no arrows, and only take clicks."""
        entries = [entry._replace(change=None) for entry in self.menu.entries()]
        caption = "Press M for these, or click"
        if not frame.panel.is_tall:
            entries, caption = [entry._replace(value="") for entry in entries], ""
        lines = [entry_line(entry, len("New game")) for entry in entries]
        return [
            *OPENING_WORDS,
            (VITAL, self._offer()),
            (USEFUL, [*phrases("dim", caption), *lines]),
            (VITAL, phrases("plain", self.message)),
        ]

    def _daily(self) -> list[Phrase]:
        if (day := self.game.day) is None:
            return []
        dailies = self.app.session.dailies()
        is_repeat = dailies.is_solved(self.game.start.size, day) and not self.game.won
        state = "Solved already" if is_repeat else words.streak(dailies.streak)
        return [(f"Daily, {words.day_and_month(day)}", "plain"), *phrases("dim", state)]

    def _best_times(self) -> list[Phrase | Line]:
        if not self.times or self.times.best is None:
            return []
        figures = [("best", words.time(self.times.best))]
        for count in SHOWN_AVERAGES:
            if (mean := current_average(self.times.latest, count)) is not None:
                figures.append((f"ao{count}", words.average(mean)))
        return [(f"Your {self.game.start.size}", "plain"), *self._table(figures)]

    def _latest_times(self) -> list[Line]:
        if not self.times or self.times.best is None or not self.app.frame.panel.is_tall:
            return []
        last, *earlier = map(words.time, self.times.latest[:SHOWN_TIMES])
        return self._table([("last", last), *(("", time) for time in earlier)])

    def _table(self, figures: list[tuple[str, str]]) -> list[Line]:
        """Return labelled figures, which make two columns if each has a row to itself."""
        width = words.LONGEST_STAGE_NAME if self.app.frame.panel.is_tall else 0
        return [
            [(f"{label.ljust(width)} ", "dim"), (time.rjust(width), "plain")]
            for label, time in figures
        ]

    def _offer(self) -> list[Phrase]:
        if not (game := self.source.offered) or self.mode not in (OPENING, PLAYING):
            return []
        moves, clock = words.plural(game.count, "move"), words.clock(game.clock.read())
        return [("C to continue", "bold"), (f"{game.start.size}, {moves}, {clock}", "plain")]

    def _win(self) -> list[Paragraph]:
        game, shows_coach = self.game, self.source.shows_coach
        milliseconds = game.clock.read()
        time = words.time(milliseconds, unit=True)
        par, split_times = _par_and_split_times(game)
        details = [
            *self._shortest(),
            (words.pace(game.count, milliseconds), "dim"),
            *self.seed_and_depth(),
            *phrases("dim", "Coach on" if shows_coach else ""),
        ]
        summary = self.source.coach.summary if shows_coach else []
        return [
            (VITAL, [(words.solved(game.count), "bold"), (time, "plain"), *par]),
            (USEFUL, details),
            (VITAL, phrases("plain", *summary)),
            (USEFUL if summary else VITAL, self._celebration() + self._standing()),
            (VITAL, phrases("plain", self.message)),
            (USEFUL, self._daily()),
            (USEFUL, self._best_times()),
            (NICE, self._table(split_times)),
        ]

    def _shortest(self) -> list[Phrase]:
        game, solver = self.game, self.app.solver
        route = solver.route(game.start)
        if route is None:
            return waiting_text(solver, game.start.size)
        shortest = [(words.shortest(min(route.length, game.count), route.proven), "dim")]
        if game.count < route.length and not solver.busy:  # A busy solver may yet catch up.
            shortest.append((words.beats_solver(route.length), "bold"))
        return shortest

    def _celebration(self) -> list[Phrase]:
        standing = self.app.session.standing(self.game)
        if standing and standing.is_first_unaided:
            return [(f"Your first {self.game.start.size} without help!", "bold")]
        return []

    def _standing(self) -> list[Phrase]:
        if (reason := self.app.session.why_unranked(self.game)) is not None:
            dnf = "It counts as a DNF." if self.app.session.is_dnf(self.game) else ""
            return phrases("plain", f"Not ranked: {explain(reason, self.game)}.", dnf)
        if (standing := self.app.session.standing(self.game)) is None:
            return [("Not ranked until it is saved.", "plain")]
        records = ["New personal best!"] if standing.is_best_time else []
        for count, mean in standing.best_averages.items():
            records.append(f"New best ao{count}: {words.average(mean)}!")
        return phrases("bold", *records)


@lru_cache(maxsize=1)  # A won game never changes.
def _par_and_split_times(game: Game) -> tuple[list[Phrase], list[tuple[str, str]]]:
    par = method.par(game.start)
    splits = splits_of(game)
    times = [(split.stage.name, words.time(split.milliseconds)) for split in splits]
    return (
        phrases("bold" if game.count <= par else "plain", words.par(game.count, par)),
        times if len(times) > 1 else [],
    )


def _line_to_share(win: Game, is_ranked: bool) -> str:
    moves, time = words.plural(win.count, "move"), words.time(win.clock.read(), unit=True)
    result = f"{moves} (par {method.par(win.start)}) in {time}{'' if is_ranked else ', not ranked'}"
    return f"Sliding puzzle daily {win.day}, {win.start.size}: {result}"


def _command_for(challenge: Challenge) -> str:
    if challenge.seed is None:
        return f'puzzle --board "{challenge.start}"'
    depth = "" if challenge.depth is None else f" --depth {challenge.depth}"
    return f"puzzle --size {format_size(challenge.start.size)} --seed {challenge.seed}{depth}"
