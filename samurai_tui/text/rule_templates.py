"""Fills the Markdown templates of `assets/rules` from a rules file.

In a template, `{points.shrine}` is a key of the rules file or a value named here, `{tokens:token/tokens}` is a number
with its noun, and `{region_id:id}` is an id inside a code span. A line that starts with `@regions ` is written once for
each row of that list, so it may also be written never.
"""

import re
from collections.abc import Iterable, Mapping
from string import Formatter
from typing import Final

from samurai_tui.game.rules import Goods, ProvinceRules, RegionRules, Rules
from samurai_tui.game.terms import DIFFICULTIES, ERAS, ORDERS, Neutral
from samurai_tui.text import names
from samurai_tui.text.language import _, printable

Values = Mapping[str, object]

_REPEATED_LINE: Final = re.compile(r"@(\w+) (.*)", re.DOTALL)
# All that could start Markdown, HTML or an automatic link.
_MARKUP: Final = re.compile(r"[\\`*_\[\]<>|&#!~+=@:.-]|(?<=\d)\)")


class _MarkdownFormatter(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        if format_spec == "id":
            return str(value)
        if format_spec:
            singular, plural = format_spec.split("/")
            return f"{value} {singular if value == 1 else plural}"
        return _MARKUP.sub(r"\\\g<0>", printable(str(value)).strip())


def fill(template: str, rules: Rules) -> str:
    formatter, values, lists = _MarkdownFormatter(), _values(rules), _lists(rules)
    lines = []
    for line in template.splitlines(keepends=True):
        if repeated := _REPEATED_LINE.match(line):
            lines += [formatter.vformat(repeated[2], (), row) for row in lists[repeated[1]]]
        else:
            lines.append(formatter.vformat(line, (), values) if "{" in line else line)
    return re.sub(r"\n{3,}", "\n\n", "".join(lines))


def _values(rules: Rules) -> Values:
    base, orders, training = rules.regions_in_play(new_region=False), rules.orders, rules.training
    tokens = sum(rules.pieces.orders.of(order) for order in ORDERS)
    *others, last = (rules.houses[house].name for house in rules.solo_houses)
    return {
        **dict(rules),
        **dict(rules.solo.difficulty),
        "eras": ERAS,
        "house_names": names.listing(house.name for house in rules.houses.values()),
        "solo_houses": _("{others} or {last}").format(others=", ".join(others), last=last) if others else last,
        "rivals": names.listing(rules.houses[rival].name for rival in rules.solo.rivals),
        "tokens": tokens,
        "rival_tokens": tokens - rules.pieces.orders.move,
        "deck": rules.destiny.base * len(base),
        "location_deck": rules.solo.location_cards * len(base),
        "start": names.goods(rules.start.food, rules.start.bushido),
        "samurai_per_capital": rules.start.samurai_per_capital,
        "solo_first": rules.placements["solo"][0],
        "solo_second": rules.placements["solo"][1],
        "recruit_price": names.amount_of(orders.recruit.pay, 1),
        "move_price": names.amount_of(orders.move.pay, 1),
        "attack_price": names.amount_of(orders.attack.pay, 1),
        "harvest": _goods(orders.harvest),
        "archer_price": _goods(training.archer),
        "elite_price": _goods(training.elite),
        "general_price": _goods(training.general),
        "region_id": base[0].id,
        "capital_id": next(province.id for province in base[0].provinces if province.kind == "capital"),
        "rival_id": rules.solo.rivals[0],
    }


def _lists(rules: Rules) -> Mapping[str, list[Values]]:
    province_names = {province.id: province.name for region in rules.regions for province in region.provinces}
    routes = "; ".join(names.listing(province_names[end] for end in route) for route in rules.map.sea_routes)
    new_region = {
        "names": names.listing(region.name for region in rules.regions if region.new_region),
        "deck": rules.destiny.with_new_region * len(rules.regions),
    }
    return {
        "regions": [_region(region) for region in rules.regions],
        "base_regions": [_region(region) for region in rules.regions_in_play(new_region=False)],
        "new_region": [new_region] if rules.has_new_region else [],
        "sea_routes": [{"routes": routes}] if routes else [],
        "houses": [
            {
                "name": house.name,
                "elite": names.power_summary(house.elite),
                "general": names.power_summary(house.general),
            }
            for house in rules.houses.values()
        ],
        "placements": [
            {"houses": size, "first": first, "second": second}
            for size, (first, second) in sorted(rules.placements.items())
            if size != "solo"
        ],
        "wide_levels": [
            {"name": names.difficulty_name(level)}
            for level in DIFFICULTIES
            if rules.solo.difficulty.of(level).reach == "region"
        ],
    }


def _region(region: RegionRules) -> Values:
    return {
        "name": region.name,
        "points": region.points,
        "half": region.points // 2,
        "provinces": ", ".join(map(_province, region.provinces)),
        "slots": _slots(region.slots),
        "solo_slots": _slots(region.solo_slots),
    }


def _province(province: ProvinceRules) -> str:
    if province.kind == "resource":
        return province.name
    kind = _("capital") if province.kind == "capital" else _("shrine")
    return f"{province.name} ({kind})"


def _slots(slots: Iterable[Neutral]) -> str:
    return ", ".join(map(names.neutral_name, slots)) or _("no slots")


def _goods(goods: Goods) -> str:
    return names.goods(goods.food, goods.bushido)
