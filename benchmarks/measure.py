"""The baseline, a bare pseudo-terminal, and the report's format."""

import os
import re
import select
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

PUZZLE = str(Path(sys.executable).with_name("puzzle"))
QUIET = 0.004  # seconds without output, after which a frame counts as finished


def wall_time(*command: str) -> float:
    began = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


def baseline(repeats: int = 15) -> float:
    return median(wall_time(sys.executable, "-c", "pass") for _ in range(repeats))


def percentile(values: Sequence[float], percent: int) -> float:
    return sorted(values)[len(values) * percent // 100]


def report(name: str, figure: str, target: str = "") -> None:
    print(f"  {name:42}{figure:>26}   {target and 'target ' + target}".rstrip(), flush=True)


def report_time(name: str, seconds: float, times: float | None, base: float | None = None) -> None:
    """Report against `python -c pass`, measured now unless it was measured alongside."""
    figure = f"{seconds * 1000:.1f} ms = {seconds / (base or baseline()):.2f}x"
    report(name, figure, f"{times}x" if times else "")


def peak_megabytes(status: str) -> float:
    """From the text of /proc/PID/status. getrusage would count the parent's memory too."""
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6


class Window:
    """The game in an 80x24 terminal that only counts bytes, and so costs no time."""

    def __init__(self, *args: str) -> None:
        self.master, slave = os.openpty()  # with no size set, curses takes xterm's 80x24
        env = os.environ | {"TERM": "xterm-256color"}
        began = time.perf_counter()
        self.process = subprocess.Popen([PUZZLE, *args], stdin=slave, stdout=slave, env=env)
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
        while more := self.read(QUIET if output and awaited in output else 30):
            output, ended = output + more, time.perf_counter()
        return ended - began, output

    def proc(self, name: str) -> str:
        return Path(f"/proc/{self.process.pid}/{name}").read_text()
