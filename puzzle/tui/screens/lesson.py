"""The lessons on the full screen: their keys, their text, and the way from one to the next."""

from collections.abc import Callable
from functools import partial

from puzzle.coach.advice import Level
from puzzle.practice.lessons import NOW_PRACTICE, Role
from puzzle.records import StoreError
from puzzle.tui.bindings import QUIT, Binding, Mode, help_key
from puzzle.tui.coaching import MARKS, coaching
from puzzle.tui.drawing.frame import KEYS, NICE, USEFUL, VITAL, WIDE_WINDOW, Paragraph
from puzzle.tui.game_keys import sliding_keys, stray_keys
from puzzle.tui.lesson_card import LessonCard
from puzzle.tui.lesson_play import LessonPlay
from puzzle.tui.screen import Screen
from puzzle.tui.screens.help import Help
from puzzle.tui.screens.play import PlayScreen

OPENING, PLAYING, WON = Mode.OPENING, Mode.PLAYING, Mode.WON
NOT_YET = "Finish this case first, or press N for another."


class LessonScreen(PlayScreen):
    play: LessonPlay

    def __init__(self, play: LessonPlay, leave: Callable[[], Screen]) -> None:
        """`leave` gives the game's screen."""
        super().__init__(play)
        self.course = play.course
        self.leave = leave
        self.skip_key = Binding({"m": self.next_lesson}, [OPENING, PLAYING, WON],
                                "M", "skip", "Move on: skip to the next lesson",
                                footer={OPENING: 1, PLAYING: 2, WON: 1})  # fmt: skip
        self.bindings = [
            *sliding_keys(play, self.click),
            Binding({"h": play.hint, "\t": play.hint}, [PLAYING],
                    play.controls.hint_label, "hint", "Hint: show a move. The case will not count",
                    footer={PLAYING: 5}),
            Binding({"g": play.play_out}, [PLAYING],
                    "G", "watch", "Watch the rest of this step. The case will not count"),
            Binding({"e": play.toggle_coach}, [PLAYING], "E", "aim", "Show or hide the aim"),
            Binding({"z": play.undo}, [PLAYING], "Z", "undo", "Undo a move", footer={PLAYING: 4}),
            Binding({"y": play.redo}, [PLAYING], "Y", "redo", "Redo"),
            Binding({"b": play.retry}, [PLAYING, WON],
                    "B", "retry", "Back to this case's start", footer={PLAYING: 3, WON: 2}),
            Binding({"n": play.new}, [PLAYING, WON], "N", "new", "Another case", footer={WON: 3}),
            Binding({" ": self.after_case}, [WON],
                    "Space", "next", "Go on, once a case is done", footer={WON: 4}),
            Binding({" ": partial(play.say, NOT_YET)}, [PLAYING]),
            self.skip_key,
            help_key(lambda: self.open_help(back=self), [PLAYING, WON]),
            QUIT,
            *stray_keys(play),
        ]  # fmt: skip

    def first_card(self) -> Screen:
        """E may have been meant as "any key", so until a case begins there is a way back."""
        back = Binding({"escape": self.leave}, [OPENING], "Esc", "back", footer={OPENING: 0})
        return self.card(back, damage=self.play.session.damage)

    def card(self, *more_keys: Binding, damage: StoreError | None = None) -> Screen:
        keys = [self.skip_key, help_key(lambda: self.open_help(back=card), [OPENING]), QUIT]
        notice = str(self.play.session.error or damage or "")
        card: Screen = LessonCard(self.course, notice, self.begin, [*keys, *more_keys])
        return card

    def begin(self) -> Screen:
        self.play.begin()
        return self

    def after_case(self) -> Screen:
        if self.course.is_passed:
            return self.next_lesson()
        self.play.new()
        return self

    def next_lesson(self) -> Screen:
        self.course.go_on()
        return self.leave() if self.course.is_over else self.card()

    def open_help(self, back: Screen) -> Screen:
        return Help([*self.course.lesson.sentences, MARKS], self.bindings, back, with_method=True)

    def paragraphs(self) -> list[Paragraph]:
        course = self.course
        heading = [course.heading]
        if self.play.window.columns >= WIDE_WINDOW:
            heading.append(course.lesson.title)
        if self.play.mode is WON:
            text = self.verdict()
        else:
            heading.append(course.case_name)
            text = self.advice() if self.play.shows_coach else self.task()
        return [(USEFUL, [(phrase, "dim") for phrase in heading]), *text]

    def advice(self) -> list[Paragraph]:
        play = self.play
        paragraphs = coaching(play, f"Find the way. Wandering or {self.about_hints()}")
        if self.course.role is Role.TEST and play.coach.level is Level.SHOWN:
            paragraphs.append((KEYS, [(NOW_PRACTICE, "plain")]))
        is_first_case = self.course.number == 1 and self.course.role is Role.DEMONSTRATION
        if is_first_case and not play.controls.invert:
            paragraphs.append((NICE, [("Press the arrow key that the board shows.", "plain")]))
        return paragraphs

    def task(self) -> list[Paragraph]:
        message = self.play.message
        how_to_ask = f"Stuck? E gives the aim, for free. {self.about_hints()}"
        return [
            (VITAL, [("Bring the tiles home by yourself.", "bold")]),
            (NICE, [("A tile that is home (✓) before its turn may have to move again.", "dim")]),
            (VITAL if message else NICE, [(message or how_to_ask, "plain")]),
        ]

    def about_hints(self) -> str:
        cost = ", but the case won't count" if self.course.case_counts else ""
        return f"{self.play.controls.hint_key} shows a move{cost}."

    def verdict(self) -> list[Paragraph]:
        headline, *remarks = self.course.verdict
        paragraphs: list[Paragraph] = [(VITAL, [(headline, "bold")])]
        return paragraphs + [(VITAL, [(each, "plain")]) for each in [*remarks, self.whats_next()]]

    def whats_next(self) -> str:
        if not self.course.is_passed:
            return "Press Space for the next case."
        if self.course.is_last:
            return "Press Space for a real game."
        return "Press Space for the next lesson."
