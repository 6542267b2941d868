"""Line mode: a prompt and a printed grid, for screen readers, scripts and bare terminals."""

import sys
from copy import copy

from puzzle.game import Game
from puzzle.notation import LONGEST_TEXT, format_grid, parse_moves, plural
from puzzle.streams import is_terminal, read_lines


def play(game: Game) -> None:
    """Play the game's board until Q or the end of input. A win does not end it."""
    puzzle, count = game.puzzle, 0
    lines = read_lines(sys.stdin.buffer)
    echo = not is_terminal(sys.stdin)

    print("I have generated a random puzzle for you to solve:")
    print(format_grid(puzzle.theBoard))
    if game.seed is not None:
        print(f"Seed {game.seed}")
    while True:
        print("Enter command: ", end="", flush=True)
        line = next(lines, None)
        if line is None:
            print()
            break
        too_long = len(line) > LONGEST_TEXT
        if echo:
            print("".join(filter(str.isprintable, line[:40] + "..." if too_long else line)))
        if not too_long and line.replace("\ufeff", "").strip() in ("q", "Q"):
            break
        try:
            moves = parse_moves(line)
        except ValueError:
            print("Wrong command!")
            continue
        trial = copy(puzzle)
        if not all(map(trial.slideTile, moves)):
            print("Invalid move!")
        elif moves:
            puzzle, count = trial, count + len(moves)
            print(format_grid(puzzle.theBoard))
            if puzzle.isBoardSolved():
                print(f"Solved in {plural(count, 'move')}!")
    print("Bye!")
