"""Shows the coach's moves for one stage of a game, from the stage's first board."""

from puzzle.board import boards_along
from puzzle.clock import Now
from puzzle.coach.method import moves_of
from puzzle.practice.stages import Stage
from puzzle.text import words
from puzzle.tui import tiles
from puzzle.tui.help import review_help
from puzzle.tui.playback import Playback, evenly
from puzzle.tui.screen import Screen
from puzzle.tui.view import USEFUL, VITAL, Frame

MOVE_MILLISECONDS = 600


class Demonstration(Playback):
    def __init__(self, stage: Stage, now: Now, back: Screen) -> None:
        self.stage, self.moves = stage, moves_of(stage.coach_steps)
        self.steps = [step for step in stage.coach_steps for _ in step.moves]  # one for each move
        boards = boards_along(stage.start, self.moves)
        super().__init__(boards, evenly(len(self.moves), MOVE_MILLISECONDS), now)
        self.keys |= dict.fromkeys(["e", "v", "escape"], lambda: back)
        self.keys["?"] = lambda: review_help(False, False, back=self)
        self.play()

    def draw(self, frame: Frame) -> None:
        board, text_rows = self.boards[self.position], tiles.rows_for_coach(frame)
        if self.position < self.last:
            move, step = self.moves[self.position], self.steps[self.position]
            tiles.draw_board(frame, board, move, step, text_rows=text_rows)
            sentences = [f"{step.stage}: {step.aim}", words.next_move(board, move, invert=False)]
        else:
            tiles.draw_board(frame, board, text_rows=text_rows)
            moves = words.plural(self.last, "move")
            sentences = [f"{self.stage.name}: the coach took {moves}, and you {self.stage.length}."]
        figures = [(f"Coach's move {self.position} of {self.last}", "bold")]
        paragraphs = [(USEFUL, figures), *((VITAL, [(text, "plain")]) for text in sentences)]
        frame.text(paragraphs, ["←→ step", "Space play", "E back", "? help", "Q quit"])
