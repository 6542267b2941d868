"""The standard streams: what they are, and what they can show."""

import io
import locale
import os
import sys
from typing import TextIO

if sys.platform == "win32":
    import ctypes
    import msvcrt


def prepare_streams() -> None:
    """Stand in for closed streams, and never fail over a character that cannot be printed."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115 - open until exit
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


def is_terminal(stream: TextIO) -> bool:
    if sys.platform == "win32" and stream.isatty():  # NUL claims to be one too.
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return stream.isatty()


def wants_colour(stream: TextIO) -> bool:
    declined = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return not declined and is_terminal(stream)


def shows_unicode(stream: TextIO) -> bool:
    if not is_terminal(stream):
        return False
    if sys.platform == "win32":
        return True
    # The stream's own encoding says UTF-8 even under LC_ALL=C.
    return locale.nl_langinfo(locale.CODESET) == stream.encoding.upper() == "UTF-8"


def warn(message: object) -> None:
    print(f"puzzle: {message}", file=sys.stderr)
