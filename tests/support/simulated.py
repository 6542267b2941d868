"""Simulated 4x4 players, with slips and uneven keys, in whom a weakness can be planted."""

import random
from functools import cache
from itertools import accumulate
from types import SimpleNamespace

from puzzle.board import Size, follow, usual_goal
from puzzle.coach import method
from puzzle.deal import deal_board
from puzzle.solver.stage_search import shortest_way
from puzzle.stages import Stage, UnsolvedPart, stages_of
from puzzle.text.notation import format_moves
from tests.support.helpers import new_game, set_times

SIZE = Size(4, 4)
SLIPS = 0.02  # the chance, at each move, that a tile goes aside and back
WASTED, PAUSE = 12, 2500  # moves and milliseconds


def by_rows():
    part, stages = UnsolvedPart(SIZE), []
    while lines := part.lines():
        stages.append(Stage(part, max(lines, key=lambda line: line.is_row)))
        part = part.without(stages[-1].line)
    return [*stages, Stage(part, None)]


def coachs_way(board, stage):
    return method.moves_of(method.steps(board, stage))


def by_groups(board, groups, placed):
    """Bring each group of tiles home by its shortest way. They join `placed`, which stay put."""
    moves = []
    for group in groups:
        free = [cell for cell in range(SIZE.cells) if cell + 1 not in placed]
        task = SimpleNamespace(part=SimpleNamespace(cells=free.copy), cells=[t - 1 for t in group])
        moves += shortest_way(follow(board, moves), task)
        placed += group
    return moves


LAST_STAGES = [[[10, 14]], [[11, 12, 15]]]
# Players who place a tile of a later line early. Each has groups of tiles for each stage.
WORKING_AHEAD = {
    "5 before 3 and 4": [[[1], [2], [5], [3, 4]], [[9, 13]], [[6], [7, 8]], *LAST_STAGES],
    "5 and 6 before 3 and 4": [[[1], [2], [5], [6], [3, 4]], [[9, 13]], [[7, 8]], *LAST_STAGES],
    "5 before 2, 6 before 9": [[[1], [5], [2], [3, 4]], [[6], [9, 13]], [[7, 8]], *LAST_STAGES],
}
ORDERS = {"by rows": by_rows(), "in the coach's order": stages_of(SIZE)}
WAYS = {"coach": coachs_way, "shortest": shortest_way}
PLAYERS = [(way, order) for way in WAYS for order in ORDERS]
PLAYERS += [("tile by tile", order) for order in WORKING_AHEAD]
ORDERS |= dict.fromkeys(WORKING_AHEAD, stages_of(SIZE))


@cache
def plan(seed, way, order):
    """A seed's board, and each stage with the player's moves through it."""
    start = board = deal_board(usual_goal(SIZE), seed)
    stages, placed = [], []
    for number, stage in enumerate(ORDERS[order]):
        if order in WORKING_AHEAD:
            moves = by_groups(board, WORKING_AHEAD[order][number], placed)
        else:
            moves = WAYS[way](board, stage)
        stages.append((stage, moves))
        board = follow(board, moves)
    return start, stages


def solve(seed, way, order, wastes=(), pauses=()):
    """A won game at about four moves a second, with a weakness in the stages named."""
    rng = random.Random(f"{seed} {way} {order} {wastes} {pauses}")
    start, stages = plan(seed, way, order)
    board, played, gaps = start, [], []
    for stage, moves in stages:
        weak_at = rng.randrange(len(moves)) if moves else None
        for number, move in enumerate(moves):
            trips = int(rng.random() < SLIPS)
            if number == weak_at and stage.name in wastes:
                trips += WASTED // 2
            aside = rng.choice(_harmless(board, stage) or [move]) if trips else move
            made = [aside, aside.opposite] * trips + [move]
            gaps += [round(rng.lognormvariate(5.4, 0.5)) for _ in made]
            if stage.name in pauses and number == int(stage == stages[0][0]):  # on the clock
                gaps[-len(made)] += PAUSE
            played += made
            board = board.slide(move)
    game = new_game(start, format_moves(played), seed)
    set_times(game, list(accumulate(gaps[1:], initial=0)))
    return game


def _harmless(board, stage):
    """The moves that neither end the stage nor break an earlier line."""
    after = {move: board.slide(move) for move in board.moves()}
    return [move for move, b in after.items() if stage.part.holds(b) and not stage.is_done(b)]
