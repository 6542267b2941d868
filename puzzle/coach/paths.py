"""Walking a tile, which is the skill that all the others are made of."""

from collections.abc import Container, Set

from puzzle.board import Board, Direction, Size, sources

DIRECTIONS = tuple(Direction)


def walk(board: Board, tile: int, target: int, free: Set[int]) -> list[Direction]:
    """Take the blank round the tile, to the side that it should go to. Slide it. Repeat.

    Where two sides would do, the blank takes the nearer. Only tiles in the free cells move.
    """
    size = board.size
    source = sources(size)
    blank = board.blank
    at = board.tiles.index(tile)
    moves = []
    while at != target:
        left_to_go = size.distance(at, target)
        sides = [side for side in source[at] if size.distance(side, target) < left_to_go]
        way = _shortest_way(size, blank, sides, free - {at})
        for cell in [*way[1:], at]:
            moves.append(DIRECTIONS[source[blank].index(cell)])
            blank = cell
        at = way[-1]
    return moves


def _shortest_way(size: Size, start: int, ends: Container[int], free: Set[int]) -> list[int]:
    """The cells from the start to the nearest end, found breadth first."""
    source = sources(size)
    ways = [[start]]
    seen = {start}
    for way in ways:
        if way[-1] in ends:
            return way
        for cell in source[way[-1]]:
            if cell in free and cell not in seen:
                seen.add(cell)
                ways.append([*way, cell])
    raise ValueError("the blank is shut in")  # Only a trap does that, and it has its own rule.
