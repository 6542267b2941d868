"""The review of a game, stage by stage, and the demonstrations of other ways through a stage.

A *position* is a count of moves made.
"""

from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from math import inf

from puzzle.board import Board, Direction, boards_along
from puzzle.clock import Stopwatch
from puzzle.coach.advice import Level, advise
from puzzle.coach.method import Step, moves_of
from puzzle.game import Game
from puzzle.practice.drill import Drill
from puzzle.practice.review import Review
from puzzle.practice.splits import Split
from puzzle.solver.background import Question
from puzzle.solver.stage_search import has_shortest
from puzzle.text import words
from puzzle.tui.app import App, Binding, Screen
from puzzle.tui.drawing import bars, layout, tiles
from puzzle.tui.drawing.frame import (
    NICE,
    USEFUL,
    VITAL,
    Frame,
    Line,
    Paragraph,
    Phrase,
    Window,
    phrases,
)
from puzzle.tui.screens.drill import DrillScreen
from puzzle.tui.screens.help import help_and_quit
from puzzle.tui.screens.play import hint_text, move_text
from puzzle.tui.terminal.keys import Event

SHARED_GAME_PACE, DEMONSTRATION_PACE = 250, 600  # milliseconds a move
ROOM_FOR_WORDS = layout.Room(layout.NARROWEST_PANEL, rows_under=16)
ROWS_BELOW_STAGES = 6  # for the advice, the count of moves and the footer
COUNTS_AS_HELP = "Unfinished: H, G, E or B turns a ranked game into a DNF."

INTRODUCTION = [
    "A stage ends when a row or a column is finished for good.",
    '"you" counts your moves, and "coach" the coach\'s from the same board.',
    '"shortest" is the fewest that would do, with no earlier line moved.',
    "A stage's fair share of your time is its share of the coach's moves.",
    "Past that, x is lost to extra moves, and ▒ to pauses. · is time gained.",
    "The stage that lost most is named, if it lost a tenth of the game.",
]


class Playback(Screen):
    """Steps through boards by hand, or plays them at their `times`, in milliseconds."""

    def __init__(self, app: App, boards: Sequence[Board], times: Sequence[int]) -> None:
        super().__init__(app)
        self.boards = boards
        self.times = times
        self.position = 0
        self.last = len(boards) - 1
        self.stopwatch: Stopwatch | None = None  # while the moves play by themselves

    def window_needed(self) -> Window:
        for_board = layout.window_needed(self.boards[0].size)
        return Window(*map(max, super().window_needed(), for_board))

    def playback_keys(self) -> list[Binding]:
        steps = {"left": partial(self.step, -1), "right": partial(self.step, 1)}
        return [
            Binding(steps, "Left, Right", "step", "One move back or on", footer_label="←→"),
            Binding({" ": self.play_or_stop}, "Space", "play", "Play or stop"),
        ]

    def press(self, event: Event) -> None:
        if event != " ":  # Any other key stops the playback, and then acts.
            self.stopwatch = None
        super().press(event)

    def step(self, moves: int) -> None:
        self.position = max(0, min(self.position + moves, self.last))

    def play_or_stop(self) -> None:
        if self.stopwatch:
            self.stopwatch = None
            return
        if self.position == self.last:
            self.position = 0
        self.stopwatch = Stopwatch(self.app.now, self.times[self.position])

    def before_draw(self) -> float:
        if self.stopwatch:
            self.stopwatch.run(True)
            time = self.stopwatch.read()
            self.position = bisect_right(self.times, time) - 1
            if self.position < self.last:
                return (self.times[self.position + 1] - time) / 1000
            self.stopwatch = None
        return inf

    def draw_board(self, frame: Frame, move: Direction | None, step: Step | None = None) -> None:
        board = self.boards[self.position]
        pose = self.app.pose(self, board, board.solved)
        tiles.draw_board(frame, board, move, step, pose, ROOM_FOR_WORDS)

    def on_hide(self) -> None:
        if self.stopwatch:
            self.stopwatch.run(False)


class ReviewScreen(Playback):
    def __init__(self, app: App, game: Game, shows_coach: bool = False) -> None:
        """`shows_coach` is passed on to a drill that starts from here."""
        self.review = review = Review(game, app.solver)
        times = review.times or [SHARED_GAME_PACE * n for n in range(len(review.boards))]
        super().__init__(app, review.boards, times)
        self.game = game
        self.shows_coach = shows_coach
        self.longest_pause = review.longest_pause()
        self.shows_hint = False  # until the next key
        self.position = next((each.first for each in review.splits if review.is_weakest(each)), 0)
        go_back = Binding({"v": app.back, "escape": app.back}, "V, Esc", "back", "Back to the game")
        self.bindings = [
            Binding({"b": self.open_drill}, "B", "drill",
                    "Play this stage yourself, and then fresh cases"),
            Binding({"e": self.watch_coach}, "E", "coach",
                    "Watch the coach's way through this stage"),
            Binding({"g": self.watch_shortest}, "G", "shortest",
                    "Watch the shortest way through it"),
            Binding({"n": self.next_stage, "p": self.previous_stage}, "N, P", "stages",
                    "The next or the previous stage", footer_label="N P"),
            Binding({"down": self.next_stage, "up": self.previous_stage}),
            *self.playback_keys(),
            Binding({"h": self.hint, "\t": self.hint}, "H, Tab", "hint",
                    "The best move from this board, towards the goal"),
            *([go_back] if app.screens else []),
            *help_and_quit(self, INTRODUCTION),
        ]  # fmt: skip

    @property
    def split(self) -> Split | None:
        """The split that the next move belongs to. Only a game without moves has none."""
        begun = [split for split in self.review.splits if split.first <= self.position]
        return begun[-1] if begun else None

    # Keys

    def press(self, event: Event) -> None:
        self.shows_hint = False
        super().press(event)

    def next_stage(self) -> None:
        if self.split:
            self.position = self.split.last

    def previous_stage(self) -> None:
        starts = [split.first for split in self.review.splits if split.first < self.position]
        self.position = max(starts, default=0)

    def _note_help(self) -> None:
        """An unfinished game can be continued, so showing a move here unranks a later win."""
        if not self.game.won:
            self.app.session.mark_helped(self.game.start)

    def hint(self) -> None:
        self._note_help()
        self.shows_hint = True

    def open_drill(self) -> None:
        if split := self.split:
            self._note_help()
            app = self.app
            drill = Drill(
                split.stage, None, app.now, app.session.progress, self.shows_coach, split.start
            )
            app.open(DrillScreen(app, drill))

    def watch_coach(self) -> None:
        if split := self.split:
            self._note_help()
            self.app.open(Demonstration(self.app, split, shortest=None))

    def watch_shortest(self) -> None:
        split, solver = self.split, self.app.solver
        if split and has_shortest(split.stage):
            self._note_help()
            solver.work_on(split.start, split.stage)
            self.app.open(Demonstration(self.app, split, solver.moves(split.start, split.stage)))
        else:
            self.watch_coach()

    # Each frame

    def before_draw(self) -> float:
        questions: list[Question] = [(each.start, each.stage) for each in self.review.with_shortest]
        if self.shows_hint:
            questions.append((self.boards[self.position], None))
        self.app.solver.work_in_background(questions)
        return super().before_draw()

    def draw(self, frame: Frame) -> None:
        board = self.boards[self.position]
        route = self.app.solver.route(board) if self.shows_hint else None
        self.draw_board(frame, route.move if route else None)
        advice = hint_text(self.app.solver, board) if self.shows_hint else self._advice()
        paragraphs: list[Paragraph] = [
            (VITAL, self._stages(frame)),
            (VITAL, [*advice, (self._progress(), "dim")]),
            (USEFUL, phrases("plain", "" if self.game.won else COUNTS_AS_HELP)),
            (NICE, phrases("dim", self.longest_pause)),
            (USEFUL, phrases("plain", self.app.solver.warning)),
        ]
        keys = self.footer("play", "step", "stages", "coach", "shortest", "back", "drill")
        frame.text(paragraphs, keys)

    def _stages(self, frame: Frame) -> list[Line]:
        if self.split is None:
            return []
        rows, columns, _ = frame.panel
        return bars.stage_lines(
            self.review, self.split, len(rows) - ROWS_BELOW_STAGES, len(columns)
        )

    def _advice(self) -> list[Phrase]:
        is_here = self.split and self.review.is_weakest(self.split)
        return [
            (self.review.advice(), "bold"),
            *phrases("plain", "B drills it." if is_here else ""),
        ]

    def _progress(self) -> str:
        time = f"   {words.time(self.review.times[self.position])}" if self.review.times else ""
        return f"Move {self.position} of {self.last}{time}"


class Demonstration(Playback):
    """Plays the `shortest` way through a stage, or if that is None, the coach's way."""

    def __init__(self, app: App, split: Split, shortest: list[Direction] | None) -> None:
        self.split = split
        self.is_coach_route = shortest is None
        self.moves = moves_of(split.coach_steps) if shortest is None else shortest
        self.steps = [tail for step in split.coach_steps for tail in step.tails()]  # by position
        self.owner = "the coach" if self.is_coach_route else "the shortest way"
        boards = boards_along(split.start, self.moves)
        super().__init__(app, boards, [DEMONSTRATION_PACE * n for n in range(len(boards))])
        own_key = "e" if self.is_coach_route else "g"
        self.bindings = [
            *self.playback_keys(),
            Binding(dict.fromkeys(["v", "escape", own_key], app.back), "V, Esc", "back",
                    "Back to your moves"),
            Binding({key: partial(self.press_in_review, key) for key in "beg"}, "B", "drill",
                    "Play this stage yourself"),
            *help_and_quit(
                self, [f"These are the moves of {self.owner}, from where your stage began."]),
        ]  # fmt: skip
        self.play_or_stop()

    def press_in_review(self, key: str) -> None:
        self.app.back()
        self.app.screen.press(key)

    def draw(self, frame: Frame) -> None:
        board, split = self.boards[self.position], self.split
        move = self.moves[self.position] if self.position < self.last else None
        step = None
        text: list[Paragraph]
        if move is None:
            lengths = f"{self.owner} took {words.plural(self.last, 'move')}, and you {split.length}"
            text = [(VITAL, [(f"{split.stage.name}: {lengths}.", "bold")])]
        elif self.is_coach_route:
            step = self.steps[self.position]
            advice = advise(step, Level.SHOWN)
            text = [(VITAL, [(advice.aim, "bold")]), *move_text(advice, NICE)]
        else:
            text = [
                (USEFUL, [(words.task(split.stage), "bold")]),
                (VITAL, [(words.next_move(board, move, invert=False), "plain")]),
            ]
        self.draw_board(frame, move, step)
        caption = "Coach's move" if self.is_coach_route else "Shortest way: move"
        count = (USEFUL, [(f"{caption} {self.position} of {self.last}", "dim")])
        frame.text([count, *text], self.footer("step", "play", "back", "drill"))
