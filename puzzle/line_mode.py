"""Line mode: a printed board and a prompt, for screen readers, scripts and bare terminals.

`LineMode.run` is the one loop, and plays the games of any source (practice/source.py). A subclass
for each source adds its commands and its words. Nothing is stored.
"""

import re
import sys
from collections.abc import Callable, Iterator

from puzzle.board import PLAIN, Blocked, Board, Direction, follow
from puzzle.coach import method
from puzzle.coach.advice import METHOD, advise, why_blocked
from puzzle.game import Challenge, Game
from puzzle.practice.drill import Drill
from puzzle.practice.lessons import NOW_PRACTICE, Course
from puzzle.practice.source import Source
from puzzle.solver.solver import Solver, StderrReporter
from puzzle.text import output, words
from puzzle.text.files import read_lines
from puzzle.text.notation import LONGEST_TEXT, inverted, is_non_latin, parse_moves
from puzzle.text.output import is_terminal

HINT_SECONDS = 1  # The search blocks the prompt, so a hint soon gives up on a proof.

GAME_HELP = """\
{goal}
U, D, L or R {moves} up, down, left or right. Several can share a line.
board: show the board. undo: take a move back. hint: the best move known.
coach: turn on or off the coach, who explains every step.
method: how to solve any board. quit, or Q: leave."""

LESSON_HELP = """\
U, D, L or R {moves} up, down, left or right. Several can share a line.
board: show the board. undo: take a move back. hint: show a move, but the board will not count.
coach: give the aims, or stop. lesson: repeat the lesson. method: how to solve any board.
retry: back to this board's start. new: another board. skip: the next lesson. quit, or Q: leave."""

DRILL_HELP = """\
U, D, L or R {moves} up, down, left or right. Several can share a line.
board: show the board. undo: take a move back. hint: the best move known for this stage.
coach: turn on or off the coach, who explains every step. method: how to solve any board.
retry: back to this board's start, or before any move, to the board that you last finished.
new: another board. quit, or Q: leave."""

# With --spoken, a player who cannot see the board names tiles by their numbers.
SPOKEN_HELP = """\
A tile's number, such as 7, slides that tile. where 7: its row and column.
row 2, or column 1: the tiles there."""
LINE = r"(row|column) ?([0-9]{1,9})"
WHERE = r"where(?: is)?(?: the)?(?: ([0-9]+|blank))?"
SLIDE = r"(?:slide )?([0-9]+)(?: (up|down|left|right|[udlr])\b)?"


def typed_lines() -> Iterator[str]:
    """Prompt for lines until the player quits. A line from a pipe is echoed, as if typed."""
    lines = read_lines(sys.stdin.buffer)
    while True:
        print("Enter command: ", end="", flush=True)
        if (line := next(lines, None)) is None:
            print()
            return
        if not is_terminal(sys.stdin):
            echo = line[:40] + "..." if len(line) > LONGEST_TEXT else line
            print("".join(filter(str.isprintable, echo)))
        if _command_in(line) in ("q", "quit"):
            return
        yield line


def _command_in(line: str) -> str:
    return "" if len(line) > LONGEST_TEXT else line.replace("\ufeff", "").strip().lower()


class LineMode:
    help_text: str

    def __init__(self, source: Source, spoken: bool, invert: bool) -> None:
        self.source = source
        self.spoken = spoken
        self.invert = invert
        self.solver = Solver(StderrReporter(spoken), HINT_SECONDS)
        self.last_said: list[str] = []  # by the coach, who does not repeat what is still in view
        self.commands: dict[str, Callable[[], None]] = {
            "help": self.help,
            "?": self.help,
            "method": self.show_method,
            "board": self.show,
            "undo": self.undo,
            "hint": self.hint,
            "coach": self.toggle_coach,
        }

    @property
    def game(self) -> Game:
        return self.source.game

    def introduce(self) -> None:
        raise NotImplementedError

    def announce_win(self) -> None:
        raise NotImplementedError

    def run(self, lines: Iterator[str]) -> None:
        """Play until the lines or the source's games run out."""
        self.introduce()
        while not self.source.is_over and (line := next(lines, None)) is not None:
            command = _command_in(line)
            # Without its punctuation, the coach's "Slide 7 left." can be typed as it was heard.
            heard = " ".join(re.sub("[,.?]", " ", command).split()) if self.spoken else ""
            if command in self.commands:
                self.commands[command]()
            elif question := re.fullmatch(WHERE, heard):
                print(_where(self.game.visible_board, question[1]))
            elif question := re.fullmatch(LINE, heard):
                print(_read_out(self.game.visible_board, question[1], int(question[2])))
            elif re.fullmatch(f"{SLIDE}(?: {SLIDE})*", heard):
                self.slide_by_number(heard)
            else:
                self.slide_by_letter(line)

    # Moves. If any move of a line is blocked, none is made.

    def slide_by_number(self, line: str) -> None:
        try:
            moves = _moves_of_tiles(self.game.visible_board, line)
        except ValueError as reason:
            print(words.INVALID_MOVE, reason, sep="\n")
        else:
            self.make_moves(moves)

    def slide_by_letter(self, line: str) -> None:
        try:
            written = parse_moves(line)
            follow(self.game.board, written, self.invert)
        except Blocked as error:
            print(words.INVALID_MOVE)
            if self.source.shows_coach or self.spoken:
                which = _which_is_blocked(error.number, len(written)) if self.spoken else ""
                blocked = inverted(written, self.invert)[error.number - 1]
                print(which + why_blocked(blocked, self.invert))
            return
        except ValueError:
            self.refuse_command()
            if any(map(is_non_latin, line)):
                print(words.LATIN_LAYOUT)
            return
        if written:
            self.make_moves(inverted(written, self.invert))
        elif line.strip("\ufeff").strip():  # The line holds only punctuation.
            self.refuse_command()

    def refuse_command(self) -> None:
        print(words.WRONG_COMMAND + (" Type help for the commands." if self.spoken else ""))

    def make_moves(self, moves: list[Direction]) -> None:
        slid = []
        for move in moves:
            slid.append(words.slide(self.game.visible_board, move))
            self.game.slide(move)
            self.source.after_move()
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
            print(f"{change}. Blank in {_place(self.game.board, self.game.board.blank)}.")
        else:
            self.show_board(self.game.visible_board)
        if self.game.won:
            self.announce_win()
        else:
            self.show_advice()

    # Help

    def say_what_to_type(self, commands: str) -> None:
        verb = "move the blank" if self.invert else "slide a tile"
        print(f"Type U, D, L or R to {verb}, or {commands}. Then press Enter.")
        if self.spoken:
            print(SPOKEN_HELP)

    def help(self) -> None:
        moves = "moves the blank" if self.invert else "slides a tile into the blank:"
        print(self.help_text.format(goal=words.GOAL, moves=moves))
        if self.spoken:
            print(SPOKEN_HELP)

    def show_method(self) -> None:
        for name, rule in METHOD.items():
            print(f"{name}: {rule}")

    def show_board(self, board: Board) -> None:
        print(output.spoken(board) if self.spoken else output.boxed(board))

    def show(self) -> None:
        self.show_board(self.game.visible_board)
        self.last_said = []
        self.show_advice()

    def hint(self) -> None:
        self.source.before_hint()
        if self.game.is_done:
            print(words.ALL_HOME)
        elif self.source.shows_coach:
            self.show_advice(is_asked=True)
        else:
            board, stage = self.game.board, self.game.challenge.stage
            self.solver.work_on(board, stage)
            route = self.solver.route(board, stage)
            assert route and route.move is not None
            print(words.hint(board, route.move, route.length, route.proven, self.invert))

    def toggle_coach(self) -> None:
        self.source.toggle_coach()
        self.last_said = []
        if not self.source.shows_coach:
            print("The coach is off.")
        elif self.game.is_done:
            print(words.ALL_HOME)
        self.show_advice()

    def show_advice(self, is_asked: bool = False) -> None:
        coach = self.source.coach
        if not self.source.shows_coach or (step := coach.catch_up()) is None:
            return
        coach.choose_level(is_asked)
        if coach.slip and coach.slip not in self.last_said:
            print(f"{coach.slip} Type undo to take it back.")
        advice = advise(step, coach.level, self.invert, self.spoken)
        for sentence in advice.aim, advice.purpose:
            if sentence and sentence not in self.last_said:
                print(sentence)
        if advice.move:
            print(advice.move)
        self.last_said = [coach.slip, *advice]


class GameLines(LineMode):
    """A game, which goes on after a win."""

    help_text = GAME_HELP

    def __init__(self, games: Source, spoken: bool, invert: bool) -> None:
        super().__init__(games, spoken, invert)
        if spoken:  # Plain line mode keeps to its exact commands, which scripts rely on.
            self.commands |= {"retry": self.retry, "new": self.new_game}
            self.help_text += "\nretry: back to this board's start. new: another board."

    def introduce(self) -> None:
        self.show_deal()
        if is_terminal(sys.stdin):
            self.say_what_to_type("coach, help or quit")
        self.show_advice()

    def show_deal(self) -> None:
        print("I have generated a random puzzle for you to solve:")
        self.show_board(self.game.board)
        if self.game.challenge.seed is not None:
            print(f"Seed {self.game.challenge.seed}")

    def new_game(self) -> None:
        self.source.new_game()
        self.last_said = []
        self.show_deal()
        self.show_advice()

    def retry(self) -> None:
        self.source.retry()
        print("Back at the start:")
        self.show()

    def announce_win(self) -> None:
        print(words.solved(self.game.count))
        print(words.par(self.game.count, method.par(self.game.start)))
        if self.source.shows_coach:
            self.source.coach.catch_up()
            if self.source.coach.summary:
                print(*self.source.coach.summary)


class LessonLines(LineMode):
    """Each case follows the last at once."""

    source: Course
    help_text = LESSON_HELP

    def __init__(self, course: Course, spoken: bool, invert: bool) -> None:
        super().__init__(course, spoken, invert)
        self.commands |= {
            "lesson": self.explain,
            "retry": lambda: self.show_case_after(course.retry),
            "new": lambda: self.show_case_after(course.new_game),
            "skip": self.next_lesson,
        }

    def introduce(self) -> None:
        self.say_what_to_type("hint, help or quit")
        self.show_case_after(self.explain)

    def explain(self) -> None:
        lesson = self.source.lesson
        print(f"\n{self.source.heading}: {lesson.title}. The goal:")
        self.show_board(lesson.picture)
        if not lesson.picture.solved:
            dots = "" if self.spoken else ", shown as dots,"
            print(f"Plain tiles{dots} can go anywhere.")
        for number, trap in enumerate(lesson.trap_pictures, 1):
            print(f"Trap {number}:")
            self.show_board(trap)
        print(*lesson.sentences, sep="\n")

    def show_case_after(self, prepare: Callable[[], None]) -> None:
        prepare()
        print(f"\n{self.source.heading}. {self.source.case_name}:")
        self.show()
        if not self.source.shows_coach:
            print("Solve it by yourself. If you are stuck, coach gives the aim, and hint a move.")

    def next_lesson(self) -> None:
        self.source.next_lesson()
        if not self.source.is_over:
            self.show_case_after(self.explain)

    def announce_win(self) -> None:
        print(*self.source.verdict)
        if self.source.is_passed:
            self.next_lesson()
        else:
            self.show_case_after(self.source.new_game)

    def show_advice(self, is_asked: bool = False) -> None:
        case = self.source.game
        did_count = case.counts
        super().show_advice(is_asked)
        if did_count and not case.counts:
            print(NOW_PRACTICE)
        elif case.coach.is_testing and case.coach.is_player_lost and not is_asked:
            print("Lost? undo goes back, and hint shows a move.")


class DrillLines(LineMode):
    """Each case follows the last at once."""

    source: Drill
    help_text = DRILL_HELP

    def __init__(self, drill: Drill, spoken: bool, invert: bool) -> None:
        super().__init__(drill, spoken, invert)
        self.last_finished: Challenge | None = None
        self.commands |= {"retry": self.retry, "new": self.new_case}

    def introduce(self) -> None:
        self.say_what_to_type("hint, help or quit")
        self.show_case()

    def show_case(self) -> None:
        print(f"\nSeed {self.game.challenge.seed}. {words.task(self.source.stage, self.spoken)}")
        self.show()

    def new_case(self) -> None:
        self.source.new_game()
        self.show_case()

    def retry(self) -> None:
        if self.last_finished and not self.game.started:
            self.source.start(self.last_finished)
        else:
            self.source.retry()
        self.show_case()

    def announce_win(self) -> None:
        self.last_finished = self.game.challenge
        self.solver.work_on(self.game.start, self.source.stage)
        print(self.source.headline, *self.source.comparisons(self.solver), sep="\n")
        self.new_case()


def _place(board: Board, cell: int) -> str:
    row, column = divmod(cell, board.width)
    return f"row {row + 1}, column {column + 1}"


def _where(board: Board, name: str | None) -> str:
    """Answer `where 7`. Without a tile's name, the question is about the blank."""
    if name is None or name in ("blank", "0"):
        return f"The blank is in {_place(board, board.blank)}."
    if (cell := _cell_of(board, name)) is None:
        return _no_such_tile(name)
    return f"{name} is in {_place(board, cell)}."


def _read_out(board: Board, kind: str, number: int) -> str:
    """Answer `row 2` or `column 1`."""
    lines = board.rows if kind == "row" else list(zip(*board.rows, strict=True))
    if not 1 <= number <= len(lines):
        return f"The {kind}s are 1 to {len(lines)}."
    return f"{kind.title()} {number}: {output.spoken_tiles(lines[number - 1])}."


def _moves_of_tiles(start: Board, line: str) -> list[Direction]:
    """Read a line such as "7 8" or "7 left 8 left". A ValueError says why a tile cannot slide.

    A direction here is always the tile's, as in the coach's words, even with --invert.
    """
    slides = re.findall(SLIDE, line)
    moves = []
    board = start
    for number, (name, way) in enumerate(slides, 1):
        move = {str(board.mover(move)): move for move in board.moves()}.get(name)
        if _cell_of(board, name) is None:
            reason = _no_such_tile(name)
        elif move is None:
            reason = f"{name} is not next to the blank. {_where(start, name)} {_where(start, None)}"
        elif not move.name.lower().startswith(way):
            reason = f"{name} can only go {move.name.lower()}."
        else:
            moves.append(move)
            board = board.slide(move)
            continue
        raise ValueError(_which_is_blocked(number, len(slides)) + reason)
    return moves


def _which_is_blocked(number: int, count: int) -> str:
    """Tell a listener, who cannot see the board, that the earlier moves were not made either."""
    return f"Move {number} of {count} is blocked, so none was made. " if count > 1 else ""


def _cell_of(board: Board, name: str) -> int | None:
    cells = {str(tile): cell for cell, tile in enumerate(board.tiles) if tile not in (0, PLAIN)}
    return cells.get(name)


def _no_such_tile(name: str) -> str:
    return f"No tile has the number {name[:20]}."
