"""The kinds of value in a session's messages, with their constraints: a guest need not trust its host.

With a `Board` as the validation's context, every house, province, region and slot that is named must be on it.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any, Final, Union, get_args

from pydantic import AfterValidator, BeforeValidator, Discriminator, PlainSerializer, Tag, ValidateAs, ValidationInfo

from samurai_tui.faults import Fault
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.convert import state_from_position
from samurai_tui.game.model.events import Event, event_json
from samurai_tui.game.model.log import Entry
from samurai_tui.game.model.moves import parse_move
from samurai_tui.game.model.schema import Count, Id, Model
from samurai_tui.game.queries.advice import Hint
from samurai_tui.game.queries.view import View

# The fields of events and moves are named for what they refer to.
_HOUSE_FIELDS: Final = (
    "house",
    "houses",
    "victim",
    "covered",
    "ruler",
    "former",
    "castle",
    "winners",
    "destiny_points",
)
_INDEX_OF: Final = {
    **dict.fromkeys(_HOUSE_FIELDS, "house_index"),
    **dict.fromkeys(("province", "origin", "card"), "province_index"),
    **dict.fromkeys(("region", "regions", "influence"), "region_index"),
    "slot": "slot_index",
}


def check_known(names: Iterable[str | None], known: Collection[str]) -> None:
    for name in names:
        if name is not None and name not in known:
            raise Fault("It names {name}, which is not in this game.", name=name[:40])


def _check_fields(board: Board, /, **fields: Any) -> None:
    for field, value in fields.items():
        if field in _INDEX_OF:
            check_known(value if isinstance(value, tuple | dict) else [value], getattr(board, _INDEX_OF[field]))
        for inner in value.values() if isinstance(value, dict) else ():
            if isinstance(inner, dict):
                _check_fields(board, **inner)


def _check_moves(board: Board, *texts: str) -> None:
    for text in texts:
        move = parse_move(text)
        check_known([text], [str(move)] if move else [])
        _check_fields(board, **asdict(move) if move else {})


def _check_view(board: Board, view: View) -> None:
    state_from_position(board, view)
    _check_moves(board, *view.legal)
    _check_fields(board, slot=view.neutral_actions, house=view.viewer)
    for province in view.provinces.values():
        _check_fields(board, ruler=province.ruler, houses=province.power)
    for house in view.houses.values():
        _check_fields(board, regions=(house.next_region, *house.deck))


def _check_hint(board: Board, hint: Hint) -> None:
    for plan in filter(None, (hint.plan, hint.runner_up)):
        _check_moves(board, *plan.moves)
        for deed in plan.deeds:
            _check_fields(board, **asdict(deed))
    for each in (*hint.reasons, *hint.drawbacks):
        _check_fields(board, house=each.house, slot=each.by, **{each.kind_of_place: each.place})


def _on_board(check: Callable[[Board, Any], None]) -> AfterValidator:
    def validate(value: object, info: ValidationInfo) -> object:
        if info.context:
            check(info.context, value)
        return value

    return AfterValidator(validate)


def _kind_of(event: object) -> object:
    return event.get("kind") if isinstance(event, dict) else getattr(event, "kind", None)


def _without_kind(event: object) -> object:
    return {key: value for key, value in event.items() if key != "kind"} if isinstance(event, dict) else event


if TYPE_CHECKING:
    _Tagged = Event
else:
    _Tagged = Union[*(Annotated[each, BeforeValidator(_without_kind), Tag(each.kind)] for each in get_args(Event))]

House = Annotated[Id, _on_board(lambda board, house: _check_fields(board, house=house))]
Notation = Annotated[str, _on_board(_check_moves)]
CheckedView = Annotated[View, _on_board(_check_view)]
CheckedHint = Annotated[Hint, _on_board(_check_hint)]
JsonEvent = Annotated[
    _Tagged,
    Discriminator(_kind_of),
    _on_board(lambda board, event: _check_fields(board, **asdict(event))),
    PlainSerializer(event_json),
]


class _EntryFields(Model, from_attributes=True):
    event: JsonEvent
    effects: tuple[JsonEvent, ...]
    moves_played: Count
    eras_scored: Count

    @staticmethod
    def of(entry: Entry) -> "_EntryFields":
        return _EntryFields.model_validate(entry)


JsonEntry = Annotated[
    Entry,
    ValidateAs(_EntryFields, lambda fields: Entry(**dict(fields))),
    PlainSerializer(_EntryFields.of, _EntryFields),
]
