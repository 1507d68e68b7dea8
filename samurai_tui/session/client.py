"""What a front end needs of a session, whether it runs in this process or on another machine."""

from collections.abc import Callable
from typing import Protocol

from samurai_tui.session.messages import GameInfo, Refusal, Request, Update

Listener = Callable[[Update], None]


class Client(Protocol):
    @property
    def info(self) -> GameInfo: ...

    def open(self, listener: Listener) -> None:
        """Calls `listener` with the game as it stands, and then at every change, on the event loop."""

    async def send(self, request: Request) -> Refusal | None:
        """If the request is accepted, the listener has had the update before this returns. A hint comes later."""

    def close(self) -> None: ...
