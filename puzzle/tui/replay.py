"""The replay screen: steps through a game, and shows where it lost ground."""

from __future__ import annotations

from bisect import bisect_right
from itertools import pairwise
from math import inf

from puzzle import words
from puzzle.chart import bars
from puzzle.game import Clock, Game
from puzzle.notation import format_time
from puzzle.review import Review
from puzzle.solver.advisor import Advisor
from puzzle.tui import Screen, news
from puzzle.tui.view import Frame

TEXT_ROWS = 8


class Replay(Screen):
    def __init__(self, game: Game, advisor: Advisor, back: Screen | None = None) -> None:
        self.review, self.advisor, self.back = Review(game, advisor.atlas), advisor, back
        self.times = [0, *game.times]  # the clock at each step
        self.step, self.last = 0, len(game.moves)
        self.playback: Clock | None = None

    def press(self, key: str) -> Screen | None:
        if key == "q":
            return None
        if key in ("v", "escape") and self.back:
            return self.back
        was_playing, self.playback = self.playback, None
        if key == " " and not was_playing:
            self.step = 0 if self.step == self.last else self.step
            self.playback = Clock()
            self.playback.banked = self.times[self.step]
        elif key in ("left", "right"):
            self.step = max(0, min(self.step + (1 if key == "right" else -1), self.last))
        elif key == "up":
            self.step = next(filter(self.review.is_mistake, range(self.step)[::-1]), self.step)
        elif key == "down":
            later = range(self.step + 1, self.last)
            self.step = next(filter(self.review.is_mistake, later), self.step)
        return self

    def tick(self) -> float:
        self.advisor.study(self.review.boards)
        patience = 0.1 if self.advisor.busy else inf
        if self.playback:
            self.playback.start()
            now = self.playback.read()
            self.step = bisect_right(self.times, now) - 1
            if self.step < self.last:
                return min(patience, (self.times[self.step + 1] - now) / 1000)
            self.playback = None
        return patience

    def rest(self) -> None:
        if self.playback:
            self.playback.stop()
        if self.back:
            self.back.rest()

    def draw(self, frame: Frame) -> None:
        review, step = self.review, self.step
        route, mistake = review.route(step), review.is_mistake(step)
        better = route.move if route and mistake else None
        frame.board(review.boards[step], better, text_rows=TEXT_ROWS)
        self.draw_chart(frame)
        figures = [(f"Move {step} of {self.last}", "bold"), (format_time(self.times[step]), "bold")]
        if mistake:
            message = [(review.describe_mistake(step), "plain")]
        elif route:
            message = [(words.to_go(route) if route.length else "Solved.", "plain")]
        else:
            message = news.waiting(self.advisor, review.game.size)
        totals = [(total, "plain") for total in review.totals()]
        back = ["V back"] if self.back else []
        if frame.columns >= 70:
            keys = ["Left/Right step", "Up/Down mistakes", "Space play", *back]
            frame.text([figures + totals, message], [*keys, "Q quit"])
        else:
            keys = ["Space play", *back, "←→ step", "↑↓ mistakes"]
            frame.text([figures, message, totals], [*keys, "Q quit"])

    def draw_chart(self, frame: Frame) -> None:
        """The distance to the goal, over an axis that marks the mistakes and this step."""
        review, count = self.review, self.last + 1
        widest = max(min(frame.columns - 4, 72), 1)
        width = widest if count > widest else count * min(widest // count, 3)
        firsts = [column * count // width for column in range(width + 1)]
        columns = [range(first, max(end, first + 1)) for first, end in pairwise(firsts)]
        routes = [review.route(steps[0]) for steps in columns]
        lengths = [route.length if route else 0 for route in routes]
        height = max(1, min(len(frame.free) - 5, 4))
        doubts = [not review.proven(*steps) for steps in columns]
        rows = bars(lengths, 0, max(lengths), height, doubts)
        axis = "".join("x" if any(map(review.is_mistake, steps)) else "─" for steps in columns)
        cursor = next(column for column, steps in enumerate(columns) if self.step in steps)
        frame.chart(rows, axis, cursor)
