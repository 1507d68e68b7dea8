"""The decisions of a house that a player leads (rules, sections 5 to 7, 10 and 13).

Each is a generator that yields the house and its legal moves, and is sent the move that was made.
"""

from collections import Counter

from tests.game.oracle.table import Token


class Seat:
    def __init__(self, table, house, *, dojo):
        self.table, self.id, self.trains = table, house, dojo
        self.house = table.houses[house]
        self.tokens = Counter()

    def new_era(self):
        self.tokens = Counter(self.table.rules["pieces"]["orders"])

    def ask(self, moves):
        move = yield self.id, moves
        assert move in moves
        return move.split()

    def pick_destiny(self):
        _, region = yield from self.ask([f"destiny {region}" for region in set(self.house.hand)])
        self.house.hand.remove(region)
        return region

    def plan(self, round_number, next_event):
        table = self.table
        endings = [ending for slot in table.slots for ending in self.ways_onto(slot, round_number)]
        _, order, slot, *payment = yield from self.ask(
            [f"place {order} {ending}" for order in +self.tokens for ending in endings]
        )
        next_event(kind="place", house=self.id, slot=slot, card=None)
        if payment:
            self.house.goods.subtract(payment[1:])
            table.covers.append((self.id, table.slots[slot].house))
            table.seen[f"cover for {len(payment) - 1}"] += 1
        self.tokens[order] -= 1
        table.slots[slot] = Token(self.id, round_number, order)
        region, action = table.neutral[slot]
        if action in ("food", "bushido"):
            self.house.goods[action] += 1
        elif action == "none":
            table.seen["slot gave nothing"] += 1
        else:
            yield from self.use({"recruit": "levy", "move": "march", "strike": "strike"}[action], region, 1)
        if self.trains:
            yield from self.train()

    def ways_onto(self, slot, round_number):
        token = self.table.slots[slot]
        if token is None or (round_number == 2 and token.round == 1 and token.house == self.id):
            return [slot]
        if round_number == 1 or not self.table.may_be_covered(slot):
            return []
        price = 1 + sum(by == self.id for by, _ in self.table.covers)
        return [
            " ".join([slot, "pay", *["food"] * food, *["bushido"] * (price - food)])
            for food in range(price + 1)
            if food <= self.house.goods["food"] and price - food <= self.house.goods["bushido"]
        ]

    def train(self):
        table, dojo = self.table, self.house.dojo
        routes = {"train elite": ("barracks", "elite")}
        archers = sum(table.armies[province, self.id, "archer"] for province in table.provinces)
        if archers + dojo["archer"] < table.rules["pieces"]["archers"]:
            routes["train archer"] = ("barracks", "archer")
        if not dojo["general"] and self.house.general is None:
            routes |= {f"train general from {room}": (room, "general") for room in ("archer", "elite")}
        prices = table.rules["training"]
        moves = [
            move for move, (start, end) in routes.items() if dojo[start] and Counter(prices[end]) <= self.house.goods
        ]
        if moves and (words := (yield from self.ask([*moves, "done"]))) != ["done"]:
            start, end = routes[" ".join(words)]
            dojo[start] -= 1
            dojo[end] += 1
            self.house.goods.subtract(prices[end])

    def resolve(self, token, region):
        if token.order == "harvest":
            self.table.harvest(self.id, region)
        elif token.order == "build":
            yield from self.build(region)
        else:
            terms = self.table.rules["orders"][token.order]
            action = {"recruit": "recruit", "move": "march", "attack": "strike"}[token.order]
            yield from self.use(action, region, terms["free"], extra=terms["extra"], pay=terms["pay"])

    def build(self, region):
        price, before = Counter(self.table.rules["orders"].get("build", {})), len(self.table.castles)
        if not price <= self.house.goods:
            self.table.seen["castle too dear"] += bool(self.table.sites(self.id, region))
            return
        # `use` returns as soon as the castle stands, so the price is gone by the next view.
        yield from self.use("build", region, 1)
        if len(self.table.castles) > before:
            self.house.goods.subtract(price)
            self.table.seen["castle paid for"] += bool(+price)

    def use(self, action, region, free, *, extra=0, pay=None, port=None):
        for number in range(free + extra):
            moves = self.choices(action, region, port)
            if not moves or (number >= free and self.house.goods[pay] < 1):
                return
            verb, *words = yield from self.ask([*moves, "done"])
            if verb == "done":
                return
            if number >= free:
                self.house.goods[pay] -= 1
            self.table.seen[action] += 1
            yield from self.carry_out(verb, words)

    def choices(self, action, region, port):
        table, dojo = self.table, self.house.dojo
        if action in ("recruit", "levy"):
            pieces = ["samurai"] if dojo["barracks"] else []
            if action == "recruit":
                pieces += [piece for piece in ("archer", "elite", "general") if dojo[piece]]
            return [f"recruit {piece} {p}" for piece in pieces for p in table.recruiting_grounds(self.id, region)]
        if action == "build":
            return [f"build {province}" for province in table.sites(self.id, region)]
        if action in ("strike", "storm"):
            return [" ".join(("strike", *blow)) for blow in table.strikes(self.id, region, storm=action == "storm")]
        routes = table.sails(self.id, port) if action == "sail" else table.steps(self.id, region)
        return [" ".join(("move", *route)) for route in routes]

    def carry_out(self, verb, words):
        table = self.table
        if verb == "recruit":
            yield from self.recruit(*words)
        elif verb == "strike":
            table.seen["walls stormed"] += table.behind_walls(words[2], words[0])
            table.strike(*words)
        elif verb == "build":
            table.castles[words[0]] = self.id
        else:
            piece, start, end = words
            table.armies[start, self.id, piece] -= 1
            table.armies[end, self.id, piece] += 1

    def recruit(self, piece, province):
        table, dojo = self.table, self.house.dojo
        if piece != "samurai":
            dojo[piece] -= 1
            dojo["barracks"] += 1
        if piece == "archer":
            table.armies[province, self.id, "archer"] += 1
        elif piece == "general":
            self.house.general = province
        else:
            table.enlist(self.id, province)
        if piece in ("elite", "general"):
            gift, region = table.rules["houses"][self.id][piece], table.region_of(province)
            table.seen[f"{gift['power']} power"] += 1
            if gift["power"] == "points":
                self.house.points += gift["amount"]
            elif gift["power"] == "influence":
                self.house.influence[region] += gift["amount"]
            else:
                yield from self.use(gift["power"], region, gift["amount"], port=province)
