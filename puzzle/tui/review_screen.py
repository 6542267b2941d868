"""The review screen: goes through a game, stage by stage."""

from collections.abc import Iterable
from itertools import pairwise

from puzzle.game import Game
from puzzle.practice.review import Review
from puzzle.solver.background import BackgroundSolver
from puzzle.text import words
from puzzle.text.chart import bars
from puzzle.tui import bindings, status, tiles
from puzzle.tui.bindings import QUIT, Binding, help_key
from puzzle.tui.demonstration import Demonstration
from puzzle.tui.help import Help
from puzzle.tui.playback import REVIEW, Playback, evenly
from puzzle.tui.screen import Screen
from puzzle.tui.view import NICE, USEFUL, VITAL, Frame, Paragraph, Phrase

MOVE_MILLISECONDS = 250  # for a shared game, which has no times
POLL_SECONDS = 0.1
MOST_STAGES = 7  # on screen at once
OTHER_ROWS = 8  # three for the chart, one for the figures, three for findings, and the keys

INTRODUCTION = [
    "A stage ends when a row or a column is finished for good.",
    '"coach 23" is how many moves the coach needs for the same stage.',
    "The chart shows how far the goal is, with | where a stage begins.",
]
ABOUT_LOSSES = "x is a move that lost ground against the shortest way. Even the coach's do."


class ReviewScreen(Playback):
    def __init__(
        self,
        game: Game,
        solver: BackgroundSolver,
        is_timed: bool = True,
        back: Screen | None = None,
    ) -> None:
        self.review = review = Review(game, solver.route, is_timed)
        times = review.times or evenly(len(review.moves), MOVE_MILLISECONDS)
        super().__init__(review.boards, times, game.clock.now)
        self.solver = solver
        self.back = back
        self.remarks = review.remarks()
        self.bindings = self.make_bindings()
        self.was_busy = True
        self.take_stock()

    def make_bindings(self) -> list[Binding]:
        ends = [0, *(stage.last for stage in self.review.stages)]
        stages = {"n": lambda: self.jump_on(ends), "p": lambda: self.jump_back(ends)}
        losses = {
            "down": lambda: self.jump_on(self.losses),
            "up": lambda: self.jump_back(self.losses),
        }
        go_back = dict.fromkeys(["v", "escape"], lambda: self.back)
        watch = "Watch the coach do this stage, or go back to your moves"
        table = [
            self.arrow_keys(place=2),
            Binding(stages, [REVIEW], "N, P", "stages", "The next or the previous stage",
                    footer={REVIEW: 3}, footer_label="N P"),
            Binding({"e": self.open_demonstration}, [REVIEW], "E", "coach", watch, {REVIEW: 4}),
            self.space_key(place=1),
        ]  # fmt: skip
        if self.review.has_shortest:
            table.append(Binding(losses, [REVIEW], "Up, Down", "x", "The previous or the next x"))
        if self.back:
            table.append(
                Binding(go_back, [REVIEW], "V, Esc", "back", "Back to the game", {REVIEW: 5})
            )
        return [*table, help_key(self.open_help, [REVIEW]), QUIT]

    @property
    def stage(self) -> int:
        """The index of the stage that the next move belongs to."""
        return max(sum(stage.first <= self.position for stage in self.review.stages) - 1, 0)

    def jump_on(self, positions: Iterable[int]) -> None:
        later = [position for position in positions if position > self.position]
        self.position = min(later, default=self.position)

    def jump_back(self, positions: Iterable[int]) -> None:
        earlier = [position for position in positions if position < self.position]
        self.position = max(earlier, default=self.position)

    def open_demonstration(self) -> Screen | None:
        stages = self.review.stages
        return Demonstration(stages[self.stage], self.now, back=self) if stages else None

    def open_help(self) -> Screen:
        sentences = [*INTRODUCTION, ABOUT_LOSSES] if self.review.has_shortest else INTRODUCTION
        return Help(sentences, self.bindings, back=self)

    def take_stock(self) -> None:
        """Read the solver's findings here, so that a key need not go through the whole game."""
        self.losses = set(self.review.losses())
        self.totals = self.review.totals()

    def tick(self) -> float:
        if self.back:
            self.back.save()  # The win may still be waiting for a store that failed.
        self.solver.study(
            [(b, None) for b in self.boards[::-1]] if self.review.has_shortest else []
        )
        is_busy = self.solver.busy
        if self.was_busy:
            self.take_stock()
        self.was_busy = is_busy
        timeout = super().tick()
        return min(timeout, POLL_SECONDS) if is_busy else timeout

    def draw(self, frame: Frame) -> None:
        review = self.review
        position = self.position
        route = review.route(position)
        better = route.move if route and position in self.losses else None
        text_rows = OTHER_ROWS + min(len(review.stages), MOST_STAGES)
        tiles.draw_board(frame, self.boards[position], better, text_rows=text_rows)
        if len(frame.free) >= 5:
            self.draw_chart(frame, height=max(1, min(len(frame.free) - text_rows + 2, 4)))
        figures = [(f"Move {position} of {self.last}", "bold")]
        if review.times:
            figures.append((words.time(review.times[position]), "bold"))
        if frame.columns >= 60:
            figures += self.distance()
        paragraphs = [
            (VITAL, figures),
            *self.stage_lines(frame),
            (NICE if frame.rows < 16 else USEFUL, [(text, "plain") for text in self.remarks]),
            self.findings(),
        ]
        frame.text(paragraphs, bindings.footer(self.bindings, REVIEW))

    def distance(self) -> list[Phrase]:
        if self.boards[self.position].solved:
            return [("Solved.", "plain")]
        route = self.review.route(self.position)
        return [(words.to_go(route.length, route.proven), "plain")] if route else []

    def findings(self) -> Paragraph:
        """Against a shortest solution, which comes second."""
        if not self.review.has_shortest:
            return NICE, []
        if self.review.loses_ground(self.position):
            return VITAL, [(self.review.describe_loss(self.position), "plain")]
        if self.solver.warning:
            return USEFUL, [(self.solver.warning, "bold")]
        totals = [(total, "dim") for total in self.totals]
        return USEFUL, totals or status.waiting(self.solver, self.boards[0].size)

    def stage_lines(self, frame: Frame) -> list[Paragraph]:
        """As many as there is room for, around the present one."""
        table = self.review.table()
        if table and len(table[0]) > frame.columns:
            table = self.review.table(brief=True)
        room = max(1, min(len(frame.free) - 4, MOST_STAGES))
        first = max(0, min(self.stage - room // 2, len(table) - room))
        return [
            (VITAL, [(line, "neutral")]) if index == self.stage else (USEFUL, [(line, "plain")])
            for index, line in enumerate(table[first : first + room], first)
        ]

    def draw_chart(self, frame: Frame, height: int) -> None:
        """The distance to the goal, over an axis that marks stages, losses and this position."""
        review, count = self.review, self.last + 1
        widest = max(min(frame.columns - 4, 72), 1)
        width = widest if count > widest else count * min(widest // count, 3)
        firsts = [column * count // width for column in range(width + 1)]
        columns = [range(first, max(end, first + 1)) for first, end in pairwise(firsts)]
        distances = [review.distance(positions[0]) for positions in columns]
        doubts = [review.has_shortest and not review.proven(positions[0]) for positions in columns]
        rows = bars(distances, 0, max(distances), height, doubts)

        def column_of(position: int) -> int:
            return next(column for column, positions in enumerate(columns) if position in positions)

        axis = ["─" if self.losses.isdisjoint(positions) else "x" for positions in columns]
        for stage in review.stages[1:]:
            axis[column_of(stage.first)] = "|"
        frame.chart(rows, "".join(axis), column_of(self.position))
