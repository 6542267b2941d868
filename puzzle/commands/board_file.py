"""Finds where each board in a file begins and ends, so that a bad one spoils no other."""

import re
from collections.abc import Iterable, Iterator

from puzzle.notation import LONGEST_TEXT, is_tile, split_cells, split_digits

# A canonical board as one field of a table's row, or of this program's JSON.
FIELD = re.compile(r"""(?:^|[\t,;"])(\d+(?: \d+){2,3}(?:/\d+(?: \d+){2,3}){2,3})(?=$|[\t,;"])""")
TITLE = re.compile(r"([34]) ?[xX ] ?\1|\d00")  # a size or a count, such as 3x3 or 100


def split_boards(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Yield the first line's number and the text of each board, as soon as it is whole."""
    grid: list[list[str]] = []
    first, after_gap = 0, False
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_TEXT:
            row = None  # it was cut, and is left as it is to be refused
        else:
            line = line.partition("#")[0].strip()
            if not (cells := split_cells(line)):
                after_gap = after_gap or not line
                continue
            row = _as_row(cells, first=not grid)
            if len(fields := FIELD.findall(line)) == 1:
                line = fields[0]
        # Empty lines may stand inside a grid, but not before a tile that it has already.
        if grid and (not row or (after_gap and any(set(row) & set(each) for each in grid))):
            yield first, _text(grid)
            grid = []
        after_gap = False
        if not row:
            yield number, line
            continue
        first = first if grid else number
        grid.append(row)
        usual_width = sorted(map(len, grid))[len(grid) // 2]
        if len(grid) >= max(usual_width, 3):
            yield first, _text(grid)
            grid = []
    if grid:
        yield first, _text(grid)


def _as_row(cells: list[str], first: bool) -> list[str] | None:
    """The cells, if they look like a grid's row, even a mistyped one, and not like its title."""
    if TITLE.fullmatch(" ".join(cells)):
        return None
    if list(map(len, cells)) == [3]:
        cells = split_digits(cells)
    if first and not is_tile(cells[0]):
        return None
    return cells if 2 <= len(cells) <= 5 and 2 * sum(map(is_tile, cells)) > len(cells) else None


def _text(grid: list[list[str]]) -> str:
    return "/".join(map(" ".join, grid))
