"""The oracle's pieces and map, and what may be done with them (rules, sections 2, 3, 6 and 13)."""

from collections import Counter
from dataclasses import dataclass, field

ARMIES = ("archer", "samurai")


@dataclass
class House:
    points: int = 0
    goods: Counter = field(default_factory=Counter)
    influence: Counter = field(default_factory=Counter)
    dojo: Counter = field(default_factory=Counter)
    general: str | None = None
    hand: list = field(default_factory=list)
    unseen_cards: int = 0  # drawn in secret, and not yet seen in a view


@dataclass
class Token:
    house: str
    round: int
    order: str | None  # unknown, for a rival, until it is revealed
    card: list | None = None
    face_up: bool = False


class Table:
    def __init__(self, rules, house_ids, *, new_region, solo, rank):
        self.rules = rules
        self.handicaps = rules["solo"]["ranks"][:rank] if rank else []
        regions = [region for region in rules["regions"] if new_region or not region.get("new_region")]
        self.regions = {region["id"]: region for region in regions}
        self.provinces = {p["id"]: p | {"region": region["id"]} for region in regions for p in region["provinces"]}
        self.neutral = {
            f"{region['id']}-{number}": (region["id"], action)
            for region in regions
            for number, action in enumerate(region["solo_slots" if solo else "slots"], 1)
        }
        self.houses = {house: House(dojo=Counter(barracks=rules["pieces"]["samurai"])) for house in house_ids}
        self.armies = Counter()  # by (province, house, piece)
        self.castles = {}
        self.tiles = {}
        self.slots = dict.fromkeys(self.neutral)
        self.covers = []  # (by, of), enemies only
        self.destiny = Counter()
        self.seen = Counter()  # the rare things that have happened, so that a test can tell what it covered

    def within(self, region):
        return [province for province, facts in self.provinces.items() if facts["region"] == region]

    def region_of(self, province):
        return self.provinces[province]["region"]

    def kind(self, province):
        return self.provinces[province]["kind"]

    def adjacent(self, one, other):
        if any({one, other} == set(route) for route in self.rules["map"]["sea_routes"]):
            return True
        for key, joined in (("borders", True), ("no_borders", False)):
            if any({one, other} == set(pair) for pair in self.rules["map"].get(key, [])):
                return joined
        a, b = self.provinces[one], self.provinces[other]
        gap = (abs(a["at"][0] - b["at"][0]), abs(a["at"][1] - b["at"][1]))
        return a["island"] == b["island"] and gap in ((2, 0), (1, 1))

    def army_count(self, province, house):
        return sum(self.armies[province, house, piece] for piece in ARMIES)

    def besiegers(self, province, house):
        return self.armies[province, house, "archer"] if self.castles.get(province) not in (None, house) else 0

    def besieged(self, province):
        return any(self.besiegers(province, house) for house in self.houses)

    def behind_walls(self, province, house):
        return self.castles.get(province) == house and not self.besieged(province)

    def power(self, province, house):
        worth = self.rules["power"]
        besiegers = self.besiegers(province, house)
        return (
            besiegers * worth["besieging_archer"]
            + (self.army_count(province, house) - besiegers) * worth["army"]
            + (worth["castle"] if self.castles.get(province) == house else 0)
        )

    def ruler(self, province):
        powers = {house: self.power(province, house) for house in self.houses}
        top = [house for house, power in powers.items() if power == max(powers.values()) and power > 0]
        if len(top) > 1:
            top = [house for house in top if self.houses[house].general in self.within(self.region_of(province))]
            self.seen["general's tie"] += len(top) == 1
        return top[0] if len(top) == 1 else None

    def controlled(self, house, region=None):
        return [p for p in (self.within(region) if region else self.provinces) if self.ruler(p) == house]

    def recruiting_grounds(self, house, region):
        grounds = [p for p in self.within(region) if self.kind(p) == "capital" or self.behind_walls(p, house)]
        if "capitals" not in self.handicaps:
            return grounds
        lost = [p for p in grounds if self.kind(p) == "capital" and self.ruler(p) and not self.army_count(p, house)]
        self.seen["capital lost"] += len(lost)
        return [p for p in grounds if p not in lost]

    def steps(self, house, region):
        return [
            (piece, start, end)
            for start in self.provinces
            for piece in ARMIES
            if self.armies[start, house, piece]
            for end in self.provinces
            if self.adjacent(start, end) and region in (self.region_of(start), self.region_of(end))
        ]

    def sails(self, house, start):
        order = list(self.regions)
        here = order.index(self.region_of(start))
        return [
            (piece, start, end)
            for piece in ARMIES
            if self.armies[start, house, piece]
            for end in self.provinces
            if end != start and abs(order.index(self.region_of(end)) - here) <= 1
        ]

    def strikes(self, house, region, *, storm=False):
        return [
            (victim, piece, province)
            for province in self.within(region)
            if self.army_count(province, house)
            for victim in self.houses
            if victim != house and (storm or not self.behind_walls(province, victim))
            for piece in ARMIES
            if self.armies[province, victim, piece]
        ]

    def sites(self, house, region, *, anywhere=False):
        if list(self.castles.values()).count(house) >= self.rules["pieces"]["castles"]:
            return []
        held = (
            [p for p in self.within(region) if self.army_count(p, house)]
            if anywhere
            else self.controlled(house, region)
        )
        return [p for p in held if p not in self.castles and self.kind(p) != "capital"]

    def may_be_covered(self, slot):
        """Whether an enemy of its owner may cover the token on this slot, in round 2."""
        token = self.slots[slot]
        return token.round == 1 and all(victim != token.house for _, victim in self.covers)

    def enlist(self, house, province):
        self.houses[house].dojo["barracks"] -= 1
        self.armies[province, house, "samurai"] += 1

    def strike(self, victim, piece, province):
        self.armies[province, victim, piece] -= 1
        if piece == "samurai":
            self.houses[victim].dojo["barracks"] += 1

    def reap(self, house, region=None):
        for province in self.controlled(house, region):
            if province in self.tiles:
                self.houses[house].goods[self.tiles[province]] += 1

    def harvest(self, house, region):
        self.houses[house].goods.update(self.rules["orders"]["harvest"])
        self.reap(house, region)
