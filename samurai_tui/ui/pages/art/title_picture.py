"""The title's picture at any size: the game's name, and Fuji at dusk over the sea."""

from math import hypot, sin
from typing import Final

from textual.geometry import Offset, Size

from samurai_tui.ui.board.canvas import Canvas, Pen
from samurai_tui.ui.pages.art.picture import Picture
from samurai_tui.ui.palette import Palette

_LETTERS: Final = {
    "S": (".####", "##...", ".###.", "...##", "...##", "####."),
    "A": (".###.", "##.##", "##.##", "#####", "##.##", "##.##"),
    "M": ("##...##", "###.###", "#######", "##.#.##", "##...##", "##...##"),
    "U": ("##.##", "##.##", "##.##", "##.##", "##.##", ".###."),
    "R": ("####.", "##.##", "##.##", "####.", "##.##", "##.##"),
    "I": ("##", "##", "##", "##", "##", "##"),
}


class TitlePicture(Picture):
    def paint(self, canvas: Canvas) -> None:
        palette, window = self.app.palette, self.app.size
        _paint_landscape(canvas, palette)
        x, y = _margin(window)
        ink = palette.snow[0] if palette.paper.startswith("#") and palette.dark else palette.ink
        name = _lettering("SAMURAI", _scale(window))
        canvas.write(x, y, "S M A L L", Pen(ink, bold=True))
        canvas.bitmap(x, y + 1, name, ink)
        y += 1 + len(name) // 2
        canvas.write(x, y, "E M P I R E S", Pen(ink, bold=True))
        seal = Pen(palette.houses["red"].on_fill, palette.sun, bold=True)
        canvas.right(x + len(name[0]), y, [(" Rise of Tokugawa ", seal)])


def menu_corner(window: Size) -> Offset:
    """Where the menu goes, under the name."""
    x, y = _margin(window)
    y += 3 + 3 * _scale(window)
    return Offset(x, y + max(0, window.height - y - 17) // 3)


def _margin(window: Size) -> Offset:
    return Offset(window.width // 16, window.height // 18)


def _scale(window: Size) -> int:
    return 2 if window.width >= 110 and window.height >= 34 else 1


def _lettering(word: str, scale: int) -> list[str]:
    """A bitmap of the word."""
    rows = [".".join(_LETTERS[letter][y] for letter in word) for y in range(6)]
    return ["".join(pixel * scale for pixel in row) for row in rows for _again in range(scale)]


def _blend(colours: tuple[str, ...], share: float) -> str:
    """The shade at `share` of the way through a gradient. Named colours cannot be mixed."""
    place = min(max(share, 0), 0.999) * (len(colours) - 1)
    one, other = colours[int(place)], colours[min(int(place) + 1, len(colours) - 1)]
    if not one.startswith("#"):
        return one
    pairs = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * (place % 1)) for a, b in pairs).hex()


def _paint_landscape(canvas: Canvas, palette: Palette) -> None:
    width, height = canvas.width, canvas.height
    tall = height * 2
    horizon = int(height * 0.82) * 2
    if horizon < 8:
        return
    sky = [_blend(palette.sky, y // 2 * 2 / horizon) for y in range(horizon)]
    columns = [[*sky, *[palette.sea] * (tall - horizon)] for _x in range(width)]
    peak_x, peak_y = width * 0.68, int(tall * 0.40)
    _paint_sun(columns, palette, peak_x + tall * 0.27, peak_y + tall * 0.06, tall * 0.17)
    _paint_mountain(columns, palette, peak_x, peak_y, horizon)
    _paint_waves(columns, palette, horizon)
    for x, column in enumerate(columns):
        for y in range(height):
            canvas.pixels(x, y, column[2 * y], column[2 * y + palette.half_cells])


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
