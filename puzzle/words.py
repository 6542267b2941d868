"""The wording that the screens and the printed pages share."""

from puzzle.board import Direction, mover
from puzzle.game import Game
from puzzle.notation import Tiles, plural
from puzzle.solver.atlas import Route


def slide(tiles: Tiles, direction: Direction) -> str:
    return f"{mover(tiles, direction)} {direction.name.lower()}"


def to_go(route: Route) -> str:
    return f"{'' if route.proven else 'At most '}{plural(route.length, 'move')} to go."


def shortest(route: Route, game: Game) -> str:
    """How short the game could have been, given the route from its start."""
    length = min(route.length, len(game.moves)) if game.won else route.length
    return f"Shortest: {'' if route.proven else 'at most '}{length}"


def building(done: float) -> list[str]:
    return ["Building the 4x4 tables, once.", f"[{'#' * int(done * 20):.<20}] {int(done * 100):3}%"]
