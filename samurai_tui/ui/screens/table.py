"""The table, laid out for Planning and for Resolution. The slots and the scores lie in the open sea of the map."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Final

from textual import events
from textual.geometry import Region, Size

from samurai_tui.ui.canvas import Target
from samurai_tui.ui.chart import Chart, make_chart
from samurai_tui.ui.play.scene import Scene
from samurai_tui.ui.screens.page import Page
from samurai_tui.ui.terrain import make_terrain
from samurai_tui.ui.widgets.coach import COACH_HEIGHT, CoachWidget
from samurai_tui.ui.widgets.desk import DeskWidget
from samurai_tui.ui.widgets.destiny import DestinyWidget
from samurai_tui.ui.widgets.dojo import FLAT_HEIGHT, PAGODA_HEIGHT, DojoWidget
from samurai_tui.ui.widgets.map import MapWidget
from samurai_tui.ui.widgets.notes import ChronicleWidget, NotesWidget
from samurai_tui.ui.widgets.popups import CurtainWidget, InspectionWidget
from samurai_tui.ui.widgets.scenic import Scenic
from samurai_tui.ui.widgets.slots import ResolutionWidget, SlotsWidget, slots_size
from samurai_tui.ui.widgets.tracks import NARROWEST_SCORES, ForecastWidget, InfluenceWidget, ScoresWidget

if TYPE_CHECKING:
    from samurai_tui.ui.play.director import Director

_SIDE_FROM: Final = 114  # columns at which the boards get a panel of their own
_DOJO_NOTES: Final = 5  # lines: the untrained pieces, and two for each power


class TableScreen(Page):
    """Shows the director's scene, and hands it every key and click."""

    def __init__(self, director: "Director", slots: Scenic, panel: Scenic) -> None:
        super().__init__()
        self.director = director
        self.map, self.desk, self.slots, self.panel = MapWidget(), DeskWidget(), slots, panel
        self.scores, self.influence, self.chronicle = ScoresWidget(), InfluenceWidget(), ChronicleWidget()
        self.sea_scores, self.notes = ScoresWidget("inset"), NotesWidget("inset")
        self.inspection, self.coach = InspectionWidget("popup"), CoachWidget()
        self.insets: dict[str, Scenic] = {}
        self._laid_out_for: Size | None = None
        self._slots_area = Region()
        self._slots_float = False  # the board leaves no sea for them, so they show only when they matter

    def panel_height(self, spare: int) -> int:
        """The height of the side panel's third board, given the lines left for it and the chronicle."""
        raise NotImplementedError

    def parts(self) -> Sequence[Scenic]:
        side = [self.scores, self.influence, self.panel, self.chronicle]
        sea = [self.slots, self.sea_scores, self.notes, *self.insets.values()]
        return [self.map, *side, *sea, self.inspection, self.coach, self.desk]

    def place_parts(self, room: Size) -> None:
        if room == self._laid_out_for:
            return
        self._laid_out_for, board = room, self.director.board
        coach = COACH_HEIGHT if self.director.scene.coaching else 0
        desk = 4 if room.height - coach < 22 else 5 if room.height < 30 else 6 if room.height < 44 else 8
        side = 0 if room.width < _SIDE_FROM else min(34 + (room.width - 120) // 6, 48)
        sea = Size(room.width - side, room.height - coach - desk)
        least = slots_size(board)
        chart = make_chart(board, sea, Size(least.width + 2, least.height + 1))
        self._arrange_sea(chart, sea, least, with_scores=not side)
        self._arrange_side(Region(sea.width + 1, 0, max(side - 2, 0), sea.height))
        self.coach.place(Region(0, sea.height, room.width, coach))
        self.desk.place(Region(0, sea.height + coach, room.width, desk))
        self.show(self.director.scene)

    def _arrange_sea(self, chart: Chart, sea: Size, least: Size, with_scores: bool) -> None:
        board, smallest = chart.board, Region(1, 1, *least)
        scrolls = chart.size != sea
        self._slots_float = scrolls or not chart.is_sea(smallest)
        heights = (3 * len(board.regions) - 1, least.height)
        roomy = [
            Region(margin, 2, least.width + more, max(height, least.height))
            for height in heights
            for margin, more in ((3, 18), (2, 10), (2, 6), (1, 0))
        ]
        fitting = (area for area in roomy if not scrolls and chart.is_sea(area.grow((0, 1, 0, 0))))
        self._slots_area = next(fitting, smallest).intersection(sea.region)
        lines = len(board.houses) + 1
        sizes = (
            [(26, lines), (NARROWEST_SCORES, lines)] if with_scores else [(44, 12), (44, 8), (30, 7), (30, 5), (30, 3)]
        )
        corners = [Region(sea.width - 1 - w, sea.height - h - lift, w, h) for w, h in sizes for lift in (1, 0)]
        corner = next((area for area in corners if not scrolls and chart.is_sea(area)), None)
        self.sea_scores.place(corner if with_scores else None)
        self.notes.place(None if with_scores else corner)
        clear = (*([] if self._slots_float else [self._slots_area.grow((0, 1, 0, 0))]), *([corner] if corner else []))
        self.map.terrain = make_terrain(chart, clear)
        self.map.place(sea.region)
        self.map.repaint()

    def _arrange_side(self, area: Region) -> None:
        board, y = self.director.board, int(area.height > 36)
        for widget, height in ((self.scores, len(board.houses) + 1), (self.influence, min(len(board.regions), 8) + 1)):
            widget.place(Region(area.x, y, area.width, height).intersection(area))
            y += height + 1
        height = self.panel_height(area.height - y)
        self.panel.place(Region(area.x, y, area.width, height))
        y += height + bool(height)
        self.chronicle.place(Region(area.x, y, area.width, area.height - y) if area.height - y > 2 else None)

    def show(self, scene: Scene) -> None:
        if self._laid_out_for is None:  # laying out will show the scene
            return
        # The curtain's crest hangs over the slots only while they hold nothing for the table to watch.
        crest = scene.curtain and not any(scene.view.slots.values())
        inset = self.insets.get("curtain" if crest else scene.inset or "")
        on_map = scene.selected_province or scene.origin or any(target.kind == "province" for target in scene.lit)
        self.slots.place(None if inset or (self._slots_float and on_map) else self._slots_area)
        for widget in self.insets.values():
            widget.place(self._slots_area if widget is inset else None)
        self.inspection.place(self._inspection_area(scene))
        for widget in self.parts():
            widget.show(scene)

    def _inspection_area(self, scene: Scene) -> Region | None:
        """Away from what is inspected: beside the slots for a slot, and over them for the rest."""
        if not scene.inspection or not scene.selected:
            return None
        sea, slots = self.map.area, self._slots_area
        beside = scene.selected.kind in ("slot", "track") and not self._slots_float
        x, width = (slots.right + 1, min(sea.width - slots.right - 2, 48)) if beside else (slots.x, slots.width)
        if width < 24:
            x, width = slots.x, slots.width
        height = max(InspectionWidget.height_for(scene, width), 0 if beside else slots.height)
        area = Region(x, slots.y, width, min(height, sea.height - slots.y))
        if scene.selected_province and self.map.tile_on_screen(scene, scene.selected_province).overlaps(area):
            return Region(sea.right - width - 1, sea.bottom - area.height, width, area.height)
        return area

    def resumed(self) -> None:
        self.lay_out()
        with self.director.one_showing():
            self.director.resumed()

    def actions(self) -> Sequence[str]:
        return self.director.scene.actions

    def perform(self, action: str) -> None:
        with self.director.one_showing():
            self.director.perform(action)

    def take_key(self, event: events.Key) -> bool:
        with self.director.one_showing():
            self.director.take_key(event.key.lower())
        return True

    def take_click(self, target: Target | None, event: events.Click) -> None:
        with self.director.one_showing():
            self.director.take_click(target, inspects=event.button == 3)

    def hover(self, target: Target | None) -> None:
        self.director.hover(target)


class PlanningScreen(TableScreen):
    """The slots with their neutral actions; the Destiny hand, the Dojo and the curtain open in their place."""

    def __init__(self, director: "Director") -> None:
        super().__init__(director, SlotsWidget("inset"), DojoWidget(notes=_DOJO_NOTES))
        self.insets = {
            "destiny": DestinyWidget("inset"),
            "dojo": DojoWidget("inset"),
            "curtain": CurtainWidget("inset"),
        }

    def panel_height(self, spare: int) -> int:
        if not self.director.board.dojo or spare < FLAT_HEIGHT + _DOJO_NOTES:
            return 0
        return _DOJO_NOTES + (PAGODA_HEIGHT if spare >= PAGODA_HEIGHT + 14 else FLAT_HEIGHT)


class ResolutionScreen(TableScreen):
    """The order being carried out, those still to come, and how the era would score."""

    def __init__(self, director: "Director") -> None:
        super().__init__(director, ResolutionWidget("inset"), ForecastWidget())

    def panel_height(self, spare: int) -> int:
        height = len(self.director.board.houses) + 1
        return height if spare >= height + 5 else 0
