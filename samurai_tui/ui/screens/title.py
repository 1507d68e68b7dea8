"""The main menu."""

from typing import TYPE_CHECKING, Final

from rich.cells import cell_len
from textual.geometry import Region

from samurai_tui.faults import Fault
from samurai_tui.storage.folders import files_in, is_example, saves_folder
from samurai_tui.text import symbols
from samurai_tui.text.language import _, explain
from samurai_tui.ui.canvas import Canvas, Pen, Target
from samurai_tui.ui.landscape import landscape, lettering
from samurai_tui.ui.screens.page import MenuPage
from samurai_tui.ui.widgets.key_bar import paint_keys
from samurai_tui.ui.widgets.menu import Menu, Row

if TYPE_CHECKING:
    from samurai_tui.storage.library import Summary

_FOR_A_GAME: Final = ("game.schema", "game.game", "storage.saves", "ui.screens.setup", "ui.play.sitting")


class TitleScreen(MenuPage):
    ACTIONS = ("choose", "lessons", "quit", "help")

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu(self._rows)
        self._has_saves = self._can_continue = False
        self._latest: Summary | None = None
        self._look_for_saves()

    def _look_for_saves(self) -> None:
        """By name alone: opening one would delay the first frame."""
        saves = (path for path, _changed in files_in(saves_folder()))
        self._has_saves = self._can_continue = any(
            path.name != "example.json" or not is_example(path) for path in saves
        )
        self._latest = None

    def resumed(self) -> None:
        if self.is_current and not self.samurai.tables:
            self._look_for_saves()
            if self._has_saves:
                self.call_after_refresh(self.samurai.in_background, _latest_summary, self._found)
            else:
                self.samurai.chores.load(*_FOR_A_GAME)
        super().resumed()

    def _found(self, latest: "Summary | None") -> None:
        self._latest, self._can_continue = latest, latest is not None
        self.redraw()
        self.samurai.chores.load(*_FOR_A_GAME)  # only now: the thread that read the save was importing the same modules

    def _rows(self) -> list[Row]:
        app = self.samurai
        rows = [
            Row("solo", _("Solo"), lambda: self._set_up(True), note=_("Face Mori and Takeda, two automated rivals.")),
            Row(
                "table",
                _("Hot-seat or computers"),
                lambda: self._set_up(False),
                note=_("Two to five houses, led by friends or by computer daimyo."),
            ),
            Row(
                "lessons",
                _("Lessons"),
                self.do_lessons,
                note=_("Learn the game by playing it, in ten minutes."),
            ),
            Row("load", _("Load"), lambda: self._open_saves(False), note=_("Go on with a saved game.")),
            Row("replay", _("Replay"), lambda: self._open_saves(True), note=_("Watch a saved game, move by move.")),
            Row("rules", _("Rules"), lambda: app.open_help(topic="overview"), note=_("Every rule, with search.")),
            Row("records", _("Records"), self._open_records, note=_("Your wins and best scores.")),
            Row("settings", _("Settings"), app.open_settings, note=_("Language, theme, pace and more.")),
            Row("quit", _("Quit"), app.leave),
        ]
        if self._can_continue:
            rows.insert(0, Row("continue", _("Continue"), self._continue, note=self._latest_line()))
        return rows

    @property
    def _is_new(self) -> bool:
        return not (self._has_saves or self.samurai.settings.lessons_done)

    def _latest_line(self) -> str:
        if self._latest is None:
            return ""
        from samurai_tui.ui.screens.load import progress_of, standings_of

        return f"{progress_of(self._latest)}: {standings_of(self._latest)}"

    def paint(self, canvas: Canvas) -> None:
        palette = self.palette
        canvas.paste(landscape(canvas.width, canvas.height, palette))
        scale = 2 if canvas.width >= 110 and canvas.height >= 34 else 1
        x, y = canvas.width // 16, canvas.height // 18
        ink = palette.snow[0] if palette.paper.startswith("#") and palette.dark else palette.ink
        canvas.write(x, y, "S M A L L", Pen(ink, bold=True))
        title = lettering("SAMURAI", scale)
        canvas.bitmap(x, y + 1, title, ink)
        y += 1 + len(title) // 2
        canvas.write(x, y, "E M P I R E S", Pen(ink, bold=True))
        canvas.right(
            x + len(title[0]), y, [(" Rise of Tokugawa ", Pen(palette.houses["red"].on_fill, palette.sun, True))]
        )
        self._paint_menu(canvas, x, y + 2 + (canvas.height - y - 19) // 3)
        canvas.fill(Region(0, canvas.height - 2, canvas.width, 1), Pen(palette.ink, palette.paper))
        canvas.write(1, canvas.height - 2, self.menu.row.note, Pen(palette.ink))
        paint_keys(canvas, palette, self.actions())

    def _paint_menu(self, canvas: Canvas, x: int, y: int) -> None:
        width = max(cell_len(row.label) + cell_len(row.value) for row in self.menu.rows()) + 6
        box = Region(x, y, max(width, 24), self.menu.height + 2)
        canvas.fill(box, Pen(self.palette.ink, self.palette.paper))
        canvas.frame(box, Pen(self.palette.accent))
        self.menu.paint(canvas, self.palette, box.shrink((1, 1, 1, 1)))
        if self._is_new:
            offer = f" {symbols.POINTER_BACK} {_('New? Start here')} "
            y += 1 + [row.id for row in self.menu.rows()].index("lessons")
            end = canvas.write(box.right, y, offer, Pen(self.palette.accent, self.palette.paper, True))
            canvas.mark(Region(box.right, y, end - box.right, 1), Target("action", "lessons"))

    def _continue(self) -> None:
        from samurai_tui.storage.library import latest_save
        from samurai_tui.storage.saves import SaveFile

        try:
            if path := latest_save(unfinished=True):
                save, game = SaveFile.open(path)
                self.samurai.open_game(game, save)
            else:
                self._can_continue = False
        except Fault as fault:
            self.samurai.tell(explain(fault))

    def _set_up(self, solo: bool) -> None:
        from samurai_tui.ui.screens.setup import SetupScreen

        self.app.push_screen(SetupScreen(solo))

    def do_lessons(self) -> None:
        from samurai_tui.ui.screens.lessons import LessonsScreen

        self.app.push_screen(LessonsScreen())

    def _open_saves(self, to_watch: bool) -> None:
        from samurai_tui.ui.screens.load import LoadScreen

        self.app.push_screen(LoadScreen(to_watch))

    def _open_records(self) -> None:
        from samurai_tui.ui.screens.records import RecordsScreen

        self.app.push_screen(RecordsScreen())


def _latest_summary() -> "Summary | None":
    from samurai_tui.storage.library import latest_save, summarise

    path = latest_save(unfinished=True)
    return summarise(path) if path else None
