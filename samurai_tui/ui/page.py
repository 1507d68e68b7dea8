"""The base of every screen that fills the window, and the heading that most of them have."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import ClassVar, TypeVar

from textual import getters
from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget

from samurai_tui.text.language import N_, _, language
from samurai_tui.ui.actions import CHAT, CHOOSE, QUIT, available_actions, bind
from samurai_tui.ui.base_app import SMALLEST, BaseApp

Result = TypeVar("Result")


class Heading(Widget):
    """A rule across the top, with the page's title at the left and a remark at the right."""

    DEFAULT_CSS = """
    Heading { dock: top; height: 1; color: $rule; }
    """

    def __init__(self, title: str, remark: str = "") -> None:
        super().__init__()
        self._title, self._remark = title, remark

    def update(self, title: str, remark: str = "") -> None:
        self._title, self._remark = title, remark
        self.refresh()

    def render(self) -> Content:
        left = Content.assemble("──", ("██", "$sun"), (f" {self._title} ", "bold $accent"))
        right = Content.assemble((f" {self._remark} " if self._remark else "", "$faint"), "──")
        return left + "─" * (self.size.width - left.cell_length - right.cell_length) + right


class TextScroll(VerticalScroll, inherit_bindings=False):
    """Scrolls up and down, and leaves left and right to its page."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("scroll_down", "down", "↑↓", N_("scroll"), N_("Scroll the text")),
        Binding("up", "scroll_up"),
        Binding("pagedown", "page_down"),
        Binding("pageup", "page_up"),
        Binding("home", "scroll_home"),
        Binding("end", "scroll_end"),
    ]

    def watch_show_vertical_scrollbar(self) -> None:
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.show_vertical_scrollbar


class TooSmallNotice(Widget):
    DEFAULT_CSS = """
    TooSmallNotice {
        position: absolute; overlay: screen; layer: notice; width: 100vw; height: 100vh; dock: top;
        content-align: center middle; text-align: center; background: $background;
    }
    """

    def render(self) -> Content:
        text = _("The game needs {columns} columns and {rows} rows, and has {width} and {height}. Enlarge the window.")
        width, height = self.app.size
        return Content(text.format(columns=SMALLEST.width, rows=SMALLEST.height, width=width, height=height))


class Page(Screen[Result], inherit_bindings=False):
    """`q` always quits, and in a hosted game the comma opens the chat.

    A subclass binds those of `BACK`, `GO_ON`, `HELP` and `SETTINGS` that it wants. Its `check_action` asks `super()`.
    """

    BINDINGS: ClassVar[list[BindingType]] = [CHAT, replace(QUIT, show=False)]
    DEFAULT_CSS = """
    Page, Page:ansi { background: $background; color: $foreground; }
    Page { overflow: hidden hidden; layers: default popup notice; }
    """

    app = getters.app(BaseApp)

    def on_mount(self) -> None:
        self._look = self._present_look()
        self.app.settings_changed.subscribe(self, lambda _settings: self._check_look())

    def on_unmount(self) -> None:
        self.app.settings_changed.unsubscribe(self)  # the signal would keep the page, and its game, in memory

    def on_resize(self) -> None:
        notices = self.query_children(TooSmallNotice)
        if not self.app.too_small:
            notices.remove()
        elif not notices:
            self.mount(TooSmallNotice())

    def _present_look(self) -> object:
        return language(), self.app.palette

    def _check_look(self) -> None:
        if self._look != self._present_look():
            self._look = self._present_look()
            self.look_changed()

    def look_changed(self) -> None:
        """The language or the palette has changed. A screen that keeps state in its widgets updates them instead."""
        self.refresh(recompose=True)

    def before_leaving(self, leave: Callable[[], object]) -> None:
        """The app is about to close this screen with all the others. One that has something to lose asks first."""
        leave()

    def commands(self) -> Iterable[SystemCommand]:
        """For the command palette."""
        for node, binding, _enabled, tooltip in available_actions(self):
            if tooltip != CHOOSE.tooltip:
                run = partial(self.app.run_action, binding.action, node)
                yield SystemCommand(_(tooltip), binding.key_display or "", run)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != CHAT.action or self.app.chat is not None

    def action_chat(self) -> None:
        if self.app.chat:
            self.app.chat()

    def action_back(self) -> None:
        if self.is_active:
            self.dismiss()

    def action_help(self) -> None:
        self.app.open_help()

    def action_settings(self) -> None:
        self.app.open_page("settings")

    def action_quit(self) -> None:
        self.app.leave()
