"""Follows a whole game (rules, sections 4, 5, 8, 9 and 13) and says what each view must show."""

from collections import Counter, deque
from math import comb

from tests.game.oracle.rival import Rival
from tests.game.oracle.seat import Seat
from tests.game.oracle.table import ARMIES, Table


class Referee:
    def __init__(self, rules, seats, views, events, *, solo=None, rank=0, new_region=False, dojo=True):
        """`views` holds each seat's view at the first decision, and `events` what led up to it."""
        self.rules, self.solo = rules, solo
        rivals = rules["solo"]["rivals"] if solo else []
        self.table = table = Table(
            rules, [*rivals, *seats], new_region=new_region or len(seats) == 5, solo=solo, rank=rank
        )
        self.seats = {house: Seat(table, house, dojo=dojo) for house in seats}
        self.rivals = {
            house: Rival(table, house, player=seats[0], level=rules["solo"]["difficulty"][solo]) for house in rivals
        }
        self.view = views[seats[0]]
        self.order = list(self.view["turn_order"])
        self.era, self.round, self.phase = 1, 1, "destiny"
        self.winners = []
        self.eras = rules.get("eras", 3)
        self.shuffle_board()
        self.deal_tiles()
        for house in seats:
            self.muster(house)
        if solo:
            self.set_up_solo(seats[0])
        else:
            self.set_up_table(seats, views, with_new_region=new_region or len(seats) == 5)
        self.script = self.play()
        self.follow(None, events, self.view)

    def shuffle_board(self):
        table, shuffle = self.table, self.rules.get("shuffle", {})
        if shuffle.get("slots"):
            dealt = self.view["neutral_actions"]
            assert Counter(dealt.values()) == Counter(action for _, action in table.neutral.values())
            table.neutral = {slot: (region, dealt[slot]) for slot, (region, _) in table.neutral.items()}
        for region in table.regions if shuffle.get("shrines") else ():
            others = [province for province in table.within(region) if table.kind(province) != "capital"]
            dealt = [self.view["provinces"][province]["kind"] for province in others]
            assert Counter(dealt) == Counter(map(table.kind, others))
            for province, kind in zip(others, dealt, strict=True):
                table.provinces[province]["kind"] = kind

    def deal_tiles(self):
        table = self.table
        table.tiles = {p: facts["resource"] for p, facts in self.view["provinces"].items() if facts["resource"]}
        assert set(table.tiles) == {p for p in table.provinces if table.kind(p) == "resource"}
        count = Counter(table.tiles.values())
        assert abs(count["food"] - count["bushido"]) <= 1
        for region in table.regions:
            assert {table.tiles.get(province) for province in table.within(region)} >= {"food", "bushido"}

    def muster(self, house):
        table, start = self.table, self.rules["start"]
        table.houses[house].goods.update(food=start["food"], bushido=start["bushido"])
        for province in table.provinces:
            for _ in range(start["samurai_per_capital"] if table.kind(province) == "capital" else 0):
                table.enlist(house, province)

    def set_up_table(self, seats, views, *, with_new_region):
        first = seats.index(self.order[0])
        assert self.order == [*seats[first:], *seats[:first]]
        each = self.rules["destiny"]["with_new_region" if with_new_region else "base"]
        self.deck = Counter(dict.fromkeys(self.table.regions, each))
        for house in seats:
            self.table.houses[house].unseen_cards = 3
            self.look_at_hand(house, views[house])
        for house, extra in zip(
            self.order, self.rules["start"].get("by_place", {}).get(str(len(seats)), []), strict=False
        ):
            self.table.houses[house].goods.update(extra)

    def look_at_hand(self, name, view):
        """Learns the cards that a house has drawn. The deck must have held them."""
        house = self.table.houses[name]
        new = Counter(view["houses"][name]["hand"]) - Counter(house.hand)
        assert new.total() == house.unseen_cards
        assert new <= self.deck
        self.deck -= new
        house.hand += new.elements()
        house.unseen_cards = 0

    def set_up_solo(self, player):
        assert sorted(self.order[:2]) == sorted(self.rivals)
        assert self.order[2:] == [player]
        table = self.table
        table.destiny.update(list(table.regions))
        if "castles" in table.handicaps:
            richest = sorted(table.regions, key=lambda region: -table.regions[region]["points"])
            shrines = [p for region in richest for p in table.within(region) if table.kind(p) == "shrine"]
            table.castles.update(zip(shrines, self.order[:2], strict=False))

    def follow(self, move, events, view):
        """Make a move. The events and the view that followed it are read only for what was shuffled."""
        self.events = deque(event for event in events if event["kind"] in ("place", "reveal"))
        self.view = view
        try:
            self.to_act, self.legal = self.script.send(move)
        except StopIteration:
            self.to_act, self.legal = None, []
        assert not self.events

    def next_event(self, **expected):
        event = self.events.popleft()
        assert {key: event[key] for key in expected} == expected
        return event

    def play(self):
        for era in range(1, self.eras + 1):
            self.era, self.round = era, 1
            for player in (self.seats | self.rivals).values():
                player.new_era()
            if not self.solo:
                yield from self.pick_destiny()
            for round_number in (1, 2):
                self.round = round_number
                yield from self.plan()
                yield from self.resolve()
            self.end_era()
        self.crown()

    def pick_destiny(self):
        self.phase = "destiny"
        picks = []
        for house in self.order:
            if self.table.houses[house].unseen_cards:
                self.look_at_hand(house, self.view)
                self.table.seen["card drawn"] += 1
            if self.table.houses[house].hand:
                picks.append((yield from self.seats[house].pick_destiny()))
            else:
                self.table.seen["no card to pick"] += 1
        self.table.destiny.update(picks)

    def plan(self):
        self.phase = "planning"
        for _ in range(self.rules["placements"]["solo" if self.solo else str(len(self.order))][self.round - 1]):
            for house in self.order:
                if house in self.seats:
                    yield from self.seats[house].plan(self.round, self.next_event)
                else:
                    event = self.next_event(kind="place", house=house)
                    assert event["slot"] == self.rivals[house].plan(self.round, event["card"])

    def resolve(self):
        self.phase = "resolution"
        slots = list(self.table.slots.items())
        for slot, token in slots if self.round == 1 else reversed(slots):
            if token is None:
                continue
            order = self.next_event(kind="reveal", house=token.house, slot=slot)["order"]
            token.face_up = True
            region = self.table.neutral[slot][0]
            if token.house in self.rivals:
                self.rivals[token.house].reveal(token, order)
            assert order == token.order
            if token.house in self.rivals:
                self.rivals[token.house].resolve(token, region)
            else:
                yield from self.seats[token.house].resolve(token, region)

    def end_era(self):
        table, worth = self.table, self.rules["points"]
        for name, house in table.houses.items():
            table.reap(name)
            house.influence.update(table.region_of(province) for province in table.controlled(name))
            house.points += worth["shrine"] * sum(table.kind(p) == "shrine" for p in table.controlled(name))
            besiegers = sum(table.besiegers(province, name) for province in table.provinces)
            house.points += worth["siege"] * besiegers
            table.seen["siege scored"] += besiegers
            house.points += worth.get("castle", 0) * sum(table.behind_walls(p, name) for p in table.provinces)
        for region, facts in table.regions.items():
            held = {house: len(table.controlled(house, region)) for house in table.houses}
            leaders = [house for house in held if held[house] == max(held.values()) and held[house] > 0]
            for house in leaders:
                table.houses[house].points += facts["points"] if len(leaders) == 1 else facts["points"] // 2
        table.slots = dict.fromkeys(table.slots)
        table.covers = []
        for rival in self.rivals.values():
            rival.withdraw()
        self.order.sort(key=lambda house: table.houses[house].points)
        if self.solo:
            self.draw_destiny()
        elif self.era < self.eras:
            for house in table.houses.values():
                house.unseen_cards += self.rules["destiny"].get("draw", 0)

    def draw_destiny(self):
        table, solo = self.table, self.rules["solo"]
        drawn = Counter(self.view["destiny"]) - table.destiny
        left = self.rules["destiny"]["solo"] * len(table.regions) - table.destiny.total()
        assert drawn.total() == min(left, sum(solo["destiny_draws"][self.era - 1 : self.era]))
        for region in drawn.elements():
            table.destiny[region] += 1
            assert table.destiny[region] <= self.rules["destiny"]["solo"]
            if table.destiny[region] in (2, 4, 6):
                printed = comb(len(table.within(region)), solo["difficulty"][self.solo]["card"])
                for rival in (self.rivals[house] for house in self.order if house in self.rivals):
                    if sum(other.owned[region] for other in self.rivals.values()) < printed:
                        rival.owned[region] += 1
        first, second = self.rivals.values()
        assert not first.known & second.known

    def crown(self):
        table = self.table
        self.phase = "over"
        for house in table.houses.values():
            house.points += sum(house.influence[region] * table.destiny[region] for region in table.regions)
        rank = {
            name: (house.points, len(table.controlled(name)), house.goods.total())
            for name, house in table.houses.items()
        }
        self.winners = [house for house in rank if rank[house] == max(rank.values())]

    def expected(self, viewer):
        """The documented keys of the viewer's view, with the lists whose order is free sorted."""
        table = self.table
        return {
            "era": self.era,
            "round": self.round,
            "phase": self.phase,
            "to_act": self.to_act,
            "turn_order": self.order,
            "legal": sorted(self.legal) if viewer == self.to_act else [],
            "provinces": {province: self.expected_province(province) for province in table.provinces},
            "slots": {
                slot: token and {"house": token.house, "order": self.order_seen(token, viewer)}
                for slot, token in table.slots.items()
            },
            "destiny": {region: table.destiny[region] for region in table.regions},
            "houses": {house: self.expected_house(house, viewer) for house in table.houses},
            "neutral_actions": {slot: action for slot, (_, action) in table.neutral.items()},
            "winners": sorted(self.winners),
        }

    @staticmethod
    def order_seen(token, viewer):
        return token.order if token.face_up or token.house == viewer else None

    def expected_province(self, province):
        table = self.table
        return {
            "resource": table.tiles.get(province),
            "kind": table.kind(province),
            "castle": table.castles.get(province),
            "ruler": table.ruler(province),
            "armies": {
                house: {piece: table.armies[province, house, piece] for piece in ARMIES}
                for house in table.houses
                if table.army_count(province, house)
            },
        }

    def expected_house(self, name, viewer):
        house = self.table.houses[name]
        return {
            "points": house.points,
            "food": house.goods["food"],
            "bushido": house.goods["bushido"],
            "influence": {region: house.influence[region] for region in self.table.regions},
            "general": house.general,
            "dojo": {room: house.dojo[room] for room in ("barracks", "archer", "elite", "general")},
            "hand": sorted(house.hand) if name == viewer else None,
        }
