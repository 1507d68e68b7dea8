"""What a picture of the board reads from a scene, whatever draws it: colours, the round's timeline, and what is lit."""

from collections.abc import Mapping

from samurai_tui.game.model import events, moves
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.position import PendingFacts
from samurai_tui.game.model.rules_file import HouseRules
from samurai_tui.game.model.setup import Setup
from samurai_tui.game.model.terms import COLOURS
from samurai_tui.game.queries.preview import ProjectedScore
from samurai_tui.game.queries.threats import slots_to_act, threats_to
from samurai_tui.game.queries.view import View
from samurai_tui.table.display import Scene
from samurai_tui.text import names
from samurai_tui.text.language import _


def house_hues(houses: Mapping[str, HouseRules]) -> dict[str, str]:
    """Each house's colour. One whose own is unknown or taken gets a free one."""
    free, hues = list[str](COLOURS), {}
    for id_, house in houses.items():
        if house.colour in free:
            hues[id_] = free.pop(free.index(house.colour))
    spare = free or COLOURS
    return hues | {id_: spare[n % len(spare)] for n, id_ in enumerate(id_ for id_ in houses if id_ not in hues)}


def player_label(setup: Setup, house: str) -> str:
    """A computer's level, a rival's difficulty or rank, or the name that a human gave."""
    seat = setup.seat(house)
    if seat is None and setup.rank:
        return _("Rank {rank}").format(rank=setup.rank)
    if seat is None:
        return names.difficulty_name(setup.solo) if setup.solo else ""
    return seat.name if seat.who == "human" else names.who_name(seat.who)


def score_leaders(view: View, projections: Mapping[str, ProjectedScore] | None) -> list[str]:
    """The winners, or else those with the best projected score. Nobody leads while all are level."""
    scores = {id_: projections[id_].final if projections else house.points for id_, house in view.houses.items()}
    return [*view.winners] or [
        house for house in scores if scores[house] == max(scores.values()) > min(scores.values())
    ]


def bright_provinces(board: Board, scene: Scene) -> set[str]:
    """The provinces that keep their colour while the rest are dimmed. None are dimmed if this is empty."""
    if scene.scoring:
        return set(board.card_ids(board.region(scene.scoring.region).provinces))
    options = scene.option_ids("province")
    return {*options, *scene.path, *filter(None, [scene.origin])} if options else set()


def lit_provinces(scene: Scene) -> set[str]:
    """The provinces to look at: a rival's card in place of its whole region, and those of a suggested move."""
    slot = scene.selected_id("slot") or (None if scene.options else scene.view.slot)
    token = scene.view.slots[slot] if slot else None
    cards = [event.card for event in (scene.motion.events if scene.motion else ()) if isinstance(event, events.Placed)]
    card = cards[-1] if cards else token and token.card
    on_the_map = moves.Recruit | moves.Step | moves.Strike | moves.Build
    return {*(card or scene.spotlight), *(move.province for move in scene.suggestion if isinstance(move, on_the_map))}


class Timeline:
    """The order in which the round resolves: what has acted, what acts `now`, and what is `next`. All are slots."""

    def __init__(self, board: Board, scene: Scene) -> None:
        view, province = scene.view, scene.selected_id("province")
        in_order = (board.slots[number].id for number in board.resolution_order(view.round))
        revealed = [e.slot for e in (scene.motion.events if scene.motion else ()) if isinstance(e, events.Revealed)]
        self.places = {slot: place for place, slot in enumerate((s for s in in_order if view.slots[s]), 1)}
        self.resolving = view.phase == "resolution"
        self.now = revealed[-1] if revealed else view.slot if self.resolving else None
        self._waiting = [slot for slot in slots_to_act(board, view) if slot != self.now]
        if revealed:  # the view is that from before the motion, or after it
            self._waiting = [slot for slot, place in self.places.items() if place > self.places.get(revealed[-1], 0)]
        self.next = self._waiting[0] if self.resolving and self._waiting else None
        self.threats = {threat.slot for threat in threats_to(board, view, province, scene.me)} if province else set()
        self.suggested = {move.slot: move.order for move in scene.suggestion if isinstance(move, moves.Place)}
        orders = (pending for pending in view.pending if pending.source == "order" and view.slot == self.now)
        self.uses_left: PendingFacts | None = next(orders, None)  # of the order that acts now

    def has_acted(self, slot: str) -> bool:
        return self.resolving and slot != self.now and slot not in self._waiting
