"""Runs the solver in a thread, so that a screen never waits for it."""

import atexit
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module

from puzzle.board import Board, Size
from puzzle.solver import Reporter
from puzzle.solver.solver import Solver
from puzzle.stages import Stage

Question = tuple[Board, Stage | None]  # the arguments of `route`

# After each curses call, the screen's thread waits this long for the solver's (Python's default is
# 5 ms). Windows waits whole milliseconds, so with less, the threads would spin.
SWITCH_SECONDS = 0.001


class BackgroundSolver(Solver, Reporter):
    """A screen calls `work_in_background`, and looks a board's `route` up as it draws.

    No answer is ever sent to the screen, so a late answer cannot land on another board.
    """

    def __init__(self) -> None:
        super().__init__(reporter=self)
        self.failure = ""  # why the latest questions got no answer
        self.warning = ""
        self.built: dict[Size, float] = {}  # how much of each size's tables is built, from 0 to 1
        # A cancelled thread may still be running, and only one thread may write to each cache.
        self._locks: dict[Size | Stage, threading.Lock] = {}
        self._questions: list[Question] = []
        self._thread: threading.Thread | None = None  # Setting this cancels the previous thread.

    @property
    def busy(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def has_finished(self, question: Question) -> bool:
        return question in self._questions and not self.busy

    def work_in_background(self, questions: list[Question]) -> None:
        """Answer these questions in turn, and cancel the work on any others."""
        if questions == self._questions:
            return
        self._questions = questions
        self._thread = None
        self.failure = ""
        if questions:
            sys.setswitchinterval(SWITCH_SECONDS)
            self._thread = threading.Thread(target=self._work, args=[questions], daemon=True)
            self._thread.start()

    def work_on(
        self,
        board: Board,
        stage: Stage | None = None,
        is_cancelled: Callable[[], bool] = lambda: False,
    ) -> None:
        """Block until done. A screen calls this only for a quick answer that a key needs."""
        try:
            with self._locks.setdefault(stage or board.size, threading.Lock()):
                if not is_cancelled():  # The thread may have been cancelled while it waited.
                    super().work_on(board, stage, is_cancelled)
        except Exception as error:  # If numpy is missing, for example, the game still goes on.
            self.failure = str(error).strip().partition("\n")[0] or type(error).__name__

    # The methods below run in the thread.

    def _work(self, questions: list[Question]) -> None:
        for board, stage in questions:
            self.work_on(board, stage, is_cancelled=self._is_cancelled)

    def _is_cancelled(self) -> bool:
        return threading.current_thread() is not self._thread

    def building(self, size: Size, done: float) -> None:
        self.built[size] = done

    def warn(self, message: str) -> None:
        self.warning = message


@atexit.register
def _await_import_of_numpy() -> None:
    """Exiting while the solver's thread imports numpy can crash Python.

    Importing the module here too blocks until the solver's thread has finished its import.
    """
    if "puzzle.solver.search" in sys.modules:
        with suppress(Exception):  # `work_on` has reported any failure.
            import_module("puzzle.solver.search")
