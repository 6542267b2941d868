"""The line that tells of a failure of the store or of the tables' cache."""

from puzzle.records.errors import DamagedFileError, StoreError

SECONDS = 8


class Notices:
    """Each is told once, for a few seconds, and taken back as soon as it is no longer true."""

    def __init__(self) -> None:
        self.text = ""
        self._until = 0.0
        self._told: set[str] = set()
        self._ends_with_the_error = False

    def update(self, error: StoreError | None, warning: str, now: float) -> None:
        if now >= self._until or (self._ends_with_the_error and error is None):
            self.text = ""
        current = {str(error or ""), warning} - {""}
        for text in current - self._told:
            self.text = text
            self._until = now + SECONDS
            self._ends_with_the_error = text != warning and not isinstance(error, DamagedFileError)
        self._told = current
