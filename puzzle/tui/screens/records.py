"""A size's bests and averages, a chart of its times, and its latest games."""

from collections.abc import Sequence
from functools import partial

from puzzle.board import Size
from puzzle.clock import day_of_seed
from puzzle.records import rows
from puzzle.records.stats import Figures, Summary
from puzzle.records.store import Store
from puzzle.text import words
from puzzle.tui.app import App
from puzzle.tui.drawing.frame import Frame, Line, Phrase, Window
from puzzle.tui.screens.lists import Entry, StoredList, next_size
from puzzle.tui.screens.review import ReviewScreen
from puzzle.tui.screens.waiting import continue_game

LATEST = 100  # games in the list


class RecordsList(StoredList[dict[Size, Figures]]):
    introduction = (
        "Only ranked solves set bests: new deals that you solved without help.",
        "The last page of this help explains ao5 and DNF.",
    )
    widest = 70

    def __init__(self, app: App, size: Size) -> None:
        super().__init__(app, size)
        self.damaged: set[int] = set()  # the IDs of games that could not be opened

    def window_needed(self) -> Window:
        return Window(50, 16)

    def read(self, store: Store) -> dict[Size, Figures]:
        games, _ = store.read(rows.summaries)
        sizes = {game.size for game in games}
        return {size: Figures([game for game in games if game.size == size]) for size in sizes}

    @property
    def figures(self) -> Figures:
        return (self.reading.result or {}).get(self.size, Figures([]))

    def change(self, step: int) -> None:
        self.size, self.index = next_size(self.size, step, self.reading.result or ()), 0

    def heading(self, columns: int) -> list[Phrase | Line]:
        title = f"Your {self.size} records"
        if self.reading.result is None:
            return [(title, "bold"), (self.reading.status, "plain")]
        lines = [(line, "plain") for line in self.figures.lines(columns, is_brief=True)]
        if not self.figures.games:
            lines.append(("Levels and lessons are not counted here.", "plain"))
        return [(f"{title}: {self.figures.tally()}", "bold"), *lines]

    def entries(self) -> list[Entry]:
        return [self._entry(game) for game in self._listed()]

    def _listed(self) -> Sequence[Summary]:
        return self.figures.games[-LATEST:][::-1]

    def draw(self, frame: Frame) -> None:
        self.footer = ["←→ size"]
        if games := self._listed():
            enter = "Enter review" if games[self.index].solved else "Enter continue"
            self.footer = ["↑↓ choose", enter, *self.footer]
        super().draw(frame)

    def _entry(self, game: Summary) -> Entry:
        result = "damaged" if game.id in self.damaged else game.result
        value = (
            f"{words.time(game.milliseconds):>8} {words.plural(game.length, 'move'):>10}  {result}"
        )
        day = day_of_seed(game.seed) if game.daily else None
        label = f"{day} daily" if day else game.when
        return Entry(label, partial(self.open_game, game.id), value)

    def open_game(self, game_id: int) -> None:
        """Continue an unfinished game: a review would show its board with the clock stopped."""
        game = self.app.session.stored_game(id=game_id)
        if game and game.won:
            self.app.open(ReviewScreen(self.app, game))
        elif game:
            continue_game(self.app, game)
        elif not self.app.session.error:
            self.damaged.add(game_id)
