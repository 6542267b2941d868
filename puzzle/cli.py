"""The driver: it seeds the generator, picks a front end and turns failures into exit codes."""

import os
import random
import sys
from argparse import Namespace

from puzzle import SlidingPuzzle, tui
from puzzle.flags import BadInput, parse, read_board
from puzzle.game import Game
from puzzle.streams import is_terminal, prepare_streams, warn
from puzzle.tui.play import Play


def main() -> int:
    prepare_streams()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or numpy starts threads that only spin
    try:
        try:
            command, flags = parse(sys.argv[1:])
            return {"play": play, "solve": solve, "stats": stats, "replay": replay}[command](flags)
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
    terminal = None if flags.plain else full_screen()
    if terminal is None:
        from puzzle import plain

        plain.play(given or deal(flags.size or 3, flags.seed))
        return 0

    screen = Play(flags, given, deal)
    try:
        tui.run(terminal, screen)
    finally:
        screen.session.store.database.close()
    if screen.session.notice:  # which came too late for the screen
        warn(screen.session.notice)
    game = screen.game
    game.puzzle.PrintBoard()
    if game.seed is not None:
        print(f"puzzle --size {game.size} --seed {game.seed}")
    elif not screen.opening:
        print(f'puzzle --board "{game.start}"')
    print("Bye!")
    return 0


def solve(flags: Namespace) -> int:
    from puzzle.commands import solve

    if flags.seed is not None:
        flags.board = deal(flags.size or 3, flags.seed).start
    return solve.run(flags)


def stats(flags: Namespace) -> int:
    from puzzle.commands import stats

    return stats.run(flags)


def replay(flags: Namespace) -> int:
    from puzzle.commands.replay import find, print_review
    from puzzle.solver.advisor import Advisor
    from puzzle.tui.replay import Replay

    number, game = find(flags.id)
    if terminal := full_screen():
        tui.run(terminal, Replay(game, Advisor()))
    else:
        print_review(number, game)
    return 0
