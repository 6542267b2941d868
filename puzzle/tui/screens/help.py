"""The help: a few sentences and another screen's keys, and then perhaps some pages of terms."""

from collections.abc import Callable, Mapping, Sequence

from puzzle.coach.advice import METHOD
from puzzle.tui.app import ANY_OTHER, Binding, Screen
from puzzle.tui.drawing.frame import Frame, Line, key_line, width, wrap

Page = list[Line]
Terms = Mapping[str, Mapping[str, str]]  # by a page's title, its names and what each means

WIDEST_PAGE = 76  # columns
HOW_TO_SOLVE: Terms = {"How to solve it": METHOD}


def help_and_quit(
    screen: Screen,
    sentences: Sequence[str],
    when: Callable[[], bool] = lambda: True,
    terms: Terms | None = None,
) -> list[Binding]:
    """Return the rows for ? and Q in a screen's table of keys. The app itself acts on Q."""

    def open_help() -> None:
        screen.app.open(HelpScreen(screen, sentences, terms or {}))

    return [
        Binding({"?": open_help}, "?", "help", "This help", when),
        Binding({}, "Q", "quit", "Quit"),
    ]


class HelpScreen(Screen):
    def __init__(self, subject: Screen, sentences: Sequence[str], terms: Terms) -> None:
        super().__init__(subject.app)
        self.sentences = sentences
        self.listed = [binding for binding in subject.bindings if binding.label]
        self.terms = terms
        self.page = 0
        self.bindings = [Binding({" ": self.turn, "?": self.turn, ANY_OTHER: self.app.back})]

    def turn(self) -> None:
        self.page += 1
        if self.page >= len(self._pages(self.app.frame)):
            self.app.back()

    def draw(self, frame: Frame) -> None:
        pages = self._pages(frame)
        self.page = min(self.page, len(pages) - 1)  # A window that has grown needs fewer pages.
        is_last = self.page == len(pages) - 1
        footer = "Press any key to go back" if is_last else "Space for more, Esc to go back"
        page = pages[self.page]
        top = (frame.rows - len(page) - 2) // 2
        left = (frame.columns - max(map(width, page))) // 2
        for row, line in enumerate(page, top):
            frame.line(row, left, line)
        frame.centre(top + len(page) + 1, [(footer, "dim")])

    def _pages(self, frame: Frame) -> list[Page]:
        room, columns = frame.rows - 2, min(frame.columns, WIDEST_PAGE)
        intro: Page = [[(line, "plain")] for text in self.sentences for line in wrap(text, columns)]
        keys = self._keys(frame)
        parts = [[*intro, [], *keys]] if len(intro) + len(keys) < room else [intro, keys]
        parts += [_terms(title, meanings, columns) for title, meanings in self.terms.items()]
        return [part[first : first + room] for part in parts for first in range(0, len(part), room)]

    def _keys(self, frame: Frame) -> Page:
        """List each key with its help, or in a narrow window, with its one word."""
        indent = max(len(binding.label) for binding in self.listed)
        rows: Page = [
            [(binding.label.rjust(indent), "bold"), (f"   {binding.help}", "plain")]
            for binding in self.listed
        ]
        if max(map(width, rows)) <= frame.columns:
            return rows
        return frame.flow([key_line(binding.label, binding.word) for binding in self.listed])


def _terms(title: str, meanings: Mapping[str, str], columns: int) -> Page:
    """List each meaning beside its name."""
    indent = max(map(len, meanings)) + 2
    rows: Page = [[(title, "bold")]]
    for name, meaning in meanings.items():
        rows.append([])
        for number, line in enumerate(wrap(meaning, columns - indent)):
            rows.append([(("" if number else name).ljust(indent), "bold"), (line, "plain")])
    return rows
