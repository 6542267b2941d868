"""The board alone, to show at once, while the app and the store are still being imported."""

from puzzle.board import Board
from puzzle.text import words
from puzzle.tui.drawing import layout, tiles
from puzzle.tui.drawing.frame import VITAL, Frame


def draw_first_frame(frame: Frame, board: Board, is_dealt: bool) -> None:
    """The next frame comes from screens/game.py, so keep the two alike."""
    needed = layout.window_needed(board.size)
    if not frame.window.holds(needed):
        frame.ask_for(needed)
        return
    tiles.draw_board(frame, board)
    if is_dealt:
        frame.text([], ["? help", "Q quit"])
    else:
        frame.text([(VITAL, [(words.OPENING_PROMPT, "bold")])], ["E learn", "? help", "Q quit"])
