"""Opens a file, and turns its bytes into text."""

import io
import json
import sys
from collections.abc import Iterator
from typing import BinaryIO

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


def read_text(stream: BinaryIO, limit: int) -> str:
    """Read UTF-8 or UTF-16. Bytes of an older encoding stay in the text, as surrogates."""
    encoding = json.detect_encoding(_head(stream))
    errors = "surrogateescape" if encoding.startswith("utf-8") else "strict"
    try:
        return io.TextIOWrapper(stream, encoding, errors).read(limit)
    except UnicodeError:
        raise ValueError("the file is damaged, or cut off in the middle of a character") from None


def read_lines(stream: BinaryIO) -> Iterator[str]:
    """Yield each line as it arrives, without its line end.

    A line over LONGEST_TEXT is cut just past that length, for the caller to refuse.
    """
    if not (head := _head(stream)):  # A terminal reports the end of its input only once.
        return
    text = io.TextIOWrapper(stream, json.detect_encoding(head), "replace", newline="")
    end = "\n"  # the last character so far
    while line := text.readline(LONGEST_TEXT + 1):
        # Python's csv module can end a line with CR CR LF on Windows, which is no empty line.
        if end == "\n" or (end == "\r" and line != "\r\n"):
            yield line.rstrip("\r\n")
        end = line[-1]


def _head(stream: BinaryIO) -> bytes:
    assert isinstance(stream, io.BufferedReader)
    return stream.peek(4)[:4]
