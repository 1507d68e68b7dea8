"""A solo rival (rules, section 9). Its cards and tokens are read from the events, and checked against its deck."""

from collections import Counter

from tests.game.oracle.table import ARMIES, Token


class Rival:
    def __init__(self, table, house, *, player, level):
        self.table, self.id, self.player, self.level = table, house, player, level
        self.house = table.houses[house]
        self.house.goods.update(food=level["resources"], bushido=level["resources"])
        self.owned = Counter(dict.fromkeys(table.regions, table.rules["solo"]["location_cards"]))
        self.known = set()  # the cards of its deck that have been seen
        self.played = []
        self.tokens = Counter()

    def new_era(self):
        self.played = []
        self.tokens = Counter(self.table.rules["pieces"]["orders"] | {"move": 0})

    def reveal(self, token, order):
        if token.order is None:
            assert self.tokens[order] > 0
            self.tokens[order] -= 1
            token.order = order

    def slot_in(self, region, round_number):
        table = self.table
        slots = [slot for slot, (home, _) in table.neutral.items() if home == region]
        empty = [slot for slot in slots if table.slots[slot] is None]
        if round_number == 1:
            return empty[0] if empty else None
        old = [slot for slot in slots if slot not in empty and table.slots[slot].round == 1]
        enemy = [slot for slot in old if table.slots[slot].house != self.id and table.may_be_covered(slot)]
        own = [slot for slot in old if table.slots[slot].house == self.id]
        players = [slot for slot in enemy if table.slots[slot].house == self.player and "covers" in table.handicaps]
        return (players or empty or enemy or own or [None])[-1]

    def check_card(self, card, round_number):
        table = self.table
        region = table.region_of(card[0])
        assert card == [province for province in table.within(region) if province in card]
        assert len(card) == self.level["card"]
        deck = self.owned - Counter(table.region_of(old[0]) for old in self.played)
        if any(self.slot_in(back, round_number) for back in deck):
            assert deck[region] > 0
            assert card not in self.played
            self.played.append(card)
            self.known.add(tuple(card))
            assert Counter(table.region_of(known[0]) for known in self.known) <= self.owned
        else:
            assert card == next(old for old in self.played if self.slot_in(table.region_of(old[0]), round_number))
            table.seen["card used again"] += 1

    def plan(self, round_number, card):
        table = self.table
        self.check_card(card, round_number)
        region = table.region_of(card[0])
        slot = self.slot_in(region, round_number)
        if table.slots[slot] and table.slots[slot].house != self.id:
            table.covers.append((self.id, table.slots[slot].house))
        table.slots[slot] = Token(self.id, round_number, None, card)
        if "generals" in table.handicaps and not self.house.general:
            self.house.general = next(p for p in table.within(region) if table.kind(p) == "capital")
        besieged = [
            p for p in table.within(region) if table.castles.get(p) == self.id and table.besiegers(p, self.player)
        ]
        if "sorties" in table.handicaps and besieged:
            table.strike(self.player, "archer", besieged[0])
            table.seen["sortie"] += 1
        lacking = [province for province in card if not table.army_count(province, self.id)]
        action = table.neutral[slot][1]
        for province in lacking[: self.house.dojo["barracks"]]:
            table.enlist(self.id, province)
        if lacking and "neutrals" not in table.handicaps:
            return slot
        if action in ("food", "bushido"):
            self.house.goods[action] += 1
        elif action == "recruit":
            self.reinforce(region, card)
        elif action == "strike":
            self.strike(region, card)
        return slot

    def resolve(self, token, region):
        table = self.table
        if token.order == "harvest":
            table.harvest(self.id, region)
        elif token.order == "build":
            sites = table.sites(self.id, region, anywhere="forts" in table.handicaps)
            if sites := [site for site in sites if table.kind(site) == "shrine"] or sites:
                table.seen["built without control"] += table.ruler(sites[0]) != self.id
                table.castles[sites[0]] = self.id
        else:
            if token.order == "recruit" and "archers" in table.handicaps:
                self.bring_archer(region)
            terms = table.rules["orders"][token.order]
            act = self.reinforce if token.order == "recruit" else self.strike
            for _ in range(self.level["reinforce"] if token.order == "recruit" else terms["free"]):
                act(region, token.card)
            for _ in range(self.level["extras"]):
                if self.house.goods[terms["pay"]] and act(region, token.card):
                    self.house.goods[terms["pay"]] -= 1
            if token.order == "recruit" and "elites" in table.handicaps:
                table.seen["recruit struck"] += self.strike(region, token.card)

    def bring_archer(self, region):
        table = self.table
        fielded = sum(table.armies[province, self.id, "archer"] for province in table.provinces)
        for province in table.within(region):
            if table.behind_walls(province, self.player) and fielded < table.rules["pieces"]["archers"]:
                table.armies[province, self.id, "archer"] += 1
                table.seen["rival's archer"] += 1
                return

    def lead(self, province):
        others = [self.table.power(province, house) for house in self.table.houses if house != self.id]
        return self.table.power(province, self.id) - max(others)

    def reinforce(self, region, card):
        if not self.house.dojo["barracks"]:
            return False
        table = self.table
        reach = table.within(region) if self.level["reach"] == "region" else card
        table.enlist(self.id, min(reach, key=lambda p: (table.ruler(p) == self.id, abs(self.lead(p)))))
        return True

    def strike(self, region, card):
        strikes = self.table.strikes(self.id, region)
        if strikes:
            self.table.strike(*min(strikes, key=self.strike_rank))
        return bool(strikes)

    def strike_rank(self, strike):
        table = self.table
        victim, piece, province = strike
        before = table.ruler(province)
        table.armies[province, victim, piece] -= 1
        after = table.ruler(province)
        table.armies[province, victim, piece] += 1
        if before != self.id and after == self.id:
            effect = 0
        elif before == victim and after != victim:
            effect = 1
        else:
            effect = 2
        place = list(table.provinces).index(province)
        return effect, victim != self.player, table.kind(province) != "shrine", place, ARMIES.index(piece)

    def withdraw(self):
        table = self.table
        for province in table.provinces:
            garrison = "garrisons" in table.handicaps and table.army_count(province, self.player)
            while table.army_count(province, self.id) > (2 if garrison else 1):
                table.strike(self.id, "archer" if table.armies[province, self.id, "archer"] else "samurai", province)
