"""The commands that print: `puzzle solve`, `puzzle stats`, and `puzzle replay` in a pipe."""

import sys
from functools import cache

from puzzle import words
from puzzle.streams import is_terminal


def show_progress(done: float) -> None:
    """Draw the tables' progress bar on stderr."""
    _show_step(int(done * 10))


@cache  # so that each step is shown once
def _show_step(tenths: int) -> None:
    end = "\r" if tenths < 10 and is_terminal(sys.stderr) else "\n"
    print(*words.building(tenths / 10), end=end, file=sys.stderr, flush=True)
