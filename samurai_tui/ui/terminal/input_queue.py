"""Hands keys and clicks to the app one at a time, each after the one before has had its whole effect.

Textual sends a key to whatever has the focus when it arrives. Without this, a key typed ahead would go to the screen
that the key before it is about to close.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from time import monotonic
from typing import Any, Final

from textual import events
from textual.app import App
from textual.dom import DOMNode

from samurai_tui.ui.terminal.private import awaits_frame, awaits_layout, is_busy

HOLDS_INPUT: Final = "holds-input"
"""Input waits while a worker of this group runs."""

_LONGEST_WAIT: Final = 10.0  # seconds, so that a handler that never returns cannot keep the keyboard
_MOST_WAITING: Final = 10_000
_QUICK_CHECKS: Final = 50  # turns of the event loop, which are enough for most keys
_CHECK_INTERVAL: Final = 0.002


class InputQueue:
    def __init__(self, app: App[Any], deliver: Callable[[events.Event], object]) -> None:
        self._app = app
        self._deliver = deliver
        self._events: deque[events.Event] = deque()
        self._arrived = asyncio.Event()

    def put(self, event: events.Event) -> None:
        if self._events and isinstance(event, events.MouseMove) and isinstance(self._events[-1], events.MouseMove):
            self._events[-1] = event
        elif len(self._events) < _MOST_WAITING:
            self._events.append(event)
        self._arrived.set()

    def clear(self) -> None:
        self._events.clear()

    async def run(self) -> None:
        while await self._arrived.wait():
            await _until(self._ready_for_next)
            if self._events:
                self._deliver(self._events.popleft())
            if not self._events:
                self._arrived.clear()

    async def drained(self) -> None:
        while self._events:
            await asyncio.sleep(_CHECK_INTERVAL)
        await _until(lambda: self._is_idle() and not awaits_layout(self._app.screen))

    def _ready_for_next(self) -> bool:
        needs_layout = bool(self._events) and isinstance(self._events[0], events.MouseDown)
        return self._is_idle() and not (needs_layout and awaits_layout(self._app.screen))

    def _is_idle(self) -> bool:
        app = self._app
        return (
            bool(app.screen_stack)
            and next(busy_nodes(app), None) is None
            and not awaits_frame(app.screen)
            and not any(worker.group == HOLDS_INPUT and not worker.is_finished for worker in app.workers)
        )


def busy_nodes(app: App[Any]) -> Iterator[DOMNode]:
    """The app, screens and widgets that have a message to handle."""
    nodes: list[DOMNode] = [*app.screen_stack, app]
    while nodes:
        node = nodes.pop()
        if is_busy(node):
            yield node
        if node is not app:
            nodes += node.children


async def _until(holds: Callable[[], bool]) -> None:
    deadline, checks = monotonic() + _LONGEST_WAIT, 0
    await asyncio.sleep(0)  # a worker that was just started takes its first step
    while not holds() and monotonic() < deadline:
        checks += 1
        await asyncio.sleep(0 if checks < _QUICK_CHECKS else _CHECK_INTERVAL)
