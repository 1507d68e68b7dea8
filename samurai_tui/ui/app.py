"""The app: settings, the way from page to page, and the door through which every key comes."""

import asyncio
import gc
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from time import monotonic, sleep
from typing import TYPE_CHECKING, Any, Final, TypeVar

from textual import events
from textual.app import App, SystemCommand
from textual.driver import Driver
from textual.filter import LineFilter, NoColor
from textual.screen import Screen

from samurai_tui import interpreter
from samurai_tui.faults import Fault
from samurai_tui.resources import asset
from samurai_tui.storage.settings import load_settings, save_settings
from samurai_tui.text.language import _, explain, locale_language, set_language
from samurai_tui.ui.actions import ACTIONS
from samurai_tui.ui.ascii_filter import AsciiFilter
from samurai_tui.ui.chores import Chores
from samurai_tui.ui.palette import palette_name, palette_named
from samurai_tui.ui.screens.page import SMALLEST, Page
from samurai_tui.ui.screens.title import TitleScreen

# Everything else is imported when it is first opened, which keeps it out of start-up.
if TYPE_CHECKING:
    from samurai_tui.game.game import Game
    from samurai_tui.storage.saves import SaveFile
    from samurai_tui.ui.play.director import Director
    from samurai_tui.ui.play.scene import Scene
    from samurai_tui.ui.play.sitting import Sitting

T = TypeVar("T")

_CLOSING_SECONDS: Final = 0.2
_HEAD_START: Final = 0.03  # seconds for a key's frame, before work that the key began competes with it


class SamuraiApp(App[None]):
    TITLE = "Small Samurai Empires"
    CSS_PATH = asset("game.tcss")
    ALLOW_SELECT = False

    def __init__(
        self,
        start: Callable[["SamuraiApp"], None] | None = None,
        *,
        ascii_only: bool = False,
        language: str | None = None,
    ) -> None:
        """`start` opens something other than the main menu. The flags hold until that setting is changed."""
        super().__init__()
        self.settings, self._settings_fault = load_settings()
        self.tables: list[Director] = []
        self.sitting: Sitting | None = None
        self.crash: Exception | None = None
        self.chores = Chores(self)
        self._start = start
        self._last_input = -_HEAD_START
        self._ascii_flag, self._language_flag = ascii_only, language
        self._ascii, self._no_colour = AsciiFilter(), NoColor(enabled=self.no_color)
        self._apply_settings()

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from samurai_tui.ui.driver import SturdyDriver

        return SturdyDriver

    def get_default_screen(self) -> Screen[None]:
        return TitleScreen()

    def on_mount(self) -> None:
        self._event_loop = asyncio.get_running_loop()
        if self._start:
            self._start(self)
        self.call_after_refresh(interpreter.tune_for_play)
        if self._settings_fault:
            self.tell(explain(self._settings_fault))

    # Settings

    def _apply_settings(self) -> None:
        settings = self.settings
        set_language(self._language_flag or (locale_language() if settings.language == "auto" else settings.language))
        self._ascii.enabled = self._ascii_flag or settings.ascii
        colours = palette_name(settings.theme, None if self.no_color else self.console.color_system)
        self.palette = palette_named(colours, not self._ascii.enabled)
        self.register_theme(self.palette.theme())
        self.theme = self.palette.name

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        if "language" in changes:
            self._language_flag = None
        if "ascii" in changes:
            self._ascii_flag = self._ascii_flag and changes["ascii"]
        self._apply_settings()
        self.screen.refresh()
        try:
            save_settings(self.settings)
        except Fault as fault:
            self.tell(explain(fault))

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Our palettes hold the very colours to show, so Textual's own conversions are left out.
        return [line_filter for line_filter in (self._ascii, self._no_colour) if line_filter.enabled]

    # Input

    @property
    def too_small(self) -> bool:
        return self.size.width < SMALLEST.width or self.size.height < SMALLEST.height

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.MouseDown):
            self._last_input = monotonic()
            self.chores.put_off()
        if not isinstance(event, events.Key) or event.is_forwarded:
            await super().on_event(event)
        elif event.key in ("ctrl+c", "ctrl+q"):
            self.exit()
        elif not isinstance(page := self.screen, Page):
            await super().on_event(event)
        else:
            await page.ready.wait()
            if self.too_small or self._exit:
                return
            if event.key in ACTIONS["commands"].keys:
                self.action_command_palette()
            elif not page.take_key(event):
                await super().on_event(event)

    def action_command_palette(self) -> None:
        from samurai_tui.ui.screens.commands import Commands

        if isinstance(self.screen, Page):
            self.push_screen(Commands())

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        if isinstance(screen, Page):
            for title, note, run in screen.commands():
                yield SystemCommand(title, note, partial(self._run_command, screen, title, run))
        yield SystemCommand(_("Quit"), "Ctrl+C", self.exit)

    def _run_command(self, page: Page, title: str, run: Callable[[], object]) -> None:
        """The game may have gone on while the palette was open."""
        if self.screen is page and any(title == offered for offered, _note, _run in page.commands()):
            run()
            page.redraw()

    # Services

    def tell(self, text: str) -> None:
        self.notify(text, markup=False, timeout=4 + len(text) / 20)

    def from_thread(self, call: Callable[[], object]) -> None:
        """Runs `call` on the screen's thread without waiting for it, unless the app has ended."""
        with suppress(RuntimeError):
            self._event_loop.call_soon_threadsafe(self.call_later, call)

    def in_background(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        def run() -> None:
            sleep(max(0, self._last_input + _HEAD_START - monotonic()))
            self.from_thread(partial(then, work()))

        self.run_worker(run, thread=True)

    def _handle_exception(self, error: Exception) -> None:
        self.crash = self.crash or error
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        """Textual's traceback shows every local variable, secrets included; `launch` reports a crash instead."""
        self._exit_renderables.clear()

    # The way from page to page

    def open_table(self, director: "Director") -> None:
        self.tables.append(director)
        director.open()

    def prepare(self, page: Page) -> None:
        """Mounts an installed page without showing it."""
        if self.is_screen_installed(page):
            self._get_screen(page)

    def close_table(self, director: "Director") -> None:
        if director in self.tables:
            self.tables.remove(director)
            director.close()

    def _clear(self) -> None:
        if self.tables:
            self.set_timer(_CLOSING_SECONDS, gc.collect)  # a table is a web of cycles, and collections are rare
        for director in reversed(self.tables[:]):
            self.close_table(director)
        self.sitting = None
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def _after_saving(self, then: Callable[[], None]) -> None:
        if self.sitting:
            self.sitting.leave(then)
        else:
            then()

    def go_home(self) -> None:
        self._after_saving(self._clear)

    def leave(self) -> None:
        self._after_saving(self.exit)

    def new_game(self, game: "Game") -> None:
        from samurai_tui.storage.records import note_deal

        if game.setup.humans and note_deal(game):
            game.assisted = True
        self.open_game(game)

    def open_game(self, game: "Game", save: "SaveFile | None" = None) -> None:
        """Without a save the game gets a new file."""
        from samurai_tui.storage.saves import SaveFile
        from samurai_tui.ui.play.sitting import Sitting

        def sit_down() -> None:
            self._clear()
            self.sitting = Sitting(self, game, save or SaveFile.fresh())
            self.open_table(self.sitting)
            if save is None:
                self.sitting.changed()

        self._after_saving(sit_down)

    def open_replay(self, game: "Game", before_ply: int | None = None, comment: str = "") -> None:
        from samurai_tui.ui.play.replay import Replay

        self.open_table(Replay(self, game, before_ply, comment))

    def open_help(self, scene: "Scene | None" = None, topic: str | None = None) -> None:
        from samurai_tui.ui.screens.help import HelpScreen

        self.push_screen(HelpScreen(scene, topic))

    def open_settings(self) -> None:
        from samurai_tui.ui.screens.settings import SettingsScreen

        self.push_screen(SettingsScreen())
