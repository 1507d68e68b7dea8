"""The end of the game in figures: points by source, and the race over the eras."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from textual.geometry import Region

from samurai_tui.game.terms import ERAS
from samurai_tui.text import names, symbols
from samurai_tui.text.language import _
from samurai_tui.text.ledger import earned, source_names
from samurai_tui.ui.canvas import Canvas, Pen, shorten
from samurai_tui.ui.palette import Palette
from samurai_tui.ui.play.scene import Scene


def ranking(scene: Scene) -> list[str]:
    view = scene.view
    return sorted(view.houses, key=lambda house: (house not in view.winners, -view.houses[house].points))


def paint_sources(canvas: Canvas, palette: Palette, scene: Scene, area: Region) -> None:
    """A column for each house, best first."""
    houses, labels = ranking(scene), [*(name.capitalize() for name in source_names()), _("Total")]
    left = max(map(len, labels)) + 1
    column = min((area.width - left) // len(houses), 12)
    for y, label in enumerate(labels, area.y + 1):
        canvas.write(area.x, y, label, Pen(palette.ink, bold=True) if label == labels[-1] else Pen(palette.faint))
    for number, house in enumerate(houses):
        x, name = area.x + left + number * column, names.house_name(scene.board, house)
        head = shorten(name, column - 1) if column > 8 else scene.heraldry.mark(house)
        canvas.write(x, area.y, head.center(column - 1), scene.heraldry.solid(house))
        for y, points in enumerate(earned(scene.view, house), area.y + 1):
            canvas.centre(y, [(f"{points or symbols.EMPTY:>3}", Pen(palette.ink))], x, column - 2)
        total = f"{scene.view.houses[house].points:>3}"
        canvas.centre(area.y + len(labels), [(total, scene.heraldry.text(house))], x, column - 2)


def paint_race(canvas: Canvas, palette: Palette, scene: Scene, area: Region) -> None:
    """Each house's running total after each era, and after Destiny."""
    runs = {
        id_: [0, *accumulate(era.total for era in house.eras), house.points] for id_, house in scene.view.houses.items()
    }
    most, faint = max(1, *(run[-1] for run in runs.values())), Pen(palette.faint)
    plot = Region(area.x + 4, area.y, area.width - 4 - len(runs), area.height - 1)
    stops = [plot.x + (plot.width - 1) * stop // (ERAS + 1) for stop in range(ERAS + 2)]

    def height_of(points: float) -> float:
        return (plot.bottom - 0.01) - points / most * (plot.height - 0.02)

    for y in plot.line_range:
        canvas.write(plot.x - 1, y, "│", Pen(palette.rule))
    canvas.right(plot.x - 1, plot.y, [(str(most), faint)])
    canvas.right(plot.x - 1, plot.bottom - 1, [("0", faint)])
    canvas.write(plot.x - 1, plot.bottom, _("Era"), faint)
    for x, label in zip(stops[1:], [*map(str, range(1, ERAS + 1)), _("End")], strict=True):
        canvas.write(min(x, area.right - len(label)), plot.bottom, label, faint)
    pixels: dict[tuple[int, int], str] = {}
    for house in reversed(ranking(scene)):
        corners = [(x, 2 * height_of(points)) for x, points in zip(stops, runs[house], strict=True)]
        pixels |= dict.fromkeys(_line_through(corners), scene.heraldry.text(house).ink)
    _paint_pixels(canvas, pixels)
    taken: set[tuple[int, int]] = set()
    for house in ranking(scene):
        for stop, points in zip(stops[1:], runs[house][1:], strict=True):
            y = int(height_of(points))
            x = next(x for x in range(stop, stop + len(runs)) if (x, y) not in taken)
            taken.add((x, y))
            canvas.write(x, y, scene.heraldry.mark(house), scene.heraldry.solid(house))


def _line_through(corners: list[tuple[int, float]]) -> Iterator[tuple[int, int]]:
    """Its pixels, without a gap however steeply it climbs."""
    for (x0, y0), (x1, y1) in pairwise(corners):
        for x in range(x0, x1):
            here, there = (int(y0 + (y1 - y0) * (at - x0) / (x1 - x0)) for at in (x, x + 1))
            yield from ((x, y) for y in range(min(here, there + 1), here + 1))


def _paint_pixels(canvas: Canvas, pixels: dict[tuple[int, int], str]) -> None:
    """Two to a cell, so that lines which share a cell both show."""
    for x, y in {(x, y // 2) for x, y in pixels}:
        upper, lower = pixels.get((x, 2 * y)), pixels.get((x, 2 * y + 1))
        if upper and upper == lower:
            canvas.write(x, y, "█", Pen(upper))  # as a fill, it would not show without colours
        else:
            canvas.pixels(x, y, upper, lower)
