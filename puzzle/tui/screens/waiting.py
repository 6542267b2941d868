"""The games that wait: which game is offered, and what a key would give up.

Every answer here comes from `Session.waiting_game`, which asks the store, so neither a restart nor
another window can mislay a game.
"""

from puzzle.board import Board
from puzzle.game import Game
from puzzle.records.rows import kind_of
from puzzle.records.session import Session
from puzzle.text import words
from puzzle.tui.app import App


def describe(game: Game) -> str:
    return f"{'Daily ' if game.day else ''}{game.start.size}, {words.plural(game.count, 'move')}"


def game_to_continue(app: App) -> Game | None:
    """Return the game under way, or else the waiting game that was played last."""
    game = app.session.reload(app.games.game)
    if game.started and not game.won:
        return game
    return app.session.waiting_game({} if app.games.is_dealt else app.wanted)


def continue_game(app: App, game: Game) -> None:
    if (game := app.session.reload(game)) is not app.games.game:
        app.games.switch_to(game)
    app.play()


def offer_beside(session: Session, game: Game) -> tuple[Game | None, bool]:
    """Return the game to offer beside `game`, and whether a move would make the offer a DNF."""
    waiting = session.waiting_game(kind_of(game))
    if waiting is game:
        return None, False
    if waiting and session.is_at_stake(waiting):
        return waiting, True
    if not game.started:  # An earlier attempt at this very board is the likeliest to be wanted.
        waiting = session.waiting_game({"start": str(game.start)}) or waiting
        if game.day and not waiting:
            waiting = session.waiting_game({**kind_of(game), "daily": False})
    return waiting, False


def ask_for_help(
    app: App, start: Board, key: str, last_objection: str = "", passed_over: Game | None = None
) -> str:
    """Record that a key gives help on a board, and return "". Or return an objection to show.

    Help that would make a DNF needs a second press: `last_objection` is this function's answer to
    the previous key. `passed_over` is a game on another board that the key would make a DNF.
    """
    session = app.session
    attempt = session.ranked_attempt(start)
    lost = attempt if attempt and session.is_at_stake(attempt) else passed_over
    if lost:
        name = "this game" if lost is attempt else "your last game"
        label = app.settings.hint_key if key == "h" else key.upper()
        warning = f"Help would make {name} a DNF (did not finish). Press {label} again for help."
        if last_objection != warning or not app.is_drawn:
            return warning
    if not session.note_help(start):
        return "Help must wait until games can be saved."
    if lost:
        session.give_up(lost)
    return ""
