"""Where the board and the words go."""

import pytest

from puzzle.board import Size, usual_goal
from puzzle.coach.method import first_step
from puzzle.deal import deal_board
from puzzle.tui.drawing import layout, tiles
from puzzle.tui.drawing.frame import VITAL, Frame, Window, wrap
from puzzle.tui.drawing.palette import ALL_COLOURS
from tests.support.headless import Drawing
from tests.support.helpers import SEED_42, SEED_42_4X4, coached, store_solves, sweep

SIZES = [(2, 2), (3, 3), (4, 4), (5, 5), (10, 2), (2, 10), (10, 10)]


@pytest.mark.parametrize("unicode", [True, False])
@pytest.mark.parametrize("size", sweep(SIZES, quick=[(4, 4)]), ids=str)
def test_everything_fits_any_window_without_overlap(size, unicode):
    board = deal_board(usual_goal(Size(*size)), 1)
    step = first_step(board)
    least_columns, least_rows = layout.window_needed(board.size)
    assert least_columns <= 80 and least_rows <= 24
    for rows in [*range(least_rows, 25), 30, 41, 55]:
        for columns in range(least_columns, 200, 13):
            frame = Frame(Window(columns, rows), ALL_COLOURS, unicode)
            tiles.draw_board(frame, board, step.moves[0], step)
            paragraphs = [[("Moves 1", "bold")], [("a long message " * 4, "plain")]]
            frame.text([(VITAL, each) for each in paragraphs], ["Q quit"])
            assert Drawing(frame).is_tidy and len(frame.cells) == board.size.cells


@pytest.mark.parametrize(
    "side, window, is_tall",
    [
        (3, (80, 24), True),
        (4, (80, 24), True),
        (10, (80, 24), True),
        (4, (200, 55), True),
        (4, (50, 16), True),  # The tiles would be no larger with the words under them.
        (3, (50, 16), False),
        (4, (80, 50), False),
    ],
)
def test_the_words_are_flush_left_beside_the_board_unless_that_shrinks_it(
    headless, side, window, is_tall
):
    screen = headless("--size", side, "--seed", 1, "--coach", size=window).press(" ")
    rows, columns = screen.board_area
    places = [screen.find(words) for words in ("Moves 0", "Row 1:", "Slide")]
    assert len({column for _, column in places}) == 1
    assert all(column > columns.stop if is_tall else row >= rows.stop for row, column in places)


@pytest.mark.parametrize("window", [(80, 24), (50, 16), (44, 24), (30, 10), (120, 30)])
def test_the_board_never_moves_when_the_words_change(headless, window):
    screen = headless("--size", 4, "--seed", 42, size=window).stall_solver()
    cells = screen.frame.cells
    for key in " xehhepptt" + coached(SEED_42_4X4):
        assert screen.press(key).frame.cells == cells
    screen.sees("Solved in")


@pytest.mark.parametrize("window", sweep([(50, 16), (55, 20), (44, 16), (100, 11)]), ids=str)
def test_the_keys_stay_through_a_coached_game_and_its_win(headless, window):
    screen = headless("--size", 3, "--seed", 1, "--coach", size=window).stall_solver().press(" ")
    for key in coached(screen.board):
        screen.press(key).sees("Q quit")
    screen.sees("Solved in")


def test_words_under_the_board_line_up_with_it_where_they_fit(headless):
    store_solves([9])  # A newcomer's goal is wider than the board.
    screen = headless("--board", SEED_42_4X4, size=(44, 24))
    assert screen.find("Moves")[1] == screen.board_area[1].start > 0


@pytest.mark.parametrize("window", [(30, 10), (45, 12), (50, 16), (80, 24), (200, 55)], ids=str)
@pytest.mark.parametrize("flags", [[], ["--size", 4]], ids=str)
def test_the_first_frame_has_the_board_and_the_prompt_where_the_next_has_them(
    headless, flags, window
):
    first, second = map(Drawing, headless(*flags, size=window).terminal.frames)
    above_footer = {span for span in first.frame.spans if span[0] != first.frame.panel.rows[-1]}
    assert above_footer < set(second.frame.spans) and first.shows("Press any key") and first.board


def test_10x10_has_gaps_and_no_underlining_at_80x24(headless):
    window = headless("--size", 10, "--seed", 1).press(" e").sees("Row 1: ", "Slide", "Q quit")
    assert not any(style.underlined for *_, style in window.frame.spans)
    assert any(style.underlined for *_, style in window.resize(80, 20).frame.spans)


def test_text_breaks_after_a_sentence_or_else_a_word_or_else_anywhere():
    assert wrap("Hint: slide 8 left. 12 moves to go.", 27) == [
        "Hint: slide 8 left.",
        "12 moves to go.",
    ]
    assert wrap("Column 1: Bring 5 home, under 1.", 27) == ["Column 1: Bring 5 home,", "under 1."]
    assert wrap("x" * 31, 30) == ["x" * 30, "x"]


def test_the_helps_sentences_are_flush_left(headless):
    window = headless().press("?")
    assert window.find("Put the tiles")[1] == window.find("The colours")[1]


@pytest.mark.parametrize("rows", [16, 20, 28, 36, 52])
def test_larger_tiles_never_cost_a_lesson_its_keys(headless, rows):
    headless("learn", 3, "--seed", 1, size=(80, rows)).press(" ").sees("Slide", "Q quit")


@pytest.mark.parametrize("window", [(50, 16), (80, 24), (200, 55)], ids=str)
@pytest.mark.parametrize(
    "keys, title", [("?", "Help"), ("v", "Review"), ("m↑↑ ", "Your 3x3 records")]
)
def test_a_page_of_words_begins_with_a_bold_title_inside_a_margin(headless, window, keys, title):
    screen = headless("--board", SEED_42, size=window).press(coached(SEED_42))
    screen.stall_solver().press(keys).await_reading()
    assert screen.prose.startswith(title) and screen.style_of(title) == "bold"
    assert screen.lines[0].isspace() and all(line[0] == " " for line in screen.lines)
