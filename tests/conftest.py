import os
import random
import threading
from datetime import datetime
from itertools import count
from unittest.mock import Mock

import pytest

pytest.register_assert_rewrite(
    "tests.support.headless", "tests.support.helpers", "tests.support.player"
)

# The helpers' assertions are rewritten only if the import comes after the call above.
from tests.support.helpers import ROOT, join, store_deal  # noqa: E402


@pytest.fixture(scope="session")
def shared_cache(tmp_path_factory):
    """So that the 4x4 tables are built once for all the tests that do not ask for their own."""
    own = tmp_path_factory.getbasetemp()
    is_parallel = "PYTEST_XDIST_WORKER" in os.environ
    return (own.parent if is_parallel else own) / "cache"


@pytest.fixture(autouse=True)
def private_environment(monkeypatch, tmp_path, shared_cache):
    """Keep every test away from the player's own folders and settings."""
    monkeypatch.setenv("PUZZLE_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("PUZZLE_CACHE_DIR", str(shared_cache))
    monkeypatch.delenv("NO_COLOR", raising=False)
    earlier = set(threading.enumerate())  # A hung thread fails only the test that began it.
    yield
    for thread in set(threading.enumerate()) - earlier:  # A solver must not outlive these settings.
        if thread.name.endswith("(_work)"):
            join(thread)


@pytest.fixture(autouse=True)
def clipboard(monkeypatch, tmp_path):
    """Return the file that takes the place of the player's own clipboard."""
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests/support/fakes"), prepend=os.pathsep)
    monkeypatch.setenv("PUZZLE_TEST_CLIPBOARD", str(tmp_path / "clipboard"))
    return tmp_path / "clipboard"


@pytest.fixture
def set_time(monkeypatch):
    """Set the wall clock, in local time unless the text has an offset."""

    def set_time(text):
        moment = datetime.fromisoformat(text).timestamp()
        monkeypatch.setattr("puzzle.clock.time", Mock(time=lambda: moment))

    set_time("2026-12-29 12:00")
    return set_time


@pytest.fixture
def win_on(set_time):
    """Store a win of each day's daily, in par, and leave the clock at noon on the last day."""

    def win_on(*days, side=3):
        for day in days:
            set_time(f"{day} 12:00")
            store_deal(int(day.replace("-", "")), side)

    return win_on


@pytest.fixture(autouse=True)
def repeatable_deals():
    """A game without --seed gets the same seed in every run of a test."""
    random.seed(0)


@pytest.fixture
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("PUZZLE_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def any_wait_is_long(monkeypatch):
    """So that a progress bar shows, however fast the machine is."""
    monkeypatch.setattr("puzzle.text.output.GRACE_SECONDS", 0)


@pytest.fixture
def ticking(monkeypatch):
    """A second passes whenever the solver looks at the clock, so a time limit counts its steps."""
    monkeypatch.setattr("puzzle.solver.strategies.time", Mock(perf_counter=count().__next__))


@pytest.fixture
def solver(monkeypatch):
    """A spy that sees every thread that is started for the solver."""
    spy = Mock(wraps=threading.Thread)
    monkeypatch.setattr("puzzle.solver.background.threading", Mock(wraps=threading, Thread=spy))
    return spy


@pytest.fixture
def database(tmp_path):
    return tmp_path / "data" / "games.db"


@pytest.fixture
def headless():
    """Sit down at the game's screens, without a terminal."""
    from tests.support.headless import HeadlessGame

    windows = []

    def headless(*args, **options):
        windows.append(HeadlessGame(*args, **options))
        return windows[-1]

    yield headless
    for window in windows:
        window.close()


@pytest.fixture
def start():
    """Start the real program in a pseudo-terminal, and end it after the test."""
    if os.name != "posix":
        pytest.skip("needs a POSIX terminal")
    from tests.support.player import Player

    players = []

    def start(*args, **options):
        players.append(Player(*args, **options))
        return players[-1]

    yield start
    for player in players:
        player.close()
