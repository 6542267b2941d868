"""Shortest solutions.

The idea is to find some solution fast, and then to ask for a shorter one, again and again
(strategies.py). When a complete search (search.py) finds none, the last solution is proven
shortest. Lower bounds on the moves left (tables.py) let that search skip nearly every board.

Beyond 4x4, a complete search is too slow unless the goal is near. There, ever wider beams
(beam.py) find short solutions, guided by a score for a board's disorder (disorder.py).

A single stage is small enough for a plain search of its own (stage_search.py).

For a player, every answer goes into a cache of routes (solver.py, routes.py). On the full screen,
a thread does the work (background.py), and the screen looks its board up in that cache.
"""

from puzzle.board import Size


class Reporter:
    """Receives news about the tables. This base class ignores it, and front ends subclass it."""

    def building(self, size: Size, done: float) -> None:
        """The build of a size's tables has come this far, from 0 to 1."""

    def warn(self, message: str) -> None:
        """Something is wrong, such as an unwritable cache, but the answers are still right."""


SILENT = Reporter()
