"""Copies text to the clipboard, by running this file as a process of its own.

pyperclip runs a program such as xclip, and waits for xclip to end. xclip may hang, or print an
error over the game. In another process, a hang holds up no key, and an error stays off the screen.
"""

import faulthandler
import os
import sys
from contextlib import suppress
from subprocess import DEVNULL, Popen
from tempfile import TemporaryFile

PATIENCE_SECONDS = 5


class Copy:
    """One attempt to copy, which begins at once, and goes on even if the player quits."""

    def __init__(self, text: str) -> None:
        self._process: Popen[bytes] | None = None
        with suppress(OSError):
            self._process = Popen(
                [sys.executable, __file__, text, str(PATIENCE_SECONDS)],
                stdin=DEVNULL,
                stdout=DEVNULL,
                stderr=DEVNULL,
                start_new_session=True,  # xclip holds the text, and must outlive the terminal.
            )

    def has_worked(self) -> bool | None:
        """Return None while the copying goes on."""
        exit_code = self._process.poll() if self._process else 1
        return None if exit_code is None else exit_code == 0


def _copy_and_exit(text: str, seconds: float) -> None:
    """pyperclip ignores xclip's exit code, so anything that reaches stderr counts as a failure."""
    import pyperclip  # lazy: the game's own process never needs pyperclip

    faulthandler.dump_traceback_later(seconds, exit=True)  # a time limit, on any platform
    # Make Qt's imports fail, since Qt's clipboard would lose the text when this process ends.
    sys.modules.update(qtpy=None, PyQt5=None)  # type: ignore[call-overload]
    with TemporaryFile() as errors:  # xclip stays, and would hold a pipe open for ever.
        os.dup2(errors.fileno(), sys.stderr.fileno())
        pyperclip.copy(text)
        sys.exit(os.fstat(errors.fileno()).st_size > 0)


if __name__ == "__main__":
    _copy_and_exit(sys.argv[1], float(sys.argv[2]))
