"""Uses the coach to take lines off a board, for any goal."""

from typing import NamedTuple

from puzzle.board import Board, Direction, follow, usual_goal
from puzzle.coach import method
from puzzle.stages import UnsolvedPart


class Peeled(NamedTuple):
    """The opening, any solution of the remainder and the ending together reach the goal."""

    opening: list[Direction]
    remainder: Board  # a smaller puzzle, with the usual goal
    ending: list[Direction]


def peel(board: Board, goal: Board, cells_to_leave: int) -> Peeled:
    # The coach knows only goals with the blank last. So aim for the goal with its blank moved to
    # that corner, and let `ending` move the blank back.
    ending: list[Direction] = []
    for move in (Direction.UP, Direction.LEFT):
        while goal.mover(move):
            goal = goal.slide(move)
            ending.insert(0, move.opposite)
    board = _renamed(board, goal)

    opening: list[Direction] = []
    while not board.solved and UnsolvedPart.of(board).size.cells > cells_to_leave:
        moves = method.moves_of(method.one_stage(board))
        board = follow(board, moves)
        opening += moves

    part = UnsolvedPart.of(board)
    remainder = _renamed(_cut_out(board, part), _cut_out(usual_goal(board.size), part))
    return Peeled(opening, remainder, ending)


def _cut_out(board: Board, part: UnsolvedPart) -> Board:
    return Board.of(part.size, (board.tiles[cell] for cell in part.cells()))


def _renamed(board: Board, goal: Board) -> Board:
    """Rename a board's tiles so that `goal`, whose blank is last, becomes the usual goal."""
    names = bytes.maketrans(goal.tiles, usual_goal(goal.size).tiles)
    return Board.of(board.size, board.tiles.translate(names))
