"""What a page sends its host: one JSON object in each text frame. Most are a table's own inputs."""

from typing import Annotated, Final, Literal

from pydantic import Field, TypeAdapter, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from samurai_tui.game.model.schema import Count, Model
from samurai_tui.storage.settings import Settings
from samurai_tui.table.inputs import Act, Chat, Click, Drag, Drop, Hover, Key, Name, Target

# The sheets that the page opens by itself. A table asks for others with `Display.page`.
SheetName = Literal["", "welcome", "menu", "help", "settings", "lessons", "boards", "score", "chronicle"]
SettingName = Literal["language", "theme", "pace", "reduced_motion", "confirm_turns", "forecast"]
Short = Annotated[str, Field(max_length=60)]


class Profile(Settings):
    """What a browser keeps for every game."""

    name: Short = ""


class Place(Model):
    """What a browser keeps for one tab, so that a new connection goes on where the last one was."""

    log_length: Count = 0  # the half-made move holds only while the game stands here
    chosen: tuple[Target, ...] = ()
    selected: Target | None = None
    sheet: SheetName = ""
    lesson: Short = ""
    winners: tuple[Short, ...] = ()  # so that they can be named if the next game has begun meanwhile


def _or_default(value: object, validate: ValidatorFunctionWrapHandler) -> object:
    """What another release left in the browser must not keep its owner out."""
    try:
        return validate(value)
    except ValidationError:
        return validate({})


class Hello(Model):
    """A connection's first message."""

    type: Literal["hello"]
    profile: Annotated[Profile, WrapValidator(_or_default)] = Profile()
    place: Annotated[Place, WrapValidator(_or_default)] = Place()
    welcomed: bool = False
    unanswered: bool = False  # something was pressed after the host was last heard


class Ping(Model):
    type: Literal["ping"]


class Tap(Model):
    """A finger's: the first on a move shows what it would do, and the second plays it."""

    type: Literal["tap"]
    target: Target


class Open(Model):
    type: Literal["open"]
    sheet: SheetName


class Set(Model):
    type: Literal["set"]
    setting: SettingName
    value: Short | bool


class Visit(Model):
    """Goes to another table: a lesson by its id, the replay, the review, or back to the game."""

    type: Literal["visit"]
    table: Literal["game", "lesson", "replay", "review"]
    lesson: Short = ""


Message = Act | Key | Click | Hover | Drag | Drop | Chat | Tap | Open | Set | Name | Visit
MESSAGE: Final = TypeAdapter[Message | Hello | Ping](Annotated[Message | Hello | Ping, Field(discriminator="type")])
