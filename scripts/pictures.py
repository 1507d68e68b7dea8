"""Makes the README's pictures by playing the real game.

    python -m scripts.pictures

It needs the dev extra and the DejaVu Sans Mono font.
"""

import asyncio
import os
import tempfile
import time
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from samurai_tui.players.computer import decide, decision_seed
from samurai_tui.storage.rules_files import load_rules
from samurai_tui.storage.saves import SaveFile
from samurai_tui.table.inputs import Restore
from samurai_tui.table.moves.plans import route_of
from samurai_tui.ui.pages.scores.score_chart import ScoreChart
from tests.support import new_game
from tests.ui.table.seated import at_table

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "pictures"
CROWDED = FOLDER.parent.parent / "tests" / "ui" / "board" / "late-five-houses.json"
SIZE = (120, 36)
CELL = (10, 20)
TABLE = "oda,toyotomi:veteran,mori:veteran,takeda:veteran,tokugawa:veteran"
# A font's blocks and lines leave seams between cells, so these are drawn as shares of a cell.
BLOCKS = {"▀": (0, 0, 1, 0.5), "▄": (0, 0.5, 1, 1), "█": (0, 0, 1, 1), "▌": (0, 0, 0.5, 1), "▐": (0.5, 0, 1, 1)}
ARMS = {
    (0.5, 0): "│┘┤└├┴┼┃┛┫┗┣┻╋",
    (0.5, 1): "│┐┤┌├┬┼┃┓┫┏┣┳╋",
    (0, 0.5): "─┘┐┤┴┬┼━┛┓┫┻┳╋",
    (1, 0.5): "─└┌├┴┬┼━┗┏┣┻┳╋",
}
HEAVY = "┃━┛┓┫┗┏┣┻┳╋"


@cache
def cell_image(glyph, style, scale):
    width, height = (side * scale for side in CELL)
    ink = style.color and tuple(style.color.get_truecolor())
    image = Image.new("RGB", (width, height), tuple(style.bgcolor.get_truecolor()))
    draw = ImageDraw.Draw(image)
    if glyph in BLOCKS:
        left, top, right, bottom = BLOCKS[glyph]
        draw.rectangle((left * width, top * height, right * width - 1, bottom * height - 1), ink)
    elif ends := [end for end, glyphs in ARMS.items() if glyph in glyphs]:
        thickness = scale * (3 if glyph in HEAVY else 1)
        for x, y in ends:
            (left, right), (top, bottom) = sorted((width / 2, x * width)), sorted((height / 2, y * height))
            left, top, right, bottom = (int(edge) - thickness // 2 for edge in (left, top, right, bottom))
            draw.rectangle(
                (left, top, right + thickness * (1 + (x == 1)) - 1, bottom + thickness * (1 + (y == 1)) - 1), ink
            )
    elif glyph == "░":
        image = Image.blend(image, Image.new("RGB", image.size, ink), 0.25)
    else:
        font = ImageFont.truetype("DejaVuSansMono-Bold.ttf" if style.bold else "DejaVuSansMono.ttf", 16 * scale)
        draw.text((width / 2, height * 0.78), glyph, ink, font, anchor="ms")
    if style.underline:
        draw.rectangle((0, height - scale, width, height), ink)
    return image


def picture(strips, scale=1):
    width, height = (side * scale for side in CELL)
    image = Image.new("RGB", (strips[0].cell_length * width, len(strips) * height))
    for y, strip in enumerate(strips):
        for x, (glyph, style) in enumerate((glyph, style) for text, style, _control in strip for glyph in text):
            image.paste(cell_image(glyph, style, scale), (x * width, y * height))
    return image


def played(seats, seed, until=lambda view: False):
    """A veteran plays the human's seat so far."""
    game = new_game(seats, seed, load_rules())
    while not game.over and not until(view := game.view(game.to_act)):
        game.play(decide("veteran", game.board, view, decision_seed(seed, game.to_act, game.decision_number)))
    return game


async def still(name, game, *keys, size=SIZE, **settings):
    async with at_table(game, size, **{"theme": "dark"} | settings) as player:
        await player.press(*keys)
        await player.until_forecast()
        await player.until(lambda: all(chart.turns for chart in player.app.screen.query(ScoreChart)))
        picture(player.strips, scale=2).quantize(256, dither=Image.Dither.NONE).save(FOLDER / f"{name}.png")


async def film(name, game, seconds):
    """The human takes the veteran's moves, and the other houses' turns are played out."""
    reel = []

    async def watch(duration):
        end = time.monotonic() + duration
        while (now := time.monotonic()) < end:
            await player.settle()
            if not reel or player.strips != reel[-1][1]:
                reel.append((now, player.strips))
            await asyncio.sleep(0.02)

    async with at_table(game, SIZE, theme="dark", pace="instant", confirm_turns=False) as player:
        player.app.change_settings(pace="normal")
        stop = time.monotonic() + seconds
        while time.monotonic() < stop and player.page == "Table":
            if player.mode == "choosing":
                move = decide("veteran", game.board, game.view("oda"), game.decision_number)
                *chosen, last = route_of((move,))
                player.screen.handle(Restore(tuple(chosen), last))
                await watch(1.8)
                await player.press("enter")
            await watch(0.4)
    times = [began for began, _strips in reel] + [reel[-1][0] + 2]
    pictures = [picture(strips) for _began, strips in reel]
    # One palette for all frames, so that only what changes is stored.
    sample = Image.new("RGB", (pictures[0].width, pictures[0].height * 8))
    for number in range(8):
        sample.paste(pictures[number * len(pictures) // 8], (0, number * pictures[0].height))
    palette = sample.quantize(255, Image.Quantize.FASTOCTREE)
    first, *others = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures)
    durations = [max(20, round(1000 * (times[n + 1] - times[n]))) for n in range(len(reel))]
    first.save(FOLDER / f"{name}.gif", save_all=True, append_images=others, duration=durations, loop=0)


def at(era, round_, action):
    return lambda view: view.viewer == "oda" and (view.era, view.round, view.asked.action) == (era, round_, action)


async def main():
    FOLDER.mkdir(exist_ok=True)
    await still("title", None, lessons_done=("control",))
    await still("dojo", played("oda", 3, at(2, 1, "train")), "left", "left", theme="light")
    await still("table", played(TABLE, 3, at(3, 2, "place")), "enter", size=(170, 46))
    await still("forecast", SaveFile.open(CROWDED)[1], "1", size=(80, 24))
    await still("emperor", played(TABLE, 3))
    await still("small", played(TABLE, 3, at(2, 2, "place")), "enter", size=(80, 24), language="pt-BR")
    await film("game", played(TABLE, 3, at(2, 2, "place")), seconds=35)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SAMURAI_HOME=home, COLORTERM="truecolor")
        asyncio.run(main())
