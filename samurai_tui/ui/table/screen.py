"""The table: the board on its Planning or Resolution page, the prompt and the keys."""

from collections.abc import Callable, Iterable
from typing import ClassVar, Final, ParamSpec, Self

from textual import events, on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from samurai_tui.game.content.lesson import Lesson
from samurai_tui.game.model.moves import Move
from samurai_tui.session.client import Client
from samurai_tui.session.history import GameHistory
from samurai_tui.session.lessons import LessonRun
from samurai_tui.session.runner import Runner
from samurai_tui.session.session import Session
from samurai_tui.text.language import _
from samurai_tui.ui.actions import CHOOSE, QUIT
from samurai_tui.ui.board.view import BoardView
from samurai_tui.ui.dialogs import Dialog
from samurai_tui.ui.navigation import OpenHelp
from samurai_tui.ui.page import Page
from samurai_tui.ui.table import menus
from samurai_tui.ui.table.animation import Animation
from samurai_tui.ui.table.bindings import TABLE_BINDINGS
from samurai_tui.ui.table.controller import TableController
from samurai_tui.ui.table.display import Mode
from samurai_tui.ui.table.live_game import LiveGame
from samurai_tui.ui.table.prompt_panel import PromptPanel
from samurai_tui.ui.table.replay import Replay, Stride
from samurai_tui.ui.table.save_dialogs import SaveDialogs
from samurai_tui.ui.table.table_view import TableView

P = ParamSpec("P")

_CHOOSING_KEYS: Final = (*CHOOSE.key.split(","), "1")


class TableScreen(Page[None]):
    """Made by one of the `for_` methods. It passes input to its controller, and shows the controller's display."""

    BINDINGS: ClassVar[list[BindingType]] = TABLE_BINDINGS
    AUTO_FOCUS = ""

    def __init__(self, make_source: Callable[["TableScreen"], LiveGame | Replay]) -> None:
        super().__init__()
        self._make_source = make_source
        self._animation = Animation(self, self._paint_frame)
        self._runner: Runner | None = None
        self._menu: menus.MenuRows = {}
        self.saves: SaveDialogs | None = None

    @classmethod
    def for_client(
        cls,
        client: Client,
        session: Session | None = None,
        *,
        menu: Iterable[tuple[str, Callable[[], object]]] = (),
        lesson: LessonRun | None = None,
    ) -> Self:
        """With the `session`, the game is this machine's to save. `menu` has more rows for the game's menu."""
        screen = cls(lambda page: LiveGame(page, page._animation, page.show, client, lesson))
        screen._menu = dict(menu)
        screen.saves = SaveDialogs(screen, session, screen.show) if session and session.saving else None
        return screen

    @classmethod
    def for_session(cls, session: Session, lesson: LessonRun | None = None) -> Self:
        runner = Runner(session)
        screen = cls.for_client(runner.client(), session, lesson=lesson)
        screen._runner, runner.on_saving, runner.on_crash = runner, screen.saving_changed, screen._crash
        return screen

    @classmethod
    def for_lesson(cls, lesson: Lesson) -> Self:
        run = LessonRun(lesson)
        return cls.for_session(run.session, run)

    @classmethod
    def for_replay(
        cls, history: GameHistory, before_ply: int | None = None, comment: str = "", better: Move | None = None
    ) -> Self:
        return cls(lambda page: Replay(page, page._animation, page.show, history, before_ply, comment, better))

    def compose(self) -> ComposeResult:
        self.controller = TableController(self, self._make_source(self), self._animation)
        self.table_view = TableView(self.controller.display)
        yield self.table_view

    def on_mount(self) -> None:
        if game := self.controller.game:
            game.advance()
            if game.connection.info.history_lost and self.saves:
                lost = _("The moves in this save no longer replay. The game goes on from its saved position.")
                self.app.push_screen(Dialog(_("Game opened"), f"{lost} {_('Undo and replay start there.')}"))

    def on_screen_resume(self) -> None:
        if self.controller.game and self.is_active:
            self.controller.game.resume()
        self.show()

    def on_unmount(self) -> None:
        if self.controller.game:
            self.controller.game.connection.close()
        if self._runner:
            self._runner.close()

    def before_leaving(self, leave: Callable[[], object]) -> None:
        if self.saves:
            self.saves.before_leaving(leave)
        else:
            leave()

    def saving_changed(self) -> None:
        """For `Runner.on_saving`."""
        if self.saves:
            self.call_later(self.saves.check)

    def _crash(self, error: BaseException) -> None:
        def fail() -> None:
            raise error

        self.call_later(fail)

    # Showing

    def show(self) -> None:
        actions = self.controller.display.actions
        self.controller.refresh()
        self.table_view.show(self.controller.display)
        self._paint_frame()
        self.refresh_status()
        if self.controller.display.actions != actions:
            self.refresh_bindings()

    def look_changed(self) -> None:
        self.show()
        self.table_view.key_bar.refresh()

    def _paint_frame(self) -> None:
        self.table_view.board.scene = self._animation.over(self.controller.display.scene)

    def status(self) -> Content:
        """A few words for the right of the key bar."""
        words = _("NOT SAVED: press s") if self.saves and self.saves.fault else self.controller.display.status
        return Content.styled(f" {words} ", "bold reverse $accent") if words else Content()

    def refresh_status(self) -> None:
        self.table_view.key_bar.status = self.status()

    # The mouse

    def on_board_view_clicked(self, message: BoardView.Clicked) -> None:
        self._do(self.controller.click, message.target, message.chain, inspects=message.button == 3)

    def on_prompt_panel_clicked(self, message: PromptPanel.Clicked) -> None:
        self._do(self.controller.click, message.target, message.chain, on_button=True)

    @on(BoardView.Hovered)
    @on(PromptPanel.Hovered)
    def _hovered(self, message: BoardView.Hovered | PromptPanel.Hovered) -> None:
        self._do(self.controller.hover, message.target)

    def on_board_view_drag_started(self, message: BoardView.DragStarted) -> None:
        self._do(self.controller.start_drag, message.source)

    def on_board_view_dropped(self, message: BoardView.Dropped) -> None:
        self._do(self.controller.drop, message.source, message.target)

    # Keys

    def on_key(self, event: events.Key) -> None:
        """Before any binding: a key that skips a turn, or knocks at the curtain, does nothing else."""
        if event.key != QUIT.key and self.controller.take_key(event.time, event.key in _CHOOSING_KEYS):
            event.stop()
            self.show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not self.children or (action == "save" and not self.saves):
            return False
        display = self.controller.display
        match action, parameters:
            case "move_cursor", _:
                return self.controller.mode is not Mode.REPLAY
            case "press", (str(key),):
                return display.target_of(key) is not None
            case "unavailable", _:
                return self.controller.mode is Mode.CHOOSING
            case "look_at", (page,):
                return page in display.actions
        return {"erase": "back"}.get(action, action) in display.actions

    def _do(self, act: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> None:
        act(*args, **kwargs)
        self.show()

    @property
    def _game(self) -> LiveGame:
        assert self.controller.game
        return self.controller.game

    @property
    def _replay(self) -> Replay:
        assert self.controller.replay
        return self.controller.replay

    def action_select(self) -> None:
        self._do(self.controller.select)

    def action_move_cursor(self, dx: int, dy: int) -> None:
        self._do(self.controller.move_cursor, dx, dy)

    def action_press(self, key: str) -> None:
        self._do(self.controller.press_key, key)

    def action_back(self) -> None:
        if self.controller.back():
            self.show()
        elif self.controller.game:
            self.action_menu()
        else:
            super().action_back()

    def action_erase(self) -> None:
        """Backspace goes on to undo where Esc stops, since on a slow link an arrow can look like Esc."""
        if self.controller.back():
            self.show()
        elif self.check_action("undo", ()):
            self.action_undo()
        else:
            self.action_back()

    def action_done(self) -> None:
        self._do(self.controller.done)

    def action_repeat(self) -> None:
        self.action_press(".")

    def action_unavailable(self, action: str) -> None:
        self._do(self.controller.explain_unavailable, action)

    def action_undo(self) -> None:
        self._game.request("undo")

    def action_redo(self) -> None:
        self._game.request("redo")

    def action_take_back(self) -> None:
        menus.take_back(self, self._game)

    def action_hint(self) -> None:
        self._do(menus.hint, self, self._game)

    def action_peek(self) -> None:
        self._do(self._game.peek)

    def action_inspect(self) -> None:
        self._do(self.controller.toggle_inspector)

    def action_next_kind(self) -> None:
        if inspector := self.controller.inspector:
            self._do(inspector.next_kind)

    def action_look_at(self, page: str) -> None:
        self.controller.look_at(page)

    def action_help(self) -> None:
        scene = self.controller.display.scene
        self.post_message(OpenHelp(scene.board, scene.view, "keys" if self.controller.replay else None))

    def action_menu(self) -> None:
        menus.open_menu(self, self._game, self.saves, self._menu)

    def action_save(self) -> None:
        if self.saves:
            self.saves.ask_name()

    def action_play_pause(self) -> None:
        self._do(self._replay.play_or_pause)

    def action_go(self, by: Stride, way: int) -> None:
        self._do(self._replay.go, by, way)

    def action_play_on(self) -> None:
        self._do(self._replay.play_on)
