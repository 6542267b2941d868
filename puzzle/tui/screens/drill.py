"""A drill: one stage, over and over. The list of stages and the review lead here."""

from functools import partial

from puzzle.board import usual_goal
from puzzle.game import Challenge
from puzzle.practice.drill import Drill
from puzzle.practice.weakness import RecentSolves
from puzzle.records.store import Store
from puzzle.solver.background import Question
from puzzle.solver.stage_search import has_shortest
from puzzle.stages import Stage, stages_of
from puzzle.text import words
from puzzle.tui.app import Actions, App
from puzzle.tui.drawing.frame import NICE, USEFUL, VITAL, Frame, Line, Paragraph, Phrase, phrases
from puzzle.tui.screens.lists import Entry, StoredList, next_size
from puzzle.tui.screens.play import ABOUT_MARKS, WON, Mode, PlayScreen

INTRODUCTION = [
    "A drill is one stage, over and over. It is no game, and sets no record.",
    "A board is done when the stage's tiles, and all the earlier ones, are home.",
    "The shortest is the fewest moves for that, with no earlier line moved.",
    ABOUT_MARKS,
]


class DrillList(StoredList[RecentSolves]):
    introduction = INTRODUCTION

    def read(self, store: Store) -> RecentSolves:
        return store.recent_solves(self.size)

    def change(self, step: int) -> None:
        self.app.replace(DrillList(self.app, next_size(self.size, step)))

    def heading(self, columns: int) -> list[Phrase | Line]:
        return [(f"Drill a {self.size} stage", "bold")]

    def entries(self) -> list[Entry]:
        solves, goal = self.reading.result, usual_goal(self.size)
        weakest = solves.weakness.stage if solves and solves.weakness else None
        advice = solves.advice() if solves else self.reading.status
        entries = []
        tiles: frozenset[int] = frozenset()  # the tiles of the stages so far
        for stage in stages_of(self.size):
            tiles |= {cell + 1 for cell in stage.cells}
            picture = Challenge(goal, tiles=tiles).visible(goal)
            if weakest and weakest.name == stage.name:  # in the player's own order of lines
                take, value = partial(self.open_drill, weakest), "practise this"
            else:
                take, value = partial(self.open_drill, stage), ""
            entries.append(Entry(stage.name, take, value, advice, picture))
        return entries

    def open_drill(self, stage: Stage) -> None:
        app = self.app
        app.open(DrillScreen(app, Drill(stage, None, app.now, app.session.progress)))


class DrillScreen(PlayScreen):
    source: Drill
    introduction = INTRODUCTION
    footer_after_win = ("Space next", "B retry", "G watch")

    def __init__(self, app: App, drill: Drill, reason: str = "") -> None:
        """`reason` says why this stage was chosen. It shows until the first move."""
        super().__init__(app, drill)
        self.reason = reason
        self.size = self.game.start.size

    def actions_by_mode(self) -> dict[Mode, Actions]:
        actions = super().actions_by_mode()
        actions[WON]["g"] = self.start_autoplay
        return actions

    def after_move(self) -> None:
        super().after_move()
        self.reason = ""

    def start_autoplay(self) -> None:
        """After a finished case, G starts it again, to show how it could have been done."""
        if self.game.won:
            self.source.retry()
        self.source.watched.add(self.game.challenge)
        super().start_autoplay()

    def questions(self) -> list[Question]:
        """Find a case's shortest way while it is played. The mean needs the earlier cases too."""
        drill = self.source
        cases = [*drill.lengths, self.game.challenge] if has_shortest(drill.stage) else []
        return [*super().questions(), *((case.start, case.stage) for case in cases)]

    def paragraphs(self, frame: Frame) -> list[Paragraph]:
        drill, solver = self.source, self.app.solver
        if self.mode is not WON:
            status = self.status(words.task(drill.stage))
            return [(NICE, [("Drill", "dim")]), *status, (USEFUL, phrases("plain", self.reason))]
        figures = [words.time(self.game.clock.read(), unit=True), *drill.comparisons(solver)]
        if self.game.challenge not in drill.lengths:
            remarks = ["A board that you have watched stays out of the average."]
        else:
            remarks = drill.coach.summary[:1] if drill.shows_coach else []
        return [
            (VITAL, [(drill.headline, "bold"), *phrases("plain", *figures)]),
            (USEFUL, phrases("plain", *remarks)),
            (VITAL, [(self.message or drill.mean(solver), "plain")]),
        ]
