"""The driver: it seeds the generator, picks a front end and turns failures into exit codes."""

import os
import random
import sys
from argparse import Namespace

from puzzle import SlidingPuzzle, plain, tui
from puzzle.flags import BadInput, parse, read_board
from puzzle.game import Game
from puzzle.streams import is_terminal, prepare_streams, warn
from puzzle.tui.play import Play


def main() -> int:
    prepare_streams()
    try:
        try:
            return play(parse(sys.argv[1:]))
        finally:
            sys.stdout.flush()
    except BadInput as error:
        warn(error)
        return 2
    except KeyboardInterrupt:
        return 130
    except Exception as error:  # a player never sees a traceback
        # Python flushes stdout again on exit, and would complain of a closed pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            warn(str(error) or type(error).__name__)
        return 1


def deal(size: int, seed: int | None = None) -> Game:
    if seed is None:
        seed = random.randrange(1_000_000)  # short enough to read out to a friend
    puzzle = SlidingPuzzle(size)
    puzzle.scrambleBoard(random.Random(seed))
    return Game(str(puzzle), seed)


def full_screen() -> tui.Terminal | None:
    """The terminal, if there is one and it can run curses."""
    if is_terminal(sys.stdin) and is_terminal(sys.stdout):
        try:
            return tui.Terminal()
        except tui.Unavailable as reason:
            warn(f"using line mode, because {reason}")
    return None


def play(flags: Namespace) -> int:
    given = None if flags.board is None else Game(str(read_board(flags.board, flags.size)))
    size = flags.size or 3
    terminal = None if flags.plain else full_screen()
    if terminal is None:
        plain.play(given or deal(size, flags.seed))
        return 0

    screen = Play(given, size, flags.seed, deal, flags.keys, flags.invert)
    tui.run(terminal, screen)
    game = screen.game
    game.puzzle.PrintBoard()
    if game.seed is not None:
        print(f"puzzle --size {game.size} --seed {game.seed}")
    elif not screen.opening:
        print(f'puzzle --board "{game.start}"')
    print("Bye!")
    return 0
