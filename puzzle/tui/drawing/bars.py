"""A review's stages as lines for the panel: each has its figures, and a bar of its time."""

from puzzle.practice.review import Review
from puzzle.practice.splits import Split
from puzzle.practice.weakness import Loss
from puzzle.text import words
from puzzle.tui.drawing.frame import Line, first_shown, width

# A bar's parts differ in their characters too, so that the bar can be read without colour.
SHARE, MOVES, PAUSES, GAINED = "■", "x", "▒", "·"
LEGEND: Line = [
    (MOVES, "excess"),
    (" extra moves  ", "dim"),
    (PAUSES, "excess"),
    (" pauses", "dim"),
]
TITLE = "Review"
TIME_COLUMNS = words.LONGEST_STAGE_NAME + 1
SPARE_ROWS = 4  # The stages get empty rows between them only if this many are left over.


def stage_lines(review: Review, present: Split, rows: int, columns: int) -> list[Line]:
    """Return the lines for as many stages around the present one as fit, under the title."""
    total, index = len(review.splits), review.splits.index(present)
    is_tight = rows == 2 * total + 2  # Every stage fits, but only under a heading of one row.
    count = total if is_tight else max((rows - 3) // 2, 1)
    first = first_shown(index, count, total)
    has_gaps = 3 * total + 3 <= rows - SPARE_ROWS
    longest = max(max(loss.time, loss.time - loss.total) for loss in review.losses)
    place = f"{index + 1} of {total}" if count < total else ""
    # The shortest ways through the stages need not add up to the game's shortest.
    headings = [_row("", "", "", "stage's"), _row(place, "you", "coach", "shortest")]
    if is_tight:
        del headings[0]
    elif rows > 2 * total + 3:  # With no spare row, the title shares the first heading's row.
        headings.insert(0, "")
    top, *below = headings
    lines = [[(TITLE, "bold"), (top[len(TITLE) :], "dim")], *([(each, "dim")] for each in below)]
    for loss in review.losses[first : first + count]:
        split = loss.split
        coach = split.coach_length if split.is_finished else "-"
        shortest = review.shortest(split) if split in review.with_shortest else "-"
        figures = _row(
            split.stage.name, split.length, coach, ".." if shortest is None else shortest
        )
        time = words.time(split.milliseconds, unit=True) if review.times else ""
        bar = _bar(loss, (columns - TIME_COLUMNS - 1) / longest)
        lines.append([(figures, "selected" if split is present else "plain")])
        lines.append([(f"{time:{TIME_COLUMNS}}", "dim"), *bar])
        if has_gaps:
            lines.append([])
    # Lines of the full width cannot share a row.
    return [[*line, (" " * (columns - width(line)), "plain")] for line in [*lines, LEGEND]]


def _row(name: str, moves: object, coach: object, shortest: object) -> str:
    return f"{name:{words.LONGEST_STAGE_NAME}}{moves:>4}{coach:>6}{shortest:>9}"


def _bar(loss: Loss, scale: float) -> Line:
    """Return a split's time up to its share, and then what it lost or gained."""
    lost = max(round(loss.total * scale), 0)
    gained = max(round(-loss.total * scale), 0)
    # A gain by one cause offsets the loss by the other, so `pauses` is kept within `lost`.
    pauses = min(max(round(loss.to_pauses * scale), 0), lost)
    share = max(round(loss.time * scale) - lost, 1)
    losses = MOVES * (lost - pauses) + PAUSES * pauses
    return [(SHARE * share, "bar"), (losses, "excess"), (GAINED * gained, "dim")]
