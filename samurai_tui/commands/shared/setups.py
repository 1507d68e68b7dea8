"""The SETUP options as rules and a set-up."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from samurai_tui.commands.process.streams import tidy
from samurai_tui.faults import Fault
from samurai_tui.game.model.rules_file import Rules
from samurai_tui.game.model.setup import Seat, Setup
from samurai_tui.game.model.setup_checks import check_setup
from samurai_tui.game.model.terms import MOST_HOUSES, WHOS, Difficulty, Who
from samurai_tui.session.opening import fresh_seed
from samurai_tui.storage.rules_files import load_rules, with_ranks


class SetupOptions(NamedTuple):
    """As they were typed. None is an option left out."""

    seats: str | None = None
    solo: Difficulty | None = None
    rank: int | None = None
    new_region: bool = False
    no_dojo: bool = False
    seed: int | None = None
    rules: Path | None = None

    @property
    def given(self) -> bool:
        return self != SetupOptions()


def chosen_setup(options: SetupOptions, default: Who = "human") -> tuple[Rules, Setup]:
    """`default` plays each seat that has no WHO."""
    rules = load_rules(options.rules)
    if options.rank:
        rules, options = with_ranks(rules), options._replace(solo=options.solo or "hard")
    seats = [_first_seat(rules, default)] if options.seats is None else _seats(rules, options.seats, default)
    if len(seats) == 1 and rules.solo is None and not options.solo:
        seats += _opponents(rules, seats[0], "veteran" if default == "human" else default)
    solo = options.solo or ("normal" if len(seats) == 1 else None)
    setup = Setup(
        seats=tuple(seats),
        solo=solo,
        rank=options.rank or 0,
        new_region=options.new_region or len(seats) == MOST_HOUSES,
        dojo=not options.no_dojo,
        seed=fresh_seed() if options.seed is None else options.seed,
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


def _first_seat(rules: Rules, who: Who) -> Seat:
    houses = rules.solo_houses or list(rules.houses)
    return Seat(house="oda" if "oda" in houses else houses[0], who=who)


def _opponents(rules: Rules, seat: Seat, who: Who) -> list[Seat]:
    """Where there is no solo game, one seat plays against computers: two, if the board seats three houses."""
    size = min(rules.table_sizes, key=lambda size: abs(size - 3))
    return [Seat(house=house, who=who) for house in rules.houses if house != seat.house][: size - 1]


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
