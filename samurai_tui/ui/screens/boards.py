"""The boards that a small screen has no room for, and the whole chronicle."""

import sys
from collections.abc import Sequence
from dataclasses import replace

from textual.geometry import Region, Size
from textual.widget import Widget

from samurai_tui.text.inspection import inspect_house
from samurai_tui.text.language import _
from samurai_tui.ui.canvas import Canvas, Line, Pen, Target, shorten
from samurai_tui.ui.heraldry import CREST_WIDTH, paint_crest
from samurai_tui.ui.play.scene import Scene
from samurai_tui.ui.screens.page import centred
from samurai_tui.ui.screens.reading import ReadingPage
from samurai_tui.ui.widgets.dojo import PAGODA_HEIGHT, DojoWidget
from samurai_tui.ui.widgets.menu import turned
from samurai_tui.ui.widgets.notes import chronicle_lines
from samurai_tui.ui.widgets.tracks import InfluenceWidget, ScoresWidget


class BoardsScreen(ReadingPage):
    """The turn order and the influence tracks, and under them one house at a time."""

    ACTIONS = ("back", "next_house", "go_on", "boards", "help")

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self._scene = replace(scene, lit=frozenset())
        self._house = scene.me or scene.view.turn_order[0]
        self._scores, self._influence, self._dojo = (
            ScoresWidget("popup"),
            InfluenceWidget("popup"),
            DojoWidget("popup"),
        )
        self._below = Region()

    def parts(self) -> Sequence[Widget]:
        return [self.sheet, self._scores, self._influence, self._dojo]

    def place_parts(self, room: Size) -> None:
        super().place_parts(room)
        board = self._scene.board
        area = centred(room, min(room.width - 4, 110), min(room.height - 4, 30))
        half, height = area.width // 2 - 1, max(len(board.houses), min(len(board.regions), area.height - 13)) + 1
        self._scores.place(Region(area.x, area.y, half, height))
        self._influence.place(Region(area.right - half, area.y, half, height))
        self._below = Region(area.x, area.y + height + 1, area.width, area.height - height - 1)
        self.redraw()

    def redraw(self) -> None:
        has_dojo = self._scene.board.dojo and not self._scene.view.houses[self._house].rival
        below = self._below
        self._dojo.house = self._house
        self._dojo.place(Region(below.x, below.y, below.width // 2 - 1, PAGODA_HEIGHT + 2) if has_dojo else None)
        for widget in (self._scores, self._influence, self._dojo):
            widget.show(replace(self._scene, selected=Target("house", self._house)))
        super().redraw()

    def paint(self, canvas: Canvas) -> None:
        self.paint_frame(canvas, _("Boards"))
        scene, below = self._scene, self._below
        left = self._dojo.area.width + 2 if self._dojo.area else CREST_WIDTH + 4
        if not self._dojo.area:
            paint_crest(canvas, below.x + 1, below.y + 1, self._house, scene.heraldry.colours(self._house).text)
        area = Region(below.x + left, below.y, below.width - left, below.height)
        title, *sentences = inspect_house(scene.board, scene.view, self._house)
        if player := scene.heraldry.players.get(self._house):
            title = shorten(f"{title}: {player}", area.width - 4)
        lines: list[Line] = [[scene.heraldry.badge(self._house), (f" {title}", scene.heraldry.text(self._house))]]
        lines += [
            line for text in sentences for line in scene.heraldry.paragraph(text, area.width, Pen(self.palette.ink))
        ]
        self.paint_lines(canvas, area, lines)

    def move(self, dx: int, dy: int) -> None:
        self._house = turned(self._scene.view.turn_order, self._house, dx)
        self.top = 0 if dx else self.top + dy

    def click(self, target: Target | None) -> None:
        if target and target.kind == "house":
            self._house, self.top = target.id, 0

    def do_next_house(self) -> None:
        self.move(1, 0)

    def do_boards(self) -> None:
        self.close()


class ChronicleScreen(ReadingPage):
    ACTIONS = ("back", "go_on", "help")

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self._scene = scene
        self._lines: list[Line] = []
        self._area = Region()
        self.top = sys.maxsize

    def place_parts(self, room: Size) -> None:
        super().place_parts(room)
        area = centred(room, min(room.width - 4, 100), room.height - 4)
        if area != self._area:
            self._area, self._lines = area, chronicle_lines(self._scene, self.palette, area.width)

    def paint(self, canvas: Canvas) -> None:
        self.paint_frame(canvas, _("Chronicle"))
        canvas.right(canvas.width - 2, 0, [(f" ┃ {_('since your last move')} ", Pen(self.palette.accent))])
        self.paint_lines(canvas, self._area, self._lines)
