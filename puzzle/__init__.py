"""The sliding puzzle. These names are public; the submodules are not."""

try:
    from puzzle.board import Board, Direction
    from puzzle.sliding_puzzle import SlidingPuzzle
    from puzzle.solver.solver import Solution, solve
except KeyboardInterrupt:
    # The `puzzle` command imports this file before main() can catch a Ctrl-C.
    raise SystemExit(130) from None

__all__ = ["Board", "Direction", "SlidingPuzzle", "Solution", "solve"]
__version__ = "3.0.0"
