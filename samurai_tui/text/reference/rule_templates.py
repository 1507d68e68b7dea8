"""Fills the Markdown templates of `assets/rules` from a rules file.

In a template, `{points.shrine}` is a key of the rules file or a value named here, `{tokens:token/tokens}` is a number
with its noun, and `{region_id:id}` is an id inside a code span. A line that starts with `@regions ` is written once for
each row of that list, so it may also be written never. The lines between `@if solo` and `@end` are written only if that
condition holds, and those after an `@else` only if it does not.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from string import Formatter
from typing import Final

from samurai_tui.game.model.rules_file import NO_GOODS, Goods, RegionRules, Rules
from samurai_tui.game.model.terms import DIFFICULTIES, STARTING_HAND, Neutral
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
    formatter, values, lists, holds = _MarkdownFormatter(), _values(rules), _lists(rules), _conditions(rules)
    lines: list[str] = []
    open_conditions: list[bool] = []
    for line in template.splitlines(keepends=True):
        if line.startswith("@if "):
            open_conditions.append(holds[line.split()[1]])
        elif line.startswith("@else"):
            open_conditions[-1] = not open_conditions[-1]
        elif line.startswith("@end"):
            open_conditions.pop()
        elif not all(open_conditions):
            continue
        elif repeated := _REPEATED_LINE.match(line):
            lines += [formatter.vformat(repeated[2], (), row) for row in lists[repeated[1]]]
        else:
            lines.append(formatter.vformat(line, (), values) if "{" in line else line)
    return re.sub(r"\n{3,}", "\n\n", "".join(lines))


def _conditions(rules: Rules) -> Mapping[str, bool]:
    return {
        "solo": rules.solo is not None,
        "shuffled_slots": rules.shuffle.slots,
        "shuffled_shrines": rules.shuffle.shrines,
        "priced_castles": rules.orders.build != NO_GOODS,
        "draw": rules.destiny.draw > 0 and rules.eras > 1,
        "spare_cards": rules.cards_per_house > rules.eras,
        "empty_hands": rules.cards_per_house < rules.eras,
        "by_place": bool(rules.start.by_place),
        "plain_provinces": any(province.kind == "plain" for province in rules.provinces),
        "empty_slots": any("none" in (*region.slots, *(region.solo_slots or ())) for region in rules.regions),
    }


def _values(rules: Rules) -> Values:
    base, orders, training = rules.regions_in_play(new_region=False), rules.orders, rules.training
    return {
        **dict(rules),
        **_solo_values(rules),
        "hand": STARTING_HAND,
        "table_sizes": _either([str(size) for size in rules.table_sizes]),
        "house_names": names.listing(house.name for house in rules.houses.values()),
        "tokens": rules.pieces.orders.total,
        "deck": rules.destiny.base * len(base),
        "start": names.goods(rules.start.food, rules.start.bushido),
        "samurai_per_capital": rules.start.samurai_per_capital,
        "recruit_price": names.amount_of(orders.recruit.pay, 1),
        "move_price": names.amount_of(orders.move.pay, 1),
        "attack_price": names.amount_of(orders.attack.pay, 1),
        "castle_price": _goods(orders.build),
        "harvest": _goods(orders.harvest),
        "archer_price": _goods(training.archer),
        "elite_price": _goods(training.elite),
        "general_price": _goods(training.general),
        "slot_mix": _mix(slot for region in base for slot in region.slots),
        "region_id": base[0].id,
        "capital_id": next(province.id for province in base[0].provinces if province.kind == "capital"),
        "enemy_id": (rules.rivals or tuple(rules.houses))[0],
    }


def _solo_values(rules: Rules) -> Values:
    if not rules.solo:
        return {}
    base, draws = rules.regions_in_play(new_region=False), enumerate(rules.solo_draws, 1)
    return {
        **dict(rules.solo.difficulty),
        "solo_houses": _either([rules.houses[house].name for house in rules.solo_houses]),
        "rivals": names.listing(rules.houses[rival].name for rival in rules.rivals),
        "rival_tokens": rules.pieces.orders.total - rules.pieces.orders.move,
        "location_deck": rules.solo.location_cards * len(base),
        "solo_first": rules.placements["solo"][0],
        "solo_second": rules.placements["solo"][1],
        "solo_draws": names.listing(_("{cards} after era {era}").format(cards=cards, era=era) for era, cards in draws),
        "solo_slot_mix": _mix(slot for region in base for slot in region.solo_slots or ()),
    }


def _lists(rules: Rules) -> Mapping[str, list[Values]]:
    new_regions = [region for region in rules.regions if region.new_region]
    new_region = {
        "names": names.listing(region.name for region in new_regions),
        "deck": rules.destiny_per_region(solo=False, new_region=True) * len(rules.regions),
        "slot_mix": _mix(slot for region in new_regions for slot in region.slots),
    }
    return {
        "regions": [_region(rules, region) for region in rules.regions],
        "base_regions": [_region(rules, region) for region in rules.regions_in_play(new_region=False)],
        "new_region": [new_region] if new_regions else [],
        **{key: [{"pairs": _pairs(rules, pairs)}] if pairs else [] for key, pairs in rules.map},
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
        "by_place": [
            {"houses": size, "extras": _by_place(extras)} for size, extras in sorted(rules.start.by_place.items())
        ],
        "wide_levels": [
            {"name": names.difficulty_name(level)}
            for level in DIFFICULTIES
            if rules.solo and rules.solo.difficulty.of(level).reach == "region"
        ],
    }


def _region(rules: Rules, region: RegionRules) -> Values:
    shown = ("capital",) if rules.shuffle.shrines else ("capital", "shrine", "plain")
    kinds = Counter(province.kind for province in region.provinces if province.kind != "capital")
    return {
        "name": region.name,
        "points": region.points,
        "half": region.points // 2,
        "provinces": ", ".join(
            f"{province.name} ({names.kind_name(province.kind)})" if province.kind in shown else province.name
            for province in region.provinces
        ),
        "kinds": ", ".join(f"{names.kind_name(kind)} ({count})" for kind, count in kinds.most_common()),
        "slots": _slots(region.slots),
        "solo_slots": _slots(region.solo_slots or ()),
        "slot_count": len(region.slots),
        "solo_slot_count": len(region.solo_slots or ()),
    }


def _slots(slots: Iterable[Neutral]) -> str:
    return ", ".join(map(names.neutral_name, slots)) or _("no slots")


def _mix(slots: Iterable[Neutral]) -> str:
    """As in "+Food (2), +Step (4)"."""
    counted = Counter(slots).most_common()
    return ", ".join(f"{names.neutral_name(neutral)} ({count})" for neutral, count in counted) or _("no slots")


def _pairs(rules: Rules, pairs: Iterable[tuple[str, str]]) -> str:
    name_of = {province.id: province.name for province in rules.provinces}
    return "; ".join(names.listing(name_of[end] for end in pair) for pair in pairs)


def _by_place(extras: Iterable[Goods]) -> str:
    return "; ".join(f"{names.ordinal(place)}, {_goods(extra)}" for place, extra in enumerate(extras, 1))


def _either(words: list[str]) -> str:
    *others, last = words
    return _("{others} or {last}").format(others=", ".join(others), last=last) if others else last


def _goods(goods: Goods) -> str:
    return names.goods(goods.food, goods.bushido)
