"""A small position on the given board, set up by name and then played by the engine."""

from functools import cache
from itertools import cycle

from samurai_tui.game.formats.snapshot import Snapshot, freeze
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.convert import card_of, state_from_position
from samurai_tui.game.model.moves import parse_move
from samurai_tui.game.queries.frames import Recorder
from samurai_tui.game.queries.refusals import why_not
from samurai_tui.game.queries.view import view_of
from samurai_tui.game.rules import engine
from samurai_tui.game.rules.opening import deal
from tests.game.games import events_of
from tests.support import given_rules, make_setup


@cache
def _dealt(seats, **options):
    return deal(Board(given_rules(), make_setup(seats, **options)), 1)


class Scene:
    """The map starts empty, and the houses act in seat order, after any rivals.

    Tiles alternate in map order: Satsuma has Food, Hizen Bushido, Tosa Food, Harima Bushido, Owari Food, and so on.
    """

    def __init__(self, seats="oda,mori", rules=None, **options):
        self._dealt = deal(Board(rules, make_setup(seats, **options)), 1) if rules else _dealt(seats, **options)
        self.board = self._dealt.board
        self.facts = freeze(self._dealt).model_dump(mode="json") | {"turn_order": self.board.houses}
        self._decks = {house.id: house.deck for house in self._dealt.houses}
        self.destiny_deck, self.set_aside = self._dealt.destiny_deck, self._dealt.set_aside
        tiles = cycle(["food", "bushido"])
        for province in self.facts["provinces"].values():
            province.update(armies={}, resource=province["resource"] and next(tiles))
        for house in self.facts["houses"].values():
            house["dojo"]["barracks"] = 16

    def put(self, province, house, samurai=0, archers=0, castle=False, general=False):
        place, holder = self.facts["provinces"][province], self.facts["houses"][house]
        place["armies"][house] = {"samurai": samurai, "archer": archers}
        holder["dojo"]["barracks"] -= samurai
        if castle:
            place["castle"] = house
        if general:
            holder["general"] = province
        return self

    def hold(self, house, provinces):
        for province in provinces.split():
            self.put(province, house, 1)
        return self

    def give(self, house, **facts):
        """A room of the Dojo is filled from the Barracks; any other fact is set."""
        holder = self.facts["houses"][house]
        for key, value in facts.items():
            if key in ("archer", "elite", "general"):
                holder["dojo"][key] = value
                holder["dojo"]["barracks"] -= value
            elif key == "barracks":
                holder["dojo"][key] = value
            elif key == "influence":
                holder[key].update(value)
            else:
                holder[key] = value
        return self

    def lay(self, slot, house, order="harvest", round_=1, card=None):
        self.facts["slots"][slot] = {"house": house, "order": order, "round": round_, "card": card and card.split()}
        return self

    def deck(self, rival, *cards):
        self._decks[rival] = tuple(card_of(self.board, card.split(), "deck") for card in cards)
        return self

    def begin(self, phase, era=1, round_=1, turn=0):
        position = self.facts | {"phase": phase, "era": era, "round": round_, "turn": turn}
        self.state = state = state_from_position(self.board, Snapshot.model_validate(position))
        state.destiny_deck, state.set_aside = self.destiny_deck, self.set_aside
        for house in state.houses:
            house.deck = self._decks[house.id]
        with Recorder(state) as self.frames:
            engine.advance(state)
        return self

    def plan(self, round_=1, turn=0):
        return self.begin("planning", round_=round_, turn=turn)

    def resolve(self, round_=1):
        return self.begin("resolution", round_=round_)

    def order(self, order, house="oda", slot="kinai-1"):
        return self.lay(slot, house, order).resolve()

    def end_era(self, era=1):
        return self.begin("resolution", era=era, round_=2, turn=len(self.board.slots))

    def play(self, *moves):
        for text in moves:
            assert text in self.legal
            with Recorder(self.state) as frames:
                engine.apply(self.state, parse_move(text))
            self.frames += frames
        return self

    def refusal(self, text):
        return why_not(self.state, parse_move(text))

    @property
    def legal(self):
        moves = [str(move) for move in self.state.legal]
        assert len(moves) == len(set(moves))
        return set(moves)

    @property
    def view(self):
        return view_of(self.state, None)

    @property
    def asked(self):
        view = self.view
        return view.to_act, view.asked.action

    @property
    def at_phase_end(self):
        """The position when the phase ended, before any rival has acted in the next."""
        return next(frame for frame in self.frames if frame.event.kind == "phase").view(None)

    def events(self, kind):
        return [event for event in events_of(self.frames) if event["kind"] == kind]

    def house(self, house="oda"):
        return self.view.houses[house]

    def goods(self, house="oda"):
        return self.house(house).food, self.house(house).bushido

    def dojo(self, house="oda"):
        """The Barracks, the Range, the Armoury and the Headquarters."""
        return tuple(self.house(house).dojo.model_dump().values())

    def armies(self, province, house="oda"):
        stack = self.view.provinces[province].armies.get(house)
        return (stack.samurai, stack.archer) if stack else (0, 0)
