"""The one list, which serves the menu, the lessons, the drills, the records and the settings."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import inf
from typing import Generic, NamedTuple

from puzzle.board import SIDES, Board, Size
from puzzle.records.session import BackgroundRead
from puzzle.records.store import Result, Store
from puzzle.tui.app import POLL_SECONDS, Actions, App, Screen
from puzzle.tui.drawing import layout, tiles
from puzzle.tui.drawing.frame import (
    USEFUL,
    VITAL,
    Button,
    Frame,
    Line,
    Phrase,
    Window,
    first_shown,
    phrases,
)
from puzzle.tui.terminal import keys

SIZE_FOOTER: Sequence[str] = ("↑↓ choose", "Enter select", "←→ size")


class Entry(NamedTuple):
    label: str
    take: Callable[[], None]
    value: str = ""
    about: str = ""  # shown under the list, while this entry is chosen
    picture: Board | None = None  # likewise, beside the list
    change: Callable[[int], None] | None = None  # turns the value one step back (-1) or on (1)
    badge: Sequence[Phrase] = ()  # shown after the value, in styles of its own


def _entry_lines(entry: Entry, label_width: int, columns: int, is_chosen: bool) -> list[Line]:
    """A click takes the entry, but a click on a changeable value changes the value."""
    label, padding = entry.label, " " * (label_width - len(entry.label) + 2)
    line: Line = [(Button(label, entry.take), "selected" if is_chosen else "plain")]
    if entry.change:
        back, on = partial(entry.change, -1), partial(entry.change, 1)
        line += [(Button(f"{padding}← ", back), "dim"), (Button(f"{entry.value} →", on), "plain")]
    elif len(label + padding + entry.value) > columns and entry.value:
        return [line, [(Button(f"  {entry.value}", entry.take), "dim")]]
    elif entry.value or entry.badge:
        line.append((Button(padding + entry.value, entry.take), "dim"))
    return [line + [(Button(text, entry.take), style) for text, style in entry.badge]]


class ListScreen(Screen):
    """A subclass has a `title`, and builds its `entries` afresh for each key and each frame."""

    title: str
    index = 0  # of the chosen entry
    other_rows = 4  # for the footer, a sign that the list goes on, and the empty rows
    page_length = 10  # the entries that the last frame had room for
    widest = layout.WIDEST_PANEL  # columns, where there is no picture
    footer: Sequence[str] = ("↑↓ choose", "Enter select")

    def window_needed(self) -> Window:
        return Window(30, 10)

    def entries(self) -> Sequence[Entry]:
        raise NotImplementedError

    def heading(self, columns: int) -> list[Phrase | Line]:
        return [(self.title, "bold")]

    def actions(self) -> Actions:
        return {
            keys.WHEEL_UP: lambda: self.jump_to(self.index - 1),
            keys.WHEEL_DOWN: lambda: self.jump_to(self.index + 1),
            keys.PAGE_UP: lambda: self.jump_to(self.index - self.page_length),
            keys.PAGE_DOWN: lambda: self.jump_to(self.index + self.page_length),
            keys.HOME: lambda: self.jump_to(0),
            keys.END: lambda: self.jump_to(len(self.entries())),
            "up": partial(self.move, -1),
            "down": partial(self.move, 1),
            "left": partial(self.change, -1),
            "right": partial(self.change, 1),
            " ": lambda: self.take(self.index),
        }

    def move(self, step: int) -> None:
        self.index = (self.index + step) % max(len(self.entries()), 1)

    def jump_to(self, index: int) -> None:
        """Unlike `move`, stop at either end of the list."""
        self.index = max(min(index, len(self.entries()) - 1), 0)

    def change(self, step: int) -> None:
        if (entries := self.entries()) and (change := entries[self.index].change):
            change(step)

    def take(self, index: int) -> None:
        if entries := self.entries():
            self.index = index
            entries[index].take()

    def draw(self, frame: Frame) -> None:
        entries = self.entries()
        picture, about = None, ""
        if entries:
            picture, about = entries[self.index].picture, entries[self.index].about
        tiles.draw_beside_list(frame, picture, self.widest)
        rows, columns = len(frame.panel.rows), len(frame.panel.columns)
        heading = self.heading(columns)
        self.page_length = rows - len(frame.flow(heading)) - self.other_rows
        lines = self._lines(entries, self.page_length, columns)
        remark = phrases("plain", about)
        self.write(frame, [(VITAL, heading), (VITAL, lines), (USEFUL, remark)], self.footer)

    def _lines(self, entries: Sequence[Entry], count: int, columns: int) -> list[Phrase | Line]:
        """Return the lines of `count` entries, with the chosen entry in their middle."""
        first = first_shown(self.index, count, len(entries))
        width = max((len(entry.label) for entry in entries), default=0)
        lines: list[Phrase | Line] = []
        for index, entry in enumerate(entries[first : first + count], first):
            clickable = entry._replace(take=partial(self.take, index))
            lines += _entry_lines(clickable, width, columns, index == self.index)
        if count < len(entries):
            lines.append((f"{self.index + 1} of {len(entries)}", "dim"))
        return lines


class StoredList(ListScreen, Generic[Result]):
    """A list of one size's figures, which `read` works out from the store in the background."""

    footer = SIZE_FOOTER
    size: Size  # Left and Right change this size, and not that of the next deal.

    def __init__(self, app: App, size: Size) -> None:
        super().__init__(app)
        self.size = size
        self.reading = BackgroundRead(app.session, self.read)

    def read(self, store: Store) -> Result:
        raise NotImplementedError

    def before_draw(self) -> float:
        return POLL_SECONDS if self.reading.poll() else inf


def next_size(size: Size, step: int, rectangles: Iterable[Size] = ()) -> Size:
    """Go one step through the squares and the given rectangles, and stop at either end."""
    sizes = sorted({size, *rectangles, *(Size(side, side) for side in SIDES)})
    return sizes[min(max(sizes.index(size) + step, 0), len(sizes) - 1)]
