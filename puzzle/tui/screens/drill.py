"""A drill on the full screen: its keys and its text."""

from puzzle.solver.stage_search import has_shortest
from puzzle.text import words
from puzzle.tui import status
from puzzle.tui.bindings import QUIT, Binding, Mode, help_key
from puzzle.tui.coaching import MARKS
from puzzle.tui.drawing.frame import USEFUL, VITAL, Paragraph
from puzzle.tui.drill_play import DrillPlay
from puzzle.tui.game_keys import clock_keys, sliding_keys, stray_keys
from puzzle.tui.screen import Screen
from puzzle.tui.screens.help import Help
from puzzle.tui.screens.play import PlayScreen

PLAYING, PAUSED, WON = Mode.PLAYING, Mode.PAUSED, Mode.WON

INTRODUCTION = [
    "A drill is one stage, over and over. It is no game, and sets no record.",
    "A case ends when the stage's tiles, and all the earlier ones, are home.",
    "The shortest is the fewest moves for that, with no earlier line moved.",
    MARKS,
]


class DrillScreen(PlayScreen):
    play: DrillPlay

    def __init__(self, play: DrillPlay, review: Screen | None = None) -> None:
        """With a review, V goes back to it."""
        super().__init__(play)
        way = "the shortest way" if has_shortest(play.drill.stage) else "the coach's way"
        to_review = Binding(dict.fromkeys(["v", "escape"], lambda: review), [PLAYING, WON],
                            "V, Esc", "review", "Back to the review",
                            footer={PLAYING: 7, WON: 3})  # fmt: skip
        self.bindings = [
            *sliding_keys(play, self.click),
            Binding({" ": play.new, "n": play.new}, [PLAYING, WON],
                    "Space, N", "next", "The next case", footer={WON: 4}),
            Binding({"b": play.retry}, [PLAYING, WON],
                    "B", "retry", "Back to this case's start", footer={PLAYING: 3, WON: 2}),
            Binding({"h": play.hint, "\t": play.hint}, [PLAYING],
                    play.controls.hint_label, "hint", f"Hint: the next move of {way}",
                    footer={PLAYING: 5}),
            Binding({"g": play.play_out}, [PLAYING, WON],
                    "G", "watch", f"Watch {way}; after a case, from its start", footer={WON: 1}),
            Binding({"e": play.toggle_coach}, [PLAYING, WON],
                    "E", "coach", "The coach, on or off. H and G then follow the coach",
                    footer={PLAYING: 6}),
            Binding({"z": play.undo}, [PLAYING], "Z", "undo", "Undo a move", footer={PLAYING: 4}),
            Binding({"y": play.redo}, [PLAYING], "Y", "redo", "Redo"),
            *clock_keys(play),
            *([to_review] if review else []),
            help_key(self.open_help, [PLAYING, PAUSED, WON]),
            QUIT,
            *stray_keys(play),
        ]  # fmt: skip

    def open_help(self) -> Screen:
        return Help(INTRODUCTION, self.bindings, back=self, with_method=True)

    def paragraphs(self) -> list[Paragraph]:
        play = self.play
        drill = play.drill
        if play.mode is not WON:
            return status.in_play(play, words.task(drill.stage))
        figures = [words.time(play.game.clock.read(), unit=True), *drill.yardsticks(play.solver)]
        if play.game.challenge not in drill.lengths:
            remarks = ["A case that you have watched stays out of the mean."]
        else:
            remarks = play.coach.summary[:1] if play.shows_coach else []
        return [
            (VITAL, [(drill.headline, "bold"), *((text, "plain") for text in figures)]),
            (USEFUL, [(text, "plain") for text in remarks]),
            (VITAL, [(play.message or drill.mean(play.solver), "plain")]),
        ]
