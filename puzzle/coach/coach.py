"""The coach, who follows a player through the method, and decides how much of it to show."""

from puzzle.board import Direction
from puzzle.coach import method
from puzzle.coach.advice import Level, describe_slip, sum_up
from puzzle.coach.method import RING, WALK, Step
from puzzle.game import Game

IDLE_MOVES = 6  # After so many moves that bring a step no nearer, the player is lost.


class Progress:
    """What a player has learnt, as a set of milestones.

    The set only grows, so two windows can merge theirs at any time. A topic is a `Step.topic`.
    The milestones' wording is stored, and so belongs to the file's format.
    """

    def __init__(self) -> None:
        self.milestones: set[str] = set()

    def knows(self, topic: str) -> bool:
        return f"{topic} known" in self.milestones

    def note_known(self, topic: str) -> None:
        self.milestones.add(f"{topic} known")

    def note_shown(self, topic: str) -> None:
        """A topic counts as known once it has been shown twice."""
        if f"{topic} shown" in self.milestones:
            self.note_known(topic)
        self.milestones.add(f"{topic} shown")

    def has_passed(self, lesson: int) -> bool:
        return f"lesson {lesson} passed" in self.milestones

    def note_passed(self, lesson: int) -> None:
        self.milestones.add(f"lesson {lesson} passed")

    def has_star(self, level: int, star: int) -> bool:
        return f"level {level} star {star}" in self.milestones

    def note_star(self, level: int, star: int) -> None:
        self.milestones.add(f"level {level} star {star}")

    def has_seen(self, one_off: str) -> bool:
        """Whether something that comes only once has come, such as "demonstration 3"."""
        return f"{one_off} seen" in self.milestones

    def note_seen(self, one_off: str) -> None:
        self.milestones.add(f"{one_off} seen")


class Coach:
    """The coach of one game. Before advice is given, call `catch_up` and then `choose_level`."""

    def __init__(
        self, game: Game, progress: Progress | None = None, is_testing: bool = False
    ) -> None:
        """Without a player's progress, the coach shows every move, but in a test none unasked."""
        self.game = game
        self.progress = progress
        self.is_testing = is_testing
        self.level = Level.SHOWN
        self.slip = ""  # the remark on a tile that has moved, but should have stayed put
        self.summary: list[str] = []  # of a win whose every move the coach has seen
        self.aims_shown: set[str] = set()  # the aims for which a move was shown

        self._moves: list[Direction] = []  # the game's moves, when the coach last looked
        # The step after each recent move, for undo. If empty, the board alone decides the step.
        self._trail: list[Step] = []
        self._aims_reached: dict[int, str] = {}  # by the number of the move that reached each
        self._has_missed_moves = False  # while the coach was off, or before a restart
        self._slip_number = 0  # the number of the move that `slip` is about
        self._levels: dict[str, Level] = {}  # of each occasion that has come up in this game
        self._fewest_left = 0  # the fewest moves that the present step has needed so far
        self._idle_moves = 0  # the moves since `_fewest_left` last fell

    @property
    def step(self) -> Step | None:
        """The step to advise, or None once the challenge is done."""
        return self._trail[-1] if self._trail else None

    @property
    def is_player_lost(self) -> bool:
        return self._idle_moves >= IDLE_MOVES

    def resume(self) -> None:
        """Forget the current step if moves were made while the coach was off."""
        if self.game.moves != self._moves:
            self._trail.clear()

    def catch_up(self) -> Step | None:
        """Follow the moves that were undone or made since the last call, and return the step."""
        moves = self.game.moves
        while self._moves != moves[: len(self._moves)]:
            self._go_back()
        if new_moves := moves[len(self._moves) :]:
            self.slip = ""
        for move in new_moves:
            self._go_on(move)
        if not self._trail and not self.game.is_done:
            game = self.game
            self._trail.append(method.first_step(game.visible_board, game.challenge.stage))
            self._count_afresh()
        return self.step

    def choose_level(self, is_asked: bool = False) -> None:
        """Decide how much to show. A shown move is recorded, so call this only to give advice."""
        if step := self.step:
            needs_move = self.is_player_lost or self._usual_level(step) is Level.SHOWN
            is_shown = is_asked or (needs_move and not self.is_testing)
            self.level = Level.SHOWN if is_shown else Level.AIM_ONLY
            if self.level is Level.SHOWN:
                self.aims_shown.add(step.aim)

    def _go_back(self) -> None:
        number = len(self._moves)
        self._moves.pop()
        del self._trail[-1:]
        self._aims_reached.pop(number, None)
        self.summary = []
        if number == self._slip_number:
            self.slip = ""
        self._count_afresh()

    def _go_on(self, move: Direction) -> None:
        turns_back = self._moves[-1:] == [move.opposite]
        self._moves.append(move)
        self.summary = []
        if (step := self.step) is None:
            self._has_missed_moves = True
            return
        self._count_skill(step)
        board = step.start.slide(move)
        if step.is_reached(board):
            self._aims_reached[len(self._moves)] = step.aim
        if self.game.challenge.is_met_by(board):
            self._trail.clear()
            if not self._has_missed_moves:
                self.summary = sum_up(self._aims_reached.values(), self.aims_shown)
            return
        self._look_for_slip(step, board.blank)
        following = method.step_after(step, move, self.game.challenge.stage)
        self._trail.append(following)
        if following.aim != step.aim or len(following.moves) < self._fewest_left:
            self._count_afresh()
        elif step.skill != RING or turns_back:  # The long way round the ring gets there too.
            self._idle_moves += 1

    def _look_for_slip(self, step: Step, emptied: int) -> None:
        """Note a tile that left its fixed cell and is still out. Only the first is reported."""
        tile = step.start.tiles[emptied]
        if emptied not in step.free and self.game.board.tiles[emptied] != tile and not self.slip:
            self.slip = describe_slip(tile, emptied)
            self._slip_number = len(self._moves)

    def _count_afresh(self) -> None:
        self._fewest_left = len(self.step.moves) if self.step else 0
        self._idle_moves = 0

    def _usual_level(self, step: Step) -> Level:
        is_known = self.progress is not None and self.progress.knows(step.topic)
        return self._levels.get(_occasion(step), Level.AIM_ONLY if is_known else Level.SHOWN)

    def _count_skill(self, step: Step) -> None:
        """Count a skill as shown at the first move in it, so that a stray E or N costs nothing."""
        if self.progress and _occasion(step) not in self._levels:
            self._levels[_occasion(step)] = self._usual_level(step)
            self.progress.note_shown(step.topic)


def _occasion(step: Step) -> str:
    """Name one occasion of a skill: a tile's walk, or a line's whole pair."""
    return step.aim if step.skill == WALK else f"{step.stage} {step.skill}"
