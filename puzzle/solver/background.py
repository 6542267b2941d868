"""Runs the solver in a thread, so that a screen never waits for it."""

import sys
import threading
from collections.abc import Callable

from puzzle.board import Board, Size
from puzzle.solver import Reporter
from puzzle.solver.solver import Solver
from puzzle.stages import Stage

Question = tuple[Board, Stage | None]  # as `route` takes them

# After each curses call, the screen waits this long for the solver's thread (by default, 5 ms).
# Windows waits whole milliseconds, so a shorter wait would be none, and the threads would spin.
SWITCH_SECONDS = 0.001


class BackgroundSolver(Solver, Reporter):
    """A screen says which questions to `study`, and asks for a board's `route` as it draws.

    No answer is ever sent to the screen, so a late one cannot land on another board.
    """

    def __init__(self) -> None:
        super().__init__(reporter=self)
        self.failure = ""  # why the last study gave no answer
        self.warning = ""
        self.built: dict[Size, float] = {}  # how much of each size's tables
        # A cancelled thread may not have stopped yet, and only one at a time may write to a cache.
        self._locks: dict[Size | Stage, threading.Lock] = {}
        self._questions: list[Question] = []
        self._thread: threading.Thread | None = None  # Any other one is cancelled.

    @property
    def busy(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def work_in_background(self, questions: list[Question]) -> None:
        """Work on these in turn, and stop work on any others."""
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
        """A screen calls this itself only for a quick answer that a key cannot act without."""
        try:
            with self._locks.setdefault(stage or board.size, threading.Lock()):
                if not is_cancelled():  # That may have happened during the wait for the lock.
                    super().work_on(board, stage, is_cancelled)
        except Exception as error:  # The game goes on without numpy, say.
            self.failure = str(error).strip().partition("\n")[0] or type(error).__name__

    # What follows runs in the thread.

    def _work(self, questions: list[Question]) -> None:
        for board, stage in questions:
            self.work_on(board, stage, is_cancelled=self._is_cancelled)

    def _is_cancelled(self) -> bool:
        return threading.current_thread() is not self._thread

    def building(self, size: Size, done: float) -> None:
        self.built[size] = done

    def warn(self, message: str) -> None:
        self.warning = message
