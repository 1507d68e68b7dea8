"""The messages between a host and a guest, each one JSON object in a WebSocket's text frame.

A guest connects to `LINK/seat?version=N`. The host sends `Welcome`, and then `Changed` at every change of the game.
"""

from typing import Annotated, Final, Literal, Self

from pydantic import Field, TypeAdapter, model_validator

from samurai_tui.faults import Fault
from samurai_tui.game.formats.saved_game import GameId
from samurai_tui.game.model.schema import Count, Model
from samurai_tui.session.messages import GameInfo, Refusal, Request, Update
from samurai_tui.session.room import ChatLine, ChatRefused, ChatText, Presence, next_game

VERSION: Final = 2  # goes up with any change to these messages, or to the models inside them
VERSION_HEADER: Final = "Samurai-Protocol"  # on every answer, which tells the host's own 404 from a tunnel's

GoodbyeReason = Literal["version", "link_replaced", "full", "too_fast", "malformed", "stopped", "new_game"]


# From a guest


class Ask(Model):
    """The `Answer` has the same `number`."""

    type: Literal["ask"] = "ask"
    number: Count
    request: Request


class Say(Model):
    type: Literal["say"] = "say"
    text: ChatText


# From the host


class Welcome(Model):
    type: Literal["welcome"] = "welcome"
    game: GameId
    info: GameInfo
    update: Update
    presence: Presence
    chat: tuple[ChatLine, ...]

    @model_validator(mode="after")
    def _has_the_whole_log(self) -> Self:
        if self.update.kept:
            raise Fault("Its log does not follow from the one before.")
        return self


class Changed(Model):
    type: Literal["changed"] = "changed"
    update: Update


class Answer(Model):
    """Comes after the `Changed` that an accepted request caused, and so after it was saved."""

    type: Literal["answer"] = "answer"
    number: Count
    refusal: Refusal | None


class Goodbye(Model):
    """The last message of a connection. It is the same in every version."""

    type: Literal["goodbye"] = "goodbye"
    reason: GoodbyeReason
    version: Count = VERSION

    @property
    def fault(self) -> Fault:
        match self.reason:
            case "version" if self.version > VERSION:
                return Fault("The host has a newer version of the game. Upgrade yours, or open the link in a browser.")
            case "version":
                return Fault("The host has an older version of the game. Ask them to upgrade, or use a browser.")
            case "link_replaced":
                return Fault("The host has replaced this link. Ask for the new one.")
            case "full":
                return Fault("This link is open in too many places. Close one, and try again.")
            case "too_fast":
                return Fault("Too much was sent too quickly, so the host closed the connection.")
            case "malformed":
                return Fault("The host could not read a message, and closed the connection.")
            case "stopped":
                return Fault("The host has stopped. The same link works when it is back.")
            case "new_game":
                return next_game()


GuestMessage = Ask | Say
HostMessage = Welcome | Changed | Answer | Presence | ChatLine | ChatRefused | Goodbye
GUEST_MESSAGE: Final = TypeAdapter[GuestMessage](Annotated[GuestMessage, Field(discriminator="type")])
HOST_MESSAGE: Final = TypeAdapter[HostMessage](Annotated[HostMessage, Field(discriminator="type")])


def wrong_link() -> Fault:
    return Fault("The host does not know this link. Check that all of it was copied, or ask for a new one.")
