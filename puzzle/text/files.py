"""Reads the user's files as text, and writes a file without risk to the older copy."""

import io
import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import BinaryIO, TextIO

from puzzle.text.notation import LONGEST_TEXT
from puzzle.text.output import is_terminal

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx or .ods begins, and .xls
OLD_BYTE = "[\udc80-\udcff]"  # a byte of an older encoding, as read_text leaves it
# Maps cp1252's curly quotes, dashes and no-break space, which read_text leaves as surrogates.
OLD_PUNCTUATION = str.maketrans("\udc91\udc92\udc93\udc94\udc96\udc97\udca0", "''\"\"-- ")


def open_file(path: str) -> BinaryIO:
    """A dash means stdin. A ValueError says why the file cannot be read."""
    try:
        file = sys.stdin.buffer if path == "-" else open(path, "rb")  # noqa: SIM115
    except OSError as error:
        raise ValueError(f"cannot read {path!r}: {error.strerror}") from None
    if path != "-" and _head(file) in WORKBOOKS:
        raise ValueError(f"{path!r} is in a spreadsheet's own format; save it as CSV")
    return file


def read_text(path: str, limit: int) -> str:
    """Read UTF-8 or UTF-16. Bytes of an older encoding stay in the text, as surrogates."""
    stream = open_file(path)
    encoding = json.detect_encoding(_head(stream))
    errors = "surrogateescape" if encoding.startswith("utf-8") else "strict"
    try:
        text = io.TextIOWrapper(stream, encoding, errors).read(limit + 1)
    except UnicodeError:
        raise ValueError("the file is damaged, or cut off in the middle of a character") from None
    if len(text) > limit:
        raise ValueError(f"the file may have at most {limit:,} characters")
    return text


def write_text(file: TextIO, text: str) -> None:
    """Write UTF-8, but give the bytes of an older encoding back as they came."""
    if isinstance(file, io.TextIOWrapper) and not is_terminal(file):
        file.reconfigure(encoding="utf-8", errors="surrogateescape")
        if not text.isascii() and not re.search(OLD_BYTE, text):
            file.write("\ufeff")  # Without this mark, Excel does not expect UTF-8.
    file.write(text)
    file.flush()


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


@contextmanager
def replacing(path: str, source: str | None = None) -> Iterator[TextIO]:
    """Yield a new file, which moves to `path` once it is whole. Failures raise ValueError.

    `source` is a file that must not be written over.
    """
    target = os.path.realpath(path)
    part = f"{target}.{os.getpid()}.part"
    try:
        old = os.stat(path) if os.path.exists(path) else None
        folder, name = os.path.split(path)
        is_device = folder in ("/dev", "/dev/fd")  # /dev/stdout may lead to a log, after >>.
        if name in ("", ".") or is_device or (old and not os.path.isfile(path)):
            raise ValueError(f"cannot write {path!r}: it is a folder or a device, no ordinary file")
        if old and source and _is_same_file(source, target, old):
            raise ValueError(f"{path!r} is the file that is being read; name another")
        if old and not os.access(target, os.W_OK):
            raise ValueError(f"cannot write {path!r}: it is read-only")
        with ExitStack() as on_failure:
            with open(part, "x", encoding="utf-8") as file:
                on_failure.callback(os.remove, part)
                if old:  # A private file stays private.
                    os.chmod(part, old.st_mode)
                yield file
                file.flush()
                os.fsync(file.fileno())
            os.replace(part, target)
            on_failure.pop_all()
    except OSError as error:
        # Windows will not replace an open file, and says "Access is denied". Of the calls above,
        # only os.replace names a second file in its error.
        is_open = sys.platform == "win32" and isinstance(error, PermissionError) and error.filename2
        cause = "it seems to be open in another program" if is_open else error.strerror
        raise ValueError(f"cannot write {path!r}: {cause}") from None


def _is_same_file(source: str, target: str, target_status: os.stat_result) -> bool:
    """Some drives on Windows give every file the inode 0, and then only the paths can tell."""
    if not target_status.st_ino:
        return os.path.normcase(os.path.realpath(source)) == os.path.normcase(target)
    return os.path.samestat(target_status, os.stat(0 if source == "-" else source))


def _head(stream: BinaryIO) -> bytes:
    assert isinstance(stream, io.BufferedReader)
    return stream.peek(4)[:4]
