import argparse
import compileall
import os
import platform
import tempfile

from benchmarks import (
    advice,
    coach,
    daily,
    drills,
    files,
    game,
    large,
    lessons,
    motion,
    records,
    release,
    solver,
    wine,
)
from benchmarks.measure import ROOT, baseline

MODULES = [game, motion, coach, lessons, drills, advice, records, daily]
MODULES += [solver, files, large, release, wine]
PARTS = {module.__name__.rpartition(".")[2]: module for module in MODULES}

parser = argparse.ArgumentParser("python -m benchmarks")
parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS, help="run these parts")
parser.add_argument("--release", default="24f50d2", metavar="COMMIT", help="to compare with")
flags = parser.parse_args()

compileall.compile_dir(ROOT / "puzzle", quiet=1)  # as an install does
print(f"Python {platform.python_version()}; 1x is python -c pass, now {baseline() * 1000:.1f} ms")
with tempfile.TemporaryDirectory() as folder:
    os.environ.update(PUZZLE_CACHE_DIR=f"{folder}/cache", OPENBLAS_NUM_THREADS="1")
    # Not PUZZLE_DATA_DIR, which would spare the game its import of platformdirs.
    os.environ.pop("PUZZLE_DATA_DIR", None)
    for name in flags.only:
        print(f"\n{name}: {PARTS[name].__doc__}")
        os.environ["XDG_DATA_HOME"] = f"{folder}/{name}"
        PARTS[name].run(flags)
