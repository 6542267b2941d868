"""Ends a command cleanly on a signal. The full screen's Terminal handles signals itself."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

# The signals that ask a program to end. Windows has no SIGHUP.
ENDING = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def exit_cleanly_on_signals() -> None:
    """By default, SIGTERM and SIGHUP end Python at once, and leave a half-written file behind."""
    for number in ENDING:
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda number, _: sys.exit(128 + number))


@contextmanager
def holding_signals() -> Iterator[None]:
    """Run the handlers of the ENDING signals only after the block.

    Those handlers raise an exception, which is unsafe during a long import: the import may ignore
    the exception, turn it into another error, or crash in a half-loaded C extension.
    """
    held: list[int] = []
    handlers = {}
    # In any thread but the main thread, setting a handler fails, and no handler interrupts.
    with suppress(ValueError):
        handlers = {
            number: signal.signal(number, lambda received, _: held.append(received))
            for number in ENDING
            if callable(signal.getsignal(number))  # An ignored or default signal raises nothing.
        }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for received in held:
            signal.raise_signal(received)
