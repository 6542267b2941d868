"""The player's games on disk, and the figures that come from them."""


class StoreError(Exception):
    """The records cannot be used just now. The message is for the player."""


class DamagedFileError(StoreError):
    """The file was damaged. That is still news after a new one has taken its place."""
