"""Contrast by the WCAG 2 formula, and red-green colour blindness by the matrices of Viénot, Brettel and Mollon."""

from itertools import combinations
from math import dist

import pytest
from rich.color import Color, ColorSystem

from samurai_tui.ui.palette import palette_named
from tests.support import new_game, play_randomly
from tests.ui.driving import playing

THEMES = ["dark", "light", "dark_256", "light_256"]
EYES = {
    "usual": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.11238, 0.88762, 0), (0.11238, 0.88762, 0), (0.00401, -0.00401, 1)),
    "deuteranopia": ((0.29275, 0.70725, 0), (0.29275, 0.70725, 0), (-0.02234, 0.02234, 1)),
}
TO_XYZ = ((0.4124, 0.3576, 0.1805), (0.2126, 0.7152, 0.0722), (0.0193, 0.1192, 0.9505))


def linear(colour):
    channels = Color.parse(colour).get_truecolor().normalized
    return [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]


def times(matrix, vector):
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]


def contrast(one, other):
    darker, lighter = sorted(times(TO_XYZ, linear(colour))[1] for colour in (one, other))
    return (lighter + 0.05) / (darker + 0.05)


def lab(colour, eyes):
    shares = zip(times(TO_XYZ, times(eyes, linear(colour))), (0.9505, 1, 1.089), strict=True)
    x, y, z = (max(value / white, 0.008856) ** (1 / 3) for value, white in shares)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def test_the_formula_gives_the_published_values():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.01)


def shown(colour, theme):
    """As the terminal shows it."""
    return Color.parse(colour).downgrade(ColorSystem.EIGHT_BIT).get_truecolor().hex if "256" in theme else colour


@pytest.mark.parametrize("theme", THEMES)
def test_every_ink_has_contrast_on_its_grounds(theme):
    p = palette_named(theme)
    inks = [p.ink, p.faint, p.accent, p.alert, *(house.text for house in p.houses.values())]
    pairs = [(ink, ground) for ink in inks for ground in (p.paper, p.sea)]
    pairs += [(ink, ground) for ink in (p.ink, p.faint, p.accent) for ground in (p.raised, p.slot)]
    pairs += [(p.accent, p.slot_lit), (p.key_ink, p.key), (p.paper, p.warning)]
    pairs += [(p.land_ink, p.plate), (p.cursor_ink, p.cursor)]
    pairs += [(land.ink, land.fill) for land in (*p.lands.values(), *p.dim_lands.values())]
    pairs += [(house.on_fill, house.fill) for house in p.houses.values()]
    assert [pair for pair in pairs if contrast(*(shown(colour, theme) for colour in pair)) < 4.5] == []


@pytest.mark.parametrize("theme", THEMES)
def test_figures_and_region_borders_stand_out_on_any_land(theme):
    p = palette_named(theme)
    inks = [p.frontier, *(house.deep for house in p.houses.values())]
    pairs = [(ink, land.fill) for land in p.lands.values() for ink in inks]
    assert [pair for pair in pairs if contrast(*(shown(colour, theme) for colour in pair)) < 3] == []


@pytest.mark.parametrize("eyes", EYES)
@pytest.mark.parametrize("theme", THEMES)
def test_the_houses_and_their_lands_stay_apart_for_red_green_colour_blindness(theme, eyes):
    p = palette_named(theme)
    for things, least in ((p.houses, 20), (p.lands, 12)):
        seen = {name: lab(shown(thing.fill, theme), EYES[eyes]) for name, thing in things.items()}
        assert [(one, other) for one, other in combinations(seen, 2) if dist(seen[one], seen[other]) <= least] == []


@pytest.mark.parametrize("theme", ["dark", "light"])
async def test_every_word_on_the_real_screens_has_contrast(theme):
    faint = set()

    async def look(*keys):
        for key in keys:
            await player.press(key)
            for strip in player.strips:
                for text, style, _control in strip:
                    if any(map(str.isalnum, text)):
                        colours = (style.color.get_truecolor().hex, style.bgcolor.get_truecolor().hex)
                        if contrast(*colours) < 4.5:
                            faint.add((text, *colours))

    seats = "oda,toyotomi:random,mori:random,takeda:random,tokugawa:random"
    game = play_randomly(new_game(seats), lambda game: game.view(None).era == 2 and game.to_act == "oda")
    async with playing(game, size=(120, 36), theme=theme) as player:
        await look("tab", "escape", "f", "escape", "c", "escape", "question_mark", "down", "escape", *["enter"] * 30)
    async with playing(play_randomly(new_game(seats)), theme=theme) as player:
        await look("down")
    async with playing(theme=theme) as player:
        await look("down", "enter", "down", "escape", "l", "enter", "enter")
    assert not faint


def test_the_houses_names_can_be_read_in_the_standard_sixteen_colours():
    palette = palette_named("sixteen")
    for house in palette.houses.values():
        assert contrast(house.text, palette.paper) >= 4.5, house
