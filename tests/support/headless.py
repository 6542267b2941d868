"""The screens without a terminal: keys go straight in, and time passes only on request."""

import io
import re
from contextlib import redirect_stderr
from math import inf
from unittest.mock import patch

from puzzle.cli import COMMANDS
from puzzle.tui.app import App
from puzzle.tui.drawing.frame import Frame
from puzzle.tui.terminal.keys import Pointer
from tests.support.helpers import Clock, join, run
from tests.support.pixels import BLOCKS, halves, large_numbers

NAMED_KEYS = {"↑": "up", "↓": "down", "←": "left", "→": "right", "\x1b": "escape"}


class Reading:
    """What a player can read off `lines`, and off the `colours` of each character's halves."""

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.lines)

    @property
    def numbered_lines(self):
        """The lines, with ordinary digits in the middle of each large number."""
        lines = [re.sub(f"[{BLOCKS}]", " ", line) for line in self.lines]
        for row, column, digits, _ in large_numbers(self.colours):
            lines[row] = lines[row][:column] + digits + lines[row][column + len(digits) :]
        return lines

    @property
    def board(self):
        """The tiles on screen, as canonical text."""
        marks = r"[✓↑↓←→•●+^v<>()\[\]│|─┌┐└┘┃#o]"
        rows = [re.sub(marks, " ", line).replace("*", "0").split() for line in self.board_lines]
        return "/".join(" ".join(row) for row in rows if "".join(row).isdigit())

    @property
    def board_lines(self):
        """Without the panel of times."""
        panel = r"Your \d+x\d+|(best|ao5|ao12|last)? +(-|[\d:]+\.\d\d) *$"
        return [re.sub(panel, "", line) for line in self.numbered_lines]

    def shows(self, text):
        """Of "Moves 12", it does not show "Moves 1"."""
        return bool(re.search(re.escape(text) + r"(?!\d)" * text[-1].isdigit(), self.text))

    def find(self, tile):
        for row, line in enumerate(self.numbered_lines):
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
        grid = [[(" ", "plain")] * self.frame.columns for _ in range(self.frame.rows)]
        for row, first, text, style in self.frame.spans:
            for column, character in enumerate(text, first):
                if row < self.frame.rows and column < self.frame.columns:
                    grid[row][column] = character, style
        return grid

    @property
    def lines(self):
        return ["".join(character for character, _ in row) for row in self.grid]

    @property
    def colours(self):
        """Only the ink, in which each style counts as a colour."""
        return [[halves(character, style, None) for character, style in row] for row in self.grid]

    @property
    def board_lines(self):
        """Without what stands beside the board."""
        if not self.frame.cells:
            return []
        (top, _), (bottom, right) = self.frame.cells[0], self.frame.cells[-1]
        return [line[: right.stop] for line in self.numbered_lines[top.start : bottom.stop]]

    @property
    def prose(self):
        """The text, as if no line had been wrapped."""
        return " ".join(self.text.split())

    @property
    def rows(self):
        """The tiles as they are drawn, with None for one that shows no number."""
        lines, tiles = self.numbered_lines, []
        for rows, columns in self.frame.cells:
            face = "".join(lines[row][columns.start : columns.stop] for row in rows)
            number = re.search(r"\d+", face.replace("*", "0"))
            tiles.append(int(number[0]) if number else None)
        width = len({columns for _, columns in self.frame.cells})
        return [tiles[first : first + width] for first in range(0, len(tiles), width)]

    def style_of(self, tile):
        row, column = self.find(tile)
        return self.grid[row][column][1]

    @property
    def arrow(self):
        """The half rows and the columns of a large tile's arrow, which alone is in plain ink."""
        return {
            (2 * row + half, column)
            for row, pairs in enumerate(self.colours)
            for column, pair in enumerate(pairs)
            for half in (0, 1)
            if pair[half] == "plain"
        }


class FakeTerminal:
    """A window of some size, which only keeps the last frame."""

    def __init__(self, now, size, unicode):
        self.now, self.size, self.unicode = now, size, unicode

    def with_settings(self, _, settings):
        self.settings = settings
        return self

    def __enter__(self):
        pass

    def __exit__(self, *_):
        pass

    def new_frame(self):
        columns, rows = self.size
        return Frame(rows, columns, self.unicode)

    def show(self, frame):
        self.frame = frame


class HeadlessGame(Drawing):
    """Starts a command as main() does, but stops short of the app's loop, and takes its place."""

    def __init__(self, *args, size=(80, 24), clock=None, unicode=True):
        self.clock = clock or Clock()
        self.terminal = FakeTerminal(self.clock, size, unicode)
        command = args[0] if args[:1] and args[0] in COMMANDS else "play"
        with (
            patch(f"puzzle.cli.{command}.WakingClock", return_value=self.clock),
            patch("puzzle.cli.flags.find_terminal", self.terminal.with_settings),
            patch.object(App, "run", autospec=True, side_effect=App.open) as loop,
        ):
            result = run(*args)
        assert result.returncode == 0, result.stderr
        self.app = loop.call_args.args[0]
        self.refresh()

    @property
    def frame(self):
        return self.terminal.frame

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

    def sees(self, *texts):
        for text in texts:
            assert self.shows(text), f"no {text!r} in:\n{self.text}"
        return self

    def sees_no(self, text):
        assert text not in self.text
        return self

    def sees_board(self, board):
        assert self.board == board
        return self
