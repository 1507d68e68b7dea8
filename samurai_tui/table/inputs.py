"""What a front end tells a table: keys, clicks and words. All of it survives JSON, and none of it imports the rules."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self, cast, get_args

from pydantic_core import CoreSchema, core_schema

TargetKind = Literal[
    # Drawn on the board.
    "province",
    "slot",
    "region",
    "house",
    "card",  # a Destiny card; its id is a region
    "room",  # of the Dojo; its id is the piece that is trained there
    "order",  # a token in the hand
    "curtain",
    # Only ever on a button.
    "pay",
    "promoted",
    "piece",
    "victim",
    "size",
    "archers",
    "move",  # a whole move or march, in a list that is read aloud
    "done",
    "repeat",
    "inspect",
    "answer",  # to a question that is not about a move
]

Action = Literal[
    "select",
    "skip",
    "back",
    "erase",
    "up",
    "down",
    "left",
    "right",
    "done",
    "repeat",
    "undo",
    "redo",
    "take_back",
    "hint",
    "peek",
    "inspect",
    "next_kind",
    "boards",
    "score",
    "chronicle",
    "play_again",
    # Along the forecast's timeline.
    "earlier",
    "later",
    # In a replay.
    "play_pause",
    "play_on",
    "step_back",
    "step_on",
    "round_back",
    "round_on",
    "start",
    "end",
]


class Target(NamedTuple):
    """Something that can be pointed at. As text, and in JSON, it is "province:kyoto"."""

    kind: TargetKind
    id: str = ""

    def __str__(self) -> str:
        return f"{self.kind}:{self.id}"

    @classmethod
    def parse(cls, value: object) -> Self:
        kind, _colon, id_ = str(value).partition(":")
        if kind not in get_args(TargetKind):
            raise ValueError("not a target")
        return cls(cast(TargetKind, kind), id_)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_context: object) -> CoreSchema:
        as_text = core_schema.plain_serializer_function_ser_schema(str)
        return core_schema.no_info_plain_validator_function(cls.parse, serialization=as_text)


@dataclass(frozen=True)
class Act:
    """One of `Display.actions`. With `confirmed`, it is not asked whether the game may count as assisted."""

    action: Action
    confirmed: bool = False
    time: float | None = field(default=None, compare=False)  # that of its key
    type: Literal["act"] = "act"


@dataclass(frozen=True)
class Key:
    """Any key, by its name in `actions.SHORTCUTS` or its character. `time` is when it was pressed, if not now."""

    key: str
    time: float | None = None
    type: Literal["key"] = "key"


@dataclass(frozen=True)
class Click:
    """`count` is 2 for the second click of a double click. A button has its price written on it, so one click pays."""

    target: Target | None
    count: int = 1
    inspects: bool = False
    on_button: bool = False
    type: Literal["click"] = "click"


@dataclass(frozen=True)
class Hover:
    """Selects a choice, or else describes what is pointed at. It never plays."""

    target: Target | None
    type: Literal["hover"] = "hover"


@dataclass(frozen=True)
class Drag:
    source: Target
    type: Literal["drag"] = "drag"


@dataclass(frozen=True)
class Drop:
    source: Target
    target: Target | None
    type: Literal["drop"] = "drop"


@dataclass(frozen=True)
class Restore:
    """Takes up the half-made move of an earlier scene, as far as it is still on offer. It never plays."""

    chosen: tuple[Target, ...]
    selected: Target | None
    type: Literal["restore"] = "restore"


@dataclass(frozen=True)
class Typed:
    """A choice's number or a move in words. With `preview`, it is only described."""

    text: str
    preview: bool = False
    type: Literal["typed"] = "typed"


@dataclass(frozen=True)
class Chat:
    """Marks the chat as read, and says `text` if there is any."""

    text: str = ""
    type: Literal["chat"] = "chat"


@dataclass(frozen=True)
class Name:
    """The name by which the others at a hosted game know this seat's player."""

    text: str
    type: Literal["name"] = "name"


@dataclass(frozen=True)
class Cover:
    """Another page has covered the table, or has gone. Playback waits meanwhile, and its going ends `Display.page`."""

    covered: bool
    type: Literal["cover"] = "cover"


Input = Act | Key | Click | Hover | Drag | Drop | Restore | Typed | Chat | Name | Cover
