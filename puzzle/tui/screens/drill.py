"""A drill: one stage, over and over."""

from puzzle.practice.drill import Drill
from puzzle.solver.background import Question
from puzzle.solver.stage_search import has_shortest
from puzzle.text import words
from puzzle.tui.app import App, Binding
from puzzle.tui.drawing.frame import USEFUL, VITAL, Frame, Paragraph, phrases
from puzzle.tui.screens.help import HOW_TO_SOLVE, help_and_quit
from puzzle.tui.screens.play import ABOUT_MARKS, PAUSED, PLAYING, WON, PlayScreen

INTRODUCTION = [
    "A drill is one stage, over and over. It is no game, and sets no record.",
    "A case ends when the stage's tiles, and all the earlier ones, are home.",
    "The shortest is the fewest moves for that, with no earlier line moved.",
    ABOUT_MARKS,
]


class DrillScreen(PlayScreen):
    source: Drill

    def __init__(self, app: App, drill: Drill, reason: str = "") -> None:
        """`reason` says why this stage was chosen. It shows until the first move."""
        super().__init__(app, drill)
        self.reason = reason
        way = "the shortest way" if has_shortest(drill.stage) else "the coach's way"
        in_a_case = self.during(PLAYING, WON)
        to_review = Binding({"v": app.back, "escape": app.back}, "V, Esc", "review",
                            "Back to the review", in_a_case)  # fmt: skip
        self.bindings = [
            *self.sliding_keys(),
            Binding({" ": drill.new_game, "n": drill.new_game}, "Space, N", "next",
                    "The next case", in_a_case),
            Binding({"b": drill.retry}, "B", "retry", "Back to this case's start", in_a_case),
            self.hint_key(f"Hint: the next move of {way}"),
            Binding({"g": self.start_autoplay}, "G", "watch",
                    f"Watch {way}; after a case, from its start", in_a_case),
            Binding({"e": drill.toggle_coach}, "E", "coach",
                    "The coach, on or off. H and G then follow the coach", in_a_case),
            *self.undo_keys(),
            *self.clock_keys(),
            *([to_review] if app.screens else []),
            *help_and_quit(self, INTRODUCTION, self.during(PLAYING, PAUSED, WON), HOW_TO_SOLVE),
            *self.fallback_keys(),
        ]  # fmt: skip
        self.footers = {
            PLAYING: ["slide", "retry", "undo", "hint", "coach", "review"],
            WON: ["watch", "retry", "review", "next"],
        }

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
            reason = phrases("plain", self.reason)
            return [*self.status(words.task(drill.stage)), (USEFUL, reason)]
        figures = [words.time(self.game.clock.read(), unit=True), *drill.comparisons(solver)]
        if self.game.challenge not in drill.lengths:
            remarks = ["A case that you have watched stays out of the mean."]
        else:
            remarks = drill.coach.summary[:1] if drill.shows_coach else []
        return [
            (VITAL, [(drill.headline, "bold"), *phrases("plain", *figures)]),
            (USEFUL, phrases("plain", *remarks)),
            (VITAL, [(self.message or drill.mean(solver), "plain")]),
        ]
