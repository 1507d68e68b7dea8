"""The settings, each kept as soon as it is changed."""

from collections.abc import Mapping

from samurai_tui.text.language import LANGUAGES, _, pgettext
from samurai_tui.ui.canvas import Canvas
from samurai_tui.ui.screens.page import MenuPage, centred
from samurai_tui.ui.widgets.menu import Menu, Row, on_or_off, turned


class SettingsScreen(MenuPage):
    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu(self._rows)

    def _row(self, key: str, label: str, note: str, values: Mapping[str, str] | None = None) -> Row:
        """Without `values` the setting is a switch."""
        app, now = self.samurai, getattr(self.samurai.settings, key)

        def turn(way: int) -> None:
            app.change_settings(**{key: turned(list(values), now, way) if values else not now})

        return Row(key, label, value=values[now] if values else on_or_off(now), turn=turn, note=note)

    def _rows(self) -> list[Row]:
        automatic = _("Automatic")
        paces = {"slow": _("Slow"), "normal": pgettext("pace", "Normal"), "fast": _("Fast"), "instant": _("Instant")}
        return [
            self._row(
                "language",
                _("Language"),
                _("Automatic follows your locale. The Portuguese translation is model-made."),
                {"auto": automatic, **LANGUAGES},
            ),
            self._row(
                "theme",
                _("Theme"),
                _("Automatic follows the terminal's background, where the terminal tells it."),
                {"auto": automatic, "dark": _("Dark"), "light": _("Light")},
            ),
            self._row(
                "pace", _("Pace"), _("How fast the other houses' turns are played out. Any key skips them."), paces
            ),
            self._row("reduced_motion", _("Reduced motion"), _("Pieces and tokens change place without moving.")),
            self._row("ascii", _("ASCII only"), _("For fonts that lack the game's symbols.")),
            self._row(
                "confirm_turns",
                _("Confirm each turn"),
                _("A turn is handed over only at End turn, and until then all of it can be undone."),
            ),
            Row("back", _("Back"), self.close, gap=True),
        ]

    def paint(self, canvas: Canvas) -> None:
        self.paint_menu(canvas, centred(self.paint_frame(canvas, _("Settings")), 60, 13))
