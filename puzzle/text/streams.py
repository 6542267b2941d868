"""The standard streams and input files: what they are, and how to read them safely."""

from __future__ import annotations

import codecs
import io
import os
import sys
from collections.abc import Iterator

from puzzle.text.notation import LONGEST_TEXT

TYPE_CHECKING = False  # typing is slow to import
if TYPE_CHECKING:
    from typing import BinaryIO, TextIO

CHUNK = 8192  # bytes
PAUSE_SECONDS = 0.05


def prepare_streams() -> None:
    """Stand in for closed streams, and never fail over a character that cannot be printed."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115 - open until exit
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


def is_terminal(stream: TextIO) -> bool:
    if sys.platform == "win32" and stream.isatty():  # which NUL also claims to be
        import ctypes
        import msvcrt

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
    import locale

    # The stream's own encoding says UTF-8 even under LC_ALL=C.
    return locale.nl_langinfo(locale.CODESET) == stream.encoding.upper() == "UTF-8"


def warn(message: object) -> None:
    print(f"puzzle: {message}", file=sys.stderr)


def read_lines(stream: BinaryIO) -> Iterator[str | None]:
    """Yield lines as they arrive, in UTF-8 or UTF-16, without their line ends.

    None says that the writer has paused, and may be waiting for an answer.
    A line over LONGEST_TEXT is cut just past that length, for the caller to refuse.
    """
    assert isinstance(stream, io.BufferedReader)
    head = stream.peek(2)[:2]
    if not head:  # a terminal reports the end of input only once
        return
    characters = codecs.getincrementaldecoder(_encoding(head))("replace")
    decoder, rest = io.IncrementalNewlineDecoder(characters, translate=True), ""
    while data := stream.read1(CHUNK):
        *lines, rest = (rest + decoder.decode(data)).split("\n")
        yield from (line[: LONGEST_TEXT + 1] for line in lines)
        rest = rest[: LONGEST_TEXT + 1]
        if not rest and len(data) < CHUNK and _has_paused(stream):
            yield None
    if rest := rest + decoder.decode(b"", final=True):
        yield rest.removesuffix("\n")


def _encoding(head: bytes) -> str:
    if head == codecs.BOM_UTF16_LE or head[1:] == b"\0":
        return "utf-16-le"
    if head == codecs.BOM_UTF16_BE or head[:1] == b"\0":
        return "utf-16-be"
    return "utf-8"


def _has_paused(stream: BinaryIO) -> bool:
    if sys.platform == "win32":  # where select takes no pipes
        return not stream.seekable()
    from select import select

    return not stream.seekable() and not select([stream], [], [], PAUSE_SECONDS)[0]
