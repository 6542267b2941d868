"""A short route on a board of any size, with no tables and no proof.

A *beam* makes every move on some boards, keeps the results that are least in disorder
(disorder.py), and goes on from those. How many it keeps is its *width*. A wider beam takes longer,
and tends to find a shorter route.
"""

from collections.abc import Callable

import numpy as np

from puzzle.board import Board, Direction, follow, with_usual_goal
from puzzle.coach import method
from puzzle.solver.batches import Indices, Numbers, Trail, as_indices
from puzzle.solver.disorder import disorder_of
from puzzle.stages import UnsolvedPart

PATIENCE = 40  # moves that bring no better board, after which a beam is stuck
INDEX_BITS = 18  # enough to number three moves for each board of the widest beam


def beam_route(
    board: Board, goal: Board, width: int, deepest: int, checkpoint: Callable[[], None]
) -> list[Direction]:
    """Each beam goes at most `deepest` moves, and its width must be under 65,536.

    If one falls short of the goal, the coach finishes a line and another takes on the smaller
    board that is left. So this always ends. Between moves, checkpoint() may raise to end it.
    """
    board, ending = with_usual_goal(board, goal)
    moves = []
    while not board.solved:
        board = _unsolved_part(board)
        way = _descend(board, width, deepest, checkpoint)
        # The coach has nothing to do if the beam has reached the goal.
        way += method.moves_of(method.one_stage(follow(board, way)))
        board = follow(board, way)
        moves += way
    return moves + ending


def _unsolved_part(board: Board) -> Board:
    """Cut off the finished lines, and rename the other tiles as a smaller puzzle's."""
    part = UnsolvedPart.of(board)
    cells = part.cells()
    tiles = (board.tiles[cell] for cell in cells)
    return Board.of(part.size, (cells.index(tile - 1) + 1 if tile else 0 for tile in tiles))


def _descend(
    board: Board, width: int, deepest: int, checkpoint: Callable[[], None]
) -> list[Direction]:
    """Return the moves to the best board that one beam meets. The goal is the best of all."""
    disorder = disorder_of(board.size)
    layout = disorder.layout
    boards, trail = layout.start(board)
    scores: Numbers = np.zeros(1, np.int64)  # Only differences between scores matter.
    best_score, best_depth, best_trail, best_index = 0, 0, trail, 0
    for depth in range(1, deepest + 1):
        checkpoint()
        parents, moves = layout.branching.children(trail)
        scores = scores.take(parents) + disorder.change(boards, parents, moves)
        # The pull is no running sum, so it is added afresh at each depth.
        keep = _lowest(scores + disorder.pull(boards, parents, moves), width)
        parents, moves, scores = parents.take(keep), moves.take(keep), scores.take(keep)
        boards = layout.slide(boards, parents, moves)
        # The trail is most of a beam's memory, so it takes the smallest numbers that will do.
        trail = Trail(moves.astype(np.int16), parents.astype(np.uint16), trail)

        index = int(scores.argmin())
        if scores[index] < best_score:
            best_score, best_depth, best_trail, best_index = scores[index], depth, trail, index
        if layout.is_goal(boards[index]) or depth - best_depth == PATIENCE:
            break
    return best_trail.directions(best_index)


def _lowest(scores: Numbers, most: int) -> Indices:
    """The indices of the lowest scores, with one for each score.

    Scores are so fine that equal ones nearly always belong to one board that was reached in two
    ways, or to its mirror image. Either way, one of them is enough.
    """
    # Sorting numbers is quicker than argsort, so each score carries its index in its low bits.
    keys = scores << INDEX_BITS | np.arange(len(scores))
    keys.sort()
    ranked = keys >> INDEX_BITS
    is_first = np.ones(len(keys), bool)
    is_first[1:] = ranked[1:] != ranked[:-1]
    return as_indices(keys.compress(is_first)[:most] % 2**INDEX_BITS)
