"""The baseline, the program on pipes or in a bare pseudo-terminal, and the report's format."""

import fcntl
import os
import re
import resource
import select
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
QUIET = 0.004  # seconds without output, after which a frame counts as finished
USUAL_WINDOW, LARGE_WINDOW = (80, 24), (200, 55)

# What the installed command does, for the package in the current folder.
PUZZLE = "import re, sys; from puzzle.cli import main; sys.exit(main())"
WITH_STATUS = "from puzzle.cli import main; main(); print(open('/proc/self/status').read())"


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    stderr: str


def cost(*args: object, stdin: str = "", tree: Path = ROOT) -> Cost:
    """Of a whole process, on pipes."""
    command = [sys.executable, "-c", WITH_STATUS, *map(str, args)]
    began, used = time.perf_counter(), _childrens_cpu()
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, cwd=tree)
    wall, cpu = time.perf_counter() - began, _childrens_cpu() - used
    assert "puzzle: " not in done.stderr, done.stderr
    return Cost(wall, cpu, peak_megabytes(done.stdout), done.stderr)


def _childrens_cpu() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def baseline(repeats: int = 15) -> float:
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        subprocess.run([sys.executable, "-c", "pass"], check=True)
        times.append(time.perf_counter() - began)
    return median(times)


def percentile(values: Sequence[float], percent: int) -> float:
    return sorted(values)[len(values) * percent // 100]


def peak_megabytes(status: str) -> float:
    """From the text of /proc/PID/status. getrusage would count the parent's memory too."""
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6


def report(name: str, figure: str, limit: str = "") -> None:
    print(f"  {name:50}{figure:>28}   {limit and 'limit ' + limit}".rstrip(), flush=True)


def report_time(name: str, seconds: float, limit: float = 0, base: float = 0) -> None:
    """Report against `python -c pass`, measured now unless it was measured alongside."""
    figure = f"{seconds * 1000:.1f} ms = {seconds / (base or baseline()):.2f}x"
    report(name, figure, f"{limit}x" if limit else "")


def report_ratio(name: str, value: float, other: float, unit: str, limit: str = "") -> None:
    scale = 1000 if unit == "ms" else 1
    report(name, f"{value * scale:.2f} / {other * scale:.2f} {unit} = {value / other:.2f}", limit)


class Window:
    """The game in a terminal that only counts bytes, and so costs no time."""

    def __init__(
        self,
        *args: object,
        size: tuple[int, int] = USUAL_WINDOW,
        tree: Path = ROOT,
        program: Sequence[str] = (sys.executable, "-c", PUZZLE),
    ) -> None:
        self.master, slave = os.openpty()
        columns, rows = size
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        command = [*program, *map(str, args)]
        env = os.environ | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"}
        began = time.perf_counter()
        self.process = subprocess.Popen(command, stdin=slave, stdout=slave, env=env, cwd=tree)
        os.close(slave)
        self.wait_for(b"quit")
        self.start_time = time.perf_counter() - began

    def __enter__(self) -> "Window":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.master)

    def read(self, seconds: float) -> bytes:
        ready, _, _ = select.select([self.master], [], [], seconds)
        return os.read(self.master, 65536) if ready else b""

    def wait_for(self, text: bytes) -> None:
        output = b""
        while text not in output:
            if not (more := self.read(30)):
                raise TimeoutError(f"no {text!r} in {output!r}")
            output += more

    def listen(self, seconds: float) -> int:
        count, deadline = 0, time.perf_counter() + seconds
        while (left := deadline - time.perf_counter()) > 0:
            count += len(self.read(left))
        return count

    def press(self, keys: str, awaited: bytes = b"") -> tuple[float, bytes]:
        """The seconds until the last byte of the frame that holds `awaited`, and the bytes."""
        began, output = time.perf_counter(), b""
        os.write(self.master, keys.encode())
        # A busy machine can stall the game in mid-frame, so silence alone is not the end.
        while (more := self.read(QUIET if output and awaited in output else 30)) or self.is_running:
            if more:
                output, ended = output + more, time.perf_counter()
        return ended - began, output

    def play(self, letters: str) -> tuple[list[float], list[bytes]]:
        """The time and the output of each key's frame, once the start-up is over."""
        self.listen(0.3)
        frames = [self.press(letter) for letter in letters]
        return [seconds for seconds, _ in frames], [output for _, output in frames]

    @property
    def is_running(self) -> bool:
        return "State:\tR" in self.proc("status")

    def proc(self, name: str) -> str:
        return Path(f"/proc/{self.process.pid}/{name}").read_text()
