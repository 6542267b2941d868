"""A board in play: this passes keys and the pointer to a Play, and draws it."""

from puzzle.coach.advice import Level
from puzzle.text import words
from puzzle.tui import bindings
from puzzle.tui.bindings import Binding, Mode
from puzzle.tui.drawing import layout, tiles
from puzzle.tui.drawing.frame import VITAL, Frame, Paragraph
from puzzle.tui.game_keys import CLICK
from puzzle.tui.play import Play
from puzzle.tui.screen import Screen
from puzzle.tui.terminal.keys import Event, Pointer


class PlayScreen(Screen):
    """A game, a lesson and a drill each add their own keys, and their own text."""

    bindings: list[Binding]

    def __init__(self, play: Play) -> None:
        self.play = play
        self.pointed: int | None = None  # the cell under the pointer

    # Input

    def press(self, event: Event) -> Screen:
        play = self.play
        if isinstance(event, Pointer):
            self.point(event)
        key = CLICK if isinstance(event, Pointer) else event
        play.message = ""
        play.shows_hint = False
        following = bindings.press(self.bindings, play.mode, key)
        play.note_coaching()
        play.update_clock()
        if following:
            self.suspend()
        return following or self

    def hover(self, pointer: Pointer) -> bool:
        """Moving onto a tile slides it, unless Ctrl or a button is held. Nothing else happens."""
        before = self.pointed
        self.point(pointer)
        if self.pointed is None or self.pointed == before or pointer.is_held:
            return False
        may_slide = self.play.controls.hover and self.play.mode is Mode.PLAYING
        return may_slide and self.play.slide_cell(self.pointed)

    def point(self, pointer: Pointer) -> None:
        """Within a burst of input, the last frame may show a board of another size."""
        is_drawn = len(self.frame.cells) == self.play.game.start.size.cells
        self.pointed = self.frame.cell_at(pointer.row, pointer.column) if is_drawn else None

    def click(self) -> None:
        if self.pointed is not None and not self.play.slide_cell(self.pointed):
            self.play.say(words.INVALID_MOVE)

    # Frames

    def catch_up(self) -> None:
        self.play.window = self.frame.window
        self.play.catch_up()

    def tick(self) -> float:
        return self.play.tick()

    def suspend(self) -> None:
        self.play.game.clock.run(False)
        self.play.session.sync()

    def draw(self, frame: Frame) -> None:
        play = self.play
        mode = play.mode
        self.draw_board(frame, hidden=mode is Mode.PAUSED)
        paragraphs = self.paragraphs()
        if play.notices.text:
            paragraphs.append((VITAL, [(play.notices.text, "bold")]))
        frame.text(paragraphs, bindings.footer(self.bindings, mode))

    def paragraphs(self) -> list[Paragraph]:
        """The text under the board."""
        raise NotImplementedError

    def draw_board(self, frame: Frame, hidden: bool) -> None:
        play = self.play
        board = play.game.visible_board
        move = step = None
        if play.shows_coach:
            step = play.coach.step if play.is_underway else None
            move = step.moves[0] if step and play.coach.level is Level.SHOWN else None
        elif play.shows_hint and (route := play.solver.route(board, play.game.challenge.stage)):
            move = route.move
        text_rows = layout.rows_for_coach(frame) if play.shows_coach else layout.TEXT_ROWS
        tiles.draw_board(frame, board, move, step, hidden, text_rows)
