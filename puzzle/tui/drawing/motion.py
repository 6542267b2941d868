"""What moves in the board's picture: a slide, a finished line's flash, a win's ripple and stars.

Motion only compares each board that is drawn with the previous board, and reads the clock. So
keys, clicks, undo, G and playback all slide alike, and motion cannot change or delay a move.
"""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from puzzle.board import Board
from puzzle.practice.award import STARS
from puzzle.stages import UnsolvedPart

SLIDE_SECONDS = 0.08
SLIDE_FRAMES = 5  # between the old board and the new
LIT_SECONDS = 0.2  # for each tile
FLASH_SECONDS, RIPPLE_SECONDS = 0.1, 0.5  # from the first tile that lights up to the last
# No flash starts this soon after a flash or a ripple, so no tile lights over three times a second.
FLASH_REST_SECONDS, RIPPLE_REST_SECONDS = 0.5, 1
STAR_SECONDS = 0.25  # before each of a win's stars
LAG_REST_SECONDS = 2  # without motion, once the terminal has fallen behind


class Pose(NamedTuple):
    """How the picture differs from the board at one moment."""

    origins: dict[int, int]  # for each sliding tile's cell, the cell that it has left
    way_left: float  # the part of their way that those tiles have yet to go
    lit: set[int]  # cells


STILL = Pose({}, 0, set())


class Motion:
    def __init__(self) -> None:
        self._subject: object = None
        self._board: Board | None = None  # the board in the last frame
        self._origins: dict[int, int] = {}
        self._slide_start = self._last_key = -inf
        self._lights: dict[int, float] = {}  # the time at which each cell lights up
        self._stars: list[float] = []  # the time at which each star appears
        self._no_slide_until = self._no_flash_until = self._no_ripple_until = -inf

    def note_key(self, now: float) -> None:
        """A key ends the slide. A key that follows another too soon starts no slide."""
        self._origins = {}
        if now < self._last_key + SLIDE_SECONDS:
            self._no_slide_until = max(self._no_slide_until, now + SLIDE_SECONDS)
        self._last_key = now

    def note_lag(self, now: float) -> None:
        self._origins, self._lights, self._stars = {}, {}, []
        self._no_slide_until = self._no_flash_until = self._no_ripple_until = now + LAG_REST_SECONDS

    def pose(self, subject: object, board: Board, is_won: bool, now: float) -> Pose:
        """Return how to draw a board now. Nothing moves between two subjects, such as games."""
        if self._board is None or subject is not self._subject:
            self._origins, self._lights, self._stars = {}, {}, []
        elif board != self._board:
            self._start(self._board, board, is_won, now)
        self._subject, self._board = subject, board

        lit = {cell for cell, on in self._lights.items() if on <= now < on + LIT_SECONDS}
        frames_left = sum(now < end for end in self._ends_of_frames())
        return Pose(self._origins if frames_left else {}, frames_left / (SLIDE_FRAMES + 1), lit)

    def stars_shown(self, now: float) -> int:
        """Return how many of a win's stars may show by now."""
        return len(STARS) - sum(now < time for time in self._stars)

    def next_change(self, now: float) -> float:
        """Return the time at which the pose next changes."""
        switches = [on + wait for on in self._lights.values() for wait in (0, LIT_SECONDS)]
        times = self._ends_of_frames() + switches + self._stars
        return min((time for time in times if time > now), default=inf)

    def _ends_of_frames(self) -> list[float]:
        counts = range(1, SLIDE_FRAMES + 1) if self._origins else []
        return [self._slide_start + SLIDE_SECONDS * count / SLIDE_FRAMES for count in counts]

    def _start(self, before: Board, after: Board, is_won: bool, now: float) -> None:
        self._origins = _origins(before, after) if now >= self._no_slide_until else {}
        self._slide_start = now
        self._no_slide_until = max(self._no_slide_until, now + SLIDE_SECONDS)

        # A cell that kept its light while tiles passed through would flicker.
        self._lights = {
            cell: on for cell, on in self._lights.items() if before.tiles[cell] == after.tiles[cell]
        }
        finished = set(UnsolvedPart.of(before).cells()) - set(UnsolvedPart.of(after).cells())
        start = now + SLIDE_SECONDS
        if is_won and now >= self._no_ripple_until:
            self._lights = _wave(range(after.size.cells), after.width, start, RIPPLE_SECONDS)
            self._no_flash_until = self._no_ripple_until = now + RIPPLE_REST_SECONDS
            self._stars = [now + STAR_SECONDS * (each + 1) for each in range(len(STARS))]
        elif finished and now >= self._no_flash_until:
            self._lights = _wave(finished, after.width, start, FLASH_SECONDS)
            self._no_flash_until = now + FLASH_REST_SECONDS


def _origins(before: Board, after: Board) -> dict[int, int]:
    """Return where each tile that has moved was, or nothing unless they slid along one line."""
    rows = after.blank // after.width - before.blank // before.width
    columns = after.blank % after.width - before.blank % before.width
    if bool(rows) == bool(columns):
        return {}
    stride = (after.blank - before.blank) // abs(rows + columns)
    origins = {cell: cell + stride for cell in range(before.blank, after.blank, stride)}
    cells = set(range(after.size.cells)) - {after.blank}
    is_slide = all(after.tiles[cell] == before.tiles[origins.get(cell, cell)] for cell in cells)
    return origins if is_slide else {}


def _wave(cells: Iterable[int], width: int, start: float, seconds: float) -> dict[int, float]:
    """Return a time for each cell, so that light runs from the top left to the bottom right."""
    diagonals = {cell: sum(divmod(cell, width)) for cell in cells}
    first, last = min(diagonals.values()), max(diagonals.values())
    pace = seconds / max(last - first, 1)
    return {cell: start + pace * (diagonal - first) for cell, diagonal in diagonals.items()}
