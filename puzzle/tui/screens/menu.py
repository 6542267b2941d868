"""The menu. The opening screen (game.py) shows the same entries."""

from puzzle.board import usual_goal
from puzzle.clock import daily_seed, today
from puzzle.deal import deal
from puzzle.game import Game
from puzzle.records.session import Wanted
from puzzle.text import words
from puzzle.text.notation import format_size
from puzzle.tui.app import App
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
        game = app.games.game_to_continue
        self.index = 0 if game and not game.won else 1

    def entries(self) -> list[Entry]:
        app, size = self.app, self.app.games.size
        app.session.load_progress()
        times = app.session.times_of(size)
        best = f"best {words.time(times.best)}" if times and times.best is not None else ""
        entries = [
            self._continue_entry(),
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
        if (chosen := entries[self.index]).label.startswith(FOR_ONE_SIZE):
            entries[self.index] = chosen._replace(value=str(size), change=self.change)
        return [entry._replace(picture=usual_goal(size)) for entry in entries]

    def _continue_entry(self) -> Entry:
        if (game := self.app.games.game_to_continue) is None:
            return Entry("Continue", lambda: None, "no game", "An unfinished game waits here.")
        state = "solved" if game.won else words.plural(game.count, "move")
        return Entry("Continue", self.continue_game, f"{game.start.size}, {state}", "Play on.")

    def _daily_entry(self) -> Entry:
        size, dailies = self.app.games.size, self.app.session.dailies()
        value = words.streak(dailies.streak) or words.day_and_month(today())
        if dailies.is_solved(size, today()):
            return Entry("Daily √", self.play_daily, value, f"Today's {size} is solved: {value}.")
        return Entry("Daily", self.play_daily, value, f"Today's {size}, the same for everyone.")

    def continue_game(self) -> None:
        games = self.app.games
        if games.offered:
            games.switch_to(self.app.session.reload(games.offered))
        self.app.play()

    def new_game(self) -> None:
        self.app.games.new_game()
        self.app.play()

    def play_daily(self) -> None:
        """Go on with an unfinished daily, since a second attempt would not be ranked."""
        games, session = self.app.games, self.app.session
        daily = deal(games.size, daily_seed())
        in_memory = [games.game, *session.pending_games()]  # The store may lack their last moves.
        game = next((each for each in in_memory if each.challenge == daily and not each.won), None)
        if game is not games.game:
            wanted: Wanted = {"seed": daily.seed, "size": format_size(games.size), "depth": None}
            games.replace_with(game or session.game_to_continue(wanted) or Game(daily, games.now))
            if games.replaced and games.replaced.challenge == daily:
                games.replaced = None
        self.app.play()
