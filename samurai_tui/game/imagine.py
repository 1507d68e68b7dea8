"""To think is to imagine: a playable state that agrees with a view, its unknowns dealt at random."""

from collections import Counter

from samurai_tui.game.board import Board, Card
from samurai_tui.game.chance import Chance
from samurai_tui.game.engine import settle
from samurai_tui.game.naming import numbered
from samurai_tui.game.state import NONE, State
from samurai_tui.game.terms import ORDERS
from samurai_tui.game.view import View


def imagine(board: Board, view: View, chance: Chance) -> State:
    state = numbered(board, view)
    _deal_tokens(state, view, chance)
    _deal_destiny(state, view, chance)
    if board.solo:
        _deal_location_cards(state, view, chance)
    state.chance = chance.below(1 << 64)
    settle(state)
    return state


def _deal_tokens(state: State, view: View, chance: Chance) -> None:
    board = state.board
    for number, house in enumerate(state.houses):
        if view.houses[house.id].tokens is not None:
            continue
        unseen = list(board.rival_tokens if house.rival else board.tokens)
        face_down = []
        for slot, token in enumerate(state.slots):
            if token and token.covers and token.covers.house == number:
                unseen.remove(token.covers.order)
            if token and token.house == number:
                if state.is_face_up(slot):
                    unseen.remove(token.order)
                else:
                    face_down.append((slot, token))
        unseen = chance.shuffled(unseen)
        for slot, token in face_down:
            state.slots[slot] = token._replace(order=unseen.pop())
        house.tokens = unseen if house.rival else sorted(unseen, key=ORDERS.index)


def _deal_destiny(state: State, view: View, chance: Chance) -> None:
    held = Counter(card for house in state.houses for card in (*house.hand, house.pick) if card != NONE)
    per_region = state.board.destiny_per_region
    deck = chance.shuffled(
        [region for region, shown in enumerate(state.destiny) for _ in range(per_region - shown - held[region])]
    )
    for house in state.houses:
        seen = view.houses[house.id]
        if seen.hand is None:
            house.hand = tuple(sorted(deck.pop() for _ in range(seen.cards_in_hand)))
            house.pick = deck.pop() if seen.has_picked else NONE
    if state.board.solo:
        state.destiny_deck = tuple(deck)


def _deal_location_cards(state: State, view: View, chance: Chance) -> None:
    board = state.board
    played = {card for house in state.houses for card in house.played}
    unseen: dict[str, list[Card]] = {
        region.id: chance.shuffled([card for card in board.location_cards(number) if card not in played])
        for number, region in enumerate(board.regions)
    }
    for house in state.houses:
        seen = view.houses[house.id]
        if seen.next_region:
            backs = Counter(seen.deck) - Counter([seen.next_region])
            regions = [seen.next_region, *chance.shuffled(list(backs.elements()))]
            house.deck = tuple(unseen[region].pop() for region in regions)
    state.set_aside = tuple(card for cards in unseen.values() for card in cards)
