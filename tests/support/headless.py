"""The screens without a terminal: keys go straight in, and time passes only on request."""

import re

from puzzle.cli import drill, full_screen, learn, play, replay
from puzzle.practice.drill import Drill
from puzzle.tui.drawing.frame import Frame
from puzzle.tui.terminal.keys import Pointer
from tests.support.helpers import Clock, join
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


class HeadlessGame(Drawing):
    def __init__(self, *args, size=(80, 24), clock=None, unicode=True):
        self.clock, self.size, self.unicode = clock or Clock(), size, unicode
        if args[:1] == ("learn",):
            flags = learn.parser().parse_args(list(map(str, args[1:])))
            self.game_screen = full_screen.screen_behind_lessons(flags, self.clock)
            self.screen = self.game_screen.open_lessons(flags.lesson)
        elif args[:1] == ("drill",):
            flags = drill.parser().parse_args(list(map(str, args[1:])))
            cases = Drill(drill.chosen_stage(flags), flags.seed, self.clock)
            self.screen = self.game_screen = full_screen.drill_screen(flags, cases)
        elif args[:1] == ("replay",):
            flags = replay.parser().parse_args(list(map(str, args[1:])))
            _, game = replay.chosen_game(flags, self.clock)
            self.screen = full_screen.review_screen(game, flags.moves is None, flags.invert)
            self.game_screen = self.screen
        else:
            flags = play.parser().parse_args(list(map(str, args)))
            self.screen = self.game_screen = full_screen.game_screen(
                flags, play.chosen_game(flags, self.clock), self.clock
            )
        self.play = self.game_screen.play
        self.refresh()

    def refresh(self):
        columns, rows = self.size
        self.frame = Frame(rows, columns, self.unicode)
        self.timeout = self.screen.refresh(self.frame, self.play.session)
        return self

    def press(self, keys, seconds=0.1):
        """Each key after some seconds, and each with its own frame."""
        for key in keys:
            self.clock.seconds += seconds
            self.burst([key])
        return self

    def burst(self, keys):
        for key in keys:
            self.screen = self.screen.press(NAMED_KEYS.get(key, key))
        return self.refresh()

    def click(self, tile):
        return self.press([Pointer(*self.find(tile), pressed=True)])

    def hover(self, tile, columns_on=0, is_held=False):
        """Say whether the screen asks for a new frame."""
        row, column = self.find(tile)
        self.clock.seconds += 0.1
        changed = self.screen.hover(Pointer(row, column + columns_on, False, is_held))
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
        while thread := self.play.solver.busy and self.play.solver._thread:
            join(thread)
        return self.refresh()

    def resize(self, columns, rows):
        self.size = columns, rows
        return self.refresh()

    def close(self):
        self.play.solver.study([])
        return self.play.session.close()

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
