"""Deals a board that needs an exact number of moves.

The walk rests on true distances and on random() alone, so a seed gives the same board for ever.
"""

from collections.abc import Callable
from functools import cache

from puzzle.board import Board, Size, sources

LONGEST_WALK = 200


def deepest(size: Size) -> int:
    """No 2x2 or 3x2 board is further from the goal. Elsewhere, deeper deals would be slow."""
    return {(2, 2): 6, (3, 2): 21, (2, 3): 21}.get(size, 30)


def walk(goal: Board, depth: int, draw: Callable[[], float]) -> Board:
    """Walk away from the goal, and back towards it only from a dead end."""
    while True:
        board, distance, back = goal, 0, None
        for _ in range(LONGEST_WALK):
            moves = [move for move in board.moves() if move != back]
            further = [move for move in moves if not _is_at(board.slide(move), distance - 1, goal)]
            choices = further or moves
            move = choices[int(draw() * len(choices))]
            board, back = board.slide(move), move.opposite
            distance += 1 if further else -1  # a move always changes it by exactly one
            if distance == depth:
                return board


def _is_at(board: Board, distance: int, goal: Board) -> bool:
    """Whether a board that is known to be no nearer the goal is at this distance."""
    if board.size.cells <= 9:  # where a deep deal can take thousands of steps
        return board.tiles in _ring(goal, distance)
    from puzzle.solver.search import Search

    search = Search(goal, None)  # so near the goal, tables would cost more than they save
    return search.estimate(board) <= distance and search.within(board, distance) is not None


@cache
def _ring(goal: Board, distance: int) -> set[bytes]:
    """The tiles of every board at this distance from the goal."""
    if distance <= 0:
        return {goal.tiles} if distance == 0 else set()
    source, inner = sources(goal.size), _ring(goal, distance - 1)
    swap = {tile: bytes.maketrans(bytes([0, tile]), bytes([tile, 0])) for tile in goal.tiles}
    near = {
        tiles.translate(swap[tiles[cell]]) for tiles in inner for cell in source[tiles.index(0)]
    }
    return near - inner - _ring(goal, distance - 2)
