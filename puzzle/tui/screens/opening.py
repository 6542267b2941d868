"""The menu as the first screen, when no flag has asked for a game."""

from collections.abc import Collection

from puzzle.tui.app import App
from puzzle.tui.drawing.first_frame import menu_heading
from puzzle.tui.drawing.frame import COMMON_KEYS, Frame, Line, Phrase
from puzzle.tui.screens import waiting
from puzzle.tui.screens.menu import Menu
from puzzle.tui.terminal.keys import Event


class OpeningMenu(Menu):
    """Lies on the game's screen, and hands that screen every key that a list has no use for."""

    is_first = takes_keys_when_too_small = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.game_screen = app.screen
        self.introduction = self.game_screen.introduction
        self.size_of_deals = app.games.size  # The menu that M opens can change `games.size` too.

    def keys(self) -> Collection[str]:
        return self.game_screen.keys()

    def meaning_of(self, key: str) -> str:
        """Every letter scrambles here, even a letter that is an arrow on other screens."""
        return key if key.isalpha() else super().meaning_of(key)

    def press(self, event: Event) -> None:
        if self.fits and event in self.actions():
            super().press(event)
        elif isinstance(event, str) and event != "escape":
            self.app.play()
            self.game_screen.press(event)

    def before_draw(self) -> float:
        """Look again for a game to continue, as the store may have been locked, or have changed."""
        had_game = self.game_to_continue is not None
        self.game_to_continue = waiting.game_to_continue(self.app)
        if self.index > 0:  # The choice stays on its entry when Continue comes or goes.
            self.index += (self.game_to_continue is not None) - had_game
        if self.size_of_deals != self.app.games.size:
            self.size = self.size_of_deals = self.app.games.size
        return super().before_draw()

    def heading(self, columns: int) -> list[Phrase | Line]:
        is_on_continue = self.game_to_continue and self.index == 0
        other_way = "Space or Enter continues" if is_on_continue else "or choose with the arrows"
        return [*menu_heading(self.app.frame), (other_way, "plain")]

    def draw(self, frame: Frame) -> None:
        frame.common_keys = [key for key in COMMON_KEYS if key != "M menu"]
        super().draw(frame)
