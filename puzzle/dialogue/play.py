"""A game in line mode: a printed board, and a prompt."""

import sys
from collections.abc import Callable, Iterator

from puzzle.board import Blocked, Board, Direction, follow
from puzzle.coach.advice import METHOD, advise, why_blocked
from puzzle.coach.coach import Coach
from puzzle.dialogue import by_ear
from puzzle.game import Game
from puzzle.solver.reporter import Reporter
from puzzle.solver.solver import Solver
from puzzle.text import printing, words
from puzzle.text.files import read_lines
from puzzle.text.moves import inverted, is_non_latin, parse_moves
from puzzle.text.notation import LONGEST_TEXT
from puzzle.text.streams import is_terminal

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
            print(by_ear.HELP)

    def obey(self, line: str) -> None:
        said = by_ear.words_of(_word(line)) if self.spoken else ""
        if command := self.commands.get(_word(line)):
            command()
        elif question := by_ear.WHERE.fullmatch(said):
            print(by_ear.where(self.game.visible_board, question[1]))
        elif by_ear.SLIDES.fullmatch(said):
            self.slide_tiles(said)
        else:
            self.move(line)

    def slide_tiles(self, line: str) -> None:
        try:
            self.make_moves(by_ear.moves_of_tiles(self.game.visible_board, line))
        except by_ear.NoSuchMove as reason:
            print(words.INVALID_MOVE, reason, sep="\n")

    def move(self, line: str) -> None:
        try:
            written = parse_moves(line)
            follow(self.game.board, written, self.invert)  # If one is blocked, none is made.
        except Blocked as error:
            print(words.INVALID_MOVE)
            if self.coaching or self.spoken:
                which = by_ear.which_is_blocked(error.number, len(written)) if self.spoken else ""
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
            print(f"{change}. Blank in {by_ear.place(self.game.board, self.game.board.blank)}.")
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
        return printing.spoken(board) if self.spoken else printing.boxed(board)

    def show(self) -> None:
        self.show_board()
        self.last_said = []
        self.show_advice()

    def help(self) -> None:
        moves = "moves the blank" if self.invert else "slides a tile into the blank:"
        print(self.help_text.format(goal=words.GOAL, moves=moves))
        if self.spoken:
            print(by_ear.HELP)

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
