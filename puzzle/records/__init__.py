"""The player's games on disk, and the figures that come from them.

This is how a move gets saved. Before each frame, the game's screen queues its game, and the app
calls `Session.save` (session.py), which hands the queue to `Store.save` (store.py). In one
transaction (database.py), the store checks that no other window has changed the game's row, asks
whether the game is ranked (ranking.py), and writes what is new (rows.py).
"""

import os

from puzzle.text.words import plural


def data_folder() -> str:
    from platformdirs import user_data_dir  # lazy: slow to import, and line mode needs no folder

    folder = os.environ.get("PUZZLE_DATA_DIR") or user_data_dir("puzzle", appauthor=False)
    return os.path.abspath(folder)


def data_file(name: str) -> str:
    """Return a file's real path, so that setting a damaged file aside never moves a link.

    The real path also sees through the redirected folders of Python from the Microsoft Store.
    """
    return os.path.realpath(os.path.join(data_folder(), name))


class StoreError(Exception):
    """The file cannot be used just now."""


class DamagedFileError(StoreError):
    """The file has been set aside. The player must be told, even though a new file works."""

    def __init__(self, new_name: str, rescued_games: int) -> None:
        message = f"The file of games was damaged. It is set aside as {new_name}."
        if rescued_games:
            message += f" A new file has the {plural(rescued_games, 'game')} that could be read."
        else:
            message += " No game in it could be read."
        super().__init__(message)
        self.rescued_games = rescued_games
