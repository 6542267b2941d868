"""The review of a game, stage by stage. A *position* is a count of moves made."""

from bisect import bisect_right
from functools import partial
from math import inf

from puzzle.clock import Stopwatch
from puzzle.game import Game
from puzzle.practice.drill import Drill
from puzzle.practice.review import Review
from puzzle.practice.splits import Split
from puzzle.solver.background import Question
from puzzle.text import words
from puzzle.tui.app import Actions, App, Screen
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
from puzzle.tui.screens.play import hint_text
from puzzle.tui.screens.waiting import ask_for_help
from puzzle.tui.terminal.keys import Event

SHARED_GAME_PACE = 250  # milliseconds a move
ROOM_FOR_WORDS = layout.Room(layout.NARROWEST_PANEL, rows_under=16)
ROWS_BELOW_STAGES = 6  # for the advice, the count of moves and the footer
COUNTS_AS_HELP = "Unfinished: H, G, E and B count as help."


class ReviewScreen(Screen):
    introduction = (
        "A stage ends when a row or a column is finished for good.",
        '"you" counts your moves, and "coach" the coach\'s from the same board.',
        '"shortest" is the fewest for that stage alone, with no earlier line moved.',
        "A stage's fair share of your time is its share of the coach's moves.",
        "Past that, x is lost to extra moves, and ▒ to pauses. · is time gained.",
        "The stage that lost most is named, if it lost a tenth of the game.",
        "B, E and G open the chosen stage as a drill.",
    )

    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        self.game = game
        self.size = game.start.size
        self.review = review = Review(game, app.solver)
        self.times = review.times or [SHARED_GAME_PACE * n for n in range(len(review.boards))]
        self.position = next((each.first for each in review.splits if review.is_weakest(each)), 0)
        self.longest_pause = review.longest_pause()
        self.shows_hint = False  # until the next key
        self.objection = ""  # why the last key gave no help
        self.stopwatch: Stopwatch | None = None  # while the moves play by themselves

    def window_needed(self) -> Window:
        for_board = layout.window_needed(self.game.start.size)
        return Window(*map(max, super().window_needed(), for_board))

    @property
    def split(self) -> Split | None:
        """The split that the next move belongs to. Only a game without moves has none."""
        begun = [split for split in self.review.splits if split.first <= self.position]
        return begun[-1] if begun else None

    # Keys

    def actions(self) -> Actions:
        actions: Actions = {
            "left": partial(self.step, -1),
            "right": partial(self.step, 1),
            "up": self.previous_stage,
            " ": self.play_or_pause,
            "p": self.play_or_pause,
            "h": self.hint,
        }
        if split := self.split:
            actions["down"] = partial(self.step, split.last - self.position)
            actions["b"] = partial(self.open_drill, split)
            actions["e"] = partial(self.open_drill, split, with_coach=True)
            actions["g"] = partial(self.open_drill, split, plays_itself=True)
        return actions

    def press(self, event: Event) -> None:
        self.shows_hint = False
        if event not in (" ", "p"):  # Any other key stops the playback, and then acts.
            self.stopwatch = None
        last_objection, self.objection = self.objection, ""
        # An unfinished game can be continued, so showing a move here unranks a later win.
        help_keys = {"h", "g", "e", "b"} & self.actions().keys()
        if isinstance(event, str) and event in help_keys and not self.game.won:
            self.objection = ask_for_help(self.app, self.game.start, event, last_objection)
        if not self.objection:
            super().press(event)

    def step(self, moves: int) -> None:
        self.position = max(0, min(self.position + moves, self.game.count))

    def previous_stage(self) -> None:
        starts = [split.first for split in self.review.splits if split.first < self.position]
        self.position = max(starts, default=0)

    def play_or_pause(self) -> None:
        if self.stopwatch:
            self.stopwatch = None
            return
        if self.position == self.game.count:
            self.position = 0
        self.stopwatch = Stopwatch(self.app.now, self.times[self.position])

    def hint(self) -> None:
        self.shows_hint = True

    def open_drill(
        self, split: Split, with_coach: bool = False, plays_itself: bool = False
    ) -> None:
        """With `with_coach`, the drill gets no progress, so that its coach shows every move."""
        progress = None if with_coach else self.app.session.progress
        shows_coach = with_coach or self.app.games.shows_coach
        drill = Drill(split.stage, None, self.app.now, progress, shows_coach, split.start)
        self.app.open(screen := DrillScreen(self.app, drill))
        if plays_itself:
            screen.start_autoplay()

    def on_hide(self) -> None:
        self.objection = ""
        if self.stopwatch:
            self.stopwatch.run(False)

    # Each frame

    def before_draw(self) -> float:
        questions: list[Question] = [(each.start, each.stage) for each in self.review.with_shortest]
        if self.shows_hint:
            questions.append((self.review.boards[self.position], None))
        self.app.solver.work_in_background(questions)
        if self.stopwatch:
            self.stopwatch.run(True)
            time = self.stopwatch.read()
            self.position = bisect_right(self.times, time) - 1
            if self.position < self.game.count:
                return (self.times[self.position + 1] - time) / 1000
            self.stopwatch = None
        return inf

    def draw(self, frame: Frame) -> None:
        board = self.review.boards[self.position]
        route = self.app.solver.route(board) if self.shows_hint else None
        pose = self.app.pose(self, board, board.solved)
        tiles.draw_board(frame, board, route.move if route else None, None, pose, ROOM_FOR_WORDS)
        advice = hint_text(self.app.solver, board) if self.shows_hint else self._advice()
        paragraphs: list[Paragraph] = [
            (VITAL, self._stages(frame)),
            (VITAL, [*advice, (self._progress(), "dim")]),
            (USEFUL, phrases("plain", "" if self.game.won else COUNTS_AS_HELP)),
            (NICE, phrases("dim", self.longest_pause)),
        ]
        self.write(frame, paragraphs, ["B drill", "Space play", "↑↓←→ step", "G watch", "E coach"])

    def _stages(self, frame: Frame) -> list[Line]:
        if self.split is None:
            return []
        rows, columns, _ = frame.panel
        return bars.stage_lines(
            self.review, self.split, len(rows) - ROWS_BELOW_STAGES, len(columns)
        )

    def _advice(self) -> list[Phrase]:
        if self.objection:
            return [(self.objection, "bold")]
        is_here = self.split and self.review.is_weakest(self.split)
        return [
            (self.review.advice(), "bold"),
            *phrases("plain", "B drills it." if is_here else ""),
        ]

    def _progress(self) -> str:
        time = f"   {words.time(self.review.times[self.position])}" if self.review.times else ""
        return f"Move {self.position} of {self.game.count}{time}"
