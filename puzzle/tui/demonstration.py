"""Shows another way through one stage of a game, from the board on which that stage began."""

from functools import partial

from puzzle.board import Direction, boards_along
from puzzle.clock import Now
from puzzle.coach.advice import Level, advise
from puzzle.coach.method import moves_of
from puzzle.practice.review import Split
from puzzle.text import words
from puzzle.tui import bindings
from puzzle.tui.bindings import QUIT, Binding, help_key
from puzzle.tui.coaching import shown_move
from puzzle.tui.drawing import layout, tiles
from puzzle.tui.drawing.frame import NICE, USEFUL, VITAL, Frame, Paragraph
from puzzle.tui.playback import REVIEW, Playback, evenly
from puzzle.tui.screen import Screen
from puzzle.tui.screens.help import Help

MOVE_MILLISECONDS = 600


class Demonstration(Playback):
    key: str  # that opens it, and also leads back
    owner: str  # of the moves, as in "the coach took 32 moves"
    caption: str  # as in "Coach's move 3 of 32"

    def __init__(self, split: Split, moves: list[Direction], now: Now, back: Screen) -> None:
        boards = boards_along(split.start, moves)
        super().__init__(boards, evenly(len(moves), MOVE_MILLISECONDS), now)
        self.split = split
        self.moves = moves
        go_back = dict.fromkeys(["v", "escape", self.key], lambda: back)
        as_in_review = {key: partial(back.press, key) for key in "beg"}
        about = [f"These are the moves of {self.owner}, from where your stage began."]
        self.bindings = [
            self.arrow_keys(place=1),
            self.space_key(place=2),
            Binding(go_back, [REVIEW], "V, Esc", "back", "Back to your moves", {REVIEW: 3}),
            Binding(as_in_review, [REVIEW], "B", "drill", "Play this stage yourself", {REVIEW: 4}),
            help_key(lambda: Help(about, self.bindings, back=self), [REVIEW]),
            QUIT,
        ]
        self.toggle()

    def draw(self, frame: Frame) -> None:
        if self.position < self.last:
            text = self.draw_move(frame)
        else:
            tiles.draw_board(frame, self.boards[-1], text_rows=layout.rows_for_coach(frame))
            moves = words.plural(self.last, "move")
            lengths = f"{self.owner} took {moves}, and you {self.split.length}"
            text = [(VITAL, [(f"{self.split.stage.name}: {lengths}.", "bold")])]
        count = f"{self.caption} {self.position} of {self.last}"
        frame.text([(USEFUL, [(count, "dim")]), *text], bindings.footer(self.bindings, REVIEW))

    def draw_move(self, frame: Frame) -> list[Paragraph]:
        """Draw the board with its next move, and return what there is to say about that."""
        raise NotImplementedError


class CoachsWay(Demonstration):
    key = "e"
    owner = "the coach"
    caption = "Coach's move"

    def __init__(self, split: Split, now: Now, back: Screen) -> None:
        super().__init__(split, moves_of(split.coach_steps), now, back)
        self.steps = [tail for step in split.coach_steps for tail in step.tails()]  # by position

    def draw_move(self, frame: Frame) -> list[Paragraph]:
        step = self.steps[self.position]
        text_rows = layout.rows_for_coach(frame)
        tiles.draw_board(frame, step.start, step.moves[0], step, text_rows=text_rows)
        advice = advise(step, Level.SHOWN)
        return [(VITAL, [(advice.aim, "bold")]), *shown_move(advice, frame.window, NICE)]


class ShortestWay(Demonstration):
    key = "g"
    owner = "the shortest way"
    caption = "Shortest way: move"

    def draw_move(self, frame: Frame) -> list[Paragraph]:
        board, move = self.boards[self.position], self.moves[self.position]
        tiles.draw_board(frame, board, move, text_rows=layout.rows_for_coach(frame))
        return [
            (USEFUL, [(words.task(self.split.stage), "bold")]),
            (VITAL, [(words.next_move(board, move, invert=False), "plain")]),
        ]
