"""Draws a review's stages, each as a labelled bar: beside the board, or else under it."""

from puzzle.board import Board, Direction
from puzzle.practice.review import Review
from puzzle.practice.splits import Split
from puzzle.practice.weakness import Loss
from puzzle.text import words
from puzzle.tui.drawing import layout, tiles
from puzzle.tui.drawing.frame import Frame, Phrase

BarRow = list[Phrase]  # set flush left, with no space between the phrases

GAP = 3  # columns between the board and the bars
ROWS_UNDER_BARS = 4  # for the review's text, where the bars are under the board
MOST_UNDER_BOARD = 5  # stages, for which the board makes room

# A bar's parts differ in their characters too, so that the bar can be read without colour.
SHARE, MOVES, PAUSES, GAINED = "█", "×", "▒", "·"
LEGEND: BarRow = [
    *[(SHARE, "bar"), (" fair share  ", "dim")],
    *[(MOVES, "excess"), (" extra moves  ", "dim")],
    *[(PAUSES, "excess"), (" pauses", "dim")],
]


def draw_with_board(
    frame: Frame, review: Review, present: Split | None, board: Board, move: Direction | None
) -> None:
    if present is None:
        tiles.draw_board(frame, board, move)
        return
    stages = _stages(review, present)
    width = max(_width(row) for rows in stages for row in rows)
    index = review.splits.index(present)
    if layout.window_needed(board.size).columns + GAP + width <= frame.columns:
        # Where the review's lines do not wrap, they need a row less than a game's.
        text_rows = layout.TEXT_ROWS - 1 if frame.is_wide else layout.TEXT_ROWS
        tiles.draw_board(frame, board, move, text_rows=text_rows, side_columns=GAP + width)
        (top_rows, _), (bottom_rows, right_columns) = frame.cells[0], frame.cells[-1]
        rows = _fitted(stages, index, room=bottom_rows.stop)
        top = (top_rows.start + bottom_rows.stop - len(rows)) // 2
        _put(frame, rows, min(max(top, 0), bottom_rows.stop - len(rows)), right_columns.stop + GAP)
    else:
        text_rows = ROWS_UNDER_BARS + 2 * min(len(stages), MOST_UNDER_BOARD)
        tiles.draw_board(frame, board, move, text_rows=text_rows)
        rows = _fitted(stages, index, room=len(frame.free) - ROWS_UNDER_BARS)
        _put(frame, rows, frame.free.start, max(frame.columns - width, 0) // 2)
        frame.free = frame.free[len(rows) :]
        if len(frame.free) > ROWS_UNDER_BARS:  # There is room to set the text apart.
            frame.free = frame.free[1:]


def _stages(review: Review, present: Split) -> list[list[BarRow]]:
    """Return two rows for each stage: its figures, and under them its time and its bar."""
    longest = max(max(loss.time, loss.time - loss.total) for loss in review.losses)
    stages = []
    for loss, cells in zip(review.losses, review.table(with_times=False), strict=True):
        name, moves, coach, shortest = cells
        label = (name, "neutral" if loss.split is present else "plain")
        figures = f"  {moves}  {coach}  {shortest}"
        time = words.time(loss.split.milliseconds, unit=True) if review.times else ""
        bar = _bar(loss, (len(figures) - 4) / longest)
        stages.append([[label, (figures, "plain")], [(f"{time:{len(name) + 2}}", "dim"), *bar]])
    return stages


def _bar(loss: Loss, scale: float) -> BarRow:
    """Return a split's time up to its share, and then what it lost or gained."""
    lost = max(round(loss.total * scale), 0)
    gained = max(round(-loss.total * scale), 0)
    # A gain by one cause offsets the loss by the other, so `pauses` is kept within `lost`.
    pauses = min(max(round(loss.to_pauses * scale), 0), lost)
    share = max(round(loss.time * scale) - lost, 1)
    losses = MOVES * (lost - pauses) + PAUSES * pauses
    return [(SHARE * share, "bar"), (losses, "excess"), (GAINED * gained, "dim")]


def _fitted(stages: list[list[BarRow]], present: int, room: int) -> list[BarRow]:
    """Return the rows that fit: all stages with their legend, or some around the present one."""
    has_legend = _width(LEGEND) <= max(_width(figures) for figures, _ in stages)
    if has_legend and 3 * len(stages) + 1 <= room:
        return [*(row for rows in stages for row in [*rows, []]), LEGEND]
    if 2 * len(stages) <= room:
        rows = [row for rows in stages for row in rows]
        return [*rows, [], LEGEND] if has_legend and len(rows) + 2 <= room else rows
    count = max((room - 1) // 2, 1)
    first = max(0, min(present - count // 2, len(stages) - count))
    rows = [row for rows in stages[first : first + count] for row in rows]
    place: BarRow = [(f"Stage {present + 1} of {len(stages)}", "dim")]
    return [*rows, place] if len(rows) < room else rows


def _width(row: BarRow) -> int:
    return sum(len(text) for text, _ in row)


def _put(frame: Frame, rows: list[BarRow], top: int, left: int) -> None:
    for number, row in enumerate(rows, top):
        for count, (text, style) in enumerate(row):
            frame.put(number, left + _width(row[:count]), text, style)
