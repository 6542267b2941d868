"""The help screen: a few sentences, and then a screen's keys."""

from collections.abc import Sequence

from puzzle.tui.bindings import Binding
from puzzle.tui.keys import Event
from puzzle.tui.screen import Screen
from puzzle.tui.view import Frame, Phrase

Page = list[list[Phrase]]  # the phrases of each row


class Help(Screen):
    """In a small window it has several pages."""

    def __init__(self, sentences: Sequence[str], bindings: Sequence[Binding], back: Screen) -> None:
        self.sentences = sentences
        self.bindings = [binding for binding in bindings if binding.label]
        self.back = back
        self.page = 0

    def press(self, event: Event) -> Screen:
        self.page += 1
        has_more = self.page < len(self.pages(self.frame))
        return self if has_more and event != "escape" else self.back

    def draw(self, frame: Frame) -> None:
        pages = self.pages(frame)
        self.page = min(self.page, len(pages) - 1)  # The window may have grown.
        footer = "Press any key " + ("to go back" if self.page == len(pages) - 1 else "for more")
        lines = [*pages[self.page], [], [(footer, "dim")]]
        top = max(frame.rows - len(lines), 0) // 2
        for row, line in enumerate(lines, top):
            frame.line(row, line)

    def pages(self, frame: Frame) -> list[Page]:
        room = max(frame.rows - 2, 1)
        intro = [line for text in self.sentences for line in frame.flow([(text, "plain")])]
        keys = self.keys(frame)
        if len(intro) + len(keys) < room:
            return [[*intro, [], *keys]]
        parts = (intro, keys)
        return [part[first : first + room] for part in parts for first in range(0, len(part), room)]

    def keys(self, frame: Frame) -> Page:
        """Two columns, or where those do not fit, one word for each key."""
        left = max(len(binding.label) for binding in self.bindings)
        right = max(len(binding.help) for binding in self.bindings)
        rows = [
            [(binding.label.rjust(left), "bold"), (binding.help.ljust(right), "plain")]
            for binding in self.bindings
        ]
        if frame.width(rows[0]) <= frame.columns:
            return rows
        return frame.flow([(f"{binding.label} {binding.word}", "key") for binding in self.bindings])
