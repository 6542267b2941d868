"""The game screen: what each key does, and what happens as time passes."""

from __future__ import annotations

import time
from argparse import Namespace
from collections.abc import Callable
from math import inf

from puzzle.board import Direction, SlidingPuzzle, opposite
from puzzle.game import Game
from puzzle.session import Session
from puzzle.solver.advisor import Advisor
from puzzle.tui import Screen, news
from puzzle.tui.view import Frame

# Each layout's letters for up, down, left and right.
LAYOUTS = {"udlr": "udlr", "wasd": "wsad", "hjkl": "kjhl"}

POLL_SECONDS = 0.015  # between looks at a busy solver
NOTICE_SECONDS = 8
# Between the moves of G. It lingers over an unproven move, which may yet be bettered.
STEP_SECONDS, UNPROVEN_STEP_SECONDS = 0.25, 0.75


class Play(Screen):
    def __init__(
        self, flags: Namespace, given: Game | None, deal: Callable[[int, int | None], Game]
    ) -> None:
        self.flags, self.deal = flags, deal
        self.session = Session(given or Game(str(SlidingPuzzle(flags.size or 3))))
        self.advisor = Advisor()
        self.opening = given is None
        self.looked = False  # for a game to continue
        self.paused = self.helping = self.figures_hidden = self.hinting = False
        self.last_step: float | None = None  # when G last moved, while it is playing
        self.message = self.notice = ""
        self.notice_ends = 0.0
        self.frame = Frame(0, 0, False)
        self.following: Screen | None = self
        self.slides = {
            key: opposite(direction) if flags.invert else direction
            for direction, letter in zip(Direction, LAYOUTS[flags.keys], strict=True)
            for key in (letter, direction.name.lower())
        }

    @property
    def game(self) -> Game:
        return self.session.game

    # Keys

    def press(self, key: str) -> Screen | None:
        self.message, self.hinting, self.following = "", False, self
        if key == "q":
            self.quit()
        elif self.helping or self.last_step is not None:  # any key ends these
            self.helping, self.last_step = False, None
        elif self.paused and key not in ("p", "?"):
            pass
        elif key == "c" and (offered := self.session.offered):
            self.session.offer(start=offered.start)  # afresh: another window may have played on
            self.session.switch_to(self.session.offered or offered)
            self.opening = False
        elif self.opening:
            self.replace(self.deal(self.game.size, self.flags.seed))
            self.opening = False
        elif key in self.slides:
            self.report_move(self.game.slide(self.slides[key]))
        elif key.startswith("click"):
            self.click(*map(int, key.split()[1:]))
        elif key in ACTIONS:
            ACTIONS[key](self)
        elif len(key) == 1:
            self.message = "Wrong command!"
        self.run_clock()
        return self.following

    def report_move(self, moved: bool) -> None:
        if moved:
            self.session.settle()
        else:
            self.message = "Invalid move!"

    def click(self, row: int, column: int) -> None:
        if (cell := self.frame.cell_at(row, column)) is not None:
            self.report_move(self.game.slide_cell(cell))

    def undo(self) -> None:
        if self.session.replaced:
            self.session.switch_to(self.session.replaced)
        elif not self.game.undo():
            self.message = "Nothing to undo."

    def redo(self) -> None:
        if not self.game.redo():
            self.message = "Nothing to redo."

    def retry(self) -> None:
        if self.game.started:
            self.replace(self.game.retry())

    def new(self, size: int | None = None) -> None:
        self.replace(self.deal(size or self.game.size, None))

    def replace(self, game: Game) -> None:
        self.session.replace(game)
        if (old := self.session.replaced) and old.started and not old.won:
            self.message = "Z brings the last game back."

    def pause(self) -> None:
        self.paused = not self.paused and not self.game.won

    def hide_figures(self) -> None:
        self.figures_hidden = not self.figures_hidden

    def hint(self) -> None:
        if not self.game.won:
            self.session.note_help()
            self.hinting = True

    def play_out(self) -> None:
        self.hint()
        if not self.game.puzzle.isBoardSolved():
            self.last_step = time.monotonic()

    def review(self) -> None:
        from puzzle.tui.replay import Replay

        if self.game.won:
            self.session.save()  # the win may have come in the same burst of keys
            self.following = Replay(self.game, self.advisor, back=self)
        else:
            self.message = "V reviews the game after a win."

    def help(self) -> None:
        self.helping = True

    def quit(self) -> None:
        self.following = None

    # Time

    def tick(self) -> float:
        """Runs between the keys and their frame, so what is on screen is always saved."""
        game = self.game
        if not self.looked:
            self.look_for_unfinished()
        self.play_on()
        self.run_clock()
        self.session.save()
        if self.session.notice:
            self.notice, self.session.notice = self.session.notice, ""
            self.notice_ends = time.monotonic() + NOTICE_SECONDS
        wanted = [game.tiles] if self.hinting else []
        self.advisor.study([game.first_tiles] if game.won else wanted)
        if self.advisor.busy or self.last_step is not None:
            return POLL_SECONDS
        return inf if game.clock.since is None else 1 - game.clock.read() % 1000 / 1000

    def look_for_unfinished(self) -> None:
        size = self.flags.size if self.flags.seed is None else self.game.size
        start = None if self.opening else self.game.start
        self.session.offer(size=size, seed=self.flags.seed, start=start)
        self.looked = True

    def play_on(self) -> None:
        """Make G's next move, if it is known and due."""
        if self.last_step is None:
            return
        route, now = self.advisor.atlas.routes.get(self.game.tiles), time.monotonic()
        if not route or route.move is None:
            self.last_step = None if self.advisor.failure else now
        elif now - self.last_step >= (STEP_SECONDS if route.proven else UNPROVEN_STEP_SECONDS):
            self.report_move(self.game.slide(route.move))
            self.last_step = None if self.game.won else now

    def run_clock(self) -> None:
        if self.game.started and not (self.game.won or self.paused or self.helping):
            self.game.clock.start()
        else:
            self.game.clock.stop()

    def rest(self) -> None:
        self.session.rest()

    # Drawing

    def draw(self, frame: Frame) -> None:
        self.frame, game = frame, self.game
        if self.helping:
            return self.draw_help(frame)
        route = self.advisor.atlas.routes.get(game.tiles) if self.hinting else None
        frame.board(game.tiles, route.move if route else None, hidden=self.paused)
        top = news.figures(game, self.figures_hidden)
        hint_key = "Tab hint" if "h" in self.slides else "H hint"
        keys = ["Arrows slide", "P pause", "N new", "Z undo", hint_key]  # the first go if narrow
        extra = news.offer(self.session.offered) if self.session.offered else []
        if self.opening:
            top, message, keys = [("Press any key to scramble", "bold")], [], []
        elif game.won:  # which stays, whatever keys follow it
            message = news.win(game, self.advisor)
            extra = news.standing(game, self.session.standings.get(game))
            keys = ["B retry", "N new", "V review"]
        elif self.hinting:
            message = news.hint(game, self.advisor, self.flags.invert)
        else:
            message = [("Paused. Press P to play on." if self.paused else self.message, "plain")]
        notice = [(self.notice, "bold")] if time.monotonic() < self.notice_ends else []
        keys += ["Q quit"] if self.opening else ["? help", "Q quit"]
        frame.text([top, message, *filter(None, [extra, notice])], keys)

    def draw_help(self, frame: Frame) -> None:
        letters = self.flags.keys.upper()
        arrows = "Move the blank" if self.flags.invert else "Slide a tile"
        table = [
            (f"Arrows, {' '.join(letters)}", arrows),
            ("Click", "Slide a tile, and those between it and the blank"),
        ]
        brief = [f"Arrows/{letters}/click slide"]
        for keys, word, meaning, _ in COMMANDS:
            names = [key.upper().replace("\t", "Tab") for key in keys if key not in self.slides]
            table.append((", ".join(names), meaning))
            brief.append(f"{names[0]} {word}")
        frame.page(table, brief, "Press any key to go back")


# The keys, their name in a small window, their line in the help, and what they do.
COMMANDS: list[tuple[str, str, str, Callable[[Play], None]]] = [
    ("z", "undo", "Undo a move, or a stray N, 3, 4 or B", Play.undo),
    ("y", "redo", "Redo", Play.redo),
    ("b", "retry", "Back to this board's start, as a retry", Play.retry),
    ("n", "new", "New game", Play.new),
    ("3", "3x3", "New 3x3 game", lambda play: play.new(3)),
    ("4", "4x4", "New 4x4 game", lambda play: play.new(4)),
    ("p", "pause", "Pause", Play.pause),
    ("t", "clock", "Hide or show the clock and the count", Play.hide_figures),
    ("h\t", "hint", "Hint: the first move of a shortest solution", Play.hint),
    ("g", "solve", "Play the solution out, until any key", Play.play_out),
    ("v", "review", "Review the game, after a win", Play.review),
    ("?", "help", "This help", Play.help),
    ("q", "quit", "Quit", Play.quit),
]
ACTIONS = {key: action for keys, _, _, action in COMMANDS for key in keys}
