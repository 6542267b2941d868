"""A stage's shortest way, against a plain search that shares no code with it."""

import random

import pytest

from puzzle.board import Board, Size, boards_along, usual_goal
from puzzle.solver.stage_search import has_shortest, shortest_way
from puzzle.stages import Stage, UnsolvedPart
from tests.support.helpers import SHAPES, shuffled, sweep

SMALL_SHAPES = [size for size in SHAPES if size.cells <= 16]


def distances_to_finish(size, own):
    """Each placing's distance from one that has the cells `own` filled, by one-sided search."""
    cells, width = range(size.cells), size.width
    beside = [
        [b for b in cells if abs(a // width - b // width) + abs(a % width - b % width) == 1]
        for a in cells
    ]
    queue = [(blank, *own) for blank in cells if blank not in own]
    distances = dict.fromkeys(queue, 0)
    for placing in queue:
        blank, *others = placing
        for cell in beside[blank]:
            moved = (cell, *[blank if each == cell else each for each in others])
            if moved not in distances:
                distances[moved] = distances[placing] + 1
                queue.append(moved)
    return distances


def inside(part, small):
    """A board whose unsolved part is like this small one."""
    cells, tiles = part.cells(), list(usual_goal(part.whole).tiles)
    for cell, tile in zip(cells, small.tiles, strict=True):
        tiles[cell] = tile and cells[tile - 1] + 1
    return Board.of(part.whole, tiles)


@pytest.mark.parametrize(
    "size", sweep(SMALL_SHAPES, quick=[(2, 2), (3, 2), (2, 3), (3, 3), (8, 2)]), ids=str
)
def test_every_line_of_every_shape_agrees_with_a_plain_search(size):
    rng = random.Random(0)
    # The same shape is tried as a whole board, and as what is left of a larger one.
    parts = [UnsolvedPart(size), UnsolvedPart(Size(size.width + 2, size.height + 1), 1, 2)]
    for index, line in enumerate(parts[0].lines() or [None]):
        own = list(line.cells) if line else [0, 1, 2]
        distances = distances_to_finish(size, own)
        for small in [usual_goal(size), *(shuffled(size, rng) for _ in range(25))]:
            placing = tuple(small.tiles.index(tile) for tile in [0, *(cell + 1 for cell in own)])
            for part in parts:
                stage = Stage(part, part.lines()[index] if line else None)
                board = inside(part, small)
                boards = boards_along(board, shortest_way(board, stage))
                assert has_shortest(stage) and len(boards) - 1 == distances[placing]
                assert stage.is_done(boards[-1]) and all(map(part.holds, boards))


@pytest.mark.parametrize("size", [(9, 2), (6, 3), (5, 4)])
def test_beyond_16_cells_there_is_none(size):
    part = UnsolvedPart(Size(*size))
    assert not has_shortest(Stage(part, part.lines()[0]))
