"""Makes a playable state that agrees with a view, by dealing the hidden cards and tokens at random."""

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.chance import Chance
from samurai_tui.game.model.state import NONE, State
from samurai_tui.game.model.terms import ORDERS
from samurai_tui.game.queries.masked_state import MaskedState, mask_view
from samurai_tui.game.queries.view import View
from samurai_tui.game.rules.engine import settle


def determinize(board: Board, view: View, chance: Chance) -> State:
    return deal_hidden(mask_view(board, view), chance)


def deal_hidden(masked: MaskedState, chance: Chance) -> State:
    state = masked.state.copy()
    hidden_houses = [number for number in range(len(state.houses)) if number not in masked.known]
    for hidden in hidden_houses:
        _deal_tokens(state, hidden, chance)
    deck = chance.shuffled([region for region, cards in enumerate(unseen_destiny(masked)) for _ in range(cards)])
    for hidden in hidden_houses:
        house = state.houses[hidden]
        house.hand = tuple(sorted(deck.pop() for _ in house.hand))
        house.pick = NONE if house.pick == NONE else deck.pop()
    if state.board.solo or state.board.hand_draw:
        state.destiny_deck = tuple(deck)
    if state.board.solo:
        _deal_location_cards(state, chance)
    state.chance = chance.below(1 << 64)
    settle(state)
    return state


def unseen_destiny(masked: MaskedState) -> list[int]:
    """By region, the Destiny cards that are in the deck or in hidden hands."""
    state = masked.state
    unseen = [state.board.destiny_per_region - shown for shown in state.destiny]
    for number in masked.known:
        for card in (*state.houses[number].hand, state.houses[number].pick):
            if card != NONE:
                unseen[card] -= 1
    return unseen


def _deal_tokens(state: State, number: int, chance: Chance) -> None:
    house = state.houses[number]
    unseen = list(state.board.rival_tokens if house.rival else state.board.tokens)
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


def _deal_location_cards(state: State, chance: Chance) -> None:
    board = state.board
    played = {card for house in state.houses for card in house.played}
    unseen = [
        chance.shuffled([card for card in board.location_cards(region) if card not in played])
        for region in range(len(board.regions))
    ]
    for house in state.houses:
        if house.deck:
            top, *others = map(board.card_region, house.deck)
            house.deck = tuple(unseen[region].pop() for region in (top, *chance.shuffled(others)))
    state.set_aside = tuple(card for cards in unseen for card in cards)
