"""`puzzle replay`: reviews a stored or a shared game, on the full screen or as a page."""

from argparse import Namespace

from puzzle.board import Blocked, Board, Size, follow, usual_goal
from puzzle.cli import BadInput, blaming_input
from puzzle.cli.flags import Parser, choose_terminal, number, read_board, sizes_to_try
from puzzle.coach import method
from puzzle.game import Challenge, Game
from puzzle.practice.review import Review
from puzzle.records.store import Store, use_store
from puzzle.solver.solver import Solver, StderrReporter
from puzzle.text import output, words
from puzzle.text.answers import read_answer
from puzzle.text.notation import format_moves, inverted
from puzzle.tui.screens.game import open_game
from puzzle.tui.screens.review import ReviewScreen

MOST_CELLS_FOR_SHORTEST = 16  # Beyond this, a proof for a whole game is out of reach.

ABOUT = "Review a game stage by stage, and see what to practise."

EXAMPLES = """\
examples:
  puzzle replay                   the latest game that you solved
  puzzle replay 12 --plain        game 12 as text, with the command that shares it
  puzzle replay --moves R2DL2U3   a solution from a friend, or from slidysim
"""


def parser() -> Parser:
    parser = Parser("puzzle replay [ID] [options]", ABOUT, EXAMPLES)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("id", nargs="?", type=number, metavar="ID", help="from puzzle stats")
    source.add_argument("--moves", metavar="MOVES", help="review these moves, and store nothing")
    parser.add_argument("--board", help="where the moves start (default: they end at the goal)")
    parser.add_size("the size for the moves (default: the smallest square)")
    parser.add_controls()
    return parser


def run(flags: Namespace) -> int:
    title, game = _chosen_game(flags)
    if terminal := choose_terminal(flags):
        with terminal:
            app = open_game(terminal)
            app.open(ReviewScreen(app, game))
            app.run()
    else:
        _print_review(title, game, flags.spoken, flags.invert)
    return 0


def _chosen_game(flags: Namespace) -> tuple[str, Game]:
    """The title and the game that the flags name."""
    if flags.moves is not None:
        with blaming_input():
            return "Shared game", _shared(flags)
    if flags.board is not None or flags.size:
        raise BadInput("--board and --size say where --moves start, and need that flag")
    return _stored(flags.id)


def _stored(wanted: int | None) -> tuple[str, Game]:
    """Return the title and the game with this ID, or without an ID, the latest solved game."""
    columns = {"solved": 1} if wanted is None else {"id": wanted}

    def load(store: Store) -> tuple[str, Game] | None:
        if (game := store.latest_game(**columns)) is None:
            return None
        seed = "" if game.challenge.seed is None else f", seed {game.challenge.seed}"
        return f"Game {store.receipts[game].row.id}{seed}", game

    if found := use_store(load):
        return found
    if wanted is None:
        raise LookupError("there is no solved game to replay yet; to play one, run: puzzle")
    raise BadInput(f"game {wanted} is missing or damaged; for the IDs, run: puzzle stats")


def _shared(flags: Namespace) -> Game:
    if flags.board is None:
        start = _start_of(flags.moves, flags.size, flags.invert)
    else:
        start = read_board(flags.board, flags.size)
    moves = read_answer(flags.moves, start, flags.invert)
    if not moves and flags.board is None:
        raise BadInput("--moves holds no move")
    follow(start, moves, flags.invert)  # This raises Blocked, which names the move.
    game = Game(Challenge(start), now=lambda: 0)  # A shared game has no times.
    for move in inverted(moves, flags.invert):
        game.slide(move)
    return game


def _start_of(answer: str, size: Size | None, invert: bool) -> Board:
    """Undo the moves from the goal. Without a size, use the smallest square that holds them."""
    for shape in sizes_to_try(size):
        try:
            moves = read_answer(answer, usual_goal(shape), invert, backwards=True)
            return follow(usual_goal(shape), reversed(moves), not invert)
        except Blocked as error:
            blocked = Blocked(len(moves) - error.number + 1, moves[-error.number])
            where = size or f"any square up to {shape}"
            fault = f"{blocked} These moves cannot end at the goal on {where}."
        except ValueError as error:
            fault = str(error)
    raise BadInput(fault)


def _print_review(title: str, game: Game, spoken: bool, invert: bool) -> None:
    length = words.plural(game.count, "move")
    if milliseconds := game.clock.read():
        length += f" and {words.time(milliseconds, unit=True)}"
    print(f"{title}: {'solved in' if game.won else 'unfinished after'} {length}\n")
    if spoken:
        print(output.spoken(game.start))
    else:
        output.print_board(game.start)
    moves = format_moves(inverted(game.moves, invert))
    print(f"\nBoard: {game.start}\nMoves: {moves}\n", flush=True)

    review = Review(game, Solver(StderrReporter(spoken)))
    if review.splits:
        _print_stages(review, spoken)
    if game.won:
        print(words.par(game.count, method.par(game.start)))
    if game.start.size.cells <= MOST_CELLS_FOR_SHORTEST:
        _print_shortest(game, review)
    print(f"\nTo show this game to a friend:\n{words.replay_command(game.start, game.moves)}")


def _print_stages(review: Review, spoken: bool) -> None:
    review.complete()
    print("Each stage by itself, from the board that you had reached:")
    for row in review.table():
        if spoken:
            name, *figures = filter(None, map(str.strip, row))
            print(f"{words.stage_label(name, spoken)}: {', '.join(figures)}.")
        else:
            print("  ".join(row).rstrip())
    for remark in filter(None, [review.longest_pause(), review.advice()]):
        print(remark)
    if weakness := review.weakness:
        print(words.drill_command(weakness.stage))
        if not weakness.stage.is_in_coachs_order:
            print("That has the coach's order of lines. B in the full-screen review has yours.")
    print(flush=True)


def _print_shortest(game: Game, review: Review) -> None:
    """Print the length of the whole game's shortest solution."""
    review.solver.work_on(game.start)
    route = review.solver.route(game.start)
    assert route
    length = min(route.length, game.count) if game.is_done else route.length
    print(words.shortest(length, route.proven))
    if length < route.length:
        print(words.beats_solver(route.length))
