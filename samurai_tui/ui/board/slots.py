"""The order slots as a timeline: where each token lies, when it acts, and what an empty slot gives."""

from collections.abc import Iterator
from typing import Final

from rich.cells import cell_len
from textual.geometry import Region

from samurai_tui.game import events, moves
from samurai_tui.game.threats import slots_to_act, threats_to
from samurai_tui.game.view import TokenView
from samurai_tui.text import names, symbols
from samurai_tui.text.language import _, pgettext
from samurai_tui.ui.board.canvas import Canvas, Line, Pen, first_fitting, shorten, width_of
from samurai_tui.ui.board.context import PaintContext, SceneWidget
from samurai_tui.ui.board.layout import NARROWEST_SLOT, REGION_HEAD
from samurai_tui.ui.board.provinces import region_figures
from samurai_tui.ui.board.scene import Target
from samurai_tui.ui.board.tokens import draw_token

_WIDEST_SLOT: Final = 18


class SlotsWidget(SceneWidget):
    """North is at the top, as on the map. If not all slots fit, those near the cursor are shown."""

    unlabelled: frozenset[int] = frozenset()  # the regions whose label has no room on the map

    def draw(self, canvas: Canvas, context: PaintContext) -> None:
        scene, board = context.scene, context.scene.board
        margin = int(canvas.width > REGION_HEAD + 4 * NARROWEST_SLOT + 2)
        canvas.line(margin, 0, first_fitting(_titles(context), canvas.width - margin))
        across = max(len(region.slots) for region in board.regions)
        head = REGION_HEAD + margin
        width = min(max((canvas.width - head - margin) // across, NARROWEST_SLOT), _WIDEST_SLOT)
        pitch = 3 if canvas.height > 3 * len(board.regions) else 2
        focus = scene.selected_id("slot") or scene.view.slot
        slot = board.slot(focus) if focus else board.slots[-1]
        rows_hidden = max(0, len(board.regions) - slot.region - max(1, (canvas.height - 1) // pitch))
        columns_hidden = max(0, slot.number - max(1, (canvas.width - head) // width)) if focus else 0
        timeline = _Timeline(context)
        for row, region in enumerate(range(len(board.regions) - 1 - rows_hidden, -1, -1)):
            y = pitch - 1 + row * pitch
            self._draw_head(canvas, region, Region(margin, y, REGION_HEAD, 2))
            for column, number in enumerate(board.regions[region].slots[columns_hidden:]):
                area = Region(head + column * width + 1, y, width - 1, 2)
                timeline.draw_slot(canvas, board.slots[number].id, area, row % 2 if pitch == 2 else 0)

    def _draw_head(self, canvas: Canvas, number: int, area: Region) -> None:
        """The region's name, and under it the rivals whose next card is for this region."""
        context = self.context
        scene, houses, region = context.scene, context.houses, context.scene.board.regions[number]
        target = Target("region", region.id)
        pen = context.cursor if scene.selected == target else Pen(context.palette.ink, bold=True)
        canvas.mark(area, target)
        canvas.write(area.x, area.y, shorten(region.name, area.width), pen)
        coming = [id_ for id_, house in scene.view.houses.items() if house.next_region == region.id]
        if coming and scene.view.phase == "planning":
            marks = [(houses.mark(rival), houses.solid(rival)) for rival in coming]
            word = (" " + pgettext("a rival's next card", "next"), Pen(context.palette.faint))
            canvas.line(area.x, area.y + 1, first_fitting([[*marks, word], marks], area.width))
        elif number in self.unlabelled:
            canvas.line(area.x, area.y + 1, region_figures(context, region.id))


def _titles(context: PaintContext) -> Iterator[Line]:
    """From the fullest to the shortest."""
    palette, view = context.palette, context.scene.view
    phase = _("Scoring") if context.scene.scoring else names.phase_name(view.phase)
    when = _("Era {era}/{eras}, round {round}").format(era=view.era, eras=context.scene.board.eras, round=view.round)
    title = [(f" {phase} ", context.cursor), (f" {when}", Pen(palette.ink, bold=True))]
    if view.phase in ("planning", "resolution") and not context.scene.scoring:
        arrow, way = (symbols.NORTH, _("south to north")) if view.round == 1 else (symbols.SOUTH, _("north to south"))
        yield [*title, (f" {arrow} {way}", Pen(palette.faint))]
        yield [*title, (f" {arrow}", Pen(palette.faint))]
    yield title


class _Timeline:
    """Draws one slot at a time: a line that says when it acts or what it gives, over its token."""

    def __init__(self, context: PaintContext) -> None:
        self._context = context
        scene = context.scene
        board, view, province = scene.board, scene.view, scene.selected_id("province")
        in_order = (board.slots[number].id for number in board.resolution_order(view.round))
        self._places = {slot: place for place, slot in enumerate((s for s in in_order if view.slots[s]), 1)}
        self._resolving = view.phase == "resolution"
        self._now = view.slot if self._resolving else None
        self._waiting = [slot for slot in slots_to_act(board, view) if slot != self._now]
        self._threats = {threat.slot for threat in threats_to(board, view, province, scene.me)} if province else set()
        self._suggested = {move.slot: move for move in scene.suggestion if isinstance(move, moves.Place)}

    def draw_slot(self, canvas: Canvas, slot: str, area: Region, shade: int) -> None:
        context, target = self._context, Target("slot", slot)
        scene, palette, token = context.scene, context.palette, context.scene.view.slots[slot]
        pen = Pen(palette.faint, palette.slot[shade % len(palette.slot)])
        if target == scene.selected or slot == self._now:
            pen = context.cursor
        elif target in scene.options:
            pen = Pen(palette.ink, palette.slot_lit[shade % len(palette.slot_lit)], underline=palette.colourless)
        plain = pen._replace(underline=False)
        canvas.fill(area, plain)
        canvas.mark(area.grow((0, 0, 0, 1)), target)
        canvas.line(area.x, area.y, first_fitting(self._captions(slot, token, pen, area.width), area.width))
        face = Region(area.x, area.y + 1, area.width, 1)
        if token:
            done = self._resolving and slot != self._now and slot not in self._waiting
            draw_token(canvas, context, slot, token, face, plain, done)
        elif slot in self._suggested:
            order = shorten(names.order_name(self._suggested[slot].order), face.width)
            canvas.centre(face.y, [(order, context.key)], face.x, face.width)
        else:
            canvas.centre(
                face.y, [(str(scene.board.slot(slot).number), plain._replace(bold=False))], face.x, face.width
            )
        self._draw_arrival(canvas, slot, face, plain)
        canvas.write(area.x - 1, area.y, *self._sign(slot))

    def _sign(self, slot: str) -> tuple[str, Pen]:
        """What stands before a slot: its jump key, the cursor, a warning, or the way that the round runs."""
        context, target = self._context, Target("slot", slot)
        scene, palette = context.scene, context.palette
        if target in scene.labels:
            return scene.labels[target], context.key
        if target == scene.selected or slot == self._now or slot in self._suggested:
            return symbols.POINTER, context.cursor if slot not in self._suggested else context.key
        if slot in self._threats:
            return symbols.THREAT, Pen(
                palette.paper if not palette.colourless else "default", palette.warning, bold=True
            )
        if scene.board.slot(slot).number == 1:
            return " ", Pen(palette.faint)
        return symbols.ONWARD if scene.view.round == 1 else symbols.BACKWARD, Pen(palette.faint)

    def _captions(self, slot: str, token: TokenView | None, pen: Pen, width: int) -> Iterator[Line]:
        """The ways to write a slot's upper line, from the fullest to the shortest."""
        context = self._context
        view, neutral = context.scene.view, context.scene.board.slot(slot).neutral
        gives = [] if self._resolving else [names.neutral_name(neutral), symbols.NEUTRALS.get(neutral, "")]
        if token is None:
            yield from ([(text.center(width).rstrip(), pen)] for text in gives)
            return
        strong = pen if pen == context.cursor else pen._replace(ink=context.palette.ink, bold=True)
        place = (names.token_ordinal(self._places[slot]), strong)
        if slot == self._now:
            left, rights = [place], [*self._uses(), pgettext("the order that acts", "now")]
        elif self._resolving and slot not in self._waiting:
            left, rights = [(f"{symbols.TICK} ", pen), (place[0], pen)], []
        elif self._resolving and slot == self._waiting[0]:
            left, rights = [place], [pgettext("the order that acts", "next")]
        else:
            left, rights = [place], gives if view.round == 2 or not token.card else []
        cards = [_card(context, token, letters) for letters in (12, 3, 2)] if token.card and slot != self._now else []
        for right in [*rights, ""]:
            for card in cards or [""]:
                line = [*left, (f" {card}" * bool(card), pen)]
                yield [*line, (" " * max(width - width_of(line) - cell_len(right), bool(right)), pen), (right, pen)]
        yield left

    def _uses(self) -> list[str]:
        """The uses left of the order in hand: a full dot for each free one, and a hollow one for each that costs."""
        order = next((pending for pending in self._context.scene.view.pending if pending.source == "order"), None)
        if order is None:
            return []
        dots = symbols.SAMURAI * order.free + symbols.PAID_USE * order.extra
        return [dots, f"{order.free}+{order.extra}"]

    def _draw_arrival(self, canvas: Canvas, slot: str, face: Region, ground: Pen) -> None:
        """A token that is being laid slides in from the left."""
        motion = self._context.scene.motion
        for event in motion.events if motion else ():
            if motion and isinstance(event, events.Placed) and event.slot == slot:
                token = TokenView(house=event.house, order=None, round=1, face_up=False)
                width = max(1, round(face.width * min(1, motion.progress * 2)))
                draw_token(canvas, self._context, slot, token, Region(face.x, face.y, width, 1), ground, done=False)


def _card(context: PaintContext, token: TokenView, letters: int) -> str:
    """The provinces on a rival's card, each cut to so many letters."""
    provinces = [context.scene.board.province(province).name[:letters] for province in token.card or ()]
    return (" " if letters > 2 else "").join(provinces)
