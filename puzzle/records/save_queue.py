"""What is not yet saved. It mostly waits for no time at all, or else until the store recovers."""

from puzzle.board import Board, Size
from puzzle.game import Game
from puzzle.records.stats import Times
from puzzle.records.store import Receipt, Store


class SaveQueue:
    """Games, and boards on which the player had help, in the order in which things happened.

    The order decides the ranking: help counts against a win that follows it, and not against one
    that came before.
    """

    def __init__(self) -> None:
        self.receipts: dict[Game, Receipt] = {}  # from each game's last load or save
        self.times: dict[Size, Times] = {}  # from each size's last reading or win
        self._waiting: list[Game | Board] = []
        self._helped: set[Board] = set()  # Each board needs to be noted only once.

    def add_help(self, start: Board) -> None:
        if start not in self._helped:
            self._helped.add(start)
            self._waiting.append(start)

    def add_game(self, game: Game) -> None:
        """Put it at the back, if it has changed. The file holds games, and no exercises."""
        receipt = self.receipts.get(game)
        has_changed = receipt.fingerprint != game.fingerprint if receipt else game.started
        if has_changed and game.challenge.is_game:
            if game in self._waiting:
                self._waiting.remove(game)
            self._waiting.append(game)

    def flush(self, store: Store) -> None:
        """After a StoreError, the item that failed and those behind it wait for the next try."""
        while self._waiting:
            item = self._waiting[0]
            if isinstance(item, Game):
                receipt = self.receipts[item] = store.save(item, self.receipts.get(item))
                if receipt.standing:
                    self.times[item.start.size] = receipt.standing.times
            else:
                store.note_help(item)
            del self._waiting[0]

    def games_with_unsaved_moves(self) -> list[Game]:
        games = [item for item in self._waiting if isinstance(item, Game)]
        return [game for game in games if self._has_unsaved_moves(game)]

    def _has_unsaved_moves(self, game: Game) -> bool:
        receipt = self.receipts.get(game)
        return receipt is None or receipt.fingerprint.edits != game.edits
