"""The failure that is the user's to mend."""

from collections.abc import Iterator
from contextlib import contextmanager


class BadInput(Exception):
    """The flags or the input are at fault, which is exit code 2."""


@contextmanager
def blaming_input() -> Iterator[None]:
    """Within this, a ValueError is the user's."""
    try:
        yield
    except ValueError as error:
        raise BadInput(error) from None
