"""The menu, which M opens, and which is also the opening screen (opening.py)."""

from collections.abc import Sequence
from functools import partial

from puzzle.board import Size, usual_goal
from puzzle.clock import daily_seed, today
from puzzle.deal import deal
from puzzle.practice.levels import total_stars
from puzzle.records.rows import Wanted
from puzzle.text import words
from puzzle.text.notation import format_size
from puzzle.tui.app import App
from puzzle.tui.screens import waiting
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
        chosen = entries[self.index]  # While chosen, Drill, Records and Daily show their size.
        if chosen.label in ("Drill", "Records"):
            entries[self.index] = chosen._replace(value=str(size), change=self.look_at_size)
        elif chosen.label.startswith("Daily"):
            entries[self.index] = chosen._replace(
                value=str(app.games.size), change=self.change_deal
            )
        goal = usual_goal(app.games.size)
        return [entry._replace(picture=entry.picture or goal) for entry in entries]

    def _about_deals(self, best_time: str) -> str:
        if not self.app.session.has_won():
            return "A full scramble. New to this? Choose Levels."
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
