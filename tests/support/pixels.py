"""Reads large numbers off a screen, as an eye does: from patches of one colour.

It knows nothing of where the tiles are. A digit that is wrong, clipped, or touched by a mark is
not read.
"""

from functools import lru_cache
from itertools import product

SHAPES = {
    "### #.# #.# #.# ###": "0",
    ".#. ##. .#. .#. ###": "1",
    "### ..# ### #.. ###": "2",
    "### ..# .## ..# ###": "3",
    "#.# #.# ### ..# ..#": "4",
    "### #.. ### ..# ###": "5",
    "### #.. ### #.# ###": "6",
    "### ..# ..# ..# ..#": "7",
    "### #.# ### #.# ###": "8",
    "### #.# ### ..# ###": "9",
}
BLOCK = "▄"
STEPS = (-1, 0), (1, 0), (0, -1), (0, 1)


def halves(character, ink, paper):
    """The colours of a character's upper and lower half. Text is neither ink nor paper."""
    return {" ": (paper, paper), BLOCK: (paper, ink)}.get(character, (None, None))


@lru_cache(maxsize=8)
def large_numbers(grid):
    """From the halves of each character, row by row: (y, x, digits, scale) for each number.

    The place is that of its middle pixel.
    """
    colours = {
        (2 * row + half, column): pair[half]
        for row, pairs in enumerate(grid)
        for column, pair in enumerate(pairs)
        for half in (0, 1)
        if pair[half] is not None
    }
    digits = {
        place: digit
        for patch in patches(dict(colours))
        for place, digit in read_digit(patch)
        if len({colours.get(beside) for beside in around(patch)} - {None}) == 1
    }
    numbers = []
    for top, left, scale in sorted(digits):
        if (top, left - 4 * scale, scale) not in digits:
            text = digits[top, left, scale] + digits.get((top, left + 4 * scale, scale), "")
            width = (4 * len(text) - 1) * scale
            numbers.append((top + 5 * scale // 2, left + (width - 1) // 2, text, scale))
    return numbers


def around(patch):
    return {(y + down, x + across) for y, x in patch for down, across in STEPS} - patch


def patches(colours):
    while colours:
        first, colour = colours.popitem()
        patch = [first]
        for y, x in patch:
            for beside in (y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1):
                if colours.get(beside) == colour:
                    del colours[beside]
                    patch.append(beside)
        yield set(patch)


def read_digit(patch):
    """Yield its place and its digit, if it is exactly one."""
    ys, xs = zip(*patch, strict=True)
    top, left, scale = min(ys), min(xs), (max(xs) + 1 - min(xs)) // 3
    for shape, digit in SHAPES.items():
        if len(patch) == shape.count("#") * scale**2 and patch == ink_of(shape, top, left, scale):
            yield (top, left, scale), digit


def ink_of(shape, top, left, scale):
    rows = shape.split()
    places = product(range(5 * scale), range(3 * scale))
    return {(top + y, left + x) for y, x in places if rows[y // scale][x // scale] == "#"}
