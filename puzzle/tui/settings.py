"""The player's choices for the full screen, and the file that remembers them."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from puzzle.board import Size
from puzzle.records import data_file, data_folder
from puzzle.text.files import replacing
from puzzle.text.notation import parse_size

# Each keyboard layout's letters for up, down, left and right.
LAYOUTS = {"udlr": "udlr", "wasd": "wsad", "hjkl": "kjhl"}
SWITCHES = {  # with the text of --help for each switch
    "invert": "keys and moves name the way that the blank goes",
    "hover": "the pointer slides tiles without a click",
    "animation": "slides, flashes and ripples",
    "ascii": "draw only ASCII, with ordinary digits",
    "clock": "show the clock, the count and your times",
}
LONGEST_FILE = 10_000  # bytes


class Settings:
    """A choice has the same name here, in the file and as a flag."""

    size = Size(3, 3)
    keys = "udlr"
    invert = hover = ascii = False
    animation = clock = True

    def __init__(self, overrides: Mapping[str, object]) -> None:
        """Read the file. The overrides come from flags, and are never stored."""
        self.path = data_file("settings.json")
        self.notice = ""  # about a file that could not be read or written
        try:
            stored = self._read()
        except OSError as error:
            stored, self.notice = {}, f"Cannot read settings.json: {error.strerror}."
        for name, value in {**stored, **overrides}.items():
            if name in ("size", "keys", *SWITCHES):  # A later release may know more names.
                setattr(self, name, value)

    def choose(self, name: str, value: object) -> None:
        """Change a choice, and store it. The file is read again, to keep other windows' choices."""
        setattr(self, name, value)
        try:
            os.makedirs(data_folder(), exist_ok=True)
            stored = {**self._read(), name: value}
            if "size" in stored:
                stored["size"] = str(stored["size"])
            with replacing(self.path) as file:
                print(json.dumps(stored, indent=2), file=file)
        except (OSError, ValueError):
            self.notice = "Cannot write settings.json, so this choice lasts only until you quit."

    def _read(self) -> dict[str, Any]:
        """Return the stored choices. A damaged file is set aside, to be reported only once."""
        try:
            with open(self.path, "rb") as file:
                return _parse(file.read(LONGEST_FILE))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (ValueError, RecursionError) as error:
            self.notice = f"settings.json was damaged ({error}), so the defaults apply."
            with suppress(OSError):
                os.replace(self.path, f"{self.path}.damaged")
        return {}

    @property
    def hint_key(self) -> str:
        return "Tab" if "h" in self.keys else "H"

    def meaning_of(self, key: str) -> str:
        """On every screen, the layout's letters are arrows, Tab is H, and Enter is Space."""
        arrows = dict(zip(LAYOUTS[self.keys], ["up", "down", "left", "right"], strict=True))
        return {**arrows, "\t": "h", "\n": " ", "\r": " "}.get(key, key)


def _parse(data: bytes) -> dict[str, Any]:
    stored = json.loads(data)
    if not isinstance(stored, dict):
        raise ValueError("it holds no JSON object")
    if str(stored.get("keys", "udlr")) not in LAYOUTS:
        raise ValueError(f"keys must be one of {', '.join(LAYOUTS)}")
    for name in SWITCHES:
        if not isinstance(stored.get(name, False), bool):
            raise ValueError(f"{name} must be true or false")
    if "size" in stored:
        stored["size"] = parse_size(str(stored["size"]))
    return stored
