"""The board alone, to show at once, while the app and the store are still being imported."""

from puzzle.board import Board
from puzzle.tui.drawing import layout, tiles
from puzzle.tui.drawing.frame import USEFUL, VITAL, Frame, Line, Paragraph, Phrase, Window

TITLE, PROMPT = ("Sliding puzzle", "plain"), ("Press any key to scramble", "bold")
OPENING_WORDS: list[Paragraph] = [(USEFUL, [TITLE]), (VITAL, [PROMPT])]
OPENING_KEYS = ["2-9 size"]
MENU_WINDOW = Window(45, 12)  # In a smaller window, the menu would leave no room for a board.


def opens_on_menu(frame: Frame, has_deal_flags: bool) -> bool:
    return not has_deal_flags and frame.window.holds(MENU_WINDOW)


def menu_heading(frame: Frame) -> list[Phrase | Line]:
    return [TITLE, [], PROMPT] if frame.rows >= layout.PANEL_ROWS else [TITLE, PROMPT]


def draw_first_frame(frame: Frame, board: Board, is_dealt: bool, has_deal_flags: bool) -> None:
    """The next frame, from screens/game.py or screens/opening.py, adds what the store knows."""
    needed = layout.window_needed(board.size)
    if not is_dealt and opens_on_menu(frame, has_deal_flags):
        tiles.draw_beside_list(frame, board)
        frame.text([(VITAL, menu_heading(frame))], [])
    elif not frame.window.holds(needed):
        layout.ask_for(frame, needed)
    elif is_dealt:
        tiles.draw_board(frame, board)
        frame.text([], [])
    else:
        tiles.draw_board(frame, board)
        frame.text(OPENING_WORDS, OPENING_KEYS)
