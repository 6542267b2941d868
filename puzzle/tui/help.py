"""The help screen: a few sentences, and then the keys."""

from __future__ import annotations

from collections.abc import Sequence

from puzzle.text import words
from puzzle.tui.controls import Controls
from puzzle.tui.keys import Event
from puzzle.tui.screen import Screen
from puzzle.tui.view import Frame, Phrase

Key = tuple[str, str, str]  # its name, a word for a small window, and what it does


class Help(Screen):
    """In a small window it has pages."""

    def __init__(self, sentences: Sequence[str], keys: Sequence[Key], back: Screen) -> None:
        self.sentences, self.keys, self.back = sentences, keys, back
        self.page = 0

    def press(self, event: Event) -> Screen:
        self.page += 1
        return self if event != "escape" and self.page < len(self.pages(self.frame)) else self.back

    def draw(self, frame: Frame) -> None:
        pages = self.pages(frame)
        self.page = min(self.page, len(pages) - 1)
        footer = "Press any key " + ("to go back" if self.page == len(pages) - 1 else "for more")
        lines = [*pages[self.page], [], [(footer, "dim")]]
        for row, line in enumerate(lines, max(frame.rows - len(lines), 0) // 2):
            frame.line(row, line)

    def pages(self, frame: Frame) -> list[list[list[Phrase]]]:
        room = max(frame.rows - 2, 1)
        intro = [line for text in self.sentences for line in frame.flow([(text, "plain")])]
        left, _, right = (max(map(len, column)) for column in zip(*self.keys, strict=True))
        table = [
            [(key.rjust(left), "bold"), (what.ljust(right), "plain")] for key, _, what in self.keys
        ]
        if frame.width(table[0]) > frame.columns:
            table = frame.flow([(f"{key} {word}", "key") for key, word, _ in self.keys])
        parts = [[*intro, [], *table]] if len(intro) + len(table) < room else [intro, table]
        return [part[first : first + room] for part in parts for first in range(0, len(part), room)]


def game_help(controls: Controls, back: Screen) -> Help:
    sentences = [
        words.GOAL,
        "The colours show the order: first the tiles coloured like 1, and so on.",
        "✓ is a tile in its place, and an arrow is the one to slide next.",
        "New to this? Press E in the game, and the coach teaches you how:",
        "the tile in (brackets) travels to the box, and faded tiles stay put.",
    ]
    pointer = "Hover" if controls.hover else "Click"
    slide = "Move the blank" if controls.invert else "Slide a tile into the blank (*)"
    keys = [
        (f"Arrows, {' '.join(controls.layout.upper())}", "slide", slide),
        (pointer, "slide", "Slide a tile, and those between it and the blank"),
        ("E", "coach", "Explain: the coach, on or off"),
        ("Tab" if controls.hint_key == "Tab" else "H, Tab", "hint", "Hint: the best move known"),
        ("G", "solve", "Play the solution out, or the coach's step"),
        ("Z", "undo", "Undo a move, or a stray new game or retry"),
        ("Y", "redo", "Redo"),
        ("B", "retry", "Back to this board's start, as a retry"),
        ("N, 2-9", "new", "New game; at that size. After a win, Space too"),
        ("C", "continue", "Continue your last game, when it is offered"),
        ("P", "pause", "Pause"),
        ("T", "clock", "Hide or show the clock and the count"),
        ("V", "review", "Review the game, after a win"),
        ("?", "help", "This help"),
        ("Q", "quit", "Quit"),
    ]
    return Help(sentences, keys, back)


def review_help(has_shortest: bool, from_game: bool, back: Screen) -> Help:
    sentences = [
        "A stage ends when a row or a column is finished for good.",
        '"coach 23" is how many moves the coach needs for the same stage.',
        "The chart shows how far the goal is, with | where a stage begins.",
    ]
    keys = [
        ("Left, Right", "step", "One move back or on"),
        ("N, P", "stages", "The next or the previous stage"),
        ("E", "coach", "Watch the coach do this stage, or go back to your moves"),
        ("Space", "play", "Play or stop"),
    ]
    if has_shortest:
        sentences.append(
            "x is a move that lost ground against the shortest way. Even the coach's do."
        )
        keys.append(("Up, Down", "x", "The previous or the next x"))
    if from_game:
        keys.append(("V, Esc", "back", "Back to the game"))
    return Help(sentences, [*keys, ("?", "help", "This help"), ("Q", "quit", "Quit")], back)
