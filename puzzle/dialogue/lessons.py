"""The lessons in line mode. Each case follows the last at once, and nothing is stored."""

from collections.abc import Iterator

from puzzle.dialogue.play import Dialogue
from puzzle.practice.course import NOW_PRACTICE, Course
from puzzle.solver.reporter import Reporter

HELP = """\
U, D, L or R {moves} up, down, left or right. Several can share a line.
board: show the board. undo: take a move back. hint: show a move, but the case will not count.
coach: give the aims, or stop. lesson: repeat the lesson. method: how to solve any board.
retry: back to this case's start. new: another case. skip: the next lesson. quit, or Q: leave."""


class LessonDialogue(Dialogue):
    help_text = HELP

    def __init__(self, course: Course, spoken: bool, invert: bool, reporter: Reporter) -> None:
        super().__init__(course.game, spoken, invert, coaching=True, reporter=reporter)
        self.course = course
        self.commands |= {
            "lesson": self.explain,
            "retry": self.retry,
            "new": self.new_case,
            "skip": self.next_lesson,
        }

    def run(self, lines: Iterator[str]) -> None:
        """Until the player quits, or the last lesson is over."""
        self.say_what_to_type("hint, help or quit")
        self.open_lesson()
        while not self.course.is_over and (line := next(lines, None)) is not None:
            self.obey(line)

    def explain(self) -> None:
        lesson = self.course.lesson
        print(f"\n{self.course.heading}: {lesson.title}. The goal:")
        print(self.board_text(lesson.picture))
        if not lesson.picture.solved:
            print("Plain tiles" + ", shown as dots," * (not self.spoken), "can go anywhere.")
        print(*lesson.sentences, sep="\n")

    def open_lesson(self) -> None:
        self.explain()
        self.begin_case()

    def begin_case(self) -> None:
        self.game = self.course.game
        self.coach = self.course.coach
        self.coaching = not self.course.lesson.is_exam
        print(f"\n{self.course.heading}. {self.course.case_name}:")
        self.show()
        if not self.coaching:
            print("Solve it by yourself. If you are stuck, coach gives the aim, and hint a move.")

    def new_case(self) -> None:
        self.course.new_case()
        self.begin_case()

    def retry(self) -> None:
        self.course.retry()
        self.begin_case()

    def next_lesson(self) -> None:
        self.course.go_on()
        if not self.course.is_over:
            self.open_lesson()

    def announce_win(self) -> None:
        self.course.mark()
        print(*self.course.verdict)
        if self.course.is_passed:
            self.next_lesson()
        else:
            self.new_case()

    def show_advice(self, is_asked: bool = False) -> None:
        did_count = self.course.case_counts
        super().show_advice(is_asked)
        if did_count and not self.course.case_counts:
            print(NOW_PRACTICE)

    def hint(self) -> None:
        if not self.coaching:
            self.coaching = True
            self.coach.pick_up()
        super().hint()
