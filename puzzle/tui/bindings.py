"""A screen's keys are one table, which feeds its actions, its footer and its help."""

from collections.abc import Callable, Container, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from puzzle.tui.screen import Screen


class Mode(Enum):
    """What is going on, which decides what a key does."""

    OPENING = auto()  # the solved board, before the first deal
    PLAYING = auto()
    PAUSED = auto()
    AUTOPLAY = auto()  # G is playing.
    WON = auto()
    CRAMPED = auto()  # The window is too small for the board.
    REVIEW = auto()


Action = Callable[[], Screen | None]  # It may return the screen to show next.
ANY_OTHER = "any other key"


class Binding(NamedTuple):
    """Keys that belong together. Without a label, the help leaves them out."""

    actions: Mapping[str, Action]  # by key, as keys.py names them
    modes: Container[Mode]  # in which they act
    label: str = ""  # "H, Tab"
    word: str = ""  # "hint", for the footer and for the help in a small window
    help: str = ""  # "Hint: the best move known"
    footer: Mapping[Mode, int] = {}  # its place there, in each mode that shows it
    footer_label: str = ""  # by default, the label up to its first comma


# The loop acts on Q, since it quits from everywhere.
QUIT = Binding({}, list(Mode), "Q", "quit", "Quit", footer=dict.fromkeys(Mode, 99))


def help_key(open_help: Action, modes: Container[Mode]) -> Binding:
    return Binding({"?": open_help}, modes, "?", "help", "This help", dict.fromkeys(Mode, 98))


def find_action(bindings: Sequence[Binding], mode: Mode, key: str) -> Action | None:
    """The first binding that has the key wins."""
    for binding in bindings:
        if key in binding.actions and mode in binding.modes:
            return binding.actions[key]
    return None


def press(bindings: Sequence[Binding], mode: Mode, key: str) -> Screen | None:
    """Act on a key, if it means anything in this mode."""
    action = find_action(bindings, mode, key) or find_action(bindings, mode, ANY_OTHER)
    return action() if action else None


def footer(bindings: Sequence[Binding], mode: Mode) -> list[str]:
    """Such as "Z undo". A narrow window loses the first ones."""
    shown = [binding for binding in bindings if mode in binding.footer]
    shown.sort(key=lambda binding: binding.footer[mode])
    return [f"{each.footer_label or each.label.split(',')[0]} {each.word}" for each in shown]
