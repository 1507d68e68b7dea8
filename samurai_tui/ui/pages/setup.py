"""Setting a game up: the board, the houses and who leads them, the difficulty and the modules."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Final

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from samurai_tui.faults import Fault
from samurai_tui.game.model.terms import Who
from samurai_tui.session.opening import new_session
from samurai_tui.session.session import Session
from samurai_tui.storage.files.folders import rules_folder
from samurai_tui.storage.rules_files import BOARDS
from samurai_tui.text import names
from samurai_tui.text.language import N_, _, explain
from samurai_tui.text.reference.ranks import difficulty_sentences, rank_sentences
from samurai_tui.text.story.score_sheets import level_name
from samurai_tui.ui.board.houses import HouseStyles
from samurai_tui.ui.dialogs import Dialog, TextDialog
from samurai_tui.ui.key_bar import KeyBar
from samurai_tui.ui.menu import Menu, Row, cycle, on_or_off
from samurai_tui.ui.menu_page import MenuPage
from samurai_tui.ui.page import Heading
from samurai_tui.ui.pages.art.banner import Banner
from samurai_tui.ui.pages.setup_form import SetupForm
from samurai_tui.ui.theme import styled
from samurai_tui.user_text import printable

_PLAYERS: Final[dict[Who, str]] = {
    "human": N_("A person at this keyboard."),
    "novice": N_("A computer that thinks of the next move only."),
    "veteran": N_("A computer that plans its turns soundly."),
    "master": N_("A computer that plans the whole round. It never sees your secrets."),
    "random": N_("A computer that plays at random."),
}
_LONGEST_NAME: Final = 24


class SetupScreen(MenuPage):
    """It starts from the last choices. With `host`, the game goes to that function, and no table is opened."""

    DEFAULT_CSS = """
    SetupScreen > Horizontal { max-width: 92; max-height: 24; padding: 1 2 0 2; }
    SetupScreen #house { width: 37%; margin-left: 3; }
    SetupScreen Menu { max-height: 18; }
    SetupScreen #note { margin: 0 0 0 2; height: 1fr; border-top: solid $rule; border-title-color: $accent; }
    SetupScreen.-ranks #house { display: none; }
    SetupScreen.-ranks Menu { width: 63%; padding-right: 3; }
    SetupScreen Banner { margin-bottom: 1; }
    """

    def __init__(self, solo: bool = False, *, host: Callable[[Session], object] | None = None) -> None:
        super().__init__()
        self._setting, self._host = "solo_setup" if solo else "table_setup", host
        self.form = SetupForm(solo, getattr(self.app.settings, self._setting))

    def heading(self) -> str:
        return _("Solo game") if self.form.solo else _("Host a game") if self._host else _("Hot-seat game")

    def compose(self) -> ComposeResult:
        yield Heading(self.heading())
        with Horizontal():
            with Vertical():
                yield Menu(self.rows)
                yield Static(id="note", markup=False)
            with Vertical(id="house"):
                yield Banner(self.form.rules.houses, self.form.houses[0])
                yield Static(id="powers")
        yield KeyBar()

    def show_row(self) -> None:
        super().show_row()
        form, row = self.form, self.menu.row
        self.set_class(bool(row and row.id == "difficulty" and form.rank), "-ranks")  # their list needs the whole width
        title = _("As on hard, and") if form.rank else _("A rival at this level")
        self.query_one("#note").border_title = title if row and row.id == "difficulty" else ""
        house = (row and row.id.partition(" ")[2]) or (form.seated or form.houses)[0]
        self.query_one(Banner).show(form.rules.houses, house)
        powers = form.rules.houses[house]
        texts = (
            Content.assemble((piece, "bold $accent"), f"\n{names.power_summary(power)}")
            for piece, power in (
                (names.piece_name("elite"), powers.elite),
                (names.piece_name("general"), powers.general),
            )
        )
        self.query_one("#powers", Static).update(Content("\n\n").join(texts) if form.dojo else "")

    def rows(self) -> Iterator[Row]:
        form = self.form
        note = f"{self._about_board()} {_('Up and down choose a row; left and right change it.')}"
        yield Row("start", _("Start the game"), self._start, note=note)
        yield self._board_row()
        yield from self._solo_rows() if form.solo else self._table_rows()
        yield Row(
            "dojo",
            _("Dojo"),
            value=on_or_off(form.dojo),
            change=lambda _step: setattr(form, "dojo", not form.dojo),
            note=_("Train Archers, Elites and a General. Without it the game is simpler."),
            divided=not form.solo,
        )
        if form.rules.has_new_region and not form.solo:
            yield Row(
                "new_region",
                _("New region"),
                value=on_or_off(form.new_region),
                change=lambda _step: setattr(form, "wants_new_region", not form.wants_new_region),
                note=_("One more region in the north. Five houses always play with it."),
            )

    def _about_board(self) -> str:
        form = self.form
        if form.problem:
            return explain(form.problem)
        return names.board_summary(form.board) if form.board in BOARDS else f"{form.rules.name}."

    def _board_row(self) -> Row:
        form = self.form
        own = _("Your own boards appear here once they are in {folder}. See `samurai rules --help`.")
        return Row(
            "board",
            _("Board"),
            value=form.board if form.board in BOARDS else printable(Path(form.board).name),
            change=lambda step: form.choose_board(cycle(form.boards, form.board, step)),
            note=f"{self._about_board()}\n{'' if form.problem else own.format(folder=printable(str(rules_folder())))}",
        )

    def _solo_rows(self) -> Iterator[Row]:
        form = self.form
        house = form.seated[0]
        who = form.seats[house]

        def change_house(step: int) -> None:
            other = cycle(form.houses, house, step)
            form.seats, form.names = {other: who}, {other: form.names.get(house, "")}

        yield Row(
            "house",
            _("House"),
            value=form.rules.houses[house].name,
            change=change_house,
            note=_("Houses differ only in the powers of their Elites and their General."),
            divided=True,
        )
        yield Row(
            "player",
            _("Player"),
            value=names.who_name(who),
            change=lambda step: form.seats.update({house: cycle(list(_PLAYERS), who, step)}),
            note=self._about(who) + ("" if who == "human" else " " + _("It leads your house, and you watch.")),
        )
        yield from self._name_row(house)
        yield Row(
            "difficulty",
            _("Difficulty"),
            value=level_name(form.difficulty, form.rank),
            change=self._change_level,
            note=self._about_level(),
            divided=True,
        )

    def _change_level(self, step: int) -> None:
        form = self.form
        form.difficulty, form.wanted_rank = cycle(form.levels, (form.difficulty, form.rank), step)

    def _about_level(self) -> str:
        form = self.form
        if form.rank:
            handicaps = [
                f"{rank:2} {line}" for rank, line in enumerate(rank_sentences(form.ranked_rules, form.rank), 1)
            ]
            return "\n".join(reversed(handicaps))
        lines = difficulty_sentences(form.rules, form.difficulty)
        if form.difficulty == "easy":
            lines.append(_("Best for a first game."))
        elif form.difficulty == "hard" and not form.open_ranks:
            house = form.rules.houses[form.seated[0]].name
            lines.append(_("An unassisted win opens rank 1 for {house}.").format(house=house))
        return "\n".join(lines)

    def _table_rows(self) -> Iterator[Row]:
        form = self.form
        styles = HouseStyles(form.rules.houses, self.app.palette)
        for number, (id_, house) in enumerate(form.rules.houses.items()):
            who = form.seats.get(id_)
            yield Row(
                f"seat {id_}",
                house.name,
                value=names.who_name(who) if who else _("Not playing"),
                change=partial(self._change_seat, id_),
                note=self._about(who) if who else _("Press right to seat a person or a computer."),
                badge=styled(*styles.badge(id_)),
                divided=not number,
            )
            yield from self._name_row(id_)

    def _about(self, who: Who) -> str:
        return _("A person: you, or a friend with a link.") if self._host and who == "human" else _(_PLAYERS[who])

    def _change_seat(self, house: str, step: int) -> None:
        choices: list[Who | None] = [None, *_PLAYERS]
        if who := cycle(choices, self.form.seats.pop(house, None), step):
            self.form.seats[house] = who

    def _name_row(self, house: str) -> Iterator[Row]:
        form = self.form
        if form.seats.get(house) != "human":
            return
        name, label = form.names.get(house, ""), _("Name")

        def keep(answer: str | None) -> None:
            form.names[house] = name if answer is None else answer
            self.reload()

        def ask() -> None:
            text = _("Who leads {house}?").format(house=form.rules.houses[house].name)
            self.app.push_screen(TextDialog(label, text, name, max_length=_LONGEST_NAME), keep)

        note = _("Press Enter to type a name. It is optional.")
        yield Row(f"name {house}", label if form.solo else f"      {label}", ask, printable(name) or "-", note=note)

    def _start(self) -> None:
        try:
            session = new_session(self.form.ranked_rules if self.form.rank else self.form.rules, self.form.setup())
        except Fault as fault:
            self.app.push_screen(Dialog(_("The game cannot start"), explain(fault)))
            return
        self.app.change_settings(**{self._setting: self.form.choices()})
        if self._host:
            self._host(session)
        else:
            self.app.open_game(session)
