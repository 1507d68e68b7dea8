"""Messages that ask for another screen. They bubble up to the app, which alone knows every screen."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from textual.message import Message
from textual.screen import Screen

if TYPE_CHECKING:  # the main menu is drawn before the game is imported
    from samurai_tui.session.session import Session


@dataclass
class OpenTable(Message):
    """The same for a table of another kind, such as an online one. It has a `session` if the game is kept here."""

    make_screen: Callable[[], Screen[Any]]
    session: Session | None = None
