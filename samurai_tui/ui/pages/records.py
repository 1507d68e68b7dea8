"""The records: progress by house and level, best scores, and past games with their replays."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import ClassVar, Final

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import DataTable, Static, TabbedContent, TabPane, Tabs

from samurai_tui.faults import Fault
from samurai_tui.game.content.scenario import MOST_STARS
from samurai_tui.game.model.terms import DIFFICULTIES, Difficulty, Who
from samurai_tui.session import daily
from samurai_tui.session.history import GameHistory
from samurai_tui.storage.records import load_records
from samurai_tui.storage.records_format import PastGame, Standing
from samurai_tui.storage.rules_files import load_rules
from samurai_tui.storage.scenarios import load_scenarios
from samurai_tui.text import names, symbols
from samurai_tui.text.language import N_, _, explain, ngettext
from samurai_tui.text.story.campaign import star_marks
from samurai_tui.text.story.score_sheets import mode_name
from samurai_tui.ui.actions import BACK, HELP, bind
from samurai_tui.ui.board.houses import HouseStyles
from samurai_tui.ui.dialogs import complain
from samurai_tui.ui.key_bar import KeyBar
from samurai_tui.ui.menu import Menu, Row
from samurai_tui.ui.page import Heading, Page
from samurai_tui.user_text import folded, printable

_OPPONENTS: Final[tuple[Who, ...]] = ("novice", "veteran", "master")


class RecordsScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("turn(1)", "tab", "←→", N_("page"), N_("Show the next page of the records")),
        Binding("right", "turn(1)", show=False, priority=True),
        Binding("left,shift+tab", "turn(-1)", show=False, priority=True),
        BACK,
        HELP,
    ]
    AUTO_FOCUS = "DataTable"
    DEFAULT_CSS = """
    RecordsScreen { align-horizontal: center; }
    RecordsScreen TabbedContent { height: 1fr; width: 78; margin-top: 1; }
    RecordsScreen ContentSwitcher, RecordsScreen TabPane { height: 1fr; }
    RecordsScreen Tab { color: $faint; }
    RecordsScreen Tab.-active { color: $accent; text-style: bold; }
    RecordsScreen .underline--bar { color: $accent; background: $rule; }
    RecordsScreen Menu { max-height: 100%; }
    RecordsScreen .note { margin: 1 1 0 1; color: $faint; }
    RecordsScreen DataTable, RecordsScreen DataTable:focus { max-height: 75%; background-tint: transparent; }
    RecordsScreen DataTable > .datatable--header, RecordsScreen DataTable:focus > .datatable--header {
        background: $background; background-tint: transparent; color: $accent;
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self._records, self._fault = load_records()

    def compose(self) -> ComposeResult:
        yield Heading(_("Records"))
        with TabbedContent():
            yield TabPane(_("Progress"), *self._progress())
            yield TabPane(_("Past games"), Menu(self._past_games) if self._records.games else _nothing_yet())
            yield TabPane(_("Best scores"), *self._best_scores())
        yield KeyBar()

    def on_mount(self) -> None:
        if self._fault:
            self.app.tell(explain(self._fault))

    def action_turn(self, step: int) -> None:
        tabs = self.query_one(Tabs)
        self.set_focus(None)  # or the page that has the focus would stay on top
        tabs.action_next_tab() if step > 0 else tabs.action_previous_tab()

    def on_tabbed_content_tab_activated(self, event: TabbedContent.TabActivated) -> None:
        self.set_focus(next(iter(event.pane.query("Menu, DataTable")), None))

    def _progress(self) -> ComposeResult:
        rules, unassisted = load_rules(), [each for each in self._records.standings if not each.assisted]
        styles, rows = HouseStyles(rules.houses, self.app.palette), []
        for id_, house in rules.houses.items():
            own = [each for each in unassisted if folded(each.house) == folded(house.name)]
            solo = (_wins(own, level) if id_ in rules.solo_houses else Text(justify="right") for level in DIFFICULTIES)
            rank = str(self._records.highest_rank_won(house.name) or symbols.EMPTY) * (id_ in rules.solo_houses)
            rows.append(
                [
                    styles.highlight(house.name),
                    *solo,
                    Text(rank, justify="right"),
                    *(_wins(own, level) for level in _OPPONENTS),
                ]
            )
        columns = [*map(names.difficulty_name, DIFFICULTIES), _("Rank"), *map(names.who_name, _OPPONENTS)]
        yield _table([_("House"), *(column.rjust(7) for column in columns)], rows)
        note = _("Wins/games, unassisted. A table counts under its strongest computer.")
        yield Static(
            f"{note}\n{_('Rank is the highest won. A win on hard opens rank 1, and each rank the next.')}",
            classes="note",
        )
        scenarios, streak = load_scenarios(), daily.streak(self._records.daily, daily.today())
        stars = sum(self._records.campaign.get(scenario.id, 0) for scenario in scenarios)
        campaign = f"{_('Campaign')}: {symbols.CAPITAL} {stars}/{MOST_STARS * len(scenarios)}"
        days = ngettext("Daily streak: {count} day", "Daily streak: {count} days", streak).format(count=streak)
        yield Static(Content("\n ".join(["", campaign, days])))

    def _best_scores(self) -> ComposeResult:
        if not self._records.standings:
            yield _nothing_yet()
            return
        rows = [
            [
                Text(_kind(each, each.houses)),
                Text(each.house),
                *(Text(str(number), justify="right") for number in (each.games, each.wins, each.best)),
                Text(_("assisted") if each.assisted else ""),
            ]
            for each in sorted(self._records.standings, key=lambda standing: standing.kind)
        ]
        yield _table([_("Game"), _("House"), _("Played"), _("Wins"), _("Best"), ""], rows)
        yield Static(_("An assisted game had a hint, a take-back or a deal seen before."), classes="note")

    def _past_games(self) -> Iterator[Row]:
        for game in {game.id: game for game in reversed(self._records.games)}.values():
            scores = ", ".join(f"{score.house} {score.points}" for score in game.scores)
            detail = f"{scores}  ({_('assisted')})" if game.assisted else scores
            date = f"{game.finished_at.astimezone():%Y-%m-%d %H:%M}"
            yield Row(game.id, printable(_title(game)), partial(self._watch, game), value=date, detail=detail)

    def _watch(self, game: PastGame) -> None:
        try:
            self.app.open_replay(GameHistory.open(game.replay))
        except Fault as fault:
            complain(self, fault)


def _title(game: PastGame) -> str:
    """The result, and the kind of game. Among several humans, the result is who won."""
    if game.kind == "scenario":
        return f"{_('Won') if game.stars else _('Lost')}: {game.board} {star_marks(game.stars)}"
    humans = [score for score in game.scores if score.human]
    winners = [score.house for score in humans if score.won]
    result = _("Lost") if not winners else _("Won") if len(humans) == 1 else names.listing(winners)
    board = _("Daily game {date}").format(date=game.challenge) if game.kind == "daily" else game.board
    return f"{result}: {board}, {_kind(game, len(game.scores))}"


def _kind(game: Standing | PastGame, houses: int) -> str:
    mode = mode_name(game.solo, houses, game.rank)
    return f"{mode}, {names.who_name(game.opponents)}" if game.opponents else mode


def _wins(standings: Sequence[Standing], level: Difficulty | Who) -> Text:
    standings = [each for each in standings if (each.solo or each.opponents) == level and not each.rank]
    wins, games = sum(each.wins for each in standings), sum(each.games for each in standings)
    if not games:
        return Text(symbols.EMPTY, justify="right")
    return Text(f"{symbols.TICK} " * (wins > 0) + f"{wins}/{games}", "bold" if wins else "", justify="right")


def _table(columns: Sequence[str], rows: Sequence[Sequence[Text]]) -> DataTable[Text]:
    table = DataTable[Text](cursor_type="none")
    table.add_columns(*(Text(title, justify=cell.justify) for title, cell in zip(columns, rows[0], strict=True)))
    table.add_rows(rows)
    return table


def _nothing_yet() -> Static:
    return Static(_("No game has been finished yet. Your wins and best scores will be kept here."), classes="note")
