"""The daily's page, and the way to today's board."""

from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from puzzle.board import Size
from puzzle.clock import daily_seed, seconds_to_midnight, today
from puzzle.deal import deal
from puzzle.records.daily import DailyWin
from puzzle.text import words
from puzzle.text.notation import format_size
from puzzle.tui.app import POLL_SECONDS, App
from puzzle.tui.drawing.frame import USEFUL, VITAL, Frame, Paragraph, Phrase, phrases
from puzzle.tui.drawing.month import draw_month
from puzzle.tui.drawing.stars import draw_stars
from puzzle.tui.screens.lists import SIZE_FOOTER, Entry, ListScreen, next_size
from puzzle.tui.screens.review import ReviewScreen
from puzzle.tui.screens.waiting import continue_game

if TYPE_CHECKING:
    from puzzle.tui.clipboard import Copy

OUTCOMES = {  # by `Copy.has_worked`
    None: "Copying...",
    True: "Copied! Paste your result into a message.",
    False: "No clipboard here. The line is printed when you quit.",
}


def state_of_daily(app: App, size: Size) -> Phrase:
    """Say whether today's board is new, begun or solved, as a badge for a list's entry."""
    session, wanted = app.session, _todays_daily(size)
    # The dailies are cached, so also ask the store, where another window may have won.
    if session.dailies().first_win(today(), size) or session.stored_game(**wanted, solved=1):
        return "  solved", "dim"
    return "  begun" if session.waiting_game(wanted) else "  new", "plain"


def open_daily(app: App, day: date, size: Size) -> None:
    """Open the page of a solved daily, or else play today's board."""
    app.session.forget_figures()  # Another window may have won since the dailies were read.
    if win := app.session.dailies().first_win(day, size):
        app.open(DailyPage(app, win))
    else:
        _play(app, size)


def _play(app: App, size: Size) -> None:
    """Go on with an unfinished daily, since a second attempt would not be ranked."""
    if game := app.session.waiting_game(_todays_daily(size)):
        continue_game(app, game)
    else:
        app.games.start(deal(size, daily_seed()))
        app.play()


def _todays_daily(size: Size) -> dict[str, int | str]:
    return {"seed": daily_seed(), "size": format_size(size), "daily": True}


class DailyPage(ListScreen):
    """Shows the win of one daily: today's, unless midnight has passed since the first move."""

    introduction = (
        "The daily is the same board for everyone, and your first win is your result.",
        "Your streak counts the days in a row with a win, at any size.",
    )
    footer = SIZE_FOOTER
    size: Size  # of the board to play

    def __init__(self, app: App, win: DailyWin) -> None:
        super().__init__(app)
        self.win, self.size = win, win.size
        self.copy: Copy | None = None
        self.has_copied: bool | None = None  # read once a frame, so the last outcome is drawn
        self.damaged: DailyWin | None = None  # a win that could not be opened for review
        self._show_win_of(win.size)

    def _show_win_of(self, size: Size) -> None:
        """Show the same day's win at this size. If there is none, the page keeps its win."""
        win = self.app.session.dailies().first_win(self.win.day, size) or self.win
        if win.line_to_share != self.win.line_to_share:
            self.copy = None
        self.win = win
        self.app.session.dailies_seen[win.day, win.size] = win

    def entries(self) -> list[Entry]:
        app, size = self.app, self.size
        play = Entry("Play", partial(_play, app, size), str(size), change=self.change)
        if app.session.dailies().first_win(today(), size):
            play = play._replace(label="Play again", about="Your first win stays your result.")
        else:
            play = play._replace(badge=[state_of_daily(app, size)])
        review = "This game is damaged." if self.damaged == self.win else "Step through your moves."
        return [
            Entry("Share", self.share, about="Copy your result, to send to a friend."),
            Entry("Review", self.review, about=review),
            play,
        ]

    def change(self, step: int) -> None:
        self.size = next_size(self.size, step, self.app.session.dailies().days.get(today(), ()))
        self._show_win_of(self.size)

    def share(self) -> None:
        from puzzle.tui.clipboard import Copy  # lazy: subprocess and tempfile are slow to import

        if not self.copy or self.copy.has_worked() is not None:
            self.copy = Copy(self.win.line_to_share)

    def review(self) -> None:
        if game := self.app.session.game_of(self.win):
            self.app.open(ReviewScreen(self.app, game))
        elif not self.app.session.error:
            self.damaged = self.win

    def before_draw(self) -> float:
        self._show_win_of(self.win.size)  # The win may have been saved since the last frame.
        self.has_copied = self.copy.has_worked() if self.copy else None
        if self.copy and self.has_copied is None:
            return POLL_SECONDS
        return seconds_to_midnight() % 60 or 60  # The wait for the next board is in minutes.

    def draw(self, frame: Frame) -> None:
        win, dailies, entries = self.win, self.app.session.dailies(), self.entries()
        draw_month(frame, win.day, won=dailies.days)
        small_stars = draw_stars(frame, win.stars, shown=win.stars)
        title = f"Daily {win.size}, {words.day_and_month(win.day)}", "bold"
        streaks = words.streaks(dailies.streak, dailies.best_streak)
        if not dailies.is_whole:
            streaks = "Your earlier games cannot be read just now."
        remark: Paragraph = USEFUL, phrases("dim", entries[self.index].about)
        if self.copy and self.index == 0:
            remark = VITAL, [(OUTCOMES[self.has_copied], "plain")]
        paragraphs: list[Paragraph] = [
            (VITAL, [title, *small_stars, (win.result, "plain")]),
            (USEFUL, phrases("plain", streaks, self._next_board())),
            (VITAL, self._lines(entries, len(entries), len(frame.panel.columns))),
            remark,
        ]
        self.write(frame, paragraphs, self.footer)

    def _next_board(self) -> str:
        if today() not in self.app.session.dailies().days:
            return "A new board is waiting"
        return f"A new board in {words.hours(seconds_to_midnight())}"
