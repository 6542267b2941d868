"""Holds signals back until a moment at which nothing is half done."""

import signal

ENDING = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
SUSPENDING = "SIGTSTP"


class HeldSignals:
    """Once this is made, a signal takes effect only at `deliver` or `release`."""

    def __init__(self) -> None:
        self._held: list[int] = []
        names = [name for name in (*ENDING, SUSPENDING) if hasattr(signal, name)]
        numbers = [getattr(signal, name) for name in names]
        self._handlers = {number: signal.signal(number, self._hold) for number in numbers}

    def release(self) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
        self.deliver()

    def _hold(self, number: int, _: object) -> None:
        self._held.append(number)

    def deliver(self) -> bool:
        """Exit if a signal has asked for that. Otherwise, say whether one asks to suspend."""
        held = self._held
        self._held = []
        for number in held:
            if signal.Signals(number).name != SUSPENDING:
                raise SystemExit(128 + number)
        return bool(held)
