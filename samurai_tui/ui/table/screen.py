"""The table's screen: it hands keys and clicks to a `Table`, draws each `Display`, and opens the pages asked for."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar, Final, Self

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType

from samurai_tui.game.content.lesson import Lesson
from samurai_tui.session.history import GameHistory
from samurai_tui.session.runner import Runner
from samurai_tui.session.session import Session
from samurai_tui.storage.settings import Settings
from samurai_tui.table.actions import SHORTCUTS
from samurai_tui.table.display import Display
from samurai_tui.table.game import GameTable
from samurai_tui.table.inputs import Act, Action, Cover, Hover, Input, Key
from samurai_tui.table.lesson import LessonTable
from samurai_tui.table.replay import ReplayTable
from samurai_tui.table.review import ReviewTable
from samurai_tui.table.table import Table
from samurai_tui.text.language import N_, _
from samurai_tui.ui.actions import CHAT, HELP, QUIT, SETTINGS, bind
from samurai_tui.ui.board.view import Pointed
from samurai_tui.ui.dialogs import Dialog, ask
from samurai_tui.ui.page import Page
from samurai_tui.ui.table.pages import page_for
from samurai_tui.ui.table.save_dialogs import SaveDialogs
from samurai_tui.ui.table.view import TableView
from samurai_tui.ui.terminal.input_queue import HOLDS_INPUT

MakeTable = Callable[[Callable[[], Settings]], Table]
MenuRows = dict[str, Callable[[], object]]  # what each label does

_SHORTCUTS: Final = [
    bind(f"act('{action}')", ",".join(each.keys), each.shown, each.label, each.help, show=each.in_bar)
    for action, each in SHORTCUTS.items()
]
_OWN: Final = [
    bind("menu", "m", "m", N_("menu"), N_("Open the game's menu")),
    bind("save", "s,ctrl+s", "s", N_("save"), N_("Save the game under a name")),
    SETTINGS,
    QUIT,
    HELP,
]
_KEYS_THAT_PLAY: Final = [*SHORTCUTS].index("boards")


class TableScreen(Page[None]):
    """With the `session`, the game is this machine's to save."""

    # In the order of the key bar, which drops the last ones first.
    BINDINGS: ClassVar[list[BindingType]] = [*_SHORTCUTS[:_KEYS_THAT_PLAY], CHAT, *_SHORTCUTS[_KEYS_THAT_PLAY:], *_OWN]
    OWN_KEYS: ClassVar[set[str]] = {key for each in (CHAT, *_OWN) for key in each.key.split(",")}
    AUTO_FOCUS = ""

    def __init__(self, make_table: MakeTable, session: Session | None = None, hosted: bool = False) -> None:
        super().__init__()
        self.table = make_table(lambda: self.app.settings)
        self.saves = SaveDialogs(self, session, self._draw, hosted) if session and session.saving else None
        self._runner: Runner | None = None
        self._page_opened: object = None
        self._covered = False
        self.play_again: Callable[[], object] | None = None  # asks a hosted game's seats for another

    @classmethod
    def for_session(cls, session: Session) -> Self:
        runner = Runner(session)
        screen = cls(partial(GameTable, runner.client()), session)
        screen._runner, runner.on_saving, runner.on_crash = runner, screen.saving_changed, screen.app.fail
        return screen

    @classmethod
    def for_lesson(cls, lesson: Lesson) -> Self:
        return cls(partial(LessonTable, lesson))

    @classmethod
    def for_replay(cls, history: GameHistory) -> Self:
        return cls(partial(ReplayTable, history))

    @classmethod
    def for_review(cls, history: GameHistory, houses: Sequence[str]) -> Self:
        return cls(partial(ReviewTable, history, houses))

    def compose(self) -> ComposeResult:
        # The table's timers and updates run outside Textual, which should do the drawing and see its errors.
        self.table.open(partial(self.call_later, self.show))
        self.view = TableView(self.table.board, self.table.display)
        yield self.view

    def on_mount(self) -> None:
        self._actions = self.table.display.actions
        self.call_later(self.show, self.table.display)
        self._wait_for_table()
        if self.table.info.history_lost and self.saves:
            lost = _("The moves in this save no longer replay. The game goes on from its saved position.")
            self.app.push_screen(Dialog(_("Game opened"), f"{lost} {_('Undo and replay start there.')}"))

    def on_unmount(self) -> None:
        self.table.close()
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

    # Input

    def handle(self, event: Input) -> None:
        self.table.handle(event)
        self._wait_for_table()

    def _wait_for_table(self) -> None:
        if self.table.busy:
            self.run_worker(self.table.settled(), group=HOLDS_INPUT)

    def on_key(self, event: events.Key) -> None:
        """The screen's own keys, such as chat and quit, work in every mode. All others are the table's."""
        if event.key not in self.OWN_KEYS:
            event.stop()
            self.handle(Key(event.key, event.time))

    def on_pointed(self, message: Pointed) -> None:
        self.handle(message.input)

    def on_screen_suspend(self) -> None:
        self._covered = True
        self.handle(Cover(True))

    def on_screen_resume(self) -> None:
        if self.is_active and self._covered:
            self._covered = False
            self.handle(Cover(False))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "act":
                return bool(self.children) and parameters[0] in self.table.display.actions
            case "menu":
                return isinstance(self.table, GameTable)
            case "save":
                return self.saves is not None
        return super().check_action(action, parameters)

    def action_act(self, action: Action) -> None:
        """For a click on the key bar, and for the command palette."""
        self.handle(Act(action))

    def action_help(self) -> None:
        topic = None if isinstance(self.table, GameTable) else "keys"
        self.app.open_help(self.table.board, self.table.display.scene.view, topic)

    def action_save(self) -> None:
        if self.saves:
            self.saves.ask_name()

    def action_menu(self) -> None:
        if isinstance(self.table, LessonTable):
            rows: MenuRows = {_("Help and rules"): self.action_help, _("Leave the lesson"): self.action_back}
            ask(self, _("Menu"), "", {_("Go on with the lesson"): None, **rows})
        else:
            lines = [*self.table.display.goal, *[_("The game is saved.")] * bool(self.saves and not self.saves.fault)]
            ask(self, _("Menu"), "\n".join(lines), {_("Play on"): None, **self.menu_rows()})

    def menu_rows(self) -> MenuRows:
        rows: MenuRows = {}
        if saves := self.saves:
            rows[_("Save under a name")] = saves.ask_name
        if "take_back" in self.table.display.actions:
            rows[_("Take back my last turn")] = partial(self.action_act, "take_back")
        if saves:
            rows[_("Watch the replay")] = lambda: self.app.open_replay(GameHistory(saves.session.record()))
        rows |= {_("Help and rules"): self.action_help, _("Settings"): self.action_settings}
        return rows | {_("Main menu"): self.app.go_home, _("Quit"): self.action_quit}

    # Output

    def show(self, display: Display) -> None:
        """Every display has its notices told, but only the latest is drawn."""
        for notice in display.notices:
            self.tell(notice)
        if display.bell:
            self.app.bell()
        if display is self.table.display:
            self._draw()
            if display.page and display.page is not self._page_opened:
                self._page_opened = display.page
                self.open_page(display)

    def tell(self, notice: str) -> None:
        self.app.tell(notice)

    def _draw(self) -> None:
        display = self.table.display
        self.view.show(display)
        unsaved = self.saves and self.saves.fault and not display.room
        self.view.key_bar.status = _("NOT SAVED: press s") if unsaved else display.status
        if display.actions != self._actions:
            self._actions = display.actions
            self.refresh_bindings()

    def look_changed(self) -> None:
        self.handle(Hover(None))  # for a display in the new language
        self.view.key_bar.refresh()

    def open_page(self, display: Display) -> None:
        assert display.page
        match display.page.kind, self.table:
            case "menu", GameTable():
                self.action_menu()
            case "menu", _:
                self.action_back()
            case "lesson_passed", LessonTable(lesson=lesson):
                self.app.note_lesson(lesson.id)
                self.action_back()
            case "play_on", ReplayTable() | ReviewTable() as replay:
                self.app.open_game(replay.play_on())
            case _:
                self.app.push_screen(page_for(self.table, display.page, self.play_again))
