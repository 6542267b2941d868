"""A size's bests and averages, a chart of its times, and its latest games."""

from functools import partial

from puzzle.records import rows
from puzzle.records.stats import Figures, Summary
from puzzle.records.store import Store
from puzzle.text import words
from puzzle.tui.app import App
from puzzle.tui.drawing.frame import Line, Phrase, Window
from puzzle.tui.screens.lists import Entry, StoredList
from puzzle.tui.screens.review import ReviewScreen

LATEST = 100  # games in the list


class RecordsList(StoredList[Figures]):
    introduction = (
        "Only ranked solves set bests: new deals that you solved without help.",
        "The last page of this help explains ao5 and DNF.",
    )
    widest = 70
    footer = ("↑↓ choose", "Enter review", "←→ size")

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.damaged: set[int] = set()  # the IDs of games that could not be opened

    def window_needed(self) -> Window:
        return Window(50, 16)

    def read(self, store: Store) -> Figures:
        games, _ = store.read(rows.summaries)
        return Figures([game for game in games if game.size == self.size])

    def heading(self, columns: int) -> list[Phrase | Line]:
        title = f"Your {self.size} records"
        if (figures := self.reading.result) is None:
            return [(title, "bold"), (self.reading.status, "plain")]
        lines = [(line, "plain") for line in figures.lines(columns, with_ids=False)]
        return [(f"{title}: {figures.tally()}", "bold"), *lines]

    def entries(self) -> list[Entry]:
        games = self.reading.result.games[-LATEST:] if self.reading.result else []
        return [self._entry(game) for game in reversed(games)]

    def _entry(self, game: Summary) -> Entry:
        result = "damaged" if game.id in self.damaged else game.result
        value = (
            f"{words.time(game.milliseconds):>8} {words.plural(game.length, 'move'):>10}  {result}"
        )
        return Entry(game.when, partial(self.review, game.id), value)

    def review(self, game_id: int) -> None:
        if game := self.app.session.stored_game(game_id):
            self.app.open(ReviewScreen(self.app, game))
        elif not self.app.session.error:
            self.damaged.add(game_id)
