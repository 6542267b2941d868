"""The coach's lines under the board."""

from puzzle.coach.advice import Level, advise
from puzzle.coach.method import Step
from puzzle.text import words
from puzzle.tui.play import Play
from puzzle.tui.view import NICE, USEFUL, VITAL, WIDE_WINDOW, Paragraph

MARKS = "The tile in (brackets) goes to the box, and faded tiles stay put."


def coaching(play: Play) -> list[Paragraph]:
    """The aim; the move, or how to ask for it; and a remark, or else the key to the marks."""
    coach = play.coach
    if coach.step is None:
        return [(VITAL, [(play.message or words.ALL_HOME, "plain")])]
    advice = advise(coach.step, coach.level, play.controls.invert)
    purpose, move = (advice.purpose, "plain"), (advice.move, "plain")
    paragraphs: list[Paragraph] = [(VITAL, [(advice.aim, "bold")])]
    if coach.level is Level.AIM_ONLY:
        offer = f"Find the way yourself. If you are stuck, {play.controls.hint_key} shows a move."
        paragraphs.append((NICE, [(offer, "plain")]))
    elif play.window.columns >= WIDE_WINDOW:
        paragraphs.append((VITAL, [purpose, move]))
    else:
        paragraphs += [(USEFUL, [purpose]), (VITAL, [move])]
    if remark := play.message or (coach.slip and f"{coach.slip} Z takes it back."):
        return [*paragraphs, (VITAL, [(remark, "plain")])]
    return [*paragraphs, (NICE, [(_legend(coach.step, coach.level), "dim")])]


def _legend(step: Step, level: Level) -> str:
    tile, *others = step.targets
    sentences = [f"The box is where {'they' if others else tile} must go."]
    if level is Level.SHOWN and len(step.blanks_way()) > 2:
        sentences.append("Dots mark the blank's way.")
    elif len(step.free) < step.start.size.cells:
        sentences.append("Faded tiles stay put.")
    return " ".join(sentences)
