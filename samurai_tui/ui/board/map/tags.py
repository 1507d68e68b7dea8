"""The tags beside a place's name: what is likely, what is planned, and what a scenario's goal asks.

What is stands in dark ink on light land, or as a count on a house's colour. These are light on black.
"""

from collections.abc import Mapping

from samurai_tui.game.queries.forecast import Deed
from samurai_tui.table.display import GoalMark, Mark
from samurai_tui.text import symbols
from samurai_tui.ui.board.canvas import Line, Pen, Span, first_fitting
from samurai_tui.ui.board.houses import HouseStyles


def likely_pen(houses: HouseStyles, house: str | None) -> Pen:
    """For what a house is likely to do or to hold. Without colours, a line parts it from the counts below."""
    palette = houses.palette
    return Pen(
        palette.lands[houses.hue(house) if house else "empty"].fill,
        palette.key,
        bold=True,
        underline=palette.colourless,
    )


def forecast_tag(houses: HouseStyles, mark: Mark) -> Span:
    palette = houses.palette
    text = symbols.LIKELY + (houses.mark(mark.house) if mark.house else symbols.TIE)
    text, pen = (symbols.DOUBT, likely_pen(houses, None)) if mark.in_doubt else (text, likely_pen(houses, mark.house))
    return text, pen._replace(ink=palette.cursor_ink, fill=palette.cursor) if mark.by_selection else pen


def bracketed(tag: Span, mark: Mark) -> Span:
    """Brackets say without colour that the selected choice makes the difference."""
    return (f"[{tag[0]}]", tag[1]) if mark.by_selection else tag


def likely_power(houses: HouseStyles, power: Mapping[str, int], width: int) -> Line:
    """Each house's letter and its likely power, with gaps if they fit."""
    plain = likely_pen(houses, None)
    counts = [(f"{houses.mark(house)}{count}", likely_pen(houses, house)) for house, count in power.items()]
    apart = [span for count in counts for span in ((" ", plain), count)][1:] or [("0", plain)]
    return first_fitting([[(symbols.ROUGHLY, plain), *each] for each in (apart, counts)], width)


def deed_tag(houses: HouseStyles, deed: Deed) -> Span:
    """What a suggested or likely deed brings to its province, or takes from it."""
    if deed.victim:
        sign = symbols.FALLEN * deed.count + houses.mark(deed.victim)
    else:
        piece = symbols.CASTLE if deed.kind == "build" else symbols.PIECES.get(deed.piece or "", symbols.SAMURAI)
        sign = "+" + piece * deed.count
    return sign, likely_pen(houses, deed.house)


def goal_tag(houses: HouseStyles, goal: GoalMark) -> Span:
    palette = houses.palette
    return (symbols.TICK if goal.met else symbols.GOAL) + goal.tag, Pen(palette.key_ink, palette.key, bold=True)
