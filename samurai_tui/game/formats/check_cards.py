"""Whether a position's Destiny cards and location cards are all there, each where it may be."""

from collections import Counter

from samurai_tui.faults import Fault
from samurai_tui.game.formats.check_turn import tokens_laid
from samurai_tui.game.model.state import NONE, State
from samurai_tui.game.model.terms import STARTING_HAND


def check_destiny(state: State) -> None:
    board = state.board
    # A table's picks are revealed as an era begins, and the solo draws are made as it ends.
    received = 0 if board.solo else STARTING_HAND + board.hand_draw * (state.era - 1)
    eras_picked = min(state.era - (state.phase == "destiny"), received)
    eras_ended = state.era - (state.phase != "over")
    for place, number in enumerate(state.turn_order, 1):
        house, picked = state.houses[number], state.phase == "destiny" and place < state.turn
        if (house.pick != NONE) != picked:
            raise Fault("{house}'s Destiny pick does not agree with the turn.", house=house.id)
        if len(house.hand) != (due := received - eras_picked - picked):
            raise Fault(
                "{house} should hold {due} of its Destiny cards, not {count}.",
                house=house.id,
                due=due,
                count=len(house.hand),
            )
    has_deck = board.solo or board.hand_draw
    if state.destiny_deck and not has_deck:
        raise Fault("{key} should be empty: only the solo game has it.", key="destiny_deck")
    unseen = Counter([*state.destiny_deck, *(card for house in state.houses for card in (*house.hand, house.pick))])
    for number, region in enumerate(board.regions):
        shown = state.destiny[number]
        missing = board.destiny_per_region - shown - unseen[number]
        if missing < 0 or (has_deck and missing) or (board.solo and not shown):
            raise Fault("The Destiny cards of {region} do not agree with the rules' deck.", region=region.id)
    if board.solo:
        drawn = sum(board.solo_draws[:eras_ended])
        due = min(len(board.regions) + drawn, len(board.regions) * board.destiny_per_region)
    else:
        due = len(state.houses) * eras_picked
    if sum(state.destiny) != due:
        raise Fault("By now destiny should add up to {due}, not {count}.", due=due, count=sum(state.destiny))


def check_location_cards(state: State) -> None:
    if state.board.solo:
        _check_decks(state)
    elif state.set_aside:
        raise Fault("{key} should be empty: only the solo game has it.", key="set_aside")
    laid = tokens_laid(state)
    for slot, token in laid:
        house, place = state.houses[token.house], state.board.slots[slot]
        if house.rival:
            right = token.card and token.card in house.played and state.board.card_region(token.card) == place.region
        else:
            right = token.card is None
        if not right:
            raise Fault(
                "The card on {slot} is wrong: a rival's token has a played card of its region, and no other has any.",
                slot=place.id,
            )
    for number, house in enumerate(state.houses):
        if not set(house.played) <= {token.card for _, token in laid if token.house == number}:
            raise Fault("{house} has played a location card that lies with none of its tokens.", house=house.id)


def _check_decks(state: State) -> None:
    board = state.board
    assert board.rules.solo
    owned = {house.id: house.deck + house.played for house in state.houses if house.rival}
    printed = [card for region in range(len(board.regions)) for card in board.location_cards(region)]
    if sorted([*state.set_aside, *(card for cards in owned.values() for card in cards)]) != sorted(printed):
        raise Fault("The location cards in the decks, played and set aside should be one full set, each in map order.")
    for rival, cards in owned.items():
        backs = Counter(map(board.card_region, cards))
        for number, region in enumerate(board.regions):
            # Every second Destiny card may have brought in another.
            if not 0 <= backs[number] - board.rules.solo.location_cards <= state.destiny[number] // 2:
                raise Fault(
                    "{house} has the wrong number of location cards of {region}.", house=rival, region=region.id
                )
