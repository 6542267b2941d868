"""The running program: the `App`, and the base class of its screens.

The way of a key:

1. `Terminal.read` turns raw input into events (terminal/keys.py).
2. `App.handle` acts on the keys that work everywhere: M, ?, Esc and Q. It gives any other event to
   the screen on top of the stack.
3. The screen's `press` runs what its `actions` have for that key. In a game, the action is
   `PlayScreen.slide` (screens/play.py), which calls `Game.slide`.
4. Once all waiting keys are handled, `App.next_frame` lets the screen queue its game, and saves
   the queue (records/session.py).
5. Only then does the screen draw a `Frame`, which the terminal shows.

The game's screen is always at the bottom of the stack, so that the menu can lead to a game.
"""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import closing
from math import inf
from typing import TYPE_CHECKING

from puzzle.board import Board, Size
from puzzle.practice.source import FreePlay
from puzzle.records.rows import Wanted
from puzzle.records.session import Session
from puzzle.solver.background import BackgroundSolver
from puzzle.text import words
from puzzle.text.output import warn
from puzzle.tui.drawing.frame import VITAL, Frame, Paragraph, Window, phrases
from puzzle.tui.drawing.layout import ask_for
from puzzle.tui.drawing.motion import SLIDE_SECONDS, STILL, Motion, Pose
from puzzle.tui.terminal.keys import RESIZE, SUSPEND, WHEEL, Event, Pointer

if TYPE_CHECKING:  # The real module needs curses, and tests run the app without it.
    from puzzle.tui.terminal.base import Terminal

RETRY_SECONDS = 0.25  # between attempts to use a store that has failed
POLL_SECONDS = 0.015  # between frames while the solver works
NOTICE_SECONDS = 8

CLICK, ANY_OTHER = "click", "any other key"  # A screen may name these as if they were keys.

Actions = dict[str, Callable[[], None]]  # by key, as `Settings.meaning_of` names them


class Screen:
    """A subclass implements `actions` and `draw`. The other methods are optional hooks."""

    introduction: Sequence[str] = ()  # The help opens with these sentences.
    takes_keys_when_too_small = False  # If True, `actions` must check `fits` itself.
    is_first = False  # If True, Esc does not lead back from this screen.
    size: Size | None = None  # Above a 4x4 drill or review, the menu leads to the 4x4 records.

    def __init__(self, app: App) -> None:
        self.app = app

    def window_needed(self) -> Window:
        """In a smaller window, the app asks for this size instead of calling `draw`."""
        return Window(50, 16)

    @property
    def fits(self) -> bool:
        return self.app.frame.window.holds(self.window_needed())

    def actions(self) -> Actions:
        """Return what the keys do just now. A key has one meaning, which help.py gives."""
        raise NotImplementedError

    def keys(self) -> Collection[str]:
        """Return the keys for the help to list."""
        return self.actions().keys()

    def meaning_of(self, key: str) -> str:
        return self.app.settings.meaning_of(key)

    def press(self, event: Event) -> None:
        actions = self.actions()
        key = CLICK if isinstance(event, Pointer) else event
        if action := actions.get(key, actions.get(ANY_OTHER)):
            action()

    def write(self, frame: Frame, paragraphs: list[Paragraph], keys: Sequence[str]) -> None:
        """End a `draw`: write the paragraphs with any notice, and the footer with the way back."""
        notice = phrases("bold", self.app.notices.text)
        way_back = ["Esc back"] if self.app.can_go_back else []
        frame.text([*paragraphs, (VITAL, notice)], [*way_back, *keys])

    def hover(self, pointer: Pointer) -> bool:
        """Act on a motion of the pointer, and return whether that needs a new frame."""
        return False

    def before_save(self) -> None:
        """Make any changes that come with time and not with a key, and queue them for saving."""

    def before_draw(self) -> float:
        """Prepare the frame. Return the seconds after which the screen changes without a key."""
        return inf

    def draw(self, frame: Frame) -> None:
        raise NotImplementedError

    def on_hide(self) -> None:
        """The screen is about to be covered or closed, or the program to be suspended or end."""

    def on_play(self) -> None:
        """`App.play` has led back to this screen, where another game may have begun."""

    def on_quit(self) -> None:
        """For the game's screen: the terminal is closed after Q, so last words can be printed."""


class App:
    """Owns what the screens share, and shows the screen on top of its stack."""

    def __init__(
        self,
        terminal: Terminal,
        games: FreePlay,
        wanted: Wanted,
        common_screens: Mapping[str, type[Screen]],
    ) -> None:
        """`common_screens` maps a key to the screen that it opens from anywhere."""
        self.terminal = terminal
        self.games = games
        self.wanted = wanted  # what the flags ask of a game that is offered before the first deal
        self.common_screens = common_screens
        self.settings = terminal.settings
        self.now = terminal.now
        self.session = Session(self.now, games.progress)
        self.solver = BackgroundSolver()
        self.notices = Notices()
        self.motion = Motion()
        self.screens: list[Screen] = []
        self.frame = terminal.new_frame()  # the latest frame, which is what the player sees
        self.frame_due = -inf  # the time at which to draw again
        self.has_quit = False

    def choose_size(self, size: Size) -> None:
        """Set the size of the next deal, and remember it."""
        self.games.set_size(size)
        self.settings.choose("size", size)

    # The stack of screens

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def can_go_back(self) -> bool:
        return len(self.screens) > 1 and not self.screen.is_first

    def open(self, screen: Screen) -> None:
        """Drop any older screen of the same kind, so that the way back never goes in a circle."""
        if self.screens:
            self.screen.on_hide()
        self.screens = [each for each in self.screens if type(each) is not type(screen)]
        self.screens.append(screen)

    def back(self) -> None:
        self.screens.pop().on_hide()

    def replace(self, screen: Screen) -> None:
        self.back()
        self.open(screen)

    def play(self) -> None:
        """Go back to the game's screen."""
        while len(self.screens) > 1:
            self.back()
        self.screen.on_play()

    # The loop

    def run(self) -> None:
        """Run until Q. The terminal is closed before the last save."""
        gc.freeze()  # Otherwise a key would now and then wait for a sweep of all the modules.
        try:
            with closing(self.terminal):
                while not self.has_quit:
                    if self.now() >= self.frame_due:
                        self.next_frame()
                    self._read_keys()
        finally:
            self.close()
        self.screens[0].on_quit()

    def _read_keys(self) -> None:
        """Handle all the input that is waiting. Keys after Q or Ctrl-Z were meant for the shell."""
        if self.terminal.deliver_signals():
            self._suspend(whole_group=False)
        for event in self.terminal.read(timeout=self.frame_due - self.now()):
            if event == SUSPEND:
                self._suspend(whole_group=True)
                break
            self.handle(event)
            if self.has_quit:
                break

    def handle(self, event: Event) -> None:
        screen = self.screen
        if event in WHEEL and event not in screen.actions():  # The wheel is not "any key".
            return
        if not isinstance(event, Pointer):
            self._press(event)
        elif not event.pressed:
            if not screen.hover(event):
                return
        elif callable(target := self.frame.targets.get((event.row, event.column), event)):
            target()
        else:
            self._press(target)
        self.motion.note_key(self.now())
        if self.screen is not screen:  # Until the new screen is drawn, a click hits nothing.
            self.frame.cells, self.frame.targets = [], {}
        self.frame_due = -inf

    def _press(self, event: Event) -> None:
        screen = self.screen
        if event == "q":
            self.has_quit = True
        elif event == "escape" and self.can_go_back:
            self.back()
        elif isinstance(event, str) and (kind := self.common_screens.get(event)):
            if type(screen) is kind:
                self.back()
            else:
                self.open(kind(self))
        elif event != RESIZE and (screen.fits or screen.takes_keys_when_too_small):
            screen.press(screen.meaning_of(event) if isinstance(event, str) else event)

    @property
    def is_drawn(self) -> bool:
        """Whether the player has seen what the last key did. Several keys may come in one read."""
        return self.frame_due > -inf

    def next_frame(self) -> None:
        """Save first and draw second, so that a killed game keeps every move that was shown."""
        screen, began = self.screen, self.now()
        self.frame = self.terminal.new_frame()
        screen.before_save()
        self.session.save()
        seconds = screen.before_draw()
        # Checked before drawing, so that the solver's last answer always gets a frame.
        if self.solver.busy:
            seconds = min(seconds, POLL_SECONDS)
        failures = self.settings.notice, self.solver.warning, self.session.damage
        self.notices.update([*failures, self.session.error], self.now())
        if self.session.error or self.notices.text:
            seconds = min(seconds, RETRY_SECONDS)
        if screen.fits:
            screen.draw(self.frame)
        else:
            ask_for(self.frame, screen.window_needed(), self.can_go_back)
        drawn = self.now()
        self.terminal.show(self.frame)
        if self.now() > drawn + SLIDE_SECONDS:  # The terminal is behind, and has held the frame up.
            self.motion.note_lag(self.now())
        # Count from `began`, or a step of the motion that fell due during this frame would be lost.
        self.frame_due = min(drawn + seconds, self.motion.next_change(began))

    def pose(self, subject: object, board: Board, is_won: bool) -> Pose:
        """Return how far a board's picture has moved, for the frame that is being drawn."""
        if not self.settings.animation:
            return STILL
        return self.motion.pose(subject, board, is_won, self.now())

    def _suspend(self, whole_group: bool) -> None:
        self.screen.on_hide()
        self.session.save()  # The player may never come back from the shell.
        self.terminal.suspend(whole_group)
        self.frame_due = -inf

    def close(self) -> None:
        """Save for the last time, and print whatever could not be saved."""
        session = self.session
        self.screen.on_hide()
        lost = session.close()
        if session.damage:  # Repeat this warning, since its notice has left the screen.
            warn(session.damage)
        if lost:
            warn(f"{session.error} To keep what was not saved, copy this:")
            for game in lost:
                print(words.replay_command(game.start, game.moves), file=sys.stderr)
        elif session.has_unsaved_progress:
            loss = "Your latest progress in learning was not saved, and nor were any new stars."
            warn(f"{session.error} {loss}")
        elif session.error:
            warn(f"{session.error} Your moves are saved, but not your latest time or help.")


class Notices:
    """Shows each failure once, for a few seconds, or until the failure is over."""

    def __init__(self) -> None:
        self.text = ""
        self._began: dict[str, float] = {}  # the time at which each present failure was first seen

    def update(self, failures: list[object], now: float) -> None:
        self._began = {str(each): self._began.get(str(each), now) for each in failures if each}
        fresh = [text for text, time in self._began.items() if now < time + NOTICE_SECONDS]
        self.text = max(reversed(fresh), key=self._began.__getitem__, default="")
