"""Today's game: the deal, the last two weeks, and the line to paste to friends."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Final

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content
from textual.widgets import Static

from samurai_tui.faults import Fault
from samurai_tui.session import daily
from samurai_tui.storage.records import load_records
from samurai_tui.text import names, symbols
from samurai_tui.text.language import _, explain, ngettext
from samurai_tui.text.story.score_sheets import mode_name
from samurai_tui.ui.board.houses import HouseStyles
from samurai_tui.ui.dialogs import complain
from samurai_tui.ui.key_bar import KeyBar
from samurai_tui.ui.menu import Menu, Row
from samurai_tui.ui.menu_page import MenuPage
from samurai_tui.ui.page import Heading
from samurai_tui.ui.pages.copying import CopyScreen

_DAYS_SHOWN: Final = 14
_CLOCK_SECONDS: Final = 1


class DailyScreen(MenuPage):
    DEFAULT_CSS = """
    DailyScreen #column { width: 76; }
    DailyScreen #day { margin: 0 2 1 2; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._read_day()

    def _read_day(self) -> None:
        records, self._fault = load_records()
        self._day, self._attempts = daily.today(), records.daily
        self._line = daily.share_line(self._attempts, self._day)
        self._resumes = not self._line and daily.first_try_save(self._day) is not None

    def heading(self) -> str:
        return _("Today's game")

    def rows(self) -> Iterator[Row]:
        if self._line:
            yield Row("copy", _("Copy the result for friends"), self._copy)
        if self._resumes:
            yield Row("play", _("Play on"), self._play, note=_("This is still your first try."))
        elif self._day in self._attempts:
            note = _("Only the first try counts. The next deal comes at midnight UTC.")
            yield Row("play", _("Play it again, for practice"), self._play, note=note)
        else:
            note = _("Everyone gets the same deal today. The first try counts; you may stop, and go on later.")
            yield Row("play", _("Play"), self._play, note=note)

    def compose(self) -> ComposeResult:
        yield Heading(self.heading())
        with VerticalGroup(id="column"):
            yield Static(self._summary(), id="day")
            yield Menu(self.rows)
            yield Static(id="note", markup=False)
        yield KeyBar()

    def on_mount(self) -> None:
        self.set_interval(_CLOCK_SECONDS, self._follow_date)
        if self._fault:
            self.app.tell(explain(self._fault))

    def _follow_date(self) -> None:
        """The page may be left open past midnight."""
        if self._day != daily.today():
            self._read_day()
            self.look_changed()

    def look_changed(self) -> None:
        super().look_changed()
        self.query_one("#day", Static).update(self._summary())

    def _summary(self) -> Content:
        rules, setup = daily.deal_of(self._day)
        deal = _("You lead {house} against {enemies}.").format(
            house=rules.houses[setup.humans[0]].name,
            enemies=names.listing(rules.houses[rival].name for rival in rules.rivals),
        )
        kind = mode_name(setup.solo, len(rules.rivals) + 1)
        days = [self._day - timedelta(days=back) for back in reversed(range(_DAYS_SHOWN))]
        streak = daily.streak(self._attempts, self._day)
        legend = _("{won} won   {lost} lost   {open} not finished").format(
            won=symbols.CAPITAL, lost=symbols.FALLEN, open=symbols.HIDDEN
        )
        lines = [
            Content.assemble((str(self._day), "bold $accent"), (f"   {rules.name}   {kind}", "$faint")),
            Content.from_rich_text(HouseStyles(rules.houses, self.app.palette).highlight(deal)),
            Content(),
            Content.styled("   ".join(f"{day.day:2}" for day in days), "$faint"),
            Content("   ").join(map(self._mark, days)),
            Content.styled(legend, "$faint"),
            Content(),
            Content(ngettext("Daily streak: {count} day", "Daily streak: {count} days", streak).format(count=streak)),
        ]
        return Content("\n").join([*lines, Content.styled(f"\n{self._line}", "bold")] if self._line else lines)

    def _mark(self, day: date) -> Content:
        if (attempt := self._attempts.get(day)) is None:
            return Content.styled(f" {symbols.EMPTY}", "$faint")
        if attempt.won:
            return Content.styled(f" {symbols.CAPITAL}", "bold $accent")
        return Content(f" {symbols.FALLEN if attempt.scores else symbols.HIDDEN}")

    def _copy(self) -> None:
        self.app.push_screen(CopyScreen(_("Today's game"), self._line))

    def _play(self) -> None:
        self._follow_date()
        try:
            self.app.open_game(daily.daily_session(self._day))
        except Fault as fault:
            complain(self, fault)
