"""Copies text to the clipboard, by running this file as a process of its own.

pyperclip runs a program such as xclip, and waits for it. That program may hang, or print an error
over the game. In another process, neither can reach the player.
"""

import faulthandler
import os
import sys
from contextlib import suppress
from subprocess import DEVNULL, Popen
from tempfile import TemporaryFile

PATIENCE_SECONDS = 5


class Copy:
    """Begins at once, and goes on even if the player quits."""

    def __init__(self, text: str) -> None:
        self._process: Popen[bytes] | None = None
        with suppress(OSError):
            self._process = Popen(
                [sys.executable, __file__, text, str(PATIENCE_SECONDS)],
                stdin=DEVNULL,
                stdout=DEVNULL,
                stderr=DEVNULL,
                start_new_session=True,  # xclip keeps the text, so it must outlive the terminal.
            )

    def has_worked(self) -> bool | None:
        """Return None while the copying goes on."""
        exit_code = self._process.poll() if self._process else 1
        return None if exit_code is None else exit_code == 0


def _copy_and_exit(text: str, seconds: float) -> None:
    """pyperclip ignores xclip's exit code, so anything that reaches stderr counts as a failure."""
    import pyperclip  # lazy: only this process needs it

    faulthandler.dump_traceback_later(seconds, exit=True)  # a time limit, on any platform
    # Make Qt's imports fail, since its clipboard would lose the text when this process ends.
    sys.modules.update(qtpy=None, PyQt5=None)  # type: ignore[call-overload]
    with TemporaryFile() as errors:  # Reading a pipe would block, as xclip stays and holds it open.
        os.dup2(errors.fileno(), sys.stderr.fileno())
        pyperclip.copy(text)
        sys.exit(os.fstat(errors.fileno()).st_size > 0)


if __name__ == "__main__":
    _copy_and_exit(sys.argv[1], float(sys.argv[2]))
