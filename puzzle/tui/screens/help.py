"""The help: a few sentences about another screen, its keys, the method and the figures."""

from collections.abc import Mapping

from puzzle.coach.advice import METHOD
from puzzle.tui.app import ANY_OTHER, CLICK, Actions, App, Screen
from puzzle.tui.drawing import layout
from puzzle.tui.drawing.frame import VITAL, Frame, Line, wrap
from puzzle.tui.screens.play import ABOUT_MARKS
from puzzle.tui.terminal.keys import HOME

WIDEST_PAGE = 76  # columns
OTHER_ROWS = 2  # for the title and the footer

# A key has one meaning, on whichever screen it acts. These are each key's label and meaning.
KEYS = {
    "z": ("Z, Y", "Undo and redo. Z also takes back a stray N, B or digit"),
    "h": ("H, Tab", "Hint: show the next move"),
    "g": ("G", "Watch the solution, or with the coach on, its step"),
    "e": ("E", "Explain: the coach, on or off"),
    "b": ("B", "Back to the start of this board or stage, to play it"),
    "n": ("N", "A new board"),
    "9": ("2-9", "A new game of that size"),  # not "2", which is also the number of a lesson
    " ": ("Space, Enter", "Go on to the next board or page, select, or play a review"),
    "c": ("C", "Continue the unfinished game that is offered"),
    "p": ("P", "Pause, or play on"),
    "t": ("T", "Hide or show the clock, the count and your times"),
    "v": ("V", "Review the game, after a win"),
    HOME: ("Home, End", "Jump in the list. Page Up, Page Down and the wheel work too"),
}
COMMON_KEYS = {
    "M": "The menu: levels, daily, lessons, drills, records and settings",
    "Esc": "Back one screen",
    "Q": "Quit. A game is saved at every move",
}
FIGURES = {
    "Stars": "One for solving a board, two for doing so without help, and three for par as well.",
    "Par": "The coach's count of moves for the board. People can beat it, unlike the shortest. "
    "In a level, par is the shortest.",
    "ao5": "The average of your last five attempts, without the best and the worst. "
    "ao12 is the same for twelve.",
    "DNF": "Did not finish: after a warning, you took help, or moved in another game of that size. "
    "It counts as the worst time, unless you go back and win unaided.",
}


class HelpScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.subject = app.screen
        self.page = 0

    def actions(self) -> Actions:
        return {" ": self.turn, ANY_OTHER: self.app.back}

    def turn(self) -> None:
        self.page += 1
        if self.page >= len(self._pages(self.app.frame)):
            self.app.back()

    def draw(self, frame: Frame) -> None:
        pages = self._pages(frame)
        self.page = min(self.page, len(pages) - 1)  # A window that has grown needs fewer pages.
        title, lines = pages[self.page]
        heading: Line = [(title, "bold"), (f"   page {self.page + 1} of {len(pages)}", "dim")]
        more = ["Space more"] if self.page < len(pages) - 1 else []
        frame.text([(VITAL, [heading]), (VITAL, lines)], ["Esc back", *more])

    def _pages(self, frame: Frame) -> list[tuple[str, list[Line]]]:
        """Lay the frame out, and return each page's title and lines."""
        layout.lay_out_words(frame, WIDEST_PAGE)
        room, columns = len(frame.panel.rows) - OTHER_ROWS, len(frame.panel.columns)
        sentences = (line for text in self.subject.introduction for line in wrap(text, columns))
        introduction: list[Line] = [[(line, "plain")] for line in sentences]
        parts = {
            "Help": [*introduction, [], *_terms(self._keys(), columns)],
            "How to solve it": _terms(METHOD | {"Coach": ABOUT_MARKS}, columns, is_spaced=True),
            "Your figures": _terms(FIGURES, columns, is_spaced=True),
        }
        return [
            (title, lines[first : first + room])
            for title, lines in parts.items()
            for first in range(0, len(lines), room)
        ]

    def _keys(self) -> dict[str, str]:
        settings, keys = self.app.settings, self.subject.keys()
        arrows = f"Arrows, {settings.keys.upper()}"
        meanings = {}
        if CLICK in keys:
            pointer = "Hover" if settings.hover else "Click"
            slide = "Move the blank" if settings.invert else "Slide a tile into the blank (*)"
            meanings = {arrows: slide, pointer: "Slide a tile, and those between it and the blank"}
        elif "up" in keys:
            meanings = {arrows: "Up and Down choose; Left and Right change a value, or step"}
        listed = KEYS | ({"h": ("Tab", KEYS["h"][1])} if settings.hint_key == "Tab" else {})
        return meanings | dict(row for key, row in listed.items() if key in keys) | COMMON_KEYS


def _terms(meanings: Mapping[str, str], columns: int, is_spaced: bool = False) -> list[Line]:
    """List each meaning beside its name."""
    indent = max(map(len, meanings)) + 2
    rows: list[Line] = []
    for name, meaning in meanings.items():
        if is_spaced and rows:
            rows.append([])
        for number, line in enumerate(wrap(meaning, columns - indent)):
            rows.append([(("" if number else name).ljust(indent), "bold"), (line, "plain")])
    return rows
