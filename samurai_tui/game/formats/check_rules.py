"""Checks that a rules file makes a game that can always be played to its end."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from samurai_tui.faults import Fault
from samurai_tui.game.model.rules_file import RULES_FORMAT, TABLE_SIZES, Rules, Solo, TableSize
from samurai_tui.game.model.schema import validated
from samurai_tui.game.model.terms import MOST_HOUSES, USUAL_ERAS


def read_rules(data: object) -> Rules:
    """The rules in a parsed file, or a Fault that names the wrong key."""
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is int and version > RULES_FORMAT:
        raise Fault(
            "format is {found}, and this version reads only format {known}. Upgrade samurai-tui.",
            found=version,
            known=RULES_FORMAT,
        )
    rules = validated(Rules, data)
    check_rules(rules)
    # Not part of `check_rules`, so that a saved game with such a mark still opens.
    for house_id, house in rules.houses.items():
        if not house.mark.isalpha():
            raise Fault("houses.{house}.mark should be a letter, not {mark}.", house=house_id, mark=repr(house.mark))
    return rules


def check_rules(rules: Rules) -> None:
    _check_unique("houses.*.mark", (house.mark for house in rules.houses.values()))
    if rules.solo:
        _check_solo(rules, rules.solo)
    _check_regions(rules)
    _check_map(rules)
    if rules.solo:
        _check_placements(rules, "solo", len(rules.solo.rivals) + 1)
    # A board may leave out the larger tables, but not one below a size that it has.
    for houses in range(2, max(rules.table_sizes, default=2) + 1):
        _check_placements(rules, TABLE_SIZES[houses], houses)
    if rules.has_new_region and rules.destiny.with_new_region is None:
        raise Fault("{key} is missing; add it.", key="destiny.with_new_region")
    for size, extras in rules.start.by_place.items():
        if len(extras) != int(size):
            raise Fault("start.by_place.{size} should list {size} places, not {count}.", size=size, count=len(extras))


def _repeated(names: Iterable[str]) -> str | None:
    return next((name for name, count in Counter(names).items() if count > 1), None)


def _check_unique(key: str, names: Iterable[str]) -> None:
    if twice := _repeated(names):
        raise Fault("{key} has {name} twice; each should be different.", key=key, name=twice)


def _check_solo(rules: Rules, solo: Solo) -> None:
    _check_unique("solo.rivals", solo.rivals)
    for rival in solo.rivals:
        if rival not in rules.houses:
            raise Fault("solo.rivals names {name}, which should be one of the houses.", name=rival)
    if not rules.solo_houses:
        raise Fault("solo.rivals should leave a house for the player.")
    if rules.destiny.solo is None:
        raise Fault("{key} is missing; add it.", key="destiny.solo")
    for number, region in enumerate(rules.regions, 1):
        if region.solo_slots is None:
            raise Fault("{key} is missing; add it.", key=f"regions[{number}].solo_slots")
    if len(solo.destiny_draws) < min(rules.eras, USUAL_ERAS):
        raise Fault("{key} is missing; add it.", key=f"solo.destiny_draws[{len(solo.destiny_draws) + 1}]")


def _check_regions(rules: Rules) -> None:
    _check_unique("regions.id", (region.id for region in rules.regions))
    _check_unique("regions.provinces.id", (province.id for region in rules.regions for province in region.provinces))
    if not rules.regions_in_play(new_region=False):
        raise Fault("regions should have at least one region without new_region = true.")
    for number, region in enumerate(rules.regions, 1):
        kinds = Counter(province.kind for province in region.provinces)
        key = f"regions[{number}].provinces ({region.id})"
        if kinds["capital"] != 1:
            raise Fault('{key} should have one of kind = "capital", not {count}.', key=key, count=kinds["capital"])
        if kinds["resource"] < 2:
            raise Fault('{key} should have at least two of kind = "resource", for Food and for Bushido.', key=key)
    if rules.start.samurai_per_capital * len(rules.regions) > rules.pieces.samurai:
        raise Fault(
            "start.samurai_per_capital should be at most {limit}, or pieces.samurai cannot fill every capital.",
            limit=rules.pieces.samurai // len(rules.regions),
        )


def _check_map(rules: Rules) -> None:
    provinces = rules.provinces
    half_tiles: dict[tuple[int, int], str] = {}
    for province in provinces:
        x, y = province.at
        for half in ((x, y), (x + 1, y)):
            if half_tiles.setdefault(half, province.id) != province.id:
                raise Fault(
                    "The at of {one} and {other} overlap. In one row they should be at least 2 apart.",
                    one=half_tiles[half],
                    other=province.id,
                )
    known = {province.id for province in provinces}
    for key, pairs in rules.map:
        for pair in pairs:
            for end in pair:
                if end not in known:
                    raise Fault("map.{key} names {name}, which should be the id of a province.", key=key, name=end)
            if pair[0] == pair[1]:
                raise Fault("map.{key} joins {name} to itself; it should join two provinces.", key=key, name=pair[0])
    removed = set(map(frozenset, rules.map.no_borders))
    for one, other in rules.map.borders:
        if {one, other} in removed:
            raise Fault("{one} and {other} are in both map.borders and map.no_borders. Keep one.", one=one, other=other)


def _check_placements(rules: Rules, size: Literal[TableSize, "solo"], houses: int) -> None:
    key = f"placements.{size}"
    if size not in rules.placements:
        raise Fault("{key} is missing; add it.", key=key)
    first, second = rules.placements[size]
    solo = size == "solo"
    tokens = rules.pieces.orders.total - (rules.pieces.orders.move if solo else 0)
    if first + second > tokens:
        raise Fault(
            "{key} lays {laid} tokens an era, and pieces.orders gives a house only {tokens} to lay. "
            "It should lay fewer.",
            key=key,
            laid=first + second,
            tokens=tokens,
        )
    regions = rules.regions_in_play(new_region=houses == MOST_HOUSES and not solo)
    slots = sum(len((region.solo_slots or ()) if solo else region.slots) for region in regions)
    needed = houses * first
    # A house can always cover all its own tokens but one. Beyond those it needs slots that nobody can fill first.
    if second >= first:
        needed += houses * second - first
    if slots < needed:
        raise Fault(
            "{key} could leave a house with no slot for its token: the regions should have {needed} {slots_key}, "
            "not {slots}.",
            key=key,
            needed=needed,
            slots_key="solo_slots" if solo else "slots",
            slots=slots,
        )
