"""What can go wrong with the file of games. The messages are for the player."""


class StoreError(Exception):
    """The file cannot be used just now."""


class DamagedFileError(StoreError):
    """The file has been set aside. The player must hear of that, even though a new one works."""
