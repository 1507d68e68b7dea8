"""A whole turn or order as one sentence. The chronicle has the same events one by one."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final, TypeVar

from samurai_tui.game.model import events
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.log import Entry
from samurai_tui.game.queries.marches import walks
from samurai_tui.text import names
from samurai_tui.text.language import _, ngettext
from samurai_tui.text.names import house_listing, house_name, listing, province_listing
from samurai_tui.text.story.chronicle import narrate, tell

E = TypeVar("E")

# The events that one house's turn or order is made of.
TurnEvent = (
    events.CardSkipped
    | events.Placed
    | events.Revealed
    | events.Gained
    | events.Trained
    | events.Recruited
    | events.Moved
    | events.Struck
    | events.Built
    | events.PowerUsed
    | events.Passed
    | events.Idled
)
_TOLD_TOGETHER: Final = (events.Picked, events.DestinyShown, events.DestinyDrawn)


def split_turns(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    """The log in the pieces that `summarise` takes."""
    turn: list[Entry] = []
    for entry in entries:
        if turn and not _continues(turn[-1], entry):
            yield turn
            turn = []
        turn.append(entry)
    if turn:
        yield turn


def _continues(previous: Entry, entry: Entry) -> bool:
    before, event = previous.event, entry.event
    if isinstance(event, events.CardSkipped | events.Placed):
        return isinstance(before, events.CardSkipped)
    if isinstance(event, TurnEvent):
        return isinstance(before, TurnEvent) and not isinstance(event, events.Revealed)
    return isinstance(event, _TOLD_TOGETHER) and type(event) is type(before)


def summarise(board: Board, entries: Sequence[Entry]) -> str:
    """`entries` are one house's turn or a part of it, or else a run of events of one kind. It may be empty."""
    first, happened = entries[0].event, [event for entry in entries for event in entry.events]
    if isinstance(first, events.Picked) and len(entries) > 1:
        houses = names.player_listing(board, (pick.house for pick in _of(events.Picked, happened)))
        return _("{houses} pick their Destiny cards in secret.").format(houses=houses)
    if isinstance(first, events.DestinyShown) and len(entries) > 1:
        cards = listing(_card(board, shown) for shown in _of(events.DestinyShown, happened))
        return _("Destiny cards are laid for {cards}.").format(cards=cards)
    if isinstance(first, events.DestinyDrawn) and len(entries) > 1:
        houses = house_listing(board, (drawn.house for drawn in _of(events.DestinyDrawn, happened)))
        return _("{houses} draw Destiny cards.").format(houses=houses)
    if not isinstance(first, TurnEvent):
        return names.sentences(*(narrate(board, entry) for entry in entries))
    actions = listing([*_actions(board, happened), *_results(board, first.house, happened)])
    house = names.player_name(board, first.house)
    done = actions and f"{house} {actions}."
    if isinstance(first, events.Revealed):
        why_not = next((tell(board, idle) for idle in _of(events.Idled, happened)), None)
        done = done or why_not or _("{house} does nothing.").format(house=house)
        return f"{names.slot_name(board, first.slot)}, {names.order_name(first.order)}: {done}"
    return done


def chronicle(board: Board, log: Sequence[Entry]) -> list[str]:
    """A line for each entry; it may be empty. A rival's card and the armies that it gives share one, the last one's."""
    lines: list[str] = []
    for turn in split_turns(log):
        of_card = [number for number, entry in enumerate(turn) if _is_of_a_card(entry.event)]
        has_card = of_card and isinstance(turn[of_card[0]].event, events.Placed)
        start, end = (of_card[0], of_card[-1] + 1) if has_card else (0, 0)
        lines += [narrate(board, entry) for entry in turn[:start]]
        lines += [*[""] * (end - start - 1), _rivals_card(board, turn[start:end])] if end else []
        lines += [narrate(board, entry) for entry in turn[end:]]
    return lines


def _is_of_a_card(event: events.Event) -> bool:
    if isinstance(event, events.Placed):
        return event.card is not None
    return isinstance(event, events.Recruited) and event.motive == "card"


def _rivals_card(board: Board, entries: Sequence[Entry]) -> str:
    placed, happened = entries[0].event, [event for entry in entries for event in entry.events]
    assert isinstance(placed, events.Placed) and placed.card
    drawing = _("reuses a card for {provinces}") if placed.card_reused else _("draws a card for {provinces}")
    clauses = [drawing.format(provinces=province_listing(board, placed.card)), *_actions(board, happened)]
    return f"{house_name(board, placed.house)} {listing([*clauses, *_results(board, placed.house, happened)])}."


def control_changes(happened: Iterable[events.Event]) -> list[events.ControlChanged]:
    """From each province's ruler before the events to its ruler after them, where they differ."""
    net: dict[str, events.ControlChanged] = {}
    for change in _of(events.ControlChanged, happened):
        former = net.get(change.province, change).former
        net[change.province] = events.ControlChanged(change.province, change.ruler, former)
    return [change for change in net.values() if change.ruler != change.former]


def _of(kind: type[E], happened: Iterable[events.Event]) -> list[E]:
    return [event for event in happened if isinstance(event, kind)]


def _places(board: Board, provinces: Iterable[str]) -> str:
    return province_listing(board, dict.fromkeys(provinces))


def _card(board: Board, shown: events.DestinyShown) -> str:
    region = names.region_name(board, shown.region)
    return f"{region} ({house_name(board, shown.house)})" if shown.house else region


def _actions(board: Board, happened: Sequence[events.Event]) -> Iterator[str]:
    """Each clause has the house as its subject."""
    for placed in _of(events.Placed, happened):
        if placed.covered is None:
            placing = _("lays a token on {slot}")
        elif placed.covered == placed.house:
            placing = _("covers its own token on {slot}")
        else:
            placing = _("covers {enemy}'s token on {slot}")
        enemy = house_name(board, placed.covered or placed.house)
        yield placing.format(slot=names.slot_name(board, placed.slot), enemy=enemy)
    for gained in _of(events.Gained, happened):
        yield _("gains {goods}").format(goods=names.goods(gained.food, gained.bushido))
    arrivals = _of(events.Recruited, happened)
    # A rival's General comes with its token, and not as one of its recruits.
    generals = [each for each in arrivals if each.piece == "general" and each.house in board.rivals]
    for general in generals:
        yield _("fields its General in {province}").format(province=names.province_name(board, general.province))
    if recruits := [each for each in arrivals if each not in generals]:
        count = len(recruits)
        several = ngettext("{count} piece", "{count} pieces", count).format(count=count)
        if all(recruit.piece == "samurai" for recruit in recruits):
            several = names.samurai(count)
        yield _("recruits {pieces} in {provinces}").format(
            pieces=several if count > 1 else names.one_piece(recruits[0].piece),
            provinces=_places(board, (recruit.province for recruit in recruits)),
        )
    if steps := _of(events.Moved, happened):
        yield _marching(board, steps)
    if strikes := _of(events.Struck, happened):
        yield ngettext(
            "strikes {count} army of {victims} in {provinces}",
            "strikes {count} armies of {victims} in {provinces}",
            len(strikes),
        ).format(
            count=len(strikes),
            victims=house_listing(board, dict.fromkeys(strike.victim for strike in strikes)),
            provinces=_places(board, (strike.province for strike in strikes)),
        )
    if castles := _of(events.Built, happened):
        yield _("builds in {provinces}").format(provinces=_places(board, (built.province for built in castles)))
    for trained in _of(events.Trained, happened):
        yield _("trains {piece}").format(piece=names.one_piece(trained.piece))


def _marching(board: Board, steps: Sequence[events.Moved]) -> str:
    ends = [way[-1] for _army, way in walks(steps)]
    moving = ngettext("moves {count} army to {provinces}", "moves {count} armies to {provinces}", len(ends))
    return moving.format(count=len(ends), provinces=_places(board, ends))


def _results(board: Board, house: str, happened: Sequence[events.Event]) -> Iterator[str]:
    changes = control_changes(happened)
    if won := [change.province for change in changes if change.ruler == house]:
        yield _("takes {provinces}").format(provinces=_places(board, won))
    if tied := [change.province for change in changes if change.ruler is None and change.former != house]:
        yield _("forces a tie in {provinces}").format(provinces=_places(board, tied))
    if lost := [change.province for change in changes if change.former == house]:
        yield _("gives up {provinces}").format(provinces=_places(board, lost))
    sieges = {siege.province: siege for siege in _of(events.SiegeChanged, happened) if siege.castle != house}
    if besieged := [province for province, siege in sieges.items() if siege.besieged]:
        yield _("besieges {provinces}").format(provinces=_places(board, besieged))


def region_score(board: Board, scored: events.EraScored, region: str) -> str:
    """As in "Kinai: Oda scores 5 points. Influence: Oda +3, Mori +1."."""
    name = names.region_name(board, region)
    influence = {house: score.influence[region] for house, score in scored.houses.items() if score.influence[region]}
    if not influence:
        return _("{region}: nobody controls a province.").format(region=name)
    leaders = [house for house, gain in influence.items() if gain == max(influence.values())]
    points = ngettext("{region}: {houses} scores {points}.", "{region}: {houses} score {points} each.", len(leaders))
    ranked = sorted(influence, key=lambda house: -influence[house])
    return names.sentences(
        points.format(
            region=name,
            houses=house_listing(board, leaders),
            points=names.points(scored.houses[leaders[0]].regions[region]),
        ),
        _("Influence: {gains}.").format(gains=", ".join(f"{house_name(board, h)} +{influence[h]}" for h in ranked)),
    )
