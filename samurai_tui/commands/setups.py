"""The SETUP options as rules and a set-up."""

import random
import re
from argparse import Namespace
from collections.abc import Iterable

from samurai_tui.commands.streams import tidy
from samurai_tui.faults import Fault
from samurai_tui.game.rules import Rules
from samurai_tui.game.setup import Seat, Setup
from samurai_tui.game.terms import MOST_HOUSES, WHOS, Who
from samurai_tui.game.validate.rules import check_setup
from samurai_tui.storage.rules_files import load_rules


def chosen_setup(options: Namespace, default: Who = "human") -> tuple[Rules, Setup]:
    """`default` plays each seat that has no WHO."""
    rules = load_rules(options.rules)
    if options.seats is None:
        seats = [Seat(house="oda" if "oda" in rules.solo_houses else rules.solo_houses[0], who=default)]
    else:
        seats = _seats(rules, options.seats, default)
    solo = options.solo or ("normal" if len(seats) == 1 else None)
    setup = Setup(
        seats=tuple(seats),
        solo=solo,
        new_region=options.new_region or len(seats) == MOST_HOUSES,
        dojo=not options.no_dojo,
        seed=random.SystemRandom().randrange(10**9) if options.seed is None else options.seed,
    )
    check_setup(rules, setup)
    return rules, setup


def house_named(rules: Rules, typed: str, among: Iterable[str]) -> str:
    """The id of a house, from its id or its name in any letter case."""
    houses, wanted = list(among), tidy(typed).lower()
    named = {rules.houses[house].name.lower(): house for house in houses} | {house: house for house in houses}
    if wanted not in named:
        raise Fault("There is no house {house}. Choose from {houses}.", house=typed[:40], houses=", ".join(houses))
    return named[wanted]


def _seats(rules: Rules, typed: str, default: Who) -> list[Seat]:
    entries = [entry for entry in re.split(r"[,;]", tidy(typed)) if entry.strip()]
    if not 1 <= len(entries) <= MOST_HOUSES:
        raise Fault("--seats should name 1 to {limit} houses, such as oda,mori:veteran.", limit=MOST_HOUSES)
    seats = []
    for entry in entries:
        house, _, player = entry.partition(":")
        who = player.strip().lower() or default
        if who not in WHOS:
            raise Fault("There is no player {who}. Choose from {choices}.", who=who[:40], choices=", ".join(WHOS))
        seats.append(Seat(house=house_named(rules, house, rules.houses), who=who))
    return seats
