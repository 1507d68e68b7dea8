"""Checks that a set-up can be played under a rules file."""

from math import comb
from typing import Final

from samurai_tui.faults import Fault
from samurai_tui.game.model.rules_file import Rules
from samurai_tui.game.model.setup import Setup
from samurai_tui.game.model.terms import MOST_HOUSES

MOST_LOCATION_CARDS: Final = 5000


def check_setup(rules: Rules, setup: Setup) -> None:
    houses = [seat.house for seat in setup.seats]
    for house in houses:
        if house not in rules.houses:
            raise Fault("There is no house {house}. Choose from {houses}.", house=house, houses=", ".join(rules.houses))
    for house in houses:
        if houses.count(house) > 1:
            raise Fault("{house} has two seats. Name each house once.", house=house)
    if setup.rank and setup.solo != "hard":
        raise Fault("Ranks belong to the solo game on hard. Choose hard, or no rank.")
    if setup.solo:
        _check_solo(rules, setup)
        return
    if len(houses) < 2 and rules.solo:
        raise Fault("A table needs 2 to 5 houses. Add a seat, or play solo.")
    if len(houses) not in rules.table_sizes and (len(houses) < MOST_HOUSES or "5" not in rules.placements):
        raise _not_seated(rules)
    if (setup.new_region or len(houses) == MOST_HOUSES) and not rules.has_new_region:
        raise Fault("These rules have no region with new_region = true. Play without it, with at most four houses.")
    if len(houses) == MOST_HOUSES and not setup.new_region:
        raise Fault("Five houses need the new region. Turn it on.")
    regions = len(rules.regions_in_play(setup.new_region))
    needed = len(houses) * rules.cards_per_house
    if rules.destiny_per_region(False, setup.new_region) * regions < needed:
        raise Fault(
            "destiny.{key} should be at least {least}, to deal every house its Destiny cards.",
            key="with_new_region" if setup.new_region else "base",
            least=-(-needed // regions),
        )


def _not_seated(rules: Rules) -> Fault:
    if rules.table_sizes == (2,):
        return Fault("{board} is for two houses. Name two, or choose another board.", board=rules.name)
    return Fault(
        "{board} is for 2 to {most} houses. Change the seats, or choose another board.",
        board=rules.name,
        most=rules.table_sizes[-1],
    )


def _check_solo(rules: Rules, setup: Setup) -> None:
    assert setup.solo
    if not rules.solo:
        raise Fault("{board} has no solo game. Seat two or more houses, or choose another board.", board=rules.name)
    if len(setup.seats) != 1:
        raise Fault("The solo game has one seat. Name one house, or leave out --solo.")
    if setup.new_region:
        raise Fault("The solo game is played without the new region. Leave out --new-region.")
    if setup.seats[0].house in rules.solo.rivals:
        raise Fault(
            "{house} is a rival in the solo game. Choose from {houses}.",
            house=setup.seats[0].house,
            houses=", ".join(rules.solo_houses),
        )
    if setup.rank > len(rules.ranks):
        raise Fault(
            "{board} has no rank {rank}. Choose a lower one, or another board.", board=rules.name, rank=setup.rank
        )
    shown = rules.solo.difficulty.of(setup.solo).card
    cards = {region.id: comb(len(region.provinces), shown) for region in rules.regions_in_play(new_region=False)}
    needed = rules.solo.location_cards * len(rules.solo.rivals)
    for region, count in cards.items():
        if count < needed:
            raise Fault(
                "solo.difficulty.{level}.card makes only {count} location cards of {region}, and solo.location_cards "
                "needs {needed}. Change either, or add provinces.",
                level=setup.solo,
                count=count,
                region=region,
                needed=needed,
            )
    if sum(cards.values()) > MOST_LOCATION_CARDS:
        raise Fault(
            "solo.difficulty.{level}.card makes more than {limit} location cards. It should be smaller.",
            level=setup.solo,
            limit=MOST_LOCATION_CARDS,
        )
