"""Textual's command palette, speaking the game's language."""

from contextlib import suppress

from textual.await_complete import AwaitComplete
from textual.command import CommandPalette, Hit, Hits
from textual.system_commands import SystemCommandsProvider

from samurai_tui.text.language import _


class _Actions(SystemCommandsProvider):
    async def search(self, query: str) -> Hits:
        """Always has a hit, since Textual's own notice that there is none is in English."""
        found = False
        async for hit in super().search(query):
            found = True
            yield hit
        if not found:
            yield Hit(0, _("No command matches."), lambda: None)


class Commands(CommandPalette):
    def __init__(self) -> None:
        super().__init__([_Actions], placeholder=_("Search for a command"), id="--command-palette")

    def dismiss(self, result: None = None) -> AwaitComplete:
        """Keys typed ahead can ask twice, and Textual would then close the page underneath too."""
        return super().dismiss(result) if self.app.screen is self else AwaitComplete()

    def _action_command_list(self, action: str) -> None:
        """Textual's page keys fail while the list is still empty."""
        with suppress(KeyError):
            super()._action_command_list(action)
