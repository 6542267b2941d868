"""Plays the real game in a pseudo-terminal, and paints its screens into picture.gif.

Run it with `make picture`. It needs the font DejaVu Sans Mono.
"""

import os
import tempfile
from contextlib import closing
from copy import deepcopy
from datetime import date, timedelta
from pathlib import Path
from unittest.mock import patch

from PIL import Image, ImageDraw, ImageFont

from puzzle import solve
from puzzle.board import Size, usual_goal
from puzzle.clock import daily_seed
from puzzle.deal import deal_board
from puzzle.records.store import Store
from puzzle.text.notation import format_moves
from tests.support.helpers import coached, store_game
from tests.support.player import Player, Xterm

SIZE, WINDOW = Size(4, 4), (80, 24)
WIDTH, HEIGHT, MARGIN = 9, 18, 14  # of a character, and around the screen, in pixels
PAPER, INK = "#1c1c1c", "#e4e4e4"
FONTS = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 15) for weight in ("", "-Bold")]
RIGHT, DOWN = "\x1b[C", "\x1b[B"
RIPPLE = 120  # milliseconds for each frame of a ripple
LEVEL = 8

frames: list[tuple[Image.Image, int]] = []  # each with its milliseconds


def paint(screen: Xterm) -> Image.Image:
    size = screen.columns * WIDTH + 2 * MARGIN, screen.lines * HEIGHT + 2 * MARGIN
    image = Image.new("RGB", size, PAPER)
    draw = ImageDraw.Draw(image)
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            ink = INK if cell.fg == "default" else f"#{cell.fg}"
            paper = PAPER if cell.bg == "default" else f"#{cell.bg}"
            ink, paper = (paper, ink) if cell.reverse else (ink, paper)
            left, top = MARGIN + column * WIDTH, MARGIN + row * HEIGHT
            right, middle, bottom = left + WIDTH - 1, top + HEIGHT // 2, top + HEIGHT - 1
            draw.rectangle((left, top, right, bottom), paper)
            if cell.data == "▄":  # The font's own half block would not fill the cell.
                draw.rectangle((left, middle, right, bottom), ink)
            elif cell.data != " ":
                draw.text((left, top), cell.data, ink, FONTS[cell.bold])
    return image


def shoot(player: Player, milliseconds: int) -> None:
    player.watch(0.12)  # The slide ends.
    frames.append((paint(player.screen), milliseconds))


def slide(player: Player, letters: str, milliseconds: int) -> None:
    for letter in letters:
        shoot(player, milliseconds)
        player.press(letter)


def slide_in_motion(player: Player, letters: str) -> None:
    """Keep the frames between the boards too."""
    for letter in letters:
        shoot(player, 160)
        player.press(letter)
        screens = []
        while player.read(0.05):
            while player.read(0.004):  # to the end of the frame
                pass
            screens.append(deepcopy(player.screen))  # Painting now would miss the next frame.
        frames.extend((paint(screen), 20) for screen in screens)


def ripple(player: Player) -> Player:
    for _ in range(7):
        shoot(player, RIPPLE)
    return player


def film_a_level(player: Player) -> None:
    shoot(player.press(DOWN).sees("Short boards"), 900)
    shoot(player.press("\n").sees("of 90 stars"), 1600)
    shoot(player.press("\n").sees(f"Level {LEVEL}", "Moves 0"), 1000)
    letters = format_moves(solve(player.board).moves)
    slide_in_motion(player, letters[:-1])
    slide(player, letters[-1], 160)
    shoot(ripple(player).sees("matched!"), 2800)


def film_the_daily(player: Player) -> None:
    shoot(player.press("m" + DOWN * 2 + RIGHT).sees("4x4 → new"), 1400)
    shoot(player.press("\n").sees("Moves 0"), 900)
    letters = format_moves(solve(player.board).moves)
    slide_in_motion(player, letters[:6])
    slide(player, letters[6:], 70)
    shoot(ripple(player).sees("Shortest: "), 2000)
    shoot(player.press(" ").sees("Share"), 4500)


def store_earlier_days() -> None:
    """Make up the three weeks before today, with some missed days, and the first levels."""
    for days_ago in reversed([1, 2, 3, 4, 6, 7, 8, 9, 10, 11, 12, 15, 16, 17, 19, 20]):
        day = date.today() - timedelta(days_ago)
        board = str(deal_board(usual_goal(SIZE), daily_seed(day)))
        with patch("puzzle.game.today", return_value=day):
            store_game(board, coached(board), 40 + days_ago, daily_seed(day))
    with closing(Store()) as store:
        store.merge_milestones({f"level {n} star {3 - (n % 3 == 0)}" for n in range(1, LEVEL)})


with tempfile.TemporaryDirectory() as folder:
    os.environ.update(PUZZLE_DATA_DIR=folder, PUZZLE_CACHE_DIR=folder, LC_ALL="C.UTF-8")
    os.environ.pop("NO_COLOR", None)
    store_earlier_days()
    player = Player(size=WINDOW)
    shoot(player.sees("Press any key", "Streak 4 days"), 1800)
    film_a_level(player)
    film_the_daily(player)
    player.close()

# One palette serves all frames. The stills and the ripples have every colour between them.
stills = [image for image, milliseconds in frames if milliseconds >= 1000 or milliseconds == RIPPLE]
width, height = stills[0].size
strip = Image.new("RGB", (width, height * len(stills)))
for number, still in enumerate(stills):
    strip.paste(still, (0, height * number))
colours = strip.quantize(128, Image.Quantize.MAXCOVERAGE)

images, durations = zip(*frames, strict=True)
first, *rest = (image.quantize(palette=colours, dither=Image.Dither.NONE) for image in images)
target = Path(__file__).with_name("picture.gif")
first.save(target, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
