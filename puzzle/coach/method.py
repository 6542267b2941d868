"""The method of docs/method.rst, as steps that each have one aim.

A *stage* finishes one line. Its tiles *walk* home one at a time, except the last two, the *pair*.
The next-to-last is *parked* in the line's last cell, the last is fetched beside it, and both turn
in. Parking makes a dead end of the parked tile's home, and the last tile can get caught there:
that is a *trap*. When no line is left, three tiles turn home in a *ring*.

No rule looks ahead, so a player who knows them does just what the coach does.
"""

from collections.abc import Container, Iterable, Iterator, Set
from typing import NamedTuple

from puzzle.board import Board, Direction, Size, follow, moves_along, sources
from puzzle.stages import FINISH, Line, Stage, UnsolvedPart

WALK, PAIR, TRAP, RING = "walk", "pair", "trap", "ring"  # the skills

# The aims are printed and spoken too, so they cannot rely on the screen's marks. They name a cell
# by its line or by a neighbouring tile, and spell ordinals out, which no tile can be taken for.
ORDINALS = (
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
)  # fmt: skip


class Step(NamedTuple):
    """Some moves with one aim."""

    line: Line | None  # The ring has none.
    skill: str
    aim: str  # "Bring 2 home, to the right of 1."
    targets: dict[int, int]  # the cell on which each travelling tile ends
    free: Set[int]  # the cells whose tiles may move
    start: Board
    moves: list[Direction]

    @property
    def stage(self) -> str:
        return self.line.name if self.line else FINISH

    @property
    def topic(self) -> str:
        """The step's skill, except that a row's pair or trap is learnt apart from a column's."""
        if self.line and self.skill != WALK:
            return f"{'row' if self.line.is_row else 'column'} {self.skill}"
        return self.skill

    def is_reached(self, board: Board) -> bool:
        return all(board.tiles[cell] == tile for tile, cell in self.targets.items())

    def traps(self) -> int | None:
        """Return the tile that the next move will trap, by parking the other tile of its pair."""
        line = self.line
        if not line or len(self.moves) > 1 or self.targets != {line.pair[0]: line.cells[-1]}:
            return None
        parked = self.start.slide(self.moves[0])
        return line.pair[1] if _pair_step(parked, line, self.free).skill == TRAP else None

    def blanks_way(self) -> list[int]:
        """Return the cells that the blank passes before a travelling tile can slide."""
        way = [self.start.blank]
        for move in self.moves:
            cell = sources(self.start.size)[way[-1]][move]
            if self.start.tiles[cell] in self.targets:
                break
            way.append(cell)
        return way


def steps(board: Board, until: Stage | None = None) -> Iterator[Step]:
    """Yield the steps to the goal, or to the end of the stage `until`."""
    while not (until.is_done(board) if until else board.solved):
        for step in one_stage(board, until):
            yield step
            board = follow(board, step.moves)


def one_stage(board: Board, until: Stage | None = None) -> Iterator[Step]:
    """Yield steps until one more line is finished, even if that happens in mid-step."""
    lines = UnsolvedPart.of(board).lines()
    step = first_step(board, until)
    while step.line:
        for count, move in enumerate(step.moves, 1):
            board = board.slide(move)
            if any(each.is_finished(board) for each in lines):
                yield step._replace(moves=step.moves[:count])
                return
        yield step
        step = _line_step(board, step.line)
    yield step  # This is the ring.


def moves_of(steps: Iterable[Step]) -> list[Direction]:
    return [move for step in steps for move in step.moves]


def par(board: Board) -> int:
    """Count the coach's moves for a board."""
    return len(moves_of(steps(board)))


def first_step(board: Board, until: Stage | None = None) -> Step:
    """Return the next step for whichever line is further along."""
    lines = _lines_to_do(board, until)
    if not lines:
        return _ring(board, UnsolvedPart.of(board).cells())
    return _line_step(board, max(lines, key=lambda line: _head_start(board, line)))


def step_after(step: Step, move: Direction, until: Stage | None = None) -> Step:
    """The step for a player who has made this move, whether or not it was the step's own.

    The board alone cannot tell. The way out of a trap begins by undoing the parking, so it leads
    over boards on which the rule is to park. An aim therefore stands until it is reached, a line
    is finished, or a tile moves that should have stayed put.
    """
    board = step.start.slide(move)
    lines = _lines_to_do(board, until)
    if board.blank not in step.free:  # The line that has lost a tile is mended first.
        broken = [line for line in lines if board.blank in line.cells]
        return _line_step(board, broken[0]) if broken else first_step(board, until)
    if step.line is None or step.line not in lines:
        return first_step(board, until)
    if move == step.moves[0] and len(step.moves) > 1:
        return step._replace(start=board, moves=step.moves[1:])
    is_turn = len(step.targets) > 1  # A pair can turn only while it stands ready.
    if is_turn or step.is_reached(board):
        return _line_step(board, step.line)
    return _walking(board, step.line, step.skill, step.aim, step.targets, step.free)


def _lines_to_do(board: Board, until: Stage | None) -> list[Line]:
    """Return the lines that may be solved next, without those that a drill does not need."""
    return [line for line in UnsolvedPart.of(board).lines() if until is None or until.needs(line)]


def _head_start(board: Board, line: Line) -> tuple[int, bool]:
    """Return how many tiles are home before the pair, and whether the pair has been begun."""
    singles = len(line.cells) - 2
    home = min(line.tiles_home(board), singles)
    has_begun_pair = any(board.tiles[cell] == line.pair[0] for cell in line.cells[-2:])
    return home, home == singles and has_begun_pair


def _line_step(board: Board, line: Line) -> Step:
    singles = line.cells[:-2]
    home = line.tiles_home(board)
    free = set(UnsolvedPart.of(board).cells()) - set(singles[:home])
    if home >= len(singles):
        return _pair_step(board, line, free)
    cell = singles[home]
    aim = _home_aim(cell + 1, line, board.width)
    return _walking(board, line, WALK, aim, {cell + 1: cell}, free)


def _pair_step(board: Board, line: Line, free: Set[int]) -> Step:
    """For the top row of a 4x4 board, `first` is 3 and `last` is 4, and the cells are these:

    1  2  nook   corner
    .  .  mouth  beside
    .  .  away   .
    """
    nook, corner = line.cells[-2:]
    mouth, beside, away = nook + line.inwards, corner + line.inwards, nook + 2 * line.inwards
    first, last = line.pair
    tiles = board.tiles

    # The pair may stand ready either way round, or be halfway in.
    for leader, follower in (first, last), (last, first):
        leaders_home, followers_home = leader - 1, follower - 1
        if tiles[followers_home + line.inwards] != follower:
            continue
        if tiles[followers_home] == leader:
            targets = {leader: leaders_home, follower: followers_home}
            return _walking(board, line, PAIR, _turn_aim(leader, follower, line), targets, free)
        if tiles[followers_home] == 0 and tiles[leaders_home] == leader:
            aim = _home_aim(follower, line, board.width)
            targets = {follower: followers_home}
            return _walking(board, line, PAIR, aim, targets, free - {leaders_home})

    if tiles[corner] != first:
        return _walking(board, line, PAIR, _park_aim(first, line), {first: corner}, free)
    if tiles[nook] == last or (tiles[nook] == 0 and tiles[mouth] == last):
        aim = _free_aim(last, first, line, board.width)
        return _walking(board, line, TRAP, aim, {last: away}, free)
    aim = _fetch_aim(last, first, line)
    return _walking(board, line, PAIR, aim, {last: beside}, free - {corner})


def _walking(
    start: Board, line: Line, skill: str, aim: str, targets: dict[int, int], free: Set[int]
) -> Step:
    """A step that walks its tiles to their targets in turn, each going round the other."""
    moves: list[Direction] = []
    for tile, target in targets.items():
        board = follow(start, moves)
        taken = {board.tiles.index(other) for other in targets if other != tile}
        moves += walk(board, tile, target, free - taken)
    return Step(line, skill, aim, targets, free, start, moves)


def _ring(board: Board, cells: list[int]) -> Step:
    """Lead the blank round the last four cells, whichever way is shorter."""
    top_left, top_right, bottom_left, bottom_right = cells

    def circle(ring: list[int]) -> list[Direction]:
        moves = []
        now = board
        while not now.solved:
            onward = ring[(ring.index(now.blank) + 1) % 4]
            moves += moves_along(now.size, [now.blank, onward])
            now = now.slide(moves[-1])
        return moves

    ring = [top_left, bottom_left, bottom_right, top_right]
    moves = min(circle(ring), circle(ring[::-1]), key=len)
    targets = {cell + 1: cell for cell in cells[:3]}
    return Step(None, RING, _ring_aim(list(targets)), targets, set(cells), board, moves)


def walk(board: Board, tile: int, target: int, free: Set[int]) -> list[Direction]:
    """Take the blank round the tile, to the side that it should go to. Slide it. Repeat.

    Where two sides would do, the blank takes the nearer. Only tiles in the free cells move.
    """
    size = board.size
    source = sources(size)
    way = [board.blank]
    at = board.tiles.index(tile)
    while at != target:
        left_to_go = size.distance(at, target)
        sides = [side for side in source[at] if size.distance(side, target) < left_to_go]
        way += _shortest_way(size, way[-1], sides, free - {at})[1:]
        way.append(at)  # The tile and the blank change places.
        at = way[-2]
    return moves_along(size, way)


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
    raise ValueError("the blank is shut in")  # Only a trap shuts it in; see _pair_step.


def _home_aim(tile: int, line: Line, width: int) -> str:
    if tile == 1:
        return "Bring 1 home, to the top left corner."
    is_first = tile - 1 == line.cells[0]
    goes_under = tile > width if is_first else not line.is_row
    neighbour = f"under {tile - width}" if goes_under else f"to the right of {tile - 1}"
    return f"Bring {tile} home, {neighbour}."


def _park_aim(tile: int, line: Line) -> str:
    end = "the right end of the row" if line.is_row else "the bottom of the column"
    return f"Park {tile} at {end}."


def _fetch_aim(tile: int, parked: int, line: Line) -> str:
    beside = "under it" if line.is_row else "to its right"
    return f"Keep {parked} parked, and bring {tile} {beside}."


def _turn_aim(leader: int, follower: int, line: Line) -> str:
    backwards, forwards = ("left", "right") if line.is_row else ("up", "down")
    outwards = "up" if line.is_row else "left"
    if leader < follower:
        return f"Bring both home: {leader} goes {backwards}, and then {follower} goes {outwards}."
    return f"A lucky shortcut: {leader} goes {forwards}, and then {follower} goes {outwards}."


def _free_aim(tile: int, parked: int, line: Line, width: int) -> str:
    """The aim stands for the whole step, so it must stay true once the parked tile has moved."""
    row, column = divmod(line.cells[0] + 2 * line.inwards, width)
    down, across = f"down to the {ORDINALS[row]} row", f"across to the {ORDINALS[column]} column"
    way_out = down if line.is_row else across
    return f"{tile} got trapped. Take it straight {way_out}, and then park {parked} again."


def _ring_aim(tiles: list[int]) -> str:
    return "Turn {}, {} and {} round in a ring, until they are home.".format(*tiles)
