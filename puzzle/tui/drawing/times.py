"""A player's times as lines for the panel."""

from puzzle.board import Size
from puzzle.records.stats import Times, current_average
from puzzle.text import words
from puzzle.tui.drawing.frame import Line, Panel, Phrase

SHOWN_AVERAGES = (5, 12)
SHOWN_TIMES = 5


def best_times(panel: Panel, size: Size, times: Times | None) -> list[Phrase | Line]:
    if not times or times.best is None:
        return []
    figures = [("best", words.time(times.best))]
    for count in SHOWN_AVERAGES:
        if (mean := current_average(times.latest, count)) is not None:
            figures.append((f"ao{count}", words.average(mean)))
    return [(f"Your {size}", "plain"), *time_table(panel, figures)]


def latest_times(panel: Panel, times: Times | None) -> list[Line]:
    if not times or times.best is None or not panel.is_tall:
        return []
    last, *earlier = map(words.time, times.latest[:SHOWN_TIMES])
    return time_table(panel, [("last", last), *(("", time) for time in earlier)])


def time_table(panel: Panel, figures: list[tuple[str, str]]) -> list[Line]:
    """Return labelled figures, which make two columns if each has a row to itself."""
    width = words.LONGEST_STAGE_NAME if panel.is_tall else 0
    return [
        [(f"{label.ljust(width)} ", "dim"), (time.rjust(width), "plain")] for label, time in figures
    ]
