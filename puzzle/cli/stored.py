"""How a command reaches the stored games."""

from collections.abc import Callable
from contextlib import closing
from typing import TypeVar

from puzzle.records import DamagedFileError
from puzzle.records.store import Store
from puzzle.text.output import warn

Result = TypeVar("Result")


def use_store(action: Callable[[Store], Result]) -> Result:
    """If the file is found damaged, say so, and start the action over on the rescued games."""
    with closing(Store()) as store:
        try:
            return action(store)
        except DamagedFileError as error:
            if not error.rescued_games:
                raise
            warn(error)
            return action(store)
