"""Help: the keys, the legend, and the rules with contents and search."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from rich.markdown import Markdown
from rich.table import Table
from rich.text import Text
from rich.theme import Theme
from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from samurai_tui.game.model.rules_file import Rules
from samurai_tui.table.actions import SHORTCUTS
from samurai_tui.text.language import N_, _
from samurai_tui.text.reference.rulebook import chapters, search
from samurai_tui.ui.actions import BACK, GO_ON, bind
from samurai_tui.ui.board.legend import legend
from samurai_tui.ui.dialogs import TextField
from samurai_tui.ui.key_bar import KeyBar
from samurai_tui.ui.menu import Menu, Row
from samurai_tui.ui.page import Heading, Page, TextScroll
from samurai_tui.user_text import folded

KeySections = Mapping[str, Iterable[BindingType]]  # by their heading


class HelpScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("topic(1)", "right,tab", "←→", N_("topic"), N_("Go to the next topic of the help")),
        Binding("left,shift+tab", "topic(-1)", show=False),
        Binding("down", "scroll(1)", show=False),
        Binding("up", "scroll(-1)", show=False),
        bind("search", "slash", "/", N_("search"), N_("Search the rules")),
        BACK,
        GO_ON,
    ]
    AUTO_FOCUS = "#page"
    DEFAULT_CSS = """
    HelpScreen { align-horizontal: center; }
    HelpScreen > Horizontal { max-width: 124; margin: 1 0 0 1; }
    HelpScreen #contents { width: 27%; min-width: 25; margin-right: 1; }
    HelpScreen Menu { height: 1fr; margin-top: 1; }
    HelpScreen #page { padding-right: 1; scrollbar-gutter: stable; }
    """

    field = getters.query_one(TextField)
    contents = getters.query_one(Menu)
    page = getters.query_one("#page", TextScroll)

    def __init__(self, rules: Rules, topic: str, keys: KeySections) -> None:
        super().__init__()
        self._rules, self.topic, self._keys = rules, topic, keys
        self._query = ""
        self._chapters = {chapter.id: chapter for chapter in chapters(rules)}

    def compose(self) -> ComposeResult:
        yield Heading(_("Help"))
        with Horizontal():
            with Vertical(id="contents"):
                yield TextField(placeholder=f"/ {_('search')}", limit=60)
                contents = Menu(self._topics, self.topic, follows_mouse=False)
                contents.can_focus = False
                yield contents
            yield TextScroll(Static(id="text"), id="page")
        yield KeyBar()

    def on_mount(self) -> None:
        accent = self.app.palette.accent
        styles = dict.fromkeys(("h1", "h2", "h3", "table.header", "item.bullet", "item.number"), f"bold {accent}")
        styles |= {"code": accent, "table.border": self.app.palette.rule}
        self.app.console.push_theme(Theme({f"markdown.{name}": style for name, style in styles.items()}))
        self._show_topic()

    def on_unmount(self) -> None:
        self.app.console.pop_theme()

    def _topics(self) -> list[Row]:
        titles = {"keys": _("Keys"), "legend": _("Legend"), "forecast": _("Forecast")}
        titles |= {id_: each.title for id_, each in self._chapters.items()}
        topics = {id_: title for id_, title in titles.items() if folded(self._query) in folded(title)}
        if self._query:
            topics |= {chapter.id: chapter.title for chapter in search(self._rules, self._query)}
        return [Row(id_, title) for id_, title in topics.items()]

    def on_option_list_option_highlighted(self, event: Menu.OptionHighlighted) -> None:
        if event.option_id != self.topic:
            self._show_topic()

    def _show_topic(self) -> None:
        row, text, palette = self.contents.row, self.query_one("#text", Static), self.app.palette
        topic = row.id if row else None
        self.topic = topic or self.topic
        if topic is None:
            text.update(Content.styled(_("No rule mentions that."), "$faint"))
        elif topic == "keys":
            text.update(_keys_table(self._keys, palette.accent))
        elif topic == "legend":
            text.update(legend(self._rules, palette))
        elif topic == "forecast":
            text.update(Content("\n\n".join(_forecast_paragraphs())))
        else:
            text.update(Markdown(self._chapters[topic].markdown))  # Textual's mounts a widget a paragraph, too slowly
        self.page.scroll_home(animate=False, immediate=True)

    def on_input_changed(self) -> None:
        self._query = self.field.value.strip()
        best = self._topics()[:1] if self._query else []
        self.contents.reload(best[0].id if best else self.topic)
        self._show_topic()

    def on_input_submitted(self) -> None:
        self.set_focus(self.page)

    def action_topic(self, step: int) -> None:
        self.set_focus(self.page)
        if self.contents.highlighted is not None:
            self.contents.highlighted = (self.contents.highlighted + step) % self.contents.option_count

    def action_scroll(self, lines: int) -> None:
        """From the search field, which keeps the keyboard."""
        self.page.scroll_relative(y=lines, animate=False)

    def action_search(self) -> None:
        self.set_focus(self.field)

    def action_back(self) -> None:
        if self.field.has_focus:
            self.field.clear()
            self.set_focus(self.page)
        else:
            super().action_back()


def _forecast_paragraphs() -> list[str]:
    return [
        _(
            "While you plan, the map shows who is likely to control each province once the tokens on the board, and "
            "the one that you have selected, have acted. The legend has its marks."
        ),
        _("Move the selection to see what that order in that slot would change."),
        _(
            "{later} steps along the round, and shows the map after each token, with its likely marches and strikes. "
            "{earlier} steps back. A face-down token shows the odds of each order."
        ).format(later=SHORTCUTS["later"].shown, earlier=SHORTCUTS["earlier"].shown),
        _(
            "It knows only what you can see, and leaves out the tokens still to be laid. It names no best move, so "
            "the game does not count as assisted. The settings turn it off, and a host may do so for the whole table."
        ),
    ]


def _keys_table(sections: KeySections, accent: str) -> Table:
    """Each key is listed in the first section that has it."""
    table, listed = Table.grid(padding=(0, 2)), set()
    table.add_column(style=f"bold {accent}")
    table.add_row(Text(_("Arrows")), Text(_("Move among the choices")))
    table.add_row(Text("1-9"), Text(_("Press a numbered button")))
    table.add_row(Text(_("Letters")), Text(_("Choose the province or slot that shows that letter")))
    mouse = _("Point to select, click to choose, drag an army or an order, right-click to inspect")
    table.add_row(Text(_("Mouse")), Text(mouse))
    for heading, bindings in sections.items():
        table.add_row()
        table.add_row("", Text(heading, "bold"))
        for binding in bindings:
            if isinstance(binding, Binding) and binding.tooltip and binding.tooltip not in listed:
                listed.add(binding.tooltip)
                table.add_row(Text(binding.key_display or ""), Text(_(binding.tooltip)))
    return table
