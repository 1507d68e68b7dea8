"""Checks that a rules file, and a set-up under it, make a game that can always be played to its end."""

from collections import Counter
from collections.abc import Iterable
from math import comb
from typing import Final

from samurai_tui.faults import Fault
from samurai_tui.game.rules import RULES_FORMAT, Rules, TableSize
from samurai_tui.game.schema import validated
from samurai_tui.game.setup import Setup
from samurai_tui.game.terms import ERAS, MOST_HOUSES, ORDERS

MOST_LOCATION_CARDS: Final = 5000
TABLE_SIZES: Final[dict[int, TableSize]] = {2: "2", 3: "3", 4: "4", 5: "5"}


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
    return rules


def check_rules(rules: Rules) -> None:
    _check_houses(rules)
    _check_regions(rules)
    _check_map(rules)
    _check_placements(rules, "solo", len(rules.solo.rivals) + 1)
    for houses, size in TABLE_SIZES.items():
        if houses <= len(rules.houses) and (houses < MOST_HOUSES or rules.has_new_region):
            _check_placements(rules, size, houses)


def check_setup(rules: Rules, setup: Setup) -> None:
    houses = [seat.house for seat in setup.seats]
    for house in houses:
        if house not in rules.houses:
            raise Fault("There is no house {house}. Choose from {houses}.", house=house, houses=", ".join(rules.houses))
    if twice := _repeated(houses):
        raise Fault("{house} has two seats. Name each house once.", house=twice)
    if setup.solo:
        _check_solo(rules, setup)
        return
    if len(houses) < 2:
        raise Fault("A table needs 2 to 5 houses. Add a seat, or play solo.")
    if (setup.new_region or len(houses) == MOST_HOUSES) and not rules.has_new_region:
        raise Fault("These rules have no region with new_region = true. Play without it, with at most four houses.")
    if len(houses) == MOST_HOUSES and not setup.new_region:
        raise Fault("Five houses need the new region. Turn it on.")
    regions = len(rules.regions_in_play(setup.new_region))
    key = "with_new_region" if setup.new_region else "base"
    if getattr(rules.destiny, key) * regions < ERAS * len(houses):
        raise Fault(
            "destiny.{key} should be at least {least}, to deal every house its Destiny cards.",
            key=key,
            least=-(-ERAS * len(houses) // regions),
        )


def _check_solo(rules: Rules, setup: Setup) -> None:
    assert setup.solo
    if len(setup.seats) != 1:
        raise Fault("The solo game has one seat. Name one house, or leave out --solo.")
    if setup.new_region:
        raise Fault("The solo game is played without the new region. Leave out --new-region.")
    if setup.seats[0].house in rules.solo.rivals:
        raise Fault(
            "{house} is a rival in the solo game. Choose from {houses}.",
            house=setup.seats[0].house,
            houses=", ".join(rules.solo_houses),
        )
    shown = rules.solo.difficulty.of(setup.solo).card
    cards = {region.id: comb(len(region.provinces), shown) for region in rules.regions_in_play(new_region=False)}
    needed = rules.solo.location_cards * len(rules.solo.rivals)
    for region, count in cards.items():
        if count < needed:
            raise Fault(
                "solo.difficulty.{level}.card makes only {count} location cards of {region}, and solo.location_cards "
                "needs {needed}. Change either, or add provinces.",
                level=setup.solo,
                count=count,
                region=region,
                needed=needed,
            )
    if sum(cards.values()) > MOST_LOCATION_CARDS:
        raise Fault(
            "solo.difficulty.{level}.card makes more than {limit} location cards. It should be smaller.",
            level=setup.solo,
            limit=MOST_LOCATION_CARDS,
        )


def _repeated(names: Iterable[str]) -> str | None:
    return next((name for name, count in Counter(names).items() if count > 1), None)


def _check_unique(key: str, names: Iterable[str]) -> None:
    if twice := _repeated(names):
        raise Fault("{key} has {name} twice; each should be different.", key=key, name=twice)


def _check_houses(rules: Rules) -> None:
    _check_unique("houses.*.mark", (house.mark for house in rules.houses.values()))
    _check_unique("solo.rivals", rules.solo.rivals)
    for rival in rules.solo.rivals:
        if rival not in rules.houses:
            raise Fault("solo.rivals names {name}, which should be one of the houses.", name=rival)
    if not rules.solo_houses:
        raise Fault("solo.rivals should leave a house for the player.")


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
    provinces = [province for region in rules.regions for province in region.provinces]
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
    for route in rules.map.sea_routes:
        for end in route:
            if end not in known:
                raise Fault("map.sea_routes names {name}, which should be the id of a province.", name=end)
        if route[0] == route[1]:
            raise Fault("map.sea_routes joins {name} to itself; it should join two provinces.", name=route[0])


def _check_placements(rules: Rules, size: TableSize, houses: int) -> None:
    key = f"placements.{size}"
    if size not in rules.placements:
        raise Fault("{key} is missing; add it.", key=key)
    first, second = rules.placements[size]
    solo = size == "solo"
    tokens = sum(rules.pieces.orders.of(order) for order in ORDERS if not (solo and order == "move"))
    if first + second > tokens:
        raise Fault(
            "{key} lays {laid} tokens an era, and pieces.orders gives a house only {tokens} to lay. "
            "It should lay fewer.",
            key=key,
            laid=first + second,
            tokens=tokens,
        )
    regions = rules.regions_in_play(new_region=houses == MOST_HOUSES and not solo)
    slots = sum(len(region.solo_slots if solo else region.slots) for region in regions)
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
