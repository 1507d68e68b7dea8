"""A page that is mostly one menu."""

from collections.abc import Iterable
from typing import ClassVar

from textual import getters
from textual.app import ComposeResult, SystemCommand
from textual.binding import BindingType
from textual.containers import VerticalGroup
from textual.widgets import Static

from samurai_tui.ui.actions import BACK, HELP
from samurai_tui.ui.key_bar import KeyBar
from samurai_tui.ui.menu import Menu, Row
from samurai_tui.ui.page import Heading, Page


class MenuPage(Page[None]):
    """A subclass gives its `heading` and `rows`. One with a layout of its own composes a `Menu` and a `#note`."""

    BINDINGS: ClassVar[list[BindingType]] = [BACK, HELP]
    AUTO_FOCUS = "Menu"
    DEFAULT_CSS = """
    MenuPage { align: center middle; }
    MenuPage #column { width: 64; }
    MenuPage #intro { color: $accent; margin: 0 2 1 2; }
    MenuPage #note { color: $faint; height: 4; margin: 1 2 0 2; }
    """

    menu = getters.query_one(Menu)

    def heading(self) -> str:
        raise NotImplementedError

    def intro(self) -> str:
        return ""

    def rows(self) -> Iterable[Row]:
        raise NotImplementedError

    def first_row(self) -> str:
        """The id of the row that is highlighted at first."""
        return ""

    def compose(self) -> ComposeResult:
        yield Heading(self.heading())
        with VerticalGroup(id="column"):
            if intro := self.intro():
                yield Static(intro, id="intro", markup=False)
            yield Menu(self.rows, self.first_row())
            yield Static(id="note", markup=False)
        yield KeyBar()

    def on_mount(self) -> None:
        self.show_row()

    def on_option_list_option_highlighted(self) -> None:
        self.show_row()

    def show_row(self) -> None:
        """Shows what goes with the highlighted row."""
        self.query_one("#note", Static).update(self.menu.row.note if self.menu.row else "", layout=False)

    def reload(self, highlight: str = "") -> None:
        """Asks for all the texts again."""
        for heading in self.query(Heading):
            heading.update(self.heading())
        for intro in self.query("#intro").results(Static):
            intro.update(self.intro())
        self.menu.reload(highlight)

    def look_changed(self) -> None:
        self.reload()
        self.query_one(KeyBar).refresh()

    def commands(self) -> Iterable[SystemCommand]:
        yield from self.menu.commands()
        yield from super().commands()
