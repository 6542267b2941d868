"""Keeps costly bytes in the cache folder, and trusts them only with the right checksum."""

import mmap
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_dir


def fetch(name: str, stamp: str, build: Callable[[], memoryview]) -> memoryview:
    """The bytes that were kept under this name and stamp, or else newly built ones."""
    folder = os.environ.get("PUZZLE_CACHE_DIR") or user_cache_dir("puzzle", appauthor=False)
    path = Path(folder, name)
    with suppress(OSError, ValueError):
        return _read(path, stamp)
    data = build()
    with suppress(OSError):  # a full or read-only folder only costs another build next time
        _write(path, stamp, data)
    return data


def _checksum(stamp: str, data: memoryview) -> bytes:
    return zlib.crc32(data, zlib.crc32(stamp.encode())).to_bytes(4, "big")


def _read(path: Path, stamp: str) -> memoryview:
    with path.open("rb") as file:
        mapped = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    if mapped[-4:] != _checksum(stamp, mapped[:-4]):
        raise ValueError("damaged or outdated")
    return mapped[:-4]


def _write(path: Path, stamp: str, data: memoryview) -> None:
    """Swap the whole file in at once, so that other processes never map half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    for leftover in path.parent.glob(f"{path.name}.*.part"):  # of a process that was killed
        leftover.unlink(missing_ok=True)
    part = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        with part.open("wb") as file:
            file.write(data)
            file.write(_checksum(stamp, data))
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)
