"""The game's table of keys, in the order in which the help lists them."""

from functools import partial

from puzzle.board import Size
from puzzle.text import words
from puzzle.tui.bindings import ANY_OTHER, QUIT, Action, Binding, Mode, help_key
from puzzle.tui.play import Play
from puzzle.tui.terminal.keys import NON_LATIN

CLICK = "click"
CONTINUE = "continue"  # This is C, while a game is offered.
SQUARES = {str(side): Size(side, side) for side in range(2, 10)}

OPENING, PLAYING, PAUSED, WON = Mode.OPENING, Mode.PLAYING, Mode.PAUSED, Mode.WON


def game_bindings(
    play: Play, click: Action, open_review: Action, open_help: Action, open_lessons: Action
) -> list[Binding]:
    sizes = {key: partial(play.new, size) for key, size in SQUARES.items()}

    return [
        *sliding_keys(play, click),
        Binding({"e": play.toggle_coach}, [PLAYING, WON],
                "E", "coach", "Explain: the coach, on or off", footer={PLAYING: 5}),
        Binding({"e": open_lessons}, [OPENING],
                word="learn", footer={OPENING: 1}, footer_label="E"),
        Binding({"h": play.hint, "\t": play.hint}, [PLAYING],
                play.controls.hint_label, "hint", "Hint: the coach's move, or the best known",
                footer={PLAYING: 4}),
        Binding({"g": play.play_out}, [PLAYING],
                "G", "solve", "Play the solution out, or the coach's step"),
        Binding({"z": play.undo}, [PLAYING],
                "Z", "undo", "Undo a move, or a stray new game or retry", footer={PLAYING: 3}),
        Binding({"y": play.redo}, [PLAYING],
                "Y", "redo", "Redo"),
        Binding({"b": play.retry}, [PLAYING, WON],
                "B", "retry", "Back to this board's start, as a retry", footer={WON: 1}),
        Binding({"n": play.new, **sizes}, [PLAYING, WON],
                "N, 2-9", "new", "New game; at that size. After a win, Space too",
                footer={PLAYING: 2, WON: 2}),
        Binding({" ": play.new}, [WON]),
        Binding({CONTINUE: play.take_offer}, [OPENING, PLAYING],
                "C", "continue", "Continue your last game, when it is offered"),
        *clock_keys(play),
        Binding({"v": open_review}, [WON],
                "V", "review", "Review the game, after a win", footer={WON: 3}),
        Binding({"v": partial(play.say, "V reviews the game after a win.")}, [PLAYING]),
        help_key(open_help, [OPENING, PLAYING, PAUSED, WON]),
        QUIT,

        # Nothing acts unseen in a window that is too small, but there are ways out.
        Binding({key: partial(play.new_if_it_fits, size) for key, size in SQUARES.items()},
                [Mode.CRAMPED]),
        Binding({"z": play.bring_back_if_it_fits}, [Mode.CRAMPED]),

        Binding({ANY_OTHER: play.begin}, [OPENING]),
        *stray_keys(play),
    ]  # fmt: skip


def sliding_keys(play: Play, click: Action) -> list[Binding]:
    controls = play.controls
    slides = {key: partial(play.slide, move) for key, move in controls.slides.items()}
    letters = " ".join(controls.layout.upper())
    pointer = "hover" if controls.hover else "click"
    slide_help = "Move the blank" if controls.invert else "Slide a tile into the blank (*)"
    return [
        Binding(slides, [PLAYING],
                f"Arrows, {letters}", "slide", slide_help,
                footer={PLAYING: 1}, footer_label=f"Arrows or {pointer}"),
        Binding({CLICK: click}, [PLAYING],
                pointer.title(), "slide", "Slide a tile, and those between it and the blank"),
    ]  # fmt: skip


def clock_keys(play: Play) -> list[Binding]:
    return [
        Binding({"p": play.toggle_pause}, [PLAYING, PAUSED],
                "P", "pause", "Pause"),
        Binding({"t": play.toggle_figures}, [PLAYING, WON],
                "T", "clock", "Hide or show the clock, count and any panel of times"),
    ]  # fmt: skip


def stray_keys(play: Play) -> list[Binding]:
    """The keys that have no meaning of their own."""

    def say(message: str) -> Action:
        return partial(play.say, message)

    other_layout = f"{words.WRONG_COMMAND} {words.LATIN_LAYOUT} Arrows work."
    return [
        Binding({ANY_OTHER: play.play_on}, [Mode.AUTOPLAY]),
        Binding({ANY_OTHER: say(words.WRONG_COMMAND)}, [PLAYING]),
        Binding({"escape": say(""), "other": say(""), NON_LATIN: say(other_layout)}, [PLAYING]),
        Binding({NON_LATIN: say(words.LATIN_LAYOUT)}, [PAUSED, WON]),
    ]
