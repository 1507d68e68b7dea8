"""Small modal screens: a message, a choice, a line of text. Each is dismissed with its answer, or None for Esc."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, ClassVar

from textual import events, getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup, VerticalScroll
from textual.content import Content
from textual.dom import DOMNode
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from samurai_tui.faults import Fault
from samurai_tui.text.language import _, explain
from samurai_tui.ui.actions import BACK, CHAT, QUIT
from samurai_tui.ui.base_app import BaseApp
from samurai_tui.ui.menu import Menu, Row
from samurai_tui.ui.page import Page
from samurai_tui.user_text import printable


class TextField(Input):
    """A line of a player's text. What is pasted becomes one line, and what is too long is cut short, with a notice."""

    def __init__(
        self, value: str = "", *, limit: int = 200, pick: Callable[[str], str] = str, placeholder: str = ""
    ) -> None:
        """`pick` finds the part of a pasted text that is wanted, such as the link in an invitation."""
        super().__init__(value, placeholder=placeholder, compact=True)
        self._limit, self._pick = limit, pick
        self._cut = False

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Textual refuses the joiners of emoji and of Persian, and any letter newer than this Python."""
        return character is not None and printable(character) == character

    def on_key(self, event: events.Key) -> None:
        if event.character and self.check_consume_key(event.key, event.character):
            event.prevent_default()
            event.stop()
            self.replace(event.character, *self.selection)

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()  # Textual would keep the first line alone
        event.stop()
        lines = filter(None, (line.strip() for line in event.text.splitlines()))
        self.replace(self._pick(" ".join(lines) if len(event.text.splitlines()) > 1 else event.text), *self.selection)

    def replace(self, text: str, start: int, end: int) -> None:
        text, room = printable(text), max(0, self._limit - len(self.value) + abs(end - start))
        if len(text) > room and not self._cut:
            notice = _("Cut short: there is room for {count} characters.").format(count=self._limit)
            self.notify(notice, markup=False)
        self._cut = len(text) > room
        super().replace(text[:room], start, end)


class Dialog(ModalScreen[str | None]):
    """`choices` gives each answer its label. Without them it is a message, with OK."""

    BINDINGS: ClassVar[list[BindingType]] = [BACK, CHAT, QUIT]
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
        self._interrupted = self.app.focused if isinstance(self.app.focused, Input) else None
        self.withdrawn = False  # it was answered before it was shown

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
        else:
            self.withdrawn = True

    def on_key(self, event: events.Key) -> None:
        """A dialog that comes up while the player is typing leaves the rest of their words to that field."""
        field = self._interrupted
        if field and field.is_attached and event.character and field.check_consume_key(event.key, event.character):
            event.stop()
            field.insert_text_at_cursor(event.character)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != CHAT.action or self.app.chat is not None

    def action_chat(self) -> None:
        if self.app.chat:
            self.app.chat()

    def action_back(self) -> None:
        self.answer(None)

    def action_quit(self) -> None:
        self.answer(None)
        self.app.leave()


class TextDialog(Dialog):
    """Asks for a line of text. The field keeps the keyboard, also while the arrows choose between OK and Cancel."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,tab", "highlight(1)", show=False),
        Binding("up,shift+tab", "highlight(-1)", show=False),
    ]

    menu = getters.query_one(Menu)

    def __init__(
        self, title: str, text: str, value: str = "", *, max_length: int = 200, pick: Callable[[str], str] = str
    ) -> None:
        super().__init__(title, text, {"ok": _("OK"), "cancel": _("Cancel")})
        self.field = TextField(value, limit=max_length, pick=pick)
        self.afterwards: list[Callable[[], object]] = []  # questions that came up meanwhile

    def compose_fields(self) -> ComposeResult:
        yield self.field

    def on_mount(self) -> None:
        self.menu.can_focus = False

    def on_unmount(self) -> None:
        for question in self.afterwards:
            self.app.call_later(question)

    def action_highlight(self, step: int) -> None:
        self.menu.highlighted = ((self.menu.highlighted or 0) + step) % self.menu.option_count

    def on_input_changed(self) -> None:
        self.menu.highlighted = 0

    def on_input_submitted(self) -> None:
        self.menu.action_select()

    def answer(self, choice: str | None) -> None:
        super().answer(printable(self.field.value).strip() if choice == "ok" else None)


def ask(node: DOMNode, title: str, text: str, choices: Mapping[str, Callable[[], object] | None]) -> Dialog:
    """Opens a dialog, once the player has finished any line of text. `choices` gives what each label does."""
    dialog = Dialog(title, text, {label: label for label in choices})

    def answered(label: str | None) -> None:
        if label and (act := choices[label]):
            act()

    def show() -> None:
        if node.is_attached and not dialog.withdrawn:
            node.app.push_screen(dialog, answered)

    if isinstance(typing := node.app.screen, TextDialog):
        typing.afterwards.append(show)
    else:
        show()
    return dialog


def complain(page: Page[Any], fault: Fault) -> None:
    """Says why something did not work. Of a game that is being hosted, it offers each seat's link."""
    from samurai_tui.storage.links import Hosted  # here, since it imports the game

    if isinstance(fault, Hosted):
        label = _("Join as {house}")
        seats = {label.format(house=house): partial(page.app.join_game, link) for house, link in fault.seats}
        ask(page, _("The game is being hosted"), explain(fault.notice), {_("Back"): None, **seats})
    else:
        page.app.push_screen(Dialog(_("That did not work"), explain(fault)))
