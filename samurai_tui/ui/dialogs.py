"""Small modal screens: a message, a choice, a line of text. Each is dismissed with its answer, or None for Esc."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import ClassVar

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup, VerticalScroll
from textual.content import Content
from textual.dom import DOMNode
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from samurai_tui.faults import Fault
from samurai_tui.text.language import _, explain, printable
from samurai_tui.ui.actions import BACK, QUIT
from samurai_tui.ui.base_app import BaseApp
from samurai_tui.ui.menu import Menu, Row


class Dialog(ModalScreen[str | None]):
    """`choices` gives each answer its label. Without them it is a message, with OK."""

    BINDINGS: ClassVar[list[BindingType]] = [BACK, QUIT]
    AUTO_FOCUS = "Input, Menu"
    DEFAULT_CSS = """
    Dialog { align: center middle; background: transparent; overflow: hidden hidden; }
    Dialog > VerticalGroup {
        padding: 1; max-width: 100%; background: $background; color: $foreground;
        border: solid $accent; border-title-color: $accent; border-title-style: bold;
    }
    Dialog VerticalScroll { height: auto; max-height: 50vh; margin: 0 1 1 1; }
    Dialog Input { margin: 0 1 1 1; }
    """

    app = getters.app(BaseApp)

    def __init__(self, title: str, text: str = "", choices: Mapping[str, str] | None = None) -> None:
        super().__init__()
        self._title, self._text = Content(title), Content(text)
        self._choices = choices or {"ok": _("OK")}

    def compose(self) -> ComposeResult:
        with VerticalGroup() as box:
            box.border_title = self._title
            labels = (len(label) + 10 for label in self._choices.values())
            box.styles.width = max(36, len(self._title) + 8, min(len(self._text) + 6, 68), *labels)
            if self._text:
                yield VerticalScroll(Static(self._text), can_focus=False)
            yield from self.compose_fields()
            yield Menu(lambda: (Row(id_, label, partial(self.answer, id_)) for id_, label in self._choices.items()))

    def compose_fields(self) -> ComposeResult:
        yield from ()

    def answer(self, choice: str | None) -> None:
        if self.is_active:
            self.dismiss(choice)

    def action_back(self) -> None:
        self.answer(None)

    def action_quit(self) -> None:
        self.answer(None)
        self.app.leave()


class TextDialog(Dialog):
    """Asks for a line of text."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("down", "app.focus_next", show=False)]

    def __init__(self, title: str, text: str, value: str = "", *, max_length: int = 200) -> None:
        super().__init__(title, text, {"ok": _("OK"), "cancel": _("Cancel")})
        self._field = Input(value, max_length=max_length, compact=True)

    def compose_fields(self) -> ComposeResult:
        yield self._field

    def on_input_submitted(self) -> None:
        self.answer("ok")

    def answer(self, choice: str | None) -> None:
        super().answer(printable(self._field.value).strip() if choice == "ok" else None)


def ask(node: DOMNode, title: str, text: str, choices: Mapping[str, Callable[[], object] | None]) -> None:
    """Opens a dialog. `choices` gives what each label does."""

    def answered(label: str | None) -> None:
        if label and (act := choices[label]):
            act()

    node.app.push_screen(Dialog(title, text, {label: label for label in choices}), answered)


def complain(node: DOMNode, fault: Fault) -> None:
    node.app.push_screen(Dialog(_("That did not work"), explain(fault)))
