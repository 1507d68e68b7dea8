"""The end of a game: who is Emperor and why, and what to play next."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Sequence
from time import monotonic
from typing import ClassVar, Final

from textual import events, getters, on, work
from textual.app import ComposeResult, SystemCommand
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from samurai_tui.faults import Fault
from samurai_tui.game.formats.saved_game import SavedGame
from samurai_tui.session.campaign import daily_line, scenario_result, scenario_session
from samurai_tui.session.history import GameHistory
from samurai_tui.session.opening import fresh_seed, new_session
from samurai_tui.text import names
from samurai_tui.text.language import N_, _, explain, ngettext
from samurai_tui.text.reference.report import verdict
from samurai_tui.text.story.score_sheets import source_rows
from samurai_tui.ui.actions import BACK, CHOOSE, HELP, QUIT, bind
from samurai_tui.ui.board.houses import HouseStyles
from samurai_tui.ui.key_bar import KeyBar
from samurai_tui.ui.menu import Menu, Row
from samurai_tui.ui.pages.art.banner import EmperorBanner
from samurai_tui.ui.pages.copying import CopyScreen
from samurai_tui.ui.pages.scores.house_table import HouseTable
from samurai_tui.ui.pages.scores.reveal_page import RevealPage
from samurai_tui.ui.pages.scores.review import ReviewScreen
from samurai_tui.ui.pages.scores.score_chart import ScoreChart, ScoreChartScreen, projections
from samurai_tui.user_text import printable

_UNFURL_STEPS: Final = 10
_STEP_SECONDS: Final = 0.07
# Seconds without a key: a held one pauses this long before it starts to repeat, and a hammered one less.
_FIRST_REPEAT: Final = 0.75
_QUIET: Final = 0.3


class ResultsScreen(RevealPage):
    """A guest's game is not `local`: the next one is for its host to start."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("chart", "c", "c", N_("chart"), N_("See the chart of the game at full size")),
        Binding("pagedown", "scroll(1)", show=False, priority=True),
        Binding("pageup", "scroll(-1)", show=False, priority=True),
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
    ResultsScreen.-tall > Horizontal { padding-bottom: 1; }
    ResultsScreen ScoreChart { height: 1fr; min-height: 8; }
    """

    chart = getters.query_one(ScoreChart)

    def __init__(self, record: SavedGame, houses: Sequence[str], again: Callable[[], object] | None = None) -> None:
        """`houses` are played at this keyboard. In a hosted game, `again` asks for another with the same seats."""
        super().__init__()
        if session := self.app.session:
            session.count_result()  # a day's line for friends is read from the records
        history, local = GameHistory(record, session), session is not None
        self._history, self._local, self._houses, self._again = history, local, tuple(houses), again
        self._board, self._setup = history.board, history.info.setup
        self._view = history.view(-1)
        challenge = history.info.challenge if local else None
        self._scenario = scenario_result(challenge, self._view, history.assisted)
        self._line_to_share = daily_line(challenge)
        self._enter_counts_from = monotonic() + _FIRST_REPEAT

    def compose(self) -> ComposeResult:
        board, view = self._board, self._view
        houses = {house: board.house(house) for house in board.houses}
        ranking = [each.house for each in view.ranking]
        emperor, title, text = view.winners[0], self._title(), self._verdict()
        if result := self._scenario:
            emperor = next(house for house in ranking if (house == result.scenario.player) == result.won)
            title, text = result.headline, "\n".join(result.lines)
        with Horizontal():
            with Vertical(id="left"):
                yield EmperorBanner(houses, emperor)
                yield Menu(self._rows)
            with VerticalScroll(can_focus=False):
                yield Static(title, id="title", markup=False)
                yield Static(HouseStyles(houses, self.app.palette).highlight(text))
                if self._line_to_share:
                    yield Static(self._line_to_share, id="share", markup=False)
                yield HouseTable(board, ranking, source_rows(view))
                yield ScoreChart(board)
        yield KeyBar()

    def on_mount(self) -> None:
        self.reveal(_UNFURL_STEPS, _STEP_SECONDS)
        self.call_after_refresh(self._plot)

    @work(exclusive=True)
    async def _plot(self) -> None:
        turns = await asyncio.to_thread(projections, self._history)
        for chart in self.query(ScoreChart):  # none, if the page has begun to close meanwhile
            chart.show(turns)
        self.refresh_bindings()

    def on_key(self, event: events.Key) -> None:
        """The Enter that played the last move must not also start a rematch, so the first choice waits for quiet."""
        if event.key not in CHOOSE.key.split(","):
            self._enter_counts_from = 0.0
        elif monotonic() < self._enter_counts_from:
            event.stop()
            self._enter_counts_from = max(self._enter_counts_from, monotonic() + _QUIET)
            self.query_one(KeyBar).status = Content("" if self.revealing else _("Let go of the key first."))
            return
        self.query_one(KeyBar).status = Content()

    def show_step(self, step: int) -> None:
        self.query_one(EmperorBanner).unfurled = step / _UNFURL_STEPS

    def _title(self) -> str:
        def leader(house: str) -> str:
            seat, name = self._setup.seat(house), names.house_name(self._board, house)
            return f"{printable(seat.name)} ({name})" if seat and seat.name else name

        winners = self._view.winners
        title = ngettext("{houses} is Emperor of Japan", "{houses} share the throne of Japan", len(winners))
        return title.format(houses=names.listing(map(leader, winners)))

    def _verdict(self) -> str:
        sentences = verdict(self._board, self._view, self._setup.lone_human)
        if self._history.assisted:
            sentences.append(_("The game was assisted: by a hint, a take-back or a deal seen before."))
        return " ".join(sentences)

    def _rows(self) -> Iterator[Row]:
        if self._line_to_share:
            yield Row("copy", _("Copy the result"), self._copy_result)
        if self._scenario:
            again = Row("again", _("Try again"), self._try_again)
            campaign = Row("campaign", _("Campaign"), lambda: self.app.go_home("campaign"))
            yield from (campaign, again) if self._scenario.won else (again, campaign)
        elif self._local:
            yield Row("rematch", _("Rematch, with a new deal"), self._rematch)
            yield Row("again", _("The same deal again"), self._same_deal)
        yield Row("replay", _("Watch the replay"), lambda: self.app.open_replay(self._history))
        if self._setup.humans:
            yield Row("review", _("Review your moves"), lambda: self.app.push_screen(ReviewScreen(self._history)))
        yield Row("map", _("See the map"), self.action_back)
        if not self.app.restricted:
            yield Row("home", _("Main menu"), self.app.go_home)

    def commands(self) -> Iterable[SystemCommand]:
        yield from self.query_one(Menu).commands()
        yield from super().commands()

    def _rematch(self) -> None:
        setup = self._setup.model_copy(update={"seed": fresh_seed()})
        self.app.open_game(new_session(self._board.rules, setup))

    def _same_deal(self) -> None:
        self.app.open_game(self._history.same_deal())

    def _try_again(self) -> None:
        assert self._scenario
        try:
            self.app.open_game(scenario_session(self._scenario.scenario))
        except Fault as fault:
            self.app.tell(explain(fault))

    def _copy_result(self) -> None:
        self.app.push_screen(CopyScreen(_("Today's game"), self._line_to_share))

    def action_scroll(self, pages: int) -> None:
        report = self.query_one(VerticalScroll)
        report.scroll_relative(y=pages * report.size.height)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return (action != "chart" or any(chart.turns for chart in self.query(ScoreChart))) and super().check_action(
            action, parameters
        )

    @on(events.Click, "ScoreChart")
    def action_chart(self) -> None:
        if self.chart.turns:
            self.app.push_screen(ScoreChartScreen(self._board, self.chart.turns))
