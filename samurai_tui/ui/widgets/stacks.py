"""The pieces in a province, as many of them as there is room for."""

from samurai_tui.text import symbols
from samurai_tui.ui.canvas import Line, Pen, Span, width_of
from samurai_tui.ui.play.scene import Scene


def kind_symbol(scene: Scene, province: str) -> str:
    kind = scene.view.provinces[province].resource or scene.board.province(province).kind
    return {"food": symbols.FOOD, "bushido": symbols.BUSHIDO, "capital": symbols.CAPITAL}.get(kind, symbols.SHRINE)


def present(scene: Scene, province: str) -> list[str]:
    """The houses with a piece here: the ruler, then the player's own, then the strongest."""
    held = scene.view.provinces[province]
    houses = [
        id_
        for id_, house in scene.view.houses.items()
        if id_ in held.armies or held.castle == id_ or house.general == province
    ]
    return sorted(houses, key=lambda house: (house != held.ruler, house != scene.me, -held.power.get(house, 0)))


def stack(scene: Scene, province: str, house: str, detailed: bool = True) -> Span:
    """A house's letter and power, with its castle, and if `detailed` its Archers and General."""
    held = scene.view.provinces[province]
    text = f"{_castle(scene, province, house)}{scene.heraldry.mark(house)}{held.power.get(house, '')}"
    if detailed:
        archers = held.armies[house].archer if house in held.armies else 0
        text += symbols.ARCHER * min(archers, 3) + symbols.GENERAL * (scene.view.houses[house].general == province)
    return text, scene.heraldry.piece(house, house == held.ruler)


def _castle(scene: Scene, province: str, house: str) -> str:
    held = scene.view.provinces[province]
    return symbols.CASTLE + symbols.SIEGE * held.besieged if held.castle == house else ""


def stack_lines(scene: Scene, province: str, width: int, height: int, ink: str) -> list[Line]:
    """A crowded tile keeps the ruler's power and the player's own. The rest shrink to letters, then to a count."""
    houses = present(scene, province)
    stacks = [stack(scene, province, house) for house in houses]
    gap: Span = (" ", Pen(ink))
    for spans, spacing in (([(f" {text} ", pen) for text, pen in stacks], [gap]), (stacks, [gap]), (stacks, [])):
        if len(lines := _flow(spans, spacing, width)) <= height and all(width_of(line) <= width for line in lines):
            return lines
    held = scene.view.provinces[province]
    kept = [house for house in houses if house in (held.ruler, scene.me)] or houses[:1]
    rest = [house for house in houses if house not in kept]
    castle = [(_castle(scene, province, house), scene.heraldry.piece(house, rules=False)) for house in rest]
    letters = [(sign + scene.heraldry.mark(house), pen) for house, (sign, pen) in zip(rest, castle, strict=True)]
    count = [*castle, (f"+{len(rest)}", Pen(ink, bold=True))] if rest else []
    options = [
        [*(stack(scene, province, house, detailed) for house in kept), *tail]
        for tail in ([gap, *letters], count)
        for detailed in (True, False)
    ]
    return [next((line for line in options if width_of(line) <= width), options[-1])]


def _flow(spans: list[Span], spacing: list[Span], width: int) -> list[Line]:
    lines: list[list[Span]] = []
    for span in spans:
        if lines and width_of([*lines[-1], *spacing, span]) <= width:
            lines[-1] += [*spacing, span]
        else:
            lines.append([span])
    return list(lines)
