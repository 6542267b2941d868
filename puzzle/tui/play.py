"""The game screen. Each mode has a table of its keys: see KEYS, at the end.

What the first frame does not need is imported where it is used.
"""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum, auto
from functools import cached_property, partial
from math import inf

from puzzle.board import Board, Direction, Size
from puzzle.coach.coach import Coach
from puzzle.game import Challenge, Game
from puzzle.records.session import Session
from puzzle.text import words
from puzzle.tui import status, tiles
from puzzle.tui.controls import Controls
from puzzle.tui.keys import NON_LATIN, Event, Pointer
from puzzle.tui.notices import Notices
from puzzle.tui.screen import Screen
from puzzle.tui.view import NICE, USEFUL, VITAL, Frame, Paragraph

TYPE_CHECKING = False  # typing is slow to import
if TYPE_CHECKING:
    from puzzle.coach.method import Step
    from puzzle.solver.background import BackgroundSolver
    from puzzle.tui.autoplay import Autoplay

POLL_SECONDS = 0.015  # between looks at a busy solver
LAYOUT_ADVICE = f"{words.LATIN_LAYOUT} Arrows work."
RETRY_SECONDS = 0.25  # between tries at a store in trouble


class Mode(Enum):
    OPENING = auto()  # the solved board, before the first deal
    PLAYING = auto()
    PAUSED = auto()
    AUTOPLAY = auto()  # G is playing
    WON = auto()
    CRAMPED = auto()  # the window is too small for the board


class Play(Screen):
    def __init__(
        self,
        session: Session,
        deal: Callable[[Size], Challenge],
        first_deal: Callable[[], Challenge] | None,
        controls: Controls,
        coaching: bool = False,
    ) -> None:
        """Without a first deal to wait for, the session's game starts at once."""
        self.session, self.controls = session, controls
        self.deal, self.first_deal = deal, first_deal
        self.chosen_mode = Mode.OPENING if first_deal else Mode.PLAYING
        self.notices = Notices()
        self.autoplay: Autoplay | None = None
        self.coach = Coach(session.game)
        self.shows_coach, self.shows_hint, self.shows_figures = coaching, False, True
        self.message = ""
        self.pointed: int | None = None  # the cell under the pointer

    @cached_property
    def solver(self) -> BackgroundSolver:
        from puzzle.solver.background import BackgroundSolver

        return BackgroundSolver()

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def mode(self) -> Mode:
        """The one that the player chose, unless the window or a win overrules it."""
        if not tiles.fits(self.frame, self.game.start.size):
            return Mode.CRAMPED
        return Mode.WON if self.game.won else self.chosen_mode

    @property
    def is_underway(self) -> bool:
        return self.mode in (Mode.PLAYING, Mode.AUTOPLAY)

    def advice(self) -> Step | None:
        return self.coach.follow() if self.shows_coach and self.is_underway else None

    # Input

    def press(self, event: Event) -> Screen:
        table, game = KEYS[self.mode], self.game
        if isinstance(event, Pointer):
            self.point(event)
        self.message, self.shows_hint = "", False
        action = table.get(self.name(event), table[ANY_OTHER])
        following = action(self) or self
        if self.game is not game:
            self.coach = Coach(self.game)
        self.keep_up()
        if following is not self:
            self.suspend()
        return following

    def name(self, event: Event) -> str | Direction:
        """What the tables call an event."""
        if isinstance(event, Pointer):
            return CLICK
        if event == "c" and self.session.offered:
            return CONTINUE
        return self.controls.slides.get(event, event)

    def point(self, pointer: Pointer) -> None:
        is_drawn = len(self.frame.cells) == self.game.start.size.cells
        self.pointed = self.frame.cell_at(pointer.row, pointer.column) if is_drawn else None

    def hover(self, pointer: Pointer) -> bool:
        """Moving onto a tile slides it, and nothing else ever happens."""
        before = self.pointed
        self.point(pointer)
        if not self.controls.hover or self.mode is not Mode.PLAYING or self.pointed == before:
            return False
        if self.pointed is None or not self.game.slide_cell(self.pointed):
            return False
        self.message = ""
        self.after_move(True)
        return True

    # Actions

    def slide(self, move: Direction) -> None:
        self.after_move(self.game.slide(move))

    def click(self) -> None:
        if self.pointed is not None:
            self.after_move(self.game.slide_cell(self.pointed))

    def after_move(self, moved: bool) -> None:
        if not moved:
            self.message = words.INVALID_MOVE
            return
        self.session.settle()  # Z and C no longer swap this game for another
        if self.shows_coach:  # Only now is it help, since E may have been a slip.
            self.session.note_help()

    def undo(self) -> None:
        if self.session.replaced:
            self.bring_back()
        elif not self.game.undo():
            self.message = words.NOTHING_TO_UNDO

    def redo(self) -> None:
        if self.game.redo():
            self.after_move(True)
        else:
            self.message = "Nothing to redo."

    def begin(self) -> None:
        assert self.first_deal
        self.replace(self.first_deal())

    def new(self, size: Size | None = None) -> None:
        self.replace(self.deal(size or self.game.start.size))

    def retry(self) -> None:
        if self.game.started:
            self.replace(self.game.challenge)

    def replace(self, challenge: Challenge) -> None:
        self.session.replace(
            Game(challenge, self.game.clock.now), keep=self.chosen_mode is not Mode.OPENING
        )
        self.play_on()
        if self.session.replaced_is_unfinished:
            self.message = "Z brings the last game back."

    def bring_back(self) -> None:
        if self.session.replaced:
            self.session.switch_to(self.session.replaced)
            self.play_on()

    def new_if_it_fits(self, size: Size) -> None:
        if tiles.fits(self.frame, size):
            self.new(size)

    def bring_back_if_it_fits(self) -> None:
        if self.session.replaced and tiles.fits(self.frame, self.session.replaced.start.size):
            self.bring_back()

    def take_offer(self) -> None:
        self.session.take_offer()
        self.play_on()

    def pause(self) -> None:
        self.chosen_mode = Mode.PAUSED

    def play_on(self) -> None:
        self.chosen_mode = Mode.PLAYING

    def toggle_figures(self) -> None:
        self.shows_figures = not self.shows_figures

    def toggle_coach(self) -> None:
        self.shows_coach = not self.shows_coach

    def hint(self) -> None:
        self.shows_hint = True
        self.session.note_help()

    def play_out(self) -> None:
        """The rest of the coach's step, or else the whole solution."""
        from puzzle.tui.autoplay import Autoplay

        script = advice.moves if (advice := self.advice()) else []
        self.autoplay = Autoplay(self.game, self.solver, self.slide, script)
        self.chosen_mode, self.shows_hint = Mode.AUTOPLAY, not self.shows_coach
        self.session.note_help()

    def review(self) -> Screen:
        from puzzle.tui.review_screen import ReviewScreen

        game = self.game
        return ReviewScreen(game, self.solver, back=self)

    def help(self) -> Screen:
        from puzzle.tui.help import game_help

        return game_help(self.controls, back=self)

    def say(self, message: str) -> None:
        self.message = message

    def ignore(self) -> None:
        pass

    # Time

    def keep_up(self) -> None:
        """What follows from the mode, after every key."""
        self.game.clock.run(self.is_underway and self.game.started)

    def tick(self) -> float:
        """It runs between the keys and their frame, so a move is saved before it is shown."""
        if self.mode is Mode.AUTOPLAY and self.autoplay and not self.autoplay.advance():
            self.play_on()
        self.keep_up()
        self.session.sync()
        self.solver.study(self.boards_to_study())
        clock = self.game.clock
        # Asked before the frame is drawn, so that the solver's last answer always gets one.
        is_busy = self.solver.busy or self.mode is Mode.AUTOPLAY
        self.notices.update(self.session.error, self.solver.warning, clock.now())
        if is_busy:
            return POLL_SECONDS
        if self.session.error or self.notices.text:
            return RETRY_SECONDS
        return 1 - clock.read() % 1000 / 1000 if clock.running else inf

    def boards_to_study(self) -> list[Board]:
        if self.mode is Mode.WON:
            return [self.game.start]
        if self.mode is Mode.AUTOPLAY and self.autoplay:
            return self.autoplay.wanted
        return [self.game.board] if self.shows_hint else []

    def suspend(self) -> None:
        self.session.suspend()

    # Drawing

    def draw(self, frame: Frame) -> None:
        self.frame, board, advice = frame, self.game.board, self.advice()
        move, step = (advice.moves[0], advice) if advice else (None, None)
        if self.shows_hint:
            route = self.solver.route(board)
            move, step = route.move if route else None, None
        text_rows = tiles.rows_for_coach(frame) if self.shows_coach else tiles.TEXT_ROWS
        tiles.draw_board(frame, board, move, step, self.mode is Mode.PAUSED, text_rows)
        offered = self.session.offered
        offer = status.offer(offered) if offered and CONTINUE in KEYS[self.mode] else []
        notice = [(self.notices.text, "bold")] if self.notices.text else []
        frame.text([*self.paragraphs(advice), (VITAL, offer), (VITAL, notice)], self.main_keys())

    def paragraphs(self, advice: Step | None) -> list[Paragraph]:
        game, session, invert = self.game, self.session, self.controls.invert
        figures = status.figures(game, hidden=not self.shows_figures)
        message = (VITAL, [(self.message, "plain")] if self.message else [])
        if self.mode is Mode.OPENING:
            return [(VITAL, [("Press any key to scramble", "bold")])]
        if self.mode is Mode.WON:  # which stays, whatever keys follow it
            standing = status.standing(game, session.unranked, session.standing)
            if self.shows_coach:
                figures.append(("Coach on", "dim"))
            win = status.win(game, self.solver)
            return [
                (USEFUL, figures),
                (VITAL, win),
                (NICE, status.splits(game)),
                (VITAL, standing),
                message,
            ]
        if self.mode is Mode.PAUSED:
            return [(VITAL, figures), (VITAL, [("Paused. Press P to play on.", "plain")]), message]
        if self.shows_hint:
            return [(VITAL, figures), (VITAL, status.hint(game.board, self.solver, invert))]
        if self.shows_coach:
            return [
                (USEFUL, figures),
                *status.coaching(advice, self.coach.level, self.message, invert),
            ]
        return [(VITAL, figures), (VITAL, [(self.message, "plain")])]

    def main_keys(self) -> list[str]:
        """A narrow window loses the first ones."""
        hint, mouse = f"{self.controls.hint_key} hint", "hover" if self.controls.hover else "click"
        keys = {
            Mode.PLAYING: [f"Arrows or {mouse} slide", "N new", "Z undo", hint, "E coach"],
            Mode.WON: ["B retry", "N new", "V review"],
        }
        return [*keys.get(self.mode, []), "? help", "Q quit"]


# What each key does in each mode. Q is in none of them: it quits from everywhere.
CLICK, CONTINUE, ANY_OTHER = "click", "continue", "any other"  # CONTINUE is C, during an offer
SQUARES = {str(side): Size(side, side) for side in range(2, 10)}

Table = dict[str | Direction, Callable[[Play], Screen | None]]

WHILE_A_BOARD_SHOWS: Table = {
    **{key: partial(Play.new, size=size) for key, size in SQUARES.items()},
    "n": Play.new,
    "b": Play.retry,
    "t": Play.toggle_figures,
    "e": Play.toggle_coach,
    "?": Play.help,
}
KEYS: dict[Mode, Table] = {
    Mode.OPENING: {CONTINUE: Play.take_offer, "?": Play.help, ANY_OTHER: Play.begin},
    Mode.PLAYING: {
        **WHILE_A_BOARD_SHOWS,
        **{move: partial(Play.slide, move=move) for move in Direction},
        CLICK: Play.click,
        CONTINUE: Play.take_offer,
        "z": Play.undo,
        "y": Play.redo,
        "p": Play.pause,
        "h": Play.hint,
        "\t": Play.hint,
        "g": Play.play_out,
        "v": partial(Play.say, message="V reviews the game after a win."),
        NON_LATIN: partial(Play.say, message=f"{words.WRONG_COMMAND} {LAYOUT_ADVICE}"),
        "escape": Play.ignore,
        "other": Play.ignore,  # F1, Home and the like
        ANY_OTHER: partial(Play.say, message=words.WRONG_COMMAND),
    },
    Mode.PAUSED: {
        "p": Play.play_on,
        "?": Play.help,
        NON_LATIN: partial(Play.say, message=words.LATIN_LAYOUT),
        ANY_OTHER: Play.ignore,
    },
    Mode.AUTOPLAY: {ANY_OTHER: Play.play_on},
    Mode.WON: {
        **WHILE_A_BOARD_SHOWS,
        " ": Play.new,
        "v": Play.review,
        NON_LATIN: partial(Play.say, message=words.LATIN_LAYOUT),
        ANY_OTHER: Play.ignore,
    },
    Mode.CRAMPED: {  # nothing acts unseen, but there is a way out
        **{key: partial(Play.new_if_it_fits, size=size) for key, size in SQUARES.items()},
        "z": Play.bring_back_if_it_fits,
        ANY_OTHER: Play.ignore,
    },
}
