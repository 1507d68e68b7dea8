"""A house's banner: its crest and its name on its colour."""

from collections.abc import Mapping
from typing import Final

from textual.geometry import Region
from textual.reactive import var

from samurai_tui.game.model.rules_file import HouseRules
from samurai_tui.ui.board.canvas import Canvas, Pen, shorten
from samurai_tui.ui.board.houses import CREST_HEIGHT, CREST_WIDTH, HouseStyles, paint_crest
from samurai_tui.ui.pages.art.picture import Picture

_CROWN: Final = ("..#....#....#..", ".###..###..###.", ".#############.", "...............")


class Banner(Picture):
    DEFAULT_CSS = """
    Banner { width: 21; height: 10; }
    """

    def __init__(self, houses: Mapping[str, HouseRules], house: str) -> None:
        super().__init__()
        self._houses, self._house = houses, house

    def show(self, houses: Mapping[str, HouseRules], house: str) -> None:
        if (houses, house) != (self._houses, self._house):
            self._houses, self._house = houses, house
            self.repaint()

    @property
    def house_styles(self) -> HouseStyles:
        return HouseStyles(self._houses, self.app.palette)

    def paint(self, canvas: Canvas) -> None:
        self.paint_cloth(canvas, canvas.area, (canvas.height - CREST_HEIGHT - 1) // 2)

    def paint_cloth(self, canvas: Canvas, area: Region, crest_top: int) -> None:
        pen = self.house_styles.solid(self._house)
        canvas.fill(area, pen)
        paint_crest(canvas, (area.width - CREST_WIDTH) // 2, crest_top, self._house, pen.ink)
        canvas.centre(crest_top + CREST_HEIGHT, [(shorten(self._houses[self._house].name, area.width), pen)])


class EmperorBanner(Banner):
    """With a crown and a fringe. It comes down from the top as `unfurled` goes from 0 to 1."""

    unfurled = var(1.0)

    def watch_unfurled(self) -> None:
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        styles, width, height = self.house_styles, canvas.width, canvas.height
        top = (height - CREST_HEIGHT - 4) // 2
        self.paint_cloth(canvas, Region(0, 0, width, height - 1), top + 2)
        canvas.bitmap((width - CREST_WIDTH) // 2, top - (top > 1), _CROWN, styles.solid(self._house).ink)
        canvas.write(0, height - 1, "█▀ ▀" * width, Pen(styles.colours(self._house).fill))
        canvas.fill(Region(0, round(height * self.unfurled), width, height), self.ground())
