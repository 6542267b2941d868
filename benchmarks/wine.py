"""Keys under Wine, once `.ci/windows-python --setup` has filled WINDOWS_PYTHON_DIR."""

import os
import tempfile
import time
from argparse import Namespace
from pathlib import Path
from statistics import median
from unittest.mock import patch

from benchmarks.measure import PUZZLE, ROOT, Window, report
from tests.support.helpers import SEED_42_4X4, wander

# The game, but it notes when each key reaches the screen's code.
NOTING = f"""
import os, time
from puzzle.tui.screens.game import GameScreen as Screen
log = open(os.path.join(os.environ["PUZZLE_DATA_DIR"], "arrivals"), "w", buffering=1)
Screen.press = lambda *args, press=Screen.press: print(time.time(), file=log) or press(*args)
{PUZZLE}
"""


def run(flags: Namespace) -> None:
    if "WINDOWS_PYTHON_DIR" not in os.environ:
        report("WINDOWS_PYTHON_DIR", "unset, so skipped")
        return
    program, sent = [str(ROOT / ".ci/windows-python"), "-c", NOTING], []
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.dict(os.environ, PUZZLE_DATA_DIR=folder),
        Window("--board", SEED_42_4X4, program=program) as window,
    ):
        for number, letter in enumerate(wander(SEED_42_4X4, 100)):
            window.listen(0.05 + number / 1000)  # out of step with any polling
            sent.append(time.time())
            window.press(letter)
        arrived = map(float, Path(folder, "arrivals").read_text().split())
    delay = median(end - start for start, end in zip(sent, arrived, strict=True))
    report("key to the game, median", f"{delay * 1000:.1f} ms", "5 ms")
