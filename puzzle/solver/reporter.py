"""How the solver tells of its tables."""

from puzzle.board import Size


class Reporter:
    """This one tells nobody. Each front end has a subclass."""

    def building(self, size: Size, done: float) -> None:
        """The build of a size's tables has come this far, from 0 to 1."""

    def warn(self, message: str) -> None:
        """Something is wrong, though the answers are not."""


SILENT = Reporter()
