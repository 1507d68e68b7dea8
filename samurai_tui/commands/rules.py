"""`samurai rules`: read the rules, and make and check a rules file."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from samurai_tui.commands.process.streams import complain, path_of, say, tidy
from samurai_tui.faults import REFUSED, Fault
from samurai_tui.game.formats.check_rules import BadRules
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.rules_file import Rules
from samurai_tui.game.model.setup import Seat, Setup
from samurai_tui.game.model.setup_checks import check_setup
from samurai_tui.game.model.terms import DIFFICULTIES, MOST_HOUSES
from samurai_tui.storage.files.folders import rules_folder
from samurai_tui.storage.rules_files import load_rules, write_rules_file
from samurai_tui.text.language import explain
from samurai_tui.text.plain import lookup
from samurai_tui.text.reference import rules_check, rules_copy
from samurai_tui.text.reference.rules_chart import chart


def run_rules(words: Sequence[str], source: Path | None) -> int:
    action = tidy(words[0]).lower() if words else "show"
    if action not in ("copy", "check"):
        topic = " ".join(words[action == "show" :])
        say(*lookup.rules_text(load_rules(source), tidy(topic)))
        return 0
    paths = [path_of(word) for word in words[1:]]
    if len(paths) > 1:
        raise Fault("Name one file. If its name has spaces, put it in quotes.")
    if action == "copy":
        return _copy(paths[0] if paths else rules_folder() / "my-board.toml", source)
    if path := paths[0] if paths else source:
        return _check(path)
    raise Fault("Name the file to check: samurai rules check FILE")


def _copy(path: Path, source: Path | None) -> int:
    write_rules_file(path, rules_copy.commented_copy(load_rules(source)))
    say(*rules_copy.copied(path))
    return 0


def _check(path: Path) -> int:
    try:
        rules = load_rules(path)
    except Fault as fault:
        if not isinstance(bad := fault.values.get("cause"), BadRules):
            raise
        faults = [*map(explain, bad.faults), *_refusals(bad.rules)]
        complain("\n".join([*rules_check.fault_list(path, faults), *rules_check.colour_warnings(bad.rules)]))
        return REFUSED
    refusals = _refusals(rules)
    boards = []
    for setup in (setups := [*_every_setup(rules)]):
        with suppress(Fault):
            boards.append(Board(rules, setup))
    say(rules_check.checked(path, rules, playable=len(boards), tried=len(setups)), "")
    say(*chart(rules, shutil.get_terminal_size().columns), "", *rules_check.border_list(rules))
    # Last, so that the map does not push them off the screen.
    for sentence in (*rules_check.warnings(rules, boards), *refusals):
        complain(sentence)
    return REFUSED if refusals else 0


def _refusals(rules: Rules) -> list[str]:
    """Why each set-up cannot be played, as far as rules that may be faulty can tell."""
    refusals = []
    with suppress(AttributeError):
        for setup in _every_setup(rules):
            try:
                check_setup(rules, setup)
            except Fault as fault:
                refusals.append(rules_check.unplayable(setup, explain(fault)))
            except AttributeError:
                continue
    return refusals


def _every_setup(rules: Rules) -> Iterator[Setup]:
    """Each difficulty, and each size of table with and without the new region, as far as the file offers them."""
    seats = {house: Seat.model_construct(house=house) for house in rules.houses}  # an id may be among the faults
    for difficulty in DIFFICULTIES if rules.solo_houses else ():
        yield Setup(seats=(seats[rules.solo_houses[0]],), solo=difficulty, seed=0)
    for size in rules.table_sizes:
        if size < MOST_HOUSES:
            yield Setup(seats=tuple(seats.values())[:size], seed=0)
        if rules.has_new_region:
            yield Setup(seats=tuple(seats.values())[:size], new_region=True, seed=0)
