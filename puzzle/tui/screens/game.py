"""An ordinary game. Only the games on this screen are stored and ranked."""

from functools import lru_cache, partial

from puzzle.board import Size
from puzzle.coach import method
from puzzle.game import Challenge, Game
from puzzle.practice.lessons import Course
from puzzle.practice.source import FreePlay
from puzzle.practice.splits import splits_of
from puzzle.records.ranking import explain
from puzzle.records.session import Wanted
from puzzle.records.stats import Times, current_average
from puzzle.solver.background import Question
from puzzle.text import words
from puzzle.text.notation import format_size
from puzzle.tui.app import ANY_OTHER, App, Binding, Screen
from puzzle.tui.drawing import layout
from puzzle.tui.drawing.frame import NICE, USEFUL, VITAL, Frame, Line, Paragraph, Phrase, phrases
from puzzle.tui.screens.help import HOW_TO_SOLVE, help_and_quit
from puzzle.tui.screens.lesson import LessonCard
from puzzle.tui.screens.play import (
    ABOUT_MARKS,
    CRAMPED,
    OPENING,
    PAUSED,
    PLAYING,
    WON,
    PlayScreen,
    waiting_text,
)
from puzzle.tui.screens.review import ReviewScreen
from puzzle.tui.terminal.keys import Event

SQUARES = {str(side): Size(side, side) for side in range(2, 10)}
SHOWN_AVERAGES = (5, 12)
SHOWN_TIMES = 5

INTRODUCTION = [
    words.GOAL,
    "The colours show the order: first the tiles coloured like 1, and so on.",
    "√ is a tile in its place, and an arrow is the one to slide next.",
    "New to this? E starts lessons before the deal, and a coach after it.",
    ABOUT_MARKS,
]
FIGURES = {
    "Par": "The coach's count of moves for the board. People can beat it, unlike the shortest.",
    "ao5": "The average of your last five attempts, without the best and the worst. "
    "ao12 is the same for twelve.",
    "DNF": "Did not finish: you took help in mid-game, or moved in another game of that size. "
    "It counts as the worst time, unless you go back and win unaided.",
}


class GameScreen(PlayScreen):
    source: FreePlay

    def __init__(self, app: App, games: FreePlay, wanted: Wanted) -> None:
        """A stored game is offered for C only if it has the `wanted` values."""
        super().__init__(app, games)
        self.wanted: Wanted | None = wanted  # None once the store is searched, or after a move
        self.times: Times | None = None  # for this size; None while the times are hidden
        self.course: Course | None = None  # while the lessons are open above this screen
        self._look_for_offer()
        during = self.during
        sizes = {key: partial(self.new_game, size) for key, size in SQUARES.items()}
        self.bindings = [
            *self.sliding_keys(),
            Binding({"e": games.toggle_coach}, "E", "coach",
                    "Explain: the coach, on or off", during(PLAYING, WON)),
            Binding({"e": self.open_lessons}, word="learn", when=during(OPENING), footer_label="E"),
            self.hint_key("Hint: the coach's move, or the best known"),
            Binding({"g": self.start_autoplay}, "G", "solve",
                    "Play the solution out, or the coach's step", during(PLAYING)),
            *self.undo_keys("Undo a move, or a stray new game or retry"),
            Binding({"b": games.retry}, "B", "retry",
                    "Back to this board's start, as a retry", during(PLAYING, WON)),
            Binding({"n": games.new_game, **sizes}, "N, 2-9", "new",
                    "New game; at that size. After a win, Space too", during(PLAYING, WON)),
            Binding({" ": games.new_game}, when=during(WON)),
            Binding({"c": self.continue_offered}, "C", "continue",
                    "Continue your last game, when it is offered", self.can_continue),
            *self.clock_keys(),
            Binding({"v": self.open_review}, "V", "review",
                    "Review the game, after a win", during(WON)),
            Binding({"v": partial(self.say, "V reviews the game after a win.")},
                    when=during(PLAYING)),
            *help_and_quit(self, INTRODUCTION, during(OPENING, PLAYING, PAUSED, WON),
                           {**HOW_TO_SOLVE, "Your figures": FIGURES}),
            # The rows below catch other keys, so a new key goes above them.
            # In a window that is too small, only the keys that may lead to a smaller board act.
            Binding({"z": self.bring_back, **sizes}, when=during(CRAMPED)),
            Binding({ANY_OTHER: games.deal_first}, when=during(OPENING)),
            *self.fallback_keys(),
        ]  # fmt: skip
        self.footers = {
            OPENING: ["learn"],
            PLAYING: ["slide", "new", "undo", "hint", "coach"],
            WON: ["retry", "new", "review"],
        }

    # Keys

    def press(self, event: Event) -> None:
        before = self.game
        super().press(event)
        if self.game is not before:
            self.app.session.queue(before)
            self._after_switch()
        # The coach counts as help once a game has moves. Before the first move, E may be a slip.
        if self.source.shows_coach and self.game.started and not self.game.won:
            self.app.session.mark_helped(self.game.start)

    def _after_switch(self) -> None:
        self.resume()
        if self.source.replaced_is_unfinished:
            self.say("Z brings the last game back.")

    def after_move(self) -> None:
        super().after_move()
        self.wanted = None
        if self.source.shows_coach:  # `press` misses a move by hovering, and a winning move.
            self.app.session.mark_helped(self.game.start)
        # Queued at once, so that the session knows whether help came before the first move.
        self.app.session.queue(self.game)

    def hint(self) -> None:
        super().hint()
        self.app.session.mark_helped(self.game.start)

    def undo(self) -> None:
        if self.source.replaced:
            self.bring_back()
        else:
            super().undo()

    def bring_back(self) -> None:
        if (game := self.source.replaced) and self._may_switch_to(game.start.size):
            self.source.switch_to(game)

    def new_game(self, size: Size) -> None:
        if self._may_switch_to(size):
            self.source.new_game(size)

    def _may_switch_to(self, size: Size) -> bool:
        """While the board is hidden, a key may act only if the player will see the result."""
        return self.fits or self.app.frame.window.holds(layout.window_needed(size))

    def _look_for_offer(self) -> None:
        """Search the store once, or if that fails, again at each frame."""
        if self.wanted is not None:
            self.source.offered = self.app.session.game_to_continue(self.wanted)
            if not self.app.session.error:
                self.wanted = None

    def can_continue(self) -> bool:
        return self.source.offered is not None and self.mode in (OPENING, PLAYING)

    def continue_offered(self) -> None:
        assert self.source.offered
        self.source.switch_to(self.app.session.reload(self.source.offered))

    # Other screens

    def open_review(self) -> None:
        self.app.open(ReviewScreen(self.app, self.game, shows_coach=self.source.shows_coach))

    def open_lessons(self) -> None:
        self.app.open(self.first_lesson(number=None))

    def first_lesson(self, number: int | None) -> Screen:
        """Without a number, the course begins where the stored progress ends."""
        self.app.session.load_progress()
        self.course = Course(number, self.source.seed, self.app.session.progress, self.app.now)
        return LessonCard(self.app, self.course, is_first=True)

    def on_hide(self) -> None:
        super().on_hide()
        self.app.session.queue(self.game)

    def on_return(self) -> None:
        if self.course and self.course.is_over:
            self.source.start(self.course.game_after)
            self._after_switch()
        self.course = None

    def print_exit_summary(self) -> None:
        """After Q, print how to resume the lessons, or the board and the command that deals it."""
        if self.course:
            print(self.course.how_to_resume())
        else:
            self.game.puzzle.PrintBoard()
            if self.source.is_dealt:
                print(_command_for(self.game.challenge))

    # Each frame

    def before_save(self) -> None:
        super().before_save()
        self.app.session.queue(self.game)

    def before_draw(self) -> float:
        self._look_for_offer()
        shows_times = self.shows_clock and not self.source.shows_coach
        self.times = self.app.session.times_of(self.game.start.size) if shows_times else None
        if self.game.won:  # Fill the cache now, before the solver's thread competes for time.
            _par_and_split_times(self.game)
        return super().before_draw()

    def questions(self) -> list[Question]:
        """A win shows the length of the shortest solution."""
        return [(self.game.start, None)] if self.mode is WON else super().questions()

    def paragraphs(self, frame: Frame) -> list[Paragraph]:
        if self.mode is WON:
            return self._win()
        opening: list[Paragraph] = [(VITAL, [(words.OPENING_PROMPT, "bold")])]
        paragraphs = [*(opening if self.mode is OPENING else self.status()), (VITAL, self._offer())]
        return [*paragraphs, (NICE, self._best_times()), (NICE, self._latest_times())]

    def _best_times(self) -> list[Phrase | Line]:
        if not self.times or self.times.best is None:
            return []
        figures = [("best", words.time(self.times.best))]
        for count in SHOWN_AVERAGES:
            if (mean := current_average(self.times.latest, count)) is not None:
                figures.append((f"ao{count}", words.average(mean)))
        return [(f"Your {self.game.start.size}", "plain"), *self._table(figures)]

    def _latest_times(self) -> list[Line]:
        if not self.times or self.times.best is None or not self.app.frame.panel.is_tall:
            return []
        last, *earlier = map(words.time, self.times.latest[:SHOWN_TIMES])
        return self._table([("last", last), *(("", time) for time in earlier)])

    def _table(self, figures: list[tuple[str, str]]) -> list[Line]:
        """Return labelled figures, which make two columns if each has a row to itself."""
        width = words.LONGEST_STAGE_NAME if self.app.frame.panel.is_tall else 0
        return [
            [(f"{label.ljust(width)} ", "dim"), (time.rjust(width), "plain")]
            for label, time in figures
        ]

    def _offer(self) -> list[Phrase]:
        if not (self.can_continue() and (game := self.source.offered)):
            return []
        moves, clock = words.plural(game.count, "move"), words.clock(game.clock.read())
        return [("C to continue", "bold"), (f"{game.start.size}, {moves}, {clock}", "plain")]

    def _win(self) -> list[Paragraph]:
        game, shows_coach = self.game, self.source.shows_coach
        milliseconds = game.clock.read()
        time = words.time(milliseconds, unit=True)
        par, split_times = _par_and_split_times(game)
        details = [
            *self._shortest(),
            (words.pace(game.count, milliseconds), "dim"),
            *self.seed_and_depth(),
            *phrases("dim", "Coach on" if shows_coach else ""),
        ]
        summary = self.source.coach.summary if shows_coach else []
        return [
            (VITAL, [(words.solved(game.count), "bold"), (time, "plain"), *par]),
            (USEFUL, details),
            (VITAL, phrases("plain", *summary)),
            (USEFUL if summary else VITAL, self._celebration() + self._standing()),
            (VITAL, phrases("plain", self.message)),
            (USEFUL, self._best_times()),
            (NICE, self._table(split_times)),
        ]

    def _shortest(self) -> list[Phrase]:
        game, solver = self.game, self.app.solver
        route = solver.route(game.start)
        if route is None:
            return waiting_text(solver, game.start.size)
        shortest = [(words.shortest(min(route.length, game.count), route.proven), "dim")]
        if game.count < route.length and not solver.busy:  # A busy solver may yet catch up.
            shortest.append((words.beats_solver(route.length), "bold"))
        return shortest

    def _celebration(self) -> list[Phrase]:
        standing = self.app.session.standing(self.game)
        if standing and standing.is_first_unaided:
            return [(f"Your first {self.game.start.size} without help!", "bold")]
        return []

    def _standing(self) -> list[Phrase]:
        if (reason := self.app.session.why_unranked(self.game)) is not None:
            dnf = "It counts as a DNF." if self.app.session.is_dnf(self.game) else ""
            return phrases("plain", f"Not ranked: {explain(reason, self.game)}.", dnf)
        if (standing := self.app.session.standing(self.game)) is None:
            return [("Not ranked until it is saved.", "plain")]
        records = ["New personal best!"] if standing.is_best_time else []
        for count, mean in standing.best_averages.items():
            records.append(f"New best ao{count}: {words.average(mean)}!")
        return phrases("bold", *records)


@lru_cache(maxsize=1)  # A won game never changes.
def _par_and_split_times(game: Game) -> tuple[list[Phrase], list[tuple[str, str]]]:
    par = method.par(game.start)
    splits = splits_of(game)
    times = [(split.stage.name, words.time(split.milliseconds)) for split in splits]
    return (
        phrases("bold" if game.count <= par else "plain", words.par(game.count, par)),
        times if len(times) > 1 else [],
    )


def _command_for(challenge: Challenge) -> str:
    if challenge.seed is None:
        return f'puzzle --board "{challenge.start}"'
    depth = "" if challenge.depth is None else f" --depth {challenge.depth}"
    return f"puzzle --size {format_size(challenge.start.size)} --seed {challenge.seed}{depth}"
