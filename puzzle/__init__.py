"""The 8-puzzle and the 15-puzzle. These names are public; the submodules are not."""

from puzzle.board import Direction, SlidingPuzzle
from puzzle.solver import solve

__all__ = ["Direction", "SlidingPuzzle", "solve"]
__version__ = "1.0.0"
