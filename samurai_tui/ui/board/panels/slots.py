"""The era and phase, and the order slots: a row for each region."""

from collections.abc import Iterator
from typing import Final

from rich.cells import cell_len
from textual.geometry import Region

from samurai_tui.game.model import events
from samurai_tui.game.model.terms import Order
from samurai_tui.game.queries.view import TokenView
from samurai_tui.table.inputs import Target
from samurai_tui.table.reading import Timeline
from samurai_tui.text import names, symbols
from samurai_tui.text.choices.forecast import percent
from samurai_tui.text.language import _, pgettext
from samurai_tui.ui.board.canvas import Canvas, Line, Pen, Span, first_fitting, shorten
from samurai_tui.ui.board.context import PaintContext, SeaWidget
from samurai_tui.ui.board.layout import NARROWEST_SLOT, REGION_HEAD
from samurai_tui.ui.board.map.regions import lead_tags, leader_marks, region_figures
from samurai_tui.ui.board.map.tags import likely_pen

_WIDEST_SLOT: Final = 18


class SlotsWidget(SeaWidget):
    """North is at the top, as on the map. If not all slots fit, those near the cursor are shown."""

    unlabelled: frozenset[int] = frozenset()  # the regions whose label has no room on the map

    def draw(self, canvas: Canvas, context: PaintContext) -> None:
        scene, board = context.scene, context.board
        margin = int(canvas.width > REGION_HEAD + 4 * NARROWEST_SLOT)
        canvas.line(margin, 0, first_fitting(_titles(context), canvas.width - margin))
        across = max(len(region.slots) for region in board.regions)
        head = REGION_HEAD + margin
        width = min(max((canvas.width - head) // across, NARROWEST_SLOT), _WIDEST_SLOT)
        pitch = 3 if canvas.height > 3 * len(board.regions) else 2
        focus = scene.selected_id("slot") or scene.view.slot
        slot = board.slot(focus) if focus else board.slots[-1]
        rows_hidden = max(0, len(board.regions) - slot.region - max(1, (canvas.height - 1) // pitch))
        columns_hidden = max(0, slot.number - max(1, (canvas.width - head) // width)) if focus else 0
        painter = _SlotPainter(context)
        for row, region in enumerate(range(len(board.regions) - 1 - rows_hidden, -1, -1)):
            y = pitch - 1 + row * pitch
            self._draw_head(canvas, region, Region(margin, y, REGION_HEAD, 2))
            for column, number in enumerate(board.regions[region].slots[columns_hidden:]):
                area = Region(head + column * width + 1, y, width - 1, 2)
                painter.draw(canvas, board.slots[number].id, area)

    def _draw_head(self, canvas: Canvas, number: int, area: Region) -> None:
        """The region's name, and under it the rivals whose next card is for it, or a label that the map lacks."""
        context = self.context
        scene, houses, region = context.scene, context.houses, context.board.regions[number]
        target = Target("region", region.id)
        pen = context.cursor if scene.selected == target else Pen(context.palette.ink, bold=True)
        canvas.mark(area, target)
        has_note = context.board.solo or self.unlabelled
        canvas.write(area.x, area.y + (not has_note), shorten(region.name, area.width), pen)
        coming = [id_ for id_, house in scene.view.houses.items() if house.next_region == region.id]
        if coming and scene.view.phase == "planning":
            marks = [(houses.mark(rival), houses.solid(rival)) for rival in coming]
            word = (" " + pgettext("a rival's next card", "next"), Pen(context.palette.faint))
            canvas.line(area.x, area.y + 1, first_fitting([[*marks, word], marks], area.width))
        elif number in self.unlabelled:
            points, gap, cards = region_figures(context, region.id)
            leader = [*leader_marks(context, region.id, 1), *lead_tags(context, region.id), gap]
            lines = [[*leader, points, gap, cards], [*leader, points, cards], [*leader, cards], leader]
            canvas.line(area.x, area.y + 1, first_fitting(lines, area.width))


def _titles(context: PaintContext) -> Iterator[Line]:
    """From the fullest to the shortest."""
    palette, view = context.palette, context.scene.view
    phase = _("Scoring") if context.scene.scoring else names.phase_name(view.phase)
    when = _("Era {era}/{eras}, round {round}").format(era=view.era, eras=context.board.eras, round=view.round)
    title = [(f" {phase} ", context.cursor), (f" {when}", Pen(palette.ink, bold=True))]
    if view.phase in ("planning", "resolution") and not context.scene.scoring:
        arrow, way = (symbols.NORTH, _("south to north")) if view.round == 1 else (symbols.SOUTH, _("north to south"))
        yield [*title, (f" {arrow} {way}", Pen(palette.faint))]
        yield [*title, (f" {arrow}", Pen(palette.faint))]
    yield title


class _SlotPainter:
    """Draws one slot: a caption that says what it gives or when it acts, over a tray for its token."""

    def __init__(self, context: PaintContext) -> None:
        self._context, self._timeline = context, Timeline(context.board, context.scene)
        forecast = context.scene.forecast
        self._step = forecast.step.slot if forecast and forecast.step else None

    def draw(self, canvas: Canvas, slot: str, area: Region) -> None:
        context, target = self._context, Target("slot", slot)
        scene, palette, token = context.scene, context.palette, context.scene.view.slots[slot]
        is_option, face = target in scene.options, Region(area.x, area.y + 1, area.width, 1)
        pen = Pen(palette.faint)
        tray = Pen(palette.accent, palette.slot_lit if is_option else palette.slot, bold=True)
        if target == scene.selected or slot == self._timeline.now:
            pen = tray = context.cursor
            canvas.fill(area, pen)
        elif slot == self._step:
            pen = Pen(palette.key_ink, palette.key, bold=True)
            canvas.fill(area.shrink((0, 0, 1, 0)), pen)
        elif is_option:
            pen = Pen(palette.ink, underline=palette.colourless)
        elif token and not self._timeline.has_acted(slot):
            pen = Pen(palette.ink, bold=True)
        canvas.mark(area.grow((0, 0, 0, 1)), target)
        label = context.key_of(target)
        # A key lies in the tray, unless a token does.
        end = canvas.right(area.right, area.y, [(label, context.key)]) if token and label else area.right
        captions = self._captions(slot, token) if token else self._gives(slot)
        first, then = next((each for each in captions if _fits(each, end - area.x, end < area.right)), ("", ""))
        aside = pen if pen.fill else Pen(palette.accent if self._timeline.resolving else palette.faint)
        canvas.line(area.x, area.y, [(first, pen), (f" {then}" * bool(then), aside)])
        canvas.fill(face, Pen(palette.arrow, tray.fill), "┄" if tray.fill == palette.sea else " ")
        canvas.write(face.x - 1, face.y, *self._sign(slot))
        if slot in self._timeline.suggested:
            order = _order_name(self._timeline.suggested[slot], face.width)
            canvas.centre(face.y, [(order, context.key)], face.x, face.width)
        elif label:
            canvas.centre(face.y, [(f" {label} ", tray)], face.x, face.width)
        _draw_token(canvas, context, slot, face, self._timeline.has_acted(slot))
        if token and (guess := self._guess(slot)):
            words = (symbols.DOUBT + _order_name(guess[0], face.width - 2), likely_pen(context.houses, token.house))
            canvas.line(face.x, face.y, [(context.houses.mark(token.house), context.houses.solid(token.house)), words])

    def _guess(self, slot: str) -> tuple[Order, float] | None:
        """A face-down token's likeliest order and its chance, while the token is looked at."""
        scene = self._context.scene
        if scene.forecast and slot in (self._step, scene.selected_id("slot")):
            return next(iter(scene.forecast.odds.get(slot, {}).items()), None)
        return None

    def _sign(self, slot: str) -> Span:
        """What stands before a tray: the cursor, a warning, or the way that the round runs."""
        context = self._context
        scene, palette = context.scene, context.palette
        if slot in self._timeline.suggested:
            return symbols.POINTER, context.key
        if scene.selected == Target("slot", slot) or slot == self._timeline.now:
            return symbols.POINTER, Pen(palette.accent, bold=True)
        if slot in self._timeline.threats:
            return symbols.THREAT, Pen(palette.paper, palette.warning, bold=True)
        onward = symbols.ONWARD if scene.view.round == 1 else symbols.BACKWARD
        return " " if context.board.slot(slot).number == 1 else onward, Pen(palette.arrow)

    def _gives(self, slot: str) -> Iterator[tuple[str, str]]:
        """Nothing in Resolution, when no token can be laid."""
        if not self._timeline.resolving:
            yield names.neutral_name(self._context.board.slot(slot).neutral), ""

    def _captions(self, slot: str, token: TokenView) -> Iterator[tuple[str, str]]:
        """The two parts of a filled slot's caption, from the fullest to the shortest."""
        board, place = self._context.board, names.token_ordinal(self._timeline.places[slot])
        neutral = board.slot(slot).neutral
        card = [board.province(province).name for province in token.card or ()]
        if slot == self._timeline.now:
            yield from ((place, uses) for uses in self._uses_left())
            yield place, pgettext("the order that acts", "now")
        elif guess := self._guess(slot):
            yield place, percent(guess[1])
        elif self._timeline.has_acted(slot):
            yield f"{symbols.TICK} {place}", ""
        elif slot == self._timeline.next:
            yield place, pgettext("the order that acts", "next")
        elif Target("slot", slot) in self._context.scene.options or (self._may_be_covered(token) and not card):
            yield from ((place, names.neutral_name(neutral)), (place, symbols.NEUTRALS.get(neutral, "")))
        elif card:
            yield from ((place, " ".join(name[:letters] for name in card)) for letters in (12, 4, 3))
            yield place, symbols.CARD
        yield place, ""

    def _may_be_covered(self, token: TokenView) -> bool:
        return not self._timeline.resolving and self._context.scene.view.round > token.round

    def _uses_left(self) -> list[str]:
        """Of the order in hand: a full dot for each free use, and a hollow one for each that costs."""
        if not (order := self._timeline.uses_left):
            return []
        return [symbols.SAMURAI * order.free + symbols.PAID_USE * order.extra, f"{order.free}+{order.extra}"]


def _fits(caption: tuple[str, str], width: int, before_key: bool) -> bool:
    """A word must leave a gap before a key, but a sign need not."""
    return cell_len(" ".join(filter(None, caption))) + (before_key and caption[1][-1:].isalpha()) <= width


def _order_name(order: Order, width: int) -> str:
    """A name that is too long for its token is abbreviated, as in "Constr."."""
    name = names.order_name(order)
    return name if cell_len(name) <= width else name[: max(width - 1, 0)].rstrip("aeiou") + "." * (width > 0)


def _token_line(context: PaintContext, token: TokenView, width: int, done: bool = False) -> Line:
    """Exactly `width` cells. A token that has acted keeps only its house's letter in colour."""
    houses, palette = context.houses, context.palette
    solid, mark = houses.solid(token.house), houses.mark(token.house)
    name = _order_name(token.order, width - cell_len(mark) - 1) if token.order else ""
    badge = f" {mark} " if width > max(11, cell_len(name) + 4) or (width > 3 and not name) else mark
    spare = width - cell_len(badge + name)
    if token.face_up:
        indent = min(spare, 1) * (badge == mark or done)
        face = Pen(palette.faint, palette.slot) if done else solid
        return [(badge, solid), (" " * indent + name + " " * (spare - indent), face)]
    colours = houses.colours(token.house)
    back = Pen("default", "default") if palette.colourless else Pen(colours.on_fill, colours.fill)
    before, after = symbols.FACE_DOWN * ((spare + 1) // 2), symbols.FACE_DOWN * (spare // 2)
    return [(badge, solid), (before, back), (name, Pen(colours.text, palette.paper)), (after, back)]


def _draw_token(canvas: Canvas, context: PaintContext, slot: str, area: Region, done: bool) -> None:
    """The token on a slot, if any. One that is being laid slides in, and one that is being revealed turns over."""
    token, motion = context.scene.view.slots[slot], context.scene.motion
    happenings = motion.events if motion else ()
    # When more follows in the same motion, the token is done with at its start.
    progress = min(1, context.progress * (1 if len(happenings) == 1 else 3))
    for event in happenings:
        if isinstance(event, events.Placed) and event.slot == slot:
            token = TokenView(house=event.house, order=None, round=1, face_up=False)
            area = Region(area.x, area.y, max(1, round(area.width * progress)), 1)
        elif token and isinstance(event, events.Revealed) and event.slot == slot and not event.again:
            token = token.model_copy(update={"order": event.order, "face_up": True}) if progress >= 0.5 else token
            width = max(1, round(area.width * abs(2 * progress - 1)))
            area = Region(area.x + (area.width - width) // 2, area.y, width, 1)
    if token:
        canvas.line(area.x, area.y, _token_line(context, token, area.width, done))
