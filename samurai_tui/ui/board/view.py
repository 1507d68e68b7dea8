"""The whole board as one widget: it lays out its parts, hands them the scene, and turns the mouse into messages."""

from dataclasses import dataclass, replace
from typing import Final

from textual import events
from textual.app import ComposeResult
from textual.geometry import Offset, Region
from textual.message import Message
from textual.timer import Timer
from textual.widget import Widget

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.terms import ORDERS
from samurai_tui.table.display import Motion, Scene
from samurai_tui.table.inputs import Click, Drag, Drop, Hover, Target
from samurai_tui.text import names, symbols
from samurai_tui.text.language import _
from samurai_tui.ui.board.canvas import Line
from samurai_tui.ui.board.context import PaintContext, SceneWidget
from samurai_tui.ui.board.layout import DOJO_HEIGHTS, PAGODA_HEIGHT, POPUP_HEIGHT, Layout, lay_out
from samurai_tui.ui.board.map.geography import Geography
from samurai_tui.ui.board.map.motion import piece_line
from samurai_tui.ui.board.map.widget import MapWidget
from samurai_tui.ui.board.panels.chronicle import Chronicle
from samurai_tui.ui.board.panels.dojo import DojoWidget
from samurai_tui.ui.board.panels.forecast import ForecastWidget
from samurai_tui.ui.board.panels.hand import HandWidget
from samurai_tui.ui.board.panels.popups import CurtainWidget, DestinyWidget, InspectionWidget, RegionScoreWidget
from samurai_tui.ui.board.panels.scores import InfluenceWidget, ScoresWidget
from samurai_tui.ui.board.panels.slots import SlotsWidget
from samurai_tui.ui.palette import Palette

_FRAME_SECONDS: Final = 0.04


@dataclass
class Pointed(Message):
    """What the mouse did, as an input for the table."""

    input: Click | Hover | Drag | Drop


class BoardView(Widget):
    """It shows a scene, acts out its motion, and posts the table's inputs for what the mouse does."""

    ALLOW_SELECT = False
    DEFAULT_CSS = """
    BoardView {
        layers: map panels popups inspection;
        overflow: hidden hidden;
        & > * { position: absolute; layer: panels; display: none; }
        & > MapWidget { layer: map; }
        & > .popup { layer: popups; }
        & > InspectionWidget { layer: inspection; }
        & > Chronicle { border-top: solid $rule; border-title-color: $accent; border-title-style: bold; }
    }
    """

    def __init__(self, board: Board, scene: Scene, palette: Palette) -> None:
        super().__init__()
        self.board, self.scene = board, scene
        self._progress = 1.0  # through the scene's motion
        self._frames: Timer | None = None
        self.paint_context = context = PaintContext.of(board, scene, palette)
        self._map, self._slots, self._hand = MapWidget(context), SlotsWidget(context), HandWidget(context)
        self._forecast = ForecastWidget(context)
        self._scores, self._influence = ScoresWidget(context), InfluenceWidget(context)
        self._dojo, self._destiny = DojoWidget(context, classes="popup"), DestinyWidget(context, classes="popup")
        self._curtain = CurtainWidget(context, classes="popup")
        self._region_score = RegionScoreWidget(context, classes="popup")
        self._inspection, self._chronicle = (
            InspectionWidget(context),
            Chronicle(board, scene.log, scene.fresh_from, palette),
        )
        self._chronicle.can_focus = False
        self._plan: Layout | None = None
        self._areas: dict[SceneWidget | Chronicle, Region] = {}  # from the bottom layer to the top
        self._hovered: Target | None = None
        self._pressed: Target | None = None  # a draggable target with the button held on it
        self._pointer: Offset | None = None  # while that is being dragged
        self._dropped = False

    def compose(self) -> ComposeResult:
        yield from (self._map, self._slots, self._hand, self._forecast, self._scores, self._influence, self._chronicle)
        yield from (self._dojo, self._destiny, self._curtain, self._region_score, self._inspection)

    def on_resize(self) -> None:
        self._lay_out()
        self._show()

    def show(self, scene: Scene, palette: Palette) -> None:
        if scene.motion is not self.scene.motion:
            self._start_motion(scene.motion)
        self.scene = scene
        self._show(palette)

    def _start_motion(self, motion: Motion | None) -> None:
        if self._frames:
            self._frames.stop()
        self._progress = 0 if motion and motion.seconds else 1
        self._frames = self.set_interval(_FRAME_SECONDS, self._next_frame) if self._progress < 1 else None

    def _next_frame(self) -> None:
        if self.scene.motion and self._progress < 1:
            self._progress += _FRAME_SECONDS / self.scene.motion.seconds
            if self._progress >= 1:
                self._start_motion(None)
            self._show()

    def _lay_out(self) -> None:
        if not self.size:
            return
        board = self.board
        self._plan = lay_out(board, self.size)
        geography = Geography(board, self._plan)
        self._map.set_geography(geography)
        self._slots.unlabelled = frozenset(range(len(board.regions))) - geography.labels.keys()
        self._slots.repaint()

    def _show(self, palette: Palette | None = None) -> None:
        scene, palette = self.scene, palette or self.paint_context.palette
        if scene.motion:
            moving = self._progress < 1
            scene = replace(scene, view=scene.motion.before, path=()) if moving else replace(scene, motion=None)
        context = replace(PaintContext.of(self.board, scene, palette, self.paint_context), progress=self._progress)
        self.paint_context = context
        if self._plan is None:
            return
        if self._pressed and self._pointer:
            context = replace(context, dragged=(self._pointer, self._dragged_piece(self._pressed)))
        areas = self._arrange(self._plan)
        for widget, area in areas.items():
            if area != self._areas.get(widget):
                widget.display = bool(area)
                widget.styles.offset = area.offset
                widget.styles.width, widget.styles.height = area.size
            if area and isinstance(widget, SceneWidget):
                widget.show(context)
        self._chronicle.show(self.scene.log, self.scene.fresh_from, palette)
        if self._chronicle.border_title != _("Chronicle"):
            self._chronicle.border_title = _("Chronicle")
        self._areas = areas

    def _arrange(self, plan: Layout) -> dict[SceneWidget | Chronicle, Region]:
        scene, nowhere = self.scene, Region()
        over_slots = Region(0, 1, plan.slots.width, max(plan.slots.height - 1, POPUP_HEIGHT))  # the title stays
        # The crest hangs over the slots only while they hold nothing for the table to watch.
        crest = scene.curtain and not any(scene.view.slots.values())
        hand, caption = plan.hand, plan.forecast
        if scene.forecast and not caption:
            # Along the timeline there is more to explain, and the hand is of no use.
            hand, caption = (nowhere, hand) if scene.forecast.step else hand.split_horizontal(-1)
        return {
            self._map: plan.map,
            self._slots: plan.slots,
            self._hand: hand,
            self._forecast: caption,
            self._scores: plan.scores,
            self._influence: plan.influence,
            self._chronicle: plan.chronicle,
            self._dojo: plan.dojo or (self._dojo_popup(plan) if scene.inset == "dojo" else nowhere),
            self._destiny: over_slots if scene.inset == "destiny" and not crest else nowhere,
            self._curtain: over_slots if crest else nowhere,
            self._region_score: over_slots if scene.scoring else nowhere,
            self._inspection: self._inspection_area(plan) if scene.inspection else nowhere,
        }

    def _dojo_popup(self, plan: Layout) -> Region:
        """Under the slots, or else beside them, and never over the resources that training spends."""
        slots, (width, height) = plan.slots, self.size
        floors = (height, plan.scores.y)
        under = [Region(0, floor - lines, slots.width, lines) for lines in DOJO_HEIGHTS for floor in floors]
        beside = Region(slots.right, 0, min(width - slots.right, slots.width), min(height, PAGODA_HEIGHT))
        return next((area for area in under if area.y >= slots.bottom and not area.overlaps(plan.scores)), beside)

    def _inspection_area(self, plan: Layout) -> Region:
        """The first of a few places that hides neither what is inspected nor, if it can be helped, the slots."""
        scene, room = self.scene, Region(0, 0, plan.map.right, self.size.height)
        province, kind = scene.selected_id("province"), scene.selected.kind if scene.selected else ""
        subject = plan.scores if kind == "house" else plan.slots
        if province:
            subject = self._map.tile_on_screen(province).translate(plan.map.offset).grow((0, 1, 0, 1))
        areas = []
        for x, width in ((0, plan.slots.width), (plan.slots.right, min(room.width - plan.slots.right, 52))):
            height = min(InspectionWidget.height_for(scene, width), room.height)
            areas += [Region(x, room.height - height, width, height), Region(x, 0, width, height)]
        return min(areas, key=lambda area: (area.overlaps(subject), area.overlaps(plan.slots), area.y))

    def _parts_on_top_first(self) -> list[SceneWidget]:
        return [widget for widget, area in reversed(self._areas.items()) if area and isinstance(widget, SceneWidget)]

    def target_at(self, point: Offset) -> Target | None:
        """What is drawn at a point of the screen."""
        part = next((part for part in self._parts_on_top_first() if part.region.contains_point(point)), None)
        return part.canvas.target_at(*(point - part.region.offset)) if part else None

    def locate(self, target: Target) -> Offset | None:
        """A point of the screen in the middle of a target, if it is in sight."""
        for part in self._parts_on_top_first():
            points = [cell + part.region.offset for cell in part.canvas.cells_of(target)]
            if points := [point for point in points if self.target_at(point) == target]:
                middle = Offset(*(round(sum(axis) / len(points)) for axis in zip(*points, strict=True)))
                return min(points, key=middle.get_distance_to)
        return None

    def _dragged_piece(self, source: Target) -> Line:
        house = self.scene.view.to_act or self.scene.view.turn_order[0]
        order = next((order for order in ORDERS if source == Target("order", order)), None)
        return piece_line(self.paint_context, house, f" {names.order_name(order)}" if order else symbols.SAMURAI)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        target = self.target_at(event.screen_offset)
        self._pressed = target if event.button == 1 and target in self.scene.draggable else None
        self._dropped = False

    def on_mouse_move(self, event: events.MouseMove) -> None:
        target = self.target_at(event.screen_offset)
        if self._pressed and not event.button:  # it was let go out of sight
            self._end_drag()
        if self._pressed and (self._pointer or target != self._pressed):
            if self._pointer is None:
                self.capture_mouse()
                self.post_message(Pointed(Drag(self._pressed)))
            self._pointer = event.screen_offset + Offset(1, 0)
            self._show()
        if target != self._hovered:
            self._hovered = target
            self.post_message(Pointed(Hover(target)))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if self._pressed and self._pointer:
            self._dropped = True
            self.post_message(Pointed(Drop(self._pressed, self.target_at(event.screen_offset))))
        self._end_drag()

    def _end_drag(self) -> None:
        dragged, self._pressed, self._pointer = self._pointer, None, None
        if dragged:
            self.release_mouse()
            self._show()

    def on_click(self, event: events.Click) -> None:
        if not self._dropped:
            self.post_message(
                Pointed(Click(self.target_at(event.screen_offset), event.chain, inspects=event.button == 3))
            )
