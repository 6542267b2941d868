"""The player's times, beside the board.

The panel takes only the room that the centred board has left, so the board never moves for it.
"""

from puzzle.board import Size
from puzzle.records.stats import Times, current_average
from puzzle.text import words
from puzzle.tui.drawing.frame import Frame

SHOWN_AVERAGES = (5, 12)
GAP = 3  # columns between the board and the panel
LABEL_WIDTH = len("ao12  ")


def draw(frame: Frame, size: Size, times: Times) -> bool:
    """Draw the panel if there is a ranked solve and enough room. Return whether it was drawn."""
    if times.best is None:
        return False
    (top_rows, _), (bottom_rows, right_columns) = frame.cells[0], frame.cells[-1]
    top, left = top_rows.start, right_columns.stop + GAP
    last, *earlier = map(words.time, times.latest)
    means = {f"ao{count}": current_average(times.latest, count) for count in SHOWN_AVERAGES}
    rows = [
        ("best", words.time(times.best)),
        *((name, words.average(mean)) for name, mean in means.items() if mean is not None),
        ("", ""),
        ("last", last),
    ]
    room = bottom_rows.stop - top - 1  # under the heading
    if len(rows) > room:
        return False
    rows += [("", time) for time in earlier[: room - len(rows)]]
    heading = f"Your {size}"
    width = max(len(heading) - LABEL_WIDTH, *(len(figure) for _, figure in rows))
    if left + LABEL_WIDTH + width > frame.columns:
        return False
    frame.put(top, left, heading, "dim")
    for row, (label, figure) in enumerate(rows, top + 1):
        frame.put(row, left, label, "dim")
        frame.put(row, left + LABEL_WIDTH, figure.rjust(width), "plain" if label else "dim")
    return True
