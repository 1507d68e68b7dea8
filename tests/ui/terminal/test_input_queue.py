"""Keys typed ahead act as if each had been typed after the screen had answered the one before."""

import asyncio
from typing import ClassVar

import pytest
from textual import events, work
from textual.message import Message
from textual.screen import ModalScreen, Screen
from textual.widgets import Button, Input, OptionList

from samurai_tui.ui.terminal import app as terminal_app
from samurai_tui.ui.terminal.app import TerminalApp
from samurai_tui.ui.terminal.input_queue import HOLDS_INPUT


async def dawdle():
    """Takes far more turns of the event loop than a key needs to overtake its caller."""
    for _turn in range(500):
        await asyncio.sleep(0)


class Name(ModalScreen):
    def compose(self):
        yield Input()

    def on_input_submitted(self, event):
        self.dismiss(event.value)


class Form(Screen):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar = [("escape", "app.pop_screen")]

    def compose(self):
        yield Input(id="first")
        yield Input(id="second")

    async def on_mount(self):
        await dawdle()
        self.call_after_refresh(self.query_one("#second").focus)

    def on_input_submitted(self, event):
        self.app.seen.append((event.input.id, event.value))


class Menu(Screen):
    BINDINGS: ClassVar = [
        (key, action) for key, action in zip("nswhxb", ["name", "slow", "ask", "hold", "mark", "button"], strict=True)
    ]

    class OpenForm(Message):
        pass

    def compose(self):
        yield OptionList("one", "two", "form")

    def on_option_list_option_selected(self, event):
        self.app.seen.append(event.option.prompt)
        if event.option.prompt == "form":
            self.post_message(self.OpenForm())

    def action_name(self):
        self.app.push_screen(Name(), self.app.seen.append)

    async def action_slow(self):
        await dawdle()
        self.action_name()

    @work
    async def action_ask(self):
        self.app.seen.append(await self.app.push_screen_wait(Name()))

    @work(group=HOLDS_INPUT)
    async def action_hold(self):
        await dawdle()
        self.action_name()

    def action_mark(self):
        self.app.seen.append("x")

    def action_button(self):
        self.mount(Button("new"), before=0)

    def on_button_pressed(self):
        self.app.seen.append("button")


class Sample(TerminalApp):
    def __init__(self):
        super().__init__()
        self.seen = []

    def on_mount(self):
        self.push_screen(Menu())

    def on_menu_open_form(self):
        self.push_screen(Form())


def type_ahead(app, keys):
    for key in keys.split():
        app.post_message(events.Key(key, None))


@pytest.mark.parametrize(
    ("keys", "seen"),
    [
        ("down enter x up enter", ["two", "x", "one"]),
        ("n x n enter x", ["xn", "x"]),
        ("s x s enter x", ["xs", "x"]),
        ("w x w enter x w a enter", ["xw", "x", "a"]),
        ("h x h enter x", ["xh", "x"]),
        ("end enter a enter tab b enter escape x up enter", ["form", ("second", "a"), ("first", "b"), "x", "two"]),
    ],
    ids=["one screen", "dialog", "async action", "worker", "holding worker", "message, mount and focus"],
)
async def test_keys_typed_ahead_reach_what_the_earlier_ones_opened(keys, seen):
    app = Sample()
    async with app.run_test():
        type_ahead(app, f"{keys} home " * 3)
        await app.settled()
        assert app.seen == seen * 3


async def test_a_click_made_ahead_reaches_the_widget_that_a_key_put_there():
    app = Sample()
    async with app.run_test():
        type_ahead(app, "b")
        for kind in (events.MouseDown, events.MouseUp):
            app.post_message(kind(None, 3, 1, 0, 0, 1, False, False, False))
        await app.settled()
        assert app.seen == ["button"]


async def test_a_screen_opened_while_the_window_is_in_the_background_takes_keys():
    app = Sample()
    async with app.run_test():
        app.post_message(events.AppBlur())
        await app.settled()
        app.screen.action_name()
        type_ahead(app, "a enter")
        await app.settled()
        assert app.seen == ["a"]


@pytest.mark.parametrize("where", ["app", "screen"])
async def test_ctrl_c_quits_even_if_a_handler_never_returns(where, monkeypatch):
    monkeypatch.setattr(terminal_app, "_QUIT_PATIENCE", 0.05)

    async def hang(pilot):
        await app.settled()
        (app if where == "app" else app.screen).call_later(asyncio.Event().wait)
        type_ahead(app, "x ctrl+c")

    app = Sample()
    ended, _ = await asyncio.wait([asyncio.create_task(app.run_async(headless=True, auto_pilot=hang))], timeout=60)
    assert ended
    assert (app.seen, app.crash) == ([], None)
