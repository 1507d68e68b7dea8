"""The help's two painted pages: what every symbol means, and what every key does."""

from collections.abc import Iterable

from samurai_tui.text import names, symbols
from samurai_tui.text.language import _, pgettext
from samurai_tui.ui.actions import ACTIONS
from samurai_tui.ui.canvas import Line, Pen, width_of, wrap
from samurai_tui.ui.heraldry import Heraldry
from samurai_tui.ui.palette import Palette

_SAMPLE = 11


def _explained(entries: Iterable[tuple[Line, str]], palette: Palette, width: int) -> list[Line]:
    lines: list[Line] = []
    for sample, meaning in entries:
        for number, text in enumerate(wrap(meaning, width - _SAMPLE)):
            lead = () if number else sample
            lines.append([*lead, (" " * max(_SAMPLE - width_of(lead), 1) + text, Pen(palette.ink))])
    return lines


def legend_lines(heraldry: Heraldry, houses: list[str], palette: Palette, width: int) -> list[Line]:
    one, other = houses[:2]
    mark, solid = heraldry.mark(one), heraldry.solid(one)
    land, sign = Pen(palette.land_ink, palette.land[0], bold=True), Pen(palette.accent, bold=True)
    rest = [(heraldry.mark(other), heraldry.solid(other)), (" +2", Pen(palette.ink))]
    control: list[tuple[Line, str]] = [
        (
            [(f" {_('Name')} ", solid)],
            _("A name in a house's colour: that house controls the province. Its pieces come first."),
        ),
        ([(f" {_('Name')} ", land)], _("A plain name: nobody controls it.")),
    ]
    if palette.colourless:
        control = [([(f"{mark}3", solid)], _("A highlighted stack: that house controls the province."))]
    entries: list[tuple[Line, str]] = [
        *(([heraldry.badge(house)], heraldry.name(house)[0]) for house in houses),
        *control,
        (
            [(f"{mark}3", heraldry.piece(one, rules=False))],
            _("A house's power in a province: armies and castle together."),
        ),
        (rest, _("In a crowded province, other houses shrink to a letter or a count. Select it to see all.")),
        ([(symbols.CAPITAL, sign)], _("Capital: every house may recruit here.")),
        ([(symbols.SHRINE, sign)], _("Shrine: points for its ruler at the end of each era.")),
        ([(symbols.FOOD, sign)], _("Food, or a province that yields it. It pays for recruits, steps and Elites.")),
        ([(symbols.BUSHIDO, sign)], _("Bushido, or a province that yields it. It pays for strikes and Archers.")),
        ([(f"{symbols.CASTLE}{mark}3", solid)], _("Castle: it adds power, and its walls shield its house's armies.")),
        ([(f"{symbols.CASTLE}{symbols.SIEGE}{mark}3", solid)], _("A besieged castle: no walls, and no recruiting.")),
        ([(f"{mark}2{symbols.ARCHER}", solid)], _("An Archer, one sign for each.")),
        ([(f"{mark}2{symbols.GENERAL}", solid)], _("The General, who wins ties in the whole region.")),
        ([(symbols.CHANGED, sign)], _("Something changed here since your last move.")),
        ([("│ ┃", land)], _("Borders of provinces and of regions. Provinces that share one are adjacent.")),
        ([("║ ═ ╔ ╗", Pen(palette.route, palette.surf))], _("A sea route: the only way across water.")),
        (
            [(f"{symbols.POINTER} {symbols.POINTER_BACK}", sign)],
            _("The cursor. What can be chosen is lit and underlined."),
        ),
        (
            [(f"1 {names.neutral_name('food')}", Pen(palette.ink, palette.raised))],
            _("A slot's number and neutral action."),
        ),
        ([(f"{mark} {symbols.HIDDEN}", solid)], _("A face-down token. You see your own, in lower case.")),
        ([(f"{mark} {names.order_name('move')}", solid)], _("A face-up token.")),
        ([(symbols.TICK, sign)], _("An order that has been carried out this round.")),
        ([(f"{symbols.NORTH} {symbols.SOUTH}", sign)], _("The way that orders resolve this round.")),
        (
            [(f"{symbols.DESTINY}{symbols.TIMES}2", sign)],
            _("Destiny cards: each point of influence there is worth this many."),
        ),
        (
            [(heraldry.mark(other), heraldry.solid(other)), (f" {symbols.DESTINY}", land)],
            _("In solo, beside a region's slots: that rival's next card is for this region."),
        ),
        (
            [(pgettext("final score", "end"), sign)],
            _("A house's final score, if the game ended with the map as it is."),
        ),
        ([(symbols.LEAVING, sign)], _("The province that an army is about to leave.")),
        ([(symbols.SAMURAI * 2, sign)], _("Samurai in a room of the Dojo, or the uses left of an order.")),
    ]
    return _explained(entries, palette, width)


def key_lines(palette: Palette, width: int) -> list[Line]:
    keys = [
        (_("Arrows"), _("Move among the choices")),
        ("1-9", _("Press a numbered button")),
        (_("Mouse"), _("Point to select or inspect, click to choose, right-click to inspect in full")),
        *((action.shown, _(action.help)) for action in ACTIONS.values()),
    ]
    return _explained((([(key, Pen(palette.accent, bold=True))], text) for key, text in keys), palette, width)
