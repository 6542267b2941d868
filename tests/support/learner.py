"""A player who knows docs/method.rst and nothing else. It shares no code with the coach.

It looks at rows of tiles, in which one without a number may be anything. A cell is (row, column).
Where the page leaves a choice, such as which way round a tile to go, it chooses at random.
"""

LETTERS = {(1, 0): "u", (-1, 0): "d", (0, 1): "l", (0, -1): "r"}  # by where the tile is


def plus(cell, offset, times=1):
    return cell[0] + times * offset[0], cell[1] + times * offset[1]


def distance(cell, other):
    return abs(cell[0] - other[0]) + abs(cell[1] - other[1])


class Learner:
    def __init__(self, rows, rng):
        self.tiles = {(y, x): tile for y, row in enumerate(rows) for x, tile in enumerate(row)}
        self.height, self.width, self.rng = len(rows), len(rows[0]), rng
        self.top = self.left = 0

    def play(self):
        """Yield each aim as (skill, {tile: cell}), and after it the letter of each move."""
        while lines := self.lines():
            if finished := [line for line in lines if self.is_finished(line)]:
                is_row = finished[0][0][0] == finished[0][1][0]
                self.top, self.left = self.top + is_row, self.left + (not is_row)
                continue
            for action in self.solve_line(max(lines, key=self.head_start)):
                yield action
                if any(map(self.is_finished, lines)):
                    break
        yield from self.ring()

    # The order

    def lines(self):
        rows, columns = range(self.top, self.height), range(self.left, self.width)
        row = [[(self.top, x) for x in columns]] if len(rows) > 2 else []
        column = [[(y, self.left) for y in rows]] if len(columns) > 2 else []
        return column + row if len(columns) > len(rows) else row + column

    def head_start(self, line):
        run = next(n for n, cell in enumerate(line) if self.tiles[cell] != self.owner(cell))
        has_two_left = run >= len(line) - 2
        is_in_their_cells = self.owner(line[-2]) in [self.tiles[cell] for cell in line[-2:]]
        return min(run, len(line) - 2), has_two_left and is_in_their_cells

    def solve_line(self, line):
        for count, cell in enumerate(line[:-2]):
            yield from self.aim("walk", self.owner(cell), cell, keep=line[:count])
        yield from self.pair(line)

    # The skills

    def walk(self, tile, target, keep):
        while (at := self.find(tile)) != target:
            ways = self.blanks_ways(avoiding=[at, *keep])
            sides = [cell for cell in ways if distance(cell, at) == 1]
            sides = [cell for cell in sides if distance(cell, target) < distance(at, target)]
            for cell in [*ways[min(sides, key=lambda side: len(ways[side]))], at]:
                yield self.slide(cell)

    def pair(self, line):
        *keep, home, end = line
        first, last = self.owner(home), self.owner(end)
        outwards = (1, 0) if home[0] == end[0] else (0, 1)
        for cell, other in (home, end), (end, home):
            is_one_slide = self.tiles[cell] == 0 and self.tiles[other] == self.owner(other)
            if is_one_slide and self.tiles[plus(cell, outwards)] == self.owner(cell):
                yield from self.aim("pair", self.owner(cell), cell, keep)
        if self.find(last) == home and self.find(first) == plus(home, outwards):
            yield from self.turn({last: end, first: home}, keep)
        yield from self.aim("pair", first, end, keep)
        can_only_go_in = self.find(0) == home and self.find(last) == plus(home, outwards)
        if self.find(last) == home or can_only_go_in:
            yield from self.aim("trap", last, plus(home, outwards, 2), keep)
            yield from self.aim("pair", first, end, keep)
        yield from self.aim("pair", last, plus(end, outwards), [*keep, end])
        yield from self.turn({first: home, last: end}, keep)

    def turn(self, homes, keep):
        yield "pair", homes
        one, other = homes
        yield from self.walk(one, homes[one], [*keep, self.find(other)])
        yield self.slide(self.find(other))

    def ring(self):
        top, left = self.top, self.left
        ring = [(top, left), (top, left + 1), (top + 1, left + 1), (top + 1, left)]
        homes = {self.owner(cell): cell for cell in ring if cell != ring[2]}
        way = self.rng.choice([1, -1])
        if not self.is_finished(homes.values()):
            yield "ring", homes
        while not self.is_finished(homes.values()):
            yield self.slide(ring[(ring.index(self.find(0)) + way) % 4])

    # Eyes and hands

    def aim(self, skill, tile, target, keep):
        if self.find(tile) != target:
            yield skill, {tile: target}
            yield from self.walk(tile, target, keep)

    def blanks_ways(self, avoiding):
        ways = {self.find(0): []}
        queue = list(ways)
        for cell in queue:
            for offset in self.rng.sample(list(LETTERS), 4):
                onward = plus(cell, offset)
                is_unsolved = onward[0] >= self.top and onward[1] >= self.left
                if onward in self.tiles and is_unsolved and onward not in [*avoiding, *ways]:
                    ways[onward] = [*ways[cell], onward]
                    queue.append(onward)
        return ways

    def slide(self, cell):
        blank = self.find(0)
        self.tiles[blank], self.tiles[cell] = self.tiles[cell], 0
        return LETTERS[plus(cell, blank, -1)]

    def find(self, tile):
        return next(cell for cell in self.tiles if self.tiles[cell] == tile)

    def owner(self, cell):
        return cell[0] * self.width + cell[1] + 1

    def is_finished(self, cells):
        return all(self.tiles[cell] == self.owner(cell) for cell in cells)
