"""The line that tells of a failure of the store or of the tables' cache."""

from puzzle.records.session import Session

SECONDS = 8


class Notices:
    """Each is told once, for a few seconds, and taken back as soon as it is no longer true."""

    def __init__(self) -> None:
        self.text = ""
        self._until = 0.0
        self._told: list[str] = []

    def update(self, session: Session, warning: str, now: float) -> None:
        current = [str(each) for each in (warning, session.damage, session.error) if each]
        if now >= self._until or self.text not in current:
            self.text = ""
        for text in current:
            if text not in self._told:
                self.text = text
                self._until = now + SECONDS
        self._told = current
