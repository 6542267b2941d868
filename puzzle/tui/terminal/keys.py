"""Raw input in, events out.

An event is a Pointer or a key. A key is a lower-case character, "up", "down", "left", "right",
"escape", one of JUMPS or WHEEL, NON_LATIN, or "other" for a special key that means nothing here.

Escape sequences end in letters, and letters are commands. So a sequence is always
read to its end, known or not, even when a slow link delivers it in pieces.

Tmux may hold Esc back for half a second, and then send it together with the next key, just as Alt
and that key are sent. Esc still acts before Esc or an arrow, and Q still acts after Esc.
"""

import re
from math import inf
from typing import NamedTuple

from puzzle.text.notation import is_non_latin


class Pointer(NamedTuple):
    row: int
    column: int
    pressed: bool  # a click, or else a motion
    is_held: bool = False  # Ctrl or a button was down during the motion.


Event = str | Pointer
RESIZE, SUSPEND = "resize", "suspend"  # from the terminal itself
NON_LATIN = "non-Latin letter"
JUMPS = HOME, END, PAGE_UP, PAGE_DOWN = "home", "end", "page up", "page down"
WHEEL = WHEEL_UP, WHEEL_DOWN = "wheel up", "wheel down"

ESC = "\x1b"
PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"
ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}
JUMP_SEQUENCES = {  # after the Esc
    **dict.fromkeys(["[H", "OH", "[1~", "[7~"], HOME),
    **dict.fromkeys(["[F", "OF", "[4~", "[8~"], END),
    "[5~": PAGE_UP,
    "[6~": PAGE_DOWN,
}
# A mouse report's first number is a button, plus these flags.
LEFT_BUTTON, NO_BUTTON = 0, 3
WHEEL_BUTTONS = {64: WHEEL_UP, 65: WHEEL_DOWN}
SHIFT, ALT, CTRL, MOTION = 4, 8, 16, 32

ALT_SECONDS = 0.05  # What follows Esc this soon was sent with it.
SEQUENCE_SECONDS = 1.0  # After this much silence, the rest of a sequence is not coming.

KEYS_AT_ONCE, KEYS_A_SECOND = 3, 40  # more than fingers or a held key can send
PASTE_SECONDS = 0.1  # The pieces of one paste follow each other this closely.

# These patterns are not compiled in advance, which would delay the first frame.
UNFINISHED = r"""(?sx) \x1b (
    \[ (?![0-9]+\$) [ -?]*             # CSI, short of its final byte; rxvt's may be $
  | O [0-9;]*                          # SS3, likewise
  | \[\[                               # a function key on the Linux console
  | \[M .{0,2}                         # an old-style mouse report, short of its three bytes
  | [\]P_] ([0-9>!G] [^\x07\x1b]*)?    # a reply from the terminal, short of its terminator
)?"""
# Esc and Alt with [, ], _, O or P look like the start of a sequence. After a pause, only
# these beginnings are taken for a slow link, and not for a player's next key.
DELAYED = r"(?s)\x1b(\[([A-D\[M<1]|[0-9].|$)|O([A-DP-S]|$))"


class Decoder:
    def __init__(self) -> None:
        self.pending = ""
        self.pasting = False
        self.last_input = 0.0
        self.has_reported_escape = False  # for the Esc that `pending` begins with

    def feed(self, text: str, now: float) -> list[Event]:
        """Return the events in characters that arrived together."""
        silence = now - self.last_input
        self.last_input = now
        if silence > SEQUENCE_SECONDS:
            self.pending = ""
            self.pasting = False
        elif self.pending and silence > ALT_SECONDS and not re.match(DELAYED, self.pending + text):
            self.pending = ""
        events = [event for each in text if (event := self._take(each)) and not self.pasting]
        if self.pending == ESC and not self.pasting:
            events.append("escape")  # On a slow link, the rest of an arrow key may yet follow.
            self.has_reported_escape = True
        return events

    def _take(self, character: str) -> Event | None:
        if character == ESC:
            is_after_escape = self.pending == ESC and not self.has_reported_escape
            self.pending, self.has_reported_escape = ESC, False
            return "escape" if is_after_escape else None
        if not self.pending:
            return name_character(character)
        self.pending += character
        if len(self.pending) < 1000 and re.fullmatch(UNFINISHED, self.pending):
            return None
        sequence = self.pending
        self.pending = ""
        if sequence in (PASTE_START, PASTE_END):
            self.pasting = sequence == PASTE_START
            return None
        if sequence.lower() == ESC + "q":
            return "q"
        if len(sequence) == 3 and sequence[1] in "]P_":  # Alt and a key, not a terminal's reply
            return name_character(character)
        return _name_sequence(sequence[1:])


class PasteFilter:
    """For Windows, where nothing marks a paste: drops characters that no hand could have typed."""

    def __init__(self) -> None:
        self.paste_ends = -inf

    def keep_typed(self, events: list[Event], since: float, now: float) -> list[Event]:
        """Return the events without any paste. All of them arrived between `since` and `now`."""
        others = [each for each in events if not _is_character(each)]
        if len(events) - len(others) > KEYS_AT_ONCE + KEYS_A_SECOND * (now - since):
            self.paste_ends = now + PASTE_SECONDS
        return others if since < self.paste_ends else events


def _is_character(event: Event) -> bool:
    return isinstance(event, str) and (len(event) == 1 or event == NON_LATIN)


def name_character(character: str) -> str:
    if is_non_latin(character):
        return NON_LATIN
    return character.lower() if character.isascii() else "\ufffd"


def _name_sequence(sequence: str) -> Event | None:
    if arrow := re.fullmatch(r"[\[O]([0-9;]*[A-D]|[a-d])", sequence):  # Lower case is rxvt's.
        return ARROWS[arrow[1][-1].upper()]
    if report := re.fullmatch(r"\[<([0-9]+);([0-9]+);([0-9]+)M", sequence):
        return _pointer(*map(int, report.groups()))
    if sequence.startswith("[M"):  # Each number is one byte, counted from the space.
        return _pointer(*(ord(byte) % 256 - ord(" ") for byte in sequence[2:]))
    if re.fullmatch(r"O.|\[\[.|\[[HF]|\[[0-9;]+[~$^@]", sequence):
        return JUMP_SEQUENCES.get(sequence, "other")
    return None


def _pointer(code: int, column: int, row: int) -> Event | None:
    button = code & ~(SHIFT | ALT | CTRL | MOTION)
    if code & MOTION and LEFT_BUTTON <= button <= NO_BUTTON:
        is_held = button != NO_BUTTON or bool(code & CTRL)
        return Pointer(row - 1, column - 1, pressed=False, is_held=is_held)
    if button == LEFT_BUTTON:
        return Pointer(row - 1, column - 1, pressed=True)
    return WHEEL_BUTTONS.get(button)
