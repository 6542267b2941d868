"""A board in play. The games come from a source (practice/source.py).

The screens for a game, a level, a lesson and a drill are subclasses, which add keys and words.
"""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from enum import Enum, auto
from functools import partial
from math import inf

from puzzle.board import PLAIN, Board, Direction, Size
from puzzle.coach.advice import Level, advise, why_blocked
from puzzle.coach.method import Step
from puzzle.game import Challenge, Game
from puzzle.practice.source import Source
from puzzle.solver.background import BackgroundSolver, Question
from puzzle.stages import Stage
from puzzle.text import words
from puzzle.tui.app import ANY_OTHER, CLICK, POLL_SECONDS, Actions, App, Screen
from puzzle.tui.drawing import layout, tiles
from puzzle.tui.drawing.frame import NICE, USEFUL, VITAL, Frame, Paragraph, Phrase, Window, phrases
from puzzle.tui.terminal.keys import JUMPS, NON_LATIN, Event, Pointer

ABOUT_MARKS = "The tile that stands out goes to the box, and faded tiles stay put."
ABOUT_WASD = "To slide with WASD, see Settings in the menu (M)."

MOVE_SECONDS = 0.25  # between the moves that G plays
MOST_AUTOPLAY_SECONDS = 55  # G plays a long route faster, to finish within this time.
HEAD_START_SECONDS = 3  # for the solver to shorten an unproven route, before G plays it


class Mode(Enum):
    """What is going on, which decides what a key does."""

    OPENING = auto()  # the solved board, before the first deal
    PLAYING = auto()
    PAUSED = auto()
    AUTOPLAY = auto()  # G is playing.
    WON = auto()
    CRAMPED = auto()  # The window is too small for the board.


OPENING, PLAYING, PAUSED, AUTOPLAY, WON, CRAMPED = Mode


class PlayScreen(Screen):
    footer_after_win: Sequence[str]
    takes_keys_when_too_small = True  # in the mode CRAMPED
    has_clock = True

    def __init__(self, app: App, source: Source) -> None:
        super().__init__(app)
        self.source = source
        self.is_paused = False
        self.autoplay: Autoplay | None = None
        self.shows_hint = False  # until the next key
        self.message = ""  # until the next key
        self.pointed: int | None = None  # the cell under the pointer
        self.hovering_in: Game | None = None  # the game in which the pointer has been on the blank

    @property
    def game(self) -> Game:
        return self.source.game

    def window_needed(self) -> Window:
        return layout.window_needed(self.game.start.size)

    @property
    def mode(self) -> Mode:
        if not self.fits:
            return CRAMPED
        if not self.source.is_dealt:
            return OPENING
        if self.game.won:
            return WON
        if self.autoplay:
            return AUTOPLAY
        return PAUSED if self.is_paused else PLAYING

    @property
    def is_underway(self) -> bool:
        return self.mode in (PLAYING, AUTOPLAY)

    @property
    def hover_is_waiting(self) -> bool:
        """Hover waits for the blank, or the pointer would slide tiles on its way there."""
        is_wanted = self.app.settings.hover and self.mode is PLAYING
        return is_wanted and self.hovering_in is not self.game

    # Input

    def actions_by_mode(self) -> dict[Mode, Actions]:
        """A subclass adds its own keys to these."""
        source, say = self.source, self.say
        remarks: Actions = {
            "escape": partial(say, "M opens the menu."),  # Above the game, the app takes Esc.
            NON_LATIN: partial(say, words.LATIN_LAYOUT),
        }
        playing_or_won: Actions = {
            "b": source.retry,
            "n": source.new_game,
            "e": source.toggle_coach,
        }
        playing: Actions = {
            **{way.name.lower(): partial(self.slide_by_arrow, way) for way in Direction},
            CLICK: self.click,
            "z": self.undo,
            "y": self.redo,
            "h": self.hint,
            "g": self.start_autoplay,
            NON_LATIN: partial(say, f"{words.WRONG_COMMAND} {words.LATIN_LAYOUT} Arrows work."),
            **dict.fromkeys("was", partial(say, f"{words.WRONG_COMMAND} {ABOUT_WASD}")),
            **dict.fromkeys(["other", *JUMPS], partial(say, "")),
            ANY_OTHER: partial(say, f"{words.WRONG_COMMAND} ? lists the keys."),
        }
        paused: Actions = {}
        if self.has_clock:
            playing_or_won["t"] = self.toggle_clock
            playing["p"], paused["p"] = self.pause, self.resume
        if source is not self.app.games:
            playing[" "] = partial(say, "Finish this board first, or press N for another.")
        return {
            OPENING: remarks.copy(),
            PLAYING: remarks | playing_or_won | playing,
            PAUSED: remarks | paused,
            AUTOPLAY: {ANY_OTHER: self.resume},
            WON: remarks | playing_or_won | {" ": source.new_game},
            CRAMPED: {},
        }

    def actions(self) -> Actions:
        return self.actions_by_mode()[self.mode]

    def keys(self) -> Collection[str]:
        return {key for actions in self.actions_by_mode().values() for key in actions} - {*JUMPS}

    def press(self, event: Event) -> None:
        if isinstance(event, Pointer):
            self._point(event)
        self.message = ""
        self.shows_hint = False
        before = self.game
        super().press(event)
        if self.game is not before:
            self.on_play()
        self._update_clock()

    def on_play(self) -> None:
        """`press` also calls this, after a key that has changed the game."""
        self.is_paused = False
        if self.autoplay and self.autoplay.game is not self.game:
            self.autoplay = None
        if self.source.replaced_is_unfinished:
            noun = "game" if self.source is self.app.games else "board"
            self.say(f"Z brings the last {noun} back.")

    def hover(self, pointer: Pointer) -> bool:
        """With hover on, moving onto a tile slides it, unless Ctrl or a button is held."""
        before = self.pointed
        self._point(pointer)
        if self.hover_is_waiting:
            if self.pointed == self.game.board.blank:
                self.hovering_in = self.game
            return not self.hover_is_waiting
        if self.pointed is None or self.pointed == before or pointer.is_held:
            return False
        return self.app.settings.hover and self.mode is PLAYING and self._slide_cell(self.pointed)

    def _point(self, pointer: Pointer) -> None:
        # If N and a click arrive together, the latest frame may show a board of another size.
        frame = self.app.frame
        is_drawn = len(frame.cells) == self.game.start.size.cells
        self.pointed = frame.cell_at(pointer.row, pointer.column) if is_drawn else None

    # Actions

    def slide_by_arrow(self, arrow: Direction) -> None:
        self.slide(arrow.opposite if self.app.settings.invert else arrow)

    def slide(self, move: Direction) -> None:
        if self.game.slide(move):
            self.after_move()
        elif self.explains_blocked_moves():
            self.say(f"{words.INVALID_MOVE} {why_blocked(move, self.app.settings.invert)}")
        else:
            self.say(words.INVALID_MOVE)

    def click(self) -> None:
        if self.pointed is not None and not self._slide_cell(self.pointed):
            reason = " Click a tile in the blank's row or column."
            self.say(words.INVALID_MOVE + (reason if self.explains_blocked_moves() else ""))

    def explains_blocked_moves(self) -> bool:
        return self.source.shows_coach or not self.app.session.has_won()

    def _slide_cell(self, cell: int) -> bool:
        has_moved = self.game.slide_cell(cell)
        if has_moved:
            self.after_move()
        return has_moved

    def undo(self) -> None:
        if self.source.replaced:
            self.source.switch_to(self.source.replaced)
        elif not self.game.undo():
            self.say(words.NOTHING_TO_UNDO)

    def redo(self) -> None:
        if self.game.redo():
            self.after_move()
        else:
            self.say("Nothing to redo.")

    def after_move(self) -> None:
        self.message = ""
        self.source.after_move()

    def hint(self) -> None:
        self.source.before_hint()
        self.shows_hint = True

    def start_autoplay(self) -> None:
        """Play the rest of the coach's step, or with the coach off, the whole solution."""
        self.hint()
        step = self.source.coach.catch_up() if self.source.shows_coach else None
        self.autoplay = Autoplay(self.game, self.app.solver, step.moves if step else None)
        self.shows_hint = not self.source.shows_coach

    def resume(self) -> None:
        self.autoplay = None
        self.is_paused = False

    def pause(self) -> None:
        self.is_paused = True
        self.hovering_in = None

    def toggle_clock(self) -> None:
        self.app.settings.choose("clock", not self.app.settings.clock)

    def say(self, message: str) -> None:
        self.message = message

    # Each frame

    def _update_clock(self) -> None:
        is_showing = self.app.screen is self
        self.game.clock.run(
            self.has_clock and is_showing and self.is_underway and self.game.started
        )

    def on_hide(self) -> None:
        self.game.clock.run(False)
        self.autoplay = self.hovering_in = None
        self.shows_hint = False
        self.message = ""

    def before_save(self) -> None:
        if self.autoplay and self.fits and not self.autoplay.advance(self.slide):
            self.resume()
        self._update_clock()
        if self.source.shows_coach:
            self.source.coach.catch_up()

    def before_draw(self) -> float:
        app, clock = self.app, self.game.clock
        if self.source.shows_coach:
            app.session.load_progress()  # The coach shows less to a player who knows more.
            if self.is_underway:
                self.source.coach.choose_level(is_asked=self.shows_hint or self.mode is AUTOPLAY)
        app.solver.work_in_background(self.questions())
        if self.mode is AUTOPLAY:
            return POLL_SECONDS
        until_next_second = 1 - clock.read() % 1000 / 1000
        return until_next_second if clock.running else inf

    def questions(self) -> list[Question]:
        """Return what the solver should be working on."""
        if self.autoplay:
            needs_route = self.autoplay.needs_solver
        else:
            needs_route = self.shows_hint and not self.source.shows_coach
        return [(self.game.board, self.game.challenge.stage)] if needs_route else []

    def draw(self, frame: Frame) -> None:
        coach, board = self.source.coach, self.game.visible_board
        move = step = None
        if self.source.shows_coach:
            step = coach.step if self.is_underway else None
            move = step.moves[0] if step and coach.level is Level.SHOWN else None
        elif self.shows_hint and (route := self.app.solver.route(board, self.game.challenge.stage)):
            move = route.move
        if self.mode is PAUSED:
            tiles.draw_board(frame, Board.of(board.size, [PLAIN] * board.size.cells))
        else:
            pose = self.app.pose(self.game, board, self.game.won)
            tiles.draw_board(frame, board, move, step, pose)
        tip = phrases(
            "plain", "To hover, first point at the blank." if self.hover_is_waiting else ""
        )
        self.write(frame, [*self.paragraphs(frame), (USEFUL, tip)], self.footer())

    # The words

    def paragraphs(self, frame: Frame) -> list[Paragraph]:
        raise NotImplementedError

    def footer(self) -> Sequence[str]:
        if self.mode is PLAYING:
            settings = self.app.settings
            slides = "Arrows" if settings.keys == "udlr" else settings.keys.upper()
            return [f"{slides} slide", "Z undo", f"{settings.hint_key} hint", "E coach", "N new"]
        others = {PAUSED: ["P play"], AUTOPLAY: ["Any key stops"]}
        return others.get(self.mode, self.footer_after_win)

    def status(self, task: str = "") -> list[Paragraph]:
        """Return the status lines of a game in progress. `task` shows unless there is a message."""
        game, settings = self.game, self.app.settings
        figures = [*phrases("bold", self.counters()), *seed_and_depth(game.challenge)]
        if self.mode is PAUSED:
            paused = phrases("plain", "Paused. Press P to play on.", self.message)
            return [(VITAL, figures), (VITAL, paused)]
        if self.source.shows_coach:  # The aim is what to read first, so nothing else is bold.
            how_to_ask = f"Find the way yourself. Stuck? {settings.hint_key} shows a move."
            return [(NICE, [(text, "dim") for text, _ in figures]), *self.coaching(how_to_ask)]
        if self.shows_hint:
            hint = hint_text(self.app.solver, game.board, game.challenge.stage, settings.invert)
            return [(VITAL, figures), (VITAL, hint)]
        # Even an empty message keeps its row, so that the lines below it stay put.
        return [(VITAL, figures), (VITAL, [(self.message or task, "plain")])]

    def counters(self) -> str:
        time = words.clock(self.game.clock.read())
        return f"Moves {self.game.count}   {time}" if self.app.settings.clock else ""

    def coaching(self, how_to_ask: str) -> list[Paragraph]:
        """Return the aim; the move, or how to ask for it; and a remark, or else the legend."""
        coach = self.source.coach
        if coach.step is None:
            return [(VITAL, [(self.message or words.ALL_HOME, "plain")])]
        advice = advise(coach.step, coach.level, self.app.settings.invert)
        remark = self.message or (coach.slip and f"{coach.slip} Z takes it back.")
        # In a small window, a remark may push out everything but the move.
        paragraphs: list[Paragraph] = [(USEFUL if remark else VITAL, [(advice.aim, "bold")])]
        if coach.level is Level.AIM_ONLY:
            paragraphs.append((NICE, phrases("plain", how_to_ask)))
        else:
            paragraphs.append((NICE if remark else USEFUL, [(advice.purpose, "plain")]))
            paragraphs.append((VITAL, [(advice.move, "plain")]))
        if remark:
            return [*paragraphs, (VITAL, [(remark, "plain")])]
        return [*paragraphs, (NICE, [(_legend(coach.step, coach.level), "dim")])]


class Autoplay:
    """Makes the moves for G: those of `script`, or without a script, the solver's."""

    def __init__(
        self, game: Game, solver: BackgroundSolver, script: list[Direction] | None
    ) -> None:
        self.game = game
        self.solver = solver
        self.script = deque(script) if script else None
        self.pace = MOVE_SECONDS if script else None  # None while G waits for the solver
        self.last_move = game.clock.now()

    @property
    def needs_solver(self) -> bool:
        """In a drill, the route gets shorter once a disturbed earlier line is restored."""
        return self.script is None and (self.pace is None or self.game.challenge.stage is not None)

    def advance(self, slide: Callable[[Direction], None]) -> bool:
        """Make the moves that are due, and return whether more will follow."""
        now = self.game.clock.now()
        while not self._is_over():
            move = self.script[0] if self.script else self._solvers_move(now)
            if move is None:
                return not self.solver.failure
            if self.pace is None or now < self.last_move + self.pace:
                return True
            # After a stall, go on from now, and do not make up for the lost time.
            self.last_move = max(self.last_move + self.pace, now - MOVE_SECONDS / 2)
            slide(self.script.popleft() if self.script else move)
        return False

    def _is_over(self) -> bool:
        return self.game.is_done or (self.script is not None and not self.script)

    def _solvers_move(self, now: float) -> Direction | None:
        """Return the route's next move, and set the pace once the wait for the solver is over."""
        question = self.game.board, self.game.challenge.stage
        route = self.solver.route(*question)
        if route is None:
            self.last_move, self.pace = now, None
            return None
        is_drill = self.game.challenge.stage is not None  # A stage's search has only one answer.
        is_final = route.proven or is_drill or self.solver.has_finished(question)
        if self.pace is None and (is_final or now >= self.last_move + HEAD_START_SECONDS):
            self.pace = min(MOVE_SECONDS, MOST_AUTOPLAY_SECONDS / route.length)
        return route.move


def seed_and_depth(challenge: Challenge) -> list[Phrase]:
    values = {"Seed": challenge.seed, "Depth": challenge.depth}
    return [(f"{name} {value}", "dim") for name, value in values.items() if value is not None]


def hint_text(
    solver: BackgroundSolver, board: Board, stage: Stage | None = None, invert: bool = False
) -> list[Phrase]:
    route = solver.route(board, stage)
    if route is None:
        return waiting_text(solver, board.size)
    if route.move is None:
        return [(words.ALL_HOME, "plain")]
    return [(words.hint(board, route.move, route.length, route.proven, invert), "plain")]


def waiting_text(solver: BackgroundSolver, size: Size) -> list[Phrase]:
    """Say why the solver has no answer yet."""
    if solver.failure:
        return [(f"The solver failed: {solver.failure}", "plain")]
    if (done := solver.built.get(size, 1)) < 1:
        return phrases("plain", words.building(size), words.progress(done))
    return [("Thinking...", "dim")]


def _legend(step: Step, level: Level) -> str:
    tile, *others = step.targets
    sentences = [f"The box is where {'they' if others else tile} must go."]
    if level is Level.SHOWN and len(step.blanks_way()) > 2:
        sentences.append("The blank walks the trail.")
    elif len(step.free) < step.start.size.cells:
        sentences.append("Faded tiles stay put.")
    return " ".join(sentences)
