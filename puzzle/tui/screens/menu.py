"""The menu, which M opens, and which is also the opening screen (opening.py)."""

from collections.abc import Sequence
from functools import partial

from puzzle.board import Size, usual_goal
from puzzle.clock import seconds_to_midnight, today
from puzzle.practice.levels import total_stars
from puzzle.text import words
from puzzle.tui.app import App
from puzzle.tui.screens import waiting
from puzzle.tui.screens.daily import open_daily, state_of_daily
from puzzle.tui.screens.drill import DrillList
from puzzle.tui.screens.lesson import LessonList, passes
from puzzle.tui.screens.level import LevelList, tally
from puzzle.tui.screens.lists import SIZE_FOOTER, Entry, ListScreen, next_size
from puzzle.tui.screens.records import RecordsList
from puzzle.tui.screens.settings import SettingsList


class Menu(ListScreen):
    """New game and Daily have the size of the next deal. Drill and Records have `size`."""

    title = "Sliding puzzle"
    introduction: Sequence[str] = (
        "Left and Right change the size of New game, Daily, Drill and Records.",
    )
    footer = SIZE_FOOTER
    size: Size

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.size = next((each.size for each in reversed(app.screens) if each.size), app.games.size)
        app.session.forget_figures()  # Another window may have won since they were read.
        self.game_to_continue = waiting.game_to_continue(app)

    def entries(self) -> list[Entry]:
        app, size = self.app, self.size
        app.session.load_progress()
        times = app.session.times_of(size)
        best = f"best {words.time(times.best)}" if times and times.best is not None else ""
        stars = (tally(app), "dim") if total_stars(app.session.progress) else ("start easy", "star")
        entries = [
            Entry("New game", self.new_game, str(app.games.size), self._about_deals(best),
                  change=self.change_deal),
            Entry("Levels", lambda: app.open(LevelList(app)), badge=[stars],
                  about="Short boards that start easy. Earn three stars on each."),
            self._daily_entry(),
            Entry("Lessons", lambda: app.open(LessonList(app)), passes(app),
                  "Learn to solve any board, one skill at a time."),
            Entry("Drill", lambda: app.open(DrillList(app, size)), "",
                  f"Practise one stage of the {size}, over and over.", usual_goal(size)),
            Entry("Records", lambda: app.open(RecordsList(app, size)), best,
                  f"Your {size} times, and your earlier games.", usual_goal(size)),
            Entry("Settings", lambda: app.open(SettingsList(app)), "",
                  "The keys, the pointer, motion and the clock."),
        ]  # fmt: skip
        if game := self.game_to_continue:
            take = partial(waiting.continue_game, app, game)
            about = "Back to your saved game. Records keeps unfinished games too."
            entries.insert(0, Entry("Continue", take, waiting.describe(game), about))
        chosen = entries[self.index]  # While chosen, Drill and Records show their size.
        if chosen.label in ("Drill", "Records"):
            entries[self.index] = chosen._replace(value=str(size), change=self.look_at_size)
        elif chosen.label == "Daily":
            entries[self.index] = chosen._replace(change=self.change_deal)
        goal = usual_goal(app.games.size)
        return [entry._replace(picture=entry.picture or goal) for entry in entries]

    def _about_deals(self, best_time: str) -> str:
        if not self.app.session.has_won():
            return "A full scramble. New to this? Choose Levels."
        dailies = self.app.session.dailies()
        if dailies.streak and today() not in dailies.days:
            return f"Today's Daily is waiting. {words.streak(dailies.streak)}."
        if not best_time:
            return "A full scramble. The Lessons teach you to solve one."
        return "Left and Right change the size."

    def change(self, step: int) -> None:
        (self.entries()[self.index].change or self.change_deal)(step)

    def change_deal(self, step: int) -> None:
        self.size = next_size(self.app.games.size, step)
        self.app.choose_size(self.size)

    def look_at_size(self, step: int) -> None:
        self.size = next_size(self.size, step)

    def _daily_entry(self) -> Entry:
        app, size = self.app, self.app.games.size
        dailies = app.session.dailies()
        about = "Today's board, the same for everyone."
        if dailies.first_win(today(), size):
            about = "Your result to share, and your calendar."
        if streak := words.streak(dailies.streak):
            about += f" {streak}."
        take = partial(open_daily, app, today(), size)
        return Entry("Daily", take, str(size), about, badge=[state_of_daily(app, size)])

    def before_draw(self) -> float:
        return seconds_to_midnight()  # At midnight there is a new daily.

    def new_game(self) -> None:
        self.app.games.new_game()
        self.app.play()
