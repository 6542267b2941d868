"""The review screen: goes through a game, stage by stage."""

from collections.abc import Iterable

from puzzle.game import Game
from puzzle.practice.drill import Drill
from puzzle.practice.review import Review, Split
from puzzle.solver.background import Question
from puzzle.solver.stage_search import has_shortest
from puzzle.text import words
from puzzle.tui import bindings, status
from puzzle.tui.bindings import QUIT, Binding, help_key
from puzzle.tui.demonstration import CoachsWay, ShortestWay
from puzzle.tui.drawing import bars
from puzzle.tui.drawing.frame import NICE, USEFUL, VITAL, WIDE_WINDOW, Frame, Paragraph, Phrase
from puzzle.tui.drill_play import DrillPlay
from puzzle.tui.play import POLL_SECONDS, Play
from puzzle.tui.playback import REVIEW, Playback, evenly
from puzzle.tui.screen import Screen
from puzzle.tui.screens.drill import DrillScreen
from puzzle.tui.screens.help import Help
from puzzle.tui.terminal.keys import Event

MOVE_MILLISECONDS = 250  # for a shared game, which has no times
COUNTS_AS_HELP = "Unfinished: after H, G, E or B, a win is not ranked."

INTRODUCTION = [
    "A stage ends when a row or a column is finished for good.",
    '"coach 23" is how many moves the coach needs, from the same board.',
    '"shortest 18" is the fewest that would do, with no earlier line moved.',
    "A bar is your moves: █ up to the shortest, ▒ up to the coach, × over it.",
]


class ReviewScreen(Playback):
    def __init__(
        self, game: Game, play: Play, is_timed: bool = True, back: Screen | None = None
    ) -> None:
        """The play lends its solver, and is what a drill needs behind it."""
        self.review = review = Review(game, play.solver, is_timed)
        times = review.times or evenly(len(review.moves), MOVE_MILLISECONDS)
        super().__init__(review.boards, times, game.clock.now)
        self.game = game
        self.play = play
        self.solver = play.solver
        self.back = back
        self.longest_pause = review.longest_pause()
        self.is_opening = True  # until the first key
        self.shows_hint = False  # until the next key
        self.losses: dict[int, str] = {}  # those that Up and Down have found, by position
        self.bindings = self.make_bindings()
        self.open_on_weakest()

    def make_bindings(self) -> list[Binding]:
        ends = [0, *(split.last for split in self.review.splits)]
        stages = {"n": lambda: self.jump_on(ends), "p": lambda: self.jump_back(ends)}
        losses = {"down": self.next_loss, "up": self.previous_loss}
        if self.review.has_losses:
            up_and_down = Binding(losses, [REVIEW], "Up, Down", "losses",
                                  "The previous or the next move that lost ground")  # fmt: skip
        else:
            up_and_down = Binding({"down": stages["n"], "up": stages["p"]}, [REVIEW])
        go_back = Binding(dict.fromkeys(["v", "escape"], lambda: self.back), [REVIEW],
                          "V, Esc", "back", "Back to the game", {REVIEW: 5})  # fmt: skip
        return [
            Binding({"b": self.open_drill}, [REVIEW],
                    "B", "drill", "Play this stage yourself, and then fresh cases", {REVIEW: 6}),
            Binding({"e": self.watch_coach}, [REVIEW],
                    "E", "coach", "Watch the coach's way through this stage", {REVIEW: 3}),
            Binding({"g": self.watch_shortest}, [REVIEW],
                    "G", "shortest", "Watch the shortest way through it", {REVIEW: 4}),
            Binding(stages, [REVIEW],
                    "N, P", "stages", "The next or the previous stage", {REVIEW: 2}, "N P"),
            self.arrow_keys(place=1),
            self.space_key(place=0),
            Binding({"h": self.hint, "\t": self.hint}, [REVIEW],
                    "H, Tab", "hint", "The best move from this board, towards the goal"),
            up_and_down,
            *([go_back] if self.back else []),
            help_key(lambda: Help(INTRODUCTION, self.bindings, back=self), [REVIEW]),
            QUIT,
        ]  # fmt: skip

    @property
    def split(self) -> Split | None:
        """The one that the next move belongs to. Only a game without moves has none."""
        begun = [split for split in self.review.splits if split.first <= self.position]
        return begun[-1] if begun else None

    # Keys

    def press(self, event: Event) -> Screen:
        # Which stage is weakest may hang on the shortest, and a quick V and B must still reach it.
        if self.is_opening and event in ("b", "e", "g"):
            if not self.review.weakest():
                self.review.complete()
            self.open_on_weakest()
        self.is_opening = self.shows_hint = False
        return super().press(event)

    def open_on_weakest(self) -> None:
        if weakest := self.review.weakest():
            self.position = weakest.first

    def jump_on(self, positions: Iterable[int]) -> None:
        later = [position for position in positions if position > self.position]
        self.position = min(later, default=self.position)

    def jump_back(self, positions: Iterable[int]) -> None:
        earlier = [position for position in positions if position < self.position]
        self.position = max(earlier, default=self.position)

    def next_loss(self) -> None:
        first = self.position + 1 if self.position in self.losses else self.position
        self.go_to_first_loss(range(first, self.last))

    def previous_loss(self) -> None:
        self.go_to_first_loss(reversed(range(self.position)))

    def go_to_first_loss(self, positions: Iterable[int]) -> None:
        for position in positions:
            if loss := self.review.loss(position):
                self.losses[position] = loss
                self.position = position
                return

    def note_help(self) -> None:
        """An unfinished game can be continued, so a move that is shown here is help in it."""
        if not self.game.won:
            self.play.session.note_help(self.game.challenge)

    def hint(self) -> None:
        self.note_help()
        self.shows_hint = True

    def open_drill(self) -> Screen | None:
        if not (split := self.split):
            return None
        self.note_help()
        drill = Drill(split.stage, None, self.now, first=split.start)
        return DrillScreen(DrillPlay(drill, behind=self.play), review=self)

    def watch_coach(self) -> Screen | None:
        if not (split := self.split):
            return None
        self.note_help()
        return CoachsWay(split, self.now, back=self)

    def watch_shortest(self) -> Screen | None:
        split = self.split
        if not (split and has_shortest(split.stage)):
            return self.watch_coach()
        self.note_help()
        self.solver.work_on(split.start, split.stage)
        return ShortestWay(split, self.solver.moves(split.start, split.stage), self.now, back=self)

    # Frames

    def tick(self) -> float:
        questions: list[Question] = [(each.start, each.stage) for each in self.review.with_shortest]
        if self.shows_hint:
            questions.append((self.boards[self.position], None))
        self.solver.study(questions)
        is_busy = self.solver.busy  # It is asked first, so that its last answer gets a frame.
        if self.is_opening:
            self.open_on_weakest()
        timeout = super().tick()
        return min(timeout, POLL_SECONDS) if is_busy else timeout

    def draw(self, frame: Frame) -> None:
        board = self.boards[self.position]
        route = self.solver.route(board)
        is_marked = self.shows_hint or self.position in self.losses
        better = route.move if route and is_marked else None
        bars.draw_with_board(frame, self.review, self.split, board, better)
        paragraphs: list[Paragraph] = [
            (VITAL, self.message()),
            (USEFUL, [(figure, "dim") for figure in self.figures()]),
            (NICE, [(self.longest_pause, "dim")] if self.longest_pause else []),
            (NICE, [] if self.game.won else [(COUNTS_AS_HELP, "plain")]),
            (USEFUL, [(self.solver.warning, "plain")] if self.solver.warning else []),
        ]
        frame.text(paragraphs, bindings.footer(self.bindings, REVIEW))

    def message(self) -> list[Phrase]:
        if self.shows_hint:
            return status.hint(self.solver, self.boards[self.position])
        if self.position in self.losses:
            return [(self.losses[self.position], "plain")]
        advice = [(self.review.advice(), "bold")]
        if self.split and self.split is self.review.weakest() and self.frame.columns >= WIDE_WINDOW:
            advice.append(("Press B to drill it.", "plain"))
        return advice

    def figures(self) -> list[str]:
        figures = [f"Move {self.position} of {self.last}"]
        if self.review.times and (split := self.split):
            figures.append(words.time(self.review.times[self.position]))
            if self.frame.columns >= WIDE_WINDOW:
                pace = words.pace(split.length, split.milliseconds)
                figures.append(f"{split.stage.name} at {pace}")
        return figures
