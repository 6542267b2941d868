"""A game in line mode: a printed board, and a prompt."""

import re
import sys
from collections.abc import Callable, Iterator

from puzzle.board import PLAIN, Blocked, Board, Direction, follow
from puzzle.coach.advice import METHOD, advise, why_blocked
from puzzle.coach.coach import Coach
from puzzle.game import Challenge, Game
from puzzle.practice.drill import Drill
from puzzle.practice.lessons import NOW_PRACTICE, Course
from puzzle.solver import Reporter
from puzzle.solver.solver import Solver
from puzzle.text import output, words
from puzzle.text.files import read_lines
from puzzle.text.notation import LONGEST_TEXT, inverted, is_non_latin, parse_moves
from puzzle.text.output import is_terminal

HINT_SECONDS = 1  # Nothing can be shown meanwhile, so it does not wait long for a proof.

HELP = """\
{goal}
U, D, L or R {moves} up, down, left or right. Several can share a line.
board: show the board. undo: take a move back. hint: the best move known.
coach: turn on or off the coach, who explains every step.
method: how to solve any board. quit, or Q: leave."""


def typed_lines() -> Iterator[str]:
    """Prompt for each, until the player quits. One from a pipe is echoed, as if it were typed."""
    lines = read_lines(sys.stdin.buffer)
    while True:
        print("Enter command: ", end="", flush=True)
        if (line := next(lines, None)) is None:
            print()
            return
        if not is_terminal(sys.stdin):
            echo = line[:40] + "..." if len(line) > LONGEST_TEXT else line
            print("".join(filter(str.isprintable, echo)))
        if _word(line) in ("q", "quit"):
            return
        yield line


def _word(line: str) -> str:
    return "" if len(line) > LONGEST_TEXT else line.replace("\ufeff", "").strip().lower()


class Dialogue:
    """A win does not end it."""

    help_text = HELP

    def __init__(
        self, game: Game, spoken: bool, invert: bool, coaching: bool, reporter: Reporter
    ) -> None:
        self.game = game
        self.spoken = spoken
        self.invert = invert
        self.coaching = coaching
        self.solver = Solver(reporter, HINT_SECONDS)
        self.coach = Coach(game)
        self.last_said: list[str] = []  # by the coach
        self.commands: dict[str, Callable[[], None]] = {
            "help": self.help,
            "?": self.help,
            "method": self.show_method,
            "board": self.show,
            "undo": self.undo,
            "hint": self.hint,
            "coach": self.toggle_coach,
        }

    def run(self, lines: Iterator[str]) -> None:
        print("I have generated a random puzzle for you to solve:")
        self.show_board()
        if self.game.challenge.seed is not None:
            print(f"Seed {self.game.challenge.seed}")
        if is_terminal(sys.stdin):
            self.say_what_to_type("coach, help or quit")
        self.show_advice()
        for line in lines:
            self.obey(line)
        print("Bye!")

    def say_what_to_type(self, commands: str) -> None:
        verb = "move the blank" if self.invert else "slide a tile"
        print(f"Type U, D, L or R to {verb}, or {commands}. Then press Enter.")
        if self.spoken:
            print(HELP)

    def obey(self, line: str) -> None:
        said = words_of(_word(line)) if self.spoken else ""
        if command := self.commands.get(_word(line)):
            command()
        elif question := WHERE.fullmatch(said):
            print(where(self.game.visible_board, question[1]))
        elif SLIDES.fullmatch(said):
            self.slide_tiles(said)
        else:
            self.move(line)

    def slide_tiles(self, line: str) -> None:
        try:
            self.make_moves(moves_of_tiles(self.game.visible_board, line))
        except NoSuchMove as reason:
            print(words.INVALID_MOVE, reason, sep="\n")

    def move(self, line: str) -> None:
        try:
            written = parse_moves(line)
            follow(self.game.board, written, self.invert)  # If one is blocked, none is made.
        except Blocked as error:
            print(words.INVALID_MOVE)
            if self.coaching or self.spoken:
                which = which_is_blocked(error.number, len(written)) if self.spoken else ""
                blocked = inverted(written, self.invert)[error.number - 1]
                print(which + why_blocked(blocked, self.invert))
            return
        except ValueError:
            print(words.WRONG_COMMAND)
            if any(map(is_non_latin, line)):
                print(words.LATIN_LAYOUT)
            return
        if written:
            self.make_moves(inverted(written, self.invert))
        elif line.strip("\ufeff").strip():  # It holds only punctuation.
            print(words.WRONG_COMMAND)

    def make_moves(self, moves: list[Direction]) -> None:
        slid = []
        for move in moves:
            slid.append(words.slide(self.game.visible_board, move))
            self.game.slide(move)
            if self.game.won and not self.game.challenge.is_game:
                break  # The rest of the line must not spill into the next case.
        self.report(", ".join(slid))

    def undo(self) -> None:
        before = self.game.visible_board
        if self.game.undo():
            undone = self.game.history[self.game.count].direction
            self.report("Undone: " + words.slide(before, undone.opposite))
        else:
            print(words.NOTHING_TO_UNDO)

    def report(self, change: str) -> None:
        if self.spoken:
            print(f"{change}. Blank in {place(self.game.board, self.game.board.blank)}.")
        else:
            self.show_board()
        if self.game.won:
            self.announce_win()
        else:
            self.show_advice()

    def announce_win(self) -> None:
        print(words.solved(self.game.count))
        if self.coaching:
            self.coach.catch_up()
            if self.coach.summary:
                print(*self.coach.summary)

    def show_board(self) -> None:
        print(self.board_text(self.game.visible_board))

    def board_text(self, board: Board) -> str:
        return output.spoken(board) if self.spoken else output.boxed(board)

    def show(self) -> None:
        self.show_board()
        self.last_said = []
        self.show_advice()

    def help(self) -> None:
        moves = "moves the blank" if self.invert else "slides a tile into the blank:"
        print(self.help_text.format(goal=words.GOAL, moves=moves))
        if self.spoken:
            print(HELP)

    def show_method(self) -> None:
        for name, rule in METHOD.items():
            print(f"{name}: {rule}")

    def hint(self) -> None:
        if self.game.is_done:
            print(words.ALL_HOME)
        elif self.coaching:
            self.show_advice(is_asked=True)
        else:
            board = self.game.board
            stage = self.game.challenge.stage
            self.solver.work_on(board, stage)
            route = self.solver.route(board, stage)
            assert route and route.move is not None
            print(words.hint(board, route.move, route.length, route.proven, self.invert))

    def toggle_coach(self) -> None:
        self.coaching = not self.coaching
        self.coach.pick_up()
        self.last_said = []
        if not self.coaching:
            print("The coach is off.")
        elif self.game.is_done:
            print(words.ALL_HOME)
        self.show_advice()

    def show_advice(self, is_asked: bool = False) -> None:
        if not self.coaching or (step := self.coach.catch_up()) is None:
            return
        self.coach.choose_level(is_asked)
        if self.coach.slip and self.coach.slip not in self.last_said:
            print(f"{self.coach.slip} Type undo to take it back.")
        advice = advise(step, self.coach.level, self.invert, self.spoken)
        for sentence in advice.aim, advice.purpose:
            if sentence and sentence not in self.last_said:  # A printed line stays in view.
                print(sentence)
        if advice.move:
            print(advice.move)
        self.last_said = [self.coach.slip, *advice]


HELP = """\
U, D, L or R {moves} up, down, left or right. Several can share a line.
board: show the board. undo: take a move back. hint: show a move, but the case will not count.
coach: give the aims, or stop. lesson: repeat the lesson. method: how to solve any board.
retry: back to this case's start. new: another case. skip: the next lesson. quit, or Q: leave."""


class LessonDialogue(Dialogue):
    help_text = HELP

    def __init__(self, course: Course, spoken: bool, invert: bool, reporter: Reporter) -> None:
        super().__init__(course.game, spoken, invert, coaching=True, reporter=reporter)
        self.course = course
        self.commands |= {
            "lesson": self.explain,
            "retry": self.retry,
            "new": self.new_case,
            "skip": self.next_lesson,
        }

    def run(self, lines: Iterator[str]) -> None:
        """Until the player quits, or the last lesson is over."""
        self.say_what_to_type("hint, help or quit")
        self.open_lesson()
        while not self.course.is_over and (line := next(lines, None)) is not None:
            self.obey(line)

    def explain(self) -> None:
        lesson = self.course.lesson
        print(f"\n{self.course.heading}: {lesson.title}. The goal:")
        print(self.board_text(lesson.picture))
        if not lesson.picture.solved:
            print("Plain tiles" + ", shown as dots," * (not self.spoken), "can go anywhere.")
        print(*lesson.sentences, sep="\n")

    def open_lesson(self) -> None:
        self.explain()
        self.begin_case()

    def begin_case(self) -> None:
        self.game = self.course.game
        self.coach = self.course.coach
        self.coaching = not self.course.lesson.is_exam
        print(f"\n{self.course.heading}. {self.course.case_name}:")
        self.show()
        if not self.coaching:
            print("Solve it by yourself. If you are stuck, coach gives the aim, and hint a move.")

    def new_case(self) -> None:
        self.course.new_case()
        self.begin_case()

    def retry(self) -> None:
        self.course.retry()
        self.begin_case()

    def next_lesson(self) -> None:
        self.course.go_on()
        if not self.course.is_over:
            self.open_lesson()

    def announce_win(self) -> None:
        self.course.mark()
        print(*self.course.verdict)
        if self.course.is_passed:
            self.next_lesson()
        else:
            self.new_case()

    def show_advice(self, is_asked: bool = False) -> None:
        did_count = self.course.case_counts
        super().show_advice(is_asked)
        if did_count and not self.course.case_counts:
            print(NOW_PRACTICE)

    def hint(self) -> None:
        if not self.coaching:
            self.coaching = True
            self.coach.pick_up()
        super().hint()


HELP = """\
U, D, L or R {moves} up, down, left or right. Several can share a line.
board: show the board. undo: take a move back. hint: the best move known for this stage.
coach: turn on or off the coach, who explains every step. method: how to solve any board.
retry: back to this case's start, or before any move, to the case that you last finished.
new: another case. quit, or Q: leave."""


class DrillDialogue(Dialogue):
    help_text = HELP

    def __init__(
        self, drill: Drill, spoken: bool, invert: bool, coaching: bool, reporter: Reporter
    ) -> None:
        super().__init__(drill.game, spoken, invert, coaching, reporter)
        self.drill = drill
        self.finished: Challenge | None = None  # most recently
        self.commands |= {"retry": self.retry, "new": self.new_case}

    def run(self, lines: Iterator[str]) -> None:
        self.say_what_to_type("hint, help or quit")
        self.begin_case()
        for line in lines:
            self.obey(line)
        print("Bye!")

    def begin_case(self) -> None:
        self.game = self.drill.game
        self.coach = Coach(self.game)
        print(f"\nSeed {self.game.challenge.seed}. {words.task(self.drill.stage, self.spoken)}")
        self.show()

    def new_case(self) -> None:
        self.drill.new_case()
        self.begin_case()

    def retry(self) -> None:
        if self.finished and not self.game.started:
            self.drill.attempt(self.finished)
        else:
            self.drill.attempt(self.game.challenge)
        self.begin_case()

    def announce_win(self) -> None:
        self.finished = self.game.challenge
        self.drill.mark()
        self.solver.work_on(self.game.start, self.drill.stage)
        print(self.drill.headline, *self.drill.yardsticks(self.solver), sep="\n")
        self.new_case()


HELP = "A tile's number, such as 7, slides that tile. where 7: its row and column."

WHERE = re.compile(r"where(?: is)?(?: the)?(?: ([0-9]+|blank))?")
SLIDE = re.compile(r"(?:slide )?([0-9]+)(?: (up|down|left|right|[udlr])\b)?")
SLIDES = re.compile(rf"{SLIDE.pattern}(?: {SLIDE.pattern})*")


class NoSuchMove(Exception):
    """A line names a tile that cannot slide. The message says why."""


def words_of(line: str) -> str:
    """Without the punctuation of a sentence, so that the coach's "Slide 7 left." can be typed."""
    return " ".join(re.sub("[,.?]", " ", line).split())


def place(board: Board, cell: int) -> str:
    row, column = divmod(cell, board.width)
    return f"row {row + 1}, column {column + 1}"


def where(board: Board, name: str | None) -> str:
    """Answer `where 7`. Without a tile, the question is about the blank."""
    if name is None or name in ("blank", "0"):
        return f"The blank is in {place(board, board.blank)}."
    if (cell := _cell_of(board, name)) is None:
        return _no_such_tile(name)
    return f"{name} is in {place(board, cell)}."


def moves_of_tiles(start: Board, line: str) -> list[Direction]:
    """The moves for a line that SLIDES matches, such as "7 8" or "7 left 8 left".

    A direction here is always the tile's, as in the coach's words, even with --invert.
    """
    slides = SLIDE.findall(line)
    moves = []
    board = start
    for number, (name, way) in enumerate(slides, 1):
        movers = {str(board.mover(move)): move for move in board.moves()}
        move = movers.get(name)
        if _cell_of(board, name) is None:
            reason = _no_such_tile(name)
        elif move is None:
            reason = f"{name} is not next to the blank. {where(start, name)} {where(start, None)}"
        elif not move.name.lower().startswith(way):
            reason = f"{name} can only go {move.name.lower()}."
        else:
            moves.append(move)
            board = board.slide(move)
            continue
        raise NoSuchMove(which_is_blocked(number, len(slides)) + reason)
    return moves


def which_is_blocked(number: int, count: int) -> str:
    """The words before the reason, so that a listener knows that the board has not changed."""
    return f"Move {number} of {count} is blocked, so none was made. " if count > 1 else ""


def _cell_of(board: Board, name: str) -> int | None:
    cells = {str(tile): cell for cell, tile in enumerate(board.tiles) if tile not in (0, PLAIN)}
    return cells.get(name)


def _no_such_tile(name: str) -> str:
    return f"No tile has the number {name[:20]}."
