"""Shows the coach's moves for one stage of a game, from the stage's first board."""

from puzzle.board import boards_along
from puzzle.clock import Now
from puzzle.coach.advice import Level, advise
from puzzle.coach.method import moves_of
from puzzle.practice.splits import Split
from puzzle.text import words
from puzzle.tui import bindings, tiles
from puzzle.tui.bindings import QUIT, Binding, help_key
from puzzle.tui.help import Help
from puzzle.tui.playback import REVIEW, Playback, evenly
from puzzle.tui.screen import Screen
from puzzle.tui.view import NICE, USEFUL, VITAL, Frame, Paragraph

MOVE_MILLISECONDS = 600
INTRODUCTION = ["These are the coach's moves, from the board on which your stage began."]


class Demonstration(Playback):
    def __init__(self, stage: Split, now: Now, back: Screen) -> None:
        boards = boards_along(stage.start, moves_of(stage.coach_steps))
        super().__init__(boards, evenly(len(boards) - 1, MOVE_MILLISECONDS), now)
        self.stage = stage
        self.steps = [tail for step in stage.coach_steps for tail in step.tails()]  # by position
        go_back = dict.fromkeys(["e", "v", "escape"], lambda: back)
        self.bindings = [
            self.arrow_keys(place=1),
            self.space_key(place=2),
            Binding(go_back, [REVIEW], "E, V, Esc", "back", "Back to your moves", {REVIEW: 3}),
            help_key(lambda: Help(INTRODUCTION, self.bindings, back=self), [REVIEW]),
            QUIT,
        ]
        self.toggle()

    def draw(self, frame: Frame) -> None:
        board = self.boards[self.position]
        text_rows = tiles.rows_for_coach(frame)
        count = f"Coach's move {self.position} of {self.last}"
        paragraphs: list[Paragraph] = [(USEFUL, [(count, "dim")])]
        if self.position < self.last:
            step = self.steps[self.position]
            tiles.draw_board(frame, board, step.moves[0], step, text_rows=text_rows)
            advice = advise(step, Level.SHOWN)
            paragraphs += [
                (VITAL, [(advice.aim, "bold")]),
                (NICE, [(advice.purpose, "plain")]),
                (VITAL, [(advice.move, "plain")]),
            ]
        else:
            tiles.draw_board(frame, board, text_rows=text_rows)
            moves = words.plural(self.last, "move")
            result = (
                f"{self.stage.stage.name}: the coach took {moves}, and you {self.stage.length}."
            )
            paragraphs.append((VITAL, [(result, "bold")]))
        frame.text(paragraphs, bindings.footer(self.bindings, REVIEW))
