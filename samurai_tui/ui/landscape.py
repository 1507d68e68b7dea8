"""The title's print: Fuji at dusk over the sea, cut to any size."""

from functools import lru_cache
from math import hypot, sin
from typing import Final

from samurai_tui.ui.canvas import Canvas, Pen
from samurai_tui.ui.palette import Palette

_LETTERS: Final = {
    "S": (".####", "##...", ".###.", "...##", "...##", "####."),
    "A": (".###.", "##.##", "##.##", "#####", "##.##", "##.##"),
    "M": ("##...##", "###.###", "#######", "##.#.##", "##...##", "##...##"),
    "U": ("##.##", "##.##", "##.##", "##.##", "##.##", ".###."),
    "R": ("####.", "##.##", "##.##", "####.", "##.##", "##.##"),
    "I": ("##", "##", "##", "##", "##", "##"),
}


def lettering(word: str, scale: int) -> list[str]:
    """A bitmap of the word."""
    rows = [".".join(_LETTERS[letter][y] for letter in word) for y in range(6)]
    return ["".join(pixel * scale for pixel in row) for row in rows for _again in range(scale)]


def blend(colours: tuple[str, ...], share: float) -> str:
    """The shade at `share` of the way through a gradient. Named colours cannot be mixed."""
    place = min(max(share, 0), 0.999) * (len(colours) - 1)
    one, other = colours[int(place)], colours[min(int(place) + 1, len(colours) - 1)]
    if not one.startswith("#"):
        return one
    pairs = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * (place % 1)) for a, b in pairs).hex()


@lru_cache(maxsize=2)
def landscape(width: int, height: int, palette: Palette) -> Canvas:
    tall = height * 2
    horizon = int(height * 0.76) * 2
    sky = [blend(palette.sky, y // 2 * 2 / horizon) for y in range(horizon)]
    columns = [[*sky, *[palette.sea] * (tall - horizon)] for _x in range(width)]
    peak_x, peak_y = width * 0.68, int(tall * 0.37)
    _paint_sun(columns, palette, peak_x + tall * 0.27, peak_y + tall * 0.06, tall * 0.17)
    _paint_mountain(columns, palette, peak_x, peak_y, horizon)
    _paint_waves(columns, palette, horizon)
    canvas = Canvas(width, height, Pen(palette.ink, palette.sea))
    for x, column in enumerate(columns):
        for y in range(height):
            canvas.pixels(x, y, column[2 * y], column[2 * y + palette.half_cells])
    return canvas


def _paint_sun(columns: list[list[str]], palette: Palette, centre_x: float, centre_y: float, radius: float) -> None:
    for x in range(max(int(centre_x - radius), 0), min(int(centre_x + radius) + 1, len(columns))):
        for y in range(int(centre_y - radius), int(centre_y + radius) + 1):
            if hypot(x - centre_x, y - centre_y) <= radius:
                columns[x][y] = palette.sun


def _paint_mountain(columns: list[list[str]], palette: Palette, peak_x: float, peak_y: int, horizon: int) -> None:
    rise = horizon - peak_y
    for x, column in enumerate(columns):
        out = max(abs(x - peak_x) - rise * 0.16, 0) / (rise * 2.5)
        if out < 1:
            ridge = peak_y + round(rise * (1 - (1 - out) ** 2.3))
            snow_line = peak_y + rise * (0.36 + 0.09 * sin(x * 22 / rise) + 0.04 * sin(x * 47 / rise))
            for y in range(ridge, horizon):
                shaded = x > peak_x + (y - peak_y) * 0.45 + sin(y * 0.8)
                column[y] = (palette.snow if y < snow_line else palette.mountain)[shaded]


def _paint_waves(columns: list[list[str]], palette: Palette, horizon: int) -> None:
    """Long swells, higher and whiter as they come nearer."""
    tall = len(columns[0])
    y, row = horizon + 2, 0
    while y < tall:
        length, swell = 2.2 + 1.1 * row, 0.5 + 0.55 * row
        for x, column in enumerate(columns):
            rise = sin(x / length + row * 2.1)
            crest = y - round(swell * rise)
            if rise > -0.4 and horizon < crest < tall - 1:
                column[crest] = palette.snow[1] if row and rise > 0.55 else palette.surf
                column[crest + 1] = palette.surf if row else column[crest + 1]
        y, row = y + 3 + row, row + 1
