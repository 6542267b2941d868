"""A game's review: first its stages, then the moves that lost ground.

Every move takes the board one move nearer the goal, or one further. The latter *loses
ground*, and costs two moves: itself, and one to make up for it.
A *position* is a count of moves made.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from puzzle.board import Board, Direction, boards_along
from puzzle.coach import method
from puzzle.practice.stages import Stage, split
from puzzle.solver.routes import Route
from puzzle.text import words

MOST_CELLS = 16  # beyond which a shortest solution is out of reach


class Review:
    """`route` looks a board up, and may know more each time. A shared game has no times."""

    def __init__(
        self,
        start: Board,
        moves: Sequence[Direction],
        times: Sequence[int] | None,
        route: Callable[[Board], Route | None],
    ) -> None:
        self.moves, self._route = moves, route
        self.times = None if times is None else [0, *times]  # the clock at each position
        self.boards = boards_along(start, moves)
        self.stages = split(self.boards)
        self.has_shortest = start.size.cells <= MOST_CELLS

    # Against the coach

    def duration(self, stage: Stage) -> int | None:
        return None if self.times is None else self.times[stage.last] - self.times[stage.first]

    def table(self, brief: bool = False) -> list[str]:
        """A line for each stage, in columns."""
        rows = []
        for stage in self.stages:
            row = [stage.name, f"{stage.length} move{' ' if stage.length == 1 else 's'}"]
            if not brief and (duration := self.duration(stage)) is not None:
                row += [words.time(duration, unit=True), words.pace(stage.length, duration)]
            rows.append(
                [*row, f"coach {stage.coach_length}" if stage.is_finished else "unfinished"]
            )
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return [
            "  ".join(
                [name.ljust(widths[0]), *map(str.rjust, figures, widths[1:]), end.ljust(widths[-1])]
            )
            for name, *figures, end in rows
        ]

    def remarks(self) -> list[str]:
        """What to practise, and the longest pause."""
        finished = [stage for stage in self.stages if stage.is_finished]
        remarks = [self._verdict(finished)] if finished else []
        if (times := self.times) and times[-1]:
            position = max(
                range(1, len(times)), key=lambda position: times[position] - times[position - 1]
            )
            pause = words.time(times[position] - times[position - 1], unit=True)
            remarks.append(f"Longest pause: {pause}, before move {position}.")
        return remarks

    def _verdict(self, stages: list[Stage]) -> str:
        worst = max(stages, key=lambda stage: stage.length - stage.coach_length)
        if (extra := worst.length - worst.coach_length) <= 0:
            return "No stage took more moves than the coach needs."
        cost = f"{words.plural(extra, 'move')} more than the coach"
        # A short solution spends moves early that pay off later, which is nothing to mend.
        lead = len(method.moves_of(method.steps(self.boards[0]))) - len(self.moves)
        if lead > 0 and self.boards[-1].solved:
            return f"{worst.name} took {cost}, but the whole game took {lead} fewer."
        return f"Practise {worst.name}: {cost}."

    # Against a shortest solution

    def route(self, position: int) -> Route | None:
        return self._route(self.boards[position]) if self.has_shortest else None

    def distance(self, position: int) -> int:
        """The moves to go. On a large board, the rows and columns between tiles and their homes."""
        if self.has_shortest:
            return route.length if (route := self.route(position)) else 0
        board = self.boards[position]
        width = board.width
        return sum(
            abs(cell // width - (tile - 1) // width) + abs(cell % width - (tile - 1) % width)
            for cell, tile in enumerate(board.tiles)
            if tile
        )

    def proven(self, *positions: int) -> bool:
        return all(route and route.proven for route in map(self.route, positions))

    def loses_ground(self, position: int) -> bool:
        """Whether the move from this position does, by the best routes known."""
        if position == len(self.moves):
            return False
        before, after = self.route(position), self.route(position + 1)
        return bool(before and after and after.length > before.length)

    def losses(self) -> list[int]:
        return list(filter(self.loses_ground, range(len(self.moves))))

    def describe_loss(self, position: int) -> str:
        board, route = self.boards[position], self.route(position)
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
        length = min(route.length, len(self.moves)) if self.boards[-1].solved else route.length
        doubt = "" if self.proven(*range(len(self.boards))) else " (not proven)"
        lost = words.plural(len(self.losses()), "move")
        return [words.shortest(length, route.proven), f"{lost} lost ground{doubt}"]
