"""How a house looks: its colours, its letter and its crest."""

import re
import tomllib
from functools import cache
from typing import TYPE_CHECKING, Final

from samurai_tui.resources import asset
from samurai_tui.ui.canvas import Canvas, Line, Pen, Span, wrap
from samurai_tui.ui.palette import HouseColours, Palette

if TYPE_CHECKING:
    from collections.abc import Mapping

    from samurai_tui.game.rules import HouseRules

CREST_WIDTH: Final = 15
CREST_HEIGHT: Final = 7


@cache
def _crests() -> dict[str, list[str]]:
    drawings = tomllib.loads(asset("crests.toml").read_text(encoding="utf-8"))
    return {house: drawing.split() for house, drawing in drawings.items()}


def paint_crest(canvas: Canvas, x: int, y: int, house: str, colour: str) -> None:
    canvas.bitmap(x, y, _crests().get(house, _crests()["other"]), colour)


class Heraldry:
    """For the houses of one table. One whose colour is unknown or taken gets a free one."""

    def __init__(
        self, houses: "Mapping[str, HouseRules]", palette: Palette, players: "Mapping[str, str] | None" = None
    ) -> None:
        self.players = players or {}  # by house, the names that were given
        self._houses = houses
        self._palette = palette
        free = dict(palette.houses)
        self._colours = {id_: free.pop(house.colour) for id_, house in houses.items() if house.colour in free}
        spare = list(free.values()) or list(palette.houses.values())
        for number, id_ in enumerate([id_ for id_ in houses if id_ not in self._colours]):
            self._colours[id_] = spare[number % len(spare)]
        self._named = {house.name: id_ for id_, house in houses.items()}
        names = "|".join(map(re.escape, sorted(self._named, key=len, reverse=True)))
        self._names = re.compile(rf"\b({names})\b")

    def colours(self, house: str) -> HouseColours:
        return self._colours[house]

    def solid(self, house: str) -> Pen:
        return Pen(self._colours[house].on_fill, self._colours[house].fill, bold=True)

    def piece(self, house: str, rules: bool) -> Pen:
        """For a stack on the map. Without colours, only the ruler's stands out."""
        return self.solid(house) if rules or not self._palette.colourless else Pen("default", "default")

    def text(self, house: str) -> Pen:
        return Pen(self._colours[house].text, bold=True)

    def mark(self, house: str) -> str:
        return self._houses[house].mark

    def badge(self, house: str) -> Span:
        return f" {self.mark(house)} ", self.solid(house)

    def leader(self, house: str) -> str:
        """The house's name, after its player's if there is one."""
        name = self._houses[house].name
        return f"{self.players[house]} ({name})" if house in self.players else name

    def name(self, house: str) -> Span:
        return self._houses[house].name, self.text(house)

    def sentence(self, text: str, pen: Pen) -> Line:
        """The text, with each house's name in its colour."""
        parts = self._names.split(text)
        return [(part, self.text(self._named[part]) if odd % 2 else pen) for odd, part in enumerate(parts) if part]

    def paragraph(self, text: str, width: int, pen: Pen) -> list[Line]:
        return [self.sentence(line, pen) for line in wrap(text, width)]
