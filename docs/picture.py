"""Plays the real game in a pseudo-terminal, and paints its screens into picture.gif.

Run it with `make picture`. It needs the font DejaVu Sans Mono.
"""

import os
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from puzzle.coach.coach import Coach
from puzzle.text.chart import EIGHTHS
from tests.helpers import SEED_42_4X4, new_game
from tests.player import Player

WIDTH, HEIGHT, MARGIN = 10, 21, 14  # of a character, and around the screen, in pixels
PAPER, INK = "#1c1c1c", "#e4e4e4"
FONTS = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 16) for weight in ("", "-Bold")]


def paint(player: Player) -> Image.Image:
    screen = player.screen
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
            right, bottom = left + WIDTH - 1, top + HEIGHT - 1
            draw.rectangle((left, top, right, bottom), paper)
            if cell.data in EIGHTHS:
                filled = (EIGHTHS.index(cell.data) + 1) * HEIGHT // 8
                draw.rectangle((left, bottom + 1 - filled, right, bottom), ink)
            else:
                draw.text((left, top), cell.data, ink, FONTS[cell.bold])
    return image


def film() -> list[tuple[Image.Image, int]]:
    """Each frame, with its milliseconds."""
    player, frames = Player("--size", 4, "--seed", 42, "--coach"), []
    game = new_game(SEED_42_4X4)
    coach, count, aim = Coach(game), 0, ""

    def shoot(milliseconds: int) -> None:
        player.watch(0.15)
        frames.append((paint(player), milliseconds))

    player.sees("Press any key").press(" ").sees("Row 1")
    while step := coach.catch_up():
        is_first_row, is_new = step.stage == "Row 1", step.aim != aim
        shoot((2000 if is_new else 250) if is_first_row else 70)
        moves = step.moves[:1]
        if count == 50:  # a detour, so that the review has something to say
            moves += [moves[0].opposite, moves[0]] * 2
        for move in moves:
            game.slide(move)
            count, aim = count + 1, step.aim
            player.press(move.letter).sees(f"Moves {count}")
    player.sees("Shortest: 58")
    shoot(2500)
    player.press("v").sees("Practise Column 1").sees_no("..")
    shoot(5000)
    player.close()
    return frames


with tempfile.TemporaryDirectory() as folder:
    os.environ.update(PUZZLE_DATA_DIR=folder, PUZZLE_CACHE_DIR=folder, LC_ALL="C.UTF-8")
    os.environ.pop("NO_COLOR", None)
    images, durations = zip(*film(), strict=True)

colours = images[-1].quantize(64, Image.Quantize.MAXCOVERAGE)
first, *rest = (image.quantize(palette=colours, dither=Image.Dither.NONE) for image in images)
target = Path(__file__).with_name("picture.gif")
first.save(target, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
