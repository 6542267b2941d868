"""Whatever happens to the cached tables, the answers stay right."""

import subprocess

import numpy as np
import pytest

from puzzle.solver import tables
from puzzle.solver.strategies import MOST_CELLS_WITH_TABLES
from tests.support.helpers import (
    PUZZLE,
    SEED_42_4X4,
    SHAPES,
    obeying_permissions,
    on_a_full_disk,
    posix_only,
    run_process,
    slow,
)

DATA = bytes(range(256)) * 40


def builds(stamp="1"):
    """Fetch some small data, and say whether it had to be built."""
    calls = []

    def build():
        calls.append(1)
        return np.frombuffer(DATA, np.uint8)

    assert tables.fetch("small", stamp, build, pytest.fail).tobytes() == DATA
    return bool(calls)


def flipped(data, index):
    return data[:index] + bytes([data[index] ^ 4]) + data[index + 1 :]


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda data: b"", id="emptied"),
        pytest.param(lambda data: data[:2], id="a stub"),
        pytest.param(lambda data: data[:-1], id="truncated"),
        pytest.param(lambda data: data + b"\0", id="longer"),
        pytest.param(lambda data: bytes(len(data)), id="zeroed"),
        pytest.param(lambda data: flipped(data, 5000), id="bit flipped"),
    ],
)
def test_damage_is_noticed_and_mended(empty_cache, damage):
    assert builds() and not builds()
    file = empty_cache / "small"
    file.write_bytes(damage(file.read_bytes()))
    assert builds() and not builds()


def test_an_outdated_file_and_a_half_written_one_are_replaced(empty_cache):
    assert builds("1")
    (empty_cache / "small.123.part").write_bytes(DATA[:99])
    assert builds("2") and not builds("2")
    assert [file.name for file in empty_cache.iterdir()] == ["small"]


def solves(**options):
    """Solve a 4x4 board in a new process, and say whether it built the tables."""
    result = run_process("solve", SEED_42_4X4, **options)
    assert (result.returncode, len(result.stdout.strip())) == (0, 58)
    return "100%" in result.stderr


def says_why_it_builds(cause, **options):
    lines = run_process("solve", "1 2 3 4/5 6 7 8/9 10 0 11", **options).stderr.splitlines()
    (warning,) = [line for line in lines if line.startswith("puzzle: ")]
    return "Cannot keep the tables" in warning and cause in warning


@slow
def test_the_real_tables_outlast_a_kill_a_race_and_a_flipped_bit(empty_cache):
    def begin():
        command = [*PUZZLE, "solve", SEED_42_4X4]
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    with begin() as killed:
        assert any(b"0%" in line for line in killed.stderr)
        killed.kill()
    racers = [begin(), begin()]
    assert [len(racer.communicate()[0].strip()) for racer in racers] == [58, 58]
    assert not solves()
    (file,) = empty_cache.iterdir()
    assert file.stat().st_size < 35e6
    good = file.read_bytes()
    file.write_bytes(flipped(good, 20_000_000))
    assert solves() and file.read_bytes() == good


@posix_only
def test_a_read_only_cache_folder(empty_cache):
    empty_cache.mkdir(mode=0o555)
    assert says_why_it_builds("Permission denied", prefix=obeying_permissions())
    assert not list(empty_cache.iterdir())


@posix_only
def test_a_full_cache_folder(empty_cache):
    assert says_why_it_builds("too large", prefix=on_a_full_disk(1))
    assert not list(empty_cache.iterdir())


@slow
def test_a_file_cut_short_under_a_running_game_does_no_harm(start, empty_cache):
    solves()
    player = start("--board", SEED_42_4X4).sees("Moves 0").press("h").sees(". 58 moves to go.")
    (empty_cache / "tables-4x4.bin").write_bytes(b"")
    player.press("nh").sees("Seed", "Hint: slide").press("q").ends()


def test_the_game_tells_of_a_cache_that_it_cannot_write(start, empty_cache):
    empty_cache.write_text("a file, and no folder")
    start("--board", "1 2 3 4/5 6 7 8/9 10 0 11").sees("Moves 0").press("h").sees("Cannot keep")


def test_a_size_builds_only_its_own_tables(empty_cache):
    assert run_process("solve", "--size", "3x4", "--seed", 1, "--goal", "first").returncode == 0
    assert [file.name for file in empty_cache.iterdir()] == ["tables-4x3.bin"]


def test_the_tables_of_every_shape_together_stay_under_60_mb():
    sizes = [
        size
        for size in SHAPES
        if size.width >= size.height and 9 < size.cells <= MOST_CELLS_WITH_TABLES
    ]
    groups = [(size, each) for size in sizes for each in tables.patterns(size, size.cells - 1)]
    assert 33e6 < sum(size.cells ** len(pattern) for size, pattern in groups) < 60e6


def test_3x3_needs_no_cache(empty_cache):
    assert run_process("solve", "--seed", 1).stderr.endswith("the shortest\n")
    assert not empty_cache.exists()
