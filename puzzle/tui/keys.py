"""Raw input in, named keys out.

A key is a lower-case character, "up", "down", "left", "right", "escape",
"click ROW COLUMN", or "other" for a special key that means nothing here.

Escape sequences end in letters, and letters are commands. So a sequence is always
read to its end, known or not, even when a slow link delivers it in pieces.
"""

import re
from collections.abc import Iterable

ESC = "\x1b"
PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"
ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}

ALT_SECONDS = 0.05  # a letter this soon after Esc is Alt and that letter
SEQUENCE_SECONDS = 1.0  # after this much silence, the rest of a sequence is not coming

UNFINISHED = re.compile(
    r"""\x1b (
        \[ [ -?]*              # CSI, short of its final byte
      | O [0-9;]*              # SS3, likewise
      | \[\[                   # a function key on the Linux console
      | \[M .{0,2}             # an old-style mouse report, short of its three bytes
      | [\]P_] [^\x07\x1b]*    # a reply from the terminal, short of its terminator
    )?""",
    re.VERBOSE | re.DOTALL,
)


class Decoder:
    def __init__(self) -> None:
        self.pending = ""
        self.pasting = False
        self.last_input = 0.0

    def feed(self, characters: Iterable[str], now: float) -> list[str]:
        """Name the keys in characters that arrived together. Names pass through."""
        keys: list[str] = []
        for character in characters:
            silence, self.last_input = now - self.last_input, now
            if silence > SEQUENCE_SECONDS:
                self.pending, self.pasting = "", False
            elif silence > ALT_SECONDS and self.pending == ESC and character not in "[O":
                self.pending = ""
            if (key := self._take(character)) and not self.pasting:
                keys.append(key)
        if self.pending == ESC and self.last_input == now and not self.pasting:
            keys.append("escape")  # harmless, should the rest of an arrow follow
        return keys

    def _take(self, character: str) -> str | None:
        if character == ESC:
            self.pending = ESC
            return None
        if not self.pending or len(character) > 1:
            return character.lower() if character.isascii() else "\ufffd"
        self.pending += character
        if len(self.pending) < 1000 and UNFINISHED.fullmatch(self.pending):
            return None
        sequence, self.pending = self.pending, ""
        if sequence in (PASTE_START, PASTE_END):
            self.pasting = sequence == PASTE_START
            return None
        return _name(sequence[1:])


def click(row: int, column: int) -> str:
    return f"click {row} {column}"


def _name(sequence: str) -> str | None:
    if arrow := re.fullmatch(r"[\[O][0-9;]*([ABCD])", sequence):
        return ARROWS[arrow[1]]
    if press := re.fullmatch(r"\[<0;([0-9]+);([0-9]+)M", sequence):
        return click(int(press[2]) - 1, int(press[1]) - 1)
    if sequence.startswith("[M "):  # each coordinate is one byte, counted from "!"
        column, row = (ord(byte) % 256 - ord("!") for byte in sequence[3:])
        return click(row, column)
    if re.fullmatch(r"O.|\[\[.|\[[HF]|\[[0-9;]+~", sequence):
        return "other"
    return None
