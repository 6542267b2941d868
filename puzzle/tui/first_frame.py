"""Shows the board at once, while the app and the store are still being imported."""

from __future__ import annotations

from typing import TYPE_CHECKING

from puzzle.board import Board
from puzzle.text import words
from puzzle.tui.drawing import layout, tiles
from puzzle.tui.drawing.frame import VITAL

if TYPE_CHECKING:
    from puzzle.tui.terminal.base import Terminal


def show_first_frame(terminal: Terminal, board: Board, is_dealt: bool) -> None:
    """The next frame comes from screens/game.py, and must match this one."""
    frame = terminal.new_frame()
    needed = layout.window_needed(board.size)
    if not frame.window.holds(needed):
        frame.ask_for(needed)
    elif is_dealt:
        tiles.draw_board(frame, board)
        frame.text([], ["? help", "Q quit"])
    else:
        tiles.draw_board(frame, board)
        frame.text([(VITAL, [(words.OPENING_PROMPT, "bold")])], ["E learn", "? help", "Q quit"])
    terminal.show(frame)
