"""Fills in an atlas from the background, so that the screen never waits for the solver."""

import sys
import threading
from collections.abc import Sequence

from puzzle.notation import SIZES, Tiles
from puzzle.solver.atlas import Atlas


class Advisor:
    """The screen says which boards it is waiting for, and looks them up in `atlas`."""

    def __init__(self) -> None:
        self.atlas = Atlas(self._report)
        self.built = 1.0  # how much of the 4x4 tables, while a build is under way
        self.failure = ""
        self._boards: Sequence[Tiles] = ()
        self._thread: threading.Thread | None = None
        # One thread at a time writes to a size's routes, and 3x3 never waits for 4x4.
        self._turns = {size * size: threading.Lock() for size in SIZES}

    @property
    def busy(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def study(self, boards: Sequence[Tiles]) -> None:
        """Work on these boards, and stop work on any others."""
        if boards == self._boards:
            return
        self._boards, self._thread, self.failure = boards, None, ""
        if boards:
            sys.setswitchinterval(0.0005)  # each curses call would wait 5 ms for its turn
            self._thread = threading.Thread(target=self._work, args=[boards], daemon=True)
            self._thread.start()

    def _work(self, boards: Sequence[Tiles]) -> None:
        try:
            with self._turns[len(boards[0])]:
                self.atlas.survey(boards, cancelled=lambda: self._boards is not boards)
        except Exception as error:  # numpy is missing, say; the game goes on without it
            self.failure = str(error).strip().partition("\n")[0] or type(error).__name__

    def _report(self, done: float) -> None:
        self.built = done
