"""The list of levels, and a level in play."""

from collections.abc import Sequence
from functools import partial

from puzzle.practice.award import STARS
from puzzle.practice.levels import LEVELS, Level, Levels, best_stars, total_stars
from puzzle.text import words
from puzzle.tui.app import Actions, App
from puzzle.tui.drawing.frame import NICE, USEFUL, VITAL, Frame, Line, Paragraph, Phrase, phrases
from puzzle.tui.drawing.stars import small_stars
from puzzle.tui.screens import win
from puzzle.tui.screens.lists import Entry, ListScreen
from puzzle.tui.screens.play import PLAYING, WON, Mode, PlayScreen

INTRODUCTION = [
    words.GOAL,
    "A level's par is the fewest moves that can solve it. A move that you undo does not count.",
    "One star is for solving it, two for doing so with no help, and three for par as well.",
]
AFTER_THE_LAST = (
    "That was the last level. Space deals a full board, "
    "and the Lessons in the menu (M) teach you to solve any."
)
LOST = "Lost? B starts again, and Z takes a move back. The Lessons (M) teach a sure way."
HELPED = "With help, you earn one star. B starts again, with three to win."


def tally(app: App) -> str:
    return f"{total_stars(app.session.progress)} of {len(STARS) * len(LEVELS)} stars"


class LevelList(ListScreen):
    introduction = INTRODUCTION
    footer = ("↑↓ choose", "Enter play")
    other_rows = 6  # The par shows under the list.

    def __init__(self, app: App) -> None:
        super().__init__(app)
        app.session.forget_figures()  # Another window may have earned stars.
        app.session.load_progress()
        bests = [best_stars(app.session.progress, level) for level in LEVELS]
        self.index = bests.index(min(bests))

    def heading(self, columns: int) -> list[Phrase | Line]:
        return [[("Levels", "bold"), (f"   {tally(self.app)}", "dim")]]

    def entries(self) -> list[Entry]:
        return [self._entry(level) for level in LEVELS]

    def _entry(self, level: Level) -> Entry:
        about = f"It can be done in {words.plural(level.par, 'move')}."
        stars = small_stars(best_stars(self.app.session.progress, level))
        take = partial(self.open_level, level)
        return Entry(level.name, take, f"{level.board.size}  ", about, level.board, badge=stars)

    def open_level(self, level: Level) -> None:
        self.app.open(LevelScreen(self, level))

    def before_draw(self) -> float:
        self.app.session.load_progress()  # The store may have failed when the list opened.
        return super().before_draw()


class LevelScreen(PlayScreen):
    source: Levels
    introduction = INTRODUCTION
    has_clock = False
    footer_after_win = ("Space next", "B retry")

    def __init__(self, parent: LevelList, level: Level) -> None:
        app, self.parent = parent.app, parent
        super().__init__(app, Levels(level, app.session.progress, app.now))

    def on_hide(self) -> None:
        super().on_hide()
        self.parent.index = LEVELS.index(self.source.game.level)

    def actions_by_mode(self) -> dict[Mode, Actions]:
        actions = super().actions_by_mode()
        del actions[WON]["e"]  # Turning the coach on would count as help in the finished attempt.
        if self.source.is_last:
            refusal = partial(self.say, "This is the last level.")
            actions[PLAYING]["n"] = actions[PLAYING][" "] = refusal
            actions[WON]["n"] = actions[WON][" "] = self.deal_full_board
        return actions

    def deal_full_board(self) -> None:
        self.app.games.depth = None
        self.app.games.new_game()
        self.app.play()

    def explains_blocked_moves(self) -> bool:
        return True

    def counters(self) -> str:
        return f"Moves {self.game.count}   Par {self.source.game.level.par}"

    def footer(self) -> Sequence[str]:
        keys = super().footer()
        return [keys[0], "Z undo", "B retry", *keys[2:]] if self.mode is PLAYING else keys

    def paragraphs(self, frame: Frame) -> list[Paragraph]:
        attempt = self.source.game
        level = attempt.level
        if self.mode is WON:
            return self._result(level)
        is_far_over = attempt.count > 1.5 * level.par + 2
        tip = LOST if is_far_over else self._tip(level)
        (priority, figures), *status = self.status(tip)
        return [
            (priority, [(level.name, "plain"), *figures]),
            *status,
            (USEFUL, phrases("dim", HELPED if attempt.had_help else "")),
            (NICE, phrases("dim", "" if self.source.shows_coach else words.GOAL)),
        ]

    def _tip(self, level: Level) -> str:
        """Each of the first levels teaches one thing."""
        settings = self.app.settings
        arrows = f"An arrow key moves {'' if settings.invert else 'a tile into '}the blank (*)."
        arrow = "Down" if settings.invert else "Up"
        first_move = f"Press the {arrow} arrow to slide 6 up, or click the 6."
        tips = {
            1: arrows if self.game.count else first_move,
            2: f"{arrows} So do the keys {', '.join(settings.keys.upper())}.",
            3: "Par is the fewest moves that can do it. Z undoes a move, at no cost.",
            4: f"Stuck? {settings.hint_key} shows a move, but then you earn only one star.",
            5: "Keep the blank going round. One way is shorter than the other.",
            7: "A √ marks a tile that is in its place. Such a tile may still have to move.",
            8: "The colours show which tiles end up together.",
        }
        return tips.get(level.number, "")

    def _result(self, level: Level) -> list[Paragraph]:
        award = self.source.game.award
        what_next = f"Press Space for Level {level.number + 1}."
        if self.source.is_last:
            what_next = AFTER_THE_LAST
        standing: list[Phrase | Line] = [(f"{level.name}   {tally(self.app)}", "dim")]
        if (best := best_stars(self.app.session.progress, level)) > award.stars:
            standing.append([("Your best: ", "dim"), *small_stars(best)])
        return [
            *win.headline(self.app, award, board="it again (B)"),
            (VITAL, [(self.message or what_next, "plain")]),
            (USEFUL, standing),
        ]
