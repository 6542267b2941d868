"""What can go wrong with the file of games. The messages are for the player."""

from puzzle.text.words import plural


class StoreError(Exception):
    """The file cannot be used just now."""


class DamagedFileError(StoreError):
    """The file has been set aside. The player must hear of that, even though a new one works."""

    def __init__(self, new_name: str, rescued_games: int) -> None:
        message = f"The file of games was damaged. It is set aside as {new_name}."
        if rescued_games:
            message += f" A new file has the {plural(rescued_games, 'game')} that could be read."
        else:
            message += " No game in it could be read."
        super().__init__(message)
        self.rescued_games = rescued_games
