"""Whatever happens to the cached tables, the answers stay right."""

import subprocess

import pytest

from puzzle.solver import cache
from tests.helpers import PUZZLE, SEED_42_4X4, obeying_permissions, on_a_full_disk, posix_only, run

DATA = bytes(range(256)) * 40


def builds(stamp="1"):
    """Fetch some small data, and say whether it had to be built."""
    calls = []
    assert cache.fetch("small", stamp, lambda: calls.append(1) or memoryview(DATA)) == DATA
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
    result = run("solve", SEED_42_4X4, **options)
    assert (result.returncode, len(result.stdout.strip())) == (0, 58)
    return "100%" in result.stderr


def test_the_real_tables_outlast_a_kill_a_race_and_a_flipped_bit(empty_cache):
    def begin():
        command = [*PUZZLE, "solve", SEED_42_4X4]
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    with begin() as killed:
        assert any(b"20%" in line for line in killed.stderr)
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
    assert solves(prefix=obeying_permissions()) and not list(empty_cache.iterdir())


@posix_only
def test_a_full_cache_folder(empty_cache):
    assert solves(prefix=on_a_full_disk(1000)) and not list(empty_cache.iterdir())


def test_3x3_needs_no_cache(empty_cache):
    assert run("solve", "--seed", 1).stderr.endswith("the shortest\n")
    assert not empty_cache.exists()
