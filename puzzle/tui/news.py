"""What the lines under the board say, as phrases for the view."""

from puzzle import words
from puzzle.board import opposite
from puzzle.game import UNRANKED, Game
from puzzle.notation import format_time, plural
from puzzle.records.stats import Standing, averages, pace
from puzzle.solver.advisor import Advisor
from puzzle.tui.view import Phrase


def clock(game: Game) -> str:
    minutes, seconds = divmod(game.clock.read() // 1000, 60)
    return f"{minutes}:{seconds:02}"


def figures(game: Game, hidden: bool) -> list[Phrase]:
    seed = [] if game.seed is None else [(f"Seed {game.seed}", "dim")]
    return seed if hidden else [(f"Moves {len(game.moves)}", "bold"), (clock(game), "bold"), *seed]


def offer(game: Game) -> list[Phrase]:
    what = f"{game.size}x{game.size}, {plural(len(game.moves), 'move')}, {clock(game)}"
    return [("C to continue", "bold"), (what, "plain")]


def waiting(advisor: Advisor, size: int) -> list[Phrase]:
    """Why the solver has no answer yet."""
    if advisor.failure:
        return [(f"The solver failed: {advisor.failure}", "plain")]
    if size == 4 and advisor.built < 1:
        return [(text, "plain") for text in words.building(advisor.built)]
    return [("Thinking...", "dim")]


def hint(game: Game, advisor: Advisor, invert: bool) -> list[Phrase]:
    route = advisor.atlas.routes.get(game.tiles)
    if not route:
        return waiting(advisor, game.size)
    if route.move is None:
        return [("Every tile is in its place.", "plain")]
    text = f"Hint: slide {words.slide(game.tiles, route.move)}. {words.to_go(route)}"
    return [(f"{text} Press {opposite(route.move).name.title()}." if invert else text, "plain")]


def win(game: Game, advisor: Advisor) -> list[Phrase]:
    count, time = len(game.moves), game.clock.read()
    speed, route = pace(count, time), advisor.atlas.routes.get(game.first_tiles)
    return [
        (f"Solved in {plural(count, 'move')}!", "bold"),
        (format_time(time, unit=True), "plain"),
        (f"{speed:.2f} tiles/s" if speed else "- tiles/s", "plain"),
        *([(words.shortest(route, game), "plain")] if route else waiting(advisor, game.size)),
    ]


def standing(game: Game, record: Standing | None) -> list[Phrase]:
    if game.unranked is not None:
        return [(f"Not ranked: {UNRANKED.get(game.unranked, 'no reason is stored')}.", "plain")]
    if record is None:
        return [("Not ranked until it is saved.", "plain")]
    if record.best is None or game.clock.read() < record.best:
        phrases = [("New personal best!", "bold")]
    else:
        phrases = [(f"Best {format_time(record.best)}", "plain")]
    for count in (5, 12):
        means = averages(record.recent, count)
        phrases.append((f"ao{count} {format_time(means[-1]) if means else '-'}", "plain"))
    return phrases
