"""Opens a file, and turns its bytes into text."""

import io
import json
import sys
from collections.abc import Iterator
from typing import BinaryIO, TextIO

from puzzle.text.notation import LONGEST_TEXT

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx or .ods begins, and .xls


def open_file(path: str) -> BinaryIO:
    """A dash means stdin. A ValueError says why the file cannot be read."""
    try:
        file = sys.stdin.buffer if path == "-" else open(path, "rb")  # noqa: SIM115
    except OSError as error:
        raise ValueError(f"cannot read {path!r}: {error.strerror}") from None
    if path != "-" and _head(file) in WORKBOOKS:
        raise ValueError(f"{path!r} is in a spreadsheet's own format; save it as CSV")
    return file


def decode(stream: BinaryIO, errors: str = "replace") -> TextIO:
    """Read UTF-8 or UTF-16, with any line ends."""
    if not (head := _head(stream)):  # A terminal reports the end of its input only once.
        return io.StringIO()
    return io.TextIOWrapper(stream, json.detect_encoding(head), errors)


def read_lines(stream: BinaryIO) -> Iterator[str]:
    """Yield each line as it arrives, without its line end.

    A line over LONGEST_TEXT is cut just past that length, for the caller to refuse.
    """
    text = decode(stream)
    while line := text.readline(LONGEST_TEXT + 1):
        yield line.removesuffix("\n")
        while line and not line.endswith("\n"):
            line = text.readline(LONGEST_TEXT + 1)


def _head(stream: BinaryIO) -> bytes:
    assert isinstance(stream, io.BufferedReader)
    return stream.peek(4)[:4]
