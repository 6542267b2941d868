"""Shortest solutions.

The idea: find some solution fast, then ask for one that is two moves shorter, again
and again. When a complete search finds none, the last one is proven shortest. Tables
of lower bounds (tables.py) let that search (search.py) skip nearly every board, and
an atlas (atlas.py) remembers the answers. Only the first two need the slow numpy.
"""

from math import inf
from types import SimpleNamespace

from puzzle.board import Direction, SlidingPuzzle, tiles_of
from puzzle.solver.atlas import TIME_LIMIT, Atlas

__all__ = ["TIME_LIMIT", "Solution", "solve"]


class Solution(SimpleNamespace):
    moves: list[Direction]
    shortest: bool  # False when time ran out before the proof


def solve(p: SlidingPuzzle, time_limit: float = TIME_LIMIT) -> Solution:
    """The best solution found in that many seconds, or with 0 in any time. `p` is left as it is.

    The first 4x4 board on a machine also builds the tables, outside the time limit.
    """
    if not time_limit >= 0:
        raise ValueError(f"the time limit must be 0 or more seconds, not {time_limit!r}")
    atlas, tiles = Atlas(), tiles_of(p)
    shortest = atlas.prove(tiles, time_limit or inf)
    return Solution(moves=atlas.moves(tiles), shortest=shortest)
