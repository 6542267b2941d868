"""The help: a few sentences and another screen's keys, and then perhaps some pages of terms."""

from collections.abc import Callable, Mapping, Sequence
from itertools import zip_longest

from puzzle.coach.advice import METHOD
from puzzle.tui.app import ANY_OTHER, Binding, Screen
from puzzle.tui.drawing.frame import WIDE_WINDOW, Frame, Phrase, flush_left

Page = list[list[Phrase]]  # the phrases of each row
Terms = Mapping[str, Mapping[str, str]]  # by a page's title, its names and what each means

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
        lines = [*pages[self.page], [], [(footer, "dim")]]
        for row, line in enumerate(lines, (frame.rows - len(lines)) // 2):
            frame.line(row, line)

    def _pages(self, frame: Frame) -> list[Page]:
        room = frame.rows - 2
        sentences = flush_left(self.sentences, min(frame.columns, WIDE_WINDOW))
        intro: Page = [[(line, "plain")] for lines in sentences for line in lines]
        keys = self._keys(frame)
        parts = [[*intro, [], *keys]] if len(intro) + len(keys) < room else [intro, keys]
        parts += [_terms(frame, title, meanings) for title, meanings in self.terms.items()]
        return [part[first : first + room] for part in parts for first in range(0, len(part), room)]

    def _keys(self, frame: Frame) -> Page:
        """List each key with its help, or in a narrow window, with its one word."""
        left = max(len(binding.label) for binding in self.listed)
        right = max(len(binding.help) for binding in self.listed)
        rows = [
            [(binding.label.rjust(left), "bold"), (binding.help.ljust(right), "plain")]
            for binding in self.listed
        ]
        if frame.width(rows[0]) <= frame.columns:
            return rows
        return frame.flow([(f"{binding.label} {binding.word}", "key") for binding in self.listed])


def _terms(frame: Frame, title: str, meanings: Mapping[str, str]) -> Page:
    """List each meaning beside its name, or in a narrow window, under its name."""
    texts = flush_left(list(meanings.values()), WIDE_WINDOW - 8 if frame.is_wide else frame.columns)
    rows: Page = [[(title, "bold")]]
    for name, lines in zip(meanings, texts, strict=True):
        if frame.is_wide:
            rows.append([])
            for label, line in zip_longest([name], lines, fillvalue=""):
                rows.append([(f"{label:5}", "bold"), (line, "plain")])
        else:
            rows += [[(name.ljust(len(lines[0])), "bold")], *([(line, "plain")] for line in lines)]
    return rows
