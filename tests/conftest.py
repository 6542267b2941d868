import os

import pytest


@pytest.fixture(autouse=True)
def private_environment(monkeypatch, tmp_path):
    """Keep every test away from the player's own folders and settings."""
    monkeypatch.setenv("PUZZLE_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture
def start():
    """Start the real program in a pseudo-terminal, and end it after the test."""
    if os.name != "posix":
        pytest.skip("needs a POSIX terminal")
    from tests.player import Player

    players = []

    def start(*args, **options):
        players.append(Player(*args, **options))
        return players[-1]

    yield start
    for player in players:
        player.close()
