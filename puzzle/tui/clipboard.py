"""Copies text to the clipboard, in a process of its own.

pyperclip runs a program such as xclip, and waits for it. That program may hang, or print an error
over the game, and pyperclip ignores its exit code. So any error that is printed means a failure.
"""

import os
import sys
from contextlib import suppress
from subprocess import DEVNULL, Popen
from tempfile import TemporaryFile

PATIENCE_SECONDS = 5
PROGRAM = """
import faulthandler, sys
faulthandler.dump_traceback_later(float(sys.argv[2]), exit=True)  # a time limit, on any platform
sys.modules.update(qtpy=None, PyQt5=None)  # Qt's clipboard would lose the text at our exit.
import pyperclip
pyperclip.copy(sys.argv[1])
"""


class Copy:
    """Begins at once, and goes on even if the player quits."""

    def __init__(self, text: str) -> None:
        self._process: Popen[bytes] | None = None
        with suppress(OSError):
            self._errors = TemporaryFile()  # noqa: SIM115 - not a pipe, which xclip would hold open
            self._process = Popen(
                [sys.executable, "-c", PROGRAM, text, str(PATIENCE_SECONDS)],
                stdin=DEVNULL,
                stdout=DEVNULL,
                stderr=self._errors,
                cwd=os.path.dirname(__file__),  # With -c, Python imports from the working folder.
                start_new_session=True,  # xclip keeps the text, so it must outlive the terminal.
            )

    def has_worked(self) -> bool | None:
        """Return None while the copying goes on."""
        if self._process is None:
            return False
        if (exit_code := self._process.poll()) is None:
            return None
        return exit_code == 0 and os.fstat(self._errors.fileno()).st_size == 0
