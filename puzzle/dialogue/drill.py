"""A drill in line mode. Each case follows the last at once."""

from collections.abc import Iterator

from puzzle.coach.coach import Coach
from puzzle.dialogue.play import Dialogue
from puzzle.game import Challenge
from puzzle.practice.drill import Drill
from puzzle.solver.reporter import Reporter
from puzzle.text import words

HELP = """\
U, D, L or R {moves} up, down, left or right. Several can share a line.
board: show the board. undo: take a move back. hint: the best move known for this stage.
coach: turn on or off the coach, who explains every step. method: how to solve any board.
retry: back to this case's start, or before any move, to the case that you last finished.
new: another case. quit, or Q: leave."""


class DrillDialogue(Dialogue):
    help_text = HELP

    def __init__(
        self, drill: Drill, spoken: bool, invert: bool, coaching: bool, reporter: Reporter
    ) -> None:
        super().__init__(drill.game, spoken, invert, coaching, reporter)
        self.drill = drill
        self.finished: Challenge | None = None  # most recently
        self.commands |= {"retry": self.retry, "new": self.new_case}

    def run(self, lines: Iterator[str]) -> None:
        self.say_what_to_type("hint, help or quit")
        self.begin_case()
        for line in lines:
            self.obey(line)
        print("Bye!")

    def begin_case(self) -> None:
        self.game = self.drill.game
        self.coach = Coach(self.game)
        print(f"\nSeed {self.game.challenge.seed}. {words.task(self.drill.stage, self.spoken)}")
        self.show()

    def new_case(self) -> None:
        self.drill.new_case()
        self.begin_case()

    def retry(self) -> None:
        if self.finished and not self.game.started:
            self.drill.attempt(self.finished)
        else:
            self.drill.attempt(self.game.challenge)
        self.begin_case()

    def announce_win(self) -> None:
        self.finished = self.game.challenge
        self.drill.mark()
        self.solver.work_on(self.game.start, self.drill.stage)
        print(self.drill.headline, *self.drill.yardsticks(self.solver), sep="\n")
        self.new_case()
