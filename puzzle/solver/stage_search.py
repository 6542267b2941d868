"""The shortest way through one stage: the fewest moves that do it without moving an earlier line.

Only the blank and the stage's own tiles matter. A *placing* lists the cell of each, the blank's
first. The top row of a 4x4 board has half a million placings, and a search from one end meets most
of them. So we search breadth first from both ends, the board and every finished placing, and the
two meet after some 15,000. That is quick enough without numpy or tables.
"""

from collections.abc import Iterator

from puzzle.board import Board, Direction, moves_along, sources
from puzzle.stages import Stage

MOST_CELLS = 16  # in a stage's part. With more, even half of the way has too many placings.

Placing = bytes
Rings = list[set[Placing]]  # the placings that are 0, 1, 2 and more moves from one end


def has_shortest(stage: Stage) -> bool:
    return stage.part.size.cells <= MOST_CELLS


def shortest_way(board: Board, stage: Stage) -> list[Direction]:
    """The stage's earlier lines must be finished on this board."""
    cells = stage.part.cells()
    source = sources(board.size)
    # A move swaps the contents of two cells, so it swaps those two cell numbers in a placing.
    swaps = {
        blank: [_swap(blank, cell) for cell in source[blank] if cell != blank and cell in cells]
        for blank in cells
    }

    def neighbours(placing: Placing) -> Iterator[Placing]:
        return map(placing.translate, swaps[placing[0]])

    def way_back(placing: Placing, rings: Rings) -> Iterator[Placing]:
        for ring in reversed(rings[:-1]):
            placing = min(ring.intersection(neighbours(placing)))
            yield placing

    tiles = [0, *(cell + 1 for cell in stage.cells)]
    from_start: Rings = [{bytes(map(board.tiles.index, tiles))}]
    from_end: Rings = [
        {bytes([blank, *stage.cells]) for blank in cells if blank not in stage.cells}
    ]
    while not (meetings := from_start[-1] & from_end[-1]):
        rings = min(from_start, from_end, key=lambda rings: len(rings[-1]))
        # Every move can be taken back, so a neighbour that is not new lies in the last two rings.
        near = {each for placing in rings[-1] for each in neighbours(placing)}
        rings.append(near.difference(*rings[-2:]))

    middle = min(meetings)  # Any meeting would do, but a set's order changes from run to run.
    way = [*reversed([*way_back(middle, from_start)]), middle, *way_back(middle, from_end)]
    return moves_along(board.size, (placing[0] for placing in way))


def _swap(cell: int, other: int) -> bytes:
    return bytes.maketrans(bytes([cell, other]), bytes([other, cell]))
