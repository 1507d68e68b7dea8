"""The settings, each kept as soon as it is changed."""

from collections.abc import Iterator, Mapping

from samurai_tui.text.language import LANGUAGES, _, pgettext
from samurai_tui.ui.menu import Row, cycle, on_or_off
from samurai_tui.ui.menu_page import MenuPage


class SettingsScreen(MenuPage):
    def heading(self) -> str:
        return _("Settings")

    def rows(self) -> Iterator[Row]:
        automatic = _("Automatic")
        yield self._row(
            "language",
            _("Language"),
            _("Automatic follows your locale. The Portuguese translation is model-made."),
            {"auto": automatic, **LANGUAGES},
        )
        yield self._row(
            "theme",
            _("Theme"),
            _("Automatic follows the terminal's background, where the terminal tells it."),
            {"auto": automatic, "dark": _("Dark"), "light": _("Light")},
        )
        yield self._row(
            "pace",
            _("Pace"),
            _("How fast the other houses' turns are played out. Any key skips them."),
            {"slow": _("Slow"), "normal": pgettext("pace", "Normal"), "fast": _("Fast"), "instant": _("Instant")},
        )
        note = _("While you plan, the map shows who is likely to control each province once the tokens have acted.")
        yield self._row("forecast", _("Forecast"), note)
        yield self._row("reduced_motion", _("Reduced motion"), _("Pieces and tokens change place without moving."))
        yield self._row("ascii", _("ASCII only"), _("For fonts that lack the game's symbols."))
        yield self._row(
            "confirm_turns",
            _("Confirm each turn"),
            _("A turn is handed over only at End turn, and until then all of it can be undone."),
        )
        yield Row("back", _("Back"), self.action_back, divided=True)

    def _row(self, key: str, label: str, note: str, values: Mapping[str, str] | None = None) -> Row:
        """Without `values` the setting is a switch."""
        now = getattr(self.app.settings, key)

        def change(step: int) -> None:
            self.app.change_settings(**{key: cycle(list(values), now, step) if values else not now})

        return Row(key, label, value=values[now] if values else on_or_off(now), change=change, note=note)
