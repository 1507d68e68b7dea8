"""The end of a game: who is Emperor and why, and what to play next."""

from asyncio import get_running_loop, to_thread
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import ClassVar, Final

from textual import events, getters, on, work
from textual.app import ComposeResult, SystemCommand
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Static

from samurai_tui.faults import Fault
from samurai_tui.game.formats.saved_game import SavedGame
from samurai_tui.session.ending import ending_of, next_session, race
from samurai_tui.session.history import GameHistory
from samurai_tui.table.curtain import KeyRepeatGuard
from samurai_tui.text.language import N_, _
from samurai_tui.text.story.ending import Ending, NextGameKind
from samurai_tui.ui.actions import BACK, CHOOSE, HELP, QUIT, bind
from samurai_tui.ui.board.houses import HouseStyles
from samurai_tui.ui.dialogs import complain
from samurai_tui.ui.key_bar import KeyBar
from samurai_tui.ui.menu import Menu, Row
from samurai_tui.ui.pages.art.banner import EmperorBanner
from samurai_tui.ui.pages.copying import CopyScreen
from samurai_tui.ui.pages.scores.house_table import HouseTable
from samurai_tui.ui.pages.scores.reveal_page import SKIP, RevealPage
from samurai_tui.ui.pages.scores.score_chart import ScoreChart, ScoreChartScreen

_UNFURL_STEPS: Final = 10
_STEP_SECONDS: Final = 0.07


class ResultsScreen(RevealPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        SKIP,
        bind("chart", "c", "c", N_("chart"), N_("See the chart of the game at full size")),
        Binding("pagedown", "scroll(1)", show=False, priority=True),
        Binding("pageup", "scroll(-1)", show=False, priority=True),
        bind("menu", "m", "m", N_("menu"), N_("Open the game's menu")),
        BACK,
        QUIT,
        HELP,
    ]
    AUTO_FOCUS = "Menu"
    VERTICAL_BREAKPOINTS = [(0, "-short"), (30, "-tall")]  # noqa: RUF012
    DEFAULT_CSS = """
    ResultsScreen { align: center middle; }
    ResultsScreen > Horizontal { max-width: 126; max-height: 40; padding: 0 1; }
    ResultsScreen #left { width: 28; margin-right: 2; }
    ResultsScreen EmperorBanner { height: 1fr; max-height: 19; margin: 0 3 1 3; }
    ResultsScreen #title, ResultsScreen #share { color: $accent; text-style: bold; }
    ResultsScreen HouseTable { margin-top: 1; }
    ResultsScreen.-tall #title, ResultsScreen.-tall ScoreChart { margin-top: 1; }
    ResultsScreen.-tall > Horizontal { padding: 0 1 1 1; }
    ResultsScreen ScoreChart { height: 1fr; min-height: 7; }
    """

    chart = getters.query_one(ScoreChart)

    def __init__(self, record: SavedGame, houses: Sequence[str], again: Callable[[], object] | None = None) -> None:
        """`houses` are played at this keyboard. In a hosted game, `again` asks for another with the same seats."""
        super().__init__()
        if session := self.app.session:
            session.count_result()  # a day's line for friends is read from the records
        self._history, self._houses, self._again = GameHistory(record, session), tuple(houses), again
        self._local = session is not None
        self._guard: KeyRepeatGuard | None = KeyRepeatGuard(get_running_loop(), self._first_choice)

    def compose(self) -> ComposeResult:
        board, told = self._history.board, ending_of(self._history, self._houses, local=self._local)
        houses = {house: board.house(house) for house in board.houses}
        with Horizontal():
            with Vertical(id="left"):
                yield EmperorBanner(houses, told.emperor)
                yield Menu(partial(self._rows, told))
            with VerticalScroll(can_focus=False):
                yield Static(told.headline, id="title", markup=False)
                yield Static(HouseStyles(houses, self.app.palette).highlight("\n".join(told.paragraphs)))
                if told.share:
                    yield Static(told.share, id="share", markup=False)
                yield HouseTable(board, told.ranking, told.points)
                yield ScoreChart(board)
        yield KeyBar()

    def on_mount(self) -> None:
        self.reveal(_UNFURL_STEPS, _STEP_SECONDS)
        self.call_after_refresh(self._plot)

    @work(exclusive=True)
    async def _plot(self) -> None:
        turns = await to_thread(race, self._history)
        for chart in self.query(ScoreChart):  # none, if the page has begun to close meanwhile
            chart.show(turns)
        self.refresh_bindings()

    def on_key(self, event: events.Key) -> None:
        """The Enter that played the last move must not also start a rematch, so the first choice waits for quiet."""
        if not (guard := self._guard):
            return
        if chooses := event.key in CHOOSE.key.split(","):
            event.stop()
        else:
            self._guard = None
        guard.press(opens=chooses)
        self.query_one(KeyBar).status = _("Let go of the key first.") if guard.too_soon else ""

    def _first_choice(self) -> None:
        self._guard = None
        self.call_later(lambda: self.query_one(Menu).action_select())

    def action_skip(self) -> None:
        if self._guard and self.revealing:
            self._guard.press(opens=False)
        super().action_skip()

    def show_step(self, step: int) -> None:
        self.query_one(EmperorBanner).unfurled = step / _UNFURL_STEPS

    def _rows(self, told: Ending) -> Iterator[Row]:
        challenge = self._history.info.challenge
        if told.share:
            yield Row("copy", _("Copy the result"), partial(self._copy, told.share))
        if self._again:
            yield Row("again", _("Play again, same seats"), self._again)
        else:
            yield from (Row(game.kind, game.label, partial(self._play, game.kind)) for game in told.next_games)
        if self._local and challenge and challenge.kind == "scenario":
            yield Row("campaign", _("Campaign"), partial(self.app.go_home, "campaign"))
        yield Row("replay", _("Watch the replay"), lambda: self.app.open_replay(self._history))
        if self._history.info.setup.humans:
            label = _("Review your moves") if self._houses else _("Review")
            yield Row("review", label, partial(self.app.open_review, self._history, self._houses))
        yield Row("map", _("See the map"), self.action_back)
        yield Row("home", _("Main menu"), self.app.go_home)

    def commands(self) -> Iterable[SystemCommand]:
        yield from self.query_one(Menu).commands()
        yield from super().commands()

    def _play(self, kind: NextGameKind) -> None:
        try:
            self.app.open_game(next_session(self._history, kind))
        except Fault as fault:
            complain(self, fault)

    def _copy(self, line: str) -> None:
        self.app.push_screen(CopyScreen(_("Today's game"), line))

    def action_menu(self) -> None:
        """The menu is the table's, so the key goes on to it."""
        self.action_back()
        self.app.post_message(events.Key("m", "m"))

    def action_scroll(self, pages: int) -> None:
        report = self.query_one(VerticalScroll)
        report.scroll_relative(y=pages * report.size.height)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "chart":
            return any(chart.turns for chart in self.query(ScoreChart))
        return super().check_action(action, parameters)

    @on(events.Click, "ScoreChart")
    def action_chart(self) -> None:
        if self.chart.turns:
            self.app.push_screen(ScoreChartScreen(self._history.board, self.chart.turns))
