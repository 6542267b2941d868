"""The line that tells of trouble with the store or the cache."""

from puzzle.records.errors import DamagedFileError, StoreError

SECONDS = 8


class Notices:
    """Each is told once, for a few seconds, and taken back as soon as it is no longer true."""

    def __init__(self) -> None:
        self.text, self.until = "", 0.0
        self._told: set[str] = set()
        self._can_end = False

    def update(self, trouble: StoreError | None, warning: str, now: float) -> None:
        if now >= self.until or (self._can_end and trouble is None):
            self.text = ""
        current = {str(trouble or ""), warning} - {""}
        for text in current - self._told:
            self.text, self.until = text, now + SECONDS
            self._can_end = text != warning and not isinstance(trouble, DamagedFileError)
        self._told = current
