import argparse
import compileall
import os
import platform
import tempfile

import puzzle
from benchmarks import game, records, solver
from benchmarks.measure import baseline

PARTS = {"game": game.run, "solver": solver.run, "records": records.run}

parser = argparse.ArgumentParser("python -m benchmarks")
parser.add_argument("--only", choices=PARTS, help="run one part")
parser.add_argument("--boards", metavar="FILE", help="solve these, not 1,000 seeded 4x4 boards")
parser.add_argument("--time-limit", type=float, default=0, metavar="SECONDS", help="for a board")
parser.add_argument("--peer", metavar="PYTHON", help="a Python that has slidingpuzzle installed")
parser.add_argument(
    "--race", type=int, nargs="+", metavar="N", help="the peer's boards (default: the shortest)"
)
flags = parser.parse_args()

compileall.compile_dir(puzzle.__path__[0], quiet=1)  # as an install does
print(f"Python {platform.python_version()}; python -c pass takes {baseline() * 1000:.1f} ms")
with tempfile.TemporaryDirectory() as folder:
    os.environ.update(PUZZLE_CACHE_DIR=f"{folder}/cache", OPENBLAS_NUM_THREADS="1")
    # Not PUZZLE_DATA_DIR, which would spare the game its import of platformdirs.
    os.environ.pop("PUZZLE_DATA_DIR", None)
    for name, run in PARTS.items():
        if flags.only in (None, name):
            print(f"\n{name}")
            os.environ["XDG_DATA_HOME"] = f"{folder}/{name}"
            run(flags)
