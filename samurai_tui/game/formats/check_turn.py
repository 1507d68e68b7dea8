"""Whether a position's turn, order tokens and pending decisions agree with one another."""

from collections import Counter

from samurai_tui.faults import Fault
from samurai_tui.game.model.state import NONE, Pending, State, Token
from samurai_tui.game.model.terms import Special
from samurai_tui.game.rules import orders
from samurai_tui.game.rules.engine import settle
from samurai_tui.game.rules.planning import NEUTRAL_ACTIONS
from samurai_tui.game.rules.recruiting import power_decision


def tokens_laid(state: State) -> list[tuple[int, Token]]:
    """Every token on the board, covered or not, with its slot."""
    return [(slot, token) for slot, top in enumerate(state.slots) if top for token in (top, top.covers) if token]


def check_turn(state: State) -> None:
    board, houses = state.board, len(state.houses)
    if sorted(state.turn_order) != list(range(houses)):
        raise Fault("turn_order should name each house once.")
    if state.era > board.eras:
        raise Fault("era is {era}, and these rules have no such era.", era=state.era)
    if state.phase == "over":
        if (state.era, state.round, state.turn, state.actor, state.slot) != (board.eras, 2, 0, NONE, NONE):
            raise Fault("A game is over only after the last round of the last era, with nobody to act.")
        return
    if state.phase == "destiny" and (board.solo or state.round != 1):
        raise Fault("Destiny cards are picked only before round 1, and never in the solo game.")
    turns = {"destiny": houses, "planning": houses * board.placements[state.round - 1], "resolution": len(board.slots)}
    if not 1 <= state.turn <= turns[state.phase]:
        raise Fault("turn is {turn}, and this phase has no such turn.", turn=state.turn)
    if state.phase == "resolution":
        slot = board.resolution_order(state.round)[state.turn - 1]
        token = state.slots[slot]
        if state.slot != slot or token is None:
            raise Fault("slot should be the one that Resolution has reached, and should hold a token.")
        actor = token.house
    else:
        actor = state.turn_order[(state.turn - 1) % houses]
    if state.houses[actor].rival:
        raise Fault("It is {house}'s turn, but a game never waits for a rival.", house=state.houses[actor].id)
    if state.actor != actor:
        raise Fault("to_act should be {house}, whose turn it is.", house=state.houses[actor].id)


def check_tokens(state: State) -> None:
    board = state.board
    for slot, top in zip(board.slots, state.slots, strict=True):
        if top and top.covers and (top.round != 2 or top.covers.round != 1 or top.covers.covers):
            raise Fault("{slot} has a cover that cannot be: only a round-2 token covers a round-1 token.", slot=slot.id)
    laid = [token for _, token in tokens_laid(state)]
    covers = [(top.house, top.covers.house) for top in laid if top.covers and top.covers.house != top.house]
    for number, house in enumerate(state.houses):
        own = [token for token in laid if token.house == number]
        full_set = board.rival_tokens if house.rival else board.tokens
        if Counter(house.tokens) + Counter(token.order for token in own) != Counter(full_set):
            raise Fault("{house}'s order tokens, laid and not laid, are not those the rules give it.", house=house.id)
        for round_ in (1, 2):
            count, due = sum(token.round == round_ for token in own), _tokens_due(state, number, round_)
            if count != due:
                raise Fault(
                    "By this turn {house} should have laid {due} of its tokens in round {round}, not {count}.",
                    house=house.id,
                    due=due,
                    round=round_,
                    count=count,
                )
        made, suffered = sum(by == number for by, _ in covers), sum(victim == number for _, victim in covers)
        if suffered > 1:
            raise Fault("Enemies have covered more than one of {house}'s tokens in this era.", house=house.id)
        if (house.covers_made, house.covered) != (made, suffered == 1):
            raise Fault("{house}'s covers_made and covered do not agree with the slots.", house=house.id)


def _tokens_due(state: State, house: int, round_: int) -> int:
    if state.phase in ("destiny", "over") or round_ > state.round:
        return 0
    if round_ < state.round or state.phase == "resolution":
        return state.board.placements[round_ - 1]
    turns_with_a_token = state.turn - (state.slot == NONE)
    return len(range(state.turn_order.index(house), turns_with_a_token, len(state.houses)))


def check_pending(state: State) -> None:
    """Also lists the legal moves."""
    if state.pending not in _possible_stacks(state):
        raise Fault("pending holds a step that cannot be due in this turn.")
    state.legal, depth = [], len(state.pending)
    if state.phase != "over" and (not settle(state) or len(state.pending) != depth):
        raise Fault("pending holds no decision that can be made.")


def _possible_stacks(state: State) -> list[list[Pending]]:
    if state.phase == "over":
        return [[]]
    if state.slot == NONE:
        return [[Pending("destiny" if state.phase == "destiny" else "place", "turn")]]
    token, slot = state.slots[state.slot], state.board.slots[state.slot]
    if token is None or token.house != state.actor or not state.pending:
        return []
    if state.phase == "resolution":
        return _stacks_of_order(state, token, slot.region)
    if token.round != state.round:
        return []
    training = [Pending("train", "turn")] if state.board.dojo else []
    if slot.neutral in NEUTRAL_ACTIONS:
        return [training, [*training, Pending(NEUTRAL_ACTIONS[slot.neutral], "neutral", slot.region)]]
    return [training]


def _stacks_of_order(state: State, token: Token, region: int) -> list[list[Pending]]:
    """The order, with the power of a piece that it has just recruited on top, each as far used as the position says."""
    fresh = state.copy()
    fresh.pending = []
    orders.begin_order(fresh, token.order, region)
    if not fresh.pending:
        return []
    order, top = _after(fresh.pending[0], state.pending[0].used), state.pending[-1]
    if order is None:
        return []
    stacks = [[order]]
    if order.action == "recruit" and order.used and top.province in state.board.regions[region].provinces:
        piece: Special = "elite" if top.source == "elite" else "general"
        entered = piece == "elite" or state.houses[state.actor].general == top.province
        granted = power_decision(state, piece, top.province)
        if entered and granted and (power := _after(granted, top.used)):
            stacks.append([order, power])
    return stacks


def _after(pending: Pending, used: int) -> Pending | None:
    """A fresh decision after so many uses, if it has that many."""
    paid = max(0, used - pending.free)
    pending.free, pending.extra, pending.used = pending.free - (used - paid), pending.extra - paid, used
    return pending if pending.extra >= 0 else None
