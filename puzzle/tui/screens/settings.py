"""The list of settings."""

from collections.abc import Mapping
from functools import partial

from puzzle.board import usual_goal
from puzzle.tui.screens.lists import Entry, ListScreen
from puzzle.tui.settings import LAYOUTS

ON_OR_OFF: Mapping[object, str] = {True: "on", False: "off"}
MOVERS: Mapping[object, str] = {False: "the tile", True: "the blank"}
LETTERS: Mapping[object, str] = {name: name.upper() for name in LAYOUTS}

# For each setting: its label, the words for its values, and a sentence that explains the setting.
CHOICES = {
    "invert": ("Arrows move", MOVERS, "Which of the two goes left when you press Left."),
    "keys": ("Letter keys", LETTERS, "These letters do what the arrows do."),
    "hover": ("Hover", ON_OR_OFF, "The pointer slides tiles, with no click."),
    "animation": ("Animation", ON_OR_OFF, "Tiles slide, lines flash and a win ripples."),
    "ascii": ("ASCII", ON_OR_OFF, "Plain characters, for a font that leaves lines in the tiles."),
    "clock": (
        "Clock",
        ON_OR_OFF,
        "The clock, the count and your times. T in a game does the same.",
    ),
}


class SettingsList(ListScreen):
    title = "Settings"
    introduction = ("A setting applies at once, and is remembered.",)
    footer = ("↑↓ choose", "←→ change")

    def entries(self) -> list[Entry]:
        entries = []
        for name, (label, values, about) in CHOICES.items():
            value, change = values[getattr(self.app.settings, name)], partial(self.turn, name)
            picture = usual_goal(self.app.games.size)
            entries.append(Entry(label, partial(change, 1), value, about, picture, change))
        return entries

    def turn(self, name: str, step: int) -> None:
        settings, values = self.app.settings, list(CHOICES[name][1])
        settings.choose(name, values[(values.index(getattr(settings, name)) + step) % len(values)])
        self.index = list(CHOICES).index(name)
