"""The wording that the full screen and the printed pages share."""

import re
from collections.abc import Sequence
from datetime import date
from math import ceil, isinf

from puzzle.board import PLAIN, Board, Direction, Size
from puzzle.stages import FINISH, Stage
from puzzle.text.notation import format_runs, format_size

GOAL = "Put the tiles in order, row by row, with the blank last."
INVALID_MOVE = "Invalid move!"
WRONG_COMMAND = "Wrong command!"
LATIN_LAYOUT = "The letter keys need a Latin layout."
NOTHING_TO_UNDO = "Nothing to undo."
ALL_HOME = "Every tile is in its place."
LONGEST_STAGE_NAME = len("Column 1")
CONTROL = "[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"  # also text-direction marks


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def escaped(text: str) -> str:
    """A user's text with its control characters spelt out, so that no terminal obeys them."""
    return re.sub(CONTROL, lambda control: ascii(control[0])[1:-1], text)


def quote(text: str) -> str:
    """A user's text, for a message. Unlike repr(), this keeps the bytes of an older encoding."""
    return f"'{escaped(text[:40])}{'...' if len(text) > 40 else ''}'"


def time(milliseconds: float, unit: bool = False) -> str:
    """A time as speed-solvers write it, cut to hundredths: 9.87 (or 9.87s), 1:02.30 or DNF."""
    if isinf(milliseconds):
        return "DNF"
    minutes, hundredths = divmod(int(milliseconds) // 10, 6000)
    seconds = hundredths / 100
    return f"{minutes}:{seconds:05.2f}" if minutes else f"{seconds:.2f}{'s' if unit else ''}"


def clock(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    return f"{minutes}:{seconds:02}"


def average(seconds: float) -> str:
    """Format an average. Unlike a single time, it is rounded, with a half going up."""
    milliseconds = round(seconds * 1000, 3)  # This undoes the error of binary fractions.
    return time(milliseconds + 5)


def pace(moves: int, milliseconds: int) -> str:
    """A single move, or a single click, takes no time and so has no pace."""
    return f"{moves * 1000 / milliseconds:.2f} tiles/s" if milliseconds else "- tiles/s"


def day_and_month(day: date) -> str:
    return f"{day.day} {day:%B}"


def streak(days: int) -> str:
    return f"Streak {plural(days, 'day')}" if days else ""


def streaks(days: int, best: int) -> str:
    return f"Streak {plural(days, 'day')}, best {best}"


def hours(seconds: float) -> str:
    """A wait in round hours, or in minutes during its last hour."""
    minutes = ceil(seconds / 60)
    return plural(minutes, "minute") if minutes < 60 else plural(round(minutes / 60), "hour")


def solved(moves: int) -> str:
    return f"Solved in {plural(moves, 'move')}!"


def par(moves: int, par: int) -> str:
    if moves == par:
        return f"Par {par}: matched!"
    return f"Par {par}: {par - moves} under!" if moves < par else f"Par {par}: {moves - par} over"


def slide(board: Board, move: Direction) -> str:
    tile = board.mover(move)
    return f"{'a plain tile' if tile == PLAIN else tile} {move.name.lower()}"


def to_go(length: int, proven: bool) -> str:
    return f"{'' if proven else 'At most '}{plural(length, 'move')} to go."


def hint(board: Board, move: Direction, length: int, proven: bool, invert: bool) -> str:
    return f"Hint: slide {slide(board, move)}. {to_go(length, proven)}{_press(move, invert)}"


def next_move(board: Board, move: Direction, invert: bool) -> str:
    return f"Slide {slide(board, move)}.{_press(move, invert)}"


def shortest(length: int, proven: bool) -> str:
    return f"Shortest: {'' if proven else 'at most '}{length}"


def beats_solver(solvers_length: int) -> str:
    return f"That beats the solver's best of {solvers_length} moves!"


def building(size: Size) -> str:
    return f"Building {size} tables, once."


def progress(done: float) -> str:
    return f"[{'#' * int(done * 20):.<20}] {int(done * 100):3}%"


def replay_command(start: Board, moves: Sequence[Direction]) -> str:
    return f'puzzle replay --board "{start}" --moves "{format_runs(moves)}"'


def stage_label(name: str, spoken: bool) -> str:
    """Name a stage at the start of a line. Spoken, "Row 1:" would mean a row of the board."""
    if not spoken:
        return name
    return "Finishing" if name == FINISH else f"Solving {name.lower()}"


def task(stage: Stage, spoken: bool = False) -> str:
    *tiles, last = (str(cell + 1) for cell in stage.cells)
    return f"{stage_label(stage.name, spoken)}: Bring {', '.join(tiles)} and {last} home."


def drill_command(stage: Stage) -> str:
    return f"puzzle drill {stage.word} --size {format_size(stage.part.whole)}"


def _press(move: Direction, invert: bool) -> str:
    return f" Press {move.opposite.name.title()}." if invert else ""
