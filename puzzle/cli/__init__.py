"""The driver. Each command is a module here, with its parser() and its run()."""

import errno
import gc
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module

from puzzle.text.output import prepare_streams, warn

# Only the command that runs is imported. The default command is `play`.
COMMANDS = ("learn", "drill", "solve", "check", "deal", "stats", "replay")


class BadInput(Exception):
    """The flags or the input are at fault. The exit code is 2."""


@contextmanager
def blaming_input() -> Iterator[None]:
    """Turn any ValueError in the block into BadInput."""
    try:
        yield
    except ValueError as error:
        raise BadInput(error) from None


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit code. A player never sees a traceback."""
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except KeyboardInterrupt:
        return 130
    except BadInput as error:
        warn(error)
        return 2
    except Exception as error:
        # Some imports turn a Ctrl-C into an error of their own.
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            return 130
        if not _is_closed_pipe(error):
            warn(str(error) or type(error).__name__)
        return 1


def _run(argv: list[str]) -> int:
    gc.set_threshold(20_000)  # Start-up makes thousands of objects, and no garbage.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Extra numpy threads would only spin.
    prepare_streams()
    name = argv.pop(0) if argv and argv[0] in COMMANDS else "play"
    try:
        command = import_module(f"puzzle.cli.{name}")
        code: int = command.run(command.parser().parse(argv))
        return code
    finally:
        _flush()


def _flush() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        # Python flushes again on exit, and would complain of the same failure.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def _is_closed_pipe(error: Exception) -> bool:
    """Whether a reader such as a pager has left. Windows reports an invalid argument."""
    codes = [errno.EPIPE, errno.EINVAL] if sys.platform == "win32" else [errno.EPIPE]
    return isinstance(error, OSError) and error.errno in codes
