"""The running program: the `App`, the base class of its screens, and their key bindings.

The way of a key:

1. `Terminal.read` turns raw input into events (terminal/keys.py).
2. `App.handle` gives each event to the screen on top of the stack.
3. The screen's `press` runs the action that its table of `Binding`s has for that key. In a game,
   the action is `PlayScreen.slide` (screens/play.py), which calls `Game.slide`.
4. Once all waiting keys are handled, `App.next_frame` lets the screen queue its game, and saves
   the queue (records/session.py).
5. Only then does the screen draw a `Frame`, which the terminal shows.

To add a screen, subclass `Screen` in a new file under screens/, and give an existing screen a
binding that passes the new one to `App.open`.
"""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable, Mapping
from contextlib import closing
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from puzzle.board import Board
from puzzle.records.session import Session
from puzzle.solver.background import BackgroundSolver
from puzzle.text import words
from puzzle.text.output import warn
from puzzle.tui.drawing.frame import Frame, Window
from puzzle.tui.drawing.motion import SLIDE_SECONDS, STILL, Motion, Pose
from puzzle.tui.terminal.keys import RESIZE, SUSPEND, Event, Pointer

if TYPE_CHECKING:  # The real module needs curses, and tests run the app without it.
    from puzzle.tui.terminal.base import Terminal

RETRY_SECONDS = 0.25  # between attempts to use a store that has failed
POLL_SECONDS = 0.015  # between frames while the solver works
NOTICE_SECONDS = 8

CLICK, ANY_OTHER = "click", "any other key"  # A binding may name these as if they were keys.


class Binding(NamedTuple):
    """A row in a screen's table of keys. The table also supplies the footer and the help."""

    actions: Mapping[str, Callable[[], None]]  # by key, as terminal/keys.py names them
    label: str = ""  # "H, Tab". The help leaves out a binding that has no label.
    word: str = ""  # "hint", which the footer shows, and by which `Screen.footer` finds this row
    help: str = ""  # "Hint: the best move known"
    when: Callable[[], bool] = lambda: True  # whether the keys act just now
    footer_label: str = ""  # by default, the label up to its first comma


class Screen:
    """A subclass sets `bindings` and implements `draw`. The other methods are optional hooks.

    Most screens bind "escape" to `app.back`, add `help_and_quit` (screens/help.py), and end their
    `draw` with `frame.text(paragraphs, self.footer("back"))`.
    """

    bindings: list[Binding]
    takes_keys_when_too_small = False  # If it does, its bindings must check `fits` themselves.

    def __init__(self, app: App) -> None:
        self.app = app

    def window_needed(self) -> Window:
        """In a smaller window, the app asks for this size instead of calling `draw`."""
        return Window(50, 16)

    @property
    def fits(self) -> bool:
        return self.app.frame.window.holds(self.window_needed())

    def press(self, event: Event) -> None:
        """Run the first active binding that has the key, or else the first with ANY_OTHER."""
        for key in CLICK if isinstance(event, Pointer) else event, ANY_OTHER:
            for binding in self.bindings:
                if key in binding.actions and binding.when():
                    binding.actions[key]()
                    return

    def footer(self, *footer_words: str) -> list[str]:
        """Return entries such as "Z undo" for these words, help and quit, if they have bindings."""
        by_word = {binding.word: binding for binding in reversed(self.bindings)}
        shown = [by_word[word] for word in (*footer_words, "help", "quit") if word in by_word]
        return [f"{each.footer_label or each.label.split(',')[0]} {each.word}" for each in shown]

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

    def on_return(self) -> None:
        """The screen above this one has closed."""


class App:
    """Owns what the screens share, and shows the screen on top of its stack."""

    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal
        self.settings = terminal.settings
        self.now = terminal.now
        self.session = Session(self.now)
        self.solver = BackgroundSolver()
        self.notices = Notices()
        self.motion = Motion()
        self.screens: list[Screen] = []
        self.frame = terminal.new_frame()  # the latest frame, which is what the player sees
        self.frame_due = -inf  # the time at which to draw again

    # The stack of screens

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def can_go_back(self) -> bool:
        return len(self.screens) > 1

    def open(self, screen: Screen) -> None:
        if self.screens:
            self.screen.on_hide()
        self.screens.append(screen)

    def replace(self, screen: Screen) -> None:
        self.screens.pop().on_hide()
        self.screens.append(screen)

    def back(self) -> None:
        self.screens.pop().on_hide()
        self.screen.on_return()

    # The loop

    def run(self, first: Screen) -> None:
        """Show a screen, and run until Q. The terminal is closed before the last save."""
        gc.freeze()  # Otherwise a key would now and then wait for a sweep of all the modules.
        self.open(first)
        try:
            with closing(self.terminal):
                self.next_frame()
                while self._read_keys():
                    if self.now() >= self.frame_due:
                        self.next_frame()
        finally:
            self.close()

    def _read_keys(self) -> bool:
        """Handle all the input that is waiting. Return False for Q, which quits everywhere."""
        if self.terminal.deliver_signals():
            self._suspend(whole_group=False)
        for event in self.terminal.read(timeout=self.frame_due - self.now()):
            if event == "q":
                return False
            if event == SUSPEND:
                self._suspend(whole_group=True)
                break  # The keys after Ctrl-Z were meant for the shell.
            self.handle(event)
        return True

    def handle(self, event: Event) -> None:
        screen = self.screen
        if isinstance(event, Pointer) and not event.pressed:
            if not screen.hover(event):
                return
        elif event == "escape" and self.can_go_back and not screen.fits:
            self.back()
        elif event != RESIZE and (screen.fits or screen.takes_keys_when_too_small):
            screen.press(event)
        self.motion.note_key(self.now())
        if self.screen is not screen:  # Until the new screen is drawn, a click hits no tile.
            self.frame.cells = []
        self.frame_due = -inf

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
        if self.session.error:
            seconds = min(seconds, RETRY_SECONDS)
        if screen.fits:
            screen.draw(self.frame)
        else:
            self.frame.ask_for(screen.window_needed(), "Esc goes back" if self.can_go_back else "")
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
            warn(f"{session.error} Your latest progress in learning was not saved.")


class Notices:
    """Shows each failure once, for a few seconds, or until the failure is over."""

    def __init__(self) -> None:
        self.text = ""
        self._until = 0.0
        self._known: list[str] = []

    def update(self, failures: list[object], now: float) -> None:
        current = [str(failure) for failure in failures if failure]
        if now >= self._until or self.text not in current:
            self.text = ""
        for text in current:
            if text not in self._known:
                self.text = text
                self._until = now + NOTICE_SECONDS
        self._known = current
