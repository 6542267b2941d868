"""Turns a stream of bytes into lines of text, as they arrive."""

import codecs
import io
import sys
from collections.abc import Iterator
from select import select
from typing import BinaryIO

from puzzle.text.notation import LONGEST_TEXT

CHUNK = 8192  # bytes
PAUSE_SECONDS = 0.05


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
    return not stream.seekable() and not select([stream], [], [], PAUSE_SECONDS)[0]
