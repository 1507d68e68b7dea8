"""What players share beside the game: who is there, and what has been said."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Final, Literal, Protocol, runtime_checkable

from pydantic import AfterValidator, Field

from samurai_tui.faults import Fault
from samurai_tui.game.model.schema import Count, Flag, Model
from samurai_tui.session.fields import House
from samurai_tui.session.messages import Client, Update
from samurai_tui.user_text import printable

CHAT_CHARACTERS: Final = 200
CHAT_LINES_KEPT: Final = 50

ChatText = Annotated[str, Field(max_length=CHAT_CHARACTERS), AfterValidator(printable)]


class Presence(Model):
    type: Literal["presence"] = "presence"
    houses: tuple[House, ...] = ()  # those with somebody connected
    watchers: Count = 0


class ChatLine(Model):
    """One line of chat, from the seat that plays `houses`: a watcher has none."""

    type: Literal["chat"] = "chat"
    number: int  # it grows, also across restarts
    houses: tuple[House, ...]
    by_host: Flag = False
    text: ChatText


class ChatRefused(Model):
    """A line of this seat's was not sent. It comes back, so that it need not be typed again."""

    type: Literal["chat_refused"] = "chat_refused"
    text: ChatText = ""


class NextGame(Fault):
    """Why a client ends when the same seats start another game. `OnlineClient.rejoin` takes its seat in that one."""


@dataclass(frozen=True)
class Disconnected:
    """With `final`, the client has stopped trying to connect again."""

    cause: Fault
    final: bool = False


@dataclass(frozen=True)
class Reconnected:
    pass


News = Update | Presence | ChatLine | ChatRefused | Disconnected | Reconnected


class Room:
    """One seat's knowledge of the table. Subscribers hear each piece of news after it has been taken in."""

    def __init__(self, update: Update) -> None:
        self.update = update
        self.presence = Presence()
        self.chat: deque[ChatLine] = deque(maxlen=CHAT_LINES_KEPT)
        self.disconnected: Disconnected | None = None
        self._subscribers: list[Callable[[News], object]] = []

    def subscribe(self, subscriber: Callable[[News], object]) -> None:
        self._subscribers.append(subscriber)

    def unsubscribe(self, subscriber: Callable[[News], object]) -> None:
        self._subscribers.remove(subscriber)

    def publish(self, news: News) -> None:
        match news:
            case Update():
                self.update = news
            case Presence():
                self.presence = news
            case ChatLine():
                self.chat.append(news)
            case Disconnected():
                self.disconnected = news
            case Reconnected():
                self.disconnected = None
        for subscriber in self._subscribers[:]:
            subscriber(news)


def next_game() -> NextGame:
    return NextGame("The same seats have begun another game.")


@runtime_checkable
class OnlineClient(Client, Protocol):
    """A seat at a hosted game: a guest's, or the host's own."""

    @property
    def room(self) -> Room: ...

    def say(self, text: str) -> None: ...

    async def rejoin(self) -> "OnlineClient":
        """The same seat, in the game that is hosted now. Raises a Fault."""
