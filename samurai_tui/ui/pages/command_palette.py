"""Textual's command palette, in the game's language."""

from functools import partial

from textual.command import CommandList, CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.markup import escape

from samurai_tui.text.language import _
from samurai_tui.ui.page import Page


class PageCommands(Provider):
    """What can be done on the page under the palette, and none of Textual's own commands."""

    async def discover(self) -> Hits:
        for title, note in self._offered().items():
            yield DiscoveryHit(escape(title), partial(self._run, title), text=title, help=escape(note))

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        hits = [
            Hit(score, matcher.highlight(escape(title)), partial(self._run, title), text=title, help=escape(note))
            for title, note in self._offered().items()
            if (score := matcher.match(title))
        ]
        # Textual's own notice that nothing matches is in English.
        for hit in hits or [Hit(0, _("No command matches."), lambda: None)]:
            yield hit

    def _offered(self) -> dict[str, str]:
        assert isinstance(self.screen, Page)
        return {command.title: command.help for command in self.screen.commands()}

    def _run(self, title: str) -> None:
        """The game may have gone on while the palette was open, so the command is looked up again."""
        if isinstance(page := self.screen, Page) and page.is_active:
            for command in page.commands():
                if command.title == title:
                    page.call_later(command.callback)
                    return


class CommandPaletteScreen(CommandPalette):
    def __init__(self) -> None:
        super().__init__([PageCommands], placeholder=_("Search for a command"), id="--command-palette")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Textual's page keys fail while the list is empty."""
        return action != "command_list" or bool(self.query_one(CommandList).option_count)
