"""How a house looks: its colours, its letter and its crest."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Final, Self

from rich.text import Text

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.rules_file import HouseRules
from samurai_tui.resources import asset
from samurai_tui.table.reading import house_hues
from samurai_tui.ui.board.canvas import Canvas, Line, Pen, Span, wrap
from samurai_tui.ui.palette import HouseColours, Palette

CREST_WIDTH: Final = 15
CREST_HEIGHT: Final = 7


@cache
def _crests() -> dict[str, list[str]]:
    drawings = tomllib.loads(asset("crests.toml").read_text(encoding="utf-8"))
    return {house: drawing.split() for house, drawing in drawings.items()}


def paint_crest(canvas: Canvas, x: int, y: int, house: str, colour: str) -> None:
    canvas.bitmap(x, y, _crests().get(house, _crests()["other"]), colour)


class HouseStyles:
    """The pens and letters of the houses of one table."""

    def __init__(self, houses: Mapping[str, HouseRules], palette: Palette) -> None:
        self.palette = palette
        self._houses = houses
        self._hues = house_hues(houses)
        self._colours = {id_: palette.houses[hue] for id_, hue in self._hues.items()}
        self._named = {house.name: id_ for id_, house in houses.items()}
        names = "|".join(map(re.escape, sorted(self._named, key=len, reverse=True)))
        self._names = re.compile(rf"\b({names})\b")

    @classmethod
    def at_table(cls, board: Board, palette: Palette) -> Self:
        return cls({house: board.house(house) for house in board.houses}, palette)

    def hue(self, house: str) -> str:
        """The name of the house's colour in the palette."""
        return self._hues[house]

    def colours(self, house: str) -> HouseColours:
        return self._colours[house]

    def solid(self, house: str) -> Pen:
        return Pen(self._colours[house].on_fill, self._colours[house].fill, bold=True)

    def text(self, house: str) -> Pen:
        return Pen(self._colours[house].text, bold=True)

    def mark(self, house: str) -> str:
        return self._houses[house].mark

    def badge(self, house: str) -> Span:
        return f" {self.mark(house)} ", self.solid(house)

    def name(self, house: str) -> Span:
        return self._houses[house].name, self.text(house)

    def sentence(self, text: str, pen: Pen) -> Line:
        """The text, with each house's name in its colour."""
        parts = self._names.split(text)
        return [(part, self.text(self._named[part]) if odd % 2 else pen) for odd, part in enumerate(parts) if part]

    def paragraph(self, text: str, width: int, pen: Pen) -> list[Line]:
        return [self.sentence(line, pen) for line in wrap(text, width)]

    def highlight(self, text: str) -> Text:
        """The same as `sentence`, for Textual's own widgets."""
        highlighted = Text(text)
        for found in self._names.finditer(text):
            highlighted.stylize(self.text(self._named[found[0]]).style, *found.span())
        return highlighted
