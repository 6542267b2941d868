"""Every way from a seed to a board.

A seed must deal the same board for ever. So a deal rests on true distances alone, and on
random(), the only call whose sequence Python promises to keep.
"""

from collections.abc import Container, Mapping
from functools import cache
from random import Random, randrange

from puzzle.board import Board, Size, sources, usual_goal
from puzzle.game import Challenge
from puzzle.sliding_puzzle import SlidingPuzzle, scrambled
from puzzle.solver.strategies import load_search
from puzzle.stages import Stage

SEEDS = range(2**63)
LONGEST_WALK = 200  # moves, after which a walk starts again


def deal(size: Size, seed: int | None = None, depth: int | None = None) -> Challenge:
    """Deal a game. Without a seed, pick one. A depth that is too great for the size is reduced."""
    if seed is None:
        seed = pick_seed()
    if depth is not None:
        depth = min(depth, deepest(size))
    return Challenge(deal_board(usual_goal(size), seed, depth), seed, depth)


def deal_board(goal: Board, seed: int, depth: int | None = None) -> Board:
    """A well mixed board, or one that needs exactly `depth` moves to reach the goal."""
    rng = Random(seed)
    if depth is not None:
        return _walk(goal, depth, rng)
    if not goal.solved:  # A SlidingPuzzle has only the usual goal, so call its scramble directly.
        return scrambled(goal, goal, rng.random)
    puzzle = SlidingPuzzle(goal.width, goal.height)
    puzzle.scrambleBoard(rng)
    return puzzle.board


def deal_stage(stage: Stage, seed: int) -> Challenge:
    """A drill's case. The earlier lines are finished, and the rest is a puzzle of its own."""
    part = stage.part
    cells = part.cells()
    rng = Random(seed)
    puzzle = SlidingPuzzle(*part.size)
    tiles = bytearray(usual_goal(part.whole).tiles)
    while stage.is_done(board := Board.of(part.whole, tiles)):
        puzzle.scrambleBoard(rng)
        for cell, tile in zip(cells, puzzle.board.tiles, strict=True):
            tiles[cell] = cells[tile - 1] + 1 if tile else 0  # Rename the small puzzle's tiles.
    return Challenge(board, seed, stage=stage)


def deal_within(size: Size, starts: Mapping[int, Container[int]], rng: Random) -> Board:
    """A shuffled board that can be solved, with some tiles each in one of its `starts` cells.

    Only lessons use this, and their boards may change between releases.
    """
    others = [tile for tile in range(size.cells) if tile not in starts]
    while True:
        cells = sorted(range(size.cells), key=lambda _: rng.random())
        tiles = bytearray(size.cells)
        for tile in [*starts, *others]:
            cell = next(cell for cell in cells if tile not in starts or cell in starts[tile])
            cells.remove(cell)
            tiles[cell] = tile
        if (board := Board.of(size, tiles)).solvable:
            return board


def pick_seed() -> int:
    """Pick a seed that is short enough to read out to a friend."""
    return randrange(1_000_000)


def deepest(size: Size) -> int:
    """Return the greatest depth. 2x2 and 3x2 have no deeper boards, and other sizes get slow."""
    return {(2, 2): 6, (3, 2): 21, (2, 3): 21}.get(size, 30)


def _walk(goal: Board, depth: int, rng: Random) -> Board:
    """Walk away from the goal, and back towards it only from a dead end."""
    while True:
        board = goal
        distance = 0
        back = None
        for _ in range(LONGEST_WALK):
            moves = [move for move in board.moves() if move != back]
            further = [move for move in moves if not _is_at(board.slide(move), distance - 1, goal)]
            choices = further or moves
            move = choices[int(rng.random() * len(choices))]
            board = board.slide(move)
            back = move.opposite
            distance += 1 if further else -1  # Every move changes the distance by exactly one.
            if distance == depth:
                return board


def _is_at(board: Board, distance: int, goal: Board) -> bool:
    """Whether a board is exactly this far from the goal, given that it is no nearer."""
    if board.size.cells <= 9:  # Use sets here, where a deep deal can take thousands of moves.
        return board.tiles in _boards_at(goal, distance)
    search = load_search(goal, with_tables=False)  # Tables cost more than they save here.
    return search.estimate(board) <= distance and search.within(board, distance) is not None


@cache
def _boards_at(goal: Board, distance: int) -> set[bytes]:
    """The tiles of every board at this distance from the goal."""
    if distance <= 0:
        return {goal.tiles} if distance == 0 else set()
    source = sources(goal.size)
    # A move swaps the blank with a tile, which bytes.translate does several times as fast as slide.
    swaps = {tile: bytes.maketrans(bytes([0, tile]), bytes([tile, 0])) for tile in goal.tiles}
    inner = _boards_at(goal, distance - 1)
    near = {
        tiles.translate(swaps[tiles[cell]]) for tiles in inner for cell in source[tiles.index(0)]
    }
    return near - inner - _boards_at(goal, distance - 2)
