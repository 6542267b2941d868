"""The eight lessons as data, and the `Course` that takes a player through them.

A lesson is a series of *cases*, which are challenges for some of the tiles. The cases come from
the lesson's *kinds* in turn, so that two in a row hold all that the lesson teaches. To the player,
a case is just a board.
"""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import cycle
from random import Random
from typing import NamedTuple

from puzzle.board import PLAIN, Board, Size, follow, usual_goal
from puzzle.clock import Now
from puzzle.coach import method
from puzzle.coach.coach import Coach, Progress
from puzzle.coach.method import PAIR, RING, TRAP, WALK
from puzzle.deal import deal, deal_within, pick_seed
from puzzle.game import Challenge, Game
from puzzle.practice.source import Source


class CaseKind(NamedTuple):
    """What a case must be like."""

    skills: list[str]  # of the coach's first steps
    least_moves: int = 0  # that the coach needs
    starts: Mapping[int, Sequence[int]] = {}  # the cells in which some tiles may start


class Lesson(NamedTuple):
    title: str
    sentences: list[str]  # three at most
    placed: list[int]  # the tiles that are home from the start
    goal: Sequence[int]  # the tiles to bring home
    topics: list[str]  # what the lesson teaches, as in Step.topic
    kinds: list[CaseKind]
    size: Size = Size(4, 4)
    traps: Sequence[Sequence[int]] = ()  # the top two rows of each, to picture instead of the goal

    @property
    def is_exam(self) -> bool:
        """Whether this is a whole board, with no demonstration and no aims. One case passes."""
        return len(self.goal) == self.size.cells - 1

    @property
    def picture(self) -> Board:
        """The goal, with plain tiles for those that do not matter."""
        goal = usual_goal(self.size)
        return self.challenge(goal).visible(goal)

    @property
    def trap_pictures(self) -> list[Board]:
        return [Board.of(Size(self.size.width, 2), tiles) for tiles in self.traps]

    def challenge(self, start: Board) -> Challenge:
        return Challenge(start, tiles=frozenset([*self.placed, *self.goal]))

    def cases(self, rng: Random) -> Iterator[Challenge]:
        """Yield cases without end, and never the same case twice in a row."""
        homes = {tile: [tile - 1] for tile in self.placed}
        last = None
        for kind in cycle(self.kinds):
            while True:
                case = self.challenge(deal_within(self.size, {**homes, **kind.starts}, rng))
                if case.visible(case.start) != last and _is_of_kind(case, kind):
                    break
            last = case.visible(case.start)
            yield case


def _is_of_kind(case: Challenge, kind: CaseKind) -> bool:
    if case.is_met_by(case.start):
        return False
    skills_due = list(kind.skills)
    length = 0
    for step in method.steps(case.visible(case.start)):
        if skills_due and step.skill != skills_due.pop(0):
            return False
        length += len(step.moves)
        if case.is_met_by(follow(step.start, step.moves)):
            break
    return not skills_due and length >= kind.least_moves


WHOLE_PAIR = [PAIR, PAIR, PAIR]  # park, fetch and turn
PARKED_INTO_A_TRAP = [PAIR, TRAP]
ALL_BUT_TRAPS = [WALK, "row pair", "column pair", RING]  # A whole board may hold no trap.

LESSONS = [
    Lesson(
        "Walk a tile",
        [
            "A move slides one tile into the blank, so the blank goes the opposite way.",
            "To move a tile further, walk the blank round it, to the side that it should go to, "
            "then slide it, and repeat.",
            "Bring 1 to the corner like that, and then 2 beside it while 1 stays put.",
        ],
        placed=[],
        goal=[1, 2],
        topics=[WALK],
        kinds=[CaseKind([WALK, WALK], least_moves=18, starts={1: [5, 6, 9, 10], 2: range(4, 16)})],
    ),
    Lesson(
        "End a row",
        [
            "The last two tiles of a row cannot go in one by one, so they go in as a pair.",
            "Park 3 at the right end of the row, and keep it there while you bring 4 under it.",
            "Then walk the blank round both, to the left of 3, and slide them home: 3 left, 4 up.",
        ],
        placed=[1, 2],
        goal=[3, 4],
        topics=["row pair"],
        # From the bottom left, 4 is too far off to be trapped by any direct way of parking 3.
        kinds=[CaseKind(WHOLE_PAIR, starts={3: [5, 6, 7, 10, 11], 4: [8, 12, 13]})],
    ),
    Lesson(
        "Free a trapped tile",
        [
            "With 3 parked, 4 is trapped if it is in the cell left of 3, "
            "or under a blank in that cell.",
            "To free 4, take it straight down to the third row, "
            "and let 3 leave its parking place as the blank goes round.",
            "Then park 3 again, and end the row as before.",
        ],
        placed=[1, 2],
        goal=[3, 4],
        topics=["row trap"],
        kinds=[
            CaseKind([TRAP], starts={3: [3], 4: [2]}),
            CaseKind([TRAP], starts={3: [3], 0: [2], 4: [6]}),
        ],
        traps=[[1, 2, 4, 3, PLAIN, PLAIN, PLAIN, PLAIN], [1, 2, 0, 3, PLAIN, PLAIN, 4, PLAIN]],
    ),
    Lesson(
        "End a column",
        [
            "After the top row comes the left column: 5 has been walked home for you, "
            "and the last two are a pair again.",
            "Park 9 at the bottom, bring 13 to its right, and slide both home: 9 up, 13 left.",
            "If 13 is in the cell above the parked 9, or right of a blank in that cell, it is "
            "trapped: take it across until it is two columns from 9, and park 9 again.",
        ],
        placed=[1, 2, 3, 4, 5],
        goal=[9, 13],
        topics=["column pair", "column trap"],
        kinds=[CaseKind(PARKED_INTO_A_TRAP), CaseKind(WHOLE_PAIR)],
    ),
    Lesson(
        "The last two rows",
        [
            "The rest of row 2 (6, 7 and 8) goes just like row 1, "
            "but the last two rows cannot be done one at a time.",
            "Instead, do their columns from the left, each as a pair: here, 10 and 14.",
            "Park 10 at the bottom, bring 14 to its right, and slide both home; "
            "if parking traps 14, free 14 and park 10 again.",
        ],
        placed=[*range(1, 10), 13],
        goal=[10, 14],
        topics=["column pair"],
        kinds=[CaseKind(WHOLE_PAIR), CaseKind(PARKED_INTO_A_TRAP)],
    ),
    Lesson(
        "The last three",
        [
            "The last three tiles can only go round in a ring.",
            "Walk the blank round their four cells, either way, and never turn back.",
            "Stop when all three are home.",
        ],
        placed=[*range(1, 11), 13, 14],
        goal=[11, 12, 15],
        topics=[RING],
        kinds=[CaseKind([RING], least_moves=3)],
    ),
    Lesson(
        "A whole 3x3",
        [
            "Begin with the top row: walk 1 home, and then 2 and 3 are its pair.",
            "Two rows are then left, so do their left column, with 4 and 7 as the pair.",
            "Last, turn 5, 6 and 8 round in a ring.",
        ],
        placed=[],
        goal=range(1, 9),
        topics=ALL_BUT_TRAPS,
        kinds=[CaseKind([WALK, PAIR], least_moves=30)],
        size=Size(3, 3),
    ),
    Lesson(
        "A whole 4x4",
        [
            "In each row or column, walk the tiles home in turn, and do the last two as a pair.",
            "Do the top row (1 to 4), then the left column (5, 9 and 13).",
            "What is left is a 3x3: first its row (6, 7, 8), then its column (10, 14), "
            "and then the ring.",
        ],
        placed=[],
        goal=range(1, 16),
        topics=ALL_BUT_TRAPS,
        kinds=[CaseKind([WALK, WALK, PAIR], least_moves=90)],
    ),
]


NUMBERS = range(1, len(LESSONS) + 1)
NOW_PRACTICE = "A move has been shown, so this board is now only practice."


class Role(Enum):
    """What a case is for."""

    DEMONSTRATION = auto()  # A lesson's first case has every move shown.
    TEST = auto()  # A fresh case counts, unless a move is shown in it.
    RETRY = auto()


class Case(Game):
    """One attempt at a lesson's case. Its role, streak and coach come back with it on Z."""

    def __init__(self, challenge: Challenge, now: Now, index: int, role: Role, streak: int) -> None:
        super().__init__(challenge, now)
        self.index = index  # among the lesson's cases
        self.role = role
        self.streak_before = streak  # of cases in a row that counted
        self.coach = Coach(self, is_testing=role is not Role.DEMONSTRATION)

    @property
    def counts(self) -> bool:
        return self.role is Role.TEST and not self.coach.aims_shown

    @property
    def streak(self) -> int:
        """A test that is left undone ends the streak too, or N could pass over every trap."""
        if self.role is not Role.TEST:
            return self.streak_before
        return self.streak_before + 1 if self.won and self.counts else 0


def first_to_pass(progress: Progress) -> int | None:
    return next((number for number in NUMBERS if not progress.has_passed(number)), None)


class Course(Source):
    """A player's way through the lessons: one lesson at a time, and in it one case at a time."""

    game: Case
    progress: Progress

    def __init__(self, number: int, seed: int | None, progress: Progress, now: Now) -> None:
        super().__init__(now, progress, shows_coach=True)
        self.seed = pick_seed() if seed is None else seed
        self.verdict: list[str] = []  # on the case that was finished last
        self._open(number)

    def _open(self, number: int) -> None:
        self.number = number
        self.is_passed = False  # since the lesson was opened
        self._undealt = self.lesson.cases(Random(f"{self.seed} {number}"))
        self._dealt: list[Challenge] = []
        if self.lesson.is_exam:
            self.switch_to(self._case(0, Role.TEST))
        elif self.progress.has_seen(f"demonstration {number}") or self.progress.has_passed(number):
            self.switch_to(self._case(1, Role.TEST))
        else:
            self.demonstrate()

    def demonstrate(self) -> None:
        self.switch_to(self._case(0, Role.DEMONSTRATION))

    def _case(self, index: int, role: Role, streak: int = 0) -> Case:
        while len(self._dealt) <= index:
            self._dealt.append(next(self._undealt))
        return Case(self._dealt[index], self.now, index, role, streak)

    def switch_to(self, game: Game) -> None:
        super().switch_to(game)
        self.coach = self.game.coach
        self.shows_coach = not self.lesson.is_exam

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
    def case_name(self) -> str:
        """The heading for a case that is not yet done."""
        case = self.game
        if case.role is Role.DEMONSTRATION:
            return "Demonstration"
        if self.is_passed or not case.counts:
            return "Practice"
        if self.lesson.is_exam:
            return "Test"
        return f"Test {case.streak_before + 1} of {self.cases_needed}"

    @property
    def game_after(self) -> Challenge:
        """The ordinary game that follows the last lesson."""
        return deal(Size(4, 4), self.seed)

    def next_lesson(self) -> None:
        """Go on, whether or not this lesson is passed."""
        if self.is_last:
            self.is_over = True
        else:
            self._open(self.number + 1)

    def new_game(self) -> None:
        self.replace_with(self._case(self.game.index + 1, Role.TEST, self.game.streak))

    def retry(self) -> None:
        case = self.game
        if case.started:
            role = case.role if case.role is Role.DEMONSTRATION else Role.RETRY
            self.replace_with(self._case(case.index, role, case.streak))

    def before_hint(self) -> None:
        """Only the coach gives hints in a lesson, so turn the coach on."""
        self.replaced = None  # Otherwise a hint in a retry could be taken back to the test.
        if not self.shows_coach:
            self.toggle_coach()

    def after_move(self) -> None:
        super().after_move()
        if self.game.role is Role.DEMONSTRATION:
            self.progress.note_seen(f"demonstration {self.number}")
        if not self.game.won:
            return
        self.verdict = self._verdict()
        if self.game.streak >= self.cases_needed:
            self.is_passed = True
            self.progress.note_passed(self.number)
            for topic in self.lesson.topics:
                self.progress.note_known(topic)

    def _verdict(self) -> list[str]:
        case = self.game
        if self.is_passed:
            return ["Done!"]
        if case.role is Role.DEMONSTRATION:
            return ["Done!", "Next, you get only the aim, and find the moves yourself."]
        if case.role is Role.RETRY:
            return ["Done!", "That was a retry, and only a fresh board counts."]
        if not case.counts:
            needed = "one" if self.lesson.is_exam else "two in a row"
            return ["Done, with a move shown.", f"To pass, do {needed} by yourself."]
        if case.streak < self.cases_needed:
            return ["Done, by yourself!", "One more like that passes the lesson."]
        passed = f"Lesson {self.number} passed!"
        if self.lesson.is_exam:
            return [passed, f"You solved a whole {self.lesson.size} by yourself."]
        return [passed]
