"""Stands in for pyperclip, so that no test touches the player's own clipboard."""

import os
from pathlib import Path


def copy(text):
    Path(os.environ["PUZZLE_TEST_CLIPBOARD"]).write_text(text)
