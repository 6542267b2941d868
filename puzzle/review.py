"""Where a game lost ground.

Every move takes the board one step nearer the goal, or one step further. The latter
is a *mistake*, and costs two moves: itself, and one to make up for it.
"""

from itertools import accumulate

from puzzle import words
from puzzle.board import slid
from puzzle.game import Game
from puzzle.solver.atlas import Atlas, Route


class Review:
    """Reads an atlas that may still be filling in. A *step* is a count of moves made."""

    def __init__(self, game: Game, atlas: Atlas) -> None:
        self.game, self.atlas = game, atlas
        self.boards = list(accumulate(game.moves, slid, initial=game.first_tiles))

    def route(self, step: int) -> Route | None:
        return self.atlas.routes.get(self.boards[step])

    def proven(self, *steps: int) -> bool:
        return all(route and route.proven for route in map(self.route, steps))

    def is_mistake(self, step: int) -> bool:
        """Whether the move from this step lost ground, by the best routes known."""
        if step == len(self.game.moves):
            return False
        before, after = self.route(step), self.route(step + 1)
        return bool(before and after and after.length > before.length)

    def mistakes(self) -> list[int]:
        return list(filter(self.is_mistake, range(len(self.game.moves))))

    def describe_mistake(self, step: int) -> str:
        tiles, proven = self.boards[step], self.proven(step, step + 1)
        played, better = self.game.moves[step], self.atlas.routes[tiles].move
        verdict = "lost ground" if proven else "may have lost ground (not proven)"
        advice = "It was solved." if better is None else f"Better: {words.slide(tiles, better)}."
        return f"Move {step + 1} ({words.slide(tiles, played)}) {verdict}. {advice}"

    def totals(self) -> list[str]:
        """The number of mistakes, and the shortest length once there is one."""
        doubt = "" if self.proven(*range(len(self.boards))) else " (not proven)"
        totals = [f"Mistakes: {len(self.mistakes())}{doubt}"]
        if route := self.route(0):
            totals.append(words.shortest(route, self.game))
        return totals
