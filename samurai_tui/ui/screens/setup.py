"""Setting a game up: houses, players, modules, difficulty and rules file."""

import secrets
from functools import partial
from pathlib import Path
from typing import Final

from textual.geometry import Region

from samurai_tui.faults import Fault
from samurai_tui.game.game import Game
from samurai_tui.game.setup import Seat, Setup
from samurai_tui.game.terms import DIFFICULTIES, MOST_HOUSES, Difficulty, Who
from samurai_tui.storage.folders import rules_folder
from samurai_tui.storage.rules_files import list_rules_files, load_rules
from samurai_tui.text import names
from samurai_tui.text.language import N_, _, explain, printable
from samurai_tui.ui.canvas import Canvas, Pen
from samurai_tui.ui.heraldry import CREST_HEIGHT, CREST_WIDTH, Heraldry, paint_crest
from samurai_tui.ui.screens.dialogs import Dialog, Question
from samurai_tui.ui.screens.page import MenuPage, centred
from samurai_tui.ui.widgets.menu import Menu, Row, on_or_off, turned

_PLAYERS: Final[dict[Who, str]] = {
    "human": N_("A person at this keyboard."),
    "novice": N_("A computer that thinks of the next move only."),
    "veteran": N_("A computer that plans its turns soundly."),
    "master": N_("A computer that plans the whole round. It never sees your secrets."),
    "random": N_("A computer that plays at random."),
}
_LEVELS: Final[dict[Difficulty, str]] = {
    "easy": N_("The rivals spread slowly and buy nothing. Best for a first game."),
    "normal": N_("The rivals spread fast, and buy extra recruits and strikes."),
    "hard": N_("The rivals start rich, and reinforce anywhere in a region."),
}


def fresh_seed() -> int:
    return secrets.randbelow(10**9)


class SetupScreen(MenuPage):
    def __init__(self, solo: bool) -> None:
        super().__init__()
        self.menu = Menu(self._rows)
        self._difficulty: Difficulty | None = "normal" if solo else None
        self._files: list[Path | None] = [None, *list_rules_files()]
        self._file: Path | None = None
        self._problem: Fault | None = None
        self._rules = load_rules()
        self._seats: dict[str, Who] = {}
        self._names: dict[str, str] = {}
        self._dojo, self._new_region = True, False
        self._seat_defaults()

    def _seat_defaults(self) -> None:
        houses = self._rules.solo_houses[:1] if self._difficulty else list(self._rules.houses)[:2]
        self._seats = dict.fromkeys(houses, "human")

    @property
    def _heraldry(self) -> Heraldry:
        return Heraldry(self._rules.houses, self.palette)

    def _rows(self) -> list[Row]:
        start = Row(
            "start", _("Start the game"), self._start, note=_("Up and down choose a row; left and right change it.")
        )
        dojo = Row(
            "dojo",
            _("Dojo"),
            value=on_or_off(self._dojo),
            turn=lambda _way: setattr(self, "_dojo", not self._dojo),
            note=_("Train Archers, Elites and a General. Without it the game is simpler."),
            gap=not self._difficulty,
        )
        if self._difficulty:
            return [start, *self._solo_rows(self._difficulty), dojo, self._rules_row()]
        new_region = Row(
            "new_region",
            _("New region"),
            value=on_or_off(self._with_new_region),
            turn=lambda _way: setattr(self, "_new_region", not self._new_region),
            note=_("One more region in the north. Five houses always play with it."),
        )
        return [start, *self._table_rows(), dojo, *([new_region] * self._rules.has_new_region), self._rules_row()]

    @property
    def _with_new_region(self) -> bool:
        wanted = self._new_region or len(self._seats) == MOST_HOUSES
        return wanted and not self._difficulty and self._rules.has_new_region

    def _solo_rows(self, difficulty: Difficulty) -> list[Row]:
        ((house, who),) = self._seats.items()

        def turn_house(way: int) -> None:
            other = turned(self._rules.solo_houses, house, way)
            self._seats, self._names = {other: who}, {other: self._names.get(house, "")}

        return [
            Row(
                "house",
                _("House"),
                value=self._rules.houses[house].name,
                turn=turn_house,
                note=_("Houses differ only in the powers of their Elites and their General."),
                gap=True,
            ),
            Row(
                "player",
                _("Player"),
                value=names.who_name(who),
                turn=lambda way: self._seats.update({house: turned(list(_PLAYERS), who, way)}),
                note=_(_PLAYERS[who]) + ("" if who == "human" else " " + _("It leads your house, and you watch.")),
            ),
            *self._name_row(house),
            Row(
                "difficulty",
                _("Difficulty"),
                value=names.difficulty_name(difficulty),
                turn=lambda way: setattr(self, "_difficulty", turned(DIFFICULTIES, difficulty, way)),
                note=_(_LEVELS[difficulty]),
                gap=True,
            ),
        ]

    def _table_rows(self) -> list[Row]:
        rows, heraldry = [], self._heraldry
        for number, (id_, house) in enumerate(self._rules.houses.items()):
            who = self._seats.get(id_)
            rows.append(
                Row(
                    f"seat {id_}",
                    house.name,
                    value=names.who_name(who) if who else _("Not playing"),
                    turn=partial(self._turn_seat, id_),
                    note=_(_PLAYERS[who]) if who else _("Press right to seat a person or a computer."),
                    badge=[heraldry.badge(id_)],
                    gap=not number,
                )
            )
            rows += self._name_row(id_)
        return rows

    def _turn_seat(self, house: str, way: int) -> None:
        choices: list[Who | None] = [None, *_PLAYERS]
        if who := turned(choices, self._seats.pop(house, None), way):
            self._seats[house] = who

    def _name_row(self, house: str) -> list[Row]:
        if self._seats.get(house) != "human":
            return []
        name, label = self._names.get(house, ""), _("Name")

        def ask() -> None:
            text = _("Who leads {house}?").format(house=self._rules.houses[house].name)
            self.app.push_screen(Question(label, text, name, partial(self._names.__setitem__, house), longest=24))

        note = _("Press Enter to type a name. It is optional.")
        return [Row(f"name {house}", label if self._difficulty else f"      {label}", ask, name or "-", note=note)]

    def _rules_row(self) -> Row:
        note = _("Your own boards appear here once they are in {folder}. See `samurai rules --help`.")
        return Row(
            "rules",
            _("Board"),
            value=printable(self._file.name) if self._file else self._rules.name,
            turn=self._turn_rules,
            note=explain(self._problem) if self._problem else note.format(folder=rules_folder()),
        )

    def _turn_rules(self, way: int) -> None:
        self._file, self._problem = turned(self._files, self._file, way), None
        houses = self._rules.houses.keys(), self._rules.solo_houses
        try:
            self._rules = load_rules(self._file)
        except Fault as fault:
            self._problem = fault
        if houses != (self._rules.houses.keys(), self._rules.solo_houses):
            self._seat_defaults()

    def _start(self) -> None:
        try:
            self.samurai.new_game(Game(self._rules, self._setup()))
        except Fault as fault:
            self.app.push_screen(Dialog(_("The game cannot start"), explain(fault)))

    def _setup(self) -> Setup:
        if self._problem:
            raise self._problem
        if not self._difficulty and not 2 <= len(self._seats) <= MOST_HOUSES:
            raise Fault("A table needs 2 to 5 houses. Add a seat, or play solo.")
        seats = tuple(
            Seat(house=house, who=who, name=self._names.get(house, "") if who == "human" else "")
            for house in self._rules.houses
            if (who := self._seats.get(house))
        )
        return Setup(
            seats=seats, solo=self._difficulty, new_region=self._with_new_region, dojo=self._dojo, seed=fresh_seed()
        )

    def paint(self, canvas: Canvas) -> None:
        area = centred(self.paint_frame(canvas, _("Solo game") if self._difficulty else _("Hot-seat game")), 88, 24)
        side = min(area.width - 48, 36)
        self.paint_menu(canvas, Region(area.x, area.y, area.width - side - 3, area.height + 1))
        _kind, _space, house = self.menu.row.id.partition(" ")
        house = house or next(iter(self._seats), next(iter(self._rules.houses)))
        self._paint_house(canvas, house, Region(area.right - side, area.y, side, area.height))

    def _paint_house(self, canvas: Canvas, house: str, area: Region) -> None:
        heraldry, gifts, pen = self._heraldry, self._rules.houses[house], self._heraldry.solid(house)
        banner = Region(area.x + (area.width - CREST_WIDTH - 6) // 2, area.y, CREST_WIDTH + 6, CREST_HEIGHT + 3)
        canvas.fill(banner, pen)
        paint_crest(canvas, banner.x + 3, banner.y + 1, house, pen.ink)
        canvas.centre(banner.bottom - 2, [(gifts.name, pen)], banner.x, banner.width)
        y = banner.bottom + 1
        for title, house_power in (
            (names.piece_name("elite"), gifts.elite),
            (names.piece_name("general"), gifts.general),
        ):
            if self._dojo:
                canvas.write(area.x, y, title, Pen(self.palette.accent, bold=True))
                power = heraldry.paragraph(names.power_summary(house_power), area.width, Pen(self.palette.ink))
                y = canvas.lines(area.x, y + 1, power) + 1
