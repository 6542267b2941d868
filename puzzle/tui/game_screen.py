"""The screen of an ordinary game, from which the others open."""

from puzzle.text import words
from puzzle.tui import bindings, status
from puzzle.tui.game_keys import CONTINUE, game_bindings
from puzzle.tui.help import Help
from puzzle.tui.keys import Event
from puzzle.tui.play import Play
from puzzle.tui.play_screen import PlayScreen
from puzzle.tui.review_screen import ReviewScreen
from puzzle.tui.screen import Screen
from puzzle.tui.view import VITAL, Paragraph

INTRODUCTION = [
    words.GOAL,
    "The colours show the order: first the tiles coloured like 1, and so on.",
    "✓ is a tile in its place, and an arrow is the one to slide next.",
    "New to this? Press E in the game, and the coach teaches you how:",
    "the tile in (brackets) travels to the box, and faded tiles stay put.",
]


class GameScreen(PlayScreen):
    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self.bindings = game_bindings(play, self.click, self.open_review, self.open_help)

    def press(self, event: Event) -> Screen:
        return super().press(CONTINUE if event == "c" and self.play.session.offered else event)

    def paragraphs(self) -> list[Paragraph]:
        play = self.play
        paragraphs = status.paragraphs(play)
        if play.session.offered and bindings.find_action(self.bindings, play.mode, CONTINUE):
            paragraphs.append((VITAL, status.offer(play.session.offered)))
        return paragraphs

    def open_review(self) -> Screen:
        return ReviewScreen(self.play.game, self.play.solver, back=self)

    def open_help(self) -> Screen:
        return Help(INTRODUCTION, self.bindings, back=self, with_method=True)
