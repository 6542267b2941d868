"""The menu. The opening screen (game.py) shows the same entries."""

from functools import partial

from puzzle.board import usual_goal
from puzzle.clock import daily_seed, today
from puzzle.deal import deal
from puzzle.records.rows import Wanted
from puzzle.text import words
from puzzle.text.notation import format_size
from puzzle.tui.app import App
from puzzle.tui.screens import waiting
from puzzle.tui.screens.drill import DrillList
from puzzle.tui.screens.lesson import LessonList, passes
from puzzle.tui.screens.lists import Entry, SizeList
from puzzle.tui.screens.records import RecordsList
from puzzle.tui.screens.settings import SettingsList

FOR_ONE_SIZE = ("Daily", "Drill", "Records")  # While chosen, each shows the size, like New game.


class Menu(SizeList):
    title = "Sliding puzzle"
    introduction = ("New game, Daily, Drill and Records are all for the size that the menu shows.",)

    def __init__(self, app: App) -> None:
        super().__init__(app)
        app.session.forget_figures()  # Another window may have won since they were read.
        self.game_to_continue = waiting.game_to_continue(app)

    def entries(self) -> list[Entry]:
        app, size = self.app, self.app.games.size
        app.session.load_progress()
        times = app.session.times_of(size)
        best = f"best {words.time(times.best)}" if times and times.best is not None else ""
        entries = [
            Entry("New game", self.new_game, str(size), "Left and Right change the size.",
                  change=self.change),
            self._daily_entry(),
            Entry("Lessons", lambda: app.open(LessonList(app)), passes(app),
                  "Learn to solve any board, one skill at a time."),
            Entry("Drill", lambda: app.open(DrillList(app)), "",
                  f"Practise one stage of the {size}, over and over."),
            Entry("Records", lambda: app.open(RecordsList(app)), best,
                  f"Your {size} times, and your earlier games to review."),
            Entry("Settings", lambda: app.open(SettingsList(app)), "",
                  "The keys, the pointer, motion and the clock."),
        ]  # fmt: skip
        if game := self.game_to_continue:
            take = partial(waiting.continue_game, app, game)
            entries.insert(0, Entry("Continue", take, waiting.describe(game), "Play on."))
        if (chosen := entries[self.index]).label.startswith(FOR_ONE_SIZE):
            entries[self.index] = chosen._replace(value=str(size), change=self.change)
        return [entry._replace(picture=usual_goal(size)) for entry in entries]

    def _daily_entry(self) -> Entry:
        size, dailies = self.app.games.size, self.app.session.dailies()
        value = words.streak(dailies.streak) or words.day_and_month(today())
        if dailies.is_solved(size, today()):
            return Entry("Daily √", self.play_daily, value, f"Today's {size} is solved: {value}.")
        return Entry("Daily", self.play_daily, value, f"Today's {size}, the same for everyone.")

    def new_game(self) -> None:
        self.app.games.new_game()
        self.app.play()

    def play_daily(self) -> None:
        """Go on with an unfinished daily, since a second attempt would not be ranked."""
        games = self.app.games
        wanted: Wanted = {"seed": daily_seed(), "size": format_size(games.size), "depth": None}
        if game := self.app.session.waiting_game(wanted):
            waiting.continue_game(self.app, game)
        else:
            games.start(deal(games.size, daily_seed()))
            self.app.play()
