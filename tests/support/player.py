"""A player at a pseudo-terminal: types keys, and waits for the screen to show something."""

import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import termios
import time
from contextlib import contextmanager, suppress
from itertools import pairwise

import pyte

from puzzle.tui.drawing.layout import GAP
from tests.support.headless import Reading
from tests.support.helpers import PUZZLE
from tests.support.pixels import halves

UNCOLOURED = "default", "black", "white"  # Wine has the last two for reverse video.
ALIKE = {"black": "default", "brightwhite": "white"}  # Under Wine, one digit mixes these.


class Xterm(pyte.Screen):
    """Pyte, with the three xterm sequences that ncurses uses and pyte lacks."""

    last = " "

    def draw(self, data):
        self.last = data[-1]
        super().draw(data)

    def repeat(self, count=1):
        self.draw(self.last * count)

    def scroll_up(self, count=1):
        self._scroll(self.index, count, (self.margins or (0, self.lines - 1))[1])

    def scroll_down(self, count=1):
        self._scroll(self.reverse_index, count, (self.margins or (0, 0))[0])

    def _scroll(self, step, count, edge):
        row, self.cursor.y = self.cursor.y, edge
        for _ in range(count or 1):
            step()
        self.cursor.y = row


class XtermStream(pyte.ByteStream):
    csi = pyte.ByteStream.csi | {"b": "repeat", "S": "scroll_up", "T": "scroll_down"}
    events = pyte.ByteStream.events | set(csi.values())


def halves_of(cell):
    ink = "the terminal's ink" if cell.fg == "default" else cell.fg
    ink, paper = (ALIKE.get(colour, colour) for colour in (ink, cell.bg))
    return halves(cell.data, *((paper, ink) if cell.reverse else (ink, paper)))


def take_the_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Tests in the background inherit it as ignored.


class Player(Reading):
    def __init__(self, *args, size=(80, 24), env=None, program=PUZZLE):
        self.master, self.slave = os.openpty()
        os.set_blocking(self.master, False)
        self.screen = Xterm(*size)
        self.stream = XtermStream(self.screen)
        self.output = b""
        self.resize(*size)
        self.modes = termios.tcgetattr(self.slave)
        env = os.environ | {"TERM": "xterm-256color"} | (env or {})
        self.process = subprocess.Popen(
            [*program, *map(str, args)],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env={name: value for name, value in env.items() if value is not None},
            start_new_session=True,
            preexec_fn=take_the_terminal,
        )

    def read(self, seconds):
        """Take in what the program writes next, waiting at most this long for it."""
        data = b""
        if select.select([self.master], [], [], seconds)[0]:
            with suppress(OSError):
                data = os.read(self.master, 65536)
        self.output += data
        self.stream.feed(data)
        return data

    def watch(self, seconds):
        """Let time pass, where that is the point. Return what was written meanwhile."""
        mark, deadline = len(self.output), time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            self.read(left)
        return self.output[mark:]

    def press(self, keys):
        data = keys.encode() if isinstance(keys, str) else keys
        while data:
            try:
                data = data[os.write(self.master, data) :]
            except BlockingIOError:
                self.read(0.01)
        return self

    def click(self, tile):
        row, column = self.find(tile)
        return self.press(f"\x1b[<0;{column + 1};{row + 1}M\x1b[<0;{column + 1};{row + 1}m")

    def hover(self, *tiles):
        """Move the pointer over the places where these tiles are now, in one burst."""
        places = map(self.find, tiles)
        return self.press("".join(f"\x1b[<35;{column + 1};{row + 1}M" for row, column in places))

    def type(self, keys):
        """At a hand's pace, which can be ranked."""
        for key in keys:
            self.press(key).watch(0.02)
        return self

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        return self

    @contextmanager
    def stalled(self):
        """Hold the output up, as a slow link does. The program then waits in mid-frame."""
        termios.tcflow(self.slave, termios.TCOOFF)
        try:
            yield
        finally:
            termios.tcflow(self.slave, termios.TCOON)

    def until(self, condition, what="a condition", seconds=60):
        deadline = time.monotonic() + seconds
        while True:
            while self.read(0.002) and time.monotonic() < deadline:  # to the end of the frame
                pass
            if condition():
                return self
            assert time.monotonic() < deadline, f"waited for {what}, but saw:\n{self.text}"
            self.read(0.02)

    def sees(self, *texts):
        """Wait for texts."""
        return self.until(lambda: all(map(self.shows, texts)), texts)

    def sees_board(self, board):
        return self.until(lambda: self.board == board, board)

    def sees_moves(self, count):
        """In the counter, or in the win that takes its place."""
        self.match(rf"(Moves|Solved in) {count}\b")
        return self

    def sees_no(self, text):
        return self.until(lambda: text not in self.text and text not in self.prose, f"no {text!r}")

    def match(self, pattern):
        self.until(lambda: re.search(pattern, self.prose), pattern)
        return re.search(pattern, self.prose)

    def ends(self, code=0):
        """Wait for the exit, and check that the terminal is as it was."""
        self.until(lambda: self.process.poll() is not None, "the exit").until(lambda: True)
        assert self.process.returncode == code, self.text
        assert b"Traceback" not in self.output
        self.check_restored()
        return self

    def check_restored(self):
        assert termios.tcgetattr(self.master) == self.modes
        assert not self.screen.cursor.hidden
        for mode in (
            b"1000",
            b"1003",
            b"1049",
            b"2004",
        ):  # clicks, motions, alternate screen, bracketed paste
            assert self.output.rfind(b"?" + mode + b"h") <= self.output.rfind(b"?" + mode + b"l")

    @property
    def has_extended_keys(self):
        return bool(termios.tcgetattr(self.master)[3] & termios.IEXTEN)

    def hang_up(self):
        os.close(self.master)
        self.master = None

    def kill(self):
        """End it without warning, and take in whatever it had drawn."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        while self.master is not None and self.read(0.002):
            pass

    def close(self):
        self.kill()
        for descriptor in (self.master, self.slave):
            if descriptor is not None:
                os.close(descriptor)
        self.master = self.slave = None

    @property
    def lines(self):
        buffer, columns = self.screen.buffer, range(self.screen.columns)
        return ["".join(buffer[y][x].data for x in columns) for y in range(self.screen.lines)]

    @property
    def colours(self):
        buffer, columns = self.screen.buffer, range(self.screen.columns)
        return [[halves_of(buffer[y][x]) for x in columns] for y in range(self.screen.lines)]

    @property
    def board_area(self):
        """Round the tiles, which have a colour behind them or else are in reverse video."""
        cells = {
            (row, column): cell
            for row in range(self.screen.lines)
            for column, cell in self.screen.buffer[row].items()
        }
        places = [place for place, cell in cells.items() if cell.bg not in UNCOLOURED]
        places = places or [place for place, cell in cells.items() if cell.reverse]
        # Beyond the gap between the board and the panel, any colour belongs to stars.
        used = sorted({column for _, column in places})
        last = next((a for a, b in pairwise(used) if b - a > GAP), self.screen.columns)
        places = [(row, column) for row, column in places if column <= last]
        rows, columns = zip(*places, strict=True) if places else ([-1], [-2])
        return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)

    def look_of(self, tile):
        """That of some text, or of the tile just beside a large number."""
        row, column = self.find(tile)
        for *_, digits, scale in self.large_numbers:
            if digits == str(tile):
                column -= 2 * scale * len(digits)
        return self.screen.buffer[row][column]
