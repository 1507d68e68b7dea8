"""The campaign: its scenarios with their stars, and the briefing of the one that is highlighted."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from samurai_tui.faults import Fault
from samurai_tui.game.content.scenario import MOST_STARS, Scenario
from samurai_tui.session.campaign import scenario_session, tries_in_progress
from samurai_tui.storage.records import load_records
from samurai_tui.storage.scenarios import load_scenarios
from samurai_tui.text import names, symbols
from samurai_tui.text.language import _, explain
from samurai_tui.text.story.campaign import star_marks
from samurai_tui.ui.board.canvas import Canvas
from samurai_tui.ui.board.houses import CREST_WIDTH, HouseStyles, paint_crest
from samurai_tui.ui.dialogs import ask, complain
from samurai_tui.ui.key_bar import KeyBar
from samurai_tui.ui.menu import Menu, Row
from samurai_tui.ui.menu_page import MenuPage
from samurai_tui.ui.page import Heading
from samurai_tui.ui.pages.art.picture import Picture


class PlayerCrest(Picture):
    """The crest of the house that the player leads in a scenario."""

    DEFAULT_CSS = "PlayerCrest { height: 7; margin-top: 2; }"

    def __init__(self, scenario: Scenario) -> None:
        super().__init__()
        self.scenario = scenario

    def paint(self, canvas: Canvas) -> None:
        house = self.scenario.player
        colour = HouseStyles(self.scenario.rules.houses, self.app.palette).colours(house).text
        paint_crest(canvas, (canvas.width - CREST_WIDTH) // 2, 0, house, colour)


class CampaignScreen(MenuPage):
    """Every scenario is open from the start. The highlight starts on one in progress, or on the first not yet won."""

    DEFAULT_CSS = """
    CampaignScreen > HorizontalGroup { max-width: 104; height: 22; max-height: 100%; padding-top: 1; }
    CampaignScreen #scenarios { width: 27; margin-left: 1; }
    CampaignScreen VerticalScroll { margin: 0 1 0 2; }
    """

    def __init__(self) -> None:
        super().__init__()
        records, self._fault = load_records()
        self._scenarios = load_scenarios()
        self._stars = {scenario.id: records.campaign.get(scenario.id, 0) for scenario in self._scenarios}
        self._in_progress = tries_in_progress()

    def heading(self) -> str:
        stars, most = sum(self._stars.values()), MOST_STARS * len(self._scenarios)
        return f"{_('Campaign')}  {symbols.CAPITAL} {stars}/{most}"

    def rows(self) -> Iterator[Row]:
        for scenario in self._scenarios:
            label, stars = f"{scenario.year} {scenario.title}", star_marks(self._stars[scenario.id])
            yield Row(scenario.id, label, partial(self._choose, scenario), value=stars)

    def first_row(self) -> str:
        started = (each.id for each in self._scenarios if each.id in self._in_progress)
        return next(started, min(self._stars, key=lambda id_: (self._stars[id_] > 0, self._stars[id_] == MOST_STARS)))

    def compose(self) -> ComposeResult:
        yield Heading(self.heading())
        with HorizontalGroup():
            with VerticalGroup(id="scenarios"):
                yield Menu(self.rows, self.first_row(), follows_mouse=False)
                yield PlayerCrest(self._scenarios[0])
            yield VerticalScroll(Static(id="briefing"), can_focus=False)
        yield KeyBar()

    def on_mount(self) -> None:
        if self._fault:
            self.app.tell(explain(self._fault))

    def show_row(self) -> None:
        scenario, crest = self._scenarios[self.menu.highlighted or 0], self.query_one(PlayerCrest)
        crest.scenario = scenario
        crest.repaint()
        self.query_one("#briefing", Static).update(self._briefing(scenario))

    def look_changed(self) -> None:
        super().look_changed()
        self.show_row()

    def _briefing(self, scenario: Scenario) -> Content:
        houses, star = scenario.rules.houses, (f"{symbols.CAPITAL} ", "$accent")
        enemies = (
            f"{houses[house].name} ({names.who_name(side.who)})"
            for house, side in scenario.sides.items()
            if house != scenario.player
        )
        sides = _("You lead {house} against {enemies}.").format(
            house=houses[scenario.player].name, enemies=names.listing(enemies)
        )
        length = _("Two eras") if scenario.rules.eras > 1 else _("One era")
        if scenario.id in self._in_progress:
            length = _("In progress")
        elif scenario.starts_in_round == 2:
            length = _("One round")
        lines = [
            Content.assemble((f"{scenario.title}, {scenario.year}", "bold $accent"), (f"   {length}", "$faint")),
            Content.from_rich_text(HouseStyles(houses, self.app.palette).highlight(sides)),
            Content(f"\n{_(scenario.story)}\n"),
            Content.assemble(star, (_("Goal: {objective}").format(objective=_(scenario.goal.text)), "bold")),
            *(Content.assemble(star, _("Bonus: {objective}").format(objective=_(b.text))) for b in scenario.bonuses),
            Content.styled(f"\n{_(scenario.tip)}", "$faint"),
        ]
        return Content("\n").join(lines)

    def _choose(self, scenario: Scenario) -> None:
        def play(restart: bool = False) -> None:
            try:
                self.app.open_game(scenario_session(scenario, restart))
            except Fault as fault:
                complain(self, fault)

        if scenario.id in tries_in_progress():
            text = _("You have a game of it in progress. Starting again gives that one up.")
            ask(self, scenario.title, text, {_("Play on"): play, _("Start again"): partial(play, restart=True)})
        else:
            play()
