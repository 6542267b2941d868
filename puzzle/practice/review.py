"""A game's review: first its stages, then the moves that lost ground.

Every move takes the board one move nearer the goal, or one further. The latter *loses
ground*, and costs two moves: itself, and one to make up for it.
A *position* is a count of moves made.
"""

from collections.abc import Callable
from itertools import pairwise

from puzzle.board import Board, boards_along
from puzzle.coach import method
from puzzle.game import Game
from puzzle.practice.splits import Split, splits_of
from puzzle.solver.routes import Route
from puzzle.text import words

MOST_CELLS_TO_SURVEY = 16  # Beyond this, a shortest solution is out of reach.


class Review:
    """`route` looks a board up, and may know more each time. A shared game is not timed."""

    def __init__(
        self, game: Game, route: Callable[[Board], Route | None], is_timed: bool = True
    ) -> None:
        self.moves = game.moves
        self.times = [0, *game.times] if is_timed else None  # the clock at each position
        self.boards = boards_along(game.start, game.moves)
        self.stages = splits_of(game)
        # The coach's whole way and a shortest one are fair measures only of a whole challenge.
        self.is_solved = game.challenge.is_game and game.is_done
        self.has_shortest = game.challenge.is_game and game.start.size.cells <= MOST_CELLS_TO_SURVEY
        self._route = route

    # Against the coach

    def table(self, brief: bool = False) -> list[str]:
        """A line for each stage, in columns. The figures are set flush right."""
        rows = [self._row(stage, brief) for stage in self.stages]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = []
        for name, *figures, coach in rows:
            aligned = map(str.rjust, figures, widths[1:])
            lines.append("  ".join([name.ljust(widths[0]), *aligned, coach.ljust(widths[-1])]))
        return lines

    def _row(self, stage: Split, brief: bool) -> list[str]:
        row = [stage.stage.name, "1 move " if stage.length == 1 else f"{stage.length} moves"]
        if self.times and not brief:
            row.append(words.time(stage.milliseconds, unit=True))
            row.append(words.pace(stage.length, stage.milliseconds))
        row.append(f"coach {stage.coach_length}" if stage.is_finished else "unfinished")
        return row

    def remarks(self) -> list[str]:
        """What to practise, and the longest pause."""
        remarks = []
        if finished := [stage for stage in self.stages if stage.is_finished]:
            remarks.append(self._verdict(finished))
        if self.times and self.times[-1]:
            pauses = [later - earlier for earlier, later in pairwise(self.times)]
            longest = max(pauses)
            move = pauses.index(longest) + 1
            remarks.append(f"Longest pause: {words.time(longest, unit=True)}, before move {move}.")
        return remarks

    def _verdict(self, stages: list[Split]) -> str:
        worst = max(stages, key=lambda stage: stage.length - stage.coach_length)
        if (extra := worst.length - worst.coach_length) <= 0:
            return "No stage took more moves than the coach needs."
        cost = f"{words.plural(extra, 'move')} more than the coach"
        # A short solution spends moves early that pay off later, which is nothing to mend.
        lead = len(method.moves_of(method.steps(self.boards[0]))) - len(self.moves)
        if lead > 0 and self.is_solved:
            return f"{worst.stage.name} took {cost}, but the whole game took {lead} fewer."
        return f"Practise {worst.stage.name}: {cost}."

    # Against a shortest solution

    def route(self, position: int) -> Route | None:
        return self._route(self.boards[position]) if self.has_shortest else None

    def distance(self, position: int) -> int:
        """The moves to go. On a large board, the rows and columns between tiles and their homes."""
        if self.has_shortest:
            return route.length if (route := self.route(position)) else 0
        board = self.boards[position]
        return sum(
            board.size.distance(cell, tile - 1) for cell, tile in enumerate(board.tiles) if tile
        )

    def proven(self, *positions: int) -> bool:
        return all(route and route.proven for route in map(self.route, positions))

    def loses_ground(self, position: int) -> bool:
        """Whether the move from this position does, by the best routes known."""
        if position == len(self.moves):
            return False
        before = self.route(position)
        after = self.route(position + 1)
        return bool(before and after and after.length > before.length)

    def losses(self) -> list[int]:
        return list(filter(self.loses_ground, range(len(self.moves))))

    def describe_loss(self, position: int) -> str:
        board = self.boards[position]
        route = self.route(position)
        verdict = "lost ground" if self.proven(position, position + 1) else "may have lost ground"
        advice = "It was solved."
        if route and route.move is not None:
            advice = f"Better: {words.slide(board, route.move)}."
        return (
            f"Move {position + 1} ({words.slide(board, self.moves[position])}) {verdict}. {advice}"
        )

    def totals(self) -> list[str]:
        """The shortest length and the moves that lost ground against it, once there is one."""
        if not (route := self.route(0)):
            return []
        length = min(route.length, len(self.moves)) if self.is_solved else route.length
        doubt = "" if self.proven(*range(len(self.boards))) else " (not proven)"
        lost = words.plural(len(self.losses()), "move")
        return [words.shortest(length, route.proven), f"{lost} lost ground{doubt}"]
