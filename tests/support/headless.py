"""The screens without a terminal: keys go straight in, and time passes only on request."""

import io
import re
from collections import deque
from contextlib import redirect_stderr, redirect_stdout
from functools import lru_cache
from itertools import product
from math import dist, inf
from statistics import mean
from unittest.mock import patch

from puzzle.tui.app import App
from puzzle.tui.drawing.frame import Frame, Window
from puzzle.tui.drawing.palette import ALL_COLOURS, Style
from puzzle.tui.screens.menu import Menu
from puzzle.tui.terminal.keys import Pointer
from tests.support.helpers import Clock, join, run
from tests.support.pixels import BLOCK, halves, large_numbers, patches

NAMED_KEYS = {"↑": "up", "↓": "down", "←": "left", "→": "right", "\x1b": "escape"}


class Reading:
    """What a player can read off `lines`, and off the `colours` of each character's halves.

    `board_area` is the rows and the columns that the board covers.
    """

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.lines)

    @property
    def prose(self):
        """The words without the board or the calendar, as if no line had been wrapped."""
        rows, columns = self.board_area
        if "Sa     Su" in self.text:
            top, left = self.find("Sa     Su")
            rows, columns = range(top, top + 19), range(left + 13)
        lines = [
            line[columns.stop + 1 :] if row in rows else line.replace(BLOCK, " ")
            for row, line in enumerate(self.lines)
        ]
        return " ".join(" ".join(lines).split())

    @property
    def large_numbers(self):
        rows, columns = self.board_area
        return large_numbers(tuple(tuple(row[: columns.stop]) for row in self.colours[: rows.stop]))

    @property
    def board_lines(self):
        """The board alone, with ordinary digits in the middle of each large number."""
        rows, columns = self.board_area
        lines = [
            line[: columns.stop].replace(BLOCK, " ") if row in rows else ""
            for row, line in enumerate(self.lines)
        ]
        for y, column, digits, _ in self.large_numbers:
            row = y // 2
            lines[row] = lines[row][:column] + digits + lines[row][column + len(digits) :]
        return lines

    @property
    def board(self):
        """The tiles on screen, as canonical text."""
        rows = [re.findall(r"\d+", line.replace("*", "0")) for line in self.board_lines]
        return "/".join(" ".join(row) for row in rows if row)

    def shows(self, text):
        """Of "Moves 12", it does not show "Moves 1"."""
        pattern = re.escape(text) + r"(?!\d)" * text[-1].isdigit()
        return bool(re.search(pattern, self.text) or re.search(pattern, self.prose))

    def find(self, tile):
        """The row and the column of a tile, or else of some words."""
        for lines in self.board_lines, self.lines:
            for row, line in enumerate(lines):
                if found := re.search(rf"(?<!\d){re.escape(str(tile))}(?!\d)", line):
                    return row, found.start()
        raise AssertionError(f"no {tile} in:\n{self.text}")


class Drawing(Reading):
    """A frame, as a terminal would show it."""

    def __init__(self, frame):
        self.frame = frame

    @property
    def grid(self):
        """The character and the style at each place."""
        return _grid_of(self.frame)

    @property
    def lines(self):
        return ["".join(character for character, _ in row) for row in self.grid]

    @property
    def colours(self):
        return [[halves(character, *style[:2]) for character, style in row] for row in self.grid]

    @property
    def board_area(self):
        if not self.frame.cells:
            return range(0), range(0)
        (top, left), (bottom, right) = self.frame.cells[0], self.frame.cells[-1]
        return range(top.start, bottom.stop), range(left.start, right.stop)

    @property
    def rows(self):
        """The tiles as they are drawn, with None for one that shows no number."""
        lines, tiles = self.board_lines, []
        for rows, columns in self.frame.cells:
            face = "".join(lines[row][columns.start : columns.stop] for row in rows)
            number = re.search(r"\d+", face.replace("*", "0"))
            tiles.append(int(number[0]) if number else None)
        width = len({columns for _, columns in self.frame.cells})
        return [tiles[first : first + width] for first in range(0, len(tiles), width)]

    @property
    def is_tidy(self):
        """Whether all is within the window, and no words lie on other words or on the board."""
        spans, panel = self.frame.spans, self.frame.panel
        places = [(y, x + i) for y, x, text, _ in spans for i in range(len(text))]
        words = [(y, x) for y, x in places if y in panel.rows and x in panel.columns]
        return (
            all(0 <= y < self.frame.rows and 0 <= x < self.frame.columns for y, x in places)
            and len(set(words)) == len(words)
            and not any(self.frame.cell_at(*place) is not None for place in words)
            and self.board_area[0].stop <= panel.rows[-1]
        )

    def style_of(self, words):
        """The name of the style in which some words begin."""
        row, column = self.find(words)
        styles = self.frame.palette.styles
        return next(name for name in styles if styles[name] == self.grid[row][column][1])

    def paint_of(self, tile):
        """The name of a tile's paint: "layer0" and so on, "travelling", "finished" or "lit"."""
        rows, columns = self.frame.cells[self.frame.cell_at(*self.find(tile))]
        face = self.grid[rows[0]][columns[0]][1].paper
        palette = self.frame.palette
        paints = {f"layer{number}": paint for number, paint in enumerate(palette.layers)}
        paints |= {
            name: getattr(palette, name) for name in ("travelling", "finished", "lit", "marks")
        }
        return next(name for name, paint in paints.items() if paint.face == face)

    def pixels_of(self, colour):
        """The half rows and the columns that have a colour."""
        return {
            (2 * row + half, column)
            for row, pairs in enumerate(self.colours)
            for column, pair in enumerate(pairs)
            for half in (0, 1)
            if pair[half] == colour
        }

    @property
    def stars(self):
        """The stars of a win, whether they are large or small."""
        if small := re.search(r"(\*+)[·.]*  solved", self.text):
            return len(small[1])
        on_board = set().union(*map(self.pixels_in, range(len(self.frame.cells))))
        gold = dict.fromkeys(self.pixels_of(self.frame.palette.star) - on_board, 1)
        return sum(1 for _ in patches(gold))

    @property
    def arrow(self):
        """The pixels of the arrow and of the trail, apart from those in the gaps."""
        in_cells = set().union(*map(self.pixels_in, range(len(self.frame.cells))))
        return self.pixels_of(self.frame.palette.marks.face) & in_cells

    def pixels_in(self, cell):
        rows, columns = self.frame.cells[cell]
        return set(product(range(2 * rows.start, 2 * rows.stop - 1), columns))

    @property
    def pointing(self):
        """The cell from which the arrow points into the blank."""
        blank = [tile for row in self.rows for tile in row].index(0)
        middles = [
            tuple(map(mean, zip(*self.pixels_in(cell), strict=True)))
            for cell in range(len(self.frame.cells))
        ]
        tip = tuple(map(mean, zip(*self.arrow & self.pixels_in(blank), strict=True)))
        return sorted(range(len(middles)), key=lambda cell: dist(middles[cell], tip))[1]

    @property
    def boxed(self):
        """The cells that have the box's line down both sides."""
        ink = self.pixels_of(self.frame.palette.marks.face)
        return [
            cell
            for cell, (rows, columns) in enumerate(self.frame.cells)
            if {(2 * rows[1], columns.start - 1), (2 * rows[1], columns.stop)} <= ink
        ]


@lru_cache(maxsize=1)
def _grid_of(frame):
    grid = [[(" ", Style())] * frame.columns for _ in range(frame.rows)]
    for row, first, text, style in frame.spans:
        for column, character in enumerate(text, first):
            if row < frame.rows and column < frame.columns:
                grid[row][column] = character, style
    return grid


class FakeTerminal:
    """A window of some size, which only keeps the last two frames."""

    seconds_to_show = 0

    def __init__(self, now, size):
        self.now, self.size = now, size
        self.frames = deque(maxlen=2)

    def __enter__(self):
        pass

    def __exit__(self, *_):
        pass

    def new_frame(self):
        return Frame(Window(*self.size), ALL_COLOURS, not self.settings.ascii)

    def show(self, frame):
        self.frames.append(frame)
        self.now.seconds += self.seconds_to_show


class HeadlessGame(Drawing):
    """Starts a command as main() does, but stops short of the app's loop, and takes its place."""

    def __init__(self, *args, size=(80, 24), clock=None, is_animated=False):
        """Unless `is_animated`, the frame after a key already shows the board at rest."""
        self.clock = clock or Clock()
        self.terminal = FakeTerminal(self.clock, size)
        with (
            patch("puzzle.cli.flags.find_terminal", return_value=self.terminal),
            patch.object(App, "run", autospec=True) as loop,
        ):
            result = run(*args)
        assert result.returncode == 0, result.stderr
        self.app = loop.call_args.args[0]
        self.app.settings.animation &= is_animated
        self.refresh()

    @property
    def frame(self):
        return self.terminal.frames[-1]

    @property
    def timeout(self):
        """The seconds until the app would draw again without a key."""
        return self.app.frame_due - self.clock()

    def refresh(self):
        self.app.next_frame()
        return self

    def press(self, keys, seconds=0.1):
        """Each key after some seconds, and each with its own frame."""
        for key in keys:
            self.clock.seconds += seconds
            self.burst([key])
        return self

    def burst(self, keys):
        for key in keys:
            self.app.handle(NAMED_KEYS.get(key, key))
        return self.refresh()

    def click(self, tile):
        return self.press([Pointer(*self.find(tile), pressed=True)])

    def hover(self, tile, columns_on=0, is_held=False):
        """Say whether the screen asks for a new frame."""
        row, column = self.find(tile)
        self.clock.seconds += 0.1
        self.app.handle(Pointer(row, column + columns_on, False, is_held))
        changed = self.timeout == -inf
        self.refresh()
        return changed

    def wait(self, seconds):
        """With a frame whenever the screen asks for one."""
        end = self.clock.seconds + seconds
        while self.clock.seconds < end:
            self.clock.seconds = min(self.clock.seconds + max(self.timeout, 0.001), end)
            self.refresh()
        return self

    def await_solver(self):
        while thread := self.app.solver.busy and self.app.solver._thread:
            join(thread)
        return self.refresh()

    def stall_solver(self):
        """Until `resume_solver`, no question gets an answer."""
        self.app.solver.work_in_background = lambda questions: None
        return self

    def resume_solver(self):
        del self.app.solver.work_in_background
        return self.refresh().await_solver()

    def release_file(self):
        """Close the file of games, so that no log or cache holds it, and Windows can move it."""
        self.app.session.store.close()

    def resize(self, columns, rows):
        self.terminal.size = columns, rows
        return self.refresh()

    def close(self):
        """Quit, and return the lines that are printed about what could not be saved."""
        self.app.solver.work_in_background([])
        with redirect_stderr(io.StringIO()) as errors:
            self.app.close()
        return errors.getvalue().splitlines()

    def quit(self):
        """Return the lines that are printed after Q."""
        self.close()
        with redirect_stdout(io.StringIO()) as output:
            self.app.screens[0].on_quit()
        return output.getvalue().splitlines()

    def choose(self, *labels):
        """Open the menu, and take an entry in each list in turn, with the keys."""
        if not isinstance(self.app.screen, Menu):
            self.press("m")
        for label in labels:
            self.go_to(label).press("\n").await_reading()
        return self

    def go_to(self, label):
        for _ in range(100):
            if self.chosen.startswith(label):
                return self
            self.press("↓")
        raise AssertionError(f"no entry {label!r} in:\n{self.text}")

    @property
    def chosen(self):
        """The label that is highlighted."""
        selected = self.frame.palette.styles["selected"]
        panel = self.frame.panel.columns
        return next(
            text for _, x, text, style in self.frame.spans if style == selected and x in panel
        )

    def await_reading(self):
        if reading := getattr(self.app.screen, "reading", None):
            join(reading)
        return self.refresh()

    def sees(self, *texts):
        for text in texts:
            assert self.shows(text), f"no {text!r} in:\n{self.text}"
        return self

    def sees_no(self, text):
        assert text not in self.text and text not in self.prose
        return self

    def sees_board(self, board):
        assert self.board == board
        return self
