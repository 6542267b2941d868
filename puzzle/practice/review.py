"""A game's stages, each against the coach and the shortest, and which stage to practise."""

from itertools import pairwise

from puzzle.board import boards_along
from puzzle.game import Game
from puzzle.practice.splits import Split, splits_of
from puzzle.practice.weakness import (
    CLEAR_IN_ONE_GAME,
    NONE_STANDS_OUT,
    Loss,
    losses_of,
    weakness_in,
)
from puzzle.solver.solver import Solver
from puzzle.solver.stage_search import has_shortest
from puzzle.text import words


class Review:
    """One game's review. The shortest ways fill in as the solver answers."""

    def __init__(self, game: Game, solver: Solver) -> None:
        self.solver = solver
        # This is the clock at each position. In a shared game, it stands still.
        self.times = [0, *game.times] if any(game.times) else None
        self.boards = boards_along(game.start, game.moves)
        self.splits = splits_of(game)
        self.with_shortest = [
            split for split in self.splits if split.is_finished and has_shortest(split.stage)
        ]
        self.losses = losses_of(self.splits)
        self.weakness = weakness_in([self.losses], CLEAR_IN_ONE_GAME)

    # The stages

    def shortest(self, split: Split) -> int | None:
        route = self.solver.route(split.start, split.stage)
        return route.length if route and route.proven else None

    def complete(self) -> None:
        """Wait until the solver has the shortest way through each stage."""
        for split in self.with_shortest:
            self.solver.work_on(split.start, split.stage)

    def table(self) -> list[list[str]]:
        """A row for each stage. The cells are padded to make columns, with figures flush right."""
        rows = [self._row(loss) for loss in self.losses]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return [
            [
                cell.ljust(width) if cell[:1].isalpha() else cell.rjust(width)
                for cell, width in zip(row, widths, strict=True)
            ]
            for row in rows
        ]

    def _row(self, loss: Loss) -> list[str]:
        split = loss.split
        row = [split.stage.name, "1 move " if split.length == 1 else f"{split.length} moves"]
        if self.times:
            row.append(words.time(split.milliseconds, unit=True))
            amount = words.time(abs(loss.total), unit=True)
            outcome = f"{amount} gained" if loss.total < 0 else f"{amount} lost  "
            row.append(outcome if split.is_finished else "")
            row.append(words.pace(split.length, split.milliseconds))
        row.append(f"coach {split.coach_length}" if split.is_finished else "unfinished")
        if split not in self.with_shortest:
            return [*row, ""]
        shortest = self.shortest(split)
        return [*row, f"shortest {'..' if shortest is None else shortest:<2}"]

    # What to practise

    def is_weakest(self, split: Split) -> bool:
        return self.weakness is not None and self.weakness.stage == split.stage

    def advice(self) -> str:
        if self.weakness is None:
            return NONE_STANDS_OUT
        stage, lost, cause = self.weakness
        if self.times is None:
            return f"Practise {stage.name}: it took {cause}."
        return f"Practise {stage.name}: it lost {words.time(lost, unit=True)}, mostly to {cause}."

    def longest_pause(self) -> str:
        if self.times is None:
            return ""
        pauses = [later - earlier for earlier, later in pairwise(self.times)]
        longest = max(pauses)
        move = pauses.index(longest) + 1
        return f"Longest pause: {words.time(longest, unit=True)}, before move {move}."
