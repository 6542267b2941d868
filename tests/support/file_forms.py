"""The ways in which people write boards into files. Each takes rows of tiles, and an index."""

import json

from puzzle.board import Size
from puzzle.classroom.board_file import BoardFile
from puzzle.text.notation import goal_for
from tests.support.helpers import shuffled


def read(text, size=None):
    """Each board as text, and each fault as "line: cause"."""
    return [
        f"{lines[0].number}: {each}" if isinstance(each, ValueError) else str(each)
        for lines, each, *_ in BoardFile(text.split("\n"), size and Size(*size)).boards()
    ]


def some_boards(size, rng):
    """Near a goal, the top of a grid is often a whole board too."""
    boards = [shuffled(size, rng) for _ in range(3)]
    for name in ("last", "first"):
        goal = goal_for(size, name)
        boards += [goal, goal.slide(rng.choice(goal.moves()))]
    return boards


def grid(rows, between=" ", cell=str):
    return "\n".join(between.join(map(cell, row)) for row in rows)


def flat(rows, between=" "):
    return grid(rows, between).replace("\n", between)


def slashed(rows, between=" "):
    return grid(rows, between).replace("\n", "/")


class Damaged(list):
    """Rows that have lost or gained something, and the size that they were meant to have."""

    def __init__(self, board):
        super().__init__(map(list, board.rows))
        self.size = board.size


def size_of(rows):
    return rows.size if isinstance(rows, Damaged) else f"{len(rows[0])}x{len(rows)}"


NAMES = ["Ann", "Team 2", '"Red, blue"', "Team #4"]

SHAPED = {
    "canonical": lambda rows, n: slashed(rows),
    "commas": lambda rows, n: slashed(rows, ","),
    "semicolons": lambda rows, n: slashed(rows).replace("/", "; "),
    "grid": lambda rows, n: grid(rows),
    "padded, with comments": lambda rows, n: grid(rows, cell="{:3}".format) + " # 1 2 3\n",
    "ruled": lambda rows, n: grid(rows, " | ").replace("\n", "\n-----\n") + "\n-----\n",
    "with its size": lambda rows, n: f"{size_of(rows)}\n{grid(rows)}",
    "with a label": lambda rows, n: f"Board {n}:\n{grid(rows)}",
    "with a name beside": lambda rows, n: f"easy {grid(rows)}\n",
    "stars": lambda rows, n: grid(rows, "\t", lambda tile: str(tile or "*")),
    "an empty cell": lambda rows, n: grid(rows, ";", lambda tile: str(tile or "")) + "\n",
    "numpy": lambda rows, n: grid(rows, cell="{:.18e}".format),
    "Python": lambda rows, n: f"board = {list(map(list, rows))}",
    "Python, a row a line": lambda rows, n: str(list(map(list, rows))).replace("], ", "],\n"),
    "JSON": lambda rows, n: json.dumps({"board": slashed(rows), "length": n, "line": n}),
    "indented JSON": lambda rows, n: json.dumps(rows, indent=2),
    "Tatham": lambda rows, n: f"{size_of(rows)}:{flat(rows, ',')}",
    "a table": lambda rows, n: f"{n}\t{slashed(rows)}\t{n + 7}\t12/25/2026",
    "CSV": lambda rows, n: f'{NAMES[n % 4]},"{slashed(rows)}",{n}',
}
FLAT = {  # A rectangle needs --size.
    "flat": lambda rows, n: flat(rows),
    "dashes": lambda rows, n: flat(rows, "-"),
    "a tile a line": lambda rows, n: flat(rows, "\n") + "\n",
    "between words": lambda rows, n: f"easy;{flat(rows, ';')};yes",
    "in one field": lambda rows, n: f"{n},{flat(rows)},{n}",
}
AMONG_NUMBERS = {  # So does a board of under nine cells.
    "after an index": lambda rows, n: f"{n} {flat(rows)}",
    "before a length": lambda rows, n: f"{flat(rows)} {n + 20}",
    "between both": lambda rows, n: f"{n},{flat(rows, ',')},{n + 20}",
    "after a name": lambda rows, n: f"{NAMES[n % 4]},{flat(rows, ',')},{n + 20 if n % 2 else ''}",
    "numbered rows": lambda rows, n: grid(([k, *row] for k, row in enumerate(rows)), ",") + "\n",
    "with slashes": lambda rows, n: f"{n} {slashed(rows)} {n + 20}",
}
ONLY_3X3 = {
    "nine digits": lambda rows, n: flat(rows, ""),
    "nine digits in a table": lambda rows, n: f"{n},{flat(rows, '')},{n + 20}",
    "three digits a line": lambda rows, n: grid(rows, "") + "\n",
}
FORMS = SHAPED | FLAT | AMONG_NUMBERS | ONLY_3X3


def size_flag(form, size):
    if form == "numbered rows" and size.width == 8:
        return size  # With its number, the top row can be a whole 3x3.
    is_flat_rectangle = form in FLAT | AMONG_NUMBERS and size.width != size.height
    return size if is_flat_rectangle or (form in AMONG_NUMBERS and size.cells < 9) else None


def shapes_for(form, shapes):
    return [Size(3, 3)] if form in ONLY_3X3 else shapes
