"""What one house may see of a position."""

from collections import Counter
from collections.abc import Mapping
from typing import Final

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.convert import Facts, board_of, name_of, position_dict
from samurai_tui.game.model.position import Armies, HouseFacts, PendingFacts, Position, ProvinceFacts, TokenFacts
from samurai_tui.game.model.rules_file import Rules
from samurai_tui.game.model.setup import Setup
from samurai_tui.game.model.state import NONE, State
from samurai_tui.game.model.terms import COMPULSORY, Neutral, ProvinceKind
from samurai_tui.game.rules.building import castles_left
from samurai_tui.game.rules.control import is_besieged, powers, rulers, stack_power
from samurai_tui.game.rules.planning import CoverBan, cover_ban, cover_price
from samurai_tui.game.rules.ranking import Ranked, Standing, rank_houses
from samurai_tui.game.rules.scoring import influence_points

# A viewer who sees every hand and token: only the replay of a finished game uses it.
EVERYONE: Final = "*"


class ProvinceView(ProvinceFacts):
    kind: ProvinceKind
    ruler: str | None
    besieged: bool
    power: Mapping[str, int]


class TokenView(TokenFacts):
    face_up: bool


class HouseView(HouseFacts):
    """`to_lay` counts the tokens still to lay this round. `deck` counts a rival's location cards by region."""

    rival: bool
    provinces: int
    castles_left: int
    archers_untrained: int
    cards_in_hand: int
    has_picked: bool
    tokens_left: int
    to_lay: int
    cover_price: int
    deck: Mapping[str, int]
    next_region: str | None

    def extras_affordable(self, asked: PendingFacts) -> int:
        """How many of a decision's extra uses it can pay for."""
        return min(asked.extra, self.food if asked.pay == "food" else self.bushido)


class View(Position):
    viewer: str | None
    legal: tuple[str, ...]
    provinces: Mapping[str, ProvinceView]
    slots: Mapping[str, TokenView | None]
    houses: Mapping[str, HouseView]
    neutral_actions: Mapping[str, Neutral]

    @property
    def asked(self) -> PendingFacts | None:
        """The decision at hand."""
        return self.pending[-1] if self.pending else None

    @property
    def asks_a_secret(self) -> bool:
        """Whether the choices at hand would give away a hand or the tokens left."""
        return self.asked is not None and self.asked.action in COMPULSORY

    @property
    def ranking(self) -> list[Ranked]:
        """The houses by their points so far, the best first. Once the game is over, it is the final ranking."""
        houses = self.houses.items()
        return rank_houses({id_: Standing(h.points, h.provinces, h.food + h.bushido) for id_, h in houses})

    def destiny_points(self, house: str, gained: Mapping[str, int] | None = None) -> dict[str, int]:
        """By region, what a house's influence, with any still to be `gained`, scores with the Destiny cards shown."""
        influence, gained = self.houses[house].influence, gained or {}
        return {
            id_: influence_points(influence[id_] + gained.get(id_, 0), cards) for id_, cards in self.destiny.items()
        }

    def cover_ban(self, token: TokenFacts, house: str | None, round_: int | None = None) -> CoverBan | None:
        """What forbids a house (None: any enemy) to cover a token at any price, in this round or the one given."""
        return cover_ban(round_ or self.round, token.round, token.house != house, self.houses[token.house].covered)

    def coverable_slots(self, house: str | None) -> list[str]:
        """The slots whose enemy tokens a house may cover now, price aside."""
        laid = self.slots.items()
        return [slot for slot, token in laid if token and token.house != house and not self.cover_ban(token, house)]

    def open_to_cover(self, house: str) -> bool:
        """Whether an enemy may still cover a round-1 token of this house in this era."""
        return not cover_ban(2, 1, True, self.houses[house].covered)


def power_parts(board: Board, view: View, province: str, house: str) -> tuple[int, int, int]:
    """The power that a house has in a province from its Samurai, from its Archers and from its castle."""
    held = view.provinces[province]
    armies = held.armies.get(house, Armies())
    return stack_power(board.strength, armies.samurai, armies.archer, held.castle == house, held.castle is not None)


def board_for(rules: Rules, setup: Setup, view: View) -> Board:
    """The board of the game that `view` shows, for someone who does not know its seed."""
    return board_of(Board(rules, setup), view)


def view_of(state: State, viewer: str | None) -> View:
    """The position as `viewer` sees it; for None, what is public."""
    seen, ruling = position_dict(state, whole_layout=True), rulers(state)
    _add_control(state, seen, ruling)
    _add_counts(state, seen, ruling)
    _hide_secrets(state, seen, viewer)
    seen["viewer"] = viewer
    seen["legal"] = [str(move) for move in state.legal] if viewer and viewer == seen["to_act"] else []
    return View.model_validate(seen)


def _add_control(state: State, seen: Facts, ruling: list[int]) -> None:
    for number, province in enumerate(seen["provinces"].values()):
        power = zip(state.board.houses, powers(state, number), strict=True)
        province["power"] = {house: amount for house, amount in power if amount}
        province["ruler"] = name_of(state.houses, ruling[number])
        province["besieged"] = is_besieged(state, number)


def _add_counts(state: State, seen: Facts, ruling: list[int]) -> None:
    board = state.board
    laid = Counter(token.house for token in state.slots if token and token.round == state.round)
    for number, house in enumerate(state.houses):
        backs = [board.card_region(card) for card in house.deck]
        seen["houses"][house.id].update(
            rival=house.rival,
            provinces=ruling.count(number),
            castles_left=castles_left(state, number),
            archers_untrained=board.rules.pieces.archers - sum(house.archers) - house.archery_range,
            cards_in_hand=len(house.hand),
            has_picked=house.pick != NONE,
            tokens_left=len(house.tokens),
            to_lay=board.placements[state.round - 1] - laid[number] if state.phase == "planning" else 0,
            cover_price=cover_price(house),
            deck={board.regions[region].id: backs.count(region) for region in sorted(set(backs))},
            next_region=board.regions[backs[0]].id if backs else None,
        )


def _hide_secrets(state: State, seen: Facts, viewer: str | None) -> None:
    for name, house in seen["houses"].items():
        # Not even a rival knows the order of its tokens.
        if viewer != EVERYONE and (name != viewer or house["rival"]):
            house.update(hand=None, pick=None, tokens=None)
    for slot, token in enumerate(seen["slots"].values()):
        if token:
            token["face_up"] = state.is_face_up(slot)
            known = viewer == EVERYONE or (viewer == token["house"] and viewer not in state.board.rivals)
            if not (token["face_up"] or known):
                token["order"] = None
