"""Checks what a host sends as a file is checked: a guest need not trust it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict

from samurai_tui.faults import Fault
from samurai_tui.game.formats.check_rules import check_rules
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.convert import state_from_position
from samurai_tui.game.model.moves import parse_move
from samurai_tui.game.model.setup import Setup
from samurai_tui.game.model.setup_checks import check_setup
from samurai_tui.game.queries.view import View, board_for
from samurai_tui.session.history import GameHistory
from samurai_tui.session.messages import GameInfo, Update
from samurai_tui.text.language import printable


def checked_info(info: GameInfo, view: View) -> tuple[GameInfo, Board]:
    """The table with its players' names made printable, and its board."""
    check_rules(info.rules)
    check_setup(info.rules, info.setup)
    _check_known(info.houses, info.setup.humans)
    return info.model_copy(update={"setup": _printable_names(info.setup)}), board_for(info.rules, info.setup, view)


def check_houses(board: Board, houses: Iterable[str | None]) -> None:
    _check_known(houses, board.houses)


def check_update(board: Board, update: Update, log_length: int) -> None:
    """`log_length` is the number of entries that the guest has."""
    length = update.kept + len(update.entries)
    if update.kept > log_length or len(update.views) > len(update.entries) or update.fresh_from > length:
        raise Fault("Its log does not follow from the one before.")
    check_houses(board, [update.house, *update.hints_given, *update.stand_ins])
    for view in (update.view, *update.views):
        _check_view(board, view)
    for entry in update.entries:
        for event in entry.events:
            _check_fields(board, asdict(event))
    _check_moves(board, [*update.legal, update.undone])
    if hint := update.hint:
        for plan in filter(None, (hint.plan, hint.runner_up)):
            _check_moves(board, plan.moves)
            for deed in plan.deeds:
                _check_fields(board, asdict(deed))
        for each in (*hint.reasons, *hint.drawbacks):
            _check_fields(board, {"house": each.house, "slot": each.by, each.kind_of_place: each.place})
    if update.record:
        if update.record.setup != _printable_names(update.record.setup):
            raise Fault("A player's name is not plain printable text.")
        GameHistory(update.record)


def _printable_names(setup: Setup) -> Setup:
    seats = tuple(seat.model_copy(update={"name": printable(seat.name)}) for seat in setup.seats)
    return setup.model_copy(update={"seats": seats})


def _check_known(names: Iterable[str | None], known: Collection[str]) -> None:
    for name in names:
        if name is not None and name not in known:
            raise Fault("It names {name}, which is not in this game.", name=name[:40])


def _check_view(board: Board, view: View) -> None:
    state_from_position(board, view)
    _check_known(view.neutral_actions, board.slot_index)
    _check_moves(board, view.legal)
    check_houses(board, [view.viewer])
    for province in view.provinces.values():
        check_houses(board, [province.ruler, *province.power])
    for house in view.houses.values():
        _check_known([house.next_region, *house.deck], board.region_index)


def _check_moves(board: Board, moves: Iterable[str | None]) -> None:
    for text in moves:
        if text is not None:
            if (move := parse_move(text)) is None or str(move) != text:
                raise Fault("It names {name}, which is not in this game.", name=text[:40])
            _check_fields(board, asdict(move))


def _check_fields(board: Board, data: Mapping[str, object]) -> None:
    """The fields of events and moves are named for what they refer to."""
    for field, value in data.items():
        known = _names_for(board, field)
        if isinstance(value, dict):
            _check_known(value, known)
            for inner in value.values():
                if isinstance(inner, dict):
                    _check_fields(board, inner)
        elif known:
            _check_known(value if isinstance(value, tuple) else [value], known)  # type: ignore[list-item]


def _names_for(board: Board, field: str) -> Collection[str]:
    match field:
        case "house" | "houses" | "victim" | "covered" | "ruler" | "former" | "castle" | "winners" | "destiny_points":
            return board.house_index
        case "province" | "origin" | "card":
            return board.province_index
        case "region" | "regions" | "influence":
            return board.region_index
        case "slot":
            return board.slot_index
    return ()
