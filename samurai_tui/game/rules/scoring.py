"""The end of an era, and of the game."""

from typing import Final

from samurai_tui.game.model import events
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.chance import Chance
from samurai_tui.game.model.events import EraScore, TieBreak
from samurai_tui.game.model.state import NONE, House, State, Tally
from samurai_tui.game.rules.control import is_besieged, rulers
from samurai_tui.game.rules.ranking import Standing, rank_houses

_CARDS_THAT_BRING_A_LOCATION: Final = (2, 4, 6)


def era_scores(state: State) -> list[EraScore]:
    """Steps 1 to 3 for each house, worked out but not given."""
    board, points, ruling = state.board, state.board.rules.points, rulers(state)
    houses = range(len(state.houses))
    influence: list[dict[str, int]] = [{} for _ in houses]
    regions: list[dict[str, int]] = [{} for _ in houses]
    for region in board.regions:
        ruling_here = [ruling[province] for province in region.provinces]
        held = [ruling_here.count(house) for house in houses]
        most = max(held)
        prize = region.points if held.count(most) == 1 else region.points // 2
        for index in houses:
            influence[index][region.id] = held[index]
            regions[index][region.id] = prize if held[index] == most > 0 else 0
    castles = [(province, owner) for province, owner in enumerate(state.castles) if owner != NONE]
    unbesieged = [owner for province, owner in castles if not is_besieged(state, province)] if points.castle else []
    yields: list[list[str]] = [[] for _ in houses]
    for province, tile, ruler in zip(board.provinces, state.tiles, ruling, strict=True):
        if ruler != NONE:
            yields[ruler].append(tile or province.kind)
    scores = []
    for index, (house, ruled) in enumerate(zip(state.houses, yields, strict=True)):
        besiegers = sum([house.archers[province] for province, owner in castles if owner != index])
        scores.append(
            EraScore(
                ruled.count("food"),
                ruled.count("bushido"),
                influence[index],
                regions[index],
                ruled.count("shrine") * points.shrine,
                besiegers * points.siege,
                unbesieged.count(index) * points.castle,
            )
        )
    return scores


def influence_points(influence: int, cards: int) -> int:
    """What influence in a region scores at the end of the game, with so many Destiny cards beside the region."""
    return influence * cards


def final_destiny_cards(board: Board) -> int:
    """How many Destiny cards lie beside the regions when the game ends."""
    regions = len(board.regions)
    if board.solo:
        return min(regions + sum(board.solo_draws), regions * board.destiny_per_region)
    return len(board.houses) * min(board.eras, board.rules.cards_per_house)


def destiny_points(state: State, house: House) -> int:
    return sum(map(influence_points, house.influence, state.destiny))


def end_era(state: State) -> None:
    state.actor = state.slot = NONE
    _score(state)
    _return_tokens(state)
    withdraw_rivals(state)
    state.turn_order = tuple(sorted(state.turn_order, key=lambda house: state.houses[house].points))
    if state.on_event:
        state.on_event(events.TurnOrderSet(tuple(state.houses[house].id for house in state.turn_order)))
    if state.board.solo:
        _draw_destiny(state)
        shuffle_rivals(state)
    elif state.board.hand_draw and state.era < state.board.eras:
        _draw_into_hands(state)


def _score(state: State) -> None:
    scores = era_scores(state)
    for house, score in zip(state.houses, scores, strict=True):
        from_powers = house.points - sum(map(sum, house.tallies))
        house.tallies += (Tally(sum(score.regions.values()), score.shrines, score.sieges, from_powers, score.castles),)
        house.food += score.food
        house.bushido += score.bushido
        house.points += score.points
        house.influence = [had + gain for had, gain in zip(house.influence, score.influence.values(), strict=True)]
    if state.on_event:
        state.on_event(events.EraScored(state.era, dict(zip(state.board.houses, scores, strict=True))))


def _return_tokens(state: State) -> None:
    board = state.board
    state.slots = [None] * len(state.slots)
    for house in state.houses:
        house.tokens = list(board.rival_tokens if house.rival else board.tokens)
        house.covers_made, house.covered = 0, False
        house.deck, house.played = house.deck + house.played, ()


def withdraw_rivals(state: State) -> None:
    """In each province, each rival keeps one army, a Samurai if it has one, and takes the rest back."""
    if not state.board.solo:
        return
    player, garrisons = state.houses[-1], "garrisons" in state.board.handicaps
    keep = [2 if garrisons and any(armies) else 1 for armies in zip(player.samurai, player.archers, strict=True)]
    for house in state.houses:
        if house.rival:
            samurai, archers = sum(house.samurai), sum(house.archers)
            house.samurai = list(map(min, house.samurai, keep))
            if archers:
                house.archers = [min(own, keep[p] - house.samurai[p]) for p, own in enumerate(house.archers)]
            house.barracks += samurai - sum(house.samurai)
            returning = samurai + archers - sum(house.samurai) - sum(house.archers)
            if returning and state.on_event:
                state.on_event(events.Withdrew(house.id, returning))


def _draw_into_hands(state: State) -> None:
    cards = state.board.hand_draw
    for number in state.turn_order:
        house = state.houses[number]
        house.hand = tuple(sorted(house.hand + state.destiny_deck[:cards]))
        state.destiny_deck = state.destiny_deck[cards:]
        if state.on_event:
            state.on_event(events.DestinyDrawn(house.id, cards))


def _draw_destiny(state: State) -> None:
    board = state.board
    for region in state.destiny_deck[: board.solo_draws[state.era - 1]]:
        state.destiny_deck = state.destiny_deck[1:]
        state.destiny[region] += 1
        if state.on_event:
            state.on_event(events.DestinyShown(None, board.regions[region].id))
        if state.destiny[region] in _CARDS_THAT_BRING_A_LOCATION:
            _bring_location_cards(state, region)


def _bring_location_cards(state: State, region: int) -> None:
    """Each rival gets one of the region, while they last. Those set aside are already shuffled."""
    board = state.board
    rivals = [state.houses[house] for house in state.turn_order if state.houses[house].rival]
    cards = [card for card in state.set_aside if board.card_region(card) == region]
    for rival, card in zip(rivals, cards, strict=False):
        rival.deck += (card,)
        state.set_aside = tuple(other for other in state.set_aside if other != card)
        if state.on_event:
            state.on_event(events.CardAdded(rival.id, board.regions[region].id))


def shuffle_rivals(state: State) -> None:
    chance = Chance(state.chance)
    for house in state.houses:
        if house.rival:
            house.deck = tuple(chance.shuffled(house.deck))
            house.tokens = chance.shuffled(house.tokens)
    state.chance = chance.word


def leaders(state: State) -> tuple[tuple[int, ...], TieBreak | None]:
    """The houses in first place, and the tie-break that decided it."""
    ruling = rulers(state)
    ranking = rank_houses(
        {
            house.id: Standing(house.points, ruling.count(index), house.food + house.bushido)
            for index, house in enumerate(state.houses)
        }
    )
    return tuple(state.board.house_index[each.house] for each in ranking if each.place == 1), ranking[0].tie_break


def end_game(state: State) -> None:
    gains = {house.id: destiny_points(state, house) for house in state.houses}
    for house in state.houses:
        house.points += gains[house.id]
    state.phase, state.turn = "over", 0
    state.winners, tie_break = leaders(state)
    if state.on_event:
        state.on_event(events.GameEnded(tuple(state.houses[house].id for house in state.winners), gains, tie_break))
