"""The game screen: what each key does, and what the player is told."""

from __future__ import annotations

from collections.abc import Callable
from math import inf

from puzzle.board import Direction, SlidingPuzzle, opposite
from puzzle.game import Game
from puzzle.notation import format_time, plural
from puzzle.tui import Screen
from puzzle.tui.view import Frame, Phrase

# Each layout's letters for up, down, left and right.
LAYOUTS = {"udlr": "udlr", "wasd": "wsad", "hjkl": "kjhl"}


class Play(Screen):
    def __init__(
        self,
        given: Game | None,
        size: int,
        seed: int | None,
        deal: Callable[[int, int | None], Game],
        layout: str,
        invert: bool,
    ) -> None:
        self.opening = given is None
        self.game = given or Game(str(SlidingPuzzle(size)))
        self.first_seed, self.deal, self.layout, self.invert = seed, deal, layout, invert
        self.replaced: Game | None = None  # the game that Z brings back
        self.message = ""
        self.paused = self.helping = self.figures_hidden = False
        self.frame = Frame(0, 0, False)

        self.slides = {
            key: opposite(direction) if invert else direction
            for direction, letter in zip(Direction, LAYOUTS[layout], strict=True)
            for key in (letter, direction.name.lower())
        }

    def press(self, key: str) -> None:
        self.message = ""
        if key == "q":
            self.quit()
        elif self.opening:
            self.opening = False
            self.game = self.deal(self.game.size, self.first_seed)
        elif self.helping:
            self.helping = False
        elif self.paused and key not in ("p", "?"):
            pass
        elif key in self.slides:
            self.report_move(self.game.slide(self.slides[key]))
        elif key.startswith("click"):
            self.click(*map(int, key.split()[1:]))
        elif key in ACTIONS:
            ACTIONS[key](self)
        elif len(key) == 1:
            self.message = "Wrong command!"
        self.run_clock()

    def report_move(self, moved: bool) -> None:
        if moved:
            self.replaced = None
        else:
            self.message = "Invalid move!"

    def click(self, row: int, column: int) -> None:
        if (cell := self.frame.cell_at(row, column)) is not None:
            self.report_move(self.game.slide_cell(cell))

    def undo(self) -> None:
        if self.replaced:
            self.game, self.replaced = self.replaced, None
        elif not self.game.undo():
            self.message = "Nothing to undo."

    def redo(self) -> None:
        if not self.game.redo():
            self.message = "Nothing to redo."

    def retry(self) -> None:
        if self.game.started:
            self.replace(Game(self.game.start, self.game.seed))

    def new(self, size: int | None = None) -> None:
        self.replace(self.deal(size or self.game.size, None))

    def replace(self, game: Game) -> None:
        self.game.clock.stop()
        if not (self.replaced and self.replaced.started):  # two stray keys lose nothing either
            self.replaced = self.game
        self.game = game
        if self.replaced.started and not self.replaced.won:
            self.message = "Z brings the last game back."

    def pause(self) -> None:
        self.paused = not self.paused and not self.game.won

    def hide_figures(self) -> None:
        self.figures_hidden = not self.figures_hidden

    def help(self) -> None:
        self.helping = True

    def quit(self) -> None:
        self.done = True

    def run_clock(self) -> None:
        if self.game.started and not (self.game.won or self.paused or self.helping):
            self.game.clock.start()
        else:
            self.game.clock.stop()

    def tick(self) -> float:
        self.run_clock()
        clock = self.game.clock
        return inf if clock.since is None else 1 - clock.read() % 1000 / 1000

    def rest(self) -> None:
        self.game.clock.stop()

    def draw(self, frame: Frame) -> None:
        self.frame = frame
        if self.helping:
            return self.draw_help(frame)
        frame.board(self.game.tiles, hidden=self.paused)
        if self.opening:
            return frame.text([[("Press any key to scramble", "bold")]], ["Q quit"])
        keys = ["B retry"] if self.game.won else ["Arrows slide", "Z undo", "P pause"]
        frame.text([self.figures(), self.news()], [*keys, "N new", "? help", "Q quit"])

    def figures(self) -> list[Phrase]:
        game = self.game
        minutes, seconds = divmod(game.clock.read() // 1000, 60)
        figures = [(f"Moves {len(game.moves)}", "bold"), (f"{minutes}:{seconds:02}", "bold")]
        seed = [] if game.seed is None else [(f"Seed {game.seed}", "dim")]
        return seed if self.figures_hidden else figures + seed

    def news(self) -> list[Phrase]:
        """The message line. A win stays there, whatever keys follow it."""
        game = self.game
        if game.won:
            count, time = len(game.moves), game.clock.read()
            return [
                (f"Solved in {plural(count, 'move')}!", "bold"),
                (format_time(time) + ("s" if time < 59_995 else ""), "plain"),
                (f"{count * 1000 / time:.2f} tiles/s" if time else "- tiles/s", "plain"),
            ]
        return [("Paused. Press P to play on." if self.paused else self.message, "plain")]

    def draw_help(self, frame: Frame) -> None:
        letters = self.layout.upper()
        table = [
            (f"Arrows, {' '.join(letters)}", "Move the blank" if self.invert else "Slide a tile"),
            ("Click", "Slide a tile, and those between it and the blank"),
        ]
        brief = [f"Arrows/{letters}/click slide"]
        for keys, word, meaning, _ in COMMANDS:
            table.append((keys.upper(), meaning))
            brief.append(f"{keys.upper()} {word}")
        frame.page(table, brief, "Press any key to go back")


# The key, its name in a small window, its line in the help, and what it does.
COMMANDS: list[tuple[str, str, str, Callable[[Play], None]]] = [
    ("z", "undo", "Undo a move, or a stray N, 3, 4 or B", Play.undo),
    ("y", "redo", "Redo", Play.redo),
    ("b", "retry", "Back to this board's start, as a retry", Play.retry),
    ("n", "new", "New game", Play.new),
    ("3", "3x3", "New 3x3 game", lambda play: play.new(3)),
    ("4", "4x4", "New 4x4 game", lambda play: play.new(4)),
    ("p", "pause", "Pause", Play.pause),
    ("t", "clock", "Hide or show the clock and the count", Play.hide_figures),
    ("?", "help", "This help", Play.help),
    ("q", "quit", "Quit", Play.quit),
]
ACTIONS = {key: action for key, _, _, action in COMMANDS}
