"""The board alone, to show at once, while the app and the store are still being imported."""

from puzzle.board import Board
from puzzle.tui.drawing import layout, tiles
from puzzle.tui.drawing.frame import USEFUL, VITAL, Frame, Paragraph

OPENING_WORDS: list[Paragraph] = [
    (USEFUL, [("Sliding puzzle", "plain")]),
    (VITAL, [("Press any key to scramble", "bold")]),
]
OPENING_KEYS = ["2-9 size"]


def draw_first_frame(frame: Frame, board: Board, is_dealt: bool) -> None:
    """The next frame comes from screens/game.py, which adds what the store knows."""
    needed = layout.window_needed(board.size)
    if not frame.window.holds(needed):
        layout.ask_for(frame, needed)
        return
    tiles.draw_board(frame, board)
    if is_dealt:
        frame.text([], [])
    else:
        frame.text(OPENING_WORDS, OPENING_KEYS)
