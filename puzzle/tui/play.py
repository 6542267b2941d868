"""What the player can do in a game, and the state that follows. Nothing here draws."""

from collections.abc import Callable
from math import inf

from puzzle.board import Direction, Size
from puzzle.coach.advice import why_blocked
from puzzle.coach.coach import Coach
from puzzle.deal import deal
from puzzle.game import Challenge, Game
from puzzle.records.session import Session
from puzzle.solver.background import BackgroundSolver, Question
from puzzle.text import words
from puzzle.tui.autoplay import Autoplay
from puzzle.tui.bindings import Mode
from puzzle.tui.drawing import layout
from puzzle.tui.drawing.frame import Window
from puzzle.tui.notices import Notices
from puzzle.tui.terminal.keys import Controls

POLL_SECONDS = 0.015  # between looks at a busy solver
NOTICE_POLL_SECONDS = 0.25  # between looks at whether a notice has had its time


class Play:
    """game_keys.py binds the actions here to keys, and game_screen.py shows the result."""

    def __init__(
        self,
        session: Session,
        controls: Controls,
        first_deal: Callable[[], Challenge] | None,
        depth: int | None = None,
        shows_coach: bool = False,
    ) -> None:
        """Without a first deal to wait for, the session's game starts at once."""
        self.session = session
        self.controls = controls
        self.first_deal = first_deal
        self.depth = depth  # of every later deal
        self.chosen_mode = Mode.OPENING if first_deal else Mode.PLAYING
        self.window = Window(80, 24)
        self.coach = Coach(session.game, session.progress)
        self.solver = BackgroundSolver()
        self.autoplay: Autoplay | None = None
        self.notices = Notices()
        self.shows_coach = shows_coach
        self.shows_figures = True
        self.shows_hint = False  # until the next key
        self.message = ""  # likewise

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def mode(self) -> Mode:
        """The one that the player chose, unless the window or a win overrules it."""
        if not layout.fits(self.window, self.game.start.size):
            return Mode.CRAMPED
        return Mode.WON if self.game.won else self.chosen_mode

    @property
    def is_underway(self) -> bool:
        return self.mode in (Mode.PLAYING, Mode.AUTOPLAY)

    # Moves

    def slide(self, move: Direction) -> None:
        if self.game.slide(move):
            self._moved()
        elif self.shows_coach:
            self.say(f"{words.INVALID_MOVE} {why_blocked(move, self.controls.invert)}")
        else:
            self.say(words.INVALID_MOVE)

    def slide_cell(self, cell: int) -> bool:
        has_moved = self.game.slide_cell(cell)
        if has_moved:
            self._moved()
        return has_moved

    def undo(self) -> None:
        if self.session.replaced:
            self._bring_back(self.session.replaced)
        elif not self.game.undo():
            self.say(words.NOTHING_TO_UNDO)

    def redo(self) -> None:
        if self.game.redo():
            self._moved()
        else:
            self.say("Nothing to redo.")

    def _moved(self) -> None:
        self.message = ""
        self.session.settle()
        if self.shows_coach:  # `note_coaching` misses a move by hovering, and a win in one key.
            self.session.note_help(self.game.challenge)

    # Other games

    def begin(self) -> None:
        assert self.first_deal
        self.start_game(self.first_deal())

    def new(self, size: Size | None = None) -> None:
        self.start_game(deal(size or self.game.start.size, depth=self.depth))

    def retry(self) -> None:
        if self.game.started:
            self.start_game(self.game.challenge)

    def take_offer(self) -> None:
        self.session.take_offer()
        self.play_on()

    def new_if_it_fits(self, size: Size) -> None:
        if layout.fits(self.window, size):
            self.new(size)

    def bring_back_if_it_fits(self) -> None:
        game = self.session.replaced
        if game and layout.fits(self.window, game.start.size):
            self._bring_back(game)

    def start_game(self, challenge: Challenge) -> None:
        was_dealt = self.chosen_mode is not Mode.OPENING
        self.session.replace(Game(challenge, self.game.clock.now), keep=was_dealt)
        self.play_on()
        if self.session.replaced_is_unfinished:
            self.say("Z brings the last game back.")

    def _bring_back(self, game: Game) -> None:
        self.session.switch_to(game)
        self.play_on()

    # Help, and what is shown

    def hint(self) -> None:
        self.shows_hint = True
        self.session.note_help(self.game.challenge)

    def play_out(self) -> None:
        """The rest of the coach's step, or else the whole solution."""
        self.update_coach()
        step = self.coach.step if self.shows_coach else None
        self.autoplay = Autoplay(self.game, self.solver, self.slide, step.moves if step else None)
        self.chosen_mode = Mode.AUTOPLAY
        self.shows_hint = not self.shows_coach
        self.session.note_help(self.game.challenge)

    def toggle_coach(self) -> None:
        self.shows_coach = not self.shows_coach
        self.coach.pick_up()

    def note_coaching(self) -> None:
        """The coach is help once a game has moves. Before the first move, E may be a slip."""
        if self.shows_coach and self.game.started and not self.game.won:
            self.session.note_help(self.game.challenge)

    def toggle_figures(self) -> None:
        self.shows_figures = not self.shows_figures

    def toggle_pause(self) -> None:
        self.chosen_mode = Mode.PLAYING if self.chosen_mode is Mode.PAUSED else Mode.PAUSED

    def play_on(self) -> None:
        self.chosen_mode = Mode.PLAYING

    def say(self, message: str) -> None:
        self.message = message

    # Keeping up

    def update_clock(self) -> None:
        self.game.clock.run(self.is_underway and self.game.started)

    def update_coach(self) -> None:
        if self.coach.game is not self.game:
            self.coach = Coach(self.game, self.session.progress)
        if self.shows_coach:
            self.session.uses_progress = True
            self.coach.catch_up()

    def catch_up(self) -> None:
        if self.autoplay and self.mode is Mode.AUTOPLAY and not self.autoplay.advance():
            self.play_on()
        self.update_clock()
        self.update_coach()

    def tick(self) -> float:
        """Return the seconds until the next frame is due.

        A tick follows the save, which also loads the progress that the coach's level depends on.
        """
        if self.shows_coach and self.is_underway:
            self.coach.choose_level(is_asked=self.shows_hint or self.mode is Mode.AUTOPLAY)
        self.solver.study(self._questions())
        # We ask before the frame is drawn, so that the solver's last answer always gets one.
        is_busy = self.solver.busy or self.mode is Mode.AUTOPLAY
        clock = self.game.clock
        self.notices.update(self.session, self.solver.warning, clock.now())
        if is_busy:
            return POLL_SECONDS
        if self.notices.text:
            return NOTICE_POLL_SECONDS
        return 1 - clock.read() % 1000 / 1000 if clock.running else inf

    def _questions(self) -> list[Question]:
        stage = self.game.challenge.stage
        if self.mode is Mode.WON:  # The win shows the shortest length from the start.
            return [(self.game.start, stage)]
        if self.autoplay and self.mode is Mode.AUTOPLAY:
            needs_route = self.autoplay.needs_route
        else:
            needs_route = self.shows_hint and not self.shows_coach
        return [(self.game.board, stage)] if needs_route else []
