"""Draws a `Display` as the parts of the page, each by the id of the element that it fills."""

import re
from collections import OrderedDict
from collections.abc import Callable, Hashable
from types import SimpleNamespace
from typing import Final, TypeVar, cast

from markupsafe import Markup

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.events import PhaseBegan
from samurai_tui.game.queries.view import ProvinceView, View
from samurai_tui.table.actions import SHORTCUTS
from samurai_tui.table.display import Scene
from samurai_tui.table.inputs import Action, Target, TargetKind
from samurai_tui.table.inspector import describe
from samurai_tui.table.reading import Timeline, house_hues, lit_provinces, player_label
from samurai_tui.text import names, symbols
from samurai_tui.text.language import _, language
from samurai_tui.text.reference.inspection import token_phrase
from samurai_tui.text.story.summaries import chronicle
from samurai_tui.web.geography import Geography, geography
from samurai_tui.web.templates import macro
from samurai_tui.web.words import words

T = TypeVar("T")

_LOG_LINES: Final = 30  # beside the map; the chronicle's sheet has them all
_FEW_PROVINCES: Final = 3  # with pieces, as in a lesson: they are kept in sight


class _Recent:
    """What was last made from a view or an entry of the log. Tabs by one link hold the same ones, so they share it.

    It is found by the source's identity, and so only by a tab that has been given that source.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._made: OrderedDict[Hashable, tuple[object, object]] = OrderedDict()

    def get(self, source: object, key: Hashable, make: Callable[[], T]) -> T:
        key = id(source), language(), key
        if key not in self._made:
            self._made[key] = source, make()  # while the source is kept, its id is not used again
            if len(self._made) > self._size:
                self._made.popitem(last=False)
        self._made.move_to_end(key)
        return cast(T, self._made[key][1])


_PARTS: Final = _Recent(200)
_MAPS: Final = _Recent(12)


class Painter:
    """Draws one board. The templates know it as `p`."""

    def __init__(self, board: Board) -> None:
        self.board = board
        tiles = tuple((province.id, province.at, province.region, province.neighbours) for province in board.provinces)
        layout = tiles, board.sea_routes, tuple(region.id for region in board.regions)
        self.shapes: Geography = _MAPS.get(None, layout, lambda: geography(board))
        self._coast = macro("map.coast", self)
        self.hues = house_hues({house: board.house(house) for house in board.houses})
        self._named = {self.name(house): house for house in board.houses}
        spelled = "|".join(map(re.escape, sorted(self._named, key=len, reverse=True)))
        amounts = rf"\d*[{symbols.FOOD}{symbols.BUSHIDO}{symbols.DESTINY}]"
        samples = rf"(?<=\()[{symbols.SHRINE}{symbols.CASTLE}](?=\))"  # as a lesson shows them; a name may have a π
        self._marked = re.compile(rf"(\b(?:{spelled})\b|{amounts}|{samples})")

    def board_parts(self, scene: Scene) -> dict[str, str]:
        """All but the question and the sheets."""
        view, me = scene.view, scene.me
        players = self.players(scene)
        trains = me and self.board.dojo and not view.houses[me].rival
        attention = None if scene.options else _attention(scene)
        return {
            "coast": self._coast,
            "lands": self._of(view, "map.lands", view),
            "outlines": self._of_scene(scene, attention, "map.outlines"),
            "pieces": self._of(view, "map.pieces", view),
            "marks": self._of_scene(scene, attention, "map.marks"),
            "phase": macro("board.phase", self, scene),
            "slots": self._of_scene(scene, attention, "board.slots"),
            "hand": self._of(view, "board.hand", view, me, key=me) if me else "",
            "inset": macro("board.inset", self, scene).strip(),
            "strip": self._of(view, "board.strip", view, me, key=me),
            "standings": self._of(view, "board.standings", view, players, key=tuple(players.values())),
            "dojo": self._of(view, "board.dojo", self.bare(scene), me, key=me) if trains else "",
            "log": self.log(scene, _LOG_LINES),
        }

    def draw(self, name: str, *arguments: Hashable) -> Markup:
        """A macro that needs only the houses and these values. A crowd of watchers asks for the same."""
        return _PARTS.get(self.board.rules, (name, self.board.houses, arguments), lambda: macro(name, self, *arguments))

    def _of(self, view: View, name: str, *arguments: object, key: Hashable = None) -> Markup:
        return _PARTS.get(view, (name, key), lambda: macro(name, self, *arguments))

    def _of_scene(self, scene: Scene, attention: Hashable, name: str) -> Markup:
        return macro(name, self, scene) if attention is None else self._of(scene.view, name, scene, key=attention)

    def sight(self, scene: Scene) -> list[tuple[float, float]]:
        """The points of the map to keep in sight, if not all of it fits."""
        board, selected = self.board, scene.selected
        moved = (getattr(event, "province", None) for event in (scene.motion.events if scene.motion else ()))
        slot = scene.forecast.step.slot if scene.forecast and scene.forecast.step else scene.selected_id("slot")
        slot = slot or Timeline(board, scene).now
        region = scene.scoring.region if scene.scoring else scene.selected_id("card")
        around = board.region(region) if region else board.regions[board.slot(slot).region] if slot else None
        occupied = [id_ for id_, held in scene.view.provinces.items() if held.power]
        provinces = (
            ({selected.id} if selected and selected.kind == "province" else None)
            or set(filter(None, moved))
            or (board.card_ids(around.provinces) if around else lit_provinces(scene))
            or (occupied if len(occupied) <= _FEW_PROVINCES else ())
        )
        return [(centre.real, centre.imag) for id_, centre in self.shapes.centres.items() if id_ in provinces]

    # For the templates

    @property
    def words(self) -> SimpleNamespace:
        return words()

    def name(self, house: str) -> str:
        return names.house_name(self.board, house)

    def mark(self, house: str) -> str:
        return self.board.house(house).mark

    def players(self, scene: Scene) -> dict[str, str]:
        given = self.board.player_names
        return {house: given.get(house) or player_label(scene.setup, house) for house in self.board.houses}

    @staticmethod
    def bare(scene: Scene) -> Scene:
        """With nothing to choose."""
        return Scene(scene.setup, scene.view)

    def land(self, held: ProvinceView) -> str:
        return self.hues[held.ruler] if held.ruler else "tied" if held.power else "empty"

    def rich(self, text: str, colours: bool = True) -> Markup:
        """A sentence with each house's name in its colour, and pictures for the terminal's symbols."""
        icons = {
            symbols.FOOD: ("food", names.resource_name("food")),
            symbols.BUSHIDO: ("bushido", names.resource_name("bushido")),
            symbols.SHRINE: ("shrine", ""),
            symbols.CASTLE: ("keep", ""),
            symbols.DESTINY: ("card", words().destiny),
        }

        def marked(part: str) -> str:
            if part in self._named:
                return (
                    Markup('<b class="named {}">{}</b>').format(self.hues[self._named[part]], part) if colours else part
                )
            return macro("common.amount", part[:-1], *icons[part[-1]])

        parts = self._marked.split(text)
        parts[1::2] = map(marked, parts[1::2])
        return Markup().join(parts)

    def describe(self, view: View, kind: TargetKind, id_: str) -> str:
        title, *sentences = describe(self.board, view, Target(kind, id_))
        return names.sentences(f"{title}.", *sentences)

    def slot_label(self, view: View, slot: str, place: int | None) -> str:
        token = view.slots[slot]
        holds = f"{token_phrase(self.board, token)}, {names.token_ordinal(place)}" if token and place else None
        return f"{names.slot_name(self.board, slot)}: {holds or names.neutral_name(self.board.slot(slot).neutral)}"

    @staticmethod
    def action_label(action: Action) -> str:
        label = _(SHORTCUTS[action].label)
        return label[:1].upper() + label[1:]

    def log(self, scene: Scene, last: int | None = None) -> Markup:
        key = "log", last, scene.fresh_from, *self.board.player_names.items()
        latest = scene.log[-1] if scene.log else None
        return _PARTS.get(latest, key, lambda: macro("board.chronicle", self._lines(scene, last), scene.fresh_from))

    def _lines(self, scene: Scene, last: int | None = None) -> list[tuple[int, Markup, bool]]:
        """Each entry that has a sentence: its number, the sentence, and whether it is a heading."""
        start = max(0, len(scene.log) - last) if last else 0
        told = enumerate(zip(scene.log[start:], chronicle(self.board, scene.log[start:]), strict=True), start)
        return [
            (number, self.rich(text), isinstance(entry.event, PhaseBegan)) for number, (entry, text) in told if text
        ]


def _attention(scene: Scene) -> Hashable:
    """All that the map's marks and the slots read in a scene with nothing to choose, beside its view.

    Most of a watcher's scenes are every other watcher's too.
    """
    motion = scene.motion and (repr(scene.motion.events), scene.motion.seconds, len(scene.log))
    scoring = scene.scoring and scene.scoring.region
    looked_at = scene.me, scene.selected, scene.origin, scene.path, scene.spotlight, scene.changed
    return motion, scoring, looked_at, repr((scene.suggestion, scene.deeds, scene.forecast, scene.goal))
