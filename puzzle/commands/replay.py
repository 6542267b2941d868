"""`puzzle replay`: finds a stored game, and prints its review when there is no full screen."""

from contextlib import closing

from puzzle import SlidingPuzzle
from puzzle.commands import show_progress
from puzzle.flags import BadInput
from puzzle.game import Game
from puzzle.notation import format_moves, format_time, plural
from puzzle.records.store import Store
from puzzle.review import Review
from puzzle.solver.atlas import Atlas


def find(number: int | None) -> tuple[int, Game]:
    """The game with this ID, or else the latest that was solved, and its ID."""
    store = Store()
    with closing(store.database):
        game = store.latest(solved=True) if number is None else store.latest(id=number)
    if game:
        return store.id_of(game), game
    if number is None:
        raise LookupError("there is no solved game to replay yet; to play one, run: puzzle")
    raise BadInput(f"game {number} is missing or damaged; for the IDs, run: puzzle stats")


def print_review(number: int, game: Game) -> None:
    seed = "" if game.seed is None else f", seed {game.seed}"
    outcome = "solved in" if game.won else "unfinished after"
    length = f"{plural(len(game.moves), 'move')} and {format_time(game.clock.read(), unit=True)}"
    print(f"Game {number}{seed}: {outcome} {length}\n")
    SlidingPuzzle.from_text(game.start).PrintBoard()
    print(f"\nBoard: {game.start}\nMoves: {format_moves(game.moves)}", flush=True)

    review = Review(game, Atlas(show_progress))
    review.atlas.survey(review.boards)
    print(*reversed(review.totals()), sep="\n")
    for step in review.mistakes():
        print(f"  {review.describe_mistake(step)}")
