"""The coach's lines under the board."""

from puzzle.coach.advice import Advice, Level, advise
from puzzle.coach.method import Step
from puzzle.text import words
from puzzle.tui.drawing.frame import NICE, USEFUL, VITAL, WIDE_WINDOW, Paragraph, Window
from puzzle.tui.play import Play

MARKS = "The tile in (brackets) goes to the box, and faded tiles stay put."


def coaching(play: Play, how_to_ask: str) -> list[Paragraph]:
    """The aim; the move, or how to ask for one; and a remark, or else the key to the marks."""
    coach = play.coach
    if coach.step is None:
        return [(VITAL, [(play.message or words.ALL_HOME, "plain")])]
    advice = advise(coach.step, coach.level, play.controls.invert)
    remark = play.message or (coach.slip and f"{coach.slip} Z takes it back.")
    # In a small window, a remark may have to take the place of all but the move.
    paragraphs: list[Paragraph] = [(USEFUL if remark else VITAL, [(advice.aim, "bold")])]
    if coach.level is Level.AIM_ONLY:
        paragraphs.append((NICE, [(how_to_ask, "plain")]))
    else:
        paragraphs += shown_move(advice, play.window, NICE if remark else USEFUL)
    if remark:
        return [*paragraphs, (VITAL, [(remark, "plain")])]
    return [*paragraphs, (NICE, [(_legend(coach.step, coach.level), "dim")])]


def shown_move(advice: Advice, window: Window, need_of_purpose: int) -> list[Paragraph]:
    """What the move is for, and the move. They share a row in a wide window."""
    purpose, move = (advice.purpose, "plain"), (advice.move, "plain")
    if window.columns >= WIDE_WINDOW:
        return [(VITAL, [purpose, move])]
    return [(need_of_purpose, [purpose]), (VITAL, [move])]


def _legend(step: Step, level: Level) -> str:
    tile, *others = step.targets
    sentences = [f"The box is where {'they' if others else tile} must go."]
    if level is Level.SHOWN and len(step.blanks_way()) > 2:
        sentences.append("Dots mark the blank's way.")
    elif len(step.free) < step.start.size.cells:
        sentences.append("Faded tiles stay put.")
    return " ".join(sentences)
