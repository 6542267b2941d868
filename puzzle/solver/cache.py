"""Keeps costly bytes in the cache folder, and trusts them only with the right checksum."""

import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_dir

Bytes = NDArray[np.uint8]


def fetch(name: str, stamp: str, build: Callable[[], Bytes], warn: Callable[[str], None]) -> Bytes:
    """The bytes that were kept under this name and stamp, or else newly built ones."""
    folder = os.environ.get("PUZZLE_CACHE_DIR") or user_cache_dir("puzzle", appauthor=False)
    path = Path(folder, name)
    with suppress(OSError):
        kept = np.fromfile(path, np.uint8)  # A mapped file that shrank would crash the program.
        if kept[-4:].tobytes() == _checksum(stamp, kept[:-4]):
            return kept[:-4]
    data = build()
    try:
        _write(path, stamp, data)
    except OSError as error:
        warn(f"Cannot keep the tables in {folder}: {error.strerror}. Each run builds them again.")
    return data


def _checksum(stamp: str, data: Bytes) -> bytes:
    return zlib.crc32(data.data, zlib.crc32(stamp.encode())).to_bytes(4, "big")


def _write(path: Path, stamp: str, data: Bytes) -> None:
    """Swap the whole file in at once, so that other processes never read half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    for leftover in path.parent.glob(f"{path.name}.*.part"):  # Its process was killed.
        with suppress(OSError):
            leftover.unlink()
    part = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        with part.open("wb") as file:
            file.write(data.data)
            file.write(_checksum(stamp, data))
        with suppress(FileNotFoundError):  # Another process may take it for a leftover.
            part.replace(path)
    finally:
        part.unlink(missing_ok=True)
