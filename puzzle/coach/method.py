"""The method that people use, as steps that each fit one sentence.

A *stage* finishes one line. Its tiles go home one at a time, except the last two, the *pair*.
One of those is *parked* in the other's place, the other is fetched beside it, and both turn in.
The line's last two cells are its *end*. There, one of the pair can get *trapped*: its only way
out leads through the cell in which the blank would have to stand.

Each rule looks at the board alone, and no step undoes the progress that chose it. So the
method picks up from any position, and never goes in a circle.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from puzzle.board import Board, Direction, boards_along, follow, sources
from puzzle.coach import aims
from puzzle.coach.paths import bring
from puzzle.lines import FINISH, Line, UnsolvedPart


class Step(NamedTuple):
    """Some moves with one aim."""

    stage: str  # "Row 1"
    aim: str  # "Bring 2 home, to the right of 1."
    why: str  # why its trick is needed, or "" if it has none
    targets: dict[int, int]  # the cell on which each travelling tile ends
    free: set[int]  # the cells whose tiles may move
    start: Board
    moves: list[Direction]

    def tails(self) -> Iterator["Step"]:
        """What is left of the step before each of its moves."""
        for made, board in enumerate(boards_along(self.start, self.moves[:-1])):
            yield self._replace(start=board, moves=self.moves[made:])


def steps(board: Board) -> Iterator[Step]:
    """All the way to the goal. Each is worked out only when it is asked for."""
    while not board.solved:
        for step in stage(board):
            yield step
            board = follow(board, step.moves)


def stage(board: Board, line: Line | None = None) -> Iterator[Step]:
    """The steps until one more line is finished: by default, the one that is further along."""
    unsolved = UnsolvedPart.of(board)
    if not unsolved.lines():
        yield _finish(board, unsolved)
        return
    line = line or _further_along(board, unsolved)
    while not any(each.is_finished(board) for each in unsolved.lines()):
        step = _stop_at_luck(board, unsolved, _next_step(board, unsolved, line))
        yield step
        board = follow(board, step.moves)


def moves_of(steps: Iterable[Step]) -> list[Direction]:
    return [move for step in steps for move in step.moves]


def _further_along(board: Board, unsolved: UnsolvedPart) -> Line:
    """The line that the player seems to be working on. A tie goes to the row."""

    def progress(line: Line) -> tuple[int, bool, bool]:
        """The single tiles that are home; whether one of the pair is in the end; and the first."""
        singles = len(line.cells) - 2
        home = line.tiles_home(board)
        if home < singles:
            return home, False, False
        end = line.cells[-2:]
        first_is_in, last_is_in = (board.tiles.index(cell + 1) in end for cell in end)
        return singles, first_is_in or last_is_in, first_is_in

    lines = unsolved.lines()
    if max(map(progress, lines)) <= (1, False, False):  # The corner is part of both.
        return lines[0]
    return max(lines, key=lambda line: (progress(line), line.is_row))


def _next_step(board: Board, unsolved: UnsolvedPart, line: Line) -> Step:
    singles = len(line.cells) - 2
    home = min(line.tiles_home(board), singles)
    free = set(unsolved.cells()) - set(line.cells[:home])
    if home == singles:
        return Pair(line, free).next_step(board)
    return _take_home(board, line, line.cells[home], free)


def _take_home(board: Board, line: Line, cell: int, free: set[int]) -> Step:
    aim = aims.home(cell + 1, line, board.width)
    moves = bring(board, cell + 1, [cell], free)
    return Step(line.name, aim, aims.LEADING, {cell + 1: cell}, free, board, moves or [])


class Pair:
    """A line's last two tiles, once the others are home."""

    def __init__(self, line: Line, free: set[int]) -> None:
        self.line = line
        self.free = free
        self.end = line.cells[-2:]
        first, last = (cell + 1 for cell in self.end)
        self.orders = [(first, last), (last, first)]

    def next_step(self, board: Board) -> Step:
        """The first step of the cheaper way. A tile that has reached the end stays there."""
        for stayer, other in self.orders:
            if board.tiles.index(stayer) in self.end:
                way = self._way(board, stayer, other)
                return way[0] if way else self._set_free(board, other, stayer)
        ways = [way for order in self.orders if (way := self._way(board, *order))]
        if not ways:  # Whichever is parked would trap the other, so begin without parking.
            return _take_home(board, self.line, self.end[0], self.free)
        return min(ways, key=lambda way: len(moves_of(way)))[0]

    def _way(self, board: Board, parked: int, other: int) -> list[Step]:
        """The steps that are left if this tile is the one to park, or none if that traps."""
        beside = other - 1 + self.line.inwards
        half_turned = (parked, 0, other) == tuple(
            board.tiles[cell] for cell in (parked - 1, other - 1, beside)
        )
        if half_turned:
            return [_take_home(board, self.line, other - 1, self.free - {parked - 1})]
        park = self._park(board, parked, other)
        board = follow(board, park.moves)
        free = self.free - {other - 1}
        if (moves := bring(board, other, [beside], free)) is None:
            return []
        aim = aims.fetch(other, parked, self.line)
        fetch = Step(
            self.line.name, aim, aims.why_park(self.line), {other: beside}, free, board, moves
        )
        turn = self._turn(follow(board, moves), parked, other)
        return [step for step in (park, fetch, turn) if step.moves]

    def _park(self, board: Board, parked: int, other: int) -> Step:
        aim = aims.park(parked, other, self.line)
        why = aims.why_park(self.line)
        moves = bring(board, parked, [other - 1], self.free) or []
        return Step(self.line.name, aim, why, {parked: other - 1}, self.free, board, moves)

    def _turn(self, board: Board, parked: int, other: int) -> Step:
        moves = bring(board, parked, [parked - 1], self.free - {board.tiles.index(other)}) or []
        moves.append(Direction.UP if self.line.is_row else Direction.LEFT)
        aim = aims.turn(parked, other)
        targets = {parked: parked - 1, other: other - 1}
        return Step(self.line.name, aim, aims.TURNING, targets, self.free, board, moves)

    def _set_free(self, board: Board, mover: int, stayer: int) -> Step:
        """From two cells away, a tile cannot fall back in while the other is parked."""
        away = [cell + 2 * self.line.inwards for cell in self.end]
        moves = bring(board, mover, away, self.free, partner=stayer, pen=self.end) or []
        is_trapped = board.tiles[mover - 1] == stayer
        aim = aims.free(mover, stayer, self.line, board.width, is_trapped)
        targets = {mover: follow(board, moves).tiles.index(mover)}
        return Step(self.line.name, aim, aims.TRAPPED, targets, self.free, board, moves)


def _stop_at_luck(board: Board, unsolved: UnsolvedPart, step: Step) -> Step:
    """If a line happens to be finished halfway through a step, keep it."""
    lines = unsolved.lines()
    for count, move in enumerate(step.moves[:-1], 1):
        tile = board.mover(move)
        board = board.slide(move)
        for line in lines:
            if line.is_finished(board):
                aim = aims.lucky(tile, line)
                moves = step.moves[:count]
                return Step(line.name, aim, "", {tile: tile - 1}, step.free, step.start, moves)
    return step


def _finish(board: Board, unsolved: UnsolvedPart) -> Step:
    """Lead the blank round the last four cells, whichever way is shorter."""
    top_left, top_right, bottom_left, bottom_right = cells = unsolved.cells()

    def circle(ring: list[int]) -> list[Direction]:
        moves = []
        now = board
        while not now.solved:
            onward = ring[(ring.index(now.blank) + 1) % 4]
            moves.append(Direction(sources(now.size)[now.blank].index(onward)))
            now = now.slide(moves[-1])
        return moves

    ring = [top_left, bottom_left, bottom_right, top_right]  # The tiles go against the blank.
    clockwise = circle(ring)
    anticlockwise = circle(ring[::-1])
    moves = min(clockwise, anticlockwise, key=len)
    targets = {cell + 1: cell for cell in cells[:3]}
    aim = aims.finish(list(targets), moves is clockwise)
    return Step(FINISH, aim, aims.CIRCLING, targets, set(cells), board, moves)
