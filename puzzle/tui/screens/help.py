"""The help screen: a few sentences and a screen's keys, and then perhaps the method."""

from collections.abc import Sequence
from itertools import zip_longest

from puzzle.coach.advice import METHOD
from puzzle.tui.bindings import Binding
from puzzle.tui.drawing.frame import WIDE_WINDOW, Frame, Phrase, flush_left
from puzzle.tui.screen import Screen
from puzzle.tui.terminal.keys import Event

Page = list[list[Phrase]]  # the phrases of each row


class Help(Screen):
    """Space turns its pages, of which a small window has more. Any other key leaves it."""

    def __init__(
        self,
        sentences: Sequence[str],
        bindings: Sequence[Binding],
        back: Screen,
        with_method: bool = False,
    ) -> None:
        self.with_method = with_method
        self.sentences = sentences
        self.bindings = [binding for binding in bindings if binding.label]
        self.back = back
        self.page = 0

    def press(self, event: Event) -> Screen:
        self.page += 1
        has_more = self.page < len(self.pages(self.frame))
        return self if has_more and event in (" ", "?") else self.back

    def draw(self, frame: Frame) -> None:
        pages = self.pages(frame)
        self.page = min(self.page, len(pages) - 1)  # The window may have grown.
        is_last = self.page == len(pages) - 1
        footer = "Press any key to go back" if is_last else "Space for more, Esc to go back"
        lines = [*pages[self.page], [], [(footer, "dim")]]
        top = max(frame.rows - len(lines), 0) // 2
        for row, line in enumerate(lines, top):
            frame.line(row, line)

    def pages(self, frame: Frame) -> list[Page]:
        room = max(frame.rows - 2, 1)
        sentences = flush_left(self.sentences, min(frame.columns, WIDE_WINDOW))
        intro: Page = [[(line, "plain")] for lines in sentences for line in lines]
        keys = self.keys(frame)
        parts = [[*intro, [], *keys]] if len(intro) + len(keys) < room else [intro, keys]
        if self.with_method:
            parts.append(_method(frame))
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


def _method(frame: Frame) -> Page:
    """Each rule beside its name, or in a narrow window, under it."""
    is_wide = frame.columns >= WIDE_WINDOW
    rules = flush_left(list(METHOD.values()), WIDE_WINDOW - 8 if is_wide else frame.columns)
    rows: Page = [[("How to solve it", "bold")]]
    for name, lines in zip(METHOD, rules, strict=True):
        if is_wide:
            rows.append([])
            for label, line in zip_longest([name], lines, fillvalue=""):
                rows.append([(f"{label:5}", "bold"), (line, "plain")])
        else:
            rows += [[(name.ljust(len(lines[0])), "bold")], *([(line, "plain")] for line in lines)]
    return rows
