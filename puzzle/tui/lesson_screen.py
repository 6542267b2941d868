"""The lessons on the full screen: their keys, their text, and the way from one to the next."""

from collections.abc import Callable

from puzzle.tui.bindings import QUIT, Binding, Mode, help_key
from puzzle.tui.coaching import MARKS, coaching
from puzzle.tui.game_keys import sliding_keys, stray_keys
from puzzle.tui.help import Help
from puzzle.tui.lesson_card import LessonCard
from puzzle.tui.lesson_play import LessonPlay
from puzzle.tui.play_screen import PlayScreen
from puzzle.tui.screen import Screen
from puzzle.tui.view import USEFUL, VITAL, WIDE_WINDOW, Paragraph

OPENING, PLAYING, WON = Mode.OPENING, Mode.PLAYING, Mode.WON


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
            self.skip_key,
            help_key(lambda: self.open_help(back=self), [PLAYING, WON]),
            QUIT,
            *stray_keys(play),
        ]  # fmt: skip

    def first_card(self) -> Screen:
        """E may have been meant as "any key", so until a case begins there is a way back."""
        back = Binding({"escape": self.leave}, [OPENING], "Esc", "back", footer={OPENING: 0})
        return self.card(back)

    def card(self, *more_keys: Binding) -> Screen:
        keys = [self.skip_key, help_key(lambda: self.open_help(back=card), [OPENING]), QUIT]
        notice = str(self.play.session.error or "")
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
        play, course = self.play, self.course
        heading = [(course.heading, "dim")]
        if play.window.columns >= WIDE_WINDOW:
            heading.append((course.lesson.title, "dim"))
        if play.mode is WON:
            verdict, *remarks = course.verdict
            lines = [(verdict, "bold"), *((remark, "plain") for remark in remarks)]
            lines.append((self.whats_next(), "plain"))
            return [(USEFUL, heading), *((VITAL, [line]) for line in lines)]
        heading.append((course.case_name, "dim"))
        if play.shows_coach:
            return [(USEFUL, heading), *coaching(play)]
        offer = f"If you are stuck, E gives the aim. {play.controls.hint_key} shows a move."
        task = [("Bring the tiles home by yourself.", "bold")]
        return [(USEFUL, heading), (VITAL, task), (VITAL, [(play.message or offer, "plain")])]

    def whats_next(self) -> str:
        if not self.course.is_passed:
            return "Press Space for the next case."
        if self.course.is_last:
            return "Press Space for a real game."
        return "Press Space for the next lesson."
