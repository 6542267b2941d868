"""The driver. Each command is a module here, with its flags and its run()."""

import errno
import gc
import os
import sys
from collections.abc import Sequence

COMMANDS = ("solve", "check", "deal", "stats", "replay")  # without one of these, it is play


class BadInput(Exception):
    """The flags or the input are at fault, which is exit code 2."""


def main(argv: Sequence[str] | None = None) -> int:
    """Even the imports are in here, so that no Ctrl-C ends in a traceback."""
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except KeyboardInterrupt:
        return 130


def _run(argv: list[str]) -> int:
    gc.set_threshold(20_000)  # start-up makes thousands of objects, and no garbage
    from importlib import import_module

    from puzzle.text.streams import prepare_streams, warn

    prepare_streams()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or numpy starts threads that only spin
    name = argv.pop(0) if argv and argv[0] in COMMANDS else "play"
    try:
        try:
            command = import_module(f"puzzle.cli.{name}")
            code: int = command.run(command.parser().parse_args(argv))
            return code
        finally:
            _flush()
    except BadInput as error:
        warn(error)
        return 2
    except Exception as error:  # a player never sees a traceback
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):  # in an import
            return 130
        if not _is_closed_pipe(error):
            warn(str(error) or type(error).__name__)
        return 1


def _flush() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        # Python flushes again on exit, and would complain of the same failure.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def _is_closed_pipe(error: Exception) -> bool:
    """A reader such as a pager has left. Windows calls that an invalid argument."""
    codes = [errno.EPIPE, errno.EINVAL] if sys.platform == "win32" else [errno.EPIPE]
    return isinstance(error, OSError) and error.errno in codes
