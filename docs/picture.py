"""Plays the real game in a pseudo-terminal, and paints its screens into picture.gif.

Run it with `make picture`. It needs the font DejaVu Sans Mono.
"""

import os
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from puzzle.board import Size, usual_goal
from puzzle.coach.coach import Progress
from puzzle.coach.method import moves_of, one_stage
from puzzle.deal import deal_board
from puzzle.practice.lessons import Course
from puzzle.solver.stage_search import shortest_way
from puzzle.stages import stages_of
from puzzle.text.notation import format_moves, parse_board
from tests.support.helpers import SEED_42_4X4, Clock, after, coached, store_game, with_detours
from tests.support.player import Player

SIZE, WINDOW = Size(4, 4), (80, 24)
WIDTH, HEIGHT, MARGIN = 9, 18, 14  # of a character, and around the screen, in pixels
PAPER, INK = "#1c1c1c", "#e4e4e4"
FONTS = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 15) for weight in ("", "-Bold")]
RIPPLE = 120  # milliseconds for each frame of a ripple
EARLIER_SECONDS = 31.27, 28.9, 29.64, 25.12, 26.78, 23.05, 24.41, 19.86, 21.53, 17.19, 20.72, 18.38

frames: list[tuple[Image.Image, int]] = []  # each with its milliseconds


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
            right, middle, bottom = left + WIDTH - 1, top + HEIGHT // 2, top + HEIGHT - 1
            draw.rectangle((left, top, right, bottom), paper)
            if cell.data == "▄":  # The font's own half block would not fill the cell.
                draw.rectangle((left, middle, right, bottom), ink)
            elif cell.data != " ":
                draw.text((left, top), cell.data, ink, FONTS[cell.bold])
    return image


def shoot(player: Player, milliseconds: int) -> None:
    player.watch(0.12)  # The slide ends.
    frames.append((paint(player), milliseconds))


def slide(player: Player, letters: str, milliseconds: int) -> None:
    for letter in letters:
        shoot(player, milliseconds)
        player.press(letter)


def ripple(player: Player) -> Player:
    for _ in range(7):
        shoot(player, RIPPLE)
    return player


def film_a_lesson() -> None:
    player = Player("--size", 4, "--seed", 3, size=WINDOW)
    shoot(player.sees("Press any key", "ao12"), 1200)
    player.press("e").sees("Lesson 1").press("m").sees("Lesson 2").press(" ").sees("Slide")
    shoot(player, 1000)
    case = Course(2, 3, Progress(), Clock()).game.start
    slide(player, format_moves(moves_of(one_stage(case))), 400)
    shoot(ripple(player).sees("Done!"), 1200)
    player.close()


def film_a_solve_and_a_drill() -> None:
    player = Player("--size", 4, "--seed", 42, size=WINDOW)
    shoot(player.sees("Press any key").press(" ").sees("Moves 0"), 800)
    letters = with_detours(SEED_42_4X4, {"Column 1": 28})  # so that the review has advice
    slide(player, letters, 50)
    shoot(ripple(player).sees("Shortest: 58"), 2500)
    shoot(player.press("v").sees("Practise Column 1").sees_no(".."), 3500)

    shoot(player.press("b").sees("Column 1: Bring"), 1200)
    first_row = format_moves(moves_of(one_stage(parse_board(SEED_42_4X4))))
    case = parse_board(after(SEED_42_4X4, first_row.lower()))
    slide(player, format_moves(shortest_way(case, stages_of(SIZE)[1])), 160)
    shoot(ripple(player).sees("Column 1 in", "Shortest: "), 3000)
    player.close()


with tempfile.TemporaryDirectory() as folder:
    os.environ.update(PUZZLE_DATA_DIR=folder, PUZZLE_CACHE_DIR=folder, LC_ALL="C.UTF-8")
    os.environ.pop("NO_COLOR", None)
    for seed, seconds in enumerate(EARLIER_SECONDS, 100):  # These fill the panel of times.
        board = str(deal_board(usual_goal(SIZE), seed))
        store_game(board, coached(board), seconds, seed)
    film_a_lesson()
    film_a_solve_and_a_drill()

# One palette serves all frames. The stills and the ripples have every colour between them.
stills = [image for image, milliseconds in frames if milliseconds >= 1000 or milliseconds == RIPPLE]
width, height = stills[0].size
strip = Image.new("RGB", (width, height * len(stills)))
for number, still in enumerate(stills):
    strip.paste(still, (0, height * number))
colours = strip.quantize(64, Image.Quantize.MAXCOVERAGE)

images, durations = zip(*frames, strict=True)
first, *rest = (image.quantize(palette=colours, dither=Image.Dither.NONE) for image in images)
target = Path(__file__).with_name("picture.gif")
first.save(target, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
