"""The sliding puzzle. These names are public; the submodules are not."""

__all__ = ["Board", "Direction", "SlidingPuzzle", "solve"]
__version__ = "1.1.0"

TYPE_CHECKING = False  # typing is slow to import
if TYPE_CHECKING:
    from puzzle.board import Board, Direction
    from puzzle.sliding_puzzle import SlidingPuzzle
    from puzzle.solver.solution import solve
else:
    # Names load at first use. The command passes through here before it can catch Ctrl-C.
    _MODULES = {
        "Board": "board",
        "Direction": "board",
        "SlidingPuzzle": "sliding_puzzle",
        "solve": "solver.solution",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'puzzle' has no attribute {name!r}")
        from importlib import import_module

        return getattr(import_module(f"puzzle.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
