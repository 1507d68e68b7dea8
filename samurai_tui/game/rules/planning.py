"""The Destiny pick, and laying order tokens."""

from operator import itemgetter
from typing import Final, Literal

from samurai_tui.game.model import events
from samurai_tui.game.model.board import Card
from samurai_tui.game.model.moves import Move, Pick, Place
from samurai_tui.game.model.state import NONE, House, Pending, State, Token
from samurai_tui.game.model.terms import Action, Neutral, Order, Resource

CoverBan = Literal["slot_taken", "round_two_token", "covered_already"]
PlaceBan = Literal["no_such_token", "nothing_to_pay", "wrong_price", "cannot_pay"] | CoverBan

NEUTRAL_ACTIONS: Final[dict[Neutral, Action]] = {"recruit": "levy", "move": "move", "strike": "strike"}


def pick_ban(state: State, pending: Pending, move: Pick) -> Literal["not_in_hand"] | None:
    return None if state.board.region_index[move.region] in state.houses[state.actor].hand else "not_in_hand"


def picks(state: State, pending: Pending) -> list[Move]:
    return [state.board.moves.pick[region] for region in dict.fromkeys(state.houses[state.actor].hand)]


def pick(state: State, move: Pick, paid: Resource | None = None) -> None:
    house = state.houses[state.actor]
    house.pick = state.board.region_index[move.region]
    card = house.hand.index(house.pick)
    house.hand = house.hand[:card] + house.hand[card + 1 :]
    if state.on_event:
        state.on_event(events.Picked(house.id))


def reveal_picks(state: State) -> None:
    for index in state.turn_order:
        house = state.houses[index]
        region, house.pick = house.pick, NONE
        state.destiny[region] += 1
        if state.on_event:
            state.on_event(events.DestinyShown(house.id, state.board.regions[region].id))


def cover_ban(round_: int, laid_in_round: int, by_enemy: bool, owner_covered: bool) -> CoverBan | None:
    """What forbids covering a token, at any price."""
    if round_ == 1:
        return "slot_taken"
    if laid_in_round == 2:
        return "round_two_token"
    return "covered_already" if by_enemy and owner_covered else None


def token_ban(state: State, token: Token) -> CoverBan | None:
    """What forbids the house to act to cover a token."""
    return cover_ban(state.round, token.round, token.house != state.actor, state.houses[token.house].covered)


def cover_price(house: House) -> int:
    """A house pays 1 for its first enemy cover of an era, 2 for its second, and so on."""
    return house.covers_made + 1


def place_ban(state: State, pending: Pending, move: Place) -> PlaceBan | None:
    house, token = state.houses[state.actor], state.slots[state.board.slot_index[move.slot]]
    if move.order not in house.tokens:
        return "no_such_token"
    if token and (ban := token_ban(state, token)):
        return ban
    if token is None or token.house == state.actor:
        return "nothing_to_pay" if move.food or move.bushido else None
    if move.food + move.bushido != cover_price(house) <= house.food + house.bushido:
        return "wrong_price"
    return None if move.food in _ways_to_pay(house) else "cannot_pay"


def _ways_to_pay(house: House) -> range:
    """The amounts of Food with which a house can pay for a cover, most first. Bushido makes up the rest."""
    price = cover_price(house)
    return range(min(price, house.food), max(0, price - house.bushido) - 1, -1)


def placements(state: State, pending: Pending) -> list[Move]:
    table, house = state.board.moves, state.houses[state.actor]
    free: list[int] = []
    priced: list[int] = []
    for slot, token in enumerate(state.slots):
        if token is None:
            free.append(slot)
        elif state.round == 2:
            by_enemy = token.house != state.actor
            if not cover_ban(2, token.round, by_enemy, state.houses[token.house].covered):
                (priced if by_enemy else free).append(slot)
    orders = dict.fromkeys(house.tokens)
    moves: list[Move] = _select([table.place[order] for order in orders], free)
    if priced:
        price = cover_price(house)
        for food in _ways_to_pay(house):
            moves += _select([table.covers(order, food, price - food) for order in orders], priced)
    return moves


def _select(rows: list[list[Place]], slots: list[int]) -> list[Move]:
    """The moves of each row at these slots. `itemgetter` is quickest, but gives a tuple only for two or more."""
    if len(slots) < 2:
        return [row[slot] for row in rows for slot in slots]
    moves: list[Move] = []
    for selected in map(itemgetter(*slots), rows):
        moves += selected
    return moves


def lay(state: State, order: Order, slot: int, card: Card | None = None) -> str | None:
    """Puts a token on a slot, and returns the house that it covers."""
    house, under = state.houses[state.actor], state.slots[slot]
    house.tokens.remove(order)
    state.slots[slot] = Token(state.actor, order, state.round, card, under)
    state.slot = slot
    if under is None:
        return None
    if under.house != state.actor:
        house.covers_made += 1
        state.houses[under.house].covered = True
    return state.houses[under.house].id


def place(state: State, move: Place, paid: Resource | None = None) -> None:
    """After laying a token the house may take the slot's neutral action, and then train."""
    board, house = state.board, state.houses[state.actor]
    house.food -= move.food
    house.bushido -= move.bushido
    covered = lay(state, move.order, board.slot_index[move.slot])
    if state.on_event:
        state.on_event(events.Placed(house.id, move.slot, None, covered, move.food, move.bushido))
    state.pending.pop()
    if board.dojo:
        state.pending.append(Pending("train", "turn"))
    if neutral := begin_neutral(state):
        state.pending.append(neutral)


def begin_neutral(state: State) -> Pending | None:
    """Gains the resource of the slot just filled, or returns the decision that it grants."""
    slot, house = state.board.slots[state.slot], state.houses[state.actor]
    if slot.neutral == "none":
        return None
    if slot.neutral != "food" and slot.neutral != "bushido":
        return Pending(NEUTRAL_ACTIONS[slot.neutral], "neutral", slot.region)
    house.gain(slot.neutral, 1)
    if state.on_event:
        state.on_event(events.Gained(house.id, int(slot.neutral == "food"), int(slot.neutral == "bushido"), "neutral"))
    return None
