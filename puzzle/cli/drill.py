"""`puzzle drill`: one stage over and over, on the full screen or in line mode."""

import time
from argparse import Namespace

from puzzle.cli import BadInput
from puzzle.cli.flags import DEFAULT_SIZE, Parser, choose_terminal, number
from puzzle.line_mode import DrillLines, typed_lines
from puzzle.practice.drill import Drill
from puzzle.records import StoreError
from puzzle.records.store import use_store
from puzzle.stages import Stage, stages_of
from puzzle.text.output import warn
from puzzle.tui.screens.drill import DrillScreen
from puzzle.tui.screens.game import open_game

ABOUT = "Practise one stage, over and over. Each board is marked against the shortest."

EXAMPLES = """\
examples:
  puzzle drill                    the stage that puzzle stats names, or your longest
  puzzle drill column1 --size 4   the left column, with the top row finished
  puzzle drill row2 --coach       the second row, with the coach
"""


def parser() -> Parser:
    parser = Parser("puzzle drill [STAGE] [options]", ABOUT, EXAMPLES)
    purpose = "row1, column1, row2, ... finish (default: chosen from your solves)"
    parser.add_argument("stage", nargs="*", metavar="STAGE", help=purpose)
    parser.add_size("such as 4 or 5x3 (default: that of your last win, or 3)")
    parser.add_argument("--seed", type=number, metavar="N", help="deal the first board from this")
    parser.switch("--coach", "start with the coach on")
    parser.add_controls()
    return parser


def run(flags: Namespace) -> int:
    stage, reason = _chosen_stage(flags)
    if terminal := choose_terminal(flags):
        with terminal:
            app = open_game(terminal)
            drill = Drill(stage, flags.seed, app.now, app.session.progress, flags.coach)
            app.open(DrillScreen(app, drill, reason))
            app.run()
    else:
        if reason:
            print(reason)
        drill = Drill(stage, flags.seed, time.monotonic, shows_coach=flags.coach)
        DrillLines(drill, flags.spoken, flags.invert).run(typed_lines())
    print("Bye!")
    return 0


def _chosen_stage(flags: Namespace) -> tuple[Stage, str]:
    """Return the stage, and why. The stored games fill in what the flags leave open."""
    size = flags.size
    try:
        if not size and (won := use_store(lambda store: store.latest_game(solved=1))):
            size = won.start.size
        if size and not flags.stage:
            solves = use_store(lambda store: store.recent_solves(size))
            if solves.count:
                return solves.drill()
    except StoreError as error:
        warn(error)
    stages = stages_of(size or DEFAULT_SIZE)
    return _named(" ".join(flags.stage), stages) if flags.stage else stages[0], ""


def _named(name: str, stages: list[Stage]) -> Stage:
    """Find a stage by its name, which may be spelt as on the screen: Row 2."""
    for stage in stages:
        if name.replace(" ", "").lower() == stage.word:
            return stage
    size = stages[0].part.whole
    listing = ", ".join(stage.word for stage in stages)
    raise BadInput(f"{size} has no stage {name!r}; it has {listing} (for another size, add --size)")
