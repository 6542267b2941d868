"""A player's way through the lessons, for both front ends."""

from enum import Enum, auto
from random import Random

from puzzle.board import Size
from puzzle.clock import Now
from puzzle.coach.coach import Coach
from puzzle.coach.progress import Progress
from puzzle.deal import deal, pick_seed
from puzzle.game import Challenge, Game
from puzzle.practice.lessons import LESSONS, Lesson

NUMBERS = range(1, len(LESSONS) + 1)
NOW_PRACTICE = "A move has been shown, so this case is now only practice."


class Role(Enum):
    """What a case is for."""

    DEMONSTRATION = auto()  # A lesson's first case has every move shown.
    TEST = auto()  # A fresh case counts, unless a move is shown in it.
    RETRY = auto()


class Course:
    """One lesson at a time, and in it one case, which is `game` with its `coach`."""

    def __init__(self, number: int | None, seed: int | None, progress: Progress, now: Now) -> None:
        """Without a number, it begins at the first lesson that is not passed, or else at 1."""
        self.seed = pick_seed() if seed is None else seed
        self.progress = progress
        self.now = now
        self.is_over = False
        self.verdict: list[str] = []  # on the case that was done last
        to_pass = [each for each in NUMBERS if not progress.has_passed(each)]
        self._open(number or min(to_pass, default=1))

    def _open(self, number: int) -> None:
        self.number = number
        self.is_passed = False  # in this sitting
        self._streak = 0  # of cases that counted
        self._cases = self.lesson.cases(Random(f"{self.seed} {number}"))
        self._start(next(self._cases), Role.TEST if self.lesson.is_exam else Role.DEMONSTRATION)

    def _start(self, case: Challenge, role: Role) -> None:
        self.role = role
        self.game = Game(case, self.now)
        # The coach takes the lessons so far as known. So it still shows the way out of a trap that
        # a player falls into before its lesson. What it counts is thrown away with the case.
        taught = Progress(*(topic for each in LESSONS[: self.number] for topic in each.topics))
        self.coach = Coach(self.game, None if role is Role.DEMONSTRATION else taught)

    @property
    def lesson(self) -> Lesson:
        return LESSONS[self.number - 1]

    @property
    def heading(self) -> str:
        return f"Lesson {self.number} of {len(LESSONS)}"

    @property
    def is_last(self) -> bool:
        return self.number == len(LESSONS)

    @property
    def cases_needed(self) -> int:
        return 1 if self.lesson.is_exam else 2

    @property
    def case_counts(self) -> bool:
        return self.role is Role.TEST and not self.coach.aims_shown

    @property
    def case_name(self) -> str:
        """For a case that is not yet done."""
        if self.role is Role.DEMONSTRATION:
            return "Demonstration"
        if self.is_passed or not self.case_counts:
            return "Practice"
        return "Test" if self.lesson.is_exam else f"Test {self._streak + 1} of {self.cases_needed}"

    @property
    def game_after(self) -> Challenge:
        """The ordinary one that follows the last lesson."""
        return deal(Size(4, 4), self.seed)

    def how_to_resume(self) -> str:
        if self.is_passed and self.is_last:
            return "To play a game, run: puzzle --size 4"
        number = self.number + 1 if self.is_passed else self.number
        return f"To go on with the lessons, run: puzzle learn {number}"

    def go_on(self) -> None:
        """To the next lesson, whether or not this one is passed."""
        if self.is_last:
            self.is_over = True
        else:
            self._open(self.number + 1)

    def new_case(self) -> None:
        self._leave_case()
        self._start(next(self._cases), Role.TEST)

    def retry(self) -> None:
        if self.game.started:
            self._leave_case()
            is_demonstration = self.role is Role.DEMONSTRATION
            self._start(self.game.challenge, self.role if is_demonstration else Role.RETRY)

    def mark(self) -> None:
        """Call this once, when the case is done."""
        if self.case_counts:
            self._streak += 1
        self.verdict = self._verdict()
        if self._streak >= self.cases_needed:
            self.is_passed = True
            self.progress.note_passed(self.number)
            for topic in self.lesson.topics:
                self.progress.note_known(topic)

    def _leave_case(self) -> None:
        """A test that is left undone ends the streak too, or N could pass over every trap."""
        if self.role is Role.TEST and not (self.game.is_done and self.case_counts):
            self._streak = 0

    def _verdict(self) -> list[str]:
        if self.is_passed:
            return ["Done!"]
        if self.role is Role.DEMONSTRATION:
            return ["Done!", "Next, you get only the aim, and find the moves yourself."]
        if self.role is Role.RETRY:
            return ["Done!", "That was a retry, and only a fresh case counts."]
        if not self.case_counts:
            needed = "one" if self.lesson.is_exam else "two in a row"
            return ["Done, with a move shown.", f"To pass, do {needed} by yourself."]
        if self._streak < self.cases_needed:
            return ["Done, by yourself!", "One more like that passes the lesson."]
        passed = f"Lesson {self.number} passed!"
        if self.lesson.is_exam:
            return [passed, f"You solved a whole {self.lesson.size} by yourself."]
        return [passed]
