"""The fewest moves that bring one tile somewhere, if most others do not matter."""

from collections.abc import Container, Set

from puzzle.board import Board, Direction, sources

State = tuple[int, int, int]  # the cells of the blank, the tile and its partner
NOWHERE = -1
DIRECTIONS = tuple(Direction)


def bring(
    board: Board,
    tile: int,
    targets: Container[int],
    free: Set[int],
    partner: int | None = None,
    pen: Container[int] = (),
) -> list[Direction] | None:
    """Search breadth first, moving only what is in the free cells. None if there is no way.

    A partner tile must stay in its pen. Ties go to the earlier direction, so asking
    again halfway gives the rest of the same moves.
    """
    source = sources(board.size)
    exits = {
        blank: [
            (move, cell)
            for move, cell in zip(DIRECTIONS, source[blank], strict=True)
            if cell != blank and cell in free
        ]
        for blank in free
    }
    start = board.blank, board.tiles.index(tile), board.tiles.index(partner) if partner else NOWHERE
    came_by: dict[State, tuple[State, Direction] | None] = {start: None}
    queue = [start]
    for state in queue:
        blank, at, partner_at = state
        if at in targets:
            moves = []
            while arrival := came_by[state]:
                state, move = arrival
                moves.append(move)
            return moves[::-1]
        for move, cell in exits[blank]:
            if cell == at:
                after = cell, blank, partner_at
            elif cell != partner_at:
                after = cell, at, partner_at
            elif blank in pen:
                after = cell, at, blank
            else:
                continue
            if after not in came_by:
                came_by[after] = state, move
                queue.append(after)
    return None
