"""What every colour and symbol of the board means, for the help."""

from collections.abc import Iterator

from rich.table import Table
from rich.text import Text

from samurai_tui.game.model.rules_file import Rules
from samurai_tui.game.model.terms import Who
from samurai_tui.table.display import GoalMark, Mark
from samurai_tui.text import names, symbols
from samurai_tui.text.language import _, pgettext
from samurai_tui.ui.board.canvas import Line, Pen
from samurai_tui.ui.board.houses import HouseStyles
from samurai_tui.ui.board.map.stacks import figure_samples
from samurai_tui.ui.board.map.tags import bracketed, forecast_tag, goal_tag, likely_pen, likely_power
from samurai_tui.ui.palette import Palette

Explained = tuple[Line, str]


def legend(rules: Rules, palette: Palette) -> Table:
    houses, (one, other, *_rest) = HouseStyles(rules.houses, palette), rules.houses
    sections: dict[str, list[Explained]] = {
        _("Houses"): [([houses.badge(id_)], house.name) for id_, house in rules.houses.items()],
        _("Provinces"): list(_provinces(palette, houses, one, other)),
        _("Forecast"): list(_forecast(houses, one, other)),
        _("Regions"): list(_regions(palette, houses, one)),
        _("Slots"): list(_slots(palette, houses, one)),
        _("Turn order"): list(_scores(palette)),
    }
    table = Table.grid(padding=(0, 1))
    table.add_column(no_wrap=True, min_width=10)
    for title, entries in sections.items():
        if table.row_count:
            table.add_row()
        table.add_row(None, Text(title, Pen(palette.accent, bold=True).style))
        for sample, meaning in entries:
            table.add_row(Text.assemble(*((text, pen.style) for text, pen in sample)), Text(meaning))
    return table


def _signs(palette: Palette, meanings: dict[str, str]) -> Iterator[Explained]:
    return (([(sign, Pen(palette.accent, bold=True))], meaning) for sign, meaning in meanings.items())


def _provinces(palette: Palette, houses: HouseStyles, one: str, other: str) -> Iterator[Explained]:
    solid, mark = houses.solid(one), houses.mark(one)
    held, tied, empty = (palette.lands[name] for name in (houses.hue(one), "tied", "empty"))
    land, hatch = Pen(held.ink, held.fill, bold=True), (symbols.HATCH, Pen(tied.line, tied.fill))
    if palette.colourless:
        ruler, first, second = [(f" {mark}3 ", solid)], (f"{mark}2", land), (f"{houses.mark(other)}2", land)
        yield [*ruler, (" ", land), second], _("Each house's power. The highlighted house controls the province.")
    else:
        ruler, first, second = [(f"{mark} ", land), (" 3 ", solid)], (" 2 ", solid), (" 2 ", houses.solid(other))
        yield (
            [*ruler, (" ", land), second, (" ", land)],
            _("Each house's power, on its colour. The land and the letter are those of the house in control."),
        )
    yield [hatch, first, (symbols.TIE, Pen(tied.ink, tied.fill)), second, hatch], _("A tie: nobody controls it.")
    yield [(f"   {_('Name')}   ", Pen(empty.ink, empty.fill))], _("Bare land: nobody has power here.")
    yield [(f" {symbols.CASTLE}3 ", solid)], _("Castle: it adds power, and its walls shield its house's armies.")
    yield [(f" {symbols.CASTLE}{symbols.SIEGE}3 ", solid)], _("A besieged castle: no walls, and no recruiting.")
    yield [(f" 2{symbols.ARCHER} ", solid)], _("Archers are among these armies. In a large window, each has a figure.")
    yield [(f" 2{symbols.GENERAL} ", solid)], _("The General, who wins ties in the whole region.")
    yield (
        [("\n".join(figure_samples()), houses.text(one))],
        _("Figures: a Samurai, an Archer, the General and a castle."),
    )
    yield from _signs(
        palette,
        {
            symbols.CAPITAL: _("Capital: every house may recruit here."),
            symbols.SHRINE: _("Shrine: points for its ruler at the end of each era."),
            symbols.FOOD: _("Food, or a province that yields it. It pays for recruits, steps and Elites."),
            symbols.BUSHIDO: _("Bushido, or a province that yields it. It pays for strikes and Archers."),
            symbols.CHANGED: _("Something changed here since your last move."),
            symbols.LEAVING: _("The province that an army is about to leave, and its way."),
            f"{symbols.POINTER} {symbols.POINTER_BACK}": _("The cursor. What can be chosen is lit and underlined."),
        },
    )
    yield (
        [goal_tag(houses, GoalMark("1/4", met=False)), (" ", Pen("default")), goal_tag(houses, GoalMark("", met=True))],
        _("A place of the scenario's goal, with how near it is; and one where it is met."),
    )
    yield [("a", Pen(palette.key_ink, palette.key, bold=True))], _("The key that jumps to a province or a slot.")


def _forecast(houses: HouseStyles, one: str, other: str) -> Iterator[Explained]:
    def banner(house: str | None, by_selection: bool = False) -> Line:
        mark = Mark(house, 1, False, by_selection)
        tag, pen = forecast_tag(houses, mark)
        return [bracketed((_("Name") + tag, pen), mark)]

    yield banner(other), _("Likely to go to that house this round. The land and the counts stay as they are now.")
    yield [forecast_tag(houses, Mark(other, 0.5, True, False))], _("In doubt. Inspect it for each house's chance.")
    yield banner(None), _("Likely to be left with no ruler.")
    yield banner(other, by_selection=True), _("In brackets: the selected choice makes the difference.")
    yield (
        likely_power(houses, {one: 2, other: 1}, 10),
        _("On the timeline: each house's likely power after that token."),
    )
    pen = likely_pen(houses, one)
    leader = [(houses.mark(one), houses.solid(one)), (" ", Pen("default"))]
    yield [*leader, forecast_tag(houses, Mark(other, 1, False, False))], _("The same for the lead of a region.")
    yield (
        [(f"{symbols.ARROWS[1, -1]} +{symbols.SAMURAI} {symbols.FALLEN}{houses.mark(other)}", pen)],
        _("A march, an army that arrives and one that is struck: likely on the timeline, or planned by a hint."),
    )
    yield [(symbols.DOUBT + names.order_name("move"), pen)], _("A face-down token's likeliest order, under its chance.")
    yield [("...", Pen(houses.palette.accent))], _("After the forecast's title: it is still being worked out.")


def _regions(palette: Palette, houses: HouseStyles, one: str) -> Iterator[Explained]:
    land = palette.lands["empty"]
    ground = Pen(land.ink, land.fill)
    if palette.half_cells and not palette.colourless:
        borders = [("│", Pen(land.line, land.fill)), ("  ", ground), ("█", Pen(palette.frontier))]
    else:
        borders = [("│ ┃" if palette.half_cells else "| I", ground)]
    yield (
        [(" ", ground), *borders, (" ", ground)],
        _("Borders of provinces and of regions. Provinces that share one are adjacent."),
    )
    yield [("║ ═ ╔ ╗", Pen(palette.route, palette.surf))], _("A route: the two provinces that it joins are adjacent.")
    yield [(houses.mark(one), houses.solid(one))], _("After a region's name: who controls most of its provinces.")
    yield from _signs(
        palette,
        {
            pgettext("points, in two letters", "{count}pt").format(count=4): _(
                "The points for leading the region when an era ends."
            ),
            f"{symbols.DESTINY}{symbols.TIMES}2": _("Destiny cards: each point of influence there is worth this many."),
        },
    )


def _slots(palette: Palette, houses: HouseStyles, one: str) -> Iterator[Explained]:
    badge, colours, move = (houses.mark(one), houses.solid(one)), houses.colours(one), names.order_name("move")
    back = Pen("default") if palette.colourless else Pen(colours.on_fill, colours.fill)
    yield [(names.neutral_name("food"), Pen(palette.faint))], _("The neutral action, for whoever lays a token there.")
    yield (
        [(" ".join(symbols.NEUTRALS.values()), Pen(palette.faint))],
        _("The same in short: Food, Bushido, a Samurai, a step and a strike."),
    )
    yield [badge, (symbols.FACE_DOWN * 8, back)], _("A face-down token.")
    hatch = (symbols.FACE_DOWN * 2, back)
    yield [badge, hatch, (move, Pen(colours.text)), hatch], _("Your own face-down token.")
    yield [(f"{badge[0]} {move:<7}", badge[1])], _("A face-up token.")
    yield (
        [(symbols.THREAT, Pen(palette.paper, palette.warning, bold=True))],
        _("This token is still to act, and can reach the selected province."),
    )
    yield (
        [badge, (" " + pgettext("a rival's next card", "next"), Pen(palette.faint))],
        _("In solo, beside a region's slots: that rival's next card is for this region."),
    )
    yield from _signs(
        palette,
        {
            names.token_ordinal(3): _("When the token acts this round."),
            symbols.CARD: _("A rival's card. Its provinces are lit when the slot is selected, and when it acts."),
            f"{symbols.ONWARD} {symbols.BACKWARD} {symbols.NORTH} {symbols.SOUTH}": _(
                "The way that orders resolve this round."
            ),
            symbols.TICK: _("An order that has been carried out this round."),
            symbols.SAMURAI * 2 + symbols.PAID_USE: _("The uses left of an order: two free, and one to pay for."),
        },
    )


def _scores(palette: Palette) -> Iterator[Explained]:
    levels: tuple[Who, ...] = ("novice", "veteran", "master")
    return _signs(
        palette,
        {
            pgettext("final score", "end"): _(
                "A house's final score, if the game ended with this era and the map as it is. The best is highlighted."
            ),
            " ".join(symbols.LEVELS[who] for who in levels): _("A computer's level: {levels}.").format(
                levels=", ".join(map(names.who_name, levels))
            ),
            symbols.CASTLE: _("The castles that a house has left to build."),
        },
    )
