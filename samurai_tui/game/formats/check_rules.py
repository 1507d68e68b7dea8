"""Checks that a rules file makes a game that can always be played to its end."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Literal

from samurai_tui.faults import Fault
from samurai_tui.game.model.rules_file import RULES_FORMAT, TABLE_SIZES, RegionRules, Rules, TableSize
from samurai_tui.game.model.schema import Faults, partly_validated
from samurai_tui.game.model.terms import MOST_HOUSES, USUAL_ERAS


class BadRules(Faults):
    """`rules` is what could be read: asking it for a wrong or missing key raises AttributeError."""

    def __init__(self, faults: list[Fault], rules: Rules) -> None:
        super().__init__(faults)
        self.rules = rules


def read_rules(data: object) -> Rules:
    """The rules in a parsed file, or BadRules with every fault in it."""
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is int and version > RULES_FORMAT:
        raise Fault(
            "format is {found}, and this version reads only format {known}. Upgrade samurai-tui.",
            found=version,
            known=RULES_FORMAT,
        )
    rules, faults = partly_validated(Rules, data)
    # The marks are not part of `check_rules`, so that a saved game with a digit for one still opens.
    for check in (*_checks(rules), _check_marks(rules)):
        with suppress(*([AttributeError] if faults else [])):  # it needs a value that has been named already
            faults.extend(check)
    if faults:
        raise BadRules(faults, rules)
    return rules


def check_rules(rules: Rules) -> None:
    """Raises the first fault of rules whose keys and values are well formed."""
    for check in _checks(rules):
        for fault in check:
            raise fault


def _checks(rules: Rules) -> Iterator[Iterator[Fault]]:
    """Many small ones, so that a wrong value keeps few of them from running."""
    for check in (_check_houses, _check_rivals, _check_solo, _check_ids, _check_start, _check_tiles, _check_pairs):
        yield check(rules)
    for number, region in enumerate(getattr(rules, "regions", ()), 1):
        yield _check_region(rules, region, number)
    yield from (_check_solo_placements(rules), _check_table_placements(rules), _check_new_region(rules))


def _missing(key: str) -> Fault:
    return Fault("{key} is missing; add it.", key=key)


def _check_unique(key: str, names: Iterable[str]) -> Iterator[Fault]:
    for name, count in Counter(names).items():
        if count > 1:
            yield Fault("{key} has {name} twice; each should be different.", key=key, name=name)


def _check_houses(rules: Rules) -> Iterator[Fault]:
    yield from _check_unique("houses.*.mark", (house.mark for house in rules.houses.values()))


def _check_marks(rules: Rules) -> Iterator[Fault]:
    for house_id, house in rules.houses.items():
        if not house.mark.isalpha():
            yield Fault("houses.{house}.mark should be a letter, not {mark}.", house=house_id, mark=repr(house.mark))


def _check_rivals(rules: Rules) -> Iterator[Fault]:
    yield from _check_unique("solo.rivals", rules.rivals)
    for rival in rules.rivals:
        if rival not in rules.houses:
            yield Fault("solo.rivals names {name}, which should be one of the houses.", name=rival)
    if rules.solo and not rules.solo_houses:
        yield Fault("solo.rivals should leave a house for the player.")


def _check_solo(rules: Rules) -> Iterator[Fault]:
    if rules.solo and rules.destiny.solo is None:
        yield _missing("destiny.solo")
    if rules.solo and len(rules.solo.destiny_draws) < min(rules.eras, USUAL_ERAS):
        yield _missing(f"solo.destiny_draws[{len(rules.solo.destiny_draws) + 1}]")


def _check_ids(rules: Rules) -> Iterator[Fault]:
    yield from _check_unique("regions.id", (region.id for region in rules.regions))
    yield from _check_unique("regions.provinces.id", (province.id for province in rules.provinces))


def _check_start(rules: Rules) -> Iterator[Fault]:
    for size, extras in rules.start.by_place.items():
        if size in TABLE_SIZES.values() and len(extras) != int(size):
            yield Fault("start.by_place.{size} should list {size} places, not {count}.", size=size, count=len(extras))
    if rules.start.samurai_per_capital * len(rules.regions) > rules.pieces.samurai:
        yield Fault(
            "start.samurai_per_capital should be at most {limit}, or pieces.samurai cannot fill every capital.",
            limit=rules.pieces.samurai // len(rules.regions),
        )


def _check_new_region(rules: Rules) -> Iterator[Fault]:
    if not rules.regions_in_play(new_region=False):
        yield Fault("regions should have at least one region without new_region = true.")
    if rules.has_new_region and rules.destiny.with_new_region is None:
        yield _missing("destiny.with_new_region")


def _check_region(rules: Rules, region: RegionRules, number: int) -> Iterator[Fault]:
    kinds = Counter(province.kind for province in region.provinces)
    key = f"regions[{number}].provinces ({region.id})"
    if kinds["capital"] != 1:
        yield Fault('{key} should have one of kind = "capital", not {count}.', key=key, count=kinds["capital"])
    if kinds["resource"] < 2:
        yield Fault('{key} should have at least two of kind = "resource", for Food and for Bushido.', key=key)
    if rules.solo and region.solo_slots is None:
        yield _missing(f"regions[{number}].solo_slots")


def _check_tiles(rules: Rules) -> Iterator[Fault]:
    half_tiles: dict[tuple[int, int], str] = {}
    for province in rules.provinces:
        x, y = province.at
        for other in sorted({half_tiles.setdefault(half, province.id) for half in ((x, y), (x + 1, y))}):
            if other != province.id:
                yield Fault(
                    "The at of {one} and {other} overlap. In one row they should be at least 2 apart.",
                    one=other,
                    other=province.id,
                )


def _check_pairs(rules: Rules) -> Iterator[Fault]:
    known = {province.id for province in rules.provinces}
    for key, pairs in rules.map:
        for end in dict.fromkeys(end for pair in pairs for end in pair if end not in known):
            yield Fault("map.{key} names {name}, which should be the id of a province.", key=key, name=end)
        for end in (one for one, other in pairs if one == other):
            yield Fault("map.{key} joins {name} to itself; it should join two provinces.", key=key, name=end)
    removed = set(map(frozenset, rules.map.no_borders))
    for one, other in rules.map.borders:
        if {one, other} in removed:
            yield Fault("{one} and {other} are in both map.borders and map.no_borders. Keep one.", one=one, other=other)


def _check_solo_placements(rules: Rules) -> Iterator[Fault]:
    if rules.solo and all(region.solo_slots is not None for region in rules.regions):
        yield from _check_placements(rules, "solo", len(rules.solo.rivals) + 1)


def _check_table_placements(rules: Rules) -> Iterator[Fault]:
    # A board may leave out the larger tables, but not one below a size that it has.
    for houses in range(2, max(rules.table_sizes, default=2) + 1):
        yield from _check_placements(rules, TABLE_SIZES[houses], houses)


def _check_placements(rules: Rules, size: Literal[TableSize, "solo"], houses: int) -> Iterator[Fault]:
    key = f"placements.{size}"
    if size not in rules.placements:
        yield _missing(key)
        return
    first, second = rules.placements[size]
    solo = size == "solo"
    tokens = rules.pieces.orders.total - (rules.pieces.orders.move if solo else 0)
    if first + second > tokens:
        yield Fault(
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
        yield Fault(
            "{key} could leave a house with no slot for its token: the regions should have {needed} {slots_key}, "
            "not {slots}.",
            key=key,
            needed=needed,
            slots_key="solo_slots" if solo else "slots",
            slots=slots,
        )
