"""A player's way through the lessons, for both front ends."""

from random import Random

from puzzle.board import Size
from puzzle.clock import Now
from puzzle.coach.coach import Coach
from puzzle.coach.progress import Progress
from puzzle.deal import deal
from puzzle.game import Challenge, Game
from puzzle.practice.lessons import LESSONS, Lesson

NUMBERS = range(1, len(LESSONS) + 1)


class Course:
    """One lesson at a time, and in it one case, which is `game` with its `coach`.

    A lesson's first case is a *demonstration*, with every move shown. A later one *counts* if it
    is fresh and no move is shown in it. Two of those in a row pass the lesson.
    """

    def __init__(self, number: int | None, seed: int, progress: Progress, now: Now) -> None:
        """Without a number, it begins at the first lesson that is not passed, or else at 1."""
        self.seed = seed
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
        self._is_demonstration = not self.lesson.is_exam
        self._start(next(self._cases), is_fresh=True)

    def _start(self, case: Challenge, is_fresh: bool) -> None:
        """The coach goes by the lessons so far, so it shows a skill that they have yet to teach."""
        taught = [topic for lesson in LESSONS[: self.number] for topic in lesson.topics]
        self.game = Game(case, self.now)
        self.coach = Coach(self.game, None if self._is_demonstration else Progress(*taught))
        self._is_fresh = is_fresh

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
        return self._is_fresh and not self._is_demonstration and not self.coach.aims_shown

    @property
    def case_name(self) -> str:
        """For a case that is not yet done."""
        if self._is_demonstration:
            return "Demonstration"
        if self.is_passed or not self.case_counts:
            return "Practice"
        return "Test" if self.lesson.is_exam else f"Test {self._streak + 1} of {self.cases_needed}"

    @property
    def game_after(self) -> Challenge:
        """The ordinary one that follows the last lesson."""
        return deal(Size(4, 4), self.seed)

    def how_to_resume(self) -> str:
        number = self.number + 1 if self.is_passed and not self.is_last else self.number
        return f"To go on with the lessons, run: puzzle learn {number}"

    def go_on(self) -> None:
        """To the next lesson, whether or not this one is passed."""
        if self.is_last:
            self.is_over = True
        else:
            self._open(self.number + 1)

    def new_case(self) -> None:
        self._give_up()
        self._is_demonstration = False
        self._start(next(self._cases), is_fresh=True)

    def retry(self) -> None:
        if self.game.started:
            self._give_up()
            self._start(self.game.challenge, is_fresh=False)

    def mark(self) -> None:
        """Call this once, when the case is done."""
        if self.case_counts:
            self._streak += 1
        elif self._is_fresh:
            self._streak = 0
        self.verdict = self._verdict()
        if self._streak >= self.cases_needed:
            self.is_passed = True
            self.progress.note_passed(self.number)
            for topic in self.lesson.topics:
                self.progress.note_known(topic)

    def _give_up(self) -> None:
        """A fresh case that is left halfway ends the streak."""
        is_begun = self.game.started or self.coach.aims_shown
        if self._is_fresh and is_begun and not self.game.is_done:
            self._streak = 0

    def _verdict(self) -> list[str]:
        if self.is_passed:
            return ["Done!"]
        if self._is_demonstration:
            return ["Done!", "Next, you get only the aim, and find the moves yourself."]
        if not self._is_fresh:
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
